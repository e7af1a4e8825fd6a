"""From a tracing to a map that can be played."""

from collections import defaultdict

import numpy as np
import shapely
from PIL import Image
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.files.maps import LoadedMap
from tenfoot.files.maps.draft import Draft
from tenfoot.model import contents
from tenfoot.model.map import MAX_MAP_FEET, Box, Door, Picture, Segment, Stairs
from tenfoot.sight.backdrop import open_picture
from tenfoot.sight.geometry import Floats, union
from tenfoot.tracing.contacts import crossing, ends
from tenfoot.tracing.decoding import as_webp, decoded
from tenfoot.tracing.floors import grown
from tenfoot.tracing.grid import Geometry, Grid
from tenfoot.tracing.layout import Gap, lay_out
from tenfoot.tracing.value import Tracing
from tenfoot.tracing.ways import exits, main_areas

_DOORS: dict[str, contents.DoorKind] = {"door": "shut", "secret": "secret"}
_LONGEST_TURNED = 8192


def to_map(tracing: Tracing, name: str, picture: bytes | None = None, upright: bool = True) -> LoadedMap:
    """The map, and the picture placed under it. The party starts in the room that was traced first.

    An `upright` map is turned and padded, with its picture, so that its squares are those of play.
    Otherwise it lies as the picture does, with 0,0 at the picture's corner.
    """
    if not tracing.areas:
        raise Refused("Nothing is traced yet. Fill, draw or pin a room first.")
    grid, layout, draft = tracing.grid, lay_out(tracing), Draft()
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

    floor, doors = layout.floor(), layout.doors()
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
    for room in _key(tracing):
        draft.add_room(room, in_feet(union(parts[room.number])))
    first = tracing.areas[next(iter(main_areas(tracing).values()), 0)]
    start = in_feet(shapely.Point(grid.squares(first.at)))
    plan = draft.finished(
        name,
        "tenfoot",
        in_feet(floor),
        (round(start.x, 2), round(start.y, 2)),
        (round(columns, 3), round(rows, 3)),
        square_feet=grid.feet,
    )
    page = (0.0, 0.0, columns * grid.feet, rows * grid.feet)
    return LoadedMap(plan, _placed(picture, frame, corner, far, page) if picture else None)


def _key(tracing: Tracing) -> tuple[contents.Room, ...]:
    ways: dict[str, list[contents.Exit]] = {number: [] for number in main_areas(tracing)}
    for way in exits(tracing):
        ways[way.room].append(contents.Exit(way.to, way.feet, way.direction, _DOORS.get(way.kind), way.door))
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


def _placed(data: bytes, frame: Grid, corner: Floats, far: Floats, page: Box) -> Picture:
    image, plain = decoded(data)
    if frame.angle or np.abs(frame.extent(image.size) - (corner, far)).max() > 0.05:
        fine = min(frame.square, _LONGEST_TURNED / (far - corner).max())
        image, plain = Image.fromarray(frame.upright(np.asarray(image), fine, corner, far, 255)), False
    return (
        Picture(data, open_picture(data)[1], page) if plain else Picture(as_webp(image), "image/webp", page)
    )
