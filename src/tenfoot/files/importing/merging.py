"""Pasting again. What the text changed is taken, and what the DM changed is kept.

`Location.pasted` remembers the last paste as fingerprints: for each room, one of each paragraph, exit and
so on, led by a letter for its field. A part whose fingerprint is there is as the text gave it.
"""

from base64 import b32encode
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tenfoot.files.importing.checks import Check, hazard_key
from tenfoot.files.importing.lines import clipped, split_paragraphs
from tenfoot.files.values import free_key
from tenfoot.hashing import blake2b
from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Hazard, Room
from tenfoot.model.location import Location
from tenfoot.model.tables import WANDERING, Row, Table

_LETTERS = {
    **{"name": "m", "size": "z", "light": "l", "say": "s", "note": "n", "exits": "x", "occupants": "o"},
    **{"treasure": "t", "hazard": "h", "table": "r"},
}
_NOTES = "notes"
LEVELS = "levels"
"""The key under which `pasted` names the levels whose rooms are numbered as in the text."""
ELSEWHERE = "elsewhere"
"""The key under which `pasted` names the rooms that were moved to another level."""
# For each list of a room: what makes two entries the same one, and the field of a check that offers it.
_LISTS: dict[str, tuple[Callable[[Any], str], str]] = {
    "exits": (lambda way: way.to, "exit"),
    "occupants": (lambda kind: kind.creature, "occupant"),
    "treasure": (lambda item: item.name, "treasure"),
}


def _print(field: str, value: Any) -> str:
    """Spacing counts for nothing, as a file's own layout may change it."""
    data = b" ".join(msgspec.json.encode(value.split() if isinstance(value, str) else value).split())
    return _LETTERS[field] + b32encode(blake2b(data, digest_size=3).digest()).decode().rstrip("=").lower()


def _parts(room: Room, field: str) -> Sequence[Any]:
    value = getattr(room, field)
    return (
        split_paragraphs(value)
        if field in ("say", "note")
        else value
        if field in _LISTS
        else [value] * bool(value)
    )


def _by_room(hazards: dict[str, Hazard]) -> dict[str, dict[str, Hazard]]:
    rooms: dict[str, dict[str, Hazard]] = {}
    for key, hazard in hazards.items():
        rooms.setdefault(slug(hazard.where), {})[key] = hazard
    return rooms


def _table_print(table: Table) -> str:
    """A patrol's key depends on what else the location holds, so it is left out."""
    return _print(
        "table", [table.roll, [(row.low, row.high, replace(row.result, patrol="")) for row in table.rows]]
    )


def fingerprints(location: Location) -> dict[str, str]:
    hazards = _by_room(location.hazards)
    prints = {}
    for room in location.rooms:
        key = slug(room.number)
        fields = [field for field in _LETTERS if hasattr(room, field)]
        own = list(dict.fromkeys(_print(field, part) for field in fields for part in _parts(room, field)))
        prints[key] = (
            " ".join(own + [_print("hazard", each) for each in hazards.get(key, {}).values()]) or "empty"
        )
    prints |= {f"table-{key}": _table_print(table) for key, table in location.tables.items()}
    if location.secret:
        prints[_NOTES] = " ".join(
            dict.fromkeys(_print("note", part) for part in split_paragraphs(location.secret))
        )
    return prints


class Merge:
    """`mine` is the location as the DM has it, and `theirs` is what the new text gives."""

    def __init__(self, mine: Location, theirs: Location) -> None:
        self.mine, self.theirs = mine, theirs
        self.prints = fingerprints(theirs)
        self.checks: list[Check] = []
        self.added: list[str] = []
        self.updated: list[str] = []
        self.elsewhere = self.base(ELSEWHERE) - {slug(room.number) for room in mine.rooms}
        self.level_of = {slug(x.to): x.location for room in mine.rooms for x in room.exits if x.location}

    def base(self, key: str) -> set[str]:
        return set(self.mine.pasted.get(key, "").split())

    def location(self) -> Location:
        rooms = self._rooms()
        # Only a paste of the whole adventure shows that notes were taken out of it.
        whole = all(key in self.prints for key in self.mine.pasted if key not in (_NOTES, LEVELS, ELSEWHERE))
        mine, theirs = split_paragraphs(self.mine.secret), split_paragraphs(self.theirs.secret)
        notes = _merged("note", mine, theirs, self.base(_NOTES), removing=whole)
        pasted = self.mine.pasted | self.prints | self.theirs.pasted
        if self.elsewhere:
            pasted[ELSEWHERE] = " ".join(sorted(self.elsewhere))
        if not whole and _NOTES in pasted:
            pasted[_NOTES] = " ".join(sorted(self.base(_NOTES) | set(pasted[_NOTES].split())))
        merged = replace(self.mine, rooms=rooms, hazards=self._hazards(rooms), secret="\n\n".join(notes))
        return self._with_tables(replace(merged, pasted=pasted))

    def _rooms(self) -> tuple[Room, ...]:
        rooms = {slug(room.number): room for room in self.mine.rooms}
        fresh = {slug(room.number): room for room in self.theirs.rooms}
        # A new level starts with one blank room, which would stay ahead of a text that numbers from 9.
        if fresh and list(rooms.values()) == [Room("1")] and "1" not in fresh and not self.mine.hazards:
            rooms = {}
        before = list(rooms)
        # A new room is on the level of the one before it in the text, or else each level would take it.
        is_away = next((key not in rooms for key in fresh if key in rooms or key in self.elsewhere), False)
        for key, room in fresh.items():
            is_away = key in self.elsewhere or (is_away and key not in rooms)
            if key in rooms:
                merged = self._room(rooms[key], room, self.base(key))
                self.updated += [room.number] * (merged != rooms[key])
                rooms[key] = merged
            elif self.mine.pasted.get(key) == self.prints[key]:
                continue
            elif is_away:
                news = "has changed, and is on" if key in self.elsewhere else "is new, and goes with"
                self.checks.append(Check("", f"{room.label} {news} another level. Paste the text there too."))
                self.elsewhere.add(key)
            else:
                rooms[key] = room
                self.added.append(room.number)
        gone = (fresh.keys() | self.elsewhere) - rooms.keys()
        order = _woven(before, [key for key in fresh if key in rooms])
        return tuple(self._without_ways_to(gone, rooms[key]) for key in order)

    def _without_ways_to(self, gone: set[str], room: Room) -> Room:
        """The text may still lead to a room that the DM has deleted, or moved to another level."""
        exits = []
        for way in map(self._across_levels, room.exits):
            if way.location or slug(way.to) not in gone:
                exits.append(way)
            elif slug(way.to) in self.elsewhere:
                question = f"The text has an exit to {way.to}, on another level. Add it from either end."
                self.checks.append(Check(room.number, question))
        return replace(room, exits=tuple(exits))

    def _across_levels(self, way: Exit) -> Exit:
        if way.location or slug(way.to) not in self.elsewhere:
            return way
        return replace(way, location=self.level_of.get(slug(way.to), ""))

    def _room(self, mine: Room, theirs: Room, base: set[str]) -> Room:
        changes: dict[str, Any] = {}
        for field in ("name", "size", "light"):
            own, new = getattr(mine, field), getattr(theirs, field)
            if own != new and _print(field, new) not in base:
                if not own or _print(field, own) in base:
                    changes[field] = new
                elif new:
                    self.checks.append(
                        Check(mine.number, f"The text has another {field}. Yours is kept.", str(new))
                    )
        for field, (identity, offered) in _LISTS.items():
            own = getattr(mine, field)
            edited = {identity(part) for part in own if _print(field, part) not in base}
            clashes = [
                part for part in getattr(theirs, field) if identity(part) in edited and part not in own
            ]
            changes[field] = tuple(
                _merged(field, own, [p for p in getattr(theirs, field) if p not in clashes], base)
            )
            for part in clashes:
                if _print(field, part) not in base:
                    check = Check(
                        mine.number, f"You and the text both changed this {offered}.", identity(part)
                    )
                    taken = self._across_levels(part) if field == "exits" else part
                    self.checks.append(replace(check, offer="Take the text’s", **{offered: taken}))
        return replace(mine, **changes, **self._words(mine, theirs, base))

    def _words(self, mine: Room, theirs: Room, base: set[str]) -> dict[str, str]:
        say, note = _parts(mine, "say"), _parts(mine, "note")
        new_say, new_note = _parts(theirs, "say"), _parts(theirs, "note")
        # If the DM cut or reworded a paragraph that the text now rewords, the cut may have been a secret.
        gone = {each for each in base if each[0] == _LETTERS["say"]} - {
            _print("say", p) for p in (*say, *new_say)
        }
        unseen = [part for part in new_say if part not in say and _print("say", part) not in base]
        held = [part for part in unseen if gone or (part in note and _print("note", part) not in base)]
        for part in held:
            question = "The text changed what is read aloud, and so did you. Read this too?"
            self.checks.append(Check(mine.number, question, clipped(part, 300), "Read it aloud", aloud=part))
        merged = {
            "say": _merged("say", say, [part for part in new_say if part not in held], base),
            "note": _merged("note", note, [*new_note, *held], base),
        }
        return {side: "\n\n".join(parts) for side, parts in merged.items() if parts != _parts(mine, side)}

    def _hazards(self, rooms: Sequence[Room]) -> dict[str, Hazard]:
        """A trap keeps its key through a change, so that what was found stays found."""
        hazards = dict(self.mine.hazards)
        own, fresh = _by_room(hazards), _by_room(self.theirs.hazards)
        for where in [slug(room.number) for room in rooms if slug(room.number) in self.prints]:
            base, here, new = self.base(where), own.get(where, {}), fresh.get(where, {})
            for key, hazard in here.items():
                if _print("hazard", hazard) in base and hazard not in new.values():
                    del hazards[key]
            for key, hazard in new.items():
                if _print("hazard", hazard) in base or hazard in here.values():
                    continue
                if key in hazards and key in here:
                    question = f"You and the text both changed “{hazard.name}”. Yours is kept."
                    self.checks.append(Check(hazard.where, question, clipped(hazard.note, 300)))
                else:
                    hazards[hazard_key(hazard, hazards)] = hazard
        return hazards

    def _with_tables(self, location: Location) -> Location:
        tables, patrols = dict(location.tables), dict(location.patrols)
        for key, table in self.theirs.tables.items():
            base, new = self.base(f"table-{key}"), _table_print(table)
            own = _table_print(tables[key]) if key in tables else None
            if new in base or new == own:
                continue
            if own and (own not in base or not self._revises(tables[key], table)):
                if new in map(_table_print, tables.values()):
                    continue
                place = free_key(f"{key}-pasted", tables)
                check = Check("", f"Your table “{key}” is kept, and the text’s is “{place}”.")
                if key == WANDERING:
                    check = replace(check, offer="Make it the wandering table", wandering=place)
                self.checks.append(check)
                key = place
            known = {row.result.note: row.result.patrol for row in tables[key].rows} if key in tables else {}
            rows = []
            for row in table.rows:
                if kind := self.theirs.patrols.get(row.result.patrol):
                    same = known.get(row.result.note) or next((k for k in patrols if patrols[k] == kind), "")
                    name = same or free_key(row.result.patrol, patrols)
                    patrols.setdefault(name, kind)
                    row = Row(row.low, row.high, replace(row.result, patrol=name))
                rows.append(row)
            tables[key] = Table(table.roll, tuple(rows))
        return replace(location, tables=tables, patrols=patrols)

    def _revises(self, old: Table, new: Table) -> bool:
        """Whether a table is a new version of the one with its name, and not another level's or book's."""
        same = {row.result.note for row in old.rows} & {row.result.note for row in new.rows}
        rooms_again = any(slug(room.number) in self.mine.pasted for room in self.theirs.rooms)
        return rooms_again or 2 * len(same - {""}) >= len(old.rows)


def _merged(
    field: str, mine: Sequence[Any], theirs: Sequence[Any], base: set[str], removing: bool = True
) -> list[Any]:
    own = [_print(field, part) for part in mine]
    new = [_print(field, part) for part in theirs]
    parts = dict(zip(new + own, [*theirs, *mine], strict=True))
    in_text, in_own = set(new), set(own)
    kept = [each for each in own if each in in_text or each not in base or not removing]
    return [
        parts[each] for each in _woven(kept, [each for each in new if each in in_own or each not in base])
    ]


def _woven(mine: list[str], theirs: list[str]) -> list[str]:
    """`mine` in its order. Each new entry of `theirs` goes before the known one that follows it there."""
    known = set(mine)
    ahead: dict[str, list[str]] = {}
    waiting: list[str] = []
    for key in theirs:
        if key in known:
            ahead.setdefault(key, []).extend(waiting)
            waiting = []
        else:
            waiting.append(key)
    return [each for key in mine for each in (*ahead.pop(key, ()), key)] + waiting
