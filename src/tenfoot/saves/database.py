"""Opening a save's SQLite file safely, and putting what can go wrong with it in plain words."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from tenfoot.errors import DamagedSave, SaveError
from tenfoot.saves import backups
from tenfoot.saves.format import APPLICATION_ID, SCHEMA, VERSION
from tenfoot.saves.migrations import MIGRATIONS

WAIT_SECONDS = 30


class Damage(Exception):
    """Something in the file that Tenfoot would never have written."""


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    if "\0" in str(path):
        raise SaveError("A file’s name cannot hold a NUL character. Pick another name.")
    try:
        yield
    except (Damage, msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise damaged(path, str(error)) from None
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise damaged(path, str(error)) from None
        advice = {
            sqlite3.SQLITE_FULL: "the disk is full. Free some space",
            sqlite3.SQLITE_BUSY: "another program is holding it. Close that program",
            sqlite3.SQLITE_READONLY: "it is read-only, or has been moved. Use a copy that is writable",
        }.get(code, f"{error}. Check that its folder can be written to and that the disk has room")
        raise SaveError(
            f"Nothing was saved. The save {path} cannot be used: {advice}, and try again."
        ) from None
    except OSError as error:
        problem = f"Nothing was saved. {path} cannot be used: {error.strerror}."
        raise SaveError(f"{problem} Pick a folder that can be written to and has room.") from None


def damaged(path: Path | None, cause: str) -> DamagedSave:
    backup = next(iter(backups.listed(path)), None) if path else None
    offer = (
        f"Its last good backup is {backup}; `tenfoot restore` brings it back."
        if backup
        else "It has no backup."
    )
    return DamagedSave(f"The save {path} is damaged ({cause[:200]}), and has been left as it is. {offer}")


def connect(path: Path | None) -> sqlite3.Connection:
    """A rollback journal keeps a save in one file, which can be copied or synced at any time."""
    # SQLite takes no host in a URI, so that of a Windows share moves into the path.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?mode=rw") if path else ":memory:"
    connection = sqlite3.connect(
        uri, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA synchronous = EXTRA")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def lay_out(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
    for statement in SCHEMA:
        connection.execute(statement)


def admit(connection: sqlite3.Connection, path: Path) -> None:
    """Refuse a file that is foreign, newer or damaged, and bring an older one up to date."""
    with transaction(connection, "DEFERRED"):
        schema = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
        owner, version, pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if not pages or path.stat().st_size < pages * page_size:
            raise Damage("the file is cut short")
    if owner != APPLICATION_ID:
        raise SaveError(f"{path} is not a Tenfoot save. Pick another file.")
    if version > VERSION:
        raise SaveError(
            f"{path} was saved by a newer Tenfoot, and has been left as it is. Upgrade to open it."
        )
    schemas = {old: migration.schema for old, migration in MIGRATIONS.items()} | {VERSION: SCHEMA}
    # A stranger's triggers and views would be code, so nothing but our own tables is let in.
    if version not in schemas or schema != set(schemas[version]):
        raise Damage("its tables are not Tenfoot’s")
    if version < VERSION:
        _migrate(connection, path, version)


def _migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    backups.copy(connection, path.with_name(f"{path.name}.format-{version}"))
    with transaction(connection):
        for old in range(connection.execute("PRAGMA user_version").fetchone()[0], VERSION):
            MIGRATIONS[old].step(connection)
        connection.execute(f"PRAGMA user_version = {VERSION}")
    admit(connection, path)
