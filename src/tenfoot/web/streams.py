"""Server-sent events. Each holds a whole view, so a screen that missed some has nothing to catch up on."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response

from tenfoot.errors import Refused
from tenfoot.expedition import Expedition
from tenfoot.web.exchange import is_for_players, refusal
from tenfoot.web.guard import shut_out
from tenfoot.web.table import Look, table_of

MAX_STREAMS = 500
"""For the players and the DM each, so that players cannot crowd the DM out."""

Rider = Callable[[Expedition], bytes | None]
"""Asked after every change, for the JSON of one more event or for None. Each stream has its own."""

RIDERS: dict[str, Callable[[Request], Rider]] = {}
"""A stream opened `?with=NAME` also carries events of that name, since a browser has few connections."""

_PING_SECONDS = 15


class _Ping(ServerSentEvent):
    """Lets a screen tell a quiet game from a lost connection. A reader of `data:` lines never sees it."""

    def encode(self) -> bytes:
        return b"event: ping\ndata\n\n"


_open: Counter[bool] = Counter()


def stream(request: Request, look: Look) -> Response:
    """Nothing is sent while the bytes stay the same, so players cannot tell that a secret changed."""
    table, for_players = table_of(request), is_for_players(request)
    if _open[for_players] >= MAX_STREAMS:
        return refusal(request, f"{MAX_STREAMS} screens are open already. Close some.", 503)
    riders = {name: RIDERS[name](request) for name in request.query_params.getlist("with") if name in RIDERS}

    async def events() -> AsyncIterator[bytes]:
        sent, terms = b"", None
        _open[for_players] += 1
        try:
            with suppress(Refused):
                async for _ in table.changes():
                    if terms != (terms := table.door.terms) and shut_out(table.door, request):
                        return
                    if (seen := table.see(look)) != sent:
                        yield b"data: %b\n\n" % (sent := seen)
                    for name, rider in riders.items():
                        if table.current and (more := rider(table.current)):
                            yield b"event: %b\ndata: %b\n\n" % (name.encode(), more)
        finally:
            _open[for_players] -= 1

    return EventSourceResponse(events(), ping=_PING_SECONDS, ping_message_factory=_Ping)
