"""The DM's map: the plan, which only an edit changes, and how things stand on it. It is in the map's feet."""

from typing import Literal

from shapely import LineString
from shapely.ops import substring

from tenfoot.ground.mapped import MappedGround
from tenfoot.ground.surroundings import chart_of, doors_of, group_point, scene_of
from tenfoot.model.contents import Hazard, HazardKind
from tenfoot.model.game import Game
from tenfoot.model.map import Box, Lamp, Note, Point, Segment, Shape, Stairs
from tenfoot.model.path import Path
from tenfoot.model.state import HazardState, HazardStatus, Patrol
from tenfoot.rules import hazards
from tenfoot.rules.play import Play
from tenfoot.views.map_player import Token, party_tokens, spread_out
from tenfoot.views.shared import View
from tenfoot.views.wording import creatures, how_far, sentence

MOST_WAYS_SHOWN = 6


class MapRoom(View, frozen=True):
    """`name` has its number too."""

    number: str
    name: str
    shape: Shape
    area: float
    middle: Point
    note: str


class Plan(View, frozen=True):
    """The players' map begins at `origin`."""

    name: str
    about: str
    remarks: tuple[str, ...]
    bounds: Box
    origin: Point
    square_feet: float
    picture: str
    floor: tuple[Shape, ...]
    walls: tuple[Segment, ...]
    mended: tuple[Segment, ...]
    water: tuple[Shape, ...]
    difficult: tuple[Shape, ...]
    stairs: tuple[Stairs, ...]
    lights: tuple[Lamp, ...]
    notes: tuple[Note, ...]
    rooms: dict[str, MapRoom]


class MapHazard(View, frozen=True):
    """`size` is that of its own square of floor. It has none if it belongs to a room or a door."""

    key: str
    name: str
    kind: HazardKind
    status: HazardStatus
    known: bool
    dc: int | None
    where: str
    at: Point
    size: float
    note: str


class MapDoor(View, frozen=True):
    """A secret door is `hidden` until it is found or opened. The other marks hold only while they are set."""

    key: str
    name: str
    kind: Literal["door", "portcullis", "window"]
    faces: tuple[Segment, ...]
    open: bool
    secret: bool
    hidden: bool
    locked: bool
    stuck: bool
    trapped: bool


class Fittings(View, frozen=True):
    """`behind_secrets` is the floor that only a hidden door leads to."""

    doors: list[MapDoor]
    hazards: list[MapHazard]
    behind_secrets: tuple[Shape, ...]


class MapPatrol(View, frozen=True):
    """`way` is where its next step will take it."""

    id: int
    at: Point
    count: int
    text: str
    seen: bool
    held: bool
    way: tuple[Point, ...]


class Positions(View, frozen=True):
    """`cones` are those who can aim a light. `monsters` are the map's own, until they are adopted.

    Until the party is `placed` it stands at a guess, and the players have no map.
    """

    tokens: list[Token]
    groups: dict[str, Point]
    patrols: list[MapPatrol]
    cones: list[str]
    monsters: list[str]
    placed: bool


class DmMap(View, frozen=True):
    """A part that has not changed is the same object as last time."""

    plan: Plan
    fittings: Fittings
    positions: Positions


def dm_map(game: Game) -> DmMap:
    play = Play(game.setting, game.state)
    scene, site = scene_of(play), play.site
    touched = tuple((key, state.status, state.known) for key, state in site.hazards.items())
    return DmMap(
        scene.kept(("plan", chart_of(play).picture, play.layout), lambda: _plan(play)),
        scene.kept(
            ("fittings", play.layout, tuple(site.doors_open), touched, tuple(site.made_up.items())),
            lambda: _fittings(play),
        ),
        _positions(play),
    )


def _plan(play: Play) -> Plan:
    scene, chart = scene_of(play), chart_of(play)
    plan = scene.map
    return Plan(
        plan.name,
        plan.about,
        plan.remarks,
        plan.bounds,
        scene.origin,
        plan.square_feet,
        chart.picture,
        plan.floor,
        tuple(map(tuple, scene.segments[scene.owner < 0].tolist())),
        chart.edits.walls,
        plan.water,
        plan.difficult,
        plan.stairs,
        plan.lights,
        plan.notes,
        {
            key: MapRoom(room.number, room.label, area.shape, area.area, area.middle, room.note)
            for key, room in play.layout.rooms.items()
            if (area := plan.rooms.get(key))
        },
    )


def _fittings(play: Play) -> Fittings:
    scene, doors = scene_of(play), doors_of(play)
    on_the_map = {*scene.map.doors, *scene.map.rooms, *play.layout.containers}
    placed = [
        _hazard(play, key, each, play.hazard_state(key))
        for key, each in play.hazards.items()
        if key in scene.map.spots or each.where in on_the_map
    ]
    live, hidden = (
        {(each.where, each.kind) for each in placed if each.status == "set"},
        scene.disguised(doors),
    )
    return Fittings(
        [
            MapDoor(
                key,
                door.name,
                door.kind,
                door.faces,
                key in doors.open,
                (key, "secret-door") in live,
                key in hidden,
                locked=(key, "lock") in live,
                stuck=(key, "stuck-door") in live,
                trapped=(key, "trap") in live,
            )
            for key, door in scene.map.doors.items()
        ],
        placed,
        scene.kept(("behind", hidden), lambda: scene.cut_off_by(hidden)),
    )


def _hazard(play: Play, key: str, hazard: Hazard, state: HazardState) -> MapHazard:
    plan = scene_of(play).map
    spot, place = (
        plan.spots.get(key),
        plan.doors.get(hazard.where) or plan.rooms.get(hazard.where.partition("/")[0]),
    )
    return MapHazard(
        key,
        sentence(hazard.name),
        hazard.kind,
        state.status,
        state.known,
        play.rules.checks.dc(hazards.dc_of(hazard)),
        hazard.where,
        spot.at if spot else place.middle if place else plan.start,
        spot.size if spot else 0,
        hazard.note,
    )


def _positions(play: Play) -> Positions:
    monsters = chart_of(play).map.patrols
    nearest_first = sorted(play.site.patrols, key=lambda patrol: patrol.feet)
    rooms, groups = scene_of(play).map.rooms, play.state.groups.values()
    is_off_it = all(not it.at and it.place and it.place not in rooms for it in groups)
    return Positions(
        spread_out(() if is_off_it else party_tokens(play), lambda at: at),
        {name: group_point(play, name) for name in play.state.groups},
        [
            _patrol(play, patrol, patrol.at, rank < MOST_WAYS_SHOWN)
            for rank, patrol in enumerate(nearest_first)
            if patrol.at
        ],
        [light.holder for light in play.state.lights if light.holder and light.source.shape == "cone"],
        []
        if monsters.keys() <= play.location.patrols.keys()
        else [kind.creature for kind in monsters.values()],
        play.ground.is_placed(),
    )


def _patrol(play: Play, patrol: Patrol, at: Point, with_way: bool) -> MapPatrol:
    coming = with_way and patrol.feet and not (patrol.room or patrol.held or patrol.fleeing)
    found = MappedGround(play).way_to_party(at) if coming else None
    path = found[1] if found else None
    way = stretch(path, path.feet - patrol.kind.feet_per_round, path.feet)[::-1] if path else ()
    text = f"{creatures(patrol)}, {how_far(patrol, play.location.words)}"
    return MapPatrol(patrol.id, at, patrol.count, text, patrol.seen, patrol.held, way)


def stretch(path: Path, start: float, end: float) -> tuple[Point, ...]:
    """The points of a path from so many feet along to so many."""
    if end <= max(start, 0):
        return ()
    return tuple((x, y) for x, y in substring(LineString(path.points), max(start, 0), end).coords)
