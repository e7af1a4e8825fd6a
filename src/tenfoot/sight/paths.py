"""Walking: the way from one point to another, what lies along it, and the ways that patrols come by."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import STRtree
from shapely.ops import substring

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.model.path import Passing, Path
from tenfoot.sight.geometry import Floats, as_lines, as_segments, edges_of
from tenfoot.sight.light import bearing
from tenfoot.sight.scene import CLEARANCE, Scene
from tenfoot.sight.spots import ABREAST, met_at
from tenfoot.sight.ways import START, Ways, shortest, trail

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_NO_DISTANCE = 0.001


class Approach(Frozen, frozen=True):
    """A way in. The path runs from the party outwards, so a patrol N feet off stands at `path.at(N)`."""

    direction: str
    path: Path


def compass(start: Point, end: Point) -> str:
    return COMPASS[round(bearing(start, end) / 45) % 8]


def find_path(
    scene: Scene, start: Point, goal: Point, barred: Iterable[str] = (), avoid: Iterable[str] = ()
) -> Path | None:
    """The shortest sensible way, or None. It passes any door but the `barred` ones, shut or not.

    `avoid` names hazards with spots, to go round if there is room. An end on a wall is moved off it.
    """
    if not scene.on_floor(goal):
        return None
    barred, avoid = frozenset(barred), frozenset(avoid)
    start, goal = scene.off_walls(start, CLEARANCE), scene.off_walls(goal, CLEARANCE)
    if math.dist(start, goal) <= _NO_DISTANCE:
        return Path((start,), 0.0)
    if not _blocked(scene, barred, as_segments([*start, *goal]))[0]:
        straight = survey(scene, (start, goal), avoid)
        if not straight.difficult and avoid.isdisjoint(passing.key for passing in straight.passes):
            return straight
    points = shortest(scene, start, goal, barred, avoid)
    return survey(scene, points, avoid) if points else None


def _blocked(
    scene: Scene, barred: frozenset[str], moves: Floats, within: float = CLEARANCE
) -> NDArray[np.bool_]:
    return scene.touching(as_lines(moves), scene.among(barred, walls=True), within)


def path_to_door(
    scene: Scene, start: Point, key: str, barred: Iterable[str] = (), avoid: Iterable[str] = ()
) -> Path | None:
    """The way to stand at a door, on whichever side is nearer, without passing it."""
    barred, avoid, sides = frozenset([*barred, key]), frozenset(avoid), []
    for x0, y0, x1, y1 in scene.map.doors[key].faces:
        scale = 2 / (math.hypot(x1 - x0, y1 - y0) or 1)
        x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (y1 - y0) * scale, (x0 - x1) * scale
        sides += [(x + dx, y + dy), (x - dx, y - dy)]
    paths = [path for side in sides if (path := find_path(scene, start, side, barred, avoid))]
    return min(paths, key=lambda path: path.cost, default=None)


def survey(scene: Scene, points: Iterable[Point], avoid: Iterable[str] = ()) -> Path:
    """Measure a known way, such as the rest of a standing order, and note what lies along it.

    A party is wider than its path, so it meets a hazard that is close by, unless it is one to `avoid`.
    """
    way: list[Point] = []
    for point in points:
        if not way or math.dist(way[-1], point) > _NO_DISTANCE:
            way.append(point)
    if len(way) < 2:
        return Path(tuple(way), 0.0)
    line = shapely.LineString(way)

    def stretches(tree: STRtree) -> list[tuple[float, float, int]]:
        found = []
        for n in tree.query(line, "intersects").tolist():
            for part in shapely.get_parts(line & tree.geometries[n]):
                along = shapely.line_locate_point(line, shapely.points(shapely.get_coordinates(part)))
                found.append((float(np.min(along)), float(np.max(along)), n))
        return sorted(found)

    firsts: dict[tuple[Literal["door", "hazard", "room"], str], float] = {}
    for begin, _, n in stretches(scene.tree):
        if scene.tree_owner[n] >= 0:
            firsts.setdefault(("door", scene.door_keys[scene.tree_owner[n]]), begin)
    spots, rooms, avoid = list(scene.map.spots), list(scene.map.rooms), frozenset(avoid)
    for n in sorted(scene.spots.query(line, "dwithin", ABREAST).tolist()):
        if (feet := met_at(scene, line, n, spots[n] in avoid)) is not None:
            firsts["hazard", spots[n]] = feet
    passes = [Passing(feet, *what) for what, feet in firsts.items()]
    passes += [
        Passing(begin, "room", rooms[n], end) for begin, end, n in stretches(scene.rooms) if end > begin
    ]
    passes.sort(key=lambda passing: passing.feet)

    difficult: list[tuple[float, float]] = []
    for begin, end, _ in stretches(scene.difficult):
        if difficult and begin <= difficult[-1][1] + 1e-9:
            begin = difficult.pop()[0]
        if end > begin:
            difficult.append((begin, end))
    return Path(tuple(way), line.length, tuple(difficult), tuple(passes))


def approaches(scene: Scene, at: Point, feet: float, barred: Iterable[str] = ()) -> list[Approach]:
    """The separate ways that lead to a point from `feet` away, clockwise from north.

    Ways that join in a corridor or doorway before they arrive are one. If no way is that long, the longest is
    given, so there is always one at least.
    """
    barred, (x, y) = frozenset(barred), scene.off_walls(at, CLEARANCE)
    at, reach = (x, y), feet + 6
    compass_points = complex(x, y) + (feet + 1) * np.exp(0.25j * math.pi * np.arange(8))
    ways = Ways(scene, (x - reach, y - reach, x + reach, y + reach), barred, frozenset(), compass_points)
    came_from: dict[int, int] = {}
    places, walked, rim = {START: complex(x, y)}, {START: 0.0}, []
    for corner in ways.from_point(at, came_from):
        before, places[corner] = came_from[corner], ways.at[corner]
        leg = places[corner] - places[before]
        walked[corner] = walked[before] + abs(leg)
        if walked[before] <= feet + 0.5 < walked[corner]:
            end = places[before] + leg * (feet - walked[before]) / abs(leg)
            rim.append(((round(end.real, 4), round(end.imag, 4)), corner))
    if not rim and came_from:
        corner = max(came_from, key=lambda n: (round(walked[n], 4), places[n].real, places[n].imag))
        rim, feet = [(at, corner)], max(walked[corner] - 2.5, 0)

    # One try for each place where the rim is met; in the open that is each point of the compass.
    rim.sort(
        key=lambda met: (round(abs((bearing(at, met[0]) + 22.5) % 45 - 22.5), 2), met[0], walked[met[1]])
    )
    tries: list[Point] = []
    lines: list[shapely.LineString] = []

    def is_new(point: Point) -> bool:
        near = as_segments([(*point, *other) for other in tries if math.dist(point, other) < 0.7 * feet])
        return bool(_blocked(scene, barred, near, 0).all())

    for point, corner in rim:
        if not is_new(point):
            continue
        way = substring(shapely.LineString(ways.out_to(at, trail(came_from, corner))), 0, feet)
        if not isinstance(way, shapely.LineString) or _blocked(scene, barred, edges_of(way), 0).any():
            continue
        # The way is held off the walls, so it ends a little to one side of the point.
        if is_new(point := (way.xy[0][-1], way.xy[1][-1])):
            tries.append(point)
            if not any(_share_a_way(scene, barred, way, other) for other in lines):
                lines.append(way)
    paths = [survey(scene, ((x, y) for x, y in way.coords)) for way in lines] or [Path((at,), 0.0)]
    paths.sort(key=lambda path: (bearing(at, path.points[-1]) + 22.5) % 360)
    return [Approach(compass(at, path.points[-1]), path) for path in paths]


def _share_a_way(
    scene: Scene, barred: frozenset[str], way: shapely.LineString, other: shapely.LineString
) -> bool:
    """Whether the other passes beside this one anywhere that has walls close on both hands."""
    along = np.arange(5.0, way.length, 1.0)
    here, behind = (shapely.get_coordinates(shapely.line_interpolate_point(way, along - n)) for n in (0, 0.1))
    across = (here - behind)[:, ::-1] * (100, -100)
    left, right = (_blocked(scene, barred, np.hstack([here, here + side])) for side in (across, -across))
    gates = as_lines(np.hstack([here - across, here + across])[left & right])
    met, gate = shapely.get_coordinates(shapely.intersection(gates, other), return_index=True)
    return not _blocked(scene, barred, np.hstack([here[left & right][gate], met])).all()
