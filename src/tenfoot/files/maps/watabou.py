"""Watabou's One Page Dungeon: rectangles of floor, and doors that are whole squares."""

import math
from typing import Annotated, Literal

import msgspec
import numpy as np
import shapely
from msgspec import Meta, Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from tenfoot.files.maps.draft import MOST_CELLS, MapDraft, faces, middle, text, united
from tenfoot.files.maps.exits import PASSAGE, ROCK, add_exits
from tenfoot.files.maps.watabou_text import occupants_in, treasure_in
from tenfoot.model.contents import Room
from tenfoot.model.map import MAX_FEATURES, Box, Door, Map, Note, Stairs
from tenfoot.sight.geometry import NOTHING, to_shapes

FEET = 5
_COLUMN_RADIUS = 0.8
_DOOR, _ENTRANCE, _PORTCULLIS, _LOCKED, _SECRET, _BARRED = 1, 3, 4, 5, 6, 7
_OPENINGS = (0, 2)
_STAIRS: dict[int, Literal["up", "down", "steps"]] = {_ENTRANCE: "up", 8: "down", 9: "steps"}

Square = Annotated[int, Meta(ge=-5000, le=5000)]
Size = Annotated[int, Meta(ge=1, le=5000)]
_Few = Meta(max_length=MAX_FEATURES)


class _At(Struct):
    x: Annotated[float, Meta(ge=-5000, le=5000)]
    y: Annotated[float, Meta(ge=-5000, le=5000)]

    @property
    def cell(self) -> Box:
        x, y = math.floor(self.x) * FEET, math.floor(self.y) * FEET
        return x, y, x + FEET, y + FEET


class _Rect(Struct):
    x: Square
    y: Square
    w: Size
    h: Size
    rotunda: bool = False
    ending: bool = False


class _Door(_At):
    dir: _At
    type: int = _DOOR


class _Note(Struct):
    pos: _At
    text: str = ""
    ref: str | int = ""


class _File(Struct):
    rects: Annotated[list[_Rect], Meta(min_length=1, max_length=2 * MAX_FEATURES)]
    title: str | None = ""
    story: str | None = ""
    doors: Annotated[list[_Door], _Few] = []
    notes: Annotated[list[_Note], _Few] = []
    columns: Annotated[list[_At], _Few] = []
    water: Annotated[list[_At], Meta(max_length=5 * MAX_FEATURES)] = []


def _floor_of(rect: _Rect) -> BaseGeometry:
    """A round room has a flat one square wide on each side, where a door meets it flush."""
    west, north, east, south = (FEET * n for n in (rect.x, rect.y, rect.x + rect.w, rect.y + rect.h))
    if not rect.rotunda or rect.w != rect.h or rect.w < 2:
        return shapely.box(west, north, east, south)
    corner = complex(rect.w, 1) * FEET / 2
    quarter = corner * np.exp(1j * np.linspace(0, math.pi / 2 - 2 * np.angle(corner), 7))
    ring = np.outer([1, 1j, -1, -1j], quarter).ravel() + complex(*middle((west, north, east, south)))
    return shapely.Polygon(np.column_stack([ring.real, ring.imag]).round(4))


def read(data: bytes, title: str) -> tuple[Map, None]:
    file = msgspec.json.decode(data, type=_File, strict=False)
    draft, pieces = MapDraft(), [_floor_of(rect) for rect in file.rects]
    floor = united(pieces)
    west, north, east, south = floor.bounds
    draft.remarks += [
        "A square is taken as 5 ft.",
        "This format has no DCs, so locks and secret doors use 15.",
    ]
    if file.columns:
        centres = shapely.points([(column.x * FEET, column.y * FEET) for column in file.columns])
        floor -= united(list(shapely.buffer(centres, _COLUMN_RADIUS, quad_segs=2)))
    for door in file.doors:
        _add_door(draft, door)
    _add_exits(draft, file.rects, _add_rooms(draft, file, pieces))

    pools = united([shapely.box(*at.cell) for at in file.water]) & floor if file.water else NOTHING
    if not pools.is_empty:
        draft.remarks.append("Water is taken as shallow, and so as difficult ground.")
    water = to_shapes(pools)
    entrances = [door.cell for door in file.doors if door.type == _ENTRANCE]
    start = middle(min(entrances, key=lambda cell: math.hypot(*cell[:2]), default=(0, 0, FEET, FEET)))
    squares = (east - west) / FEET, (south - north) / FEET
    name, about = file.title or title, text(file.story)
    return draft.finished(
        name, "watabou", floor, start, squares, about=about, water=water, difficult=water
    ), None


def _add_door(draft: MapDraft, door: _Door) -> None:
    if door.type in _STAIRS:
        draft.stairs.append(Stairs(door.cell, _STAIRS[door.type]))
    elif door.type in (_DOOR, _PORTCULLIS, _LOCKED, _SECRET, _BARRED):
        front, back = faces(door.cell, north_south=door.dir.y != 0, secret=door.type == _SECRET)
        if back and door.dir.x + door.dir.y < 0:
            front, back = back, front
        plain = Door(draft.door_name(), front, back, locked=door.type == _LOCKED, secret=door.type == _SECRET)
        if door.type == _PORTCULLIS:
            draft.tallies["Portcullises taken as down, to be lifted by force"] += 1
            plain = replace(plain, kind="portcullis", stuck=True)
        if door.type == _BARRED:
            draft.tallies["Barred doors taken as stuck"] += 1
            plain = replace(plain, stuck=True, note="Barred.")
        draft.add_door(plain)
    elif door.type not in _OPENINGS:
        draft.tallies["Doors of an unknown type, left as openings"] += 1


def _add_rooms(draft: MapDraft, file: _File, pieces: list[BaseGeometry]) -> list[_Rect]:
    """Returns their rectangles. A room with a note has its number, as on Watabou's page."""
    tree, notes_in = shapely.STRtree(pieces), dict[int, list[_Note]]()
    for note in file.notes:
        at = middle(note.pos.cell)
        draft.notes.append(Note(at, text(note.text)))
        for n in tree.query(shapely.Point(at), "intersects")[:1].tolist():
            notes_in.setdefault(n, []).append(note)
    refs = [int(ref) for note in file.notes if (ref := str(note.ref)[:5]).isdecimal()]
    number, rooms = max(refs, default=0), []
    for n, rect in enumerate(file.rects):
        notes = notes_in.get(n, [])
        if min(rect.w, rect.h) > 1 or notes:
            ref = text(str(notes[0].ref))[:20] if notes else ""
            number += not ref
            about = text(*(note.text for note in notes), "The last room." if rect.ending else "")
            lines = about.splitlines()[:5]
            occupants = tuple(kind for line in lines for kind in occupants_in(line))
            treasure = tuple(piece for line in lines for piece in treasure_in(line))
            draft.add_room(
                Room(ref or str(number), note=about, occupants=occupants, treasure=treasure), pieces[n]
            )
            rooms.append(rect)
    return rooms


def _add_exits(draft: MapDraft, rects: list[_Rect], rooms: list[_Rect]) -> None:
    west, north = min(rect.x for rect in rects), min(rect.y for rect in rects)
    shape = max(rect.y + rect.h for rect in rects) - north, max(rect.x + rect.w for rect in rects) - west
    if math.prod(shape) > MOST_CELLS:
        draft.remarks.append(f"It spans over {MOST_CELLS:,} squares, so its rooms list no exits.")
        return
    cells = np.full(shape, ROCK)
    for holds, rect in (*((PASSAGE, rect) for rect in rects), *enumerate(rooms, 1)):
        cells[rect.y - north :, rect.x - west :][: rect.h, : rect.w] = holds
    add_exits(draft, cells, (west * FEET, north * FEET), FEET)
