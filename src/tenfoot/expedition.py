"""The public face: one expedition, its history and its views. Every interface goes through here."""

import os
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused, Stale
from tenfoot.model import commands
from tenfoot.model.commands import Command
from tenfoot.model.copies import SettingCopies, copy_of
from tenfoot.model.events import Logged, RunStopped
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.map import Map, Picture
from tenfoot.model.orders import Orders
from tenfoot.model.party import Party
from tenfoot.model.problems import within_limits
from tenfoot.real_time import Present, RealTime
from tenfoot.rules import engine
from tenfoot.rules.play import Play
from tenfoot.saves import backups, folder
from tenfoot.saves.format import Retry
from tenfoot.saves.save import Save
from tenfoot.views.labels import label
from tenfoot.views.log import Line, dm_lines, player_lines
from tenfoot.views.prose import Teller

if TYPE_CHECKING:
    from tenfoot.views.dm import Status
    from tenfoot.views.player import PlayerStatus
    from tenfoot.views.preview import Preview
    from tenfoot.views.rooms import RoomCard
    from tenfoot.views.shared import RealTimeView

MAX_SEED = 2**63 - 1

T = TypeVar("T")


class Expedition:
    """A game in a save. Each command is on disk before `do` returns, and a refused one changes nothing.

    What it hands out is a copy. Tenfoot's own interfaces change nothing that they are handed, so they set
    `copies` to false and spare the work.
    """

    def __init__(self, save: Save) -> None:
        self.save = save
        self.copies = True
        self._settings = SettingCopies()
        self._real_time = RealTime(save)
        self._to_dm, self._to_players = Teller(player=False), Teller(player=True)
        self._news: object = None

    def _handed(self, value: T) -> T:
        return copy_of(value) if self.copies else value

    @classmethod
    def new(
        cls,
        location: Location,
        party: Party,
        path: str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        threat: int | None = None,
        dice: Literal["auto", "table"] = "auto",
        rules: Patch | None = None,
        map: Map | None = None,
        picture: Picture | None = None,
    ) -> "Expedition":
        """Start at second 0, in a new file at `path`, or with none in memory."""
        if seed is None:
            seed = int.from_bytes(os.urandom(7))
        if abs(seed) > MAX_SEED:
            raise Refused(f"A seed is a whole number of at most {MAX_SEED}.")
        if dice not in ("auto", "table"):
            raise Refused(f"Dice are “auto” or “table”, not “{dice}”.")
        location = replace(location, map=map, picture=picture) if map else location
        game, events = engine.begin(location, party, seed, threat, dice == "table", rules)
        return cls(Save.create(None if path is None else Path(path), game, events, _pictures_of(location)))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Expedition":
        return cls(Save.open(Path(path)))

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> "Expedition":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def game(self) -> Game:
        """The game as last read. Changing it changes nothing in the expedition: only a command does."""
        game = self._real_time.present().game
        if not self.copies:
            return game
        return Game(self._settings.of(game.setting), *copy_of((game.state, game.pending)))

    @property
    def revision(self) -> int:
        """It rises with every command, undo included."""
        return self.save.revision

    def refresh(self) -> bool:
        """Catch up with other writers to the save, and with real time. Returns whether anything was new."""
        written, seen = self.save.refresh(), self._news
        self._news = self._real_time.present().news
        return written or self._news != seen

    @property
    def is_in_real_time(self) -> bool:
        """Whether this game has lights that burn in real time."""
        return engine.burns_in_real_time(self.save.head.game)

    def burned_down(self) -> list[Logged]:
        """What real time has brought since the last command."""
        return list(self._handed(self._real_time.present().events))

    def stay_awake(self) -> None:
        """Say that the DM is still at the table. Real time stops five minutes after this or a command."""
        if self.is_in_real_time:
            with self.save.writing():
                self._real_time.touch()

    def do(self, command: Command, revision: int | None = None) -> list[Logged]:
        """Carry out a command, and return what is new in the log.

        Given the `revision` that the command was meant for, it is refused if the game has moved on since.
        """
        return self.do_all([command], revision)

    def do_all(self, series: Sequence[Command], revision: int | None = None) -> list[Logged]:
        """Carry out commands as one undo step. The rest are dropped once one awaits dice or needs the DM."""
        if not series:
            raise Refused("Give at least one command.")
        first, *rest = map(within_limits, series)
        moves = [command for command in rest if isinstance(command, commands.Move)]
        if rest and (moves != rest or not isinstance(first, commands.Move)):
            raise Refused("Undo, redo, rerolls, answers and map commands are sent on their own.")
        save = self.save
        with save.writing():
            if isinstance(first, commands.Pause | commands.Resume):
                self._pause(isinstance(first, commands.Pause))
                return []
            self._real_time.touch()
            if revision is not None and revision != save.revision:
                raise Stale(
                    "The game moved on before that arrived, so it was not done. Look again, and repeat it."
                )
            if isinstance(first, commands.Undo | commands.Redo):
                self._step(first)
                return []
            now = self._real_time.present()
            before, meanwhile = now.game, now.events
            after, events, retry = self._decide(before, first)
            done: list[Command] = [first]
            for command in moves:
                if after.pending or (after.state.alerts and not isinstance(done[-1], commands.Bookkeeping)):
                    break
                rounds_played = after.state.cup.round - before.state.cup.round
                after, more = engine.decide(after, command)
                more = [_run_from(logged, rounds_played) for logged in more]
                done, events, retry = [*done, command], events + more, None
            for each in done:
                if isinstance(each, commands.UseMap | commands.Enter) and each.picture:
                    save.keep_picture(each.picture)
                if isinstance(each, commands.Enter | commands.Revise) and not isinstance(each.location, str):
                    for picture in _pictures_of(each.location):
                        save.keep_picture(picture)
            save.append(label(done[-1], before, after, events), after, [*meanwhile, *events], retry)
        news = [*meanwhile, *events, *(after.pending.events if after.pending else ())]
        for told in before.pending.events if before.pending else ():
            if told in news:
                news.remove(told)
        return self._handed(news)

    def _pause(self, paused: bool) -> None:
        if not self.is_in_real_time:
            raise Refused(
                f"Nothing burns in real time in {self.save.head.game.location.game_name}, so there is "
                f"nothing to {'pause' if paused else 'resume'}. Its clock moves only when you play or skip."
            )
        self._real_time.touch(paused)

    def _step(self, command: commands.Undo | commands.Redo) -> None:
        if isinstance(command, commands.Undo):
            if not self.save.step_back():
                raise Refused("There is nothing to undo: this is the start.")
        elif not self.save.step_forward():
            raise Refused("There is nothing to redo.")

    def _decide(
        self, game: Game, command: commands.Move | commands.MapMove | commands.Answer | commands.Reroll
    ) -> tuple[Game, list[Logged], Retry | None]:
        head = self.save.head
        if isinstance(command, commands.Reroll):
            if (retry := self.save.retry()) is None:
                raise Refused(
                    "Only a command’s automatic dice can be rolled again. Undo takes an answer back."
                )
            start = self.save.entry(retry.start).game
            if engine.burns_in_real_time(start):
                start, _ = engine.at_reading(start, game.state.real_seconds)
            return (*engine.reroll(start, game, retry.command), retry)
        after, events = engine.decide(game, command)
        if (
            isinstance(command, commands.Answer | commands.MapMove)
            or head.game.pending
            or not engine.rolled_dice(events)
        ):
            return after, events, None
        return after, events, Retry(command, head.id)

    def undo(self) -> None:
        self.do(commands.Undo())

    def redo(self) -> None:
        self.do(commands.Redo())

    def newest_events(self) -> Iterator[Logged]:
        """Everything that stands in the log, newest first, read only as far as it is used."""
        yield from self._handed(_unsaved(self._real_time.present()))
        for _, logged in self.save.log():
            yield logged

    def _lately(self, present: Present) -> Iterator[Logged]:
        return chain(_unsaved(present), self.save.lately())

    def events(self) -> list[Logged]:
        """Everything that stands in the log, oldest first."""
        return list(self.newest_events())[::-1]

    def log(self, player: bool = False) -> list[Line]:
        """The whole log in words, oldest first."""
        return list((player_lines if player else dm_lines)(self.save.head.game, self.events()))

    def status(self, *, with_log: bool = True) -> "Status":
        """The DM's view. It is quicker without its `log` and `story`, which are then empty."""
        from tenfoot.views.dm import History, dm_status

        save = self.save
        undo = None if save.head.parent is None else save.head.label
        history = History(save.id, save.revision, undo, save.next_label(), bool(save.head.retry))
        now = self._real_time.present()
        told = self._to_dm.tell(now.game, self._lately(now) if with_log else ())
        return self._handed(dm_status(history, now.game, told, _countdown(now)))

    def player_status(self) -> "PlayerStatus":
        """Exactly what the players get."""
        from tenfoot.views.player import player_status

        now = self._real_time.present()
        told = self._to_players.tell(now.game, self._lately(now))
        return self._handed(player_status(self.save.id, now.game, told, self._lately(now), _countdown(now)))

    def room(self, name: str = "") -> "RoomCard":
        """A room of the present level, by its number or name; with none, the one that the party is in."""
        from tenfoot.views.rooms import room_card

        play = Play(self.save.head.game.setting, self.save.head.game.state)
        return self._handed(room_card(play, play.room(name)))

    def rooms(self) -> "list[RoomCard]":
        """Every room of the present level, in key order."""
        from tenfoot.views.rooms import room_card

        play = Play(self.save.head.game.setting, self.save.head.game.state)
        return self._handed([room_card(play, key) for key in play.layout.rooms])

    def picture(self) -> Picture | None:
        """The background of the present location's map, unmasked."""
        game = self.save.head.game
        chart = game.setting.charts.get(game.state.here)
        return self.save.picture(chart.picture) if chart and chart.picture else None

    def preview(self, orders: Orders) -> "Preview":
        """What a turn with these orders would cost. It changes nothing, and gives no roll away."""
        from tenfoot.views.preview import preview

        return self._handed(preview(self._real_time.present().game, within_limits(orders)))


def restore_point(path: Path) -> str | None:
    """How far back a restore of that save goes, in words. None if it has no good backup."""
    if (backup := folder.good_backup(path)) is None:
        return None
    saved = time.strftime("%d %b %Y at %H:%M", time.localtime(backup.stat().st_mtime))
    with Expedition.open(backup) as expedition:
        status = expedition.status()
    point = f"The backup goes back to {status.clock.round_name} in {status.location}, saved on {saved}."
    if backup != backups.listed(path)[0]:
        return f"{point} The backups after it are damaged too."
    return f"{point} One is taken every {backups.EVERY} commands."


def _unsaved(present: Present) -> list[Logged]:
    """What real time and an unfinished beat have brought, newest first."""
    pending = present.game.pending
    return [*present.events, *(pending.events if pending else ())][::-1]


def _countdown(present: Present) -> "RealTimeView | None":
    from tenfoot.views.shared import real_time_view

    watch = present.stopwatch
    return real_time_view(present.game.state, watch, present.running) if watch else None


def _pictures_of(location: Location) -> list[Picture]:
    return [level.picture for level in (location, *location.linked.values()) if level.picture]


def _run_from(logged: Logged, rounds_played: int) -> Logged:
    """To the DM, a run began with the turn that gave its orders."""
    if not isinstance(logged.event, RunStopped):
        return logged
    return replace(logged, event=replace(logged.event, rounds=logged.event.rounds + rounds_played))
