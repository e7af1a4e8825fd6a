"""A rule's branches as a sparse transition kernel, which carries chances forward or costs back."""

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tenfoot.odds.branches import DRAWN, THREAT, Branch, Branches
from tenfoot.odds.dice import Floats, hit_chances
from tenfoot.odds.limits import MAX_LINKS, TooMuchWork

Ints = NDArray[np.intp]

PATROLS, CREATURES, OVER_THREAT, OVER_DRAWN, DROPPED = TALLIES = range(-5, 0)
"""Running totals at a vector's end: two means, then the chance pruned above each ceiling and as too small."""

EVERYTHING = "<everything>"
CALL = 1000
"""What a call into numpy costs, in links."""
_DENSE = 128
"""With so few states, one product by a whole matrix is quicker than following the links."""
_CARRIED = np.ones(len(TALLIES))


class StateSpace(NamedTuple):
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


class SparseKernel:
    """From each state to each that it can lead to, with the chance. No branch may pass the ceiling."""

    def __init__(self, branches: Branches, layout: StateSpace) -> None:
        self.size = size = layout.size
        threats, area = layout.threats, layout.drawn * layout.threats
        reached = [each for each in branches if each.low[DRAWN] < layout.drawn]
        way, threat, drawn, (*lines, hits, patrols) = _links_of(reached, layout)
        to_threat, to_drawn = lines[0] + lines[1] * threat, lines[2] + lines[3] * drawn
        fractions = np.array([(branches[each], *each.creatures) for each in reached])
        chance, creatures, by_drawn = fractions.T.take(way, axis=1)
        up_to, sides = max([(each.pool.up_to or 0, each.pool.sides) for each in reached])
        if up_to:
            dice = lines[4] + lines[5] * threat
            chance *= hit_chances(sides, up_to, int(dice.max()))[hits, dice]
        source, target = drawn * threats + threat, to_drawn * threats + to_threat
        inside = to_threat < threats
        target[~inside] = size + OVER_THREAT
        if any(each.drawn != (0, 1) for each in reached):
            target[to_drawn >= layout.drawn] = size + OVER_DRAWN
            inside = target < area

        tallies = np.arange(size + PATROLS, size)
        parts: list[tuple[Ints, Ints, Floats]] = [(tallies, tallies, _CARRIED)]
        for layer in range(layout.layers):
            to_layer = np.minimum(layer + patrols, layout.counts - 1) if layout.counts else layer
            part = source + layer * area, target + inside * (to_layer * area), chance
            stays = [bool(layout.counts) or layout.watch[layer] not in each.brings for each in reached]
            if not all(stays):
                kept = np.array(stays)[way]
                part = part[0][kept], part[1][kept], chance[kept]
            parts.append(part)
        if layout.watch[:1] == (EVERYTHING,) and any(each.patrols for each in reached):
            for tally, number in ((PATROLS, patrols), (CREATURES, creatures + by_drawn * drawn)):
                means = sums(source, chance * number, area)
                parts.append((np.arange(area), np.full(area, size + tally), means))

        self.source, self.target, self.chance = map(np.concatenate, zip(*parts, strict=True))
        self.work = len(self.source) + CALL
        self._matrix: Floats | None = None
        if size <= _DENSE:
            cells = sums(self.source * size + self.target, self.chance, size * size)
            self._matrix = cells.reshape(size, size)

    def push(self, chances: Floats) -> Floats:
        if self._matrix is not None:
            return chances.dot(self._matrix)  # type: ignore[no-any-return]
        return sums(self.target, chances[self.source] * self.chance, self.size)

    def pull(self, costs: Floats) -> Floats:
        if self._matrix is not None:
            return self._matrix.dot(costs)  # type: ignore[no-any-return]
        return sums(self.source, costs[self.target] * self.chance, self.size)


sums: Callable[[Ints, Floats, int], Floats] = np.bincount  # type: ignore[assignment]


def _links_of(branches: list[Branch], layout: StateSpace) -> tuple[Ints, Ints, Ints, list[Ints]]:
    """A link for each state of each branch: its branch, its threat, its creatures drawn, and its outcome."""
    rows, sizes, links = [], [], 0
    for number, (low, high, pool, threat, drawn, _, patrols, _) in enumerate(branches):
        width = high[THREAT] + 1 - low[THREAT]
        rows.append(
            (number, links, width, low[THREAT], low[DRAWN], *threat, *drawn, *pool.dice, pool.hits, patrols)
        )
        sizes.append(width * (min(high[DRAWN] + 1, layout.drawn) - low[DRAWN]))
        links += sizes[-1]
    if links * layout.layers > MAX_LINKS:
        raise TooMuchWork(f"one step links more than {MAX_LINKS:,} pairs of states")
    way, first, widths, lowest_threat, lowest_drawn, *outcome = np.array(rows).T.repeat(sizes, axis=1)
    row, column = np.divmod(np.arange(links) - first, widths)
    return way, lowest_threat + column, lowest_drawn + row, outcome


class StackedKernel:
    """Several rules' links as one. Each pulls from its own row of a table of costs."""

    def __init__(self, kernels: Sequence[Kernel], rows: Sequence[int]) -> None:
        links = [each for each in kernels if isinstance(each, SparseKernel)]
        size = links[0].size
        self.source = np.concatenate([each.source + number * size for number, each in enumerate(links)])
        self.target = np.concatenate(
            [each.target + row * size for row, each in zip(rows, links, strict=True)]
        )
        self.chance = np.concatenate([each.chance for each in links])
        self.work, self.layout = len(self.chance) + CALL, (len(links), size)
        self.certain = (
            self.target[self.source.argsort(kind="stable")] if len(self.source) == len(links) * size else None
        )

    def pull(self, table: Floats) -> Floats:
        """A row of costs for each rule."""
        if self.certain is not None:
            return table.take(self.certain).reshape(self.layout)
        return sums(self.source, table.take(self.target) * self.chance, prod(self.layout)).reshape(
            self.layout
        )


def pull(kernels: Sequence[Kernel], costs: Floats) -> Floats:
    """Costs carried back through rules that run in this order."""
    for kernel in reversed(kernels):
        costs = kernel.pull(costs)
    return costs
