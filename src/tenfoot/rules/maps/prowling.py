"""Patrols on the map: they come by real ways, follow the corridors, and are seen when they are in sight."""

from functools import partial

from tenfoot.model.map import Point
from tenfoot.model.state import Patrol
from tenfoot.rules import hazards, patrols
from tenfoot.rules.maps.surroundings import group_point, impassable, open_doors, scene_of, view_of
from tenfoot.rules.play import Play
from tenfoot.sight.paths import Path, approaches, compass, find_path

MEETING_DISTANCE = 5.0


def _barriers(play: Play) -> list[frozenset[str]]:
    """The doors to keep out of, by preference. A patrol has keys, but forces a stuck door only if it must."""
    walls, placed = impassable(play), scene_of(play).map.hazards.items()
    stuck = {
        hazard.where
        for key, hazard in placed
        if hazard.kind == "stuck-door" and hazards.state_of(play, key).status != "open"
    }
    return list(dict.fromkeys((walls | stuck.difference(play.site.doors_open), walls)))


def ways_in(play: Play, feet: float, wanted: int, direction: str = "") -> list[patrols.Way]:
    """Up to so many different approaches, each as its direction, a point on it, and how far off that is."""
    scene, at, far = scene_of(play), group_point(play, play.group()), max(feet, MEETING_DISTANCE)
    for barred in _barriers(play):
        ways = scene.kept(("ways in", at, far, barred), partial(approaches, scene, at, far, barred))
        if ways[0].path.feet > far - 1:
            break
    ways = [way for way in ways if way.direction == direction.casefold()] or ways
    numbers = [str(number) for number in range(len(ways))]
    picked = [ways[int(n)] for n in play.table.pick(numbers, min(wanted, play.site.paths, len(ways)))]
    return [(way.direction, way.path.points[-1], min(feet, round(way.path.feet, 6))) for way in picked]


def way_to_party(play: Play, at: Point) -> Path | None:
    """From the nearest group out to the patrol."""
    scene, barriers = scene_of(play), tuple(_barriers(play))
    groups = tuple(group_point(play, group) for group in play.state.groups)

    def search() -> list[Path]:
        for barred in barriers:
            if paths := [path for point in groups if (path := find_path(scene, point, at, barred))]:
                return paths
        return []

    return min(scene.kept(("way", groups, at, barriers), search), key=lambda path: path.feet, default=None)


def follow(play: Play, patrol: Patrol, step: float = 0) -> None:
    """Move it along its way to the party by a step, leaving doors open behind it. With no way, it stays."""
    if patrol.at is None or (path := way_to_party(play, patrol.at)) is None:
        return
    left = max(0, path.feet - step)
    patrol.feet = round(left, 6) if left > MEETING_DISTANCE + 0.01 else 0
    patrol.at = path.at(max(left, MEETING_DISTANCE))
    if step:
        open_doors(play, (p.key for p in path.passes if p.kind == "door" and p.feet >= patrol.feet))
    if path.feet:
        patrol.direction = compass(path.points[0], patrol.at)
    watch_for(play, patrol)


def measure_again(play: Play) -> None:
    """Someone has moved other than at a round's end, so each patrol is at a new distance."""
    for patrol in play.site.patrols[:]:
        before = patrol.feet
        follow(play, patrol)
        if before and not patrol.feet:
            patrols.arrive(play, patrol)


def watch_for(play: Play, patrol: Patrol) -> None:
    """Players follow a patrol only while they can see it, unless the DM has revealed it."""
    if patrol.at is None:
        return
    in_sight = view_of(play).shows(patrol.at)
    if in_sight and not patrol.seen:
        patrols.reveal(play, patrol)
        patrol.by_sight = True
        play.alert("found")
    elif patrol.by_sight and not in_sight:
        patrol.seen = patrol.by_sight = False
