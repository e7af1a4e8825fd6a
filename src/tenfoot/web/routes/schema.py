"""The JSON Schema of the HTTP interface, made from the types that the server itself uses."""

from functools import cache
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.model.commands import Command
from tenfoot.model.drafts import Proposal
from tenfoot.model.orders import Orders
from tenfoot.posting import Post
from tenfoot.views.play.tasks import TaskMenu
from tenfoot.views.reference import Section
from tenfoot.views.rooms import RoomCard
from tenfoot.web.exchange import json
from tenfoot.web.routes.dm import Outlook, Run
from tenfoot.web.routes.play import HazardMenu, Prospects, Staging
from tenfoot.web.routes.players import OwnRoll
from tenfoot.web.screens import DmScreen, PlayerScreen, PlayScreen

_BODIES: dict[str, Any] = {
    "command": Command,
    "run": Run,
    "state": DmScreen,
    "player": PlayerScreen,
    "orders": Orders,
    "preview": Outlook,
    "proposal": Proposal,
    "roll": OwnRoll,
    "post": Post,
    "room": RoomCard,
    "play": PlayScreen,
    "staging": Staging,
    "prospects": Prospects,
    "tasks": TaskMenu,
    "hazard": HazardMenu,
    "rules": Section,
}


@cache
def document() -> bytes:
    from tenfoot.views.map_dm import DmMap
    from tenfoot.views.map_planning import MapPlace
    from tenfoot.views.map_player import PartyMap
    from tenfoot.web.prep.boards import Board, Played
    from tenfoot.web.prep.map_tools import Stroke

    # A stream sends the two maps in pieces.
    types = _BODIES | {"map": DmMap, "player_map": PartyMap, "place": MapPlace}
    types |= {"board": Board, "stroke": Stroke, "played": Played}
    schemas, definitions = msgspec.json.schema_components(types.values())
    bodies = dict(zip(types, schemas, strict=True))
    for command in bodies["command"]["anyOf"]:
        definitions[command["$ref"].rpartition("/")[2]]["properties"]["revision"] = {"type": "integer"}
    # Its fields have defaults, but are always sent.
    definitions["AllWords"]["required"] = list(definitions["AllWords"]["properties"])
    return msgspec.json.encode(
        {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Tenfoot’s HTTP interface",
            "$defs": bodies | definitions,
        }
    )


async def schema(request: Request) -> Response:
    return json(document())


routes = [Route("/api/schema", schema), Route("/api/player/schema", schema)]
