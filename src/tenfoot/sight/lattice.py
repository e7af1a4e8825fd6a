"""The steps that can be walked: a lattice over the map, built a patch at a time as a search reaches it."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.errors import Refused
from tenfoot.model.map import Point
from tenfoot.sight.geometry import Floats, Geometries, as_lines, as_segments
from tenfoot.sight.scene import CLEARANCE, Scene

_PATCH = 8
_MOST_POINTS = 250_000
_AROUND = np.array([step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)])
_DETOUR = 200.0  # feet that are worth walking to keep off a known hazard

Steps = dict[Point, list[tuple[Point, float]]]


class Lattice:
    """The ways past every door but the `barred` ones, keeping off the hazards in `avoid` where it can."""

    def __init__(self, scene: Scene, barred: frozenset[str], avoid: frozenset[str] = frozenset()) -> None:
        self.scene = scene
        self._solid = scene.among(barred, walls=True)
        self._avoided = np.array([key in avoid for key in scene.map.spots], dtype=bool)
        # A map with a floor is drawn in squares, so their middles reach everywhere. Others need finer steps.
        self.spacing, self._offset = (5.0, 2.5) if scene.map.floor else (2.5, 0.0)
        self._patches: dict[tuple[float, float], Steps] = {}

    def costs(self, moves: Floats) -> Floats:
        """What each straight move costs: its feet, difficult ones twice, or infinity if it is blocked."""
        lines = as_lines(moves)
        costs = np.where(self.blocked(lines), np.inf, shapely.length(lines))
        line, patch = self.scene.difficult.query(lines, "intersects")
        hard = shapely.intersection(lines[line], self.scene.difficult.geometries[patch])
        np.add.at(costs, line, shapely.length(hard))
        if self._avoided.any():
            line, spot = self.scene.spots.query(lines, "intersects")
            np.add.at(costs, line[self._avoided[spot]], _DETOUR)
        return costs

    def blocked(self, lines: Geometries) -> NDArray[np.bool_]:
        return self.scene.touching(lines, self._solid, CLEARANCE)

    def links(self, at: Point) -> list[tuple[Point, float]]:
        """The steps between any point and the lattice about it."""
        moves = self._joins(at)
        steps = zip(moves.tolist(), self.costs(moves).tolist(), strict=True)
        return [((x, y), cost) for (_, _, x, y), cost in steps if cost < math.inf]

    def _joins(self, at: Point) -> Floats:
        corner = (np.array(at) - self._offset) // self.spacing
        near = (corner + np.array(list(product(range(-1, 3), repeat=2)))) * self.spacing + self._offset
        return np.hstack([np.broadcast_to(at, near.shape), near])

    def steps(self, at: Point) -> Sequence[tuple[Point, float]]:
        size = _PATCH * self.spacing
        key = at[0] // size, at[1] // size
        if key not in self._patches:
            if len(self._patches) * _PATCH**2 > _MOST_POINTS:
                self._patches.clear()
            self._patches[key] = self._shared_patch(key[0] * size, key[1] * size, size)
        return self._patches[key].get(at, ())

    def _shared_patch(self, west: float, north: float, size: float) -> Steps:
        """Barring a door changes only the patches about it, so every lattice of a scene shares the rest."""
        scene, margin = self.scene, 5 * self.spacing + 4
        about = shapely.box(west - margin, north - margin, west + size + margin, north + size + margin)
        owners, spots = scene.tree_owner[scene.tree.query(about)], scene.spots.query(about)
        key = west, north, self._solid[owners[owners >= 0]].tobytes(), self._avoided[spots].tobytes()
        shared: dict[object, Steps] = scene.kept("patches", dict)
        if key not in shared:
            if len(shared) * _PATCH**2 > _MOST_POINTS:
                shared.clear()
            shared[key] = self._patch(west, north, size)
        return shared[key]

    def _patch(self, west: float, north: float, size: float) -> Steps:
        ticks = np.arange(_PATCH) * self.spacing + self._offset
        points = np.array(list(product(west + ticks, north + ticks))).repeat(len(_AROUND), axis=0)
        moves = np.hstack([points, points + np.tile(_AROUND, (_PATCH**2, 1)) * self.spacing])
        moves = np.vstack([moves, *self._doorways(shapely.box(west, north, west + size, north + size))])
        steps: Steps = {}
        for (x0, y0, x1, y1), cost in zip(moves.tolist(), self.costs(moves).tolist(), strict=True):
            if cost < math.inf:
                steps.setdefault((x0, y0), []).append(((x1, y1), cost))
        return steps

    def _doorways(self, patch: shapely.Polygon) -> Iterator[Floats]:
        """A door may be narrower than the lattice, so each gets a step of its own, straight through.

        A barred one gets none: a step beside a secret door could bend a path, and so give it away.
        """
        scene = self.scene
        near = scene.tree.query(patch, "dwithin", 2 * self.spacing + 2)
        for line in scene.tree.geometries[near[~self._solid[scene.tree_owner[near]]]]:
            if 0 < line.length < 2 * self.spacing + 2 * CLEARANCE:
                (x0, y0), (x1, y1) = line.coords
                x, y, dx, dy = (x0 + x1) / 2, (y0 + y1) / 2, (y1 - y0) / line.length, (x0 - x1) / line.length
                front, back = (x + 1.5 * dx, y + 1.5 * dy), (x - 1.5 * dx, y - 1.5 * dy)
                moves = np.vstack([as_segments([*front, *back]), self._joins(front), self._joins(back)])
                yield moves
                yield np.roll(moves, 2, axis=1)

    def spread(
        self, start: Point, came_from: dict[Point, Point], towards: Point | None = None
    ) -> Iterator[tuple[Point, float]]:
        """Each point that can be reached and its cost, the most promising first. Fills in `came_from`."""
        best = {start: 0.0}
        queue = [(0.0, 0.0, start)]
        while queue:
            _, cost, at = heapq.heappop(queue)
            if cost > best[at]:
                continue
            yield at, cost
            if len(best) > _MOST_POINTS:
                raise Refused("That is too far to find a way in one go. Pick a nearer place.")
            for step, price in [*self.links(at), *self.steps(at)] if at == start else self.steps(at):
                if (total := cost + price) < best.get(step, math.inf) - 1e-9:
                    best[step], came_from[step] = total, at
                    heapq.heappush(queue, (total + (math.dist(step, towards) if towards else 0), total, step))

    def straightened(self, points: list[Point]) -> list[Point]:
        """Cut every corner that can be cut at no cost."""
        if len(points) < 3:
            return points
        way = np.array(points)
        so_far = np.concatenate([[0], self.costs(np.hstack([way[:-1], way[1:]])).cumsum()])
        kept = [0]
        while (here := kept[-1]) < len(points) - 1:
            ahead = way[here + 1 : here + 49]
            direct = self.costs(np.hstack([np.broadcast_to(way[here], ahead.shape), ahead]))
            no_worse = np.flatnonzero(direct <= so_far[here + 1 : here + 49] - so_far[here] + 1e-6)
            kept.append(here + 1 + int(no_worse.max(initial=0)))
        return [points[n] for n in kept]
