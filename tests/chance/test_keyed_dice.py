"""Automatic dice are fair, and undo never grants a fresh roll."""

from collections import Counter
from itertools import pairwise

import pytest

from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.chance.table import Cup
from tests.playing import happened, log_text, place, play, refusal, restart, start

POOL = "steps: [{pool: d6, by_count: {1+: {threat: +1}}}]"


def chi_squared(counts, kinds):
    expected = counts.total() / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def pool_game(threat=20, **options):
    return start(place(POOL), dice="auto", threat=threat, **options)


# The limits are those that fair dice pass 999 times in 1,000.
@pytest.mark.parametrize(("sides", "limit"), [(6, 20.5), (20, 43.8), (100, 148.2)])
def test_every_face_is_as_likely_as_any_other(sides, limit):
    counts = Counter(Cup(1).faces("a pool", 20_000, sides))
    assert set(counts) == set(range(1, sides + 1))
    assert chi_squared(counts, sides) < limit


def test_a_face_says_nothing_of_the_next_die_round_or_seed():
    in_one_roll = Cup(1).faces("a pool", 3600, 6)
    by_round = [Cup(1).faces(f"{number}/pool/1", 1, 6) for number in range(3600)]
    by_seed = [Cup(seed).faces("0/pool/1", 1, 6) for seed in range(3600)]
    for run in (in_one_roll, by_round, by_seed):
        assert chi_squared(Counter(pairwise(run)), 36) < 66.6


def test_the_same_command_after_an_undo_and_a_restart_gets_the_same_dice(tmp_path):
    game = pool_game(path=tmp_path / "game")
    first = play(game, c.Threat()).pile.faces
    game.undo()
    with restart(game) as game:
        assert play(game, c.Threat()).pile.faces == first


def test_other_rolls_after_an_undo_leave_the_pool_alone():
    game = pool_game()
    first = play(game, c.Threat()).pile.faces
    assert play(game, c.Undo(), c.Roll("20d6"), c.Check("stealth"), c.Threat()).pile.faces == first


def test_correcting_threat_from_5_to_6_keeps_five_dice_and_adds_one():
    game = pool_game(threat=5)
    five = play(game, c.Threat()).pile.faces
    six = play(game, c.Undo(), c.SetThreat(6), c.Threat()).pile.faces
    assert (len(six), six[:5]) == (6, five)


def test_advantage_given_after_an_undo_keeps_the_first_d20():
    game = start(dice="auto")
    game.do(c.Check("stealth"))
    plain = [roll.faces for roll in happened(game, e.CheckMade)[0].outcome.rolls]
    play(game, c.Undo(), c.Check("stealth", advantage=True))
    assert [roll.faces[:1] for roll in happened(game, e.CheckMade)[0].outcome.rolls] == plain


def test_a_roll_made_twice_and_each_minutes_pool_are_fresh():
    game = pool_game()
    play(game, c.Roll("20d6"), c.Roll("20d6"), c.Turn(), c.Turn())
    assert len({event.rolled.faces for event in happened(game, e.DiceRolled)}) == 2
    assert len({event.pile.faces[:20] for event in happened(game, e.PileRolled)}) == 2


@pytest.mark.parametrize(("edge", "keep"), [("advantage", max), ("disadvantage", min)])
def test_of_two_d20_the_right_one_is_kept(edge, keep):
    game = start(dice="auto")
    game.do(c.Check("arcana", bonus=2, **{edge: True}))
    for roll in happened(game, e.CheckMade)[0].outcome.rolls:
        assert (len(roll.faces), roll.total) == (2, keep(roll.faces) + 2)


def test_a_reroll_is_logged_beside_the_first_roll_and_can_be_undone():
    game = pool_game()
    first = play(game, c.Turn())
    second = play(game, c.Reroll())
    assert (second.seconds, len(second.pile.faces)) == (60, 20)
    assert second.pile.faces != first.pile.faces
    assert len(happened(game, e.PileRolled)) == 2
    assert "rolls that again" in log_text(game, player=True)
    assert play(game, c.Undo()).pile == first.pile
    assert not happened(game, e.Rerolled)


def test_each_reroll_is_fresh_but_undoing_one_buys_nothing():
    game = pool_game()
    second = play(game, c.Threat(), c.Reroll()).pile.faces
    assert play(game, c.Reroll()).pile.faces != second
    assert play(game, c.Undo(), c.Undo(), c.Reroll()).pile.faces == second


def test_there_is_no_reroll_of_a_command_that_rolled_nothing():
    game = pool_game()
    play(game, c.Threat(), c.Note("A draught."))
    assert "roll" in refusal(game, c.Reroll())


def test_a_reroll_takes_back_the_first_rolls_threat_in_the_log():
    game = pool_game(threat=200)
    assert play(game, c.Turn(moves=3), c.Reroll()).threat == 203
    assert [change.by for change in happened(game, e.ThreatChanged)] == [200, 1, 2, -3, 1, 2]
