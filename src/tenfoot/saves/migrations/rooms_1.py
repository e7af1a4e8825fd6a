"""Format 1 knew rooms by name, kept one position for each location, and numbered rounds by the clock."""

import sqlite3
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any, NamedTuple

from msgspec import msgpack

from tenfoot.model.base import slug
from tenfoot.model.units import DAY
from tenfoot.saves.migrations.raw import UNREADABLE, put, read_part, rows

Data = dict[str, Any]


class _Level(NamedTuple):
    """`rooms` has the new key of each old one."""

    rooms: dict[str, str]
    goals: set[str]
    round_seconds: int
    word: str


def key_rooms(db: sqlite3.Connection) -> None:
    @cache
    def keyed_map(number: int) -> dict[str, str]:
        plan = read_part(db, number)
        renamed = _key_map(plan)
        put(db, "parts", number, plan)
        return renamed

    @cache
    def locations(number: int) -> dict[str, _Level]:
        return {key: _level(location) for key, location in read_part(db, number).items()}

    @cache
    def key_edits(number: int, plan: int) -> None:
        edits = read_part(db, number)
        _move_hazards(edits.get("hazards", {}), keyed_map(plan))
        put(db, "parts", number, edits)

    @cache
    def levels_of(number: int) -> dict[str, _Level]:
        contents = read_part(db, number)
        levels = dict(locations(contents["locations"]))
        for key in levels:
            if plan := contents.get(f"map/{key}"):
                key_edits(contents[f"edits/{key}"], plan)
                levels[key] = levels[key]._replace(rooms=keyed_map(plan))
        return levels

    clocks: dict[int, tuple[int, dict[str, _Level]]] = {}
    packed: dict[str, int] = {}
    for number, body in rows(db, "entries"):
        with suppress(*UNREADABLE):
            record = msgpack.decode(body)
            levels, pending = levels_of(record["contents"]), record.get("pending") or {}
            packed = packed if clocks else record["state"].get("supplies", {})
            clocks[number] = record["state"].get("midnight", 0), levels
            for state in filter(None, (record["state"], pending.get("before"))):
                _key_state(state, levels)
                state["packed"] = packed
            for logged in pending.get("events", ()):
                _name_round(logged, *clocks[number])
            put(db, "entries", number, record)
    entry_of = dict(db.execute("SELECT id, entry FROM log").fetchall())
    for number, body in rows(db, "log"):
        with suppress(*UNREADABLE):
            logged = msgpack.decode(body)
            _name_round(logged, *clocks.get(entry_of[number], (0, {})))
            put(db, "log", number, logged)


def _level(location: Data) -> _Level:
    goals = {slug(goal["name"]) for goal in location.get("goals", ())}
    return _Level(
        {}, goals, location.get("round_seconds", 60), location.get("words", {}).get("round", "minute")
    )


def _key_map(plan: Data) -> dict[str, str]:
    """Its rooms' names and notes become its key. Players knew a room by any name with no number in it."""
    old, renamed = plan.pop("rooms", {}), {}
    unused = (key for number in count(1) if (key := f"room-{number}") not in old)
    plan["rooms"], plan["key"] = {}, []
    for key, room in old.items():
        new = renamed[key] = key if key.startswith("room-") else next(unused)
        name, number = room.pop("name"), new.removeprefix("room-")
        known_as = "" if any(map(str.isdigit, name)) else name
        words = {
            "name": "" if slug(name) == new else name,
            "known_as": known_as,
            "note": room.pop("note", ""),
        }
        plan["rooms"][new] = room
        plan["key"].append({"number": number, **words})
    _move_hazards(plan.get("hazards", {}), renamed)
    return renamed


def _move_hazards(hazards: dict[str, Data], renamed: dict[str, str]) -> None:
    for hazard in hazards.values():
        _move(hazard, renamed, "where")


def _move(thing: Data, renamed: dict[str, str], *fields: str) -> None:
    for field in fields:
        if key := renamed.get(slug(thing.get(field, ""))):
            thing[field] = key


def _key_state(state: Data, levels: dict[str, _Level]) -> None:
    for thing in (*state["groups"].values(), *state.get("jobs", ())):
        _move(thing, levels[state["here"]].rooms, "place", "target")
    for key, site in state["sites"].items():
        rooms = levels[key].rooms
        if (left := site.pop("left_at", None)) is not None and key != state["here"]:
            _move(left, rooms, "place")
            site["left"] = dict.fromkeys(state["groups"], left)
        _move_hazards(site.get("made_up", {}), rooms)
        if entered := [rooms[room] for room in site.pop("rooms_entered", ()) if room in rooms]:
            site["rooms_entered"] = site["rooms_shown"] = entered
    for goal in state.get("goals", ()):
        goal["levels"] = [key for key, level in levels.items() if slug(goal["name"]) in level.goals]


def _name_round(logged: Data, midnight: int, levels: dict[str, _Level]) -> None:
    level, at = levels.get(logged["site"]) or _level({}), logged["at"]
    logged["round"] = (at - logged.pop("due", False)) // level.round_seconds + 1
    logged["word"], logged["day"] = level.word, max(1, (at - midnight) // DAY + 1)
