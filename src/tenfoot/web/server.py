"""Running the web server until it is stopped."""

import asyncio
import signal
import socket
from collections.abc import Callable

import uvicorn

from tenfoot.expedition import Expedition
from tenfoot.web.app import make_app
from tenfoot.web.hub import Hub
from tenfoot.web.listener import Listener

_POLL_SECONDS = 0.01
_GRACE_SECONDS = 1


class _Runner:
    """Runs one uvicorn server for each socket that the listener opens.

    One that is retired takes no new connections, but its streams carry on.
    """

    def __init__(self, hub: Hub) -> None:
        self._hub, self._app = hub, make_app(hub)
        self._stopped = asyncio.Event()
        self._running: list[asyncio.Task[None]] = []
        self._newest: uvicorn.Server | None = None
        self._loop = asyncio.get_running_loop()

    async def run(self, on_ready: Callable[[], None]) -> None:
        self._hub.listener.on_moved = self._move
        await self._start(self._hub.listener.socket)
        on_ready()
        watching = asyncio.create_task(self._hub.watch())
        await self._stopped.wait()
        watching.cancel()
        self._hub.end_streams()
        self._retire()
        await asyncio.wait(self._running, timeout=_GRACE_SECONDS)

    async def _start(self, listening: socket.socket) -> None:
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            timeout_keep_alive=75,
        )
        self._newest = server = uvicorn.Server(config)
        # uvicorn takes the signals as it starts, and hands them back as it ends. They must stop every server.
        self._take_signals()
        self._running.append(task := asyncio.create_task(server.serve([listening])))
        while not server.started:
            if task.done():
                task.result()
                return
            await asyncio.sleep(_POLL_SECONDS)
        self._take_signals()

    def _take_signals(self) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: self._loop.call_soon_threadsafe(self._stopped.set))

    def _retire(self) -> None:
        if self._newest:
            self._newest.should_exit = True

    async def _move(self, listen: Callable[[], socket.socket]) -> None:
        listener = self._hub.listener
        self._retire()
        while listener.socket.fileno() != -1:  # The port is free once uvicorn has closed it.
            await asyncio.sleep(_POLL_SECONDS)
        listener.socket = listen()
        await self._start(listener.socket)


def serve(listener: Listener, expedition: Expedition | None, on_ready: Callable[[], None]) -> None:
    hub = Hub(listener)
    hub.use(expedition)

    async def run() -> None:
        await _Runner(hub).run(on_ready)

    try:
        asyncio.run(run())
    finally:
        if hub.current:
            hub.current.close()
