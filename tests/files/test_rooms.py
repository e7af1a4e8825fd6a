"""Rooms and named tables as people type them, and their mistakes."""

from textwrap import dedent

import pytest

from tenfoot import Expedition, Location, Refused, files
from tenfoot.model.contents import Exit, Hazard, PatrolKind, Room, Treasure
from tenfoot.model.layout import layout_of
from tenfoot.model.tables import Result, Row, Table


def read(text):
    return files.read_location(f"name: A\n{dedent(text).strip()}".encode())


def room(text):
    return read(f"rooms: [{{number: 1, {text}}}, {{number: 2, name: Hall}}, {{number: 3}}]").rooms[0]


@pytest.mark.parametrize(
    "text",
    [
        "rooms: [{number: 1, name: Gate}, {number: 12a, name: Hall}]",
        "rooms:\n  1: {name: Gate}\n  12a: {name: Hall}",
        "rooms:\n  1: Gate\n  12a: Hall",
        "rooms:\n  - 1: Gate\n  - 12a:\n      name: Hall",
        "rooms:\n  Room #1: Gate\n  Area 12a: Hall",
        "rooms:\n  - number: #1\n    name: Gate\n  - number: Room #12a\n    name: Hall",
        "rooms:\n  1. Gate:\n  12a. Hall:",
        "Rooms:\n  • 1. Gate\n  • 12a - Hall",
    ],
)
def test_rooms_are_listed_or_keyed(text):
    assert read(text).rooms == (Room("1", "Gate"), Room("12a", "Hall"))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("rooms: {01: A, 1: B, B4: C, 1.10: D, No: E}", ["01", "1", "B4", "1.10", "No"]),
        ("rooms: [Gate, {name: Hall}]", ["1", "2"]),
        ("rooms:\n  4. Gate\n  7. Hall", ["4", "7"]),
    ],
)
def test_numbers_are_text(text, numbers):
    assert [each.number for each in read(text).rooms] == numbers


@pytest.mark.parametrize(
    ("size", "area"),
    [
        *(("20x20", 400), ("20 x 30 ft", 600), ("20' × 30'", 600), ("400 sq ft", 400), ("none", 0)),
        *(("6 x 9 m", 600), ("30 ft square", 900), ("'1,200 square feet'", 1200), ("2 by 3 squares", 150)),
    ],
)
def test_a_size(size, area):
    assert room(f"size: {size}").area == area


@pytest.mark.parametrize(
    ("text", "exits"),
    [
        ("[2, 3]", [Exit("2"), Exit("3")]),
        ("2 and Room #3", [Exit("2"), Exit("3")]),
        ("hall", [Exit("2")]),
        ("none", []),
        ("{north: 2, E: {to: 3, door: Closed.}}", [Exit("2", None, "north"), Exit("3", None, "E", "shut")]),
        ("{2: locked, 3: {feet: 9 m}}", [Exit("2", door="locked"), Exit("3", 30)]),
        ("{to: 2, door: hidden, dc: DC 14, one way: yes}", [Exit("2", door="secret", dc=14, one_way=True)]),
        ("{to: 2, door: open, trap: 12}", [Exit("2", trap=Hazard("Trap", dc=12))]),
        ("{to: 2, trap: Darts}", [Exit("2", trap=Hazard("Darts"))]),
    ],
)
def test_exits(text, exits):
    assert list(room(f"exits: {text}").exits) == exits


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 ghouls", [("ghoul", "2", None)]),
        (
            "['2 ghouls, asleep', an ogre and 1d6 goblins]",
            [("ghoul", "2", "asleep"), ("ogre", "1", None), ("goblin", "1d6", None)],
        ),
        ("{creature: ghoul, number: 2, hostile: true}", [("ghoul", "2", "hostile")]),
        ("{creature: ghoul, hostile: true, asleep: true}", [("ghoul", "1", "asleep")]),
        ("{creature: monk, hostile: no}", [("monk", "1", "wary")]),
        ("{ghoul: 2}", [("ghoul", "2", None)]),
        ("None.", []),
    ],
)
def test_occupants(text, expected):
    assert [(it.creature, it.number, it.attitude) for it in room(f"occupants: {text}").occupants] == expected


@pytest.mark.parametrize(
    ("text", "piece"),
    [
        ("50 gp and a ring", Treasure("50 gp and a ring")),
        ("{Gold: {dc: 12}}", Treasure("Gold", dc=12)),
        ("{name: Gold, in: Box, locked: 15}", Treasure("Gold", container="Box", lock=Hazard("Lock", dc=15))),
        (
            "{name: Box, lock: {force_dc: 9}}",
            Treasure("Box", container="Box", lock=Hazard("Lock", force_dc=9)),
        ),
        ("{name: Gold, locked: no, supplies: {torch: 3}}", Treasure("Gold", supplies={"torches": 3})),
    ],
)
def test_treasure(text, piece):
    assert room(f"treasure: {text}").treasure == (piece,)


def test_a_rooms_traps_are_hazards_there():
    hazards = read("rooms: {1: {traps: [Pit, Pit]}, 2: {traps: {Pit: {dc: 12}}}}").hazards
    assert list(hazards.values()) == [*[Hazard("Pit", where="1")] * 2, Hazard("Pit", dc=12, where="2")]


def test_a_named_tables_text_is_never_read_aloud():
    table = read("tables: {Odd Sounds: [A drip, {table: [A trap]}, {say: [Hark, Hush]}]}").tables[
        "odd-sounds"
    ]
    drip, further, aloud = (row.result for row in table.rows)
    assert (drip, further.table.rows[0].result) == (Result(note="A drip"), Result(note="A trap"))
    assert aloud == Result(say="Hark", or_say=("Hush",))
    assert read("steps: [{table: [A drip]}]").steps[0].result.table.rows[0].result == Result(say="A drip")


def test_a_wandering_row_of_creatures_brings_them():
    place = read("""
        patrols: {Watch: {creature: guard}}
        tables:
          wandering: [1d6 goblins, 2 goblins, 1d6 goblins, watch, A cold wind, {note: 3 orcs were here}]
    """)
    goblins, two = PatrolKind("goblin", number="1d6"), PatrolKind("goblin", number="2")
    brought = [place.patrols.get(row.result.patrol) for row in place.tables["wandering"].rows]
    assert brought == [goblins, two, goblins, PatrolKind("guard"), None, None]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("rooms:\n- number: 1\n  exits:\n  - 9", 5, "leads nowhere"),
        ("rooms:\n- number: 1\n  exits: {door: shut}", 4, "needs `to`"),
        ("rooms:\n- number: 1\n- number: Room 1", 4, "Two rooms are numbered 1"),
        ("rooms:\n  1: A\n  1: B", 4, "Two rooms are numbered 1"),
        ("rooms:\n- number: 1\n- name: B", 4, "needs `number`"),
        ("rooms:\n  1:\n    exits: {location: lower.yaml}", 4, "level “lower.yaml”"),
        ("rooms: {1: Hall}\nhazards:\n  Pit:\n    where: Hal", 5, "Did you mean “1 Hall”"),
        ("goals: [Flee]\nrooms:\n  1:\n    goal: Flea", 5, "Did you mean “Flee”"),
        ("rooms:\n  1:\n    treasure:\n    - {name: Gem, goal: Win}", 5, "no goal or stage “Win”"),
        ("rooms:\n  1:\n    treasure: {nmae: Gem}", 4, "Did you mean “name”"),
        ("rooms:\n  1:\n    size: 30", 4, "not a size"),
        ("rooms:\n  1: {exits: {to: 2, implied: true}}\n  2: B", 3, "no key “implied”"),
        ("steps:\n- roll_on: omen", 3, "no table “omen”"),
        ("tables:\n  a: [{roll_on: b}]\n  b: [{table: [{roll_on: a}]}]", 3, "a → b → a"),
        ("tables:\n  a: {roll: d6, 1-4: X}", 3, "no row for 5 to 6"),
        ("about: B\nprocedure: orc-shrin", 3, "Did you mean “orc-shrine”"),
        ("pacing: slow", 2, "as-written, full-session, release"),
    ],
)
def test_a_mistake_has_its_line(text, line, said):
    found = files.check_bytes(f"name: A\n{text}".encode(), "a.yaml").mistakes
    assert [each for each in found if (each.file, each.line) == ("a.yaml", line) and said in each.message], (
        found
    )


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"tables": {"a": Table("1d1", (Row(1, 1, Result(roll_on="a")),))}}, "circle"),
        ({"tables": {"a": Table("1d1", (Row(1, 1, Result(roll_on="b")),))}}, "no table"),
        ({"tables": {"a": Table("1d2", (Row(1, 1, Result()),))}}, "no row for 2"),
        ({"rooms": (Room("1", goal="Win"),)}, "no goal"),
        ({"rooms": (Room("1", occupants=(PatrolKind("rat", number="lots"),)),)}, "lots"),
        ({"rooms": (Room("1"),), "hazards": {"pit": Hazard("Pit", where="2")}}, "nowhere"),
    ],
)
def test_the_library_refuses_them_too(parts, said):
    with pytest.raises(Refused, match=said):
        Expedition.new(Location("A", **parts), files.load_party("sample"))


def test_each_exit_keeps_its_own_trap():
    layout = layout_of(read("rooms: {1: {exits: [{to: 2, trap: 11}, {to: 3, trap: 19}]}, 2: A, 3: B}"))
    dcs = {room: [layout.hazards[way.traps[0]].dc for way in ways] for room, ways in layout.passages.items()}
    assert dcs == {"room-1": [11, 19], "room-2": [11], "room-3": [19]}
