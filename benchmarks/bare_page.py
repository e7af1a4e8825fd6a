"""The yardstick for the screens: a Starlette page that does one POST, one SQLite commit and one event."""

import asyncio
import socket
import sqlite3
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

PAGE = """<!doctype html><header>Minute 0</header><button class="primary">Next minute</button><script>
document.querySelector("button").onclick = () => fetch("/api/commands", { method: "POST", body: "{}" });
new EventSource("/api/state/stream").onmessage = ({ data }) => {
  document.querySelector("header").textContent = `Minute ${data}`;
};</script>"""


def main() -> None:
    database = sqlite3.connect(sys.argv[1])
    database.execute("CREATE TABLE minutes (body)")
    listeners = []

    async def page(request):
        return HTMLResponse(PAGE)

    async def command(request):
        with database:
            minute = database.execute("INSERT INTO minutes VALUES (?)", (await request.body(),)).lastrowid
        for listener in listeners:
            listener.put_nowait(minute)
        return Response("{}")

    async def stream(request):
        listeners.append(queue := asyncio.Queue())

        async def events():
            yield "data: 0\n\n"
            while True:
                yield f"data: {await queue.get()}\n\n"

        return StreamingResponse(events(), media_type="text/event-stream")

    routes = [
        Route("/", page),
        Route("/api/commands", command, methods=["POST"]),
        Route("/api/{view}/stream", stream),
    ]
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(*[f"http://127.0.0.1:{listener.getsockname()[1]}/?"] * 2, sep="\n", flush=True)
    uvicorn.Server(uvicorn.Config(Starlette(routes=routes), log_level="error")).run([listener])


if __name__ == "__main__":
    main()
