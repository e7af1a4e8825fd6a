"""Bringing an edited dungeon into the game in play."""

from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.game import Game
from tenfoot.model.location import Location
from tenfoot.rules import holding
from tenfoot.web.prep import documents, levels
from tenfoot.web.prep.changes import location_changes
from tenfoot.web.prep.documents import PrepFile
from tenfoot.web.sources import Run, location_from


def revised(file: PrepFile, game: Game, run: Run) -> Location:
    """The file's dungeon, from the level that the party is on. A file of another dungeon takes its place."""
    opened = documents.whole_location(file, run)
    if found := _from_level(opened, game.location.key):
        return found
    if file.source and (top := levels.top_of(file.source)) != file.source:
        with suppress(Refused):
            whole = location_from(top, **msgspec.structs.asdict(run))
            return _from_level(whole, game.location.key) or _namesake(whole, game) or opened
    return _namesake(opened, game) or opened


def is_in_play(location: Location, game: Game) -> bool:
    return location.key == game.location.key or location.name == game.location.name


def changes(location: Location, game: Game) -> list[str]:
    """Those of another level start with its name."""
    before = game.setting
    after = holding.with_levels(before, location, game.state.here)
    listed = []
    for key, level in after.locations.items():
        if key not in before.locations:
            listed.append(f"A new level: {level.name}")
            continue
        own = location_changes(before.locations[key], level)
        if (chart := after.charts.get(key)) != (held := before.charts.get(key)):
            keeps_fog = chart and held and holding.same_walls(held.map, chart.map)
            own.append("Map: added" if not held else "Map: changed" if keeps_fog else "Map: new walls")
        listed += own if key == game.state.here else [f"{level.name}: {change}" for change in own]
    return listed


def _from_level(dungeon: Location, key: str) -> Location | None:
    every = dungeon.linked | {dungeon.key: replace(dungeon, linked={})}
    level = every.pop(key, None)
    return level and replace(level, linked=every)


def _namesake(dungeon: Location, game: Game) -> Location | None:
    """The copy that editing a bundled level makes is another file, of the same name."""
    named = (level for level in (dungeon, *dungeon.linked.values()) if level.name == game.location.name)
    return next((_from_level(dungeon, level.key) for level in named), None)
