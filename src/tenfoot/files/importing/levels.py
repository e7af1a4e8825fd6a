"""The last rooms of a key as a level of their own, which can then have its own map."""

from collections.abc import Iterator

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files.importing.merging import ELSEWHERE
from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Hazard, Room, room_key
from tenfoot.model.location import Location
from tenfoot.model.passages import opposite


class Parting:
    """The rooms from index `first` on go below. Only the upper level lists the ways between the two."""

    def __init__(self, whole: Location, first: int) -> None:
        if not 0 < first < len(whole.rooms):
            raise Refused("Each level needs a room. Pick a room after the first.")
        self.whole, self.staying, self.moving = whole, whole.rooms[:first], whole.rooms[first:]
        self.keys = {room_key(room.name): room.key for room in whole.rooms if room.name}
        self.keys |= {room.key: room.key for room in whole.rooms}
        self.moved = {room.key for room in self.moving}

    def goes_below(self, called: str) -> bool:
        """Whether the room with this number or name does."""
        return self.keys.get(room_key(called)) in self.moved

    def above(self, lower: str, stairs: int) -> Location:
        """`lower` names the other level. Unless an exit leads there, room `stairs` gets one."""
        ways = {
            room.key: [
                way if way.location or not self.goes_below(way.to) else replace(way, location=lower)
                for way in room.exits
            ]
            for room in self.staying
        }
        for key, way in self._ways_down(lower):
            if not any(
                each.location == lower and room_key(each.to) == room_key(way.to) for each in ways[key]
            ):
                ways[key].append(way)
        if not any(way.location == lower for each in ways.values() for way in each):
            ways[self.staying[min(stairs, len(self.staying) - 1)].key].append(
                Exit(direction="down", location=lower)
            )
        rooms = tuple(replace(room, exits=tuple(ways[room.key])) for room in self.staying)
        return replace(
            self.whole, rooms=rooms, hazards=self._hazards(False), pasted=self._pasted(self.moving)
        )

    def below(self, upper: str) -> Location:
        rooms = []
        for room in self.moving:
            exits = (
                replace(way, location=upper) if self._leads_up(way) else way
                for way in room.exits
                if way.one_way or not self._leads_up(way)
            )
            rooms.append(replace(room, exits=tuple(exits)))
        named = {slug(goal) for room in rooms for goal in (room.goal, *(it.goal for it in room.treasure))}
        return Location(
            self.whole.name,
            rooms=tuple(rooms),
            hazards=self._hazards(True),
            goals=tuple(
                goal for goal in self.whole.goals if named & set(map(slug, (goal.name, *goal.steps)))
            ),
            pasted=self._pasted(self.staying),
        )

    def _leads_up(self, way: Exit) -> bool:
        return not way.location and room_key(way.to) in self.keys and not self.goes_below(way.to)

    def _ways_down(self, lower: str) -> Iterator[tuple[str, Exit]]:
        """Those that a room below lists, turned round, with the room above that they start from."""
        for room in self.moving:
            for way in room.exits:
                if self._leads_up(way) and not way.one_way:
                    down = replace(way, to=room.number, location=lower, direction=opposite(way.direction))
                    yield self.keys[room_key(way.to)], down

    def _hazards(self, below: bool) -> dict[str, Hazard]:
        """A trap on a lock or a door names that hazard, and goes where it does."""
        hazards = self.whole.hazards

        def place(hazard: Hazard) -> str:
            return hazards.get(slug(hazard.where), hazard).where

        return {key: each for key, each in hazards.items() if self.goes_below(place(each)) == below}

    def _pasted(self, others: tuple[Room, ...]) -> dict[str, str]:
        pasted = self.whole.pasted
        away = {*pasted.get(ELSEWHERE, "").split(), *(slug(room.number) for room in others)} & set(pasted)
        return pasted | ({ELSEWHERE: " ".join(sorted(away))} if away else {})
