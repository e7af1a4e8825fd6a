"""The players' map. It is built from what the party has seen, and holds no key, number or size of the map."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import cos, dist, pi, radians, sin
from typing import Literal

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from tenfoot.ground.mapped import ARMS_LENGTH
from tenfoot.ground.surroundings import (
    chart_of,
    doors_of,
    is_placed,
    lamp_of,
    point_of,
    scene_of,
    view_of,
)
from tenfoot.model.game import Game
from tenfoot.model.map import Explored, Point
from tenfoot.model.state import Patrol
from tenfoot.rules import hazards
from tenfoot.rules.play import Play
from tenfoot.sight import fog
from tenfoot.views.shared import View
from tenfoot.views.wording import creatures, light_name, sentence

_ARMS_LENGTH = 7.5
_AT_A_DOOR = 3.0
_FOUND_AS = {"trap": "!", "unseen": "!", "lock": "L", "stuck-door": "St"}


class Token(View, frozen=True):
    """Those who stand together are set `aside` by so many of their own radii. One that is `lit` glows."""

    kind: Literal["character", "patrol", "light", "hazard"]
    at: Point
    label: str
    name: str
    aside: Point = (0, 0)
    lit: bool = False


class PartyMap(View, frozen=True):
    """Everything is measured from near where the party came in. With `picture`, each tile has one."""

    ground: fog.PlayerMap
    tokens: list[Token]
    picture: bool


def party_map(game: Game) -> PartyMap:
    play = Play(game.setting, game.state)
    scene, chart, view = scene_of(play), chart_of(play), view_of(play)
    # A move that is waiting for dice has not yet added to what they remember.
    explored = fog.explore(scene, chart.explored, view.seen) if game.pending else chart.explored
    ground = fog.player_map(scene, doors_of(play, as_last_seen=True), explored, view, _known_rooms(play))
    patrols = [patrol_token(each) for each in play.site.patrols if each.seen and each.at]
    party = list(party_tokens(play)) if is_placed(play) else []
    tokens = [
        *sorted(_finds(play, explored), key=lambda token: (token.at, token.name)),
        *(_in_the_melee(token, party) for token in patrols if view.shows(token.at)),
        *party,
    ]
    has_picture = bool(chart.picture) and not chart.map.secret_picture
    return PartyMap(ground, spread_out(tokens, scene.for_players), has_picture)


def _in_the_melee(patrol: Token, party: list[Token]) -> Token:
    """One at arm's length takes a place in their ring, where their tokens do not hide it."""
    near = (
        each.at for each in party if each.kind == "character" and dist(each.at, patrol.at) <= _ARMS_LENGTH
    )
    return replace(patrol, at=min(near, key=lambda at: dist(at, patrol.at), default=patrol.at))


def _known_rooms(play: Play) -> dict[str, str]:
    rooms, mapped = play.layout.rooms, scene_of(play).map.rooms
    return {
        key: rooms[key].known_as for key in play.site.rooms_shown if key in mapped and rooms[key].known_as
    }


def party_tokens(play: Play) -> Iterator[Token]:
    """The lights that they have put down, then the characters."""
    for light in play.state.lights:
        if light.holder is None and (lamp := lamp_of(play, light)):
            yield Token("light", lamp.at, "", sentence(light_name(light)), lit=light.lit)
    bearers = {light.holder for light in play.state.lights if light.lit}
    # Those at a door are drawn a step back, so as not to cover it.
    at_doors = {at for at in {point_of(play, each.name) for each in play.party} if _sees_a_door_by(play, at)}
    initials = [character.name[0].upper() for character in play.party]
    for character, initial in zip(play.party, initials, strict=True):
        name = character.name
        label = initial if initials.count(initial) == 1 else sentence(name[:2])
        at, facing = point_of(play, name), radians(play.state.groups[play.state.members[name].group].facing)
        back = (-sin(facing), cos(facing)) if at in at_doors else (0, 0)
        yield Token("character", at, label, name, back, name in bearers)


def _sees_a_door_by(play: Play, at: Point) -> bool:
    scene, doors, view = scene_of(play), doors_of(play), view_of(play)

    def work_out() -> bool:
        plain = scene.among(frozenset(scene.door_keys) - scene.disguised(doors), walls=False)

        def touches_one(area: BaseGeometry) -> bool:
            return bool(scene.touching(np.array([area]), plain, 0.1)[0])

        near = shapely.Point(at).buffer(_AT_A_DOOR, quad_segs=4)
        return touches_one(near) and touches_one(near & view.seen)

    return scene.kept(("by a door", doors, view, at), work_out)


def patrol_token(patrol: Patrol) -> Token:
    return Token("patrol", patrol.at or (0, 0), str(patrol.count), creatures(patrol))


def _finds(play: Play, explored: Explored) -> Iterator[Token]:
    """The traps and locks that they know of, and that are still a danger or in their way."""
    scene = scene_of(play)
    plan, hidden = scene.map, scene.disguised(doors_of(play))
    for key, state in play.site.hazards.items():
        hazard = play.hazard(key)
        if not (hazard and hazard.kind in _FOUND_AS and state.known and state.status in ("set", "sprung")):
            continue
        if key in plan.spots:
            at = plan.spots[key].at
        elif hazard.where in plan.doors and hazard.where not in hidden:
            at = plan.doors[hazard.where].middle
        else:
            continue
        if fog.remembers(scene, explored, shapely.Point(at).buffer(ARMS_LENGTH)):
            yield Token("hazard", at, _FOUND_AS[hazard.kind], sentence(hazards.called(hazard)))


def spread_out(tokens: Iterable[Token], measured: Callable[[Point], Point]) -> list[Token]:
    """Tokens that share a point stand in a ring, set aside as the last of them is."""
    together: dict[Point, list[Token]] = defaultdict(list)
    for token in tokens:
        together[measured(token.at)].append(token)
    return [
        replace(token, at=at, aside=_in_ring(place, len(ring), ring[-1].aside))
        for at, ring in together.items()
        for place, token in enumerate(ring)
    ]


def _in_ring(place: int, count: int, towards: Point) -> Point:
    radius, angle = 1 / sin(pi / count) if count > 1 else 0, pi * (2 * place - 1) / count
    east, south = radius * (towards[0] + sin(angle)), radius * (towards[1] - cos(angle))
    return round(east, 2) + 0.0, round(south, 2) + 0.0
