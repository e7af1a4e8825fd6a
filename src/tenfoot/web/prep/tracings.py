"""The map of a location in Prep. Each change is written to its tracing's file before it is shown."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from math import dist
from pathlib import Path
from threading import Lock

import msgspec
from msgspec.structs import replace

from tenfoot import disk, tracing
from tenfoot.errors import Refused
from tenfoot.files import load_location, maps
from tenfoot.files.maps.numbering import renumbered
from tenfoot.files.maps.traced import with_doors_of
from tenfoot.files.maps.tracings import TracingFile, read_tracing
from tenfoot.files.maps.written_doors import with_doors_named
from tenfoot.files.named import File
from tenfoot.files.packing import MAPS, TRACING, source_name
from tenfoot.files.shelf import free_name
from tenfoot.hashing import blake2b
from tenfoot.model.layout import Layout
from tenfoot.model.map import Point, is_picture
from tenfoot.sight.backdrop import open_picture
from tenfoot.sight.scene import Scene
from tenfoot.tracing import Grid, Sheet, Tracing
from tenfoot.tracing.sheet import Progress
from tenfoot.web.prep import boards, map_tools
from tenfoot.web.prep.boards import Board, Played, Sketch, Walk
from tenfoot.web.prep.map_tools import Stroke

_VERSIONS_KEPT = 1000
_STAND_IN_SQUARES = 50

_one_change = Lock()
_one_picture = Lock()
_versions: dict[str, TracingFile] = {}
"""What Undo can go back to. Versions share their areas, so each costs little."""
_sheets: dict[str, Sheet] = {}


class PrepMap:
    """A location's map: a tracing, or another map file, which gets a tracing at its first tap."""

    def __init__(self, location: Path, written: str) -> None:
        found = File.at(location).map_named(written)
        if not (found and found.path):
            raise Refused(f"There is no map “{written[:100]}”.")
        self.location, self.written, self.path = location, written, found.path
        with self.path.open("rb") as file:
            self.is_own = maps.is_tracing(file.read(100))
        self.work = _remembered(found.map_bytes()) if self.is_own else TracingFile(1)
        self.source = self.path.with_name(self.work.source) if self.work.source else self.path

    def board(self) -> Board:
        work, for_players = self.work, self.work.for_players
        if work.tracing:
            drawing, has_picture = boards.of_tracing(work.tracing, bool(work.source)), bool(work.source)
        else:
            (plan, picture), given = _map_file(self.source), [each.number for each in work.numbers]
            given += [room.number for room in plan.key if plan.format == "tenfoot"]
            drawing = boards.of_map(renumbered(plan, work.numbers), picture.box if picture else None, given)
            has_picture, for_players = picture is not None, not plan.secret_picture
        version = _keep_in_mind(work, msgspec.json.encode(work))
        picture_name = f"{self.source.name}-{_changed(self.source)}" if has_picture else ""
        return Board(self.written, version, picture_name, work.scaled, for_players, drawing)

    def picture(self) -> tuple[bytes, str]:
        if self.work.tracing and is_picture(data := maps.map_bytes(self.source)):
            return data, open_picture(data)[1]
        if not self.work.tracing and (picture := _map_file(self.source).picture):
            return picture.data, picture.media_type
        raise Refused("This map has no picture.")

    def is_shared(self) -> bool:
        """Whether another location names this map too, as a copy does. Its file may have mistakes."""
        for other in self.location.parent.glob("*.y*ml"):
            with suppress(OSError):
                if other != self.location and self.written.encode() in other.read_bytes():
                    return True
        return False

    def as_played(self, page: Tracing) -> Tracing:
        with suppress(Refused):  # A text with mistakes has no say until they are mended.
            return with_doors_of(page, load_location(self.location, alone=True).rooms)
        return page

    def played(self) -> Played:
        if not (page := self.work.tracing):
            return Played([], self._with_the_texts_secrets())
        page = self.as_played(page)
        ways = [Walk(way.room, way.to, way.feet, way.kind) for way in tracing.exits(page)]
        return Played(ways, boards.of_tracing(page, bool(self.work.source)))

    def _with_the_texts_secrets(self) -> Sketch | None:
        """A map file's drawing, with the doors that the text makes secret."""
        with suppress(Refused):
            location = load_location(self.location, alone=True)
            plan = renumbered(_map_file(self.source).map, self.work.numbers)
            secret = set(Layout(location, with_doors_named(plan, location.rooms)).secret_doors.values())
            drawing = self.board().drawing
            doorways = [
                replace(each, kind="secret") if key in secret else each
                for key, each in zip(plan.doors, drawing.doorways, strict=True)
            ]
            return replace(drawing, doorways=doorways)
        return None

    def save(self) -> Board:
        """A map file, or a tracing that another location uses too, is left as it is for a new tracing."""
        if not self.is_own:
            return _begun(self.location, self.work, maps.map_bytes(self.source), self.source.name)
        if self.is_shared():
            return _begun(self.location, self.work, b"", "")
        board = self.board()
        _write(self.path, msgspec.json.encode(self.work))
        return board

    def sheet(self) -> Sheet:
        return _sheet(self.source.name, lambda: maps.map_bytes(self.source))


def struck(location: Path, written: str, stroke: Stroke) -> Board:
    with _one_change:
        current = PrepMap(location, written)
        if page := current.work.tracing:
            current.work = map_tools.traced(current.work, page, stroke, current.sheet)
            if stroke.tool == "erase":
                _refuse_the_texts_door(page, current.as_played(page), stroke.points[0])
        else:
            current.work = map_tools.numbered(
                current.work, _scene(current.source, _changed(current.source)), stroke
            )
        return current.save()


def renumber(location: Path, written: str, old: str, new: str) -> str:
    """What the location's file should now say. A number that is on the map already stays where it is."""
    with _one_change:
        current = PrepMap(location, written)
        if (before := current.work).tracing:
            current.work = replace(before, tracing=map_tools.renumbered_areas(before.tracing, old, new))
        else:
            plan = _map_file(current.source).map
            current.work = replace(
                before, numbers=map_tools.renumbered_places(plan, before.numbers, old, new)
            )
        return written if current.work == before else current.save().map


def _refuse_the_texts_door(page: Tracing, played: Tracing, at: Point) -> None:
    """The tracing has no such door, so the eraser would take the room under it."""

    def has_door(each: Tracing) -> bool:
        near = (it for it in tracing.openings(each) if dist(it.at, at) < each.grid.square / 2)
        return any(it.kind != "open" for it in near)

    if has_door(played) and not has_door(page):
        raise Refused("That door comes from the text. Change its exit under Rooms.")


def restored(location: Path, written: str, version: str, over: str) -> Board:
    with _one_change:
        current = PrepMap(location, written)
        if not current.is_own or _version(msgspec.json.encode(current.work)) != over:
            raise Refused(
                "The map has been changed in another tab, so that was not undone. Reload this page."
            )
        if current.is_shared():
            raise Refused("That step is from before the dungeon was copied. Use the eraser.")
        if (work := _versions.get(version)) is None or work.source != current.work.source:
            raise Refused("That step is too far back to be undone. Use the eraser.")
        current.work = work
        _write(current.path, msgspec.json.encode(work))
        return current.board()


def dropped(location: Path, written: str, data: bytes, name: str, progress: Progress) -> Board:
    """A new tracing, beside the last. Another version of its picture keeps what was traced."""
    if not is_picture(data) and (maps.looks_like_map(data) or name.lower().endswith("vtt")):
        progress(0.3, "Reading the map")
        maps.read_map(data, name)
        return _begun(location, TracingFile(1), data, name)
    sheet = _sheet(source_name(data, name), lambda: data, progress)
    stand_in = Grid(max(4, max(sheet.size) / _STAND_IN_SQUARES), drawn=False)
    work = TracingFile(1, tracing=Tracing(sheet.size, sheet.grid or stand_in), scaled=sheet.grid is not None)
    if _fits(last := _last_work(location, written), sheet):
        work = replace(last, for_players=False)
    return _begun(location, work, data, name)


def blank(location: Path) -> Board:
    return _begun(location, TracingFile(1, tracing=tracing.blank()), b"", "")


def _fits(work: TracingFile, sheet: Sheet) -> bool:
    if not (work.tracing and work.tracing.areas and work.tracing.size == sheet.size):
        return False
    old, new = work.tracing.grid, sheet.grid
    return not (new and old.drawn) or (
        abs(new.square / old.square - 1) < 0.01 and abs(new.angle - old.angle) < 0.5
    )


def _last_work(location: Path, written: str) -> TracingFile:
    try:
        return PrepMap(location, written).work
    except Refused:
        return TracingFile(1)


def _begun(location: Path, work: TracingFile, source: bytes, name: str) -> Board:
    folder = location.parent
    if source:
        work = replace(work, source=source_name(source, name))
        _write(folder / MAPS / work.source, source)
    written = free_name(location.stem, TRACING, lambda name: (folder / name).exists(), MAPS)
    _write(folder / written, msgspec.json.encode(work))
    return PrepMap(location, written).board()


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(path, data)
    except OSError as error:
        raise Refused(f"{path} cannot be saved: {error.strerror}.") from None


def _version(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def _remembered(data: bytes) -> TracingFile:
    return _versions.get(_version(data)) or read_tracing(data)


def _keep_in_mind(work: TracingFile, data: bytes) -> str:
    _versions[version := _version(data)] = work
    for old in list(_versions)[:-_VERSIONS_KEPT]:
        _versions.pop(old, None)
    return version


def _sheet(name: str, read: Callable[[], bytes], progress: Progress = lambda share, doing: None) -> Sheet:
    """A picture that is made ready is large, so only the last is kept."""
    with _one_picture:
        if name not in _sheets:
            _sheets.clear()
            _sheets[name] = Sheet(read(), progress)
        return _sheets[name]


def _changed(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        raise Refused(f"{path} is missing. Put it back, or drop the map here again.") from None


def _map_file(path: Path) -> maps.LoadedMap:
    return _read_once(path, _changed(path))


@lru_cache(1)
def _read_once(path: Path, changed: int) -> maps.LoadedMap:
    return maps.load_map(path)


@lru_cache(1)
def _scene(path: Path, changed: int) -> Scene:
    return Scene(_read_once(path, changed).map)
