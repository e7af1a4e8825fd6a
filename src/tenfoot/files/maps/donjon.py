"""donjon's JSON: a grid of bit flags, with rooms, doors and traps described beside it."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from tenfoot.files.maps import donjon_text
from tenfoot.files.maps.donjon_text import dc_to, is_trap, trap
from tenfoot.files.maps.draft import MOST_CELLS, MapDraft, faces, middle, text
from tenfoot.files.maps.exits import PASSAGE, ROCK, add_exits
from tenfoot.files.maps.grid import FEET, START, Cell, Grid, grid_from
from tenfoot.files.maps.walls import check_count
from tenfoot.model.base import slug
from tenfoot.model.contents import PatrolKind, Room
from tenfoot.model.map import MAX_FEATURES, Door, Map, Note, Spot, Stairs

Bits = Annotated[int, Meta(ge=-(2**31), lt=2**32)]
Index = Annotated[int, Meta(ge=-10_000, le=10_000)]
_Few = Meta(max_length=MAX_FEATURES)
_STEPS = {"north": (-1, 0), "south": (1, 0), "west": (0, -1), "east": (0, 1)}


class _CellBits(Struct):
    room: Bits = 2
    corridor: Bits = 4
    room_id: Bits = 0xFFC0
    arch: Bits = 1 << 16
    door: Bits = 1 << 17
    locked: Bits = 1 << 18
    trapped: Bits = 1 << 19
    secret: Bits = 1 << 20
    portcullis: Bits = 1 << 21


class _Place(Struct):
    row: Index
    col: Index
    dir: str | None = ""
    key: str | None = ""

    def cell(self, bleed: int) -> Cell:
        return self.row + bleed, self.col + bleed


class _Door(_Place):
    desc: str | None = ""
    trap: str | None = ""
    secret: str | None = ""


class _Detail(Struct):
    room_features: str | None = ""
    monster: list[str] = []
    trap: list[str] = []
    hidden_treasure: list[str] = []


class _Contents(Struct):
    summary: str | None = ""
    detail: _Detail | None = None


class _Room(Struct):
    id: int
    doors: dict[str, list[_Door]] | None = None
    contents: _Contents | None = None


class _Feature(Struct):
    detail: str = ""
    marks: Annotated[list[_Place], _Few] = []


class _Settings(Struct):
    name: str | None = ""
    bleed: Index | str | None = 0


class _File(Struct):
    cell_bit: _CellBits
    cells: Annotated[list[list[Bits | None]], Meta(min_length=1)]
    rooms: Annotated[list[_Room | None], _Few] | None = None
    settings: _Settings = msgspec.field(default_factory=_Settings)
    details: dict[str, Any] | None = None
    corridor_features: Annotated[dict[str, _Feature], _Few] | None = None
    egress: Annotated[list[_Place], _Few] | None = None
    stairs: Annotated[list[_Place], _Few] | None = None
    wandering_monsters: Annotated[dict[str, str], Meta(max_length=100)] | None = None

    @property
    def bleed(self) -> int:
        return int(bleed) if re.fullmatch(r"[0-9]{1,4}", bleed := str(self.settings.bleed)) else 0


def read(data: bytes, title: str) -> tuple[Map, None]:
    file = msgspec.json.decode(data, type=_File, strict=False)
    width = max(map(len, file.cells))
    check_count(max(width, 1) * len(file.cells), MOST_CELLS, "cells")
    cells = np.array([[cell or 0 for cell in row] + [0] * (width - len(row)) for row in file.cells], np.int64)
    bit, draft, stairs = file.cell_bit, MapDraft(), file.stairs or []
    doors = cells & (bit.door | bit.locked | bit.trapped | bit.secret | bit.portcullis) != 0
    floor = doors | (cells & (bit.room | bit.corridor | bit.arch) != 0)
    ways_in = [*(s for s in stairs if s.key == "up"), *(file.egress or ()), *stairs]
    grid = grid_from(draft, floor, cells & bit.secret != 0, [way.cell(file.bleed) for way in ways_in])

    for stair in stairs:
        if grid.is_floor(cell := stair.cell(file.bleed)):
            draft.stairs.append(Stairs(grid.box(cell), "up" if stair.key == "up" else "down"))
    ids = np.where(floor & ~doors, (cells & bit.room_id) >> 6, 0)
    _add_rooms(draft, grid, file, ids)
    described = {
        door.cell(file.bleed): (side, door)
        for room in filter(None, file.rooms or ())
        for side, listed in (room.doors or {}).items()
        for door in listed
    }
    for row, column in np.argwhere(doors).tolist():
        side, door = described.get((row, column), ("", _Door(row, column)))
        _add_door(draft, grid, (row, column), int(cells[row, column]), bit, side, door)
    in_order = np.searchsorted(np.unique(ids[ids > 0]), ids) + 1
    add_exits(draft, np.where(ids > 0, in_order, np.where(floor, PASSAGE, ROCK)), grid.corner, FEET)
    _add_corridor_features(draft, grid, (file.corridor_features or {}).values())

    monsters = list((file.wandering_monsters or {}).values())
    details = [f"{key.capitalize()}: {value}" for key, value in (file.details or {}).items() if value]
    about = text(*details, *(f"Wandering: {monster}" for monster in monsters))
    name, patrols = file.settings.name or title, _patrols(draft, monsters)
    plan = draft.finished(name, "donjon", grid.area(floor), START, grid.squares, square_feet=FEET)
    return replace(plan, about=about, patrols=patrols), None


def _add_rooms(draft: MapDraft, grid: Grid, file: _File, ids: NDArray[np.int64]) -> None:
    described = {room.id: room.contents for room in file.rooms or () if room}
    places = np.argwhere(ids > 0)
    order = ids[ids > 0].argsort(kind="stable")
    numbers, firsts = np.unique(ids[ids > 0][order], return_index=True)
    for number, cells in zip(numbers.tolist(), np.split(places[order], firsts[1:]), strict=False):
        (top, left), (bottom, right) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
        area = grid.area(ids[top : bottom + 1, left : right + 1] == number, (top, left))
        contents = described.get(number) or _Contents()
        detail = contents.detail or _Detail()
        key = draft.add_room(_stocked(str(number), contents), area)
        for prose in detail.trap:
            if prose != "--":
                draft.tallies["Room traps with no square, met on entering the room"] += 1
                draft.add_hazard(trap(prose, key))


def _stocked(number: str, contents: _Contents) -> Room:
    if (detail := contents.detail) is None:
        return Room(number, note=text(contents.summary))
    say, note = donjon_text.features(detail.room_features or "")
    treasure = [*donjon_text.hidden(detail.hidden_treasure), *donjon_text.carried(detail.monster)]
    return Room(
        number,
        say=say,
        note=text(note, *detail.hidden_treasure[:1]),
        occupants=tuple(donjon_text.monsters(detail.monster)),
        treasure=tuple(treasure[:100]),
    )


def _add_door(
    draft: MapDraft, grid: Grid, cell: Cell, bits: int, bit: _CellBits, side: str, door: _Door
) -> None:
    """A cell has one type bit only, so whether the door is also locked, stuck or trapped is in its text."""
    desc, (row, column) = text(door.desc), cell
    through = grid.is_floor((row - 1, column)) + grid.is_floor((row + 1, column))
    across = grid.is_floor((row, column - 1)) + grid.is_floor((row, column + 1))
    north_south = side in ("north", "south") if side in _STEPS else through >= across
    secret, gate = bool(bits & bit.secret), bool(bits & bit.portcullis)
    front, back = faces(grid.box(cell), north_south, secret)
    made = Door(
        draft.door_name(),
        front,
        back,
        kind="portcullis" if gate else "door",
        secret=secret,
        locked=bool(bits & bit.locked or re.search(r"\bLocked", desc)),
        stuck=gate or "Stuck" in desc,
        trapped=bool(bits & bit.trapped or door.trap),
        note=text(desc, door.secret),
    )
    force_dc = dc_to("lift", desc) or dc_to("break", desc)
    key = draft.add_door(made, dc_to("find", desc), dc_to("open", desc), force_dc)
    if made.trapped:
        draft.add_hazard(replace(trap(door.trap or f"{made.name} trap", key), on="door"))
    if (secret or made.locked or made.stuck) and "DC" not in desc:
        draft.tallies["Doors with no DC in their text, which use 15"] += 1


def _add_corridor_features(draft: MapDraft, grid: Grid, features: Iterable[_Feature]) -> None:
    for feature in features:
        hazard, note = trap(feature.detail) if is_trap(feature.detail) else None, text(feature.detail)
        # Unlike everything else, these marks already count the bleed.
        for cell in (mark.cell(0) for mark in feature.marks):
            if not grid.is_floor(cell):
                draft.tallies["Corridor features left out, being off the floor"] += 1
            elif hazard:
                draft.add_hazard(hazard, Spot(middle(grid.box(cell)), FEET))
            else:
                draft.notes.append(Note(middle(grid.box(cell)), note))
                check_count(len(draft.notes), MAX_FEATURES, "or more notes")


def _patrols(draft: MapDraft, monsters: list[str]) -> dict[str, PatrolKind]:
    """One for each row, so that a creature that is listed twice comes twice as often."""
    patrols: dict[str, PatrolKind] = {}
    for row, monster in enumerate(monsters, 1):
        kinds = donjon_text.monsters([monster])
        draft.tallies["Mixed bands of wandering monsters, counted by their first creature"] += len(kinds) > 1
        for kind in kinds[:1]:
            key = slug(kind.creature)[:80] or "monster"
            patrols[f"{key}-{row}" if key in patrols else key] = replace(kind, note=text(monster))
    return patrols
