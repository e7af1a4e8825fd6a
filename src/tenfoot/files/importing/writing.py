"""An imported location as the YAML that a DM would write."""

import textwrap
from collections.abc import Iterator
from typing import Any

import msgspec

from tenfoot.files import read_location, writing
from tenfoot.files.editing import Edit, FileDraft
from tenfoot.files.locations import File, written_in
from tenfoot.model.base import slug
from tenfoot.model.contents import Room
from tenfoot.model.location import Location
from tenfoot.model.tables import Table

FIRST_LINES = {"procedure": "orc-shrine", "pacing": "full-session"}

_COMMENTS = {
    "go_anywhere": "The text may not give every exit, so the party can be sent to any room.",
    "to_check": "Guesses that Prep asks you about. They play no part in a game.",
    "pasted": "How the text stood, so that pasting it again keeps your edits. Leave this as it is.",
}


def location_yaml(location: Location) -> str:
    """A new file for a location that was just imported."""
    head = writing.block({"name": location.name} | FIRST_LINES, 0)
    return head + "\n" + "".join(_section(key, value) for key, value in _data(location).items() if value)


def as_written(source: bytes, name: str = "location") -> Location:
    """What to paste into. Unlike a location that is read for play, it names its levels as its file does."""
    return written_in(File(name, data=source)).location


def updated_yaml(source: bytes, location: Location, name: str = "location") -> str:
    """A location's file with what importing or a check has changed. Other keys stay as typed."""
    draft = FileDraft(source, name)
    before, after, written = _data(as_written(source, name)), _data(location), draft.data()
    # A trap that is written in its room is a hazard here, so those two keys are then written together.
    together = ("rooms", "hazards")
    if any(after[key] != before[key] for key in together) and _has_traps_in_rooms(draft):
        before |= dict.fromkeys(together)
    # A row of text brings its patrol unnamed. Once the row is written in full, the patrol needs its entry.
    for key, table in location.tables.items():
        if after["tables"][key] != before["tables"].get(key):
            for patrol in set(_patrols_in(table)) - set(map(slug, written.get("patrols") or ())):
                before["patrols"].pop(patrol, None)
    added = ""
    for key, value in after.items():
        if key in ("tables", "patrols"):
            # One at a time, as the others may be borrowed, or hold what no import would write.
            changed = {entry: item for entry, item in value.items() if item != before[key].get(entry)}
            spelled = {slug(entry): entry for entry in written.get(key) or ()}
            if spelled:
                draft.apply(*(Edit("set", (key, spelled.get(k, k)), item) for k, item in changed.items()))
                draft.apply(*(Edit("remove", (key, typed)) for k, typed in spelled.items() if k not in value))
            elif changed:
                draft.apply(Edit("remove", (key,)))
                added += _section(key, changed)
        elif value != before[key]:
            draft.apply(Edit("remove", (key,)))
            added += _section(key, value) if value else ""
    text = draft.text
    for comment in _COMMENTS.values():
        text = text.replace(f"# {comment}\n", "") if comment in added else text
    text = text.rstrip("\n") + "\n" + added
    read_location(text.encode(), name, alone=True)
    return text


def _has_traps_in_rooms(draft: FileDraft) -> bool:
    rooms = dict(draft.outline()["pairs"]).get("rooms") or ()
    return any("traps" in dict(room["pairs"]) for room in rooms)


def _patrols_in(table: Table) -> Iterator[str]:
    for row in table.rows:
        yield row.result.patrol
        yield from _patrols_in(row.result.table) if row.result.table else ()


def _data(location: Location) -> dict[str, Any]:
    """The keys that importing can change, as they are written."""
    return {
        "goals": [_plain(goal) if goal.steps else goal.name for goal in location.goals],
        "go_anywhere": location.go_anywhere,
        "rooms": [_room(room) for room in location.rooms],
        "hazards": _plain(location.hazards),
        "tables": {key: _table(table) for key, table in location.tables.items()},
        "patrols": _plain(location.patrols),
        "secret": location.secret,
        "pasted": location.pasted,
    }


def with_section(text: str, key: str, value: Any) -> str:
    """A file's text, which lacks that key, with it at the end unless it is empty."""
    text = text.replace(f"# {_COMMENTS[key]}\n", "") if key in _COMMENTS else text
    return text.rstrip("\n") + "\n" + (_section(key, value) if value else "")


def _section(key: str, value: Any) -> str:
    comment = f"# {_COMMENTS[key]}\n" if key in _COMMENTS else ""
    return f"\n{comment}{key}{_after_key(value, 0)}\n"


def _plain(value: Any) -> Any:
    value = msgspec.to_builtins(value)
    if isinstance(value, dict):
        return {
            key: _number(item) if key in ("number", "to", "where") else _plain(item)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _number(text: Any) -> Any:
    return (
        int(text) if isinstance(text, str) and text.isascii() and text.isdigit() and text[0] != "0" else text
    )


def _room(room: Room) -> dict[str, Any]:
    data: dict[str, Any] = _plain(room)
    if len(room.size) == 2:
        data["size"] = "x".join(map(str, data["size"]))
    elif room.size:
        data["size"] = f"{data['size'][0]} sq ft"
    return data


def _table(table: Table) -> dict[str, Any]:
    rows: dict[str, Any] = {"roll": table.roll}
    for row in table.rows:
        span = (
            row.low if row.high == row.low else f"{row.low}+" if row.high is None else f"{row.low}-{row.high}"
        )
        nested = {"table": _table(row.result.table)} if row.result.table else {}
        rows[str(span)] = (_plain(row.result) | nested) or None
    return rows


def _after_key(value: Any, column: int) -> str:
    indent = "\n" + " " * (column + 2)
    if isinstance(value, str) and (len(value) > writing.WIDTH - 20 or "\n" in value):
        lines = value.split("\n")
        if all(line.isprintable() and line == line.strip() for line in lines) and lines[0] and lines[-1]:
            if len(lines) == 1 and "  " not in value:
                return ": >-" + "".join(indent + line for line in _folded(value, column))
            return ": |-" + "".join(indent + line if line else "\n" for line in lines)
    if _fits_a_line(value) and (column or not writing.is_group(value)):
        return f": {writing.flow(value)}"
    return f":{indent}{_block(value, column + 2)}"


def _folded(text: str, column: int) -> list[str]:
    return textwrap.wrap(text, writing.WIDTH - column, break_long_words=False, break_on_hyphens=False)


def _block(value: Any, column: int) -> str:
    if isinstance(value, dict):
        lines = [writing.flow(_number(key)) + _after_key(item, column) for key, item in value.items()]
    else:
        lines = [
            "- " + (writing.flow(item) if _fits_a_line(item) else _block(item, column + 2)) for item in value
        ]
    return ("\n" + " " * column).join(lines)


def _fits_a_line(value: Any) -> bool:
    line = writing.flow(value)
    return not writing.is_group(value) or (len(line) <= writing.WIDTH - 10 and "\\n" not in line)
