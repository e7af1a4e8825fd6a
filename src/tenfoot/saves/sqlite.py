"""SQLite files: connecting, transactions, and copying or moving one without its journal going astray."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from zlib import crc32

from tenfoot import disk

WAIT_SECONDS = 30
_SIDE_FILES = ("-journal", "-wal", "-shm")


class Damage(Exception):
    """Something in the file that Tenfoot would never have written."""


def connect(path: Path | None) -> sqlite3.Connection:
    """A rollback journal keeps a save in one file, which can be copied or synced at any time."""
    # SQLite takes no host in a URI, so that of a Windows share moves into the path.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?mode=rw") if path else ":memory:"
    connection = sqlite3.connect(
        uri, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        for setting in ("trusted_schema = OFF", "synchronous = EXTRA", "fullfsync = ON"):
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str = "IMMEDIATE") -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    with connection:
        yield


def blob(body: object) -> bytes:
    if not isinstance(body, bytes):
        raise Damage("a record is not readable")
    return body


def sound(row: Sequence[object] | None) -> bytes:
    """The body of a row that ends with its body and checksum."""
    if row is None or crc32(blob(row[-2])) != row[-1]:
        raise Damage("a record is missing, or fails its checksum")
    return blob(row[-2])


def copy(connection: sqlite3.Connection, to: Path, overwrite: bool = True) -> None:
    """A whole, checked copy, which takes its name only once it is on disk."""
    with disk.drafted(to, overwrite=overwrite) as draft:
        with closing(connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            connection.backup(target)
            if (verdict := target.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise Damage(verdict)
        if overwrite or not to.exists():
            _clear_side_files(to)


def move(path: Path, to: Path) -> None:
    """To a name that is free. After a kill the file is whole only with its journal, so that goes too."""
    if not to.exists():
        _clear_side_files(to)
    path.rename(to)
    for ending in _SIDE_FILES:
        if (side := Path(f"{path}{ending}")).exists():
            side.rename(f"{to}{ending}")


def delete(path: Path) -> None:
    path.unlink(missing_ok=True)
    _clear_side_files(path)


def _clear_side_files(path: Path) -> None:
    """SQLite would play a journal left by an earlier file of this name into the new one."""
    for ending in _SIDE_FILES:
        Path(f"{path}{ending}").unlink(missing_ok=True)
