"""Two things that happen at once never lose a post, misplace a roll or leave a link open."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browsing import PHONE, button, choose
from tests.web.serving import following


def post(server, **fields):
    return server.dm.post("/api/post", json=fields)


def text(response):
    return "".join(response.json()["messages"])


def owed(server):
    return server.players.get("/api/player").json()["pending"]


def test_what_happens_while_a_recap_is_open_goes_into_the_next(table, visit):
    table.do("turn", moves=1)
    dm = visit(table.dm_link, permissions=["clipboard-read", "clipboard-write"])
    button(dm, "More").click()
    choose(dm, "Post", "Forum")
    expect(dm.locator("dialog textarea")).to_have_value(re.compile(r"\[b\]"))
    assert not post(table, preview=True).json()["repeat"]
    table.do("turn", moves=3)
    choose(dm, "Copy message 1")
    expect(dm.locator("dialog")).to_contain_text("Marked as posted")
    choose(dm, "Plain text")
    expect(dm.locator("dialog textarea")).not_to_have_value(re.compile(r"\[b\]"))
    copied, following_post = dm.evaluate("navigator.clipboard.readText()"), text(post(table))
    assert ("25 ft" in copied, "75 ft" in copied) == (True, False)
    assert ("25 ft" in following_post, "75 ft" in following_post) == (False, True)


def test_an_overtaken_or_unknown_recap_is_not_marked(table):
    table.do("turn", moves=1)
    old = post(table, preview=True).json()["id"]
    table.do("turn", moves=3)
    assert post(table, id="unheard-of").status_code == 409
    assert "75 ft" in text(post(table))
    assert post(table, id=old).status_code == 409
    assert post(table, preview=True).json()["repeat"]


@pytest.mark.parametrize("minutes_between", [0, 1])
def test_a_roll_sent_twice_does_not_answer_the_next_check(table, minutes_between):
    table.do("set-dice", dice="table", who="Odo")
    table.do("check", skill="stealth", who=["Odo"], dc=12)
    sent = {"who": "Odo", "total": 15, "id": owed(table)["id"]}
    table.players.post("/api/player/rolls", json=sent).raise_for_status()
    for _ in range(minutes_between):
        table.do("turn")
    table.do("check", skill="stealth", who=["Odo"], dc=12)
    assert table.players.post("/api/player/rolls", json=sent).status_code == 409
    assert [each["name"] for each in owed(table)["rollers"]] == ["Odo"]


def test_one_players_roll_does_not_outdate_anothers(table):
    table.do("set-dice", dice="table")
    table.do("check", skill="stealth", who=["Odo", "Isa"], dc=12)
    roll = owed(table)["id"]
    table.do("note", text="Hush", public=True)
    for who in ("Odo", "Isa"):
        table.players.post("/api/player/rolls", json={"who": who, "total": 9, "id": roll}).raise_for_status()
    assert owed(table) is None


def test_a_phone_takes_no_blank_for_zero_and_keeps_no_total_for_the_next_check(table, visit):
    table.do("set-dice", dice="table", who="Odo")
    table.do("check", skill="stealth", who=["Odo"], dc=12)
    phone = visit(table.players_link, PHONE)
    button(phone, "Join").click()
    choose(phone, "Odo")
    total = phone.get_by_label("Your total")
    total.press_sequentially(" \n")
    expect(phone.locator("#notices")).to_contain_text("type a number")
    total.fill("15")
    table.do("answer", auto=True)
    table.do("check", skill="stealth", who=["Odo"], dc=12)
    expect(total).to_have_value("")
    total.press_sequentially(" \n")
    expect(phone.locator("#notices")).to_contain_text("type a number")
    total.press_sequentially("15\n")
    expect(phone.get_by_text("Your roll arrived")).to_be_visible()
    assert phone.locator("#notices").inner_text() == ""


def test_the_dms_dice_change_nobody_elses(table, visit):
    table.do("set-dice", dice="table", who="Odo")
    dm = visit(table.dm_link)
    button(dm, "More").click()
    choose(dm, "Settings", "The DM")
    expect(button(dm.locator("dialog"), "The DM")).to_have_attribute("aria-pressed", "true")
    assert [each["name"] for each in table.state()["characters"] if each["real_dice"]] == ["Odo"]


def test_a_key_renewed_on_one_server_ends_on_the_other(serve):
    first, second = serve(), serve()
    second.new()
    with following(second.players, "/api/player/stream") as views:
        next(views)
        first.dm.post("/api/sharing", json={"renew": "players"}).raise_for_status()
        assert second.players.get("/api/player").status_code == 403
        assert list(views) == []
