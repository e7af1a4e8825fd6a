"""Patrols on the map: they come by real ways, follow the corridors, and are seen when they are in sight."""

from math import dist

from tenfoot.model.map import Point
from tenfoot.model.state import Patrol
from tenfoot.rules import patrols
from tenfoot.rules.maps.surroundings import group_point, impassable, scene_of, view_of
from tenfoot.rules.maps.walking import MEETING_DISTANCE
from tenfoot.rules.play import Play
from tenfoot.sight.paths import Path, approaches, compass, find_path


def ways_in(play: Play, feet: float, wanted: int, direction: str = "") -> list[patrols.Way]:
    """Up to so many different approaches, each as its direction, a point on it, and how far off that is."""
    scene, at, barred = scene_of(play), group_point(play, play.group()), impassable(play)
    ways = scene.kept(
        ("ways in", at, feet, barred), lambda: approaches(scene, at, max(feet, MEETING_DISTANCE), barred)
    )
    ways = [way for way in ways if way.direction == direction.casefold()] or ways
    picked = play.table.pick(
        [str(number) for number in range(len(ways))], min(wanted, play.site.paths, len(ways))
    )
    return [
        (way.direction, way.path.points[-1], min(feet, round(way.path.feet, 6)))
        for n in picked
        for way in [ways[int(n)]]
    ]


def _way_to_party(play: Play, at: Point) -> Path | None:
    """From the nearest group out to the patrol."""
    scene, barred = scene_of(play), impassable(play)
    groups = sorted(
        (group_point(play, group) for group in play.state.groups), key=lambda point: dist(point, at)
    )
    return next((path for point in groups if (path := find_path(scene, point, at, barred))), None)


def follow(play: Play, patrol: Patrol, step: float = 0) -> None:
    """Move it along its way to the party by a step. With no way, it stays where it is."""
    if patrol.at is None or (path := _way_to_party(play, patrol.at)) is None:
        return
    left = max(0, path.feet - step)
    patrol.feet = round(left, 6) if left > MEETING_DISTANCE + 0.01 else 0
    patrol.at = path.at(max(left, MEETING_DISTANCE))
    if path.feet:
        patrol.direction = compass(path.points[0], patrol.at)
    watch_for(play, patrol)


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
