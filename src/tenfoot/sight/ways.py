"""Shortest ways. One bends only at corners that jut out, so it is searched for from corner to corner."""

import cmath
import math
from array import array
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.model.map import MAX_MAP_FEET, Box, Point
from tenfoot.sight.geometry import NOTHING, Floats, as_lines, as_segments, cross, crossings, edges_of
from tenfoot.sight.mesh import CRACK, POSTS_APART, STRAIGHT, Complexes, Indices, Mesh
from tenfoot.sight.scene import CLEARANCE, Scene

START = -1
_DETOUR = 200.0  # feet that are worth walking to keep off a known hazard
_BERTH = CLEARANCE + 0.01
_WIDEST_TURN = 1.1  # radians; a sharper corner is rounded in parts
_SMALL_MAP = 1000  # segments
_NEARBY = 75  # feet: the next minute's move, or a patrol's way in
_WORK_AT_ONCE, _STEPS_AT_ONCE, _FIRST_BATCH = 100_000, 2000, 200
_MOST_STEPS, _MOST_CORNERS, _MOST_KEPT = 2_000_000, 100_000, 6
# Far from its goal, a search counts the feet to go this much longer. A way can then be that share too long,
# but of the countless near-equal ways through a wood or a cave, few are tried.
_SLACK, _EXACT_WITHIN = 0.015, 300
# An end is searched from a hair away, so that it is never on the side of a triangle.
HAIR = 1e-7 + 0.37e-7j


def _as_complex(points: Floats) -> Complexes:
    return np.ascontiguousarray(points).view(np.complex128).ravel()


def untied_feet(starts: Complexes, ends: Complexes) -> Floats:
    """Of equal ways the more north-westerly wins, or else the numbering of unseen walls would decide."""
    middle = (starts + ends) / 2
    return np.abs(ends - starts) * (1 + 1e-9 * (middle.real + 0.618 * middle.imag + 2 * MAX_MAP_FEET))


class Ways:
    """The ways within a box, past every door but the `barred` ones, and round the hazards in `avoid`."""

    def __init__(self, scene: Scene, box: Box, barred: frozenset[str], avoid: frozenset[str]) -> None:
        self.scene, self.solid, self.key = scene, scene.among(barred, walls=True), (barred, avoid)
        window = shapely.box(*box)
        # Patches are shifted a little off the grid, so that no step runs exactly along or through an edge.
        patches = scene.difficult.geometries[scene.difficult.query(window)]
        grown = shapely.union_all(shapely.buffer(patches, 0.0137, join_style="mitre"))
        self._hard = shapely.orient_polygons(
            shapely.transform(grown, lambda at: at + np.array([0.0031, 0.0017]))
        )
        self._hard_edges = shapely.STRtree(as_lines(edges_of(self._hard)))
        keys = list(scene.map.spots)
        spots = scene.spots.geometries[[n for n in scene.spots.query(window) if keys[n] in avoid]]
        self._avoided = shapely.STRtree(shapely.buffer(spots, _BERTH, join_style="mitre"))

        rims = shapely.buffer(shapely.simplify(patches, 0.02), 0.05, join_style="mitre")
        rims = shapely.segmentize(rims, np.maximum(POSTS_APART, shapely.length(rims) / 64))
        more = shapely.get_coordinates([*rims, *shapely.buffer(spots, _BERTH + 0.05, join_style="mitre")])
        posts = _as_complex(more)
        posts = posts[
            ~scene.touching(np.asarray(shapely.points(posts.real, posts.imag)), self.solid, CRACK + 0.01)
        ]
        near = scene.near(*box)
        # A door in the map's very edge must not open a way round the outside.
        edge = edges_of(NOTHING if scene.map.floor else shapely.box(*scene.map.bounds))
        self.mesh = Mesh(np.vstack([scene.segments[near[self.solid[scene.owner[near]]]], edge]), box, posts)
        self.at: list[complex] = self.mesh.at.tolist()
        self._flat = self.mesh.angle < math.pi + STRAIGHT
        self._lows, self._highs = np.zeros((2, len(self.at)), dtype=np.intp)
        self._ends, self._prices, self._batch = array("i"), array("d"), _FIRST_BATCH
        self._forget_steps()

    def _forget_steps(self) -> None:
        """A corner's steps are a slice of `_ends` and `_prices`. Its low end is -1 until they are known."""
        del self._ends[:], self._prices[:]
        self._lows[self.mesh.turns] = -1

    def _costs(self, starts: Complexes, ends: Complexes) -> Floats:
        """What each straight step costs: its feet, difficult ones twice, and more for a known hazard."""
        costs = untied_feet(starts, ends)
        if len(self._hard_edges) or len(self._avoided):
            steps = np.column_stack([starts, ends]).view(np.float64)
            lines, edges = as_lines(steps), as_segments(shapely.get_coordinates(self._hard_edges.geometries))
            pairs = self._hard_edges.query(lines)
            entering = np.sign(
                cross(edges[pairs[1], 2:] - edges[pairs[1], :2], steps[pairs[0], 2:] - steps[pairs[0], :2])
            )
            pair, share = crossings(steps[pairs[0]], edges, np.array([np.arange(len(entering)), pairs[1]]))
            hard = shapely.contains_xy(self._hard, starts.real, starts.imag).astype(np.float64)
            np.add.at(hard, pairs[0][pair], entering[pair] * (1 - share))
            costs += np.abs(ends - starts) * hard.clip(0, 1)
            np.add.at(costs, self._avoided.query(lines, "intersects")[0], _DETOUR)
        return costs

    def _links(self, points: Complexes, triangles: Indices) -> list[dict[int, float]]:
        """For each point, the steps between it and the corners about it."""
        mesh = self.mesh
        eye, corner, _ = mesh.seen(mesh.round_points(points, triangles))
        taut = mesh.skirts(corner, mesh.at[corner] - points[eye])
        eye, corner = eye[taut], corner[taut]
        costs, links = self._costs(points[eye], mesh.at[corner]), list[dict[int, float]]({} for _ in points)
        for n, end, cost in zip(eye.tolist(), corner.tolist(), costs.tolist(), strict=True):
            links[n][end] = cost
        return links

    def _learn_steps(self, corner: int) -> None:
        """Work out the steps from a corner, and from those near it, since many at once cost little more."""
        mesh = self.mesh
        if len(self._ends) > _MOST_STEPS:
            self._forget_steps()
        batch = np.flatnonzero(self._lows < 0)
        if len(batch) > self._batch:
            batch = batch[np.abs(mesh.at[batch] - mesh.at[corner]).argpartition(self._batch)[: self._batch]]
        batch = np.union1d(batch, [corner])
        eye, other, work = mesh.steps_from(batch)
        one = batch[eye]
        heading = mesh.at[other] - mesh.at[one]
        kept = mesh.skirts(one, heading) & mesh.skirts(other, heading)
        pairs = np.sort(one[kept].astype(np.intp) * len(mesh.at) + other[kept])
        one, other = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], len(mesh.at))
        self._lows[batch] = len(self._ends) + one.searchsorted(batch)
        self._highs[batch] = len(self._ends) + one.searchsorted(batch, "right")
        self._ends.frombytes(other.astype(np.intc).tobytes())
        for some in np.array_split(np.arange(len(one)), 1 + len(one) // _STEPS_AT_ONCE):
            self._prices.frombytes(self._costs(mesh.at[one[some]], mesh.at[other[some]]).tobytes())
        self._batch = max(1, min(3 * self._batch, self._batch * _WORK_AT_ONCE // (work + 1)))

    def _spread(
        self, links: dict[int, float], came_from: dict[int, int], towards: complex
    ) -> Iterator[tuple[float, float, int]]:
        """What a way by each corner is likely to cost, its cost so far, and the corner; the best first."""
        at, best, flat, self._batch = self.at, dict(links), self._flat.data, _FIRST_BATCH

        def entry_for(cost: float, corner: int) -> tuple[float, float, int]:
            feet = abs(at[corner] - towards)
            if feet <= _EXACT_WITHIN:
                return cost + feet, cost, corner
            # A joint in a wall is passed at once, or that of a secret door could sway the order.
            return 0 if flat[corner] else cost + feet + _SLACK * (feet - _EXACT_WITHIN), cost, corner

        came_from.update(dict.fromkeys(links, START))
        queue = [entry_for(cost, corner) for corner, cost in links.items()]
        heapify(queue)
        lows, highs, ends, prices = self._lows.data, self._highs.data, self._ends, self._prices
        while queue:
            _, cost, corner = entry = heappop(queue)
            if cost > best[corner]:
                continue
            yield entry
            if lows[corner] < 0:
                self._learn_steps(corner)
            own = slice(lows[corner], highs[corner])
            for step, price in zip(ends[own], prices[own], strict=True):
                if (total := cost + price) < best.get(step, math.inf):
                    best[step], came_from[step] = total, corner
                    heappush(queue, entry_for(total, step))

    def between(self, start: Point, goal: Point) -> tuple[float, list[int]] | bool:
        """The cost and corners of the best way. If there is none, whether one could lie outside the box."""
        mesh, here, there = self.mesh, complex(*start) + HAIR, complex(*goal) + HAIR
        first, last = mesh.triangle_at(here), mesh.triangle_at(there)
        if not mesh.joined(first, last):
            return mesh.runs_on(first) and mesh.runs_on(last)
        best, end = math.inf, START
        if mesh.clear_between(here, first, there, last):
            best = float(self._costs(np.array([here]), np.array([there]))[0])
        came_from: dict[int, int] = {}
        first_steps, last_steps = self._links(np.array([here, there]), np.array([first, last]))
        for least, cost, corner in self._spread(first_steps, came_from, there):
            if least >= best:
                break
            if corner in last_steps and cost + last_steps[corner] < best:
                best, end = cost + last_steps[corner], corner
        return best < math.inf and (best, trail(came_from, end))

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
        place, shift = np.array([*places, line[-1]]), _BERTH * np.array([*shifts, 0j])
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


def trail(came_from: dict[int, int], end: int) -> list[int]:
    corners = []
    while end != START:
        corners.append(end)
        end = came_from[end]
    return corners[::-1]


def _box_for(scene: Scene, start: Point, goal: Point, feet: float, margin: float = 2) -> Box:
    """The box that holds every way of at most so many feet, as far as it is on the map."""
    lows, highs, bounds = [], [], scene.map.bounds
    for n in (0, 1):
        middle = (start[n] + goal[n]) / 2
        half = math.sqrt(max(feet**2 - (goal[1 - n] - start[1 - n]) ** 2, 0)) / 2 + margin
        lows.append(max(middle - half, min(bounds[n], start[n]) - 5))
        highs.append(min(middle + half, max(bounds[n + 2], start[n]) + 5))
    return lows[0], lows[1], highs[0], highs[1]


def _holds(outer: Box, inner: Box) -> bool:
    return all(outer[n] <= inner[n] and outer[n + 2] >= inner[n + 2] for n in (0, 1))


def ways_for(
    scene: Scene, start: Point, goal: Point, feet: float, barred: frozenset[str], avoid: frozenset[str]
) -> Ways:
    """A part of the map that holds every way of at most so many feet. The last few parts are kept."""
    recent: list[Ways] = scene.kept("ways", list)
    needed = _box_for(scene, start, goal, feet)
    fitting = [ways for ways in recent if ways.key == (barred, avoid) and _holds(ways.mesh.box, needed)]
    if fitting:
        ways = max(fitting, key=lambda ways: len(ways.at))
        recent.remove(ways)
    else:
        feet = feet if start == goal else 1.25 * feet + 60
        box = _box_for(scene, start, goal, feet, _NEARBY)
        if len(scene.near(*box)) > 2 * _SMALL_MAP:
            box = _box_for(scene, start, goal, feet)
        if len(scene.segments) < _SMALL_MAP + 2 * len(scene.near(*box)):
            box = _box_for(scene, start, goal, math.inf)
        while len(recent) >= _MOST_KEPT or sum(len(ways.at) for ways in recent) > _MOST_CORNERS:
            del recent[0]
        ways = Ways(scene, box, barred, avoid)
    recent.append(ways)
    return ways


def shortest(
    scene: Scene, start: Point, goal: Point, barred: frozenset[str], avoid: frozenset[str]
) -> list[Point] | None:
    """Only as much of the map is cut into triangles as the way could cross."""
    feet = math.dist(start, goal)
    while True:
        ways = ways_for(scene, start, goal, feet, barred, avoid)
        found = ways.between(start, goal)
        if isinstance(found, bool):
            if not found or _holds(ways.mesh.box, _box_for(scene, start, goal, math.inf)):
                return None
            while _holds(ways.mesh.box, _box_for(scene, start, goal, feet)):
                feet = 2 * feet + 60
        elif _holds(ways.mesh.box, _box_for(scene, start, goal, feet := found[0] * (1 + _SLACK))):
            return ways.walked(start, found[1], goal)
