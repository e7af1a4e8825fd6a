"""A generator's map fills the same rooms as a written key."""

import json

import pytest

from tenfoot import commands as c
from tenfoot import events
from tenfoot.files.maps import read_map
from tenfoot.model.contents import Exit
from tests.content.delving import delve, go
from tests.map_files.examples import donjon
from tests.playing import happened, play, players_data
from tests.sight.maps import tsv, watabou


def stocked(**detail):
    file = json.loads(donjon("Unlocked Oak Door", ""))
    file["cells"][1][3] = 4
    file["rooms"][1]["contents"]["detail"] = detail
    return read_map(json.dumps(file).encode(), "test").map


def test_each_band_of_monsters_is_an_occupant_and_what_they_carry_is_treasure():
    lines = ["Ogre (cr 2, mm 237) and 3 x Wolf (cr 1/4, mm 341); hard, 600 xp", "--", "Treasure: 4 gp; 9 sp"]
    (room,) = stocked(monster=lines).key
    assert [(kind.creature, kind.number, kind.stats) for kind in room.occupants] == [
        ("ogre", "1", "cr 2, mm 237"),
        ("wolf", "3", "cr 1/4, mm 341"),
    ]
    assert [(piece.name, piece.dc, piece.plain_sight) for piece in room.treasure] == [
        ("4 gp, 9 sp", None, False)
    ]


def test_a_stat_block_goes_with_its_monster():
    (room,) = stocked(monster=["2 x Cave Newt (vermin)", "--", "Cave newt: CR 1; hp 5; Init +3"]).key
    assert [(kind.stats, kind.initiative) for kind in room.occupants] == [("CR 1; hp 5; Init +3", 3)]


@pytest.mark.parametrize(
    ("chest", "dc", "lock", "trap"),
    [
        (["Hidden (DC 20 to find) Locked Oak Chest (DC 15 to unlock, DC 25 to break)"], 20, (15, 25), None),
        (
            ["Hidden (Search DC 25) Trapped and Unlocked Oak Chest", "Gas: Search DC 12"],
            25,
            None,
            ("Gas", 12),
        ),
        (["Hidden Oak Chest"], 15, None, None),
        (["Locked Oak Chest (Open Lock DC 30, break DC 18)"], None, (30, 18), None),
    ],
)
def test_a_chest_has_just_what_its_line_says(chest, dc, lock, trap):
    (room,) = stocked(hidden_treasure=[*chest, "--", "1,200 cp, 5 gp, a jet ring (25 gp, cursed)"]).key
    first, ring = room.treasure
    assert (first.name, ring.name, ring.note) == (
        "1,200 cp, 5 gp",
        "A jet ring",
        "a jet ring (25 gp, cursed).",
    )
    assert (first.container, ring.container, first.dc) == ("Oak chest", "Oak chest", dc)
    assert (first.lock and (first.lock.dc, first.lock.force_dc)) == lock
    assert (first.trap and (first.trap.name, first.trap.dc)) == trap


def test_only_what_is_plain_to_see_is_read_aloud():
    features = "A magical well grants a wish to whomever drinks, and moss covers the floor"
    plan = stocked(room_features=features, monster=["Ghast"], hidden_treasure=["Hidden Chest", "--", "7 gp"])
    assert plan.key[0].say == "Moss covers the floor." and "grants a wish" in plan.key[0].note
    game = delve("underclock", plan)
    play(game, c.PlaceGroup("1"))
    told = players_data(game)
    assert "Moss covers" in told and not any(word in told for word in ("wish", "hest", "7 gp"))


def test_a_room_trap_springs_on_entry():
    game = delve("underclock", stocked(trap=["Falling Net: DC 40 to find, DC 10 to disable"]))
    go(game, "1")
    assert [(it.what, it.name) for it in happened(game, events.HazardChanged)] == [("sprung", "Falling Net")]


@pytest.mark.parametrize(
    ("note", "treasure", "occupants"),
    [
        ("A mossy chest containing a jade frog.", [("A jade frog", "Mossy chest", None, True)], []),
        ("A flute in a tin box.", [("A flute", "Tin box", None, True)], []),
        ("Some pearls hidden under a tile.", [("Some pearls", "", 15, False)], []),
        ("A corpse of a tinker, a map close by.", [("A map", "", None, False)], []),
        ("A nervous goblin. Wants to go home.", [], ["nervous goblin"]),
        ("A stuffed bear, growls when touched.", [], []),
        ("A statue of a knight.", [], []),
        ("A tall gate with three keyholes to the south.", [], []),
    ],
)
def test_a_plain_watabou_note_stocks_its_room(note, treasure, occupants):
    notes = [{"text": note, "ref": "1", "pos": {"x": 1, "y": 1}}]
    (room,) = read_map(watabou([(0, 0, 3, 3)], [], notes=notes), "test").map.key
    assert [(it.name, it.container, it.dc, it.plain_sight) for it in room.treasure] == treasure
    assert ([kind.creature for kind in room.occupants], room.note, room.say) == (occupants, note, "")


def test_exits_have_their_direction_feet_and_first_door():
    rows = ("F F DL F F DL F F", "F F . F . . F F", ". . . F . . . .", ". . . F F . . .", ". . . F F . . .")
    west, east, south = read_map(tsv(*rows), "test").map.key
    # From (10, 10), by the doors along y = 10, to (70, 10); or round the corner at (30, 10) to (40, 40).
    assert set(west.exits) == {Exit("2", 60, "east", name="Door 1"), Exit("3", 50, "east", name="Door 1")}
    assert set(east.exits) == {Exit("1", 60, "west", name="Door 2"), Exit("3", 60, "west", name="Door 2")}
    assert {(way.to, way.direction, way.name) for way in south.exits} == {
        ("1", "north", "Door 1"),
        ("2", "north", "Door 2"),
    }


def test_a_secret_door_does_not_stand_in_for_a_plain_one():
    one, _ = read_map(tsv("F F DSL F F", "F F DL F F"), "test").map.key
    assert [(way.to, way.name) for way in one.exits] == [("2", "Door 1"), ("2", "Door 2")]
