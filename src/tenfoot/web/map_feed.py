"""The map on its way to a screen: only the pieces that changed, and the picture a tile at a time."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

import msgspec
from starlette.requests import Request

from tenfoot.expedition import Expedition
from tenfoot.model.game import Game
from tenfoot.model.map import Point
from tenfoot.model.state import Chart
from tenfoot.web.exchange import is_for_players

if TYPE_CHECKING:
    from tenfoot.sight.backdrop import Backdrop
    from tenfoot.sight.fog import Tile
    from tenfoot.views.map_player import PartyMap

T = TypeVar("T")

_TILES_KEPT = 200

_decoded: dict[str, "Backdrop"] = {}


def chart_in(game: Game) -> Chart | None:
    return game.setting.charts.get(game.state.here)


def _for_the_latest(build: Callable[[Game], T]) -> Callable[[Game], T]:
    """Build once for however many screens."""
    latest: list[tuple[Game, T]] = []

    def built(game: Game) -> T:
        if not (latest and latest[0][0] is game):
            latest[:] = [(game, build(game))]
        return latest[0][1]

    return built


@_for_the_latest
def known_map(game: Game) -> "PartyMap":
    from tenfoot.views.map_player import party_map

    return party_map(game)


@_for_the_latest
def _player_pieces(game: Game) -> dict[str, object]:
    known = known_map(game)
    ground = known.ground
    return {
        "sheet": {"square_feet": ground.square_feet, "picture": known.picture},
        "sight": {"seen": ground.seen, "bright": ground.bright},
        "names": ground.names,
        "tokens": known.tokens,
        **{f"tile {key}": tile for key, tile in ground.tiles.items()},
    }


@_for_the_latest
def _dm_pieces(game: Game) -> dict[str, object]:
    """The DM has the players' pieces too: they show what is explored, and what the players see."""
    from tenfoot.views.map_dm import dm_map

    return _player_pieces(game) | msgspec.structs.asdict(dm_map(game))


class Feed:
    """What one screen holds. An event names the pieces that it `changed`, with null for one that is gone."""

    def __init__(self, request: Request) -> None:
        self._pieces_of = _player_pieces if is_for_players(request) else _dm_pieces
        self._sent: dict[str, object] = {}
        self._picture: str | None = None

    def __call__(self, expedition: Expedition) -> bytes | None:
        chart = chart_in(expedition.game)
        pieces = self._pieces_of(expedition.game) if chart else {}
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
