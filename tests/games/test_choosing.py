"""Choosing a game, writing one, and the sheets and pages that go with it."""

import re
from pathlib import Path

import pytest

from tenfoot import Refused, load_location, load_party
from tenfoot import commands as c
from tenfoot.files import bundled_games, read_party
from tenfoot.model.location import PoolStep
from tests.cli.running import do, run, said
from tests.playing import place, play, start

MANUAL = (Path(__file__).parents[2] / "docs" / "games.md").read_text("utf-8")


def has_a_pool(location):
    return any(isinstance(step, PoolStep) for step in location.steps)


def test_5e_changes_nothing():
    assert bundled_games() == ["5e", "bx", "shadowdark"]
    assert load_location("orc-shrine", game="5e") == load_location("orc-shrine")


@pytest.mark.parametrize("name", ["bx", "B/X", "BX"])
def test_a_game_brings_its_procedure_to_every_level(name):
    foundry = load_location("bell-foundry", game=name)
    levels = [foundry, *foundry.linked.values()]
    assert [(it.game_name, it.round_seconds, has_a_pool(it)) for it in levels] == [("B/X", 600, False)] * 2


def test_a_procedure_that_the_dm_names_stands():
    assert has_a_pool(load_location("bell-foundry", game="bx", procedure="orc-shrine"))
    assert has_a_pool(place("game: bx\nprocedure: orc-shrine"))
    assert load_location("underclock", game="bx").steps == load_location("underclock").steps


def test_a_procedures_stealth_check_plays_without_dcs():
    game = start(load_location("orc-shrine", game="bx", procedure="orc-shrine"), threat=6)
    asked = play(game, c.Threat()).pending
    assert (asked.title, asked.dc, asked.rollers[0].dice) == ("Group Hide", None, "d6, for 2 in 6")


def test_the_game_comes_along_into_another_location_and_outlasts_an_edit():
    game = start(load_location("orc-shrine", game="bx"))
    for command in (c.Revise(load_location("orc-shrine")), c.Enter(load_location("bell-foundry"))):
        assert (play(game, command).game.name, has_a_pool(game.game.location)) == ("B/X", False)


def test_an_unknown_game_is_refused_on_its_line():
    with pytest.raises(Refused, match=r"(?s)2.*5e, bx, shadowdark"):
        place("game: gurps")


def test_the_manual_plays_with_its_fourth_game(folder):
    for language, block in re.findall(r"```(\w+)\n(.*?)```", MANUAL, re.DOTALL):
        if language == "sh":
            for line in block.splitlines():
                said(line)
        elif block.startswith("name: Tallow"):
            (folder / "tallow.yaml").write_text(block, "utf-8")
    view = do("set dice table", "ask guile Wren")
    assert (view["game"]["name"], view["clock"]["round_name"]) == ("Tallow", "Spell 1")
    assert view["lights"][0]["seconds_left"] == 20 * 60
    assert "passed" in said("answer Wren=8")
    do("undo")
    assert "failed" in said("answer Wren=9")
    (folder / "cellar.yaml").write_text("name: Cellar\ngame: tallow.yaml")
    assert load_location("cellar.yaml").round_seconds == 300


def test_plain_house_rules_are_a_game(folder):
    (folder / "twelves.yaml").write_text("checks: {die: d12}")
    do("new --location orc-shrine --party sample --game twelves.yaml --dice table")
    assert "Wren: d12+7" in said("ask stealth Wren")
    assert "d12 has no 13" in run("answer", "13").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "- {name: Fenn, speed: 90, chances: {Hear noise: 2-in-6, open locks: 15 %}}"),
        ("b.yaml", "- {name: Fenn, speed: 90, skills: {listen: 1-2 on a d6}, chances: {open_locks: 15%}}"),
        ("c.csv", "Name,Move,Hear Noise,Open Locks\nFenn,90' (30'),2/6,15%"),
    ],
)
def test_an_old_school_sheet_as_people_write_it(name, text):
    (fenn,) = read_party(text.encode(), name).characters
    assert (fenn.speed, fenn.skills, fenn.chances) == (90, {}, {"listen": "2 in 6", "open_locks": "15%"})


def test_a_chance_that_is_none_is_refused():
    with pytest.raises(Refused, match="2 in 6 or 15%"):
        read_party(b"- {name: Fenn, chances: {listen: 7 in 6}}")


def test_the_terminal_and_the_printed_pages_hide_what_bx_lacks(folder):
    (folder / "crypt.yaml").write_text(
        "name: Crypt\nrooms: [{number: 1, threat: 2, treasure: [{name: Ring, dc: 12}], occupants: [ghoul],"
        " exits: [{to: 2, door: locked, dc: 14}]}, {number: 2}]\nhazards: {Pit: {where: 1, dc: 13}}"
    )
    lines = ["new --location crypt.yaml --party sample --game bx", "status", "status --player", "hazard"]
    text = "".join(map(said, [*lines, "party", "reference", "print", "turn --move --preview", "turn --move"]))
    text = text.replace(str(folder), "")
    assert re.findall(r"\bDCs?\b|[Tt]hreat|pool|d20|Perception|Stealth|cautious|find 1", text) == []
    assert "Open Locks 15%" in text and "2 in 6 for each side" in text


def test_the_sample_partys_5e_sheets_are_as_they_were():
    wren = load_party("sample").characters[0]
    game = start("orc-shrine", (wren,))
    assert play(game, c.Check("thieves_tools", dc=15)).pending.rollers[0].dice == "d20+7"
