"""Opening a location with all that it names: its procedure, its map, and the levels that its exits reach."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files import finding, maps, reader
from tenfoot.files.document import Node, file_bytes, parse, yaml_text
from tenfoot.files.finding import Source
from tenfoot.model.contents import Exit
from tenfoot.model.key_problems import link_problems, place_problems, room_problems, without_loose_ends
from tenfoot.model.location import MAX_LEVELS, Location
from tenfoot.model.pacing import paced
from tenfoot.model.problems import Path as Fields
from tenfoot.model.problems import refuse_first
from tenfoot.model.procedures import run_by, with_wandering

MAX_DUNGEON_BYTES = 16_000_000
MAX_DUNGEON_ROOMS = 20_000
MAX_BORROWINGS = 8

MapChoice = Source | bool | None
"""A map to play on. None is the file's own, True its optional one too, and False none."""


@dataclass(frozen=True)
class File:
    """A location's file. An upload has no `path`, and a draft has a `tree` that is parsed already."""

    name: str
    path: Path | None = None
    data: bytes | None = None
    tree: Node | None = None

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(str(path), path)

    @property
    def key(self) -> str:
        """Bytes that come with no file's name have none."""
        if self.path:
            return finding.file_key(self.path)
        name = PureWindowsPath(self.name)
        return finding.keyed(name.stem, "upload") if name.suffix else ""


def load_location(
    name_or_path: Source,
    *,
    map: MapChoice = None,
    procedure: Source | None = None,
    pacing: str | None = None,
    alone: bool = False,
) -> Location:
    """A file, or a kept or bundled name, with its map and every level that it links to.

    Each level is run by that `procedure` and `pacing`, if given, in place of its own. A location that is
    loaded `alone` has no map and no other levels, which is enough for its odds.
    """
    file = File.at(finding.find(name_or_path, "location"))
    return open_location(file, map=map, procedure=procedure, pacing=pacing, alone=alone)


def read_location(data: bytes, name: str = "location", *, alone: bool = False) -> Location:
    """An upload. It can name only what is kept or bundled."""
    return open_location(File(name, data=data), alone=alone)


def open_location(
    file: File,
    *,
    map: MapChoice = None,
    procedure: Source | None = None,
    pacing: str | None = None,
    alone: bool = False,
) -> Location:
    opening = _Opening(pacing)
    if procedure:
        opening.instead = opening.borrow(finding.find(procedure, "location"))
    return opening.alone(file) if alone else opening.whole(file, map)


def written_in(file: File) -> reader.Written:
    """What the file itself says. It opens no map or level."""
    written = _Opening().read(file)
    written.reading.finish()
    return written


class _Opening:
    """Levels are read one after another, each once, so that a circle ends and only one tree is held."""

    def __init__(self, pacing: str | None = None) -> None:
        self.pacing = pacing
        self.instead: Location | None = None
        self.procedures: dict[Path, Location | None] = {}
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
            data = file_bytes(file.path) if file.data is None and file.path else file.data or b""
            if plan := _map_in(file, data):
                return reader.Written(self._of_a_map(plan), "", "", reader.unwritten(file.name))
            if (total := self.bytes_read + len(data)) > MAX_DUNGEON_BYTES:
                limit = f"{MAX_DUNGEON_BYTES // 10**6} MB"
                raise Refused(
                    f"Linked levels can have {limit} of text in all. With {file.name}, these pass that."
                )
            self.bytes_read, tree = total, parse(yaml_text(data, file.name), file.name)

        def procedure_named(name: str) -> Location:
            return self.borrow(finding.location_named_in(file.path, name, "procedure"))

        return reader.location_in(tree, file.name, procedure_named, None if borrowed else self.instead)

    def borrow(self, path: Path) -> Location:
        real = finding.real(path)
        if real not in self.procedures:
            if list(self.procedures.values()).count(None) >= MAX_BORROWINGS:
                raise Refused(f"A procedure can be borrowed through {MAX_BORROWINGS} files at most.")
            self.procedures[real] = None
            written = self.read(File.at(path), borrowed=True)
            written.reading.finish()
            self.procedures[real] = written.location
        if (procedure := self.procedures[real]) is None:
            raise Refused(
                f"{path.name} borrows its procedure from itself, in a circle. Name one with `steps`."
            )
        return procedure

    def _of_a_map(self, loaded: maps.LoadedMap) -> Location:
        plan = loaded.map
        dungeon = with_wandering(Location(plan.name, map=plan, picture=loaded.picture), plan.patrols)
        procedure = self.instead or self.borrow(finding.bundled("location")["orc-shrine"])
        return paced(run_by(dungeon, procedure), "full-session")

    def _on_its_map(self, written: reader.Written, file: File, chosen: MapChoice) -> Location:
        location, key = written.location, "map" if written.map else "optional_map"
        if chosen and chosen is not True:
            return replace(location, **maps.load_map(chosen)._asdict())
        named = written.map or (written.optional_map if chosen else "")
        if named and chosen is not False:
            try:
                if path := finding.map_named_in(file.path, named):
                    return replace(location, **maps.load_map(path)._asdict())
            except Refused as error:
                written.reading.add([((key,), str(error))])
        return location

    def _finished(self, location: Location, file: File) -> Location:
        has_its_map = file.key in (finding.keyed(name, "bundled") for name in finding.bundled("map"))
        location = paced(location, self.pacing) if self.pacing else location
        return replace(location, file_key=file.key, rooms_give_way=has_its_map)


def _map_in(file: File, data: bytes) -> maps.LoadedMap | None:
    """The map, if that is what the file is."""
    suffix = PureWindowsPath(file.name).suffix.lower()
    if suffix in (".yaml", ".yml") or not (suffix.endswith("vtt") or maps.looks_like_map(data)):
        return None
    return maps.load_map(file.path) if file.path and file.data is None else maps.read_map(data, file.name)


def _linked(location: Location, written: reader.Written, file: File, files: dict[str, File]) -> Location:
    """Each exit names its level by key. New levels are added to `files`."""
    keys: dict[str, str] = {}

    def key_of(name: str) -> str:
        if name not in keys:
            level = File.at(finding.location_named_in(file.path, name, "level"))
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
