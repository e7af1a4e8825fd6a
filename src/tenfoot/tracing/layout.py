"""The openings of a tracing, as found and as the DM has marked them, and the floor that they join up."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, MultiLineString, Polygon
from shapely.geometry.base import BaseGeometry

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.sight.geometry import NOTHING, Floats, as_lines, union
from tenfoot.tracing.contacts import THICKEST, Contact, contacts, crossing, ends, is_doorway
from tenfoot.tracing.floors import HAIR, PRECISION, exactly, grown
from tenfoot.tracing.grid import Grid
from tenfoot.tracing.value import Area, Kind, Tracing

_WIDEST_PASSAGE = 3.2
_WAYS = np.array([(1, 0), (0, 1), (1, 1), (1, -1)], dtype=np.float64)


class Opening(Frozen, frozen=True):
    """A way between two `areas`, by their indices; they are the same for a door or stairs inside one.

    It runs between its `ends`, in pixels. It is `marked` if the DM said what it is.
    """

    at: Point
    ends: tuple[Point, Point]
    kind: Kind
    areas: tuple[int, int]
    marked: bool = False


class Gap(NamedTuple):
    """An opening, in squares."""

    line: LineString
    bridge: BaseGeometry
    kind: Kind
    areas: tuple[int, int]
    mark: int | None = None


class FloorPlan(NamedTuple):
    polygons: list[Polygon]
    gaps: list[Gap]
    facing: list[tuple[Contact, tuple[int, int]]]

    def doors(self) -> dict[int, str]:
        """The name of each gap that is a door. Secret ones share the numbers, so no name gives one away."""
        shut = [n for n, gap in enumerate(self.gaps) if gap.kind in ("door", "secret")]
        return {n: f"Door {count}" for count, n in enumerate(shut, 1)}

    def floor(self) -> BaseGeometry:
        """Where areas touch with no opening, a hair of rock is left between them for a wall."""
        walls = [as_lines(contact.edges) for contact, _ in self.facing if contact.touching]
        walls += [np.array([gap.line]) for gap in self.gaps if gap.kind == "wall" and gap.bridge.is_empty]
        lines = [shapely.line_merge(MultiLineString(list(each))).simplify(PRECISION) for each in walls]
        rock = union(line.buffer(HAIR, cap_style="square", join_style="mitre") for line in lines)
        seamless = grown(union(grown(each, 0.008) for each in self.polygons), -0.008)
        whole = exactly(shapely.difference, union([seamless, *self.polygons]), rock)
        bridges = union(gap.bridge for gap in self.gaps if gap.kind != "wall")
        return exactly(shapely.union, whole, bridges).simplify(5 * PRECISION)


def openings(tracing: Tracing) -> tuple[Opening, ...]:
    return tuple(
        Opening(*_placed(gap.line, tracing.grid), gap.kind, gap.areas, gap.mark is not None)
        for gap in lay_out(tracing).gaps
    )


@lru_cache(8192)
def _placed(line: LineString, grid: Grid) -> tuple[Point, tuple[Point, Point]]:
    return grid.pixel(ends(line)[0]), (grid.pixel(line.coords[0]), grid.pixel(line.coords[1]))


@lru_cache(8)
def lay_out(tracing: Tracing) -> FloorPlan:
    polygons = tracing.polygons()
    layout = FloorPlan(polygons, [], [])
    walled = np.array(
        [None if area.pin else each for area, each in zip(tracing.areas, polygons, strict=True)]
    )
    near = shapely.STRtree(walled).query(walled, "dwithin", THICKEST).T.tolist() if polygons else []
    for i, j in sorted(pair for pair in near if pair[0] < pair[1]):
        a, b = tracing.areas[i], tracing.areas[j]
        leaves = tracing.grid.squares(np.reshape(a.leaves + b.leaves, (-1, 2)))
        letters = [shapely.Point(tracing.grid.squares(at)) for at in a.letters + b.letters]
        for n, contact in enumerate(contacts(polygons[i], polygons[j])):
            if contact.touching and _are_one(a, b):
                layout.gaps.append(Gap(contact.line, NOTHING, "open", (i, j)))
                continue
            layout.facing.append((contact, (i, j)))
            doorway = is_doorway(polygons[i], polygons[j], n)
            for part, kind in _found(contact, a, b, doorway, leaves):
                lettered = any(part.line.dwithin(letter, 0.3) for letter in letters)
                layout.gaps.append(Gap(part.line, part.bridge, "secret" if lettered else kind, (i, j)))
    for n, mark in enumerate(tracing.marks):
        _apply(layout, n, tracing.grid.squares(mark.at), mark.kind)
    return layout


def _are_one(a: Area, b: Area) -> bool:
    return bool(
        a.fill == b.fill != 0 or a.number == b.number != "" or not (a.number or b.number or a.fill * b.fill)
    )


def _found(
    contact: Contact, a: Area, b: Area, doorway: bool, leaves: Floats
) -> Iterator[tuple[Contact, Kind]]:
    if not (a.fill and b.fill):
        if doorway and contact.touching and not (a.number and b.number):
            yield contact, "open"
        return
    apart = np.linalg.norm(contact.middles[:, None] - leaves, axis=2).min(axis=0)
    leaves = leaves[apart < 0.15]
    if doorway:
        # A way that ends at a plain wall on a grid line is a secret door, or else a mistake that is safe.
        middle, along = ends(contact.line)
        place = middle[np.abs(along).argmin()]
        off_the_line = abs(place - round(place))
        plain = not len(leaves) or (contact.depth > 0.38 and off_the_line > 0.15)  # too thick for a door
        yield contact, "secret" if plain and off_the_line < contact.depth / 2 + 0.1 else "door"
        return
    while len(leaves):
        yield contact.round_about(leaves[0]), "door"
        leaves = leaves[np.hypot(*(leaves - leaves[0]).T) > 0.9]


def _apply(layout: FloorPlan, mark: int, at: Floats, kind: Kind) -> None:
    point, gaps = shapely.Point(at), layout.gaps
    apart = shapely.distance([gap.line for gap in gaps], point)
    if len(gaps) and apart.min() < 0.6:
        gaps[apart.argmin()] = gaps[apart.argmin()]._replace(kind=kind, mark=mark)
        return
    walls = [np.hypot(*(contact.middles - at).T).min() - contact.depth / 2 for contact, _ in layout.facing]
    if walls and min(walls) < 0.35:
        contact, areas = layout.facing[int(np.argmin(walls))]
        along = np.abs(ends(contact.round_about(at).line)[1]).argmax()
        middle = contact.middles[np.hypot(*(contact.middles - at).T).argmin()]
        middle[along] = np.floor(middle[along]) + 0.5
        part = contact.round_about(middle)
        gaps.append(Gap(part.line, part.bridge, kind, areas, mark))
        return
    for n in np.flatnonzero(shapely.intersects(layout.polygons, point))[:1].tolist():
        line = min((crossing(layout.polygons[n], at, way) for way in _WAYS), key=lambda each: each.length)
        if kind == "stairs":
            line = (
                line if line.length < _WIDEST_PASSAGE else LineString([at - (0.5, 0), np.add(at, (0.5, 0))])
            )
        if 0 < line.length < _WIDEST_PASSAGE:
            gaps.append(Gap(line, NOTHING, kind, (n, n), mark))
