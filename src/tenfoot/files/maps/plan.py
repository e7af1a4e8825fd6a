"""Tenfoot's own plans, as bundled: rectangles of floor, in feet, and what is in them."""

from typing import Annotated, Literal

import msgspec
import shapely
from msgspec import Meta
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.files.maps.draft import Draft, united
from tenfoot.model.base import DC, Frozen, Name, Text
from tenfoot.model.contents import Hazard, Room
from tenfoot.model.map import MAX_FEATURES, Box, Door, Lamp, Map, Note, Point, Spot, Stairs
from tenfoot.sight.geometry import NOTHING, to_shapes

_Few = Meta(max_length=MAX_FEATURES)
_Circle = tuple[Point, Annotated[float, Meta(ge=0.5, le=1000)]]


class _Room(Frozen, frozen=True):
    name: Name
    floor: Annotated[list[Box], Meta(min_length=1, max_length=100)]
    note: Text = ""


class _Door(Door, frozen=True):
    find_dc: DC | None = None
    open_dc: DC | None = None
    force_dc: DC | None = None
    trap: Hazard | None = None


class _Trap(Frozen, frozen=True):
    spot: Spot
    hazard: Hazard


class _File(Frozen, frozen=True):
    tenfoot_map: Literal[1]
    name: Name
    start: Point
    rooms: Annotated[list[_Room], Meta(min_length=1, max_length=MAX_FEATURES)]
    about: Text = ""
    corridors: Annotated[list[Box], _Few] = []
    pillars: Annotated[list[_Circle], _Few] = []
    pools: Annotated[list[_Circle], _Few] = []
    rubble: Annotated[list[Box], _Few] = []
    doors: list[_Door] = []
    traps: list[_Trap] = []
    stairs: list[Stairs] = []
    notes: list[Note] = []
    lights: tuple[Lamp, ...] = ()


def _boxes(boxes: list[Box]) -> BaseGeometry:
    if thin := next((box for box in boxes if box[2] - box[0] < 1 or box[3] - box[1] < 1), None):
        raise Refused(f"The rectangle {list(thin)} is under a foot across. Give west, north, east, south.")
    return united([NOTHING, *(shapely.box(*box) for box in boxes)])


def _circles(circles: list[_Circle]) -> BaseGeometry:
    discs = [shapely.Point(at).buffer(radius, quad_segs=5) for at, radius in circles]
    return united([NOTHING, *shapely.set_precision(discs, 0.001)])


def read(data: bytes, _title: str) -> tuple[Map, None]:
    file, draft = msgspec.json.decode(data, type=_File), Draft()
    floor = _boxes([*file.corridors, *(box for room in file.rooms for box in room.floor)])
    west, north, east, south = floor.bounds
    floor -= shapely.set_precision(_circles(file.pillars), 0)
    for number, room in enumerate(file.rooms, 1):
        draft.add_room(Room(str(number), room.name, room.name, note=room.note), _boxes(room.floor))
    for door in file.doors:
        plain = Door(**{field: getattr(door, field) for field in Door.__struct_fields__})
        key = draft.add_door(
            replace(plain, trapped=bool(door.trap)), door.find_dc, door.open_dc, door.force_dc
        )
        if door.trap:
            draft.add_hazard(replace(door.trap, on="door", where=key))
    for trap in file.traps:
        draft.add_hazard(trap.hazard, trap.spot)
    draft.stairs, draft.notes = file.stairs, file.notes
    water = to_shapes(_circles(file.pools) & floor)
    plan = draft.finished(file.name, "tenfoot", floor, file.start, ((east - west) / 5, (south - north) / 5))
    difficult = water + to_shapes(_boxes(file.rubble))
    return replace(plan, about=file.about, water=water, difficult=difficult, lights=file.lights), None
