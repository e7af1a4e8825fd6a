"""Forms and dice, typed key by key with no pointer."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import button, caught_up, choose, main_button, starting
from tests.web.dungeons import BARROW, start


@pytest.fixture
def dm(table, visit):
    return visit(start(table, BARROW).dm_link)


def type_in(page, text):
    page.locator("dialog form :focus").wait_for()
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def test_faces_typed_without_a_click_are_faces(table, dm):
    table.do("set-dice", dice="table")
    caught_up(dm, table.do("set-threat", to=6))
    dm.keyboard.press("t")
    expect(dm.locator(".pending")).to_contain_text("Roll 6d6")
    dm.keyboard.type("3 1 4 2 5 1\n", delay=10)
    expect(dm.locator(".verdict")).to_have_text("No sixes.")
    assert table.state()["pile"]["faces"] == [3, 1, 4, 2, 5, 1]


def test_totals_are_typed_one_after_another_and_the_rest_are_rolled(table, dm):
    table.do("set-dice", dice="table")
    table.do("check", skill="stealth", dc=10)
    dm.locator(".pending").wait_for()
    dm.keyboard.type("17\n")
    expect(dm.locator(".rollers li").first).to_contain_text("Pass17")
    dm.keyboard.type("3")
    main_button(dm).click()
    expect(dm.locator(".pending")).to_have_count(0)
    told = " ".join(line["text"] for line in table.state()["log"])
    assert "Wren 17" in told
    assert "Brann 3" in told


def test_an_answer_names_the_revision_on_the_screen(table, dm):
    table.do("set-dice", dice="table")
    table.do("roll", dice="1d8")
    dm.locator(".pending").wait_for()
    dm.route("**/stream*", lambda route: route.abort())
    dm.reload()
    table.do("answer", faces=[2])
    table.do("roll", dice="1d8")
    dm.keyboard.type("7\n")
    expect(dm.locator("#notices")).to_contain_text("The game moved on")
    assert table.state()["pending"]


def test_what_is_typed_replaces_a_value_that_is_filled_in(table, dm):
    starting(dm, "Threat").click()
    type_in(dm, "12\tA shout\n")
    expect(dm.locator(".level")).to_have_text("Threat 12")
    assert any("A shout" in line["text"] for line in table.state()["log"])


def test_a_room_is_written_in_while_the_game_goes_on(table, dm):
    starting(dm, "More about 1").click()
    choose(dm, "Write in it")
    type_in(dm, "True to")
    table.do("turn")
    expect(dm.locator(".clock")).to_contain_text("Minute 2")
    type_in(dm, "mb\tA low room\t")
    dm.keyboard.press("Control+a")
    type_in(dm, "Dust.\nSilence.\t\t\t\n")
    expect(dm.locator(".room h2")).to_have_text("True tomb")
    assert table.dm.get("/api/room").json()["say"] == "Dust.\nSilence."


def test_keeping_going_for_ten_minutes_plays_ten(table, dm):
    starting(dm, "Day 1").click()
    choose(dm, "Keep going for")
    type_in(dm, "10\n")
    expect(dm.locator(".clock")).to_contain_text("Minute 11")


def test_a_form_says_what_is_wrong_and_keeps_what_was_typed(dm):
    dm.keyboard.press("?")
    expect(dm.locator("dialog")).to_contain_text("SpaceThe amber button")
    dm.keyboard.press("Escape")
    dm.keyboard.press("d")
    type_in(dm, "1d1!\n")
    expect(dm.locator("dialog .problem")).to_contain_text("1d1!")
    expect(dm.locator("dialog [name=dice]")).to_have_value("1d1!")
    button(dm, "Cancel").click()
    starting(dm, "Exact").click()
    type_in(dm, "9000\n")
    expect(dm.locator("dialog .problem")).to_contain_text("too far")


def test_shortcuts_work_while_the_cursor_waits_in_the_next_rolls_box(table, visit):
    table.do("set-dice", dice="table")
    table.do("check", skill="stealth", who=["Odo", "Isa"], dc=12)
    dm = visit(table.dm_link)
    dm.locator("[data-who=Odo]").wait_for()
    dm.keyboard.type("15\n")
    expect(dm.locator("[data-who=Odo]")).to_have_count(0)
    expect(dm.locator("[data-who=Isa]")).to_be_focused()
    dm.keyboard.press("a")
    expect(dm.locator(".pending")).to_have_count(0)
