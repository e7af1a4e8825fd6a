"""A forecast's figures by round: from the Markov chain where it can follow the game, else by simulation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from tenfoot.model.game import Game
from tenfoot.model.levels import with_level
from tenfoot.odds.branches import PATROL
from tenfoot.odds.chain import ForwardPass, MarkovChain
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import CREATURES, EVERYTHING, OVER_THREAT, PATROLS
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import MAX_ROUNDS
from tenfoot.odds.plans import Stage, exact_rounds
from tenfoot.odds.runs import BY_ROUND, played_runs, runs_within, scenario_of
from tenfoot.odds.schedule import Round

TRACE = 1e-12
SIMULATED_ROUNDS = 60_000


class Curves(NamedTuple):
    """Each has a row for each round. `threats` are blocks of rows, of chances by threat.

    `come` is the chance that a patrol has come, then each result. `means` are of patrols and creatures.
    """

    threats: list[Floats]
    come: Floats
    means: Floats
    patrol_counts: list[float] | None
    pruned: float = 0.0
    runs: int | None = None


def exact(game: Game, plan: Sequence[Stage], labels: Labels, results: Sequence[str], count: bool) -> Curves:
    rounds, chain = exact_rounds(game, plan), MarkovChain(game, labels)
    forward = ForwardPass(chain, game, (EVERYTHING, PATROL, *results))
    threats, not_yet, tallies = [], [np.empty((0, forward.layout.layers))], [np.empty((0, 2))]
    for block in forward.through(rounds):
        states = forward.layout.states(block)
        threats.append(states[:, 0].sum(axis=1))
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


def _patrol_counts(chain: MarkovChain, game: Game, rounds: Sequence[Round], mean: float) -> list[float]:
    layers = int(mean + 8 * mean**0.5) + 16
    while True:
        forward = ForwardPass(chain, game, (), layers)
        chances = forward.finish(rounds)
        counts = forward.layout.states(chances).sum(axis=(1, 2))
        if counts[-1] < TRACE:
            return [float(chance) for chance in counts[: np.flatnonzero(counts >= TRACE)[-1] + 1]]
        layers *= 2


def simulated(
    game: Game,
    plan: Sequence[Stage],
    labels: Labels,
    results: Sequence[str],
    count: bool = False,
    budget: int = SIMULATED_ROUNDS,
) -> Curves:
    locations = with_level(game.setting.locations, game.state.here, labels.location)
    scenario = scenario_of(Game(replace(game.setting, locations=locations), game.state), plan, MAX_ROUNDS)
    rounds = scenario.rounds
    runs = runs_within(budget, game, rounds)
    rows, firsts, met = [], [], []
    for run in played_runs(scenario, 0, runs):
        rows.append(run.by_round)
        firsts.append([run.first.get(each, rounds) for each in (PATROL, *results)])
        met.append(run.patrols)
    figures = np.array(rows, np.int64).reshape(runs, rounds, len(BY_ROUND))
    threats = np.zeros((rounds, figures[..., 0].max(initial=0) + 1))
    np.add.at(threats, (np.arange(rounds), figures[..., 0]), 1)
    return Curves(
        [threats / runs],
        (np.array(firsts)[:, None] <= np.arange(rounds)[:, None]).mean(axis=0),
        figures[..., 2:].mean(axis=0),
        (np.bincount(met) / runs).tolist() if count else None,
        runs=runs,
    )
