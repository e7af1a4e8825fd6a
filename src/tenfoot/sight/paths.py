"""Walking: the way from one point to another, what lies along it, and the ways that patrols come by."""

import math
from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import Literal

import numpy as np
import shapely
from shapely import STRtree

from tenfoot.model.base import Frozen
from tenfoot.model.map import Point
from tenfoot.model.path import Passing, Path
from tenfoot.sight.flood import Flood, ring
from tenfoot.sight.geometry import Geometries, as_lines, edges_of
from tenfoot.sight.light import bearing
from tenfoot.sight.reach import Reach
from tenfoot.sight.rim import Rim
from tenfoot.sight.scene import CLEARANCE, Scene
from tenfoot.sight.shortest import Journey
from tenfoot.sight.spots import ABREAST, met_at
from tenfoot.sight.triangles import CRACK

COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_NO_DISTANCE = 0.001
_SHORT_OF_THE_END = 2.5
_PIECE = 30.0
# The work and the memory of a `Reach` can grow as the square of its walls.
_MOST_WALLS = 3500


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
    if not scene.touching(
        _in_pieces(shapely.LineString([start, goal])), scene.among(barred, walls=True), CLEARANCE
    ).any():
        straight = survey(scene, (start, goal), avoid)
        if not straight.difficult and avoid.isdisjoint(passing.key for passing in straight.passes):
            return straight
    points = Journey(scene, start, goal, barred, avoid).shortest()
    return survey(scene, points, avoid) if points else None


def _in_pieces(line: shapely.LineString) -> Geometries:
    """A tree tries all that lies in a line's box, and that of a long slanting line holds much of the map."""
    return np.array([line]) if line.length < 4 * _PIECE else as_lines(edges_of(line.segmentize(_PIECE)))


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
    pieces = _in_pieces(line := shapely.LineString(way))

    def stretches(tree: STRtree) -> list[tuple[float, float, int]]:
        found = []
        for n in set(tree.query(pieces, "intersects")[1].tolist()):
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
    barred, (x, y) = frozenset(barred), (at := scene.off_walls(at, CLEARANCE))
    many = len(scene.near(x - feet, y - feet, x + feet, y + feet)) > _MOST_WALLS
    paths = (_ways_by_flood if many else _ways_by_reach)(scene, barred, at, feet)
    paths.sort(key=lambda path: (bearing(at, path.points[-1]) + 22.5) % 360)
    return [Approach(compass(at, path.points[-1]), path) for path in paths]


def _ways_by_flood(scene: Scene, barred: frozenset[str], at: Point, feet: float) -> list[Path]:
    posts = ring(at, feet)
    mesh = Journey(scene, at, at, barred, frozenset()).cut_about(posts).mesh
    flood, paths = Flood(mesh, at, feet), []
    for end in flood.places[_separate(scene, barred, at, feet, flood)].tolist():
        if (way := find_path(scene, at, (end.real, end.imag), barred)) and way.feet > _SHORT_OF_THE_END:
            paths.append(
                _cut_short(list(way.points), feet if way.feet > feet else way.feet - _SHORT_OF_THE_END)
            )
    return paths or [Path((at,), 0.0)]


def _ways_by_reach(scene: Scene, barred: frozenset[str], at: Point, feet: float) -> list[Path]:
    # Look a little further, so that no way ends right against a wall.
    there_and_back = Journey(scene, at, at, barred, frozenset())
    ways = there_and_back.ways(there_and_back.within(2 * (feet + CRACK)))
    reach, most = Reach(ways.mesh, at, feet + CRACK), None
    while not len(reach.places):
        if (feet := min(reach.furthest(), feet) - _SHORT_OF_THE_END) <= 0:
            return [Path((at,), 0.0)]
        reach, most = Reach(ways.mesh, at, feet + CRACK), 1

    paths = []
    for place in _separate(scene, barred, at, feet, reach)[:most]:
        end = float(reach.places[place].real), float(reach.places[place].imag)
        points = ways.walked(at, reach.corners_to(place), end)
        if len(scene.difficult.query(shapely.LineString(points), "intersects")):
            points = Journey(scene, at, end, barred, frozenset()).shortest() or points
        paths.append(_cut_short(points, feet))
    return paths


def _separate(scene: Scene, barred: frozenset[str], at: Point, feet: float, rim: Rim) -> list[int]:
    """One place on the rim for each way in. In the open, that is each point of the compass."""
    places, separate = rim.places, []
    off_compass = np.abs(np.angle((places - complex(*at)) ** 8)).round(2)
    waiting = np.lexsort((places.imag, places.real, off_compass))
    while len(waiting):
        separate.append(first := int(waiting[0]))
        waiting = waiting[1:][~rim.joining(first, waiting[1:])]
        near = np.flatnonzero(np.abs(places[waiting] - places[first]) < 0.7 * feet)
        if len(near):
            lines = np.column_stack([places[waiting[near]], np.full(len(near), places[first])]).view(
                np.float64
            )
            waiting = np.delete(
                waiting, near[~scene.touching(as_lines(lines), scene.among(barred, walls=True), 0)]
            )
    return separate


def _cut_short(points: list[Point], feet: float) -> Path:
    along = list(accumulate(map(math.dist, points, points[1:]), initial=0.0))
    whole = Path(tuple(points), along[-1])
    return Path((*whole.points[: bisect_left(along, feet)], whole.at(feet)), min(feet, whole.feet))
