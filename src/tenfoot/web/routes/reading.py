"""Things to read: the whole log, posts, the journal and pages to print."""

from itertools import islice
from typing import Annotated

from msgspec import Meta
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from tenfoot import posting
from tenfoot.errors import Stale
from tenfoot.model.base import Frozen
from tenfoot.views import sheets
from tenfoot.views.log import dm_lines
from tenfoot.views.post_markup import Format
from tenfoot.views.prose import tell
from tenfoot.views.reference_rooms import game_sheets
from tenfoot.views.story import recent_story
from tenfoot.web.exchange import attachment, json, read_json, read_query
from tenfoot.web.hub import hub_of


class Recent(Frozen, frozen=True):
    lines: Annotated[int, Meta(ge=1, le=1_000_000)] = 500


class Posting(Frozen, frozen=True):
    """A `preview` is not marked as posted. With `replace`, the last post is taken never to have been sent.

    With the `id` of an earlier answer, it is that recap again, whatever has happened since.
    """

    format: Format = "markdown"
    preview: bool = False
    replace: bool = False
    id: str = ""
    rolls: bool = False


class Journal(Frozen, frozen=True):
    format: Format = "markdown"
    dm: bool = False
    rolls: bool = False


async def log(request: Request) -> Response:
    expedition = hub_of(request).expedition
    lines = dm_lines(expedition.game, expedition.newest_events())
    return json(list(islice(lines, read_query(request, Recent).lines)))


async def story(request: Request) -> Response:
    expedition, lines = hub_of(request).expedition, read_query(request, Recent).lines
    told = tell(expedition.game, expedition.newest_events(), player=False)
    return json(recent_story(expedition.game, told, passages=lines, lines=lines))


async def post(request: Request) -> Response:
    wanted, hub = await read_json(request, Posting), hub_of(request)
    expedition = hub.expedition
    draft = next((each for each in hub.post_drafts if each.id == wanted.id), None)
    if draft is None:
        draft = posting.draft(expedition, replace=wanted.replace)
        if wanted.id not in ("", draft.id):
            raise Stale("That recap is out of date, and was not marked as posted. Ask for a new one.")
        hub.post_drafts.append(draft)
    if not wanted.preview:
        posting.mark_posted(expedition, draft)
    return json(draft.written(wanted.format, rolls=wanted.rolls))


async def journal(request: Request) -> Response:
    wanted, expedition = read_query(request, Journal), hub_of(request).expedition
    name = f"{'DM’s journal' if wanted.dm else 'Journal'}.{'md' if wanted.format == 'markdown' else 'txt'}"
    write = posting.journal_writer(expedition, wanted.format, wanted.dm, wanted.rolls)
    return PlainTextResponse(await run_in_threadpool(write), headers=attachment(name))


async def reference_sheet(request: Request) -> Response:
    expedition = hub_of(request).expedition
    game, named = expedition.game, expedition.player_status().threat_name is not None
    return printable(sheets.reference_page(game.setting.rules, game.location, named))


async def location_sheet(request: Request) -> Response:
    return printable(sheets.dungeon_page(game_sheets(hub_of(request).expedition.game)))


def printable(html: str) -> Response:
    return HTMLResponse(html, headers={"content-security-policy": sheets.CONTENT_SECURITY_POLICY})


routes = [
    Route("/api/log", log),
    Route("/api/story", story),
    Route("/api/post", post, methods=["POST"]),
    Route("/api/journal", journal),
    Route("/print/reference", reference_sheet),
    Route("/print/location", location_sheet),
]
