"""The players' screen, and what a player can do. Refusals here use the players' view alone."""

from typing import Annotated

import msgspec
from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot import staging
from tenfoot.errors import Refused, SaveError, Stale, unknown
from tenfoot.expedition import Expedition
from tenfoot.model.base import Frozen, Label, Name
from tenfoot.model.commands import Answer
from tenfoot.model.drafts import Proposal
from tenfoot.model.procedures import rules_of_the_game
from tenfoot.rules.answers import HIGHEST_TOTAL, LOWEST_TOTAL
from tenfoot.rules.play import Play
from tenfoot.views.ways import known_ways
from tenfoot.web.exchange import json, page, read_json
from tenfoot.web.hub import hub_of
from tenfoot.web.screens import as_players
from tenfoot.web.streams import stream

_MAX_BODY = 10_000


class OwnRoll(Frozen, frozen=True):
    """A `total` or `faces`; with neither, Tenfoot rolls.

    With the `id` or the `title` of a pending roll, it answers only that one.
    """

    who: Name
    total: int | None = None
    faces: Annotated[tuple[int, ...], Meta(max_length=1000)] = ()
    id: str = ""
    title: Label = ""


async def player_page(request: Request) -> Response:
    hub = hub_of(request)
    view = await hub.now(as_players) if hub.current else b"null"
    return page("player.html", {"view": msgspec.Raw(view)})


async def view(request: Request) -> Response:
    return json(await hub_of(request).now(as_players))


async def view_stream(request: Request) -> Response:
    return stream(request, as_players)


async def propose(request: Request) -> Response:
    proposal, hub = await read_json(request, Proposal, _MAX_BODY), hub_of(request)
    who = _character(hub.expedition, proposal.who)
    proposal = msgspec.structs.replace(proposal, who=who)
    if proposal.to and proposal.to not in _ways(hub.expedition, who):
        raise Refused(f"{who} knows of no such way out from here. Pick one under Go.")
    staging.propose(hub.expedition, who, None if proposal == Proposal(who) else proposal)
    hub.publish()
    return json(await hub.now(as_players))


async def tasks(request: Request) -> Response:
    """The game's own: a location's could give a secret away."""
    rules = rules_of_the_game(hub_of(request).expedition.game.location)
    lighting = {f"light-{key}": f"light a {light.label or key}" for key, light in rules.lights.items()}
    return json({key: task.label or key for key, task in rules.tasks.items() if key != "light"} | lighting)


async def ways(request: Request) -> Response:
    expedition = hub_of(request).expedition
    return json(_ways(expedition, _character(expedition, request.query_params.get("who", ""))))


def _ways(expedition: Expedition, who: str) -> list[str]:
    return list(known_ways(Play(expedition.game.setting, expedition.game.state), who))


async def roll(request: Request) -> Response:
    own, hub = await read_json(request, OwnRoll, _MAX_BODY), hub_of(request)
    expedition = hub.expedition
    who, owed = _character(expedition, own.who), expedition.player_status().pending
    if not (owed and own.title in ("", owed.title[:100]) and any(each.name == who for each in owed.rollers)):
        raise Refused(f"No such roll is wanted from {who} just now.")
    if own.id not in ("", owed.id):
        raise Stale(f"That was for an earlier roll, and was not used. {who} now owes: {owed.title}.")
    totals = {} if own.total is None else {who: own.total}
    try:
        await hub.do(
            Answer(own.faces, totals=totals, auto=not (totals or own.faces), who=who), expedition.revision
        )
    except (SaveError, Stale):
        raise
    except Refused:
        roller = next(each for each in owed.rollers if each.name == who)
        wanted = f"a total from {LOWEST_TOTAL} to {HIGHEST_TOTAL}"
        if owed.dice or roller.chance is not None:
            wanted = f"the face of each die in {owed.dice}" if owed.dice else f"the face of a d{roller.sides}"
        raise Refused(f"That does not fit this roll. Give {wanted}.") from None
    return json(await hub.now(as_players))


def _character(expedition: Expedition, typed: str) -> str:
    names = {name.casefold(): name for name in expedition.game.state.members}
    if (name := names.get(typed.strip().casefold())) is None:
        raise Refused(unknown("character", typed, names.values()))
    return name


routes = [
    Route("/player", player_page),
    Route("/api/player", view),
    Route("/api/player/stream", view_stream),
    Route("/api/player/tasks", tasks),
    Route("/api/player/ways", ways),
    Route("/api/player/proposals", propose, methods=["POST"]),
    Route("/api/player/rolls", roll, methods=["POST"]),
]
