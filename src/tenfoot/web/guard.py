"""Who gets in. Every path is the DM's, except /static and those under /player and /api/player."""

import socket
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenfoot.web.exchange import is_for_players, refusal
from tenfoot.web.keys import Holder
from tenfoot.web.listener import Listener

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
_A_YEAR = 365 * 24 * 3600


class Guard:
    def __init__(self, app: ASGIApp, listener: Listener) -> None:
        self.app = app
        self.listener = listener

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        static, key = scope["path"].startswith("/static/"), request.query_params.get("key", "")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("cache-control", "no-cache" if static else "no-store")
                for holder in ("dm", "players"):
                    if key and self.listener.keys.opens(holder, key):
                        headers.append("set-cookie", cookie(self.listener, holder))
            await send(message)

        problem = self._foreign(request) or ("" if static else shut_out(self.listener, request))
        answer: ASGIApp | Response = refusal(request, problem, 403) if problem else self.app
        await answer(scope, receive, send_with_headers)

    def _foreign(self, request: Request) -> str:
        """Another site can point its own name at this machine, or post to it from the DM's browser."""
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host.rpartition(":")[0] or host):
            return "Tenfoot does not answer to that address. Use the link that it printed."
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "Tenfoot takes no requests from other sites."
        return ""

    def _is_ours(self, name: str) -> bool:
        try:
            return ip_address(name.strip("[]")).is_loopback or self.listener.shared
        except ValueError:
            machine = socket.gethostname().lower()
            return name == "localhost" or (self.listener.shared and name in (machine, f"{machine}.local"))


def shut_out(listener: Listener, request: Request) -> str:
    """Why the request may not have its path, if it may not. An open stream asks again when a link changes."""
    if not (listener.shared or (request.client and ip_address(request.client.host).is_loopback)):
        return "The DM has turned sharing off."
    if _holds(listener, request, "dm"):
        return ""
    if is_for_players(request):
        return "" if _holds(listener, request, "players") else "Ask the DM for the players’ link."
    return "This needs the DM’s link. Tenfoot prints it each time it starts."


def _holds(listener: Listener, request: Request, holder: Holder) -> bool:
    offered = (
        request.cookies.get(_cookie_name(listener, holder), ""),
        request.query_params.get("key", ""),
        request.headers.get("authorization", "").removeprefix("Bearer "),
    )
    return any(listener.keys.opens(holder, key) for key in offered)


def cookie(listener: Listener, holder: Holder) -> str:
    name = _cookie_name(listener, holder)
    return f"{name}={listener.keys[holder]}; Path=/; Max-Age={_A_YEAR}; HttpOnly; SameSite=Lax"


def _cookie_name(listener: Listener, holder: Holder) -> str:
    """Browsers share cookies between ports, so the name has the port in it."""
    return f"tenfoot-{holder}-{listener.port}"
