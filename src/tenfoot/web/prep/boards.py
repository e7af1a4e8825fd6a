"""What Prep's Map tab draws. Places are a picture's pixels, or for a map file, its feet."""

from math import dist
from typing import Literal

from msgspec.structs import asdict

from tenfoot import tracing
from tenfoot.model.map import Box, Map, Point, Segment, Shape
from tenfoot.tracing import Kind, Tracing
from tenfoot.views.shared import View


class Patch(View, frozen=True):
    """A room or a passage. One that is `hidden` is reached only through a secret door."""

    shape: Shape
    at: Point
    number: str
    pin: bool = False
    hidden: bool = False


class Doorway(View, frozen=True):
    """`room` is the number of the nearest."""

    at: Point
    ends: tuple[Point, Point]
    kind: Kind
    room: str


class Ruling(View, frozen=True):
    """A `Grid`, with every field spelt out."""

    square: float
    angle: float
    origin: Point
    feet: float
    drawn: bool


class Sketch(View, frozen=True):
    """`numbered` has the numbers that the DM has given. A map file has no `grid`, and has its own `walls`."""

    kind: Literal["picture", "blank", "file"]
    box: Box
    grid: Ruling | None
    patches: list[Patch]
    doorways: list[Doorway]
    numbered: list[str]
    walls: tuple[Segment, ...]


class Board(View, frozen=True):
    """`map` is what the location's file should say. `picture` changes whenever its picture does."""

    map: str
    version: str
    picture: str
    scaled: bool
    for_players: bool
    drawing: Sketch


class Walk(View, frozen=True):
    room: str
    to: str
    feet: int
    kind: Kind


class Played(View, frozen=True):
    """A tracing as it will be played, with the doors that the text speaks of."""

    ways: list[Walk]
    drawing: Sketch | None


def of_tracing(traced: Tracing, has_picture: bool) -> Sketch:
    areas, openings = traced.areas, tracing.openings(traced)
    rooms = [area for area in areas if area.number]
    start = next((n for n, area in enumerate(areas) if area.number and not area.pin), 0)
    hidden = _reached(start, openings, {"wall"}) - _reached(start, openings, {"wall", "secret"})

    def room_of(opening: tracing.Opening) -> str:
        if opening.kind != "stairs" or not rooms:
            return ""
        own = [areas[n] for n in opening.areas if areas[n].number]
        return min(own or rooms, key=lambda area: dist(area.at, opening.at)).number

    return Sketch(
        "picture" if has_picture else "blank",
        (0, 0, *traced.size),
        Ruling(**asdict(traced.grid)),
        [Patch(it.shape, it.at, it.number, it.pin, n in hidden) for n, it in enumerate(areas)],
        [Doorway(it.at, it.ends, it.kind, room_of(it)) for it in openings],
        [area.number for area in rooms],
        (),
    )


def _reached(start: int, openings: tuple[tracing.Opening, ...], shut: set[str]) -> set[int]:
    beside: dict[int, list[int]] = {}
    for a, b in (opening.areas for opening in openings if opening.kind not in shut):
        beside.setdefault(a, []).append(b)
        beside.setdefault(b, []).append(a)
    found, ahead = {start}, [start]
    while ahead:
        new = set(beside.get(ahead.pop(), ())) - found
        found |= new
        ahead += new
    return found


def of_map(plan: Map, picture: Box | None, numbered: list[str]) -> Sketch:
    west, north, east, south = plan.bounds
    numbers = {room.key: room.number for room in plan.key}
    return Sketch(
        "file",
        picture or (west - 10, north - 10, east + 10, south + 10),
        None,
        [
            *(Patch(shape, shape[0][0], "") for shape in plan.floor),
            *(Patch(it.shape, it.middle, numbers.get(key, "")) for key, it in plan.rooms.items()),
        ],
        [
            Doorway(it.middle, (it.segment[:2], it.segment[2:]), "secret" if it.secret else "door", "")
            for it in plan.doors.values()
        ],
        numbered,
        plan.walls,
    )
