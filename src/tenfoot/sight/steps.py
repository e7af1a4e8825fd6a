"""The straight steps that a taut path can take from corner to corner, worked out as they are asked for."""

import math
from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tenfoot.sight.costs import Costs
from tenfoot.sight.geometry import Floats
from tenfoot.sight.mesh import STRAIGHT, Mesh, skirts

_WORK_AT_ONCE, _STEPS_AT_ONCE = 300_000, 2000
_MOST_STEPS = 2_000_000
_NOOK_FEET, _NOOK_WALLS = 8.0, 10


class Steps:
    """If `rough`, nooks in ragged walls count as rock. That leaves out most steps, and at times the best."""

    def __init__(self, mesh: Mesh, costs: Costs, *, rough: bool) -> None:
        self._mesh, self._costs = mesh, costs
        # The angles from each corner's right wall between which it is open.
        self._right, self._left = _past_nooks(mesh) if rough else (np.zeros(len(mesh.at)), mesh.angle)
        self._first = mesh.first * np.exp(1j * self._right) if rough else mesh.first
        self._turns = self._left - self._right > math.pi - STRAIGHT
        self._lows, self._highs = np.zeros((2, len(mesh.at)), dtype=np.int32)
        self._low, self._high = self._lows.data, self._highs.data
        self._ends, self._prices = array("i"), array("d")
        self._forget()
        self.for_search(self._turns, batch=1)

    def _forget(self) -> None:
        """A corner's steps are a slice of `_ends` and `_prices`. Its low end is -1 until they are known."""
        del self._ends[:], self._prices[:]
        self._lows[self._turns] = -1

    def for_search(self, among: NDArray[np.bool_], batch: int) -> "Steps":
        """A new search will ask for some of these corners. So many are worked out at first, and then more."""
        self._among, self._batch = among, batch
        return self

    def onward(self, corner: int) -> Iterable[tuple[int, float]]:
        """Each next corner, and what the step to it costs."""
        if self._low[corner] < 0:
            self._learn(corner)
        own = slice(self._low[corner], self._high[corner])
        return zip(self._ends[own], self._prices[own], strict=False)

    def _learn(self, corner: int) -> None:
        """Work out the steps from a corner, and from those near it, since many at once cost little more."""
        at = self._mesh.at
        if len(self._ends) > _MOST_STEPS:
            self._forget()
        batch = np.flatnonzero((self._lows < 0) & self._among)
        if len(batch) > self._batch:
            batch = batch[np.abs(at[batch] - at[corner]).argpartition(self._batch)[: self._batch]]
        batch = np.sort(np.append(batch[batch != corner], corner))
        right, left = self._right[batch], self._left[batch]
        # A taut path leaves within the angle by which the corner juts out, measured from either wall.
        post = self._mesh.is_post[batch]
        fans = [
            (right, np.where(post, np.inf, left - math.pi)),
            (np.where(post, np.inf, right + math.pi), left),
        ]
        eye, other, work = self._mesh.seen_between(batch, fans)
        kept = self._turns[other]
        one, other = batch[eye[kept]], other[kept]
        for end in (0, 1):
            own = (one, other)[end]
            kept = skirts(self._first[own], self._left[own] - self._right[own], at[other] - at[one])
            one, other = one[kept], other[kept]
        pairs = np.sort(one * len(at) + other)
        one, other = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(at))
        self._lows[batch] = len(self._ends) + one.searchsorted(batch)
        self._highs[batch] = len(self._ends) + one.searchsorted(batch, "right")
        self._ends.frombytes(other.astype(np.intc).tobytes())
        for some in np.array_split(np.arange(len(one)), 1 + len(one) // _STEPS_AT_ONCE):
            self._prices.frombytes(self._costs.of(at[one[some]], at[other[some]]).tobytes())
        self._batch = max(1, min(3 * self._batch, self._batch * _WORK_AT_ONCE // (work + 1)))


def _past_nooks(mesh: Mesh) -> tuple[Floats, Floats]:
    """Each corner's open angles, if its walls ran straight to whatever juts out furthest along them."""
    juts = np.flatnonzero((mesh.angle > math.pi + STRAIGHT) & ~mesh.is_post)
    edges = np.zeros(len(mesh.at)), mesh.angle.copy()
    for edge, hand, along in zip(edges, (1, -1), mesh.neighbours(), strict=True):
        at, back = mesh.at[juts], (mesh.first[juts] * np.exp(1j * edge[juts])).conj()
        other, most, going = along[juts], np.zeros(len(juts)), np.ones(len(juts), dtype=bool)
        for _ in range(_NOOK_WALLS):
            other = along.take(other)
            lid = (mesh.at.take(other) - at) * back
            going &= (np.abs(lid) < _NOOK_FEET) & (other != juts)
            most = np.maximum(most, hand * np.angle(lid) * going)
        edge[juts] += hand * most
    return edges
