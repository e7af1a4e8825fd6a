"""Staged orders belong to the server, and so are the same in every tab."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import (
    at_minute,
    button,
    card,
    caught_up,
    choose,
    give,
    main_button,
    starting,
    way_out,
)
from tests.web.dungeons import BARROW, NO_ROOMS, start


@pytest.fixture
def dm(table, visit):
    return visit(start(table, BARROW).dm_link)


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_orders_survive_a_reload_and_show_in_a_second_tab(dm):
    other = another_tab(dm)
    give(dm, "Wren", "Scout")
    way_out(dm, "2 Hall").click()
    expect(main_button(other)).to_contain_text("Go to 2 Hall")
    dm.reload()
    for tab in (dm, other):
        expect(way_out(tab, "2 Hall")).to_have_attribute("aria-pressed", "true")
        expect(starting(tab, "Wren, scout")).to_be_visible()


def test_undo_brings_back_each_minutes_own_orders(dm):
    workers = ["Wren", "Brann", "Odo", "Isa"]
    for minute, name in enumerate(workers, 2):
        give(dm, name, "Listen")
        expect(main_button(dm)).to_contain_text(f"Listen{name}")
        dm.keyboard.press("Space")
        at_minute(dm, minute)
    for name in reversed(workers):
        dm.keyboard.press("z")
        expect(main_button(dm)).to_contain_text(f"Listen{name} · 1 min")


def test_a_proposal_is_a_card_and_accepting_stages_it_or_says_why_not(table, dm):
    def propose(**fields):
        table.players.post("/api/player/proposals", json=fields).raise_for_status()

    propose(who="Odo", role="watch", note="I will keep an eye on the hall behind us.")
    expect(card(dm, "Odo asks to watch")).to_contain_text("on the hall behind us.")
    caught_up(dm, table.do("fight-start"))
    button(dm, "Accept").click()
    expect(dm.locator("#notices")).to_contain_text("wait until the fight is over")
    starting(dm, "End the fight").click()
    button(dm, "Accept").click()
    expect(starting(dm, "Odo, watch")).to_be_visible()
    propose(who="Isa", task="fly")
    button(dm, "Accept").click()
    expect(dm.locator("#notices")).to_contain_text("Isa’s proposal does not fit")
    button(dm, "Decline").click()
    expect(dm.locator(".card")).to_have_count(0)
    assert table.players.get("/api/player").json()["answered"] == {"Odo": "accepted", "Isa": "declined"}


def test_a_scout_just_assigned_gets_a_check_when_they_reach_a_trap(table, visit):
    dm = visit(start(table, NO_ROOMS, dice="table").dm_link)
    give(dm, "Odo", "Scout")
    button(dm, "Hazards").click()
    choose(dm, "They reach Covered pit")
    expect(dm.locator(".rollers .serif")).to_have_text(["Odo"])


def test_nine_pages_in_one_browser_neither_hang_nor_fall_behind(table, dm):
    tabs = [another_tab(dm) for _ in range(6)]
    screens = [dm.context.new_page() for _ in range(2)]
    for screen in screens:
        screen.goto(table.players_link)
    main_button(dm).click()
    for tab in (dm, *tabs):
        at_minute(tab, 2)
    for screen in screens:
        expect(screen.locator("header")).to_contain_text("Minute 2")
