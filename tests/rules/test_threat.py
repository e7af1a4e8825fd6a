"""Goals, threat and the threat step."""

import pytest

from tenfoot import Goal, forecast
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import faces, happened, hits, log_text, place, play, refusal, start, totals

BY_COUNT = "steps: [{pool: d6, by_count: {1: {threat: +1}, 2: {threat: +10}, 3+: {threat: +100}}}]"
PER_HIT = """
steps:
  - pool: d6
    per_hit: {roll: 1d6, 1-3: {threat: +1}, 4: {patrol: ghouls}, 5: {say: A moan., threat: -1}, 6: Drip.}
patrols:
  ghouls: {creature: ghoul, number: 2, extra: {from_threat: 4, number: 3}}
"""


def test_players_see_goals_added_advanced_and_completed():
    game = start("orc-shrine")
    play(game, c.ChangeGoal(), c.AddGoal(Goal("Free the smith")))
    goals = game.player_status().goals
    assert [(goal.name, goal.done, goal.complete) for goal in goals] == [
        ("Take the gem", 1, False),
        ("Free the smith", 0, False),
    ]
    play(game, c.ChangeGoal("complete", "smith"), c.ChangeGoal(), c.ChangeGoal())
    assert [goal.complete for goal in game.player_status().goals] == [True, True]


def test_threat_starts_at_0_unless_the_location_or_the_dm_says_otherwise():
    tense = place("threat: {start: 4}")
    games = start(), start(tense), start(tense, threat=9), start(tense, threat=0)
    assert [game.status().threat for game in games] == [0, 4, 9, 0]


def test_threat_never_falls_by_itself():
    assert play(start(threat=5), c.Continue(), c.SetSafe(True), c.Continue(), c.Skip(86400)).threat == 5


def test_threat_stays_within_0_to_999():
    assert play(start(threat=995), c.Turn(moves=10)).threat == 999
    assert play(start(place("steps: [{threat: -5}]"), threat=2), c.Threat()).threat == 0
    assert "0 to 999" in refusal(start(), c.SetThreat(1000))
    assert "0 to 999" in refusal(start(), c.SetThreat(-1))


def test_a_threshold_sees_threat_before_the_clamp():
    location = place(
        "steps: [{threat: -5}]\nthresholds: [{below: 0, set_threat: 20}, {at: 0, set_threat: 3}]"
    )
    assert [play(start(location, threat=threat), c.Threat()).threat for threat in (4, 5, 6)] == [20, 3, 1]


def test_each_change_of_threat_is_logged_with_its_reason():
    game = start("orc-shrine")
    play(game, c.Turn(moves=3), hits(1), c.SetThreat(by=2, reason="Odo sneezed"))
    changes = [line for line in game.log() if line.threat]
    assert [line.threat for line in changes] == [1, 2, 2]
    for line, reason in zip(changes, ("One six", "3 moves", "Odo sneezed"), strict=True):
        assert reason in line.text


@pytest.mark.parametrize(
    ("show", "threat", "name", "pile"),
    [("named", 3, "Orc patrols", (6, 2)), ("unexplained", 3, None, (6, 2)), ("hidden", None, None, None)],
)
def test_players_see_the_pile_named_unexplained_or_not_at_all(show, threat, name, pile):
    game = start(place("procedure: orc-shrine\nthreat: {name: Orc patrols}"), threat=2)
    play(game, c.SetShow(show), c.Threat(), faces(6, 2))
    view = game.player_status()
    assert (view.threat, view.threat_name, view.pile and view.pile.faces) == (threat, name, pile)
    assert ("Voices" in view.cue + log_text(game, player=True)) == (show == "named")


def test_a_cue_is_read_out_once_as_threat_reaches_it():
    game = start(place("cues: {2: Warm ashes., 4: A drum.}"))
    assert [play(game, c.Turn(moves=2)).cue for _ in range(3)] == ["", "Warm ashes.", "Warm ashes."]
    assert "A drum." in play(game, c.Turn(moves=2)).cue
    assert [line.text for line in game.log() if line.aloud] == ["Warm ashes.", "A drum."]


def test_the_cue_on_show_is_not_an_old_one():
    game = start(place("cues: {1: Warm ashes., 2: A drum.}"))
    assert play(game, c.Turn(moves=2), c.Turn(moves=2), c.Turn()).cue == "A drum."


def test_the_first_round_has_a_threat_step_and_no_round_has_two():
    game = start("orc-shrine")
    assert play(game, c.Threat(), hits(0)).seconds == 0
    assert "turn" in refusal(game, c.Threat())
    assert (play(game, c.Turn()).pending, len(happened(game, e.PileRolled))) == (None, 1)


def test_a_round_is_the_threat_step_then_the_turn_then_patrols_moving():
    game = start("orc-shrine", threat=2)
    play(game, c.Turn(moves=2), hits(2), faces(1))
    kinds = [type(event) for event in happened(game, e.PileRolled | e.Moved | e.PatrolChanged)]
    assert kinds == [e.PileRolled, e.PatrolChanged, e.Moved, e.PatrolChanged]


def test_steps_run_in_order_and_each_is_judged_when_reached():
    steps = "steps: [{from_threat: 1, say: Early.}, {threat: +1}, {from_threat: 1, say: Late.}, {say: Last.}]"
    game = start(place(steps))
    game.do(c.Threat())
    assert [event.text for event in happened(game, e.Said)] == ["Late.", "Last."]


def test_the_pool_is_a_d6_for_each_point_of_threat_and_none_at_0():
    pending = play(start(place(BY_COUNT), threat=7), c.Threat()).pending
    assert (pending.dice, pending.sides) == (7, 6)
    status = play(start(place(BY_COUNT)), c.Threat())
    assert (status.pending, status.pile, status.phase) == (None, None, "turn")


@pytest.mark.parametrize(
    ("shown", "rise"),
    [((5, 5, 1, 4), 0), ((6, 5, 5, 5), 1), ((6, 1, 6, 1), 10), ((6, 6, 6, 1), 100), ((6, 6, 6, 6), 100)],
)
def test_the_count_of_sixes_picks_one_row_and_rows_do_not_add_up(shown, rise):
    assert play(start(place(BY_COUNT), threat=4), c.Threat(), faces(*shown)).threat == 4 + rise


def test_the_general_rule_consults_the_table_once_for_each_hit():
    game = start(place(PER_HIT), threat=3)
    status = play(game, c.Threat(), hits(3), faces(6), faces(5), faces(4))
    assert (status.pending, status.threat, len(status.patrols)) == (None, 2, 1)
    assert [event.text for event in happened(game, e.Said)] == ["Drip.", "A moan."]


@pytest.mark.parametrize(("threat", "first_roll", "ghouls"), [(3, 1, 2), (4, 5, 5)])
def test_all_results_of_a_roll_are_judged_at_the_threat_it_was_made_with(threat, first_roll, ghouls):
    status = play(start(place(PER_HIT), threat=threat), c.Threat(), hits(2), faces(first_roll), faces(4))
    assert status.patrols[0].count == ghouls


def test_a_group_check_step_has_a_result_for_passing_too():
    game = start(place("steps: [{group_check: stealth, dc: 10, on_success: {threat: -1}}]"), threat=3)
    assert play(game, c.Threat(), totals(Wren=10, Brann=10, Odo=1, Isa=1)).threat == 2


def test_a_result_can_spoil_stock_and_the_odds_notice():
    damp = place("steps: [{supplies: {torch: -4, rope: 1}}]")
    game = start(damp)
    assert play(game, c.Turn()).supplies == {"torches": 2, "oil": 2, "rope": 1}
    assert play(game, c.Turn()).supplies["torches"] == 0
    assert forecast(game.game, minutes=2).method == "simulation"
