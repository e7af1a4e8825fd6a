"""Those who live in a room. They are on the table, as a patrol, only while a group is with them."""

from math import dist

from tenfoot.chance.questions import DiceRoll
from tenfoot.model.base import Pace, slug
from tenfoot.model.contents import PatrolKind
from tenfoot.model.state import Occupants, Patrol
from tenfoot.rules import checks, patrols, surprise
from tenfoot.rules.play import Play

_NEXT_DOOR = 5.0


def in_room(play: Play, room: str) -> dict[str, PatrolKind]:
    """Those who are still there, met or not."""
    left = play.site.occupants
    return {
        key: kind for key, kind in play.layout.occupants(room).items() if key not in left or left[key].count
    }


def on_the_table(play: Play, key: str) -> Patrol | None:
    return next((patrol for patrol in play.site.patrols if patrol.key == key), None)


def scout_out(play: Play, group: str, room: str, pace: Pace) -> bool:
    """Whether a scout learns, from outside, of occupants whom nobody has met."""
    unmet = {key: kind for key, kind in in_room(play, room).items() if key not in play.site.occupants}
    scouts = play.in_group(group, "scout")
    if not (unmet and scouts) or pace == "running":
        return False
    dc = min(kind.hide_dc for kind in unmet.values())
    if not checks.notices(play, scouts, dc, "who is ahead", "ear", checks.hurry(play, pace)):
        return False
    at, middle = play.state.groups[group].at, play.ground.middle(room)
    feet = max(_NEXT_DOOR, round(dist(at, middle))) if at and middle else _NEXT_DOOR
    spotted = [it for key, kind in unmet.items() if (it := _put_out(play, group, room, key, kind, feet))]
    for patrol in spotted:
        patrols.reveal(play, patrol)
        play.alert("found")
    surprise.roll(play, spotted, party_is_warned=True)
    return bool(spotted)


def meet(play: Play, group: str, room: str, creature: str = "") -> bool:
    """A group is in their room. Returns whether they need the DM: they are new, or not at peace."""
    news, strangers = False, []
    for key, kind in in_room(play, room).items():
        first, patrol = key not in play.site.occupants, on_the_table(play, key)
        if slug(creature) not in ("", slug(kind.creature), slug(kind.plural), slug(kind.name)):
            continue
        if patrol is None:
            patrol = _put_out(play, group, room, key, kind, 0)
            strangers += [patrol] if patrol and first else []
        elif patrol.feet:
            first, patrol.feet, patrol.group = True, 0, group
        else:
            continue
        if patrol:
            patrol.seen = patrol.seen or patrols.can_see(play, group)
            patrols.report(play, "met", patrol)
            news |= first or patrol.is_trouble
    surprise.roll(play, strangers)
    if news:
        play.alert("met")
    return news


def _put_out(play: Play, group: str, room: str, key: str, kind: PatrolKind, feet: float) -> Patrol | None:
    if (left := play.site.occupants.get(key)) is None:
        count = play.roll(DiceRoll(kind.number, f"the number of {kind.plural or kind.creature}", at_least=0))
        calm, hostile = kind.attitude in ("asleep", "friendly"), kind.attitude == "hostile"
        reaction = _reaction(play, room, kind) if count else ""
        left = play.site.occupants[key] = Occupants(count, 0, calm, hostile, reaction)
    if not left.count:
        return None
    play.state.patrols_made += 1
    patrol = Patrol(play.state.patrols_made, key, kind, left.count, feet, "ahead", left.fallen)
    patrol.group, patrol.room, patrol.at = group, room, play.ground.middle(room)
    patrol.calm, patrol.hostile, patrol.reaction = left.calm, left.hostile, left.reaction
    play.site.patrols.append(patrol)
    return patrol


def _reaction(play: Play, room: str, kind: PatrolKind) -> str:
    """Those who share a room are one encounter, so one roll does for them all."""
    met = play.site.occupants
    rolled = (met[key].reaction for key in play.layout.occupants(room) if key in met and not kind.attitude)
    return next(filter(None, rolled), "") or patrols.react(play, kind)


def leave_behind(play: Play, among: list[Patrol]) -> None:
    """Any of these occupants whose room is empty of characters stay in it, off the table."""
    for patrol in among:
        if patrol.room and any(patrol is each for each in play.site.patrols):
            with_them = [name for name, group in play.state.groups.items() if group.place == patrol.room]
            if not with_them:
                patrols.remove(play, patrol, "left")
            elif patrol.group not in with_them:
                patrol.group = with_them[0]
