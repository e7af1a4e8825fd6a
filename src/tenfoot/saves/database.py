"""Opening a save's SQLite file safely, and putting what can go wrong with it in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec

from tenfoot.errors import DamagedSave, SaveError
from tenfoot.saves import backups
from tenfoot.saves.format import APPLICATION_ID, SCHEMA, VERSION
from tenfoot.saves.sqlite import Damage, connect, copy, transaction

_FIRST_BYTES = b"SQLite format 3"


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    if "\0" in str(path):
        raise SaveError("A file’s name cannot hold a NUL character. Pick another name.")
    try:
        yield
    except Damage as error:
        raise damaged(path, str(error)) from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise damaged(path, "a record cannot be read") from None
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


def damaged(path: Path | None, cause: str) -> SaveError:
    backup = next(iter(backups.listed(path)), None) if path else None
    if path and not backup:
        with suppress(OSError), path.open("rb") as file:
            if not _FIRST_BYTES.startswith(file.read(len(_FIRST_BYTES))):
                return _not_a_save(path)
    offer = (
        f"Its last good backup is {backup}; `tenfoot restore` brings it back."
        if backup
        else "It has no backup."
    )
    return DamagedSave(f"The save {path} is damaged ({cause[:200]}), and has been left as it is. {offer}")


def _not_a_save(path: Path) -> SaveError:
    return SaveError(f"{path} is not a Tenfoot save. Pick a .tenfoot file.")


def lay_out(connection: sqlite3.Connection) -> None:
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
    for statement in SCHEMA:
        connection.execute(statement)


def opened(path: Path) -> sqlite3.Connection:
    """A connection to a save that is ours, and in today's format."""
    with explained(path):
        if not path.is_file():
            raise SaveError(f"There is no save at {path}. Check the path, or start a new expedition.")
        connection = connect(path)
        try:
            if (version := _admit(connection, path)) < VERSION:
                if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
                    with closing(connection):
                        return _migrated_in_memory(connection, version)
                _migrate(connection, path, version)
        except BaseException:
            connection.close()
            raise
    return connection


def _admit(connection: sqlite3.Connection, path: Path) -> int:
    """Refuse a file that is foreign, newer or damaged. Returns its format."""
    with transaction(connection, "DEFERRED"):
        schema = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")}
        owner, version, pages, page_size = (
            connection.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("application_id", "user_version", "page_count", "page_size")
        )
        if not pages or path.stat().st_size < pages * page_size:
            raise Damage("the file is cut short")
    if owner != APPLICATION_ID:
        raise Damage("its header is not Tenfoot’s") if backups.listed(path) else _not_a_save(path)
    if version > VERSION:
        raise SaveError(
            f"{path} was saved by a newer Tenfoot, and has been left as it is. Upgrade to open it."
        )
    # A stranger's triggers and views would be code, so nothing but our own tables is let in.
    if schema != _schema_of(version):
        raise Damage("its tables are not Tenfoot’s")
    return int(version)


def _schema_of(version: int) -> set[str] | None:
    if version == VERSION:
        return set(SCHEMA)
    from tenfoot.saves.migrations import MIGRATIONS

    return set(MIGRATIONS[version].schema) if version in MIGRATIONS else None


def _migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    with transaction(connection):
        # Another program may have got there first.
        if connection.execute("PRAGMA user_version").fetchone()[0] == version:
            with closing(connect(path)) as source:
                copy(source, path.with_name(f"{path.name}.format-{version}"))
            _take_steps(connection, version)
    _admit(connection, path)


def _migrated_in_memory(connection: sqlite3.Connection, version: int) -> sqlite3.Connection:
    """An old save that is read-only can still be looked at, and exported."""
    memory = connect(None)
    connection.backup(memory)
    _take_steps(memory, version)
    memory.execute("PRAGMA query_only = ON")
    return memory


def _take_steps(connection: sqlite3.Connection, version: int) -> None:
    from tenfoot.saves.migrations import MIGRATIONS

    for old in range(version, VERSION):
        MIGRATIONS[old].step(connection)
    connection.execute(f"PRAGMA user_version = {VERSION}")
