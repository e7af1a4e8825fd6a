"""A tracing: what the DM has marked on a picture or a blank page. Places are in the picture's pixels."""

from functools import lru_cache
from typing import Annotated, Literal

import shapely
from msgspec import Meta
from shapely import Polygon

from tenfoot.model.base import Frozen, Label
from tenfoot.model.map import MAX_PICTURE_PIXELS, Point, Shape
from tenfoot.sight.geometry import from_shapes, polygons_in
from tenfoot.tracing.floors import PRECISION
from tenfoot.tracing.grid import Grid

MOST_AREAS = 2000
Kind = Literal["open", "door", "secret", "stairs", "wall"]
Side = Annotated[int, Meta(ge=1, le=MAX_PICTURE_PIXELS)]


class Area(Frozen, frozen=True):
    """A room, or with no `number` a passage. `at` is a place inside, for its label and to walk to.

    The areas that one tap cut from the same floor share a `fill`, which is 0 for a drawn one.
    `leaves` are where the picture may show a door in its walls, and `letters` where a door has an S on it.
    A `pin` has no walls worth the name.
    """

    shape: Shape
    at: Point
    number: Label = ""
    fill: Annotated[int, Meta(ge=0)] = 0
    leaves: Annotated[tuple[Point, ...], Meta(max_length=500)] = ()
    pin: bool = False
    letters: Annotated[tuple[Point, ...], Meta(max_length=500)] = ()


class Mark(Frozen, frozen=True):
    """What the DM has made of the opening at a place."""

    at: Point
    kind: Kind


class Tracing(Frozen, frozen=True):
    size: tuple[Side, Side]
    grid: Grid
    areas: Annotated[tuple[Area, ...], Meta(max_length=MOST_AREAS)] = ()
    marks: Annotated[tuple[Mark, ...], Meta(max_length=MOST_AREAS)] = ()

    def polygons(self) -> list[Polygon]:
        """Each area, in squares."""
        return [in_squares(area.shape, self.grid) for area in self.areas]


def blank(columns: int = 60, rows: int = 40, feet: float = 5) -> Tracing:
    return Tracing((columns * 32, rows * 32), Grid(32, feet=feet))


@lru_cache(2 * MOST_AREAS)
def in_squares(shape: Shape, grid: Grid) -> Polygon:
    area = shapely.set_precision(shapely.transform(from_shapes([shape])[0], grid.squares), PRECISION)
    return max(polygons_in(area), key=lambda part: part.area, default=Polygon())
