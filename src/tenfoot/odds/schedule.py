"""What falls due in each round, whatever the dice do: which steps, how much haste, and any cooling.

The rules play the rounds out in a stand-in for the location, whose steps only say that they have come up.
"""

from collections.abc import Sequence
from math import gcd, lcm
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tenfoot.model.base import MAX_THREAT, Level
from tenfoot.model.events import Said, ThreatChanged
from tenfoot.model.game import Game
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.location import GroupCheckStep, Location, ResultStep
from tenfoot.model.orders import Orders
from tenfoot.model.state import Role
from tenfoot.model.tables import Result
from tenfoot.rules import jobs
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import sight_of
from tenfoot.rules.tasks import LIGHT_EFFECTS
from tenfoot.rules.threat import next_step
from tenfoot.rules.turn import take_turn

Stance = tuple[tuple[Role | None, Level, bool], ...]
"""All that can change a character's check: their role, their light, and whether they are left out."""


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
    return lcm(slow, in_safe_place, *[step.every for step in game.location.steps])


class Rehearsal:
    """Rounds played with no dice, patrols or hazards, in light that does not burn down."""

    def __init__(self, game: Game) -> None:
        self.steps = game.location.steps
        setting = replace(game.setting, locations={game.state.here: _stand_in(game.location)})
        play = self.play = Play(setting, game.state).scratch()
        play.state.cup.real_dice, play.state.cup.real_dice_for = False, {}
        play.state.timers, play.state.alerts, play.site.patrols, play.site.made_up = [], [], [], {}

    def opening(self) -> Round:
        """What is left of this round's threat step."""
        self._reset()
        while not self.play.state.threat_done:
            next_step(self.play)
        return self._due()

    def turn(self, orders: Orders) -> Round:
        """The group turn and the round's end."""
        self._reset()
        if orders.do:
            self.play.rules = _harmless(self.play.setting.rules)
        take_turn(self.play, orders)
        return self._due()

    def rounds(self, orders: Orders, count: int) -> list[Round]:
        """So many rounds: these orders, then their moves and roles again."""
        play = self.play
        cycle = period(Game(play.setting, play.state))
        rounds: list[Round] = []
        while len(rounds) < count:
            rounds.append(self.opening() + self.turn(orders))
            orders = play.state.orders
            alike = min([count - len(rounds), *[left - 1 for left in self._jobs_left()]])
            if repeats := max(0, alike // cycle - 1):
                rounds += [self.opening() + self.turn(orders) for _ in range(cycle)] * (repeats + 1)
                jobs.progress(play, repeats * cycle * play.location.round_seconds)
        return rounds

    def finish_jobs(self, most: int) -> list[Round]:
        """The rounds that the long tasks in hand still take, up to `most`."""
        return self.rounds(self.play.state.orders, min(most, max(self._jobs_left(), default=0)))

    def _jobs_left(self) -> list[int]:
        play = self.play
        a_round = play.location.round_seconds
        return [jobs.seconds_left(play, job) // a_round for job in play.state.jobs if job.active]

    def _reset(self) -> None:
        play = self.play
        # Clear of the clamp, so that each change shows in full. Only a safe place lowers it.
        play.site.threat = MAX_THREAT // 2 if play.site.safe else 0
        play.events = []
        for light in play.state.lights:
            if light.lit:
                light.seconds_left = None

    def _due(self) -> Round:
        due = []
        for logged in self.play.events:
            event = logged.event
            if isinstance(event, Said):
                number = int(event.text)
                checks = isinstance(self.steps[number], GroupCheckStep)
                due.append(Due("step", number, self._stance() if checks else ()))
            elif isinstance(event, ThreatChanged):
                due.append(Due("haste" if event.cause == "haste" else "cooling", event.by))
        return tuple(due)

    def _stance(self) -> Stance:
        play = self.play
        members = [(play.state.members[each.name], sight_of(play, each).level) for each in play.party]
        return tuple([(member.role, level, member.left_out) for member, level in members])


def _harmless(rules: HouseRules) -> HouseRules:
    """Tasks take their time, and touch no lock or trap."""
    tasks = {
        key: task if task.effect in ("rest", *LIGHT_EFFECTS) else replace(task, effect="nothing")
        for key, task in rules.tasks.items()
    }
    return replace(rules, tasks=tasks)


def _stand_in(location: Location) -> Location:
    steps = [
        ResultStep(Result(say=str(number)), every=step.every, at=step.at, only=step.only)
        for number, step in enumerate(location.steps)
    ]
    return replace(location, steps=tuple(steps), thresholds=(), cues=(), hazards={})
