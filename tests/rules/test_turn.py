"""The group turn: moves, actions, their cost, and the two roles."""

import pytest

from tenfoot import Do, Hazard
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import BRANN, happened, modes, place, play, refusal, start, totals

LOOKOUT = "light: bright\nsteps: [{group_check: perception, dc: 10}]"


def listens(who, times):
    return (Do(who, "listen"),) * times


def pit_ahead(feet=30):
    game = start(place("light: bright"))
    game.do(c.AddHazard(Hazard("Pit", dc=12), ahead=feet))
    return game


@pytest.mark.parametrize(
    ("moves", "actions", "threat"), [(0, 0, 0), (1, 1, 0), (2, 0, 1), (0, 2, 1), (3, 4, 5), (10, 10, 18)]
)
def test_the_first_move_and_action_are_free_and_each_further_one_adds_1(moves, actions, threat):
    status = play(start(), c.Turn(moves=moves, do=listens("Odo", actions)))
    assert (status.threat, status.last_turn.moves, status.last_turn.actions) == (threat, moves, actions)


@pytest.mark.parametrize("turn", [c.Turn(moves=11), c.Turn(moves=-1), c.Turn(feet=251), c.Turn(actions=11)])
def test_a_turn_has_10_moves_and_10_actions_at_most(turn):
    assert "10" in refusal(start("orc-shrine"), turn)


def test_a_group_goes_at_its_slowest_members_speed():
    assert play(start(), c.Turn(moves=3)).feet_moved == 75
    assert play(start(characters=[BRANN]), c.Turn(moves=3)).feet_moved == 90


def test_the_partys_actions_are_the_most_things_that_any_one_character_does():
    status = play(start(), c.Turn(do=listens("all", 1) + listens("Odo", 2) + listens("Isa", 1)))
    assert (status.last_turn.actions, status.threat) == (3, 2)


def test_the_dm_can_call_for_more_actions_but_not_fewer():
    assert play(start(), c.Turn(do=listens("all", 1), actions=2)).threat == 1
    assert play(start(), c.Turn(do=listens("Odo", 3), actions=1)).threat == 2


def test_a_minute_holds_one_lock_or_ten_listens_and_moving_uses_none_of_it():
    lock = Do("Wren", "pick-lock")
    assert play(start(), c.Turn(moves=10, do=(lock, *listens("Odo", 10)))).seconds == 60
    assert "66 seconds" in refusal(start(), c.Turn(do=(lock, *listens("Wren", 1))))
    assert "66 seconds" in refusal(start(), c.Turn(do=listens("Odo", 11)))
    assert "120 seconds" in refusal(start(), c.Turn(do=(lock, lock)))


@pytest.mark.parametrize("role", ["scout", "watch"])
def test_a_role_takes_the_place_of_all_other_actions(role):
    assert "Wren" in refusal(start(), c.Turn(moves=1, do=listens("Wren", 1), **{role: ("Wren",)}))
    assert play(start(), c.Turn(moves=1, do=listens("Odo", 1), **{role: ("Wren",)})).threat == 0


def test_nobody_both_scouts_and_watches():
    assert "Pick one" in refusal(start(), c.Turn(scout=("Wren",), watch=("wren",)))


def test_both_roles_are_allowed_while_the_party_stands_still():
    status = play(start(), c.Turn(scout=("Wren",), watch=("Odo",)))
    assert [character.role for character in status.characters] == ["scout", None, "watch", None]


def test_a_scout_makes_no_routine_checks():
    game = pit_ahead(100)
    assert play(game, c.Turn(moves=2, scout=("Wren",))).seconds == 60
    assert not happened(game, e.CheckMade)


def test_a_scouts_success_springs_nothing_and_leaves_the_minute_to_plan_again():
    game = pit_ahead()
    status = play(game, c.Turn(moves=2, scout=("Odo",), do=listens("Isa", 3)), totals(Odo=12))
    assert (status.phase, status.seconds, status.feet_moved, status.threat) == ("replan", 0, 30, 1)
    assert (status.hazards[0].status, status.hazards[0].known) == ("set", True)
    assert "done" not in [event.what for event in happened(game, e.TaskChanged)]
    status = play(game, c.Turn(moves=1))
    assert (status.seconds, status.feet_moved, status.last_turn.moves, status.threat) == (60, 55, 3, 2)


def test_the_rest_of_a_replanned_minute_has_only_what_is_left_of_it():
    game = pit_ahead()
    play(game, c.Turn(moves=2, scout=("Odo",)), totals(Odo=12))
    assert "200 ft" in refusal(game, c.Turn(moves=9))
    assert "Odo" in refusal(game, c.Turn(do=listens("Odo", 1)))
    assert "turn" in refusal(game, c.Threat())


def test_a_scouts_failure_springs_it():
    status = play(pit_ahead(), c.Turn(moves=2, scout=("Odo",)), totals(Odo=11))
    assert (status.hazards[0].status, status.seconds) == ("sprung", 60)


def test_with_several_scouts_one_success_is_enough():
    status = play(pit_ahead(), c.Turn(moves=2, scout=("Odo", "Wren", "Isa")), totals(Odo=1, Wren=1, Isa=12))
    assert (status.hazards[0].status, status.phase) == ("set", "replan")


def test_a_watcher_has_advantage_on_perception_in_the_next_threat_step_and_no_later():
    game = start(place(LOOKOUT))
    play(game, c.Turn(watch=("Odo",)), c.Answer(auto=True), c.Turn())
    assert modes(game) == {"Wren": "normal", "Brann": "normal", "Odo": "advantage", "Isa": "normal"}
    play(game, c.Answer(auto=True), c.Threat())
    assert modes(game)["Odo"] == "normal"


def test_a_watcher_has_advantage_on_initiative_in_a_fight_that_opens_in_the_next_threat_step():
    game = start()
    play(game, c.Turn(watch=("Odo",)), c.Threat(), c.FightStart())
    assert [name for name, mode in modes(game).items() if mode == "advantage"] == ["Odo"]


def test_watching_helps_no_other_skill():
    game = start()
    play(game, c.Turn(watch=("Odo",)), c.Check("stealth", ("Odo",)))
    assert modes(game) == {"Odo": "normal"}


def test_a_watcher_stays_on_watch_through_a_replanned_minute():
    game = pit_ahead()
    play(game, c.Turn(moves=2, scout=("Wren",), watch=("Odo",)), totals(Wren=20), c.Turn(), c.FightStart())
    assert modes(game)["Odo"] == "advantage"


def test_haste_lands_when_the_turn_is_committed_and_feeds_the_next_pool():
    game = start("orc-shrine")
    assert (game.preview(c.Turn(moves=4)).threat, game.status().threat) == (3, 0)
    assert play(game, c.Turn(moves=4)).pending.dice == 1
    assert play(game, c.Answer(hits=0), c.Threat()).pending.dice == 3


def test_a_turn_cut_short_pays_only_for_the_moves_made():
    status = play(pit_ahead(60), c.Turn(moves=9), totals(Wren=1))
    assert (status.feet_moved, status.last_turn.moves, status.threat) == (60, 3, 2)


def test_the_preview_says_when_no_turn_can_be_taken():
    game = start()
    assert play(game, c.FightStart()).pending
    assert game.preview(c.Turn()).problem
    game.do(c.Answer(auto=True))
    assert "fight" in game.preview(c.Turn()).problem


def test_continue_after_a_scouts_warning_finishes_the_minute_at_the_pace_ordered():
    game = pit_ahead()
    play(game, c.Turn(moves=2, scout=("Odo",)), totals(Odo=12))
    status = play(game, c.Continue(1))
    assert (status.seconds, status.last_turn.moves, status.threat) == (60, 2, 1)
