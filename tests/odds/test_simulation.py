from contextlib import suppress
from statistics import mean

import pytest
from pytest import approx

from tenfoot import Character, Party, Refused, forecast, simulate
from tenfoot import commands as c
from tenfoot.files import bundled_locations
from tenfoot.model.orders import Orders
from tenfoot.odds import Stage, runs
from tenfoot.odds.runs import fresh_runs
from tenfoot.odds.start import starting_game
from tenfoot.rules.turn import take_again
from tests.odds.parties import PARTY, RUNAWAY, SHRINE
from tests.playing import RandomPlayer, bundled, place, play, start

KEYS = ("mean_threat", "patrol_chance", "mean_patrols", "mean_creatures")
ALONE = Party((Character("Ada"),))


@pytest.mark.parametrize(
    ("location", "asked"),
    [
        *[(bundled(name), {"minutes": bundled(name).round_seconds // 4}) for name in bundled_locations()],
        (SHRINE, {"minutes": 10, "moves": 3, "levers": ["garrison"]}),
        (
            SHRINE,
            {"plan": "run 300 ft, rest in a safe place, search a room", "levers": ["cooling", "slow-threat"]},
        ),
        (RUNAWAY, {"minutes": 15, "threat": 4}),
    ],
)
def test_simulation_comes_within_its_interval_of_the_exact_odds(location, asked):
    played, exact = simulate(location, PARTY, runs=400, seed=1, **asked), forecast(location, PARTY, **asked)
    assert [row.minute for row in played.by_minute] == [row.minute for row in exact.by_minute]
    for key in KEYS:
        low, high = played.intervals[key]
        # Forty figures are checked, so each gets twice its 95% interval.
        assert getattr(played, key) == approx(getattr(exact, key), abs=high - low + 1e-9)
        assert getattr(played.by_minute[-1], key) == getattr(played, key)


def test_about_19_intervals_in_20_hold_the_true_figure():
    coin = place("steps: [{roll: 1d2, 1: {threat: +1}, 2: {patrol: rats}}]\npatrols: {rats: {creature: rat}}")
    intervals = [simulate(coin, ALONE, 1, runs=50, seed=seed).intervals for seed in range(200)]
    for key in ("mean_threat", "patrol_chance"):
        assert 0.89 <= mean(each[key][0] <= 0.5 <= each[key][1] for each in intervals) <= 0.99


def test_a_seed_gives_one_answer_on_any_number_of_cores():
    told = []
    alone = simulate(SHRINE, PARTY, 12, runs=2001, seed=7, progress=told.append)
    assert simulate(SHRINE, PARTY, 12, runs=2001, seed=7, cores=2) == alone
    assert (sum(told), len(told) >= 8) == (2001, True)
    assert (
        simulate(SHRINE, PARTY, 12, runs=50, seed=7).by_minute
        != simulate(SHRINE, PARTY, 12, runs=50, seed=-7).by_minute
    )


@pytest.mark.parametrize("name", bundled_locations())
def test_a_turn_that_is_taken_again_leaves_the_game_as_playing_it_in_full_does(name, monkeypatch):
    def state_after(game, fight_rounds):
        (run,) = fresh_runs(game, 1, fight_rounds=fight_rounds)
        for orders in (game.state.orders, Orders(moves=game.setting.rules.movement.max_moves), Orders()):
            run.go(orders, run.site.safe, 12)
        return run.state, run.by_round

    game, player, again = start(name, dice="auto"), RandomPlayer(len(name)), []
    monkeypatch.setattr(runs, "take_again", lambda *args: again.append(take_again(*args)))
    for number in range(15):
        with suppress(Refused):
            game.do(player.command(game))
        now = starting_game(game.game)
        quick = state_after(now, number % 2)
        with monkeypatch.context() as patch:
            patch.setattr(runs.Run, "on_a_course", lambda _: True)
            assert quick == state_after(now, number % 2)
    assert again


def test_a_single_run_has_no_intervals():
    played = simulate(place("steps: [{threat: +1}]"), ALONE, 5, runs=1)
    assert (played.mean_threat, played.intervals) == (5, {})


def test_each_round_of_a_fight_adds_its_threat():
    guarded = place("""
steps: [{patrol: guards, every: 5}]
patrols: {guards: {creature: guard, number: 2, feet_away: 60, feet_per_round: 30}}
fight: {threat_per_round: 1, threat_at_end: 10}
""")
    played = simulate(guarded, PARTY, 11, runs=2, fight_rounds=3)
    assert [row.mean_threat for row in played.by_minute] == [0] * 5 + [13] * 5 + [26]
    assert (played.mean_fights, played.mean_creatures) == (2, 4)
    assert simulate(guarded, PARTY, 11, runs=2).mean_threat == 0


def test_a_torch_is_replaced_every_hour_while_the_stock_lasts():
    watchful = place("steps: [{group_check: perception, dc: 1, on_failure: {threat: +1}}]")
    played = simulate(watchful, Party(ALONE.characters, {"torches": 3}), 200, runs=2)
    assert (played.mean_torches, played.mean_threat) == (2, 20)


def test_the_cautious_distance_shrinks_when_a_result_puts_the_torch_out():
    draughty = place("steps: [{every: 4, lights: {torch: 0}}]")
    played = simulate(
        draughty,
        Party(ALONE.characters, {"torches": 2}),
        runs=2,
        plan=[Stage(Orders(gait="cautious"), minutes=6)],
    )
    assert [row.mean_threat for row in played.by_minute] == [1, 2, 3, 3, 4, 5]


@pytest.mark.parametrize(
    ("orders", "sprung"),
    [(Orders(moves=1), 0.5), (Orders(moves=1, scout=("Ada",)), 0.5), (Orders(moves=10), 1)],
)
def test_a_trap_on_the_way_is_sprung_unless_it_is_spotted(orders, sprung):
    trapped = place("hazards: {Pit: {dc: 11, at_feet: 100, threat: +50}}\nrules: {haste_threat: 0}")
    played = simulate(trapped, ALONE, runs=400, plan=[Stage(orders, minutes=6)])
    assert played.mean_sprung == approx(sprung, abs=0.08)
    assert played.mean_threat == approx(50 * played.mean_sprung)


def test_a_game_under_way_can_be_played_on_even_from_a_fight():
    game = start(place("steps: [{threat: +1}]"), threat=5)
    assert simulate(game.game, minutes=3, runs=2).mean_threat == 8
    play(game, c.SetDice("auto"), c.FightStart())
    played = simulate(game.game, minutes=3, runs=2)
    assert (played.mean_threat, "The fight ends now." in played.assumptions) == (8, True)


@pytest.mark.parametrize(
    "asked", [{"runs": 0}, {"runs": 10**9}, {"fight_rounds": -1}, {"cores": 0}, {"minutes": 10**6}]
)
def test_a_simulation_out_of_bounds_is_refused(asked):
    with pytest.raises(Refused, match=r"[0-9]"):
        simulate(SHRINE, PARTY, **asked)
