"""The DM's view, and commands."""

from typing import Any, Literal, cast

import msgspec
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot import staging
from tenfoot.errors import Refused, unknown
from tenfoot.expedition import Expedition
from tenfoot.model import units
from tenfoot.model.base import Frozen, Name
from tenfoot.model.commands import Command, Continue, Turn
from tenfoot.model.drafts import Settle
from tenfoot.model.house_rules import AS_WRITTEN
from tenfoot.model.orders import Orders
from tenfoot.views.preview import Preview
from tenfoot.web.exchange import decode, json, read_json
from tenfoot.web.hub import hub_of
from tenfoot.web.screens import as_dm, dm_look
from tenfoot.web.streams import stream

COMMANDS = {each.__struct_config__.tag: each for each in cast(Any, Command).__args__}


class Outlook(Preview, frozen=True, kw_only=True):
    """A preview with its odds, where they can be worked out."""

    patrol_next: float | None = None
    undisturbed: float | None = None
    simulated: bool = False


class Run(Frozen, frozen=True):
    """New orders and the run that repeats them, as one undo step."""

    turn: Turn
    then: Continue
    revision: int | None = None


class Typed(Frozen, frozen=True):
    """Something as a DM types it. For a `rule`, `key` says which."""

    kind: Literal["duration", "time", "area", "rule"]
    text: str
    key: str = ""


class Who(Frozen, frozen=True):
    who: Name


async def state(request: Request) -> Response:
    return json(await hub_of(request).now(as_dm))


async def state_stream(request: Request) -> Response:
    return stream(request, as_dm)


async def commands(request: Request) -> Response:
    fields = await read_json(request, dict[str, msgspec.Raw])
    given = bytes(fields.pop("revision", b"null"))
    revision = None if given == b"null" else decode(given, int)
    name = decode(bytes(fields.get("type", b'""')), str)
    if name not in COMMANDS:
        raise Refused(unknown("command of the type", name, COMMANDS))
    hub = hub_of(request)
    await hub.do(decode(msgspec.json.encode(fields), COMMANDS[name]), revision)
    return json(await hub.answer(dm_look(request)))


async def awake(request: Request) -> Response:
    hub_of(request).expedition.stay_awake()
    return json(None)


async def run(request: Request) -> Response:
    wanted, hub = await read_json(request, Run), hub_of(request)
    await hub.do_all([wanted.turn, wanted.then], wanted.revision)
    return json(await hub.answer(dm_look(request)))


async def preview(request: Request) -> Response:
    from tenfoot.odds.live import outlook

    orders = await read_json(request, Orders)

    def previewed(expedition: Expedition) -> Outlook:
        return Outlook(**asdict(expedition.preview(orders)), **asdict(outlook(expedition.game, orders)))

    return json(await hub_of(request).ask(previewed))


async def read(request: Request) -> Response:
    """The browser has no parsers of its own, so a time means the same there as in a file."""
    typed = await read_json(request, Typed)
    match typed.kind:
        case "duration":
            current = hub_of(request).current
            rules = current.game.setting.rules if current else AS_WRITTEN
            return json(units.parse_duration(typed.text, rules.fights.round))
        case "time":
            return json(units.parse_time_of_day(typed.text))
        case "area":
            if (area := units.parse_area(typed.text)) is None:
                raise Refused(f"“{typed.text[:60]}” is not an area. Try 30x40 or 900 sq ft.")
            return json(area)
        case "rule":
            from tenfoot.files import rule_patch

            return json(rule_patch(typed.key, typed.text, hub_of(request).expedition.game.setting.rules))


async def clear_proposal(request: Request) -> Response:
    who, hub = (await read_json(request, Who)).who, hub_of(request)
    await hub.change(lambda expedition: staging.stage(expedition, Settle(who, accept=False)))
    return json(await hub.now(as_dm))


routes = [
    Route("/api/state", state),
    Route("/api/state/stream", state_stream),
    Route("/api/commands", commands, methods=["POST"]),
    Route("/api/awake", awake, methods=["POST"]),
    Route("/api/run", run, methods=["POST"]),
    Route("/api/preview", preview, methods=["POST"]),
    Route("/api/read", read, methods=["POST"]),
    Route("/api/proposals/clear", clear_proposal, methods=["POST"]),
]
