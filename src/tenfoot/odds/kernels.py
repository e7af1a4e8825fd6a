"""A rule's branches as a sparse transition kernel, which carries chances forward or costs back."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, NamedTuple, Protocol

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
        self.size, area = layout.size, layout.drawn * layout.threats
        reached = [each for each in branches if each.low[DRAWN] < layout.drawn]
        sizes, threat, drawn = _states_of(reached, layout)

        def by_link(values: Sequence[object]) -> NDArray[Any]:
            return np.array(values).T.repeat(sizes, axis=-1)

        lines = by_link([(*each.threat, *each.drawn, *each.pool.dice, each.pool.hits) for each in reached])
        to_threat, to_drawn = lines[0] + lines[1] * threat, lines[2] + lines[3] * drawn
        chance = by_link([branches[each] for each in reached])
        up_to, sides = max([(each.pool.up_to or 0, each.pool.sides) for each in reached])
        if up_to:
            dice = lines[4] + lines[5] * threat
            chance *= hit_chances(sides, up_to, int(dice.max()))[lines[6], dice]
        source, target = drawn * layout.threats + threat, to_drawn * layout.threats + to_threat
        inside = (to_threat < layout.threats) & (to_drawn < layout.drawn)
        over = np.where(to_drawn < layout.drawn, self.size + OVER_THREAT, self.size + OVER_DRAWN)

        tallies = np.arange(self.size + PATROLS, self.size)
        parts: list[tuple[Ints, Ints, NDArray[Any]]] = [(tallies, tallies, np.ones(len(tallies)))]
        patrols = [each.patrols for each in reached]
        for layer in range(layout.layers):
            kept: NDArray[np.bool] | slice = slice(None)
            to_layer: Ints | int = layer
            if layout.counts:
                to_layer = np.minimum(layer + by_link(patrols), layout.counts - 1)
            elif not all(stays := [layout.watch[layer] not in each.brings for each in reached]):
                kept = by_link(stays)
            moved = np.where(inside, target + to_layer * area, over)
            parts.append((source[kept] + layer * area, moved[kept], chance[kept]))
        if layout.watch[:1] == (EVERYTHING,) and any(patrols):
            come, creatures, by_drawn = by_link([(each.patrols, *each.creatures) for each in reached])
            for tally, number in ((PATROLS, come), (CREATURES, creatures + by_drawn * drawn)):
                means = np.bincount(source, chance * number, area)
                parts.append((np.arange(area), tallies[[tally]].repeat(area), means))

        self.source, self.target, self.chance = map(np.concatenate, zip(*parts, strict=True))
        self.work = len(self.source) + CALL

    def push(self, chances: Floats) -> Floats:
        return sums(self.target, chances[self.source] * self.chance, self.size)

    def pull(self, costs: Floats) -> Floats:
        return sums(self.source, costs[self.target] * self.chance, self.size)


sums: Callable[[Ints, Floats, int], Floats] = np.bincount  # type: ignore[assignment]


def _states_of(branches: list[Branch], layout: StateSpace) -> tuple[Ints, Ints, Ints]:
    """How many states each branch has, and the threat and the creatures drawn in each of them."""
    boxes, sizes, links = [], [], 0
    for low, high, *_ in branches:
        width = high[THREAT] + 1 - low[THREAT]
        boxes.append((links, width, low[THREAT], low[DRAWN]))
        sizes.append(width * (min(high[DRAWN] + 1, layout.drawn) - low[DRAWN]))
        links += sizes[-1]
    if links * layout.layers > MAX_LINKS:
        raise TooMuchWork(f"one step links more than {MAX_LINKS:,} pairs of states")
    repeats = np.array(sizes)
    first, widths, lowest_threat, lowest_drawn = np.array(boxes).T.repeat(repeats, axis=1)
    row, column = np.divmod(np.arange(links) - first, widths)
    return repeats, lowest_threat + column, lowest_drawn + row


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
