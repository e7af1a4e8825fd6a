"""What each character will do this round."""

from tenfoot.model.drafts import Draft, DropTasks
from tenfoot.model.state import Role
from tenfoot.model.units import duration_text
from tenfoot.rules import checks, drafting, jobs
from tenfoot.rules.play import Play
from tenfoot.views.play.acts import Act
from tenfoot.views.play.tasks import task_text
from tenfoot.views.shared import CharacterView, View, character_view
from tenfoot.views.wording import sentence

ROLE_TEXTS: dict[Role, str] = {"scout": "Spots danger first", "watch": "Quick to notice and act"}


class Duty(View, frozen=True):
    """`character` is as the orders will leave them. Each of `tasks` calls one off.

    `time` is how much of the round those take, and `job` a long task that they are at.
    """

    character: CharacterView
    role: Role | None
    doing: str
    tasks: list[Act]
    time: str
    job: str


def duties(planned: Play, draft: Draft, seconds: dict[str, int]) -> list[Duty]:
    return [_duty(planned, draft, character_view(planned, each), seconds) for each in planned.party]


def _duty(play: Play, draft: Draft, character: CharacterView, seconds: dict[str, int]) -> Duty:
    name, role = character.name, drafting.role_of(play, draft, character.name)
    tasks = [
        Act(task_text(play, each), stage=DropTasks((name,), each.task, each.target))
        for each in draft.tasks
        if each.who == name
    ]
    job = next((it for it in play.state.jobs if it.active and name in it.workers), None)
    at_it = f"{sentence(job.task.label)}, {duration_text(jobs.seconds_left(play, job))} left" if job else ""
    doing = ", ".join(task.label for task in tasks) or (ROLE_TEXTS[role] if role else at_it)
    a_round = duration_text(play.location.round_seconds)
    time = f"{duration_text(seconds[name])} of {a_round}" if name in seconds else ""
    return Duty(character, role, doing, tasks, time, at_it)


def skills(play: Play) -> list[str]:
    """What the DM may call for, the likeliest first."""
    rules, its = play.rules, play.rules.checks
    if its.chances:
        return list(dict.fromkeys([*its.chances, *(skill for each in play.party for skill in each.chances)]))
    named = [its.notice, its.sneak, *(task.skill for task in rules.tasks.values()), its.dodge, its.talk]
    named += [*(skill for each in play.party for skill in each.skills), *rules.abilities]
    return list(dict.fromkeys(checks.called(play, skill) for skill in named if skill))
