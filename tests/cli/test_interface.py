"""What scripts rely on: the status object, exit statuses, and which save is meant."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tenfoot.cli.play import split
from tests.cli.running import do, run, said, spawn

NEW = ("new", "--location", "orc-shrine", "--party", "sample")


def test_a_new_save_is_at_second_0_with_nothing_lit_or_rolled(shrine, home):
    assert (shrine["seconds"], shrine["threat"], shrine["lights"], shrine["pending"]) == (0, 0, [], None)
    assert [path.name for path in home.glob("saves/*.tenfoot")] == ["The Orc Shrine.tenfoot"]
    assert do("status") == shrine


def test_the_status_object_has_the_fixed_keys(real_dice):
    do("light Brann torch", "timer Bless 10 minutes", "set threat 2", "turn --moves 2 --do Odo:listen")
    assert do("status")["pending"].items() >= {"kind": "pool", "dice": 2}.items()
    assert do("answer 6 6")["pending"]["kind"] == "roll"
    status = do("answer 4")
    assert status.items() >= {"seconds": 60, "threat": 3, "feet_moved": 50, "pending": None}.items()
    assert status["last_turn"] == {"moves": 2, "actions": 1, "feet": 50, "pace": "cautious"}
    assert status["characters"][0].items() >= {"name": "Wren", "light": "bright"}.items()
    assert (
        status["patrols"][0].items() >= {"creature": "orc", "count": 4, "feet": 30, "fleeing": False}.items()
    )
    torch = {"kind": "torch", "holder": "Brann", "lit": True, "seconds_left": 3540}
    assert status["lights"][0].items() >= torch.items()
    assert status["supplies"] == {"torches": 5, "oil": 2}
    assert status["timers"][0].items() >= {"name": "Bless", "seconds_left": 540}.items()


def test_a_group_check_takes_its_totals_one_at_a_time(real_dice):
    pending = do("set threat 6", "threat")["pending"]
    assert pending["kind"] == "group_check"
    assert [roller["mode"] for roller in pending["rollers"]] == ["normal", *["advantage"] * 3]
    assert [roller["name"] for roller in do("answer odo=3 ISA=9")["pending"]["rollers"]] == ["Wren", "Brann"]
    assert "Already in: Odo 3, Isa 9." in said("status")
    assert do("answer Wren=10 Brann=2")["pending"]["dice"] == 7
    assert do("undo")["pending"]["kind"] == "group_check"


def test_json_and_save_work_on_either_side_of_the_command(tmp_path):
    assert run(*NEW, "--save", "a.db", "--json", "--threat", 3).json["threat"] == 3
    assert run("--json", "--save", "b.db", *NEW).json["threat"] == 0
    assert run("fight", "start", "--save", "a.db", "--json").json["fight"] is not None
    assert run("fight", "--json", "--save", "a.db", "round").json["seconds"] == 6


def test_the_save_is_the_named_one_then_the_variable_then_the_last_used(monkeypatch):
    for threat in (1, 2, 3):
        run(*NEW, "--save", f"{threat}.db", "--threat", threat)
    assert do("status")["threat"] == 3
    monkeypatch.setenv("TENFOOT_SAVE", "2.db")
    assert do("status")["threat"] == 2
    assert do("status --save 1.db")["threat"] == 1
    monkeypatch.delenv("TENFOOT_SAVE")
    monkeypatch.chdir("..")
    assert do("status")["threat"] == 1


def test_new_never_overwrites_a_file():
    Path("notes.txt").write_text("mine")
    ran = run(*NEW, "--save", "notes.txt")
    assert (ran.code, Path("notes.txt").read_text()) == (1, "mine")
    assert "never overwritten" in ran.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("turn --moves 11", "from 0 to 10 moves"),
        ("turn --moves -1", "from 0 to 10 moves"),
        ("turn --feet nan", "not a distance"),
        ("turn --scout Wrn", "Did you mean “Wren”"),
        ("turn --do Wren:lisen", "Did you mean “listen”"),
        ("turn --do Wren", "such as Wren:listen"),
        ("turn --do Wren:listen=soon", "neither an area"),
        ("turn --do Wren:pick-lock --do Wren:listen", "66 seconds"),
        ("turn --moves 11 --preview", "from 0 to 10 moves"),
        ("continue --minutes 0", "at least 1"),
        ("light Brann candle", "There is no light “candle”"),
        ("timer Bless soon", "not a length of time"),
        ("ask stelth", "Did you mean “stealth”"),
        ("set threat -1", "--by -1"),
        ("set threat 1000", "0 to 999"),
        ("set paths 0", "paths"),
        ("set rule warn_ta 1m", "warn_at"),
        ("answer 3", "No roll is awaited"),
        ("fight round", "No fight is on"),
        ("undo", "nothing to undo"),
        ("status --save missing.db", "There is no save at missing.db"),
        ("status --save .", "There is no save at"),
        ("new --location orc-shrin --party sample", "Did you mean “orc-shrine”"),
        ("new --location orc-shrine --party gone.yaml", "There is no file gone.yaml"),
        ("new --location orc-shrine --party sample --rules gone.yaml", "gone.yaml"),
        ("new --location orc-shrine --party sample --map gone.json", "no map file"),
        ("note \udcff", "cannot be read"),
    ],
)
def test_bad_input_is_refused_in_plain_words_and_changes_nothing(shrine, home, line, cause):
    ran = run("--json", *split(line))
    assert (ran.code, ran.out) == (1, "")
    assert cause.lower() in ran.err.lower()
    assert do("status") == shrine
    assert len(list(home.glob("saves/*.tenfoot"))) == 1


@pytest.mark.parametrize("faces", ["7", "0", "-1", "1 2", "six", "--hits 2", "Wren=12", "1 Wren"])
def test_dice_that_do_not_fit_the_question_are_refused(real_dice, faces):
    before = do("threat")
    assert run("answer", *faces.split()).code == 1
    assert do("status") == before


@pytest.mark.parametrize(
    "line",
    [
        "trun",
        "turn --move --cautious",
        "turn --moves 0 --move",
        "turn --mvoe",
        "set",
        "light",
        "answer --hist 1",
    ],
)
def test_wrong_usage_exits_with_2(shrine, line):
    ran = run(*line.split())
    assert (ran.code, ran.out) == (2, "")
    assert "Usage: " in ran.err
    assert do("status") == shrine


def test_a_second_threat_step_in_a_round_is_refused(shrine):
    assert [run("threat").code for _ in range(2)] == [0, 1]


def test_with_no_save_it_says_how_to_start():
    ran = run("status")
    assert ran.code == 1
    assert "tenfoot new --location" in ran.err


def test_the_same_command_after_an_undo_gets_the_same_dice(shrine):
    first = do("set threat 20", "threat")["pile"]
    assert do("undo", "roll 3d6", "threat")["pile"] == first
    assert do("reroll")["pile"] != first


def test_players_get_their_own_object(shrine):
    do("set show hidden", "note The idol is hollow", "patrol add")
    players = do("status --player")
    assert (players["threat"], players["patrols"]) == (None, [])
    for line in ("status --player", "log --player", "log --player --json", "post", "journal"):
        assert "hollow" not in said(line) and "60 ft" not in said(line)
    assert "  DM  The idol is hollow" in said("log")


def test_a_game_command_loads_nothing_heavy(shrine):
    code = "import sys; from tenfoot.cli import main; main(['turn', '--feet', '30'], standalone_mode=False)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True
    ).split()
    assert "tenfoot.rules.turn" in loaded
    heavy = {"numpy", "shapely", "PIL", "ruamel", "starlette", "hashlib", "tempfile", "fractions"}
    assert not {*heavy, "tenfoot.files", "tenfoot.views.player", "tenfoot.views.reference"} & set(loaded)


def test_the_program_ends_with_its_output_whole_and_its_code_kept(shrine):
    do("note " + "long " * 700)
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    assert spawn("log", env=buffered).out.split() == said("log").split()
    assert [spawn(word, env=buffered).code for word in ("status", "redo", "no-such-command")] == [0, 1, 2]


def test_a_console_without_unicode_gets_plain_letters(shrine):
    ascii_only = os.environ | {"PYTHONIOENCODING": "cp437"}
    do("party join 李", "light 李 torch")
    ran = spawn("log", env=ascii_only)
    assert (ran.code, ran.err) == (0, "")
    assert "?'s torch is lit" in ran.out
    assert json.loads(spawn("--json", "status", env=ascii_only).out)["lights"][0]["holder"] == "李"


def test_a_closed_pipe_leaves_no_traceback(shrine):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "tenfoot", "reference"], stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.stderr == b""


def test_terminals_writing_at_once_lose_no_minute(cellar):
    command = [sys.executable, "-m", "tenfoot", "play", "five.txt"]
    Path("five.txt").write_text("turn\n" * 5)
    terminals = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [terminal.wait(120) for terminal in terminals] == [0, 0, 0]
    assert do("status")["seconds"] == 15 * 60


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_leaves_no_traceback(cellar):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "tenfoot", "--json", "play"],
        bufsize=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as playing:
        playing.stdin.write(b"turn\n")
        playing.stdout.readline()
        playing.send_signal(signal.SIGINT)
        assert (playing.wait(60), playing.stderr.read().strip()) == (1, b"Aborted!")
