"""A game whose check adds two dice, and real dice that are called out as a sum."""

from itertools import product

import pytest
from pytest import approx

from tenfoot import Character, Party, Refused, forecast, simulate
from tenfoot import commands as c
from tenfoot import events as e
from tests.games.keep import keep
from tests.playing import faces, happened, log_text, place, play, refusal, start

EIGHTS = "rules: {checks: {dice: 2, die: d6, dcs: [8]}}\n"
SNEAKING = place(EIGHTS + "steps: [{group_check: stealth, dc: 15, on_failure: {threat: +1}}]")


@pytest.mark.parametrize(
    ("edge", "kept"), [("", slice(0, 2)), ("advantage", slice(1, 3)), ("disadvantage", slice(0, 2))]
)
def test_play_the_odds_and_the_simulation_add_two_dice(edge, kept):
    pip = Character("Pip", skills={"stealth": 1}, **({edge: ("stealth",)} if edge else {}))
    throws = list(product(range(1, 7), repeat=3 if edge else 2))
    fails = sum(sum(sorted(throw)[kept]) + 1 < 8 for throw in throws) / len(throws)
    assert forecast(SNEAKING, Party((pip,)), 1).mean_threat == approx(fails)
    assert simulate(SNEAKING, Party((pip,)), 10, runs=300).mean_threat == approx(10 * fails, abs=0.3)
    game = start(SNEAKING, (pip,), dice="auto")
    play(game, *[c.Turn()] * 10)
    rolls = [made.outcome.rolls[0] for made in happened(game, e.CheckMade)]
    assert {len(roll.faces) for roll in rolls} == {len(throws[0])}
    assert [roll.total for roll in rolls] == [sum(sorted(roll.faces)[kept]) + 1 for roll in rolls]
    assert game.status().threat == sum(roll.total < 8 for roll in rolls)


def test_real_dice_are_asked_for_two_at_a_time():
    game = start(SNEAKING, (Character("Pip", skills={"stealth": 1}),))
    assert play(game, c.Threat()).pending.rollers[0].dice == "2d6+1"
    assert "two d6, not 1" in refusal(game, faces(4))
    play(game, faces(4, 3))
    assert "DC 8, passed, 1 of 1: Pip 8 (4, 3, +1)" in log_text(game)
    assert {each.dice for each in play(game, c.FightStart()).pending.rollers} == {"2d6"}


def test_2d6_as_the_die_says_how_to_write_it():
    with pytest.raises(Refused, match="d6 with `dice: 2`"):
        place("rules: {checks: {die: 2d6}}")


def test_a_distance_and_a_reaction_are_typed_as_their_sums():
    game = keep("bx")
    assert play(game, c.AddPatrol()).pending.prompt.endswith("or their sum.")
    assert "from 2 to 12" in refusal(game, faces(70))
    (rats,) = play(game, faces(7), faces(6), faces(6), faces(12)).patrols
    assert (rats.feet, rats.reaction) == (70, "Friendly.")


def test_one_number_is_no_answer_where_it_could_hold_a_bonus():
    game = keep("bx")
    play(game, c.Roll("2d6+3"))
    assert "more faces" in refusal(game, faces(5))
