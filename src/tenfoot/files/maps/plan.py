"""Tenfoot's own plans, as bundled: rectangles of floor, in feet."""

from typing import Annotated, Literal

import msgspec
import shapely
from msgspec import Meta
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from tenfoot import files
from tenfoot.errors import Refused, unknown
from tenfoot.files.maps.draft import MapDraft, united
from tenfoot.model.base import Frozen, Label, Name
from tenfoot.model.contents import Room
from tenfoot.model.location import Location
from tenfoot.model.map import MAX_FEATURES, Box, Door, Lamp, Map, Point, Segment, Spot, Stairs
from tenfoot.sight.geometry import NOTHING, to_shapes

_Few = Meta(max_length=MAX_FEATURES)
_Circle = tuple[Point, Annotated[float, Meta(ge=0.5, le=1000)]]
_Floor = Annotated[list[Box], Meta(min_length=1, max_length=100)]


class _File(Frozen, frozen=True):
    """`key` is the bundled location that stocks it: `rooms` by number, `doors` and `spots` by name."""

    tenfoot_map: Literal[1]
    name: Name
    start: Point
    rooms: Annotated[dict[Name, _Floor], Meta(min_length=1, max_length=MAX_FEATURES)]
    key: Label = ""
    corridors: Annotated[list[Box], _Few] = []
    pillars: Annotated[list[_Circle], _Few] = []
    pools: Annotated[list[_Circle], _Few] = []
    rubble: Annotated[list[Box], _Few] = []
    doors: dict[Name, Segment] = {}
    spots: dict[Name, Spot] = {}
    stairs: list[Stairs] = []
    lights: tuple[Lamp, ...] = ()


def _boxes(boxes: list[Box]) -> BaseGeometry:
    if thin := next((box for box in boxes if box[2] - box[0] < 1 or box[3] - box[1] < 1), None):
        raise Refused(f"The rectangle {list(thin)} is under a foot across. Give west, north, east, south.")
    return united([NOTHING, *(shapely.box(*box) for box in boxes)])


def _circles(circles: list[_Circle]) -> BaseGeometry:
    discs = [shapely.Point(at).buffer(radius, quad_segs=5) for at, radius in circles]
    return united([NOTHING, *shapely.set_precision(discs, 0.001)])


def _bundled(name: str) -> Location:
    """Never a file of the DM's, since a plan may be an upload."""
    if name not in files.bundled_locations():
        raise Refused(unknown("bundled location", name, files.bundled_locations()))
    return files.load_location(files.CONTENT / "locations" / f"{name}.yaml")


def read(data: bytes, _title: str) -> tuple[Map, None]:
    file, draft = msgspec.json.decode(data, type=_File), MapDraft()
    floor = _boxes([*file.corridors, *(box for boxes in file.rooms.values() for box in boxes)])
    west, north, east, south = floor.bounds
    floor -= shapely.set_precision(_circles(file.pillars), 0)
    for number, boxes in file.rooms.items():
        draft.add_room(Room(number), _boxes(boxes))
    for name, segment in file.doors.items():
        draft.add_door(Door(name, segment))
    draft.stairs, draft.spots = file.stairs, file.spots
    water = to_shapes(_circles(file.pools) & floor)
    plan = draft.finished(file.name, "tenfoot", floor, file.start, ((east - west) / 5, (south - north) / 5))
    plan = replace(plan, water=water, difficult=water + to_shapes(_boxes(file.rubble)), lights=file.lights)
    if not file.key:
        return plan, None
    location = _bundled(file.key)
    return replace(plan, key=location.rooms, hazards=location.hazards, stand_in=True), None
