"""The exits of a tracing: the shortest walks from room to room that pass through no third."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.sight.geometry import as_lines, cross, union
from tenfoot.sight.paths import compass
from tenfoot.tracing.contacts import ends
from tenfoot.tracing.floors import grown
from tenfoot.tracing.layout import FloorPlan, lay_out
from tenfoot.tracing.value import Kind, Tracing

_TELLING: tuple[Kind, ...] = ("open", "stairs", "door", "secret")


class Way(Frozen, frozen=True):
    """From the middle of one room to the middle of another. It is listed once, and goes both ways.

    `kind` is the most telling opening on the way, and `door` is that one's name on the map.
    `direction` is the side that it leaves `room` by, and `back` the side that it leaves `to` by.
    `mouths` are the openings at those two ends, in pixels.
    """

    room: str
    to: str
    feet: int
    kind: Kind
    direction: str
    door: str
    back: str
    mouths: tuple[Point, Point]


_Place = tuple[Point, int | None]
"""A point and its area. An opening has none, and so is the only way from one area to the next."""


class _Step(NamedTuple):
    to: _Place
    length: float
    room: str
    gaps: tuple[int, ...]


def exits(tracing: Tracing) -> tuple[Way, ...]:
    """Where the shortest way between two rooms is secret, the shortest plain one is listed too."""
    layout, rooms = lay_out(tracing), dict[str, _Place]()
    for number, n in main_areas(tracing).items():
        x, y = tracing.grid.squares(tracing.areas[n].at).tolist()
        rooms[number] = (x, y), n
    steps, doors, ways = _steps(tracing, layout, rooms), layout.doors(), []
    for number in list(rooms):
        start = rooms.pop(number)
        for to, length, passed in _walks(steps, layout, number, start, rooms):
            telling = max(passed, key=lambda n: _TELLING.index(layout.gaps[n].kind))
            out, into = (ends(layout.gaps[n].line)[0] for n in (passed[0], passed[-1]))
            ways.append(
                Way(
                    number,
                    to,
                    max(1, round(length * tracing.grid.feet)),
                    layout.gaps[telling].kind,
                    compass(start[0], (out[0], out[1])),
                    doors.get(telling, ""),
                    compass(rooms[to][0], (into[0], into[1])),
                    (tracing.grid.pixel(out), tracing.grid.pixel(into)),
                )
            )
    return tuple(ways)


def _walks(
    steps: dict[_Place, list[_Step]], layout: FloorPlan, room: str, start: _Place, goals: dict[str, _Place]
) -> Iterator[tuple[str, float, tuple[int, ...]]]:
    """Each room that is reached, nearest first, with the length and the gaps on the way."""
    order, settled = count(), set[tuple[_Place, str, bool]]()
    queue = [(0.0, next(order), _Step(start, 0, room, ()))]
    while queue:
        at, length, within, passed = heapq.heappop(queue)[2]
        secret = any(layout.gaps[n].kind == "secret" for n in passed)
        if (at, within, False) in settled or (at, within, secret) in settled:
            continue
        settled.add((at, within, secret))
        if goals.get(within) == at:
            yield within, length, passed
        for step in steps[at]:
            if step.room == within or (within in (room, "") and (not step.room or step.room in goals)):
                further = _Step(step.to, length + step.length, step.room, passed + step.gaps)
                heapq.heappush(queue, (further.length, next(order), further))


def main_areas(tracing: Tracing) -> dict[str, int]:
    """The largest area of each room."""
    polygons, found = tracing.polygons(), dict[str, int]()
    for n, area in enumerate(tracing.areas):
        if area.number and polygons[n].area >= polygons[found.get(area.number, n)].area:
            found[area.number] = n
    return found


def _steps(tracing: Tracing, layout: FloorPlan, rooms: dict[str, _Place]) -> dict[_Place, list[_Step]]:
    """The straight walks within each area, between its middle, its openings and the corners that jut in."""
    steps: dict[_Place, list[_Step]] = defaultdict(list)
    middles = {area: point for point, area in rooms.values()}
    mouths: dict[int, dict[Point, int]] = defaultdict(dict)
    inner: dict[int, list[int]] = defaultdict(list)
    for n, gap in enumerate(layout.gaps):
        if gap.areas[0] == gap.areas[1]:
            inner[gap.areas[0]].append(n)
        elif gap.kind != "wall":
            middle, along = ends(gap.line)
            for share in (-0.49, 0, 0.49) if gap.kind == "open" else (0,):
                point = shapely.Point(middle + share * along)
                if gap.bridge.is_empty:  # the areas meet along a line, which may bend
                    point = nearest_points(layout.polygons[gap.areas[0]].boundary, point)[0]
                for side in gap.areas:
                    mouths[side][point.x, point.y] = n
    for area, gaps in mouths.items():
        bridges = tuple(layout.gaps[n].bridge for n in sorted(set(gaps.values())))
        places = (*gaps, *([middles[area]] if area in middles else ()))
        for a, b in _in_sight(layout.polygons[area], bridges, places):
            crossed = tuple(
                n
                for n in inner[area]
                if layout.gaps[n].line.buffer(0.05).intersects(shapely.LineString([a, b]))
            )
            if all(layout.gaps[n].kind != "wall" for n in crossed):
                for start, end in ((a, b), (b, a)):
                    passed = (*crossed, gaps[end]) if end in gaps else crossed
                    here, there = ((each, None if each in gaps else area) for each in (start, end))
                    steps[here].append(_Step(there, math.dist(a, b), tracing.areas[area].number, passed))
    return steps


@lru_cache(4096)
def _in_sight(
    polygon: BaseGeometry, bridges: tuple[BaseGeometry, ...], places: tuple[Point, ...]
) -> list[tuple[Point, Point]]:
    floor, points = union([polygon, *bridges]), list(places)
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(floor))):
        corners = shapely.get_coordinates(ring)[:-1]
        ahead = np.roll(corners, -1, axis=0) - corners
        points += map(tuple, corners[cross(np.roll(ahead, 1, axis=0), ahead) < -1e-9].tolist())
    pairs = np.column_stack(np.triu_indices(len(points), 1))
    walkable = grown(floor, 0.015)
    shapely.prepare(walkable)
    clear = shapely.covers(walkable, as_lines(np.array(points)[pairs].reshape(-1, 4)))
    return [(points[a], points[b]) for a, b in pairs[clear].tolist()]
