"""What a tap on Prep's Map tab does to a tracing, or to the numbers of a map file."""

from collections.abc import Callable
from math import dist
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tenfoot import tracing
from tenfoot.errors import Refused
from tenfoot.files.maps.numbering import Numbered, numbers_by_place
from tenfoot.files.maps.tracings import TracingFile
from tenfoot.model.base import Frozen, Label
from tenfoot.model.contents import room_key
from tenfoot.model.map import Map, Point
from tenfoot.sight.scene import Scene
from tenfoot.tracing import Sheet, Tracing

Tool = Literal[
    "fill",
    "rectangle",
    "outline",
    "pin",
    "door",
    "secret",
    "stairs",
    "wall",
    "erase",
    "scale",
    "players",
    "clear",
]
_POINTS = {"rectangle": 2, "scale": 2, "players": 0, "clear": 0}


class Stroke(Frozen, frozen=True):
    """A `scale` is so many `feet` between two points; `on` keeps the grid, or shows players the picture."""

    tool: Tool
    points: Annotated[tuple[Point, ...], Meta(max_length=500)] = ()
    number: Label = ""
    feet: float = 0
    on: bool = True


def traced(work: TracingFile, page: Tracing, stroke: Stroke, sheet: Callable[[], Sheet]) -> TracingFile:
    _check_points(stroke)
    if stroke.tool == "players":
        return replace(work, for_players=stroke.on)
    if stroke.tool == "clear":
        return replace(work, tracing=Tracing(page.size, page.grid))
    if stroke.tool == "scale":
        a, b = stroke.points
        grid = tracing.scale_from(a, b, stroke.feet, page.grid if stroke.on else None)
        if not grid.drawn and work.source and (lines := sheet().grid_of(grid.square)).drawn:
            grid = replace(lines, feet=grid.feet)
        return replace(work, tracing=replace(page, grid=grid), scaled=True)
    if not work.scaled and stroke.tool not in ("pin", "erase"):
        raise Refused("This picture has no grid. Set its scale first, or only pin its rooms.")
    if stroke.tool == "fill" and not work.source and tracing.area_at(page, stroke.points[0]) is None:
        raise Refused("A blank page has no walls to find. Draw the room as a rectangle or an outline.")
    return replace(work, tracing=_drawn(page, stroke, sheet))


def _drawn(page: Tracing, stroke: Stroke, sheet: Callable[[], Sheet]) -> Tracing:
    at, number = stroke.points[0], stroke.number
    match stroke.tool:
        case "fill" if (there := tracing.area_at(page, at)) is not None and not page.areas[there].pin:
            return tracing.renumber(page, at, number)
        case "fill":
            return tracing.fill(page, sheet(), at, number)
        case "rectangle":
            return tracing.rectangle(page, at, stroke.points[1], number, page.grid.drawn)
        case "outline":
            return tracing.outline(page, stroke.points, number, page.grid.drawn)
        case "pin":
            return tracing.pin(page, at, number)
        case "door" | "secret" | "stairs" | "wall":
            return tracing.mark(page, at, stroke.tool)
    # A door that was found has no mark to take away, so erasing it leaves an opening.
    for opening in tracing.openings(page):
        if opening.kind != "open" and not opening.marked and dist(opening.at, at) < 0.5 * page.grid.square:
            return tracing.mark(page, opening.at, "open")
    return tracing.erase(page, at)


def numbered(work: TracingFile, scene: Scene, stroke: Stroke) -> TracingFile:
    """A number is in one place, so giving it again moves it."""
    _check_points(stroke)
    if stroke.tool not in ("fill", "erase") or (stroke.tool == "fill" and not stroke.number):
        raise Refused("A map file has its walls already. Pick a room in the list, and tap where it is.")
    if (found := scene.room_at(stroke.points[0])) is None:
        raise Refused("That is solid rock. Tap inside a room.")
    place, area = found
    others = [
        it for it in work.numbers if it.place != place and room_key(it.number) != room_key(stroke.number)
    ]
    given = (
        [Numbered(place, stroke.number, None if place in scene.map.rooms else area)] if stroke.number else []
    )
    return replace(work, numbers=(*others, *given))


def renumbered_areas(page: Tracing, old: str, new: str) -> Tracing:
    """With a room's new number, unless another area has that."""
    keys = [room_key(area.number) for area in page.areas]
    if room_key(new) in keys:
        return page
    areas = zip(page.areas, keys, strict=True)
    return replace(
        page, areas=tuple(replace(it, number=new) if key == room_key(old) else it for it, key in areas)
    )


def renumbered_places(plan: Map, numbers: tuple[Numbered, ...], old: str, new: str) -> tuple[Numbered, ...]:
    """The same for the numbers of a map file."""
    places = {room_key(number): place for place, number in numbers_by_place(plan, numbers).items()}
    if room_key(new) in places or (place := places.get(room_key(old))) is None:
        return numbers
    given = {it.place: it for it in numbers}
    given[place] = replace(given.get(place, Numbered(place, new)), number=new)
    return tuple(given.values())


def _check_points(stroke: Stroke) -> None:
    wanted = _POINTS.get(stroke.tool, 1)
    if len(stroke.points) != wanted and not (stroke.tool == "outline" and stroke.points):
        raise Refused(f"That tool takes {wanted} points, not {len(stroke.points)}.")
