"""What applying a file would change in the running game."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from tenfoot.model.contents import Exit, Room
from tenfoot.model.location import Location
from tenfoot.model.party import Character, Party
from tenfoot.model.tables import Row
from tenfoot.views.wording import joined, sentence

_NOT_WRITTEN = ("pasted", "file_key", "rooms_give_way", "map", "picture", "linked")
_LABELS = {"dc": "DC", "say": "read aloud", "known_as": "name for players"}
_LONGEST_VALUE = 80

Path = tuple[str, ...]


def location_changes(playing: Location, edited: Location) -> list[str]:
    old, new = (
        {key: value for key, value in asdict(each).items() if key not in _NOT_WRITTEN}
        for each in (playing, edited)
    )
    return list(_changes(old, new, ()))


def party_changes(playing: Sequence[Character], edited: Party) -> list[str]:
    """Nobody leaves, and supplies stay."""
    sheets = {each.name.casefold(): each for each in playing}
    changes: list[str] = []
    for each in edited.characters:
        old = sheets.get(each.name.casefold())
        changes += _changes(old, each, (each.name,)) if old else [f"{each.name} joins"]
    named = [each.name.casefold() for each in edited.characters]
    before = [*sheets, *(name for name in named if name not in sheets)]
    if named != before[: len(named)]:
        changes.append(f"Marching order: {joined([each.name for each in edited.characters])} go first")
    return changes


def _changes(old: Any, new: Any, path: Path) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        yield from _changes(asdict(old), asdict(new), path)
    elif isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from _changes(old.get(key), new.get(key), path if key == "result" else (*path, str(key)))
    elif isinstance(old, tuple) and isinstance(new, tuple) and any(map(_is_part, old + new)):
        yield from _list_changes(old, new, path)
    elif isinstance(old or new, Mapping) and not (old and new):
        yield from _changes(old or {}, new or {}, path)
    elif _is_part(old) or _is_part(new):
        yield f"{_where(path)}: {'added' if old is None else 'removed' if new is None else 'replaced'}"
    else:
        yield f"{_where(path)}: {_value(old)} → {_value(new)}"


def _list_changes(old: tuple[Any, ...], new: tuple[Any, ...], path: Path) -> Iterator[str]:
    """An entry put in or taken out does not make those after it look changed."""
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        for step in range(max(end - start, new_end - new_start)):
            was = old[start + step] if start + step < end else None
            now = new[new_start + step] if new_start + step < new_end else None
            name = _name(now, new_start + step) if now else _name(was, start + step)
            yield from _changes(was, now, (*path, name))


def _name(entry: Any, index: int) -> str:
    if isinstance(entry, Row):
        return f"row {entry.low}"
    if isinstance(entry, Room):
        return entry.label
    if isinstance(entry, Exit):
        return f"to {entry.to or 'another level'}"
    return getattr(entry, "name", "") or str(index + 1)


def _is_part(value: Any) -> bool:
    return isinstance(value, Struct | Mapping)


def _where(path: Path) -> str:
    return sentence(" > ".join(_LABELS.get(key) or key.replace("_", " ") for key in path))


def _value(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ", ".join(map(_value, value)) or "nothing"
    text = "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
    return f"{text[:_LONGEST_VALUE]}…" if len(text) > _LONGEST_VALUE else text or "nothing"
