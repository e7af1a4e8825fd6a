"""The stored format. Additions with defaults are free. Any other change to it needs a migration."""

import os
import sqlite3

from msgspec import Raw

from tenfoot.model.base import Frozen
from tenfoot.model.commands import Move
from tenfoot.model.game import Pending
from tenfoot.model.state import State
from tenfoot.saves.sqlite import Damage

APPLICATION_ID = int.from_bytes(b"10ft")
VERSION = 2

SCHEMA = (
    "CREATE TABLE expedition (id TEXT NOT NULL)",
    "CREATE TABLE revisions (id INTEGER PRIMARY KEY, entry INTEGER NOT NULL, stamp TEXT NOT NULL)",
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


class Retry(Frozen, frozen=True):
    """What a reroll runs again: a command that rolled dice, and the entry that it started from."""

    command: Move
    start: int


class Record(Frozen, frozen=True):
    """The outcome of one command. `contents` is the part that lists the rest of its setting."""

    state: State
    contents: int
    pending: Pending | None = None
    retry: Retry | None = None


class SealedRecord(Frozen, frozen=True):
    """A `Record` as it is first read. Its last two can hold any command, and so their decoders take long to
    build. Each is empty if the record has none.
    """

    state: State
    contents: int
    pending: Raw = Raw()
    retry: Raw = Raw()


def head(db: sqlite3.Connection) -> tuple[str, int, int, str]:
    """The expedition's id, and its newest revision with that one's entry and stamp."""
    query = "SELECT (SELECT id FROM expedition), id, entry, stamp FROM revisions ORDER BY id DESC LIMIT 1"
    row: tuple[str, int, int, str] | None = db.execute(query).fetchone()
    if row is None or tuple(map(type, row)) != (str, int, int, str) or not (row[0] + row[3]).isalnum():
        raise Damage("it does not say where play has got to")
    return row


def add_revision(db: sqlite3.Connection, revision: int, entry: int) -> str:
    """Its random stamp tells apart two copies of a save that were each played on."""
    stamp = os.urandom(6).hex()
    db.execute("INSERT INTO revisions VALUES (?, ?, ?)", (revision, entry, stamp))
    return stamp


def is_past(db: sqlite3.Connection, revision: int, stamp: str) -> bool:
    """Whether this save has been through that very revision."""
    return bool(
        db.execute("SELECT 1 FROM revisions WHERE id = ? AND stamp = ?", (revision, stamp)).fetchone()
    )
