"""The outline of what can be seen from a point, cast by angular interval.

Walls never cross, so between two neighbouring wall ends the same wall is nearest all the way: one ray decides
each interval. Near walls are swept first, and most far ones are then dropped unseen.
"""

import math

import numpy as np

from tenfoot.sight.geometry import Floats, Indices, cross

# A cone is as wide as it is far from its point.
CONE_HALF_ANGLE = math.atan(0.5)
_FIRST_BATCH = 96


def _snapped(angles: Floats) -> Floats:
    """Ends that line up with the eye must share one angle, or light would slip between them."""
    return np.rint(angles * 1e9) / 1e9


# With 128 sides, a circle's area is 0.04% short. A cone's arc is short, so it can afford finer steps.
_CIRCLE = _snapped(np.linspace(-math.pi, math.pi, 129))
_CONE = _snapped(np.linspace(-CONE_HALF_ANGLE, CONE_HALF_ANGLE, 25))
RIM = np.column_stack([np.cos(_CIRCLE), np.sin(_CIRCLE)])[:-1]
"""The outline of a radius of 1, with nothing in the way."""


def cast(walls: Floats, radius: float, facing: float | None = None) -> Floats:
    """The outline seen from (0, 0), all round or in a cone `facing` so many degrees clockwise from north."""
    if facing is None:
        return _outline(_spans(walls, radius, _CIRCLE[-1]), radius, _CIRCLE)
    east, south = math.sin(math.radians(facing)), -math.cos(math.radians(facing))
    turn = np.array([[east, -south], [south, east]])
    ahead = (walls.reshape(-1, 2) @ turn).reshape(-1, 4)
    return np.vstack([[0.0, 0.0], _outline(_spans(ahead, radius, _CONE[-1]), radius, _CONE) @ turn.T])


def _spans(walls: Floats, radius: float, half_angle: float) -> Floats:
    """Rows for the walls in range: first angle, last angle, least distance, and the line as `n · p = 1`."""
    moment = cross(walls[:, :2], walls[:, 2:])
    x, y = walls[:, 0], walls[:, 1]
    dx, dy = walls[:, 2] - x, walls[:, 3] - y
    with np.errstate(all="ignore"):
        square = dx * dx + dy * dy
        foot, off_line = -(x * dx + y * dy) / square, moment * moment / square
        chord = np.sqrt((radius * radius - off_line) / square)
        enter, leave = np.maximum(foot - chord, 0), np.minimum(foot + chord, 1)
        near = np.sqrt(off_line + (foot - np.clip(foot, 0, 1)) ** 2 * square)
        one = _snapped(np.arctan2(y + enter * dy, x + enter * dx))
        two = _snapped(np.arctan2(walls[:, 3] - (1 - leave) * dy, walls[:, 2] - (1 - leave) * dx))
        ends = np.where(moment > 0, (one, two), (two, one))
        spans = np.array([*ends, near, dy / moment, -dx / moment])
    spans = spans[:, (enter < leave) & (np.abs(moment) > 1e-9)]
    wraps = spans[0] - spans[1] > 1
    rest = spans[:, wraps]
    rest[0], spans[1, wraps] = -half_angle, half_angle
    spans = np.hstack([spans, rest])
    spans[:2] = spans[:2].clip(-half_angle, half_angle)
    return spans[:, spans[0] < spans[1]]


def _sweep(spans: Floats, arc: Floats) -> tuple[Floats, Indices]:
    """The angles that bound the intervals, and the nearest span in each, or -1."""
    angles = np.unique(np.concatenate([spans[0], spans[1], arc]))
    first = angles.searchsorted(spans[0])
    count = angles.searchsorted(spans[1]) - first
    span = np.arange(len(count)).repeat(count)
    interval = np.arange(len(span)) + (first - count.cumsum() + count)[span]
    middle = (angles[:-1] + angles[1:]) / 2
    closeness = spans[3][span] * np.cos(middle)[interval] + spans[4][span] * np.sin(middle)[interval]
    closest = np.zeros(len(middle))
    np.maximum.at(closest, interval, closeness)
    wins = closeness == closest[interval]
    nearest = np.full(len(middle), -1)
    nearest[interval[wins]] = span[wins]
    return angles, nearest


def _reach(spans: Floats, nearest: Indices, angles: Floats, radius: float) -> Floats:
    """How far the ray at each angle goes before it meets the span given for it."""
    normal_x, normal_y = np.hstack([spans[3:], [[0.0], [0.0]]])[:, nearest]
    closeness: Floats = normal_x * np.cos(angles) + normal_y * np.sin(angles)
    return np.asarray(1 / closeness.clip(min=1 / radius))


def _outline(waiting: Floats, radius: float, arc: Floats) -> Floats:
    swept, batch = waiting[:, :0], _FIRST_BATCH
    while waiting.shape[1] > 2 * batch:
        horizon = np.partition(waiting[2], batch)[batch]
        near = waiting[2] <= horizon
        swept, waiting = np.hstack([swept, waiting[:, near]]), waiting[:, ~near]
        angles, nearest = _sweep(swept, arc)
        depth = _reach(swept, nearest, np.array([angles[:-1], angles[1:]]), radius).max(axis=0)
        gaps = np.concatenate([[0], (depth >= horizon).cumsum()])
        in_a_gap = gaps[angles.searchsorted(waiting[1])] > gaps[angles.searchsorted(waiting[0], "right") - 1]
        waiting, batch = waiting[:, in_a_gap], 3 * batch
    swept = np.hstack([swept, waiting])
    angles, nearest = _sweep(swept, arc)

    begins = np.flatnonzero((np.diff(nearest, prepend=-2) != 0) | (nearest < 0))
    rays = np.column_stack([angles[begins], angles[np.append(begins[1:], -1)]]).ravel()
    reach = _reach(swept, nearest[begins].repeat(2), rays, radius)
    points = np.column_stack([reach * np.cos(rays), reach * np.sin(rays)])
    return points.compress(np.abs(np.diff(points, axis=0, append=points[:1])).sum(axis=1) > 1e-6, axis=0)
