"""Reading and writing a save's rows as plain data. A field that was at its default is absent."""

import sqlite3
from collections.abc import Iterator
from typing import Any, Literal
from zlib import crc32

from msgspec import DecodeError, msgpack

from tenfoot.saves.sqlite import Damage, sound

TableName = Literal["entries", "parts", "log"]

# Damage far back in the history does not stop a save from opening. It shows when that row is read.
UNREADABLE = (Damage, DecodeError, LookupError, TypeError, AttributeError, ArithmeticError)

_PAGE = 500


def rows(db: sqlite3.Connection, table: TableName) -> Iterator[tuple[int, bytes]]:
    """A page at a time, so that the table can be written to meanwhile. A damaged row is left as it is."""
    last, crc = -1, "NULL" if table == "log" else "crc"
    query = f"SELECT id, body, {crc} FROM {table} WHERE id > ? ORDER BY id LIMIT {_PAGE}"
    while page := db.execute(query, (last,)).fetchall():
        for number, body, check in page:
            if isinstance(body, bytes) and check in (None, crc32(body)):
                yield number, body
        last = page[-1][0]


def put(db: sqlite3.Connection, table: TableName, number: int, value: object) -> None:
    body = msgpack.encode(value)
    if table == "log":
        db.execute("UPDATE log SET body = ? WHERE id = ?", (body, number))
    else:
        db.execute(f"UPDATE {table} SET body = ?, crc = ? WHERE id = ?", (body, crc32(body), number))


def read_part(db: sqlite3.Connection, number: int, kind: Any = Any) -> Any:
    row = db.execute("SELECT body, crc FROM parts WHERE id = ?", (number,)).fetchone()
    return msgpack.decode(sound(row), type=kind)


def add_part(db: sqlite3.Connection, body: bytes) -> int | None:
    return db.execute("INSERT INTO parts VALUES (NULL, ?, ?)", (body, crc32(body))).lastrowid
