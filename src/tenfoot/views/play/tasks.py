"""The tasks on offer: for a character, at a hazard, and for a group that stays where it is."""

from collections import Counter
from collections.abc import Iterator

from tenfoot.model.drafts import AddTask, Draft, DropTasks
from tenfoot.model.house_rules import Task
from tenfoot.model.orders import Do
from tenfoot.model.state import Job
from tenfoot.model.units import duration_text
from tenfoot.rules import drafting, hazards, jobs, lights, searching, tasks
from tenfoot.rules.play import Play
from tenfoot.views.play.acts import Act
from tenfoot.views.shared import View
from tenfoot.views.wording import sentence

_VERBS = {
    "pick": "Pick",
    "force": "Force",
    "jam": "Jam",
    "wreck": "Wreck",
    "smash": "Smash",
    "rearm": "Re-arm",
}
_MOST_TARGETS = 12


class TaskMenu(View, frozen=True):
    tasks: list[Act]
    lights: list[Act]


def _label(key: str, task: Task | None) -> str:
    return (task and task.label) or key.replace("light-", "light a ").replace("-", " ")


def _lighting(play: Play, kind: str) -> str:
    return f"Light a {play.rules.lights[kind].label or kind.replace('-', ' ')}"


def work_text(play: Play, work: tasks.Work) -> str:
    """`Force a door`, or `Light a hooded lantern`."""
    is_lighting = work.task.effect == "light" and work.target in play.rules.lights
    return _lighting(play, work.target) if is_lighting else sentence(work.task.label)


def task_text(play: Play, order: Do) -> str:
    """`Force a door: Swollen door`."""
    label, target = _label(order.task, play.rules.tasks.get(order.task)), order.target
    return sentence(f"{label}: {tasks.target_name(play, target)}" if target else label)


def toggle(draft: Draft, label: str, hint: str, change: AddTask, among: list[str]) -> Act:
    """A second tap calls it off."""
    wanted = (change.task, change.target)
    if any((each.task, each.target) == wanted and each.who in among for each in draft.tasks):
        return Act(label, hint, stage=DropTasks(tuple(among), *wanted), on=True)
    return Act(label, hint, stage=change, on=False)


def tries(play: Play, draft: Draft, key: str) -> list[Act]:
    """What can be done to a lock, a door or a trap, as it stands."""
    hazard, everyone = play.hazard(key), list(play.state.members)
    return [
        toggle(draft, _VERBS[task.effect], duration_text(task.seconds), AddTask(name, target=key), everyone)
        for name, task in play.rules.tasks.items()
        if hazard and task.effect in searching.WORKS_ON and searching.fits(play, task, key, hazard)
    ]


def menu_for(play: Play, who: str) -> TaskMenu:
    name, rules = play.character(who).name, play.rules
    longest = rules.fights.round if play.state.fight else float("inf")
    menu = TaskMenu([], [])
    for key, task in rules.tasks.items():
        if task.seconds <= longest:
            (menu.lights if task.effect in tasks.LIGHT_EFFECTS else menu.tasks).extend(
                Act(text, duration_text(task.seconds), stage=AddTask(task_key, (name,), target))
                for text, task_key, target in _variants(play, name, key, task)
            )
    return menu


def _variants(play: Play, who: str, key: str, task: Task) -> Iterator[tuple[str, str, str]]:
    """Its words, task and target, once for each thing that it could be aimed at."""
    label = sentence(_label(key, task))
    if task.effect == "light":
        yield from ((_lighting(play, kind), f"light-{kind}", "") for kind in play.rules.lights)
    elif task.effect == "give":
        if any(light.holder == who for light in play.state.lights):
            others = [each.name for each in play.in_group(play.state.members[who].group) if each.name != who]
            yield from ((f"Hand a light to {other}", key, other) for other in others[:_MOST_TARGETS])
    elif task.effect in searching.WORKS_ON:
        near = hazards.at(play, play.group_of(who)) or play.layout.loose_hazards
        fitting = [(it, hazard) for it, hazard in near.items() if searching.fits(play, task, it, hazard)]
        names = Counter(hazard.name for _, hazard in fitting)
        for it, hazard in fitting[:_MOST_TARGETS]:
            where = (
                f", {play.layout.name_of(hazard.where)}" if hazard.where and names[hazard.name] > 1 else ""
            )
            yield f"{label}: {hazard.name}{where}", key, it
        if not fitting:
            yield label, key, ""
    elif task.effect == "listen":
        yield label, key, ""
        for door in _doors_at_hand(play, who):
            yield f"{label}: {play.layout.name_of(door)}", key, door
    elif task.effect == "pick-up":
        if any(light.holder is None and not light.spent for light in play.state.lights):
            yield label, key, ""
    elif task.effect not in lights.FITS or lights.can_tend(play, who, task.effect):
        yield label, key, ""


def _doors_at_hand(play: Play, who: str) -> list[str]:
    """Those that they know of, where they stand."""
    stands = play.group_of(who)
    ways = play.layout.passages.get(stands.place, ())
    doors = (way.doors[0] for way in ways if way.doors and not any(map(play.is_hidden, way.doors)))
    return [door for door in dict.fromkeys(doors) if play.ground.within_reach(stands, door)][:_MOST_TARGETS]


def resuming(play: Play, job: Job, workers: list[str]) -> AddTask:
    usual = play.rules.tasks.get(job.key)
    seconds = None if usual and usual.seconds == job.task.seconds else job.task.seconds
    return AddTask(job.key, tuple(workers), job.target, seconds=seconds)


def search(play: Play, draft: Draft) -> Act | None:
    """It takes up a search or a check that this group broke off in this place, if there is one."""
    group = drafting.in_hand(play, draft)
    members, stands = [each.name for each in play.in_group(group)], play.state.groups[group]
    for job, workers in jobs.together(play, play.state.jobs):
        theirs = job.task.area and set(workers) <= set(members)
        if theirs and not job.active and job.place in ("", stands.place, *play.ground.around(stands)):
            left = f"{sentence(job.task.label)}: {duration_text(jobs.seconds_left(play, job))} left"
            return toggle(draft, "Resume", left, resuming(play, job, workers), members)
    for key, task in play.rules.tasks.items():
        if task.effect == "quick-search" and task.area:
            return toggle(draft, "Search", sentence(_label(key, task)), AddTask(key), members)
    return None


def rests(play: Play) -> list[Act]:
    return [
        Act(sentence(_label(key, task)), duration_text(task.seconds), stage=AddTask(key))
        for key, task in play.rules.tasks.items()
        if task.effect == "rest"
    ]


def task_kinds(play: Play) -> dict[str, str]:
    return {key: sentence(_label(key, task)) for key, task in play.rules.tasks.items()}
