"""The steps that bring an older save up to date. They work on raw data, since today's structs move on."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Literal, NamedTuple
from zlib import crc32

from msgspec import DecodeError, Raw, Struct, msgpack

from tenfoot.saves.format import add_revision
from tenfoot.saves.sqlite import Damage, sound

_PAGE = 500


class Migration(NamedTuple):
    """The tables that a save of some format must have, and the step from that format to the next."""

    schema: tuple[str, ...]
    step: Callable[[sqlite3.Connection], None]


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[int, bytes]]:
    """A page at a time, so that the table can be written to meanwhile. A damaged row is left as it is."""
    last, crc = -1, "NULL" if table == "log" else "crc"
    query = f"SELECT id, body, {crc} FROM {table} WHERE id > ? ORDER BY id LIMIT {_PAGE}"
    while page := db.execute(query, (last,)).fetchall():
        for number, body, check in page:
            if isinstance(body, bytes) and check in (None, crc32(body)):
                yield number, body
        last = page[-1][0]


def rewrite(
    db: sqlite3.Connection, table: Literal["entries", "log"], change: Callable[[dict[str, Any]], None]
) -> None:
    """Let `change` alter each `Record` or `Logged` in place. A field at its default is absent."""
    for number, body in _rows(db, table):
        change(raw := msgpack.decode(body))
        if (new := msgpack.encode(raw)) != body:
            db.execute(f"UPDATE {table} SET body = ? WHERE id = ?", (new, number))
            if table == "entries":
                db.execute("UPDATE entries SET crc = ? WHERE id = ?", (crc32(new), number))


_FORMAT_1 = (
    "CREATE TABLE head (id TEXT NOT NULL, entry INTEGER NOT NULL, revision INTEGER NOT NULL,"
    " backed_up INTEGER NOT NULL)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, parent INTEGER, label TEXT NOT NULL,"
    " body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE INDEX children ON entries (parent)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, undone INTEGER NOT NULL,"
    " body BLOB NOT NULL)",
    "CREATE INDEX standing ON log (undone, entry)",
    "CREATE TABLE pictures (name TEXT NOT NULL UNIQUE, body BLOB NOT NULL, crc INTEGER NOT NULL)",
    "CREATE TABLE extras (name TEXT NOT NULL UNIQUE, body BLOB NOT NULL)",
)


def _from_1(db: sqlite3.Connection) -> None:
    _list_revisions(db)
    _part_levels(db)


def _list_revisions(db: sqlite3.Connection) -> None:
    """Format 1 kept only the newest."""
    row = db.execute("SELECT id, revision, entry FROM head").fetchone()
    if row is None or tuple(map(type, row)) != (str, int, int):
        raise Damage("it does not say where play has got to")
    db.execute("DROP TABLE head")
    db.execute("CREATE TABLE expedition (id TEXT NOT NULL)")
    db.execute("CREATE TABLE revisions (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, stamp TEXT NOT NULL)")
    db.execute("INSERT INTO expedition VALUES (?)", row[:1])
    add_revision(db, *row[1:])


class _Entry(Struct):
    contents: int


def _part_levels(db: sqlite3.Connection) -> None:
    """Format 1 kept all locations in one part, and listed every chart's parts in the contents."""

    def read(number: int, kind: Any) -> Any:
        row = db.execute("SELECT body, crc FROM parts WHERE id = ?", (number,)).fetchone()
        return msgpack.decode(sound(row), type=kind)

    @cache
    def add(body: bytes) -> int | None:
        return db.execute("INSERT INTO parts VALUES (NULL, ?, ?)", (body, crc32(body))).lastrowid

    split: dict[int, dict[str, int | None]] = {}
    for number in sorted({msgpack.decode(body, type=_Entry).contents for _, body in _rows(db, "entries")}):
        # Damage far back in the history does not stop a save from opening.
        with suppress(Damage, DecodeError):
            old = read(number, dict[str, int])
            if (together := old.pop("locations", 0)) not in split:
                locations = read(together, dict[str, Raw])
                split[together] = {f"location/{key}": add(bytes(raw)) for key, raw in locations.items()}
            contents = {name: part for name, part in old.items() if "/" not in name} | split[together]
            charts: dict[str, dict[str, int]] = {}
            for name in [name for name in old if "/" in name]:
                *own, key = name.split("/", 2 if name.startswith("tile/") else 1)
                charts.setdefault(key, {})["/".join(own)] = old[name]
            contents |= {f"chart/{key}": add(msgpack.encode(index)) for key, index in charts.items()}
            body = msgpack.encode(contents)
            db.execute("UPDATE parts SET body = ?, crc = ? WHERE id = ?", (body, crc32(body), number))
    db.executemany("DELETE FROM parts WHERE id = ?", [(number,) for number in split])


MIGRATIONS = {1: Migration(_FORMAT_1, _from_1)}
