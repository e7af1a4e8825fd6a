"""A rectangle at any slant: the part of a map that lies about the line between two points."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tenfoot.model.map import Box, Point
from tenfoot.sight.geometry import Complexes, Floats, Indices, as_complex


class Strip(NamedTuple):
    """It runs `along` so many feet each way from its middle, and is so many `across` on each side."""

    middle: complex
    heading: complex
    along: float
    across: float

    @staticmethod
    def holding(start: Point, goal: Point, feet: float) -> "Strip":
        """The least that holds every way of at most so many feet."""
        one, other = complex(*start), complex(*goal)
        gap = abs(other - one)
        feet = max(feet, gap)
        return Strip(
            (one + other) / 2, (other - one) / gap if gap else 1, feet / 2, math.sqrt(feet**2 - gap**2) / 2
        )

    def grown(self, feet: float) -> "Strip":
        return Strip(self.middle, self.heading, self.along + feet, self.across + feet)

    @property
    def corners(self) -> list[complex]:
        return [
            self.middle + self.heading * complex(x * self.along, y * self.across)
            for x in (-1, 1)
            for y in (-1, 1)
        ]

    @property
    def box(self) -> Box:
        xs, ys = [corner.real for corner in self.corners], [corner.imag for corner in self.corners]
        return min(xs), min(ys), max(xs), max(ys)

    def covers(self, other: "Strip") -> bool:
        return bool(self.holds(np.array(other.corners)).all())

    def holds(self, points: Complexes) -> NDArray[np.bool_]:
        place = (points - self.middle) * self.heading.conjugate()
        return (np.abs(place.real) <= self.along + 1e-6) & (np.abs(place.imag) <= self.across + 1e-6)

    def meeting(self, segments: Floats, which: Indices) -> Indices:
        """Those of these segments that may reach into it."""
        for axis, half in ((1j * self.heading, self.across), (self.heading, self.along)):
            ends = (as_complex(segments.take(which, axis=0)) * axis.conjugate()).real
            one, other, middle = ends[::2], ends[1::2], (self.middle * axis.conjugate()).real
            which = which[
                (np.minimum(one, other) <= middle + half) & (np.maximum(one, other) >= middle - half)
            ]
        return which
