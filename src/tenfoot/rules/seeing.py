"""The light that each character sees by."""

from msgspec import Struct

from tenfoot.model.base import Level
from tenfoot.model.house_rules import Penalties
from tenfoot.model.party import Character, seen_as
from tenfoot.model.state import Light
from tenfoot.rules.play import Play

_RANK: dict[Level, int] = {"dark": 0, "dim": 1, "bright": 2}
_NO_PENALTIES = Penalties()


class Sight(Struct, frozen=True, gc=False):
    """`level` is what they see by, and `stands_in` the light before darkvision. `light` casts it."""

    level: Level
    stands_in: Level
    light: Light | None = None
    by_dm: bool = False


def reach(light: Light) -> tuple[float, float]:
    """How far it is bright, and how far dim."""
    source = light.source
    return (0, source.hood_dim or 0) if light.hood_down else (source.bright, source.dim)


def sight_of(play: Play, character: Character) -> Sight:
    members = play.state.members
    member = members[character.name]
    if member.sight:
        return Sight(member.sight, member.sight, by_dm=True)
    if play.chart:
        from tenfoot.rules.maps.surroundings import light_on

        stands_in, cast_by = light_on(play, character.name)
        return Sight(seen_as(stands_in, character.darkvision), stands_in, cast_by)
    best, best_light = play.site.light, None
    for light in play.state.lights:
        if not light.lit or (members[light.holder].group if light.holder else light.near) != member.group:
            continue
        own = light.holder == character.name
        bright, dim = reach(light)
        # A scout is ahead, at the dim edge of any light but their own.
        level: Level = "bright" if bright and (own or member.role != "scout") else "dim" if dim else "dark"
        if _RANK[level] > _RANK[best] or (own and level == best != "dark"):
            best, best_light = level, light
    return Sight(seen_as(best, character.darkvision), best, best_light)


def penalties(play: Play, level: Level) -> Penalties:
    return _NO_PENALTIES if level == "bright" else play.rules.dim if level == "dim" else play.rules.dark


def anyone_sees(play: Play) -> bool:
    return any(sight_of(play, character).level != "dark" for character in play.party)
