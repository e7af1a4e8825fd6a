"""Doors that the DM puts into walls.

The wall is not taken away: the part in the doorway becomes the door's leaf. So while a secret one is shut,
light falls on the very wall that it always did, however ragged or curved.
"""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from tenfoot.errors import Refused
from tenfoot.model.map import Door, Map, Point, Segment, Shape
from tenfoot.sight.geometry import Floats, Indices, alongside, as_lines, as_segments, crossings, to_shapes

THICKEST_ROCK = 10.0
_THICKEST_DRAWN_WALL = 2.5  # a map with no floor may draw one wall as two lines
_NEAR_ENOUGH = 5.0
_RAGGED = 1.25  # how far a wall may stray from the line of its door
_NARROWEST, _WIDEST = 2.0, 30.0


def _rows(segments: Floats) -> list[Segment]:
    return [(x0, y0, x1, y1) for x0, y0, x1, y1 in segments.tolist()]


def _near(walls: Floats, at: Point, reach: float) -> Indices:
    low, high = np.minimum(walls[:, :2], walls[:, 2:]), np.maximum(walls[:, :2], walls[:, 2:])
    return np.flatnonzero(((low - reach <= at) & (high + reach >= at)).all(axis=1))


def about(walls: Floats, door: Door) -> Indices:
    """The walls that putting in a door could change."""
    return _near(walls, door.middle, math.dist(door.segment[:2], door.segment[2:]) + THICKEST_ROCK + _RAGGED)


def _on_floor(plan: Map, at: Floats) -> bool:
    west, north, east, south = plan.bounds
    if not (west < at[0] < east and north < at[1] < south):
        return False
    return not plan.floor or any(shapely.intersects_xy(shapely.Polygon(s[0], s[1:]), *at) for s in plan.floor)


def _far_face(plan: Map, walls: Floats, face: Segment) -> Segment | None:
    """Where a doorway comes out, if the wall has any thickness and there is floor beyond it."""
    ends = as_segments(face).reshape(2, 2)
    along = (ends[1] - ends[0]) / math.dist(*ends)
    inward = along[::-1] * (1, -1)
    for way in (inward, -inward):
        if plan.floor and _on_floor(plan, ends.mean(axis=0) + way * _RAGGED / 2):
            continue
        # A hair inside, so as to enter a corridor that is exactly as wide as the door.
        starts = ends + np.outer((1e-3, -1e-3), along) + way * 0.05
        depth = THICKEST_ROCK if plan.floor else _THICKEST_DRAWN_WALL
        rays = np.hstack([starts, starts + way * depth])
        ray, share = crossings(rays, walls, np.indices((2, len(walls))).reshape(2, -1))
        if set(ray.tolist()) == {0, 1}:
            back = starts + np.outer([share[ray == n].min() for n in (0, 1)], way * depth)
            if _on_floor(plan, back.mean(axis=0) + way * _RAGGED):
                return _rows(as_segments(back))[0]
    return None


def _leaves(walls: Floats, face: Segment) -> tuple[Floats, Indices, bool]:
    """The walls in pieces, those in the doorway, and whether they fill it."""
    door, width = as_segments(face), math.dist(face[:2], face[2:])
    near = np.flatnonzero(shapely.dwithin(as_lines(walls), as_lines(door)[0], _RAGGED))
    pairs = np.array([near, np.zeros_like(near)])
    pieces, beside = alongside(walls, door, pairs, 0.3)
    # Of walls that lie one behind another, as in a sharp corner, only the nearest is in the doorway.
    start, end = door.view(np.complex128)[0]
    ends = (pieces[beside].view(np.complex128) - start) * width / (end - start)
    (low, high), middle = np.sort(ends.real).T, ends.mean(axis=1)
    level = (low < middle.real[:, None]) & (middle.real[:, None] < high)
    behind = (level & np.greater.outer(abs(middle.imag), abs(middle.imag))).any(axis=1)
    beside[np.flatnonzero(beside)[behind]], covered = False, (high - low)[~behind].sum()
    if not (filled := covered > 0.9 * width):
        pieces, beside = alongside(walls, door, pairs)
    return pieces, np.flatnonzero(beside), bool(filled)


def cut(plan: Map, walls: Floats, door: Door) -> tuple[Floats, Floats, tuple[Shape, ...]]:
    """The walls once a door is put in, the segments that are the door, and the floor that it adds."""
    if math.dist(door.segment[:2], door.segment[2:]) < 0.01:
        return walls, as_segments(door.faces), ()
    index, leaves = about(walls, door), []
    near, far = walls[index], np.delete(walls, index, axis=0)
    back = door.back or (_far_face(plan, near, door.segment) if plan.floor else None)
    for face in (door.segment, back) if back else (door.segment,):
        pieces, in_doorway, filled = _leaves(near, face)
        leaves += _rows(pieces[in_doorway]) + ([] if filled else [face])
        near = np.delete(pieces, in_doorway, axis=0)
    if not back:
        return np.vstack([far, near]), as_segments(leaves), ()
    sides = as_segments([*door.segment[:2], *back[:2], *door.segment[2:], *back[2:]])
    if shapely.intersects(*as_lines(sides)):
        sides[:, 2:] = sides[::-1, 2:].copy()
    passage = shapely.MultiPoint(np.vstack([leaves, sides]).reshape(-1, 2)).convex_hull
    return np.vstack([far, near, sides]), as_segments(leaves), to_shapes(passage) if plan.floor else ()


def _faces(walls: Floats, at: Point, width: float) -> Iterator[Segment]:
    """Places for a door in the wall nearest a point, the best first: on the grid, if it fits there."""
    lines, point = as_lines(walls), shapely.Point(at)
    nearest = lines[shapely.distance(lines, point).argmin()]
    foot = nearest.interpolate(nearest.project(point))
    if nearest.length >= width:
        (x0, y0), (x1, y1) = nearest.coords
        begins = [nearest.project(point) - width / 2]
        if x0 == x1 or y0 == y1:
            first, sign = (x0, np.sign(x1 - x0)) if y0 == y1 else (y0, np.sign(y1 - y0))
            begins.insert(0, (round((first + sign * begins[0]) / 5) * 5 - first) * sign)
        for begin in np.clip(begins, 0, nearest.length - width).tolist():
            ends = shapely.line_interpolate_point(nearest, [begin, begin + width])
            yield _rows(as_segments(shapely.get_coordinates(ends)))[0]
    else:
        about = shapely.line_merge(shapely.multilinestrings(lines) & foot.buffer(width / 2))
        run = min(shapely.get_parts(about), key=foot.distance)
        if math.dist(run.coords[0], run.coords[-1]) > 0.85 * width:
            yield _rows(as_segments([*run.coords[0], *run.coords[-1]]))[0]


def door_into(plan: Map, walls: Floats, at: Point, width: float, name: str) -> Door:
    """See `Scene.door_at`."""
    if not _NARROWEST <= width <= _WIDEST:
        raise Refused(f"A door can be {_NARROWEST:g} to {_WIDEST:g} ft wide, not {width:g}.")
    walls, point = walls[_near(walls, at, width + THICKEST_ROCK + 2 * _NEAR_ENOUGH)], shapely.Point(at)
    if not shapely.dwithin(as_lines(walls), point, _NEAR_ENOUGH).any():
        raise Refused(f"There is no wall at ({at[0]:g}, {at[1]:g}). Pick a point on the wall for the door.")
    doors = as_lines(as_segments([face for door in plan.doors.values() for face in door.faces]))
    problem = (
        f"The wall there has no room for a door {width:g} ft wide. Pick a straighter part, or less width."
    )
    if shapely.dwithin(doors, point, min(1.0, shapely.distance(as_lines(walls), point).min())).any():
        raise Refused("There is a door there already. Change that one, or pick another part of the wall.")
    for face in _faces(walls, at, width):
        door = Door(name, face, _far_face(plan, walls, face))
        front, back = (as_segments(each).reshape(2, 2).mean(axis=0) for each in (face, door.back or face))
        step = np.array([face[3] - face[1], face[0] - face[2]]) / width * _RAGGED
        step *= 1 if step @ (back - front) >= 0 else -1
        if not (_on_floor(plan, front - step) and _on_floor(plan, back + step)):
            problem = (
                f"A door there would lead nowhere: it needs floor behind it, within {THICKEST_ROCK:g} ft and "
                "across its whole width. Pick a wall between two rooms or corridors."
            )
            continue
        through = shapely.LineString([front - step, back + step])
        if not shapely.dwithin([*as_lines(cut(plan, walls, door)[0]), *doors], through, 0.5).any():
            return door
    raise Refused(problem)
