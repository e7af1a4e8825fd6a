"""Many runs of the Markov chain at once, for when it has too many states to follow each."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from tenfoot.model.base import MAX_THREAT
from tenfoot.model.game import Game
from tenfoot.odds.branches import DRAWN, JUDGED, THREAT, Branch, Branches
from tenfoot.odds.chain import MarkovChain
from tenfoot.odds.kernels import Ints
from tenfoot.odds.limits import MAX_LINKS, TooMuchWork, runs_for
from tenfoot.odds.per_hit import pool_of
from tenfoot.odds.schedule import Round

_DRAWS = 30_000_000
_MOST_DRAWS_A_RUN = 5_000_000
_TICKETS = 2**32


class SampledRuns:
    """Each array has an entry for each run. A bit of `met` is set once that result in `watch` has come."""

    def __init__(self, chain: MarkovChain, game: Game, rounds: Sequence[Round], watch: Sequence[str]) -> None:
        garrison = game.setting.rules.garrison or 0
        self.rounds, self.random = rounds, np.random.Generator(np.random.PCG64(0))
        self.steps = {
            due: _Step(chain.branches_of(due, MAX_THREAT), garrison, watch) for due in set().union(*rounds)
        }
        draws = sum([self.steps[due].draws for dues in rounds for due in dues])
        if draws > _MOST_DRAWS_A_RUN:
            raise TooMuchWork(f"{len(rounds):,} rounds of this location take too many rolls")
        self.runs = runs = runs_for(_DRAWS, draws)
        self.threat, self.drawn = (
            np.full(runs, game.site.threat),
            np.full(runs, min(game.site.drawn, garrison)),
        )
        self.patrols, self.creatures, self.met = (
            np.zeros(runs, np.intp),
            np.zeros(runs),
            np.zeros(runs, np.intp),
        )

    def play(self) -> Iterator[None]:
        """Pauses after each round."""
        for dues in self.rounds:
            for due in dues:
                self.steps[due].play(self)
            yield


class _Step:
    """What falls due: one rule, or for a table rolled per hit, one for each hit and any release."""

    def __init__(self, rules: list[Branches], garrison: int, watch: Sequence[str]) -> None:
        first, *per_hit = rules
        self.dice, self.sides = pool_of(first, MAX_THREAT + 1)
        self.per_hit = bool(per_hit)
        self.draws = 1 + self.per_hit * int(self.dice.max()) // self.sides
        self.rule, *self.release = [_Lottery(each, garrison, watch) for each in per_hit or [first]]

    def play(self, runs: SampledRuns) -> None:
        hits = runs.random.binomial(self.dice[runs.threat], 1 / self.sides)
        if not self.per_hit:
            self.rule.draw(runs, np.arange(runs.runs), hits)
            return
        judged, patrols = runs.threat.copy(), runs.patrols.copy()
        hits[self.rule.is_spent(runs, judged)] = 0
        for done in range(hits.max()):
            self.rule.draw(runs, (hits > done).nonzero()[0], judged)
        for release in self.release:
            release.draw(runs, (runs.patrols > patrols).nonzero()[0], judged)


class _Lottery:
    """A rule's branches, to be drawn by their chances. States fall into cells that have the same branches.

    The third axis is the hits of the rule's own pool or, if it rolls none, the threat that it is judged at.
    """

    def __init__(self, branches: Branches, garrison: int, watch: Sequence[str]) -> None:
        ways = [each for each, chance in branches.items() if chance]
        low, high = np.array([each.low for each in ways]), np.array([each.high for each in ways])
        for number, each in enumerate(ways):
            if each.pool.up_to:
                low[number, JUDGED] = each.pool.hits
                high[number, JUDGED] = MAX_THREAT if each.pool.hits == each.pool.up_to else each.pool.hits
        cuts = [np.unique([0, *low[:, axis], *high[:, axis] + 1]) for axis in (THREAT, DRAWN, JUDGED)]
        shape = [len(each) for each in cuts]
        first, stop = [
            np.array([cuts[axis].searchsorted(edge[:, axis]) for axis in range(3)]).T
            for edge in (low, high + 1)
        ]
        if max(prod(shape), (stop - first).prod(axis=1).sum()) > MAX_LINKS:
            raise TooMuchWork(f"one step links more than {MAX_LINKS:,} pairs of states")
        grid = np.arange(prod(shape)).reshape(shape)
        self.axes = [
            (cuts[axis].searchsorted(np.arange(most + 1), "right") - 1) * prod(shape[axis + 1 :])
            for axis, most in enumerate((MAX_THREAT, garrison, MAX_THREAT))
        ]
        covered = [grid[tuple(map(slice, *box))].ravel() for box in zip(first, stop, strict=True)]
        cells = np.concatenate(covered)
        order = cells.argsort(kind="stable")
        cells, way = cells[order], np.arange(len(ways)).repeat([len(each) for each in covered])[order]

        # A cell's tickets are shared among its branches, and `last` is one past each branch's share.
        chances = np.array([branches[each] for each in ways])[way]
        so_far, in_cell = chances.cumsum(), np.bincount(cells, chances)
        share = (so_far - (in_cell.cumsum() - in_cell)[cells]) / in_cell[cells]
        share[:-1][cells[1:] != cells[:-1]] = share[-1] = 1
        self.last = cells * _TICKETS + (share.clip(0, 1) * _TICKETS).round().astype(np.int64)

        brings = [sum([1 << bit for bit, name in enumerate(watch) if name in each.brings]) for each in ways]
        whole = [
            (*each.threat, *each.drawn, each.patrols, bits) for each, bits in zip(ways, brings, strict=True)
        ]
        self.whole = np.array(whole)[way].T.copy()
        self.creatures = np.array([each.creatures for each in ways], float)[way].T.copy()
        self.brings = np.zeros(grid.size, np.intp)
        np.bitwise_or.at(self.brings, cells, np.array(brings)[way])
        self.acts = np.bincount(cells, np.array([_acts(each) for each in ways])[way], grid.size) > 0

    def is_spent(self, runs: SampledRuns, third: Ints) -> Ints:
        """The runs that it can do nothing more to, as when threat is at the top and the garrison is gone."""
        cell = self._cell(runs.threat, runs.drawn, third)
        return np.flatnonzero(~self.acts[cell] & (self.brings[cell] & ~runs.met == 0))

    def draw(self, runs: SampledRuns, which: Ints, third: Ints) -> None:
        threat, drawn = runs.threat[which], runs.drawn[which]
        ticket = self._cell(threat, drawn, third[which]) * _TICKETS + runs.random.integers(
            _TICKETS, size=len(which)
        )
        won = self.last.searchsorted(ticket, "right")
        to_threat, by_threat, to_drawn, by_drawn, patrols, brings = self.whole.take(won, axis=1)
        creatures, fewer = self.creatures.take(won, axis=1)
        runs.threat[which], runs.drawn[which] = to_threat + by_threat * threat, to_drawn + by_drawn * drawn
        runs.patrols[which] += patrols
        runs.creatures[which] += creatures + fewer * drawn
        runs.met[which] |= brings

    def _cell(self, threat: Ints, drawn: Ints, third: Ints) -> Ints:
        cell: Ints = self.axes[THREAT][threat] + self.axes[DRAWN][drawn] + self.axes[JUDGED][third]
        return cell


def _acts(branch: Branch) -> bool:
    """Whether it brings a patrol, or moves any of its states."""
    lines = (THREAT, branch.threat), (DRAWN, branch.drawn)
    return bool(branch.patrols) or any(
        offset + slope * end[axis] != end[axis]
        for axis, (offset, slope) in lines
        for end in (branch.low, branch.high)
    )
