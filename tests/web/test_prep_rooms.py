"""Bringing in an adventure and writing its rooms, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tenfoot import files
from tenfoot.expedition import Expedition
from tests.importing.adventures import NAMES, ROOMS, large, markdown
from tests.tracing.abbey import keep, two_rooms
from tests.web.browsing import at_minute, button, choose, fill_in, serious_faults, starting
from tests.web.prepping import (
    a_file,
    field,
    kept_file,
    more,
    out_of_reach,
    part,
    paste_on,
    settled,
    turn_to,
    type_slowly,
)

GUESSES = (
    "# Guesses\n\n## 1. Belfry\n\nSix stirges might roost here.\n\n## 2. Nave\n\nSix bats might roost here.\n"
)


@pytest.fixture
def pasted(prep):
    def paste(text, **options):
        page = prep(tab="rooms", **options)
        paste_on(page, text)
        choose(page, "Make a new dungeon")
        expect(page.locator(".summary-line")).to_contain_text("Pasted")
        return page

    return paste


def written(page, server):
    return files.load_location(kept_file(page, server))


def room(page, label):
    starting(page.get_by_role("navigation", name="Rooms"), label).click()
    expect(page.get_by_role("article", name=label)).to_be_visible()


def test_a_text_goes_from_the_start_page_to_its_first_minute_by_touch(serve, visit):
    server = serve()
    page = visit(server.dm_link, (768, 950), has_touch=True)
    field(page, "Choose a text").set_input_files(a_file("mill.md", markdown().encode("utf-16")))
    button(page, "Prepare it").tap()
    expect(page.locator(".summary-line")).to_contain_text("Pasted 5 rooms")
    expect(page.locator(".explored")).to_contain_text(re.compile("Fully explored: about .* torch"))
    expect(field(page, "Read aloud")).to_have_value(ROOMS[0][1])
    location = written(page, server)
    assert [each.name for each in location.rooms] == NAMES
    assert location.rules == {"release": True, "long_task_step_every": 600}
    button(page, "Start exploring").tap()
    button(page, "Start").tap()
    at_minute(page, 1)
    assert (server.state()["location"], server.state()["room"]) == ("The Drowned Mill", "1")


def test_rooms_with_no_numbers_are_found_under_the_heading_that_is_picked(prep, table):
    page = prep(tab="rooms")
    people, places = ("Abbot", "Cook", "Porter"), ("Gate", "Yard", "Well")
    under = ("".join(f"### {name}\n\nA word about it.\n\n" for name in each) for each in (people, places))
    paste_on(page, "# Abbey\n\n## North\n\n{}## South\n\n{}".format(*under))
    choose(page, "Make a new dungeon", "South")
    expect(field(page, "Name")).to_have_value("Gate")
    assert tuple(each.name for each in written(page, table).rooms) == places


def test_a_room_is_written_key_by_key(prep, table):
    page = prep(tab="rooms")
    more(page, "New or open")
    choose(page, "Start blank")
    fill_in(page, {"name": "By Hand"})
    button(page, "Add a room").click()
    type_slowly(page, field(page, "Name"), "Hall: #1")
    type_slowly(page, field(page, "Read aloud"), "Dust.\n\nA rat. ")
    page.keyboard.type("x")
    expect(field(page, "Read aloud, paragraph 2")).to_be_focused()
    page.keyboard.press("Home")
    page.keyboard.press("Backspace")
    page.keyboard.type(" ")
    type_slowly(page, field(page, "Name for players"), "No")
    type_slowly(page, field(page, "Size"), "30x40")
    field(page, "Light").select_option("dim")
    for add, typed in (("Add an occupant", "ghoul"), ("Add treasure", "A ring"), ("Add a trap", "Pit")):
        button(page, add).click()
        page.keyboard.type(typed)
    type_slowly(page, field(page, "How many"), "2d4")
    type_slowly(page, field(page, "DC to find"), "12")
    button(page, "Add an exit").click()
    field(page, "Kind of exit").select_option("secret")
    type_slowly(page, field(part(page, "Exit 1"), "DC"), "14")
    type_slowly(page, field(page, "Distance"), "60")
    location = written(page, table)
    hall, other = location.rooms
    assert (hall.name, hall.known_as, hall.say, hall.size, hall.light) == (
        "Hall: #1",
        "No",
        "Dust. A rat. x",
        (30, 40),
        "dim",
    )
    assert [(each.creature, each.number) for each in hall.occupants] == [("ghoul", "2d4")]
    assert [(each.name, each.dc) for each in hall.treasure] == [("A ring", 12)]
    assert [(way.to, way.door, way.dc, way.feet) for way in hall.exits] == [(other.number, "secret", 14, 60)]
    assert [(each.name, each.where) for each in location.hazards.values()] == [("Pit", "1")]


def test_one_tap_moves_a_paragraph_and_undo_moves_it_back(pasted, table):
    page = pasted(markdown())
    _, say, (note,) = ROOMS[0]
    button(page, "Move to read aloud").click()
    assert (first := written(page, table).rooms[0]).say == f"{say}\n\n{note}" and not first.note
    button(page, "Move to notes").first.click()
    assert (written(page, table).rooms[0].say, written(page, table).rooms[0].note) == (note, say)
    for _ in range(2):
        button(page, "Undo").click()
    expect(field(page, "Notes")).to_have_value(note)
    assert written(page, table).rooms[0].say == say


def test_the_texts_goal_is_one_tap_away(pasted, table):
    page = pasted("# Mill\n\nGoal: Free the miller.\n\n## 1. Porch\n\nExits: 2\n\n## 2. Loft\n\nOwls.\n")
    button(page, "Make it a goal").click()
    expect(page.get_by_role("complementary", name="To check")).to_have_count(0)
    assert [goal.name for goal in written(page, table).goals] == ["Free the miller"]


def test_checks_survive_a_reload_are_answered_and_never_block_a_start(pasted, table):
    page = pasted(GUESSES, size=(768, 950))
    settled(page)
    page.reload()
    expect(page.locator(".card")).to_have_count(2)
    assert serious_faults(page) == [] and out_of_reach(page) == []
    starting(page.locator(".card", has_text="Belfry"), "Add").click()
    assert [(each.creature, each.number) for each in written(page, table).rooms[0].occupants] == [
        ("stirge", "6")
    ]
    button(page, "Leave it").click()
    expect(page.locator(".card")).to_have_count(0)
    button(page, "Undo").click()
    expect(page.locator(".card")).to_contain_text("Nave")
    button(page, "Start exploring").click()
    button(page, "Start").click()
    expect(page.locator("h1")).to_have_text("Guesses")


def test_exits_and_traps_follow_a_room_that_is_renumbered_or_removed(pasted, table):
    page = pasted(markdown())
    room(page, "4 Sack Loft")
    starting(page, "Number 4").click()
    field(page.get_by_role("dialog"), "Number").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .problem")).to_contain_text("2 Grinding Floor has that number")
    fill_in(page, {"number": "2a"})
    location = written(page, table)
    assert [way.to for way in location.rooms[1].exits] == ["3", "2a"]
    assert [each.where for each in location.hazards.values()] == ["2a"]
    starting(page, "Renumber, move").click()
    choose(page, "Remove the room")
    smaller = written(page, table)
    assert ([way.to for way in smaller.rooms[1].exits], smaller.hazards, len(smaller.rooms)) == (["3"], {}, 4)
    button(page, "Undo").click()
    expect(starting(page, "2a Sack Loft")).to_be_visible()
    assert written(page, table) == location


def test_the_map_and_another_levels_stairs_follow_a_new_number_and_its_undoing(prep, table):
    abbey = keep(table.home / "locations", two_rooms())
    tower = abbey.with_name("tower.yaml")
    tower.write_text("name: Tower\nrooms:\n  1: {exits: {down: {location: abbey, to: 2}}}\n", "utf-8")

    def assert_the_cloister_is(number):
        expect(starting(page, f"{number} Cloister")).to_be_visible()
        settled(page)
        assert set(files.load_location(abbey).map.rooms) == {"room-1", f"room-{number}"}
        assert files.load_location(tower).rooms[0].exits[0].to == number

    page = prep("kept/abbey", tab="map")
    expect(page.locator(".marks .is-room b")).to_have_text(["1", "2"])
    turn_to(page, "Rooms")
    room(page, "2 Cloister")
    starting(page, "Number 2").click()
    fill_in(page, {"number": "12"})
    assert_the_cloister_is("12")
    button(page, "Undo").click()
    assert_the_cloister_is("2")
    button(page, "Redo").click()
    assert_the_cloister_is("12")
    turn_to(page, "Map")
    expect(page.locator(".marks .is-room b")).to_have_text(["1", "12"])
    tower.unlink()  # Other tests have an abbey that no stairs lead to.


def test_pasting_again_keeps_edits_traps_and_stairs(pasted, table):
    page = pasted(markdown())
    field(page, "Name").fill("Nettle Yard")
    button(page, "Add a trap").click()
    page.keyboard.type("Rake")
    more(page, "Add a level")
    fill_in(page, {"name": "Under the Mill"})
    expect(field(page, "Location")).to_have_value("Under the Mill")
    field(page, "Name").fill("Sluice")
    room(page, "5 The Wheel Pit")
    button(page, "Paste more").click()
    field(page, "The adventure’s text").fill(
        markdown().replace("Black water", "Green water") + "\n## 6. Weir\n"
    )
    choose(page, "Add to this dungeon")
    expect(page.locator(".summary-line")).to_contain_text("1 new room, 1 changed room")
    location = written(page, table)
    assert [each.name for each in location.rooms] == ["Nettle Yard", *NAMES[1:], "Weir"]
    assert location.rooms[4].say.startswith("Green water")
    assert sorted(each.where for each in location.hazards.values()) == ["1", "4"]
    assert [level.rooms[0].name for level in location.linked.values()] == ["Sluice"]
    room(page, "1 Sluice")
    button(page, "Start exploring").click()
    button(page, "Start").click()
    expect(page.locator("h1")).to_have_text("The Drowned Mill")


def test_the_last_rooms_of_a_paste_move_to_a_level_of_their_own(pasted, table):
    page = pasted(markdown() + "\n## 6. Weir\n\nSix stirges might roost here.\n")
    upper = kept_file(page, table)
    more(page, "Add a level")
    fill_in(page, {"name": "Under the Mill", "first": "3"})
    expect(field(page, "Location")).to_have_value("Under the Mill")
    expect(page.get_by_text("“Six stirges might roost here.”")).to_be_visible()
    mill = files.load_location(upper)
    (under,) = mill.linked.values()
    assert [[each.name for each in it.rooms] for it in (mill, under)] == [[*NAMES[:3]], [*NAMES[3:], "Weir"]]
    assert [each.where for each in under.hazards.values()] == ["4"] and not mill.hazards
    assert "stirges" not in upper.read_text()
    button(page, "Start exploring").click()
    button(page, "Start").click()
    expect(page.locator("h1")).to_have_text("The Drowned Mill")


def test_moved_rooms_keep_their_usual_light_and_house_rules(prep, table):
    keep_file = table.home / "locations" / "lit-hall.yaml"
    keep_file.parent.mkdir(exist_ok=True)
    keep_file.write_text(
        "name: Lit Hall\nprocedure: orc-shrine\nlight: dim\nrules: {release: true}\n"
        "rooms: [{number: 1}, {number: 2}]\n"
    )
    page = prep("kept/lit-hall", tab="rooms")
    more(page, "Add a level")
    fill_in(page, {"name": "Lit Cellar", "first": "1"})
    expect(field(page, "Location")).to_have_value("Lit Cellar")
    cellar = written(page, table)
    assert (cellar.light, cellar.rules["release"]) == ("dim", True)


def test_a_new_level_starts_with_the_encounters_of_the_one_above(prep, table):
    page = prep("bundled/bell-foundry", tab="rooms")
    more(page, "Add a level")
    fill_in(page, {"name": "The Drain"})
    expect(field(page, "Location")).to_have_value("The Drain")
    drain, foundry = written(page, table), files.load_location("bell-foundry")
    assert list(drain.patrols) == ["kobolds", "rats", "drowned"]
    assert (drain.patrols, drain.tables) == (foundry.patrols, foundry.tables)


def test_a_pasted_table_becomes_the_wandering_table_and_its_rows_stay_secret(pasted, table):
    page = pasted(markdown())
    turn_to(page, "Encounters")
    button(page, "Paste a table").click()
    field(page, "The table").fill("d4\tOmen\n1-2\t1d6 kobolds\n3-4\tA draught")
    choose(page, "Add the table")
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Make it the wandering table").last.click()
    expect(field(part(part(page, "Wandering"), "Row 3-4"), "What happens")).to_have_value("A draught")
    type_slowly(page, field(part(page, "Row 3-4"), "What happens"), "Drip")
    location = written(page, table)
    first, second = (row.result for row in location.tables["wandering"].rows)
    assert (location.patrols[first.patrol].creature, second.note, second.say) == ("kobold", "Drip", "")


def test_pasted_markup_stays_text(pasted):
    markup = "<img src=x onerror=alert(1)>"
    page = pasted(
        f"## 1. Hall {markup}\n\n> {markup}\n\nSix stirges might roost here {markup}.\n\n## 2. Den\n"
    )
    expect(field(page, "Read aloud")).to_have_value(markup)
    expect(page.locator(".card")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_rewording_a_goal_and_applying_it_keeps_what_was_done_and_the_pacing_chosen(table, visit):
    table.new(pacing="full-session")
    table.do("place-group", where="2")
    page = visit(table.dm_link.replace("/?", "/prep?"))
    starting(page, "Story and goals").click()
    field(page, "Stage 1").clear()
    page.keyboard.type("Find it")
    button(page, "Apply to the running game").click()
    expect(page.get_by_role("dialog")).to_contain_text("goal: Find the shrine → Find it")
    expect(page.locator(".changes li")).to_have_count(2)
    choose(page, "Apply the location")
    expect(page.get_by_text("The running game now uses")).to_be_visible()
    with Expedition.open(table.save()) as played:
        assert played.game.setting.rules.release and len(played.game.state.goals) == 1
        assert played.game.location.file_key == written(page, table).file_key
    assert table.state()["room"] == "2"


def test_a_long_key_lists_a_part_and_finds_the_rest(pasted, table):
    page = pasted(large(400))
    assert page.locator(".room-list li").count() < 200
    field(page, "Find a room").press_sequentially("399")
    room(page, "399 ")
    field(page, "Name").fill("")
    field(page, "Name").press_sequentially("The far end")
    assert written(page, table).rooms[398].name == "The far end"


def test_a_number_typed_before_a_creature_is_how_many(pasted, table):
    page = pasted(GUESSES)
    button(page, "Add an occupant").click()
    type_slowly(page, field(page, "Creature"), "2d4 rats")
    page.keyboard.press("Tab")
    expect(field(page, "How many")).to_have_value("2d4")
    [rats] = written(page, table).rooms[0].occupants
    assert (rats.number, rats.creature) == ("2d4", "rats")


def test_an_empty_distance_shows_what_the_map_makes_it(table, visit):
    path = keep(table.home / "locations", two_rooms(), "{to: 2}, {to: 3}")
    page = visit(table.dm_link)
    page.goto(f"http://127.0.0.1:{table.port}/prep?location=kept/{path.stem}&tab=rooms")
    expect(field(part(page, "Exit 1"), "Distance")).to_have_attribute("placeholder", "40")
    expect(field(part(page, "Exit 2"), "Distance")).to_have_attribute("placeholder", "30")
    expect(field(page, "Size")).to_have_attribute("placeholder", "As mapped")
