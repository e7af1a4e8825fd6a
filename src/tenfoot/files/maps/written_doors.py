"""Which doors of a map file a written key means, where the file has no exits to say so."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import shapely
from msgspec.structs import replace

from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Room, room_key
from tenfoot.model.map import Map
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.scene import Scene

_BESIDE = 1.0  # feet from a door to the floor on each side of it


def with_doors_named(plan: Map, key: Sequence[Room]) -> Map:
    """Each exit of the key that has a door gains a twin on the map, which names the door that is there."""
    joined = {(room.key, room_key(way.to)) for room in plan.key for way in room.exits}
    wanted = [
        (room.key, way.to)
        for room in key
        for way in room.exits
        if way.door and not way.location and slug(way.name) not in plan.doors
        if {room.key, room_key(way.to)} <= plan.rooms.keys() and (room.key, room_key(way.to)) not in joined
    ]
    if not wanted:
        return plan
    doors, twins = _Doors(plan), defaultdict[str, list[Exit]](list)
    for start, to in wanted:
        if door := doors.between(start, room_key(to)):
            twins[start].append(Exit(to, name=plan.doors[door].name))
    return replace(plan, key=tuple(replace(it, exits=(*it.exits, *twins[it.key])) for it in plan.key))


class _Doors:
    def __init__(self, plan: Map) -> None:
        self._scene = Scene(plan)
        self._doors = [(key, door) for key, door in plan.doors.items() if door.kind == "door"]
        self._middles = shapely.STRtree([shapely.Point(door.middle) for _, door in self._doors])
        self._shapes = {key: area.shape for key, area in plan.rooms.items()}
        self._out_of = cache(self._places_beyond)

    def between(self, start: str, end: str) -> str | None:
        """The door that they share, or the first of a passage that goes nowhere else. Of two, neither."""
        beyond = self._out_of(start)
        found = [door for door, place in beyond.items() if place == end] or [
            door
            for door, place in beyond.items()
            if place not in self._scene.map.rooms
            and sorted(self._out_of(place).values()) == sorted((start, end))
        ]
        return found[0] if len(found) == 1 else None

    def _places_beyond(self, place: str) -> dict[str, str]:
        """By the key of each of its doors."""
        (area,), beyond = from_shapes([self._shapes[place]]), {}
        for n in self._middles.query(area, "dwithin", _BESIDE).tolist():
            key, door = self._doors[n]
            along = complex(*door.segment[2:]) - complex(*door.segment[:2])
            step = 1j * _BESIDE * along / (abs(along) or 1)
            for at in (complex(*door.middle) + step, complex(*door.middle) - step):
                if (found := self._scene.room_at((at.real, at.imag))) and found[0] != place:
                    beyond[key], self._shapes[found[0]] = found[0], found[1].shape
        return beyond
