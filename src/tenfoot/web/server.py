"""Running the table until it is stopped."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tenfoot.expedition import Expedition
from tenfoot.web.app import make_app
from tenfoot.web.door import Door
from tenfoot.web.table import Table


class _Server(uvicorn.Server):
    def __init__(self, table: Table, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            make_app(table),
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
        self.table = table
        self.on_ready = on_ready
        table.door.on_moved = self._move

    async def main_loop(self) -> None:
        self.on_ready()
        watching = asyncio.create_task(self.table.watch())
        await super().main_loop()
        self.table.end_streams()
        watching.cancel()

    async def _move(self, listen: Callable[[], socket.socket]) -> None:
        """Listen somewhere else. Connections that are open stay open."""
        for server in self.servers:
            server.close()
        await self.startup([listen()])


def serve(door: Door, expedition: Expedition | None, on_ready: Callable[[], None]) -> None:
    table = Table(door)
    table.use(expedition)
    try:
        with suppress(KeyboardInterrupt):
            _Server(table, on_ready).run([door.socket])
    finally:
        if table.current:
            table.current.close()
