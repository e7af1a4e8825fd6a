from math import comb

import pytest
from pytest import approx

from tenfoot import Character, Party, Refused, forecast
from tenfoot import commands as c
from tenfoot.model.orders import Orders
from tenfoot.odds import Stage, TooMuchWork
from tests.odds.parties import PARTY, RUNAWAY, SHRINE, figures, two_sixes
from tests.playing import bundled, hits, place, play, start, task


@pytest.mark.parametrize(
    ("moves", "rounds", "threat", "chance", "patrols", "orcs"),
    [
        (1, 10, 1.942, 0.0963364600, 0.1223, 0.428),
        (1, 60, 16.326, 0.9985077867, 34.9902, 194.690),
        (1, 480, 37.442, 1, 803.6567, 5190.368),
        (3, 10, 22.586, 0.9999216717, 7.6148, 44.467),
        (3, 60, 123.620, 1, 106.1622, 685.025),
    ],
)
def test_the_shrine_has_its_reference_values(moves, rounds, threat, chance, patrols, orcs):
    odds = forecast(SHRINE, PARTY, rounds, moves)
    assert odds.mean_threat == approx(threat, abs=5e-4)
    assert odds.patrol_chance == approx(chance, abs=5e-11)
    assert odds.mean_patrols == approx(patrols, abs=5e-5)
    assert odds.mean_creatures == approx(orcs, abs=5e-4)
    assert [row.minute for row in odds.by_minute] == list(range(1, rounds + 1))
    assert figures(odds.by_minute[-1]) == figures(odds)
    assert odds.pruned < 1e-13


def test_the_group_check_fails_as_often_as_the_rules_say():
    odds = forecast(SHRINE, PARTY, 1, threat=6, every_result=True)
    assert {each.name: each.chance for each in odds.results}["a failed Stealth check"] == approx(
        0.01494671875
    )


@pytest.mark.parametrize(("threat", "chance"), [(2, 1 / 36), (3, 2 / 27), (5, two_sixes(5))])
def test_one_roll_brings_a_patrol_on_two_sixes(threat, chance):
    assert forecast(SHRINE, PARTY, 1, threat=threat).patrol_chance == approx(chance)


def test_an_idle_party_has_met_a_patrol_by_minute_20_more_often_than_not():
    odds = forecast(SHRINE, PARTY, 60, moves=0)
    assert [round(100 * odds.by_minute[minute - 1].patrol_chance) for minute in (10, 20, 30)] == [10, 54, 86]
    assert odds.first_patrol_minute == 20
    assert sum(row.first_patrol for row in odds.by_minute) == approx(odds.patrol_chance)


def test_threat_that_rises_on_a_coin_has_the_binomial_spread_and_band():
    last = forecast(place("steps: [{roll: 1d2, 1: {threat: +1}, 2: Nothing.}]"), PARTY, 20).by_minute[-1]
    assert last.threat_chances == approx([comb(20, heads) / 2**20 for heads in range(21)])
    assert (last.threat_low, last.threat_high) == (6, 14)


def test_threat_stops_at_999():
    odds = forecast(SHRINE, PARTY, 120, moves=10)
    assert (odds.mean_threat, odds.by_minute[-1].threat_low) == (approx(999), 999)


def test_the_number_of_patrols_is_counted_on_request():
    assert forecast(SHRINE, PARTY, 10).patrol_counts is None
    counts = forecast(bundled("wandering-monsters"), PARTY, 120, count_patrols=True).patrol_counts
    assert counts == approx([comb(6, met) * 5 ** (6 - met) / 6**6 for met in range(7)])
    odds = forecast(SHRINE, PARTY, 60, count_patrols=True)
    assert odds.patrol_counts[0] == approx(1 - 0.9985077867, abs=1e-10)
    assert sum(met * chance for met, chance in enumerate(odds.patrol_counts)) == approx(34.9902, abs=5e-5)


class TestOtherProcedures:
    def test_wandering_monsters_come_once_in_two_hours_and_only_on_even_turns(self):
        odds = forecast(bundled("wandering-monsters"), PARTY, 120, moves=10, every_result=True)
        assert odds.mean_patrols == approx(1)
        assert [(row.minute, row.mean_patrols) for row in odds.by_minute[:3]] == [
            (10, 0),
            (20, approx(1 / 6)),
            (30, approx(1 / 6)),
        ]
        attack = next(each for each in odds.results if "attack" in each.name)
        assert attack.chance == approx(1 - (1 - 1 / 6 / 36) ** 6)

    def test_the_tension_pool_is_rolled_at_six_dice_and_emptied(self):
        odds = forecast(bundled("tension-pool"), PARTY, 60)
        assert [row.mean_threat for row in odds.by_minute] == approx([1, 2, 3, 4, 5, 0])
        assert [row.patrol_chance for row in odds.by_minute] == approx([0] * 5 + [0.665], abs=2e-4)

    def test_a_second_move_adds_its_tension_die_and_rolls_none(self):
        assert figures(forecast(bundled("tension-pool"), PARTY, 30, moves=2))[:3] == approx((3, 0, 0))

    def test_each_reckless_turn_adds_a_tension_die_and_rolls_them_all(self):
        assert figures(forecast(bundled("tension-pool"), PARTY, 30, moves=10))[:3] == approx(
            (3, 1 - (5 / 6) ** 6, sum(1 - (5 / 6) ** dice for dice in (1, 2, 3)))
        )

    def test_the_underclock_takes_about_5_86_rolls_an_encounter(self):
        rows = forecast(bundled("underclock"), PARTY, 3000).by_minute
        assert 1 / (rows[-1].mean_patrols - rows[-2].mean_patrols) == approx(5.86, abs=0.005)

    @pytest.mark.parametrize("turns", [6, 7, 60])
    def test_the_hazard_dies_4_to_6_count_from_the_seventh_turn(self, turns):
        odds, late = forecast(bundled("hazard-die"), PARTY, 10 * turns), turns - 6
        assert (odds.method, odds.mean_patrols) == ("exact", approx(turns / 6))
        assert {each.name: 1 - each.chance for each in odds.results} == approx(
            dict.fromkeys(("clue", "local change"), (5 / 6) ** turns)
            | dict.fromkeys(("fatigue", "torch runs out"), (5 / 6) ** late)
            | {"lantern runs low": (1 - 0.3 / 6) ** late}
        )

    def test_a_round_that_has_begun_is_played_out(self):
        assert forecast(bundled("overland-trek"), PARTY, 61).minutes == 120

    def test_rising_water_floods_and_brings_no_patrol(self):
        odds = forecast(bundled("rising-water"), PARTY, 20)
        flooded = next(each for each in odds.results if each.name == "flooded")
        assert flooded.chance == approx(sum(odds.by_minute[-1].threat_chances[20:]))
        assert (odds.patrol_chance, odds.first_patrol_minute) == (0, None)


class TestLeversAndPlans:
    def test_two_free_moves_make_two_moves_as_quiet_as_one(self):
        assert forecast(SHRINE, PARTY, 10, 2, levers=["two-free-moves"]).patrol_chance == approx(0.09633646)

    def test_no_more_orcs_come_than_the_garrison_has(self):
        odds = forecast(SHRINE, PARTY, 200, rules={"garrison": 100})
        assert odds.mean_creatures == approx(100)
        assert any("garrison is 100" in each for each in odds.assumptions)
        assert figures(forecast(SHRINE, PARTY, 30, rules={"garrison": 0}))[1:] == approx((0, 0, 0))

    def test_a_safe_place_has_no_threat_steps_and_may_cool(self):
        assert figures(forecast(SHRINE, PARTY, 480, 0, threat=9, safe=True)) == (9, 0, 0, 0)
        rows = forecast(SHRINE, PARTY, 480, 0, threat=9, safe=True, levers=["cooling"]).by_minute
        assert [rows[minute - 1].mean_threat for minute in (9, 10, 45, 480)] == [9, 8, 5, 0]

    def test_slow_threat_gives_a_long_rest_48_threat_steps(self):
        odds = forecast(SHRINE, PARTY, plan="long rest", levers=["slow-threat"])
        assert odds.minutes == 480
        assert figures(odds) == approx(figures(forecast(SHRINE, PARTY, 48)))

    def test_a_plan_takes_the_time_and_pays_the_haste_of_its_parts(self):
        plan = "Walk 300 ft, search a room then rest; run 1,010 feet, wait 2 minutes, pray for 5 minutes"
        threats = [row.mean_threat for row in forecast(place(), PARTY, plan=plan).by_minute]
        assert threats == [0] * (12 + 10 + 10) + [9, 18, 27] + [36] * (2 + 2 + 5)

    def test_a_safe_place_in_a_plan_lasts_for_its_own_part(self):
        drip = place("steps: [{threat: +1}]")
        odds = forecast(drip, PARTY, plan="wait 2 minutes, rest in a safe place, walk 50 ft")
        assert [row.mean_threat for row in odds.by_minute] == [1, 2] + [2] * 10 + [3, 4]
        assert forecast(drip, PARTY, plan="rest, walk 50 ft, wait 1 minute", safe=True).mean_threat == 0

    def test_a_watch_helps_perception_from_the_next_threat_step(self):
        listening = place("steps: [{group_check: perception, dc: 11, on_failure: {threat: +1}}]")
        odds = forecast(
            listening, Party((Character("Ada"),)), plan=[Stage(Orders(watch=("Ada",)), minutes=3)]
        )
        assert [row.mean_threat for row in odds.by_minute] == approx([0.5, 0.75, 1])


class TestAGameUnderWay:
    def test_it_starts_from_the_threat_in_the_save_and_changes_nothing(self):
        game = start(SHRINE, threat=3)
        before = game.game
        assert forecast(game.game, minutes=1).patrol_chance == approx(2 / 27)
        assert game.game == before

    def test_a_step_that_waits_for_dice_is_still_to_come_and_one_that_is_done_is_not(self):
        game = start(SHRINE, threat=3)
        play(game, c.Threat())
        assert forecast(game.game, minutes=1).patrol_chance == approx(2 / 27)
        play(game, hits(0))
        assert [row.patrol_chance for row in forecast(game.game, minutes=2, moves=3).by_minute] == approx(
            [0, two_sixes(5)]
        )

    def test_a_long_task_keeps_its_place_in_the_slow_threat_cycle(self):
        game = start(place("steps: [{threat: +1}]"))
        play(game, c.SetLever("slow-threat"), task("all", "long-rest"), c.Continue(minutes=6))
        odds = forecast(game.game, minutes=475, moves=None)
        assert [row.mean_threat for row in odds.by_minute[:4]] == [1, 1, 1, 2]
        assert odds.mean_threat == 48 + 2

    def test_the_cycle_of_steps_goes_on_where_it_stands(self):
        game = start("wandering-monsters")
        play(game, c.Turn())
        assert forecast(game.game, minutes=10).patrol_chance == approx(1 / 6)

    def test_darkness_fails_a_check_by_sight(self):
        game = start(place("steps: [{group_check: perception, dc: 2, on_failure: {threat: +1}}]"))
        assert forecast(game.game, minutes=5).mean_threat == 5
        play(game, c.Light("Wren"))
        assert forecast(game.game, minutes=5).mean_threat == 0


def test_a_per_hit_table_that_runs_away_settles_at_the_cap():
    odds = forecast(RUNAWAY, PARTY, 12, threat=990)
    assert odds.mean_threat == approx(999)
    assert odds.by_minute[-1].mean_patrols - odds.by_minute[-2].mean_patrols == approx(999 / 6 / 3)


@pytest.mark.parametrize("threat", [0, 150, 930])
@pytest.mark.parametrize(
    ("rows", "more"),
    [
        ("6: Bones.", ""),
        ("6: {threat: -2}", ""),
        ("6: Bones.", "thresholds: [{at: 5, patrol: rats}, {at: 170, threat: -3}]"),
    ],
)
def test_the_banded_kernel_agrees_with_going_hit_by_hit(threat, rows, more, monkeypatch):
    table = f"{{roll: 1d6, 1-3: {{threat: +1}}, 4-5: {{patrol: rats}}, {rows}}}"
    rats = "patrols: {rats: {creature: rat, number: 1d4}}"
    location = place(f"steps: [{{pool: d6, min_dice: 1, per_hit: {table}}}]\n{rats}\n{more}")
    banded = forecast(location, PARTY, 12, threat=threat, every_result=True)
    monkeypatch.setattr("tenfoot.odds.per_hit._WIDEST_BAND", -1)
    slow = forecast(location, PARTY, 12, threat=threat, every_result=True)
    for ours, theirs in zip(banded.by_minute, slow.by_minute, strict=True):
        assert figures(ours) == approx(figures(theirs), rel=1e-11)
    assert [each.chance for each in banded.results] == approx([each.chance for each in slow.results])


@pytest.mark.parametrize("asked", [{"minutes": 10**6}, {"plan": "walk 999999999 ft"}])
def test_too_many_rounds_are_refused_and_point_to_simulate(asked):
    with pytest.raises(TooMuchWork, match=r"5,000 rounds.*simulate"):
        forecast(SHRINE, PARTY, **asked)


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"moves": 11}, "0 to 10 moves"),
        ({"moves": -1}, "0 to 10 moves"),
        ({"minutes": -5}, "from 0 up"),
        ({"minutes": float("nan")}, "from 0 up"),
        ({"threat": 1000}, "0 to 999"),
        ({"levers": ["garison"]}, "garrison"),
        ({"plan": "serch room"}, "search-room"),
        ({"plan": " , "}, "walk 300 ft"),
        ({"plan": "walk 3 furlongs"}, "in ft"),
        ({"plan": "walk 300 ft at 0 moves"}, "at least 1 move"),
        ({"party": None}, "Give a party"),
    ],
)
def test_bad_input_is_refused_with_its_cause(asked, said):
    with pytest.raises(Refused, match=said) as refusal:
        forecast(SHRINE, **{"party": PARTY, **asked})
    assert not isinstance(refusal.value, TooMuchWork)


def test_no_time_at_all_leaves_things_as_they_are():
    odds = forecast(SHRINE, PARTY, 0, threat=4, count_patrols=True)
    assert (figures(odds), odds.by_minute, odds.patrol_counts) == ((4, 0, 0, 0), [], [1])
