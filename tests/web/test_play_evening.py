"""The scenes of an evening, by the screens alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    PHONE,
    TV,
    at_minute,
    button,
    card,
    caught_up,
    choose,
    fill_in,
    give,
    main_button,
    starting,
    way_out,
)
from tests.web.dungeons import NO_ROOMS, start


def told(page, text):
    expect(page.locator(".story")).to_contain_text(text)


def test_fifteen_minutes_then_a_kill_and_play_goes_on_from_the_same_dice(serve, visit):
    server = serve()
    dm = visit(start(server, NO_ROOMS).dm_link)
    way_out(dm, "Press on").click()
    for minute in range(2, 17):
        dm.keyboard.press("Space")
        at_minute(dm, minute)
    players = visit(server.players_link, TV)
    pile = dm.locator("dice-pile").get_attribute("aria-label")
    expect(players.locator("dice-pile")).to_have_attribute("aria-label", pile)
    before = server.state()
    assert (before["feet_moved"], before["lights"][0]["seconds_left"]) == (15 * 25, 45 * 60)
    dm.keyboard.press("Space")
    at_minute(dm, 17)
    first_try = server.state()["log"]
    dm.keyboard.press("z")
    at_minute(dm, 16)

    server.kill()
    main_button(dm).click()
    expect(dm.locator("#notices")).to_contain_text("was not confirmed")
    expect(players.locator(".lost")).to_be_visible()
    expect(dm.locator(".saved")).to_have_text("Offline")
    at_minute(dm, 16)

    server.start()
    expect(dm.locator(".saved")).to_have_text("Saved")
    expect(dm.locator("dice-pile")).to_have_attribute("aria-label", pile)
    assert server.state()["seconds"] == 15 * 60
    dm.keyboard.press("Space")
    expect(players.locator("header")).to_contain_text("Minute 17")
    expect(players.locator(".lost")).to_be_hidden()
    assert server.state()["log"] == first_try


@pytest.fixture
def dm(table, visit):
    """Everyone rolls real dice, and this minute's threat step has been rolled."""
    start(table, NO_ROOMS).do("threat")
    table.do("set-threat", to=3)
    table.do("set-dice", dice="table")
    return visit(table.dm_link)


@pytest.fixture
def phone(table, dm, visit):
    page = visit(table.players_link, PHONE, has_touch=True)
    button(page, "Join").tap()
    choose(page, "Odo")
    return page


def sixes(page, count):
    button(page.locator(".pending"), str(count)).click()


def total(page, who, value):
    page.locator(f"[data-who={who}]").fill(str(value))
    button(page.locator(".pending"), "Enter").click()


def test_a_scout_finds_a_pit_and_jams_it_the_next_minute(dm):
    give(dm, "Wren", "Scout")
    way_out(dm, "Press on").click()
    expect(main_button(dm)).to_contain_text("25 ft")
    starting(dm, "Exact").click()
    fill_in(dm, {"hazard": "Covered pit"})
    main_button(dm).click()
    total(dm, "Wren", 19)
    told(dm, "covered pit")
    expect(main_button(dm)).to_contain_text("Finish the minuteThey stay put")
    main_button(dm).click()
    sixes(dm, 0)
    at_minute(dm, 2)
    button(card(dm, "Covered pit, found"), "Jam").click()
    expect(main_button(dm)).to_contain_text("Jam a trapWren")
    main_button(dm).click()
    total(dm, "Wren", 15)
    sixes(dm, 0)
    expect(dm.locator(".card")).to_have_count(0)
    expect(starting(dm, "Wren, scout")).to_be_visible()


def test_a_patrol_breaks_in_on_a_search_and_a_phone_fails_to_talk_it_round(dm, phone):
    button(dm, "Search").click()
    expect(dm.locator(".long-task")).to_contain_text("to finish undisturbed")
    main_button(dm).click()
    dm.locator(".hits").wait_for()
    dm.keyboard.type("6 6 2\n")
    expect(dm.locator(".pending")).to_contain_text("1d6")
    dm.keyboard.type("4\n")
    expect(card(dm, "4 orcs, 60 ft")).to_contain_text("AC 13")
    expect(main_button(dm)).to_contain_text("Search the room9 min left")
    expect(phone.locator("main")).to_contain_text("Two sixes")
    expect(phone.locator("main")).not_to_contain_text("orcs")
    button(dm, "Talk").click()
    fill_in(dm, {"who": "Odo"})
    phone.get_by_label("Your total").fill("5")
    button(phone, "Send").tap()
    expect(dm.locator(".pending")).to_have_count(0)
    told(dm, "attack")


def test_a_fight_is_fought_until_they_flee(table, dm, phone):
    table.do("add-patrol", number="4", feet=0, direction="north")
    button(dm, "Fight").click()
    button(phone, "Roll for me").tap()
    expect(dm.locator("[data-who=Odo]")).to_have_count(0)
    starting(dm, "Roll the rest").click()
    expect(dm.locator(".initiative button")).to_have_count(5)
    starting(dm, "Next combat round").click()
    expect(dm.locator(".level")).to_have_text("Threat 4")
    expect(dm.locator(".fight h3")).to_have_text("Combat round 2 · 6 s so far")
    button(dm, "Orc down").click()
    expect(phone.locator(".news")).to_contain_text("3 orcs")
    dm.keyboard.press("x")
    expect(main_button(dm)).to_contain_text("End the fight")
    main_button(dm).click()
    expect(dm.locator(".level")).to_have_text("Threat 5")
    button(dm, "None comes").click()
    expect(card(dm, "went for help")).to_have_count(0)


def test_the_torch_dies_and_another_is_lit(table, dm, phone):
    table.do("set-light-time", who="Brann", seconds_left=60)
    expect(dm.locator(".lamp")).to_contain_text("Low")
    main_button(dm).click()
    sixes(dm, 0)
    expect(phone.locator("main")).to_have_class(re.compile("in-the-dark"))
    button(dm, "Light a torch").click()
    expect(dm.locator(".lamp")).to_contain_text("Brann’s torch1 h")


def test_two_go_off_together_and_each_group_has_its_own_pace(table, dm):
    button(dm, "More").click()
    choose(dm, "Split the party")
    for name in ("Brann", "Isa"):
        dm.locator("dialog").get_by_label(name, exact=True).check()
    fill_in(dm, {"group": "Van"})
    starting(dm, "Careful").click()
    button(dm, re.compile("Van$")).click()
    starting(dm, "Hurry").click()
    expect(main_button(dm)).to_contain_text("+4 threat")
    main_button(dm).click()
    sixes(dm, 0)
    groups = table.state()["groups"]
    assert [group["members"] for group in groups] == [["Wren", "Odo"], ["Brann", "Isa"]]
    assert 0 < groups[0]["feet"] <= 25
    assert groups[1]["feet"] == 5 * 30


def test_a_safe_place_lets_a_search_run_to_its_end_as_one_undo_step(table, visit):
    dm = visit(start(table, NO_ROOMS).dm_link)
    caught_up(dm, table.do("set-threat", to=9))
    button(dm, "Search").click()
    button(dm, "Safe place").click()
    expect(dm.locator(".long-task")).to_contain_text("100% to finish undisturbed")
    main_button(dm).click()
    at_minute(dm, 11)
    button(dm, "Undo minutes 1 to 10").click()
    at_minute(dm, 1)
