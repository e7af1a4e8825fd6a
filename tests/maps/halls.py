"""Games on maps, for the tests. The shrine's measurements are in content/maps/orc-shrine.json."""

import json
from functools import cache

import msgspec
import shapely

from tenfoot import commands as c
from tenfoot.files.maps import load_map, read_map
from tenfoot.ground.surroundings import scene_of
from tenfoot.rules.play import Play
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_player import party_map
from tests.playing import BRANN, FOUR, play, players_data, start

shrine_map = cache(lambda: load_map("orc-shrine").map)


def on(data, location=None, characters=(BRANN,), **options):
    """A game on the map in a file's bytes."""
    return start(location, characters, **read_map(data, "test")._asdict(), **options)


def shrine(at=None, characters=FOUR, location=None, torch="Brann", **options):
    game = start(location, characters, map=shrine_map(), **options)
    play(game, *[c.PlaceGroup(at)] * bool(at), *[c.Light(torch or "-")] * bool(torch))
    return game


def plan(start_at, rooms, **more):
    """A plan file of rooms, each a name and its west, north, east and south."""
    floors = [{"name": name, "floor": [box]} for name, box in rooms.items()]
    return json.dumps(
        {"tenfoot_map": 1, "name": "Halls", "start": start_at, "rooms": floors, **more}
    ).encode()


def corridor(feet=200, **more):
    """It is 5 ft wide and runs east, from where the party stands at (0, 2.5)."""
    return plan([0, 2.5], {"Corridor": [-5, 0, feet + 5, 5]}, **more)


def where(game, group="Party"):
    return game.game.state.groups[group].at


def door(game, key):
    return next(each for each in dm_map(game.game).fittings.doors if each.key == key)


def _holds(game, shapes, at):
    x, y = scene_of(Play(game.game.setting, game.game.state)).origin
    point = shapely.Point(at[0] - x, at[1] - y)
    return any(shapely.Polygon(shape[0], shape[1:]).dwithin(point, 0.01) for shape in shapes)


def known(game, at):
    """Whether a point of the DM's map is on the players'."""
    return _holds(
        game, [shape for tile in party_map(game.game).ground.tiles.values() for shape in tile.floor], at
    )


def seen_as(game, at):
    ground = party_map(game.game).ground
    return "bright" if _holds(game, ground.bright, at) else "dim" if _holds(game, ground.seen, at) else "dark"


def tokens(game, kind):
    return [token.name for token in party_map(game.game).tokens if token.kind == kind]


def all_that_players_get(game):
    return players_data(game) + msgspec.json.encode(party_map(game.game)).decode()
