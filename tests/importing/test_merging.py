"""Pasting again takes what the text changed, and keeps what the DM changed."""

import pytest
from msgspec.structs import replace

from tenfoot.files.importing import accept, import_text, move_paragraph
from tenfoot.model.contents import Exit, Room
from tenfoot.model.location import Location
from tests.importing.adventures import ROOMS, markdown

TEXT = markdown()


def edited(location, index, **changes):
    rooms = list(location.rooms)
    rooms[index] = replace(rooms[index], **changes)
    return replace(location, rooms=tuple(rooms))


def first():
    return import_text(TEXT).location


def test_the_same_text_changes_nothing_whatever_the_dm_did():
    mine = edited(first(), 1, name="Millstones", occupants=(), known_as="A dusty hall", note="Mine.")
    mine = move_paragraph(move_paragraph(mine, "1", "say", 0), "3", "note", 0)
    mine = replace(mine, rooms=mine.rooms[:3] + mine.rooms[4:], hazards={}, tables={}, secret="Also mine.")
    mine = edited(mine, 1, exits=mine.rooms[1].exits[:1])
    again = import_text(TEXT, into=mine)
    assert (again.location, again.added, again.updated, again.checks) == (mine, (), (), ())


def test_changes_to_the_text_arrive_beside_the_dms():
    mine = edited(first(), 1, name="Millstones", note=first().rooms[1].note + "\n\nThey squeak in Elvish.")
    text = (
        TEXT.replace("Three giant", "Five giant").replace("Sack Loft", "Owl Loft").replace("DC 13", "DC 17")
    )
    again = import_text(text + "\n## 6. Tailrace\nCold.", into=mine)
    floor = again.location.rooms[1]
    assert (floor.name, [each.number for each in floor.occupants]) == ("Millstones", ["5"])
    assert floor.note == mine.rooms[1].note.replace("Three", "Five")
    assert (again.added, again.updated, again.location.rooms[3].name) == (("6",), ("2", "4"), "Owl Loft")
    assert {key: each.dc for key, each in again.location.hazards.items()} == dict.fromkeys(mine.hazards, 17)


def test_where_both_changed_one_thing_the_dms_stays_and_the_texts_is_offered():
    mine = edited(first(), 0, exits=(Exit("2", 90),))
    again = import_text(TEXT.replace("(40 ft)", "(55 ft)"), into=mine)
    assert again.location.rooms[0].exits == (Exit("2", 90),)
    assert [way.feet for way in accept(again.location, *again.checks).rooms[0].exits] == [55]


def test_a_paragraph_that_the_dm_hid_stays_hidden_when_the_text_rewords_it():
    again = import_text(TEXT.replace("Nettles", "Thistles"), into=move_paragraph(first(), "1", "say", 0))
    assert again.location.rooms[0].say == ""
    assert accept(again.location, *again.checks).rooms[0].say == ROOMS[0][1].replace("Nettles", "Thistles")


def test_a_paragraph_that_the_text_no_longer_marks_is_no_longer_said():
    yard = import_text(TEXT.replace("> Nettles", "Nettles"), into=first()).location.rooms[0]
    assert yard.say == "" and yard.note.startswith("Nettles")


def test_pasting_a_part_leaves_the_rest_and_can_lead_to_it():
    again = import_text("New notes.\n\n## 6. Tailrace\nA tunnel leads to area 5.", into=first()).location
    assert again.rooms[:5] == first().rooms and again.rooms[5].exits == (Exit("5"),)
    assert (again.secret, again.tables) == (first().secret + "\n\nNew notes.", first().tables)


def test_a_second_level_pasted_later_does_not_overwrite_the_first():
    below = "# Level 2\n## 1. Stair Foot\nDamp.\n## 2. Sump\nWet."
    once = import_text(below, into=first()).location
    assert [room.number for room in once.rooms] == ["1", "2", "3", "4", "5", "2-1", "2-2"]
    assert import_text(below.replace("Wet", "Dry"), into=once).updated == ("2-2",)


def test_a_changed_table_is_updated_with_its_patrols():
    again = import_text(TEXT.replace("1d6 goblins", "1d8 kobolds"), into=first()).location
    assert again.patrols[again.tables["wandering"].rows[0].result.patrol].creature == "kobold"


def test_text_joins_rooms_that_were_made_by_hand():
    mine = replace(edited(first(), 0, name="", say="", note="Mine."), pasted={})
    yard = import_text(TEXT, into=mine).location.rooms[0]
    assert (yard.name, yard.say, yard.note) == ("Cart Yard", ROOMS[0][1], f"Mine.\n\n{ROOMS[0][2][0]}")


def test_a_lower_level_that_was_imported_alone_is_updated_in_place():
    below = "# Level 2\n## 1. Stair Foot\nDamp.\n## 2. Sump\nWet."
    mine = edited(import_text(below).location, 0, name="Landing")
    again = import_text(below.replace("Wet", "Dry"), into=mine)
    assert (again.added, again.updated) == ((), ("2",))


WOLVES = "## Wandering monsters (d4)\n\n1. 1d4 wolves\n2. A pedlar\n3. 2d6 bats\n4. An ogre\n"
GHOULS = "## Wandering monsters (d4)\n\n1. 1d4 ghouls\n2. A mourner\n3. 2d6 rats\n4. A wight\n"


def rows(table):
    return [row.result.note for row in table.rows]


@pytest.mark.parametrize("more", ["", "\n## 8. Crypt\n\nCold.\n\n## 9. Well\n\nWet."])
def test_another_wandering_table_is_kept_beside_the_first_and_offered(more):
    mine = import_text(f"{WOLVES}\n## 1. Porch\n\nMoss.\n\n## 2. Loft\n\nOwls.").location
    again = import_text(GHOULS + more, into=mine)
    assert [rows(table)[0] for table in again.location.tables.values()] == ["1d4 wolves", "1d4 ghouls"]
    taken = accept(again.location, next(check for check in again.checks if check.wandering))
    assert (rows(taken.tables["wandering"])[0], len(taken.tables)) == ("1d4 ghouls", 2)


def test_a_table_pasted_again_with_a_row_changed_is_the_same_table():
    again = import_text(WOLVES.replace("bats", "owls"), into=import_text(WOLVES).location)
    assert [rows(table)[2] for table in again.location.tables.values()] == ["2d6 owls"]


def test_the_blank_room_of_a_new_level_makes_way_for_the_texts():
    text = "## 9. Cellar\n\nWet.\n\n## 10. Crypt\n\nCold."
    for room, numbers in ((Room("1"), ["9", "10"]), (Room("1", "Landing"), ["1", "9", "10"])):
        rooms = import_text(text, into=Location("Below", rooms=(room,))).location.rooms
        assert [each.number for each in rooms] == numbers
