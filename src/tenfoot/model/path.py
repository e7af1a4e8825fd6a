"""A way from one place to another, measured in feet, with what lies along it."""

import math
from itertools import accumulate, pairwise, starmap
from typing import Literal

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.model.units import SLACK


class Passing(Frozen, frozen=True):
    """The path comes to a door, a hazard's spot or a room so many feet along, and leaves a room at `end`."""

    feet: float
    kind: Literal["door", "hazard", "room"]
    key: str
    end: float = 0


class Path(Frozen, frozen=True):
    """`feet` is its true length. `difficult` holds stretches of it, from and to, which cost double.

    Only a path on a map has `points`.
    """

    points: tuple[Point, ...]
    feet: float
    difficult: tuple[tuple[float, float], ...] = ()
    passes: tuple[Passing, ...] = ()

    @property
    def cost(self) -> float:
        """The feet of movement that it takes."""
        return self.cost_to(self.feet)

    def cost_to(self, feet: float) -> float:
        return feet + sum(max(0, min(end, feet) - begin) for begin, end in self.difficult)

    def feet_for(self, movement: float) -> float:
        """How far along so many feet of movement get."""
        for begin, end in self.difficult:
            movement -= min(end - begin, max(movement - begin, 0) / 2)
        return min(movement, self.feet)

    def corner_after(self, feet: float) -> float:
        """How far along it next turns, or ends."""
        corners = accumulate(starmap(math.dist, pairwise(self.points)))
        return next((corner for corner in corners if corner > feet + SLACK), self.feet)

    def at(self, feet: float) -> Point:
        """The point so many feet along, or the nearer end."""
        feet = max(feet, 0)
        for (x0, y0), (x1, y1) in pairwise(self.points):
            if feet < (leg := math.hypot(x1 - x0, y1 - y0)):
                return x0 + (x1 - x0) * feet / leg, y0 + (y1 - y0) * feet / leg
            feet -= leg
        return self.points[-1]
