"""A rule's branches as a sparse linear map, which carries chances forward or costs back."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import prod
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
_NEGLIGIBLE = 1e-16
_OFTEN, _FEW_STATES, _FEW_WAYS = 30, 150, 50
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
    """From each state to each that it can lead to, with the chance. No branch may pass the ceiling."""

    def __init__(self, branches: Branches, shape: Shape) -> None:
        self.size, area = shape.size, shape.drawn * shape.threats
        reached = [each for each in branches if each.low[DRAWN] < shape.drawn]
        sizes, threat, drawn = _states_of(reached, shape)

        def by_link(values: Sequence[object]) -> NDArray[Any]:
            return np.array(values).T.repeat(sizes, axis=-1)

        lines = by_link([(*each.threat, *each.drawn, *each.pool.dice, each.pool.hits) for each in reached])
        to_threat, to_drawn = lines[0] + lines[1] * threat, lines[2] + lines[3] * drawn
        chance = by_link([branches[each] for each in reached])
        up_to, sides = max([(each.pool.up_to or 0, each.pool.sides) for each in reached])
        if up_to:
            dice = lines[4] + lines[5] * threat
            chance *= hit_chances(sides, up_to, int(dice.max()))[lines[6], dice]
        source, target = drawn * shape.threats + threat, to_drawn * shape.threats + to_threat
        inside = (to_threat < shape.threats) & (to_drawn < shape.drawn)
        over = np.where(to_drawn < shape.drawn, self.size + OVER_THREAT, self.size + OVER_DRAWN)

        tallies = np.arange(self.size + PATROLS, self.size)
        parts: list[tuple[Ints, Ints, NDArray[Any]]] = [(tallies, tallies, np.ones(len(tallies)))]
        patrols = [each.patrols for each in reached]
        for layer in range(shape.layers):
            kept: NDArray[np.bool] | slice = slice(None)
            to_layer: Ints | int = layer
            if shape.counts:
                to_layer = np.minimum(layer + by_link(patrols), shape.counts - 1)
            elif not all(stays := [shape.watch[layer] not in each.brings for each in reached]):
                kept = by_link(stays)
            moved = np.where(inside, target + to_layer * area, over)
            parts.append((source[kept] + layer * area, moved[kept], chance[kept]))
        if shape.watch[:1] == (EVERYTHING,) and any(patrols):
            come, creatures, by_drawn = by_link([(each.patrols, *each.creatures) for each in reached])
            for tally, number in ((PATROLS, come), (CREATURES, creatures + by_drawn * drawn)):
                means = np.bincount(source, chance * number, area)
                parts.append((np.arange(area), tallies[[tally]].repeat(area), means))

        self.source, self.target, self.chance = map(np.concatenate, zip(*parts, strict=True))
        self.work = len(self.source) + _CALL

    def push(self, chances: Floats) -> Floats:
        return _sums(self.target, chances[self.source] * self.chance, self.size)

    def pull(self, costs: Floats) -> Floats:
        return _sums(self.source, costs[self.target] * self.chance, self.size)


_sums: Callable[[Ints, Floats, int], Floats] = np.bincount  # type: ignore[assignment]


def _states_of(branches: list[Branch], shape: Shape) -> tuple[Ints, Ints, Ints]:
    """How many states each branch has, and the threat and the creatures drawn in each of them."""
    boxes, sizes, links = [], [], 0
    for low, high, *_ in branches:
        width = high[THREAT] + 1 - low[THREAT]
        boxes.append((links, width, low[THREAT], low[DRAWN]))
        sizes.append(width * (min(high[DRAWN] + 1, shape.drawn) - low[DRAWN]))
        links += sizes[-1]
    if links * shape.layers > MAX_LINKS:
        raise TooMuchWork(f"one step links more than {MAX_LINKS:,} pairs of states")
    repeats = np.array(sizes)
    first, widths, lowest_threat, lowest_drawn = np.array(boxes).T.repeat(repeats, axis=1)
    row, column = np.divmod(np.arange(links) - first, widths)
    return repeats, lowest_threat + column, lowest_drawn + row


class InOne:
    """Several rules in a row as one matrix. It pays when there are few states and the round comes often."""

    def __init__(self, rules: Sequence[Links]) -> None:
        first, *others = rules
        size, source, target, chance = first.size, first.source, first.target, first.chance
        for rule in others:
            # Each link so far is followed by every link that leaves its end.
            leaving = np.bincount(rule.source, minlength=size)
            forks = leaving[target]
            firsts = (leaving.cumsum() - leaving)[target] - (forks.cumsum() - forks)
            onward = rule.source.argsort()[firsts.repeat(forks) + np.arange(forks.sum())]
            source, target = source.repeat(forks), rule.target[onward]
            chance = chance.repeat(forks) * rule.chance[onward]
        self.matrix: Floats = _sums(target * size + source, chance, size * size).reshape(size, size)
        self.work = sum([rule.work for rule in rules])

    def push(self, chances: Floats) -> Floats:
        return self.matrix @ chances

    def pull(self, costs: Floats) -> Floats:
        return costs @ self.matrix


def fused(kernels: list[Kernel], times: int) -> list[Kernel]:
    """A round's kernels, as one where that is quicker for so many rounds."""
    links = [each for each in kernels if isinstance(each, Links)]
    if times < _OFTEN or not links or len(links) < len(kernels) or links[0].size > _FEW_STATES:
        return kernels
    ways = prod([len(each.source) / each.size for each in links])
    return [InOne(links)] if ways < _FEW_WAYS else kernels


class SideBySide:
    """Several rules' links as one. Each pulls from its own row of a table of costs."""

    def __init__(self, kernels: Sequence[Kernel], rows: Sequence[int]) -> None:
        links = [each for each in kernels if isinstance(each, Links)]
        size = links[0].size
        self.source = np.concatenate([each.source + number * size for number, each in enumerate(links)])
        self.target = np.concatenate(
            [each.target + row * size for row, each in zip(rows, links, strict=True)]
        )
        self.chance = np.concatenate([each.chance for each in links])
        self.work, self.shape = len(self.chance) + _CALL, (len(links), size)
        self.certain = (
            self.target[self.source.argsort(kind="stable")] if len(self.source) == len(links) * size else None
        )

    def pull(self, table: Floats) -> Floats:
        """A row of costs for each rule."""
        if self.certain is not None:
            return table.take(self.certain).reshape(self.shape)
        return _sums(self.source, table.take(self.target) * self.chance, prod(self.shape)).reshape(self.shape)


def pull(kernels: Sequence[Kernel], costs: Floats) -> Floats:
    """Costs carried back through rules that run in this order."""
    for kernel in reversed(kernels):
        costs = kernel.pull(costs)
    return costs


class PerHit:
    """A pool whose table is consulted once per hit. Equal states merge after each hit."""

    def __init__(self, rolls: Branches, each_hit: Branches, shape: Shape) -> None:
        self.shape = shape
        dice, sides = np.zeros(shape.threats, np.intp), 1
        for roll in rolls:
            if roll.pool.up_to is None:
                threats = np.arange(roll.low[THREAT], roll.high[THREAT] + 1)
                dice[threats], sides = roll.pool.dice[0] + roll.pool.dice[1] * threats, roll.pool.sides
        chances = hit_chances(sides, int(dice.max()), int(dice.max()))[:, dice]
        self.no_hits = chances[0]
        # Results are judged at the threat of the roll, so each stretch judged alike has its own links.
        edges = sorted({each.low[JUDGED] for each in each_hit})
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
            for shares in _few_at_a_time(hits[:most][::-1], self.shape.size):
                joining = np.zeros((len(shares), self.shape.size))
                self.shape.states(joining)[..., threats] = rolling * shares[:, None, None]
                for row in joining:
                    waiting = links.push(waiting + row)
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


def _few_at_a_time(rows: Floats, size: int) -> list[Floats]:
    """As many as keep a table of vectors small enough to stay in the processor's cache."""
    few = max(1, 20_000 // size)
    return [rows[first : first + few] for first in range(0, len(rows), few)]


def _up_to_last(chances: Floats) -> int:
    """How many to keep, so that those left out are negligible."""
    return int(np.flatnonzero(chances > _NEGLIGIBLE).max(initial=-1)) + 1
