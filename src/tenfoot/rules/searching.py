"""Looking for hazards, and working on those that have been found."""

from tenfoot.chance.questions import DM, CheckRoll
from tenfoot.errors import Refused
from tenfoot.model.base import Sense, the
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

_FINDS: dict[Effect, tuple[HazardKind, ...]] = {
    "careful-check": ("trap", "secret-door", "landmark"),
    "quick-search": ("secret-door", "landmark"),
    "listen": ("ambush",),
}


def look(play: Play, searchers: list[Character], task: Task, where: str) -> None:
    """A careful check, a quick search or a listen.

    Its rolls are secret, and what is asked for never depends on what is there: to the players an empty room
    and a missed door are the same.
    """
    group = play.state.groups[play.state.members[searchers[0].name].group]
    there = hazards.at(play, group, where, whole_room=task.area is not None)
    hidden = {key: hazard for key, hazard in there.items() if hazards.lurks(play, key)}
    anything = _perceive(play, searchers, task, hidden)
    if task.effect != "listen":
        traps = {
            key: each for key, each in hidden.items() if each.kind == "trap" and hazards.lurks(play, key)
        }
        anything |= _disturb(play, searchers[0], task, traps)
    if anything:
        return
    if task.effect == "listen":
        # Silence is not Tenfoot's to declare: the DM knows what else is behind the door.
        about = f" A {play.location.words.patrol} is about." if play.site.patrols else ""
        play.note(Noted(f"What {searchers[0].name} hears is your call.{about}"))
    else:
        play.note(FoundNothing(tuple(each.name for each in searchers), where or group.place, bool(there)))


def _names(these: dict[str, Hazard]) -> str:
    return " and ".join(the(hazard.name) for hazard in these.values())


def _sense(play: Play, searcher: Character, task: Task) -> Sense:
    if task.effect == "listen":
        return "ear"
    return "touch" if sight_of(play, searcher).level == "dark" else "sight"


def _perceive(play: Play, searchers: list[Character], task: Task, hidden: dict[str, Hazard]) -> bool:
    """Whether they find anything."""
    findable = {key: hazard for key, hazard in hidden.items() if hazard.kind in _FINDS[task.effect]}
    plain = {
        key: hazard for key, hazard in findable.items() if hazard.kind == "landmark" and hazard.dc is None
    }
    sought = {key: hazard for key, hazard in findable.items() if key not in plain}
    skill, dcs = task.skill or "perception", [hazards.dc_of(hazard) for hazard in sought.values()]
    rollers = tuple(checks.roller(play, each, skill, _sense(play, each, task)) for each in searchers)
    # Listens come several to the minute, so they never pause. A search always does, if only for show.
    unasked = task.effect == "listen"
    about = f"finding {_names(sought)}" if sought else "show, with nothing to find by it"
    question = CheckRoll(skill, rollers, min(dcs, default=None), about=about, secret=True, unasked=unasked)
    rolls = checks.make(play, question).rolls if sought else ()
    if not sought and play.state.cup.is_real(DM):
        play.table.check(question)
    for key, hazard in plain.items():
        hazards.find(play, key, hazard, searchers[0].name)
    for (key, hazard), dc in zip(sought.items(), dcs, strict=True):
        if who := next((roll.roller.name for roll in rolls if roll.meets(dc)), None):
            hazards.find(play, key, hazard, who)
        else:
            hazards.report(play, "missed", hazard)
    return not all(hazards.lurks(play, key) for key in findable)


def _disturb(play: Play, searcher: Character, task: Task, traps: dict[str, Hazard]) -> bool:
    """Whether a trap that nobody saw goes off: on a failed Dexterity check, or by its own rule."""
    sprung = False
    for key, trap in traps.items():
        rule = "dexterity" if task.effect == "careful-check" else trap.on_search
        dc, about = hazards.dc_of(trap, trap.avoid_dc), f"not springing {the(trap.name)}"
        if rule == "dexterity" and checks.anyone(play, [searcher], "dexterity", dc, about, unasked=True):
            hazards.report(play, "dodged", trap, searcher.name)
        elif rule != "safe":
            hazards.spring(play, key, trap, searcher.name)
            sprung = True
    return sprung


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
