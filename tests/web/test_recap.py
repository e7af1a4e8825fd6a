"""The recap in the browser: edited, with or without rolls, and with the players' map."""

import re

from playwright.sync_api import expect

from tests.web.browsing import button, choose


def opened(table, visit):
    table.do("turn", moves=1)
    dm = visit(table.dm_link, permissions=["clipboard-read", "clipboard-write"])
    button(dm, "More").click()
    choose(dm, "Post")
    return dm, dm.locator("dialog textarea")


def test_an_edit_outlasts_a_look_at_the_rolls_and_is_what_is_copied(table, visit):
    dm, box = opened(table, visit)
    expect(box).not_to_have_value(re.compile("on 1d6"))
    box.press("Control+End")
    box.press_sequentially(" Over to you.")
    edited = box.input_value()
    choose(dm, "With the rolls")
    expect(box).to_have_value(re.compile("on 1d6"))
    choose(dm, "The story")
    expect(box).to_have_value(edited)
    assert not table.dm.post("/api/post", json={"preview": True}).json()["repeat"]
    choose(dm, "Copy message 1")
    expect(dm.locator("dialog")).to_contain_text("Marked as posted")
    assert edited.endswith(" Over to you.")
    assert dm.evaluate("navigator.clipboard.readText()") == edited


def test_the_players_map_is_offered_once_there_is_one(table, visit):
    assert not table.dm.post("/api/post", json={"preview": True}).json()["has_map"]
    table.dm.post("/api/map?bundled=orc-shrine").raise_for_status()
    dm, _ = opened(table, visit)
    address = dm.get_by_role("link", name="The players’ map").get_attribute("href")
    assert "map-players.png" in table.dm.get(address).headers["content-disposition"]


def test_earlier_rounds_are_the_same_story(table):
    for number in range(8):
        table.do("note", text=f"Note {number}.")
        table.do("turn", moves=1)
    earlier, recent = table.dm.get("/api/story").json(), table.dm.get("/api/state").json()["story"]
    assert (earlier[0]["name"], earlier[-len(recent) :]) == ("Minute 1", recent)
    assert len(earlier) > len(recent)
