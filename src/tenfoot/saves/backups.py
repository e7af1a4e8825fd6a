"""Rolling backups, in a folder beside the save.

Each is a whole save, named `EXPEDITION-REVISION-STAMP.backup`. History only grows, so the oldest becomes the
newest by taking the rows that it lacks, at a cost that does not depend on the size of the save.
"""

import re
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from msgspec import Struct

from tenfoot.saves import sqlite
from tenfoot.saves.format import head, is_past
from tenfoot.saves.sqlite import connect, sound, transaction

KEPT = 3
EVERY = 10

_NAME = re.compile(r"([^\W_]+)-([0-9]{1,18})(?:-(\w+))?\.backup")
# The row that holds the id, on the file's second page: now, and in format 1.
_ID_ROW = rb"(?s)(?:\x02-|\x05-...)([0-9a-f]{16})"
_PAGE = 4096


class Backup(Struct, frozen=True, order=True):
    revision: int
    expedition: str
    stamp: str
    path: Path


def folder_of(save: Path) -> Path:
    return save.with_name(f"{save.name}.backups")


def _in(folder: Path) -> list[Backup]:
    """Newest first, by revision: the clock can go back."""
    found = [(named, path) for path in folder.glob("*.backup") if (named := _NAME.fullmatch(path.name))]
    return sorted((Backup(int(named[2]), named[1], named[3] or "", path) for named, path in found))[::-1]


def listed(save: Path) -> list[Path]:
    """The backups of a save that may be damaged, newest first.

    If it was renamed by hand, they are still under its old name, and those under this one are another game's.
    """
    own = folder_of(save)
    if (expedition := _id_left_in(save)) is None:
        return [backup.path for backup in _in(own)]
    for folder in (own, *sorted(save.parent.glob("*.backups"))):
        if found := [backup.path for backup in _in(folder) if _alike(backup.expedition, expedition)]:
            return found
    return []


def _id_left_in(save: Path) -> str | None:
    with suppress(OSError), save.open("rb") as file:
        if row := re.search(_ID_ROW, file.read(2 * _PAGE)[_PAGE:]):
            return row[1].decode()
    return None


def _alike(one: str, other: str) -> bool:
    """The damage may have reached the id itself."""
    return sum(a == b for a, b in zip(one, other, strict=False)) >= 12


def move(save: Path, to: Path) -> None:
    """Follow a save to its new name. What an earlier save of that name left is set aside."""
    source, target = folder_of(save), folder_of(to)
    if target.exists() and not (source.exists() and source.samefile(target)):
        target.rename(next(path for n in count(1) if not (path := Path(f"{target}-earlier-{n}")).exists()))
    if source.is_dir():
        source.rename(target)


def keep_up(db: sqlite3.Connection, save: Path, revision: int) -> None:
    """Take a backup if the newest is `EVERY` commands old, or is not from this save's past."""
    kept = _in(folder_of(save))
    if kept and revision - kept[0].revision < EVERY and all(is_past(db, b.revision, b.stamp) for b in kept):
        return
    # The write lock keeps other programs out of the folder. SQLite copies only from a connection without it.
    with transaction(db), closing(connect(save)) as source:
        _take(source, folder_of(save))


def _take(source: sqlite3.Connection, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for abandoned in folder.glob("*.partial"):
        abandoned.unlink()
    expedition, revision, _, stamp = head(source)
    kept = _in(folder)
    own = [backup for backup in kept if is_past(source, backup.revision, backup.stamp)]
    if not own or revision - own[0].revision >= EVERY:
        newest = folder / f"{expedition}-{revision:09}-{stamp}.backup"
        if len(own) >= KEPT and _catch_up(own[-1].path, source):
            sqlite.move(own[-1].path, newest)
        else:
            sqlite.copy(source, newest)
        for old in own[KEPT - 1 :]:
            sqlite.delete(old.path)
    for other in set(kept) - set(own):
        (folder / "earlier").mkdir(exist_ok=True)
        sqlite.move(other.path, folder / "earlier" / other.path.name)


def _catch_up(backup: Path, source: sqlite3.Connection) -> bool:
    """False if the backup is of no use. Damage in the save is raised, and never passed on."""
    with suppress(sqlite3.Error), closing(connect(backup)) as target, transaction(target):
        last = target.execute("SELECT id, stamp FROM revisions ORDER BY id DESC LIMIT 1").fetchone()
        if last is None or not is_past(source, *last):
            return False
        for table in ("revisions", "entries", "parts", "log", "pictures"):
            (held,) = target.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()
            for row in source.execute(f"SELECT * FROM {table} WHERE rowid > ? ORDER BY rowid", (held,)):
                if table not in ("revisions", "log"):
                    sound(row)
                target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        marks = source.execute(
            "SELECT undone, id FROM log WHERE undone IN (0, 1)"
            " AND entry IN (SELECT entry FROM revisions WHERE id >= ?)",
            last[:1],
        )
        target.executemany("UPDATE log SET undone = ? WHERE id = ?", marks)
        target.execute("DELETE FROM extras")
        target.executemany("INSERT INTO extras VALUES (?, ?)", source.execute("SELECT * FROM extras"))
        target.commit()
        return True
    return False
