"""A rule's branches as a sparse linear map, which carries chances forward or costs back."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tenfoot.odds.branches import DRAWN, JUDGED, THREAT, Branch, Branches
from tenfoot.odds.dice import Floats, hit_chances
from tenfoot.odds.limits import MAX_LINKS, TooMuchWork

Ints = NDArray[np.intp]

PATROLS, CREATURES, OVER_THREAT, OVER_DRAWN, DROPPED = TALLIES = range(-5, 0)
"""Running totals at a vector's end: two means, then the chance pruned above each ceiling and as too small."""

EVERYTHING = "<everything>"
_NEGLIGIBLE = 1e-18
_CALL = 1000
"""What a call into numpy costs, in links."""


class Shape(NamedTuple):
    """A vector holds a chance for each `[layer, drawn, threat]`, then the tallies.

    A layer keeps the runs that have not yet met the result that it watches for; `EVERYTHING`, which may come
    first, keeps all. With `counts`, layer n keeps the runs that have met n patrols, and the last any more.
    """

    threats: int
    drawn: int
    watch: tuple[str, ...] = (EVERYTHING,)
    counts: int = 0

    @property
    def layers(self) -> int:
        return self.counts or len(self.watch)

    @property
    def size(self) -> int:
        return self.layers * self.drawn * self.threats + len(TALLIES)

    def states(self, vectors: Floats) -> Floats:
        """A view of one vector or many, without the tallies."""
        return vectors[..., :PATROLS].reshape(*vectors.shape[:-1], self.layers, self.drawn, self.threats)


class Kernel(Protocol):
    work: int

    def push(self, chances: Floats) -> Floats:
        """The chance of each state after the rule, given those before."""

    def pull(self, costs: Floats) -> Floats:
        """The mean cost of each state before the rule, given those after."""


class Links:
    """From each state to each that it can lead to, with the chance."""

    def __init__(self, branches: Branches, shape: Shape) -> None:
        reached = [each for each in branches if each.low[THREAT] < shape.threats]
        reached = [each for each in reached if each.low[DRAWN] < shape.drawn]
        which, threat, drawn = _states_of(reached, shape)
        lines = np.array([(*b.threat, *b.drawn, *b.pool.dice, b.pool.hits, b.patrols) for b in reached])
        to_threat, by_threat, to_drawn, by_drawn, dice, by_dice, hits, patrols = lines.T[:, which]
        chance = np.array([branches[each] for each in reached])[which]
        pool = max([(each.pool.up_to or 0, each.pool.sides) for each in reached])
        if pool[0]:
            chance *= hit_chances(pool[1], pool[0])[hits, dice + by_dice * threat]
        to_threat, to_drawn = to_threat + by_threat * threat, to_drawn + by_drawn * drawn
        source, target = drawn * shape.threats + threat, to_drawn * shape.threats + to_threat
        target[to_threat >= shape.threats] = OVER_THREAT
        target[to_drawn >= shape.drawn] = OVER_DRAWN

        area, tallies = shape.drawn * shape.threats, np.array(TALLIES)
        parts: list[tuple[Ints, Ints, NDArray[Any]]] = [(tallies, tallies, np.ones(len(tallies)))]
        possible = chance > 0
        for layer in range(shape.layers):
            if shape.counts:
                kept, to_layer = possible, np.minimum(layer + patrols, shape.counts - 1)
            else:
                kept = possible & np.array([shape.watch[layer] not in each.brings for each in reached])[which]
                to_layer = layer
            moved = target + (target >= 0) * to_layer * area
            parts.append((source[kept] + layer * area, moved[kept], chance[kept]))
        if shape.watch[:1] == (EVERYTHING,) and patrols.any():
            creatures, by_creatures = np.array([each.creatures for each in reached]).T[:, which]
            for tally, number in ((PATROLS, patrols), (CREATURES, creatures + by_creatures * drawn)):
                parts.append(
                    (np.arange(area), np.full(area, tally), np.bincount(source, chance * number, area))
                )

        sources, targets, self.chance = map(np.concatenate, zip(*parts, strict=True))
        self.size = shape.size
        self.source, self.target = sources % self.size, targets % self.size
        self.work = len(sources) + _CALL

    def push(self, chances: Floats) -> Floats:
        return np.bincount(self.target, chances[self.source] * self.chance, self.size)  # type: ignore[return-value]

    def pull(self, costs: Floats) -> Floats:
        return np.bincount(self.source, costs[self.target] * self.chance, self.size)  # type: ignore[return-value]


class SideBySide:
    """Several rules' links as one, each with a vector of its own."""

    def __init__(self, kernels: Sequence[Kernel]) -> None:
        links = [each for each in kernels if isinstance(each, Links)]
        size = links[0].size
        self.source = np.concatenate([each.source + number * size for number, each in enumerate(links)])
        self.target = np.concatenate([each.target + number * size for number, each in enumerate(links)])
        self.chance = np.concatenate([each.chance for each in links])
        self.work = len(self.chance) + _CALL

    def pull(self, costs: Floats) -> Floats:
        pulled = np.bincount(self.source, costs.ravel()[self.target] * self.chance, costs.size)
        return pulled.reshape(costs.shape)  # type: ignore[return-value]


def pull(kernels: Sequence[Kernel], costs: Floats) -> Floats:
    """Costs carried back through rules that run in this order."""
    for kernel in reversed(kernels):
        costs = kernel.pull(costs)
    return costs


def _states_of(branches: list[Branch], shape: Shape) -> tuple[Ints, Ints, Ints]:
    """For each state in each branch: the branch's number, the threat, and the creatures drawn."""
    boxes = [
        (
            low[THREAT],
            low[DRAWN],
            min(high[THREAT] + 1, shape.threats) - low[THREAT],
            min(high[DRAWN] + 1, shape.drawn) - low[DRAWN],
        )
        for low, high, *_ in branches
    ]
    lowest_threat, lowest_drawn, width, height = np.array(boxes).T
    sizes = width * height
    ends = sizes.cumsum()
    if ends[-1] * shape.layers > MAX_LINKS:
        raise TooMuchWork(f"one step links more than {MAX_LINKS:,} pairs of states")
    which = np.arange(len(branches)).repeat(sizes)
    row, column = np.divmod(np.arange(ends[-1]) - (ends - sizes)[which], width[which])
    return which, lowest_threat[which] + column, lowest_drawn[which] + row


class PerHit:
    """A pool whose table is consulted once per hit. Equal states merge after each hit."""

    def __init__(self, rolls: Branches, each_hit: Branches, shape: Shape) -> None:
        self.shape = shape
        dice, sides = np.zeros(shape.threats, np.intp), 1
        for roll in rolls:
            if roll.pool.up_to is None:
                threats = np.arange(roll.low[THREAT], min(roll.high[THREAT] + 1, shape.threats))
                dice[threats], sides = roll.pool.dice[0] + roll.pool.dice[1] * threats, roll.pool.sides
        chances = hit_chances(sides, int(dice.max()))[:, dice]
        self.no_hits = chances[0]
        # Results are judged at the threat of the roll, so each stretch judged alike has its own links.
        edges = sorted({each.low[JUDGED] for each in each_hit if each.low[JUDGED] < shape.threats})
        self.stretches: list[tuple[slice, Floats, Links]] = []
        for low, high in pairwise([*edges, shape.threats]):
            alike = {each: p for each, p in each_hit.items() if each.low[JUDGED] <= low <= each.high[JUDGED]}
            some_hits = chances[1:, low:high]
            likely = _up_to_last(some_hits.max(axis=1, initial=0))
            self.stretches.append((slice(low, high), some_hits[:likely].copy(), Links(alike, shape)))
        self.work = _CALL + sum(len(hits) * (links.work + _CALL) for _, hits, links in self.stretches)

    def push(self, chances: Floats) -> Floats:
        after = self._with_no_hits(chances)
        for threats, hits, links in self.stretches:
            rolling = self.shape.states(chances)[..., threats]
            by_hits = hits @ rolling.sum(axis=(0, 1))
            most = _up_to_last(by_hits)
            after[DROPPED] += by_hits[most:].sum()
            # Those with the most hits go first, and the others join them as the hits run down.
            waiting = np.zeros(self.shape.size)
            for share in hits[:most][::-1]:
                self.shape.states(waiting)[..., threats] += rolling * share
                waiting = links.push(waiting)
            after += waiting
        return after

    def pull(self, costs: Floats) -> Floats:
        before = self._with_no_hits(costs)
        for threats, hits, links in self.stretches:
            later = costs
            for share in hits:
                later = links.pull(later)
                self.shape.states(before)[..., threats] += self.shape.states(later)[..., threats] * share
        return before

    def _with_no_hits(self, vector: Floats) -> Floats:
        vector = vector.copy()
        self.shape.states(vector)[...] *= self.no_hits
        return vector


def _up_to_last(chances: Floats) -> int:
    """How many to keep, so that those left out are negligible."""
    return int(np.flatnonzero(chances > _NEGLIGIBLE).max(initial=-1)) + 1
