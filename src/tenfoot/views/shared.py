"""The pieces that the DM's view and the players' view have in common. Nothing here may hold a secret."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct

from tenfoot.chance.questions import CheckRoll, Mode
from tenfoot.chance.table import Asked
from tenfoot.model.base import Level, Pace, skill_name
from tenfoot.model.location import PoolStep
from tenfoot.model.party import Character
from tenfoot.model.state import Job, Pile, Role, State
from tenfoot.model.stopwatch import Stopwatch
from tenfoot.model.units import duration_text, time_of_day_text, whole
from tenfoot.rules import checks, days, goals, jobs, lights, resting
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import Sight, penalties, sight_of
from tenfoot.views.wording import (
    die_text,
    edge,
    joined,
    light_name,
    rest_text,
    roller_name,
    round_name,
    sentence,
    verdict,
)

K = TypeVar("K")
T = TypeVar("T")


def for_the_latest(build: Callable[[K], T]) -> Callable[[K], T]:
    """Build once, for as long as it is asked about the very same thing."""
    latest: list[tuple[K, T]] = []

    def built(source: K) -> T:
        if not (latest and latest[0][0] is source):
            latest[:] = [(source, build(source))]
        return latest[0][1]

    return built


class View(Struct, frozen=True, kw_only=True):
    pass


class ClockView(View, frozen=True):
    round: int
    round_name: str
    time_of_day: str
    day: int

    @property
    def day_and_time(self) -> str:
        return self.time_of_day if self.day == 1 else f"day {self.day}, {self.time_of_day}"


class GoalView(View, frozen=True):
    name: str
    done: int
    of: int
    complete: bool
    next: str


class PileView(View, frozen=True):
    """The last roll. `rolled_in` changes with each round's, and `faces` is empty if only hits were typed."""

    rolled_in: int
    dice: int
    sides: int
    faces: tuple[int, ...]
    hits_on: int | None
    hits: int
    verdict: str


class TurnView(View, frozen=True):
    moves: int
    actions: int
    feet: int
    pace: Pace


class CharacterView(View, frozen=True):
    """`light` is what they see by, `light_text` why, and `penalties` what follows.

    `stands_in` is the light where they are, before darkvision.
    """

    name: str
    calling: str
    group: str
    role: Role | None
    light: Level
    light_text: str
    penalties: list[str]
    stands_in: Level


class JobView(View, frozen=True):
    task: str
    label: str
    who: list[str]
    active: bool
    seconds_left: int
    share_done: float
    time_text: str


class TimerView(View, frozen=True):
    name: str
    seconds_left: int
    seconds: int
    time_text: str
    alarm: bool
    secret: bool


class RollerView(View, frozen=True):
    """`dice` says what to roll: a `count` of dice with so many `sides`. A `chance` passes on that or less."""

    name: str
    mode: Mode
    bonus: int
    why: str
    dice: str = ""
    sides: int = 0
    chance: int | None = None
    count: int = 1


class RolledView(View, frozen=True):
    name: str
    total: int | None
    why: str


class GameView(View, frozen=True):
    """The game's name, and what it has. `threat` is a count, and `levels` what it has in place of one."""

    name: str
    threat: bool
    levels: tuple[str, ...]
    dcs: bool
    paces: bool
    roles: bool
    combat_round: int
    rate: int | None
    known_ground: bool
    talk: str | None


class RealTimeView(View, frozen=True):
    """The timer of the lights that burn in real time. It is not `running` while paused, or the DM is away.

    `ends_at` is in seconds since 1970. With no such light lit, there is no time left to tell.
    """

    paused: bool
    running: bool
    seconds_left: int | None = None
    ends_at: int | None = None


def game_view(play: Play) -> GameView:
    rules, threat = play.rules, play.location.threat
    return GameView(
        play.location.game_name,
        play.location.threat_matters,
        threat.levels,
        not rules.checks.chances,
        rules.movement.has_paces,
        rules.checks.notice is not None,
        rules.fights.round,
        rules.movement.rate,
        rules.movement.known > 1,
        rules.checks.talk and checks.called(play, rules.checks.talk),
    )


def real_time_view(state: State, stopwatch: Stopwatch, running: bool) -> RealTimeView:
    left = next((light.seconds_left for light in lights.on_the_timer(state)), None)
    ends_at = stopwatch.origin + state.real_seconds + left if left and running else None
    return RealTimeView(stopwatch.paused, running, left, ends_at)


def rest_due(play: Play) -> str:
    return " ".join(rest_text(due, play.location.words) for due in resting.due(play))


def clock_view(play: Play) -> ClockView:
    number, time = play.site.rounds + 1, time_of_day_text(days.time_of_day(play))
    return ClockView(number, round_name(number, play.location.words.round), time, play.state.day)


def goal_views(play: Play) -> list[GoalView]:
    return [
        GoalView(goal.name, goal.done, len(goal.steps), goal.complete, "".join(goal.steps[goal.done :][:1]))
        for goal in goals.applying(play)
    ]


def pile_view(pile: Pile | None) -> PileView | None:
    if pile is None:
        return None
    return PileView(pile.round, pile.dice, pile.sides, pile.faces, pile.hits_on, pile.hits, verdict(pile))


def countdown(play: Play) -> int | None:
    """Threat that starts high and is never rolled as a pool is no pile of dice: it counts down from this."""
    threat, pooled = play.location.threat, any(isinstance(step, PoolStep) for step in play.location.steps)
    return threat.start if threat.start and threat.is_counted and not pooled else None


def turn_view(play: Play) -> TurnView | None:
    last = play.state.last_turn
    return TurnView(last.moves, last.actions, whole(last.feet), last.pace) if last else None


def cue(play: Play) -> str:
    """What the last roll brought, or else the location's cue for this much threat."""
    reached = [cue for cue in play.location.cues if cue.threat <= play.site.threat]
    return " ".join(play.site.said) or (max(reached, key=lambda cue: cue.threat).say if reached else "")


def character_view(play: Play, character: Character) -> CharacterView:
    member, sight = play.state.members[character.name], sight_of(play, character)
    return CharacterView(
        character.name,
        character.calling,
        member.group,
        member.role,
        sight.level,
        _light_text(character, sight),
        penalty_texts(play, sight),
        sight.stands_in,
    )


def _light_text(character: Character, sight: Sight) -> str:
    if sight.by_dm:
        why = "the DM’s call"
    elif sight.level != sight.stands_in:
        why = "darkvision"
    elif sight.light:
        why = f"own {sight.light.label}" if sight.light.holder == character.name else light_name(sight.light)
    else:
        why = "no light" if sight.level == "dark" else "the place’s light"
    return f"{sentence(sight.level)}, {why}"


def penalty_texts(play: Play, sight: Sight) -> list[str]:
    cost = penalties(play, sight.level)
    noticing = skill_name(checks.called(play, play.rules.checks.notice or "searching"))
    by_sight = {"normal": "", "disadvantage": f"{noticing} at disadvantage", "fails": "sight checks fail"}
    by_touch = " and ".join(
        filter(
            None,
            ("disadvantage" * (cost.touch != "normal"), f"{cost.touch_bonus:+}" * bool(cost.touch_bonus)),
        )
    )
    texts = (
        cost.attack,
        cost.defence,
        by_sight[cost.sight],
        f"{noticing} {cost.sight_bonus:+}" if cost.sight_bonus else "",
        f"feeling about at {by_touch}" if by_touch else "",
        "lightly obscured for hiding" if sight.stands_in == "dim" and cost.sight != "normal" else "",
    )
    return list(filter(None, texts))


def job_view(play: Play, job: Job, workers: list[str]) -> JobView:
    left = jobs.seconds_left(play, job)
    share = min(1.0, job.done / job.needed)
    return JobView(job.key, job.task.label, workers, job.active, left, share, duration_text(left))


def timer_views(play: Play, with_secrets: bool) -> list[TimerView]:
    return [
        TimerView(timer.name, left, timer.seconds, duration_text(left), timer.alarm, timer.secret)
        for timer in sorted(play.state.timers, key=lambda timer: timer.ends_at)
        if (left := timer.ends_at - play.state.seconds) and (with_secrets or not timer.secret)
    ]


def roller_views(asked: Asked, check: CheckRoll) -> list[RollerView]:
    """Those who still owe a roll."""
    return [
        RollerView(r.name, r.mode, r.bonus, edge(r), die_text(r), r.sides, r.chance, r.dice)
        for r in check.rollers
        if r.name in asked.owed
    ]


def rolled_views(asked: Asked) -> list[RolledView]:
    return [RolledView(roll.roller.name, roll.total, edge(roll.roller)) for roll in asked.rolls]


def job_text(job: JobView) -> str:
    return f"{joined(job.who)}: {job.label}, {job.time_text} to go{'' if job.active else ', interrupted'}"


def goal_text(goal: GoalView) -> str:
    if goal.complete:
        return f"{goal.name} (complete)"
    next_step = f"; next: {goal.next}" if goal.next else ""
    return f"{goal.name} ({goal.done} of {goal.of}{next_step})" if goal.of else goal.name


def initiative_text(initiative: dict[str, int]) -> str:
    return ", ".join(f"{roller_name(name)} {total}" for name, total in initiative.items())
