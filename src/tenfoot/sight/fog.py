"""What the party remembers, and the map that the players get.

Their map is built from the explored area alone: a wall is drawn where that area's edge runs along one. So
the way that walls are cut up, ordered or joined from behind cannot show, and neither can a secret door.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Literal

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import STRtree
from shapely.geometry.base import BaseGeometry

from tenfoot.model.base import Frozen
from tenfoot.model.map import Box, Doors, Explored, Point, Segment, Shape
from tenfoot.sight.geometry import (
    NOTHING,
    Floats,
    alongside,
    as_lines,
    as_segments,
    canonical,
    distances,
    edges_of,
    from_shapes,
    polygons_in,
    to_shapes,
    union,
)
from tenfoot.sight.light import INSET, View
from tenfoot.sight.scene import Scene

TILE_FEET = 50
_BESIDE = 2.5 * INSET
_WIDER = _BESIDE * np.array([-1, -1, 1, 1])
_TOO_LITTLE = 0.25  # square feet
# Rounding and smoothing move the edge of what is remembered by less than this.
_HAIR = 0.025


class SeenDoor(Frozen, frozen=True):
    """It has no key or name, since those could be counted."""

    segment: Segment
    kind: Literal["door", "portcullis", "window"]
    open: bool


class Tile(Frozen, frozen=True):
    """One square of the players' map. A door on a border is in both tiles."""

    floor: tuple[Shape, ...]
    walls: tuple[Segment, ...] = ()
    doors: tuple[SeenDoor, ...] = ()
    water: tuple[Shape, ...] = ()
    difficult: tuple[Shape, ...] = ()
    stairs: tuple[Shape, ...] = ()


class RoomName(Frozen, frozen=True):
    name: str
    at: Point


class PlayerMap(Frozen, frozen=True):
    """All that players may know, measured from the scene's origin. Tile "2,-1" begins at (100, -50)."""

    square_feet: float
    tiles: dict[str, Tile]
    seen: tuple[Shape, ...]
    bright: tuple[Shape, ...]
    names: tuple[RoomName, ...] = ()


def tile_box(key: str, origin: Point = (0, 0)) -> Box:
    column, row = map(int, key.split(","))
    west, north = origin[0] + column * TILE_FEET, origin[1] + row * TILE_FEET
    return west, north, west + TILE_FEET, north + TILE_FEET


def _tiles_under(scene: Scene, area: BaseGeometry) -> Iterator[tuple[str, Box]]:
    """Those that its bounds reach into."""
    if area.is_empty:
        return
    west, north, east, south = ((np.array(area.bounds) - scene.origin * 2) // TILE_FEET).astype(int).tolist()
    for column, row in product(range(west, east + 1), range(north, south + 1)):
        key = f"{column},{row}"
        yield key, tile_box(key, scene.origin)


def tile_area(explored: Explored, key: str) -> BaseGeometry:
    return shapely.from_wkb(explored[key]) if key in explored else NOTHING


def remembers(scene: Scene, explored: Explored, area: BaseGeometry) -> bool:
    """Whether any of an area has been seen."""
    return any(tile_area(explored, key).intersects(area) for key, _ in _tiles_under(scene, area))


def _packed(area: BaseGeometry) -> bytes:
    parts = [part for part in polygons_in(area.simplify(0.015)) if part.area > 0.01]
    return shapely.to_wkb(shapely.normalize(shapely.MultiPolygon(parts)), byte_order=1) if parts else b""


def explore(scene: Scene, explored: Explored, seen: BaseGeometry) -> Explored:
    """Add to what is remembered. Tiles that gain nothing keep the very same bytes."""
    gained, core = {}, seen.buffer(-_HAIR, join_style="mitre")
    for key, (west, north, east, south) in _tiles_under(scene, core):
        # Most of what is seen was seen before, and telling so is far quicker than joining it.
        part = shapely.clip_by_rect(core, west + _HAIR, north + _HAIR, east - _HAIR, south - _HAIR)
        if not part.is_empty and not (known := tile_area(explored, key)).covers(part):
            joined = union([known, seen & shapely.box(west, north, east, south)])
            if joined.area - known.area > _TOO_LITTLE:
                gained[key] = _packed(joined)
    return explored | gained if gained else explored


def forget(scene: Scene, explored: Explored, shape: Shape) -> Explored:
    """The DM hides an area."""
    area = _drawn(scene, shape)
    known = ((key, tile_area(explored, key)) for key, _ in _tiles_under(scene, area))
    changed = {key: _packed(part - area) for key, part in known if part.intersects(area)}
    return {key: packed for key, packed in (explored | changed).items() if packed}


def reveal(scene: Scene, explored: Explored, shape: Shape) -> Explored:
    """The DM shows all the floor in an area, whatever walls stand in it."""
    scene = scene.undug
    area: BaseGeometry = _drawn(scene, shape).buffer(-INSET, join_style="mitre")
    if scene.map.floor:
        area &= shapely.union_all(scene.floor.geometries[scene.floor.query(area)])
    lines = scene.tree.geometries[scene.tree.query(area, "dwithin", INSET)]
    walls = shapely.union_all([NOTHING, *shapely.buffer(lines, INSET, cap_style="square")])
    return explore(scene, explored, canonical(area - walls))


def _drawn(scene: Scene, shape: Shape) -> BaseGeometry:
    return shapely.MultiPolygon(polygons_in(from_shapes([shape])[0] & shapely.box(*scene.map.bounds)))


def player_map(
    scene: Scene, doors: Doors, explored: Explored, view: View, names: Mapping[str, str] | None = None
) -> PlayerMap:
    """`doors` is how the party last saw them. `names` gives, by key, what they call the rooms they know.

    A tile that has not changed is the same object as last time, so `is` finds the ones to send.
    """
    tiles = _tiles(scene, doors, explored)
    named = [
        RoomName(name, at) for key, name in (names or {}).items() if (at := _seen_in(scene, explored, key))
    ]
    seen, bright = scene.kept(
        ("in view", view), lambda: [to_shapes(area, scene.origin, 2) for area in (view.seen, view.bright)]
    )
    return PlayerMap(scene.map.square_feet, tiles, seen, bright, tuple(sorted(named, key=lambda n: n.at)))


def _tiles(scene: Scene, doors: Doors, explored: Explored) -> dict[str, Tile]:
    """A large map has hundreds, and a move changes one or two. The rest are taken from the last time."""
    last: list[tuple[Doors, dict[bytes, Tile]]] = scene.kept("last tiles", lambda: [(doors, {})])
    then, drawn = last[0]
    if moved := (doors.open ^ then.open) | (doors.found ^ then.found) | (doors.secret ^ then.secret):
        drawn = {
            packed: it
            for packed, it in drawn.items()
            if moved.isdisjoint(_leaves_beside(scene, packed).values())
        }
    drawn = {packed: drawn.get(packed) or player_tile(scene, doors, packed) for packed in explored.values()}
    last[0] = doors, drawn
    return {key: drawn[explored[key]] for key in sorted(explored)}


def _seen_in(scene: Scene, explored: Explored, key: str) -> Point | None:
    """Where to write a room's name: amid the part seen, for its true middle would give its size away."""
    room = scene.kept(("room", key), lambda: from_shapes([scene.map.rooms[key].shape])[0])
    under = scene.kept(("under", key), lambda: [tile for tile, _ in _tiles_under(scene, room)])
    packed = tuple(explored[tile] for tile in under if tile in explored)

    def work_out() -> list[Point]:
        part = union(map(shapely.from_wkb, packed)) & room
        return [scene.for_players((p.x, p.y)) for p in [part.point_on_surface()] if part.area > _TOO_LITTLE]

    return next(iter(scene.kept(("name", key, packed), work_out)), None)


def player_tile(scene: Scene, doors: Doors, packed: bytes) -> Tile:
    """The players' geometry for one value of an `Explored`."""
    near = _leaves_beside(scene, packed)
    states = tuple([(key in doors.open, key in doors.found, key in doors.secret) for key in near.values()])
    return scene.kept(
        ("tile", packed, states), lambda: _clipped(scene, doors, shapely.from_wkb(packed), near)
    )


def _leaves_beside(scene: Scene, packed: bytes) -> dict[int, str]:
    """Their rows in `scene.whole`, each with its door."""

    def work_out() -> dict[int, str]:
        rows = scene.tree.query(shapely.box(*(shapely.bounds(shapely.from_wkb(packed)) + _WIDER)))
        leaves = np.sort(rows[scene.tree_owner[rows] >= 0]).tolist()
        return {leaf: scene.door_keys[scene.tree_owner[leaf]] for leaf in leaves}

    return scene.kept(("leaves beside", packed), work_out)


def _clipped(scene: Scene, doors: Doors, area: BaseGeometry, near: dict[int, str]) -> Tile:
    disguised, edges = scene.disguised(doors), edges_of(area)
    edges, shown = edges[_along_walls(scene, edges)], []
    if leaves := [leaf for leaf, key in near.items() if key not in disguised]:
        # One straight edge may run along a wall and then along its door.
        pairs = shapely.dwithin(as_lines(edges)[:, None], scene.tree.geometries[leaves], _BESIDE).nonzero()
        edges, at_a_door = alongside(edges, scene.whole[leaves], np.array(pairs), 0.5)
        edges, shown = edges[~at_a_door], _doors_seen(scene, doors, area, leaves)
    if len(furniture := scene.furniture.geometries[scene.furniture.query(area, "intersects")]):
        edges = np.vstack([edges, edges_of(shapely.intersection(shapely.boundary(furniture), area))])
    walls = (edges - scene.origin * 2).round(2) + 0.0

    def part_of(ground: STRtree) -> tuple[Shape, ...]:
        patches = ground.geometries[ground.query(area, "intersects")]
        return (
            to_shapes(canonical(area & shapely.union_all(patches)), scene.origin, 2) if len(patches) else ()
        )

    return Tile(
        floor=to_shapes(area, scene.origin, 2),
        walls=tuple(map(tuple, walls.tolist())),
        doors=tuple(shown),
        water=part_of(scene.water),
        difficult=part_of(scene.difficult),
        stairs=part_of(scene.stairs),
    )


def _along_walls(scene: Scene, edges: Floats) -> NDArray[np.bool_]:
    """Whether each has a wall or a door beside its middle and both its ends."""
    start, end = edges[:, :2], edges[:, 2:]
    probes = np.concatenate([start, (start + end) / 2, end])
    probe, wall = scene.tree.query(shapely.box(*(probes - _BESIDE).T, *(probes + _BESIDE).T))
    beside = np.zeros(len(probes), dtype=bool)
    beside[probe[distances(probes[probe], scene.whole[wall]) <= _BESIDE]] = True
    return np.asarray(beside.reshape(3, -1).all(axis=0))


def _doors_seen(scene: Scene, doors: Doors, area: BaseGeometry, leaves: list[int]) -> list[SeenDoor]:
    ends, shown = scene.whole[leaves], {}
    # A leaf's ends are left out of the test: they may touch the far side of a wall.
    seen = shapely.dwithin(area, as_lines(0.9 * ends + 0.1 * ends[:, [2, 3, 0, 1]]), _BESIDE)
    for owner, leaf in zip(scene.tree_owner[leaves][seen], ends[seen], strict=True):
        door = scene.map.doors[key := scene.door_keys[owner]]
        face = door.faces[distances((leaf[:2] + leaf[2:]) / 2, as_segments(door.faces)).argmin()]
        first, last = sorted([scene.for_players(face[:2]), scene.for_players(face[2:])])
        shown[key, face] = SeenDoor((*first, *last), door.kind, key in doors.open)
    return sorted(shown.values(), key=lambda door: (door.segment, door.kind, door.open))
