"""Each event in words, as the DM reads it."""

from collections.abc import Iterator
from typing import Any, assert_never

from tenfoot.chance.questions import DM
from tenfoot.model import events as e
from tenfoot.model.base import skill_name, the
from tenfoot.model.location import Words
from tenfoot.model.state import Alert, Patrol
from tenfoot.model.units import MILE, duration_text, time_of_day_text
from tenfoot.views.wording import (
    check_for,
    closed,
    counted,
    creatures,
    days_of,
    distance,
    faces_text,
    joined,
    light_name,
    rest_text,
    sentence,
    surprise_text,
    throw_text,
    verdict,
    within,
)

UNNAMED_THREAT = "the pile"
"""What players call the threat while they see its dice and are not told what it is."""

_ALERTS: dict[Alert, str] = {
    "patrol-appears": "a new {patrol} is coming",
    "patrol-arrives": "the {patrol} has arrived",
    "threshold": "{threat} reached a threshold",
    "result": "a result needs you",
    "light-low": "a light is low",
    "light-out": "a light went out",
    "timer": "a timer ended",
    "task-done": "a task is done",
    "arrived": "they have arrived",
    "found": "they came upon something",
    "sprung": "a hazard was sprung",
    "room": "they have come into a new room",
    "met": "they have met someone",
    "supplies": "supplies are running out",
    "march": "the day’s march is done",
    "forced-march": "it is a forced march",
    "dusk": "night has fallen",
    "dawn": "it is dawn",
    "rest-due": "a rest is due",
}

_TASKS: dict[e.TaskChange, str] = {
    "done": "{who}: {task}.",
    "undone": "{who}: {task}, not done; they were stopped first.",
    "begun": "{who}: {task}, begun; it takes {left}.",
    "resumed": "{who}: {task}, resumed with {left} to go.",
    "interrupted": "{who}: {task}, interrupted with {left} to go.",
    "restarted": "{who}: {task}, spoiled; it starts again.",
    "dropped": "{who}: {task}, given up.",
    "finished": "{who}: {task}, finished.",
}

_HAZARDS: dict[e.HazardChange, str] = {
    "added": "Made up: {name}.",
    "found": "{who} finds {name}.",
    "missed": "They miss {name}.",
    "avoided": "They pass {name} safely.",
    "dodged": "{who} leaves {name} unsprung, and never knows it.",
    "sprung": "{who} sets off {name}!",
    "blocks": "The way is barred by {name}.",
    "opened": "{who} opens {name}.",
    "forced": "{who} forces {name}.",
    "holds": "{who} gets nowhere with {name}.",
    "jammed": "{who} jams {name}.",
    "wrecked": "{who} wrecks {name}.",
    "rearmed": "{who} re-arms {name}.",
    "overruled": "{name} is now {detail}.",
}

_LIGHTS: dict[e.LightChange, str] = {
    "lit": "{light} is lit.",
    "low": "{light} is burning low.",
    "out": "{light} goes out.",
    "corrected": "{light} is corrected.",
    "douse": "{light} is doused.",
    "relight": "{light} is lit again.",
    "refill": "{light} is refilled.",
    "lower-hood": "{light} has its hood down.",
    "raise-hood": "{light} has its hood up.",
    "give": "{light} is handed to {holder}.",
    "drop": "{light} is dropped.",
    "pick-up": "{holder} picks up the {label}.",
    "remove": "{light} is gone.",
}

_PATROLS: dict[e.PatrolChange, str] = {
    "appears": "{patrol}: {them}, {far} off, {direction}.",
    "closes": "{them}, {direction}: now {far} off.",
    "arrives": "{them} reach{es} {party}.",
    "merges": "They join up: {them} in all.",
    "seen": "{party} notice{party_s} {them}.",
    "changed": "{them}: {far} off, {direction}{notes}.",
    "dismissed": "{them}: dismissed.",
    "convinced": "{them} accept{s} the story and move{s} on.",
    "attacks": "{them} attack{s}: the story fails.",
    "passes": "{them} pass{es} by, none the wiser.",
    "finds": "{them} find{s} {party}.",
    "flees": "{them} break{s} off and flee{s} for help.",
    "gone": "{them} leave{s}.",
    "met": "{them} {are} here{mood}.",
    "left": "{them} stay{s} behind{mood}.",
}

_OCCUPANTS = _PATROLS | {
    "seen": "{party} {party_is} aware of {them}{mood}.",
    "convinced": "{them} accept{s} the story and let{s} {party} be.",
    "passes": "{party} go{party_es} unnoticed by {them}.",
}

_WARNED = {"light": " The party’s light gives it away.", "noise": " They heard the door.", None: ""}

_TREASURE = {
    "found": "{who} finds {names}.",
    "missed": "They miss {names}.",
    "taken": "{who} takes {names}.",
    "dropped": "Gone from the haul: {names}.",
}

_GOALS = {
    "add": "New goal: {name}.",
    "advance": "{name}: {done} of {of}.",
    "back": "{name}: back to {done} of {of}.",
    "complete": "Goal complete: {name}.",
    "remove": "Goal dropped: {name}.",
}

_PARTY = {
    "joins": "{who} joins the party.",
    "leaves": "{who} leaves the party.",
    "edited": "{who}’s sheet is changed.",
    "order": "Marching order: {who}.",
    "split": "{group} now has {who}.",
    "rejoined": "Back with the party: {who}.",
    "left-out": "Left out of group checks: {who}.",
    "counted": "Back in group checks: {who}.",
}


def narrate(event: e.Event, words: Words) -> str:
    match event:
        case e.Moved():
            return _moved(event, words)
        case e.RoomEntered():
            verb = "come" if len(event.who) > 1 else "comes"
            return f"{joined(event.who) or event.group or 'The party'} {verb} into {event.room}."
        case e.RoomShown():
            return event.say or f"{sentence(event.known_as)}."
        case e.TreasureChanged():
            names = joined(list(map(_a_find, event.names)))
            text = _TREASURE[event.what].format(who=event.who or "The party", names=names)
            return f"{text} {closed(sentence(event.note))}".strip()
        case e.TableRolled():
            return f"{sentence(event.table.replace('-', ' '))}: {closed(event.text or 'nothing')}"
        case e.PileRolled(pile=pile):
            faces = f": {faces_text(pile.faces)}" if pile.faces and pile.hits_on else ""
            return f"{verdict(pile)} on {pile.dice}d{pile.sides}{faces}."
        case e.ThreatChanged():
            return _threat(event, words)
        case e.Said(text=text) | e.Noted(text=text):
            return text
        case e.CheckMade():
            return _check(event)
        case e.DiceRolled():
            return _dice(event)
        case e.PatrolChanged():
            return patrol(event, words, creatures(event.patrol))
        case e.LightChanged():
            left = event.light.seconds_left
            with_time = event.what in ("lit", "low", "corrected", "douse", "relight", "refill")
            time = "no end" if left is None else f"{duration_text(left)} left"
            return f"{light(event).removesuffix('.')}: {time}." if with_time else light(event)
        case e.TaskChanged():
            return task(event, f" ({event.target})" if event.target else "")
        case e.HazardChanged():
            barred = event.what == "blocks" and event.who
            return hazard(event, "{who} finds the way barred by {name}." if barred else _HAZARDS[event.what])
        case e.FoundNothing():
            empty = f" Nothing is placed at “{event.where}”." if event.where and not event.stocked else ""
            return found_nothing(event) + empty
        case e.TimerChanged():
            return _timer(event)
        case e.FightChanged():
            return _fight(event)
        case e.Entered():
            return f"{'Back in' if event.again else 'Entered'} {event.location}."
        case e.StepSkipped():
            why = "a safe place" if event.why == "safe" else "a long task"
            return f"No {words.threat} step: {why} (house rule)."
        case e.TimeSkipped():
            return f"{'Away for' if event.away else 'Time passes:'} {duration_text(event.seconds)}."
        case e.DayTurned():
            return "Dawn breaks." if event.what == "dawn" else "Night falls."
        case e.SupplyUsed():
            return _supply(event)
        case e.ForcedMarch():
            dc = "" if event.dc is None else f", DC {event.dc}"
            save = f"save with {skill_name(event.skill)}{dc}, or " * bool(event.skill)
            over = counted(event.hours, "hour")
            return f"Forced march, {over} over: {joined(event.who)} must {save}{event.or_else}."
        case e.Camped():
            return _camp(event)
        case e.RunStopped():
            why = f": {alerts_text(event.alerts, words)}" if event.alerts else ", with nothing to report"
            return f"Stopped after {counted(event.rounds, words.round)}{why}."
        case e.SurpriseRolled():
            return surprise_text(event.surprised) + _WARNED[event.warned]
        case e.MoraleChecked():
            outcome = "breaks" if event.total > event.score else "holds"
            return f"Morale {event.score}, and a roll of {event.total}: it {outcome}."
        case e.RestDue():
            return rest_text(event, words)
        case e.GarrisonEmpty():
            return f"No {words.patrol} comes: the garrison is spent (house rule)."
        case e.HelpOffered():
            return f"They mean to fetch help. Bring another {words.patrol} when you see fit, or none."
        case e.GoalChanged(goal=goal):
            return _GOALS[event.what].format(name=goal.name, done=goal.done, of=len(goal.steps) or 1)
        case e.PartyChanged():
            text = _PARTY[event.what].format(who=joined(event.who), group=event.group)
            override = f" They were {distance(event.feet, words)} apart, so this is the DM’s override."
            return text + override * bool(event.feet)
        case e.Overruled():
            return f"{sentence(event.what)}: {event.value}."
        case e.RulesChanged():
            if event.removed:
                return f"Back to the rules as written: {', '.join(dict(rule_settings(event.patch)))}."
            settings = (f"{key} is {value}" for key, value in rule_settings(event.patch))
            return f"House rule: {', '.join(settings)}."
        case e.Rerolled():
            return "The DM rolls that again. What follows replaces it."
        case _:
            assert_never(event)


def _a_find(name: str) -> str:
    """`the silver ring`, but `30 gp`."""
    return name if name[:1].isdigit() else within(the(name))


def alerts_text(alerts: tuple[Alert, ...], words: Words) -> str:
    texts = _ALERTS | ({"room": "they have come somewhere new"} if words.feet_per_unit >= MILE else {})
    return joined([texts[alert].format(patrol=words.patrol, threat=words.threat) for alert in alerts])


def rule_settings(patch: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each house rule by its dotted key."""
    for key, value in patch.items():
        if isinstance(value, dict):
            yield from rule_settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", "off" if value is None or value is False else value


def _moved(event: e.Moved, words: Words) -> str:
    goes, stays = (f"{event.group}:",) * 2 if event.group else ("The party goes", "The party")
    if event.feet:
        end = f" to {event.room or within(event.to)}" if event.room or event.to else ""
        text = f"{goes} {distance(event.feet, words)}{end or (event.towards and f' towards {event.towards}')}"
        how = f"{event.gait} pace" if event.gait else f"{counted(event.moves, 'move')}, {event.pace}"
        text += f"{',' if event.group else ':'} {how}." if event.paced else "."
    else:
        place = event.to and f" at {within(event.to)}"
        text = f"{stays} {'staying' if event.group else 'stays'} put{place}."
    for role, names in (("Scout", event.scouts), ("Watch", event.watchers)):
        text += f" {role}: {joined(names)}." if names else ""
    if event.stopped == "replan":
        return f"{text} Warned in time, they can plan the rest of the {words.round} again."
    return f"{text} The move ends there." if event.stopped else text


def _camp(event: e.Camped) -> str:
    if event.what == "resumed":
        return "They settle down again."
    if event.what == "watch":
        return f"{event.shifts[0].who} takes the watch."
    watches = ", ".join(f"{it.who} until {time_of_day_text(it.until)}" for it in event.shifts)
    return f"They make camp. Watches: {watches}." if watches else "They make camp, and set no watch."


def _supply(event: e.SupplyUsed) -> str:
    name = sentence(event.name.replace("-", " "))
    if event.used < event.needed:
        return f"{name}: none left, and the party is {event.needed - event.used} short today."
    lasts = f", {days_of(event.left, event.needed)}" if event.left else ""
    warning = " Running low." if event.low and event.left else ""
    return f"{name}: {event.used} used, {event.left or 'none'} left{lasts}.{warning}"


def _threat(event: e.ThreatChanged, words: Words) -> str:
    if event.why:
        return f"{sentence(event.why)}: {words.threat} {event.to}."
    up, down = ("grows", "shrinks") if words.threat == UNNAMED_THREAT else ("rises", "falls")
    return f"{sentence(words.threat)} {up if event.by > 0 else down} to {event.to}."


def _check(event: e.CheckMade) -> str:
    check, rolls = event.check, event.outcome.rolls
    title = check_for(check)
    evidence = ", ".join(map(throw_text, rolls))
    if not check.is_judged:
        return f"{title}: {evidence}."
    passed = [roll.roller.name for roll in rolls if roll.meets(check.dc)]
    outcome = "passed" if len(passed) >= check.needed else "failed"
    if check.group:
        outcome += f", {len(passed)} of {len(rolls)}"
    elif len(rolls) > 1 and passed:
        outcome += f" by {joined(passed)}"
    return f"{title}{'' if check.dc is None else f', DC {check.dc}'}, {outcome}: {evidence}."


def _dice(event: e.DiceRolled) -> str:
    who = "" if event.who == DM else f"{event.who} rolls "
    faces = event.rolled.faces
    shown = f" ({faces_text(faces)})" if faces and faces != (event.rolled.value,) else ""
    return f"{who}{event.dice}{f' for {event.about}' if event.about else ''}: {event.rolled.value}{shown}."


def patrol(event: e.PatrolChanged, words: Words, them: str) -> str:
    it, one, alone = event.patrol, event.patrol.count == 1, len(event.who) < 2
    if not it.count:
        return f"The last {it.kind.creature} is down."
    notes = [word for word, on in (("held", it.held), ("fleeing", it.fleeing), ("seen", it.seen)) if on]
    combined = f", {event.groups} combined" if event.groups > 1 else ""
    text = (_OCCUPANTS if it.room else _PATROLS)[event.what].format(
        patrol=f"{sentence(words.patrol)} {it.id}{combined}",
        them=named(it, them),
        mood=_mood(it),
        far=distance(it.feet, words),
        direction=it.direction,
        notes="".join(f", {note}" for note in notes),
        s="s" * one,
        es="es" * one,
        are="is" if one else "are",
        party=joined(event.who) or "the party",
        party_s="s" * alone,
        party_es="es" * alone,
        party_is="is" if alone else "are",
    )
    return sentence(text)


def named(it: Patrol, them: str) -> str:
    """`Snik (1 goblin)`. Players' events have no name, and a name for several does not fit who is left."""
    return f"{it.kind.name} ({them})" if it.kind.name and not it.fallen else them


def _mood(it: Patrol) -> str:
    if it.hostile or not it.calm:
        return ""
    return (
        f", {it.kind.attitude}" if it.kind.attitude in ("asleep", "friendly") else ", at peace with the party"
    )


def light(event: e.LightChanged) -> str:
    """Never the time left, which may be hidden from players."""
    it = event.light
    return sentence(
        _LIGHTS[event.what].format(light=light_name(it, event.who), holder=it.holder, label=it.label)
    )


def task(event: e.TaskChanged, target: str = "") -> str:
    left = duration_text(event.seconds_left)
    return _TASKS[event.what].format(who=joined(event.who), task=event.label + target, left=left)


def hazard(event: e.HazardChanged, wording: str) -> str:
    """`the covered pit` and `the lock on door 13`, but `stuck door 13`."""
    name = within(the(event.name))
    if name[-1:].isdigit() and not {"on", "in", "of", "at"} & set(name.split()):
        name = name.removeprefix("the ")
    return sentence(wording.format(who=event.who or "The party", name=name, detail=event.detail))


def found_nothing(event: e.FoundNothing) -> str:
    return f"{joined(event.who)} notice{'s' if len(event.who) == 1 else ''} nothing."


def _timer(event: e.TimerChanged) -> str:
    if event.what == "set":
        time = duration_text(event.seconds)
        return (
            f"Alarm set for {time} from now: {event.name}."
            if event.alarm
            else f"{event.name} begins: {time}."
        )
    if event.alarm:
        return f"Alarm{' cancelled' if event.what == 'cancelled' else ''}: {event.name}."
    return f"{event.name} ends."


def _fight(event: e.FightChanged) -> str:
    match event.what:
        case "starts":
            return f"A fight begins for {joined(event.who)}." if event.who else "A fight begins."
        case "round":
            return f"Combat round {event.rounds}{', kept quiet' if event.quiet else ''}."
        case "down":
            return f"{counted(event.down, 'foe')} down."
        case "ends":
            return f"The fight ends after {counted(event.rounds, 'combat round')}."
