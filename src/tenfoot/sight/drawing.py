"""The DM's map and the players' map as PNG pictures, for a forum post or a printout."""

import math
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont

from tenfoot.model.map import Box, Doors, Explored, Point, Segment, Shape
from tenfoot.sight.backdrop import Backdrop, mask_of
from tenfoot.sight.fog import TILE_FEET, PlayerMap, tile_area, tile_box
from tenfoot.sight.geometry import to_shapes
from tenfoot.sight.light import View
from tenfoot.sight.scene import Scene

NIGHT, UNEXPLORED, EXPLORED, WATER = "#0d0907", "#1d1611", "#33281e", "#24404a"
WALL, DOOR, DIM, BRIGHT = "#c4ae8a", "#7a5230", "#a9692a", "#f4b650"
TEXT, SOFT, INK, SECRET, BLOOD = "#f1e5cf", "#bba98f", "#1d1108", "#c6b0f0", "#a93218"
_MARGIN_FEET = 10
_FINE = 2  # drawn this much larger and then reduced, which smooths the lines


class Mark(NamedTuple):
    """A token. Its label is a letter or a number. `aside` shifts it by so many of its own radii."""

    at: Point
    label: str
    kind: Literal["character", "patrol", "light", "hazard"] = "character"
    aside: Point = (0, 0)


class _Canvas:
    def __init__(self, bounds: Box, pixels: int) -> None:
        west, north = bounds[0] - _MARGIN_FEET, bounds[1] - _MARGIN_FEET
        self.box = (west, north, bounds[2] + _MARGIN_FEET, bounds[3] + _MARGIN_FEET)
        width, height = self.box[2] - west, self.box[3] - north
        self.scale = _FINE * min(pixels / max(width, height), 14)
        size = (max(_FINE, round(width * self.scale)), max(_FINE, round(height * self.scale)))
        self.image = Image.new("RGB", size, NIGHT)
        self.pen = ImageDraw.Draw(self.image)
        self.token = max(2.2 * self.scale, 8 * _FINE)
        self.font = ImageFont.load_default(min(1.2 * self.token, 28 * _FINE))

    def at(self, point: Sequence[float]) -> Point:
        return (point[0] - self.box[0]) * self.scale, (point[1] - self.box[1]) * self.scale

    def mask(self, shapes: Iterable[Shape]) -> Image.Image:
        return mask_of(tuple(shapes), self.box[:2], self.scale, self.image.size)

    def fill(self, shapes: Iterable[Shape], colour: str, strength: float = 1) -> None:
        if shapes := tuple(shapes):
            self.image.paste(colour, mask=self.mask(shapes).point(lambda value: round(value * strength)))

    def rule(self, shapes: Iterable[Shape], feet: float, colour: str, ways: str = "-|") -> None:
        """Lines so many feet apart inside the shapes, running in each of the `ways`: `-`, `|` or `/`."""
        step, (width, height) = feet * self.scale, self.image.size
        if step < 3 * _FINE or not (shapes := tuple(shapes)):
            return
        lines = Image.new("L", self.image.size)
        pen = ImageDraw.Draw(lines)
        left, top = (-edge % feet * self.scale for edge in self.box[:2])
        for n in range(math.ceil((width + height) / step)):
            x, y = left + n * step, top + n * step
            ends = {"-": (0, y, width, y), "|": (x, 0, x, height), "/": (x, 0, 0, x)}
            for way in ways:
                pen.line(ends[way], 70, _FINE)
        self.image.paste(colour, mask=ImageChops.darker(lines, self.mask(shapes)))

    def line(self, segment: Segment, colour: str, feet: float) -> None:
        ends, width = (self.at(segment[:2]), self.at(segment[2:])), max(round(feet * self.scale), _FINE)
        self.pen.line(ends, colour, width)
        for end in ends:
            self.pen.circle(end, width / 2 - 0.5, colour)

    def door(self, segment: Segment, kind: str, is_open: bool, edge: str = TEXT) -> None:
        x0, y0, x1, y1 = segment
        dx, dy = x1 - x0, y1 - y0
        if is_open:
            leaf = (x0, y0, x0 + 0.3 * dx + 0.5 * dy, y0 + 0.3 * dy - 0.5 * dx)
            self.line(leaf, edge, 0.6)
        elif kind == "portcullis":
            for share in (0.15, 0.38, 0.62, 0.85):
                self.line((x0 + share * dx, y0 + share * dy) * 2, edge, 0.9)
        else:
            ends = self.at((x0 + dx / 20, y0 + dy / 20)), self.at((x1 - dx / 20, y1 - dy / 20))
            width = max(round(1.6 * self.scale), 4 * _FINE)
            self.pen.line(ends, edge, width)
            self.pen.line(ends, WATER if kind == "window" else DOOR, width - 2 * _FINE)

    def write(self, point: Point, words: str, colour: str, outline: str = NIGHT, down: float = 0) -> None:
        x, y = self.at(point)
        words = " ".join(words.split())
        self.pen.text((x, y + down), words, colour, self.font, "mm", stroke_width=_FINE, stroke_fill=outline)

    def ground(self, water: Iterable[Shape], difficult: Iterable[Shape], stairs: Iterable[Shape]) -> None:
        self.fill(water, WATER, 0.8)
        self.rule(difficult, 2, SOFT, "/")
        self.rule(stairs, 1.25, TEXT, "-")

    def light(self, seen: Iterable[Shape], bright: Iterable[Shape], over_picture: bool) -> None:
        self.fill(seen, DIM, 0.15 if over_picture else 0.45)
        self.fill(bright, BRIGHT, 0.15 if over_picture else 0.55)

    def finish(self, marks: Iterable[Mark]) -> bytes:
        radius_feet = self.token / self.scale
        for (x, y), label, kind, (east, south) in marks:
            at = x + east * radius_feet, y + south * radius_feet
            if kind == "hazard":
                self.pen.regular_polygon((self.at(at), 1.2 * self.token), 3, 0, BLOOD, TEXT, _FINE)
                self.write(at, label, TEXT, BLOOD)
            elif kind == "patrol":
                self.pen.regular_polygon((self.at(at), 1.4 * self.token), 4, 45, BLOOD, TEXT, _FINE)
                self.write(at, label, TEXT, BLOOD)
            else:
                colour, radius = (TEXT, self.token) if kind == "character" else (BRIGHT, self.token / 2)
                self.pen.circle(self.at(at), radius, colour, INK, _FINE)
                self.write(at, label, INK, colour)
        file = BytesIO()
        self.image.reduce(_FINE).save(file, "PNG", compress_level=3)
        return file.getvalue()


def draw_dm_map(
    scene: Scene,
    doors: Doors,
    explored: Explored | None = None,
    view: View | None = None,
    marks: Iterable[Mark] = (),
    backdrop: Backdrop | None = None,
    pixels: int = 1600,
    names: Mapping[str, str] | None = None,
    letters: Mapping[str, str] | None = None,
) -> bytes:
    """Everything, with what only the DM knows in violet. The longer side is `pixels` at most.

    By key, `names` label the rooms, and `letters` mark the doors that hide something.
    """
    plan, canvas = scene.map, _Canvas(scene.map.bounds, pixels)
    floor = plan.floor or (_rectangle(plan.bounds),)
    if backdrop:
        canvas.image.paste(backdrop.part(canvas.box, canvas.image.size), mask=canvas.mask(floor))
    else:
        canvas.fill(floor, UNEXPLORED)
        known = explored or {}
        canvas.fill((shape for key in known for shape in to_shapes(tile_area(known, key))), EXPLORED)
        canvas.rule(floor, plan.square_feet, DOOR)
    if view:
        canvas.light(to_shapes(view.seen), to_shapes(view.bright), bool(backdrop))
    canvas.ground(plan.water, plan.difficult, (_rectangle(stairs.box) for stairs in plan.stairs))
    for wall in scene.segments[scene.owner < 0].tolist():
        canvas.line(tuple(wall), WALL, 0.5)
    for key, door in plan.doors.items():
        marked = (letters or {}).get(key, "")
        for face in door.faces:
            canvas.door(face, door.kind, key in doors.open, SECRET if marked else TEXT)
        canvas.write(door.middle, marked, SECRET, down=-canvas.token)
    for spot in plan.spots.values():
        (x, y), half = spot.at, spot.size / 2
        canvas.pen.rectangle(
            [canvas.at((x - half, y - half)), canvas.at((x + half, y + half))], None, SECRET, _FINE
        )
        canvas.write(spot.at, "!", SECRET)
    for key, room in plan.rooms.items():
        canvas.write(room.middle, (names or {}).get(key, ""), SOFT, down=-2 * canvas.token)
    return canvas.finish([*(Mark(lamp.at, "", "light") for lamp in plan.lights), *marks])


def draw_player_map(
    known: PlayerMap,
    marks: Iterable[Mark] = (),
    backdrop: Backdrop | None = None,
    origin: Point = (0, 0),
    pixels: int = 1600,
) -> bytes:
    """Drawn from the players' data alone, and cropped to it. Marks are in the players' feet.

    With a backdrop, give the scene's `origin`.
    """
    tiles, marks = known.tiles.values(), list(marks)
    floor = [shape for tile in tiles for shape in tile.floor]
    points = [point for shape in (*floor, *known.seen) for point in shape[0]] + [mark.at for mark in marks]
    xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
    canvas = _Canvas((min(xs), min(ys), max(xs), max(ys)), pixels)
    if backdrop:
        side = math.ceil(TILE_FEET * canvas.scale) + 1
        for key, tile in known.tiles.items():
            shown, (x, y) = backdrop.masked(key, tile, origin).resize((side, side)), canvas.at(tile_box(key))
            canvas.image.paste(shown, (round(x), round(y)), shown)
    else:
        canvas.fill(floor, EXPLORED)
        canvas.rule(floor, known.square_feet, DOOR)
    canvas.light(known.seen, known.bright, bool(backdrop))
    water, difficult = (s for t in tiles for s in t.water), (s for t in tiles for s in t.difficult)
    canvas.ground(water, difficult, (shape for tile in tiles for shape in tile.stairs))
    for wall in (wall for tile in tiles for wall in tile.walls):
        canvas.line(wall, WALL, 0.5)
    for door in (door for tile in tiles for door in tile.doors):
        canvas.door(door.segment, door.kind, door.open)
    for name in known.names:
        canvas.write(name.at, name.name, TEXT, down=-2 * canvas.token)
    return canvas.finish(marks)


def _rectangle(box: Box) -> Shape:
    west, north, east, south = box
    return (((west, north), (east, north), (east, south), (west, south)),)
