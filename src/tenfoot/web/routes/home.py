"""The home page: starting an expedition, and looking after the saves."""

from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import msgspec
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from tenfoot import files
from tenfoot.errors import DamagedSave, Refused
from tenfoot.expedition import Expedition, restore_point
from tenfoot.files import values
from tenfoot.model import commands
from tenfoot.model.base import Frozen, Label
from tenfoot.saves import folder
from tenfoot.saves.save import Save
from tenfoot.views.dm import threat_in_brief
from tenfoot.web.exchange import MAX_WITH_FILES, MEGABYTE, NotFound, attachment, json, page, read_json, upload
from tenfoot.web.hub import Hub, hub_of
from tenfoot.web.routes import choosing
from tenfoot.web.routes.choosing import Names, Outing
from tenfoot.web.screens import as_dm
from tenfoot.web.sources import RUN, Source, choices, games, location_from, party_from

MAX_SAVE = 1000 * MEGABYTE


class Start(Outing, frozen=True, kw_only=True):
    title: Label = ""
    dice: Literal["auto", "table"] = "auto"
    seed: int | None = None


class Typed(Frozen, frozen=True):
    names: Names


class SaveChange(Frozen, frozen=True):
    action: Literal["open", "rename", "remove", "bring-back", "restore"]
    path: str
    title: Label = ""


class FromFile(Frozen, frozen=True):
    """A command that needs a file: entering or revising a location, revising the party, or house rules."""

    action: Literal["enter", "revise", "revise-party", "house-rules"]
    source: Source


class Listed(Frozen, frozen=True, omit_defaults=False):
    """A save on the home page. `played` is in seconds since 1970."""

    path: str
    title: str
    played: float
    open: bool
    about: str = ""
    problem: str = ""
    can_restore: bool = False


async def home_page(request: Request) -> Response:
    return page("home.html", {**await _saves(hub_of(request)), **await run_in_threadpool(_choices)})


async def saves(request: Request) -> Response:
    return json(await _saves(hub_of(request)))


async def sources(request: Request) -> Response:
    return json(await run_in_threadpool(_choices))


async def start(request: Request) -> Response:
    wanted, hub = await read_json(request, Start, MAX_WITH_FILES), hub_of(request)
    location, party = await run_in_threadpool(wanted.load)
    path = folder.free_path(title := wanted.title.strip() or location.name)
    hub.use(Expedition.new(location, party, path, seed=wanted.seed, dice=wanted.dice))
    hub.expedition.save.set_extra(RUN, msgspec.json.encode(wanted.run))
    folder.keep_title(path, title)
    return json(await hub.now(as_dm), 201)


async def sheet_notes(request: Request) -> Response:
    """A file with mistakes has none. Whatever takes the file reports those."""
    source = await read_json(request, Source, MAX_WITH_FILES)
    return json((await run_in_threadpool(files.check_bytes, source.data, source.name[-100:])).notes)


async def typed_names(request: Request) -> Response:
    return json(values.listed((await read_json(request, Typed)).names))


async def from_file(request: Request) -> Response:
    wanted, hub = await read_json(request, FromFile, MAX_WITH_FILES), hub_of(request)
    match wanted.action:
        case "enter":
            await hub.do(commands.Enter(await run_in_threadpool(location_from, wanted.source)))
        case "revise":
            await hub.do(commands.Revise(await run_in_threadpool(location_from, wanted.source)))
        case "revise-party":
            await hub.do(commands.ReviseParty(await run_in_threadpool(party_from, wanted.source)))
        case "house-rules":
            data, name = wanted.source.data, wanted.source.name[:100]
            await hub.do(commands.SetRules(await run_in_threadpool(files.read_house_rules, data, name)))
    return json(await hub.now(as_dm))


async def change(request: Request) -> Response:
    wanted, hub = await read_json(request, SaveChange), hub_of(request)
    path = _known(hub, wanted.path, removed=wanted.action == "bring-back")
    if wanted.action == "open":
        hub.use(Expedition.open(path))
    elif wanted.action == "bring-back":
        folder.bring_back(path)
    elif wanted.action == "rename" and not wanted.title.strip():
        raise Refused("Give the expedition a name.")
    elif wanted.action != "rename" or wanted.title.strip() != folder.title_of(path):
        _change_file(hub, path, wanted)
    return json(await _saves(hub))


def _change_file(hub: Hub, path: Path, wanted: SaveChange) -> None:
    """Windows moves only closed files, so an open save is closed first, and opened again wherever it is."""
    was_open = path == hub.path
    if was_open:
        hub.use(None)
    try:
        if wanted.action == "rename":
            path = folder.rename(path, wanted.title.strip())
        elif wanted.action == "remove":
            folder.remove(path)
        else:
            folder.restore(path)
    finally:
        if was_open and path.exists():
            hub.use(Expedition.open(path))


async def export(request: Request) -> Response:
    return await run_in_threadpool(_exported, _known(hub_of(request), request.query_params.get("path", "")))


def _exported(path: Path) -> Response:
    with Save.open(path) as save, ExitStack() as unless_copied:
        copy = Path(unless_copied.enter_context(TemporaryDirectory(prefix="tenfoot-")), "export")
        save.copy_to(copy)
        tidy = unless_copied.pop_all().close
    return FileResponse(
        copy,
        headers=attachment(path.stem + folder.SUFFIX),
        media_type="application/octet-stream",
        background=BackgroundTask(tidy),
    )


async def import_save(request: Request) -> Response:
    name = request.query_params.get("name", "Imported")[:200]
    async with upload(request, MAX_SAVE) as path:
        await run_in_threadpool(_keep_upload, path, name)
    return json(await _saves(hub_of(request)), 201)


def _keep_upload(path: Path, name: str) -> None:
    try:
        with Save.open(path) as save:
            save.check()
            save.copy_to(kept := folder.free_path(name.removesuffix(folder.SUFFIX)))
    except Refused as error:
        raise Refused(str(error).replace(str(path), f"“{name}”")) from None
    with Save.open(kept) as save:
        save.back_up()


def _choices() -> dict[str, object]:
    return {"locations": choices("location"), "parties": choices("party"), "games": games()}


def _paths(hub: Hub, removed: bool) -> list[Path]:
    """The saves folder's, and the open or last used one wherever it is kept."""
    if removed:
        return [path.absolute() for path in folder.listed(folder.removed_folder())]
    elsewhere = [path for path in (hub.path, folder.last_used()) if path and path.is_file()]
    return list(
        dict.fromkeys(path.absolute() for path in (*elsewhere, *folder.listed(folder.saves_folder())))
    )


def _known(hub: Hub, named: str, removed: bool = False) -> Path:
    """Only a save that the home page lists can be reached."""
    for path in _paths(hub, removed):
        if str(path) == named:
            return path
    raise NotFound("That save is no longer there. Load the page again.")


async def _saves(hub: Hub) -> dict[str, object]:
    """Each is opened, which takes too long for the event loop."""
    in_use, paths = hub.path, {"saves": _paths(hub, False), "removed": _paths(hub, True)}
    return await run_in_threadpool(
        lambda: {
            name: [_listed(path, path == in_use) for path in each if path.exists()]
            for name, each in paths.items()
        }
    )


def _listed(path: Path, is_open: bool) -> Listed:
    known = str(path), folder.title_of(path), path.stat().st_mtime, is_open
    try:
        with Expedition.open(path) as expedition:
            status = expedition.status()
    except Refused as error:
        if isinstance(error, DamagedSave) and (point := restore_point(path)):
            return Listed(*known, problem=f"This save is damaged. {point}", can_restore=True)
        return Listed(*known, problem=str(error))
    party = ", ".join(character.name for character in status.characters)
    moment = ", ".join(filter(None, (status.clock.round_name, threat_in_brief(status))))
    return Listed(*known, f"{moment} · {party}")


routes = [
    *choosing.routes,
    Route("/home", home_page),
    Route("/api/sources", sources),
    Route("/api/sheet-notes", sheet_notes, methods=["POST"]),
    Route("/api/names", typed_names, methods=["POST"]),
    Route("/api/from-file", from_file, methods=["POST"]),
    Route("/api/saves", saves),
    Route("/api/saves", start, methods=["POST"]),
    Route("/api/saves/change", change, methods=["POST"]),
    Route("/api/saves/export", export),
    Route("/api/saves/import", import_save, methods=["POST"]),
]
