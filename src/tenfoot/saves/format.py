"""The stored format. Additions with defaults are free. Any other change to it needs a migration."""

from tenfoot.model.base import Frozen
from tenfoot.model.commands import Move
from tenfoot.model.game import Pending
from tenfoot.model.state import State

APPLICATION_ID = int.from_bytes(b"10ft")
VERSION = 2

SCHEMA = (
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
