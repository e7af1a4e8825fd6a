"""The map on its way to a screen: only the pieces that changed, and the picture a tile at a time."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec
from starlette.requests import Request

from tenfoot.errors import Refused
from tenfoot.expedition import Expedition
from tenfoot.model.commands import Turn
from tenfoot.model.game import Game
from tenfoot.model.map import Point
from tenfoot.model.orders import Orders
from tenfoot.model.state import Chart
from tenfoot.rules import engine
from tenfoot.web.exchange import is_for_players

if TYPE_CHECKING:
    from tenfoot.sight.backdrop import Backdrop
    from tenfoot.sight.fog import Tile
    from tenfoot.views.map_player import PartyMap

_TILES_KEPT = 200

_latest: list[tuple[Game, "PartyMap"]] = []
_decoded: dict[str, "Backdrop"] = {}


def chart_in(game: Game) -> Chart | None:
    return game.setting.charts.get(game.state.here)


def known_map(game: Game) -> "PartyMap":
    """The players' map, built once for however many screens."""
    from tenfoot.views.map_player import party_map

    if not (_latest and _latest[0][0] is game):
        _latest[:] = [(game, party_map(game))]
    return _latest[0][1]


def _player_pieces(game: Game) -> Iterator[tuple[str, object]]:
    known = known_map(game)
    ground = known.ground
    yield "sheet", {"square_feet": ground.square_feet, "picture": known.picture}
    yield "sight", {"seen": ground.seen, "bright": ground.bright}
    yield "names", ground.names
    yield "tokens", known.tokens
    for key, tile in ground.tiles.items():
        yield f"tile {key}", tile


def _dm_pieces(game: Game) -> Iterator[tuple[str, object]]:
    """The DM has the players' pieces too: they show what is explored, and what the players see."""
    from tenfoot.views.map_dm import dm_map

    yield from _player_pieces(game)
    yield from msgspec.structs.asdict(dm_map(game)).items()


class Feed:
    """What one screen holds. An event names the pieces that it `changed`, with null for one that is gone."""

    def __init__(self, request: Request) -> None:
        self._pieces_of: Callable[[Game], Iterator[tuple[str, object]]] = (
            _player_pieces if is_for_players(request) else _dm_pieces
        )
        self._sent: dict[str, object] = {}
        self._picture: str | None = None

    def __call__(self, expedition: Expedition) -> bytes | None:
        chart = chart_in(expedition.game)
        pieces = dict(self._pieces_of(expedition.game)) if chart else {}
        picture = chart.picture if chart else ""
        afresh = picture != self._picture
        held = {} if afresh else self._sent
        changed = dict.fromkeys(sorted(held.keys() - pieces.keys())) | {
            name: piece
            for name, piece in pieces.items()
            if (old := held.get(name)) is not piece and old != piece
        }
        self._sent, self._picture = pieces, picture
        return msgspec.json.encode({"afresh": afresh, "changed": changed}) if afresh or changed else None


async def rehearse(game: Game, orders: Orders) -> None:
    """Play a planned turn on a copy, and throw it away, while the DM is still looking at its path.

    The scene keeps the light and fog that it works out, so the real turn finds them ready. It is a coroutine
    because a scene must stay on the event loop's thread.
    """
    from tenfoot.views.map_player import party_map

    with suppress(Refused):
        party_map(engine.decide(game, Turn(**msgspec.structs.asdict(orders)))[0])


def backdrop_of(expedition: Expedition) -> "Backdrop | None":
    """Decoded pictures are large, so only the one in play is kept."""
    from tenfoot.sight.backdrop import Backdrop

    chart = chart_in(expedition.game)
    if not (chart and chart.picture):
        return None
    if chart.picture not in _decoded:
        forget_picture()
        if picture := expedition.picture():
            _decoded[chart.picture] = Backdrop(picture)
    return _decoded.get(chart.picture)


def forget_picture() -> None:
    _decoded.clear()
    masked_tile.cache_clear()


@lru_cache(_TILES_KEPT)
def masked_tile(backdrop: "Backdrop", key: str, tile: "Tile", origin: Point) -> bytes:
    return backdrop.tile(key, tile, origin)
