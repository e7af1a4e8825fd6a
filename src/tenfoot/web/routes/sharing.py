"""The links: showing them, sharing them on the network, and renewing them."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.model.base import Frozen
from tenfoot.web.exchange import json, read_json
from tenfoot.web.guard import cookie
from tenfoot.web.hub import hub_of
from tenfoot.web.keys import Holder
from tenfoot.web.listener import Listener, network_addresses


class Sharing(Frozen, frozen=True):
    shared: bool | None = None
    renew: Holder | None = None


async def links(request: Request) -> Response:
    return _links(hub_of(request).listener)


async def change(request: Request) -> Response:
    wanted, hub = await read_json(request, Sharing), hub_of(request)
    if wanted.shared is not None:
        await hub.listener.share(wanted.shared)
    if wanted.renew:
        hub.listener.keys.renew(wanted.renew)
    hub.publish()  # Streams that are no longer let in end here.
    response = _links(hub.listener)
    response.headers.append("set-cookie", cookie(hub.listener, "dm"))
    response.headers["connection"] = "close"  # The server that took this request may be retiring.
    return response


def _links(listener: Listener) -> Response:
    import segno

    addresses, players = network_addresses() if listener.shared else [], listener.link("players")
    return json(
        {
            "shared": listener.shared,
            "on_a_network": bool(addresses),
            "dm": listener.link("dm"),
            "players": players,
            "others": [listener.link("players", address) for address in addresses[1:]],
            "qr": segno.make(players).svg_data_uri(dark="#1d1108", light="#f1e5cf", omitsize=True),
        }
    )


routes = [Route("/api/sharing", links), Route("/api/sharing", change, methods=["POST"])]
