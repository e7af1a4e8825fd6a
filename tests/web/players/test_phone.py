"""A player's own phone: proposals, rolls, and what fits on a small one."""

import re

from playwright.sync_api import expect

from tests.web.browsing import button, choose, serious_faults
from tests.web.players.games import crowd, crypt
from tests.web.players.looking import buttons_out_of_reach, text_cut_off

NOTE = "I wedge the door with an iron spike, then listen at the crack for 30 seconds before anyone else moves"


def settle(table, who, accept):
    change = {"type": "proposal", "who": who, "accept": accept}
    table.dm.post("/api/play/orders", json={"change": change}).raise_for_status()


def test_a_crowded_game_fits_a_small_phone(table, seated):
    table.new(map=True)
    crowd(table)
    phone = seated("Thessaly")
    phone.locator("map-board").wait_for()

    def fits():
        assert (
            text_cut_off(phone, scrolling=True) == buttons_out_of_reach(phone) == serious_faults(phone) == []
        )

    table.players.post("/api/player/proposals", json={"who": "Thessaly Moonwhisper", "note": NOTE})
    expect(phone.locator(".answer")).to_contain_text(NOTE)
    fits()
    for opener in ("Thessaly Moonwhisper", "Go", "Task"):
        button(phone, opener).tap()
        phone.locator("dialog").wait_for()
        fits()
        button(phone, "Close").tap()
    table.do("set-dice", dice="table")
    table.do("fight-start")
    phone.locator(".owed").wait_for()
    fits()
    phone.locator(".lately").scroll_into_view_if_needed()
    expect(button(phone, "Send")).to_be_in_viewport(ratio=1)


def test_a_proposal_is_seen_to_wait_and_to_be_accepted_or_declined(table, seated):
    phone = seated("Odo")
    answer = phone.locator(".answer")
    button(phone, "Watch").tap()
    expect(answer).to_contain_text("Waiting for the DM: watch")
    settle(table, "Odo", accept=False)
    expect(answer).to_have_text("Declined: watch")
    button(phone, "Scout").tap()
    expect(answer).to_contain_text("Waiting for the DM: scout")
    settle(table, "Odo", accept=True)
    expect(answer).to_have_text("Accepted: scout")
    phone.reload()
    expect(answer).to_have_text("Accepted")
    table.do("turn")
    expect(answer).to_have_count(0)


def test_a_note_typed_key_by_key_arrives_whole_while_the_game_goes_on(table, seated):
    phone = seated("Odo")
    button(phone, "Task").tap()
    phone.get_by_label("The group’s moves").select_option("0")
    phone.get_by_label("In your own words").focus()
    phone.keyboard.type(NOTE[:40])
    table.do("timer", name="Bless", seconds=60)
    expect(phone.locator(".running")).to_contain_text("Bless")
    phone.keyboard.type(NOTE[40:] + "\n")
    expect(phone.locator(".answer")).to_contain_text(f"0 moves, “{NOTE}”")
    assert [(each["moves"], each["note"]) for each in table.state()["proposals"]] == [(0, NOTE)]
    button(phone, "Task").tap()
    expect(phone.get_by_label("The group’s moves")).to_have_value("0")
    button(phone, "Cancel").tap()
    button(phone, "Withdraw").tap()
    expect(phone.locator(".answer")).to_have_count(0)
    assert not table.state().get("proposals")


def test_a_way_out_is_proposed_in_the_players_words_and_staged_in_the_dms(table, seated):
    crypt(table)
    phone = seated("Odo")
    button(phone, "Go").tap()
    expect(phone.locator(".choices button")).to_have_text(["The door north", "The way east"])
    choose(phone, "The way east")
    expect(phone.locator(".answer")).to_contain_text("Waiting for the DM: the way east")
    settle(table, "Odo", accept=True)
    assert table.dm.get("/api/play").json()["play"]["orders"]["to"] == "3"


def test_a_roll_typed_key_by_key_is_confirmed_and_undo_asks_again(table, seated):
    table.do("set-dice", dice="table")
    table.do("check", skill="stealth", who=["Odo", "Isa"], dc=12)
    odo, isa = seated("Odo"), seated("Isa")
    odo.get_by_label("Your total").focus()
    odo.keyboard.type("1")
    button(isa, "Roll for me").tap()
    expect(isa.locator(".seat")).to_contain_text(re.compile(r"Your roll arrived\. Stealth: -?\d+\."))
    expect(odo.locator(".news small")).to_contain_text("Isa")
    with odo.expect_request("**/rolls") as sent:
        owed = table.players.get("/api/player").json()["pending"]["id"]
        odo.keyboard.type("7\n")
    assert sent.value.post_data_json == {"who": "Odo", "id": owed, "total": 17}
    expect(odo.locator(".seat")).to_contain_text("Your roll arrived. Stealth: 17.")
    table.do("undo")
    expect(odo.locator(".seat")).not_to_contain_text("arrived")
