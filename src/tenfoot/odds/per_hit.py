"""Kernels for a pool whose table is consulted once per hit."""

from itertools import pairwise

import numpy as np

from tenfoot.odds.bands import BLOCK, Powers, one_thread
from tenfoot.odds.branches import JUDGED, THREAT, Branches
from tenfoot.odds.dice import Floats, hit_chances
from tenfoot.odds.kernels import CALL, DROPPED, PATROLS, Ints, Kernel, SparseKernel, StateSpace, sums

_NEGLIGIBLE = 1e-16
_WIDEST_BAND = 2000
_PRODUCTS_IN_A_LINK = 8

Stretches = list[tuple[slice, SparseKernel]]
"""Results are judged at the threat of the roll, so each stretch judged alike has its own links for a hit."""


def per_hit_kernel(
    layout: StateSpace, rolls: Branches, each_hit: Branches, release: Branches | None = None
) -> Kernel:
    """With a `release`, that follows any roll that brought a patrol."""
    if release:
        quiet = {each: 0 if each.patrols else chance for each, chance in each_hit.items()}
        every, without = [per_hit_kernel(layout, rolls, hits) for hits in (each_hit, quiet)]
        return ReleasingKernel(every, without, SparseKernel(release, layout))
    dice, sides = pool_of(rolls, layout.threats)
    stretches = []
    for low, high in pairwise([*sorted({each.low[JUDGED] for each in each_hit}), layout.threats]):
        judged = {each: p for each, p in each_hit.items() if each.low[JUDGED] <= low <= each.high[JUDGED]}
        stretches.append((slice(low, high), SparseKernel(judged, layout)))
    width = max(_longest_move(links) for _, links in stretches) * _most_hits(dice, sides)
    if layout.drawn == 1 and not layout.counts and width <= _WIDEST_BAND:
        return BandedKernel(dice, sides, stretches, layout, width)
    return HitByHitKernel(dice, sides, stretches, layout)


def pool_of(rolls: Branches, threats: int) -> tuple[Ints, int]:
    """The dice that are rolled at each threat, and their sides."""
    dice, sides = np.zeros(threats, np.intp), 1
    for roll in rolls:
        if roll.pool.up_to != 0:
            own = np.arange(roll.low[THREAT], roll.high[THREAT] + 1)
            dice[own], sides = roll.pool.dice[0] + roll.pool.dice[1] * own, roll.pool.sides
    return dice, sides


def _most_hits(dice: Ints, sides: int) -> int:
    """Ten standard deviations up, the rest is far too rare for a float to hold beside 1."""
    most = int(dice.max())
    return min(most, int(most / sides + 10 * (most / sides) ** 0.5) + 20)


def _longest_move(links: SparseKernel) -> int:
    between_states = links.target < links.size + PATROLS
    return int(np.abs(links.target - links.source)[between_states].max(initial=0))


class BandedKernel:
    """Where a hit moves threat only a little, n dice are the n-th power of one: a roll is a banded matrix."""

    def __init__(self, dice: Ints, sides: int, stretches: Stretches, layout: StateSpace, width: int) -> None:
        each_die = [(threats, Powers(links, 1 / sides, layout.threats)) for threats, links in stretches]
        self.parts = [
            (layer + low, dice[low : min(low + BLOCK, threats.stop)], powers)
            for layer in range(0, layout.size + PATROLS, layout.threats)
            for threats, powers in each_die
            for low in range(threats.start, threats.stop, BLOCK)
        ]
        self.starts = np.array([first for first, _, _ in self.parts], np.intp)
        self.tallies = np.arange(layout.size + PATROLS, layout.size)
        self._blocks: dict[int, tuple[slice, Floats, Ints]] = {}
        self._last: tuple[bytes, list[tuple[slice, Floats]], Ints] = b"", [], self.tallies
        products = (layout.size + PATROLS) * min(BLOCK + width // 2, layout.threats)
        self.work = CALL * len(self.parts) + products // _PRODUCTS_IN_A_LINK

    def _block(self, number: int) -> tuple[slice, Floats, Ints]:
        """Its sources, its matrix and its targets."""
        if number not in self._blocks:
            first, dice, powers = self.parts[number]
            with one_thread():
                block = powers.after(first, dice).trimmed(_NEGLIGIBLE)
            self._blocks[number] = (
                slice(first, first + len(dice)),
                np.hstack([block.chances, block.tallies]),
                np.concatenate([np.arange(first + block.low, first + block.high), self.tallies]),
            )
        return self._blocks[number]

    def push(self, chances: Floats) -> Floats:
        # Most of the band holds next to nothing at any one time, and much of it always.
        held = np.add.reduceat(chances[:PATROLS], self.starts)
        in_use = held > _NEGLIGIBLE
        key, matrices, targets = self._last
        if key != in_use.tobytes():
            blocks = [self._block(number) for number in in_use.nonzero()[0].tolist()]
            matrices = [(sources, matrix) for sources, matrix, _ in blocks]
            passed_over = self.tallies[[DROPPED]].repeat(len(held) - len(blocks))
            targets = np.concatenate([*[to for _, _, to in blocks], self.tallies, passed_over])
            self._last = in_use.tobytes(), matrices, targets
        moved = [chances[sources].dot(matrix) for sources, matrix in matrices]
        return sums(targets, np.concatenate([*moved, chances[PATROLS:], held[~in_use]]), len(chances))

    def pull(self, costs: Floats) -> Floats:
        before = costs.copy()
        for sources, matrix, targets in map(self._block, range(len(self.parts))):
            before[sources] = matrix @ costs[targets]
        return before


class ReleasingKernel:
    """The runs that met a patrol are `every` run, less the `quiet` ones. The `release` applies to those."""

    def __init__(self, every: Kernel, quiet: Kernel, release: Kernel) -> None:
        self.every, self.quiet, self.release = every, quiet, release
        self.work = every.work + quiet.work + release.work + CALL

    def push(self, chances: Floats) -> Floats:
        quiet = self.quiet.push(chances)
        quiet[PATROLS:] = 0
        return quiet + self.release.push(np.maximum(self.every.push(chances) - quiet, 0))

    def pull(self, costs: Floats) -> Floats:
        released = self.release.pull(costs)
        return self.every.pull(released) + self.quiet.pull(costs - released)


class HitByHitKernel:
    """Any table, applied one hit at a time. Equal states merge after each."""

    def __init__(self, dice: Ints, sides: int, stretches: Stretches, layout: StateSpace) -> None:
        likeliest, most = _most_hits(dice, sides), int(dice.max())
        hits = hit_chances(sides, min(most, likeliest + 1), most)[: likeliest + 1, dice]
        self.layout, self.no_hits = layout, hits[0]
        self.stretches: list[tuple[slice, Floats, SparseKernel]] = []
        for threats, links in stretches:
            some_hits = hits[1:, threats]
            likely = _up_to_last(some_hits.max(axis=1, initial=0))
            self.stretches.append((threats, some_hits[:likely].copy(), links))
        self.work = CALL + sum(len(some) * (links.work + CALL) for _, some, links in self.stretches)

    def push(self, chances: Floats) -> Floats:
        after = self._with_no_hits(chances)
        for threats, hits, links in self.stretches:
            rolling = self.layout.states(chances)[..., threats]
            by_hits = hits @ rolling.sum(axis=(0, 1))
            most = _up_to_last(by_hits)
            after[DROPPED] += by_hits[most:].sum()
            # Those with the most hits go first, and the others join them as the hits run down.
            waiting = np.zeros(self.layout.size)
            for shares in _few_at_a_time(hits[:most][::-1], self.layout.size):
                joining = np.zeros((len(shares), self.layout.size))
                self.layout.states(joining)[..., threats] = rolling * shares[:, None, None]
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
                self.layout.states(before)[..., threats] += self.layout.states(later)[..., threats] * share
        return before

    def _with_no_hits(self, vector: Floats) -> Floats:
        vector = vector.copy()
        self.layout.states(vector)[...] *= self.no_hits
        return vector


def _few_at_a_time(rows: Floats, size: int) -> list[Floats]:
    """As many as keep a table of vectors small enough to stay in the processor's cache."""
    few = max(1, 20_000 // size)
    return [rows[first : first + few] for first in range(0, len(rows), few)]


def _up_to_last(chances: Floats) -> int:
    """How many to keep, so that those left out are negligible."""
    return int(np.flatnonzero(chances > _NEGLIGIBLE).max(initial=-1)) + 1
