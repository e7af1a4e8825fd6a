"""Long tasks: begun, shared, interrupted, resumed and finished."""

from collections.abc import Container, Iterable
from math import ceil

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import TaskChange, TaskChanged
from tenfoot.model.state import Job, Patrol
from tenfoot.rules import patrols
from tenfoot.rules.play import Play
from tenfoot.rules.tasks import Work, finish, target_name

OUT_OF_SIGHT = 30


def seconds_left(play: Play, job: Job) -> int:
    """In whole rounds, at its present number of workers."""
    a_round = play.location.round_seconds
    return max(1, ceil((job.needed - job.done) / (a_round * len(job.workers)))) * a_round


def fill_the_round(play: Play) -> bool:
    """Whether a task of several rounds is under way, which a table skips over rather than plays."""
    return any(job.active and job.needed > play.location.round_seconds for job in play.state.jobs)


def assign(play: Play, ordered: list[Work], otherwise_busy: Container[str]) -> None:
    """Take up this turn's long tasks. Those already at one carry on unless they move or do something else."""
    orders = {work.who.name: work for work in ordered}
    stopped = []
    for job in play.state.jobs:
        if job.active:
            staying = [
                name
                for name in job.workers
                if (_is_for(play, job, orders[name]) if name in orders else name not in otherwise_busy)
            ]
            if staying:
                job.workers = staying
            else:
                stopped.append(job)
    if stopped:
        _interrupt(play, stopped)
    if ordered:
        _take_up(play, ordered)


def _is_for(play: Play, job: Job, work: Work) -> bool:
    if (job.key, job.place) != (work.key, work.place):
        return False
    if not job.shared:
        return work.area is None and job.workers == [work.who.name]
    theirs, own = play.group_of(job.workers[0]), play.group_of(work.who.name)
    return not job.active or theirs is own or (bool(job.place) and not play.ground.feet_apart(theirs, own))


def _take_up(play: Play, ordered: list[Work]) -> None:
    begun, resumed = [], []
    for work in ordered:
        name, task = work.who.name, work.task
        needed = ceil(task.seconds * work.area / task.area) if work.area and task.area else task.seconds
        job = next((job for job in play.state.jobs if _is_for(play, job, work)), None)
        if job is None:
            begun.append(
                Job(work.key, task, work.target, work.place, [name], needed, shared=work.area is not None)
            )
            play.state.jobs.append(begun[-1])
            continue
        if work.area or work.timed_by_dm:
            job.needed = needed
        if not job.active:
            job.active, job.workers, job.strayed = True, [name], 0
            resumed.append(job)
        elif name not in job.workers:
            job.workers.append(name)
    _report(play, "begun", begun)
    _report(play, "resumed", resumed)


def _interrupt(play: Play, stopped: list[Job], forget: bool = False) -> None:
    """An interrupted task keeps its progress, but a rest starts again."""
    lost = [job for job in stopped if forget or job.task.effect == "rest"]
    _report(play, "interrupted", [job for job in stopped if job not in lost])
    _report(play, "dropped", lost)
    for job in stopped:
        job.active = False
    play.state.jobs = [job for job in play.state.jobs if not any(job is each for each in lost)]


def break_off_rests(play: Play, fighters: set[str]) -> None:
    """A fight spoils a rest. The sleepers lie down again afterwards, from the start."""
    rests = [
        job for job in play.state.jobs if job.task.effect == "rest" and job.done and fighters & {*job.workers}
    ]
    for job in rests:
        job.done = 0
    _report(play, "restarted", rests)


def intruder(play: Play) -> Patrol | None:
    """A patrol that is here while a long task is under way."""
    met = (patrol for patrol in play.site.patrols if patrol.is_trouble)
    return next((patrol for patrol in met if of_group(play, patrols.group_met(play, patrol))), None)


def of_group(play: Play, group: str) -> list[Job]:
    """The tasks that its members have under way."""
    members = play.state.members
    return [
        job for job in play.state.jobs if job.active and any(members[it].group == group for it in job.workers)
    ]


def call_away(play: Play, group: str, forget: bool = False) -> None:
    """The group leaves its tasks. One that it shares with another group goes on."""
    release(play, of_group(play, group), {each.name for each in play.in_group(group)}, forget)


def stray(play: Play, group: str, place: str, feet: float) -> None:
    """With nothing to say where they have gone, a search that is left far behind cannot be found again."""
    if place and place not in play.layout.rooms:
        return
    members = play.state.members
    left = [job for job in play.state.jobs if job.task.area and members[job.workers[0]].group == group]
    for job in left:
        job.strayed += feet if job.place == place else 0
    _interrupt(play, [job for job in left if job.strayed > OUT_OF_SIGHT], forget=True)


def refuse_beside_a_patrol(play: Play) -> None:
    if patrol := intruder(play):
        raise beside(play, patrol, "a long task cannot run on")


def beside(play: Play, patrol: Patrol, so: str) -> Refused:
    who = patrol.kind.creature + ("" if patrol.room else f" {play.location.words.patrol}")
    return Refused(
        f"The {who} is here, so {so}. "
        f"Fight, talk, hide or dismiss it first, or go one {play.location.words.round} at a time."
    )


def progress(play: Play, seconds: int) -> None:
    """So long at work. Those who finish the same task together make its checks together."""
    state, finished = play.state, []
    for job in state.jobs:
        if job.active:
            job.done += seconds * len(job.workers)
            if job.done >= job.needed:
                finished.append(job)
    if not finished:
        return
    state.jobs = [job for job in state.jobs if not (job.active and job.done >= job.needed)]
    play.alert("task-done")
    for job, workers in together(play, finished):
        play.note(TaskChanged("finished", tuple(workers), job.task.label, target_name(play, job.target)))
        finish(play, play.characters(workers), job.task, job.target)


def _alike(play: Play, jobs: Iterable[Job]) -> list[list[Job]]:
    gathered: dict[object, list[Job]] = {}
    for job in jobs:
        group = play.state.members[job.workers[0]].group
        gathered.setdefault((job.key, job.place, group, job.active, seconds_left(play, job)), []).append(job)
    return list(gathered.values())


def together(play: Play, jobs: Iterable[Job]) -> list[tuple[Job, list[str]]]:
    """Like jobs gathered, each with everyone who is at it."""
    return [(alike[0], [name for job in alike for name in job.workers]) for alike in _alike(play, jobs)]


def _report(play: Play, what: TaskChange, jobs: list[Job]) -> None:
    for job, workers in together(play, jobs):
        play.note(
            TaskChanged(
                what, tuple(workers), job.task.label, target_name(play, job.target), seconds_left(play, job)
            )
        )


def stop(play: Play, command: commands.StopTask) -> None:
    names = {character.name for character in play.characters([command.who])}
    wanted, fitting = slug(command.which), {}
    for number, alike in enumerate(_alike(play, play.state.jobs), 1):
        theirs = [job for job in alike if names & set(job.workers) and (job.active or command.forget)]
        if theirs and wanted in ("", str(number), theirs[0].key, slug(theirs[0].task.label)):
            fitting[number] = theirs
    if not fitting:
        raise Refused("No such long task is under way.")
    running = [job for theirs in fitting.values() for job in theirs if job.active]
    if not running and len(fitting) > 1:
        choices = ", ".join(f"{number} ({_called(play, theirs[0])})" for number, theirs in fitting.items())
        raise Refused(f"More than one paused task fits. Say which by its number: {choices}.")
    release(play, running or next(iter(fitting.values())), names, command.forget)


def _called(play: Play, job: Job) -> str:
    return f"{job.task.label}: {target_name(play, job.place)}" if job.place else job.task.label


def release(play: Play, jobs: list[Job], names: set[str], forget: bool) -> None:
    """Take workers off their jobs. One that others share goes on without them."""
    abandoned = [job for job in jobs if names >= set(job.workers)]
    for job in jobs:
        job.workers = [name for name in job.workers if name not in names] or job.workers
    _interrupt(play, abandoned, forget)
