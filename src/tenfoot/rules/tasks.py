"""Tasks: what each order means, how long it takes, and what it does."""

from collections.abc import Container, Iterable

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Noted, TaskChanged
from tenfoot.model.house_rules import Task
from tenfoot.model.orders import Do
from tenfoot.model.party import Character
from tenfoot.model.state import Group
from tenfoot.rules import lights, resting, searching
from tenfoot.rules.play import Play, is_all

LOOKING = ("careful-check", "quick-search", "listen")
LIGHT_EFFECTS = ("light", "relight", "douse", "refill", "lower-hood", "raise-hood", "give", "drop", "pick-up")


class Work(Struct):
    """One character's task, with its time and target settled. One that comes `first` precedes the move."""

    who: Character
    key: str
    task: Task
    target: str = ""
    area: float | None = None
    timed_by_dm: bool = False
    place: str = ""
    first: bool = False

    @property
    def early(self) -> bool:
        return self.first or self.task.effect in LIGHT_EFFECTS


def read(play: Play, orders: Iterable[Do]) -> list[Work]:
    work = []
    for order in orders:
        each = [_work(play, order, character) for character in play.characters([order.who])]
        if is_all(order.who) and each[0].task.effect in lights.FITS:
            each = [one for one in each if lights.can_tend(play, one.who.name, one.task.effect)] or each
        elif is_all(order.who) and each[0].task.effect in LOOKING and play.rules.checks.one_try:
            each = [one for one in each if one.who.name not in _have_tried(play, one)] or each
        work += each
    return work


def _work(play: Play, order: Do, character: Character) -> Work:
    key, target, known = slug(order.task), order.target.strip(), play.rules.tasks
    if key not in known and key.removeprefix("light-") in play.rules.lights:
        key, target = "light", key.removeprefix("light-")
    if key in known:
        task = known[key]
    elif order.seconds:
        task = Task(order.seconds, order.task.strip())
    else:
        choices = [*known, *(f"light-{kind}" for kind in play.rules.lights)]
        problem = unknown("task", order.task, choices)
        if key.removeprefix("light-") in play.rules.lacks:
            problem = f"{play.location.game_name} has no “{order.task}”. Choose from: {', '.join(choices)}."
        raise Refused(f"{problem} For a task of your own, give its time.")
    if order.seconds or not task.label:
        task = replace(task, seconds=order.seconds or task.seconds, label=task.label or key.replace("-", " "))
    if order.area and not task.area:
        raise Refused(f"The time for “{task.label}” does not depend on an area. Give it a time instead.")
    area = order.area
    if task.area and (there := play.ground.area(play.group_of(character.name), target)):
        target, area = there[0], area or (not order.seconds and there[1]) or None
    return Work(character, key, task, target, area, order.seconds is not None)


def aim(play: Play, work: Work, starts: Group, stands: Group, door: str = "") -> None:
    """Settle which lock, door or trap a try is for: one where the move `starts`, or else where it ends.

    `door` is the first on their way.
    """
    if work.task.effect in searching.WORKS_ON:
        if stands is not starts and (key := searching.in_the_way(play, work.task, work.target, starts, door)):
            work.first, work.target, stands = True, key, starts
        work.target = searching.subject(play, work.who.name, work.task, work.target, stands)
    work.place = slug(work.target) or stands.place
    if work.target and work.task.effect not in LIGHT_EFFECTS and not _in_reach(play, work, stands):
        target = target_name(play, work.target)
        raise Refused(f"{work.who.name} is too far from “{target}” to {work.task.label}. Go there first.")
    if work.task.effect in LOOKING and play.rules.checks.one_try:
        _refuse_a_second_look(play, work, stands)


def _have_tried(play: Play, work: Work, stands: Group | None = None) -> Container[str]:
    place = searching.try_at(play, work.task, work.target, stands or play.group_of(work.who.name))
    return play.site.tried.get(place, ())


def _refuse_a_second_look(play: Play, work: Work, stands: Group) -> None:
    if work.who.name in (tried := _have_tried(play, work, stands)):
        others = searching.who_else(play, work.task, lambda name: name in tried)
        raise Refused(
            f"{work.who.name} has had their one try to {work.task.label} here, which is all that "
            f"{play.location.game_name} allows. {others}"
        )


def _in_reach(play: Play, work: Work, stands: Group) -> bool:
    """A room can be listened to from the one before it."""
    ways = play.layout.passages.get(stands.place, ()) if work.task.effect == "listen" else ()
    next_door = play.layout.place(work.target) in [way.end for way in ways if not way.level]
    return next_door or play.ground.within_reach(stands, work.target)


def target_name(play: Play, target: str) -> str:
    if hazard := play.hazard(target):
        return hazard.name
    return "this area" if target.startswith("area(") else play.layout.name_of(target)


def is_long(play: Play, work: Work) -> bool:
    return work.area is not None or work.task.seconds > play.location.round_seconds


def is_free(play: Play, work: Work) -> bool:
    return work.task.seconds <= (play.rules.free_tasks or 0) and not is_long(play, work)


def seconds_of(play: Play, work: Work) -> int:
    """What it takes of this round."""
    if is_long(play, work):
        return play.location.round_seconds
    return 0 if is_free(play, work) else work.task.seconds


def keeps_still(play: Play, work: Work) -> bool:
    """A rest or a slow search rules out a move, even where a round is long enough to hold it."""
    effect = work.task.effect
    return is_long(play, work) or effect == "rest" or (effect in LOOKING and work.task.seconds > 60)


def do_now(play: Play, work: Work) -> None:
    """A task that fits in the round. Tending a light logs itself."""
    if work.task.effect not in LIGHT_EFFECTS:
        play.note(TaskChanged("done", (work.who.name,), work.task.label, target_name(play, work.target)))
    take_effect(play, [work.who], work.task, work.target)


def do_all(play: Play, short: list[Work]) -> None:
    """Those who rest together are told of together."""
    resting_at: dict[str, list[Work]] = {}
    for work in short:
        if work.task.effect == "rest":
            resting_at.setdefault(work.key, []).append(work)
        else:
            do_now(play, work)
    for alike in resting_at.values():
        workers, task = [work.who for work in alike], alike[0].task
        play.note(TaskChanged("finished", tuple(each.name for each in workers), task.label, ""))
        take_effect(play, workers, task, "")


def refuse_hopeless(play: Play, long: list[Work]) -> None:
    """Slow work on a light is refused at the start, just as it would be if it were quick."""
    if tending := [work for work in long if work.task.effect in LIGHT_EFFECTS]:
        trial = play.scratch()
        for work in tending:
            take_effect(trial, [work.who], work.task, work.target)


def finish(play: Play, workers: list[Character], task: Task, target: str) -> None:
    """The end of a long task. Its light or stock may have gone since, which must not stop the clock."""
    if task.effect in LOOKING:
        take_effect(play, workers, task, target)
        return
    for worker in workers:
        try:
            take_effect(play, [worker], task, target)
        except Refused as refusal:
            play.note(Noted(f"Nothing comes of {worker.name}’s task, “{task.label}”. {refusal}"))


def take_effect(play: Play, workers: list[Character], task: Task, target: str) -> None:
    who = workers[0].name
    match task.effect:
        case "nothing":
            pass
        case "rest":
            resting.rest(play, [each.name for each in workers])
        case "careful-check" | "quick-search" | "listen":
            searching.look(play, workers, task, target)
        case "force" | "pick" | "jam" | "wreck" | "rearm" | "smash":
            if play.hazard(target):
                searching.attempt(play, workers[0], task, target)
            else:
                what = searching.WORKS_ON[task.effect][0]
                play.note(Noted(f"No {what} is here, so no roll was made. Name one, or call for a check."))
        case "light":
            lights.light(play, commands.Light(who, target or "torch"))
        case "give":
            lights.tend(play, commands.TendLight("give", who, to=target))
        case tending:
            lights.tend(play, commands.TendLight(tending, who, target))
