"""The DM's map and the players' map, in a real browser."""

import base64
import re
from typing import get_args

import pytest
from playwright.sync_api import expect

from tenfoot.model.commands import MapMove
from tests.map_files.examples import DONJON_5E
from tests.maps.test_secrets import split_room
from tests.sight.maps import plain_rooms
from tests.web.browsing import (
    PHONE,
    TV,
    at_minute,
    button,
    caught_up,
    choose,
    fill_in,
    give,
    main_button,
    scrolls,
    serious_faults,
    starting,
    taps,
)
from tests.web.dungeons import NO_ROOMS, start

ON_SCREEN = """(board, [x, y]) => {
  const { left, top, width, height } = board.getBoundingClientRect();
  const { centre, scale } = board;
  return [left + width / 2 + (x - centre[0]) * scale, top + height / 2 + (y - centre[1]) * scale];
}"""
DROP = """([name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def shrine(table):
    table.new(map=True)
    table.do("set-safe", safe=True)
    table.do("light", who="Brann")
    return table


def map_page(table, visit, **options):
    page = visit(table.dm_link, **options)
    button(page, "Enlarge the map").click()
    return page


def on_screen(page, at):
    page.wait_for_function("() => document.querySelector('map-board')?.scale > 0.1", polling=50)
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator("map-board").evaluate(ON_SCREEN, at)


def tap(page, *at):
    page.mouse.click(*on_screen(page, at))


def drag(page, first, last):
    end = on_screen(page, last)
    page.mouse.move(*on_screen(page, first))
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def camera(page):
    on_screen(page, (0, 0))
    return page.locator("map-board").evaluate("board => [...board.centre, board.scale]")


def next_minute(page, number):
    main_button(page).click()
    at_minute(page, number)


def test_a_dropped_map_is_played_on_and_a_bad_file_is_refused(table, visit):
    start(table, NO_ROOMS)
    page, players = visit(table.dm_link.replace("/?", "/map?")), visit(table.players_link, TV)
    page.evaluate(DROP, ["notes.txt", base64.b64encode(b"Buy torches").decode()])
    expect(page.locator("#notices")).to_contain_text("notes.txt: It is not a map")
    page.evaluate(DROP, ["cellar.json", base64.b64encode(DONJON_5E).decode()])
    expect(players.locator("map-board")).to_be_visible()
    button(page, "More").click()
    choose(page, "The map", "Make them the patrols")
    expect(page.locator(".undo")).to_contain_text("location")
    assert {"goblin", "ogre"} <= set(table.state()["patrol_kinds"])


def test_the_first_tap_on_a_picture_map_places_the_party(table, visit):
    start(table, NO_ROOMS).dm.post("/api/map?name=rooms", content=split_room([], "red"))
    page, players = map_page(table, visit), visit(table.players_link, TV)
    expect(page.locator(".hint")).to_contain_text("Tap where")
    expect(players.locator("map-board")).to_have_count(0)
    with players.expect_response(re.compile("/api/player/map/tiles/")) as tile:
        tap(page, 10, 10)
    assert tile.value.ok
    expect(players.locator(".token.character")).to_have_count(4)


def test_a_tap_plans_a_path_and_one_more_walks_it_on_both_screens(shrine, visit):
    page, players = map_page(shrine, visit), visit(shrine.players_link, TV)
    page.get_by_role("button", name="Steady").click()
    with taps(page, at_most=2):
        page.locator("[data-room=room-2]").click()
        expect(page.locator(".price")).to_contain_text(re.compile(r"\d\d ft · 1 min · \+1 threat"))
        next_minute(page, 2)
    expect(players.locator("map-board .room")).to_have_text(["Pillared hall", "Entry stair"])
    assert (serious_faults(page), serious_faults(players)) == ([], [])
    assert (scrolls(page), scrolls(players)) == (False, False)
    page.keyboard.press("z")
    expect(players.locator("map-board .room")).to_have_text(["Entry stair"])


def test_a_long_path_stands_until_they_arrive(shrine, visit):
    page = map_page(shrine, visit)
    caught_up(page, shrine.do("place-group", where="2"))
    page.locator("[data-room=room-3]").click()
    expect(main_button(page)).to_contain_text("Go to 3 Guardroom")
    page.get_by_role("button", name="Just one minute").click()
    at_minute(page, 2)
    expect(page.locator(".route")).to_have_count(1)
    main_button(page).click()
    expect(page.locator(".room h2")).to_have_text("Guardroom")
    expect(page.locator(".route")).to_have_count(0)


def test_a_door_is_forced_from_its_menu_with_real_dice(shrine, visit):
    shrine.do("set-dice", dice="table")
    shrine.do("place-group", where=[62.5, 33])
    page = map_page(shrine, visit)
    tap(page, 62.5, 25)
    expect(page.locator("dialog")).to_contain_text("Oak, swollen with damp")
    assert serious_faults(page) == []
    choose(page, "Force a door")
    main_button(page).click()
    page.locator(".pending input").fill("13")
    page.keyboard.press("Enter")
    expect(page.locator("[data-door=vestry-door] > title")).not_to_contain_text("stuck")


def test_a_room_found_by_keyboard_is_searched_in_the_time_of_its_area(shrine, visit):
    page = map_page(shrine, visit)
    page.keyboard.press("g")
    page.locator("dialog :focus").press_sequentially("pillared\n")
    expect(page.locator("dialog")).to_have_count(0)
    expect(main_button(page)).to_contain_text("Go to 2")
    page.keyboard.press("Space")
    expect(page.locator(".room h2")).to_have_text("Pillared hall")
    page.keyboard.press("s")
    # Four share 50 by 40 ft, less its pillars, at 40 sq ft a minute each.
    expect(main_button(page)).to_contain_text(re.compile("Search the room1[23] min"))


def test_a_name_typed_before_the_list_of_rooms_has_come_is_no_string_of_shortcuts(shrine, visit):
    page, held = map_page(shrine, visit), []
    revision = shrine.state()["revision"]
    page.route("**/api/rooms", lambda route: held.append(route))
    page.keyboard.type("gguardroom\n")
    expect(page.locator("dialog")).to_contain_text("Listing the rooms")
    while not held:
        page.evaluate("0")
    held[0].continue_()
    expect(main_button(page)).to_contain_text("Go to 3")
    assert shrine.state()["revision"] == revision


def test_split_groups_get_their_own_paths_and_a_cone_is_aimed(shrine, visit):
    shrine.do("light", who="Isa", kind="bullseye")
    shrine.do("split", who=["Isa"], group="Rear")
    page = map_page(shrine, visit)
    tap(page, 75, 75)
    button(page, re.compile("Rear$")).click()
    tap(page, 85, 102)
    expect(page.locator(".route")).to_have_count(2)
    next_minute(page, 2)
    groups = shrine.dm.get("/api/map").json()["positions"]["groups"]
    assert groups == {"Party": pytest.approx([75, 75], abs=0.5), "Rear": pytest.approx([85, 102], abs=0.5)}
    page.keyboard.press("l")
    choose(page, "Change Isa’s bullseye", "Aim it")
    tap(page, 62, 102)
    expect(page.locator(".undo")).to_contain_text("aimed")


def test_every_editing_tool_changes_the_map(shrine, visit):
    page, sent = map_page(shrine, visit), set()
    page.on("request", lambda it: "/api/commands" in it.url and sent.add(it.post_data_json["type"]))
    button(page, "Edit").click()
    button(page, "Put the party").click()
    tap(page, 20, 60)
    expect(page.locator(".undo")).to_contain_text("placed")
    button(page, "Trap").click()
    tap(page, 42, 52)
    fill_in(page, {"name": "<b>Wire</b>", "dc": 11})
    expect(page.locator("[data-hazard]", has_text="<b>Wire</b>")).to_have_count(1)
    button(page, "Note").click()
    tap(page, 55, 65)
    fill_in(page, {"text": "A loose stone"})
    for tool, first, last, told in [
        ("Difficult ground", (51, 31), (59, 39), "ifficult"),
        ("Mend a wall", (70.5, 70.5), (79.5, 69.5), "mended"),
        ("Reveal", (106, 6), (159, 34), "revealed"),
        ("Hide", (131, 6), (159, 34), "hidden"),
    ]:
        button(page, tool).click()
        drag(page, first, last)
        expect(page.locator(".undo")).to_contain_text(told)
    notes = page.locator("[data-note]").count()
    button(page, "Erase").click()
    tap(page, 55, 65)
    expect(page.locator("[data-note]")).to_have_count(notes - 1)
    button(page, "New door").click()
    tap(page, 28, 65)
    fill_in(page, {"name": "Hatch", "secret": True})
    expect(page.locator("[data-door=hatch] > title")).to_contain_text("secret")
    button(page, "Mark a room").click()
    tap(page, 98, 95)
    fill_in(page, {"number": "11"})
    expect(page.locator("[data-room=room-11]")).to_have_count(1)
    assert serious_faults(page) == []
    button(page, "Door or room").click()
    tap(page, 17.5, 30)
    choose(page, "Make it secret")
    fill_in(page, {"dc": 12})
    expect(page.locator("[data-door=cistern-door] > title")).to_contain_text("secret")
    plan = shrine.dm.get("/api/map").json()["plan"]
    assert plan["mended"] == [[70, 70, 80, 70]]
    assert plan["difficult"][-1] == [[[50, 30], [60, 30], [60, 40], [50, 40]]]
    caught_up(page, shrine.do("add-patrol", feet=90, number="3"))
    starting(page, "More about 3 orcs").click()
    choose(page, "Move them on the map")
    tap(page, 55, 65)
    expect(page.locator(".undo")).to_contain_text(re.compile(r"3 orcs: \d+ ft off"))
    in_the_tests_above = {"use-map", "adopt-patrols", "aim-light"}
    assert {each.__struct_config__.tag for each in get_args(MapMove)} - sent == in_the_tests_above


def test_the_dm_can_see_just_what_the_players_do(shrine, visit):
    page, players = map_page(shrine, visit), visit(shrine.players_link, PHONE)
    expect(page.locator("map-board")).to_contain_text("Covered pit")
    button(page, "See as players").click()
    expect(page.locator("map-board")).not_to_contain_text("Covered pit")
    assert (
        page.locator("map-board > svg > g").inner_html()
        == players.locator("map-board > svg > g").inner_html()
    )
    assert serious_faults(players) == []


def test_the_map_pans_and_zooms_by_mouse_keys_and_touch(shrine, visit):
    page = map_page(shrine, visit, has_touch=True)
    x, y, scale = home = camera(page)
    drag(page, (40, 10), (60, 10))
    assert camera(page) == pytest.approx([x - 20, y, scale], abs=0.5)
    page.locator("map-board").press("ArrowDown")
    page.keyboard.press("+")
    assert (camera(page)[1] > y, camera(page)[2] > scale) == (True, True)
    page.keyboard.press("Home")
    assert camera(page) == home
    page.mouse.wheel(0, 200)
    page.wait_for_function(f"() => document.querySelector('map-board').scale < {scale}", polling=50)
    page.keyboard.press("Home")
    fingers = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 50), ("touchMove", 100), ("touchEnd", 0)):
        points = [{"x": 500 + side * apart, "y": 400} for side in (-1, 1) if apart]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert camera(page)[2] == pytest.approx(2 * scale)
    assert shrine.state()["orders"] == {}


def test_a_patrol_that_has_arrived_is_drawn_clear_of_the_party(shrine, visit):
    shrine.do("add-patrol", feet=0)
    page = map_page(shrine, visit)
    on_screen(page, (0, 0))
    patrol = page.locator(".token.patrol .face").bounding_box()
    party = [face.bounding_box() for face in page.locator(".token.character .face").all()]
    assert patrol["x"] + patrol["width"] / 2 > max(face["x"] + face["width"] for face in party)


def test_the_partys_tokens_leave_the_rooms_name_clear(table, visit):
    table.new(map=True)
    table.do("light", who="Brann")
    for link, size in ((table.dm_link, (1280, 800)), (table.players_link, TV)):
        page = visit(link, size)
        name = page.locator("map-board text.room", has_text="Entry stair").bounding_box()
        tops = [each.bounding_box()["y"] for each in page.locator(".token.character text").all()]
        assert len(tops) == 4
        assert name["y"] + name["height"] <= min(tops)


def test_the_main_button_names_the_light_and_a_dropped_one_does_not_light_the_way(shrine, visit):
    shrine.do("set-show", show="hidden")
    shrine.do("tend-light", action="drop", who="Brann")
    page, tv = visit(shrine.dm_link), visit(shrine.players_link, TV)
    expect(tv.locator(".tray .cue")).to_have_text("There is light to see by.")
    give(page, "Odo", "Light a bullseye")
    expect(main_button(page)).to_contain_text("Light a bullseye lantern")
    main_button(page).click()
    expect(tv.locator(".tray .cue")).to_have_text("Odo’s bullseye lantern lights the way.")


@pytest.mark.parametrize("size", [(1024, 690), (768, 950)])
def test_a_small_screen_keeps_each_cost_whole_and_marks_the_patrols_that_are_unseen(shrine, visit, size):
    shrine.do("place-group", where="2")
    shrine.do("split", who=["Isa"])
    shrine.stage("pace", moves=5)
    for _ in range(4):
        shrine.do("add-patrol", number="2", feet=60)
    page = visit(shrine.dm_link, size)
    expect(page.locator(".needs .card").first.get_by_role("img", name="Unseen")).to_be_visible()
    expect(page.locator(".exit .cost b")).to_have_count(4)
    cut = "all => all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"
    assert page.locator(".exit .cost").evaluate_all(cut) == []
    button(page, "Enlarge the map").click()
    expect(button(page, "Shrink the map")).to_be_visible()
    assert page.locator(".exit .cost").evaluate_all(cut) == []


def test_a_map_that_was_moved_by_hand_returns_to_a_party_that_walks_on_and_when_it_is_shrunk(shrine, visit):
    page = visit(shrine.dm_link)
    odo = page.locator("[data-character=Odo]")

    def look_away():
        expect(odo).to_be_in_viewport()
        for _ in range(20):
            page.keyboard.press("ArrowLeft")
        expect(odo).not_to_be_in_viewport()

    look_away()
    caught_up(page, shrine.do("note", text="Nobody moves."))
    expect(odo).not_to_be_in_viewport()
    shrine.do("turn", to="2", moves=1)
    look_away()
    page.keyboard.type("bb")
    expect(odo).to_be_in_viewport()


def test_from_far_off_the_rooms_names_do_not_cover_the_map(shrine, visit):
    page = map_page(shrine, visit)
    names = page.locator("text.room:visible")
    expect(names).to_have_count(10)
    for _ in range(12):
        button(page, "Zoom out").click()
    # The party’s own room has its name lifted clear of their tokens, and so of the other names.
    expect(names).to_have_text(["1 Entry stair"])
    button(page, "Show the whole map").click()
    expect(names).to_have_count(10)


def test_the_players_map_keeps_groups_that_are_far_apart_in_view(shrine, visit):
    shrine.dm.post("/api/map", content=plain_rooms(30)).raise_for_status()
    shrine.do("place-group", where=[15, 15])
    shrine.do("split", who=["Isa"], group="Rear")
    tv = visit(shrine.players_link, TV)
    for feet in (615, 705):
        shrine.do("place-group", where=[15, feet], group="Party")
        shrine.do("timer", name=f"At {feet}", seconds=60)
        expect(tv.get_by_text(f"At {feet}").first).to_be_visible()
        faces = tv.locator(".token.character .face")
        expect(faces).to_have_count(4)
        for face in faces.all():
            expect(face).to_be_in_viewport(ratio=0.99)
