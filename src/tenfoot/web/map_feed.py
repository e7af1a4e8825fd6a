"""The map on its way to a screen: only the pieces that changed, and the picture a tile at a time."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING

import msgspec
from starlette.requests import Request

from tenfoot.deferral import defer
from tenfoot.expedition import Expedition
from tenfoot.model.game import Game
from tenfoot.model.map import Picture, Point, fingerprint
from tenfoot.model.state import Chart
from tenfoot.views.shared import for_the_latest
from tenfoot.web.exchange import is_for_players

if TYPE_CHECKING:
    from tenfoot.sight.backdrop import Backdrop
    from tenfoot.sight.fog import Tile
    from tenfoot.views.map_player import PartyMap

_TILES_KEPT = 200

_decoded: dict[str, "Backdrop"] = {}


class _Pieces:
    """One version of the map, known by its identity."""

    def __init__(self, by_name: dict[str, object]) -> None:
        self.by_name = by_name


_NO_PIECES = _Pieces({})


def chart_in(game: Game) -> Chart | None:
    return game.setting.charts.get(game.state.here)


@for_the_latest
def known_map(game: Game) -> "PartyMap":
    from tenfoot.views.map_player import party_map

    return party_map(game)


@for_the_latest
def _player_pieces(game: Game) -> _Pieces:
    known = known_map(game)
    ground = known.ground
    return _Pieces(
        {
            "sheet": {"square_feet": ground.square_feet, "picture": known.picture},
            "sight": {"seen": ground.seen, "bright": ground.bright},
            "names": ground.names,
            "tokens": known.tokens,
            **{f"tile {key}": tile for key, tile in ground.tiles.items()},
        }
    )


@for_the_latest
def dm_pieces(game: Game) -> _Pieces:
    """The DM has the players' pieces too: they show what is explored, and what the players see."""
    from tenfoot.views.map_dm import dm_map

    return _Pieces(_player_pieces(game).by_name | msgspec.structs.asdict(dm_map(game)))


class Feed:
    """What one screen holds."""

    def __init__(self, request: Request) -> None:
        self._pieces_of = _player_pieces if is_for_players(request) else dm_pieces
        self._sent = _NO_PIECES
        self._picture: str | None = None

    def __call__(self, expedition: Expedition) -> bytes | None:
        game = expedition.game
        chart = chart_in(game)
        pieces, picture = (self._pieces_of(game), chart.picture) if chart else (_NO_PIECES, "")
        news = _news(self._sent if picture == self._picture else None, pieces)
        self._sent, self._picture = pieces, picture
        return news


@lru_cache(2)
def _news(held: _Pieces | None, pieces: _Pieces) -> bytes | None:
    """It names the pieces that `changed`, with null for one that is gone. Most screens want the same news."""
    old, new = held.by_name if held else {}, pieces.by_name
    changed = dict.fromkeys(sorted(old.keys() - new.keys())) | {
        name: piece for name, piece in new.items() if (was := old.get(name)) is not piece and was != piece
    }
    return msgspec.json.encode({"afresh": not held, "changed": changed}) if changed or not held else None


def backdrop_of(expedition: Expedition) -> "Backdrop | None":
    chart = chart_in(expedition.game)
    if not (chart and chart.picture):
        return None
    if chart.picture not in _decoded and (picture := expedition.picture()):
        defer(chart.picture, partial(decode, picture))
        decode(picture)
    return _decoded.get(chart.picture)


def decode(picture: Picture) -> None:
    """Decoded pictures are large, so only the newest is kept."""
    from tenfoot.sight.backdrop import Backdrop

    if (name := fingerprint(picture)) not in _decoded:
        forget_picture()
        _decoded[name] = Backdrop(picture)


def forget_picture() -> None:
    _decoded.clear()
    masked_tile.cache_clear()


@lru_cache(_TILES_KEPT)
def masked_tile(backdrop: "Backdrop", key: str, tile: "Tile", origin: Point) -> bytes:
    return backdrop.tile(key, tile, origin)
