"""Prep's Map tab in a real browser, and an adventure from its text and picture to its first minutes."""

import itertools
import re

import pytest
import shapely
from playwright.sync_api import expect

from tenfoot import load_location, tracing
from tenfoot.files.maps.traced import to_map
from tests.map_files.examples import WATABOU
from tests.tracing.abbey import red_picture
from tests.tracing.drawing import SIZE, draw
from tests.web.browsing import TABLET, button, choose, fill_in, scrolls, serious_faults
from tests.web.prepping import kept_file, more, part

NAMES = (
    "Sluice gate", "Pump room", "Eel pens", "Net loft", "Smokehouse", "Salt store",
    "Tally office", "Drowned stair", "Lamp room", "Boat cave", "Bailiff’s cell", "Tide bell",
)  # fmt: skip
# The rooms snake along three rows, each joined to the next by a passage with a door in it.
CORNERS = [(2 + 8 * (n % 4 if n // 4 != 1 else 3 - n % 4), 1 + 7 * (n // 4)) for n in range(12)]
MIDDLES = [(x + 2.5, y + 2.5) for x, y in CORNERS]


def adventure():
    text = "# The Eel Works\n\nThe tide comes in at dusk.\n"
    for number, name in enumerate(NAMES, 1):
        text += f"\n## {number}. {name}\n\n> Water drips in the {name.lower()}.\n\nNothing here is dry.\n"
    return text


def picture():
    floor, doors = [shapely.box(x, y, x + 5, y + 4) for x, y in CORNERS], []
    for (x0, y0), (x1, y1) in itertools.pairwise(MIDDLES):
        floor.append(shapely.LineString([(x0, y0), (x1, y1)]).buffer(0.5, cap_style="flat"))
        doors.append(((x0 + x1) / 2, y0, True) if y0 == y1 else (x0, y0 + 3, False))
    return draw(floor=shapely.union_all(floor), doors=doors, dressed=False)


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def drop_on(page, *paths):
    """As a drag from the desktop does: the browser itself raises the events."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 500, "y": 400, "data": data})


def on_screen(page, x, y, across):
    """Where a place is, on a page that is so many units across."""
    box = page.locator(".leaf-of-paper").bounding_box()
    return box["x"] + x * box["width"] / across, box["y"] + y * box["width"] / across


def tap(page, x, y, across=SIZE[0]):
    page.mouse.click(*on_screen(page, x, y, across))


def filled(page):
    return page.locator(".to-tap small.moss, .to-tap small.is-hidden")


def test_twelve_rooms_go_from_text_and_picture_to_play_in_forty_taps(serve, visit):
    server, presses = serve(), []
    page = visit(server.dm_link)
    page.context.expose_function("pressed", presses.append)
    page.context.add_init_script(
        "for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, () => pressed(kind), true)"
    )
    page.goto(f"http://127.0.0.1:{server.port}/home")
    for kind, file in (
        ("text", upload("eels.md", adventure().encode())),
        ("picture", upload("eels.png", picture().data)),
    ):
        with page.expect_file_chooser() as chooser:
            page.get_by_label(f"Choose a {kind}").click()
        chooser.value.set_files(file)
        presses += ["pointerdown"] * 2  # the file, and Open, in the system's own dialog
    button(page, re.compile("Prepare it")).click()
    expect(page.get_by_text("12 rooms").first).to_be_visible()
    button(page, "Map").click()
    expect(page.locator(".trace-note")).to_contain_text("Grid found: 34 × 26 squares of 5 ft")
    for middle in MIDDLES:
        tap(page, *middle)
    expect(filled(page)).to_have_count(12)
    assert not serious_faults(page)
    assert not scrolls(page)
    button(page, "Start exploring").click()
    button(page.locator("dialog"), "Start").click()
    expect(page.locator("header").first).to_contain_text("Minute 1")
    assert set(presses) == {"pointerdown"}
    assert 12 < len(presses) <= 40

    server.do("light", who="Brann", endless=True)
    for number in (2, 3):
        page.locator(".exit", has_text=NAMES[number - 1]).click()
        for _ in range(3):
            if (before := server.state())["room"] != str(number):
                page.locator(".go").click()
                page.wait_for_function(
                    "async old => (await (await fetch('/api/state')).json()).revision > old",
                    arg=before["revision"],
                )
        expect(page.get_by_text(f"Water drips in the {NAMES[number - 1].lower()}.").first).to_be_visible()
    assert server.state()["room"] == "3"
    theirs = server.players.get("/api/player/map").json()
    assert (theirs["picture"], bool(theirs["ground"]["tiles"])) == (False, True)


def test_a_picture_that_came_with_the_text_is_kept_before_it_is_traced(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    page.get_by_label("Choose a text").set_input_files(upload("eels.md", adventure().encode()))
    page.get_by_label("Choose a picture").set_input_files(upload("eels.png", picture().data))
    button(page, re.compile("Prepare it")).click()
    expect(page.get_by_role("banner")).to_contain_text("the map")
    expect(page.get_by_text("12 rooms").first).to_be_visible()
    page.reload()
    button(page, "Map").click()
    expect(page.locator(".trace-note")).to_contain_text("Grid found")
    button(page, "Start exploring").click()
    button(page.locator("dialog"), "Start").click()
    expect(page.get_by_text("Water drips in the sluice gate.").first).to_be_visible()


@pytest.mark.parametrize("with_text", [False, True])
def test_a_universal_vtt_file_dropped_on_the_start_page_is_the_map(serve, visit, tmp_path, with_text):
    drawn = tracing.rectangle(tracing.blank(), (0, 0), (128, 96), "1")
    (tmp_path / "eels.dd2vtt").write_bytes(tracing.to_uvtt(*to_map(drawn, "Eels")))
    (tmp_path / "eels.md").write_text(adventure(), "utf-8")
    server = serve()
    page = visit(server.dm_link)
    drop_on(page, tmp_path / "eels.dd2vtt", *[tmp_path / "eels.md"] * with_text)
    button(page, "Prepare it").click()
    expect(page.get_by_role("banner")).to_contain_text("the map")
    button(page, "Map").click()
    expect(page.locator(".trace-note")).to_contain_text("Walls and doors read")
    page.locator(".leaf-of-paper").click(force=True)
    expect(page.locator(".tally")).to_have_text(f"1 of {12 if with_text else 1} on the map")
    location = load_location(kept_file(page, server))
    assert [room.area for room in location.map.rooms.values()] == [pytest.approx(20 * 15, rel=0.05)]
    assert [room.name for room in location.rooms[1:]] == [*NAMES[1:]] * with_text


def test_of_two_dropped_pictures_the_first_is_taken_and_the_other_is_named(serve, visit, tmp_path):
    for name in ("upper.png", "lower.png"):
        (tmp_path / name).write_bytes(picture().data)
    page = visit(serve().dm_link)
    drop_on(page, tmp_path / "upper.png", tmp_path / "lower.png")
    expect(page.get_by_text("Left out: “lower.png”")).to_be_visible()
    expect(button(page, "Prepare it")).to_contain_text("upper.png")


def test_an_undo_over_another_tabs_tracing_says_why_it_is_refused(tab):
    page, load = tab
    button(page, "Draw on a blank page").tap()
    expect(page.locator(".trace-note")).to_contain_text("Blank page")
    for place in ((5, 5), (15, 15)):
        tap(page, *place, 60)
    expect(filled(page)).to_have_count(1)
    other = page.context.new_page()
    other.goto(page.url)
    for place in ((25, 5), (35, 15)):
        tap(other, *place, 60)
    expect(filled(other)).to_have_count(2)
    button(page, "Undo").tap()
    expect(page.get_by_text("The map has been changed in another tab")).to_be_visible()
    assert len(load().map.rooms) == 2


def test_a_lower_level_knows_the_stairs_that_lead_down_to_it(tab):
    page, _ = tab
    more(page, "Add a level")
    fill_in(page, {"name": "Sump", "first": "2", "from": "1"})
    expect(page.get_by_label("Location", exact=True)).to_have_value("Sump")
    button(page, "Rooms").tap()
    way_back = part(page, f"Exit from Mill: 2 {NAMES[2]}")
    expect(way_back).to_contain_text("Back to")
    button(page, "Map").tap()
    button(page, "Draw on a blank page").tap()
    expect(page.locator(".trace-note")).to_contain_text("Blank page")
    for place in ((5, 5), (15, 15)):
        page.touchscreen.tap(*on_screen(page, *place, 60))
    button(page, "Stairs").tap()
    page.touchscreen.tap(*on_screen(page, 7, 7, 60))
    expect(page.locator(".is-stairs")).to_have_text("Mill")
    button(page, "Rooms").tap()
    button(way_back, "Change it there").tap()
    expect(page.get_by_label("Name", exact=True)).to_have_value(NAMES[2])


@pytest.fixture
def tab(table, visit, request):
    """The Map tab of a location with three rooms, and a way to load that location."""
    shelf, name = table.home / "locations", re.sub(r"\W|_", "-", request.node.name[5:30]).strip("-")
    shelf.mkdir(exist_ok=True)
    (shelf / "cellar.yaml").write_text("name: The Cellar\nrooms: [{number: 1}]\n")
    (shelf / f"{name}.yaml").write_text(
        "name: Mill\nrooms:\n" + "".join(f"  - number: {n}\n    name: {NAMES[n]}\n" for n in (1, 2, 3))
    )
    page = visit(table.dm_link, TABLET, has_touch=True)
    page.goto(f"http://127.0.0.1:{table.port}/prep?location=kept/{name}&party=bundled/sample")
    button(page, "Map").click()
    return page, lambda: load_location(shelf / f"{name}.yaml")


def test_a_blank_page_is_drawn_on_by_touch_and_everything_is_undone(tab):
    page, load = tab
    button(page, "Draw on a blank page").tap()
    expect(page.locator(".trace-note")).to_contain_text("Blank page")

    def touch(*places):
        for place in places:
            page.touchscreen.tap(*on_screen(page, *place, 60))

    touch((5.2, 5.2), (14.8, 14.8))
    button(page, "Outline").tap()
    touch((25, 5), (35, 5), (35, 15), (25, 15), (25, 5))
    expect(filled(page)).to_have_count(2)
    button(page, "Passage").tap()
    button(page, "Rectangle").tap()
    touch((15, 9), (25, 11))
    button(page, "Secret door").tap()
    touch((25, 10))
    expect(page.locator(".to-tap")).to_contain_text("Filled, secret")
    button(page, "Stairs").tap()
    touch((7, 7))
    choose(page, "The Cellar")
    expect(page.locator(".is-stairs")).to_contain_text("The Cellar")
    button(page, re.compile(f"^1 ?{NAMES[1]}")).tap()
    expect(page.locator(".its-exits")).to_have_text("To 2: 100 ft, secret door")
    mill = load()
    assert [room.area for room in mill.map.rooms.values()] == [2500, 2500]
    assert [level.name for level in mill.linked.values()] == ["The Cellar"]

    for step in (
        "where the stairs lead",
        "the stairs",
        "the secret door",
        "the passage",
        "room 2",
        "room 1",
        "the blank page",
    ):
        expect(button(page, "Undo")).to_contain_text(step)
        button(page, "Undo").click()
    expect(page.get_by_text("Drop a picture of the map here")).to_be_visible()
    for step in ("the blank page", "room 1"):
        button(page, "Redo").click()
        expect(button(page, "Undo")).to_contain_text(step)
    expect(filled(page)).to_have_count(1)
    page.reload()
    expect(filled(page)).to_have_count(1)


def test_two_fingers_zoom_and_pan_and_draw_nothing(tab):
    page, load = tab
    button(page, "Draw on a blank page").tap()
    paper, fingers = page.locator(".leaf-of-paper"), page.context.new_cdp_session(page)
    expect(page.locator(".page-of-map")).not_to_have_attribute("transform", "translate(0 0) scale(1)")
    before, held = paper.bounding_box(), on_screen(page, 30, 20, 60)
    for kind, spread, down in (
        ("touchStart", 40, 0),
        ("touchMove", 60, 10),
        ("touchMove", 80, 30),
        ("touchEnd", 0, 0),
    ):
        points = [{"x": held[0] + side * spread, "y": held[1] + down} for side in (-1, 1) if spread]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert paper.bounding_box()["width"] == pytest.approx(2 * before["width"], rel=0.01)
    assert on_screen(page, 30, 20, 60) == pytest.approx((held[0], held[1] + 30), abs=2)
    assert not load().map.rooms


def test_a_picture_with_no_grid_takes_pins_or_a_scale_and_a_leak_is_explained(tab):
    page, load = tab
    page.locator(".trace .picker input").set_input_files(upload("notes.png", b"%PDF"))
    expect(page.locator("#notices")).to_contain_text("That file is a PDF")
    page.locator(".trace .picker input").set_input_files(upload("sketch.png", red_picture()))
    expect(page.locator(".trace-note")).to_contain_text("No grid found")
    tap(page, 100, 100, 640)
    expect(page.locator(".to-tap")).to_contain_text("Pinned")
    assert load().map.diagram
    button(page, "Set the scale").click()
    tap(page, 100, 200, 640)
    tap(page, 300, 200, 640)
    choose(page, "50 ft")
    expect(page.locator(".trace-note")).to_contain_text("Scale set: 32 × 16 squares of 5 ft")
    tap(page, 400, 100, 640)
    expect(page.locator(".leak")).to_contain_text("No walls close that spot in")
    button(page, "Draw it").click()
    page.mouse.move(*on_screen(page, 400, 100, 640))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 500, 200, 640), steps=3)
    page.mouse.up()
    expect(filled(page)).to_have_count(2)
    assert load().map.rooms["room-2"].area == pytest.approx(25 * 25, rel=0.05)


def test_a_map_file_is_numbered_and_exported_and_comes_back_as_one_file(tab, tmp_path):
    page, load = tab
    page.locator(".trace .picker input").set_input_files(upload("dungeon.json", WATABOU))
    expect(page.locator(".trace-note")).to_contain_text("Walls and doors read")
    button(page, re.compile(f"^3 ?{NAMES[3]}")).click()
    middle = next(iter(load().map.rooms.values())).middle
    box = page.locator(".is-room").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(filled(page)).to_have_count(1)
    expect(button(page, "Undo")).to_contain_text("room 3")
    assert load().map.rooms["room-3"].middle == middle
    for menu, entry, name in (
        ("More for this map", "Export as Universal", "mill.dd2vtt"),
        ("More", "Pack into", "mill.zip"),
    ):
        button(page, menu).click()
        with page.expect_download() as download:
            choose(page, entry)
        download.value.save_as(tmp_path / name)
        assert len(load_location(tmp_path / name).map.doors) == len(load().map.doors)
    page.goto(page.url.partition("/prep")[0] + "/home")
    page.get_by_label("Choose a text").set_input_files(tmp_path / "mill.zip")
    expect(page.locator(".dungeon")).to_contain_text(re.compile("mill", re.I))


def test_a_finger_is_told_how_to_set_the_scale_and_does_not_answer_for_the_dm(tab):
    page, _ = tab
    page.locator(".trace .picker input").set_input_files(upload("sketch.png", red_picture()))
    button(page, "Set the scale").tap()
    expect(page.locator(".paper").get_by_text("Tap two points whose distance you know.")).to_be_visible()
    tap(page, 100, 200, 640)
    tap(page, 300, 200, 640)
    under = button(page, "50 ft").bounding_box()
    button(page, "Cancel").tap()
    page.touchscreen.tap(*on_screen(page, 100, 200, 640))
    page.touchscreen.tap(under["x"] + under["width"] / 2, under["y"] + under["height"] / 2)
    page.keyboard.type("35")
    expect(page.get_by_label("Feet between the two points")).to_have_value("35")


def test_a_tab_that_is_come_back_to_goes_on_from_what_another_traced(tab):
    page, load = tab
    button(page, "Draw on a blank page").tap()
    expect(button(page, "Undo")).to_contain_text("the blank page")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".trace-note")).to_contain_text("Blank page")
    expect(other.locator(".page-of-map")).not_to_have_attribute("transform", "translate(0 0) scale(1)")
    for each, west, count in ((other, 5, 1), (page, 25, 2)):
        each.evaluate("dispatchEvent(new Event('focus'))")
        expect(filled(each)).to_have_count(count - 1)
        tap(each, west, 5, 60)
        tap(each, west + 10, 15, 60)
        expect(filled(each)).to_have_count(count)
    assert list(load().map.rooms) == ["room-1", "room-2"]
