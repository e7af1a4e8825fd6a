"""Kernels for a pool whose table is consulted once per hit."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from tenfoot.model.base import MAX_THREAT
from tenfoot.odds.branches import JUDGED, THREAT, Branches
from tenfoot.odds.dice import Floats, hit_chances
from tenfoot.odds.kernels import (
    CALL,
    CREATURES,
    DROPPED,
    EVERYTHING,
    OVER_THREAT,
    PATROLS,
    Ints,
    Kernel,
    Layout,
    SparseKernel,
)

_NEGLIGIBLE = 1e-16
_BLOCK = 100
_WIDEST_BAND = 2000
_PRODUCTS_IN_A_LINK = 8

Stretches = list[tuple[slice, Branches]]
"""Results are judged at the threat of the roll, so each stretch judged alike has its own branches."""


def per_hit_kernel(rolls: Branches, each_hit: Branches, layout: Layout) -> Kernel:
    dice, sides = np.zeros(layout.threats, np.intp), 1
    for roll in rolls:
        if roll.pool.up_to is None:
            threats = np.arange(roll.low[THREAT], roll.high[THREAT] + 1)
            dice[threats], sides = roll.pool.dice[0] + roll.pool.dice[1] * threats, roll.pool.sides
    stretches = [
        (
            slice(low, high),
            {each: p for each, p in each_hit.items() if each.low[JUDGED] <= low <= each.high[JUDGED]},
        )
        for low, high in pairwise([*sorted({each.low[JUDGED] for each in each_hit}), layout.threats])
    ]
    steepest = max(each.threat[0] for each in each_hit if not each.low[THREAT])
    narrow = layout.drawn == 1 and not layout.counts and steepest * _most_hits(dice, sides) <= _WIDEST_BAND
    if narrow and all(_only_climbs(branches) for _, branches in stretches):
        return BandedKernel(dice, sides, stretches, layout)
    return HitByHitKernel(dice, sides, stretches, layout)


def _most_hits(dice: Ints, sides: int) -> int:
    """Ten standard deviations up, the rest is far too rare for a float to hold beside 1."""
    most = int(dice.max())
    return min(most, int(most / sides + 10 * (most / sides) ** 0.5) + 20)


def _only_climbs(branches: Branches) -> bool:
    """Whether a hit does at every threat what it does at 0: raise it by so much, up to the cap."""

    def outcomes(at: int, lifted: int) -> dict[object, float]:
        chances: dict[object, float] = defaultdict(float)
        for each, chance in branches.items():
            if each.low[THREAT] <= at <= each.high[THREAT]:
                to = min(MAX_THREAT, each.threat[0] + each.threat[1] * at + lifted)
                chances[to, each.patrols, each.creatures, each.brings] += chance
        return {outcome: round(chance, 14) for outcome, chance in chances.items()}

    edges = {edge[THREAT] for each in branches for edge in (each.low, each.high)}
    return all(outcomes(edge, 0) == outcomes(0, edge) for edge in edges)


class BandedKernel:
    """Where hits only climb, n dice are the n-th convolution of one, so a whole roll is one banded matrix.

    The band is held as dense blocks, each `(layer, lowest threat, matrix)`.
    """

    def __init__(self, dice: Ints, sides: int, stretches: Stretches, layout: Layout) -> None:
        self.layout = layout
        self.blocks: list[tuple[int, int, Floats]] = []
        self.tallies = np.zeros((layout.threats, -PATROLS))
        for threats, branches in stretches:
            one_hit = {each: chance for each, chance in branches.items() if not each.low[THREAT]}
            for layer, watched in enumerate(layout.watch):
                one_die = np.zeros(max(each.threat[0] for each in one_hit) + 1)
                one_die[0] = 1 - 1 / sides
                for each, chance in one_hit.items():
                    one_die[each.threat[0]] += chance / sides * (watched not in each.brings)
                powers = _powers(one_die, int(dice[threats].max()), _most_hits(dice, sides))
                self._add_blocks(layer, threats, powers[dice[threats]])
            if layout.watch[0] == EVERYTHING:
                mean_hits = dice[threats] / sides
                for each, chance in one_hit.items():
                    self.tallies[threats, PATROLS] += mean_hits * chance * each.patrols
                    self.tallies[threats, CREATURES] += mean_hits * chance * each.creatures[0]
        self.blocks.sort(key=lambda block: block[:2])
        self.starts = np.array([layer * layout.threats + low for layer, low, _ in self.blocks], np.intp)
        self.reach = max([layout.threats, *[low + matrix.shape[1] for _, low, matrix in self.blocks]])
        self.work = sum(CALL + matrix.size // _PRODUCTS_IN_A_LINK for _, _, matrix in self.blocks)

    def _add_blocks(self, layer: int, threats: slice, climbs: Floats) -> None:
        for low in range(threats.start, threats.stop, _BLOCK):
            band = climbs[low - threats.start :][:_BLOCK]
            height, width = len(band), max(1, _up_to_last(band.max(axis=0)))
            if not layer:
                self.tallies[low : low + height, DROPPED] += band[:, width:].sum(axis=1)
            # Read back with rows one shorter, each row starts one place further on.
            padded = np.zeros((height, width + height))
            padded[:, :width] = band[:, :width]
            self.blocks.append((layer, low, padded.ravel()[:-height].reshape(height, -1)))

    def push(self, chances: Floats) -> Floats:
        layout, threats = self.layout, self.layout.threats
        before, reached = layout.states(chances)[:, 0], np.zeros((layout.layers, self.reach))
        # Most of the band holds next to nothing at any one time, and is passed over.
        held = np.add.reduceat(chances[:PATROLS], self.starts).tolist()
        for (layer, low, matrix), chance in zip(self.blocks, held, strict=True):
            if chance > _NEGLIGIBLE:
                height, width = matrix.shape
                reached[layer, low : low + width] += before[layer, low : low + height] @ matrix
        after = np.concatenate([*reached[:, :threats], chances[PATROLS:] + before[0] @ self.tallies])
        after[DROPPED] += sum([chance for chance in held if chance <= _NEGLIGIBLE])
        over = reached[:, threats:].sum(axis=1)
        if threats > MAX_THREAT:
            after[MAX_THREAT:PATROLS:threats] += over
        else:
            after[OVER_THREAT] += over.sum()
        return after

    def pull(self, costs: Floats) -> Floats:
        layout, threats = self.layout, self.layout.threats
        after = np.empty((layout.layers, self.reach))
        after[:, :threats] = layout.states(costs)[:, 0]
        after[:, threats:] = after[:, MAX_THREAT, None] if threats > MAX_THREAT else costs[OVER_THREAT]
        before = np.zeros((layout.layers, threats))
        before[0] = self.tallies @ costs[PATROLS:]
        for layer, low, matrix in self.blocks:
            height, width = matrix.shape
            before[layer, low : low + height] += matrix @ after[layer, low : low + width]
        return np.concatenate([*before, costs[PATROLS:]])


def _powers(one_die: Floats, most_dice: int, most_hits: int) -> Floats:
    """The chance of each climb with 0, 1, 2 and more dice."""
    width = most_hits * (len(one_die) - 1) + 1
    powers, backwards = np.zeros((most_dice + 1, width)), one_die[::-1].copy()
    powers[0, 0] = 1
    for fewer, more in pairwise(powers):
        more[:] = np.correlate(fewer, backwards, "full")[:width]
    return powers


class HitByHitKernel:
    """Any table, applied one hit at a time. Equal states merge after each."""

    def __init__(self, dice: Ints, sides: int, stretches: Stretches, layout: Layout) -> None:
        likeliest, most = _most_hits(dice, sides), int(dice.max())
        hits = hit_chances(sides, min(most, likeliest + 1), most)[: likeliest + 1, dice]
        self.layout, self.no_hits = layout, hits[0]
        self.stretches: list[tuple[slice, Floats, SparseKernel]] = []
        for threats, branches in stretches:
            some_hits = hits[1:, threats]
            likely = _up_to_last(some_hits.max(axis=1, initial=0))
            self.stretches.append((threats, some_hits[:likely].copy(), SparseKernel(branches, layout)))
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
