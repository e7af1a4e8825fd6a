"""Looking for hazards, and working on those that have been found."""

from tenfoot.chance.questions import CheckRoll
from tenfoot.errors import Refused
from tenfoot.model.base import the
from tenfoot.model.contents import Hazard, HazardKind
from tenfoot.model.events import FoundNothing, Noted
from tenfoot.model.house_rules import Effect, Task
from tenfoot.model.party import Character
from tenfoot.model.state import Group, HazardStatus
from tenfoot.rules import checks, hazards
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import sight_of

WORKS_ON: dict[Effect, tuple[str, tuple[HazardKind, ...], tuple[HazardStatus, ...]]] = {
    "pick": ("shut lock", ("lock",), ("set",)),
    "force": ("shut lock or stuck door", ("lock", "stuck-door"), ("set",)),
    "jam": ("trap that is set", ("trap",), ("set",)),
    "wreck": ("trap that is set or jammed", ("trap",), ("set", "jammed")),
    "smash": ("trap that is set or jammed", ("trap",), ("set", "jammed")),
    "rearm": ("trap that is jammed or sprung", ("trap",), ("jammed", "sprung")),
}


def look(play: Play, searchers: list[Character], task: Task, where: str) -> None:
    """A careful check, a quick search or a listen.

    Its rolls are secret, and are made only where there is something to find: to the players an empty room
    and a missed door are the same.
    """
    group = play.state.groups[play.state.members[searchers[0].name].group]
    there = hazards.at(play, group, where, whole_room=task.area is not None)
    anything = False
    for key, hazard in there.items():
        if hazards.lurks(play, key):
            anything |= _look_for(play, searchers, task, key, hazard)
    if anything:
        return
    if task.effect == "listen":
        # Silence is not Tenfoot's to declare: the DM knows what else is behind the door.
        about = f" A {play.location.words.patrol} is about." if play.site.patrols else ""
        play.note(Noted(f"What {searchers[0].name} hears is your call.{about}"))
    else:
        play.note(FoundNothing(tuple(each.name for each in searchers), where or group.place, bool(there)))


def _look_for(play: Play, searchers: list[Character], task: Task, key: str, hazard: Hazard) -> bool:
    """Whether they learn of it, one way or the other."""
    if task.effect == "listen":
        return hazard.kind == "ambush" and _perceive(play, searchers, task, key, hazard)
    if hazard.kind in ("secret-door", "landmark"):
        return _perceive(play, searchers, task, key, hazard)
    if hazard.kind != "trap":
        return False
    if task.effect == "careful-check":
        return _perceive(play, searchers, task, key, hazard) or _fumble(play, searchers[0], key, hazard)
    if hazard.on_search == "springs":
        hazards.spring(play, key, hazard, searchers[0].name)
        return True
    return hazard.on_search == "dexterity" and _fumble(play, searchers[0], key, hazard)


def _perceive(play: Play, searchers: list[Character], task: Task, key: str, hazard: Hazard) -> bool:
    if hazard.kind == "landmark" and hazard.dc is None:
        hazards.find(play, key, hazard, searchers[0].name)
        return True
    skill, dc = task.skill or "perception", hazards.dc_of(hazard)
    rollers = tuple(
        checks.roller(
            play,
            each,
            skill,
            "ear"
            if task.effect == "listen"
            else "touch"
            if sight_of(play, each).level == "dark"
            else "sight",
        )
        for each in searchers
    )
    outcome = checks.make(
        play, CheckRoll(skill, rollers, dc, about=f"finding {the(hazard.name)}", secret=True)
    )
    if outcome.passed:
        hazards.find(play, key, hazard, next(roll.roller.name for roll in outcome.rolls if roll.meets(dc)))
    else:
        hazards.report(play, "missed", hazard)
    return outcome.passed


def _fumble(play: Play, searcher: Character, key: str, trap: Hazard) -> bool:
    """A trap that nobody saw goes off on a failed Dexterity check."""
    dc = hazards.dc_of(trap, trap.avoid_dc)
    if checks.anyone(play, [searcher], "dexterity", dc, f"not springing {the(trap.name)}", secret=True):
        hazards.report(play, "dodged", trap, searcher.name)
        return False
    hazards.spring(play, key, trap, searcher.name)
    return True


def _fits(play: Play, task: Task, key: str, hazard: Hazard) -> bool:
    _, kinds, statuses = WORKS_ON[task.effect]
    return hazard.kind in kinds and hazards.state_of(play, key).status in statuses


def in_the_way(play: Play, task: Task, target: str, stands: Group) -> str | None:
    """What a try is for, if that is where the group stands: something that it names, or that they know of."""
    named = hazards.at(play, stands, target) if target else None
    for key, hazard in hazards.at(play, stands, whole_room=False).items():
        if _fits(play, task, key, hazard) and (
            hazards.state_of(play, key).known if named is None else key in named
        ):
            return key
    return None


def subject(play: Play, who: str, task: Task, target: str, stands: Group) -> str:
    """The key of the lock, door or trap that a try is aimed at. With none, it only takes its time."""
    there = hazards.at(play, stands, target, whole_room=False)
    found = [
        key
        for key, hazard in there.items()
        if _fits(play, task, key, hazard)
        and (target or hazard.kind != "trap" or hazards.state_of(play, key).known)
    ]
    if target and not there:
        hazards.named(play, target)
    if target and not found:
        raise Refused(f"There is no {WORKS_ON[task.effect][0]} at “{target}”.")
    if len(found) > 1:
        raise Refused(f"{who} could work on {' or '.join(found)}. Name one.")
    key = found[0] if found else ""
    if task.effect == "pick" and not play.rules.lock_retries and who in hazards.state_of(play, key).failed_by:
        raise Refused(f"{who} has had their one try at that lock (a house rule). Let someone else try.")
    return key


def attempt(play: Play, character: Character, task: Task, key: str) -> None:
    """One try at a lock, a stuck door or a trap."""
    hazard, who = hazards.everywhere(play)[key], character.name
    if not _fits(play, task, key, hazard):
        return
    if hazard.kind != "trap" and hazards.handle(play, key, who, play.state.members[who].group):
        return
    state = hazards.touch(play, key)
    state.known = True
    special = hazard.force_dc if task.effect in ("force", "smash") else None
    dc = hazards.dc_of(hazard, hazard.disable_dc if special is None and hazard.kind == "trap" else special)
    question = CheckRoll(
        task.skill, (checks.roller(play, character, task.skill),), dc, about=the(hazard.name)
    )
    outcome = checks.make(play, question)
    if outcome.passed:
        match task.effect:
            case "pick" | "force":
                state.status = "open"
                hazards.report(play, "opened", hazard, who)
            case "jam":
                state.status = "jammed"
                hazards.report(play, "jammed", hazard, who)
            case "rearm":
                state.status = "set"
                hazards.report(play, "rearmed", hazard, who)
            case _:
                state.status = "wrecked"
                hazards.report(play, "wrecked", hazard, who)
        return
    badly = task.effect == "smash" or not outcome.rolls[0].meets(dc - play.rules.springs_on_miss_by + 1)
    if hazard.kind == "trap" and badly and (state.status == "set" or task.effect == "rearm"):
        hazards.spring(play, key, hazard, who)
        return
    if task.effect == "pick" and who not in state.failed_by:
        state.failed_by.append(who)
    hazards.report(play, "holds", hazard, who)
