"""Mistakes in a location's rooms, and in the links between its levels."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from tenfoot.errors import unknown
from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Room, room_key
from tenfoot.model.layout import layout_of
from tenfoot.model.location import Location
from tenfoot.model.map import Map
from tenfoot.model.problems import Path, Problems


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
            if not way.to:
                yield path, f"An exit from {room.label} needs `to`, the number of the room that it leads to."
            elif room_key(way.to) not in rooms:
                numbers = (each.number for each in rooms.values())
                yield path, f"An exit from {room.label} leads nowhere. {unknown('room', way.to, numbers)}"
            elif room_key(way.to) == room.key:
                yield path, f"An exit from {room.label} leads back into it. Give another room’s number."


def link_problems(location: Location, levels: Mapping[str, Location], maps: Mapping[str, Map]) -> Problems:
    """`levels` and `maps` have all that its exits may lead to, by key. A goal may be any level's."""
    goals = _goals([location, *levels.values()])
    for path, goal in _goals_named(location):
        if slug(goal) not in goals:
            yield path, f"{unknown('goal or stage', goal, goals.values())} Each must be listed under `goals`."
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


def place_problems(location: Location, plan: Map | None = None) -> Problems:
    """Where there are no written rooms, a hazard's `where` is any text."""
    if not location.rooms:
        return
    layout = layout_of(location, plan)
    guarded = {slug(name) for key, hazard in layout.hazards.items() for name in (key, hazard.name)}
    for key, hazard in location.hazards.items():
        if hazard.where and slug(hazard.where) not in guarded and not layout.place(hazard.where):
            places = map(layout.name_of, [*layout.rooms, *layout.doors, *layout.containers])
            problem = unknown("room, door or container", hazard.where, places)
            yield ("hazards", key, "where"), f"{hazard.name} is nowhere. {problem}"


def without_loose_ends(location: Location, levels: Mapping[str, Location]) -> Location:
    """For play without a map or a level that it counts on: what refers to those is left out."""
    rooms, goals = layout_of(location, location.map).rooms, _goals([location, *levels.values()])

    def exits(room: Room) -> Iterator[Exit]:
        for way in room.exits:
            if level := levels.get(way.location) if way.location else None:
                yield way if room_key(way.to) in layout_of(level, level.map).rooms else replace(way, to="")
            elif not way.location and room_key(way.to) in rooms:
                yield way

    def known(goal: str) -> str:
        return goal if slug(goal) in goals else ""

    def tied(room: Room) -> Room:
        treasure = tuple(replace(piece, goal=known(piece.goal)) for piece in room.treasure)
        return replace(room, exits=tuple(exits(room)), goal=known(room.goal), treasure=treasure)

    lost = {path[1] for path, _ in place_problems(location, location.map)}
    hazards = {key: hazard for key, hazard in location.hazards.items() if key not in lost}
    return replace(location, rooms=tuple(map(tied, location.rooms)), hazards=hazards)


def _goals(levels: Iterable[Location]) -> dict[str, str]:
    names = (name for level in levels for goal in level.goals for name in (goal.name, *goal.steps))
    return {slug(name): name for name in names if name}


def _goals_named(location: Location) -> Iterator[tuple[Path, str]]:
    for index, room in enumerate(location.rooms):
        if room.goal:
            yield ("rooms", index, "goal"), room.goal
        for number, piece in enumerate(room.treasure):
            if piece.goal:
                yield ("rooms", index, "treasure", number, "goal"), piece.goal
