"""From a tracing to a map that can be played."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np
import shapely
from msgspec.structs import replace
from PIL import Image
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.files.maps import LoadedMap
from tenfoot.files.maps.draft import MapDraft
from tenfoot.model import contents
from tenfoot.model.map import MAX_MAP_FEET, Box, Door, Note, Picture, Point, Segment, Stairs
from tenfoot.sight.backdrop import open_picture
from tenfoot.sight.geometry import union
from tenfoot.tracing.contacts import crossing, ends
from tenfoot.tracing.decoding import as_webp, decoded
from tenfoot.tracing.edits import mark
from tenfoot.tracing.floors import grown, without_doorways
from tenfoot.tracing.grid import Geometry, Grid
from tenfoot.tracing.layout import FloorPlan, Gap, lay_out
from tenfoot.tracing.value import Kind, Mark, Tracing
from tenfoot.tracing.ways import Way, exits, main_areas

_DOORS: dict[str, contents.DoorKind] = {"door": "shut", "secret": "secret"}
_LONGEST_TURNED = 8192


def to_map(tracing: Tracing, name: str, picture: bytes | None = None, upright: bool = True) -> LoadedMap:
    """The map, and the picture placed under it. The party starts in the room that was traced first.

    An `upright` map is turned and padded, with its picture, so that its squares are those of play.
    Otherwise it lies as the picture does, with 0,0 at the picture's corner. With nothing but pins it is a
    diagram; among walled rooms, a pin is only a note.
    """
    pins, walled = [it for it in tracing.areas if it.pin], tuple(it for it in tracing.areas if not it.pin)
    if walled:
        tracing = replace(tracing, areas=walled)
    upright = upright and bool(walled)
    grid, layout, draft = tracing.grid, lay_out(tracing), MapDraft()
    frame = grid if upright else Grid(grid.square, feet=grid.feet)
    corner, far = frame.extent(tracing.size)
    if upright:
        corner, far = np.floor(corner + 0.05), np.ceil(far - 0.05)
    columns, rows = (far - corner).tolist()
    if max(columns, rows) * grid.feet > MAX_MAP_FEET:
        raise Refused(f"At this scale the map is over {MAX_MAP_FEET:,} ft across. Check the scale.")

    def in_feet(shape: Geometry) -> Geometry:
        return shapely.transform(shape, lambda at: (frame.squares(grid.pixels(at)) - corner) * grid.feet)

    def segment(line: LineString) -> Segment:
        x0, y0, x1, y1 = shapely.get_coordinates(in_feet(line)).ravel().round(6).tolist()
        return x0, y0, x1, y1

    def place(at: Point) -> Point:
        spot = in_feet(shapely.Point(grid.squares(at)))
        return round(spot.x, 2), round(spot.y, 2)

    page = (0.0, 0.0, columns * grid.feet, rows * grid.feet)
    floor, doors = layout.floor(), layout.doors()
    draft.notes = [Note(place(pin.at), f"Room {pin.number}") for pin in pins if walled]
    for n, gap in enumerate(layout.gaps):
        if n in doors:
            front, *back = map(segment, _faces(gap, floor))
            draft.add_door(Door(doors[n], front, back[0] if back else None, secret=gap.kind == "secret"))
        elif gap.kind == "stairs":
            box = in_feet(grown(shapely.Point(ends(gap.line)[0]), 0.5)).bounds
            draft.stairs.append(Stairs(box, "down" if gap.areas[0] == gap.areas[1] else "steps"))
    parts: dict[str, list[BaseGeometry]] = defaultdict(list)
    for area, polygon in zip(tracing.areas, layout.polygons, strict=True):
        parts[area.number].append(polygon)
    squares = _squares_of_rooms(tracing, layout)
    for room in _key(tracing):
        draft.add_room(room, in_feet(union(parts[room.number])), squares[room.number] * grid.feet**2)
    first = tracing.areas[next(iter(main_areas(tracing).values()), 0)].at if tracing.areas else (1, 1)
    plan = draft.finished(
        name,
        "traced",
        in_feet(floor) if walled else shapely.box(*page),
        place(first),
        (round(columns, 3), round(rows, 3)),
        square_feet=grid.feet,
        secret_picture=True,
        diagram=not walled,
    )
    if not picture:
        return LoadedMap(plan)
    # The DM's screen stretches a picture over the map's bounds.
    corners = tuple(corner.tolist()), tuple(far.tolist())
    return LoadedMap(replace(plan, bounds=page), _placed(picture, frame, corners, page))


def with_doors_of(tracing: Tracing, key: Sequence[contents.Room]) -> Tracing:
    """The key overrules what was only guessed from the picture, and never what the DM has marked.

    A door that it has between two rooms is hung at the mouth of an open way between them.
    """
    written: dict[tuple[str, str], list[contents.DoorKind | None]] = defaultdict(list)
    for room in key:
        for listed in room.exits:
            if not listed.location:
                written[room.key, contents.room_key(listed.to)].append(listed.door)
    between: dict[tuple[str, str], list[Way]] = defaultdict(list)
    for way in exits(tracing) if written else ():
        between[contents.room_key(way.room), contents.room_key(way.to)].append(way)
    layout = lay_out(tracing)
    guessed = {name: layout.gaps[n] for n, name in layout.doors().items() if layout.gaps[n].mark is None}
    # One door can lie on the way to several rooms. It stays secret if the key calls any of those ways so.
    hidden = {
        way.door
        for rooms, ways in between.items()
        for way in ways
        if "secret" in written[rooms] + written[rooms[::-1]]
    }
    for rooms, (way, *others) in between.items():
        sides = written[rooms], written[rooms[::-1]]
        # With two ways, there is no telling which of them the key means.
        if others or not any(sides):
            continue
        kind: Kind = "secret" if "secret" in sides[0] + sides[1] else "door"
        mouths = [mouth for mouth, doors in zip(way.mouths, sides, strict=True) if any(doors)]
        if (
            (gap := guessed.get(way.door))
            and gap.kind != kind
            and (kind == "secret" or way.door not in hidden)
        ):
            overruled = Mark(tracing.grid.pixel(ends(gap.line)[0]), kind)
            tracing = replace(tracing, marks=(*tracing.marks, overruled))
        elif way.kind == "open" and mouths:
            with suppress(Refused):
                tracing = mark(tracing, mouths[0], kind)
    return tracing


def _squares_of_rooms(tracing: Tracing, layout: FloorPlan) -> dict[str, float]:
    """A fill runs up to each door, but a doorway is no part of what there is to search."""
    doors: dict[int, list[BaseGeometry]] = defaultdict(list)
    for gap in layout.gaps:
        for n in gap.areas if gap.areas[0] != gap.areas[1] else ():
            doors[n].append(gap.line)
    squares: dict[str, float] = defaultdict(float)
    for n, (area, polygon) in enumerate(zip(tracing.areas, layout.polygons, strict=True)):
        is_filled = area.fill and area.number
        squares[area.number] += (without_doorways(polygon, doors[n]) if is_filled else polygon).area
    return squares


def _key(tracing: Tracing) -> tuple[contents.Room, ...]:
    ways: dict[str, list[contents.Exit]] = {number: [] for number in main_areas(tracing)}
    for way in exits(tracing):
        # Both rooms list it, so that it joins whichever of them the text speaks of it in.
        for room, to, direction in ((way.room, way.to, way.direction), (way.to, way.room, way.back)):
            ways[room].append(contents.Exit(to, way.feet, direction, _DOORS.get(way.kind), way.door))
    pinned = {area.number for area in tracing.areas if area.pin}
    return tuple(
        contents.Room(number, size=(20, 20) if number in pinned else (), exits=tuple(found[:100]))
        for number, found in ways.items()
    )


def _faces(gap: Gap, floor: BaseGeometry) -> list[LineString]:
    """A door goes from wall to wall. A secret one shuts both ends of a short doorway, leaving no alcove."""
    middle, along = ends(gap.line)
    widest = gap.line.length + 0.6
    line = crossing(floor, middle, along)
    line = line if 0 < line.length < widest else gap.line
    if gap.kind != "secret":
        return [line]
    faces, through = [], along[::-1] * (1, -1) / gap.line.length
    for side in (through, -through):
        slices = [line, *(crossing(floor, middle + side * far, along) for far in np.arange(0.02, 1, 0.02))]
        mouth = next((n for n, each in enumerate(slices) if each.length > widest), 1)
        faces.append(line if slices[mouth - 1].is_empty else slices[mouth - 1])
    return faces if faces[0].distance(faces[1]) > 0.15 else [line]


@lru_cache(2)
def _placed(data: bytes, frame: Grid, corners: tuple[tuple[float, ...], ...], page: Box) -> Picture:
    corner, far = np.array(corners)
    image, plain = decoded(data)
    if frame.angle or np.abs(frame.extent(image.size) - (corner, far)).max() > 0.05:
        fine = min(frame.square, _LONGEST_TURNED / (far - corner).max())
        image, plain = Image.fromarray(frame.upright(np.asarray(image), fine, corner, far, 255)), False
    return (
        Picture(data, open_picture(data)[1], page) if plain else Picture(as_webp(image), "image/webp", page)
    )
