"""Every room comes out, with its number and name, however the key was saved."""

import pytest

from tenfoot.errors import Refused
from tenfoot.files.importing import import_text
from tests.importing.adventures import NAMES, ROOMS, RUMOURS, TITLE, kept_words, markdown, printed, words

NUMBERED = [(str(n), name.casefold()) for n, name in enumerate(NAMES, 1)]
HEADINGS = [
    *(
        "## {n}. {name}",
        "### {n} - {name}",
        "### Room {n}: {name}",
        "#### Area {n} — {name}",
        "## {n}) {name}",
    ),
    *("### {n} {name}", "## **{n}. {name}**", "{n}. {name}\n---", "Room {n}: {name}\n====", "##{n}. {name}"),
    *("**{n}. {name}**", "**Area {n}: {name}.**", "{n}. **{name}**", "{n}. {NAME}", "({n}) {name}"),
    *(
        "### {name} (Area {n})",
        "### #{n} {name}",
        "<h2>{n}. {name}</h2>",
        "__{n}: {name}__",
        "### [{n}] {name}",
    ),
]


def rooms_of(text, **how):
    return [(room.number, room.name.casefold()) for room in import_text(text, **how).location.rooms]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("heading", HEADINGS)
def test_any_style_of_heading_gives_the_same_rooms(heading, ending):
    location = import_text(markdown(heading).replace("\n", ending)).location
    assert [(room.number, room.name.casefold()) for room in location.rooms] == NUMBERED
    assert [room.say for room in location.rooms] == [say for _, say, _ in ROOMS]
    assert [room.note for room in location.rooms] == ["\n\n".join(notes) for _, _, notes in ROOMS]
    assert (location.name, list(location.tables)) == (TITLE, ["wandering"])
    assert RUMOURS[2] in location.secret


@pytest.mark.parametrize("heading", ["{n}. {name}", "{n} {NAME}", "Room {n}: {name}", "{n} - {name}"])
@pytest.mark.parametrize(
    "folio", ["{head}\n{n}", "{n}\n\f{head}", "{head} {n}", "Page {n} of 9", "\n- {n} -\n"]
)
@pytest.mark.parametrize(("width", "page", "spaced"), [(36, 11, False), (48, 14, False), (70, 17, True)])
def test_text_from_a_pdf_is_unwrapped_and_loses_its_page_furniture(heading, folio, width, page, spaced):
    location = import_text(printed(markdown(heading), width, page, folio=folio, spaced=spaced)).location
    assert [(room.number, room.name.casefold()) for room in location.rooms] == NUMBERED
    for room, (_, say, notes) in zip(location.rooms, ROOMS, strict=True):
        assert (room.say, room.note.split()) == ("", " ".join([say, *notes]).split())
    assert [way.to for way in location.rooms[1].exits] == ["3", "4"]
    assert [(row.low, row.high) for row in location.tables["wandering"].rows] == [(1, 2), (3, 3), (4, 6)]


@pytest.mark.parametrize(
    "line",
    [
        "{n}. {name}. {text}",
        "**{n}. {name}.** {text}",
        "{n}. **{name}**: {text}",
        "{n}. {NAME} {text}",
        "- **{n}. {name}** {text}",
        "Area {n}: {name} – {text}",
    ],
)
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_name_can_run_into_its_text(line, between):
    rows = [
        line.format(n=n, name=name, NAME=name.upper(), text=say) for n, (name, say, _) in enumerate(ROOMS, 1)
    ]
    rooms = import_text(between.join(rows)).location.rooms
    assert [(room.number, room.name.casefold()) for room in rooms] == NUMBERED
    assert [room.note for room in rooms] == [say for _, say, _ in ROOMS]


@pytest.mark.parametrize("mark", ["### ", ""])
@pytest.mark.parametrize(
    "numbers",
    [
        "B1 B2 B4 C1",
        "11 12 12a 12b 13",
        "1 2 5 9",
        "A B C D",
        "1-1 1-2 2-1",
        "1.1 1.2 1.3",
        "01 02 03",
        "I II III IV",
    ],
)
@pytest.mark.parametrize("word", ["", "Area "])
def test_numbers_stay_as_they_are_written(mark, numbers, word):
    text = "".join(f"{mark}{word}{number}. Cold Store\nIt is bare.\n\n" for number in numbers.split())
    assert rooms_of(text) == [(number, "cold store") for number in numbers.split()]


@pytest.mark.parametrize("mark", ["## ", ""])
def test_a_list_inside_a_room_is_not_rooms(mark):
    steps = "1. Turn the left wheel twice.\n2. Pull the chain until it rings.\n3. Step back from the grate.\n"
    text = (
        f"{mark}1. Porch\nBare.\n{mark}2. Sluice\nTo open it:\n{steps}{mark}3. Race\nWet.\n"
        f"{mark}4. Pond\nDeep."
    )
    assert rooms_of(text) == [("1", "porch"), ("2", "sluice"), ("3", "race"), ("4", "pond")]


def test_a_number_that_wraps_to_the_start_of_a_line_is_no_room():
    text = (
        "1. Porch\nThe boards are slick with moss, and a\nnarrow passage runs from here to area\n"
        "2. Nobody has used it for many years\nand it smells of eels.\n2. Sluice\nWet.\n3. Race\nWetter."
    )
    assert rooms_of(text) == [("1", "porch"), ("2", "sluice"), ("3", "race")]


def test_contents_and_numbered_chapters_are_not_rooms():
    contents = "Contents\n1. Porch ..... 3\n2. Sluice ..... 4\n\n"
    chapters = (
        "## 1. Getting there\nWalk.\n## 2. The mill\n### 1. Porch\nBare.\n### 2. Sluice\n"
        "Wet.\n### 3. Race\nDeep.\n"
    )
    location = import_text(contents + chapters + "## 3. Going home\nRun.").location
    assert [room.label for room in location.rooms] == ["1 Porch", "2 Sluice", "3 Race"]
    assert location.rooms[2].note == "Deep." and "Run." in location.secret


def test_a_room_whose_heading_is_marked_differently_is_found():
    text = "## 1. Porch\nBare.\n\n**2. Sluice**\n\nWet.\n\n#### 3. Race\nDeep."
    assert rooms_of(text) == [("1", "porch"), ("2", "sluice"), ("3", "race")]


@pytest.mark.parametrize(("level", "room"), [("## ", "### "), ("", "")])
def test_levels_whose_numbers_start_again_keep_their_own_exits(level, room):
    text = "".join(
        (
            f"{level}Level {n}: {title}\n\n{room}1. {first}\nA door leads to area 2.\n\n"
            f"{room}2. {second}\nBare.\n\n"
        )
        for n, title, first, second in [(1, "The Mill", "Porch", "Loft"), (2, "Below", "Stair Foot", "Sump")]
    )
    rooms = import_text(text).location.rooms
    assert [room.label for room in rooms] == ["1 Porch", "2 Loft", "2-1 Stair Foot", "2-2 Sump"]
    assert [[way.to for way in room.exits] for room in rooms] == [["2"], [], ["2-2"], []]
    assert rooms[1].note == "Bare."


def test_a_number_that_is_used_twice_gives_two_rooms_and_a_check():
    found = import_text("## 1. Porch\n## 2. Loft\n## 2. Sump\n## 3. Race")
    assert [room.label for room in found.location.rooms] == ["1 Porch", "2 Loft", "2 (2) Sump", "3 Race"]
    assert [check.room for check in found.checks] == ["2 (2)"]


@pytest.mark.parametrize("row", ["| {} |", "\t", ","])
def test_a_table_of_rooms(row):
    cells = [
        ("Room", "Name", "Read aloud", "Notes", "Exits"),
        ("1", "Porch", "Moss.", "A key.", "2"),
        ("2", "Loft", "", "Owls.", ""),
    ]
    text = "\n".join(row.format(" | ".join(each)) if "|" in row else row.join(each) for each in cells)
    porch, loft = import_text(text).location.rooms
    assert (porch.label, porch.say, porch.exits[0].to, loft.label) == ("1 Porch", "Moss.", "2", "2 Loft")
    assert "A key." in porch.note


UNNUMBERED = (
    "# Mill\n## People\n### Ada\nTall.\n### Bo\nShort.\n## {}\n### Porch\nBare.\n"
    "### Loft\nOwls.\n### Sump\nWet.\n## After\nRest."
)


def test_the_dm_picks_the_heading_that_holds_rooms_with_no_numbers():
    text = UNNUMBERED.format("Inside")
    found = import_text(text)
    assert found.needs_heading and not found.location.rooms
    assert {(each.title, each.rooms) for each in found.headings} == {
        ("Mill", 3),
        ("People", 2),
        ("Inside", 3),
    }
    assert rooms_of(text, under="inside") == [("1", "porch"), ("2", "loft"), ("3", "sump")]
    assert kept_words(import_text(text, under="Inside").location) == words(text)
    with pytest.raises(Refused, match="Did you mean “Inside”"):
        import_text(text, under="Insde")


@pytest.mark.parametrize("plain", [False, True])
def test_a_heading_that_clearly_holds_the_rooms_is_used_and_named(plain):
    text = UNNUMBERED.format("Keyed Locations").replace("After", "Conclusion")
    found = import_text(text.replace("#", "") if plain else text)
    assert (found.under, [room.name for room in found.location.rooms]) == (
        "Keyed Locations",
        ["Porch", "Loft", "Sump"],
    )
    assert found.location.rooms[2].note == "Wet."


def test_a_plain_numbered_list_is_rooms():
    rooms = import_text(
        "1. A well that has run dry.\n2. Two bunks and a cold stove.\n3. Bats roost here.\n\nBy Ada."
    ).location.rooms
    assert [room.note for room in rooms] == [
        "A well that has run dry.",
        "Two bunks and a cold stove.",
        "Bats roost here.",
    ]


def test_a_monster_at_the_rooms_own_level_stays_in_its_room():
    text = "## 1. Pond\nStill.\n## Old Pike\nAC 12, 19 hp\n## 2. Weir\nLoud.\n## Afterwards\nThey go home."
    location = import_text(text).location
    assert [(each.creature, each.stats) for each in location.rooms[0].occupants] == [
        ("Old Pike", "AC 12, 19 hp")
    ]
    assert (location.rooms[1].note, location.secret) == ("Loud.", "Afterwards\n\nThey go home.")


def test_a_room_can_have_a_name_that_chapters_have():
    text = (
        "## 1. Stair\nWorn.\n## 2. Second Floor\nA landing.\n## 3. Overview\nA balcony.\n"
        "## 4. Chapter House\nMonks."
    )
    assert [name for _, name in rooms_of(text)] == ["stair", "second floor", "overview", "chapter house"]


def test_numbered_monsters_in_an_appendix_are_not_rooms():
    text = (
        "## Key\n### V1. Foyer\n### V2. Vault\n## Appendix A: Monsters\n### 1. Golem\nAC 17\n"
        "### 2. Swarm\nAC 12"
    )
    assert rooms_of(text) == [("V1", "foyer"), ("V2", "vault")]


def test_numbers_that_stand_above_their_names_are_not_page_numbers():
    body = "It is wet.\nIt is cold.\nIt is dark.\nIt is deep.\n"
    assert rooms_of(f"The Well\n1\nWell Head\n{body}2\nShaft\n{body}") == [("1", "well head"), ("2", "shaft")]


def test_a_range_of_rooms_is_one_that_any_of_its_numbers_leads_to():
    hall, cells = import_text("## V1. Hall\nA door leads to area V3.\n## V2–V4. Cells").location.rooms
    assert (cells.label, hall.exits[0].to) == ("V2–V4 Cells", "V2–V4")


@pytest.mark.parametrize(
    "above", ["Roll d4 each turn for noise.", "Wandering monsters\nThere are none here."]
)
def test_talk_of_dice_does_not_make_the_rooms_a_table(above):
    text = f"Cellar\n{above}\n1. Stairs. Creaky.\n2. Store. Barrels.\n3. Coal Hole. Black.\n4. Well. Deep."
    assert len(rooms_of(text)) == 4


def test_an_old_key_in_capitals_with_rooms_that_have_no_name():
    text = (
        "1. ENTRANCE HALL: This 30' x 20' room has been\nlooted. Secret doors lead to 2 and to 3. There are\n"
        "4 pillars here.\n2. GUARD ROOM: 4 skeletons (AC 7, HD 1, hp 3, 4,\n"
        "4, 6) stand in niches.\n3. Empty.\n"
        "4. The corridor is slick, and slopes to the east.\n5. THE KING'S REST\nHe is out."
    )
    rooms = import_text(text).location.rooms
    assert [room.number for room in rooms] == ["1", "2", "3", "4", "5"]
    assert (rooms[0].size, [way.door for way in rooms[0].exits]) == ((30, 20), ["secret", "secret"])
    assert rooms[1].occupants[0].stats == "AC 7, HD 1, hp 3, 4, 4, 6"


def test_a_list_of_the_rooms_before_the_key_is_not_a_level():
    assert rooms_of("1. Porch 3\n2. Loft 4\n\n1. Porch\nIt is dark.\n\n2. Loft\nIt is long.") == [
        ("1", "porch"),
        ("2", "loft"),
    ]


def test_headings_as_people_decorate_them():
    text = (
        "## Rooms 1-3: Cells\n## Area 4 (Kitchen)\n## Room 5, the Larder\n"
        "## \U0001f5dd 6. Key Room\n## 7.Well"
    )
    assert rooms_of(text) == [
        ("1-3", "cells"),
        ("4", "kitchen"),
        ("5", "the larder"),
        ("6", "key room"),
        ("7", "well"),
    ]


@pytest.mark.parametrize(
    ("heading", "number"),
    [("3–4.", "3–4"), ("3-4.", "3-4"), ("3 & 4.", "3-4"), ("3, 4.", "3-4"), ("3 and 4.", "3-4")],
)
@pytest.mark.parametrize("mark", ["", "## "])
def test_rooms_that_share_a_heading_are_one_entry(mark, heading, number):
    key = [("1.", "Porch"), ("2.", "Hall"), (heading, "Cells"), ("5.", "Well")]
    text = "".join(f"{mark}{n} {name}\nA door leads to area 4.\n" for n, name in key)
    rooms = import_text(text).location.rooms
    assert [(room.number, room.name) for room in rooms[2:]] == [(number, "Cells"), ("5", "Well")]
    assert [way.to for way in rooms[0].exits] == [number]


def test_a_jotted_room_is_named_by_what_stands_before_its_dash():
    rooms = import_text(
        "1) entrance - two goblins, door to 2\n2) kitchen: a cook, and 3 rations"
    ).location.rooms
    assert [room.name for room in rooms] == ["entrance", "kitchen"]


def test_a_shops_watermark_and_the_footer_beside_it_leave_the_rooms():
    mark = "Ann Reeve (Order #40417)"
    text = (
        "Cellars\n1. FURNACE\nThe furnace is still warm. The stoker knows\nthat his master hides in\n"
        f"Ember Press 3\n{mark}\nthe great lamp.\n2. WELL\nIt is deep.\n4 Ember Press\n{mark}\n"
    )
    location = import_text(text).location
    notes = [
        "The furnace is still warm. The stoker knows that his master hides in the great lamp.",
        "It is deep.",
    ]
    assert [room.note for room in location.rooms] == notes
    assert mark in location.secret


@pytest.mark.parametrize("gap", [" ", "  ", "     "])
def test_a_printed_table_with_spans_is_not_taken_for_the_first_rooms(gap):
    rows = [("d6", "Cargo"), ("1", "Salt"), ("2-3", "Lamp Oil"), ("4", "Rope"), ("5-6", "Dried Fish")]
    text = (
        "The barges tie up here at dusk, and their\ncrews sleep in the loft above the long quay.\n"
        "Each barge holds one kind of goods, which the\ntollkeeper has written down in his green book.\n"
        "What the Barges Carry\n"
        + "".join(f"{roll}{gap}{result}\n" for roll, result in rows)
        + "The Quay\n"
        + "".join(f"{n} - {name}\nIt is dark.\n" for n, name in enumerate(["Jetty", "Loft", "Office"], 1))
    )
    location = import_text(text).location
    assert [room.name for room in location.rooms] == ["Jetty", "Loft", "Office"]
    [table] = location.tables.values()
    assert [(row.low, row.high) for row in table.rows] == [(1, 1), (2, 3), (4, 4), (5, 6)]
