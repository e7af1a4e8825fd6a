"""Server-sent events. Each holds a whole view, so a screen that missed some has nothing to catch up on."""

import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import lru_cache

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.errors import Refused
from tenfoot.web.exchange import is_for_players, refusal
from tenfoot.web.guard import shut_out
from tenfoot.web.hub import Look, hub_of
from tenfoot.web.map_feed import Feed
from tenfoot.web.patience import patiently

MAX_STREAMS = 500
"""For the players and the DM each, so that players cannot crowd the DM out."""

_PING_SECONDS = 5
_COUNTDOWN = re.compile(rb'"(?:seconds_left|share_left)":[0-9.e-]+|"time_text":"[0-9][^"]*"')


class _Ping(ServerSentEvent):
    """Lets a screen tell a quiet game from a lost connection. A reader of `data:` lines never sees it."""

    def encode(self) -> bytes:
        return b"event: ping\ndata\n\n"


_open: Counter[bool] = Counter()


@lru_cache(4)
def without_countdowns(view: bytes) -> bytes:
    """Screens count real time down by themselves, so that alone is no news. `ends_at` tells of any."""
    return _COUNTDOWN.sub(b"", view) if b'"real_time":{' in view and b'"ends_at":null' not in view else view


def stream(request: Request, look: Look) -> Response:
    """Nothing is sent while the bytes stay the same, so players cannot tell that a secret changed."""
    hub, for_players = hub_of(request), is_for_players(request)
    if _open[for_players] >= MAX_STREAMS:
        return refusal(request, f"{MAX_STREAMS} screens are open already. Close some.", 503)
    # The map rides on the same stream, since a browser has few connections. The view always follows it, so
    # that a screen can draw the two at once.
    map_news = Feed(request) if "map" in request.query_params.getlist("with") else None

    def latest() -> tuple[bytes, bytes | None]:
        return hub.see(look), map_news(hub.current) if map_news and hub.current else None

    async def events() -> AsyncIterator[bytes]:
        sent, terms = b"", None
        _open[for_players] += 1
        hub.map_screens += bool(map_news)
        try:
            with suppress(Refused):
                async for _ in hub.changes(for_players):
                    if terms != (terms := hub.terms) and shut_out(hub.listener, request):
                        return
                    seen, more = await patiently(latest)
                    is_new = sent != (sent := without_countdowns(seen))
                    if more:
                        yield b"event: map\ndata: %b\n\ndata: %b\n\n" % (more, seen)
                    elif is_new:
                        yield b"data: %b\n\n" % seen
        finally:
            _open[for_players] -= 1
            hub.map_screens -= bool(map_news)

    return EventSourceResponse(events(), ping=_PING_SECONDS, ping_message_factory=_Ping)
