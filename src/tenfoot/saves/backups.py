"""Rolling backups, in a folder beside the save."""

import sqlite3
from contextlib import closing
from pathlib import Path

KEPT = 3


def folder_of(save: Path) -> Path:
    return save.with_name(f"{save.name}.backups")


def listed(save: Path, expedition: str = "*") -> list[Path]:
    """Newest first."""
    return sorted(folder_of(save).glob(f"{expedition}-*.backup"), key=_age, reverse=True)


def _age(backup: Path) -> tuple[int, str]:
    return backup.stat().st_mtime_ns, backup.name


def copy(connection: sqlite3.Connection, to: Path) -> None:
    """A whole, checked copy, which takes its name only once it is on disk."""
    partial = to.with_name(f"{to.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            connection.backup(target)
            if (verdict := target.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict)
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


def take(connection: sqlite3.Connection, save: Path, expedition: str, revision: int) -> None:
    folder_of(save).mkdir(exist_ok=True)
    copy(connection, folder_of(save) / f"{expedition}-{revision:09}.backup")
    for old in listed(save, expedition)[KEPT:]:
        old.unlink(missing_ok=True)
