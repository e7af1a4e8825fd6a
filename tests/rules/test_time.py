"""One clock drives lights, timers and alarms."""

import pytest

from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.model.units import parse_duration
from tests.playing import faces, hits, log_text, logged, play, refusal, restart, sight, start, task, totals


def what_fell_due(game):
    return [
        (entry.at, entry.event.what)
        for entry in logged(game, e.LightChanged | e.TimerChanged)
        if entry.event.what in ("low", "out", "ended")
    ]


@pytest.mark.parametrize(
    ("text", "seconds"), [("3 rounds", 18), ("10 rounds", 60), ("1m", 60), ("1 turn", 600), ("1h", 3600)]
)
def test_a_combat_round_is_6_seconds_and_a_turn_10_minutes(text, seconds):
    assert parse_duration(text) == seconds


def test_an_exploration_round_is_a_minute_whatever_is_done_in_it():
    game = start()
    assert [play(game, turn).seconds for turn in (c.Turn(), c.Turn(moves=10), task("Odo", "listen"))] == [
        60,
        120,
        180,
    ]


def test_the_same_clock_runs_in_and_out_of_fights():
    game = start(dice="auto")
    play(game, c.Light("Brann"), c.Timer("Bless", 60), c.FightStart(), *[c.FightRound()] * 3)
    assert game.status().timers[0].seconds_left == 42
    status = play(game, c.FightEnd(), c.Turn())
    assert (status.seconds, status.timers, status.lights[0].seconds_left) == (78, [], 3522)
    assert what_fell_due(game) == [(60, "ended")]


def test_something_with_60_seconds_left_is_over_when_the_minute_ends():
    status = play(
        start(), c.Timer("Bless", 60), c.Timer("Haste", 61), c.Light("Odo", seconds_left=60), c.Turn()
    )
    assert ([(timer.name, timer.seconds_left) for timer in status.timers], status.lights) == (
        [("Haste", 1)],
        [],
    )


def test_what_falls_due_in_a_jump_happens_once_in_order_at_its_own_time():
    game = start()
    play(game, c.Timer("Late", 5000), c.Light("Odo"), c.Alarm("Gong", after=90), c.Skip(7200), c.Skip(7200))
    assert what_fell_due(game) == [(90, "ended"), (3300, "low"), (3600, "out"), (5000, "ended")]


def test_a_light_warns_once_at_5_minutes_left():
    game = start()
    assert not play(game, c.Light("Odo"), c.Skip(54 * 60)).lights[0].low
    assert play(game, c.Turn()).lights[0].low
    play(game, c.Turn(), c.TendLight("douse"), c.TendLight("relight"), c.Turn())
    assert what_fell_due(game) == [(3300, "low")]


def test_a_light_warns_once_though_the_clock_jumps_the_mark():
    game = start(rules={"warn_at": 360})
    play(game, c.Light("Odo", seconds_left=720), c.Skip(600), c.Turn())
    assert what_fell_due(game) == [(360, "low")]


def test_a_warning_set_to_zero_stays_zero_after_a_restart(tmp_path):
    game = start(path=tmp_path / "game")
    game.do(c.SetRules({"warn_at": 0}))
    with restart(game) as game:
        assert play(game, c.Light("Odo"), c.Skip(3600)).warn_at == 0
        assert what_fell_due(game) == [(3600, "out")]


def test_an_alarm_and_a_torch_each_stop_a_safe_long_rest_once():
    game = start("orc-shrine")
    play(game, c.SetSafe(True), c.Light("Odo"), c.Alarm("Gong", at=25 * 60), task("all", "long-rest"))
    assert [play(game, c.Continue()).seconds // 60 for _ in range(4)] == [25, 55, 60, 480]
    assert what_fell_due(game) == [(1500, "ended"), (3300, "low"), (3600, "out")]
    assert not logged(game, e.PileRolled)


def test_the_time_of_day_follows_the_clock_and_can_be_set():
    game = start("orc-shrine")
    assert play(game, c.Skip(14 * 60)).clock.time_of_day == "9:14 pm"
    assert play(game, c.SetTime(23 * 3600), c.Skip(5400)).clock.time_of_day == "12:30 am"
    assert play(game, c.Alarm("Dawn", time_of_day=6 * 3600)).timers[0].seconds_left == 5.5 * 3600


def test_an_alarm_in_the_past_is_refused():
    game = start()
    game.do(c.Skip(600))
    assert "has passed" in refusal(game, c.Alarm("Gong", at=300))


def test_a_timer_can_be_cast_again_or_ended_early():
    game = start()
    timers = play(game, c.Timer("Bless", 120), c.Turn(), c.Timer("bless", 120)).timers
    assert [timer.seconds_left for timer in timers] == [120]
    assert play(game, c.EndTimer("BLESS")).timers == []


def test_one_undo_brings_back_a_torch_and_a_spell_and_takes_away_a_patrol():
    game = start("orc-shrine", threat=2)
    play(game, c.Light("Odo", seconds_left=60), c.Timer("Bless", 60))
    before = game.game, game.player_status(), game.log()
    status = play(game, c.Turn(), hits(2), faces(3))
    assert (status.lights, status.timers, len(status.patrols)) == ([], [], 1)
    play(game, c.Undo(), c.Undo(), c.Undo())
    assert (game.game, game.player_status(), game.log()) == before

    game.do(c.SetDice("auto"))
    assert play(game, c.SetThreat(200), c.Turn()).patrols
    status = play(game, c.Undo())
    assert (len(status.lights), len(status.timers), status.patrols) == (1, 1, [])
    assert set(sight(game.player_status()).values()) == {"bright"}
    assert "goes out" not in log_text(game, player=True)


def test_a_search_that_ends_inside_a_jump_waits_for_its_dice_and_the_jump_goes_on():
    game = start("orc-shrine")
    play(game, c.SetSafe(True), c.Light("Odo"), task("Odo", "search-room", "Entry hall"))
    assert play(game, c.Skip(3600)).seconds == 600
    assert play(game, totals(Odo=20)).seconds == 3660
    assert what_fell_due(game) == [(3300, "low"), (3600, "out")]


@pytest.mark.parametrize(("hour", "hours_left"), [(23, [1]), (18, [6]), (1, [23]), (0, [])])
def test_an_alarm_for_a_time_of_day_follows_the_clock(hour, hours_left):
    game = start()
    play(game, c.SetTime(21 * 3600), c.Alarm("Midnight", time_of_day=0), c.Alarm("Gong", after=60))
    timers = play(game, c.SetTime(hour * 3600)).timers
    assert [timer.seconds_left for timer in timers] == [60, *(3600 * hours for hours in hours_left)]


@pytest.mark.parametrize(
    ("kind", "left"), [("public", [120, 180]), ("secret", [60, 180]), ("alarm", [60, 120])]
)
def test_timers_of_one_name_are_told_apart_by_kind(kind, left):
    game = start()
    play(game, c.Timer("Curse", 60), c.Timer("Curse", 120, secret=True), c.Alarm("Curse", after=180))
    assert "alarm or public or secret" in refusal(game, c.EndTimer("Curse"))
    assert [timer.seconds_left for timer in play(game, c.EndTimer("curse", kind)).timers] == left
