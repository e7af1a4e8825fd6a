"""Putting a location, its map and every level that it links to into the game."""

from collections.abc import Mapping

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Room, room_key
from tenfoot.model.key_problems import link_problems, place_problems, room_problems
from tenfoot.model.layout import layout_of
from tenfoot.model.levels import with_level
from tenfoot.model.location import MAX_LEVELS, Location
from tenfoot.model.location_problems import location_problems
from tenfoot.model.map import Map, Picture, fingerprint
from tenfoot.model.problems import refuse_first
from tenfoot.model.state import Chart, Setting


def key_of(setting: Setting, location: Location) -> str:
    """Two files of one name are two levels, unless they say the same, or either came from no file."""
    if location.key in setting.locations:
        return location.key
    for key, held in setting.locations.items():
        if slug(held.name) == slug(location.name):
            same = replace(_bare(location), file_key=held.file_key) == _as_written(held)
            if same or not (held.file_key and location.file_key):
                return key
    return location.key


def with_levels(setting: Setting, location: Location, key: str) -> Setting:
    """The setting with the location under that key. Only what has changed will be stored again."""
    brought = location.linked | {location.key: location}
    keys = {own: key_of(setting, level) for own, level in location.linked.items()} | {location.key: key}
    locations, charts = setting.locations, setting.charts
    for own, level in brought.items():
        refuse_first(location_problems(level))
        written = _relinked(_bare(level), keys)
        if level.map:
            charts = with_map(charts, keys[own], level.map, level.picture)
        if level.rooms_give_way and keys[own] in charts:
            written = for_map(written, charts[keys[own]].map)
        if keys[own] not in locations or _as_written(locations[keys[own]]) != written:
            locations = with_level(locations, keys[own], written)
    if len(locations) > MAX_LEVELS:
        raise Refused(f"An expedition holds {MAX_LEVELS} locations at most. Start a new one for the rest.")
    maps = {level: chart.map for level, chart in charts.items()}
    for held in keys.values():
        refuse_first(room_problems(locations[held], maps.get(held)))
        if held not in maps:
            refuse_first(place_problems(locations[held]))
        refuse_first(link_problems(locations[held], locations, maps))
    return replace(setting, locations=_with_ways_back(locations, maps), charts=charts)


def with_map(
    charts: Mapping[str, Chart], key: str, plan: Map, picture: Picture | None
) -> Mapping[str, Chart]:
    """The same walls again keep their fog and the DM's marks."""
    chart = Chart(plan, fingerprint(picture) if picture else "")
    if (held := charts.get(key)) and same_walls(held.map, plan):
        chart = replace(held, map=replace(plan, start=held.map.start), picture=chart.picture)
    return charts if chart == held else with_level(charts, key, chart)


def for_map(location: Location, plan: Map) -> Location:
    """The shrine is also how a DM runs a map of their own, which its rooms would not fit."""
    if location.rooms_give_way and not plan.stand_in:
        return replace(location, rooms=(), rooms_give_way=False)
    return location


def same_walls(one: Map, other: Map) -> bool:
    return (one.walls, one.bounds, one.doors.keys()) == (other.walls, other.bounds, other.doors.keys())


def _bare(location: Location) -> Location:
    return replace(location, map=None, picture=None, linked={})


def _with_exits(location: Location, exits: Mapping[str, tuple[Exit, ...]]) -> Location:
    rooms = tuple(
        replace(room, exits=exits[room.key]) if room.key in exits else room for room in location.rooms
    )
    return replace(location, rooms=rooms) if exits else location


def _with_stairs(location: Location) -> list[Room]:
    return [room for room in location.rooms if any(way.location for way in room.exits)]


def _as_written(location: Location) -> Location:
    exits = {room.key: tuple(way for way in room.exits if not way.implied) for room in _with_stairs(location)}
    return _with_exits(location, exits)


def _relinked(location: Location, keys: Mapping[str, str]) -> Location:
    exits = {
        room.key: tuple(replace(way, location=keys.get(way.location, way.location)) for way in room.exits)
        for room in _with_stairs(location)
    }
    return _with_exits(location, exits)


def _with_ways_back(locations: Mapping[str, Location], maps: Mapping[str, Map]) -> Mapping[str, Location]:
    """Stairs go both ways although only one level lists them."""
    backs: dict[str, list[tuple[str, Exit]]] = {key: [] for key in locations}
    for key, level in locations.items():
        for room in _with_stairs(level):
            for way in room.exits:
                if way.location in backs and not (way.one_way or way.implied):
                    back = Exit(room.number, way.feet, difficult=way.difficult, location=key, implied=True)
                    backs[way.location].append((way.to, back))
    for key, level in list(locations.items()):
        linked = _as_written(level)
        for number, back in backs[key]:
            linked = _with_way_back(linked, maps.get(key), number, back)
        if linked != level:
            locations = with_level(locations, key, linked)
    return locations


def _with_way_back(level: Location, plan: Map | None, number: str, back: Exit) -> Location:
    written = {room.key: room for room in level.rooms}
    room = written.get(room_key(number)) if number else next(iter(written.values()), None)
    if room is None:
        mapped = layout_of(level, plan).rooms
        if (room := mapped.get(room_key(number) if number else next(iter(mapped), ""))) is None:
            return level
        room = Room(room.number)
    if any(way.location == back.location and slug(way.to) in ("", slug(back.to)) for way in room.exits):
        return level
    written[room.key] = replace(room, exits=(*room.exits, back))
    return replace(level, rooms=tuple(written.values()))
