"""Loading and checking any file that people write, whatever its kind."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tenfoot.errors import Refused
from tenfoot.files import finding, reader, spreadsheet, values
from tenfoot.files.archive import is_archive
from tenfoot.files.document import Node, file_bytes, parse, yaml_text
from tenfoot.files.finding import Source
from tenfoot.files.locations import File, open_location
from tenfoot.files.mistakes import BadFile, Mistake
from tenfoot.files.reader import Kind
from tenfoot.files.shapes import Definitions
from tenfoot.model.base import Frozen
from tenfoot.model.house_rules import HouseRules, Patch
from tenfoot.model.party import Party


def bundled_locations() -> list[str]:
    """Their names, with the shrine first."""
    return list(finding.bundled("location"))


def bundled_games() -> list[str]:
    """Their names, with 5e first. `load_game` gives each one's title and what it is about."""
    return list(finding.bundled("game"))


def bundled_parties() -> list[str]:
    return list(finding.bundled("party"))


def location_path(name_or_path: Source) -> Path:
    return finding.find(name_or_path, "location")


def party_path(name_or_path: Source) -> Path:
    return finding.find(name_or_path, "party")


def load_party(name_or_path: Source, report: Callable[[str], object] | None = None) -> Party:
    """`report` is told which of a spreadsheet's columns were used and skipped. By default that is logged."""
    path = party_path(name_or_path)
    document, notes = _parsed(file_bytes(path), str(path))
    party = reader.party_in(document, str(path))
    for note in notes:
        (report or _log)(note)
    return party


def _log(note: str) -> None:
    import logging

    logging.getLogger("tenfoot").warning(note)


def load_house_rules(path: Source) -> Patch:
    return read_house_rules(file_bytes(Path(path)), str(path))


def read_party(data: bytes, name: str = "party") -> Party:
    """The end of the name tells a spreadsheet saved as text from YAML."""
    return reader.party_in(_document(data, name), name)


def read_house_rules(data: bytes, name: str = "house rules") -> Patch:
    return reader.house_rules_in(_document(data, name), name)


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
    path = finding.find(name_or_path, "location", "party")
    if is_archive(path):
        try:
            return Checked("location", open_location(File.at(path)))
        except BadFile as error:
            return Checked("location", mistakes=error.mistakes)
    return check_bytes(file_bytes(path), str(path), path)


def check_bytes(data: bytes, name: str, path: Path | None = None) -> Checked:
    """Tell which kind of file this is, and find every mistake in it. With no `path`, it is an upload."""
    kind = None
    try:
        document, notes = _parsed(data, name)
        # Only house rules have no key that must be there, so keys that fit nothing are judged as those.
        if (kind := reader.kind_of(document) or ("house-rules" if document.pairs else None)) is None:
            message = "This is no location (it has a `name`), party (it has `characters`) or house rules."
            return Checked(None, mistakes=(Mistake(name, 1, message),))
        if kind == "location":
            return Checked(kind, open_location(File(name, path, tree=document)))
        read = reader.party_in if kind == "party" else reader.house_rules_in
        return Checked(kind, read(document, name), notes=notes)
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


def _document(data: bytes, name: str) -> Node:
    return _parsed(data, name)[0]


def _parsed(data: bytes, name: str) -> tuple[Node, tuple[str, ...]]:
    if spreadsheet.is_sheet(data, name):
        return spreadsheet.party_sheet(data, name)
    return parse(yaml_text(data, name), name), ()
