"""The outline of what can be seen from a point, cast by angular interval.

Walls never cross, so between two neighbouring wall ends the same wall is nearest all the way: one ray decides
each interval. Near walls are swept first, and most far ones are then dropped unseen.
"""

import math

import numpy as np
from numpy.typing import NDArray

from tenfoot.sight.geometry import Floats, Indices, onward

# A cone is as wide as it is far from its point.
CONE_HALF_ANGLE = math.atan(0.5)
_FIRST_BATCH = 96
_NO_WALL = np.zeros((2, 1))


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
    x, y, far_x, far_y = walls.T.copy()
    moment, dx, dy = x * far_y - y * far_x, far_x - x, far_y - y
    with np.errstate(all="ignore"):
        square = dx * dx + dy * dy
        foot, off_line = -(x * dx + y * dy) / square, moment * moment / square
        chord = np.sqrt((radius * radius - off_line) / square)
        enter, leave = np.maximum(foot - chord, 0), np.minimum(foot + chord, 1)
        near = np.sqrt(off_line + (foot - np.minimum(np.maximum(foot, 0), 1)) ** 2 * square)
        one = _snapped(np.arctan2(y + enter * dy, x + enter * dx))
        two = _snapped(np.arctan2(far_y - (1 - leave) * dy, far_x - (1 - leave) * dx))
        first, last = np.where(moment > 0, one, two), np.where(moment > 0, two, one)
        spans = np.array([first, last, near, dy / moment, -dx / moment])
    spans = spans.compress((enter < leave) & (np.abs(moment) > 1e-9), axis=1)
    wraps = (spans[0] - spans[1] > 1).nonzero()[0]
    rest = spans.take(wraps, axis=1)
    rest[0], spans[1, wraps] = -half_angle, half_angle
    spans = np.concatenate([spans, rest], axis=1)
    spans[0], spans[1] = np.maximum(spans[0], -half_angle), np.minimum(spans[1], half_angle)
    return spans.compress(spans[0] < spans[1], axis=1)


def _changes(values: Floats | Indices) -> NDArray[np.bool_]:
    """Which differ from the one before. The first does."""
    return np.concatenate([[True], values[1:] != values[:-1]])


def _sweep(spans: Floats, arc: Floats) -> tuple[Floats, Indices]:
    """The angles that bound the intervals, and the nearest span in each, or -1."""
    angles = np.sort(np.concatenate([spans[0], spans[1], arc]))
    angles = angles[_changes(angles)]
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
    normal_x, normal_y = np.concatenate([spans[3:], _NO_WALL], axis=1).take(nearest, axis=1)
    closeness: Floats = normal_x * np.cos(angles) + normal_y * np.sin(angles)
    return np.asarray(1 / np.maximum(closeness, 1 / radius))


def _outline(waiting: Floats, radius: float, arc: Floats) -> Floats:
    swept, batch = waiting[:, :0], _FIRST_BATCH
    while waiting.shape[1] > 2 * batch:
        horizon = np.partition(waiting[2], batch)[batch]
        near = waiting[2] <= horizon
        swept = np.concatenate([swept, waiting.compress(near, axis=1)], axis=1)
        waiting = waiting.compress(~near, axis=1)
        angles, nearest = _sweep(swept, arc)
        depth = _reach(swept, nearest, np.array([angles[:-1], angles[1:]]), radius).max(axis=0)
        gaps = np.concatenate([[0], (depth >= horizon).cumsum()])
        in_a_gap = gaps[angles.searchsorted(waiting[1])] > gaps[angles.searchsorted(waiting[0], "right") - 1]
        waiting, batch = waiting.compress(in_a_gap, axis=1), 3 * batch
    swept = np.concatenate([swept, waiting], axis=1)
    angles, nearest = _sweep(swept, arc)

    begins = (_changes(nearest) | (nearest < 0)).nonzero()[0]
    rays = np.concatenate([angles[begins], angles[-1:]]).repeat(2)[1:-1]
    points = np.asarray(_reach(swept, nearest[begins].repeat(2), rays, radius) * np.exp(1j * rays), complex)
    return points[np.abs(onward(points)) > 1e-6].view(np.float64).reshape(-1, 2)
