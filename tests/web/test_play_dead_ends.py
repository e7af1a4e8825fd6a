"""The screen always offers the next thing to do, and nothing that only wastes a minute."""

import pytest

from tests.web.dungeons import ORCS, QUIET, start

KEEP = f"""
name: The Keep
{QUIET}{ORCS}
goals: [{{name: Ring the bell, steps: [Reach the hall, Pull the rope]}}]
rooms:
  - {{number: 1, name: Gate, exits: [{{to: 2, feet: 20, door: locked}}]}}
  - number: 2
    name: Hall
    goal: Reach the hall
    occupants: [{{creature: captain, number: 1}}, {{creature: guard, number: 2}}]
"""
LOFT = f"""
name: The Loft
{QUIET}{ORCS}
rooms: [{{number: 1, name: Loft, exits: [{{to: 1, location: orc-shrine}}]}}]
"""


def screen(table):
    return table.dm.get("/api/play").json()


def press(table, act):
    assert table.dm.post("/api/commands", json=act["command"]).status_code == 200


def on_card(table, title, label):
    card = next(each for each in screen(table)["play"]["cards"] if title in each["title"])
    return next(act for act in card["acts"] if act["label"] == label)


def story(table):
    return " ".join(each["text"] for passage in screen(table)["story"] for each in passage["paragraphs"])


@pytest.fixture
def at_the_lock(table):
    start(table, KEEP).stage("go", to="2")
    press(table, screen(table)["play"]["main"])
    return table


@pytest.fixture
def in_the_hall(at_the_lock):
    press(at_the_lock, on_card(at_the_lock, "Lock", "Use a key"))
    press(at_the_lock, screen(at_the_lock)["play"]["main"])
    return at_the_lock


def test_the_main_button_does_not_walk_into_a_door_known_to_be_locked(at_the_lock):
    play = screen(at_the_lock)["play"]
    assert play["main"]["label"] == "The way is barred" and "command" not in play["main"]
    assert play["second"]["command"]["type"] == "turn"


def test_a_key_opens_it_and_the_story_names_the_step_of_the_goal(in_the_hall):
    assert "Step 1 of 2 is done: Reach the hall." in story(in_the_hall)


def test_the_guards_can_fall_before_their_captain(in_the_hall):
    press(in_the_hall, on_card(in_the_hall, "captain", "Fight"))
    for _ in range(2):
        press(in_the_hall, on_card(in_the_hall, "guard", "One down"))
    play = screen(in_the_hall)["play"]
    assert [card["title"] for card in play["cards"]] == ["1 captain, here"]
    assert play["main"]["label"] == "Next combat round"


def test_stairs_are_offered_where_they_are_the_only_exit_in_the_key(table):
    (way,) = screen(start(table, LOFT))["play"]["ways"]
    assert "The Orc Shrine" in way["act"]["label"]


def test_the_button_says_that_stairs_take_every_group(table):
    (way,) = screen(start(table, LOFT))["play"]["ways"]
    table.dm.post("/api/play/orders", json={"change": way["act"]["stage"]}).raise_for_status()
    assert "Every group" not in screen(table)["play"]["main"]["hint"]
    table.do("split", who=["Odo"])
    table.dm.post("/api/play/orders", json={"change": way["act"]["stage"]}).raise_for_status()
    assert screen(table)["play"]["main"]["hint"].startswith("Every group comes")


def test_searchers_are_not_said_to_wait(table):
    start(table, LOFT).do("turn", do=[{"who": "Odo", "task": "search-room"}])
    table.do("turn")
    assert "They keep at it." in story(table) and "They wait" not in story(table)


def test_undo_names_the_time_away_and_not_the_torch_that_it_doused(table):
    start(table, LOFT).do("away", seconds=86400)
    assert screen(table)["undo"] == "the time away"


def test_with_the_goal_reached_the_advice_points_to_town_and_the_recap(table):
    start(table, KEEP.replace("steps: [Reach the hall, Pull the rope]", "steps: [Reach the hall]"))
    assert "recap" not in screen(table)["play"]["advice"]
    table.stage("go", to="2")
    press(table, on_card(table, "Lock", "Use a key"))
    press(table, screen(table)["play"]["main"])
    assert "recap" in screen(table)["play"]["advice"]
