"""Walking a path on the map: doors, trapped squares and patrols on the way, with the scout ahead."""

from collections.abc import Iterator
from math import ceil

import shapely

from tenfoot.errors import Refused
from tenfoot.model.orders import March
from tenfoot.model.state import Group, Patrol
from tenfoot.model.units import SLACK
from tenfoot.rules import checks, hazards, patrols
from tenfoot.rules.maps import places, prowling
from tenfoot.rules.maps.surroundings import (
    doors_of,
    group_point,
    impassable,
    look_around,
    open_doors,
    scene_of,
)
from tenfoot.rules.movement import Leg
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import reach
from tenfoot.sight.light import bearing
from tenfoot.sight.paths import Path, find_path, path_to_door

STOP_SHORT = 2.0
THERE_ALREADY = 1.0
LEAD_IN_THE_DARK = 15.0
LOOK_EVERY = 25.0
STRIDE = 2.5


def route(play: Play, group: str, march: March) -> Path:
    """The way that the party would take, knowing what it knows. It also sends the scouts ahead along it.

    They go round locks and traps that they have found. If there is no way round, they go as far as the lock.
    """
    scene, start, goal, door = scene_of(play), group_point(play, group), march.point, None
    if goal is None:
        if room := places.room_named(play, march.to, play.state.groups[group]):
            goal = room[1].middle
        elif not (door := places.door_named(play, march.to)):
            raise places.no_such_place(play, march.to)
    known = [
        (key, hazard)
        for key, state in play.site.hazards.items()
        if state.known and (hazard := scene.map.hazards.get(key)) and state.status in ("set", "sprung")
    ]
    avoid = frozenset(key for key, _ in known if key in scene.map.spots)
    shut = {hazard.where for _, hazard in known if hazard.kind in ("lock", "stuck-door")}
    walls = impassable(play)
    for barred in dict.fromkeys((walls | shut.difference(play.site.doors_open), walls)):

        def search(barred: frozenset[str] = barred) -> list[Path | None]:
            if door:
                return [path_to_door(scene, start, door[0], barred, avoid)]
            return [goal and find_path(scene, start, goal, barred, avoid)]

        if path := scene.kept(("route", start, goal, door and door[0], barred, avoid), search)[0]:
            if path.feet < THERE_ALREADY:
                return Path((start,), 0)
            play.state.groups[group].scout_at = path.at(_in_sight(play, path, 0, _lead(play, group)))
            return path
    raise Refused(
        "No way that the party knows of leads there. Pick another spot, or place them there by hand."
    )


def _lead(play: Play, group: str) -> float:
    """A scout keeps to the dim edge of the light behind them."""
    if not play.in_group(group, "scout"):
        return 0
    behind = {each.name for each in play.in_group(group) if play.state.members[each.name].role != "scout"}
    edges = [sum(reach(light)) / 2 for light in play.state.lights if light.lit and light.holder in behind]
    return max(edges, default=LEAD_IN_THE_DARK) if behind else 0


def _in_sight(play: Play, path: Path, feet: float, further: float) -> float:
    """How far along the path, up to so much further on or back, is still in plain sight from `feet`."""
    scene, doors, steps = scene_of(play), doors_of(play), ceil(abs(further) / STRIDE)
    for step in range(steps, 0, -1):
        other = min(max(feet + further * step / steps, 0), path.feet)
        if scene.clear_between(doors, path.at(feet), path.at(other)):
            return other
    return feet


def _shut_doors(play: Play, path: Path) -> Iterator[tuple[float, str]]:
    return ((p.feet, p.key) for p in path.passes if p.kind == "door" and p.key not in play.site.doors_open)


def standing(play: Play, path: Path, feet: float, group: Group) -> Group:
    """The group as it will stand so many feet along."""
    at = path.at(feet)
    room = scene_of(play).rooms.query(shapely.Point(at), "intersects")
    place = list(scene_of(play).map.rooms)[int(room.min())] if len(room) else ""
    facing = bearing(path.at(feet - 1), path.at(feet + 1)) if path.feet else group.facing
    return Group(group.feet + feet, place, group.pace, at, None, facing)


def walk(play: Play, leg: Leg, path: Path) -> hazards.Stop:
    """Go until the move ends or something stops it, and cut the leg to what was walked."""
    lead, start = _lead(play, leg.group), play.state.groups[leg.group]
    front = _in_sight(play, path, leg.feet, lead)
    on_the_way: list[tuple[float, str | Patrol, bool]] = [
        *((feet, key, True) for feet, key in _shut_doors(play, path)),
        *((p.feet, p.key, False) for p in path.passes if p.kind == "hazard" and hazards.lurks(play, p.key)),
        *((feet, key, False) for feet, key in leg.meets),
        *((feet, patrol, False) for feet, patrol in patrols_on(play, path)),
    ]
    stop: hazards.Stop = None
    for feet, what, is_door in sorted(on_the_way, key=lambda met: met[0]):
        # Nobody ends a move on the very line of a shut door, from where both sides would be seen.
        if feet > front + is_door:
            break
        # Checks are made in the light of the spot, with the rest of the group in sight behind the scout.
        short = feet - STOP_SHORT if feet > 2 * STOP_SHORT else 0
        behind = min(leg.feet, _in_sight(play, path, short, -lead))
        _stand(play, leg, path, start, behind, short)
        if isinstance(what, Patrol):
            stop = _come_upon(play, what, leg)
        elif is_door:
            stop = _open(play, what, leg)
        else:
            stop = hazards.come_upon(play, what, hazards.everywhere(play)[what], leg.group, leg.pace)
        if stop:
            front, leg.feet = short, behind
            break
    _go_along(play, leg, path, start, front)
    if stop == "replan":
        prowling.measure_again(play)
    return stop


def patrols_on(play: Play, path: Path) -> Iterator[tuple[float, Patrol]]:
    if len(path.points) > 1:
        line = shapely.LineString(path.points)
        for patrol in play.site.patrols:
            if patrol.at and patrol.feet and line.distance(at := shapely.Point(patrol.at)) <= STOP_SHORT:
                yield max(0, line.project(at) - prowling.MEETING_DISTANCE), patrol


def _come_upon(play: Play, patrol: Patrol, leg: Leg) -> hazards.Stop:
    """A scout may hear a patrol that nobody has seen yet, in time to warn the rest."""
    scouts = [] if patrol.seen or leg.pace == "running" else play.in_group(leg.group, "scout")
    haste = hazards.hurry(play, leg.pace)
    if scouts and checks.anyone(play, scouts, "perception", patrol.kind.hide_dc, "a patrol", "ear", haste):
        patrols.reveal(play, patrol)
        play.alert("found")
        return "replan"
    patrols.arrive(play, patrol)
    return "halted"


def _open(play: Play, door: str, leg: Leg) -> hazards.Stop:
    """A door is handled, so its trap comes first, then its lock. It stays open behind them."""
    first = (play.in_group(leg.group, "scout") or play.in_group(leg.group))[0].name
    if stop := hazards.handle(play, door, first, leg.group, leg.pace):
        return stop
    for key, hazard in hazards.everywhere(play).items():
        holds = hazard.where == door and hazard.kind in ("lock", "stuck-door")
        if holds and (stop := hazards.come_upon(play, key, hazard, leg.group, leg.pace)):
            return stop
    open_doors(play, [door])
    play.site.doors_seen_open = sorted({*play.site.doors_seen_open, door})
    return None


def _stand(play: Play, leg: Leg, path: Path, start: Group, feet: float, scout_feet: float) -> None:
    group = play.state.groups[leg.group] = standing(play, path, feet, start)
    group.scout_at = path.at(scout_feet) if scout_feet > feet else None


def _go_along(play: Play, leg: Leg, path: Path, start: Group, front: float) -> None:
    """They look about them on the way, and at each corner. The last look is taken once the turn settles."""
    feet = 0.0
    while True:
        ahead = _in_sight(play, path, feet, min(LOOK_EVERY, leg.feet - feet))
        if (feet := max(ahead, feet + STRIDE)) >= leg.feet - SLACK:
            break
        _stand(play, leg, path, start, feet, front - (leg.feet - feet))
        look_around(play)
    _stand(play, leg, path, start, leg.feet, front)
    entered = [p.key for p in path.passes if p.kind == "room" and p.feet <= leg.feet]
    play.site.rooms_entered = sorted({*play.site.rooms_entered, *entered})
