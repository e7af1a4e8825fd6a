"""Walking: the way from one point to another, what lies along it, and the ways that patrols come by."""

import math
from collections.abc import Iterable
from typing import Literal

import numpy as np
import shapely
from shapely import STRtree
from shapely.ops import substring

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.model.path import Passing, Path
from tenfoot.sight.geometry import as_lines, as_segments
from tenfoot.sight.lattice import Lattice
from tenfoot.sight.light import bearing
from tenfoot.sight.scene import CLEARANCE, Scene
from tenfoot.sight.spots import ABREAST, met_at

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_NO_DISTANCE = 0.001


class Approach(Frozen, frozen=True):
    """A way in. The path runs from the party outwards, so a patrol N feet off stands at `path.at(N)`."""

    direction: str
    path: Path


def compass(start: Point, end: Point) -> str:
    return COMPASS[round(bearing(start, end) / 45) % 8]


def _lattice(scene: Scene, barred: Iterable[str], avoid: Iterable[str] = ()) -> Lattice:
    """A lattice can grow large, so only the last few are kept."""
    recent: dict[object, Lattice] = scene.kept("lattices", dict)
    key = frozenset(barred), frozenset(avoid)
    recent[key] = recent.pop(key) if key in recent else Lattice(scene, *key)
    if len(recent) > 3:
        del recent[next(iter(recent))]
    return recent[key]


def _trail(came_from: dict[Point, Point], end: Point) -> list[Point]:
    points = [end]
    while points[-1] in came_from:
        points.append(came_from[points[-1]])
    return points[::-1]


def find_path(
    scene: Scene, start: Point, goal: Point, barred: Iterable[str] = (), avoid: Iterable[str] = ()
) -> Path | None:
    """The shortest sensible way, or None. It passes any door but the `barred` ones, shut or not.

    `avoid` names hazards with spots, to go round if there is room. An end on a wall is moved off it.
    """
    if not scene.on_floor(goal):
        return None
    lattice = _lattice(scene, barred, avoid := frozenset(avoid))
    start, goal = scene.off_walls(start, CLEARANCE), scene.off_walls(goal, CLEARANCE)
    if math.dist(start, goal) <= _NO_DISTANCE:
        return Path((start,), 0.0)
    best, last = float(lattice.costs(as_segments([*start, *goal]))[0]), start
    came_from: dict[Point, Point] = {}
    if best > math.dist(start, goal) + 1e-6 and (last_steps := dict(lattice.links(goal))):
        # A goal in a pillar or behind a barred door is soon found out from its own side.
        backwards, first_steps = lattice.spread(goal, {}, start), dict(lattice.links(start))
        joined = best < math.inf
        for count, (at, cost) in enumerate(lattice.spread(start, came_from, goal)):
            if cost + math.dist(at, goal) >= best:
                break
            if not joined and count > 100 and count % 2:
                if (back := next(backwards, None)) is None:
                    return None
                joined = back[0] in came_from or back[0] in first_steps
            if (total := cost + last_steps.get(at, math.inf)) < best:
                best, last = total, at
    if best == math.inf:
        return None
    points = lattice.straightened([*_trail(came_from, last), goal])
    return survey(scene, lattice.straightened(points[::-1])[::-1], avoid)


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
    lattice, at = _lattice(scene, barred), scene.off_walls(at, CLEARANCE)
    came_from: dict[Point, Point] = {}
    walked, rim = {at: 0.0}, []
    # The lattice zigzags, so the search goes further than asked, and the way is cut to length when straight.
    reach, spread = 1.1 * feet + lattice.spacing, lattice.spread(at, came_from)
    for point, cost in spread:
        if cost > 2 * reach + 4 * lattice.spacing:
            break
        if before := came_from.get(point):
            walked[point] = walked[before] + math.dist(before, point)
            if walked[before] < reach <= walked[point]:
                rim.append(point)
        if cost > reach + 2 * lattice.spacing and not scene.map.difficult:
            break

    # One try for each place where the rim is met; in the open that is each point of the compass.
    tries: list[Point] = []
    for point in sorted(rim, key=lambda p: abs((bearing(at, p) + 22.5) % 45 - 22.5)):
        near = as_segments([(*point, *other) for other in tries if math.dist(point, other) < 0.7 * feet])
        if lattice.blocked(as_lines(near)).all():
            tries.append(point)
    ways: list[shapely.LineString] = []
    for point in tries or [max(walked, key=walked.__getitem__)]:
        points = lattice.straightened(_trail(came_from, point))
        way = substring(shapely.LineString(points), 0, feet) if len(points) > 1 else None
        if isinstance(way, shapely.LineString) and not any(
            _share_a_way(lattice, way, other) for other in ways
        ):
            ways.append(way)
    paths = [survey(scene, ((x, y) for x, y in way.coords)) for way in ways] or [Path((at,), 0.0)]
    paths.sort(key=lambda path: (bearing(at, path.points[-1]) + 22.5) % 360)
    return [Approach(compass(at, path.points[-1]), path) for path in paths]


def _share_a_way(lattice: Lattice, way: shapely.LineString, other: shapely.LineString) -> bool:
    """Whether the other passes beside this one anywhere that has walls close on both hands."""
    along = np.arange(5.0, way.length, 1.0)
    here, behind = (shapely.get_coordinates(shapely.line_interpolate_point(way, along - n)) for n in (0, 0.1))
    across = (here - behind)[:, ::-1] * (100, -100)
    left, right = (lattice.blocked(as_lines(np.hstack([here, here + side]))) for side in (across, -across))
    gates = as_lines(np.hstack([here - across, here + across])[left & right])
    met, gate = shapely.get_coordinates(shapely.intersection(gates, other), return_index=True)
    return not lattice.blocked(as_lines(np.hstack([here[left & right][gate], met]))).all()
