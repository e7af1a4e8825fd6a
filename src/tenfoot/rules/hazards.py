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


def called(hazard: Hazard) -> str:
    """What players hear."""
    return hazard.known_as or hazard.name


def named(play: Play, name: str) -> tuple[str, Hazard]:
    """By its key or its name. Of several with one name, it is the one where a group stands."""
    if hazard := play.hazard(name):
        return name, hazard
    wanted = slug(name)
    found = [(key, it) for key, it in play.hazards_named([wanted]).items() if wanted in (key, slug(it.name))]
    if not found:
        raise Refused(unknown("hazard", name, play.hazards))
    groups = play.state.groups.values()
    return max(found, key=lambda it: (it[0] == wanted, any(it[0] in at(play, group) for group in groups)))


def touch(play: Play, key: str) -> HazardState:
    return play.site.hazards.setdefault(key, HazardState())


def lurks(play: Play, key: str) -> bool:
    """Whether it is still set and nobody knows of it."""
    state = play.hazard_state(key)
    return state.status == "set" and not state.known


def dc_of(hazard: Hazard, special: int | None = None) -> int:
    return next(dc for dc in (special, hazard.dc, USUAL_DC) if dc is not None)


def at(play: Play, group: Group, where: str = "", whole_room: bool = True) -> dict[str, Hazard]:
    """The hazards in a place, or at a named hazard, or with no name where the group stands.

    What is on a secret door that they have not found is out of their reach.
    """
    if not (play.layout.hazards or play.site.made_up):
        return {}
    there = play.hazards_named([*play.ground.around(group, where, whole_room), where])
    if not where:
        met = ((key, state.met_at) for key, state in play.site.hazards.items())
        for key, feet in (*((key, it.at_feet) for key, it in _measured(play).items()), *met):
            if feet is not None and abs(feet - group.feet) <= WITHIN_REACH and (hazard := play.hazard(key)):
                there[key] = hazard
    there |= play.hazards_named(there)
    return {key: it for key, it in there.items() if it.kind == "secret-door" or not play.is_hidden(it.where)}


def guarding(play: Play, key: str) -> dict[str, Hazard]:
    """The traps on a lock, a door or a container. A lock shares those of the door or lid that it is on."""
    lock = play.hazard(key)
    shared = lock.where if lock and lock.on != "path" else key
    return {
        other: trap
        for other, trap in play.hazards_named([key, slug(shared), shared]).items()
        if trap.kind == "trap"
        and (slug(trap.where) == slug(key) or (lock and (trap.where, trap.on) == (shared, lock.on)))
    }


def _measured(play: Play) -> dict[str, Hazard]:
    made_up = {key: hazard for key, hazard in play.site.made_up.items() if hazard.at_feet is not None}
    return play.layout.measured_hazards | made_up


def along(play: Play, group: Group, feet: float) -> dict[str, float]:
    """The hazards placed by distance that lie in the group's next so many feet, and how far along."""
    if not (play.layout.measured_hazards or play.site.made_up):
        return {}
    ahead = {key: (hazard.at_feet or 0) - group.feet for key, hazard in _measured(play).items()}
    return {key: far for key, far in ahead.items() if 0 <= far <= feet and lurks(play, key)}


def report(play: Play, what: HazardChange, hazard: Hazard, who: str = "", detail: str = "") -> None:
    play.note(HazardChanged(what, hazard.name, called(hazard), hazard.kind, who, detail))


def find(play: Play, key: str, hazard: Hazard, who: str = "") -> None:
    touch(play, key).known = True
    report(play, "found", hazard, who)
    if hazard.kind in ("landmark", "secret-door") and hazard.say:
        play.note(Noted(hazard.say, public=True))
    if hazard.note:
        play.note(Noted(f"Not sprung. If it is: {hazard.note}" if hazard.kind == "trap" else hazard.note))
    play.alert("found")
    if hazard.kind == "ambush":
        _bring_out(play, hazard, who, spotted=True)


def spring(play: Play, key: str, hazard: Hazard, who: str) -> None:
    state = touch(play, key)
    state.status, state.known = "sprung", True
    report(play, "sprung", hazard, who)
    for text, public in ((hazard.say, True), (hazard.note, False)):
        if text:
            play.note(Noted(text, public))
    play.alert("sprung")
    change_threat(play, hazard.threat, "hazard", called(hazard))
    _bring_out(play, hazard, who, spotted=False)


def trigger(play: Play, key: str, hazard: Hazard, who: str) -> bool:
    """Whether it goes off. Where traps spring only by a chance, each is tried once a round."""
    if hazard.kind == "trap" and (chance := play.rules.traps_spring):
        state, now = touch(play, key), play.state.cup.round
        if state.spared_in == now:
            return False
        if not play.happens(chance, f"{the(hazard.name)} to spring"):
            state.spared_in = now
            report(play, "dodged", hazard, who)
            return False
    spring(play, key, hazard, who)
    return True


def _bring_out(play: Play, hazard: Hazard, who: str, spotted: bool) -> None:
    """Creatures that lay in wait. Those spotted in time stay where they are."""
    if hazard.creature:
        count = play.roll(DiceRoll(hazard.number, "the number in ambush", at_least=1))
        patrol = patrols.lie_in_wait(
            play, play.group(who), hazard, count, AMBUSH_SPOTTED_AT if spotted else 0
        )
        patrol.held, patrol.hostile = spotted, not spotted


def come_upon(play: Play, key: str, group: str, pace: Pace) -> Stop:
    """A moving group reaches a hazard. Moving never finds a secret door."""
    hazard, scouts = named(play, key)[1], play.in_group(group, "scout")
    front = scouts or play.in_group(group)[:1]
    match hazard.kind:
        case "trap" | "ambush":
            lookouts = [] if pace == "running" or (not scouts and hazard.on != "path") else front
            return _danger(play, key, hazard, lookouts, front[0].name, pace, bool(scouts))
        case "landmark":
            _landmark(play, key, hazard, front, pace)
        case "unseen":
            return _unseen(play, key, hazard, front[0].name, pace)
        case "lock" | "stuck-door" if play.hazard_state(key).status != "open":
            return handle(play, key, front[0].name, group, pace) or _blocks(play, key, hazard, group)
    return None


def handle(play: Play, key: str, who: str, group: str, pace: Pace = "cautious") -> Stop:
    """Someone lays hands on a door or a lock. Only a scout gets a check against a trap on it."""
    scouts = play.in_group(group, "scout")
    for trap_key, trap in guarding(play, key).items():
        if lurks(play, trap_key):
            return _danger(play, trap_key, trap, [] if pace == "running" else scouts, who, pace, bool(scouts))
    return None


def _notice(
    play: Play, hazard: Hazard, lookouts: list[Character], haste: checks.Reasons, unasked: bool
) -> str | None:
    by_ear = hazard.kind == "ambush" and all(sight_of(play, each).level == "dark" for each in lookouts)
    about = f"noticing {the(hazard.name)}"
    return checks.notices(play, lookouts, dc_of(hazard), about, "ear" if by_ear else "sight", haste, unasked)


def _danger(
    play: Play, key: str, hazard: Hazard, lookouts: list[Character], first: str, pace: Pace, scouted: bool
) -> Stop:
    if not lurks(play, key):
        report(play, "avoided", hazard)
        return None
    if lookouts and (who := _notice(play, hazard, lookouts, checks.hurry(play, pace), unasked=False)):
        find(play, key, hazard, who)
        return "replan" if scouted else "halted"
    return "halted" if trigger(play, key, hazard, first) else None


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


def _blocks(play: Play, key: str, hazard: Hazard, group: str) -> Stop:
    touch(play, key).known = True
    report(play, "blocks", hazard, *play.names_if_split(group)[:1])
    play.alert("found")
    return "halted"


def new_key(play: Play, hazard: Hazard) -> str:
    parse(hazard.number)
    if not slug(hazard.name) or play.hazard(slug(hazard.name)):
        raise Refused(f"The name “{hazard.name}” is taken, or says nothing. Give this hazard another.")
    return slug(hazard.name)


def add(play: Play, command: commands.AddHazard) -> None:
    hazard, key = command.hazard, new_key(play, command.hazard)
    if len(play.site.made_up) >= MAX_MADE_UP:
        raise Refused(
            f"{MAX_MADE_UP:,} hazards have been made up here already. Put more in the location’s file."
        )
    stands = play.state.groups[play.group(command.group)]
    if not hazard.where and hazard.at_feet is None:
        hazard = replace(hazard, at_feet=stands.feet + command.ahead)
    elif slug(hazard.where) == "here":
        hazard = replace(hazard, where=stands.place, at_feet=None if stands.place else stands.feet)
    play.site.made_up[key] = play.layout.placed(hazard, stands.place)
    report(play, "added", hazard)


def meet_now(play: Play, command: commands.MeetHazard) -> None:
    key, hazard = named(play, command.name)
    if hazard.kind == "secret-door":
        raise Refused("Moving never finds a secret door. Have someone search for it.")
    group = play.group(command.group)
    if command.scout is not None:
        scouts = {each.name for each in play.characters(command.scout)}
        for name, member in play.state.members.items():
            member.role = "scout" if name in scouts else None if member.role == "scout" else member.role
    touch(play, key).met_at = play.state.groups[group].feet
    come_upon(play, key, group, command.pace or play.state.groups[group].pace)


def overrule(play: Play, command: commands.SetHazard) -> None:
    key, hazard = named(play, command.name)
    state = touch(play, key)
    if command.status:
        state.status, state.failed_by = command.status, []
    if command.known and not state.known:
        report(play, "found", hazard)
    detail: str = state.status
    if command.known is not None:
        state.known = command.known
        detail += ", known" if state.known else ", not known"
    report(play, "overruled", hazard, detail=detail)
