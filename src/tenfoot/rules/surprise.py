"""Surprise, in the games that roll for it."""

from tenfoot.model.events import SurpriseRolled
from tenfoot.model.state import Patrol, Side
from tenfoot.rules.play import Play


def roll(play: Play, met: list[Patrol], party_is_warned: bool = False) -> None:
    """Once for all who are met together. A light, or a door that would not give, warns the foes."""
    if not (met and (chance := play.rules.fights.surprise)):
        return
    lit, heard = _carries_a_light(play, met[0].group), _was_heard(play, met[0])
    surprised: tuple[Side, ...] = ()
    if not party_is_warned and play.happens(chance, "the party’s surprise", steers=False):
        surprised += ("party",)
    if not (lit or heard) and play.happens(chance, "the foes’ surprise", steers=False):
        surprised += ("foes",)
    for patrol in met:
        patrol.surprised = surprised
    play.note(SurpriseRolled(surprised, "light" if lit else "noise" if heard else None))


def _carries_a_light(play: Play, group: str) -> bool:
    members = play.state.members
    return any(
        it.lit and (members[it.holder].group if it.holder else it.near) == group for it in play.state.lights
    )


def _was_heard(play: Play, patrol: Patrol) -> bool:
    """Occupants stay on their guard. Those who wander have to come by within a round."""
    heard = play.site.heard
    if patrol.room:
        return patrol.room in heard
    return bool(heard) and play.site.rounds - max(heard.values()) <= 1


def give_away(play: Play, who: str, door: str) -> None:
    """A failed try at a door is heard on both sides of it."""
    if play.rules.fights.surprise:
        ways = (way for ways in play.layout.passages.values() for way in ways if door in way.doors)
        for place in (play.group_of(who).place, *(end for way in ways for end in (way.start, way.end))):
            play.site.heard[place] = play.site.rounds
