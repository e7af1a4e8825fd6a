"""`explore`, and the pacing that it is there to show."""

from statistics import fmean, stdev

import pytest
from pytest import approx

from tenfoot import Do, Expedition, Party, Refused, events, explore, forecast
from tenfoot import commands as c
from tests.playing import BRANN, FOUR, bundled, happened, place

SEARCHED_LEVEL = ", ".join(["walk 120 ft at {0} moves, search a room"] * 8 + ["short rest"])
ONE_IN_SIX = "steps: [{roll: 1d6, 1: {patrol: rats}, 2-6: }]\npatrols: {rats: {creature: rat, number: 2}}\n"
FORK = """
rooms:
  - {number: 1, exits: [{to: 2, feet: 90}, {to: 3, feet: 30, door: secret}]}
  - {number: 2, size: 40x20}
  - {number: 3, exits: [{to: 4, feet: 30}]}
  - {number: 4, size: 10x10}
  - {number: 5}
"""


@pytest.mark.parametrize(
    ("moves", "as_written", "full_session"), [(1, 144, 2.29), (2, 160, 4.63), (5, 154, 5.40)]
)
def test_the_pacing_of_a_searched_level(moves, as_written, full_session):
    def patrols(*levers):
        plan = SEARCHED_LEVEL.format(moves)
        return forecast(
            bundled("orc-shrine"), Party(FOUR, {"torches": 6}), plan=plan, levers=levers
        ).mean_patrols

    assert (patrols(), patrols("full-session")) == (
        approx(as_written, abs=0.5),
        approx(full_session, abs=0.005),
    )


def test_they_go_to_the_nearest_room_each_time_and_search_it():
    found = explore(place(ONE_IN_SIX + FORK), Party((BRANN,)))
    walks, searches = (1, 1, 5), (10, 10, 3, 20)
    assert (found.rooms, found.unreached, found.feet) == (4, 1, 30 + 30 + 150)
    assert (found.minutes, found.torches) == (sum(walks) + sum(searches), 1)
    assert (found.mean_patrols, found.mean_creatures) == (approx(50 / 6), approx(100 / 6))


@pytest.mark.parametrize(("way_back", "feet"), [("", 30 + 30 + 10), ("exits: [3]", 10 + 30)])
def test_a_chute_with_no_way_back_is_taken_last(way_back, feet):
    chute = "{to: 2, feet: 10, one_way: true}"
    rooms = f"rooms: {{1: {{exits: [{chute}, 3]}}, 2: {{name: Pit, {way_back}}}, 3: Hall}}"
    found = explore(place(rooms), Party((BRANN,)))
    assert (found.rooms, found.unreached, found.feet) == (3, 0, feet)


def test_a_step_that_runs_every_third_round_is_counted_across_rooms():
    location = place(
        ONE_IN_SIX.replace("{roll", "{every: 3, roll")
        + "rooms: ["
        + "{number: %d}, " * 7 % (*range(7),)
        + "]"
    )
    found = explore(location, Party((BRANN,)))
    assert (found.minutes, found.torches) == (7 * 10 + 6, 2)
    assert found.mean_patrols == approx(76 // 3 / 6)


def test_it_agrees_with_play():
    location = place("procedure: orc-shrine\npacing: release\n" + FORK.replace(", door: secret", ""))
    counts = []
    for seed in range(60):
        game = Expedition.new(location, Party(FOUR), seed=seed)
        game.do(c.Light("Brann", endless=True, from_stock=False))
        for room in "1342":
            while game.status().room != room:
                game.do(c.Turn(to=room, moves=2))
            game.do(c.Turn(do=(Do("all", "search-room"),)))
            while game.status().jobs:
                game.do(c.Turn())
        counts.append(sum(it.groups for it in happened(game, events.PatrolChanged) if it.what == "appears"))
    found = explore(location, Party(FOUR), moves=2)
    assert found.minutes * 60 == game.status().seconds
    assert found.mean_patrols == approx(fmean(counts), abs=4 * stdev(counts) / len(counts) ** 0.5)


def test_a_location_with_no_rooms_is_refused():
    with pytest.raises(Refused, match="no rooms"):
        explore(place(), Party(FOUR))
