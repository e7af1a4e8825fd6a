"""Reading a request, within limits, and writing a response."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tenfoot.errors import Refused
from tenfoot.model.problems import plain

if TYPE_CHECKING:
    from jinja2 import Environment

MEGABYTE = 1_000_000
MAX_JSON = 2 * MEGABYTE
MAX_WITH_FILES = 24 * MEGABYTE
"""Room for two of the largest files, or for one and the largest paste, as JSON."""

T = TypeVar("T")


class TooLarge(Refused):
    """The request is past its limit."""


class NotFound(Refused):
    """What was asked for is not there."""


def is_for_players(request: Request) -> bool:
    path: str = request.scope["path"]
    return f"{path}/".startswith(("/player/", "/api/player/"))


async def _chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    too_large = TooLarge(f"That is too large. The most that Tenfoot takes here is {limit / MEGABYTE:g} MB.")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    size = 0
    async for chunk in request.stream():
        if (size := size + len(chunk)) > limit:
            raise too_large
        yield chunk


async def read_body(request: Request, limit: int = MAX_JSON) -> bytes:
    return b"".join([chunk async for chunk in _chunks(request, limit)])


async def read_json(request: Request, shape: type[T], limit: int = MAX_JSON) -> T:
    return decode(await read_body(request, limit), shape)


def read_query(request: Request, shape: type[T]) -> T:
    fields = {name: value for name, value in request.query_params.items() if name != "key"}
    try:
        return msgspec.convert(fields, shape, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(plain(error)[:500]) from None


def decode(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=shape)
    except msgspec.ValidationError as error:
        raise Refused(plain(error)[:500]) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refused("The request is not JSON that Tenfoot can read.") from None


@asynccontextmanager
async def upload(request: Request, limit: int, suffix: str = "") -> AsyncIterator[Path]:
    """The body as a temporary file, so that a large one is never held in memory."""
    with TemporaryDirectory(prefix="tenfoot-") as folder:
        path = Path(folder, f"upload{suffix}")
        try:
            with path.open("wb") as file:
                async for chunk in _chunks(request, limit):
                    file.write(chunk)
        except OSError as error:
            raise Refused(f"The upload could not be stored: {error.strerror}.") from None
        yield path


def json(value: object, status: int = 200) -> Response:
    """Bytes are taken to be JSON already."""
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, media_type="application/json")


def attachment(name: str) -> dict[str, str]:
    """The header that makes a response a download."""
    return {"content-disposition": f"attachment; filename*=utf-8''{quote(name, safe='', errors='replace')}"}


def page(template: str, data: object = None, status: int = 200, **names: Any) -> Response:
    """A page that holds `data`, which its script reads as `pageData`."""
    held = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    return HTMLResponse(_templates().get_template(template).render(data=held, **names), status)


def refusal(request: Request, message: str, status: int) -> Response:
    message = message.encode(errors="replace").decode()
    if request.scope["path"].startswith("/api/"):
        return json({"error": message}, status)
    return page(
        "refused.html", status=status, message=message, for_dm=status != 403 and not is_for_players(request)
    )


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader

    return Environment(loader=PackageLoader("tenfoot.web"), autoescape=True)
