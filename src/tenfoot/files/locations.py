"""Opening a location with all that it names: its procedure, its map, and the levels that its exits reach."""

import dataclasses
from pathlib import PureWindowsPath

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files import finding, maps, reader
from tenfoot.files.document import parse, yaml_text
from tenfoot.files.finding import Source
from tenfoot.files.named import File as File
from tenfoot.model.contents import Exit
from tenfoot.model.key_problems import link_problems, place_problems, room_problems, without_loose_ends
from tenfoot.model.location import MAX_LEVELS, Location, Ruleset
from tenfoot.model.pacing import paced
from tenfoot.model.problems import Path as Fields
from tenfoot.model.problems import refuse_first
from tenfoot.model.procedures import played_as, run_by, with_wandering

MAX_DUNGEON_BYTES = 16_000_000
MAX_DUNGEON_ROOMS = 20_000
MAX_BORROWINGS = 8

MapChoice = Source | bool | None
"""A map to play on. None is the file's own, True its optional one too, and False none."""


def load_location(
    name_or_path: Source,
    *,
    map: MapChoice = None,
    procedure: Source | None = None,
    pacing: str | None = None,
    game: Source | None = None,
    alone: bool = False,
) -> Location:
    """A file, or a kept or bundled name, with its map and every level that it links to.

    Each level is run by that `procedure` and `pacing`, and under that `game`, if given, in place of its own.
    A location that is loaded `alone` has no map and no other levels, which is enough for its odds.
    """
    file = File.at(finding.find(name_or_path, "location"))
    return open_location(file, map=map, procedure=procedure, pacing=pacing, game=game, alone=alone)


def read_location(data: bytes, name: str = "location", *, alone: bool = False) -> Location:
    """An upload. It can name only what is kept or bundled."""
    return open_location(File(name, data=data), alone=alone)


def open_location(
    file: File,
    *,
    map: MapChoice = None,
    procedure: Source | None = None,
    pacing: str | None = None,
    game: Source | None = None,
    alone: bool = False,
) -> Location:
    opening = _Opening(pacing)
    if procedure:
        opening.instead = opening.borrow(File.at(finding.find(procedure, "location")).unpacked())
    if game:
        opening.chosen = File.at(finding.game_named(game, typed=True))
    file = file.unpacked()
    return opening.alone(file) if alone else opening.whole(file, map)


def load_game(name_or_path: Source) -> Ruleset:
    """A bundled game, or a game's file."""
    return _Opening().game_at(File.at(finding.game_named(name_or_path, typed=True)))


def written_in(file: File) -> reader.Written:
    """What the file itself says. It opens no map or level."""
    written = _Opening().read(file.unpacked())
    written.reading.finish()
    return written


class _Opening:
    """Levels are read one after another, each once, so that a circle ends and only one tree is held."""

    def __init__(self, pacing: str | None = None) -> None:
        self.pacing = pacing
        self.instead: Location | None = None
        self.chosen: File | None = None
        self.first_game: File | None = None
        self.games: dict[File, Ruleset] = {}
        self.procedures: dict[str, Location | None] = {}
        self.bytes_read = 0

    def alone(self, file: File) -> Location:
        written = self.read(file)
        location = written.location
        is_all = not (written.map or any(way.location for room in location.rooms for way in room.exits))
        if is_all and not location.map:
            written.reading.add([*room_problems(location), *place_problems(location)])
            written.reading.add(link_problems(location, {}, {}))
        written.reading.finish()
        return self._finished(without_loose_ends(replace(location, map=None, picture=None), {}), file)

    def whole(self, first: File, chosen: MapChoice) -> Location:
        files, levels, rooms = {first.key: first}, dict[str, Location](), 0
        lacks_a_map = False
        while len(levels) < len(files):
            key, file = list(files.items())[len(levels)]
            written = self.read(file)
            location = self._on_its_map(written, file, chosen if file is first or chosen is True else None)
            if written.map and not location.map:
                lacks_a_map = True
            else:
                written.reading.add(room_problems(location, location.map))
                written.reading.add(place_problems(location, location.map))
            location = _linked(location, written, file, files)
            if (rooms := rooms + len(location.rooms)) > MAX_DUNGEON_ROOMS:
                problem = f"Linked levels can have {MAX_DUNGEON_ROOMS:,} rooms in all, and these pass that."
                written.reading.add([(("rooms",), problem)])
            written.reading.finish()
            levels[key] = self._finished(location, file)
        if lacks_a_map:
            levels = {key: without_loose_ends(level, levels) for key, level in levels.items()}
        plans = {key: level.map for key, level in levels.items() if level.map}
        for key, level in levels.items():
            if problems := list(link_problems(level, levels, plans)):
                self.read(files[key]).reading.finish(problems)
                refuse_first(iter(problems))
        return replace(levels.pop(first.key), linked=levels)

    def read(self, file: File, borrowed: bool = False) -> reader.Written:
        tree = file.tree
        if tree is None:
            if is_a_map(file, data := file.read()):
                return reader.Written(
                    self._of_a_map(file.as_map(), file), "", "", reader.unwritten(file.name)
                )
            if (total := self.bytes_read + len(data)) > MAX_DUNGEON_BYTES:
                limit = f"{MAX_DUNGEON_BYTES // 10**6} MB"
                raise Refused(
                    f"Linked levels can have {limit} of text in all. With {file.name}, these pass that."
                )
            self.bytes_read, tree = total, parse(yaml_text(data, file.name), file.name)

        def procedure_named(name: str) -> Location:
            return self.borrow(file.location_named(name, "procedure"))

        def game_for(name: str) -> tuple[Ruleset | None, bool]:
            return (None, False) if borrowed else self._game_for(file, name)

        return reader.location_in(
            tree, file.name, procedure_named, None if borrowed else self.instead, game_for
        )

    def _game_for(self, file: File, name: str) -> tuple[Ruleset | None, bool]:
        """A level that names no game has the first one's. A game that changes nothing is none."""
        own = file.game_named(name) if name else None
        played = self.chosen or own or self.first_game
        self.first_game = self.first_game or played
        game = self.game_at(played) if played else None
        return game if game and (game.rules or game.procedure) else None, played != own

    def game_at(self, file: File) -> Ruleset:
        """It is written as a location with no rooms is, or else as plain house rules."""
        if file not in self.games:
            tree = parse(yaml_text(file.read(), file.name), file.name)
            if reader.kind_of(tree) == "house-rules":
                title = PureWindowsPath(file.name).stem[:100]
                self.games[file] = Ruleset(title, rules=reader.house_rules_in(tree, file.name))
            else:
                written = self.read(dataclasses.replace(file, tree=tree), borrowed=True)
                it = written.location
                no_rooms = "A game has no rooms. Put them in a location, and name the game there with `game`."
                written.reading.finish(iter([(("rooms",), no_rooms)] if it.rooms else []))
                procedure = replace(it, about="", credit="", rules={}) if it.steps or it.tables else None
                self.games[file] = Ruleset(it.name, it.about, it.credit, it.rules, procedure)
        return self.games[file]

    def borrow(self, file: File) -> Location:
        if file.key not in self.procedures:
            if list(self.procedures.values()).count(None) >= MAX_BORROWINGS:
                raise Refused(f"A procedure can be borrowed through {MAX_BORROWINGS} files at most.")
            self.procedures[file.key] = None
            written = self.read(file, borrowed=True)
            written.reading.finish()
            self.procedures[file.key] = written.location
        if (procedure := self.procedures[file.key]) is None:
            name = PureWindowsPath(file.name).name
            raise Refused(f"{name} borrows its procedure from itself, in a circle. Name one with `steps`.")
        return procedure

    def _of_a_map(self, loaded: maps.LoadedMap, file: File) -> Location:
        plan = loaded.map
        dungeon = with_wandering(Location(plan.name, map=plan, picture=loaded.picture), plan.patrols)
        procedure = self.instead or self.borrow(File.at(finding.bundled("location")["orc-shrine"]))
        dungeon, (game, _) = paced(run_by(dungeon, procedure), "full-session"), self._game_for(file, "")
        return played_as(dungeon, game, instead=not self.instead) if game else dungeon

    def _on_its_map(self, written: reader.Written, file: File, chosen: MapChoice) -> Location:
        location, key = written.location, "map" if written.map else "optional_map"
        if chosen and chosen is not True:
            return replace(location, **maps.load_map(chosen)._asdict())
        named = written.map or (written.optional_map if chosen else "")
        if named and chosen is not False:
            try:
                if found := file.map_named(named):
                    return replace(location, **found.as_map(location.rooms)._asdict())
            except Refused as error:
                written.reading.add([((key,), str(error))])
        return location

    def _finished(self, location: Location, file: File) -> Location:
        has_its_map = file.key in (finding.keyed(name, "bundled") for name in finding.bundled("map"))
        location = paced(location, self.pacing) if self.pacing else location
        return replace(location, file_key=file.key, rooms_give_way=has_its_map)


def is_a_map(file: File, data: bytes) -> bool:
    suffix = PureWindowsPath(file.name).suffix.lower()
    return suffix not in (".yaml", ".yml") and (suffix.endswith("vtt") or maps.looks_like_map(data))


def _linked(location: Location, written: reader.Written, file: File, files: dict[str, File]) -> Location:
    """Each exit names its level by key. New levels are added to `files`."""
    keys: dict[str, str] = {}

    def key_of(name: str) -> str:
        if name not in keys:
            level = file.location_named(name, "level")
            if level.key == file.key:
                raise Refused(
                    "This exit’s `location` is its own file. Leave it out for a room on this level."
                )
            if level.key not in files and len(files) >= MAX_LEVELS:
                raise Refused(f"A dungeon can link {MAX_LEVELS} levels at most, and this is one more.")
            keys[name] = files.setdefault(level.key, level).key
        return keys[name]

    def relinked(way: Exit, fields: Fields) -> Exit:
        try:
            return replace(way, location=key_of(way.location)) if way.location else way
        except Refused as error:
            written.reading.add([((*fields, "location"), str(error))])
            return way

    rooms = (
        replace(
            room, exits=tuple(relinked(way, ("rooms", r, "exits", e)) for e, way in enumerate(room.exits))
        )
        for r, room in enumerate(location.rooms)
    )
    return replace(location, rooms=tuple(rooms))
