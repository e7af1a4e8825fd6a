"""One expedition's history. Undo moves a pointer, and nothing is ever erased."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from tenfoot.errors import Refused, SaveError
from tenfoot.model.events import Logged
from tenfoot.model.game import Game
from tenfoot.model.map import Picture, fingerprint
from tenfoot.model.problems import plain
from tenfoot.saves import backups, parts
from tenfoot.saves.database import Damage, admit, connect, explained, lay_out, transaction
from tenfoot.saves.format import Record, Retry

_LOG_PAGE = 64
_BACK_UP_EVERY = 10
_PAGES_COPIED_A_COMMAND = 25

_encode = msgspec.msgpack.Encoder().encode
_read_record = msgspec.msgpack.Decoder(Record).decode
_read_logged = msgspec.msgpack.Decoder(Logged).decode


class Entry(NamedTuple):
    """A game after one command. `label` names that command."""

    id: int
    parent: int | None
    label: str
    game: Game
    retry: Retry | None


class Save:
    """With no path, it lives in memory. `head` and `revision` are as last read by `refresh`."""

    id: str
    head: Entry
    revision: int

    def __init__(self, connection: sqlite3.Connection, path: Path | None) -> None:
        self.path = path
        self._db = connection
        self._parts: dict[str, tuple[int, Any]] = {}
        self._backed_up = self.revision = -1

    @classmethod
    def create(
        cls, path: Path | None, game: Game, events: Sequence[Logged], picture: Picture | None = None
    ) -> "Save":
        """A new save. It never overwrites a file."""
        fresh = cls(connect(None), None)
        lay_out(fresh._db)
        fresh._db.execute("INSERT INTO head VALUES (?, 0, 0, 0)", (os.urandom(8).hex(),))
        fresh._append(None, "", game, events, None)
        if picture:
            fresh.keep_picture(picture)
        fresh.refresh()
        if path is None:
            return fresh
        with fresh:
            fresh.copy_to(path)
        save = cls.open(path)
        save._back_up()
        return save

    @classmethod
    def open(cls, path: Path) -> "Save":
        with explained(path):
            if not path.is_file():
                raise SaveError(f"There is no save at {path}. Check the path, or start a new expedition.")
            save = cls(connect(path), path)
        try:
            with explained(path):
                admit(save._db, path)
            save.refresh()
        except SaveError:
            save.close()
            raise
        return save

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> "Save":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def copy_to(self, path: Path, with_extras: bool = True) -> None:
        """A whole copy in a new file."""
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                path.touch(exist_ok=False)
            except FileExistsError:
                raise SaveError(
                    f"{path} exists already, and is never overwritten. Pick another name."
                ) from None
            try:
                backups.copy(self._db, path)
            except BaseException:
                path.unlink()
                raise
            if not with_extras:
                with Save(connect(path), path) as copied:
                    copied._db.executescript("PRAGMA secure_delete = ON; DELETE FROM extras; VACUUM")

    # Reading

    def refresh(self) -> bool:
        """Catch up with other writers. Returns whether there was anything new."""
        with explained(self.path):
            row = self._db.execute("SELECT id, entry, revision, backed_up FROM head").fetchone()
            if row is None or tuple(map(type, row)) != (str, int, int, int) or not row[0].isalnum():
                raise Damage("it does not say where play has got to")
            self.id, entry, revision, self._backed_up = row
            if revision == self.revision:
                return False
            self.head, self.revision = self.entry(entry), revision
            return True

    def entry(self, number: int) -> Entry:
        with explained(self.path):
            row = self._db.execute(
                "SELECT parent, label, body, crc FROM entries WHERE id = ?", (number,)
            ).fetchone()
            record = _read_record(_sound(row and row[2:]))
            contents = self._part("contents", record.contents)
            setting = parts.assemble({name: self._part(name, part) for name, part in contents.items()})
            game = parts.game_of(setting, record)
            return Entry(number, row[0], str(row[1]), game, record.retry)

    def _part(self, name: str, number: int) -> Any:
        if name not in self._parts or self._parts[name][0] != number:
            row = self._db.execute("SELECT body, crc FROM parts WHERE id = ?", (number,)).fetchone()
            self._parts[name] = number, parts.decode(name, _sound(row))
        return self._parts[name][1]

    def next_label(self) -> str | None:
        """What redo would put back."""
        row = self._newest_child()
        return str(row[1]) if row else None

    def _newest_child(self) -> tuple[int, str] | None:
        with explained(self.path):
            query = "SELECT id, label FROM entries WHERE parent = ? ORDER BY id DESC LIMIT 1"
            row: tuple[int, str] | None = self._db.execute(query, (self.head.id,)).fetchone()
            return row

    def log(self) -> Iterator[tuple[int, Logged]]:
        """The standing events, newest first, each with its entry. They are read as they are used."""
        entry, line = self.head.id + 1, 0
        while True:
            with explained(self.path):
                rows = self._db.execute(
                    "SELECT entry, id, body FROM log WHERE undone = 0 AND (entry, id) < (?, ?)"
                    " ORDER BY entry DESC, id DESC LIMIT ?",
                    (entry, line, _LOG_PAGE),
                ).fetchall()
                page = [(row[0], _read_logged(_bytes(row[2]))) for row in rows]
            yield from page
            if len(rows) < _LOG_PAGE:
                return
            entry, line, _ = rows[-1]

    def check(self) -> None:
        """Read the whole file, and refuse it if any of it is damaged. Opening reads only the newest entry."""
        with explained(self.path):
            if (verdict := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise Damage(verdict)
            for row in self._db.execute(
                "SELECT body, crc FROM entries UNION ALL SELECT body, crc FROM parts"
            ):
                _sound(row)
            for (body,) in self._db.execute("SELECT body FROM log"):
                _read_logged(_bytes(body))

    def picture(self, name: str) -> Picture:
        """A map's picture, which is read only when it is wanted."""
        with explained(self.path):
            row = self._db.execute("SELECT body, crc FROM pictures WHERE name = ?", (name,)).fetchone()
            return msgspec.msgpack.decode(_sound(row), type=Picture)

    def extra(self, name: str) -> bytes | None:
        """Something kept with the save but outside its history, which undo leaves alone."""
        with explained(self.path):
            row = self._db.execute("SELECT body FROM extras WHERE name = ?", (name,)).fetchone()
            return _bytes(row[0]) if row else None

    # Writing

    def keep_picture(self, picture: Picture) -> None:
        body = _encode(picture)
        self._db.execute(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (fingerprint(picture), body, crc32(body))
        )

    def set_extra(self, name: str, body: bytes) -> None:
        with explained(self.path):
            self._db.execute("INSERT OR REPLACE INTO extras VALUES (?, ?)", (name, body))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds other writers off, from reading the newest game until the change to it is on disk."""
        known = self.head, self.revision, dict(self._parts)
        try:
            with explained(self.path), transaction(self._db):
                self.refresh()
                known = self.head, self.revision, dict(self._parts)
                yield
        except BaseException:
            self.head, self.revision, self._parts = known
            raise
        if self.revision - self._backed_up >= _BACK_UP_EVERY:
            self._back_up_if_due()

    def append(self, label: str, game: Game, events: Sequence[Logged], retry: Retry | None) -> None:
        self.head = self._append(self.head.id, label, game, events, retry)
        self.revision += 1

    def _append(
        self, parent: int | None, label: str, game: Game, events: Sequence[Logged], retry: Retry | None
    ) -> Entry:
        try:
            contents = {name: self._store(name, part) for name, part in parts.of(game.setting)}
            body = _encode(Record(game.state, self._store("contents", contents), game.pending, retry))
            lines = [_encode(logged) for logged in events]
            # Play goes on from what is read back, so nothing is ever confirmed that would not open again.
            record = _read_record(body)
            for line in lines:
                _read_logged(line)
        except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
            raise Refused(plain(error)) from None
        entry = self._insert(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", parent, label, body, crc32(body)
        )
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, 0, ?)", [(entry, line) for line in lines])
        self._point_at(entry)
        return Entry(entry, parent, label, parts.game_of(game.setting, record), record.retry)

    def _store(self, name: str, part: object) -> int:
        _, stored = self._parts.get(name, (0, None))
        if stored is not part and stored != part:
            body = _encode(part)
            parts.decode(name, body)
            self._parts[name] = self._insert("INSERT INTO parts VALUES (NULL, ?, ?)", body, crc32(body)), part
        return self._parts[name][0]

    def _insert(self, statement: str, *values: object) -> int:
        return self._db.execute(statement, values).lastrowid or 0

    def step_back(self) -> bool:
        if self.head.parent is None:
            return False
        self._move(self.head.parent, self.head.id, undone=True)
        return True

    def step_forward(self) -> bool:
        if (child := self._newest_child()) is None:
            return False
        self._move(child[0], child[0], undone=False)
        return True

    def _move(self, to: int, over: int, undone: bool) -> None:
        self._db.execute(
            "UPDATE log SET undone = ? WHERE undone = ? AND entry = ?", (undone, not undone, over)
        )
        self._point_at(to)
        self.head, self.revision = self.entry(to), self.revision + 1

    def _point_at(self, entry: int) -> None:
        self._db.execute("UPDATE head SET entry = ?, revision = revision + 1", (entry,))

    def _back_up_if_due(self) -> None:
        """A big save is copied less often, so that a command costs the same however long play has run."""
        with suppress(sqlite3.Error):
            pages = self._db.execute("PRAGMA page_count").fetchone()[0]
            if self.revision - self._backed_up >= pages // _PAGES_COPIED_A_COMMAND:
                self._back_up()

    def _back_up(self) -> None:
        # The command is on disk already, so a backup that fails must not be reported as a failed command.
        with suppress(OSError, sqlite3.Error):
            if self.path:
                self._db.execute("UPDATE head SET backed_up = revision")
                backups.take(self._db, self.path, self.id, self.revision)


def _bytes(body: object) -> bytes:
    if not isinstance(body, bytes):
        raise Damage("a record is not readable")
    return body


def _sound(row: Sequence[object] | None) -> bytes:
    if row is None or crc32(_bytes(row[0])) != row[1]:
        raise Damage("a record is missing, or fails its checksum")
    return _bytes(row[0])
