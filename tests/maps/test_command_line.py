import re
from pathlib import Path

import pytest
from PIL import Image

from tenfoot.cli.play import split
from tests.cli.running import do, run, said
from tests.map_files.examples import DONJON_5E

MANUAL = Path(__file__).parents[2] / "docs" / "maps.md"


@pytest.fixture
def shrine(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    do(
        "new --location orc-shrine --party sample --seed 1 --map orc-shrine",
        "set safe on",
        "light Brann torch",
    )


def test_go_heads_for_a_room_and_continue_finishes_the_way(shrine):
    assert "45 ft in all" in said("go 75,50 --preview")
    assert "20 ft to go" in said("go 75,50")
    assert do("continue")["room"] == "2"


def test_go_leaves_the_other_group_its_orders(shrine):
    status = do(
        "map place 2", "map place 75,95", "split Isa", "go guardroom", "go 75,50 --group Isa --moves 2"
    )
    assert [(group["feet"], group["place"]) for group in status["groups"]] == [
        (50, "room-2"),
        (45, "room-2"),
    ]


def test_every_edit_shows_in_the_listing(shrine):
    do(
        "map place guardroom",
        "map door cistern door --locked --dc 12",
        "map trap Tripwire 40,50 --dc 11",
        "map note 5,40 A loose stone",
        "map difficult 0,35 10,45",
        "map wall 70,80 80,80",
        "map reveal vestry",
        "map hide entry stair",
        "patrol add",
        "map place barracks --patrol 1",
        "light Odo bullseye",
        "map aim Odo 75,50",
    )
    listing = " ".join(said("map").split())
    for text in (
        "Party: at 15,50",
        "at 20,87.5",
        "Cistern door 17.5,30 shut, locked",
        "Tripwire 40,50",
        "A loose stone",
    ):
        assert text in listing
    plan = run("--json", "map").json["plan"]
    assert (plan["mended"], len(plan["difficult"])) == ([[70, 80, 80, 80]], 3)
    do("map erase tripwire")
    assert "Tripwire" not in said("map")


def test_loading_a_map_offers_its_monsters(shrine):
    Path("cellar.json").write_bytes(DONJON_5E)
    assert "`map adopt`" in said("map load cellar.json")
    do("map adopt")
    assert "`map adopt`" not in said("map")


def test_a_picture_is_the_players_unless_the_dm_asks(shrine):
    said("map picture theirs.png")
    said("map picture mine.png --dm")
    assert "never overwritten" in run("map", "picture", "theirs.png", "--dm").err
    with Image.open("theirs.png") as theirs, Image.open("mine.png") as mine:
        assert theirs.width < 0.6 * mine.width


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("go vestri", "Did you mean “Vestry”"),
        ("go -5,-5", "No way"),
        ("go 999999,0", "100"),
        ("map load missing.dd2vtt", "no map file"),
        ("map picture game.tenfoot", ".png"),
        ("map picture nowhere/map.png", "cannot be written"),
        ("map picture map.png --pixels 99999", "4,000"),
        ("map wall here there", "not a point"),
        ("map reveal 5,5", "two opposite corners"),
        ("map door vestry door", "Say what the door is"),
    ],
)
def test_bad_input_is_refused_with_its_cause(shrine, line, cause):
    ran = run(*split(line))
    assert (ran.code, cause in ran.err) == (1, True), ran


def test_the_examples_in_the_manual_run(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(sh|python)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} == {"sh", "python"}
    for language, code in blocks:
        if language == "python":
            exec(code, {})
        else:
            for line in code.splitlines():
                said(line.removeprefix("tenfoot ").partition("  #")[0])
