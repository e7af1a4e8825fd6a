"""Forecasts that are too much work for the exact method."""

import random

import pytest
from msgspec.structs import replace
from pytest import approx

from tenfoot import Room, forecast
from tenfoot.odds import chain, curves, explore
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import Unsupported
from tenfoot.odds.plans import itinerary
from tenfoot.odds.start import starting_game
from tests.odds.parties import PARTY, RUNAWAY, SHRINE
from tests.odds.test_twins import PAIR, random_location
from tests.playing import place


def with_no_room_for_states(monkeypatch):
    monkeypatch.setattr(chain, "MAX_LINKS", 0)


def assert_a_sample_of(chances, shares, runs):
    for number in range(max(len(chances), len(shares))):
        chance, share = [each[number] if number < len(each) else 0 for each in (chances, shares)]
        assert share == approx(chance, abs=5 * (abs(chance * (1 - chance)) / runs) ** 0.5 + 2 / runs)


@pytest.mark.parametrize("seed", range(40))
def test_runs_of_the_chain_agree_with_its_exact_odds(seed, monkeypatch):
    location = random_location(random.Random(seed))
    asked = {"every_result": True, "count_patrols": True, "levers": ["release"] * (seed % 3 == 0)}
    exact = forecast(location, PAIR, 5, 1 + seed % 2, **asked)
    with_no_room_for_states(monkeypatch)
    odds = forecast(location, PAIR, 5, 1 + seed % 2, **asked)
    assert (exact.method, odds.method) == ("exact", "simulation")
    assert_a_sample_of(exact.patrol_counts, odds.patrol_counts, odds.runs)
    for theirs, ours in zip(exact.by_minute, odds.by_minute, strict=True):
        assert_a_sample_of(theirs.threat_chances, ours.threat_chances, odds.runs)
        assert_a_sample_of([theirs.patrol_chance], [ours.patrol_chance], odds.runs)
    for theirs, ours in zip(exact.results, odds.results, strict=True):
        assert_a_sample_of(theirs.by_minute, ours.by_minute, odds.runs)
    assert odds.mean_creatures == approx(exact.mean_creatures, rel=0.06, abs=0.06)


def test_a_runaway_with_a_garrison_is_answered_and_says_how():
    odds = forecast(RUNAWAY, PARTY, 480, levers=["garrison"], every_result=True)
    assert (odds.method, odds.mean_threat, odds.mean_creatures) == ("simulation", 999, 20)
    assert "by simulation" in odds.assumptions[0] and "work budget" in odds.assumptions[0]
    # The 1d4s that it takes to reach 20.
    needed = [0.0] * 4
    for _ in range(20):
        needed.append(1 + sum(needed[-4:]) / 4)
    assert odds.mean_patrols == approx(needed[-1], abs=0.3)
    assert {each.name: each.chance for each in odds.results}["Bones."] == 1


def test_a_result_still_comes_when_nothing_else_can_change(monkeypatch):
    with_no_room_for_states(monkeypatch)
    location = place("steps: [{pool: d6, per_hit: {roll: 1d100, 1: {name: Bell}, 2+: {threat: +1}}}]")
    odds = forecast(location, PARTY, 1, threat=999)
    assert odds.results[0].chance == approx(1 - (599 / 600) ** 999, abs=0.03)


def test_a_garrison_too_large_to_run_out_changes_nothing():
    odds = forecast(SHRINE, PARTY, 480, rules={"garrison": 9999})
    assert odds.method == "simulation"
    assert (odds.mean_threat, odds.mean_patrols, odds.mean_creatures) == approx(
        (37.44, 803.7, 5190), rel=0.01
    )


def test_dice_with_too_many_totals_are_rolled():
    odds = forecast(place("steps: [{threat: 30d1000 / 1000}]"), PARTY, 2)
    # Rounding down takes about a half from each roll's 15.015.
    assert (odds.method, odds.mean_threat) == ("simulation", approx(29.03, abs=0.2))


def test_a_step_with_too_many_branches_is_played():
    swarm = place("steps: [{patrol: rats, groups: 20}]\npatrols: {rats: {creature: rat, number: 1d100}}")
    odds = forecast(swarm, PARTY, 1, rules={"garrison": 5000})
    assert (odds.method, odds.mean_patrols, odds.mean_creatures) == ("simulation", 20, approx(1010, abs=10))


def test_unnamed_results_are_dropped_if_that_keeps_it_exact(monkeypatch):
    monkeypatch.setattr(chain, "MAX_LINKS", 4 * 3 * 48)
    odds = forecast(SHRINE, PARTY, 10, every_result=True)
    assert (odds.method, odds.results, odds.patrol_chance) == ("exact", [], approx(0.09633646))
    assert "Only the named results" in odds.assumptions[-1]


def test_costly_rounds_make_for_fewer_runs():
    game = starting_game(RUNAWAY, PARTY, threat=999)
    stages = itinerary(game, 2, 1, None)
    found = curves.estimated(Unsupported("a test"), game, stages, Labels(RUNAWAY), (), budget=200)
    assert 10 <= found.runs < 100
    assert found.means[-1][0] == approx(2 * 999 / 18, rel=0.1)


def test_exploring_is_answered_too():
    rooms = tuple(Room(str(number)) for number in range(1, 21))
    found = explore(replace(RUNAWAY, rooms=rooms), PARTY, levers=["garrison"])
    assert (found.method, found.rooms, found.mean_creatures) == ("simulation", 20, approx(20, abs=0.1))
    assert "work budget" in found.assumptions[0]
