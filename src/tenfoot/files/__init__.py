"""The files that people write: locations, parties and house rules.

`load_…` takes a path or a bundled name, and `read_…` takes bytes with the name to use in messages.
"""

import logging
from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from tenfoot.errors import Refused, unknown
from tenfoot.files import reader, spreadsheet, values
from tenfoot.files.document import Node, file_bytes, parse, yaml_text
from tenfoot.files.mistakes import BadFile, Mistake
from tenfoot.files.reader import Kind
from tenfoot.files.shapes import Definitions
from tenfoot.model.base import Frozen, slug
from tenfoot.model.house_rules import HouseRules, Patch
from tenfoot.model.location import Location
from tenfoot.model.party import Party

__all__ = [
    "BadFile",
    "Checked",
    "Kind",
    "Mistake",
    "bundled_locations",
    "bundled_parties",
    "check_bytes",
    "check_file",
    "json_schema",
    "load_house_rules",
    "load_location",
    "load_party",
    "location_map",
    "location_path",
    "party_path",
    "read_house_rules",
    "read_location",
    "read_location_map",
    "read_party",
    "rule_patch",
    "sheet_notes",
]

CONTENT = Path(__file__).parent.parent / "content"

Source = str | PathLike[str]


def bundled_locations() -> list[str]:
    """Their names, with the shrine first."""
    return sorted(_bundled("locations"), key=lambda name: name != "orc-shrine")


def bundled_parties() -> list[str]:
    return list(_bundled("parties"))


def location_path(name_or_path: Source) -> Path:
    return _find(name_or_path, "location", _bundled("locations"))


def party_path(name_or_path: Source) -> Path:
    return _find(name_or_path, "party", _bundled("parties"))


def load_location(name_or_path: Source) -> Location:
    path = location_path(name_or_path)
    return read_location(file_bytes(path), str(path))


def load_party(name_or_path: Source, report: Callable[[str], object] | None = None) -> Party:
    """`report` is told which of a spreadsheet's columns were used and skipped. By default that is logged."""
    path = party_path(name_or_path)
    party = read_party(data := file_bytes(path), str(path))
    for note in sheet_notes(data, str(path)):
        (report or logging.getLogger("tenfoot").warning)(note)
    return party


def sheet_notes(data: bytes, name: str) -> tuple[str, ...]:
    """What was used and skipped, if this is a spreadsheet."""
    return _parsed(data, name)[1]


def load_house_rules(path: Source) -> Patch:
    return read_house_rules(file_bytes(Path(path)), str(path))


def read_location(data: bytes, name: str = "location") -> Location:
    return _written(data, name).location


def read_party(data: bytes, name: str = "party") -> Party:
    """The end of the name tells a spreadsheet saved as text from YAML."""
    return reader.party_in(_document(data, name), name)


def read_house_rules(data: bytes, name: str = "house rules") -> Patch:
    return reader.house_rules_in(_document(data, name), name)


def location_map(name_or_path: Source) -> Path | None:
    """The map that a location file names: a file beside it, or else a bundled one."""
    path = location_path(name_or_path)
    named = _written(file_bytes(path), str(path)).map
    if not named:
        return None
    beside = path.parent / named.replace("\\", "/")
    return beside if _is_file(beside) else _bundled("maps").get(slug(named), beside)


def read_location_map(data: bytes, name: str = "location") -> Path | None:
    """The bundled map that an uploaded location names. An upload cannot point at the DM's own files."""
    return _bundled("maps").get(slug(_written(data, name).map))


def rule_patch(dotted_key: str, value: str, over: HouseRules | None = None) -> Patch:
    """One rule, such as `lights.torch.lasts` and `2 hours`. Given the rules in force, it checks names too."""
    if not values.prose(value):
        raise Refused(f"Give {dotted_key[:60]} a value.")
    return reader.one_rule(tuple(dotted_key.split(".", 4)), value.strip()[:1000], over)


class Checked(Frozen, frozen=True, omit_defaults=False):
    """`kind` is None when the file is too broken to tell. `value` is None when there are mistakes.

    `notes` say which of a spreadsheet's columns were used and skipped.
    """

    kind: Kind | None
    value: Any = None
    mistakes: tuple[Mistake, ...] = ()
    notes: tuple[str, ...] = ()


def check_file(name_or_path: Source) -> Checked:
    path = _find(name_or_path, "location or party", _bundled("locations") | _bundled("parties"))
    return check_bytes(file_bytes(path), str(path))


def check_bytes(data: bytes, name: str) -> Checked:
    """Tell which kind of file this is, and find every mistake in it."""
    kind = None
    try:
        document = _document(data, name)
        # Only house rules have no key that must be there, so keys that fit nothing are judged as those.
        if (kind := reader.kind_of(document) or ("house-rules" if document.pairs else None)) is None:
            message = "This is no location (it has a `name`), party (it has `characters`) or house rules."
            return Checked(None, mistakes=(Mistake(name, 1, message),))
        read = {"location": read_location, "party": read_party, "house-rules": read_house_rules}[kind]
        return Checked(kind, read(data, name), notes=sheet_notes(data, name))
    except BadFile as error:
        return Checked(kind, mistakes=error.mistakes)


def json_schema(kind: Kind) -> dict[str, Any]:
    """For editors. It offers each key in its usual spelling; the reader takes more."""
    definitions: Definitions = {}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tenfoot {kind.replace('-', ' ')}",
        **reader.SHAPES[kind].schema(definitions),
        "$defs": definitions,
    }


def _written(data: bytes, name: str) -> reader.Written:
    def bundled(procedure: str) -> Location:
        if slug(procedure) not in bundled_locations():
            raise Refused(unknown("procedure", procedure, bundled_locations()))
        return load_location(_bundled("locations")[slug(procedure)])

    written = reader.location_in(_document(data, name), name, bundled)
    written.reading.finish()
    return written


def _document(data: bytes, name: str) -> Node:
    return _parsed(data, name)[0]


@lru_cache(maxsize=16)
def _parsed(data: bytes, name: str) -> tuple[Node, tuple[str, ...]]:
    if spreadsheet.is_sheet(data, name):
        return spreadsheet.party_sheet(data, name)
    return parse(yaml_text(data, name), name), ()


def _bundled(folder: str) -> dict[str, Path]:
    return {path.stem: path for path in sorted((CONTENT / folder).glob("[a-z]*.*"))}


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False


def _find(name_or_path: Source, what: str, bundled: dict[str, Path]) -> Path:
    path = Path(name_or_path)
    if _is_file(path):
        return path
    if found := bundled.get(slug(str(path)).removeprefix("the-")):
        return found
    if path.suffix or len(path.parts) > 1:
        raise Refused(
            f"There is no file {path}. Check the path, or name a bundled {what}: {', '.join(bundled)}."
        )
    raise Refused(unknown(f"file or bundled {what}", str(name_or_path), bundled))
