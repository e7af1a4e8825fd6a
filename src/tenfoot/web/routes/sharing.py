"""The links: showing them, sharing them on the network, and renewing them."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.model.base import Frozen
from tenfoot.web.door import Door, network_addresses
from tenfoot.web.exchange import json, read_json
from tenfoot.web.guard import cookie
from tenfoot.web.keys import Holder
from tenfoot.web.table import table_of


class Sharing(Frozen, frozen=True):
    shared: bool | None = None
    renew: Holder | None = None


async def links(request: Request) -> Response:
    return _links(table_of(request).door)


async def change(request: Request) -> Response:
    wanted, table = await read_json(request, Sharing), table_of(request)
    if wanted.shared is not None:
        await table.door.share(wanted.shared)
    if wanted.renew:
        table.door.keys.renew(wanted.renew)
    table.publish()  # Streams that are no longer let in end here.
    response = _links(table.door)
    response.headers.append("set-cookie", cookie(table.door, "dm"))
    return response


def _links(door: Door) -> Response:
    import segno

    addresses, players = network_addresses() if door.shared else [], door.link("players")
    return json(
        {
            "shared": door.shared,
            "on_a_network": bool(addresses),
            "dm": door.link("dm"),
            "players": players,
            "others": [door.link("players", address) for address in addresses[1:]],
            "qr": segno.make(players).svg_data_uri(dark="#1d1108", light="#f1e5cf", omitsize=True),
        }
    )


routes = [Route("/api/sharing", links), Route("/api/sharing", change, methods=["POST"])]
