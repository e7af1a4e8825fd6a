"""The files that make up one dungeon: the open one, and those that stairs join to it."""

from contextlib import suppress
from pathlib import Path

from tenfoot.errors import Refused
from tenfoot.files import finding, maps
from tenfoot.files.locations import File, written_in
from tenfoot.model.base import Frozen
from tenfoot.model.contents import Room
from tenfoot.model.location import MAX_LEVELS
from tenfoot.web.sources import Source, path_of, summary_of


class WayIn(Frozen, frozen=True, omit_defaults=False):
    """An exit from a level's `room` to the open level. With no `to`, it ends in the first room."""

    room: str
    to: str
    one_way: bool


class Level(Frozen, frozen=True, omit_defaults=False):
    """`source.name` is also what an exit's `location` calls it. `rooms` are numbers and names."""

    source: Source
    title: str
    rooms: list[tuple[str, str]]
    goals: list[str]
    ways_in: list[WayIn]


def levels_of(source: Source) -> list[Level]:
    """The top one first. A level with mistakes is listed, so that it can be opened and mended."""
    listed = []
    for each in _reached(top_of(source)):
        try:
            summary, ways_in = summary_of(_path(each)), _ways(each, source)
        except Refused:
            listed.append(Level(each, each.name, [], [], []))
        else:
            listed.append(Level(each, summary.title, summary.rooms, summary.goals, ways_in))
    return listed


def _ways(start: Source, end: Source) -> list[WayIn]:
    names = {name for name, level in _named_by(start).items() if level == end}
    rooms = written_in(File.at(_path(start))).location.rooms if names else ()
    return [
        WayIn(room.number, way.to, way.one_way)
        for room in rooms
        for way in room.exits
        if way.location in names
    ]


def top_of(source: Source) -> Source:
    """The level from which this one is reached, and which it does not itself lead back to."""
    if source.origin == "bundled" and source.name in finding.bundled("location"):
        return source  # It is offered as a place to start, even if a journey also leads to it.
    everything = [
        *(Source("kept", name) for name in finding.kept("location").names()),
        *(Source("bundled", name) for name in finding.bundled("location")),
    ]
    below = {each: _below(each) for each in everything}
    while True:
        reached = _reached(source)
        above = next((each for each in everything if source in below[each] and each not in reached), None)
        if above is None or source not in _reached(above):
            return source
        source = above


def rooms_on_map(source: Source) -> tuple[Room, ...]:
    """What the map that the file names says of its rooms."""
    with suppress(Refused):
        path = _path(source)
        if (named := summary_of(path).map) and (found := finding.map_named_in(path, named)):
            return maps.load_map(found).map.key
    return ()


def _path(source: Source) -> Path:
    if path := path_of(source, "location"):
        return path
    raise Refused("An upload has no levels of its own. Keep it in Prep first.")


def _reached(source: Source) -> list[Source]:
    reached = [source]
    for each in reached:  # It grows as levels are found.
        reached += [level for level in _below(each) if level not in reached][: MAX_LEVELS - len(reached)]
    return reached


def _below(source: Source) -> list[Source]:
    return list(dict.fromkeys(_named_by(source).values()))


def _named_by(source: Source) -> dict[str, Source]:
    """The levels that its exits name. Only those that Prep can open: kept or bundled ones."""
    shelf, found = finding.kept("location").folder, {}
    with suppress(Refused):
        path = _path(source)
        for name in summary_of(path).levels:
            with suppress(Refused):
                level = finding.location_named_in(path, name, "level")
                if level.parent == shelf or level.is_relative_to(finding.CONTENT):
                    found[name] = Source("kept" if level.parent == shelf else "bundled", level.stem)
    return found
