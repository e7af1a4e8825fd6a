"""What a DM reads in the terminal."""

import os
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tenfoot.cli import main
from tests.cli.running import do, run, said, spawn

HERE = Path(__file__).parent
NASTY = "[red]x[/red]\x1b]0;title\x07\x1b[2J\x9b31m\r\u202e"


def test_an_evening_in_the_shrine_reads_as_it_did(home):
    """To accept a change, run the script with --echo and read the new transcript against the rules."""
    ran = run("--save", "shrine.tenfoot", "play", "--echo", HERE / "shrine.play")
    assert (ran.code, ran.err) == (0, "")
    assert ran.out.replace(f"{Path.cwd()}{os.sep}", "") == (HERE / "shrine.transcript").read_text(
        encoding="utf-8"
    )
    assert do("status")["goals"][0]["complete"]


def test_a_minute_shows_its_faces_the_reason_for_each_point_and_what_to_type(real_dice):
    do("set threat 2")
    asked = said("turn --moves 3")
    assert "Roll 2d6" in asked and "Next: tenfoot answer FACE..." in asked
    lines = said("answer 6 2").splitlines()
    assert "      One six on 2d6: 6 2." in lines
    assert "  +1  One six: threat 3." in lines
    assert "  +2  3 moves: threat 5." in lines
    assert lines[-1].startswith("Next: tenfoot ")


def test_a_long_run_is_summarised(cellar):
    do("turn --do all:long-rest")
    lines = said("continue").splitlines()
    assert len(lines) < 50
    assert "`log` has them" in lines[0]
    assert "Now minute 481" in lines[-2]


def test_quiet_minutes_are_told_once(cellar):
    do("set safe on", "turn --moves 1")
    assert said("continue --minutes 30").splitlines()[:2] == [
        "Minutes 2 to 31",
        "      Each minute: The party goes 30 ft: 1 move, hurried. Nothing else happens.",
    ]


def test_users_text_never_reaches_the_terminal_as_a_code(cellar):
    outputs = []
    for words in (
        ["party", "join", NASTY],
        ["light", NASTY, NASTY, "--bright", "5"],
        ["timer", NASTY, "1h", "--reason", NASTY],
        ["goal", "add", NASTY],
        ["hazard", "add", NASTY],
        ["turn", "--scout", NASTY[:-2]],
        ["status", NASTY],
        [NASTY],
        ["turn", f"--{NASTY}"],
        ["status", "--save", NASTY],
        *map(
            str.split, ("status", "status --player", "log", "post", "party", "hazard", "saves", "--json log")
        ),
    ):
        output = CliRunner().invoke(main, words, color=True, catch_exceptions=False).output
        outputs.append(re.sub("\x1b\\[(?:[0-3]|3[156])m", "", output))
    assert not re.search("[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]", "".join(outputs))
    assert "[red]x[/red]" in outputs[0]


def test_a_note_cannot_pass_for_a_line_of_its_own(cellar):
    assert run("note", "one\nNow minute 9").out == "  DM  one\n      Now minute 9\n"


def test_no_color_turns_colour_off(cellar, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in CliRunner().invoke(main, ["status"], color=True).output
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in CliRunner().invoke(main, ["status"], color=True).output


@pytest.mark.skipif(sys.platform == "win32", reason="It closes the stream between fork and exec.")
@pytest.mark.parametrize(
    ("stream", "line"),
    [
        (0, "play"),
        (1, "reference"),
        (1, "odds --dice 2d6"),
        (2, "simulate --location orc-shrine --party sample --runs 1"),
    ],
)
def test_a_command_runs_with_a_standard_stream_closed(home, stream, line):
    ran = spawn(*line.split(), preexec_fn=lambda: os.close(stream))
    assert (ran.code, ran.err) == (0, "")


@pytest.mark.parametrize(
    "line", ["reference --html a\0b", "--save a\0b new --location orc-shrine --party sample"]
)
def test_a_path_with_a_nul_is_refused(home, line):
    ran = run(*line.split())
    assert (ran.code, ran.out) == (1, "")
    assert "NUL character" in ran.err


def test_a_pipe_gets_utf_8_whatever_the_locale(real_dice):
    do("note Łucja hears 鬼 --public")
    old_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    assert "Łucja hears 鬼" in spawn("journal", env=os.environ | old_locale).out


def test_a_console_with_no_unseen_space_still_mentions_nobody(real_dice):
    do("note @everyone --public")
    assert "@ everyone" in spawn("post", env=os.environ | {"PYTHONIOENCODING": "cp1252"}).out
