"""What donjon's two formats share: a grid of 10 ft cells."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.files.maps.draft import MapDraft, cells_as_floor
from tenfoot.model.map import Box, Point
from tenfoot.sight.geometry import polygons_in

FEET = 10
START = (FEET / 2, FEET / 2)
Cell = tuple[int, int]  # row, column


class Grid(NamedTuple):
    """Feet are measured from the start's cell, so a place says nothing of how far the map goes."""

    floor: NDArray[np.bool_]
    start: Cell

    def box(self, cell: Cell) -> Box:
        x, y = (cell[1] - self.start[1]) * FEET, (cell[0] - self.start[0]) * FEET
        return x, y, x + FEET, y + FEET

    def is_floor(self, cell: Cell) -> bool:
        rows, columns = self.floor.shape
        return 0 <= cell[0] < rows and 0 <= cell[1] < columns and bool(self.floor[cell])

    def area(self, cells: NDArray[np.bool_], first: Cell = (0, 0)) -> BaseGeometry:
        return cells_as_floor(cells, self.box(first)[:2], FEET)

    @property
    def corner(self) -> Point:
        return self.box((0, 0))[:2]

    @property
    def squares(self) -> tuple[int, int]:
        return self.floor.shape[1], self.floor.shape[0]


def grid_from(
    draft: MapDraft, floor: NDArray[np.bool_], secret: NDArray[np.bool_], ways_in: Sequence[Cell]
) -> Grid:
    """Start at the first way in, or else in the largest part that no secret door shuts off."""
    grid = Grid(floor, (0, 0))
    for cell in ways_in:
        if grid.is_floor(cell):
            return Grid(floor, cell)
    parts = polygons_in(grid.area(floor & ~secret))
    if not parts:
        raise Refused("It has no floor. Export it again.")
    draft.remarks.append("It has no stairs or entrance, so the party's start is a guess.")
    draft.start_guessed = True
    x, y = min(shapely.get_coordinates(max(parts, key=lambda part: part.area)).tolist())
    return Grid(floor, (int(y) // FEET, int(x) // FEET))
