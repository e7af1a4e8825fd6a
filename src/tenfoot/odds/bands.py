"""A step that moves threat only so far, as dense blocks along the diagonal, which multiply quickly.

A block does not know where it stands. Most of the diagonal is alike, and so is worked out only once.
"""

from contextlib import AbstractContextManager
from functools import cache

import numpy as np
from msgspec import Struct
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import DROPPED, PATROLS, TALLIES, Ints, SparseKernel

BLOCK = 64
# Squaring multiplies what is left out, by up to the number of dice.
_FAINT = 1e-20


class Block(Struct, frozen=True, eq=False):
    """From a run of states, the chances of those `low` to `high` places past its first, and the tallies."""

    low: int
    high: int
    chances: Floats
    tallies: Floats

    def equals(self, other: "Block") -> bool:
        """Given that both span the same states."""
        return self is other or (
            np.array_equal(self.tallies, other.tallies) and np.array_equal(self.chances, other.chances)
        )

    def trimmed(self, least: float) -> "Block":
        kept = (self.chances.max(axis=0, initial=0) > least).nonzero()[0]
        low, high = (int(kept[0]), int(kept[-1]) + 1) if len(kept) else (0, 0)
        if high - low == self.high - self.low:
            return self
        chances, tallies = self.chances[:, low:high], self.tallies.copy()
        tallies[:, DROPPED] += self.chances[:, :low].sum(axis=1) + self.chances[:, high:].sum(axis=1)
        return Block(self.low + low, self.low + high, np.ascontiguousarray(chances), tallies)

    def then(self, met: "Met", rows: tuple[int, ...] | None) -> "Block":
        """This, and then the blocks that it leads into. With `rows`, only those go on."""
        going = slice(None) if rows is None else list(rows)
        reaches = [(at + each.low, at + each.high) for at, each in met]
        reaches += [] if rows is None else [(self.low, self.high)]
        low, high = min(reaches)[0], max([high for _, high in reaches])
        before, tallies = self.chances[going], self.tallies.copy()
        chances, more = np.zeros((len(before), high - low)), np.zeros((len(before), len(TALLIES)))
        for at, each in met:
            reaching = before[:, max(0, at - self.low) : at - self.low + BLOCK]
            reached = slice(max(0, self.low - at), self.high - at)
            chances[:, at + each.low - low : at + each.high - low] += reaching @ each.chances[reached]
            more += reaching @ each.tallies[reached]
        tallies[going] += more
        if rows is not None:
            gone, chances = chances, np.zeros((len(self.chances), high - low))
            chances[:, self.low - low : self.high - low] = self.chances
            chances[going] = gone
        return Block(low, high, chances, tallies).trimmed(_FAINT)


Met = tuple[tuple[int, Block], ...]
"""Blocks, each with how far it stands past the first state of the one that leads into it."""


class Powers:
    """Many tries at a step, each of which happens by that `share`. Blocks are made as they are needed."""

    def __init__(self, links: SparseKernel, share: float, threats: int) -> None:
        self.links, self.share, self.threats = links, share, threats
        self._powers: dict[tuple[int, int], Block] = {}
        self._distinct: dict[tuple[int, int, int], list[Block]] = {}
        self._product, self._still = cache(Block.then), cache(_still)

    def after(self, first: int, tries: Ints) -> Block:
        """From the states that begin at `first`, so many tries for each."""
        block = self._still(len(tries))
        for bit in range(int(tries.max()).bit_length()):
            if rows := tuple((tries >> bit & 1).nonzero()[0].tolist()):
                block = self._then(first, block, bit, rows if len(rows) < len(tries) else None)
        return block

    def _power(self, first: int, bit: int) -> Block:
        if (first, bit) not in self._powers:
            block = self._then(first, self._power(first, bit - 1), bit - 1) if bit else self._once(first)
            others = self._distinct.setdefault((bit, block.low, block.high), [])
            if (same := next(filter(block.equals, others), None)) is None:
                others.append(same := block)
            self._powers[first, bit] = same
        return self._powers[first, bit]

    def _once(self, first: int) -> Block:
        links, count = self.links, min(BLOCK, self.threats - first % self.threats)
        own = ((links.source >= first) & (links.source < first + count)).nonzero()[0]
        row, target, chance = links.source[own] - first, links.target[own], self.share * links.chance[own]
        to_state = target < links.size + PATROLS
        ahead = target[to_state] - first
        low, high = int(ahead.min(initial=0)), int(ahead.max(initial=count - 1)) + 1
        rows = np.zeros((count, high - low + len(TALLIES)))
        np.fill_diagonal(rows[:, -low:], 1 - self.share)
        np.add.at(rows, (row, target - np.where(to_state, first + low, links.size)), chance)
        return Block(low, high, rows[:, :PATROLS].copy(), rows[:, PATROLS:].copy())

    def _then(self, first: int, block: Block, bit: int, rows: tuple[int, ...] | None = None) -> Block:
        """The block, and then 2 ** `bit` more tries."""
        if block.low == block.high:
            return block
        low = first + block.low
        firsts = range(low - low % self.threats % BLOCK, first + block.high, BLOCK)
        return self._product(block, tuple([(at - first, self._power(at, bit)) for at in firsts]), rows)


def _still(states: int) -> Block:
    return Block(0, states, np.eye(states), np.zeros((states, len(TALLIES))))


def one_thread() -> AbstractContextManager[object]:
    """On a busy machine, threads make products this small ten times slower."""
    return _thread_pools().limit(limits=1)  # type: ignore[no-any-return]


_thread_pools = cache(ThreadpoolController)
