"""One small dungeon, drawn in the styles that real maps come in. Places are in squares."""

import math
import random
from io import BytesIO
from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont
from shapely import affinity, box

SIZE = 34, 26
ROOMS = {
    "1": box(3, 3, 8, 7),
    "2": box(12, 2, 20, 9),
    "3": shapely.Point(27.5, 5.5).buffer(3),
    "4": box(12, 13, 18, 17) | box(12, 17, 15, 21),
    "5": box(3, 14, 7, 18),
    "6": box(24, 15, 30, 22),
}
PASSAGES = [
    box(8, 5, 12, 6),
    box(20, 5, 25, 6),
    box(15, 9, 16, 13),
    box(7, 15, 12, 16),
    box(5, 7, 6, 14),
    box(18, 14, 22, 15) | box(21, 14, 22, 19) | box(21, 18, 24, 19),
]
FLOOR = shapely.union_all([*ROOMS.values(), *PASSAGES])
DOORS = [(10.5, 5.5, True), (15.5, 11.5, False), (23.5, 18.5, True)]  # and whether it is passed east-west
TAPS = {"1": (5.5, 5), "2": (16, 5.5), "3": (27.5, 5.5), "4": (14.5, 15), "5": (4.5, 16), "6": (27, 18.5)}


class Style(NamedTuple):
    rock: str = "hatched"  # or "solid", "dotted", "bare"
    grid: str = "lines"  # or "dots", "page", "crosses", "none"
    ink: str = "black"
    rule: str = "#999"
    paper: str = "white"
    wall: float = 0.12
    thin: float = 0.035
    frame: bool = False
    shade: float = 0
    ground: object = None  # paints the page before the map is drawn, given it and a square's pixels


STYLES = {
    "hatched": Style(),
    "dotted": Style("dotted", "dots", rule="black", wall=0.1),
    "heavy": Style(wall=0.25, rule="#333", thin=0.05),
    "fine": Style("bare", wall=0.06, thin=0.025, rule="#bbb"),
    "blue": Style("solid", ink="#3a7fc1", rule="#3a7fc1", wall=0.1),
    "black": Style("solid", rule="#ccc", thin=0.055, wall=0.1),
    "pencil": Style("bare", "page", ink="#555", rule="#a9cfe0", paper="#eeeae0", wall=0.1, shade=0.3),
    "parchment": Style(ink="#3b2a18", rule="#8a7350", paper="#d9c49a", frame=True),
    "blueprint": Style("bare", "page", ink="white", rule="#4f78b0", paper="#1c3f7a"),
    "crosses": Style("dotted", "crosses", rule="#444"),
}


class Drawn(NamedTuple):
    data: bytes
    square: float
    place: object  # from squares to the picture's pixels

    def at(self, x, y):
        return self.place(shapely.Point(x, y)).coords[0]


def draw(
    style=STYLES["hatched"], square=30, angle=0, quality=0, floor=FLOOR, doors=DOORS, more=None, dressed=True
):
    """`more` is given a pen for walls, and one that rubs out."""
    fine, chance = max(60, int(square)), random.Random(1)
    image = Image.new(
        "RGB", (SIZE[0] * fine, SIZE[1] * fine), style.ink if style.rock == "solid" else style.paper
    )
    if style.ground:
        style.ground(image, fine)
    pen = ImageDraw.Draw(image)

    def stroke(shape, width=style.thin, colour=style.ink, pen=pen):
        for part in shapely.get_parts(shape if shape.area == 0 else shape.boundary):
            points = [(x * fine - 0.5, y * fine - 0.5) for x, y in part.coords]
            points += points[1:2] * part.is_closed
            pen.line(points, colour, max(1, round(width * fine)), joint="curve")

    def paint(shape, colour, pen=pen):
        pen.polygon([(x * fine - 0.5, y * fine - 0.5) for x, y in shape.exterior.coords], colour)

    for ring in shapely.get_parts(floor.buffer(0.35).boundary) if style.rock in ("hatched", "dotted") else ():
        for along in np.arange(0, ring.length, 0.35):
            x, y = ring.interpolate(along).coords[0]
            turn = chance.uniform(0, 180)
            for n in range(-2, 2):
                if style.rock == "hatched":
                    line = shapely.LineString([(x - 0.3, y + n * 0.13), (x + 0.3, y + n * 0.13)])
                    stroke(affinity.rotate(line, turn, (x, y)))
                else:
                    paint(
                        shapely.Point(chance.gauss(x, 0.2), chance.gauss(y, 0.2)).buffer(0.04, 2), style.ink
                    )
    ruled = Image.new("RGB", image.size, style.paper)
    for line in _rules(style.grid):
        stroke(line, colour=style.rule, pen=ImageDraw.Draw(ruled))
    mask = Image.new("L", image.size, 255 * (style.grid == "page"))
    for part in shapely.get_parts(floor) if style.grid != "page" else ():
        paint(part, 255, ImageDraw.Draw(mask))
        for hole in part.interiors:
            paint(shapely.Polygon(hole), 0, ImageDraw.Draw(mask))
    image.paste(ruled, mask=mask)
    stroke(floor, style.wall)
    for x, y, east_west in doors:
        leaf = affinity.rotate(box(x - 0.13, y - 0.38, x + 0.13, y + 0.38), 0 if east_west else 90)
        stroke(
            affinity.rotate(shapely.LineString([(x, y - 0.5), (x, y + 0.5)]), 0 if east_west else 90),
            style.wall,
        )
        paint(leaf, style.paper)
        stroke(leaf, min(style.wall, 0.1))
    if dressed:
        for number, (x, y) in TAPS.items():
            pen.text(
                (x * fine, y * fine), number, style.ink, ImageFont.load_default(fine), "mm", stroke_width=1
            )
        for x in (13.5, 15.5, 18.5):
            paint(shapely.Point(x, 3.5).buffer(0.25), style.ink)
        for furniture in (box(25.3, 20.2, 28.6, 21.3), box(3, 3.3, 4.4, 4), shapely.Point(18, 7).buffer(0.7)):
            stroke(furniture, style.wall / 2)
        for step in np.arange(9, 10.5, 0.25):
            stroke(shapely.LineString([(5, step), (6, step)]))
    pen.text((3 * fine, 23 * fine), "The Salt Abbey, first cellar", style.ink, ImageFont.load_default(fine))
    if style.frame:
        stroke(box(0.4, 0.4, SIZE[0] - 0.4, SIZE[1] - 0.4), 0.15)
    if more:
        more(lambda shape: stroke(shape, style.wall), lambda shape: paint(shape, style.paper))
    if style.shade:
        light = np.linspace(1, 1 - style.shade, image.width, dtype=np.float32)[:, None]
        image = Image.fromarray((np.asarray(image) * light).astype(np.uint8))
    data, place = changed(image, angle, square / fine, quality)
    return Drawn(data, square, lambda shape: place(affinity.scale(shape, fine, fine, origin=(0, 0))))


def _rules(kind):
    for flip, (across, down) in ((1, SIZE), (-1, SIZE[::-1])):
        dashes = {
            "dots": [(y, y + 0.05) for y in np.arange(0, down, 0.2)],
            "crosses": [(y - 0.15, y + 0.15) for y in range(down)],
            "none": [],
        }.get(kind, [(0, down)])
        yield from shapely.linestrings(
            np.reshape(
                [((x, a)[::flip], (x, b)[::flip]) for x in range(across) for a, b in dashes], (-1, 2, 2)
            )
        )


def changed(image, angle, scale, quality):
    """Turned clockwise, resized and saved; and what that does to a shape on it."""
    turned = image.rotate(-angle, Image.Resampling.BILINEAR, expand=True, fillcolor=image.getpixel((0, 0)))
    small = turned.resize([round(side * scale) for side in turned.size], Image.Resampling.LANCZOS)

    def place(shape):
        shape = affinity.rotate(affinity.translate(shape, -image.width / 2, -image.height / 2), angle, (0, 0))
        shape = affinity.scale(shape, small.width / turned.width, small.height / turned.height, origin=(0, 0))
        return affinity.translate(shape, small.width / 2, small.height / 2)

    return (
        saved(small, "JPEG", quality=quality) if quality else saved(small, "PNG", compress_level=1)
    ), place


def saved(image, kind, **how):
    file = BytesIO()
    image.save(file, kind, **how)
    return file.getvalue()


def walls_of(uvtt):
    """In pixels."""
    scale = uvtt["resolution"]["pixels_per_grid"]
    return shapely.MultiLineString(
        [[(at["x"] * scale, at["y"] * scale) for at in line] for line in uvtt["line_of_sight"]]
    )


def scores(traced, true, square):
    """The share of each set of walls that is within a quarter of a square of the other."""
    return tuple(
        a.intersection(b.buffer(square / 4)).length / a.length for a, b in ((traced, true), (true, traced))
    )


def turn_between(a, b):
    return math.fabs((a - b + 45) % 90 - 45)
