"""The bundled dungeon of two levels."""

import pytest

from tenfoot import commands as c
from tenfoot import events
from tenfoot.files import bundled_locations, location_path, read_location
from tests.content.delving import delve, go, search_until, settle, status_of, work_until_open
from tests.playing import happened, play, refusal, task


def test_only_its_top_level_is_offered_and_a_copy_of_that_keeps_the_lower():
    assert [name for name in bundled_locations() if name in ("bell-foundry", "casting-pits")] == [
        "bell-foundry"
    ]
    copy = read_location(location_path("bell-foundry").read_bytes(), "mine.yaml")
    assert [level.name for level in copy.linked.values()] == ["The Casting Pits"]


@pytest.mark.parametrize(("top", "foot"), [("2", "B1"), ("4", "B3")], ids=["stair", "chute"])
def test_the_bell_is_silenced_by_either_way_down(top, foot):
    game = delve("bell-foundry")
    go(game, top)
    play(game, c.SetThreat(3))
    go(game, "The Casting Pits")
    assert game.status().room == foot and game.status().threat >= 3
    play(game, c.SetSafe(True))
    if foot == "B1":
        go(game, "B2")
        search_until(game, lambda site: "low-hatch-secret" in site.hazards)
    else:
        work_until_open(game, "force-door", "Pit gate", "pit-gate-stuck")
    go(game, "B4")
    play(game, c.Take("clapper"))
    assert status_of(game) == ("B4", 2, False)
    go(game, "The Bell Foundry")
    assert game.status().room == "2"
    go(game, "Yard")
    assert status_of(game) == ("1", 3, True) and len(game.game.state.goals) == 1


def test_the_strongbox_is_locked_and_trapped():
    game = delve("bell-foundry")
    play(game, c.PlaceGroup("3"))
    assert "locked" in refusal(game, c.Take())
    settle(game, task("Wren", "pick-lock", "Strongbox"))
    assert happened(game, events.HazardChanged)[0].name == "Quicklime puff"
    work_until_open(game, "pick-lock", "Strongbox", "room-3/in-strongbox-lock")
    play(game, c.Take())
    assert [loot.name for loot in game.game.state.haul] == ["The last wages: 90 gp", "A boy's tin whistle"]
