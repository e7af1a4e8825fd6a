"""What a location file says in one place, and the model keeps in another."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from tenfoot.files.shapes import Reading
from tenfoot.files.values import free_key
from tenfoot.model.base import slug
from tenfoot.model.contents import room_key
from tenfoot.model.problems import Path
from tenfoot.model.tables import WANDERING

Data = dict[str, Any]


def gather(location: Data, reading: Reading) -> None:
    _number_exits(location.get("rooms", ()))
    _gather_traps(location, reading)
    if table := location.get("tables", {}).get(WANDERING):
        _gather_patrols(location.setdefault("patrols", {}), table, reading)


def _number_exits(rooms: list[Data]) -> None:
    """An exit may give a room's name, if only one room has it."""
    numbers = {room_key(room["number"]) for room in rooms}
    uses = Counter(slug(room.get("name", "")) for room in rooms)
    named = {
        name: room["number"] for room in rooms if (name := slug(room.get("name", ""))) and uses[name] == 1
    }
    for way in (way for room in rooms for way in room.get("exits", ())):
        if "to" in way and "location" not in way and room_key(way["to"]) not in numbers:
            way["to"] = named.get(slug(way["to"]), way["to"])


def _gather_traps(location: Data, reading: Reading) -> None:
    """A trap's key has its room's number, so that a like trap in another room does not change it."""
    for index, room in enumerate(location.get("rooms", ())):
        for place, trap in enumerate(room.pop("traps", ())):
            hazards = location.setdefault("hazards", {})
            key = free_key(slug(f"{trap['name'][:60]} {room['number'][:30]}"), hazards)
            hazards[key] = {"where": room["number"]} | trap
            reading.written["hazards", key] = reading.written["rooms", index, "traps", place]


def _gather_patrols(patrols: Data, table: Data, reading: Reading) -> None:
    """A plain row that names one of `patrols`, or starts with creatures, brings them."""
    from tenfoot.files.creatures import creatures_in, patrol_kind

    for result in _plain_rows(table, ("tables", WANDERING), reading):
        if slug(result["note"]) in patrols:
            result["patrol"] = slug(result.pop("note"))
        elif creatures_in(result["note"]):
            kind = patrol_kind(result["note"])
            key = slug(f"{kind.number[:20]} {kind.creature[:60]}")
            key = key if patrols.get(key) == to_builtins(kind) else free_key(key, patrols)
            patrols[key], result["patrol"] = to_builtins(kind), key


def _plain_rows(table: Data, path: Path, reading: Reading) -> Iterator[Data]:
    for index, row in enumerate(table["rows"]):
        result, place = row["result"], (*path, "rows", index, "result")
        if result.get("table"):
            yield from _plain_rows(result["table"], (*place, "table"), reading)
        elif result.get("note") and reading.written[place].is_text:
            yield result
