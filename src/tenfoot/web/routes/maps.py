"""The DM's map, and the players' map. Geometry is imported only once there is a map."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import Refused, unknown
from tenfoot.expedition import Expedition
from tenfoot.files import maps
from tenfoot.model.base import Frozen, Label, Name, Text
from tenfoot.model.commands import UseMap
from tenfoot.model.map import MAX_MAP_BYTES, Point
from tenfoot.model.orders import Orders
from tenfoot.rules.play import Play
from tenfoot.views import routes as routes_view
from tenfoot.web import map_feed
from tenfoot.web.exchange import NotFound, attachment, json, read_json, read_query, upload
from tenfoot.web.hub import hub_of
from tenfoot.web.screens import as_dm

if TYPE_CHECKING:
    from tenfoot.views.map_player import PartyMap


class Loading(Frozen, frozen=True):
    """The `name` of the file in the body, or else a `bundled` map."""

    name: Text = ""
    bundled: Label = ""
    revision: int | None = None


class Asking(Frozen, frozen=True):
    where: Point | Name
    group: Label = ""


class Drawing(Frozen, frozen=True):
    seen_by: Literal["dm", "players"] = "players"


async def whole_map(request: Request) -> Response:
    from tenfoot.views.map_dm import dm_map

    return json(await hub_of(request).ask(lambda it: map_feed.chart_in(it.game) and dm_map(it.game)))


def _read(path: Path, name: str) -> maps.LoadedMap:
    """The picture is decoded now, since after the save has made its copies that would take more memory."""
    loaded = maps.read_map(path.read_bytes(), name)
    if loaded.picture:
        map_feed.decode(loaded.picture)
    return loaded


async def load(request: Request) -> Response:
    loading, hub = read_query(request, Loading), hub_of(request)
    if loading.bundled:
        if loading.bundled not in maps.bundled_maps():
            raise Refused(unknown("bundled map", loading.bundled, maps.bundled_maps()))
        loaded = maps.load_map(loading.bundled)
    else:
        async with upload(request, MAX_MAP_BYTES) as path:
            map_feed.forget_picture()
            loaded = await run_in_threadpool(_read, path, loading.name)
    await hub.do(UseMap(*loaded), loading.revision)
    return json(await hub.now(as_dm))


async def ways(request: Request) -> Response:
    orders = await read_json(request, Orders)
    return json(await hub_of(request).ask(lambda it: routes_view.routes(it.game, orders)))


async def place(request: Request) -> Response:
    from tenfoot.views.map_planning import place_at

    asking = await read_json(request, Asking)
    return json(place_at(hub_of(request).expedition.game, asking.where, asking.group))


async def background(request: Request) -> Response:
    """Its address holds its fingerprint, so a browser may keep it."""
    expedition = hub_of(request).expedition
    chart = map_feed.chart_in(expedition.game)
    if not (chart and chart.picture == request.path_params["name"] and (picture := expedition.picture())):
        raise NotFound("The map has no such picture.")
    return Response(picture.data, 200, {"cache-control": "private, max-age=86400"}, picture.media_type)


async def drawing(request: Request) -> Response:
    from tenfoot.views.map_pictures import dm_picture, player_picture

    def gathered(expedition: Expedition) -> Callable[[], bytes]:
        # This works out the light here, so that the other thread only draws.
        _known_map(expedition)
        draw = dm_picture if seen_by == "dm" else player_picture
        return partial(draw, expedition.game, map_feed.backdrop_of(expedition))

    seen_by = read_query(request, Drawing).seen_by
    drawn = await run_in_threadpool(await hub_of(request).ask(gathered))
    return Response(drawn, 200, attachment(f"map-{seen_by}.png"), "image/png")


def _known_map(expedition: Expedition) -> "PartyMap | None":
    return map_feed.known_map(expedition.game) if map_feed.chart_in(expedition.game) else None


async def party_map(request: Request) -> Response:
    return json(await hub_of(request).ask(_known_map))


async def tile(request: Request) -> Response:
    """An unexplored tile and one past the map's edge get the same answer."""
    from tenfoot.ground.surroundings import scene_of

    def gathered(expedition: Expedition) -> Callable[[], bytes]:
        game, theirs, key = expedition.game, _known_map(expedition), request.path_params["key"]
        known = theirs and theirs.picture and theirs.ground.tiles.get(key)
        if not (known and (backdrop := map_feed.backdrop_of(expedition))):
            raise NotFound("There is nothing at that address.")
        origin = scene_of(Play(game.setting, game.state)).origin
        return partial(map_feed.masked_tile, backdrop, key, known, origin)

    masked = await run_in_threadpool(await hub_of(request).ask(gathered))
    return Response(masked, media_type="image/webp")


routes = [
    Route("/api/map", whole_map),
    Route("/api/map", load, methods=["POST"]),
    Route("/api/map/routes", ways, methods=["POST"]),
    Route("/api/map/place", place, methods=["POST"]),
    Route("/api/map/background/{name}", background),
    Route("/api/map/picture", drawing),
    Route("/api/player/map", party_map),
    Route("/api/player/map/tiles/{key}", tile),
]
