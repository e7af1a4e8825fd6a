"""The corners of a map that is cut into `triangles`, and which can see one another across them.

A side shares its number with the angle at its first end. A corner is all the angles about one point that no
wall parts, so the two faces of a thin wall never meet.
"""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.model.map import Box
from tenfoot.sight.geometry import Complexes, Floats, clipped, counting, edges_of, unit
from tenfoot.sight.triangles import AT_ONCE, CRACK, GRAZE, Indices, next_side, previous_side, triangulated

STRAIGHT = 1e-3  # radians
POSTS_APART = 2.5


def _cross(a: Complexes, b: Complexes) -> Floats:
    return a.real * b.imag - a.imag * b.real


def groups(count: int, one: Indices, other: Indices) -> Indices:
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
        return Wedges._make([column.take(which) for column in self])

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
        self._place, is_post, self._twin = triangulated(
            np.vstack([clipped(walls, box), edges_of(frame)]), posts
        )
        sides = np.arange(len(self._twin), dtype=np.int32)
        way = sides[self._twin >= 0]
        self._part = groups(len(sides) // 3, way // 3, self._twin[way] // 3)
        group = groups(len(sides), way, next_side(self._twin[way]))
        leads = group == sides
        self._corner: Indices = (leads.cumsum(dtype=np.int32) - 1)[group]
        del way, group

        # Ways between corners cross a row of posts only at a post. Else each post would see all the others.
        self._unfenced = self._twin.copy() if len(posts) else self._twin
        rail = sides[is_post][is_post[next_side(sides[is_post])]]
        self._unfenced[
            rail[np.abs(self._place[rail] - self._place[next_side(rail)]) < POSTS_APART + 0.01]
        ] = -1

        self.at: Complexes = self._place[leads]
        self.is_post: NDArray[np.bool_] = is_post[leads]
        self.angle: Floats = np.zeros(len(self.at))
        self.first: Complexes = np.ones(len(self.at), dtype=np.complex128)
        for some in np.array_split(sides, 1 + len(sides) // AT_ONCE):
            np.add.at(self.angle, self._corner[some], self._width(some))
            shut = some[self._twin[some] < 0]
            right = self._place[next_side(shut)] - self._place[shut]
            self.first[self._corner[shut]] = right / np.abs(right)
        self._corners_part = self._part[sides[leads] // 3]
        # A shortest path turns only where a wall juts out. A flat corner is for going along its wall.
        self.turns = self.angle > math.pi - STRAIGHT
        self._angles = self._corner.argsort(kind="stable").astype(np.int32)
        self._angles_from = np.concatenate([[0], np.bincount(self._corner).cumsum()])
        a, b, c = self._place.real.reshape(-1, 3).T
        self._wests, self._easts = (pick(pick(a, b), c) for pick in (np.minimum, np.maximum))
        # What to add to a side to get the one before it. In a sweep, this is quicker than `previous_side`.
        self._back = np.tile(np.array([2, -1, -1], dtype=np.int8), len(a))

    def _width(self, angle: Indices) -> Floats:
        at = self._place[angle]
        return np.abs(
            np.angle((self._place[previous_side(angle)] - at) / (self._place[next_side(angle)] - at))
        )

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
        one, other = self._corner[wall], self._corner[next_side(wall)]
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
            out = [n for n in range(3) if left[n] < -GRAZE and left[(n + 1) % 3] > GRAZE]
            if not out or (triangle := int(self._twin[3 * triangle + out[0]]) // 3) < 0:
                return False
        return True

    def round_points(self, points: Complexes, triangles: Indices) -> Wedges:
        """Wedges all round each point, which lies in that triangle. The eyes are the points' numbers."""
        eye = np.arange(len(points)).repeat(3)
        side = (3 * triangles[:, None] + np.arange(3)).ravel()
        right, left = (unit(self._place[end] - points[eye]) for end in (side, next_side(side)))
        return Wedges(eye, points[eye], side, right, left)

    def round_corners(self, corners: Indices) -> Wedges:
        """Wedges from wall to wall of each corner. The eyes are places in `corners`."""
        eye, nth = counting(self._angles_from[corners + 1] - self._angles_from[corners])
        angle = self._angles[self._angles_from[corners][eye] + nth]
        origin, side = self._place[angle], next_side(angle)
        right, left = (unit(self._place[end] - origin) for end in (side, previous_side(angle)))
        return Wedges(eye, origin, side, right, left)

    def ends_of(self, sides: Indices) -> tuple[Complexes, Complexes]:
        return self._place[sides], self._place[next_side(sides)]

    def seen(self, wedges: Wedges, narrowest: float = 0) -> Sight:
        return self._with_near_corners(wedges, self._sweep(self._twin, wedges, narrowest=narrowest))

    def seen_within(self, wedges: Wedges, feet: Floats) -> tuple[Sight, Wedges]:
        """What each eye sees within its `feet`, and some beyond. Also the wedges as they meet a wall."""
        walled = [wedges.some(wedges.eye[:0])]
        sight = self._with_near_corners(wedges, self._sweep(self._twin, wedges, feet, walled))
        return sight, Wedges.joined(*walled)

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
        near = self._corner[np.concatenate([wedges.side, next_side(wedges.side)])]
        eye = np.concatenate([wedges.eye, wedges.eye, sight.eye])
        return Sight(eye, np.concatenate([near, sight.corner]), sight.work)

    def _sweep(
        self,
        twin: Indices,
        wedges: Wedges,
        feet: Floats | None = None,
        walled: list[Wedges] | None = None,
        narrowest: float = 0,
    ) -> Sight:
        """Push wedges through their sides, all together and a triangle at a time, as far as walls.

        A wedge is dropped some way past its eye's `feet`, or once its angle is under `narrowest`.
        `walled` is given the wedges as they meet a wall.
        """
        eye, origin, side, right, left = wedges
        eyes, angles, work = [eye[:0]], [eye[:0]], 0
        while len(side):
            beyond = twin.take(side)
            if walled is not None:
                walled.append(Wedges(eye, origin, side, right, left).some((beyond < 0).nonzero()[0]))
            side = beyond.astype(np.intp)
            goes_on = side >= 0
            if narrowest:
                goes_on &= (left * right.conj()).real < math.cos(narrowest)
            # This test costs as much as a step, so it is not made at each.
            if feet is not None and len(eyes) % 3 == 0:
                ahead = unit(right + left).conj()
                one, other = (((end - origin) * ahead).real for end in self.ends_of(side))
                goes_on &= np.minimum(one, other) <= feet.take(eye)
            going = goes_on.nonzero()[0]
            eye, origin, side = eye.take(going), origin.take(going), side.take(going)
            right, left = right.take(going), left.take(going)
            work, apex = work + len(side), side + self._back.take(side)
            ray = self._place.take(apex) - origin
            back = ray.conj()
            to_right, to_left = (right * back).imag < -GRAZE, (left * back).imag > GRAZE
            # The point ahead parts a wedge in two if it is inside it, and else the wedge goes by on one side.
            parted = (to_right & to_left).nonzero()[0]
            eyes.append(eye.take(parted))
            angles.append(apex.take(parted))
            ray, both = unit(ray.take(parted)), np.concatenate([(to_right | to_left).nonzero()[0], parted])
            side, outer = (apex + self._back.take(apex) * to_right).take(both), left.take(parted)
            left[parted] = ray
            eye, origin, right, left = eye.take(both), origin.take(both), right.take(both), left.take(both)
            new = len(both) - len(parted)
            side[new:], right[new:], left[new:] = angles[-1], ray, outer
        return Sight(np.concatenate(eyes), self._corner[np.concatenate(angles)], work)
