"""One level as the rules see it: its written key and its map's, joined by room number, and indexed.

Rooms, doors and containers are places, and share one set of keys. Nothing here is stored.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from tenfoot.model.base import Frozen, slug, the
from tenfoot.model.contents import (
    Hazard,
    PatrolKind,
    Room,
    Treasure,
    has_a_number,
    room_key,
)
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Map
from tenfoot.model.passages import FITTINGS, Links, Passage, fitting, plainly

S = TypeVar("S", bound=Struct)

_UNSAID = ("", (), None, 0)


class Hoard(Frozen, frozen=True):
    """Treasure that is found together, by its pieces' keys: a loose piece, or all in one container."""

    key: str
    room: str
    name: str
    dc: int | None
    plain_sight: bool
    container: bool
    pieces: dict[str, Treasure]


def in_key_order(number: str) -> list[tuple[int, str]]:
    """For sorting: 2 comes before 10, and 12a before 12b."""
    return [(int(digits or -1), rest) for digits, rest in re.findall(r"(\d{0,9})(\D*)", number.casefold())]


def _bare(name: str) -> str:
    return slug(name).removeprefix("the-")


def _over(mapped: S, written: S) -> S:
    """The map's, but for what the DM wrote."""
    return replace(mapped, **{name: value for name, value in asdict(written).items() if value not in _UNSAID})


def _joined(mapped: Room, written: Room) -> Room:
    unlisted, exits = list(mapped.exits), []
    for listed in written.exits:
        same = (
            each for each in unlisted if (slug(each.to), each.location) == (slug(listed.to), listed.location)
        )
        secret = listed.door == "secret"
        if twin := min(same, key=lambda each: (each.door == "secret") != secret, default=None):
            unlisted.remove(twin)
        exits.append(replace(_over(twin, listed), name=twin.name or listed.name) if twin else listed)
    return replace(_over(mapped, written), exits=(*exits, *unlisted))


def _numbered(stem: str, names: Iterable[str]) -> Iterator[str]:
    """A key for each name, with a number on any that comes again."""
    uses: dict[str, int] = defaultdict(int)
    for name in map(slug, names):
        uses[name] += 1
        yield f"{stem}/{name}" + (f"-{uses[name]}" if uses[name] > 1 else "")


class Layout:
    """`rooms` are in key order. `passages` has each room's ways out, and `doors` every door."""

    def __init__(self, location: Location, plan: Map | None = None, edits: Edits | None = None) -> None:
        self.location, self.plan, self.edits = location, plan, edits
        self._from_map = plan if plan and not (plan.stand_in and location.rooms) else None
        self._mapped = self._mapped_rooms()
        self.rooms = self._rooms()
        links = Links(
            self.rooms,
            {**plan.doors, **(edits.doors if edits else {})} if plan else {},
            self._from_map.hazards if self._from_map else {},
            plan.spots if plan else (),
        )
        self.passages, self.doors, self._fitted = links.passages, links.doors, links.fitted
        self._hoards: dict[str, list[Hoard]] = {}

    def _mapped_rooms(self) -> dict[str, Room]:
        mapped = {room.key: room for room in (self._from_map.key if self._from_map else ())}
        for key in {**self.plan.rooms, **(self.edits.rooms if self.edits else {})} if self.plan else ():
            mapped.setdefault(key, Room(key.removeprefix("room-")))
        return mapped

    def _with_the_map(self, written: Iterable[Room]) -> dict[str, Room]:
        mapped = self._mapped
        return {room.key: _joined(mapped[room.key], room) if room.key in mapped else room for room in written}

    def _rooms(self) -> dict[str, Room]:
        rooms = self._with_the_map(self.location.rooms)
        if self._mapped.keys() <= rooms.keys():
            return rooms
        return dict(sorted((self._mapped | rooms).items(), key=lambda pair: in_key_order(pair[1].number)))

    def reworded(self, location: Location) -> "Layout | None":
        """For a location that differs only in its rooms' read-aloud text and notes, which no index holds."""
        ours, theirs = self.location.rooms, location.rooms
        if len(ours) != len(theirs) or replace(location, rooms=ours) != self.location:
            return None
        if list(location.hazards) != list(self.location.hazards):  # Equal dicts can differ in their order.
            return None
        changed = [(old, new) for old, new in zip(ours, theirs, strict=True) if old != new]
        if any(replace(old, say=new.say, note=new.note) != new for old, new in changed):
            return None
        made = object.__new__(Layout)
        vars(made).update(vars(self))
        made.location, made.rooms = location, self.rooms | self._with_the_map(new for _, new in changed)
        return made

    @cached_property
    def has_exits(self) -> bool:
        """Whether its exits are the only ways from room to room."""
        within = (not way.level for ways in self.passages.values() for way in ways)
        return not self.location.go_anywhere and any(within)

    @cached_property
    def stairs(self) -> list[Passage]:
        """The passages to other levels."""
        return [way for ways in self.passages.values() for way in ways if way.level]

    def doors_of(self, room: str) -> list[str]:
        return [door for way in self.passages.get(room, ()) for door in way.doors[:1]]

    def occupants(self, room: str) -> dict[str, PatrolKind]:
        kinds = self.rooms[room].occupants
        return dict(zip(_numbered(room, (kind.creature for kind in kinds)), kinds, strict=True))

    def hoards(self, room: str) -> list[Hoard]:
        if room not in self._hoards:
            self._hoards[room] = self._gathered(room)
        return self._hoards[room]

    def _gathered(self, room: str) -> list[Hoard]:
        treasure, together = self.rooms[room].treasure, defaultdict[str, dict[str, Treasure]](dict)
        for key, piece in zip(_numbered(room, (each.name for each in treasure)), treasure, strict=True):
            together[f"{room}/in-{slug(piece.container)}" if piece.container else key][key] = piece
        return [
            Hoard(
                key,
                room,
                first.container or first.name,
                next((piece.dc for piece in pieces.values() if piece.dc is not None), None),
                any(piece.plain_sight for piece in pieces.values()),
                bool(first.container),
                pieces,
            )
            for key, pieces in together.items()
            for first in list(pieces.values())[:1]
        ]

    @cached_property
    def containers(self) -> dict[str, Hoard]:
        stocked = (key for key, room in self.rooms.items() if any(each.container for each in room.treasure))
        return {hoard.key: hoard for room in stocked for hoard in self.hoards(room) if hoard.container}

    @cached_property
    def _rooms_by_name(self) -> dict[str, list[str]]:
        named = defaultdict(list)
        for key, room in self.rooms.items():
            for name in {_bare(name) for name in (room.name, room.known_as, room.label) if name}:
                named[name].append(key)
        return named

    def rooms_named(self, name: str) -> list[str]:
        """By number, or else by name, which several may share."""
        if name in self.rooms:
            return [name]
        for key in (room_key(name), slug(name)):
            if key in self.rooms:
                return [key]
        return self._rooms_by_name.get(_bare(name), [])

    @cached_property
    def _doors_by_name(self) -> dict[str, str]:
        return {slug(door.name): key for key, door in reversed(self.doors.items())}

    @cached_property
    def _containers_by_name(self) -> dict[str, dict[str, str]]:
        """Each one's key, by its name and then its room."""
        named = defaultdict[str, dict[str, str]](dict)
        for key, box in self.containers.items():
            named[slug(box.name)][box.room] = key
        return named

    def door_named(self, name: str, room: str = "") -> str | None:
        """One in that `room` comes before others of its name."""
        if (wanted := slug(name)) in self.doors:
            return wanted
        near = (key for key in self.doors_of(room) if slug(self.doors[key].name) == wanted)
        return next(near, None) or self._doors_by_name.get(wanted)

    def place(self, name: str, room: str = "") -> str | None:
        """The key of a room, a door or a container. One in that `room` comes before others of its name."""
        if not name or not (self.rooms or self.doors):
            return None
        if found := self.rooms_named(name):
            return room if room in found else found[0]
        if name in self.containers:
            return name
        boxes = self._containers_by_name.get(slug(name), {})
        return self.door_named(name, room) or boxes.get(room) or next(iter(boxes.values()), None)

    def name_of(self, key: str) -> str:
        """A place as the DM knows it. Any other text is left as it is."""
        if key in self.rooms:
            return self.rooms[key].label
        place = self.doors.get(key) or self.containers.get(key)
        return place.name if place else key

    def placed(self, hazard: Hazard, room: str = "") -> Hazard:
        """With its `where` as a key, and no name for players that would tell how many rooms there are."""
        if where := self.place(hazard.where, room):
            handled = "door" if where in self.doors else "lid" if where in self.containers else hazard.on
            hazard = replace(hazard, where=where, on=handled)
        if not hazard.known_as and (self.rooms or self.plan) and has_a_number(hazard.name):
            return replace(hazard, known_as=plainly(hazard.kind))
        return hazard

    @cached_property
    def hazards(self) -> dict[str, Hazard]:
        if not (self.rooms or self.plan):
            return self.location.hazards
        mapped = {**(self._from_map.hazards if self._from_map else {}), **self._fitted}
        marked = self.edits.hazards if self.edits else {}
        every = {key: self._named_for_its_door(each) for key, each in (mapped | marked).items()}
        every |= {key: each for key, each in self.location.hazards.items() if key not in marked}
        return {key: self.placed(each) for key, each in every.items()} | dict(self._on_containers())

    def _named_for_its_door(self, hazard: Hazard) -> Hazard:
        for state, (kind, _) in FITTINGS.items():
            if hazard.kind == kind and hazard.where in self.doors:
                fitted = fitting(hazard.where, self.doors[hazard.where].name, state)[1]
                return replace(hazard, name=fitted.name, known_as=fitted.known_as)
        return hazard

    def _on_containers(self) -> Iterator[tuple[str, Hazard]]:
        for key, box in self.containers.items():
            for piece in box.pieces.values():
                if piece.lock:
                    name = f"lock on {the(box.name[:80])}"
                    yield f"{key}-lock", replace(piece.lock, name=name, kind="lock", where=key, on="lid")
                if piece.trap:
                    yield f"{key}-trap", self.placed(replace(piece.trap, where=key))

    @cached_property
    def hazards_by_name(self) -> dict[str, list[str]]:
        """Each hazard's key, under that key, its name and its place."""
        index = defaultdict(list)
        for key, hazard in self.hazards.items():
            for name in names_for(key, hazard):
                index[name].append(key)
        return dict(index)

    @cached_property
    def spots(self) -> frozenset[str]:
        """The hazards that have a square of the map to themselves."""
        return frozenset([*self.plan.spots, *(self.edits.spots if self.edits else ())] if self.plan else ())

    @cached_property
    def secret_doors(self) -> dict[str, str]:
        """By the key of the hazard that hides each."""
        return {key: each.where for key, each in self.hazards.items() if each.kind == "secret-door"}

    @cached_property
    def loose_hazards(self) -> dict[str, Hazard]:
        """Those that are nowhere on the key or the map, so that the DM says when they are reached."""
        on_the_way = self.spots.union(*(way.traps for ways in self.passages.values() for way in ways))
        places = {*self.rooms, *self.doors, *self.containers}
        return {
            key: it for key, it in self.hazards.items() if key not in on_the_way and it.where not in places
        }

    @cached_property
    def measured_hazards(self) -> dict[str, Hazard]:
        return {key: each for key, each in self.hazards.items() if each.at_feet is not None}


def names_for(key: str, hazard: Hazard) -> set[str]:
    return {key, slug(hazard.name), slug(hazard.where)} - {""}


_recent: list[Layout] = []


def layout_of(location: Location, plan: Map | None = None, edits: Edits | None = None) -> Layout:
    """Every command and view needs one, so the last few are kept."""
    alike = [known for known in _recent if known.plan is plan and known.edits is edits]
    for known in alike:
        if known.location is location:
            return known
    reworded = (known.reworded(location) for known in alike)
    made = next(filter(None, reworded), None) or Layout(location, plan, edits)
    _recent[:] = [made, *_recent][:4]
    return made
