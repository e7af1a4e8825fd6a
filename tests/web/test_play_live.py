"""Screens that stay current, and stay out of the way while they do."""

import re

from playwright.sync_api import expect

from tests.web.browsing import PHONE, TV, at_minute, button, card, choose, fill_in, main_button


def test_a_double_click_passes_one_minute_and_quick_presses_are_all_kept(table, visit):
    dm = visit(table.dm_link)
    main_button(dm).dblclick(delay=40)
    at_minute(dm, 2)
    for _ in range(4):
        dm.keyboard.press("Space")
    dm.keyboard.press("n")  # Commands go in order, so this note comes after every press.
    fill_in(dm, {"text": "Last"})
    assert table.state()["seconds"] == 5 * 60


def test_two_quick_clicks_with_a_key_between_them_are_both_meant(table, visit):
    dm = visit(table.dm_link)
    main_button(dm).click()
    dm.keyboard.press("Shift")
    dm.mouse.down(click_count=2)
    dm.mouse.up(click_count=2)
    at_minute(dm, 3)


def test_a_tab_that_is_behind_is_told_and_catches_up(table, visit):
    dm = visit(table.dm_link)
    dm.route("**/stream*", lambda route: route.abort())
    dm.reload()
    table.do("turn")
    main_button(dm).click()
    expect(dm.locator("#notices")).to_contain_text("The game moved on")
    at_minute(dm, 2)
    assert table.state()["seconds"] == 60


def test_the_last_torch_dies_a_spell_ends_and_a_patrol_comes_and_undo_brings_all_back(table, visit):
    table.new(names="Ash, Bryn")
    table.do("light", who="Ash", seconds_left=60)
    table.do("timer", name="Bless", seconds=60)
    table.do("threat")
    table.do("set-threat", to=100)
    dm, players = visit(table.dm_link), visit(table.players_link, TV)
    expect(dm.locator(".pace")).to_contain_text(re.compile("Steady.{0,12}60 ft"))
    main_button(dm).click()
    expect(dm.locator(".pace")).to_contain_text(re.compile("Steady.{0,12}20 ft"))
    expect(card(dm, "orc")).not_to_have_count(0)
    expect(dm.locator(".lamp")).to_contain_text("No light")
    expect(players.locator("main")).to_have_class(re.compile("in-the-dark"))
    for screen in (dm, players):
        expect(screen.locator(".lamp, .now")).not_to_contain_text("Bless")
    button(dm, "Undo minute 1").click()
    expect(card(dm, "orc")).to_have_count(0)
    expect(players.locator("main")).not_to_have_class(re.compile("in-the-dark"))
    for screen in (dm, players):
        expect(screen.locator(".lamp, .now")).to_contain_text(re.compile("Ash’s torch.*1 min.*Bless"))
        expect(screen.locator("main")).not_to_contain_text("horn")


def test_a_phone_that_slept_is_current_with_no_doubled_lines(table, visit):
    phone = visit(table.players_link, PHONE)
    asleep = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    table.do("set-show", show="hidden")
    phone.evaluate(asleep, True)
    for count in (1, 2, 3):
        table.do("turn", moves=count)
    phone.evaluate(asleep, False)
    expect(phone.locator("header")).to_contain_text("Minute 4")
    told = table.players.get("/api/player").json()["story"]
    expect(phone.locator(".lately .when")).to_have_text([passage["name"] for passage in reversed(told)])


def test_an_update_keeps_the_focus_the_half_typed_text_and_the_place_in_the_rooms_text(table, visit):
    table.do("write-room", note="A long note. " * 300)
    dm = visit(table.dm_link)
    dm.locator(".room .key").evaluate("text => { text.scrollTop = 200; }")
    dm.keyboard.press("n")
    dm.keyboard.type("Half a tho")
    table.do("turn", then_threat=True)
    at_minute(dm, 2)
    dm.keyboard.type("ught")
    expect(dm.locator("dialog input:focus")).to_have_value("Half a thought")
    choose(dm, "Cancel")
    assert dm.locator(".room .key").evaluate("text => text.scrollTop") == 200


def test_users_text_stays_text(table, visit):
    nasty = '<img src=x id="planted">'
    table.new(names=f"{nasty}, __proto__, constructor", title=nasty)
    table.do("light", who=nasty)
    table.do("add-goal", goal={"name": nasty})
    table.do("write-room", name=nasty, say=nasty, note=nasty)
    table.do("timer", name=nasty, seconds=600)
    table.do("add-patrol", kind=nasty, number="2", feet=0)
    table.do("note", text=f"</script>{nasty}", public=True)
    table.players.post("/api/player/proposals", json={"who": nasty, "note": nasty, "task": nasty})
    page = visit(table.dm_link)
    for path in ("/", "/player", "/home"):
        page.goto(f"{table.dm.base_url}{path}")
        expect(page.locator("main")).to_contain_text(nasty)
        expect(page.locator("#planted")).to_have_count(0)


def test_a_refused_tap_says_why(table, visit):
    table.do("light", who="Brann", seconds_left=60)
    table.do("set-supply", supply="torches", count=0)
    dm = visit(table.dm_link)
    button(dm, "Light another").click()
    expect(dm.locator("#notices")).to_contain_text("no torches left")
