"""Walls cut into triangles, so that every wall, and every crack between two, is made of their sides.

Points are complex numbers here. Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, in the order of
rising angles ("right" to "left").
"""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from tenfoot.sight.geometry import Complexes, Floats, as_complex, counting, unit
from tenfoot.sight.scene import CLEARANCE

# Sides are many, so what is kept for each is in 32 bits.
Indices = NDArray[np.signedinteger[Any]]
CRACK = 2 * CLEARANCE
GRAZE = 1e-5  # a line this near to a point goes by way of it
_TOUCHING = 1e-3
AT_ONCE = 20_000
_ROUND = np.array([1, 1, -2], dtype=np.int8)


# numpy divides several times faster than it takes a remainder.
def next_side(side: Indices) -> Indices:
    return side + _ROUND.take(side - side // 3 * 3)


def previous_side(side: Indices) -> Indices:
    return side - _ROUND.take(side - side // 3 * 3 - 1)


def _numbered(points: Complexes) -> tuple[Complexes, Indices]:
    """The different points, and each one's number among them."""
    order = points.argsort(kind="stable")
    points, number = points.take(order), np.empty(len(order), dtype=np.intp)
    new = np.diff(points, prepend=np.inf) != 0
    number[order] = new.cumsum() - 1
    return points[new], number


def _close_pairs(points: Complexes, starts: Complexes, ends: Complexes) -> Iterator[tuple[Indices, Indices]]:
    """Pairs of a wall and a point that may be within a crack of it, some at a time.

    The points are sorted by column and then by row, so those that a wall passes in a column are one slice.
    """
    west, east = np.minimum(starts.real, ends.real) - CRACK, np.maximum(starts.real, ends.real) + CRACK
    width, north, height = (east - west).mean(), points.imag.min(), np.ptp(points.imag) + 4 * CRACK
    place = points.real // width * height + points.imag - north
    order = place.argsort()
    place = place.take(order)
    first = np.floor(west / width)
    wall, column = counting((np.floor(east / width) - first + 1).astype(np.intp))
    for some in range(0, len(wall), AT_ONCE):
        own = wall[some : some + AT_ONCE]
        x, start, step = column[some : some + AT_ONCE] + first[own], starts[own], ends[own] - starts[own]
        with np.errstate(all="ignore"):
            shares = (np.array([x * width - CRACK, (x + 1) * width + CRACK]) - start.real) / step.real
        one, other = x * height - north + start.imag + np.nan_to_num(shares).clip(0, 1) * step.imag
        low = place.searchsorted(np.minimum(one, other) - CRACK)
        pair, nth = counting(place.searchsorted(np.maximum(one, other) + CRACK) - low)
        yield own.take(pair), order.take(low.take(pair) + nth)


def _joined_walls(walls: Floats) -> tuple[Complexes, Indices]:
    """The walls' ends, and the pairs of them that must be sides.

    A wall gets a joint wherever another's end is a crack away or less. Every crack is then a short side.
    """
    points, ends = _numbered(as_complex(walls.round(6)))
    ends = ends.reshape(-1, 2)
    ends = ends[np.abs(points[ends[:, 0]] - points[ends[:, 1]]) >= CRACK]
    starts, steps, found = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]], []
    lengths, back = np.abs(steps), unit(steps).conj()
    for wall, point in _close_pairs(points, starts, starts + steps):
        place = (points.take(point) - starts.take(wall)) * back.take(wall)
        beside = (
            (place.real > GRAZE) & (place.real < lengths.take(wall) - GRAZE) & (np.abs(place.imag) < CRACK)
        )
        wall, point, place = wall[beside], point[beside], place[beside]
        touching = np.abs(place.imag) < _TOUCHING
        near = touching | (np.minimum(np.abs(place), np.abs(place - lengths[wall])) >= CRACK)
        joint = np.where(touching, points[point], (starts[wall] + place.real / back[wall]).round(6))
        found.append((wall[near], place.real[near], joint[near]))
    wall, along, joint = (np.concatenate(column) for column in zip(*found, strict=True))
    points, number = _numbered(np.concatenate([points, joint]))
    ends, joint, cut = number[ends], number[len(number) - len(joint) :], np.unique(wall)
    wall, along = np.concatenate([wall, cut, cut]), np.concatenate([along, np.zeros(len(cut)), lengths[cut]])
    order = np.lexsort((along, wall))
    joint = np.concatenate([joint, *ends[cut].T])[order]
    pieces = np.column_stack([joint[:-1], joint[1:]])[np.diff(wall[order]) == 0]
    pieces = pieces[np.abs(points[pieces[:, 0]] - points[pieces[:, 1]]) >= CRACK]
    return points, np.vstack([np.delete(ends, cut, axis=0), pieces])


def triangulated(walls: Floats, posts: Complexes) -> tuple[Complexes, NDArray[np.bool_], Indices]:
    """For each side: its first end, whether that is a post, and its twin, or -1 past a wall or a crack.

    A side's twin is the same side in the next triangle.
    """
    import pythoncdt

    points, fixed = _joined_walls(walls)
    made = pythoncdt.Triangulation(
        pythoncdt.VertexInsertionOrder.AUTO, pythoncdt.IntersectingConstraintEdges.TRY_RESOLVE, GRAZE
    )
    made.insert_vertices(cast(Any, np.concatenate([points, posts]).view(np.float64).reshape(-1, 2)))
    made.insert_edges(cast(Any, np.ascontiguousarray(fixed, dtype=np.uintc)))
    # The three points of the triangle about it all come first. Leaving it there saves a third of the time.
    fixed = np.vstack([fixed + 3, *((piece.v1, piece.v2) for piece in made.piece_to_originals)])
    triangles, vertices = made.triangles_array(), made.vertices_array().view(np.complex128)
    del made

    vertex, beyond = (triangles[field].astype(np.int32).ravel() for field in ("vertices", "neighbors"))
    del triangles
    is_post = (vertex >= 3 + len(points)) & (vertex < 3 + len(points) + len(posts))
    walled = np.sort(fixed.min(axis=1) * len(vertices) + fixed.max(axis=1))
    place, twin = vertices.take(vertex), np.full(len(vertex), -1, dtype=np.int32)
    for first in range(0, len(vertex), AT_ONCE):
        side = np.arange(first, min(first + AT_ONCE, len(vertex)))
        side = side[(vertex.take(side) < vertex.take(next_side(side))) & (beyond.take(side) >= 0)]
        after = next_side(side)
        name = vertex.take(side).astype(np.intp) * len(vertices) + vertex.take(after)
        wide = (
            (np.abs(place.take(side) - place.take(after)) >= CRACK) | is_post.take(side) | is_post.take(after)
        )
        side = side[wide & (walled.take(walled.searchsorted(name), mode="clip") != name)]
        end, other = vertex.take(next_side(side)), 3 * beyond.take(side)
        other += (vertex.take(other + 1) == end) + 2 * (vertex.take(other + 2) == end)
        twin[side], twin[other] = other, side
    return place, is_post, twin
