"""The last rooms of a key become a level of their own."""

import pytest
from msgspec.structs import replace

from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.errors import Refused
from tenfoot.files.importing import accept, import_text, location_yaml
from tenfoot.files.importing.levels import Parting
from tenfoot.model.contents import Exit
from tenfoot.model.location import Goal

TEXT = """# Barrow

## 1. Porch

An arch leads to area 2.

## 2. Hall

Stairs go down to area 3.

## 3. Crypt

A passage leads to area 4.

Trap: a pit (DC 12 to spot).

## 4. Well

A secret door (DC 14) leads up to area 1.
"""


@pytest.fixture
def parting():
    return Parting(import_text(TEXT).location, 2)


def test_the_ways_between_the_levels_lead_down_whichever_room_gave_them(parting):
    above, below = parting.above("lower", 0), parting.below("upper")
    assert [room.exits for room in above.rooms] == [
        (Exit("2"), Exit("4", direction="down", door="secret", dc=14, location="lower")),
        (Exit("3", direction="down", location="lower"),),
    ]
    assert [room.exits for room in below.rooms] == [(Exit("4"),), ()]
    assert (above.hazards, [each.where for each in below.hazards.values()]) == ({}, ["3"])


def test_the_party_walks_down_and_back(parting, tmp_path):
    (tmp_path / "upper.yaml").write_text(location_yaml(parting.above("lower.yaml", 0)), "utf-8")
    (tmp_path / "lower.yaml").write_text(
        location_yaml(replace(parting.below("upper.yaml"), name="Deep")), "utf-8"
    )
    barrow = load_location(tmp_path / "upper.yaml")
    with Expedition.new(barrow, load_party("sample"), tmp_path / "game.tenfoot", seed=1) as game:
        game.do(commands.Light("Brann", "torch"))
        for name, number in (("Hall", "2"), ("Deep", "3"), ("Barrow", "2")):
            game.do(commands.Turn(to=name, moves=2))
            assert game.status().room == number


def test_with_no_way_down_the_chosen_room_gets_stairs_and_a_goal_goes_with_its_room():
    whole = import_text("## 1. Porch\n\n## 2. Hall\n\n## 3. Crypt\n").location
    rooms = (*whole.rooms[:2], replace(whole.rooms[2], goal="Find the crypt"))
    parting = Parting(replace(whole, rooms=rooms, goals=(Goal("Get out"), Goal("Find the crypt"))), 2)
    assert [room.exits for room in parting.above("lower", 1).rooms] == [
        (),
        (Exit(direction="down", location="lower"),),
    ]
    assert parting.below("upper").goals == (Goal("Find the crypt"),)


def test_the_whole_text_pasted_again_updates_each_levels_own_rooms(parting):
    text = TEXT.replace("Porch", "Gate").replace("Well", "Sump")
    for level, names, other in (
        (parting.above("lower", 0), ["Gate", "Hall"], "Sump"),
        (parting.below("upper"), ["Crypt", "Sump"], "Gate"),
    ):
        again = import_text(text, into=level)
        assert [room.name for room in again.location.rooms] == names
        assert [room.exits for room in again.location.rooms] == [room.exits for room in level.rooms]
        assert any(f"{other} has changed, and is on another level" in it.question for it in again.checks)


def test_a_new_room_goes_to_the_level_of_the_room_before_it_and_to_no_other(parting):
    text = TEXT.replace("## 3.", "## 2a. Nook\n\n## 3.") + "\n## 5. Drain\n"
    for level, numbers, other in (
        (parting.above("lower", 0), ["1", "2", "2a"], "5 Drain"),
        (parting.below("upper"), ["3", "4", "5"], "2a Nook"),
    ):
        again = import_text(text, into=level)
        assert [room.number for room in again.location.rooms] == numbers
        assert any(f"{other} is new, and goes with another level" in it.question for it in again.checks)
        alone = import_text(f"## {other.replace(' ', '. ')}\n\nIt is wet.\n", into=again.location)
        assert [room.number for room in alone.location.rooms] == numbers


def test_a_changed_way_down_is_offered_as_a_way_to_that_level(parting):
    text = TEXT.replace("Stairs go down to area 3", "A locked door leads down to area 3")
    again = import_text(text, into=parting.above("lower", 0))
    (check,) = (each for each in again.checks if each.offer)
    hall = accept(again.location, check).rooms[1]
    assert hall.exits == (Exit("3", direction="down", door="locked", location="lower"),)


def test_a_new_way_between_the_levels_is_added_or_else_named(parting):
    text = TEXT.replace("An arch leads", "A passage leads to area 3. An arch leads")
    porch = import_text(text, into=parting.above("lower", 0)).location.rooms[0]
    assert Exit("3", location="lower") in porch.exits
    again = import_text(
        TEXT.replace("area 4.", "area 4. A door leads to area 1."), into=parting.below("upper")
    )
    assert again.location.rooms[0].exits == (Exit("4"),)
    assert any("an exit to 1, on another level" in it.question for it in again.checks)


@pytest.mark.parametrize("first", [-1, 0, 4])
def test_each_level_keeps_a_room(first):
    with pytest.raises(Refused, match="Each level needs a room"):
        Parting(import_text(TEXT).location, first)
