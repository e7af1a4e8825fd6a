"""A picture's grid, which is also its scale, and the way between its pixels and its squares."""

import math
from typing import Annotated, Any, TypeVar

import cv2
import numpy as np
import shapely
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen
from tenfoot.model.map import MAX_PICTURE_PIXELS, Point
from tenfoot.sight.geometry import Floats

LEAST_SQUARE = 4
Geometry = TypeVar("Geometry", bound=BaseGeometry)


class Grid(Frozen, frozen=True):
    """`square` is in pixels, `angle` in degrees clockwise, and `origin` is a pixel where two lines cross.

    A grid that is not `drawn` is only a scale: fills do not snap to it.
    """

    square: Annotated[float, Meta(ge=LEAST_SQUARE, le=MAX_PICTURE_PIXELS)]
    angle: Annotated[float, Meta(ge=-45, le=45)] = 0.0
    origin: Point = (0.0, 0.0)
    feet: Annotated[float, Meta(ge=1, le=100)] = 5.0
    drawn: bool = True

    def __post_init__(self) -> None:
        if not LEAST_SQUARE <= self.square <= MAX_PICTURE_PIXELS:
            raise Refused(
                f"That makes a square {self.square:.3g} pixels wide. "
                f"It must be from {LEAST_SQUARE} to {MAX_PICTURE_PIXELS:,}."
            )

    @property
    def axes(self) -> Floats:
        """One square east and one square south, in pixels."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return np.asarray(np.multiply([[cos, sin], [-sin, cos]], self.square))

    def squares(self, pixels: Any) -> Floats:
        return np.asarray(np.subtract(pixels, self.origin) @ self.axes.T / self.square**2)

    def pixels(self, squares: Any) -> Floats:
        return np.asarray(np.asarray(squares) @ self.axes + self.origin)

    def pixel(self, squares: Any) -> Point:
        x, y = self.pixels(squares).round(2).tolist()
        return x, y

    def in_pixels(self, geometry: Geometry) -> Geometry:
        return shapely.transform(geometry, self.pixels)

    def reduced(self, factor: int) -> "Grid":
        """The same grid on a picture made that many times smaller."""
        return replace(self, square=self.square / factor, origin=tuple(each / factor for each in self.origin))

    def extent(self, size: tuple[int, int]) -> Floats:
        """The north-west and south-east corners, in squares, of the upright box round a picture."""
        corners = self.squares([(0, 0), (size[0], 0), size, (0, size[1])])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def upright(
        self, pixels: NDArray[Any], fine: float, corner: Floats, far: Floats, blank: int
    ) -> NDArray[Any]:
        """A picture turned square to the grid, from `corner` to `far` at `fine` pixels a square."""
        steps = self.axes / fine
        start = self.pixels(corner) + steps.sum(axis=0) / 2 - 0.5
        width, height = ((far - corner) * fine).round().astype(int).tolist()
        how = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = np.column_stack([*steps, start])
        return cv2.warpAffine(pixels, matrix, (width, height), flags=how, borderValue=(blank,) * 3)


def scale_from(a: Point, b: Point, feet: float, grid: Grid | None = None) -> Grid:
    """The scale at which two pixels are so many feet apart.

    Where the picture's `grid` is known, its lines stay and the distance says what a square stands for.
    """
    pixels = math.dist(a, b)
    if not 0 < feet < math.inf:
        raise Refused("Give the distance between the two points in feet, as a number above 0.")
    if not LEAST_SQUARE <= pixels < math.inf:
        raise Refused("Those two points are too close to measure by. Tap two that are further apart.")
    if grid and grid.drawn:
        a_square = feet * grid.square / pixels
        if not 1 <= a_square <= 100:
            raise Refused(f"That makes a square {a_square:.3g} ft. It must be from 1 to 100.")
        nearest = round(a_square)
        return replace(grid, feet=nearest if abs(a_square / nearest - 1) < 0.05 else round(a_square, 2))
    # On a map of a wide place, 5 ft would be a speck.
    a_square = next((each for each in (5, 10, 20, 50) if pixels * each / feet >= 2 * LEAST_SQUARE), 100)
    return Grid(pixels * a_square / feet, origin=a, feet=a_square, drawn=False)
