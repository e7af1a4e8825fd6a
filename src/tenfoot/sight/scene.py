"""A map made ready for questions about light and paths."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import chain, count
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely import STRtree

from tenfoot.deferral import defer
from tenfoot.model.map import Area, Door, Doors, Edits, Map, Point, Shape
from tenfoot.sight import openings
from tenfoot.sight.geometry import (
    Floats,
    Geometries,
    Indices,
    as_lines,
    as_segments,
    cross,
    crossings,
    from_shapes,
    joined_up,
    polygons_in,
    split,
    to_shapes,
    union,
)

T = TypeVar("T")

# Nobody walks closer than this to a wall, so a crack of twice this is no way through.
CLEARANCE = 0.3
QUICK_WALLS = 10_000
"""With no more walls than this, a scene is built or searched in about a tenth of a second."""
_MOST_KEPT = 10_000
# Feet each way from a point.
_LARGEST_AREA = 100.0
_PART_OF_AN_AREA = 15 - CLEARANCE


class Scene:
    """`map` has the edits in it. `segments` holds every wall, door and side of a piece of furniture.

    `owner` is each one's door, or -1. `walls` are the walls alone, with gaps for the doors that were put in.
    """

    def __init__(self, plan: Map, edits: Edits | None = None) -> None:
        self._plan, self._edits = plan, edits or Edits()
        self.map = edits.over(plan) if edits else plan
        self.door_keys = list(self.map.doors)
        square = plan.square_feet
        self.origin: Point = (plan.start[0] // square * square, plan.start[1] // square * square)

        drawn = as_segments(np.fromiter(chain.from_iterable(plan.walls), np.float64))
        new = {key: door for key, door in self._edits.doors.items() if key not in plan.doors}
        # The map's own walls are known not to cross, so those that no new door can touch need no more work.
        touched = np.unique([n for door in new.values() for n in openings.about(drawn, door)]).astype(np.intp)
        loose, leaves = np.vstack([drawn[touched], as_segments(self._edits.walls)]), {}
        for key, door in new.items():
            loose, leaves[key], passage = openings.cut(plan, loose, door)
            self.map = replace(self.map, floor=self.map.floor + passage)
        self.walls = walls = np.vstack([np.delete(drawn, touched, axis=0), loose])
        settled = len(walls) - len(loose)
        doors = [
            leaves[key].tolist() if key in leaves else door.faces for key, door in self.map.doors.items()
        ]
        self.furniture = STRtree(shapely.orient_polygons(shapely.get_parts(from_shapes(plan.furniture))))
        rings, piece = shapely.get_rings(self.furniture.geometries, return_index=True)
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        sides = joined_up(corners, ring)

        # The tree holds them whole. For rays, cutting one of two segments where they cross is enough.
        self.whole = whole = np.vstack([walls, as_segments(list(chain.from_iterable(doors))), sides])
        self.tree = STRtree(as_lines(whole))
        self.tree_owner, self._tree_piece = np.full((2, len(whole)), -1)
        first_side = len(whole) - len(sides)
        self.tree_owner[len(walls) : first_side] = np.arange(len(doors)).repeat([len(each) for each in doors])
        self._tree_piece[first_side:] = piece[ring[1:][ring[:-1] == ring[1:]]]
        added = whole[settled:]
        pieces, source = split(
            added, *crossings(added, whole, self.tree.query(self.tree.geometries[settled:]))
        )
        source = np.concatenate([np.arange(settled), source + settled])
        self.segments = np.vstack([whole[:settled], pieces])
        self.owner, self._piece = self.tree_owner[source], self._tree_piece[source]
        ends = self.segments.T
        self._low, self._high = np.minimum(ends[:2], ends[2:]).copy(), np.maximum(ends[:2], ends[2:]).copy()
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()
        self._searching = Lock()

    def door_at(self, at: Point, width: float = 5.0, name: str = "") -> Door:
        """A door for the wall nearest a point, or a refusal. In `Edits.doors`, it cuts its own gap."""
        names = {door.name for door in self.map.doors.values()}
        numbered = (f"Door {n}" for n in count(len(names) + 1) if f"door-{n}" not in self.map.doors)
        name = name or next(each for each in numbered if each not in names)
        return openings.door_into(self.map, self.walls, at, width, name)

    @cached_property
    def undug(self) -> "Scene":
        """The scene without the secret doors that the DM has put in, and so without their passages."""
        doors = {k: door for k, door in self._edits.doors.items() if k in self._plan.doors or not door.secret}
        return self if doors == self._edits.doors else Scene(self._plan, replace(self._edits, doors=doors))

    def kept(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work something out once. `key` must hold all that it depends on, besides this scene."""
        value: T | None = self._kept.pop(key, None)
        if value is None:
            value = work_out()
        self._kept[key] = value
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return value

    def searched(self, key: Hashable, search: Callable[[], T]) -> T:
        """The same for a path, which on a large map is deferred. Searches share triangles, so take turns."""

        def in_turn() -> T:
            with self._searching:
                return self.kept(key, search)

        if (found := self._kept.get(key)) is not None:
            return cast(T, found)
        if len(self.walls) > QUICK_WALLS:
            defer(key, in_turn)
        return in_turn()

    def disguised(self, doors: Doors) -> frozenset[str]:
        """The secret doors that still pass for wall: shut, and not found."""
        return (self._secret | doors.secret) - doors.found - doors.open

    def among(self, keys: frozenset[str], *, walls: bool) -> NDArray[np.bool_]:
        """A table to index by owner: whether it is one of these doors, or `walls` for a wall."""
        return self.kept(
            ("among", keys, walls), lambda: np.array([k in keys for k in self.door_keys] + [walls])
        )

    def opaque(self, doors: Doors) -> NDArray[np.bool_]:
        """A table to index by owner: whether it stops light now."""

        def work_out() -> NDArray[np.bool_]:
            solid = frozenset(key for key, door in self.map.doors.items() if door.kind == "door")
            return self.among((solid - doors.open) | self.disguised(doors), walls=True)

        return self.kept(("opaque", doors), work_out)

    def near(self, west: float, north: float, east: float, south: float) -> Indices:
        """Which of `segments` may reach into a box."""
        low, high = self._low, self._high
        return np.flatnonzero((low[0] <= east) & (high[0] >= west) & (low[1] <= south) & (high[1] >= north))

    def blockers(self, opaque: NDArray[np.bool_], at: Point, radius: float) -> Floats:
        """The segments that may stop light within `radius` of a point. `opaque` is a table by owner."""
        near = self.near(at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)
        near = near[opaque[self.owner[near]]]
        return as_segments(self.segments[near[self._hides(self.segments[near], self._piece[near], at)]])

    def _hides(self, segments: Floats, piece: Indices, at: Point) -> NDArray[np.bool_]:
        """Light goes into a piece of furniture and stops at its far side. From inside, nothing stops it."""
        hides: NDArray[np.bool_] = piece < 0
        if not hides.all():
            far_side = cross(segments[:, :2] - at, segments[:, 2:] - at) > 0
            hides |= far_side & ~np.isin(piece, self.furniture.query(shapely.Point(at), "intersects"))
        return hides

    def touching(self, things: Geometries, table: NDArray[np.bool_], within: float) -> NDArray[np.bool_]:
        """Whether each thing comes that near to a wall or door that is true in the table."""
        thing, segment = (
            self.tree.query(things, "dwithin", within) if within else self.tree.query(things, "intersects")
        )
        touches = np.zeros(len(things), dtype=bool)
        touches[thing[table[self.tree_owner[segment]]]] = True
        return touches

    def clear_between(self, doors: Doors, a: Point, b: Point) -> bool:
        """Whether there is a line of sight, light or no light, from the first point to the second."""
        met = self.tree.query(shapely.LineString([a, b]) if a != b else shapely.Point(a), "intersects")
        met = met[self.opaque(doors)[self.tree_owner[met]]]
        return not self._hides(self.whole[met], self._tree_piece[met], a).any()

    def off_walls(self, at: Point, by: float) -> Point:
        """The point, or if it is within `by` feet of a wall or door, a clear one close to it."""
        if not len(self.tree.query(shapely.Point(at), "dwithin", by)):
            return at
        ring = np.exp(1j * np.arange(8) * math.pi / 4)
        steps = np.outer([1.5 * by, 3 * by, 6 * by], ring).ravel()
        tries = np.column_stack([steps.real, steps.imag]) + at
        everything = self.among(frozenset(self.door_keys), walls=True)
        free = tries[~self.touching(np.asarray(shapely.points(tries)), everything, by)]
        moves = np.hstack([np.broadcast_to(at, free.shape), free])
        through, _ = crossings(moves, self.segments, self._pairs(len(moves), at, 6 * by))
        for x, y in np.delete(free, through, axis=0).tolist():
            if self.on_floor((x, y)):
                return x, y
        return at

    def _pairs(self, moves: int, at: Point, radius: float) -> NDArray[np.intp]:
        near = self.near(at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius)
        return np.array([np.arange(moves).repeat(len(near)), np.tile(near, moves)])

    def on_floor(self, at: Point) -> bool:
        west, north, east, south = self.map.bounds
        inside = west <= at[0] <= east and north <= at[1] <= south
        return inside and (not self.map.floor or len(self.floor.query(shapely.Point(at), "intersects")) > 0)

    def room_at(self, at: Point) -> tuple[str, Area] | None:
        """The key and room at a point. Outside any, the area that walls, doors and rooms enclose.

        Where that runs on and on, as in a cave, it is the part near the point. The key holds a point in it.
        """
        if len(found := self.rooms.query(shapely.Point(at), "intersects")):
            return list(self.map.rooms.items())[int(found.min())]
        if not self.on_floor(at):
            return None
        at = self.off_walls(at, 2 * CLEARANCE)
        if (here := self._space_about(at, _LARGEST_AREA)) is None:
            return None
        middle = shapely.normalize(here).point_on_surface()
        if np.abs(np.array(here.bounds) - at * 2).max() > _LARGEST_AREA - 0.01:
            here, middle = self._space_about(at, _PART_OF_AN_AREA) or here, shapely.Point(at)
        # Growing it back by a hair less keeps thin walls inside the room from fusing.
        area = here.buffer(CLEARANCE - 1e-6, join_style="mitre")
        room = Area(to_shapes(area)[0], round(area.area, 1), (middle.x, middle.y))
        return f"area({middle.x:.1f},{middle.y:.1f})", room

    def _space_about(self, at: Point, reach: float) -> shapely.Polygon | None:
        window = shapely.box(at[0] - reach, at[1] - reach, at[0] + reach, at[1] + reach)
        walls = shapely.buffer(self.tree.geometries[self.tree.query(window)], CLEARANCE, cap_style="square")
        rooms = shapely.buffer(self.rooms.geometries[self.rooms.query(window)], CLEARANCE, join_style="mitre")
        space = (window & shapely.box(*self.map.bounds)) - shapely.union_all([*walls, *rooms])
        return next((part for part in polygons_in(space) if part.dwithin(shapely.Point(at), CLEARANCE)), None)

    def cut_off_by(self, keys: frozenset[str]) -> tuple[Shape, ...]:
        """The floor that lies beyond these doors, as seen from the start."""
        faces = as_lines(as_segments([face for key in keys for face in self.map.doors[key].faces]))
        if not (len(faces) and self.map.floor):
            return ()
        cuts = shapely.union_all(shapely.buffer(faces, 0.05, cap_style="square"))
        start, parts = shapely.Point(self.map.start), polygons_in(union(self.floor.geometries) - cuts)
        beyond = [part for part in parts if part.dwithin(cuts, 0.01) and not part.dwithin(start, 0.1)]
        return to_shapes(shapely.MultiPolygon(beyond), digits=2)

    def for_players(self, at: Point) -> Point:
        return round(at[0] - self.origin[0], 2) + 0.0, round(at[1] - self.origin[1], 2) + 0.0

    @cached_property
    def _secret(self) -> frozenset[str]:
        return frozenset(key for key, door in self.map.doors.items() if door.secret)

    @cached_property
    def floor(self) -> STRtree:
        return STRtree(from_shapes(self.map.floor))

    @cached_property
    def rooms(self) -> STRtree:
        return STRtree(from_shapes(room.shape for room in self.map.rooms.values()))

    @cached_property
    def water(self) -> STRtree:
        return STRtree(from_shapes(self.map.water))

    @cached_property
    def difficult(self) -> STRtree:
        """Overlapping patches are joined, so that no ground counts twice."""
        return STRtree(shapely.get_parts(shapely.union_all(from_shapes(self.map.difficult))))

    @cached_property
    def stairs(self) -> STRtree:
        return STRtree([shapely.box(*stairs.box) for stairs in self.map.stairs])

    @cached_property
    def spots(self) -> STRtree:
        squares = self.map.spots.values()
        return STRtree([shapely.Point(s.at).buffer(s.size / 2, cap_style="square") for s in squares])

    @cached_property
    def lights(self) -> STRtree:
        """The square that each of the map's own lights could reach."""
        x, y, reach = np.array([(*lamp.at, lamp.dim) for lamp in self.map.lights]).reshape(-1, 3).T
        return STRtree(shapely.box(x - reach, y - reach, x + reach, y + reach))
