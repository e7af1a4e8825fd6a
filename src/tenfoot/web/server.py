"""Running the table until it is stopped."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tenfoot.expedition import Expedition
from tenfoot.web.app import make_app
from tenfoot.web.hub import Hub
from tenfoot.web.listener import Listener


class _Server(uvicorn.Server):
    def __init__(self, hub: Hub, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            make_app(hub),
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self.hub = hub
        self.on_ready = on_ready
        hub.listener.on_moved = self._move

    async def main_loop(self) -> None:
        self.on_ready()
        watching = asyncio.create_task(self.hub.watch())
        await super().main_loop()
        self.hub.end_streams()
        watching.cancel()

    async def _move(self, listen: Callable[[], socket.socket]) -> None:
        """Listen somewhere else. Connections that are open stay open."""
        for server in self.servers:
            server.close()
        await self.startup([listen()])


def serve(listener: Listener, expedition: Expedition | None, on_ready: Callable[[], None]) -> None:
    hub = Hub(listener)
    hub.use(expedition)
    try:
        with suppress(KeyboardInterrupt):
            _Server(hub, on_ready).run([listener.socket])
    finally:
        if hub.current:
            hub.current.close()
