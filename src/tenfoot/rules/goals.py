"""What the party wants, and how far it has got."""

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import GoalChanged
from tenfoot.model.state import Progress
from tenfoot.rules.play import Play, refuse_blank

MAX_GOALS = 200


def applying(play: Play) -> list[Progress]:
    return [goal for goal in play.state.goals if not goal.levels or play.state.here in goal.levels]


def adopt(play: Play, from_level: str = "") -> None:
    """Take up the present level's goals. One with none of its own shares those of the level before it."""
    state, location = play.state, play.location
    held = {slug(goal.name) for goal in state.goals}
    state.goals += [
        Progress(goal.name, goal.steps, levels=(state.here,))
        for goal in location.goals
        if slug(goal.name) not in held
    ]
    rooms = play.layout.rooms.values()
    named = {slug(goal.name) for goal in location.goals}
    named.update(slug(room.goal) for room in rooms if room.goal)
    named.update(slug(piece.goal) for room in rooms for piece in room.treasure if piece.goal)
    for goal in state.goals:
        inherited = not location.goals and from_level in goal.levels
        if goal.levels and state.here not in goal.levels and (inherited or named & _names(goal)):
            goal.levels += (state.here,)


def _names(goal: Progress) -> set[str]:
    return {slug(name) for name in (goal.name, *goal.steps)}


def reach(play: Play, name: str, *, again: bool = False, in_order: bool = True) -> None:
    """A room or a treasure names a goal, which advances once, or a stage, which is then done.

    A room's stage waits for those before it, so the way in can also be the way out.
    """
    wanted = slug(name)
    for goal in play.state.goals if wanted else ():
        stages = [slug(step) for step in goal.steps]
        if goal.complete:
            continue
        if wanted in stages[goal.done : goal.done + 1 if in_order else None]:
            _advance(play, goal, stages.index(wanted, goal.done) + 1)
        elif wanted == slug(goal.name) and wanted not in stages and not again:
            _advance(play, goal, goal.done + 1)


def _advance(play: Play, goal: Progress, done: int) -> None:
    goal.done = min(done, len(goal.steps))
    goal.complete = goal.done == len(goal.steps)
    play.note(GoalChanged("complete" if goal.complete else "advance", replace(goal)))


def add(play: Play, command: commands.AddGoal) -> None:
    goal, goals = command.goal, play.state.goals
    refuse_blank(goal.name, "goal")
    if any(held.name.casefold() == goal.name.casefold() for held in goals):
        raise Refused(f"“{goal.name}” is a goal already.")
    if len(goals) >= MAX_GOALS:
        raise Refused(f"There are {MAX_GOALS} goals already. Remove some first.")
    goals.append(Progress(goal.name, goal.steps))
    play.note(GoalChanged("add", replace(goals[-1])))


def change(play: Play, command: commands.ChangeGoal) -> None:
    goal = _named(play, command.name)
    if command.action in ("advance", "complete"):
        if goal.complete:
            raise Refused(f"“{goal.name}” is complete already.")
        _advance(play, goal, goal.done + 1 if command.action == "advance" else len(goal.steps))
        return
    if command.action == "back":
        goal.done, goal.complete = max(0, goal.done - 1), False
    else:
        play.state.goals.remove(goal)
    play.note(GoalChanged(command.action, replace(goal)))


def _named(play: Play, name: str) -> Progress:
    """By its name, or by a part of it that fits no other."""
    goals, wanted = play.state.goals, name.strip().casefold()
    if not goals:
        raise Refused("The party has no goal. Add one first.")
    if not wanted:
        return next((goal for goal in [*applying(play), *goals] if not goal.complete), goals[-1])
    fitting = [goal for goal in goals if goal.name.casefold() == wanted] or [
        goal for goal in goals if wanted in goal.name.casefold()
    ]
    if len(fitting) != 1:
        raise Refused(unknown("goal", name, (goal.name for goal in goals)))
    return fitting[0]
