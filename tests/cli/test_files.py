"""Commands about files: check, schema, saves, and completion in the shell."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from tenfoot import Expedition
from tests.cli.running import do, run, said, spawn

ROOM = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 64},
    "line_of_sight": [[{"x": x, "y": y} for x, y in ((0, 0), (6, 0), (6, 4), (0, 4), (0, 0))]],
    "portals": [{"bounds": [{"x": 3, "y": 1}, {"x": 3, "y": 2}], "closed": True}],
    "lights": [{"position": {"x": 1, "y": 1}, "range": 2}],
}


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("name: Hall", "location"),
        ("characters: [{name: No}]", "party"),
        ("warn_at: 2 minutes", "house-rules"),
    ],
)
def test_check_tells_the_kind_of_a_sound_file(text, kind):
    Path("file.yaml").write_text(text)
    assert run("--json", "check", "file.yaml").json.items() >= {"ok": True, "kind": kind}.items()
    assert "is sound" in said("check file.yaml")


def test_each_command_that_reads_a_sheet_reports_its_columns():
    Path("party.txt").write_bytes("Name\tSex\tInit\nÉowyn\tF\t2\n".encode("cp1252"))
    for command in ("check", "new --location orc-shrine --party", "party revise"):
        ran = run(*command.split(), "party.txt")
        assert "Columns used: Name, Init.\nColumns skipped: Sex." in ran.out + ran.err
    assert "Éowyn" in said("party")


def test_check_names_every_mistake_with_its_line():
    Path("bad.yaml").write_text("name: Hall\nsteps:\n  - pool: d6\n    min_dcie: 1\nlight: purple\n")
    ran = run("check", "bad.yaml")
    assert (ran.code, ran.out) == (1, "")
    assert "bad.yaml, line 4" in ran.err and "min_dice" in ran.err and "bad.yaml, line 5" in ran.err
    mistakes = json.loads(run("check", "bad.yaml", "--json").out)["mistakes"]
    assert {4, 5} <= {mistake["line"] for mistake in mistakes}


def test_check_counts_a_map_and_refuses_a_broken_one():
    Path("room.json").write_text(json.dumps(ROOM))
    counts = {"squares": [6, 4], "doors": 1, "secret_doors": 0, "locked_doors": 0, "lights": 1}
    assert run("--json", "check", "room.json").json.items() >= counts.items()
    Path("cut.dd2vtt").write_text(json.dumps(ROOM)[:12])
    ran = run("check", "cut.dd2vtt")
    assert ran.code == 1
    assert "cut short" in ran.err


@pytest.mark.parametrize("name", ["gone.yaml", ".", "", "x" * 5000])
def test_check_refuses_what_it_cannot_read(name):
    assert run("check", name).code == 1


def test_a_map_comes_from_the_option_or_from_the_location_file():
    Path("room.json").write_text(json.dumps(ROOM))
    Path("hall.yaml").write_text("name: Hall\nmap: room.json")
    do("new --location hall.yaml --party sample --save a.db")
    do("new --location underclock --party sample --map room.json --save b.db", "enter hall.yaml")
    for save, maps in (("a.db", 1), ("b.db", 2)):
        with Expedition.open(save) as expedition:
            assert len(expedition.game.setting.charts) == maps


def test_a_location_and_a_party_on_the_shelf_are_found_by_name(home):
    for folder, text in (("locations", "name: My Crypt"), ("parties", "characters: [Pip]")):
        (home / folder).mkdir(parents=True)
        (home / folder / "mine.yaml").write_text(text)
    status = do("new --location mine --party mine")
    assert (status["location"], status["characters"][0]["name"]) == ("My Crypt", "Pip")


def test_the_schema_tells_a_good_file_from_a_bad_one():
    validator = jsonschema.Draft202012Validator(json.loads(said("schema party")))
    assert validator.is_valid({"characters": [{"name": "Wren"}]})
    assert not validator.is_valid({"characters": [{"name": "Wren", "sped": 3}]})


def test_saves_are_listed_copied_put_away_and_brought_back(shrine, cellar):
    assert {save["name"]: save["current"] for save in do("saves")["saves"]} == {
        "Cellar": True,
        "The Orc Shrine": False,
    }
    do("turn", "saves export copy.tenfoot", "saves remove cellar")
    assert "Cellar" not in said("saves")
    assert do("saves bring-back Cellar", "saves use Cellar")["seconds"] == 60
    assert do("saves use copy.tenfoot")["seconds"] == 60


def offered(line):
    words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" ")), "_TENFOOT_COMPLETE": "bash_complete"}
    return [each.partition(",")[2] for each in spawn(env=os.environ | words).out.splitlines() if each]


def test_the_shell_is_offered_commands_names_and_tasks(shrine):
    assert offered("tenfoot con") == ["continue"]
    assert offered("tenfoot turn --scout w") == ["Wren"]
    assert offered("tenfoot turn --feet x --do odo:search") == ["odo:search-room", "odo:search-spot"]
    assert offered("tenfoot new --location orc") == ["orc-shrine"]
    assert offered("tenfoot --save gone.db douse ") == []


@pytest.mark.skipif(not shutil.which("bash") or sys.platform == "win32", reason="needs bash")
def test_bash_completes_a_task_after_the_colon(shrine):
    script = said("completion bash") + (
        'COMP_LINE="tenfoot turn --do Odo:pick-l"; COMP_POINT=${#COMP_LINE}; '
        '_tenfoot_completion "$0"; echo "${COMPREPLY[@]}"'
    )
    program = shutil.which("tenfoot", path=Path(sys.executable).parent)
    assert subprocess.check_output(["bash", "-c", script, program], text=True) == "pick-lock\n"


def test_check_lists_a_locations_rooms_and_tables():
    Path("key.yaml").write_text("name: A\nrooms: {2: Gate, 01: Hall}\ntables: {omens: [Drip, Gust]}")
    found = run("--json", "check", "key.yaml").json
    assert found["rooms"] == [{"number": "2", "name": "Gate"}, {"number": "01", "name": "Hall"}]
    assert found["tables"] == [{"roll": "1d2", "rows": 2}]


def test_enter_tells_files_of_one_name_apart_and_follows_their_edits():
    Path("one.yaml").write_text("name: Crypt\nthreat: {start: 1}")
    Path("two.yaml").write_text("name: Crypt\nthreat: {start: 7}")
    said("new --location one.yaml --party sample")
    assert "threat 7" in said("enter two.yaml")
    Path("one.yaml").write_text("name: Crypt\nthreat: {start: 1}\nwords: {threat: dread}")
    assert "dread 1" in said("enter one.yaml")


def test_new_runs_a_dungeon_by_another_procedure():
    Path("key.yaml").write_text("name: A\nprocedure: orc-shrine\nrooms: [Gate]")
    assert "underclock 20" in said("new --location key.yaml --party sample --procedure underclock")
