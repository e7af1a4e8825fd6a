"""The prep page: editing the DM's locations and parties, with their odds."""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.files.editing import Edit
from tenfoot.model import commands
from tenfoot.model.base import Frozen, Label
from tenfoot.model.game import Game
from tenfoot.model.house_rules import AS_WRITTEN, LEVERS
from tenfoot.views import sheets
from tenfoot.views.dm import in_full
from tenfoot.web.exchange import MEGABYTE, json, page, read_json, read_query
from tenfoot.web.hub import Hub, hub_of
from tenfoot.web.prep import documents
from tenfoot.web.prep.analysis import Analysis, Asked, Format, Odds, analysis_of
from tenfoot.web.prep.changes import location_changes, party_changes
from tenfoot.web.prep.documents import PrepFile
from tenfoot.web.prep.rows import new_row
from tenfoot.web.routes.reading import printable
from tenfoot.web.sources import Kind, Source, choices, location_from, party_from

MAX_EDIT = 4 * MEGABYTE
KINDS: tuple[Kind, ...] = ("location", "party")


class Named(Frozen, frozen=True):
    """The files that the page was left on, each as `origin/name`."""

    location: str = ""
    party: str = ""


class Opening(Frozen, frozen=True):
    """With no `source`, a blank one is made, with these `edits`."""

    kind: Kind
    source: Source | None = None
    edits: tuple[Edit, ...] = ()


class Editing(Frozen, frozen=True):
    """The edited text takes its place in what is `asked`."""

    file: PrepFile
    edits: Annotated[tuple[Edit, ...], Meta(max_length=1000)] = ()
    asked: Asked = Asked()


class Shelving(Frozen, frozen=True):
    action: Literal["remove", "bring-back"]
    kind: Kind
    name: str


class ChartWanted(Asked, frozen=True):
    format: Format = "svg"


class PaceWanted(Asked, frozen=True):
    way: Label = ""
    stay: Label = ""
    running: bool = True


class TuningWanted(Asked, frozen=True):
    minute: float = 30
    dials: tuple[str, ...] = ()
    result: str = ""


class RowWanted(Frozen, frozen=True):
    roll: Label
    rows: Annotated[tuple[Label, ...], Meta(max_length=1000)]


async def prep_page(request: Request) -> Response:
    named, hub = read_query(request, Named), hub_of(request)
    location = _first_that_opens("location", named.location, _game(hub))
    party = _first_that_opens("party", named.party, _game(hub))
    held = {
        "location": documents.shown(location),
        "party": documents.shown(party),
        "odds": await _odds(Asked(location.text, party.text)),
        "running": _running(hub),
        "rules": in_full(AS_WRITTEN),
        "levers": LEVERS,
        "skills": values.SKILLS,
    }
    return page("prep.html", held)


def _game(hub: Hub) -> Game | None:
    with suppress(Refused):
        return hub.expedition.game
    return None


def _running(hub: Hub) -> str | None:
    """Where the open expedition's party is."""
    game = _game(hub)
    return game.location.name if game else None


def _likeness(kind: Kind, source: Source, game: Game) -> tuple[int, ...]:
    """Highest for the file that the game was started from, and empty for one that is not akin to it."""
    with suppress(Refused):
        if kind == "location":
            playing, location = game.location, location_from(source, alone=True)
            if playing.key == location.key or playing.name == location.name:
                return playing.key == location.key, -len(location_changes(playing, location))
        else:
            party = party_from(source)
            if shared := sum(each.name in game.state.members for each in party.characters):
                return shared, -len(party_changes(game.setting.party, party))
    return ()


def _first_that_opens(kind: Kind, named: str, game: Game | None) -> PrepFile:
    """The one named, or else the one in play, the DM's newest, or the first bundled one."""
    origin, _, name = named.partition("/")
    with suppress(Refused):
        if name:
            return documents.opened(kind, Source("bundled" if origin == "bundled" else "kept", name))
    own, listed = documents.shelf(kind), choices(kind)

    def claim(source: Source) -> tuple[tuple[int, ...], float]:
        changed = own.path(source.name).stat().st_mtime if source.origin == "kept" else 0
        return _likeness(kind, source, game) if game else (), changed

    for choice in sorted(listed, key=lambda each: claim(each.source), reverse=True):
        with suppress(Refused):
            return documents.opened(kind, choice.source)
    return documents.blank(kind)


async def _odds(asked: Asked) -> Odds | None:
    analysis = analysis_of(asked)
    return await run_in_threadpool(analysis.odds) if analysis else None


async def shelves(request: Request) -> Response:
    listed: dict[str, object] = {
        kind: {"choices": choices(kind), "removed": documents.removed(kind).names()} for kind in KINDS
    }
    return json({**listed, "running": _running(hub_of(request))})


async def shelve(request: Request) -> Response:
    wanted = await read_json(request, Shelving)
    own, removed = documents.shelf(wanted.kind), documents.removed(wanted.kind)
    return json(
        own.move(wanted.name, removed) if wanted.action == "remove" else removed.move(wanted.name, own)
    )


async def open_file(request: Request) -> Response:
    wanted = await read_json(request, Opening)
    if wanted.source:
        return json(documents.shown(documents.opened(wanted.kind, wanted.source)))
    return json(documents.saved(documents.edited(documents.blank(wanted.kind), wanted.edits)))


async def edit(request: Request) -> Response:
    wanted = await read_json(request, Editing, MAX_EDIT)
    file = documents.edited(wanted.file, wanted.edits)
    shown = documents.saved(file)
    return json({"shown": shown, "odds": await _odds(replace(wanted.asked, **{file.kind: file.text}))})


async def odds(request: Request) -> Response:
    return json(await _odds(await read_json(request, Asked)))


async def chart_file(request: Request) -> Response:
    wanted = await read_json(request, ChartWanted)
    return json(await run_in_threadpool(Analysis(wanted).chart_file, wanted.format))


async def pace(request: Request) -> Response:
    wanted = await read_json(request, PaceWanted)
    return json(await run_in_threadpool(Analysis(wanted).advice, wanted.way, wanted.stay, wanted.running))


async def tune(request: Request) -> Response:
    wanted = await read_json(request, TuningWanted)
    return json(await run_in_threadpool(Analysis(wanted).offers, wanted.minute, wanted.dials, wanted.result))


async def row(request: Request) -> Response:
    wanted = await read_json(request, RowWanted)
    return json(new_row(wanted.roll, wanted.rows))


async def changes(request: Request) -> Response:
    file, game = await read_json(request, PrepFile), hub_of(request).expedition.game
    return json(
        location_changes(game.location, documents.whole_location(file))
        if file.kind == "location"
        else party_changes(game.setting.party, documents.party_in(file.text))
    )


async def apply(request: Request) -> Response:
    file = await read_json(request, PrepFile)
    hub_of(request).do(
        commands.Revise(documents.whole_location(file))
        if file.kind == "location"
        else commands.ReviseParty(documents.party_in(file.text))
    )
    return json(_running(hub_of(request)))


async def sheet(request: Request) -> Response:
    return printable(sheets.location_page(location_from(read_query(request, Source))))


routes = [
    Route("/prep", prep_page),
    Route("/print/prepared", sheet),
    Route("/api/prep/shelves", shelves),
    Route("/api/prep/shelves", shelve, methods=["POST"]),
    Route("/api/prep/open", open_file, methods=["POST"]),
    Route("/api/prep/edit", edit, methods=["POST"]),
    Route("/api/prep/odds", odds, methods=["POST"]),
    Route("/api/prep/charts", chart_file, methods=["POST"]),
    Route("/api/prep/pace", pace, methods=["POST"]),
    Route("/api/prep/tune", tune, methods=["POST"]),
    Route("/api/prep/row", row, methods=["POST"]),
    Route("/api/prep/changes", changes, methods=["POST"]),
    Route("/api/prep/apply", apply, methods=["POST"]),
]
