"""Part of a map cut into triangles along its walls, and which corners can see one another across them.

Points are complex numbers here. Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, in the order of
rising angles ("right" to "left"), and a side shares its number with the angle at its first end. A corner is
all the angles about one point that no wall parts, so the two faces of a thin wall never meet.
"""

import math
from typing import Any, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.model.map import Box
from tenfoot.sight.geometry import Floats, as_lines, clipped, edges_of
from tenfoot.sight.scene import CLEARANCE

Complexes = NDArray[np.complex128]
# Sides are many, so what is kept for each is in 32 bits.
Indices = NDArray[np.signedinteger[Any]]
CRACK = 2 * CLEARANCE
STRAIGHT = 1e-3  # radians
POSTS_APART = 2.5
_GRAZE = 1e-5  # a line this near to a point goes by way of it
_TOUCHING = 1e-3
_AT_ONCE = 20_000
_ROUND = np.array([1, 1, -2], dtype=np.int8)


def _next(side: Indices) -> Indices:
    return side + _ROUND.take(side % 3)


def _previous(side: Indices) -> Indices:
    return side - _ROUND.take(side % 3 - 1)


def _cross(a: Complexes, b: Complexes) -> Floats:
    return a.real * b.imag - a.imag * b.real


def _joined_walls(walls: Floats) -> tuple[Complexes, Indices]:
    """The walls' ends, and the pairs of them that must be sides.

    A wall gets a joint wherever another's end is a crack away or less. Every crack is then a short side.
    """
    points, ends = np.unique(np.ascontiguousarray(walls).round(6).view(np.complex128), return_inverse=True)
    ends = ends.reshape(-1, 2)
    ends = ends[np.abs(points[ends[:, 0]] - points[ends[:, 1]]) >= CRACK]
    # A strip at a time, from west to east: shapely's objects are large.
    ends, found = ends[ends.min(axis=1).argsort()], []
    for first in range(0, len(ends), _AT_ONCE):
        some = points[ends[first : first + _AT_ONCE]].view(np.float64).reshape(-1, 2, 2)
        boxes = np.hstack([some.min(axis=1) - CRACK, some.max(axis=1) + CRACK])
        low, high = points.real.searchsorted([boxes[:, 0].min(), boxes[:, 2].max()])
        tree = shapely.STRtree(np.asarray(shapely.points(points.real[low:high], points.imag[low:high])))
        wall, point = tree.query(as_lines(boxes)) + np.array([[0], [low]])
        start, end = points[ends[wall + first]].T
        length = np.abs(end - start)
        place = (points[point] - start) * length / (end - start)
        aside, along = np.abs(place.imag), place.real
        apart = np.minimum(np.abs(place), np.abs(place - length)) >= CRACK
        near = (along > _GRAZE) & (along < length - _GRAZE) & (aside < np.where(apart, CRACK, _TOUCHING))
        joint = np.where(aside < _TOUCHING, points[point], (start + (end - start) * along / length).round(6))
        found.append((wall[near] + first, along[near], joint[near]))
    every = np.arange(len(ends))
    found += [(every, np.full(len(ends), at), points[ends[:, n]]) for n, at in enumerate((0, np.inf))]
    wall, along, joint = (np.concatenate(column) for column in zip(*found, strict=True))
    order = np.lexsort((along, wall))
    points = np.unique(np.concatenate([points, joint[np.isfinite(along) & (along > 0)]]))
    number = points.searchsorted(joint[order])
    sides = np.column_stack([number[:-1], number[1:]])[np.diff(wall[order]) == 0]
    return points, sides[np.abs(points[sides[:, 0]] - points[sides[:, 1]]) >= CRACK]


def _triangulated(walls: Floats, posts: Complexes) -> tuple[Complexes, NDArray[np.bool_], Indices]:
    """For each side: its first end, whether that is a post, and its twin, or -1 past a wall or a crack.

    A side's twin is the same side in the next triangle.
    """
    import pythoncdt

    points, fixed = _joined_walls(walls)
    made = pythoncdt.Triangulation(
        pythoncdt.VertexInsertionOrder.AUTO, pythoncdt.IntersectingConstraintEdges.TRY_RESOLVE, _GRAZE
    )
    made.insert_vertices(cast(Any, np.concatenate([points, posts]).view(np.float64).reshape(-1, 2)))
    made.insert_edges(cast(Any, np.ascontiguousarray(fixed, dtype=np.uintc)))
    made.erase_super_triangle()
    fixed = np.vstack([fixed, *((piece.v1, piece.v2) for piece in made.piece_to_originals)])
    triangles, vertices = made.triangles_array(), made.vertices_array().view(np.complex128)
    del made

    walled = np.sort(fixed.min(axis=1) * len(vertices) + fixed.max(axis=1))
    vertex = triangles["vertices"]
    is_post = (vertex >= len(points)) & (vertex < len(points) + len(posts))
    twin = np.full(vertex.shape, -1, dtype=np.int32)
    for n, after in enumerate((1, 2, 0)):
        one, other, beyond = vertex[:, n], vertex[:, after], triangles["neighbors"][:, n]
        name = np.minimum(one, other).astype(np.intp) * len(vertices) + np.maximum(one, other)
        shut = (walled[walled.searchsorted(name) % len(walled)] == name) | (beyond >= len(vertex))
        shut |= (np.abs(vertices[one] - vertices[other]) < CRACK) & ~is_post[:, n] & ~is_post[:, after]
        twin[~shut, n] = 3 * beyond[~shut] + (vertex[beyond[~shut]] == other[~shut, None]).argmax(axis=1)
    return vertices[vertex].ravel(), is_post.ravel(), twin.ravel()


def _groups(count: int, one: Indices, other: Indices) -> Indices:
    """For each of so many things, the lowest-numbered one that the pairs join it to."""
    group = np.arange(count, dtype=np.int32)
    while len(one):
        np.minimum.at(group, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(above := group[group], group):
            group = above
        one, other = group[one], group[other]
        one, other = one[one != other], other[one != other]
    return group


class Mesh:
    """`posts` are more points for paths to turn at. They must be over a crack away from any wall.

    For each corner, `at` is its place, `first` the heading of its right wall, and `angle` how wide it is.
    """

    def __init__(self, walls: Floats, box: Box, posts: Complexes) -> None:
        self.box = west, north, east, south = box
        frame = shapely.box(*box)
        posts = np.unique(posts.round(6))
        posts = posts[shapely.contains_xy(frame.buffer(-CRACK), posts.real, posts.imag)]
        self._place, is_post, self._twin = _triangulated(
            np.vstack([clipped(walls, box), edges_of(frame)]), posts
        )
        sides = np.arange(len(self._twin), dtype=np.int32)
        way = sides[self._twin >= 0]
        self._part = _groups(len(sides) // 3, way // 3, self._twin[way] // 3)
        group = _groups(len(sides), way, _next(self._twin[way]))
        leads = group == sides
        self._corner: Indices = (leads.cumsum(dtype=np.int32) - 1)[group]
        del way, group

        # Ways between corners cross a row of posts only at a post. Else each post would see all the others.
        self._unfenced = self._twin.copy() if len(posts) else self._twin
        rail = sides[is_post][is_post[_next(sides[is_post])]]
        self._unfenced[rail[np.abs(self._place[rail] - self._place[_next(rail)]) < POSTS_APART + 0.01]] = -1

        self.at: Complexes = self._place[leads]
        self.is_post: NDArray[np.bool_] = is_post[leads]
        self.angle: Floats = np.zeros(len(self.at))
        self.first: Complexes = np.ones(len(self.at), dtype=np.complex128)
        for some in np.array_split(sides, 1 + len(sides) // _AT_ONCE):
            np.add.at(self.angle, self._corner[some], self._width(some))
            shut = some[self._twin[some] < 0]
            right = self._place[_next(shut)] - self._place[shut]
            self.first[self._corner[shut]] = right / np.abs(right)
        self._last = self.first * np.exp(1j * self.angle)
        x, y = self.at.real, self.at.imag
        on_rim = np.minimum.reduce([x - west, east - x, y - north, south - y]) < _TOUCHING
        self._open_parts = set(self._part[sides[leads][on_rim] // 3].tolist())
        # A shortest path turns only where a wall juts out. A flat corner is for going along its wall.
        self.turns = (self.angle > math.pi - STRAIGHT) & ~on_rim
        self._angles = self._corner.argsort(kind="stable").astype(np.int32)
        self._angles_from = np.concatenate([[0], np.bincount(self._corner).cumsum()])
        self._wests, self._easts = (
            pick.reduce(self._place.real.reshape(-1, 3).T) for pick in (np.minimum, np.maximum)
        )

    def _width(self, angle: Indices) -> Floats:
        at = self._place[angle]
        return np.abs(np.angle((self._place[_previous(angle)] - at) / (self._place[_next(angle)] - at)))

    def triangle_at(self, point: complex) -> int:
        maybe = np.flatnonzero((self._wests <= point.real) & (self._easts >= point.real))
        ends = self._place.reshape(-1, 3)[maybe] - point
        return int(maybe[_cross(ends, np.roll(ends, -1, axis=1)).min(axis=1).argmax()])

    def joined(self, one: int, other: int) -> bool:
        return bool(self._part[one] == self._part[other])

    def runs_on(self, triangle: int) -> bool:
        """Whether the edge of the mesh can be reached from a triangle."""
        return int(self._part[triangle]) in self._open_parts

    def clear_between(self, start: complex, triangle: int, goal: complex, last: int) -> bool:
        """Whether a straight line passes no wall, crack or point between two triangles."""
        heading = (goal - start).conjugate() / abs(goal - start)
        while triangle != last:
            left = [((point - start) * heading).imag for point in self._place[3 * triangle :][:3].tolist()]
            out = [n for n in range(3) if left[n] < -_GRAZE and left[(n + 1) % 3] > _GRAZE]
            if not out or (triangle := int(self._twin[3 * triangle + out[0]]) // 3) < 0:
                return False
        return True

    def skirts(self, corner: Indices, heading: Complexes) -> NDArray[np.bool_]:
        """Whether a line through each corner has both its walls on one hand, as a taut path does."""
        one, other = _cross(heading, self.first[corner]), _cross(heading, self._last[corner])
        apart = (np.minimum(one, other) < -STRAIGHT) & (np.maximum(one, other) > STRAIGHT)
        return np.asarray(self.turns[corner] & (~apart | self.is_post[corner]))

    def seen_from_point(self, point: complex, triangle: int) -> Indices:
        """The corners in sight of a point in a triangle."""
        sides = np.arange(3) + 3 * triangle
        right = (self._place[sides] - point) / np.abs(self._place[sides] - point)
        _, seen, _ = self._sweep(self._twin, np.full(3, point), sides, right, np.roll(right, -1))
        return np.concatenate([self._corner[sides], seen])

    def seen_from_corners(self, corners: Indices) -> tuple[Indices, Indices, int]:
        """Pairs of a corner and one that a taut path could go on to from it, and how much work they took."""
        count = self._angles_from[corners + 1] - self._angles_from[corners]
        angle = self._angles[
            np.arange(count.sum()) + (self._angles_from[corners] - count.cumsum() + count).repeat(count)
        ]
        own, far_side = self._corner[angle], _next(angle)
        # Such a path leaves within the angle by which the corner juts out, measured from either wall.
        begin = np.angle((self._place[far_side] - self._place[angle]) / self.first[own] * np.exp(1e-9j))
        begin = np.tile(begin % (2 * math.pi) - 1e-9, 2)
        whole, width = np.tile(self.angle[own], 2), np.tile(self._width(angle), 2)
        second, post = np.arange(2).repeat(len(own)), np.tile(self.is_post[own], 2)
        low = np.maximum(begin, np.where(second, math.pi - STRAIGHT, -1))
        high = np.minimum(begin + width, np.where(second | post, 9, whole - math.pi + STRAIGHT))
        wedge = np.flatnonzero((low < high) & ~(post & (second > 0)))
        source, sides = own[wedge % len(own)], far_side[wedge % len(own)]
        right, left = (self.first[source] * np.exp(1j * edge[wedge]) for edge in (low, high))
        which, seen, work = self._sweep(self._unfenced, self.at[source], sides, right, left)
        one = np.concatenate([own, own, source[which]])
        other = np.concatenate([self._corner[far_side], self._corner[_previous(angle)], seen])
        return one, other, work

    def _sweep(
        self, twin: Indices, origins: Complexes, side: Indices, right: Complexes, left: Complexes
    ) -> tuple[Indices, Indices, int]:
        """Push wedges of sight through their sides, all together and a triangle at a time, as far as walls.

        Gives which wedge saw which corner, and how many triangles were crossed.
        """
        wedge, work = np.arange(len(side)), 0
        wedges, angles = [wedge[:0]], [wedge[:0]]
        side = twin[side]
        while len(going := np.flatnonzero(side >= 0)):
            wedge, side, right, left = wedge[going], side[going].astype(np.intp), right[going], left[going]
            work, apex = work + len(side), _previous(side)
            ray = self._place[apex] - origins[wedge]
            to_right, to_left = _cross(right, ray) > _GRAZE, _cross(ray, left) > _GRAZE
            # The point ahead parts a wedge in two if it is inside it, and else the wedge goes by on one side.
            parted = np.flatnonzero(to_right & to_left)
            wedges.append(wedge[parted])
            angles.append(apex[parted])
            ray = ray[parted] / np.abs(ray[parted])
            onward = np.where(to_right, twin[_next(side)], np.where(to_left, twin[apex], -1))
            side = np.concatenate([onward, twin[angles[-1]]])
            wedge, right = np.concatenate([wedge, wedges[-1]]), np.concatenate([right, ray])
            left = np.concatenate([left, left[parted]])
            left[parted] = ray
        return np.concatenate(wedges), self._corner[np.concatenate(angles)], work
