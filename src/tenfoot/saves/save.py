"""One expedition's history. Undo moves a pointer, and nothing is ever erased."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from operator import call
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec

from tenfoot.errors import Refused, SaveError
from tenfoot.model.base import Frozen
from tenfoot.model.events import Logged
from tenfoot.model.game import Game, Pending
from tenfoot.model.map import Picture, fingerprint
from tenfoot.model.problems import plain, within_limits
from tenfoot.saves import backups, parts
from tenfoot.saves.database import explained, lay_out, opened
from tenfoot.saves.format import Record, Retry, SealedRecord, add_revision, head, is_past
from tenfoot.saves.sqlite import Damage, blob, connect, copy, sound, transaction

Runner = Callable[[Callable[[], None]], object]

_LOG_PAGE = 64
_LINES_KEPT = 900

_encode = msgspec.msgpack.Encoder().encode
_read_record = msgspec.msgpack.Decoder(SealedRecord).decode


class Entry(Frozen, frozen=True):
    """A game after one command. `label` names that command. `Save.retry` reads its `retry`, if it has one."""

    id: int
    parent: int | None
    label: str
    game: Game
    retry: msgspec.Raw


class _Line(NamedTuple):
    entry: int
    id: int
    logged: Logged


def _read_logged(body: bytes) -> Logged:
    """Its decoder covers every event, and is built on first use: most commands never read the log."""
    return msgspec.msgpack.decode(body, type=Logged)


def _read(body: bytes) -> tuple[SealedRecord, Pending | None]:
    record = _read_record(body)
    return record, msgspec.msgpack.decode(record.pending, type=Pending) if record.pending else None


class Save:
    """With no path, it lives in memory. `head` and `revision` are as last read by `refresh`.

    A server can replace `run_commit`, to work while it waits for the disk, and `run_backup`, to put that off
    until the next command at the latest.
    """

    id: str
    head: Entry
    revision: int

    def __init__(self, path: Path | None) -> None:
        self.path = path and path.absolute()
        self._file = self._look_at_file()
        self._db = opened(path) if path else connect(None)
        self.revision, self._stamp = 0, ""
        self._parts = parts.Parts(self.path)
        # The newest of the standing events. Only adding an entry leaves them good.
        self._lately: list[_Line] = []
        self.run_commit: Runner = call
        self.run_backup: Runner = call
        self._owes_backup = False

    @classmethod
    def create(
        cls, path: Path | None, game: Game, events: Sequence[Logged], pictures: Iterable[Picture] = ()
    ) -> "Save":
        """A new save. It never overwrites a file."""
        fresh = cls(None)
        lay_out(fresh._db)
        fresh.id = os.urandom(8).hex()
        fresh._db.execute("INSERT INTO expedition VALUES (?)", (fresh.id,))
        fresh._append(None, "", game, events, None)
        for picture in pictures:
            fresh.keep_picture(picture)
        if path is None:
            # Read afresh, since the caller still holds the location and the party.
            fresh._parts.held.clear()
            fresh.head = fresh.entry(fresh.head.id)
            return fresh
        with fresh:
            fresh.copy_to(path)
        save = cls.open(path)
        save.back_up()
        return save

    @classmethod
    def open(cls, path: Path) -> "Save":
        save = cls(path)
        try:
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

    def copy_to(self, path: Path) -> None:
        """A whole copy in a new file."""
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                copy(self._db, path, overwrite=False)
            except FileExistsError:
                raise SaveError(
                    f"{path} exists already, and is never overwritten. Pick another name."
                ) from None

    # Reading

    def refresh(self) -> bool:
        """Catch up with other writers, or with a file put in its place. Returns whether anything was new."""
        self._follow_file()
        with explained(self.path):
            expedition, revision, entry, stamp = head(self._db)
            if (revision, stamp) == (self.revision, self._stamp):
                return False
            if not is_past(self._db, self.revision, self._stamp):
                self._parts.held.clear()
            self.head, self._lately = self.entry(entry), []
            self.id, self.revision, self._stamp = expedition, revision, stamp
            self._owes_backup = True  # Whoever wrote this may have been killed before taking one.
            return True

    def _look_at_file(self) -> tuple[int, ...] | None:
        with suppress(OSError, ValueError):
            if self.path:
                file = self.path.stat()
                return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns
        return None

    def _follow_file(self) -> None:
        """SQLite does not notice a file copied over its own, so an outside change means reconnecting."""
        with explained(self.path):
            if (
                self.path
                and not self._db.in_transaction
                and (now := self._look_at_file()) not in (None, self._file)
            ):
                replaced, self._db, self._file = self._db, opened(self.path), now
                replaced.close()

    def entry(self, number: int) -> Entry:
        with explained(self.path):
            row = self._db.execute(
                "SELECT parent, label, body, crc FROM entries WHERE id = ?", (number,)
            ).fetchone()
            return self._entry(number, row and row[0], str(row and row[1]), *_read(sound(row)))

    def _entry(
        self, number: int, parent: int | None, label: str, record: SealedRecord, pending: Pending | None
    ) -> Entry:
        game = parts.game_of(self._parts.setting(self._db, record.contents), record.state, pending)
        return Entry(number, parent, label, game, record.retry)

    def retry(self) -> Retry | None:
        """What a reroll would run again."""
        with explained(self.path):
            return msgspec.msgpack.decode(self.head.retry, type=Retry) if self.head.retry else None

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
        page = self._page()
        while page:
            yield from ((line.entry, line.logged) for line in page)
            page = self._page(before=page[-1])

    def lately(self) -> Iterator[Logged]:
        """The same events, only to look at: one that was read a moment ago is the very same object."""
        held = self._lately
        new = self._page(since=held[0].entry if held else 0)
        self._lately = held = new if len(new) == _LOG_PAGE else [*new, *held[:_LINES_KEPT]]
        for number, line in enumerate(held, 1):  # It grows as it is read.
            yield line.logged
            if number == len(held):
                held += self._page(before=line)

    def _page(self, before: _Line | None = None, since: int = 0) -> list[_Line]:
        """Standing events, newest first, from entries after `since`."""
        with explained(self.path):
            rows = self._db.execute(
                "SELECT entry, id, body FROM log WHERE undone = 0 AND (entry, id) < (?, ?) AND entry > ?"
                " ORDER BY entry DESC, id DESC LIMIT ?",
                (*(before[:2] if before else (self.head.id + 1, 0)), since, _LOG_PAGE),
            ).fetchall()
            return [_Line(entry, line, _read_logged(blob(body))) for entry, line, body in rows]

    def check(self) -> None:
        """Read the whole file, and refuse it if any of it is damaged. Opening reads only the newest entry."""
        with explained(self.path):
            if (verdict := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise Damage(verdict)
            for row in self._db.execute(
                " UNION ALL ".join(
                    f"SELECT body, crc FROM {table}" for table in ("entries", "parts", "pictures")
                )
            ):
                sound(row)
            for (body,) in self._db.execute("SELECT body FROM log"):
                _read_logged(blob(body))

    def picture(self, name: str) -> Picture:
        """A map's picture, which is read only when it is wanted."""
        with explained(self.path):
            row = self._db.execute("SELECT body, crc FROM pictures WHERE name = ?", (name,)).fetchone()
            return msgspec.msgpack.decode(sound(row), type=Picture)

    def extra(self, name: str) -> bytes | None:
        """Something kept with the save but outside its history, which undo leaves alone."""
        with explained(self.path):
            row = self._db.execute("SELECT body FROM extras WHERE name = ?", (name,)).fetchone()
            return blob(row[0]) if row else None

    # Writing

    def keep_picture(self, picture: Picture) -> None:
        body = _encode(picture)
        self._db.execute(
            "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (fingerprint(picture), body, crc32(body))
        )

    def set_extra(self, name: str, body: bytes) -> None:
        self._follow_file()
        with explained(self.path):
            self._db.execute("INSERT OR REPLACE INTO extras VALUES (?, ?)", (name, body))
        if not self._db.in_transaction:
            self._file = self._look_at_file()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds other writers off, from reading the newest game until the change to it is on disk."""
        self.refresh()
        if self._owes_backup:
            self.back_up()
        with explained(self.path):
            known = None
            try:
                with transaction(self._db):
                    self.refresh()
                    known = self.head, self.revision, self._stamp, dict(self._parts.held)
                    yield
                    self.run_commit(self._db.commit)
            except BaseException:
                if known:
                    self.head, self.revision, self._stamp, self._parts.held = known
                    self._lately = []
                raise
        self._file, self._owes_backup = self._look_at_file(), True
        self.run_backup(self.back_up)

    def append(self, label: str, game: Game, events: Sequence[Logged], retry: Retry | None) -> None:
        self._append(self.head.id, label, game, events, retry)

    def _append(
        self, parent: int | None, label: str, game: Game, events: Sequence[Logged], retry: Retry | None
    ) -> None:
        try:
            contents = self._parts.store(self._db, game.setting)
            body = _encode(Record(game.state, contents, game.pending, retry))
            lines = [_encode(logged) for logged in events]
            # Play goes on from what is read back, so nothing is ever confirmed that would not open again.
            record = _read(body)
            for logged in events:
                within_limits(logged.event)
        except (msgspec.ValidationError, OverflowError, UnicodeError) as error:
            raise Refused(plain(error)) from None
        row = (parent, label, body, crc32(body))
        entry = self._db.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, 0, ?)", [(entry, line) for line in lines])
        self._point_at(self._entry(entry, parent, label, *record))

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
        self._lately = []
        self._point_at(self.entry(to))

    def _point_at(self, entry: Entry) -> None:
        self.head, self.revision = entry, self.revision + 1
        self._stamp = add_revision(self._db, self.revision, entry.id)

    def back_up(self) -> None:
        """If one is due. The command is on disk already, so a failure here is not the command's."""
        self._owes_backup = False
        with suppress(OSError, sqlite3.Error, Damage):
            if self.path:
                backups.keep_up(self._db, self.path, self.revision)
