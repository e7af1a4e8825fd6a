"""The cautious distance and the three paces."""

import pytest

from tenfoot import Character
from tenfoot import commands as c
from tests.playing import BRANN, place, play, refusal, start


def walker(light="bright", speed=30, **options):
    return start(place(f"light: {light}"), [Character("Tam", speed=speed)], **options)


@pytest.mark.parametrize(("speed", "a_minute", "a_turn"), [(20, 40, 400), (25, 50, 500), (30, 60, 600)])
def test_the_cautious_distance_is_twice_the_speed_and_costs_1_threat(speed, a_minute, a_turn):
    game = walker(speed=speed)
    status = play(game, c.Turn(gait="cautious"))
    assert (status.feet_moved, status.last_turn.moves, status.threat) == (a_minute, 2, 1)
    assert play(game, c.Continue(9)).feet_moved == a_turn


@pytest.mark.parametrize(
    ("light", "difficult", "feet"),
    [("bright", True, 30), ("dim", False, 45), ("dark", False, 20), ("dim", True, 22), ("dark", True, 10)],
)
def test_terrain_and_poor_light_shrink_the_cautious_distance_and_multiply(light, difficult, feet):
    last = play(walker(light), c.Turn(gait="cautious", difficult=difficult)).last_turn
    assert (last.feet, last.pace) == (feet, "cautious")


def test_terrain_halves_every_move_but_light_does_not():
    assert play(walker(), c.Turn(moves=4, difficult=True)).feet_moved == 60
    assert play(walker("dark"), c.Turn(moves=4)).feet_moved == 120


def test_the_groups_cautious_distance_is_its_members_lowest():
    game = start(characters=(Character("Tam", speed=20, darkvision=60), BRANN))
    assert game.status().groups[0].cautious_feet == 20
    assert play(game, c.SetPlaceLight("dim")).groups[0].cautious_feet == 40


def test_fractions_are_kept_and_rounded_down_only_for_display():
    game = walker("dark", speed=25)
    assert [play(game, c.Turn(gait="cautious")).feet_moved for _ in range(3)] == [16, 33, 50]


@pytest.mark.parametrize(("light", "feet"), [("bright", 30), ("dim", 30), ("dark", 20)])
def test_the_plain_move_goes_as_far_as_is_both_free_and_cautious(light, feet):
    status = play(walker(light), c.Turn(gait="free"))
    assert (status.feet_moved, status.last_turn.pace, status.threat) == (feet, "cautious", 0)


@pytest.mark.parametrize(
    ("turn", "moves", "pace"),
    [
        (c.Turn(feet=30), 1, "cautious"),
        (c.Turn(feet=31), 2, "cautious"),
        (c.Turn(feet=60), 2, "cautious"),
        (c.Turn(feet=61), 3, "hurried"),
        (c.Turn(moves=9), 9, "hurried"),
        (c.Turn(feet=271), 10, "running"),
        (c.Turn(moves=1, run=True), 1, "running"),
    ],
)
def test_pace_comes_from_the_distance_covered_in_the_minute(turn, moves, pace):
    last = play(walker(), turn).last_turn
    assert (last.moves, last.pace) == (moves, pace)


def test_one_full_move_in_the_dark_is_hurried():
    assert play(walker("dark"), c.Turn(moves=1)).last_turn.pace == "hurried"


def test_a_distance_given_two_ways_is_refused():
    assert "one way" in refusal(walker(), c.Turn(moves=1, feet=30))
