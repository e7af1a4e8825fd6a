"""Universal VTT: walls, portals and lights in squares, and a picture."""

import binascii
import math
import re
from typing import Annotated

import msgspec
import numpy as np
import shapely
from msgspec import Meta, Raw, Struct

from tenfoot.errors import Refused
from tenfoot.files.maps.walls import as_rows, check_count, fitted_round, neighbours, noded
from tenfoot.model.base import Level
from tenfoot.model.map import (
    MAX_FEATURES,
    MAX_MAP_FEET,
    MAX_SEGMENTS,
    Box,
    Door,
    Lamp,
    Map,
    Picture,
    Point,
    Ring,
)
from tenfoot.sight.backdrop import open_picture
from tenfoot.sight.geometry import (
    Floats,
    Geometries,
    as_lines,
    as_segments,
    clipped,
    edges_of,
    from_shapes,
    joined_up,
    to_shapes,
)
from tenfoot.sight.scene import Scene

FEET = 5
_MOST_SQUARES = 2000
Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _At(Struct, gc=False):
    x: Squares
    y: Squares


class _Resolution(Struct):
    map_size: _At
    map_origin: _At | None = None


class _Portal(Struct):
    bounds: Annotated[list[_At], Meta(min_length=2)]
    closed: bool | None = True


class _Light(Struct):
    position: _At
    range: Annotated[float, Meta(ge=0, le=MAX_MAP_FEET / FEET)] = 0
    color: str | None = ""


class _Environment(Struct):
    ambient_light: str | None = ""


class _File(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_At]] | None = None
    objects_line_of_sight: list[list[_At]] | None = None
    portals: Annotated[list[_Portal], Meta(max_length=MAX_FEATURES)] | None = None
    lights: Annotated[list[_Light], Meta(max_length=MAX_FEATURES)] | None = None
    environment: _Environment | None = None
    image: Raw = Raw(b"null")
    tenfoot_secret_picture: bool = False


def read(data: bytes, title: str) -> tuple[Map, Picture | None]:
    file = msgspec.json.decode(data, type=_File, strict=False)
    size, origin = file.resolution.map_size, file.resolution.map_origin or _At(0, 0)
    width, height = size.x * FEET, size.y * FEET
    if not (1 <= size.x <= _MOST_SQUARES and 1 <= size.y <= _MOST_SQUARES):
        raise Refused(f"Its size is {size.x:g} by {size.y:g} squares. Each must be 1 to {_MOST_SQUARES:,}.")

    bounds = (0.0, 0.0, width, height)

    def feet(at: _At) -> Point:
        return (at.x - origin.x) * FEET, (at.y - origin.y) * FEET

    remarks = [
        "A square is taken as 5 ft.",
        "This format has no rooms, traps, locks or secrets: mark them yourself.",
    ]
    lines, objects = file.line_of_sight or [], file.objects_line_of_sight or []
    check_count(sum(len(line) - 1 for line in (*lines, *objects) if line), MAX_SEGMENTS, "wall segments")
    outlines = [tuple(map(feet, line)) for line in objects if _is_closed(line)]
    lines = [*lines, *(line for line in objects if not _is_closed(line))]
    points = np.array([feet(at) for line in lines for at in line]).reshape(-1, 2)
    line_of = np.arange(len(lines)).repeat([len(line) for line in lines])
    walls = clipped(joined_up(points, line_of), bounds)
    if not len(walls):
        remarks.append("It has no walls, so only its edge stops light and walking.")

    doors: dict[str, Door] = {}
    for portal in file.portals or ():
        inside = clipped(as_segments([*feet(portal.bounds[0]), *feet(portal.bounds[-1])]), bounds)
        for segment in as_rows(inside[np.hypot(*(inside[:, 2:] - inside[:, :2]).T) > 0.01]):
            number = len(doors) + 1
            window = Door(f"Window {number}", segment, kind="window")
            door = window if portal.closed is False else Door(f"Door {number}", segment)
            doors[f"{door.kind}-{number}"] = door
    frame = as_segments([0, 0, width, 0, width, 0, width, height, width, height, 0, height, 0, height, 0, 0])
    openings = as_segments([door.segment for door in doors.values()])
    furniture, built = _furniture(outlines, walls, openings, bounds)
    walls, cut, gaps = fitted_round(np.vstack([walls, built, frame]), openings)

    lamps = [_lamp(feet(light.position), light) for light in file.lights or ()]
    lamps = [lamp for lamp in lamps if 0 <= lamp.at[0] <= width and 0 <= lamp.at[1] <= height]
    tallies = {
        "Doors left out, being outside the map or of no width": len(file.portals or ()) - len(doors),
        "Lights left out, being outside the map": len(file.lights or ()) - len(lamps),
        "Open portals taken as windows, which may be open doors": sum(
            d.kind == "window" for d in doors.values()
        ),
        "Doors with a wall drawn over them, now cut away": cut,
        "Gaps beside doors, now walled up": gaps,
    }
    remarks += [f"{what}: {count}." for what, count in tallies.items() if count]
    ambient = _ambient(file.environment.ambient_light if file.environment else None)
    if ambient != "dark":
        remarks.append(
            f"The file's own light is {ambient}, as most exports say. The location's light is used."
        )
    picture = _picture(file.image, bounds, remarks)
    plan = Map(
        name=title,
        format="uvtt",
        squares=(size.x, size.y),
        bounds=bounds,
        start=_start(np.vstack([walls, edges_of(furniture)]), openings, bounds),
        walls=noded(walls),
        furniture=tuple(shape for piece in furniture for shape in to_shapes(piece)),
        doors=doors,
        lights=tuple(lamps),
        ambient=ambient,
        remarks=(*remarks, "The party's start is a guess: place them where they come in."),
        start_guessed=True,
        secret_picture=file.tenfoot_secret_picture,
    )
    return plan, picture


def _is_closed(line: list[_At]) -> bool:
    """Dungeondraft leaves an object's outline open by a pixel. An object that is only a line is a wall."""
    return len(line) > 3 and math.hypot(line[0].x - line[-1].x, line[0].y - line[-1].y) < 0.1


def _furniture(outlines: list[Ring], walls: Floats, doors: Floats, bounds: Box) -> tuple[Geometries, Floats]:
    """The furniture, and the outlines that are walls after all: those with a door, or with no inside."""
    rings = np.array([shapely.LinearRing(outline) for outline in outlines], dtype=object)
    neighbours(np.vstack([walls, doors, edges_of(rings)]))
    pieces = from_shapes((outline,) for outline in outlines)
    built = shapely.is_empty(pieces)
    built[shapely.STRtree(rings).query(shapely.centroid(as_lines(doors)), "dwithin", 0.1)[1]] = True
    return shapely.intersection(pieces[~built], shapely.box(*bounds)), clipped(edges_of(rings[built]), bounds)


def _rgb(colour: str | None) -> str:
    match = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", (colour or "").lower())
    return match[1] if match else ""


def _lamp(at: Point, light: _Light) -> Lamp:
    rgb = _rgb(light.color)
    return Lamp(at, bright=light.range * FEET / 2, dim=light.range * FEET, colour=rgb and f"#{rgb}")


def _ambient(colour: str | None) -> Level:
    strength = max(bytes.fromhex(_rgb(colour) or "00"))
    return "bright" if strength > 190 else "dim" if strength > 80 else "dark"


def _start(walls: Floats, doors: Floats, bounds: Box) -> Point:
    """Just inside the door nearest the edge, which is likely the way in; with no door, the middle."""
    size = np.array(bounds[2:])
    start = size / 2
    if len(doors):
        middles = (doors[:, :2] + doors[:, 2:]) / 2
        n = np.minimum(middles, size - middles).min(axis=1).argmin()
        through = (doors[n, 2:] - doors[n, :2])[::-1] * (1, -1)
        through *= 2.5 / np.hypot(*through)
        start = middles[n] + (through if through @ (size / 2 - middles[n]) >= 0 else -through)
    x, y = start.clip(0.5, size - 0.5).round(2).tolist()
    near = clipped(walls, (x - 9, y - 9, x + 9, y + 9))
    return Scene(Map("Start", "uvtt", (0, 0), bounds, (x, y), walls=as_rows(near))).off_walls((x, y), 1.0)


def _picture(image: Raw, box: Box, remarks: list[str]) -> Picture | None:
    """The text is read in place: a copy of it could be a hundred megabytes."""
    text = memoryview(image)[1:-1]
    if header := re.match(rb"data:[^,]{0,60},", text):
        text = text[header.end() :]
    if not re.match(rb"iVBORw0KGg|UklGR|\\?/9j", text):
        if bytes(memoryview(image)[:5]) not in (b"null", b'""'):
            remarks.append("Its picture is not inside the file as PNG, WebP or JPEG, so it is left out.")
        return None
    try:
        data = msgspec.json.decode(b'"%b"' % bytes(text), type=str) if re.search(rb"\\", text) else text
        picture = binascii.a2b_base64(data)
    except ValueError:
        raise Refused("Its picture is damaged or cut short. Export it again.") from None
    return Picture(picture, open_picture(picture, verify=True)[1], box)
