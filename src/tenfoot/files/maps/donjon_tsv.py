"""donjon's TSV: a code for each cell, and nothing for rock."""

import csv

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.errors import Refused
from tenfoot.files.maps.draft import MOST_CELLS, MapDraft, faces
from tenfoot.files.maps.exits import PASSAGE, ROCK, add_exits
from tenfoot.files.maps.grid import FEET, START, Grid, grid_from
from tenfoot.files.maps.walls import check_count
from tenfoot.model.contents import Room
from tenfoot.model.map import Door, Map, Stairs
from tenfoot.sight.geometry import polygons_in

_DOORS = {f"D{kind}{side}" for kind in ("", "S", "P") for side in "TBLR"}
_CODES = {"", "F", "SU", "SUU", "SD", "SDD", *_DOORS}


def _cells(data: bytes) -> NDArray[np.str_]:
    check_count(data.count(b"\t") + data.count(b"\n"), MOST_CELLS, "cells")
    check_count(len(data), 8 * MOST_CELLS, "bytes of cells")
    try:
        lines = csv.reader(data.decode(errors="replace").splitlines(), delimiter="\t")
        rows = [[cell.strip().upper() for cell in line] for line in lines]
    except csv.Error:
        raise Refused("It is not a sound donjon TSV file. Download it again.") from None
    while rows and not rows[-1]:
        rows.pop()
    for number, row in enumerate(rows, 1):
        if strange := next((code for code in row if code not in _CODES), None):
            raise Refused(
                f"Line {number} has {strange[:20]!r}, which is no donjon cell. "
                "A cell is empty, F, a door such as DT, DSL or DPR, or a stair: SU, SUU, SD, SDD."
            )
    width = max(map(len, rows))
    check_count(width * len(rows), MOST_CELLS, "cells")
    return np.array([row + [""] * (width - len(row)) for row in rows])


def read(data: bytes, title: str) -> Map:
    cells, draft = _cells(data), MapDraft()
    draft.remarks.append("This format has no notes, traps, locks or DCs. donjon's JSON download has them.")
    ways_in = [(row, column) for code in ("SU", "SD") for row, column in np.argwhere(cells == code).tolist()]
    grid = grid_from(draft, cells != "", np.char.startswith(cells, "DS"), ways_in)
    for row, column in np.argwhere((cells != "") & (cells != "F")).tolist():
        code, box = str(cells[row, column]), grid.box((row, column))
        if code in _DOORS:
            secret, gate = code[1] == "S", code[1] == "P"
            front, back = faces(box, north_south=code[-1] in "TB", secret=secret)
            door = Door(
                draft.door_name(), front, back, "portcullis" if gate else "door", secret=secret, stuck=gate
            )
            draft.add_door(door)
        else:
            draft.stairs.append(Stairs(box, "up" if code[1] == "U" else "down"))
    _add_rooms(draft, grid, cells == "F")
    name = title.removesuffix("(tsv)")
    return draft.finished(name, "donjon-tsv", grid.area(grid.floor), START, grid.squares, square_feet=FEET)


def _add_rooms(draft: MapDraft, grid: Grid, plain: NDArray[np.bool_]) -> None:
    """Corridors are one cell wide, so a room is any floor that is part of a block of four."""
    blocks = np.pad(plain[:-1, :-1] & plain[1:, :-1] & plain[:-1, 1:] & plain[1:, 1:], 1)
    wide = blocks[:-1, :-1] | blocks[1:, :-1] | blocks[:-1, 1:] | blocks[1:, 1:]
    rooms = sorted(polygons_in(grid.area(wide)), key=lambda room: (room.bounds[1], room.bounds[0]))
    for number, room in enumerate(rooms, 1):
        draft.add_room(Room(str(number)), room)
    cells = np.where(grid.floor, PASSAGE, ROCK)
    rows, columns = np.nonzero(wide)
    middles = shapely.points((np.column_stack([columns, rows]) + 0.5) * FEET + grid.corner)
    room_of, inside = shapely.STRtree(np.asarray(middles)).query(np.array(rooms, dtype=object), "contains")
    cells[rows[inside], columns[inside]] = room_of + 1
    add_exits(draft, cells, grid.corner, FEET)
    draft.tallies["Rooms guessed from their shape, and numbered from the north"] = len(rooms)
