"""The journey to the shrine, on the DM's screen and on the TV."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    LAPTOP,
    TABLET,
    TV,
    button,
    card,
    choose,
    fill_in,
    main_button,
    scrolls,
    serious_faults,
    starting,
    taps,
    way_out,
)


def press(page, target):
    """Press, and wait until the game has moved on."""
    before = page.locator(".undo").get_attribute("title") or ""
    target.click()
    expect(page.locator(".undo")).not_to_have_attribute("title", before)
    expect(page.locator(".undo")).to_be_enabled()


def clock(page):
    return page.locator(".top .clock small")


def test_three_days_to_the_shrine_take_under_20_taps_and_then_they_walk_in(table, visit):
    table.new("overland-trek", seed=1)
    dm, tv = visit(table.dm_link), visit(table.players_link, TV)
    expect(dm.locator(".road")).to_contain_text(re.compile("0 miles.*60 miles.*Day 3, 1:00 pm"))
    met = []
    with taps(dm, 19):
        press(dm, button(dm, "Take it"))
        while (state := table.state())["room"] != "6" and len(met) < 9:
            if state["patrols"]:
                met.append(state["place_light"])
                expect(main_button(dm)).to_be_disabled()
                press(dm, button(card(dm, "raider"), "Dismiss"))
            else:
                press(dm, main_button(dm))
    assert "dark" in met and "bright" in met
    expect(clock(dm)).to_have_text("Day 3, 1:00 pm")
    expect(dm.locator(".lamp")).to_contain_text("12 rations, enough for 3 days")
    expect(tv.locator(".now")).to_contain_text(re.compile("60 miles done.*Rations: enough for 3 days"))

    expect(main_button(dm)).to_contain_text("Go into The Orc Shrine")
    expect(dm.locator(".needs")).to_contain_text("The road ends here.")
    main_button(dm).click()
    expect(dm.locator(".room h2")).to_have_text("Entry stair")
    expect(clock(dm)).to_have_text("Day 3, 1:01 pm")
    expect(dm.locator(".lamp")).to_contain_text("12 rations")
    expect(dm.locator(".road")).to_have_count(0)
    expect(tv.locator("h1")).to_have_text("The Orc Shrine")


@pytest.fixture
def quiet_road(table):
    table.new("overland-trek", seed=1)
    table.do("set-safe", safe=True)
    table.do("place-group", where="2")
    return table


def test_a_days_travel_and_its_camp_are_two_taps(quiet_road, visit):
    quiet_road.do("place-group", where="6")
    quiet_road.do("place-group", where="5")
    quiet_road.do("set-time", time_of_day=16 * 3600)
    dm, tv = visit(quiet_road.dm_link), visit(quiet_road.players_link, TV)
    with taps(dm, 2):
        main_button(dm).click()
        expect(dm.locator(".lamp")).to_contain_text("Night until 6:00 am")
        expect(tv.locator(".now")).to_contain_text(re.compile("3 miles to go.*Night until 6:00 am"))
        expect(main_button(dm)).to_contain_text("Camp")
        main_button(dm).click()
        expect(clock(dm)).to_have_text("Day 2, 6:00 am")


def test_a_pace_and_a_way_change_the_arrival_before_they_set_off(quiet_road, visit):
    dm = visit(quiet_road.dm_link)
    way_out(dm, "3 The Nine Sisters").click()
    expect(dm.locator(".road")).to_contain_text(re.compile("21 miles.*Today, 2:00 pm"))
    starting(dm, "Fast").click()
    expect(dm.locator(".road")).to_contain_text("Today, 1:00 pm")
    main_button(dm).click()
    expect(dm.locator(".room h2")).to_have_text("The Nine Sisters")
    expect(clock(dm)).to_have_text("Day 1, 1:00 pm")
    # The bog halves it.
    expect(starting(dm, "Fast")).to_contain_text("2 miles an hour")
    main_button(dm).click()
    expect(dm.locator(".keep")).to_contain_text("A forced march: Constitution DC 11")


def test_a_fast_pace_does_not_follow_them_into_the_dungeon(quiet_road, visit):
    quiet_road.do("place-group", where="6")
    dm = visit(quiet_road.dm_link)
    starting(dm, "Fast").click()
    expect(starting(dm, "Fast")).to_have_attribute("aria-pressed", "true")
    main_button(dm).click()
    expect(starting(dm, "Careful")).to_have_attribute("aria-pressed", "true")


def test_the_watches_can_be_put_in_order(quiet_road, visit):
    dm = visit(quiet_road.dm_link)
    button(dm, "Rest").click()
    choose(dm, "Camp, with other watches")
    fill_in(dm, {"watch0": "Isa", "watch1": "Odo", "watch2": "", "watch3": ""})
    expect(dm.locator(".story")).to_contain_text("Watches: Isa until 1:00 am, Odo until 6:00 am.")
    expect(dm.locator(".keep")).to_contain_text("2 watches")


@pytest.mark.parametrize("size", [LAPTOP, TABLET, TABLET[::-1]])
def test_the_road_fits_the_screen_and_can_be_read(quiet_road, visit, size):
    quiet_road.do("set-supply", supply="rations", count=7)
    quiet_road.do("travel", to="6")
    dm = visit(quiet_road.dm_link, size)
    expect(dm.locator(".lamp .ember")).to_have_text("7 rations, enough for 1 day")
    assert [part for part in (":root", ".keep", ".pace", ".onward", ".lamp") if scrolls(dm, part)] == []
    assert serious_faults(dm) == []


def test_the_underclock_is_a_countdown_and_no_pile_of_dice(table, visit):
    table.new("underclock")
    table.do("set-threat", to=12)
    for page in (visit(table.dm_link), visit(table.players_link, TV)):
        expect(page.get_by_role("img", name="12 left of 20")).to_be_visible()
        expect(page.locator("dice-pile")).to_have_count(0)
