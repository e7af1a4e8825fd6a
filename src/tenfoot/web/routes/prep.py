"""The prep page: editing the DM's locations and parties, with their odds."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import Refused
from tenfoot.files import formats, importing, values
from tenfoot.files.editing import Edit
from tenfoot.model import commands
from tenfoot.model.base import Frozen, Label
from tenfoot.model.game import Game
from tenfoot.model.house_rules import AS_WRITTEN, LEVERS
from tenfoot.model.location import Location
from tenfoot.views import sheets
from tenfoot.views.dm import in_full
from tenfoot.web.exchange import MAX_WITH_FILES, decode, json, page, read_body, read_json, read_query
from tenfoot.web.hub import Hub, hub_of
from tenfoot.web.prep import applying, documents, levels, rewriting
from tenfoot.web.prep.analysis import Analysis, Asked, Format, Odds, analysis_of
from tenfoot.web.prep.changes import location_changes, party_changes
from tenfoot.web.prep.documents import PrepFile, Shown
from tenfoot.web.prep.renumbering import Renumbering, followed
from tenfoot.web.prep.rows import new_row
from tenfoot.web.routes.reading import printable
from tenfoot.web.sources import RUN, Kind, Run, Source, choices, games, location_from, party_from

T = TypeVar("T")
KINDS: tuple[Kind, ...] = ("location", "party")


class Named(Frozen, frozen=True):
    """The files that the page was left on, each as `origin/name`. The rest is for its script."""

    location: str = ""
    party: str = ""
    tab: str = ""
    room: str = ""
    new: str = ""


class Opening(Frozen, frozen=True):
    """With no `source`, a new one is made from `text`, or else a blank one, with these `edits`."""

    kind: Kind
    source: Source | None = None
    text: str = ""
    edits: tuple[Edit, ...] = ()


class Editing(Frozen, frozen=True):
    """The edited text takes its place in what is `asked`, if odds are wanted.

    `renumbered` are the rooms that this gives new numbers, which the map and other levels are to follow.
    """

    file: PrepFile
    edits: Annotated[tuple[Edit, ...], Meta(max_length=10_000)] = ()
    asked: Asked | None = None
    renumbered: Annotated[tuple[Renumbering, ...], Meta(max_length=10_000)] = ()


class Rewriting(Frozen, frozen=True):
    text: str
    do: Literal["wandering", "own-steps"]
    table: Label = ""


class Applying(PrepFile, frozen=True):
    """With `as_started`, the procedure and pacing that were chosen at the start stay, whatever it says."""

    as_started: bool = True


class Running(Frozen, frozen=True, omit_defaults=False):
    """Where the open expedition's party is, and how it was chosen to be run."""

    name: str
    run: Run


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


def _worked(work: Callable[[T], object], shape: type[T]) -> Callable[[Request], Awaitable[Response]]:
    """An endpoint whose work is done off the event loop, so that no screen waits for it."""

    async def endpoint(request: Request) -> Response:
        wanted = await read_json(request, shape, MAX_WITH_FILES)
        return await run_in_threadpool(lambda: json(work(wanted)))

    return endpoint


async def prep_page(request: Request) -> Response:
    hub = hub_of(request)
    return await run_in_threadpool(_page, read_query(request, Named), _game(hub), _running(hub))


def _page(named: Named, game: Game | None, running: Running | None) -> Response:
    held = {
        "location": documents.shown(_first_that_opens("location", named.location, game)),
        "party": documents.shown(_first_that_opens("party", named.party, game)),
        "running": running,
        "rules": in_full(AS_WRITTEN),
        "levers": LEVERS,
        "games": games(),
        "skills": values.SKILLS,
        "beside_rows": formats.keys_beside_rows(),
    }
    return page("prep.html", held)


def _game(hub: Hub) -> Game | None:
    with suppress(Refused):
        return hub.expedition.game
    return None


def _running(hub: Hub) -> Running | None:
    game = _game(hub)
    return Running(game.location.name, _run(hub)) if game else None


def _run(hub: Hub) -> Run:
    with suppress(Refused):
        return decode(hub.expedition.save.extra(RUN) or b"{}", Run)
    return Run()


def _likeness(kind: Kind, source: Source, game: Game) -> tuple[int, ...]:
    """Highest for the file that the game was started from, and empty for one that is not akin to it."""
    with suppress(Refused):
        if kind == "location":
            playing, location = game.location, location_from(source, alone=True)
            if applying.is_in_play(location, game):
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

    if kind == "location" and game:
        # The party may be on a lower level of a bundled dungeon, which is not listed.
        stem, _, place = game.location.key.partition("@")
        if place == "bundled":
            with suppress(Refused):
                return documents.opened(kind, Source("bundled", stem))
    for choice in sorted(listed, key=lambda each: claim(each.source), reverse=True):
        with suppress(Refused):
            return documents.opened(kind, choice.source)
    return documents.blank(kind)


def _odds(asked: Asked) -> Odds | None:
    analysis = analysis_of(asked)
    return analysis.odds() if analysis else None


def _shelves() -> dict[str, object]:
    return {kind: {"choices": choices(kind), "removed": documents.removed(kind).names()} for kind in KINDS}


async def shelves(request: Request) -> Response:
    return json({**await run_in_threadpool(_shelves), "running": _running(hub_of(request))})


async def shelve(request: Request) -> Response:
    wanted = await read_json(request, Shelving)
    own, removed = documents.shelf(wanted.kind), documents.removed(wanted.kind)
    return json(
        own.move(wanted.name, removed) if wanted.action == "remove" else removed.move(wanted.name, own)
    )


def _opened(wanted: Opening) -> Shown:
    if wanted.source:
        return documents.shown(documents.opened(wanted.kind, wanted.source))
    file = PrepFile(wanted.kind, wanted.text) if wanted.text else documents.blank(wanted.kind)
    return documents.saved(documents.edited(file, wanted.edits))


def _edited(wanted: Editing) -> dict[str, object]:
    shown = documents.saved(documents.edited(wanted.file, wanted.edits))
    if wanted.file.kind == "location":
        shown = followed(shown, wanted.renumbered)
    file = shown.file
    return {"shown": shown, "odds": wanted.asked and _odds(replace(wanted.asked, **{file.kind: file.text}))}


def _rewritten(wanted: Rewriting) -> str:
    if wanted.do == "wandering":
        return rewriting.with_wandering(wanted.text, wanted.table)
    return rewriting.with_own_steps(wanted.text)


def _dungeon(source: Source) -> dict[str, object]:
    on_map = [
        (room.number, room.name, [(way.to, way.feet) for way in room.exits], not room.size)
        for room in levels.rooms_on_map(source)
    ]
    return {"levels": levels.levels_of(source), "on_map": on_map}


async def text_of_file(request: Request) -> Response:
    name = request.query_params.get("name", "The file")[-100:]
    return json(importing.decoded(await read_body(request, MAX_WITH_FILES), f"“{name}”"))


async def _revised(hub: Hub, file: Applying) -> Location:
    run = _run(hub) if file.as_started else Run()
    return await run_in_threadpool(applying.revised, file, hub.expedition.game, run)


async def changes(request: Request) -> Response:
    """`here` is whether the file is, or is a level of, the dungeon that the party is in."""
    file, hub = await read_json(request, Applying, MAX_WITH_FILES), hub_of(request)
    game = hub.expedition.game
    if file.kind == "party":
        party = await run_in_threadpool(documents.party_in, file.text)
        return json({"changes": party_changes(game.setting.party, party), "here": True})
    location = await _revised(hub, file)
    listed = await run_in_threadpool(applying.changes, location, game)
    return json({"changes": listed, "here": applying.is_in_play(location, game)})


async def apply(request: Request) -> Response:
    file, hub = await read_json(request, Applying, MAX_WITH_FILES), hub_of(request)
    await hub.do(
        commands.Revise(await _revised(hub, file))
        if file.kind == "location"
        else commands.ReviseParty(await run_in_threadpool(documents.party_in, file.text))
    )
    return json(_running(hub))


def sheet(request: Request) -> Response:
    return printable(sheets.location_page(location_from(read_query(request, Source))))


_POSTS = {
    "shelves": shelve,
    "open": _worked(_opened, Opening),
    "edit": _worked(_edited, Editing),
    "text": text_of_file,
    "paste": _worked(rewriting.pasted, rewriting.Paste),
    "level-below": _worked(rewriting.level_below, rewriting.Moving),
    "level-above": _worked(rewriting.level_above, rewriting.Moving),
    "rewrite": _worked(_rewritten, Rewriting),
    "dungeon": _worked(_dungeon, Source),
    "odds": _worked(_odds, Asked),
    "charts": _worked(lambda it: Analysis(it).chart_file(it.format), ChartWanted),
    "pace": _worked(lambda it: Analysis(it).advice(it.way, it.stay, it.running), PaceWanted),
    "tune": _worked(lambda it: Analysis(it).offers(it.minute, it.dials, it.result), TuningWanted),
    "row": _worked(lambda it: new_row(it.roll, it.rows), RowWanted),
    "changes": changes,
    "apply": apply,
}
routes = [
    Route("/prep", prep_page),
    Route("/print/prepared", sheet),
    Route("/api/prep/shelves", shelves),
    *(Route(f"/api/prep/{name}", endpoint, methods=["POST"]) for name, endpoint in _POSTS.items()),
]
