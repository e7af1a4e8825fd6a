"""A forecast's figures by round: from the Markov chain where it can follow the game, else by simulation."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tenfoot.model.game import Game
from tenfoot.model.levels import with_level
from tenfoot.odds.branches import PATROL
from tenfoot.odds.chain import ForwardPass, MarkovChain
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import CREATURES, EVERYTHING, OVER_THREAT, PATROLS, Ints
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import MAX_ROUNDS, NotExact, TooMuchWork
from tenfoot.odds.plans import Stage, exact_rounds
from tenfoot.odds.runs import BY_ROUND, played_runs, runs_within, scenario_of
from tenfoot.odds.sampling import SampledRuns
from tenfoot.odds.schedule import Round

TRACE = 1e-12
SIMULATED_ROUNDS = 60_000
_ROLLS_A_ROUND = 50
_RUNS_AT_ANY_COST = 10
_SHARES = np.array([TRACE, 0.05 - TRACE, 0.95 - TRACE, 1 - TRACE])[:, None, None]

Threat = tuple[float, int, int, list[float]]
"""The mean, the 5-95% band, and the chance of each threat where that is more than a trace."""


class Curves(NamedTuple):
    """Each has a row for each round. With `runs` they are by simulation, for that `cause`.

    `come` is the chance that a patrol has come, then each result. `means` are of patrols and creatures.
    """

    threats: list[Threat]
    come: Floats
    means: Floats
    patrol_counts: list[float] | None
    pruned: float = 0.0
    runs: int | None = None
    cause: str = ""


def exact(game: Game, plan: Sequence[Stage], labels: Labels, results: Sequence[str], count: bool) -> Curves:
    rounds, chain = exact_rounds(game, plan), MarkovChain(game, labels)
    forward = ForwardPass(chain, game, (EVERYTHING, PATROL, *results))
    threats: list[Threat] = []
    not_yet, tallies = [np.empty((0, forward.layout.layers))], [np.empty((0, 2))]
    for block in forward.through(rounds):
        states = forward.layout.states(block)
        threats += _threats(states[:, 0].sum(axis=1))
        not_yet.append(states.sum(axis=(2, 3)))
        tallies.append(block[:, [PATROLS, CREATURES]])
    kept = np.concatenate(not_yet)
    return Curves(
        threats,
        np.clip(kept[:, :1] - kept[:, 1:], 0, 1),
        np.concatenate(tallies),
        _patrol_counts(chain, game, rounds, forward.chances[PATROLS]) if count else None,
        float(forward.chances[OVER_THREAT:].sum()),
    )


def _threats(chances: Floats) -> list[Threat]:
    """From rows of chances by threat."""
    up_to = chances.cumsum(axis=1)
    firsts, low, high, lasts = (up_to >= _SHARES * up_to[:, -1:]).argmax(axis=2).tolist()
    means = (chances @ np.arange(float(chances.shape[1]))).tolist()
    rows = [
        [0.0] * first + row[first : last + 1].tolist() if first else row[: last + 1].tolist()
        for row, first, last in zip(chances, firsts, lasts, strict=True)
    ]
    return list(zip(means, low, high, rows, strict=True))


def _patrol_counts(chain: MarkovChain, game: Game, rounds: Sequence[Round], mean: float) -> list[float]:
    layers = int(mean + 8 * mean**0.5) + 16
    while True:
        forward = ForwardPass(chain, game, (), layers)
        chances = forward.finish(rounds)
        counts = forward.layout.states(chances).sum(axis=(1, 2))
        if counts[-1] < TRACE:
            return [float(chance) for chance in counts[: np.flatnonzero(counts >= TRACE)[-1] + 1]]
        layers *= 2


def estimated(
    why: NotExact,
    game: Game,
    plan: Sequence[Stage],
    labels: Labels,
    results: Sequence[str],
    count: bool = False,
    budget: int = SIMULATED_ROUNDS,
) -> Curves:
    """By runs of the chain if it was only too large, which are far quicker. Else by runs of the rules."""
    if isinstance(why, TooMuchWork):
        with suppress(NotExact):
            return _sampled(game, plan, labels, results, count)._replace(cause=why.cause)
    return _played(game, plan, labels, results, count, budget)._replace(cause=why.cause)


def _sampled(
    game: Game, plan: Sequence[Stage], labels: Labels, results: Sequence[str], count: bool
) -> Curves:
    runs = SampledRuns(MarkovChain(game, labels), game, exact_rounds(game, plan), (PATROL, *results))
    bits = np.arange(1 + len(results))[:, None]
    threats: list[Threat] = []
    come, means = np.empty((len(runs.rounds), len(bits))), np.empty((len(runs.rounds), 2))
    for number, _ in enumerate(runs.play()):
        threats += _threats(_shares(runs.threat)[None])
        come[number], means[number] = (
            (runs.met >> bits & 1).mean(axis=1),
            (runs.patrols.mean(), runs.creatures.mean()),
        )
    return Curves(threats, come, means, _shares(runs.patrols).tolist() if count else None, runs=runs.runs)


def _played(
    game: Game, plan: Sequence[Stage], labels: Labels, results: Sequence[str], count: bool, budget: int
) -> Curves:
    locations = with_level(game.setting.locations, game.state.here, labels.location)
    scenario = scenario_of(Game(replace(game.setting, locations=locations), game.state), plan, MAX_ROUNDS)
    rounds, rolls = scenario.rounds, 0
    rows, firsts, met = [], [], []
    for run in played_runs(scenario, 0, runs_within(budget, game, rounds)):
        rows.append(run.by_round)
        firsts.append([run.first.get(each, rounds) for each in (PATROL, *results)])
        met.append(run.patrols)
        # A table rolled per hit can make one round as costly as a hundred.
        if (rolls := rolls + run.rolls) > budget * _ROLLS_A_ROUND and len(rows) >= _RUNS_AT_ANY_COST:
            break
    figures = np.array(rows, np.int64).reshape(len(rows), rounds, len(BY_ROUND))
    return Curves(
        [threat for by_run in figures[..., 0].T for threat in _threats(_shares(by_run)[None])],
        (np.array(firsts)[:, None] <= np.arange(rounds)[:, None]).mean(axis=0),
        figures[..., 2:].mean(axis=0),
        _shares(np.array(met)).tolist() if count else None,
        runs=len(rows),
    )


def _shares(by_run: Ints) -> Floats:
    """The share of runs that have each number."""
    return np.bincount(by_run) / len(by_run)
