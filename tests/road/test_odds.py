"""The odds of a journey, and of games that have no pool."""

import re

import pytest
from pytest import approx

from tenfoot import Party, Refused, explore, forecast, load_location, pace
from tenfoot import commands as c
from tests.cli.running import said
from tests.playing import FOUR, bundled, place, play, start

PARTY = Party(FOUR)


@pytest.mark.parametrize(("moves", "hours"), [(2, 99), (3, 54), (None, 54), (4, 50)])
def test_exploring_a_journey_is_travelling_it(moves, hours):
    found = explore(bundled("overland-trek"), PARTY, moves)
    assert (found.feet, found.minutes, found.torches, found.method) == (60 * 5280, hours * 60, 0, "exact")


def test_haste_counts_only_in_the_hours_that_they_march():
    road = place("""
starts_at: 6 am
threat: {start: 0}
steps: [{threat: +0}]
rooms: [{name: Gate, exits: [{to: 2, miles: 41}]}, {name: Well}]
""")
    # Eight hours at four miles, a night, two more, and a last mile that is no haste.
    found = explore(road, PARTY, 4)
    assert (found.minutes, found.mean_threat) == (27 * 60, approx(10))


@pytest.mark.parametrize("game", ["5e", "bx", "shadowdark"])
def test_a_fast_pace_leaves_a_trail_in_every_game(game):
    trek = start(load_location("overland-trek", game=game), dice="auto")
    assert play(trek, c.Turn(pace="fast")).threat == 4 + 1


def test_the_command_line_compares_the_paces_and_shows_no_threat_in_bx(home):
    party = "--party sample --location"
    assert "normal  2 days 6 h" in said(f"odds --explore {party} overland-trek")
    assert "3 moves an hour" in said(f"odds {party} overland-trek")
    for command in ("odds", "odds --explore", "simulate --runs 5"):
        assert not re.search(
            "5-95%|Pacing|Wandering monster ", said(f"{command} --game bx {party} orc-shrine")
        )


def test_at_a_normal_pace_the_bands_depend_only_on_the_hours():
    trek = bundled("overland-trek")
    assert explore(trek, PARTY).mean_patrols == approx(forecast(trek, PARTY, 54 * 60, 3).mean_patrols)


def test_moves_that_are_no_pace_and_a_road_that_goes_nowhere_are_refused():
    with pytest.raises(Refused, match=r"2 \(slow\), 3 \(normal\), 4 \(fast\)"):
        explore(bundled("overland-trek"), PARTY, 1)
    broken = place("rooms: [{name: A, exits: [{to: 2, miles: 3}]}, {name: B}, {name: C}]")
    with pytest.raises(Refused, match="No way leads"):
        explore(broken, PARTY)


@pytest.mark.parametrize(
    ("name", "game", "said"),
    [
        ("overland-trek", "5e", "is a journey.*odds --explore"),
        ("orc-shrine", "bx", "one pace in B/X.*odds --plan"),
        ("orc-shrine", "shadowdark", "one pace in Shadowdark"),
    ],
)
def test_there_is_no_best_pace_where_none_is_chosen_by_the_round(name, game, said):
    with pytest.raises(Refused, match=said):
        pace(load_location(name, game=game), PARTY, 600)


def test_shadowdark_explores_at_the_60_ft_that_it_is_played_at():
    halls = place("game: shadowdark\nrooms: [{name: A, exits: [{to: 2, feet: 120}]}, {name: B}]")
    assert explore(halls, PARTY).minutes == 6 * (1 + 2 + 1)
