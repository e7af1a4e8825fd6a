"""A map being put together from a format that has a floor: its walls are the floor's edge."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tenfoot.errors import Refused
from tenfoot.files.maps.walls import as_rows, check_count, neighbours
from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard, Room
from tenfoot.model.map import (
    MAX_FEATURES,
    MAX_SEGMENTS,
    Area,
    Box,
    Door,
    Map,
    Note,
    Point,
    Segment,
    Spot,
    Stairs,
)
from tenfoot.sight.geometry import as_lines, as_segments, edges_of, polygons_in, to_shapes

MOST_CELLS = 1_000_000


def text(*lines: str | None) -> str:
    """A note within the model's limit, without the line breaks that were only for layout."""
    return "\n".join(" ".join(line.split()) for line in lines if line and line != "--")[:4000]


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def united(pieces: Sequence[BaseGeometry]) -> BaseGeometry:
    neighbours(edges_of(np.array(pieces, dtype=object)))
    return shapely.normalize(shapely.union_all(pieces).simplify(0))


def _edges_along_rows(cells: NDArray[np.bool_]) -> NDArray[np.intp]:
    """Each longest straight edge between rows that has the floor on one side, as column, row, column, row."""
    side = np.diff(np.pad(cells, 1).astype(np.int8), axis=0)
    changes = side[:, 1:] != side[:, :-1]
    rows, firsts = np.nonzero(changes & (side[:, 1:] != 0))
    return np.column_stack([firsts, rows, np.nonzero(changes & (side[:, :-1] != 0))[1], rows])


def cells_as_floor(cells: NDArray[np.bool_], corner: Point, size: float) -> BaseGeometry:
    """The true cells of a grid as one area. The first cell is at `corner`."""
    edges = np.vstack([_edges_along_rows(cells), _edges_along_rows(cells.T)[:, [1, 0, 3, 2]]])
    check_count(len(edges), MAX_SEGMENTS, "wall segments")
    parts = shapely.get_parts(shapely.polygonize(as_lines(as_segments(edges * size + np.tile(corner, 2)))))
    columns, rows = (
        ((shapely.get_coordinates(shapely.point_on_surface(parts)) - corner) // size).astype(int).T
    )
    return shapely.normalize(shapely.MultiPolygon(list(parts[cells[rows, columns]])))


def faces(cell: Box, north_south: bool, secret: bool) -> tuple[Segment, Segment | None]:
    """A door stands across the middle of its cell. A secret one closes both ends, leaving no alcove."""
    west, north, east, south = cell
    x, y = middle(cell)
    if north_south:
        return (
            ((west, north, east, north), (west, south, east, south)) if secret else ((west, y, east, y), None)
        )
    return (
        ((west, north, west, south), (east, north, east, south)) if secret else ((x, north, x, south), None)
    )


class MapDraft:
    def __init__(self) -> None:
        self.doors: dict[str, Door] = {}
        self.rooms: dict[str, Area] = {}
        self.key: list[Room] = []
        self.hazards: dict[str, Hazard] = {}
        self.spots: dict[str, Spot] = {}
        self.notes: list[Note] = []
        self.stairs: list[Stairs] = []
        self.remarks: list[str] = []
        self.start_guessed = False
        self.tallies: Counter[str] = Counter()
        self._uses: Counter[str] = Counter()

    def _key(self, name: str, taken: dict[str, Any], what: str) -> str:
        check_count(len(taken) + 1, MAX_FEATURES, f"or more {what}")
        key = stem = slug(name)[:90] or what
        while key in taken:
            self._uses[stem] += 1
            key = f"{stem}-{self._uses[stem] + 1}"
        return key

    def door_name(self) -> str:
        """Numbers are shared by every kind of door, so that a name never says that one is secret."""
        return f"Door {len(self.doors) + 1}"

    def add_door(
        self, door: Door, find_dc: int | None = None, open_dc: int | None = None, force_dc: int | None = None
    ) -> str:
        """Add a door, with a hazard for each of being secret, locked and stuck."""
        key = self._key(door.name, self.doors, "doors")
        self.doors[key] = door
        name, note = door.name[:80], door.note
        if door.secret:
            self.add_hazard(Hazard(f"{name} secret", "secret-door", find_dc, where=key, on="door", note=note))
        if door.locked:
            lock = Hazard(f"{name} lock", "lock", open_dc, force_dc=force_dc, where=key, on="door", note=note)
            self.add_hazard(lock)
        if door.stuck:
            self.add_hazard(Hazard(f"{name} stuck", "stuck-door", force_dc, where=key, on="door", note=note))
        return key

    def add_hazard(self, hazard: Hazard, spot: Spot | None = None) -> None:
        key = self._key(hazard.name, self.hazards, "hazards")
        self.hazards[key] = hazard
        if spot:
            self.spots[key] = spot

    def add_room(self, room: Room, area: BaseGeometry, square_feet: float | None = None) -> str:
        key = self._key(room.key, self.rooms, "rooms")
        self.key.append(replace(room, number=key.removeprefix("room-")) if key != room.key else room)
        whole = max(polygons_in(area), key=lambda part: part.area)
        inside = whole.centroid if whole.contains(whole.centroid) else whole.point_on_surface()
        at = round(inside.x, 2), round(inside.y, 2)
        self.rooms[key] = Area(to_shapes(whole)[0], round(square_feet or area.area, 1), at)
        return key

    def finished(
        self,
        name: str,
        source: Literal["watabou", "donjon", "donjon-tsv", "tenfoot", "traced"],
        floor: BaseGeometry,
        start: Point,
        squares: tuple[float, float],
        **more: Any,
    ) -> Map:
        if floor.is_empty:
            raise Refused("It has no floor. Export it again.")
        if not floor.intersects(shapely.Point(start)):
            inside = max(polygons_in(floor), key=lambda part: part.area).point_on_surface()
            start, self.start_guessed = (inside.x, inside.y), True
            self.remarks.append("Its start is not on the floor, so the party starts in the middle.")
        return Map(
            name=text(name)[:100] or "Map",
            format=source,
            squares=squares,
            bounds=floor.bounds,
            start=start,
            start_guessed=self.start_guessed,
            walls=as_rows(edges_of(floor).round(6)),
            floor=to_shapes(floor),
            doors=self.doors,
            rooms=self.rooms,
            key=tuple(self.key),
            notes=tuple(self.notes),
            stairs=tuple(self.stairs),
            hazards=self.hazards,
            spots=self.spots,
            remarks=(*self.remarks, *(f"{what}: {count}." for what, count in self.tallies.items() if count)),
            **more,
        )
