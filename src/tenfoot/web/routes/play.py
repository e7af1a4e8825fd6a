"""The DM's play screen: its view, staging orders, and what it asks for once it is drawn."""

import msgspec
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from tenfoot import staging
from tenfoot.errors import SaveError, Stale
from tenfoot.expedition import Expedition
from tenfoot.files import maps
from tenfoot.model.base import Frozen, Label, Name
from tenfoot.model.drafts import Change
from tenfoot.model.map import MAX_MAP_BYTES
from tenfoot.rules import drafting, hazards
from tenfoot.rules.play import Play
from tenfoot.views.play import tasks, ways
from tenfoot.views.play.acts import Act
from tenfoot.views.play.primer import primer
from tenfoot.views.rooms import DmHazard, hazard_view, room_card
from tenfoot.views.shared import View
from tenfoot.web.exchange import NotFound, json, page, read_json, read_query
from tenfoot.web.hub import hub_of
from tenfoot.web.patience import little_by_little
from tenfoot.web.routes.home import home_page
from tenfoot.web.screens import as_play
from tenfoot.web.streams import stream


class Staging(Frozen, frozen=True):
    """With the `revision` that it was meant for, it is refused if the game has moved on since."""

    change: Change
    revision: int | None = None


class Prospects(View, frozen=True):
    """The odds of what is staged, and the cost of each way out. They are too slow to hold a click up for."""

    costs: dict[str, ways.Cost]
    patrol_next: float | None
    undisturbed: float | None
    simulated: bool


class HazardMenu(View, frozen=True):
    hazard: DmHazard
    tries: list[Act]


class Named(Frozen, frozen=True):
    name: Name


class Which(Frozen, frozen=True):
    name: Label = ""


async def play_page(request: Request) -> Response:
    hub = hub_of(request)
    try:
        view = await hub.now(as_play)
    except (NotFound, SaveError):
        return await home_page(request)
    data = {"view": msgspec.Raw(view), "bundled": maps.bundled_maps(), "most_bytes": MAX_MAP_BYTES}
    return page("play.html", data, title=hub.expedition.game.location.name)


async def old_map_page(request: Request) -> Response:
    return RedirectResponse(request.url.replace(path="/"))


async def view(request: Request) -> Response:
    return json(await hub_of(request).now(as_play))


async def view_stream(request: Request) -> Response:
    return stream(request, as_play)


async def stage(request: Request) -> Response:
    wanted, hub = await read_json(request, Staging), hub_of(request)

    def staged(expedition: Expedition) -> None:
        if wanted.revision not in (None, expedition.revision):
            raise Stale(
                "The game moved on before that arrived, so it was not staged. Look again, and repeat it."
            )
        staging.stage(expedition, wanted.change)

    await hub.change(staged)
    return json(await hub.answer(as_play))


def _play(request: Request) -> Play:
    game = hub_of(request).expedition.game
    return Play(game.setting, game.state)


def _prospects(expedition: Expedition) -> Prospects:
    from tenfoot.odds.live import outlook

    game, (draft, _) = expedition.game, staging.draft(expedition)
    play, exploring = Play(game.setting, game.state), not (game.pending or game.state.fight)
    costs = ways.costs(play, draft) if exploring else {}
    return Prospects(costs, **asdict(outlook(game, drafting.orders_of(play, draft))))


async def prospects(request: Request) -> Response:
    return json(await hub_of(request).ask(_prospects))


async def task_menu(request: Request) -> Response:
    return json(tasks.menu_for(_play(request), read_query(request, Named).name))


async def hazard_menu(request: Request) -> Response:
    play, (draft, _) = _play(request), staging.draft(hub_of(request).expedition)
    key, hazard = hazards.named(play, read_query(request, Named).name)
    here = any(key in hazards.at(play, group) for group in play.state.groups.values())
    return json(HazardMenu(hazard_view(play, key, hazard, here), tasks.tries(play, draft, key)))


async def rules(request: Request) -> Response:
    return json(primer(_play(request)))


async def rooms(request: Request) -> Response:
    play = _play(request)
    return json(await little_by_little(room_card(play, key) for key in play.layout.rooms))


async def room(request: Request) -> Response:
    return json(hub_of(request).expedition.room(read_query(request, Which).name))


routes = [
    Route("/", play_page),
    Route("/map", old_map_page),
    Route("/api/play", view),
    Route("/api/play/stream", view_stream),
    Route("/api/play/orders", stage, methods=["POST"]),
    Route("/api/play/prospects", prospects),
    Route("/api/play/tasks", task_menu),
    Route("/api/play/hazard", hazard_menu),
    Route("/api/play/rules", rules),
    Route("/api/rooms", rooms),
    Route("/api/room", room),
]
