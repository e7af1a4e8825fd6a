"""The players' screen on a TV: all of it shows, and it is plain when it is not live."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.web.browsing import TV, serious_faults
from tests.web.players.games import NAMES, SENTENCE, TIMERS, TVS, crowd, crypt
from tests.web.players.looking import buttons_out_of_reach, drawn, smallest_text, text_cut_off

NOTE = "Odo chalks an arrow on the wall, pointing back towards the stair, and writes the hour beneath it."


@pytest.mark.parametrize("size", TVS)
@pytest.mark.parametrize("mapped", [True, False])
def test_a_crowded_game_shows_whole(table, visit, size, mapped):
    table.new(map=mapped)
    crowd(table)
    table.do("change-haul", name="a silver candlestick")
    table.do("note", text=NOTE, public=True)
    table.do("check", skill="stealth", group=True, dc=10)
    tv = visit(table.players_link, size)
    expect(tv.locator("map-board")).to_have_count(int(mapped))

    def shows_whole():
        assert text_cut_off(tv) == buttons_out_of_reach(tv) == []
        assert smallest_text(tv) >= size[1] / 65

    view = table.players.get("/api/player").json()
    for words in (view["rooms"][0]["say"], view["cue"], NOTE, "silver candlestick", *TIMERS):
        expect(tv.locator("main")).to_contain_text(words)
    expect(tv.locator(".flames")).to_contain_text(
        re.compile(
            "^Kestrel’s torch3 min leftLowBartholomew.*19 min.*Grub.*29 min.*Thessaly.*39 min.*Isa.*49 min"
        )
    )
    expect(tv.locator(".holders")).to_have_text(f"ScoutWren, BrannWatch{', '.join(NAMES[4:])}")
    expect(tv.locator(".lately")).to_contain_text(re.compile(r" \d+.*".join([*NAMES, ""])))
    shows_whole()
    assert serious_faults(tv) == []

    table.do("set-dice", dice="table")
    table.do("fight-start")
    table.do("answer", totals={"Wren": 21, "Isa": 9})
    expect(tv.locator(".news")).to_contain_text(re.compile(r"waiting for Brann.*KestrelWren\s21 · Isa\s9"))
    shows_whole()
    table.do("answer", auto=True)
    expect(tv.locator(".turns li")).to_have_count(len(NAMES) + 1)
    totals = [int(total) for total in tv.locator(".turns b").all_text_contents()]
    assert totals == sorted(totals, reverse=True)
    shows_whole()


def test_the_check_for_cut_text_can_fail(table, visit):
    crypt(table)
    tv = visit(table.players_link, TV)
    tv.locator(".here").evaluate("box => Object.assign(box.style, { height: '90px', overflow: 'hidden' })")
    tv.locator(".join").evaluate("box => { box.style.translate = '0 -60px'; }")
    assert any("Black water" in text for text in text_cut_off(tv))
    assert buttons_out_of_reach(tv) == ["Join"]


def test_a_rooms_words_shrink_to_fit_and_grow_back(table, visit):
    crypt(table, SENTENCE)
    tv = drawn(visit(table.players_link, TV))
    words, size = tv.locator(".words"), "words => parseFloat(getComputedStyle(words).fontSize)"
    large = words.evaluate(size)
    table.do("write-room", say=SENTENCE * 16 + "The end.")
    expect(words).to_contain_text("The end.")
    assert text_cut_off(tv) == []
    assert 20 <= words.evaluate(size) < large
    table.do("undo")
    expect(words).not_to_contain_text("The end.")
    assert drawn(tv).locator(".words").evaluate(size) == large
    expect(tv.locator("main")).not_to_contain_text(re.compile("Ambush|Treasury|Vault gate"))


def test_words_too_long_for_any_size_turn_their_own_pages_above_the_dice(table, visit):
    crypt(table, SENTENCE * 43)
    tv = visit(table.players_link, TV)
    tv.clock.install()
    tv.reload()
    unread = "room => room.scrollHeight - room.clientHeight - room.scrollTop > 1"
    for at_the_start in (True, False, True):
        expect(tv.locator(".tray")).to_be_in_viewport(ratio=0.99)
        assert drawn(tv).locator(".here").evaluate(unread) == at_the_start
        table.do("set-threat", to=8 if at_the_start else 10)
        expect(tv.locator(".tray h2")).to_contain_text("8" if at_the_start else "10")
        assert drawn(tv).locator(".here").evaluate(unread) == at_the_start
        tv.clock.run_for(15_000)


def test_the_last_minutes_verdict_does_not_stand_under_this_one(table, visit):
    crypt(table)
    tv = visit(table.players_link, TV)
    expect(tv.locator(".verdict")).to_have_count(0)
    verdict = table.do("threat")["pile"]["verdict"]
    expect(tv.locator(".verdict")).to_have_text(verdict)
    table.do("turn")
    expect(tv.locator("header")).to_contain_text("Minute 2")
    expect(tv.locator(".verdict")).to_have_count(0)


def test_it_gives_the_day_and_counts_a_long_haul(table, visit):
    crypt(table)
    tv = visit(table.players_link, TV)
    for number in range(1, 9):
        table.do("change-haul", name=f"gem {number}")
    expect(tv.locator(".now")).to_contain_text("Gem 8 · gem 7 · gem 6 · gem 5 · gem 4 · gem 3 · 2 more")
    expect(tv.locator("header")).not_to_contain_text("Day")
    table.do("away", seconds=2 * 24 * 3600)
    expect(tv.locator("header")).to_contain_text("Day 3")


def test_a_lost_connection_is_plain_from_across_the_room_and_mends_itself(serve, visit):
    server = serve()
    server.new()
    tv = visit(server.players_link, TV)
    expect(tv.locator("header")).to_contain_text("Minute 1")
    server.kill()
    notice = tv.get_by_role("heading", name="Offline")
    expect(notice).to_be_in_viewport(ratio=1)
    assert notice.bounding_box()["height"] >= TV[1] / 10
    server.start()
    expect(notice).to_have_count(0)


def test_a_connection_that_only_falls_silent_is_noticed_too(serve, visit):
    server = serve()
    server.new()
    tv = visit(server.players_link, TV)
    server.do("turn")
    expect(tv.locator("header")).to_contain_text("Minute 2")
    psutil.Process(server.process.pid).suspend()
    expect(tv.locator(".lost")).to_contain_text("Offline")
    psutil.Process(server.process.pid).resume()
    expect(tv.locator(".lost")).to_have_count(0)


def test_darkvision_is_not_shown_as_light(table, visit):
    table.do("join", character={"name": "Grub", "darkvision": 60})
    table.do("set-show", show="hidden")
    tv = visit(table.players_link, TVS[1])
    expect(tv.locator(".flames")).to_contain_text("DarknessIn the dark: Wren, Brann, Odo, Isa")
    expect(tv.locator(".tray .cue")).to_have_text("You are in the dark.")
