"""What every command is handed: which save is meant, and how to print."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tenfoot.errors import Refused, SaveError

if TYPE_CHECKING:
    from tenfoot.expedition import Expedition
    from tenfoot.model.commands import Command


class Session:
    """`save` is the file that was named, if any. Within `play`, `last` keeps each line to the same save."""

    def __init__(self) -> None:
        named = os.environ.get("TENFOOT_SAVE")
        self.save = Path(named) if named else None
        self.json = False
        self.last: Path | None = None
        self.playing = self.switched = False
        self._opened: Expedition | None = None

    def known_path(self) -> Path | None:
        from tenfoot.saves import folder

        return self.save or self.last or folder.last_used()

    def path(self) -> Path:
        if path := self.known_path():
            return path
        raise Refused(
            "There is no expedition yet. Start one:\n  tenfoot new --location orc-shrine --party sample"
        )

    def switch_to(self, path: Path) -> None:
        """Later commands mean this save unless they name another."""
        self.save, self.switched = path, True
        self._remember(path)

    def _remember(self, path: Path) -> None:
        from tenfoot.saves import folder

        self.last = path
        folder.remember(path)

    def open(self) -> "Expedition":
        """The expedition that is meant. It is closed when the command ends."""
        from tenfoot.expedition import Expedition

        if self._opened is None:
            path = self.path()
            self._opened = click.get_current_context().find_root().with_resource(Expedition.open(path))
            self._opened.copies = False
            self._remember(path)
            with suppress(SaveError):  # A save that cannot be written can still be looked at.
                self._opened.stay_awake()
        return self._opened

    def do(self, command: "Command") -> None:
        """Carry a command out, and print what came of it."""
        from tenfoot.cli import outcome

        outcome.carry_out(self, self.open(), command)
