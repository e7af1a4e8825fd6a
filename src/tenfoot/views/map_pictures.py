"""The DM's map and the players' map as PNG pictures. The longer side is `pixels` at most."""

from collections.abc import Iterable

from tenfoot.ground.surroundings import chart_of, doors_of, scene_of, view_of
from tenfoot.model.game import Game
from tenfoot.rules.play import Play
from tenfoot.sight.backdrop import Backdrop
from tenfoot.sight.drawing import Mark, draw_dm_map, draw_player_map
from tenfoot.views.map_player import Token, party_map, party_tokens, patrol_token, spread_out
from tenfoot.views.rooms import door_states

USUAL_PIXELS = 1600
_LETTERS = {"secret": "S", "locked": "L", "stuck": "St", "trapped": "T"}


def _marks(tokens: Iterable[Token]) -> list[Mark]:
    return [Mark(token.at, token.label, token.kind, token.aside) for token in tokens]


def dm_picture(game: Game, backdrop: Backdrop | None = None, pixels: int = USUAL_PIXELS) -> bytes:
    play = Play(game.setting, game.state)
    tokens = [*(patrol_token(patrol) for patrol in play.site.patrols if patrol.at), *party_tokens(play)]
    marks = _marks(spread_out(tokens, lambda at: at))
    scene, explored = scene_of(play), chart_of(play).explored
    names = {key: room.label for key, room in play.layout.rooms.items()}
    letters = {
        key: "".join(_LETTERS.get(state, "") for state in door_states(play, key)) for key in scene.map.doors
    }
    return draw_dm_map(
        scene, doors_of(play), explored, view_of(play), marks, backdrop, pixels, names, letters
    )


def player_picture(game: Game, backdrop: Backdrop | None = None, pixels: int = USUAL_PIXELS) -> bytes:
    known, origin = party_map(game), scene_of(Play(game.setting, game.state)).origin
    return draw_player_map(
        known.ground, _marks(known.tokens), backdrop if known.picture else None, origin, pixels
    )
