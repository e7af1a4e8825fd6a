"""Prep's Map tab, and a location or a map as one file. All the work is done off the event loop."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Literal

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from tenfoot.errors import Refused
from tenfoot.files import finding, packing
from tenfoot.files.archive import MAX_ARCHIVE_BYTES
from tenfoot.files.named import File
from tenfoot.files.shelf import file_name
from tenfoot.model.base import Frozen, Label, Text
from tenfoot.model.map import MAX_MAP_BYTES
from tenfoot.web.exchange import attachment, decode, json, read_body, read_json, read_query, upload
from tenfoot.web.hub import hub_of
from tenfoot.web.sources import Source, location_from, path_of


class Which(Frozen, frozen=True):
    """A location, and the `map` that its text names. `file` is the name of an upload."""

    origin: Literal["bundled", "kept"]
    name: Text
    map: Text = ""
    file: Text = ""

    @property
    def source(self) -> Source:
        return Source(self.origin, self.name)

    @property
    def path(self) -> Path:
        return path_of(self.source, "location") or Path()

    @property
    def own_path(self) -> Path:
        if self.origin != "kept":
            raise Refused("A bundled location is never changed. Make your own copy of it first.")
        return self.path


class Restoring(Frozen, frozen=True):
    version: Label
    over: Label


class Sent(Frozen, frozen=True):
    file: Text = "upload.zip"


# Starlette runs a plain function in a thread. Each imports the tracer itself, since OpenCV loads slowly.


def board(request: Request) -> Response:
    from tenfoot.web.prep.tracings import PrepMap

    which = read_query(request, Which)
    return json(PrepMap(which.path, which.map).board())


def picture(request: Request) -> Response:
    """Its address changes when it does, so a browser may keep it."""
    from tenfoot.web.prep.tracings import PrepMap

    which = read_query(request, Which)
    data, media_type = PrepMap(which.path, which.map).picture()
    return Response(data, 200, {"cache-control": "private, max-age=86400"}, media_type)


def played(request: Request) -> Response:
    from tenfoot.web.prep.tracings import PrepMap

    which = read_query(request, Which)
    return json(PrepMap(which.path, which.map).played())


def blank(request: Request) -> Response:
    from tenfoot.web.prep import tracings

    return json(tracings.blank(read_query(request, Which).own_path))


async def stroke(request: Request) -> Response:
    which, body = read_query(request, Which), await read_body(request)

    def work() -> Response:
        from tenfoot.web.prep import map_tools, tracings

        return json(tracings.struck(which.own_path, which.map, decode(body, map_tools.Stroke)))

    return await run_in_threadpool(work)


async def restore(request: Request) -> Response:
    which, wanted = read_query(request, Which), await read_json(request, Restoring)

    def work() -> Response:
        from tenfoot.web.prep import tracings

        return json(tracings.restored(which.own_path, which.map, wanted.version, wanted.over))

    return await run_in_threadpool(work)


async def drop(request: Request) -> Response:
    """Lines of JSON: each step's `share` and `doing`, and then the `board` or an `error`."""
    which, loop, lines = read_query(request, Which), asyncio.get_running_loop(), asyncio.Queue[object]()
    location = which.own_path
    async with upload(request, MAX_MAP_BYTES) as path:
        data = await run_in_threadpool(path.read_bytes)

    def tell(line: object) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, line)

    def work() -> None:
        try:
            from tenfoot.web.prep import tracings

            made = tracings.dropped(
                location,
                which.map,
                data,
                which.file,
                lambda share, doing: tell({"share": share, "doing": doing}),
            )
            tell({"board": made})
        except Refused as refusal:
            tell({"error": str(refusal)})
        finally:
            tell(None)

    async def told() -> AsyncIterator[bytes]:
        working = loop.run_in_executor(None, work)
        while line := await lines.get():
            yield msgspec.json.encode(line) + b"\n"
        await working

    return StreamingResponse(told(), media_type="application/x-ndjson")


def prepared_uvtt(request: Request) -> Response:
    from tenfoot.tracing import to_uvtt

    location = location_from(read_query(request, Which).source, map=True)
    if not location.map:
        raise Refused(f"{location.name} has no map to export.")
    return _download(to_uvtt(location.map, location.picture), location.name, ".dd2vtt")


async def played_uvtt(request: Request) -> Response:
    expedition = hub_of(request).expedition
    game, background = expedition.game, expedition.picture()

    def work() -> Response:
        from tenfoot.tracing.uvtt import chart_as_uvtt

        return _download(chart_as_uvtt(game, background), game.location.name, ".dd2vtt")

    return await run_in_threadpool(work)


def export(request: Request) -> Response:
    path = read_query(request, Which).path
    return _download(packing.pack(File.at(path)), path.stem, ".zip")


async def bring_in(request: Request) -> Response:
    name = read_query(request, Sent).file[-100:]
    async with upload(request, MAX_ARCHIVE_BYTES) as path:
        first = await run_in_threadpool(
            lambda: packing.unpack(File(name, data=path.read_bytes()), finding.kept("location").folder)
        )
    return json(Source("kept", first.stem), 201)


def _download(data: bytes, title: str, suffix: str) -> Response:
    return Response(data, 200, attachment(file_name(title) + suffix), "application/octet-stream")


routes = [
    Route("/api/tracing", board),
    Route("/api/tracing", stroke, methods=["POST"]),
    Route("/api/tracing/restore", restore, methods=["POST"]),
    Route("/api/tracing/drop", drop, methods=["POST"]),
    Route("/api/tracing/blank", blank, methods=["POST"]),
    Route("/api/tracing/picture", picture),
    Route("/api/tracing/played", played),
    Route("/api/tracing/uvtt", prepared_uvtt),
    Route("/api/map/uvtt", played_uvtt),
    Route("/api/packed", export),
    Route("/api/packed", bring_in, methods=["POST"]),
]
