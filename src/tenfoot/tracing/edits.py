"""The DM's tools. Each gives a new tracing, or refuses and leaves the old one as it was."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.model.base import slug
from tenfoot.model.map import Point
from tenfoot.sight.geometry import Floats, from_shapes, polygons_in, to_shapes, union
from tenfoot.tracing.contacts import ends
from tenfoot.tracing.floors import exactly, grown, pieces
from tenfoot.tracing.layout import lay_out
from tenfoot.tracing.sheet import NotClosed, Sheet
from tenfoot.tracing.value import MOST_AREAS, Area, Kind, Mark, Tracing

_MOST_CORNERS = 500
_LONGEST_FLIGHT = 3


def fill(tracing: Tracing, sheet: Sheet, at: Point, number: str = "") -> Tracing:
    """Fill the room at a point and give it the number. Floor that is open to it is filled too, unnumbered."""
    if (there := area_at(tracing, at)) is not None and not tracing.areas[there].pin:
        return _numbered(tracing, there, number) if number else tracing
    place = _on_the_page(tracing, [at])[0]
    floor, leaves = sheet.floor_at(place, tracing.grid)
    taken, batch = _taken(tracing, floor), 1 + max((area.fill for area in tracing.areas), default=0)
    parts = [part for piece in pieces(floor) for part in _solid(exactly(shapely.difference, piece, taken))]
    if not parts:
        raise NotClosed("That is on a wall. Tap clear floor inside a room.")
    boxes, areas = shapely.points(leaves), []
    for part in parts:
        near = leaves[shapely.dwithin(part, boxes, 0.5)][:500]
        areas.append(_area(tracing, part, fill=batch, leaves=tuple(map(tracing.grid.pixel, near))))
    tapped = len(tracing.areas) + int(shapely.distance(parts, shapely.Point(place)).argmin())
    return _lettered(_numbered(_with(tracing, [*tracing.areas, *areas]), tapped, number), sheet, batch)


def _lettered(tracing: Tracing, sheet: Sheet, batch: int) -> Tracing:
    """Look for an S on each door that a fill has brought."""
    areas = list(tracing.areas)
    for gap in lay_out(tracing).gaps:
        newer = areas[max(gap.areas)]
        if gap.kind == "door" and newer.fill == batch and sheet.has_s(*ends(gap.line), tracing.grid):
            letters = *newer.letters, tracing.grid.pixel(ends(gap.line)[0])
            areas[max(gap.areas)] = replace(newer, letters=letters[:500])
    return _with(tracing, areas)


def rectangle(tracing: Tracing, a: Point, b: Point, number: str = "", snap: bool = True) -> Tracing:
    """From one corner to the other, square to the grid. Snapped, it is at least a square each way."""
    corners = np.sort(_on_the_page(tracing, [a, b]), axis=0)
    if snap:
        least = np.floor(corners.mean(axis=0))
        corners = corners.round()
        corners = np.where(corners[0] == corners[1], [least, least + 1], corners)
    return _drawn(tracing, shapely.box(*corners.ravel()), number)


def outline(tracing: Tracing, corners: Sequence[Point], number: str = "", snap: bool = True) -> Tracing:
    """Snapped, each corner goes to the nearest crossing of the grid."""
    if not 3 <= len(corners) <= _MOST_CORNERS:
        raise Refused(f"An outline has from 3 to {_MOST_CORNERS} corners, not {len(corners):,}.")
    points = _on_the_page(tracing, corners)
    ring = tuple(map(tuple, (points.round() if snap else points).tolist()))
    return _drawn(tracing, from_shapes([(ring,)])[0], number)


def pin(tracing: Tracing, at: Point, number: str) -> Tracing:
    """Say only where a room is. A room that has a pin already has it moved."""
    if not slug(number):
        raise Refused("A pin needs a room's number.")
    if (there := area_at(tracing, at)) is not None and not tracing.areas[there].pin:
        return _numbered(tracing, there, number)
    spot = grown(shapely.Point(_on_the_page(tracing, [at])[0]), 1).envelope
    pinned = _with(tracing, [*tracing.areas, _area(tracing, polygons_in(spot)[0], pin=True)])
    return _numbered(pinned, len(tracing.areas), number)


def renumber(tracing: Tracing, at: Point, number: str) -> Tracing:
    """With no number, the area becomes a passage."""
    there = _area_needed(tracing, at)
    if tracing.areas[there].pin and not slug(number):
        return erase(tracing, at)
    return _numbered(tracing, there, number)


def mark(tracing: Tracing, at: Point, kind: Kind) -> Tracing:
    """Say what the opening at a point is; or make one, in a shared wall or across a passage.

    Stairs may stand on the floor or just off it. A `wall` shuts an opening that was found in error.
    """
    _on_the_page(tracing, [at])
    if len(tracing.marks) >= MOST_AREAS:
        raise Refused(f"A map has at most {MOST_AREAS:,} marked openings. Put the rest on another level.")
    for place in chain([at], _floor_near(tracing, at) if kind == "stairs" else ()):
        marked = replace(tracing, marks=(*tracing.marks, Mark(place, kind)))
        used = {gap.mark for gap in lay_out(marked).gaps}
        if len(tracing.marks) in used:
            return replace(marked, marks=tuple(each for n, each in enumerate(marked.marks) if n in used))
    raise Refused("There is no opening there. Tap a doorway, a passage, or a wall between two filled areas.")


def _floor_near(tracing: Tracing, at: Point) -> Iterator[Point]:
    """Heavy steps stop a fill, so a tap on them means the floor that they leave from."""
    point = shapely.Point(tracing.grid.squares(at))
    walled = [each for area, each in zip(tracing.areas, tracing.polygons(), strict=True) if not area.pin]
    floor = union([each for each in walled if each.dwithin(point, _LONGEST_FLIGHT)]).buffer(-0.25)
    if not floor.is_empty:
        yield tracing.grid.pixel(shapely.shortest_line(floor, point).coords[0])


def erase(tracing: Tracing, at: Point) -> Tracing:
    """Take away the mark at a point or, with none, the area."""
    point = shapely.Point(_on_the_page(tracing, [at])[0])
    for gap in lay_out(tracing).gaps:
        if gap.mark is not None and gap.line.dwithin(point, 0.5):
            return replace(tracing, marks=tracing.marks[: gap.mark] + tracing.marks[gap.mark + 1 :])
    there = _area_needed(tracing, at)
    return replace(tracing, areas=tracing.areas[:there] + tracing.areas[there + 1 :])


def area_at(tracing: Tracing, at: Point) -> int | None:
    """The index of the area at a point."""
    inside = shapely.intersects_xy(tracing.polygons(), *_on_the_page(tracing, [at])[0])
    return int(np.flatnonzero(inside)[-1]) if inside.any() else None


def _area_needed(tracing: Tracing, at: Point) -> int:
    if (there := area_at(tracing, at)) is None:
        raise Refused("Nothing is filled there. Tap inside a filled area.")
    return there


def _on_the_page(tracing: Tracing, points: Sequence[Point]) -> Floats:
    """The points in squares."""
    width, height = tracing.size
    for x, y in points:
        if not (0 <= x <= width and 0 <= y <= height):
            raise Refused(f"{x:g},{y:g} is off the picture, which is {width} by {height} pixels.")
    return tracing.grid.squares(points)


def _taken(tracing: Tracing, near: BaseGeometry, rooms_only: bool = False) -> BaseGeometry:
    return union(
        polygon
        for area, polygon in zip(tracing.areas, tracing.polygons(), strict=True)
        if not area.pin and (area.number or not rooms_only) and polygon.intersects(near)
    )


def _solid(area: BaseGeometry) -> list[Polygon]:
    return [part for part in polygons_in(area) if not grown(part, -0.1).is_empty]


def _drawn(tracing: Tracing, shape: BaseGeometry, number: str) -> Tracing:
    """A passage stops at what is filled already. A room stops at other rooms, and is cut out of passages."""
    if not _solid(shape):
        raise Refused("That has no floor inside it. Draw it larger.")
    parts = _solid(exactly(shapely.difference, shape, _taken(tracing, shape, rooms_only=bool(number))))
    if not parts:
        raise Refused("That is all filled already. Erase what is there first.")
    areas, batch = [], 0
    for area, polygon in zip(tracing.areas, tracing.polygons(), strict=True):
        if number and not area.number and polygon.intersection(shape).area > 0.01:
            left, batch = _solid(exactly(shapely.difference, polygon, shape)), area.fill
            areas += [
                _area(tracing, part, fill=area.fill, leaves=area.leaves, letters=area.letters)
                for part in left
            ]
        else:
            areas.append(area)
    for part in parts:
        grown_by_one = _with(tracing, [*areas, _area(tracing, part, fill=batch)])
        areas = list(_numbered(grown_by_one, len(areas), number).areas)
    return _with(tracing, areas)


def _area(tracing: Tracing, polygon: Polygon, **more: Any) -> Area:
    middle = polygon.centroid
    if not polygon.contains(middle.buffer(min(0.4, math.sqrt(polygon.area) / 4), 2)):
        middle = shapely.get_point(shapely.maximum_inscribed_circle(polygon, 0.1), 0)
    shape = to_shapes(tracing.grid.in_pixels(polygon), digits=3)[0]
    return Area(shape, tracing.grid.pixel(middle.coords[0]), **more)


def _with(tracing: Tracing, areas: list[Area]) -> Tracing:
    if len(areas) > MOST_AREAS:
        raise Refused(f"A map has at most {MOST_AREAS:,} areas. Put the rest on another level.")
    return replace(tracing, areas=tuple(areas))


def _numbered(tracing: Tracing, which: int, number: str) -> Tracing:
    """Areas with one number are one room, which then needs no other pin."""
    number = number.strip()
    if len(number) > 40:
        raise Refused("A room's number is at most 40 characters.")
    spellings = {slug(area.number): area.number for n, area in enumerate(tracing.areas) if n != which}
    number = spellings.get(slug(number), number) if slug(number) else ""
    areas = [
        replace(area, number=number) if n == which else area
        for n, area in enumerate(tracing.areas)
        if n == which or not (area.pin and area.number == number)
    ]
    return replace(tracing, areas=tuple(areas))
