"""The open expedition, and the screens that follow it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec
from starlette.requests import Request

from tenfoot import real_time
from tenfoot.errors import Refused, Stale
from tenfoot.expedition import Expedition
from tenfoot.model.commands import Command
from tenfoot.posting import Draft
from tenfoot.saves import folder
from tenfoot.web.disk_waits import after_the_screens, commit_during
from tenfoot.web.exchange import NotFound
from tenfoot.web.listener import Listener
from tenfoot.web.map_feed import chart_in, dm_pieces
from tenfoot.web.patience import patiently

Look = Callable[[Expedition], object]
"""One way of seeing the game. What it returns is sent as JSON."""

T = TypeVar("T")

_WATCH_SECONDS = 0.15
_DRAFTS_KEPT = 16


class Hub:
    """It is used from the event loop alone, so commands never overlap. Slow parts are deferred."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.terms = listener.terms
        self.current: Expedition | None = None
        self.post_drafts: deque[Draft] = deque(maxlen=_DRAFTS_KEPT)
        self.map_screens = 0
        self._seen: dict[Look, bytes] = {}
        self._second = 0
        self._for_dm, self._for_players = asyncio.Event(), asyncio.Event()
        self._closing = False

    @property
    def expedition(self) -> Expedition:
        return self._caught_up()

    def _caught_up(self) -> Expedition:
        """The open expedition, with whatever other writers have done to it."""
        if self.current is None:
            raise NotFound("No expedition is open. The DM can start one on the home page.")
        if self.current.refresh():
            self.publish()
        return self.current

    @property
    def path(self) -> Path | None:
        return self.current.save.path.absolute() if self.current and self.current.save.path else None

    def use(self, expedition: Expedition | None) -> None:
        """Put another expedition on every screen, or none."""
        if self.current:
            self.current.close()
        self.current = expedition
        if expedition:
            expedition.copies = False  # The map feed knows what is unchanged by its identity.
            expedition.save.run_commit = partial(self._commit, expedition)
            expedition.save.run_backup = after_the_screens
        self.post_drafts.clear()
        if self.path:
            folder.remember(self.path)
        self.publish()

    def _commit(self, expedition: Expedition, commit: Callable[[], None]) -> None:
        """The map is drawn while the disk is flushed. No screen is sent anything before both are done."""
        if self.map_screens and chart_in(game := expedition.game):
            commit_during(partial(dm_pieces, game), commit)
        else:
            commit()

    async def do(self, command: Command, revision: int | None = None) -> None:
        await self.do_all([command], revision)

    async def do_all(self, series: list[Command], revision: int | None = None) -> None:
        await self.change(lambda expedition: expedition.do_all(series, revision))

    async def change(self, make: Callable[[Expedition], object]) -> None:
        meant = self.expedition

        def attempt() -> None:
            if self.current is not meant:
                raise Stale("Another expedition was opened before that was done, so it was not done.")
            make(meant)

        try:
            await patiently(attempt)
        finally:
            # Even a refused command may have come upon another writer's work.
            self.publish()

    async def answer(self, look: Look) -> bytes:
        """The view after a change. The streams go first: they reach a browser sooner, and bring the map."""
        seen = await patiently(lambda: self.see(look))
        await asyncio.sleep(0)
        return seen

    async def ask(self, question: Callable[[Expedition], T]) -> T:
        return await patiently(lambda: question(self.expedition))

    def publish(self) -> None:
        """Have every stream look again. The DM's go first, since that page takes longest to draw."""
        self.terms = self.listener.terms
        self._seen.clear()
        self._for_dm.set()
        self._for_players.set()
        self._for_dm, self._for_players = asyncio.Event(), asyncio.Event()

    def see(self, look: Look) -> bytes:
        """The JSON of a look, built once for however many screens. It is `null` with nothing open."""
        if self.current and self.current.is_in_real_time and self._second != (second := real_time.now()):
            self._seen, self._second = {}, second
        if look not in self._seen:
            self._seen[look] = msgspec.json.encode(self.current and look(self.current))
        return self._seen[look]

    async def now(self, look: Look) -> bytes:
        """The same, caught up with other writers, and refused with nothing open."""
        return await self.ask(lambda _: self.see(look))

    async def changes(self, for_players: bool) -> AsyncIterator[None]:
        """Once now, then after each change. A slow reader skips to the newest."""
        while not self._closing:
            changed = self._for_players if for_players else self._for_dm
            yield
            await changed.wait()

    async def watch(self) -> None:
        """Show what real time brings, and what another program writes to the save or to the keys."""
        while not self._closing:
            await asyncio.sleep(_WATCH_SECONDS)
            if self.terms != self.listener.terms:
                self.publish()
            with suppress(Refused):
                if self.current and self.current.refresh():
                    self.publish()

    def end_streams(self) -> None:
        self._closing = True
        self.publish()


def hub_of(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub
