"""What falls due in each round, whatever the dice do: which steps, how much haste, and any cooling.

The rules play the rounds out in a stand-in for the location, whose steps only say that they have come up.
"""

from collections.abc import Callable, Sequence
from math import gcd, lcm
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import Checked, CheckRoll, DiceRoll, PoolRoll, Rolled, Ruling, Throw
from tenfoot.model.base import MAX_THREAT
from tenfoot.model.events import Event, PatrolChanged, Said, ThreatChanged
from tenfoot.model.game import Game
from tenfoot.model.location import GroupCheckStep, Location, ResultStep
from tenfoot.model.orders import Orders
from tenfoot.model.state import Light, Setting
from tenfoot.model.tables import Result
from tenfoot.odds.autoplay import Autoplay, has_destination
from tenfoot.odds.labels import changes_lights
from tenfoot.odds.limits import Unsupported
from tenfoot.rules import clock, days, jobs
from tenfoot.rules.play import pack, unpack
from tenfoot.rules.threat import Stance, stance

T = TypeVar("T")

_MOST_DRY_RUNS = 32
_WAIT = Orders()
_STEP = "<step>"
_WHEN = ("every", "every_in_dark", "at", "only", "pace", "from_round", "to_round")


class Due(NamedTuple):
    """A step by its number, or a change of threat by so much."""

    kind: Literal["step", "haste", "cooling"]
    number: int
    stance: Stance = ()


Round = tuple[Due, ...]


def haste_in(rounds: Sequence[Round]) -> int:
    return sum([due.number for dues in rounds for due in dues if due.kind == "haste"])


def period(game: Game) -> int:
    """After so many rounds of the same orders, the same things fall due again."""
    rules, a_round = game.setting.rules, game.location.round_seconds
    cooling = rules.cooling.in_safe_place or 1
    slow = max(1, (rules.long_task_step_every or 0) // a_round)
    in_safe_place = cooling // gcd(cooling, a_round) if game.site.safe else 1
    return lcm(
        slow, in_safe_place, *[lcm(step.every, step.every_in_dark or 1) for step in game.location.steps]
    )


def rounds_to_changes(location: Location, played: int) -> list[int]:
    """How many more rounds there are before each step starts or stops being due."""
    edges = [edge for step in location.steps for edge in (step.from_round - 1, step.to_round or 0)]
    return [edge - played for edge in edges if edge > played]


def fixed_schedule(game: Game, play: Callable[["DryRun"], T]) -> T:
    """What `play` makes of a dry run, which must be the same however the dice fall."""
    scripts: list[list[bool]] = [[]]
    outcomes: list[T] = []
    while scripts:
        dry_run = DryRun(game, script := scripts.pop())
        outcomes.append(play(dry_run))
        asked = dry_run.answers.asked
        scripts += [
            script + [True] * more + [False] for more in range(min(asked - len(script), _MOST_DRY_RUNS))
        ]
        if dry_run.unsupported:
            raise Unsupported(dry_run.unsupported)
        if outcomes[-1] != outcomes[0] or len(outcomes) + len(scripts) > _MOST_DRY_RUNS:
            raise Unsupported("what the party does depends on how its own rolls fall")
    if changes_lights(game.location):
        in_the_dark = DryRun(game)
        in_the_dark.dark = True
        if play(in_the_dark) != outcomes[0]:
            raise Unsupported("a result can put out a light that the party depends on")
    return outcomes[0]


class _Extremes:
    """A table that gives the best answer or the worst, by a script. Past its end it gives the best."""

    def __init__(self, script: Sequence[bool]) -> None:
        self.script, self.asked = script, 0

    def _best(self) -> bool:
        self.asked += 1
        return self.asked > len(self.script) or self.script[self.asked - 1]

    def pool(self, question: PoolRoll) -> Rolled:
        return Rolled(0 if self._best() else question.dice)

    def check(self, question: CheckRoll) -> Checked:
        passes = not question.is_judged or self._best()
        return question.outcome(
            [Throw(it, None) if it.fails else it.sure_to(passes) for it in question.rollers]
        )

    def roll(self, question: DiceRoll) -> Rolled:
        return Rolled(max(parse(question.dice).bounds()[self._best()], question.at_least or 0))

    def ruling(self, question: Ruling) -> str:
        return question.options[0]

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        return options[:count]


class DryRun(Autoplay):
    """Rounds played with no threat dice. `unsupported` says what happened in them that no `Due` can hold.

    `arrival` is the first round, from 0, at whose end a patrol that was already about has reached the party.
    """

    def __init__(self, game: Game, script: Sequence[bool] = ()) -> None:
        self.steps, self.answers = game.location.steps, _Extremes(script)
        self.level, self.stand_in = game.state.here, _stand_in(game.location)
        super().__init__(game.setting, unpack(pack(game.state)), self.answers)
        self.state.alerts, self.state.timers = [], []
        self.start, self.drawn, self.first_round = self.site, self.site.drawn, self.site.rounds
        self.unsupported, self.dark = "", False
        self.arrival: int | None = None
        self.dues: list[Due] = []

    def use(self, setting: Setting) -> None:
        """The stand-in stays out of the setting, so that the layout is the one that play has made already."""
        super().use(setting)
        if self.state.here == self.level:
            self.location, self.marks = self.stand_in, set()

    def note(self, event: Event, level: str = "", rounds_ago: int = 0) -> None:
        if type(event) is Said and event.text.startswith(_STEP):
            number = int(event.text.removeprefix(_STEP))
            step = self.steps[number]
            self.dues.append(
                Due("step", number, stance(self, step) if isinstance(step, GroupCheckStep) else ())
            )
        elif type(event) is ThreatChanged:
            if event.cause in ("haste", "cooling"):
                self.dues.append(Due("haste" if event.cause == "haste" else "cooling", event.by))
            else:
                self.unsupported = "something on the party’s way can change threat"
        elif type(event) is PatrolChanged:
            if event.what == "appears":
                self.unsupported = "creatures lie in wait on the party’s way"
            elif event.what == "arrives" and self.arrival is None:
                self.arrival = self.site.rounds - self.first_round

    def opening(self) -> Round:
        """What is left of this round's threat step."""
        self._reset()
        self.threat_step()
        return tuple(self.dues)

    def opening_of(self, dues: Round) -> Round:
        return tuple([due for due in dues if due.kind == "step" and self.steps[due.number].at == "start"])

    def turn(self, orders: Orders) -> Round:
        """The group turn and the round's end."""
        self._reset()
        self.state.threat_done = True
        self.group_turn(orders)
        self.replace_lights()
        if self.site is not self.start:
            self.unsupported = "the party leaves for another location"
        elif self.site.drawn != self.drawn:
            self.unsupported = "a patrol goes back to its garrison"
        return tuple(self.dues)

    def rounds(self, orders: Orders, count: int) -> list[Round]:
        """So many rounds: these orders, then their moves and roles again."""
        cycle = period(Game(self.setting, self.state))
        rounds: list[Round] = []
        while len(rounds) < count:
            may_stand = not (orders.do or has_destination(orders) or self.on_a_course())
            repeated = self._repeating(orders, cycle, count - len(rounds)) if may_stand else []
            rounds += repeated or [self.opening() + self.turn(orders)]
            orders = self.state.orders
        return rounds

    def _repeating(self, orders: Orders, cycle: int, most: int) -> list[Round]:
        """One cycle, and if it changed nothing but the time, as many more as fit before anything runs out."""
        a_round, state = self.location.round_seconds, self.state
        burning = [light.seconds_left for light in state.lights if light.lit and light.seconds_left]
        alike = min([most, *[left - 1 for left in self._jobs_left()], *[left // a_round for left in burning]])
        alike = min([alike, *rounds_to_changes(self.location, self.site.rounds)])
        if (change := days.next_change(self)) is not None:
            alike = min(alike, (change - 1) // a_round)
        if (repeats := alike // cycle - 1) < 1:
            return []
        before, lights = self._all_but_time(), self._lights()
        once = [self.opening() + self.turn(state.orders if done else orders) for done in range(cycle)]
        changed = state.orders != orders or self._all_but_time() != before or self._lights() != lights
        if changed or self.on_a_course():
            return once
        jobs.progress(self, repeats * cycle * a_round)
        clock.pass_time(self, repeats * cycle * a_round)
        if self._all_but_time() != before:
            self.unsupported = "time alone changes the party’s lot"
        self.replace_lights()
        self.site.rounds += repeats * cycle
        return once * (repeats + 1)

    def _lights(self) -> list[Light]:
        return [replace(light, seconds_left=0, warned=False) for light in self.state.lights]

    def _all_but_time(self) -> bytes:
        state = self.state
        site = replace(self.site, threat=0, rounds=0, safe_seconds=0, said=[], said_late=False)
        timeless = replace(state, site=site, groups={}, lights=[], jobs=[], alerts=[])
        # Each turn writes these afresh, and the pace below.
        timeless.orders, timeless.last_turn = _WAIT, None
        timeless.seconds = timeless.fed_on = timeless.feet_moved = timeless.job_rounds = 0
        timeless.cup = replace(state.cup, round=0, used={}, rerolls=0)
        groups = [replace(group, feet=0, pace="cautious") for group in state.groups.values()]
        return pack((timeless, groups, [replace(job, done=0) for job in state.jobs]))

    def finish_jobs(self, most: int) -> list[Round]:
        """The rounds that the long tasks in hand still take, up to `most`."""
        return self.rounds(self.state.orders, min(most, max(self._jobs_left(), default=0)))

    def _jobs_left(self) -> list[int]:
        a_round = self.location.round_seconds
        return [jobs.seconds_left(self, job) // a_round for job in self.state.jobs if job.active]

    def _reset(self) -> None:
        # Clear of the clamp, so that each change shows in full. Only a safe place lowers it.
        self.site.threat = MAX_THREAT // 2 if self.site.safe else 0
        self.dues, self.state.alerts = [], []
        if self.dark:
            for light in self.state.lights:
                light.lit = False


def _stand_in(location: Location) -> Location:
    steps = [
        ResultStep(Result(say=f"{_STEP}{number}"), **{name: getattr(step, name) for name in _WHEN})
        for number, step in enumerate(location.steps)
    ]
    return replace(location, steps=tuple(steps), thresholds=(), cues=())
