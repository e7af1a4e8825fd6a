"""A room as the DM reads it: its words, who and what is there, and its ways out."""

from typing import Literal

from msgspec.structs import astuple

from tenfoot.model.base import Level
from tenfoot.model.contents import USUAL_SIZE, Attitude, Hazard, HazardKind, PatrolKind, Room, in_game_terms
from tenfoot.model.layout import Hoard
from tenfoot.model.levels import name_of
from tenfoot.model.passages import Passage
from tenfoot.model.state import Group, HazardStatus
from tenfoot.model.units import whole
from tenfoot.rules import occupants, treasure
from tenfoot.rules.play import Play
from tenfoot.views.shared import View
from tenfoot.views.wording import distance, plural, sentence

DoorState = Literal["open", "shut", "secret", "locked", "stuck", "trapped"]


class WholeHazard(Hazard, frozen=True, omit_defaults=False):
    """With the defaults that JSON would leave out."""


class DmHazard(View, frozen=True):
    """It is `here` if a group can reach it. `place` is the name of its room, door or container."""

    key: str
    name: str
    kind: HazardKind
    status: HazardStatus
    known: bool
    here: bool
    place: str
    hazard: WholeHazard


class OccupantView(View, frozen=True):
    """`count` is None until they have been met. `patrol` is their number while they are on the table."""

    creature: str
    name: str
    text: str
    stats: str
    note: str
    attitude: Attitude | None
    reaction: str
    count: int | None
    patrol: int | None


class TreasureView(View, frozen=True):
    """A loose piece, or a container with its `contents`. `key` names it to `Take` and `SetTreasure`."""

    key: str
    name: str
    contents: list[str]
    note: str
    dc: int | None
    plain_sight: bool
    locked: bool
    state: Literal["unfound", "found", "taken"]


class ExitView(View, frozen=True):
    """`go` is what a turn's `to` takes. `door` is a door's key, and `door_is` how it stands now.

    A `hidden` one is behind a secret door that the party has not found. `back` is the way that they came.
    """

    go: str
    number: str
    label: str
    level: str
    direction: str
    feet: int
    door: str
    door_name: str
    door_is: list[DoorState]
    hidden: bool
    visited: bool
    back: bool
    one_way: bool
    note: str
    distance: str
    terrain: str


class RoomCard(View, frozen=True):
    """`groups` are those in it. It is `shown` once players have had its words."""

    key: str
    number: str
    name: str
    label: str
    known_as: str
    say: str
    note: str
    size: str
    light: Level | None
    groups: list[str]
    entered: bool
    shown: bool
    searched: bool
    occupants: list[OccupantView]
    treasure: list[TreasureView]
    hazards: list[DmHazard]
    exits: list[ExitView]


def room_card(play: Play, key: str) -> RoomCard:
    layout, site, room = play.layout, play.site, play.layout.rooms[key]
    groups = {name: group for name, group in play.state.groups.items() if group.place == key}
    hoards, ways = layout.hoards(key), layout.passages[key]
    places = [*play.ground.around(Group(place=key), key), *(hoard.key for hoard in hoards)]
    there = play.hazards_named([*places, *(trap for way in ways for trap in way.traps)])
    came_from = {group.came_from for group in groups.values()}
    return RoomCard(
        key,
        room.number,
        room.name,
        room.label,
        room.known_as,
        room.say,
        room.note,
        _size(play, room),
        site.room_light.get(key, room.light),
        list(groups),
        key in site.rooms_entered,
        key in site.rooms_shown,
        key in site.rooms_searched,
        [_occupant(play, each, kind) for each, kind in layout.occupants(key).items()],
        [_treasure(play, hoard) for hoard in hoards],
        [
            hazard_view(play, each, it, bool(groups))
            for each, it in (there | play.hazards_named(there)).items()
        ],
        [exit_view(play, way, came_from) for way in ways],
    )


def hazard_view(play: Play, key: str, hazard: Hazard, here: bool) -> DmHazard:
    state, place = play.hazard_state(key), play.layout.name_of(hazard.where)
    return DmHazard(
        key,
        sentence(hazard.name),
        hazard.kind,
        state.status,
        state.known,
        here,
        place,
        WholeHazard(*astuple(in_game_terms(hazard, play.rules.checks))),
    )


def _size(play: Play, room: Room) -> str:
    area = (play.ground.area(Group(place=room.key)) or ("", 0))[1]
    sides = room.size or (USUAL_SIZE if area == room.area else ())
    if len(sides) == 2:
        return f"{sides[0]:g} × {sides[1]:g} ft"
    return f"{whole(area):,} sq ft" if area else ""


def _occupant(play: Play, key: str, kind: PatrolKind) -> OccupantView:
    patrol = occupants.on_the_table(play, key)
    met = patrol or play.site.occupants.get(key)
    number = str(met.count) if met else kind.number
    creature = kind.creature if number == "1" else kind.plural or plural(kind.creature)
    return OccupantView(
        kind.creature,
        kind.name,
        f"{number} {creature}" if number != "0" else f"No {creature} left",
        kind.stats,
        kind.note,
        None if number == "0" else "hostile" if met and met.hostile else kind.attitude,
        met.reaction if met and number != "0" else "",
        met.count if met else None,
        patrol.id if patrol else None,
    )


def _treasure(play: Play, hoard: Hoard) -> TreasureView:
    states = [play.site.treasure.get(key) for key in hoard.pieces]
    return TreasureView(
        hoard.key,
        hoard.name,
        [piece.name for piece in hoard.pieces.values() if hoard.container and piece.name != hoard.name],
        " ".join(piece.note for piece in hoard.pieces.values() if piece.note),
        play.rules.checks.dc(hoard.dc),
        hoard.plain_sight,
        treasure.is_locked(play, hoard),
        "found" if "found" in states else "unfound" if None in states else "taken",
    )


def door_states(play: Play, door: str) -> list[DoorState]:
    if door in play.site.doors_open:
        return ["open"]
    kinds: dict[str, DoorState] = {"secret-door": "secret", "lock": "locked", "stuck-door": "stuck"}
    states = [kinds[hazard.kind] for _, hazard, _ in play.fittings(door, *kinds)]
    trapped = any(state.status == "set" for _, _, state in play.fittings(door, "trap"))
    states = states or ["shut"]
    return [*states, "trapped"] if trapped else states


def exit_view(play: Play, way: Passage, came_from: set[str]) -> ExitView:
    door = next((each for each in way.doors if each not in play.site.doors_open), "".join(way.doors[:1]))
    if way.level:
        level, number, visited = (
            name_of(play.setting.locations, way.level),
            "",
            way.level in play.setting.sites,
        )
        label = level
    else:
        room = play.layout.rooms[way.end]
        level, number, label, visited = "", room.number, room.label, way.end in play.site.rooms_entered
    return ExitView(
        way.key if way.level else number,
        number,
        label,
        level,
        way.direction,
        whole(way.feet),
        door,
        play.layout.name_of(door),
        door_states(play, door) if door else [],
        any(map(play.is_hidden, way.doors)),
        visited,
        not way.level and way.end in came_from,
        way.one_way,
        way.note,
        distance(way.feet, play.location.words),
        ", ".join(filter(None, (way.terrain, "difficult" * (way.difficult and way.terrain != "difficult")))),
    )


def whereabouts(play: Play, group: Group) -> str:
    """`3 Guardroom`, or `Between 2 Hall and 3 Guardroom, 20 ft to go`."""
    layout, way = play.layout, group.way
    if way is None:
        return layout.name_of(group.place) or ("In a passage" if layout.rooms else "")
    left = distance(way.length - way.feet, play.location.words)
    stairs = next((it for it in layout.stairs if it.key == way.passage), None)
    end = name_of(play.setting.locations, stairs.level) if stairs else layout.name_of(way.end)
    return f"Between {layout.name_of(way.start)} and {end}, {left} to go"
