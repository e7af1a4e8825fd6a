"""The steps that bring an older save up to date. They work on raw data, since today's structs move on."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple
from zlib import crc32

from msgspec import msgpack

from tenfoot.saves.format import SCHEMA

_PAGE = 500


class Migration(NamedTuple):
    """The tables that a save of some format must have, and the step from that format to the next."""

    schema: tuple[str, ...]
    step: Callable[[sqlite3.Connection], None]


def _rows(db: sqlite3.Connection, table: str) -> Iterator[tuple[int, bytes]]:
    """A page at a time, so that the table can be written to meanwhile."""
    last = -1
    while page := db.execute(f"SELECT id, body FROM {table} WHERE id > ? LIMIT {_PAGE}", (last,)).fetchall():
        yield from page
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


def _from_1(db: sqlite3.Connection) -> None:
    """Format 2 only adds fields that have defaults."""


MIGRATIONS = {1: Migration(SCHEMA, _from_1)}
