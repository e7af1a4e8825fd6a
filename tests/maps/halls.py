"""Games on maps, for the tests. The shrine's measurements are in content/maps/orc-shrine.json."""

import json
from functools import cache

import msgspec
import shapely

from tenfoot import commands as c
from tenfoot.files.maps import LoadedMap, load_map, read_map
from tenfoot.ground.surroundings import scene_of
from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard, Room
from tenfoot.model.passages import fitting
from tenfoot.rules.play import Play
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_player import party_map
from tests.playing import BRANN, FOUR, play, players_data, start

shrine_map = cache(lambda: load_map("orc-shrine").map)


def on(data, location=None, characters=(BRANN,), **options):
    """A game on the map in a file's bytes, or on a `plan`."""
    loaded = data if isinstance(data, LoadedMap) else read_map(data, "test")
    return start(location, characters, **loaded._asdict(), **options)


def shrine(at=None, characters=FOUR, location=None, torch="Brann", **options):
    game = start(location, characters, map=shrine_map(), **options)
    play(game, *[c.PlaceGroup(at)] * bool(at), *[c.Light(torch or "-")] * bool(torch))
    return game


def plan(start_at, rooms, doors=(), traps=(), **geometry):
    """A map of rooms, each a name and its west, north, east and south."""
    file = {
        "tenfoot_map": 1,
        "name": "Halls",
        "start": start_at,
        "rooms": {number: [box] for number, box in enumerate(rooms.values(), 1)},
        "doors": {door["name"]: door["segment"] for door in doors},
        "spots": {slug(trap["hazard"]["name"]): trap["spot"] for trap in traps},
    }
    bare = read_map(json.dumps(file | geometry).encode(), "test").map
    hazards = {slug(trap["hazard"]["name"]): Hazard(**trap["hazard"]) for trap in traps}
    locked = [door for door in doors if door.get("locked")]
    hazards.update(fitting(slug(door["name"]), door["name"], "locked", dc=door["open_dc"]) for door in locked)
    key = tuple(Room(str(number), name, name) for number, name in enumerate(rooms, 1))
    return LoadedMap(msgspec.structs.replace(bare, key=key, hazards=hazards))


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
