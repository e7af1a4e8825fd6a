"""From a picture of a map to walls, rooms and exits. Nothing here touches the disk or the network.

Every place is in pixels of the picture as a viewer shows it. Whatever cannot be done raises `Refused`:
for a fill that finds no closed room, the kind called `NotClosed`.

The picture
    `Sheet(data, progress)` opens a PNG, JPEG or WebP and makes it ready, telling `progress(share, doing)`.
    It has a `size`, and a `grid` or None. It is the one costly thing here: keep it between taps.
    `sheet.grid_of(square)` and `scale_from(a, b, feet, sheet.grid)` give a `Grid` where the DM knows better.

The tracing
    `Tracing(sheet.size, grid)`, or `blank()` for an empty page, never changes, and msgspec reads and writes
    it as JSON. Undo is keeping the old one. To adjust the grid, `replace(tracing, grid=...)`: areas stay put.
    Each tool gives a new one. An area with no number is a passage; areas with one number are one room.

        fill(tracing, sheet, at, number)           the room at a tap; on a filled area it only numbers it
        rectangle(tracing, a, b, number, snap)
        outline(tracing, corners, number, snap)
        pin(tracing, at, number)                   only where a room is, for a diagram
        renumber(tracing, at, number)
        mark(tracing, at, kind)                    "open", "door", "secret", "stairs", or "wall" for none
        erase(tracing, at)                         the mark there, or else the area

What follows from it
    `tracing.areas` and `openings(tracing)` are what a page draws; `area_at(tracing, at)` is an area's index.
    `exits(tracing)` gives the `Way`s between numbered rooms, in feet.
    `tenfoot.files.maps.traced.to_map` makes a `Map` of it. `to_uvtt(map, picture)` writes any map as
    Universal VTT.
"""

from tenfoot.tracing.edits import area_at, erase, fill, mark, outline, pin, rectangle, renumber
from tenfoot.tracing.grid import Grid, scale_from
from tenfoot.tracing.layout import Opening, openings
from tenfoot.tracing.sheet import NotClosed, Sheet
from tenfoot.tracing.uvtt import to_uvtt
from tenfoot.tracing.value import Area, Kind, Mark, Tracing, blank
from tenfoot.tracing.ways import Way, exits

__all__ = [
    "Area",
    "Grid",
    "Kind",
    "Mark",
    "NotClosed",
    "Opening",
    "Sheet",
    "Tracing",
    "Way",
    "area_at",
    "blank",
    "erase",
    "exits",
    "fill",
    "mark",
    "openings",
    "outline",
    "pin",
    "rectangle",
    "renumber",
    "scale_from",
    "to_uvtt",
]
