"""A save's stopwatch. It stands outside the history, so undo gives no real time back."""

import time

import msgspec

from tenfoot.model.events import Logged
from tenfoot.model.game import Game
from tenfoot.model.stopwatch import Stopwatch
from tenfoot.rules import engine, lights
from tenfoot.saves.save import Save

_KEPT_AS = "stopwatch"


def now() -> int:
    return int(time.time())


class Present(msgspec.Struct, frozen=True):
    """The newest game with real time burnt up to this second. Its `events` are in no entry of the save yet.

    A game with nothing that burns in real time has no `stopwatch`.
    """

    game: Game
    events: list[Logged]
    stopwatch: Stopwatch | None = None
    running: bool = False

    @property
    def news(self) -> object:
        """What changes only when a screen must be told."""
        if not (watch := self.stopwatch):
            return None
        # Vague torch time changes at half, and no event marks that.
        halves = [lights.is_past_half(light) for light in lights.on_the_timer(self.game.state)]
        return watch.paused, self.running, self.running and watch.origin, len(self.events), halves


class RealTime:
    def __init__(self, save: Save) -> None:
        self._save = save
        self._last: tuple[Game, int, Game, list[Logged]] | None = None

    def present(self) -> Present:
        game = self._save.head.game
        if not engine.burns_in_real_time(game):
            return Present(game, [])
        watch = self._stopwatch(moment := now())
        reading = watch.reading(moment)
        if not (self._last and self._last[0] is game and self._last[1] == reading):
            self._last = game, reading, *engine.at_reading(game, reading)
        return Present(self._last[2], self._last[3], watch, watch.is_running(moment))

    def touch(self, paused: bool | None = None) -> None:
        """The DM is about. Call it while the save is held for writing."""
        if engine.burns_in_real_time(self._save.head.game):
            watch = self._stopwatch(moment := now()).touched(moment, paused)
            self._save.set_extra(_KEPT_AS, msgspec.msgpack.encode(watch))

    def _stopwatch(self, moment: int) -> Stopwatch:
        """One that is missing or unreadable starts from where the game has got to."""
        try:
            return msgspec.msgpack.decode(self._save.extra(_KEPT_AS) or b"", type=Stopwatch)
        except msgspec.DecodeError:
            return Stopwatch(moment - self._save.head.game.state.real_seconds, moment)
