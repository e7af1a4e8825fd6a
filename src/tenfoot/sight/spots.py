"""Trapped squares: when a party, which is wider than the line of its path, cannot help meeting one."""

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from tenfoot.model.map import Point, Spot
from tenfoot.sight.geometry import Floats, as_lines, as_segments, crossings, edges_of
from tenfoot.sight.light import area_within
from tenfoot.sight.scene import CLEARANCE, Scene

# In the open, a party keeps just inside its 5 ft square. Between walls it spreads out, two abreast.
ELBOW_ROOM = 2.49
ABREAST = 9.99
WIDEST_CORRIDOR = 15.01


def centred(scene: Scene, at: Point) -> Point:
    """The point midway between the walls of the corridor that this one is in. In a room, the same point."""
    spans = _spans(scene, scene.off_walls(at, CLEARANCE), WIDEST_CORRIDOR, -0.9)
    if not len(spans):
        return at
    one, other = spans[0].reshape(2, 2)
    across = (other - one) / np.hypot(*(other - one))
    x, y = (at + across * (((one + other) / 2 - at) @ across)).round(2).tolist()
    return x + 0.0, y + 0.0


def _spans(scene: Scene, at: Point, widest: float, opposite: float) -> Floats:
    """From wall to wall by way of a point, narrowest first. `opposite` is the most that the cosine may be."""
    point = shapely.Point(at)
    walls = scene.tree.geometries[scene.tree.query(point, "dwithin", widest)]
    ways = as_segments(shapely.get_coordinates(shapely.shortest_line(point, walls)))
    feet = np.hypot(*(ways[:, 2:] - at).T)
    # Keep the places where a wall comes nearest, and that no other wall hides.
    near = shapely.STRtree(walls)
    end, other = near.query(shapely.points(ways[:, 2:]), "dwithin", 1e-6)
    hidden, _ = crossings(ways, edges_of(walls), near.query(as_lines(ways)))
    kept = np.setdiff1d(np.flatnonzero(feet), [*end[feet[other] < feet[end] - 1e-9], *hidden])
    ends, feet = ways[kept, 2:], feet[kept]
    heading, width = (ends - at) / feet[:, None], feet + feet[:, None]
    one, two = np.nonzero(np.triu(heading @ heading.T < opposite) & (width < widest))
    return as_segments(np.hstack([ends[one], ends[two]])[width[one, two].argsort(kind="stable")])


def _reach(scene: Scene, spot: Spot, square: BaseGeometry) -> tuple[BaseGeometry, BaseGeometry, BaseGeometry]:
    """The square and the floor about it, short of any wall or door, and the lines that close its corridor."""
    at, shut = scene.off_walls(spot.at, 0.01), scene.among(frozenset(scene.door_keys), walls=True)
    about = area_within(scene, shut, at, spot.size + 2 * ELBOW_ROOM)
    gates = [LineString([ends[:2], at, ends[2:]]) for ends in _spans(scene, at, spot.size + ABREAST, -0.5)]
    return square & about, about, shapely.MultiLineString(gates)


def met_at(scene: Scene, line: LineString, number: int, wary: bool) -> float | None:
    """How far along a line the party meets one of the scene's spots. If `wary`, it goes by in single file."""
    square = scene.spots.geometries[number]
    square, about, gates = scene.kept(
        ("spot", number), lambda: _reach(scene, list(scene.map.spots.values())[number], square)
    )
    met = [line & square]
    if not wary:
        for leg in as_lines(edges_of(line & about)):
            abreast = shapely.points(
                shapely.get_coordinates(leg.buffer(ELBOW_ROOM, cap_style="flat") & square)
            )
            met += shapely.line_interpolate_point(leg, shapely.line_locate_point(leg, abreast)).tolist()
    places = shapely.points(shapely.get_coordinates(met))
    feet = np.asarray(shapely.line_locate_point(line, places)).tolist()
    if not wary:
        places = shapely.points(shapely.get_coordinates(line & gates))
        edge = scene.spots.geometries[number].length / 8
        feet += (np.asarray(shapely.line_locate_point(line, places)) - edge).clip(min=0).tolist()
    return min(feet, default=None)
