"""What a DM does most takes one tap or two, and a newcomer can reach the shrine's goal."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import at_minute, button, card, choose, give, main_button, taps, way_out
from tests.web.dungeons import BARROW, NO_EXITS, start


@pytest.fixture
def dm(table, visit):
    return visit(start(table, BARROW).dm_link)


def room(page):
    return page.locator(".room h2")


def test_a_quiet_minute_is_one_tap_and_so_is_its_undo(dm):
    with taps(dm, 1):
        main_button(dm).click()
        at_minute(dm, 2)
    with taps(dm, 1):
        dm.locator(".undo").click()
        at_minute(dm, 1)


def test_the_next_room_is_two_taps_and_costs_what_its_exit_said(table, dm):
    # The slowest goes 25 ft a move, and one move a minute is free.
    expect(way_out(dm, "2 Hall")).to_contain_text("60 ft · 3 min")
    dm.get_by_role("button", name="Hurry").click()
    expect(way_out(dm, "2 Hall")).to_contain_text("60 ft · 1 min · +2 threat")
    with taps(dm, 2):
        way_out(dm, "2 Hall").click()
        expect(main_button(dm)).to_contain_text("Go to 2 Hall60 ft · 1 min · +2 threat")
        main_button(dm).click()
        expect(dm.locator(".read")).to_contain_text("Pillars.")
    assert (table.state()["threat"], table.state()["seconds"]) == (2, 60)


def test_a_walk_of_several_minutes_is_two_taps_too(dm):
    with taps(dm, 2):
        way_out(dm, "2 Hall").click()
        main_button(dm).click()
        expect(room(dm)).to_have_text("Hall")
    at_minute(dm, 4)


def test_a_search_is_two_taps_and_taking_its_find_is_one(table, dm):
    give(dm, "Wren", "Scout")
    give(dm, "Odo", "Watch")
    with taps(dm, 2):
        button(dm, "Search").click()
        main_button(dm).click()
        expect(card(dm, "silver ring")).to_be_visible()
    at_minute(dm, 6)  # Two share 400 sq ft, at 40 a minute each.
    with taps(dm, 1):
        button(dm, "Take it").click()
        expect(card(dm, "silver ring")).to_have_count(0)
    assert [each["name"] for each in table.state()["haul"]] == ["A silver ring"]


def test_changing_level_is_two_taps(dm):
    with taps(dm, 2):
        way_out(dm, "The Orc Shrine").click()
        main_button(dm).click()
        expect(dm.locator("h1")).to_have_text("The Orc Shrine")


def test_a_patrol_is_talked_past_in_two_taps_and_dismissed_in_one(table, dm):
    table.do("add-patrol", number="4")
    with taps(dm, 2):
        button(dm, "Talk").click()
        choose(dm, "They are convinced")
        expect(card(dm, "orcs")).to_have_count(0)
    table.do("add-patrol", number="4")
    with taps(dm, 1):
        button(dm, "Dismiss").click()
        expect(card(dm, "orcs")).to_have_count(0)


def test_light_and_threat_are_one_tap(table, dm):
    table.do("set-light-time", who="Brann", seconds_left=60)
    with taps(dm, 1):
        button(dm, "Light another").click()
        expect(dm.locator(".lamp")).to_contain_text("1 h")
    with taps(dm, 1):
        button(dm, "Raise threat by 1").click()
        expect(dm.locator(".level")).to_have_text("Threat 1")
    with taps(dm, 1):
        button(dm, "Rules").click()
        expect(dm.locator("dialog")).to_contain_text("Rolls just before meeting a trap")


def test_a_stuck_door_and_a_locked_chest_are_opened_from_their_cards(table, dm):
    way_out(dm, "3 Store").click()
    button(card(dm, "bars their way"), "Force").click()
    expect(main_button(dm)).to_contain_text("Force a door")
    main_button(dm).click()
    expect(room(dm)).to_have_text("Store")
    button(dm, "Pick").click()
    main_button(dm).click()
    button(dm, "Take it").click()
    expect(dm.locator(".key")).to_contain_text("Taken")
    assert [each["name"] for each in table.state()["haul"]] == ["Coins"]


def test_with_no_exits_any_room_is_picked_and_the_dm_says_how_far(table, visit):
    dm = visit(start(table, NO_EXITS).dm_link)
    expect(way_out(dm, "2 Burrow 2")).to_contain_text("30 ft")
    button(dm, "Every room").click()
    expect(dm.locator("dialog li .serif")).to_have_text([f"{n} Burrow {n}" for n in range(1, 84)])
    choose(dm, "Say how far 83 ")
    dm.keyboard.type("100\n")
    expect(main_button(dm)).to_contain_text("Go to 83 Burrow 83100 ft · 4 min")
    main_button(dm).click()
    expect(room(dm)).to_have_text("Burrow 83")


@pytest.mark.parametrize("mapped", [False, True])
def test_the_shrine_is_played_to_its_goal_by_its_exits_and_cards(table, visit, mapped):
    table.new(map=mapped)
    dm = visit(table.dm_link)
    expect(dm.locator(".advice")).to_contain_text("Light a torch first")

    def press(control):
        with dm.expect_response(lambda answer: answer.request.method == "POST") as answer:
            control.click()
        assert answer.value.ok, answer.value.text()
        dm.evaluate("() => new Promise((done) => setTimeout(done, 400))")  # Longer than a double click.

    def walk_to(name):
        for _ in range(20):
            if button(dm, "Dismiss").count():
                press(button(dm, "Dismiss").first)
            elif room(dm).inner_text() == name:
                return
            elif way_out(dm, name).get_attribute("aria-pressed") == "false":
                press(way_out(dm, name))
            else:
                if button(dm, "Pick").count():
                    press(button(dm, "Pick"))
                press(main_button(dm))
        pytest.fail(f"They never reached {name}.")

    press(button(dm, "Light a torch"))
    for name in ("Pillared hall", "Bronze porch", "Sanctum"):
        walk_to(name)
    press(button(card(dm, "gem"), "Take it"))
    for name in ("Bronze porch", "Pillared hall", "Entry stair"):
        walk_to(name)
    expect(dm.locator(".goal")).to_contain_text("Goal, done")
