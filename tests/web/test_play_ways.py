"""The ways out, and the room around them, are those of the group in hand."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import button, card, caught_up, choose
from tests.web.dungeons import ORCS, QUIET, start

MINE = f"""
name: The Mine
{QUIET}{ORCS}
tables:
  wandering: [A cold draught]
  reaction: [Unsure.]
rooms:
  - number: 1
    name: Adit
    exits: [{{to: 2, feet: 20, direction: west}}, {{to: 3, feet: 200, direction: east}}]
  - {{number: 2, name: Store, exits: [{{to: 4, door: stuck, name: Hatch}}, {{to: 5, door: secret}}]}}
  - {{number: 3, name: Face, occupants: 2 miners}}
  - {{number: 4, name: Sump}}
  - {{number: 5, name: Cache}}
  - {{number: 6, name: Chapel}}
"""


def screen(table):
    return table.dm.get("/api/play").json()


@pytest.fixture
def apart(table):
    """Odo, who goes 30 ft a move, is by himself."""
    start(table, MINE).do("split", who=["Odo"], group="Rear")
    return table


def test_a_way_out_gives_the_distance_of_the_group_in_hand(apart):
    apart.stage("go", to="3")
    apart.stage("group", group="Rear")
    costs = apart.dm.get("/api/play/prospects").json()["costs"]
    assert (costs["2"]["text"], costs["3"]["text"]) == ("20 ft · 1 min", "200 ft · 7 min")


def test_a_door_beside_another_group_is_not_in_this_room(apart, visit):
    apart.do("place-group", where="2", group="Rear")
    assert screen(apart)["play"]["in_reach"] == []
    page = visit(apart.dm_link)
    expect(page.get_by_role("main")).to_contain_text("Adit")
    expect(page.get_by_role("main")).not_to_contain_text("Hatch")


def test_the_log_does_not_go_back_a_minute_when_groups_meet(apart):
    apart.do("place-group", where="3", group="Rear")
    apart.do("dismiss-patrol")
    apart.do("turn", groups={"Rear": {"to": "Party", "moves": 4}})
    log = apart.do("continue")["log"]
    assert any("Back with the party" in line["text"] for line in log)
    rounds = [line["round"] for line in log]
    assert rounds == sorted(rounds, reverse=True)


def test_where_the_party_can_go_anywhere_the_listed_exits_still_lead(table):
    start(table, MINE + "go_anywhere: true\n").do("turn", to="2")
    ways = [(way["key"], way["warning"]) for way in screen(table)["play"]["ways"]]
    assert ways == [("1", ""), ("4", "stuck"), ("3", ""), ("6", "")]


def test_a_tables_row_ends_with_one_full_stop(table, visit):
    log = start(table, MINE).do("roll-table", name="wandering")["log"]
    assert log[0]["text"] == "Wandering: A cold draught."
    page = visit(table.dm_link)
    caught_up(page, table.do("turn", to="3", moves=10))
    expect(page.get_by_role("main")).to_contain_text("2 miners, Unsure. ")


def test_only_the_group_that_is_met_talks_and_the_whole_room_hears_it(table, visit):
    table.new("bell-foundry")
    table.do("split", who=["Odo", "Isa"])
    table.do("place-group", where="4", group="Odo")
    dm = visit(table.dm_link)
    button(card(dm, "Tikka"), "Talk").click()
    expect(dm.locator("dialog [name=who] option")).to_have_text(["Whoever is best at it", "Odo", "Isa"])
    choose(dm, "They attack")
    expect(card(dm, "They attack")).to_have_count(2)
