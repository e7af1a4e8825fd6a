"""The light that each character sees by."""

from msgspec import Struct

from tenfoot.model.base import Level
from tenfoot.model.house_rules import Penalties
from tenfoot.model.party import Character, seen_as
from tenfoot.model.state import Light
from tenfoot.rules.play import Play

_NO_PENALTIES = Penalties()


class Sight(Struct, frozen=True, gc=False):
    """`level` is what they see by, and `stands_in` the light before darkvision. `light` casts it."""

    level: Level
    stands_in: Level
    light: Light | None = None
    by_dm: bool = False


def sight_of(play: Play, character: Character) -> Sight:
    member = play.state.members[character.name]
    if member.sight:
        return Sight(member.sight, member.sight, by_dm=True)
    stands_in, cast_by = play.ground.light_on(character.name)
    return Sight(seen_as(stands_in, character.darkvision), stands_in, cast_by)


def in_total_darkness(play: Play) -> bool:
    """Whether any group has no light at all."""
    groups = (play.in_group(name) for name in play.state.groups)
    return any(all(sight_of(play, each).stands_in == "dark" for each in group) for group in groups)


def penalties(play: Play, level: Level) -> Penalties:
    return _NO_PENALTIES if level == "bright" else play.rules.dim if level == "dim" else play.rules.dark
