"""Map files, told apart by content: Universal VTT, Watabou, donjon JSON and TSV, and Tenfoot's own plans.

`read_map(data, name)` and `load_map(name_or_path)` give a map and its picture, if it has one, or refuse.
`looks_like_map` and `counts` serve `tenfoot check`. Only reading a map imports numpy and shapely.
"""

import json
import re
from collections.abc import Callable
from importlib import import_module
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import msgspec

from tenfoot.errors import Refused, unknown
from tenfoot.files import finding
from tenfoot.model.base import slug
from tenfoot.model.complaints import complaint
from tenfoot.model.contents import Rooms
from tenfoot.model.layout import Layout
from tenfoot.model.location import Location
from tenfoot.model.map import MAX_MAP_BYTES, Map, Picture

_FORMATS = "Tenfoot reads Universal VTT (.dd2vtt, .uvtt), Watabou's JSON export, and donjon's JSON or TSV."
# Each reader's module, by a key that only its format has.
_READERS = {
    "resolution": ("uvtt", "Universal VTT"),
    "line_of_sight": ("uvtt", "Universal VTT"),
    "rects": ("watabou", "Watabou"),
    "cell_bit": ("donjon", "donjon"),
    "tenfoot_map": ("plan", "Tenfoot"),
}
_MAP_KEY = re.compile(rf'"(?:{"|".join(_READERS)})"\s*:'.encode())
_TSV_CELL = re.compile(rb'(?:\t"?(?:F|D[SP]?[TBLR])"?(?:\t|\r|\n|\Z))|\A(?:F\t)')
_MOST_BYTES_BESIDES_THE_PICTURE = 40_000_000
_MOST_VALUES = 2_500_000


class LoadedMap(NamedTuple):
    map: Map
    picture: Picture | None = None


def _as_utf8(data: bytes) -> bytes:
    encoding = json.detect_encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding, errors="replace").encode()


def _is_json(data: bytes) -> bool:
    return data[:4096].lstrip().startswith(b"{")


def _is_tsv(data: bytes) -> bool:
    head = data[:1_000_000]
    return not _is_json(head) and b"\0" not in head and b": " not in head and bool(_TSV_CELL.search(head))


def is_tracing(data: bytes) -> bool:
    return _is_json(data) and b'"tenfoot_tracing"' in data[:100]


def looks_like_map(data: bytes) -> bool:
    """Whether this is meant as a map, sound or broken, rather than a location, party or house rules."""
    data = _as_utf8(data)
    return is_tracing(data) or bool(_MAP_KEY.search(data)) if _is_json(data) else _is_tsv(data)


def read_map(
    data: bytes, name: str, beside: Callable[[str], bytes] | None = None, key: Rooms = ()
) -> LoadedMap:
    """`name` is the file's, for messages and for a map with no title. Nothing is opened.

    A tracing needs the file `beside` it that it lies on, and takes doors from the written `key`.
    """
    name = PureWindowsPath(name).name[:100] or "The map"
    title = PureWindowsPath(name).stem.strip() or "Map"
    try:
        _check_size(len(data))
        plan, picture = (
            _traced(data, title, beside, key) if is_tracing(data) else _read(_as_utf8(data), title)
        )
        # A save must be able to read back whatever is let in here.
        return LoadedMap(msgspec.msgpack.decode(msgspec.msgpack.encode(plan), type=Map), picture)
    except msgspec.ValidationError as error:
        raise Refused(f"{name}: The map is past one of Tenfoot's limits. {complaint(error)}") from None
    except Refused as refusal:
        raise Refused(f"{name}: {refusal}") from None


def _traced(data: bytes, title: str, beside: Callable[[str], bytes] | None, key: Rooms) -> LoadedMap:
    from tenfoot.files.maps import tracings

    if beside is None:
        raise Refused("It is a tracing, without its picture. Export its location as one file instead.")
    return tracings.map_of(tracings.read_tracing(data), title, beside, key)


def _check_size(size: int) -> None:
    if size > MAX_MAP_BYTES:
        raise Refused(f"It is over {MAX_MAP_BYTES // 10**6} MB. Export it with fewer pixels to the square.")


def _read(data: bytes, title: str) -> tuple[Map, Picture | None]:
    if _is_tsv(data):
        from tenfoot.files.maps import donjon_tsv

        return donjon_tsv.read(data, title), None
    if not _is_json(data):
        raise Refused(f"{_what_it_is(data)} {_FORMATS}")
    format_name = "map"
    try:
        if data.count(b",") > _MOST_VALUES:
            raise Refused(f"It holds over {_MOST_VALUES:,} values. Export a smaller part of the map.")
        parts = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
        if len(data) - len(parts.get("image", b"")) > _MOST_BYTES_BESIDES_THE_PICTURE:
            raise Refused("It holds over 40 MB besides its picture. Export a smaller part of the map.")
        key = next((key for key in _READERS if key in parts), None)
        if key is None:
            raise Refused(f"It is JSON, but no kind of map that is known here. {_FORMATS}")
        module, format_name = _READERS[key]
        read: tuple[Map, Picture | None] = import_module(f"{__name__}.{module}").read(data, title)
    except msgspec.ValidationError as error:
        raise Refused(f"It is not a sound {format_name} file. {complaint(error)} Export it again.") from None
    except (msgspec.DecodeError, RecursionError):
        raise Refused("It is damaged or cut short. Export or download it again.") from None
    except UnicodeDecodeError:
        raise Refused("Its text is not UTF-8. Export it again, or save it as UTF-8.") from None
    return read


def _what_it_is(data: bytes) -> str:
    if not data.strip():
        return "It is empty."
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8", b"%PDF")):
        return "It is only a picture, with no walls or doors: `tenfoot map trace` finds those."
    if data.startswith((b"PK", b"\x1f\x8b")):
        return "It is an archive: unpack it first."
    if _MAP_KEY.search(data):
        return "It has other text before the map's opening “{”: take that out."
    if re.search(rb"[,;]F[,;]", data[:100_000]):
        return "It looks like a donjon grid saved with commas or semicolons: save it with tabs."
    return "It is not a map."


def bundled_maps() -> list[str]:
    return list(finding.bundled("map"))


def load_map(name_or_path: str | PathLike[str]) -> LoadedMap:
    """A bundled map by name, or a map file."""
    bundled = finding.bundled("map").get(slug(name_or_path)) if isinstance(name_or_path, str) else None
    path = bundled or Path(name_or_path)
    if not (path.suffix or len(path.parts) > 1 or path.exists()):
        raise Refused(unknown("map file or bundled map", str(name_or_path), bundled_maps()))
    return read_map(map_bytes(path), path.name, lambda name: map_bytes(path.with_name(name)))


def map_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Refused(f"There is no map file at {path}.")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


def counts(plan: Map) -> dict[str, int | list[float]]:
    """What `tenfoot check --json` reports."""
    layout = Layout(Location(plan.name), plan)
    hazards = layout.hazards.values()
    return {
        "squares": [int(size) if size == int(size) else size for size in plan.squares],
        "doors": len(plan.doors),
        "secret_doors": len(layout.secret_doors),
        "locked_doors": sum(hazard.kind == "lock" and hazard.where in plan.doors for hazard in hazards),
        "lights": len(plan.lights),
        "rooms": len(plan.rooms),
        "traps": sum(hazard.kind == "trap" for hazard in hazards),
        "walls": len(plan.walls),
    }
