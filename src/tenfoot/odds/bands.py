"""A step that moves threat only so far, as dense blocks along the diagonal, which multiply quickly."""

from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import DROPPED, PATROLS, TALLIES, Ints, SparseKernel

BLOCK = 64
# Squaring multiplies what is left out, by up to the number of dice.
_FAINT = 1e-20


class Block(NamedTuple):
    """From the states that begin at `first`, the chances of those that begin at `low`, and the tallies."""

    first: int
    low: int
    chances: Floats
    tallies: Floats

    @property
    def high(self) -> int:
        return self.low + int(self.chances.shape[1])

    def trimmed(self, least: float) -> "Block":
        kept = np.flatnonzero(self.chances.max(axis=0, initial=0) > least)
        low, high = (int(kept[0]), int(kept[-1]) + 1) if len(kept) else (0, 0)
        chances, tallies = self.chances[:, low:high], self.tallies.copy()
        tallies[:, DROPPED] += self.chances[:, :low].sum(axis=1) + self.chances[:, high:].sum(axis=1)
        return Block(self.first, self.low + low, np.ascontiguousarray(chances), tallies)

    def with_rows(self, rows: Ints, new: "Block") -> "Block":
        low, high = min(self.low, new.low), max(self.high, new.high)
        chances, tallies = np.zeros((len(self.chances), high - low)), self.tallies.copy()
        chances[:, self.low - low : self.high - low] = self.chances
        chances[rows], tallies[rows] = 0, new.tallies
        chances[rows, new.low - low : new.high - low] = new.chances
        return Block(self.first, low, chances, tallies)


class Powers:
    """Many tries at a step, each of which happens by that `share`. Blocks are made as they are needed."""

    def __init__(self, links: SparseKernel, share: float, threats: int) -> None:
        self.links, self.share, self.threats = links, share, threats
        self._known: dict[tuple[int, int], Block] = {}

    def after(self, first: int, tries: Ints) -> Block:
        """From the states that begin at `first`, so many tries for each."""
        block = Block(first, first, np.eye(len(tries)), np.zeros((len(tries), len(TALLIES))))
        # On a busy machine, threads make products this small ten times slower.
        with _thread_pools().limit(limits=1):
            for bit in range(int(tries.max()).bit_length()):
                rows = np.flatnonzero(tries >> bit & 1)
                if len(rows) == len(tries):
                    block = self._then(block, bit)
                elif len(rows):
                    some = Block(first, block.low, block.chances[rows], block.tallies[rows])
                    block = block.with_rows(rows, self._then(some, bit))
        return block

    def _power(self, first: int, bit: int) -> Block:
        if (first, bit) not in self._known:
            self._known[first, bit] = (
                self._then(self._power(first, bit - 1), bit - 1) if bit else self._once(first)
            )
        return self._known[first, bit]

    def _once(self, first: int) -> Block:
        links, stop = self.links, first + min(BLOCK, self.threats - first % self.threats)
        own = (links.source >= first) & (links.source < stop)
        rows = np.zeros((stop - first, links.size))
        np.fill_diagonal(rows[:, first:], 1 - self.share)
        np.add.at(rows, (links.source[own] - first, links.target[own]), self.share * links.chance[own])
        return Block(first, 0, rows[:, :PATROLS], rows[:, PATROLS:]).trimmed(0)

    def _then(self, block: Block, bit: int) -> Block:
        """The block, and then 2 ** `bit` more tries."""
        if not block.chances.size:
            return block
        firsts = range(block.low - block.low % self.threats % BLOCK, block.high, BLOCK)
        met = [self._power(first, bit) for first in firsts]
        low, high = min([each.low for each in met]), max([each.high for each in met])
        chances, tallies = np.zeros((len(block.chances), high - low)), block.tallies.copy()
        for each in met:
            shift = each.first - block.low
            reaching = block.chances[:, max(0, shift) : shift + BLOCK]
            rows = slice(max(0, -shift), block.high - each.first)
            chances[:, each.low - low : each.high - low] += reaching @ each.chances[rows]
            tallies += reaching @ each.tallies[rows]
        return Block(block.first, low, chances, tallies).trimmed(_FAINT)


_thread_pools = cache(ThreadpoolController)
