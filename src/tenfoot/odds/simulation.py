"""Odds by playing many expeditions, with fights if asked."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import sqrt

import numpy as np

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.odds.limits import TooMuchWork
from tenfoot.odds.plans import Stage, doing, itinerary
from tenfoot.odds.runs import AT_THE_END, BY_ROUND, Scenario, Sums, play_batch, scenario_of
from tenfoot.odds.start import about_the_start, as_far_as, minute_after, minutes_by_round, starting_game

MAX_ROUNDS_IN_ALL = 50_000_000
LONGEST_RUN = 100_000
MAX_FIGHT_ROUNDS = 100
_ROUNDS_IN_A_BATCH = 3000
_BATCHES_WORTH_A_CORE = 4
_Z = 1.959963984540054
"""Standard errors in a 95% interval."""


class SimulatedMinute(Frozen, frozen=True, omit_defaults=False, gc=False):
    minute: float
    mean_threat: float
    patrol_chance: float
    mean_patrols: float
    mean_creatures: float


class Simulation(Frozen, frozen=True, omit_defaults=False):
    """Means over all runs. `intervals` has the 95% confidence interval of each, by its name.

    `mean_sprung` counts the rounds in which a hazard was sprung, and `mean_torches` the lights replaced.
    A single run has no intervals.
    """

    location: str
    minutes: float
    runs: int
    seed: int
    mean_threat: float
    patrol_chance: float
    mean_patrols: float
    mean_creatures: float
    mean_fights: float
    mean_sprung: float
    mean_torches: float
    intervals: dict[str, tuple[float, float]]
    by_minute: list[SimulatedMinute]
    assumptions: list[str]


def simulate(
    location: Location | Game,
    party: Party | None = None,
    minutes: float = 60,
    moves: int | None = 1,
    *,
    runs: int = 1000,
    seed: int = 0,
    fight_rounds: int = 0,
    plan: str | Sequence[Stage] | None = None,
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
    safe: bool | None = None,
    cores: int | None = 1,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play so many `runs`. The same seed gives the same answer on any number of `cores`; None means all.

    With `fight_rounds`, each patrol that arrives is fought for that long, and falls. `progress` is told of
    each batch of runs as it ends. For more than one core, a script needs `if __name__ == "__main__":`.
    """
    game = starting_game(as_far_as(plan, location), party, threat, rules, levers, safe)
    try:
        scenario = scenario_of(game, itinerary(game, minutes, moves, plan), LONGEST_RUN, fight_rounds, seed)
    except TooMuchWork:
        raise Refused(f"One run is {LONGEST_RUN:,} rounds at most. Ask for less.") from None
    rounds = scenario.rounds
    if not 0 <= fight_rounds <= MAX_FIGHT_ROUNDS:
        raise Refused(f"A fight lasts from 0 to {MAX_FIGHT_ROUNDS} combat rounds here, not {fight_rounds}.")
    most = MAX_ROUNDS_IN_ALL // max(10, rounds * (1 + fight_rounds))
    if not 1 <= runs <= most:
        raise Refused(f"Ask for 1 to {most:,} runs of that length, not {runs:,}.")
    if cores is not None and cores < 1:
        raise Refused(f"It takes at least 1 core, not {cores}.")

    size = max(1, _ROUNDS_IN_A_BATCH // max(10, rounds))
    sizes = [min(size, runs - done) for done in range(0, runs, size)]
    by_round = np.zeros((rounds, len(BY_ROUND)), np.int64)
    totals, squares = [0] * len(AT_THE_END), [0] * len(AT_THE_END)
    for count, sums in zip(sizes, _batches(scenario, sizes, cores), strict=True):
        by_round += sums.by_round
        totals = [a + b for a, b in zip(totals, sums.at_the_end, strict=True)]
        squares = [a + b for a, b in zip(squares, sums.squares, strict=True)]
        if progress:
            progress(count)

    means = {name: total / runs for name, total in zip(AT_THE_END, totals, strict=True)}
    intervals = {
        name: _interval(total, square, runs)
        for name, total, square in zip(AT_THE_END, totals, squares, strict=True)
    }
    intervals["patrol_chance"] = _wilson(means["patrol_chance"], runs)
    fights = (
        f"Each patrol that arrives is fought for {fight_rounds} combat rounds and falls. That time is extra."
        if fight_rounds
        else "Nobody fights."
    )
    return Simulation(
        game.location.name,
        minute_after(rounds, game.location),
        runs,
        seed,
        **means,
        intervals=intervals if runs > 1 else {},
        by_minute=[
            SimulatedMinute(minute, *row)
            for minute, row in zip(
                minutes_by_round(rounds, game.location), (by_round / runs).tolist(), strict=True
            )
        ],
        assumptions=[
            doing(game.location, moves, plan),
            fights,
            "The party keeps to its orders, and meets the hazards on its way.",
            *about_the_start(location, game),
        ],
    )


def _batches(scenario: Scenario, sizes: list[int], cores: int | None) -> Iterator[Sums]:
    play = partial(play_batch, scenario)
    workers = min(cores or os.cpu_count() or 1, len(sizes) // _BATCHES_WORTH_A_CORE, 60)
    if workers <= 1:
        yield from map(play, range(len(sizes)), sizes)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl+C is for this process to answer.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(play, range(len(sizes)), sizes)
    finally:
        pool.shutdown(cancel_futures=True)


def _interval(total: int, squares: int, runs: int) -> tuple[float, float]:
    error = sqrt((runs * squares - total * total) / max(1, runs - 1)) / runs
    return max(0.0, total / runs - _Z * error), total / runs + _Z * error


def _wilson(share: float, runs: int) -> tuple[float, float]:
    """An interval for a chance, which stays honest when no run or every run met a patrol."""
    pull = _Z * _Z / runs
    spread = sqrt(pull * share * (1 - share) + pull * pull / 4)
    return max(0.0, (share + pull / 2 - spread) / (1 + pull)), min(
        1.0, (share + pull / 2 + spread) / (1 + pull)
    )
