"""In a crowded game, no button is clipped, covered or out of view, and axe finds no serious fault."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import button, choose, scrolls, serious_faults, starting
from tests.web.dungeons import CROSSROADS, NO_ROOMS, start

SIZES = [(768, 950), (1024, 690), (1280, 800), (1366, 768), (1920, 1080)]

OUT_OF_REACH = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return [...document.querySelectorAll("#page :is(button, a, input)")].filter((control) => {
    if (!control.getClientRects().length) return false;
    const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const edges = [[x, y], [left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]];
    const covered = edges.some((at) => !control.contains(document.elementFromPoint(...at)));
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = control;
    const spills = scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
    return covered || (spills && control.tagName !== "INPUT") || Math.min(width, height) < 39.5;
  }).map((control) => control.getAttribute("aria-label") || control.textContent || control.id);
}"""


def crowd(server):
    """Eight characters in two groups, five lights, timers, three patrols and three proposals."""
    for name in ("Thessaly Moonwhisper", "Grub", "Bartholomew", "Kestrel"):
        server.do("join", character={"name": name})
        server.do("light", who=name, seconds_left=200, from_stock=False)
        server.do("timer", name=f"Pass without trace, on {name}", seconds=600)
    server.do("split", who=["Grub", "Kestrel"], group="The rearguard")
    server.do("set-threat", to=40)
    for feet in (0, 60, 90):
        server.do("add-patrol", number="12", feet=feet)
    for name in ("Odo", "Isa", "Thessaly Moonwhisper"):
        proposal = {"who": name, "role": "watch", "note": "I keep an eye on the hall behind us. " * 5}
        server.players.post("/api/player/proposals", json=proposal).raise_for_status()
    server.stage("role", who="Wren", role="scout")
    server.do("note", text="Something to redo")
    server.do("undo")


def faults(page):
    found = {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        if wrong := page.evaluate(OUT_OF_REACH) + ["the page scrolls"] * scrolls(page):
            found[width, height] = wrong
    return found


@pytest.fixture(params=["rooms", "no rooms", "a map"])
def dm(request, table, visit):
    if request.param == "a map":
        table.new(map=True)
        table.do("place-group", where="2")
    else:
        start(table, CROSSROADS if request.param == "rooms" else NO_ROOMS)
    crowd(table)
    page = visit(table.dm_link)
    expect(page.locator("map-board")).to_have_count(int(request.param == "a map"))
    return page


def test_every_button_can_be_pressed_whatever_is_happening(table, dm):
    found = {"exploring": faults(dm)}
    table.stage("task", task="long-rest")
    expect(dm.locator(".long-task")).to_be_visible()
    found["a long task"] = faults(dm)
    table.do("set-dice", dice="table")
    table.do("threat")
    while table.state()["pending"]["kind"] != "pool":
        table.do("answer", auto=True)
    expect(dm.locator(".hits")).to_be_visible()
    found["the pool"] = faults(dm)
    while table.state()["pending"]:
        table.do("answer", auto=True)
    table.do("rejoin")
    table.do("fight-start")
    expect(dm.locator(".rollers li")).to_have_count(9)
    found["initiative"] = faults(dm)
    table.do("answer", auto=True)
    expect(dm.locator(".fight")).to_be_visible()
    found["a fight"] = faults(dm)
    assert {state: wrong for state, wrong in found.items() if wrong} == {}


@pytest.mark.parametrize("dm", ["a map"], indirect=True)
def test_the_enlarged_map_keeps_the_main_button_and_the_cards(dm):
    button(dm, "Enlarge the map").click()
    assert faults(dm) == {}
    box = dm.locator("map-board").bounding_box()
    assert box["width"] * box["height"] > 1920 * 1080 / 2
    expect(button(dm, "Fight").first).to_be_visible()
    button(dm, "Edit").click()
    assert faults(dm) == {}


@pytest.mark.parametrize("dm", ["rooms"], indirect=True)
def test_cards_that_do_not_fit_are_counted_and_one_tap_away(dm):
    dm.set_viewport_size({"width": 1024, "height": 690})
    assert dm.evaluate(OUT_OF_REACH) == []
    waiting = 7 - dm.locator(".needs .card:visible").count()
    button(dm, f"{waiting} more").click()
    expect(dm.locator("dialog .card")).to_have_count(7)
    expect(dm.locator("dialog .aloud").first).to_contain_text("behind us. I keep an eye")


@pytest.mark.parametrize("dm", ["no rooms"], indirect=True)
def test_the_check_itself_sees_a_covered_button(dm):
    dm.locator(".keep").evaluate("button => button.style.translate = '0 60px'")
    assert [name[:10] for name in dm.evaluate(OUT_OF_REACH)] == ["Next minut"]


def test_axe_finds_no_serious_fault_on_the_screen(table, dm):
    assert serious_faults(dm) == []
    table.do("set-dice", dice="table")
    table.do("fight-start")
    expect(dm.locator(".pending")).to_be_visible()
    assert serious_faults(dm) == []
    starting(dm, "Roll for me").click()
    expect(dm.locator(".fight")).to_be_visible()
    assert serious_faults(dm) == []


@pytest.mark.parametrize("dm", ["rooms"], indirect=True)
def test_axe_finds_no_serious_fault_in_a_dialog_or_on_another_page(table, dm):
    for opener, *more in (
        ["Player screen"],
        ["Rules"],
        ["Wren"],
        ["Earlier"],
        ["Every room"],
        ["More about 12a"],
        ["Exact"],
        ["Day 1", "Time away"],
    ):
        starting(dm, opener).first.click()
        choose(dm, *more)
        dm.locator("dialog").wait_for()
        assert serious_faults(dm) == [], opener
        dm.keyboard.press("Escape")
    for path in ("/home", "/nowhere"):
        dm.goto(f"{table.dm.base_url}{path}")
        assert serious_faults(dm) == []
