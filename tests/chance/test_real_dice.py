"""A step waits for typed dice, takes them in any order, and resumes after a restart."""

from itertools import permutations

import pytest

from tenfoot import Do
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import faces, happened, hits, modes, place, play, refusal, restart, start, totals

STEALTH = {"Wren": 15, "Brann": 9, "Odo": 3, "Isa": 4}


def sneaking(**options):
    """The shrine, waiting on its group check."""
    game = start("orc-shrine", threat=6, **options)
    game.do(c.Turn(moves=1))
    return game


def test_a_turn_resumes_after_a_restart_at_each_question(tmp_path):
    game = sneaking(path=tmp_path / "game")
    answers = [("group_check", totals(Odo=3)), ("group_check", totals(Wren=15, Brann=9, Isa=4))]
    for kind, answer in [*answers, ("pool", faces(6, 6, 1, 1, 1, 1, 1)), ("roll", faces(4))]:
        game = restart(game)
        assert (game.status().pending.kind, game.status().seconds) == (kind, 0)
        game.do(answer)
    with game:
        status = game.status()
    assert (status.pending, status.seconds, status.threat, status.feet_moved) == (None, 60, 7, 25)
    assert [(patrol.count, patrol.feet) for patrol in status.patrols] == [(4, 30)]


def test_a_group_check_takes_its_answers_one_at_a_time_in_any_order():
    logs = []
    for order in permutations(STEALTH):
        game = sneaking()
        for done, name in enumerate(order):
            assert set(modes(game)) == set(order[done:])
            game.do(totals(**{name: STEALTH[name]}))
        assert game.status().threat == 7
        logs.append(game.log())
    assert all(log == logs[0] for log in logs)


def test_undo_takes_back_one_answer():
    game = sneaking()
    play(game, totals(Wren=15), totals(Odo=3), c.Undo())
    assert set(modes(game)) == {"Brann", "Odo", "Isa"}
    assert play(game, c.Undo(), c.Undo()).pending is None


def test_bookkeeping_works_while_a_roll_is_awaited_and_keeps_the_answers():
    game = sneaking()
    status = play(game, totals(Wren=15), c.Light("Brann"), c.Timer("Bless", 120), c.Note("Hush."))
    assert (len(status.lights), set(modes(game))) == (1, {"Brann", "Odo", "Isa"})
    status = play(game, totals(Brann=10, Odo=1, Isa=1), hits(0))
    assert (status.lights[0].seconds_left, status.timers[0].seconds_left) == (3540, 60)
    assert len(happened(game, e.Noted)) == 1


@pytest.mark.parametrize("command", [c.Turn(), c.Threat(), c.Continue(), c.Skip(60), c.FightStart()])
def test_play_cannot_go_on_past_an_awaited_roll(command):
    assert "Stealth" in refusal(sneaking(), command)


def test_correcting_threat_changes_the_pool_that_is_awaited():
    assert play(start("orc-shrine", threat=2), c.Threat(), c.SetThreat(4)).pending.dice == 4


def test_leaving_out_the_last_roller_settles_the_check():
    status = play(sneaking(), totals(Wren=15, Brann=12, Odo=1), c.LeaveOut("Isa"))
    assert (status.pending.kind, status.threat) == ("pool", 6)


def test_real_dice_are_chosen_for_each_character_and_for_the_dm():
    game = start("orc-shrine", threat=6, dice="auto")
    play(game, c.SetDice("table", "odo"), c.Threat())
    assert set(modes(game)) == {"Odo"}
    assert play(game, totals(Odo=12)).pending is None
    assert (
        play(game, c.Turn(), c.SetDice("auto"), c.SetDice("table", "DM"), c.Threat()).pending.kind == "pool"
    )


def test_switching_to_automatic_dice_rolls_what_is_awaited():
    status = play(sneaking(), c.SetDice("auto"))
    assert (status.pending, status.seconds) == (None, 60)


def test_roll_it_for_me_gives_the_dice_that_automatic_would():
    game, automatic = sneaking(), sneaking(dice="auto")
    game.do(c.Answer(auto=True, who="Odo"))
    assert set(modes(game)) == {"Wren", "Brann", "Isa"}
    while game.status().pending:
        game.do(c.Answer(auto=True))
    assert game.log() == automatic.log()


def test_typed_d20_faces_get_the_bonus_and_the_edge():
    game = start()
    play(game, c.Check("stealth", ("Wren",), 11, disadvantage=True), faces(17, 4))
    assert happened(game, e.CheckMade)[0].outcome.rolls[0].total == 11


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (faces(7, 1), "no 7"),
        (faces(0, 1), "no 0"),
        (faces(1), "2d6"),
        (faces(1, 1, 1), "2d6"),
        (hits(3), "0 to 2"),
        (hits(-1), "0 to 2"),
        (totals(Wren=3), "faces of 2d6"),
        (c.Answer(), "faces of 2d6"),
    ],
)
def test_a_bad_answer_to_the_pool_is_refused_with_what_would_work(answer, cause):
    game = start("orc-shrine", threat=2)
    game.do(c.Threat())
    assert cause in refusal(game, answer)


@pytest.mark.parametrize("answer", [totals(Nobody=3), totals(Odo=5, Wren=500), hits(1), faces(12)])
def test_a_bad_answer_to_a_group_check_is_refused_whole(answer):
    assert refusal(sneaking(), answer)


def test_an_answer_with_no_question_is_refused():
    assert "nothing to answer" in refusal(start(), hits(0))


def test_any_dice_expression_can_be_typed_in():
    game = start()
    game.do(c.Roll("1d6! + d%"))
    assert "explodes" in refusal(game, faces(6, 2))
    game.do(faces(6, 2, 0))
    assert happened(game, e.DiceRolled)[0].rolled.value == 108


def test_an_expression_without_dice_is_never_asked_for():
    assert play(start(), c.Roll("2 + 3")).pending is None


def test_two_like_results_are_both_reported():
    game = start(place("steps: [{pool: d6, per_hit: {roll: 1d6, 1-6: {say: Drip.}}}]"), threat=2)
    play(game, c.Threat(), hits(2), faces(3))
    assert [entry.event for entry in game.do(faces(3))].count(e.Said("Drip.")) == 1


def test_an_answer_is_never_refused_for_the_orders_waiting_behind_it():
    game = start("orc-shrine")
    status = play(game, c.Turn(moves=1, scout=("Wren",)), c.Leave("Wren"), hits(1))
    assert (status.pending, status.threat) == (None, 1)


def test_a_threat_step_that_spoils_the_orders_still_stands():
    gusty = start(place("steps: [{roll: 1d6, 1-5: , 6: {lights: {torch: 0}}}]"))
    status = play(gusty, c.Light("Brann"), c.Turn(do=(Do("Brann", "douse"),)), faces(6))
    assert (status.pending, status.lights) == (None, [])


def test_a_long_run_asks_minute_by_minute():
    game = start("orc-shrine")
    status = play(game, c.Continue(3), hits(0), hits(1))
    assert (status.seconds, status.threat, status.pending.dice) == (120, 1, 1)
    assert (play(game, hits(0)).seconds, game.status().pending) == (180, None)
