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
    USUAL_EXIT_FEET,
    Exit,
    Hazard,
    HazardKind,
    PatrolKind,
    Room,
    Treasure,
    room_key,
)
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Map

S = TypeVar("S", bound=Struct)

FITTINGS: dict[str, tuple[HazardKind, str]] = {
    "secret": ("secret-door", "secret"),
    "locked": ("lock", "lock"),
    "stuck": ("stuck-door", "stuck"),
}
"""What a door can be, with the hazard that makes it so and the end of that hazard's key."""

_UNSAID = ("", (), None, 0)
_PAIRS = ("north south", "east west", "north-east south-west", "north-west south-east", "up down")
_OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair.split(), pair.split()[::-1])}


class Passage(Frozen, frozen=True):
    """An exit in one direction, between rooms' keys. With a `level`, it ends in a room of that one.

    `traps` are on its floor, and not on a door.
    """

    key: str
    start: str
    end: str
    feet: float
    direction: str = ""
    doors: tuple[str, ...] = ()
    level: str = ""
    difficult: bool = False
    one_way: bool = False
    note: str = ""
    traps: tuple[str, ...] = ()
    terrain: str = ""


class Doorway(Frozen, frozen=True):
    name: str
    note: str = ""


class Hoard(Frozen, frozen=True):
    """Treasure that is found together, by its pieces' keys: a loose piece, or all in one container."""

    key: str
    room: str
    name: str
    dc: int | None
    plain_sight: bool
    container: bool
    pieces: dict[str, Treasure]


def fitting(door: str, name: str, state: str, **details: int | str | None) -> tuple[str, Hazard]:
    """The hazard that makes a door secret, locked or stuck, with its key. Players never hear its name."""
    kind, ending = FITTINGS[state]
    short = name[:1].lower() + name[1:80]
    title = f"lock on {short if _has_a_number(name) else the(name[:80])}" if kind == "lock" else ""
    bare = re.sub(r"^(?:the|an?) ", "", short)
    title = title or (bare if ending in bare.split() else f"{ending} {bare}")
    hazard = Hazard(title, kind, where=door, on="door", known_as=_plainly(kind))
    return f"{door}-{ending}", replace(hazard, **details)


def in_key_order(number: str) -> list[tuple[int, str]]:
    """For sorting: 2 comes before 10, and 12a before 12b."""
    return [(int(digits or -1), rest) for digits, rest in re.findall(r"(\d{0,9})(\D*)", number.casefold())]


def _bare(name: str) -> str:
    return slug(name).removeprefix("the-")


def _plainly(kind: HazardKind) -> str:
    return f"the {kind.replace('-', ' ').replace('unseen', 'hazard')}"


def _has_a_number(name: str) -> bool:
    return any(map(str.isdigit, name))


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
        self.rooms = self._rooms()
        mapped = {**plan.doors, **(edits.doors if edits else {})} if plan else {}
        self.doors = {key: Doorway(door.name, door.note) for key, door in mapped.items()}
        self.passages: dict[str, list[Passage]] = {key: [] for key in self.rooms}
        self._fitted: dict[str, Hazard] = {}
        self._hoards: dict[str, list[Hoard]] = {}
        self._common_names = self._names_of_several_doors()
        self._link_rooms()

    def _rooms(self) -> dict[str, Room]:
        mapped = {room.key: room for room in (self._from_map.key if self._from_map else ())}
        for key in {**self.plan.rooms, **(self.edits.rooms if self.edits else {})} if self.plan else ():
            mapped.setdefault(key, Room(key.removeprefix("room-")))
        rooms = {
            room.key: _joined(mapped.pop(room.key), room) if room.key in mapped else room
            for room in self.location.rooms
        }
        if not mapped:
            return rooms
        return dict(sorted((rooms | mapped).items(), key=lambda pair: in_key_order(pair[1].number)))

    def _names_of_several_doors(self) -> set[str]:
        """A key may call many doors "Oak door". Only a map can tell that one door serves several exits."""
        between = defaultdict(set)
        for start, room in self.rooms.items():
            for out in room.exits:
                if out.name:
                    between[slug(out.name)].add(frozenset((start, out.location + room_key(out.to))))
        return {name for name, pairs in between.items() if len(pairs) > 1} - self.doors.keys()

    def _link_rooms(self) -> None:
        """An exit that both of its rooms list is one passage, and has whatever either says of it."""
        paired: set[tuple[str, int]] = set()
        for start, room in self.rooms.items():
            for number, out in enumerate(room.exits):
                end = room_key(out.to) if out.to else ""
                if (start, number) in paired or not (out.location or end in self.rooms):
                    continue
                back = None if out.location or out.one_way else self._way_back(start, end, out, paired)
                doors = self._hang_doors(start, end, out, back)
                self._add_passage(start, end, out, back, doors)
                if not (out.location or out.one_way):
                    self._add_passage(end, start, back, out, doors[::-1])

    def _way_back(self, start: str, end: str, out: Exit, paired: set[tuple[str, int]]) -> Exit | None:
        backs = [
            (back.door != out.door, slug(back.name) != slug(out.name), number)
            for number, back in enumerate(self.rooms[end].exits)
            if room_key(back.to) == start and not (back.location or back.one_way or (end, number) in paired)
        ]
        if not backs:
            return None
        paired.add((end, min(backs)[-1]))
        return self.rooms[end].exits[min(backs)[-1]]

    def _add_passage(
        self, start: str, end: str, own: Exit | None, other: Exit | None, doors: tuple[str, ...]
    ) -> None:
        sides, ways = [side for side in (own, other) if side], self.passages[start]
        direction = (own and own.direction) or (other and _OPPOSITE.get(slug(other.direction))) or ""
        on_the_floor = (side.trap for side in sides if side.trap and not (side.door or side.name))
        traps = {self._trap_key(trap, start, end): trap for trap in on_the_floor}
        self._fitted |= traps
        ways.append(
            Passage(
                f"{start}/exit-{len(ways) + 1}",
                start,
                end,
                max(1, next((side.length for side in sides if side.length is not None), USUAL_EXIT_FEET)),
                direction,
                doors,
                sides[0].location,
                any(side.difficult for side in sides),
                sides[0].one_way,
                next((side.note for side in sides if side.note), ""),
                tuple(traps),
                next((side.terrain for side in sides if side.terrain), ""),
            )
        )

    def _trap_key(self, trap: Hazard, start: str, end: str) -> str:
        """Two passages can each have a Pit. One that the map has too is the map's."""
        if self.plan and slug(trap.name) in self.plan.spots:
            return slug(trap.name)
        ends = sorted(room.removeprefix("room-")[:20] for room in (start, end))
        return slug(" ".join([trap.name[:50], *ends]))

    def _hang_doors(self, start: str, end: str, out: Exit, back: Exit | None) -> tuple[str, ...]:
        sides = [side for side in (out, back) if side and (side.door or side.name)]
        usual = next((side.name for side in sides if side.name), "")
        if sides and not usual:
            usual = stem = (
                f"Door {self.rooms[start].number}-{'out' if out.location else self.rooms[end].number}"
            )
            while slug(usual) in self.doors:
                usual = f"{stem} ({len(self.doors)})"
        doors = []
        for side in sides:
            name = side.name or usual
            if (door := slug(name)) in self._common_names:
                ends = sorted(room.removeprefix("room-")[:20] for room in (start, end))
                door = slug(" ".join([name[:50], *ends, out.location[:20]]))
            doors.append(door)
            self.doors.setdefault(door, Doorway(name, side.note))
            if side.door in FITTINGS:
                details = {"dc": side.dc, "force_dc": side.force_dc, "note": side.note or None}
                key, hazard = fitting(door, name, side.door)
                known = self._fitted.get(key) or (self._from_map and self._from_map.hazards.get(key))
                given = {field: value for field, value in details.items() if value is not None}
                self._fitted[key] = replace(known or hazard, **given)
            if side.trap:
                self._fitted[f"{door}-trap"] = replace(side.trap, where=door, on="door")
        return tuple(dict.fromkeys(doors))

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
        for key in (name, room_key(name), slug(name)):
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
        if not hazard.known_as and (self.rooms or self.plan) and _has_a_number(hazard.name):
            return replace(hazard, known_as=_plainly(hazard.kind))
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
    for known in _recent:
        if known.location is location and known.plan is plan and known.edits is edits:
            return known
    made = Layout(location, plan, edits)
    _recent[:] = [made, *_recent][:4]
    return made
