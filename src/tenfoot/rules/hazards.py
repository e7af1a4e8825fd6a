"""Hazards: where they are, and what happens when the party walks into one."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import DiceRoll, Ruling
from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import Pace, slug, the
from tenfoot.model.contents import Hazard
from tenfoot.model.events import HazardChange, HazardChanged, Noted
from tenfoot.model.party import Character
from tenfoot.model.state import Group, HazardState
from tenfoot.rules import checks, patrols
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import sight_of
from tenfoot.rules.threat import change_threat

USUAL_DC = 15
WITHIN_REACH = 5
"""A hazard this many feet from a group is where the group is."""
AMBUSH_SPOTTED_AT = 30
MAX_MADE_UP = 1000

Stop = Literal["halted", "replan"] | None
"""How a hazard ends a move. After a scout's warning the party may plan the rest of the round again."""

_UNTOUCHED = HazardState()


def everywhere(play: Play) -> dict[str, Hazard]:
    chart, made_up = play.chart, play.site.made_up
    if chart:
        return play.location.hazards | chart.map.hazards | chart.edits.hazards | made_up
    return play.location.hazards | made_up if made_up else play.location.hazards


def called(play: Play, hazard: Hazard) -> str:
    """What players hear. A map's names for its doors would tell of rooms unseen, and its numbers how many."""
    on_a_door = hazard.on == "door" and hazard.kind != "trap"
    if play.chart and (on_a_door or any(map(str.isdigit, hazard.name))):
        return f"the {hazard.kind.replace('-', ' ').replace('unseen', 'hazard')}"
    return hazard.name


def named(play: Play, name: str) -> tuple[str, Hazard]:
    wanted, hazards = slug(name), everywhere(play)
    if wanted in hazards:
        return wanted, hazards[wanted]
    for key, hazard in hazards.items():
        if slug(hazard.name) == wanted:
            return key, hazard
    raise Refused(unknown("hazard", name, hazards))


def state_of(play: Play, key: str) -> HazardState:
    """For reading only: most hazards have no state of their own until something happens to them."""
    return play.site.hazards.get(key, _UNTOUCHED)


def touch(play: Play, key: str) -> HazardState:
    return play.site.hazards.setdefault(key, HazardState())


def lurks(play: Play, key: str) -> bool:
    """Whether it is still set and nobody knows of it."""
    state = state_of(play, key)
    return state.status == "set" and not state.known


def dc_of(hazard: Hazard, special: int | None = None) -> int:
    return next(dc for dc in (special, hazard.dc, USUAL_DC) if dc is not None)


def at(play: Play, group: Group, where: str = "", whole_room: bool = True) -> dict[str, Hazard]:
    """The hazards in a place, or at a named hazard, or with no name where the group stands."""
    if not (hazards := everywhere(play)):
        return {}
    names = {slug(where or group.place)} - {""}
    if play.chart:
        from tenfoot.rules.maps.places import around

        names |= around(play, group, where, whole_room)

    def is_there(key: str, hazard: Hazard) -> bool:
        if names and not names.isdisjoint((key, slug(hazard.name), slug(hazard.where))):
            return True
        spots = () if where else (hazard.at_feet, state_of(play, key).met_at)
        return any(feet is not None and abs(feet - group.feet) <= WITHIN_REACH for feet in spots)

    there = {key: hazard for key, hazard in hazards.items() if is_there(key, hazard)}
    return there | {key: hazard for key, hazard in hazards.items() if there and slug(hazard.where) in there}


def guarding(play: Play, key: str) -> dict[str, Hazard]:
    """The traps on a lock or a door. On a map, a lock and its trap both belong to their door."""
    hazards = everywhere(play)
    door = hazards[key].where if play.chart and key in hazards and hazards[key].on == "door" else key
    return {
        other: trap
        for other, trap in hazards.items()
        if trap.kind == "trap" and slug(trap.where) in (key, door)
    }


def along(play: Play, group: Group, feet: float) -> dict[str, float]:
    """The hazards placed by distance that lie in the group's next so many feet, and how far along."""
    return {
        key: hazard.at_feet - group.feet
        for key, hazard in everywhere(play).items()
        if hazard.at_feet is not None and 0 <= hazard.at_feet - group.feet <= feet and lurks(play, key)
    }


def report(play: Play, what: HazardChange, hazard: Hazard, who: str = "", detail: str = "") -> None:
    play.note(HazardChanged(what, hazard.name, called(play, hazard), hazard.kind, who, detail))


def find(play: Play, key: str, hazard: Hazard, who: str = "") -> None:
    touch(play, key).known = True
    report(play, "found", hazard, who)
    if hazard.kind in ("landmark", "secret-door") and hazard.say:
        play.note(Noted(hazard.say, public=True))
    if hazard.note:
        play.note(Noted(hazard.note))
    play.alert("found")
    if hazard.kind == "ambush":
        _bring_out(play, hazard, spotted=True)


def spring(play: Play, key: str, hazard: Hazard, who: str) -> None:
    state = touch(play, key)
    state.status, state.known = "sprung", True
    report(play, "sprung", hazard, who)
    for text, public in ((hazard.say, True), (hazard.note, False)):
        if text:
            play.note(Noted(text, public))
    play.alert("sprung")
    change_threat(play, hazard.threat, "hazard", called(play, hazard))
    _bring_out(play, hazard, spotted=False)


def _bring_out(play: Play, hazard: Hazard, spotted: bool) -> None:
    """Creatures that lay in wait. Those spotted in time stay where they are."""
    if hazard.creature:
        count = play.roll(DiceRoll(hazard.number, "the number in ambush", at_least=1))
        patrol = patrols.lie_in_wait(play, hazard.creature, count, AMBUSH_SPOTTED_AT if spotted else 0)
        patrol.held, patrol.hostile = spotted, not spotted


def come_upon(play: Play, key: str, hazard: Hazard, group: str, pace: Pace) -> Stop:
    """A moving group reaches a hazard. Moving never finds a secret door."""
    scouts = play.in_group(group, "scout")
    front = scouts or play.in_group(group)[:1]
    match hazard.kind:
        case "trap" | "ambush":
            lookouts = [] if pace == "running" or (not scouts and hazard.on != "path") else front
            return _danger(play, key, hazard, lookouts, front[0].name, pace, bool(scouts))
        case "landmark":
            _landmark(play, key, hazard, front, pace)
        case "unseen":
            return _unseen(play, key, hazard, front[0].name, pace)
        case "lock" | "stuck-door" if state_of(play, key).status != "open":
            return handle(play, key, front[0].name, group, pace) or _blocks(play, key, hazard)
    return None


def handle(play: Play, key: str, who: str, group: str, pace: Pace = "cautious") -> Stop:
    """Someone lays hands on a door or a lock. Only a scout gets a check against a trap on it."""
    scouts = play.in_group(group, "scout")
    for trap_key, trap in guarding(play, key).items():
        if lurks(play, trap_key):
            return _danger(play, trap_key, trap, [] if pace == "running" else scouts, who, pace, bool(scouts))
    return None


def hurry(play: Play, pace: Pace) -> checks.Reasons:
    """The disadvantage that a pace puts on noticing a danger."""
    return ("hurried",) if pace == "hurried" and play.rules.movement.hurried_check == "disadvantage" else ()


def _notice(
    play: Play, hazard: Hazard, lookouts: list[Character], haste: checks.Reasons, unasked: bool
) -> str | None:
    by_ear = hazard.kind == "ambush" and all(sight_of(play, each).level == "dark" for each in lookouts)
    about = f"noticing {the(hazard.name)}"
    return checks.anyone(
        play, lookouts, "perception", dc_of(hazard), about, "ear" if by_ear else "sight", haste, unasked
    )


def _danger(
    play: Play, key: str, hazard: Hazard, lookouts: list[Character], first: str, pace: Pace, scouted: bool
) -> Stop:
    if not lurks(play, key):
        report(play, "avoided", hazard)
        return None
    if lookouts and (who := _notice(play, hazard, lookouts, hurry(play, pace), unasked=False)):
        find(play, key, hazard, who)
        return "replan" if scouted else "halted"
    spring(play, key, hazard, first)
    return "halted"


def _landmark(play: Play, key: str, hazard: Hazard, front: list[Character], pace: Pace) -> None:
    touch(play, key).status = "passed"
    if pace == "cautious" or hazard.dc is None:
        find(play, key, hazard)
    elif who := _notice(play, hazard, front, haste=(), unasked=True):
        find(play, key, hazard, who)
    else:
        report(play, "missed", hazard)


def _unseen(play: Play, key: str, hazard: Hazard, first: str, pace: Pace) -> Stop:
    ask = Ruling(f"Running, does {first} blunder into {the(hazard.name)}?", ("blunder", "avoid"))
    if pace == "running" and play.table.ruling(ask) == "blunder":
        spring(play, key, hazard, first)
        return "halted"
    touch(play, key).status = "passed"
    report(play, "avoided", hazard)
    return None


def _blocks(play: Play, key: str, hazard: Hazard) -> Stop:
    touch(play, key).known = True
    report(play, "blocks", hazard)
    play.alert("found")
    return "halted"


def new_key(play: Play, hazard: Hazard) -> str:
    parse(hazard.number)
    if not slug(hazard.name) or slug(hazard.name) in everywhere(play):
        raise Refused(f"The name “{hazard.name}” is taken, or says nothing. Give this hazard another.")
    return slug(hazard.name)


def add(play: Play, command: commands.AddHazard) -> None:
    hazard, key = command.hazard, new_key(play, command.hazard)
    if len(play.site.made_up) >= MAX_MADE_UP:
        raise Refused(
            f"{MAX_MADE_UP:,} hazards have been made up here already. Put more in the location’s file."
        )
    if not hazard.where and hazard.at_feet is None:
        hazard = replace(hazard, at_feet=play.state.groups[play.group(command.group)].feet + command.ahead)
    play.site.made_up[key] = hazard
    report(play, "added", hazard)


def meet_now(play: Play, command: commands.MeetHazard) -> None:
    key, hazard = named(play, command.name)
    if hazard.kind == "secret-door":
        raise Refused("Moving never finds a secret door. Have someone search for it.")
    group = play.group(command.group)
    touch(play, key).met_at = play.state.groups[group].feet
    come_upon(play, key, hazard, group, command.pace or play.state.groups[group].pace)


def overrule(play: Play, command: commands.SetHazard) -> None:
    key, hazard = named(play, command.name)
    state = touch(play, key)
    if command.status:
        state.status, state.failed_by = command.status, []
    if command.known and not state.known:
        report(play, "found", hazard)
    if command.known is not None:
        state.known = command.known
    report(play, "overruled", hazard, detail=f"{state.status}, {'known' if state.known else 'not known'}")
