import json
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tenfoot import Refused
from tenfoot.cli.play import split
from tests.cli.running import do, run, spawn
from tests.cli.test_commands import SPELLINGS


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("  turn   --move  # slowly", ["turn", "--move"]),
        ("# only a comment", []),
        ("tenfoot undo", ["undo"]),
        ("note Brann's and Odo's door #3", ["note", "Brann's", "and", "Odo's", "door", "#3"]),
        ('turn --do Isa:"copy # runes"=30s', ["turn", "--do", "Isa:copy # runes=30s"]),
        ("timer “Mage armour” 8h", ["timer", "Mage armour", "8h"]),
        (r'check C:\maps\a.json "D:\my maps\"', ["check", r"C:\maps\a.json", "D:\\my maps\\"]),
        (r'douse Sir\ Odo "a \"b\"c" ""', ["douse", "Sir Odo", 'a "b"c', ""]),
    ],
)
def test_a_line_is_split_as_it_was_meant(line, words):
    assert split(line) == words


@given(st.lists(st.text(max_size=8), max_size=4))
def test_words_quoted_for_a_shell_come_back_the_same(words):
    assert split(shlex.join(["note", *words])) == ["note", *words]


@given(st.text("ab \t'\"“”\\#=1", max_size=30))
def test_any_line_gives_words_or_a_refusal(line):
    with suppress(Refused):
        assert set("".join(split(line))) <= set(line)


def test_a_script_prints_one_status_a_command(cellar):
    ran = run("--json", "play", stdin="turn\n\n# wait\r\nturn --move\nquit\nturn\n")
    assert [json.loads(line)["seconds"] for line in ran.out.splitlines()] == [60, 120]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("turn --moves 11", 1),
        ('note "open', 1),
        ("play", 1),
        ("serve", 1),
        ("--json", 1),
        ("trun", 2),
        ("x" * 10**6, 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_script_stops_at_its_first_refusal(cellar, line, code):
    ran = run("play", stdin=f"turn\n{line}\nturn\n")
    assert (ran.code, do("status")["seconds"]) == (code, 60)
    assert "Stopped at line 2" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_file_may_come_from_any_editor(cellar, encoding):
    Path("script.txt").write_bytes("party join Zoë\r\nturn --watch zoë".encode(encoding))
    assert run("play", "script.txt").code == 0
    assert do("status")["orders"]["watch"] == ["Zoë"]


def test_piped_bytes_are_read_as_utf_8_or_refused(cellar):
    assert spawn("play", stdin="party join Zoë\r\n".encode("utf-8-sig")).code == 0
    for other in ("note Zoë\n".encode("latin-1"), "turn\n".encode("utf-16")):
        ran = spawn("play", stdin=other)
        assert ran.code == 1
        assert "UTF-8" in ran.err and "Traceback" not in ran.err


def test_a_script_follows_the_expedition_that_it_starts(cellar):
    script = "turn\nnew --location underclock --party sample\nset threat 9\nsaves use cellar\nturn\n"
    assert run("play", stdin=script).code == 0
    assert do("status")["seconds"] == 120
    assert do("saves use the underclock")["threat"] == 9


WORDS = sorted({word for line in SPELLINGS for word in split(line)} - {"enter", "revise"})
ODD = [
    "Ash",
    "Bo",
    "all",
    "",
    " ",
    "-",
    "--",
    "-1",
    "0",
    "9" * 30,
    "1e999",
    "²",
    ":",
    "=",
    "@",
    "Ash:",
    "é" * 101,
]


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(line=st.sampled_from(list(SPELLINGS)), data=st.data())
def test_a_mangled_line_is_done_or_refused_and_a_refusal_changes_nothing(cellar, line, data):
    words = [{"Odo": "Ash", "Isa": "Bo", "Wren": "Ash"}.get(word, word) for word in split(line)]
    spot = data.draw(st.integers(1, len(words)))
    words[spot : spot + data.draw(st.integers(0, 1))] = [
        data.draw(st.sampled_from(ODD) | st.sampled_from(WORDS))
    ]
    before = do("status")["revision"]
    ran = run("play", stdin=shlex.join(words))
    assert ran.code in (0, 1, 2)
    assert ran.code == 0 or (ran.err and do("status")["revision"] == before)
