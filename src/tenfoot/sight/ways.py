"""Shortest ways. One bends only at corners that jut out, so it is searched for from corner to corner."""

import cmath
import math
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.model.map import Box, Point
from tenfoot.sight.costs import BERTH, Costs
from tenfoot.sight.geometry import NOTHING, Floats, Indices, as_lines, edges_of
from tenfoot.sight.mesh import STRAIGHT, Mesh, skirts
from tenfoot.sight.scene import Scene
from tenfoot.sight.steps import Steps
from tenfoot.sight.strip import Strip
from tenfoot.sight.triangles import CRACK

# Far from its goal, a search counts the feet to go this much longer. A way can then be that share too long,
# but of the countless near-equal ways through a wood or a cave, few are tried.
SLACK, EXACT_WITHIN = 0.015, 200
# An end is searched from a hair away, so that it is never on the side of a triangle.
HAIR = 1e-7 + 0.37e-7j
_START = -1
_WIDEST_TURN = 1.1  # radians; a sharper corner is rounded in parts


class Way(NamedTuple):
    cost: float
    start: Point
    corners: list[int]
    goal: Point
    among: "Ways"

    def line(self) -> shapely.LineString:
        """Through the very corners."""
        at = self.among.mesh.at[self.corners]
        return shapely.LineString([self.start, *zip(at.real, at.imag, strict=True), self.goal])

    def points(self) -> list[Point]:
        return self.among.walked(self.start, self.corners, self.goal)


class Ways:
    """The ways within a box, as if it held no walls but those `near`, which are all that meet the `strip`.

    They pass every door but the `barred` ones, and go round the hazards in `avoid`.
    """

    def __init__(
        self,
        scene: Scene,
        strip: Strip,
        near: Indices,
        box: Box,
        barred: frozenset[str],
        avoid: frozenset[str],
        posts: Sequence[complex] = (),
    ) -> None:
        self.scene, self.strip, self.key = scene, strip, (box, barred, avoid)
        self.solid, self.costs = scene.among(barred, walls=True), Costs(scene, strip.box, avoid)
        spots = np.append(self.costs.posts, posts)
        spots = spots[
            ~scene.touching(np.asarray(shapely.points(spots.real, spots.imag)), self.solid, CRACK + 0.01)
        ]
        # A door in the map's very edge must not open a way round the outside.
        edge = edges_of(NOTHING if scene.map.floor else shapely.box(*scene.map.bounds))
        self.mesh = Mesh(np.vstack([scene.segments[near[self.solid[scene.owner[near]]]], edge]), box, spots)
        self._steps: dict[bool, Steps] = {}

    def steps(self, *, rough: bool) -> Steps:
        if rough not in self._steps:
            self._steps[rough] = Steps(self.mesh, self.costs, rough=rough)
        return self._steps[rough]

    def walked(self, start: Point, corners: list[int], goal: Point) -> list[Point]:
        """The points of a way by these corners, held a little off each of them."""
        if not corners:
            return [start, goal]
        mesh, line = self.mesh, np.array([complex(*start), *self.mesh.at[corners], complex(*goal)])
        legs = np.exp(1j * np.angle(np.diff(line)))
        outward = mesh.first[corners] * np.exp(0.5j * mesh.angle[corners])
        hands = _hands((outward * (legs[:-1] + legs[1:]).conj()).imag, (outward * legs[1:].conj()).real < 0)
        # A point that the way does not bend at could be the joint of a secret door.
        bends = np.abs(np.angle(legs[1:] / legs[:-1])) > STRAIGHT
        kept = np.where(mesh.is_post[corners], bends, mesh.angle[corners] > math.pi + STRAIGHT)
        line, hands = line[[True, *kept, True]], np.where(mesh.is_post[corners], 0, hands)[kept]
        legs = np.exp(1j * np.angle(np.diff(line))).tolist()
        places, shifts = [line[0]], [0j]
        for place, hand, before, after in zip(line[1:], hands.tolist(), legs, legs[1:], strict=False):
            turn = cmath.phase(after / before)
            turn = -hand * abs(turn) if hand and abs(turn) > 3 else turn
            parts = 1 + int(abs(hand * turn) / _WIDEST_TURN)
            out = 1j * hand * before / math.cos(turn / parts / 2)
            aside = [out * cmath.rect(1, turn * (n + 0.5) / parts) for n in range(parts)]
            places += [place] * len(aside)
            shifts += aside
        place, shift = np.array([*places, line[-1]]), BERTH * np.array([*shifts, 0j])
        # Where another wall is nearer than that, the way keeps closer to its corners.
        for _ in range(20):
            points = (place + shift).view(np.float64).reshape(-1, 2)
            tight = self.scene.touching(as_lines(np.hstack([points[:-1], points[1:]])), self.solid, 0)
            if not tight.any():
                break
            shift[np.append(tight, False) | np.append(False, tight)] /= 2
        return [(x, y) for x, y in points.tolist()]


def _hands(leanings: Floats, wall_ahead: NDArray[np.bool_]) -> Floats:
    """On which hand to pass each corner. The tip of a wall that is followed goes by its other end."""
    hands = np.where(np.abs(leanings) > STRAIGHT, np.sign(leanings), 0)
    for n in np.flatnonzero((hands == 0) & wall_ahead)[::-1].tolist():
        hands[n] = hands[n + 1 : n + 2].sum()
    for n in np.flatnonzero(hands == 0).tolist():
        hands[n] = hands[n - 1] if n else 1
    return hands


class Search:
    """Between two points."""

    def __init__(self, ways: Ways, start: Point, goal: Point) -> None:
        self.ways, self._ends, mesh = ways, (start, goal), ways.mesh
        here, there = points = np.array([complex(*start), complex(*goal)]) + HAIR
        first, last = triangles = np.array([mesh.triangle_at(point) for point in points])
        self._goal, self._reachable = complex(there), mesh.reachable_from(first)
        # The first steps of a way, and the last.
        self._links: tuple[dict[int, float], dict[int, float]] = {}, {}
        if mesh.joined(first, last):
            eye, corner, _ = mesh.seen(mesh.round_points(points, triangles))
            taut = skirts(mesh.first[corner], mesh.angle[corner], mesh.at[corner] - points[eye])
            eye, corner = eye[taut], corner[taut]
            costs = ways.costs.of(points[eye], mesh.at[corner])
            for end, other, cost in zip(eye.tolist(), corner.tolist(), costs.tolist(), strict=True):
                self._links[end][other] = cost
            if mesh.clear_between(complex(here), first, self._goal, last):
                self._links[1][_START] = float(ways.costs.of(points[:1], points[1:])[0])

    def in_lane(self, lane: NDArray[np.bool_]) -> Way | None:
        """A good way that keeps to the corners in a lane, if one is quickly found."""
        among = self._reachable & lane
        return self._best(self.ways.steps(rough=True).for_search(among, batch=4000), among, math.inf)

    def best(self, to_beat: float) -> Way | None:
        """The best way, if any costs less than that."""
        among = self._reachable
        return self._best(self.ways.steps(rough=False).for_search(among, batch=200), among, to_beat)

    def _best(self, steps: Steps, among: NDArray[np.bool_], to_beat: float) -> Way | None:
        """A*. The queue holds what a way by a corner is likely to cost, its cost so far, and the corner."""
        (first_steps, last_steps), goal, mesh = self._links, self._goal, self.ways.mesh
        xs, ys, angles, allowed = mesh.at.real.data, mesh.at.imag.data, mesh.angle.data, among.data
        costs, came_from, queue = {_START: 0.0}, dict[int, int](), [(0.0, 0.0, _START)]
        least, end = to_beat, None
        while queue and (end is None or queue[0][0] < least):
            _, cost, corner = heappop(queue)
            if cost > costs[corner]:
                continue
            if corner in last_steps and cost + last_steps[corner] < least:
                least, end = cost + last_steps[corner], corner
            for step, price in first_steps.items() if corner == _START else steps.onward(corner):
                if (total := cost + price) < costs.get(step, to_beat) and allowed[step]:
                    costs[step], came_from[step] = total, corner
                    feet = math.hypot(xs[step] - goal.real, ys[step] - goal.imag)
                    if (likely := total + feet) >= least:
                        continue
                    if feet > EXACT_WITHIN:
                        # A joint in a wall is passed at once, or that of a secret door could sway the order.
                        flat = angles[step] < math.pi + STRAIGHT
                        likely = 0 if flat else likely + SLACK * (feet - EXACT_WITHIN)
                    heappush(queue, (likely, total, step))
        if end is None:
            return None
        corners = []
        while end != _START:
            corners.append(end)
            end = came_from[end]
        return Way(least, self._ends[0], corners[::-1], self._ends[1], self.ways)
