"""Part of a map cut into triangles along its walls, and which corners can see one another across them.

Points are complex numbers here. Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, in the order of
rising angles ("right" to "left"), and a side shares its number with the angle at its first end. A corner is
all the angles about one point that no wall parts, so the two faces of a thin wall never meet.
"""

import math
from typing import Any, NamedTuple, cast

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


def _unit(headings: Complexes) -> Complexes:
    return headings / np.abs(headings)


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


class Wedges(NamedTuple):
    """Wedges of sight: whose each is, its point, the side that it has come to, and its edges' headings."""

    eye: Indices
    origin: Complexes
    side: Indices
    right: Complexes
    left: Complexes

    def some(self, which: Indices) -> "Wedges":
        return Wedges._make(column.take(which) for column in self)

    @staticmethod
    def joined(*many: "Wedges") -> "Wedges":
        return Wedges._make(map(np.concatenate, zip(*many, strict=True)))


class Sight(NamedTuple):
    """Pairs of an eye and a corner that it sees, and how many triangles were crossed to find them."""

    eye: Indices
    corner: Indices
    work: int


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

    def turns_near(self, point: complex, triangle: int, feet: float) -> Indices:
        """The corners within so many feet that a path from a point in a triangle might turn at."""
        near = np.flatnonzero(self.turns & (np.abs(self.at - point) < feet))
        return near.compress(self._part[self._angles[self._angles_from[near]] // 3] == self._part[triangle])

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
        heading = _unit(heading)
        one, other = _cross(heading, self.first[corner]), _cross(heading, self._last[corner])
        apart = (np.minimum(one, other) < -STRAIGHT) & (np.maximum(one, other) > STRAIGHT)
        return np.asarray(self.turns[corner] & (~apart | self.is_post[corner]))

    def round_points(self, points: Complexes, triangles: Indices) -> Wedges:
        """Wedges all round each point, which lies in that triangle. The eyes are the points' numbers."""
        eye = np.arange(len(points)).repeat(3)
        side = (3 * triangles[:, None] + np.arange(3)).ravel()
        right, left = (_unit(self._place[end] - points[eye]) for end in (side, _next(side)))
        return Wedges(eye, points[eye], side, right, left)

    def round_corners(self, corners: Indices) -> Wedges:
        """Wedges from wall to wall of each corner. The eyes are places in `corners`."""
        count = self._angles_from[corners + 1] - self._angles_from[corners]
        eye = np.arange(len(corners)).repeat(count)
        angle = self._angles[np.arange(len(eye)) + (self._angles_from[corners] - count.cumsum() + count)[eye]]
        origin, side = self._place[angle], _next(angle)
        right, left = (_unit(self._place[end] - origin) for end in (side, _previous(angle)))
        return Wedges(eye, origin, side, right, left)

    def ends_of(self, sides: Indices) -> tuple[Complexes, Complexes]:
        return self._place[sides], self._place[_next(sides)]

    def seen(self, wedges: Wedges) -> Sight:
        return self._with_near_corners(wedges, self._sweep(self._twin, wedges))

    def seen_within(self, wedges: Wedges, feet: Floats) -> tuple[Sight, Wedges]:
        """What each eye sees within its `feet`, and some beyond. Also the wedges as they meet a wall."""
        walled: list[Wedges] = []
        sight = self._with_near_corners(wedges, self._sweep(self._twin, wedges, feet, walled))
        met = Wedges.joined(*walled)
        return sight, met.some(np.flatnonzero(self._twin[met.side] < 0))

    def steps_from(self, corners: Indices) -> Sight:
        """The corners that a taut path could go on to from each of these."""
        whole = self.round_corners(corners)
        own = corners[whole.eye]
        # Such a path leaves within the angle by which the corner juts out, measured from either wall.
        begin = np.angle(whole.right / self.first[own] * np.exp(1e-9j)) % (2 * math.pi) - 1e-9
        end, post = begin + np.abs(np.angle(whole.left / whole.right)), self.is_post[own]
        low = np.concatenate([begin, np.where(post, 9, np.maximum(begin, math.pi - STRAIGHT))])
        high = np.concatenate([np.minimum(end, np.where(post, 9, self.angle[own] - math.pi + STRAIGHT)), end])
        kept = np.flatnonzero(low < high)
        taut = whole.some(kept % len(own))
        right, left = (self.first[corners[taut.eye]] * np.exp(1j * edge[kept]) for edge in (low, high))
        sight = self._sweep(self._unfenced, taut._replace(right=right, left=left))
        return self._with_near_corners(whole, sight)

    def _with_near_corners(self, wedges: Wedges, sight: Sight) -> Sight:
        """Add the corners of the triangles that the wedges began in."""
        near = self._corner[np.concatenate([wedges.side, _next(wedges.side)])]
        eye = np.concatenate([wedges.eye, wedges.eye, sight.eye])
        return Sight(eye, np.concatenate([near, sight.corner]), sight.work)

    def _sweep(
        self, twin: Indices, wedges: Wedges, feet: Floats | None = None, passed: list[Wedges] | None = None
    ) -> Sight:
        """Push wedges through their sides, all together and a triangle at a time, as far as walls."""
        eye, origin, side, right, left = wedges
        eyes, angles, work = [eye[:0]], [eye[:0]], 0
        while len(side):
            if passed is not None:
                passed.append(Wedges(eye, origin, side, right, left))
            side = twin.take(side).astype(np.intp)
            goes_on = side >= 0
            if feet is not None and len(eyes) % 3 == 0:
                one, other = (((end - origin) / (right + left)).real for end in self.ends_of(side))
                goes_on &= np.minimum(one, other) * np.abs(right + left) <= feet.take(eye)
            going = goes_on.nonzero()[0]
            eye, origin, side = eye.take(going), origin.take(going), side.take(going)
            right, left = right.take(going), left.take(going)
            work, apex = work + len(side), _previous(side)
            ray = self._place.take(apex) - origin
            back = ray.conj()
            to_right, to_left = (right * back).imag < -_GRAZE, (left * back).imag > _GRAZE
            # The point ahead parts a wedge in two if it is inside it, and else the wedge goes by on one side.
            parted = (to_right & to_left).nonzero()[0]
            eyes.append(eye.take(parted))
            angles.append(apex.take(parted))
            ray, both = _unit(ray.take(parted)), np.concatenate([(to_right | to_left).nonzero()[0], parted])
            side, outer = np.where(to_right, _next(side), apex).take(both), left.take(parted)
            left[parted] = ray
            eye, origin, right, left = eye.take(both), origin.take(both), right.take(both), left.take(both)
            new = len(both) - len(parted)
            side[new:], right[new:], left[new:] = angles[-1], ray, outer
        return Sight(np.concatenate(eyes), self._corner[np.concatenate(angles)], work)
