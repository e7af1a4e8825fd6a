"""Part of a map cut into triangles along its walls, and which corners can see one another across them.

Points are complex numbers here. Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, in the order of
rising angles ("right" to "left"), and a side shares its number with the angle at its first end. A corner is
all the angles about one point that no wall parts, so the two faces of a thin wall never meet.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.model.map import Box
from tenfoot.sight.geometry import Complexes, Floats, as_complex, clipped, edges_of
from tenfoot.sight.scene import CLEARANCE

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


def counting(counts: Indices) -> tuple[Indices, Indices]:
    """For so many things of each owner: whose each is, and which of its own."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) - (counts.cumsum() - counts).take(owner)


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
    for some in range(0, len(wall), _AT_ONCE):
        own = wall[some : some + _AT_ONCE]
        x, start, step = column[some : some + _AT_ONCE] + first[own], starts[own], ends[own] - starts[own]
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
    lengths, back = np.abs(steps), _unit(steps).conj()
    for wall, point in _close_pairs(points, starts, starts + steps):
        place = (points.take(point) - starts.take(wall)) * back.take(wall)
        beside = (
            (place.real > _GRAZE) & (place.real < lengths.take(wall) - _GRAZE) & (np.abs(place.imag) < CRACK)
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
    # The three points of the triangle about it all come first. Leaving it there saves a third of the time.
    fixed = np.vstack([fixed + 3, *((piece.v1, piece.v2) for piece in made.piece_to_originals)])
    triangles, vertices = made.triangles_array(), made.vertices_array().view(np.complex128)
    del made

    vertex, beyond = (triangles[field].astype(np.int32).ravel() for field in ("vertices", "neighbors"))
    del triangles
    is_post = (vertex >= 3 + len(points)) & (vertex < 3 + len(points) + len(posts))
    walled = np.sort(fixed.min(axis=1) * len(vertices) + fixed.max(axis=1))
    place, twin = vertices.take(vertex), np.full(len(vertex), -1, dtype=np.int32)
    for first in range(0, len(vertex), _AT_ONCE):
        side = np.arange(first, min(first + _AT_ONCE, len(vertex)))
        side = side[(vertex.take(side) < vertex.take(_next(side))) & (beyond.take(side) >= 0)]
        after = _next(side)
        name = vertex.take(side).astype(np.intp) * len(vertices) + vertex.take(after)
        wide = (
            (np.abs(place.take(side) - place.take(after)) >= CRACK) | is_post.take(side) | is_post.take(after)
        )
        side = side[wide & (walled.take(walled.searchsorted(name), mode="clip") != name)]
        end, other = vertex.take(_next(side)), 3 * beyond.take(side)
        other += (vertex.take(other + 1) == end) + 2 * (vertex.take(other + 2) == end)
        twin[side], twin[other] = other, side
    return place, is_post, twin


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


def skirts(first: Complexes, angle: Floats, heading: Complexes) -> NDArray[np.bool_]:
    """Whether a line through each corner has both its walls on one hand, as a taut path does."""
    return np.asarray(
        (np.angle(heading * first.conj()) + STRAIGHT) % math.pi < angle - math.pi + 2 * STRAIGHT
    )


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
        self._corners_part = self._part[sides[leads] // 3]
        # A shortest path turns only where a wall juts out. A flat corner is for going along its wall.
        self.turns = self.angle > math.pi - STRAIGHT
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

    def reachable_from(self, triangle: int) -> NDArray[np.bool_]:
        """For each corner, whether a path from a triangle could turn at it."""
        return np.asarray(self.turns & (self._corners_part == self._part[triangle]))

    def neighbours(self) -> tuple[Indices, Indices]:
        """For each corner, the next along its right wall and along its left, passing over flat ones."""
        wall, flat = np.flatnonzero(self._twin < 0), np.abs(self.angle - math.pi) < STRAIGHT
        one, other = self._corner[wall], self._corner[_next(wall)]
        right, left = np.arange(len(self.at)), np.arange(len(self.at))
        right[one], left[other] = other, one
        for along in (right, left):
            passing = np.flatnonzero(flat[along])
            for _ in range(len(along).bit_length()):
                along[passing] = along[along[passing]]
                passing = passing[flat[along[passing]]]
        return right, left

    def clear_between(self, start: complex, triangle: int, goal: complex, last: int) -> bool:
        """Whether a straight line passes no wall, crack or point between two triangles."""
        heading = (goal - start).conjugate() / abs(goal - start)
        while triangle != last:
            left = [((point - start) * heading).imag for point in self._place[3 * triangle :][:3].tolist()]
            out = [n for n in range(3) if left[n] < -_GRAZE and left[(n + 1) % 3] > _GRAZE]
            if not out or (triangle := int(self._twin[3 * triangle + out[0]]) // 3) < 0:
                return False
        return True

    def round_points(self, points: Complexes, triangles: Indices) -> Wedges:
        """Wedges all round each point, which lies in that triangle. The eyes are the points' numbers."""
        eye = np.arange(len(points)).repeat(3)
        side = (3 * triangles[:, None] + np.arange(3)).ravel()
        right, left = (_unit(self._place[end] - points[eye]) for end in (side, _next(side)))
        return Wedges(eye, points[eye], side, right, left)

    def round_corners(self, corners: Indices) -> Wedges:
        """Wedges from wall to wall of each corner. The eyes are places in `corners`."""
        eye, nth = counting(self._angles_from[corners + 1] - self._angles_from[corners])
        angle = self._angles[self._angles_from[corners][eye] + nth]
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

    def seen_between(self, corners: Indices, fans: list[tuple[Floats, Floats]]) -> Sight:
        """What each corner sees between pairs of angles from its right wall, and a little more."""
        whole = self.round_corners(corners)
        first = self.first[corners[whole.eye]]
        begin = np.angle(whole.right / first * np.exp(1e-9j)) % (2 * math.pi) - 1e-9
        end = begin + np.abs(np.angle(whole.left / whole.right))
        low = np.concatenate([np.maximum(begin, right[whole.eye] - STRAIGHT) for right, _ in fans])
        high = np.concatenate([np.minimum(end, left[whole.eye] + STRAIGHT) for _, left in fans])
        kept = np.flatnonzero(low < high)
        right, left = (first[kept % len(first)] * np.exp(1j * edge[kept]) for edge in (low, high))
        sight = self._sweep(self._unfenced, whole.some(kept % len(first))._replace(right=right, left=left))
        return self._with_near_corners(whole, sight)

    def _with_near_corners(self, wedges: Wedges, sight: Sight) -> Sight:
        """Add the corners of the triangles that the wedges began in."""
        near = self._corner[np.concatenate([wedges.side, _next(wedges.side)])]
        eye = np.concatenate([wedges.eye, wedges.eye, sight.eye])
        return Sight(eye, np.concatenate([near, sight.corner]), sight.work)

    def _sweep(
        self, twin: Indices, wedges: Wedges, feet: Floats | None = None, passed: list[Wedges] | None = None
    ) -> Sight:
        """Push wedges through their sides, all together and a triangle at a time, as far as walls.

        A wedge is dropped some way past its eye's `feet`. `passed` is given the wedges at every step.
        """
        eye, origin, side, right, left = wedges
        eyes, angles, work = [eye[:0]], [eye[:0]], 0
        while len(side):
            if passed is not None:
                passed.append(Wedges(eye, origin, side, right, left))
            side = twin.take(side).astype(np.intp)
            goes_on = side >= 0
            # This test costs as much as a step, so it is not made at each.
            if feet is not None and len(eyes) % 3 == 0:
                ahead = _unit(right + left).conj()
                one, other = (((end - origin) * ahead).real for end in self.ends_of(side))
                goes_on &= np.minimum(one, other) <= feet.take(eye)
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
