"""The shortest way, with only as much of the map cut into triangles as it takes to be sure of it."""

import math

import numpy as np
import shapely

from tenfoot.model.map import MAX_MAP_FEET, Point
from tenfoot.sight.geometry import Complexes
from tenfoot.sight.scene import Scene
from tenfoot.sight.strip import Strip
from tenfoot.sight.ways import EXACT_WITHIN, SLACK, Search, Way, Ways
from tenfoot.sight.woods import is_wood, trunks_of, without_far_trunks

_EVERYWHERE = Strip(0, 1, 1e6 * MAX_MAP_FEET, 1e6 * MAX_MAP_FEET)
_MARGIN = 2  # feet; a wall this near to a way could leave only a crack
_NEARBY = 75  # feet: the next minute's move, or a patrol's way in
_LANE = 15  # feet on each side
_FEW_WALLS = 1500
_MOST_CORNERS, _MOST_KEPT = 100_000, 6


class Journey:
    """From one point to another, past every door but the `barred` ones, and round the hazards in `avoid`.

    Without `trunks`, it goes through those of a wood.
    """

    def __init__(
        self,
        scene: Scene,
        start: Point,
        goal: Point,
        barred: frozenset[str],
        avoid: frozenset[str],
        *,
        trunks: bool = True,
    ) -> None:
        self._scene, self._ends, self._trunks = scene, (start, goal), trunks
        (x, y), (west, north, east, south) = start, scene.map.bounds
        self._key = (min(west, x) - 5, min(north, y) - 5, max(east, x) + 5, max(south, y) + 5), barred, avoid

    def within(self, feet: float) -> Strip:
        return Strip.holding(*self._ends, feet)

    def ways(self, needed: Strip, wanted: Strip | None = None) -> Ways:
        """Ways that know all the walls that are `needed`. If none were kept, those `wanted` are cut."""
        scene, recent = self._scene, self._scene.kept(("ways", self._trunks), list[Ways])
        fitting = [ways for ways in recent if ways.key == self._key and _knows(ways, needed)]
        if fitting:
            ways = max(fitting, key=lambda ways: len(ways.mesh.at))
            recent.remove(ways)
        else:
            strip = (wanted or needed).grown(_MARGIN)
            near = (roomy := strip.grown(_NEARBY)).meeting(scene.segments, scene.near(*roomy.box))
            strip, near = (
                (roomy, near) if len(near) < _FEW_WALLS else (strip, strip.meeting(scene.segments, near))
            )
            # Past a quarter of the map, the whole is the better buy: it serves every later way.
            if len(scene.segments) < _FEW_WALLS + 4 * len(near):
                strip, near = _EVERYWHERE, np.arange(len(scene.segments))
            if not self._trunks:
                near = near[~trunks_of(scene)[near]]
            while len(recent) >= _MOST_KEPT or sum(len(ways.mesh.at) for ways in recent) > _MOST_CORNERS:
                del recent[0]
            ways = Ways(scene, strip, near, *self._key)
        recent.append(ways)
        return ways

    def cut_about(self, posts: Complexes) -> Ways:
        """Ways that have these posts, and that end just beyond them."""
        (west, north, east, south), barred, avoid = self._key
        west, east = max(west, posts.real.min() - 5), min(east, posts.real.max() + 5)
        north, south = max(north, posts.imag.min() - 5), min(south, posts.imag.max() + 5)
        strip = Strip(complex(west + east, north + south) / 2, 1, (east - west) / 2, (south - north) / 2)
        return Ways(
            self._scene, strip, self._scene.near(*strip.box), strip.box, barred, avoid, posts.tolist()
        )

    def shortest(self) -> list[Point] | None:
        """A long way is first sought in a narrow lane. It stands unless another is shorter by over `SLACK`.

        Walls that are left out can only make ways shorter, so if a part of the map has no such way, the whole
        has none. A way that is found counts only if the part knows every wall that could have swayed it. So
        the answer never depends on which parts were kept.
        """
        feet = math.dist(*self._ends)
        if feet > EXACT_WITHIN:
            lane = self.within(feet).grown(_LANE)
            search = Search(self.ways(lane), *self._ends)
            way = search.in_lane(lane.holds(search.ways.mesh.at))
        else:
            search, way = self._search(), None
        if _to_beat(way) > feet and is_wood(self._scene):
            way = self._through_wood(search, way)
        else:
            way = self._better(search, _to_beat(way)) or way
        return way.points() if way else None

    def _through_wood(self, search: Search, way: Way | None) -> Way | None:
        """Trunks add little to a long way. So one that ignores them both guides a lane and proves it."""
        if short := self._better(search, min(EXACT_WITHIN, _to_beat(way))):
            return short
        bare = Journey(self._scene, *self._ends, *self._key[1:], trunks=False)
        ignoring = bare._search()
        guide = bare._better(ignoring, _to_beat(way))
        if guide and (guided := self._along(guide)) and guided.cost < _to_beat(way):
            way, guide = guided, bare._better(ignoring, _to_beat(guided))
        return (guide and self._better(search, _to_beat(way))) or way

    def _search(self) -> Search:
        feet = math.dist(*self._ends)
        return Search(self.ways(self.within(feet), self._roomy(feet)), *self._ends)

    def _better(self, search: Search, to_beat: float) -> Way | None:
        """The best way, if any costs less than that. More of the map is cut, if that is needed."""
        while to_beat > math.dist(*self._ends) and (way := search.best(to_beat)):
            most = min(way.cost * (1 + SLACK), to_beat)
            if _knows(search.ways, self.within(most)):
                return way
            search = Search(self.ways(self.within(most), self._roomy(most, to_beat)), *self._ends)
        return None

    def _along(self, guide: Way) -> Way | None:
        """A good way in a lane that follows one which passes through trunks."""
        scene, strip = self._scene, self.within(guide.cost).grown(2 * _LANE)
        lane, known = shapely.buffer(guide.line(), [_LANE, 2 * _LANE], quad_segs=4)
        near = without_far_trunks(scene, strip.meeting(scene.segments, scene.near(*strip.box)), known)
        search = Search(Ways(scene, strip, near, *self._key), *self._ends)
        at = search.ways.mesh.at
        way = search.in_lane(shapely.contains_xy(lane, at.real, at.imag))
        # A step can cut across a bend in the lane, where trunks were left out.
        return way if way and known.covers(way.line()) else None

    def _roomy(self, feet: float, most: float = math.inf) -> Strip:
        """With room for the way to turn out longer."""
        return self.within(min(1.25 * feet + 60, most))


def _knows(ways: Ways, strip: Strip) -> bool:
    return ways.strip.covers(strip.grown(_MARGIN))


def _to_beat(way: Way | None) -> float:
    return way.cost / (1 + SLACK) if way else math.inf
