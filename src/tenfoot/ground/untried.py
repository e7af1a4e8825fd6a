"""On a long walk, a party keeps to the doors that it has opened, since any other may be locked."""

from collections.abc import Callable

from tenfoot.ground.base import Route
from tenfoot.ground.world import World
from tenfoot.model.path import Passing, Path
from tenfoot.model.units import SLACK

KnownWay = Callable[[frozenset[str]], Route | None]
"""The shortest way over ground that they know, by no door but these."""


def by_known_doors(world: World, shortest: Route, known_way: KnownWay) -> Route:
    """They try a door only if it leads straight there from a room that they pass anyway, or if they must.

    Whether a door really is locked plays no part, or the way that they take would tell of it.
    """
    untried, rooms = untried_doors(world, shortest.path), _rooms_crossed(shortest.path)
    if not (untried and rooms):
        return shortest
    only_at_the_end = untried[0].feet >= rooms[-1].feet
    opened = _opened(world)
    if known := known_way(opened):
        passed = {room.key for room in _rooms_crossed(known.path)}
        return shortest if only_at_the_end and passed >= {room.key for room in rooms} else known
    if only_at_the_end or not (goal := last_room(shortest.path)):
        return shortest
    doors = world.layout.doors_of(goal.key)
    ways_in = (door for door in doors if not (world.is_hidden(door) or world.is_known_shut(door)))
    return known_way(opened.union(ways_in)) or shortest


def untried_doors(world: World, path: Path) -> list[Passing]:
    doors = [it for it in path.passes if it.kind == "door"]
    opened = _opened(world) if doors else ()
    return [it for it in doors if it.key not in opened]


def _opened(world: World) -> frozenset[str]:
    """With those whose lock they have just picked or forced."""
    freed = (world.hazard(key) for key, state in world.site.hazards.items() if state.status == "open")
    doors = (hazard.where for hazard in freed if hazard and hazard.kind in ("lock", "stuck-door"))
    return frozenset([*world.site.doors_open, *(door for door in doors if not world.is_hidden(door))])


def last_room(path: Path) -> Passing | None:
    """The one that it ends in, if it comes into it on the way."""
    return next((it for it in path.passes if it.kind == "room" and it.end >= path.feet - SLACK), None)


def _rooms_crossed(path: Path) -> list[Passing]:
    goal = last_room(path)
    return [it for it in path.passes if it.kind == "room" and not (goal and it.key == goal.key)]
