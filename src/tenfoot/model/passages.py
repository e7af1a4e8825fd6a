"""The ways between a level's rooms, and the doors, locks and traps on them."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping

from msgspec.structs import replace

from tenfoot.model.base import Frozen, slug, the
from tenfoot.model.contents import (
    USUAL_EXIT_FEET,
    Exit,
    Hazard,
    HazardKind,
    Room,
    has_a_number,
    room_key,
)
from tenfoot.model.map import Door

FITTINGS: dict[str, tuple[HazardKind, str]] = {
    "secret": ("secret-door", "secret"),
    "locked": ("lock", "lock"),
    "stuck": ("stuck-door", "stuck"),
}
"""What a door can be, with the hazard that makes it so and the end of that hazard's key."""

_PAIRS = ("north south", "east west", "north-east south-west", "north-west south-east", "up down")
_OPPOSITE = {a: b for pair in _PAIRS for a, b in (pair.split(), pair.split()[::-1])}


def opposite(direction: str) -> str:
    return _OPPOSITE.get(slug(direction), "")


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


def fitting(door: str, name: str, state: str, **details: int | str | None) -> tuple[str, Hazard]:
    """The hazard that makes a door secret, locked or stuck, with its key. Players never hear its name."""
    kind, ending = FITTINGS[state]
    short = name[:1].lower() + name[1:80]
    title = f"lock on {short if has_a_number(name) else the(name[:80])}" if kind == "lock" else ""
    bare = re.sub(r"^(?:the|an?) ", "", short)
    title = title or (bare if ending in bare.split() else f"{ending} {bare}")
    hazard = Hazard(title, kind, where=door, on="door", known_as=plainly(kind))
    return f"{door}-{ending}", replace(hazard, **details)


def plainly(kind: HazardKind) -> str:
    return f"the {kind.replace('-', ' ').replace('unseen', 'hazard')}"


def _key_between(name: str, start: str, end: str, location: str = "") -> str:
    """The same from either side."""
    ends = sorted(room.removeprefix("room-")[:20] for room in (start, end))
    return slug(" ".join([name[:50], *ends, location[:20]]))


class Links:
    """Each room's exits as `passages`, with every door and the hazards that are `fitted` to either.

    It starts from what a map has: its `doors`, the hazards in its key, and those with `spots` of their own.
    """

    def __init__(
        self,
        rooms: dict[str, Room],
        doors: Mapping[str, Door],
        on_the_map: Mapping[str, Hazard],
        spots: Container[str],
    ) -> None:
        self.rooms, self._on_the_map, self._spots = rooms, on_the_map, spots
        self.doors = {key: Doorway(door.name, door.note) for key, door in doors.items()}
        self.passages: dict[str, list[Passage]] = {key: [] for key in rooms}
        self.fitted: dict[str, Hazard] = {}
        self._common_names = self._names_of_several_doors()
        self._link_rooms()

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
        """What its `own` room says of it comes first. With only one side listed, that stands for both."""
        first, second, ways = own or other, other or own, self.passages[start]
        assert first and second
        direction = (own and own.direction) or (other and opposite(other.direction)) or ""
        feet = second.length if first.length is None else first.length
        traps = {}
        for side in (first, second):
            if side.trap and not (side.door or side.name):
                traps[self._trap_key(side.trap, start, end)] = side.trap
        self.fitted |= traps
        ways.append(
            Passage(
                f"{start}/exit-{len(ways) + 1}",
                start,
                end,
                USUAL_EXIT_FEET if feet is None else max(1, feet),
                direction,
                doors,
                first.location,
                first.difficult or second.difficult,
                first.one_way,
                first.note or second.note,
                tuple(traps),
                first.terrain or second.terrain,
            )
        )

    def _trap_key(self, trap: Hazard, start: str, end: str) -> str:
        """Two passages can each have a Pit. One that the map has too is the map's."""
        if slug(trap.name) in self._spots:
            return slug(trap.name)
        return _key_between(trap.name, start, end)

    def _hang_doors(self, start: str, end: str, out: Exit, back: Exit | None) -> tuple[str, ...]:
        sides = [side for side in (out, back) if side and (side.door or side.name)]
        if not sides:
            return ()
        if not (usual := sides[0].name or sides[-1].name):
            usual = stem = (
                f"Door {self.rooms[start].number}-{'out' if out.location else self.rooms[end].number}"
            )
            while slug(usual) in self.doors:
                usual = f"{stem} ({len(self.doors)})"
        doors = []
        for side in sides:
            name = side.name or usual
            if (door := slug(name)) in self._common_names:
                door = _key_between(name, start, end, out.location)
            doors.append(door)
            self.doors.setdefault(door, Doorway(name, side.note))
            if side.door in FITTINGS:
                details = {"dc": side.dc, "force_dc": side.force_dc, "note": side.note or None}
                key, hazard = fitting(door, name, side.door)
                known = self.fitted.get(key) or self._on_the_map.get(key)
                given = {field: value for field, value in details.items() if value is not None}
                self.fitted[key] = replace(known or hazard, **given)
            if side.trap:
                self.fitted[f"{door}-trap"] = replace(side.trap, where=door, on="door")
        return tuple(dict.fromkeys(doors))
