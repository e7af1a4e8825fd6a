"""Mistakes in a location's rooms, and in the links between its levels."""

from collections.abc import Mapping

from tenfoot.errors import unknown
from tenfoot.model.contents import room_key
from tenfoot.model.layout import layout_of
from tenfoot.model.location import Location
from tenfoot.model.map import Map
from tenfoot.model.problems import Problems


def room_problems(location: Location, plan: Map | None = None) -> Problems:
    """A room that only the map has is a room all the same."""
    rooms, seen = layout_of(location, plan).rooms, set()
    for index, room in enumerate(location.rooms):
        if room.key in seen:
            yield ("rooms", index, "number"), f"Two rooms are numbered {room.number}. Give each its own."
        seen.add(room.key)
        for number, way in enumerate(room.exits):
            path = ("rooms", index, "exits", number, "to")
            if way.location:
                continue
            if room_key(way.to) not in rooms:
                numbers = (each.number for each in rooms.values())
                yield path, f"An exit from {room.label} leads nowhere. {unknown('room', way.to, numbers)}"
            elif room_key(way.to) == room.key:
                yield path, f"An exit from {room.label} leads back into it. Give another room’s number."


def link_problems(location: Location, levels: Mapping[str, Location], maps: Mapping[str, Map]) -> Problems:
    """`levels` and `maps` have all that its exits may lead to, by key."""
    for index, room in enumerate(location.rooms):
        for number, way in enumerate(room.exits):
            path = ("rooms", index, "exits", number)
            if not way.location:
                continue
            if way.location not in levels:
                problem = f"An exit from {room.label} leads to the level “{way.location}”, which is missing."
                yield (*path, "location"), f"{problem} Put its file beside this one."
                continue
            level = levels[way.location]
            rooms = layout_of(level, maps.get(way.location)).rooms
            if way.to and room_key(way.to) not in rooms:
                problem = unknown(
                    f"room in {level.name} numbered", way.to, (it.number for it in rooms.values())
                )
                yield (*path, "to"), f"An exit from {room.label} leads nowhere. {problem}"
