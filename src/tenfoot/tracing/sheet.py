"""A picture made ready to trace."""

from collections.abc import Callable

import cv2
from msgspec.structs import replace
from shapely import Point, Polygon

from tenfoot.errors import Refused
from tenfoot.sight.geometry import Floats
from tenfoot.tracing.decoding import decoded, grey
from tenfoot.tracing.floors import leaves, outline
from tenfoot.tracing.grid import Grid
from tenfoot.tracing.ink import Ink
from tenfoot.tracing.leaks import leaks
from tenfoot.tracing.survey import find_grid, is_chalk

Progress = Callable[[float, str], object]
_LONGEST = 4800


class NotClosed(Refused):
    """A fill would have leaked, or found no floor."""


class Sheet:
    """`size` is in pixels, as a viewer shows the picture. `grid` is None where it has none.

    `progress` is told the share that is done, and what is being done now.
    """

    def __init__(self, data: bytes, progress: Progress = lambda share, doing: None) -> None:
        progress(0.0, "Opening the picture")
        image = decoded(data)[0]
        self.size = image.size
        shades, self._factor = grey(image, _LONGEST)
        del image
        self._grey = cv2.bitwise_not(shades) if is_chalk(shades) else shades
        progress(0.35, "Looking for the grid")
        self.grid = find_grid(self._grey, self._factor)
        self._last: tuple[Grid, Ink] | None = None
        if self.grid:
            progress(0.7, "Finding the walls")
            self._ink(self.grid)
        progress(1.0, "Ready")

    def grid_of(self, square: float) -> Grid:
        """The grid with squares about so many pixels wide: the picture's own, or else a bare scale."""
        scale = Grid(square, angle=self.grid.angle if self.grid else 0.0, drawn=False)
        found = self.grid
        if not found or abs(square / found.square - 1) > 0.03:
            found = find_grid(self._grey, self._factor, square)
        return found if found and abs(square / found.square - 1) <= 0.03 else scale

    def _ink(self, grid: Grid) -> Ink:
        grid, last = replace(grid, feet=5, drawn=True), self._last
        if not last or last[0] != grid:
            last = self._last = grid, Ink(self._grey, grid, self._factor)
        return last[1]

    def has_s(self, at: Floats, along: Floats, grid: Grid) -> bool:
        """Whether the door at a point, lying that way, is marked as secret. All is in squares."""
        return self._ink(grid).has_s(at, along)

    def floor_at(self, at: Floats, grid: Grid) -> tuple[Polygon, Floats]:
        """All the floor that is open to a point, and what may be doors round it. All is in squares."""
        for space, slack in self._ink(grid).spaces_at(at):
            if leaks(space, grid, self.size):
                continue
            floor = outline(space, grid.drawn)
            if floor.area > 0.25 and floor.dwithin(Point(at), slack):
                return floor, leaves(space)
        raise NotClosed(
            "No walls close that spot in, so nothing was filled. "
            "Tap clear floor inside a room, or draw the room as a rectangle or an outline."
        )
