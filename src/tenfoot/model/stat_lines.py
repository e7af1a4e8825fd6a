"""A location's creatures, with the stat lines that it gives them for another game."""

from typing import TypeVar

from msgspec.structs import replace

from tenfoot.model.base import slug
from tenfoot.model.contents import Exit, Hazard, PatrolKind, Room, Treasure
from tenfoot.model.location import Location

Creature = TypeVar("Creature", PatrolKind, Hazard)
Trapped = TypeVar("Trapped", Exit, Treasure)


def with_stats_for(location: Location, game: str) -> Location:
    """A creature that has no line for that game keeps its usual one."""
    lines = {
        slug(creature): line
        for name, creatures in location.stats_in.items()
        if _letters(name) == _letters(game)
        for creature, line in creatures.items()
    }
    if not lines:
        return location

    def restated(it: Creature) -> Creature:
        return replace(it, stats=lines.get(slug(it.creature), it.stats))

    def guarded(it: Trapped) -> Trapped:
        return replace(it, trap=restated(it.trap)) if it.trap else it

    def room(it: Room) -> Room:
        return replace(
            it,
            occupants=tuple(restated(each) for each in it.occupants),
            exits=tuple(guarded(each) for each in it.exits),
            treasure=tuple(guarded(each) for each in it.treasure),
        )

    return replace(
        location,
        patrols={key: restated(it) for key, it in location.patrols.items()},
        hazards={key: restated(it) for key, it in location.hazards.items()},
        rooms=tuple(map(room, location.rooms)),
    )


def _letters(game: str) -> str:
    """`bx` is B/X."""
    return "".join(filter(str.isalnum, game.casefold()))
