from functools import cache

import pytest
from pytest import approx

from tenfoot import Refused, forecast, pace, tune
from tenfoot.files import location_path
from tenfoot.files.editing import Edit, FileDraft
from tests.odds.parties import PARTY, RUNAWAY, SHRINE, SPEED_30
from tests.playing import bundled, place


def test_over_600_feet_the_best_pace_walks_and_then_dashes():
    best = pace(SHRINE, SPEED_30, 600)
    assert best.mean_patrols == approx(0.127, abs=5e-4)
    assert {each.moves: each.mean_patrols for each in best.steady} == approx({1: 1.477, 10: 0.655}, abs=5e-4)
    assert best.advice.startswith("Walk, and dash the last 300 ft; but if threat reaches 3")
    moves = {choice.feet_left: choice.moves for choice in best.policy}
    assert (moves[450][2], moves[450][3], moves[300][0]) == (1, 5, 10)


def test_ten_minutes_at_the_goal_leave_little_to_gain_by_haste():
    best = pace(SHRINE, SPEED_30, 600, stay=10)
    assert (best.mean_patrols, best.steady[0].mean_patrols) == approx((5.537, 5.586), abs=5e-4)


def test_a_trap_is_harder_to_spot_the_faster_they_go():
    best = pace(SHRINE, SPEED_30, 600)
    # Wren leads, with +3 against the pit's DC 12.
    assert best.spots_trap == approx({"cautious": 0.6, "hurried": 0.36, "running": 0})
    assert [(each.pace, each.spots_trap) for each in best.steady] == [
        ("cautious", approx(0.6)),
        ("running", 0),
    ]
    assert pace(RUNAWAY, SPEED_30, 60).trap_dc == 15


CYCLIC = place("""
steps:
  - {roll: 1d2, 1: {threat: +1}, 2: Nothing.}
  - {pool: d6, every: 2, per_hit: {roll: 1d2, 1: {patrol: rats}, 2: Nothing.}}
  - {at: end, only: reckless, roll: 1d20, 1: {patrol: rats}, 2+: Nothing.}
patrols: {rats: {creature: rat}}
""")


@pytest.mark.parametrize(
    ("never", "allowed"),
    [((), range(1, 11)), (["running", 3], [1, 2, 4, 5, 6, 7, 8, 9]), (["cautious", "hurried"], [10])],
)
@pytest.mark.parametrize(("distance", "stay"), [(1, 0), (13, 0), (24, 3)])
def test_the_best_pace_is_the_least_of_all_ways_to_choose(never, allowed, distance, stay):
    @cache
    def least(left, waiting, threat, number):
        if not left and not waiting:
            return 0
        total = 0
        for raised in (threat, threat + 1):
            choices = [
                (moves > 1) / 20
                + least(left - moves, waiting - (not left), raised + max(0, moves - 1), number + 1)
                for moves in {min(each, left) for each in allowed}
            ]
            total += (raised / 12 * (number % 2 == 0) + min(choices)) / 2
        return total

    best = pace(CYCLIC, SPEED_30, 30 * distance - 5, stay, never=never)
    assert best.mean_patrols == approx(least(distance, stay, 0, 1), abs=1e-9)
    assert sum(part.feet for part in best.route) == 30 * distance - 5


@pytest.mark.parametrize("levers", [["release"], ["release", "garrison"]])
def test_release_after_a_table_rolled_per_hit_costs_the_same_worked_backward(levers):
    best = pace(RUNAWAY, SPEED_30, 30, 12, levers=levers, threat=5)
    ahead = forecast(RUNAWAY, SPEED_30, 13, levers=levers, threat=5)
    assert best.mean_patrols == approx(ahead.mean_patrols)
    assert 1 < best.mean_patrols < forecast(RUNAWAY, SPEED_30, 13, threat=5).mean_patrols


@pytest.mark.parametrize("levers", [[], ["garrison"], ["two-free-moves"]])
def test_a_steady_pace_costs_what_the_forecast_says(levers):
    best = pace(SHRINE, PARTY, 1010, 5, levers=levers, threat=2)
    for steady in best.steady:
        plan = f"walk 1010 ft at {steady.moves} moves, wait 5 minutes"
        odds = forecast(SHRINE, PARTY, plan=plan, levers=levers, threat=2)
        assert (steady.mean_patrols, steady.minutes + 5) == approx((odds.mean_patrols, odds.minutes))
        assert best.mean_patrols <= steady.mean_patrols + 1e-12


def test_at_the_goal_already_only_the_stay_counts():
    assert pace(SHRINE, PARTY, 0, stay=10).mean_patrols == approx(0.1223, abs=5e-5)
    assert pace(SHRINE, PARTY, 0).mean_patrols == 0


def test_advice_is_in_the_location_s_own_words():
    by_the_hour = place("procedure: orc-shrine\nround: 1 hour\nwords: {round: hour}")
    assert "an hour" in pace(by_the_hour, SPEED_30, 1500, never=["running"]).advice
    assert "no patrols" in pace(bundled("rising-water"), PARTY, 300).advice


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"feet": -1}, "from 0"),
        ({"never": ["runing"]}, "running"),
        ({"never": ["cautious", "hurried", "running"]}, "every pace"),
        ({"stay": -1}, "from 0 up"),
        ({"feet": 5_000_000}, "simulate"),
    ],
)
def test_a_pace_that_cannot_be_weighed_is_refused(asked, said):
    with pytest.raises(Refused, match=said):
        pace(SHRINE, PARTY, **{"feet": 600, **asked})


class TestTuning:
    @pytest.mark.parametrize(
        ("name", "minute", "asked"),
        [
            ("orc-shrine", 30, {}),
            ("orc-shrine", 8, {"dials": ["start"]}),
            ("orc-shrine", 20, {"moves": 2, "dials": ["levers"]}),
            ("orc-shrine", 200, {"plan": "long rest", "dials": ["levers"]}),
            ("underclock", 100, {}),
            ("hazard-die", 120, {}),
            ("wandering-monsters", 160, {}),
            ("rising-water", 25, {"result": "Flooded", "dials": ["thresholds", "start"]}),
        ],
    )
    def test_the_changes_give_the_file_the_odds_that_were_offered(self, name, minute, asked):
        offers = tune(bundled(name), PARTY, minute, **asked)
        assert offers[0].changes
        assert offers[0].median_minute == approx(minute, rel=0.11)
        for offer in offers:
            draft = FileDraft(location_path(name).read_bytes())
            draft.apply(*[Edit("set", change.keys, change.value) for change in offer.changes])
            odds = forecast(
                draft.location(), PARTY, 4 * minute, asked.get("moves", 1), plan=asked.get("plan")
            )
            by_round = (
                odds.results[-1].by_minute if "result" in asked else [m.patrol_chance for m in odds.by_minute]
            )
            come = dict(zip([row.minute for row in odds.by_minute], by_round, strict=True))
            assert offer.chance == approx(come[minute])
            assert offer.median_minute == next(when for when, chance in come.items() if chance >= 0.5)

    def test_only_the_dials_allowed_are_turned(self):
        keys = {change.keys for offer in tune(SHRINE, PARTY, 30, ["die"]) for change in offer.changes}
        assert keys == {("steps", 1, "pool"), ("steps", 1, "hits_on")}

    def test_a_location_that_is_right_already_is_left_alone(self):
        assert tune(SHRINE, PARTY, 19)[0].text == "Leave it as it is"

    @pytest.mark.parametrize(
        ("name", "asked", "said"),
        [
            ("orc-shrine", {"minute": 0}, "above 0"),
            ("orc-shrine", {"dials": ["dice"]}, "die"),
            ("rising-water", {}, "flooded"),
            ("rising-water", {"result": "floded"}, "flooded"),
        ],
    )
    def test_bad_input_is_refused_with_its_cause(self, name, asked, said):
        with pytest.raises(Refused, match=said):
            tune(bundled(name), PARTY, **asked)
