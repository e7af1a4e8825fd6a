"""A location with its levels, procedures, maps and pictures: gathered into one file, or put in a folder."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from typing import Any

from tenfoot import disk
from tenfoot.errors import Refused
from tenfoot.files import archive, finding, maps
from tenfoot.files.editing import Edit, FileDraft
from tenfoot.files.locations import is_a_map, open_location
from tenfoot.files.named import File
from tenfoot.files.shelf import free_name
from tenfoot.hashing import blake2b

MAPS = "maps"
"""The folder, beside a location's file, that holds its tracings, pictures and map files."""
TRACING = ".tracing"
_Keys = tuple[str | int, ...]


def pack(file: File) -> bytes:
    """A game, a procedure or a map that is bundled with Tenfoot is only named."""
    return archive.packed(_Gathering(lambda name: False).files_of(file))


def unpack(file: File, folder: Path) -> Path:
    """Write it all under names that are free there, or nothing. It gives the first level's path."""

    def is_taken(name: str) -> bool:
        return any((folder / name).with_suffix(suffix).exists() for suffix in (".yaml", ".yml", TRACING))

    files, written = _Gathering(is_taken).files_of(file), []
    try:
        # The first level comes last, so that nothing is listed before all that it needs is there.
        for name, data in reversed(files.items()):
            (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                disk.write_whole(path, data, overwrite=False)
                written.append(path)
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise Refused(f"Nothing can be written in {folder}: {error.strerror}.") from None
    return folder / next(iter(files))


def source_name(data: bytes, given: str) -> str:
    """A picture or a map file is named for its bytes, so that it is kept once and never changes."""
    suffix = PureWindowsPath(given).suffix.lower()
    suffix = suffix if re.fullmatch(r"\.(png|jpe?g|webp|[a-z2]{1,3}vtt|json|tsv)", suffix) else ".map"
    return blake2b(data, digest_size=8).hexdigest() + suffix


class _Gathering:
    """Every name is made here, and each file is rewritten to use them: none is taken from the input."""

    def __init__(self, is_taken: Callable[[str], bool]) -> None:
        self.is_taken = lambda name: name in self.files or is_taken(name)
        self.files: dict[str, bytes] = {}
        self.names: dict[str, str] = {}

    def files_of(self, first: File) -> dict[str, bytes]:
        first = first.unpacked()
        open_location(first)
        self._location(first)
        return self.files

    def _reserve(self, file: File, suffix: str, folder: str = "") -> str:
        name = self.names[file.key] = free_name(
            PureWindowsPath(file.name).stem, suffix, self.is_taken, folder
        )
        self.files[name] = b""
        return name

    def _location(self, file: File) -> str:
        if file.key in self.names:
            return self.names[file.key]
        if is_a_map(file, data := file.read()):
            raise Refused(f"{PureWindowsPath(file.name).name} is a map. Name it under `map` in a location.")
        name, draft = self._reserve(file, ".yaml"), FileDraft(data, file.name)
        for keys, written in list(_names_in(draft.data())):
            if (new := self._named(file, str(keys[-1]), written)) != written:
                draft.apply(Edit("set", keys, new))
        self.files[name] = draft.text.encode()
        return name

    def _named(self, file: File, key: str, written: str) -> str:
        if key in ("location", "procedure", "game"):
            what = "level" if key == "location" else key
            named = file.game_named(written) if key == "game" else file.location_named(written, what)
            is_own = key == "location" or not _is_bundled(named)
            return self._location(named) if is_own else Path(named.name).stem
        found = file.map_named(written)
        return written if found is None else Path(found.name).stem if _is_bundled(found) else self._map(found)

    def _map(self, file: File) -> str:
        file.as_map()  # Only a sound map is copied, whatever file a location may name.
        if not maps.is_tracing(data := file.map_bytes()):
            return self._source(data, file.name)
        name, work = self._reserve(file, TRACING, MAPS), json.loads(data)
        if source := work.get("source"):
            work["source"] = self._source(file.beside(source), source).removeprefix(f"{MAPS}/")
        self.files[name] = json.dumps(work).encode()
        return name

    def _source(self, data: bytes, given: str) -> str:
        self.files[name := f"{MAPS}/{source_name(data, given)}"] = data
        return name


def _is_bundled(file: File) -> bool:
    return file.path is not None and finding.real(file.path).is_relative_to(finding.CONTENT)


def _names_in(data: Any, keys: _Keys = ()) -> Iterator[tuple[_Keys, str]]:
    """Each place where a location's text names another file."""
    if isinstance(data, str):
        is_exit = len(keys) > 3 and (keys[0], keys[2], keys[-1]) == ("rooms", "exits", "location")
        if data.strip() and (is_exit or keys in (("procedure",), ("game",), ("map",), ("optional_map",))):
            yield keys, data.strip()
    elif data:
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _names_in(value, (*keys, key))
