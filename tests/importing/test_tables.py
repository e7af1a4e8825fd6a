"""Random tables, as books, web pages, Markdown and spreadsheets give them."""

import pytest

from tenfoot.errors import Refused
from tenfoot.files.importing import accept, import_text
from tenfoot.model.location_problems import location_problems

ROWS = [
    (1, 2, "Dripping water"),
    (3, 3, "A draught, smelling of eels"),
    (4, 5, "Far-off singing"),
    (6, 6, "Silence"),
]
LAYOUTS = {
    "book": "d6 Sounds\n1-2 Dripping water\n3 A draught, smelling of eels\n4–5 Far-off singing\n6 Silence",
    "wrapped": (
        "Sounds (1d6)\n1-2. Dripping\nwater\n3. A draught, smelling\nof eels\n"
        "4-5. Far-off singing\n6. Silence"
    ),
    "markdown": (
        "## Sounds\n| d6 | Result |\n|:-:|---|\n| **1-2** | Dripping water |\n"
        "| 3 | A draught, smelling of eels |\n| 4-5 | Far-off singing |\n| 6 | Silence |"
    ),
    "no edges": (
        "d6 | Sounds\n--- | ---\n1-2 | Dripping water\n3 | A draught, smelling of eels\n"
        "4-5 | Far-off singing\n6 | Silence"
    ),
    "tabs": (
        "Roll\tSounds\r\n1-2\tDripping water\r\n3\tA draught, smelling of eels\r\n"
        "4-5\tFar-off singing\r\n6\tSilence\r\n"
    ),
    "commas": (
        'd6,Sounds\n1-2,Dripping water\n3,"A draught, smelling of eels"\n4-5,Far-off singing\n6,Silence'
    ),
    "semicolons": (
        "d6;Sounds\n1-2;Dripping water\n3;A draught, smelling of eels\n4-5;Far-off singing\n6;Silence"
    ),
    "cell a line": (
        "d6\nSounds\n1-2\nDripping water\n3\nA draught, smelling of eels\n4-5\nFar-off singing\n6\nSilence"
    ),
    "side by side": (
        "d6 Sounds d6 Sounds\n1-2 Dripping water 4-5 Far-off singing\n3 A draught, smelling of eels 6 Silence"
    ),
    "cells side by side": (
        "d6\tSounds\td6\tSounds\n1-2\tDripping water\t4-5\tFar-off singing\n"
        "3\tA draught, smelling of eels\t6\tSilence"
    ),
    "bullets": (
        "Roll 1d6 for sounds:\n\n- 1-2: Dripping water\n- 3: A draught, smelling of eels\n"
        "- 4-5: Far-off singing\n- 6: Silence"
    ),
    "bare": "1-2 Dripping water\n3 A draught, smelling of eels\n4-5 Far-off singing\n6 Silence",
}


def table_of(text, **how):
    location = import_text(text, **how).location
    assert not list(location_problems(location))
    (table,) = location.tables.values()
    assert not any(row.result.say for row in table.rows)
    return table.roll.removeprefix("1"), [(row.low, row.high, row.result.note) for row in table.rows]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_table_alone(layout):
    assert table_of(LAYOUTS[layout]) == ("d6", ROWS)
    assert not import_text(LAYOUTS[layout]).location.rooms


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each not in ("commas", "semicolons", "bare")])
@pytest.mark.parametrize("mark", ["## ", ""])
def test_a_table_just_before_the_rooms(layout, mark):
    text = f"{LAYOUTS[layout]}\n{mark}1. Porch\nBare.\n{mark}2. Loft\nOwls."
    assert table_of(text) == ("d6", ROWS)
    assert [room.label for room in import_text(text).location.rooms] == ["1 Porch", "2 Loft"]


@pytest.mark.parametrize("header", ["d100 Find\n", "d% Find\n", ""])
def test_percentile_rows(header):
    assert table_of(f"{header}01-50 Mud\n51–98 Bones\n99-00 A ring")[1] == [
        (1, 50, "Mud"),
        (51, 98, "Bones"),
        (99, 100, "A ring"),
    ]


@pytest.mark.parametrize("header", ["d66 Omen\n", "Omen table\n"])
def test_d66(header):
    rolls = [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
    assert table_of(header + "\n".join(f"{n} Omen of rain" for n in rolls)) == (
        "d66",
        [(n, n, "Omen of rain") for n in rolls],
    )


def test_a_table_with_no_die_is_told_by_its_rows_or_by_the_dm():
    assert table_of("2-5 Hostile\n6-8 Unsure\n9-12 Friendly")[0] == "2d6"
    assert table_of("1. Rain\n2. Fog\n3. Sun", table=True) == (
        "d3",
        [(1, 1, "Rain"), (2, 2, "Fog"), (3, 3, "Sun")],
    )
    with pytest.raises(Refused, match="no table"):
        import_text("Rain and fog.", table=True)


def test_a_missing_row_brings_nothing_and_is_pointed_out():
    text = "d4 Weather\n1 Rain\n2 Fog\n4 Sun"
    assert table_of(text)[1][2] == (3, 3, "")
    assert any("no row for 1" in check.question for check in import_text(text).checks)


def test_rows_that_name_creatures_become_patrols():
    text = (
        "Wandering Monsters\n1. 1d6 goblins, arguing\n2. A cold wind\n"
        "3. 2 ghouls (AC 12, 22 hp)\n4. 1d6 goblins"
    )
    location = import_text(text).location
    results = [row.result for row in location.tables["wandering"].rows]
    assert [each.patrol for each in results] == ["goblin", "", "ghoul", "goblin"]
    assert [each.note for each in results[:2]] == ["1d6 goblins, arguing", "A cold wind"]
    assert [(each.number, each.stats) for each in location.patrols.values()] == [
        ("1d6", ""),
        ("2", "AC 12, 22 hp"),
    ]


def test_a_column_of_numbers_counts_the_creatures():
    location = import_text("d4\tMonster\tNo.\n1-2\tGoblin\t2d4\n3\tMud sprite\t1d3\n4\tOgre\t1").location
    assert [(each.creature, each.number) for each in location.patrols.values()] == [
        ("goblin", "2d4"),
        ("mud sprite", "1d3"),
        ("ogre", "1"),
    ]


def test_any_table_can_become_the_wandering_one():
    found = import_text("d4 Night\n1 Fog\n2 Rain\n3 Hail\n4 1d4 wolves")
    assert list(found.location.tables) == ["night"]
    location = accept(found.location, *found.checks)
    assert (list(location.tables), location.tables["wandering"].rows[3].result.patrol) == (
        ["wandering"],
        "wolf",
    )


def test_rows_that_are_open_at_one_end():
    rows = [(2, 3, "Attack"), (4, 9, "Unsure"), (10, None, "Friendly")]
    assert table_of("2d6 Reaction\n3 or less Attack\n4-9 Unsure\n10+ Friendly") == ("2d6", rows)


def test_a_spreadsheet_with_empty_columns_and_a_cell_of_two_lines():
    rows = [(1, 1, "Bats"), (2, 3, "Wind, howling"), (4, 4, "Cold")]
    assert table_of('Roll,Result,,\n1,Bats,,\n2-3,"Wind,\nhowling",,\n4,Cold,,\n,,,\n') == ("d4", rows)


@pytest.mark.parametrize(
    "text",
    [
        "Sounds,d4\nBats,1-3\nWind,4",
        "Sounds\tRoll\nBats\t1-3\nWind\t4",
        "Exported: today\nBy: Ada\nSheet: one\nPage: two\n\nd4,Sounds\n1-3,Bats\n4,Wind",
    ],
)
def test_a_spreadsheet_with_its_roll_last_or_with_lines_above(text):
    assert table_of(text) == ("d4", [(1, 3, "Bats"), (4, 4, "Wind")])


def test_wrapped_rows_side_by_side():
    text = (
        "d4 Sky\n1   Rain that has not   3   Fog\n    stopped for days\n"
        "2   Hail   4   A sun too weak\nto dry you"
    )
    assert [row[2] for row in table_of(text)[1]] == [
        "Rain that has not stopped for days",
        "Hail",
        "Fog",
        "A sun too weak to dry you",
    ]


def test_a_header_that_repeats_on_a_new_page():
    head = "| d6 | Sky |\n|--|--|\n"
    assert table_of(f"{head}| 1, 2 | Rain |\n| 3 | Fog |\n\n{head}| 4-6 | Sun |")[1] == [
        (1, 2, "Rain"),
        (3, 3, "Fog"),
        (4, 6, "Sun"),
    ]
