"""Checks and group checks."""

import pytest

from tenfoot import Character
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import BRANN, WREN, faces, happened, log_text, modes, play, refusal, start, totals

SNEAK = c.Check("stealth", dc=10, group=True)


def passed(game):
    return happened(game, e.CheckMade)[-1].outcome.passed


@pytest.mark.parametrize(("size", "enough"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_group_passes_when_at_least_half_meet_the_dc(size, enough):
    names = "ABCDEF"[:size]
    for passing in (enough - 1, enough):
        game = start(characters=map(Character, names))
        play(game, SNEAK, totals(**{name: 10 if i < passing else 9 for i, name in enumerate(names)}))
        assert passed(game) == (passing == enough)


def test_a_natural_1_or_20_is_nothing_special():
    game = start()
    play(game, c.Check("stealth", ("Wren",), 8), faces(1))
    assert passed(game)
    play(game, c.Check("stealth", ("Odo",), 20), faces(20))
    assert not passed(game)


def test_an_expert_gives_everyone_without_expertise_advantage():
    game = start(characters=(WREN, BRANN, Character("Tam", expertise=("Stealth",))))
    game.do(SNEAK)
    assert modes(game) == {"Wren": "normal", "Brann": "advantage", "Tam": "normal"}


@pytest.mark.parametrize("check", [c.Check("athletics", dc=10, group=True), c.Check("stealth", dc=10)])
def test_expertise_helps_only_in_a_group_check_of_that_skill(check):
    game = start()
    game.do(check)
    assert set(modes(game).values()) == {"normal"}


def test_any_advantage_and_any_disadvantage_cancel_however_many_sources_each_has():
    game = start(characters=(WREN, Character("Brann", disadvantage=("stealth",), advantage=("stealth",))))
    game.do(c.Check("stealth", dc=10, group=True, advantage=True))
    assert modes(game) == {"Wren": "advantage", "Brann": "normal"}


def test_armour_gives_disadvantage_and_the_log_says_why():
    game = start(characters=[Character("Brann", disadvantage=("stealth",))])
    game.do(SNEAK)
    assert modes(game) == {"Brann": "disadvantage"}
    game.do(c.Answer(auto=True))
    assert "armour" in log_text(game)


def test_someone_left_out_neither_rolls_nor_lends_their_expertise():
    game = start()
    play(game, c.LeaveOut("Wren"), SNEAK)
    assert modes(game) == {"Brann": "normal", "Odo": "normal", "Isa": "normal"}
    play(game, c.LeaveOut("Wren", out=False))
    assert len(modes(game)) == 4


def test_a_skills_number_is_the_whole_bonus_and_a_missing_one_is_0():
    rollers = play(start(), c.Check("Thieves' Tools", ("wren", "BRANN"))).pending.rollers
    assert [(roller.name, roller.bonus) for roller in rollers] == [("Wren", 7), ("Brann", 0)]


def test_a_check_with_a_wrong_name_or_a_group_check_with_no_dc_is_refused():
    assert "Wren" in refusal(start(), c.Check("stealth", ("Wern",)))
    assert "DC" in refusal(start(), c.Check("stealth", group=True))
