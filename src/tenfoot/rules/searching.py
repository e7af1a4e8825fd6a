"""Looking for hazards, and working on those that have been found."""

from collections.abc import Callable

from tenfoot.chance.questions import CheckRoll
from tenfoot.errors import Refused
from tenfoot.model.base import Sense, faces_in, slug, the, with_article
from tenfoot.model.contents import Hazard, HazardKind
from tenfoot.model.events import FoundNothing, Noted, TreasureChanged
from tenfoot.model.house_rules import Effect, Task
from tenfoot.model.layout import Hoard
from tenfoot.model.party import Character
from tenfoot.model.state import Group, HazardStatus
from tenfoot.rules import checks, hazards, occupants, surprise, treasure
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
    group, whole_room = play.group_of(searchers[0].name), task.area is not None
    room = play.layout.place(where, group.place) if where else group.place
    there = hazards.at(play, group, where, whole_room)
    hidden = {key: hazard for key, hazard in there.items() if hazards.lurks(play, key)}
    if play.rules.checks.one_try and (attempt := try_at(play, task, where, group)):
        play.site.tried[attempt] = sorted({*play.site.tried.get(attempt, ()), *(it.name for it in searchers)})
    anything, missed = _perceive(play, searchers, task, hidden, _hoards(play, task, group, where))
    if task.effect == "listen":
        who = searchers[0].name
        play.note(Noted(f"{who} hears nothing." if missed else _heard(play, who, group, where)))
        return
    traps = {key: each for key, each in hidden.items() if each.kind == "trap" and hazards.lurks(play, key)}
    anything |= _disturb(play, searchers[0], task, traps)
    searched = whole_room and task.effect == "quick-search" and room in play.layout.rooms
    if room and searched and room not in play.site.rooms_searched:
        play.site.rooms_searched.append(room)
    if not anything:
        place = play.layout.name_of(room or where)
        play.note(
            FoundNothing(tuple(each.name for each in searchers), place, bool(there or play.layout.rooms))
        )


def try_at(play: Play, task: Task, where: str, group: Group) -> str:
    """What a look uses up the one try at. It is empty where there is no telling one place from another."""
    place = (play.layout.place(where, group.place) or slug(where)) if where else group.place
    return place and f"{task.skill}/{'area' if task.area else 'spot'}/{place}"


def _hoards(play: Play, task: Task, group: Group, where: str) -> list[Hoard]:
    """A search of the room can turn up any. One of a single spot finds only what it names."""
    if task.effect != "quick-search":
        return []
    if task.area:
        return treasure.unfound(play, play.layout.place(where, group.place) or group.place)
    return [
        hoard for hoard in treasure.unfound(play, group.place) if where and slug(where) in slug(hoard.name)
    ]


def _heard(play: Play, who: str, group: Group, where: str) -> str:
    """Silence is not Tenfoot's to declare, but it can remind the DM of who is near."""
    layout, place = play.layout, play.layout.place(where, group.place)
    ways = [way for way in layout.passages.get(group.place, ()) if place in (None, way.end, *way.doors)]
    near = [
        f"{layout.rooms[way.end].label} has {', '.join(kind.creature for kind in kinds.values())}."
        for way in ways
        if not way.level and (kinds := occupants.in_room(play, way.end))
    ]
    wanders = any(not it.room for it in play.site.patrols)
    about = [f"There is {with_article(play.location.words.patrol)} about."] if wanders else []
    made_it = f"{who} makes the roll. " * bool(play.rules.checks.chances)
    return " ".join([f"{made_it}What {who} hears is your call.", *near, *about])


def _sense(play: Play, searcher: Character, task: Task) -> Sense:
    if task.effect == "listen":
        return "ear"
    return "touch" if sight_of(play, searcher).level == "dark" else "sight"


def _perceive(
    play: Play, searchers: list[Character], task: Task, hidden: dict[str, Hazard], hoards: list[Hoard]
) -> tuple[bool, bool]:
    """Whether they find anything, and whether they all missed a chance that is the same whatever is there."""
    kinds = _FINDS["careful-check" if task.thorough else task.effect]
    findable = {key: hazard for key, hazard in hidden.items() if hazard.kind in kinds}
    plain = {
        key: hazard for key, hazard in findable.items() if hazard.kind == "landmark" and hazard.dc is None
    }
    sought = {key: hazard for key, hazard in findable.items() if key not in plain}
    skill, dcs = (
        task.skill or play.rules.checks.notice or task.label,
        [hazards.dc_of(hazard) for hazard in sought.values()],
    )
    rollers = tuple(checks.roller(play, each, skill, _sense(play, each, task)) for each in searchers)
    # Listens come several to the minute, so they never pause. A search always does, if only for show.
    unasked = task.effect == "listen"
    dc = min([*dcs, *(hoard.dc for hoard in hoards if hoard.dc is not None)], default=None)
    # The dice are keyed by what they are for, so that must not tell what is there to be found.
    needed = None if dc is None else checks.dc_for(play, dc)
    question = CheckRoll(
        checks.called(play, skill), rollers, needed, about="the search", secret=True, unasked=unasked
    )
    # A chance to hear is the DM's answer even where nothing lies in wait.
    told = dc is not None or (unasked and question.is_judged)
    rolls = (checks.make(play, question) if told else play.table.check(question)).rolls

    def finder(dc: int | None) -> str | None:
        if dc is None:
            return searchers[0].name
        return next((it.roller.name for it in rolls if it.meets(checks.dc_for(play, dc))), None)

    for key, hazard in findable.items():
        if who := finder(None if key in plain else hazards.dc_of(hazard)):
            hazards.find(play, key, hazard, who)
        else:
            hazards.report(play, "missed", hazard)
    finders = [finder(hoard.dc) for hoard in hoards]
    for hoard, who in zip(hoards, finders, strict=True):
        if who:
            treasure.find(play, hoard, who)
        else:
            play.note(TreasureChanged("missed", (hoard.name,)))
    found = any(finders) or not all(hazards.lurks(play, key) for key in findable)
    return found, bool(play.rules.checks.chances) and not any(it.meets(None) for it in rolls)


def _disturb(play: Play, searcher: Character, task: Task, traps: dict[str, Hazard]) -> bool:
    """Whether a trap that nobody saw goes off: on a failed check to dodge it, or by its own rule."""
    sprung, dodge = False, play.rules.checks.dodge
    for key, trap in traps.items():
        rule = "dexterity" if task.effect == "careful-check" else trap.on_search
        dc, about = checks.dc_for(play, hazards.dc_of(trap, trap.avoid_dc)), f"not springing {the(trap.name)}"
        if rule == "dexterity" and dodge and checks.anyone(play, [searcher], dodge, dc, about, unasked=True):
            hazards.report(play, "dodged", trap, searcher.name)
        elif rule != "safe":
            sprung |= hazards.trigger(play, key, trap, searcher.name)
    return sprung


def fits(play: Play, task: Task, key: str, hazard: Hazard) -> bool:
    _, kinds, statuses = WORKS_ON[task.effect]
    return hazard.kind in kinds and play.hazard_state(key).status in statuses


def in_the_way(play: Play, task: Task, target: str, stands: Group, door: str) -> str | None:
    """What a try is for where the group stands: what it names, what is on that door, or what they know."""
    named = hazards.at(play, stands, target, whole_room=False) if target else None
    there = hazards.at(play, stands, whole_room=False)
    for key in sorted(there, key=lambda key: there[key].where != door):
        meant = play.hazard_state(key).known or (there[key].where == door and there[key].kind != "trap")
        if fits(play, task, key, there[key]) and (meant if named is None else key in named):
            return key
    return None


def subject(play: Play, who: str, task: Task, target: str, stands: Group) -> str:
    """The key of the lock, door or trap that a try is aimed at. With none, it only takes its time."""
    there = hazards.at(play, stands, target, whole_room=False)
    found = [
        key
        for key, hazard in there.items()
        if fits(play, task, key, hazard) and (target or hazard.kind != "trap" or play.hazard_state(key).known)
    ]
    if len(found) > 1:
        found = [key for key in found if play.ground.within_reach(stands, key)] or found
        found = [key for key in found if play.hazard_state(key).known] or found
    if target and not there and play.layout.place(target) is None:
        hazards.named(play, target)
    if target and not found:
        raise Refused(f"There is no {WORKS_ON[task.effect][0]} at “{target}”.")
    if len(found) > 1:
        raise Refused(f"{who} could work on {' or '.join(found)}. Name one.")
    key = found[0] if found else ""
    _refuse_a_hopeless_try(play, who, task, key)
    return key


def _has_one_try(play: Play, task: Task) -> bool:
    if task.effect == "pick":
        return play.rules.checks.one_try or not play.rules.lock_retries
    return play.rules.checks.one_try and task.effect != "force"


def _has_had_their_try(play: Play, who: str, task: Task, key: str) -> bool:
    return _has_one_try(play, task) and who in play.hazard_state(key).failed_by


def _has_no_chance(play: Play, who: str, task: Task) -> bool:
    chance = play.character(who).chance(task.skill, play.rules)
    return bool(chance and not faces_in(chance)[0])


def who_else(play: Play, task: Task, has_tried: Callable[[str], bool]) -> str:
    """What is left when one character may not try."""
    if all(has_tried(name) or _has_no_chance(play, name, task) for name in play.state.members):
        return "Nobody else can try, so they need another way."
    return "Let someone else try."


def _refuse_a_hopeless_try(play: Play, who: str, task: Task, key: str) -> None:
    game = play.location.game_name
    if _has_had_their_try(play, who, task, key):
        what = "lock" if task.effect == "pick" else "trap"
        rule = game if play.rules.checks.one_try else "a house rule"
        problem, remedy = f"{who} has had their one try at that {what} ({rule}).", ""
    elif _has_no_chance(play, who, task):
        problem = f"In {game}, {who} has no chance to {task.label}."
        remedy = f" To give {who} a chance, put one on the sheet: `chances: {{{task.skill}: 15%}}`."
    else:
        return
    others = who_else(play, task, lambda name: _has_had_their_try(play, name, task, key))
    raise Refused(f"{problem} {others}{remedy}")


def attempt(play: Play, character: Character, task: Task, key: str) -> None:
    """One try at a lock, a stuck door or a trap."""
    hazard, who = hazards.named(play, key)[1], character.name
    if not fits(play, task, key, hazard):
        return
    if hazard.kind != "trap" and hazards.handle(play, key, who, play.state.members[who].group):
        return
    state = hazards.touch(play, key)
    state.known = True
    special = hazard.force_dc if task.effect in ("force", "smash") else None
    dc = hazards.dc_of(hazard, hazard.disable_dc if special is None and hazard.kind == "trap" else special)
    rollers, needed = (checks.roller(play, character, task.skill),), checks.dc_for(play, dc)
    question = CheckRoll(checks.called(play, task.skill), rollers, needed, about=the(hazard.name))
    outcome = checks.make(play, question)
    if outcome.passed:
        match task.effect:
            case "pick" | "force":
                state.status = "open"
                hazards.report(play, "forced" if task.effect == "force" else "opened", hazard, who)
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
    near_miss = needed is not None and outcome.rolls[0].meets(needed - play.rules.springs_on_miss_by + 1)
    armed = hazard.kind == "trap" and (state.status == "set" or task.effect == "rearm")
    if armed and (task.effect == "smash" or not near_miss) and hazards.trigger(play, key, hazard, who):
        return
    if (task.effect == "pick" or _has_one_try(play, task)) and who not in state.failed_by:
        state.failed_by.append(who)
    if task.effect == "force":
        surprise.give_away(play, who, hazard.where)
    hazards.report(play, "holds", hazard, who)
