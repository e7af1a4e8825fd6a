"""The web application: every area's routes, and what becomes of an error."""

import mimetypes
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from tenfoot.errors import Refused, SaveError, Stale
from tenfoot.web.exchange import NotFound, TooLarge, is_for_players, json, refusal
from tenfoot.web.guard import Guard
from tenfoot.web.hub import Hub, hub_of
from tenfoot.web.patience import patiently
from tenfoot.web.routes import ROUTES
from tenfoot.web.screens import dm_look

_STATUS: dict[type, int] = {NotFound: 404, Stale: 409, TooLarge: 413}


def make_app(hub: Hub) -> Starlette:
    # The Windows registry may misname these, and a browser then drops them.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)
    app = Starlette(
        routes=[*ROUTES, Mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))],
        middleware=[Middleware(Guard, hub.listener)],
        exception_handlers={Refused: _refused, HTTPException: _no_route, ClientDisconnect: _no_route},
    )
    app.state.hub = hub
    return app


async def _refused(request: Request, error: Exception) -> Response:
    if is_for_players(request) and isinstance(error, SaveError):
        return refusal(request, "That was not saved. Tell the DM.", 400)
    if isinstance(error, Stale) and not is_for_players(request):
        state = await patiently(lambda: hub_of(request).see(dm_look(request)))
        return json({"error": str(error), "state": msgspec.Raw(state)}, 409)
    return refusal(request, str(error), _STATUS.get(type(error), 400))


async def _no_route(request: Request, error: Exception) -> Response:
    status = getattr(error, "status_code", 400)
    wrong = (
        f"That address does not take {request.method}."
        if status == 405
        else "There is nothing at that address."
    )
    return refusal(request, wrong, status)
