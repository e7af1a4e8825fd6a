"""Whole expeditions played by the rules, with seeded dice."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count, islice

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tenfoot.chance.notation import Dice, parse
from tenfoot.chance.questions import Answerer, Checked, CheckRoll, DiceRoll, PoolRoll, Rolled, Ruling, Throw
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.events import DiceRolled, Event, Noted, PatrolChanged
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.model.state import Patrol, Setting, State
from tenfoot.odds.autoplay import Autoplay
from tenfoot.odds.branches import PATROL, STOP
from tenfoot.odds.limits import runs_for
from tenfoot.odds.plans import Stage, stretches
from tenfoot.odds.schedule import DryRun
from tenfoot.rules import encounters
from tenfoot.rules.play import pack, unpack
from tenfoot.rules.turn import Taken, carry_out, plan_turn, take_again

BY_ROUND = ("mean_threat", "patrol_chance", "mean_patrols", "mean_creatures")
AT_THE_END = (*BY_ROUND, "mean_fights", "mean_sprung", "mean_torches")
ARRIVAL = "<arrival>"
_ROUTINE = frozenset(("patrol-appears", "patrol-arrives", "threshold", "light-low"))
_HANDFUL = 1024
_MAP_COST = 10


class Scenario(Struct, frozen=True):
    """What every run plays: orders, whether in a safe place, and for how many rounds."""

    game: Game
    stretches: list[tuple[Orders, bool, int]]
    fight_rounds: int = 0
    seed: int = 0

    @property
    def rounds(self) -> int:
        return sum(count for _, _, count in self.stretches)


def scenario_of(
    game: Game, plan: Sequence[Stage], room: int, fight_rounds: int = 0, seed: int = 0
) -> Scenario:
    planned = [(each.orders, each.safe, len(each.rounds)) for each in stretches(DryRun(game), plan, room)]
    return Scenario(game, planned, fight_rounds, seed)


def runs_within(budget: int, game: Game, rounds: int) -> int:
    """How many runs to play, in place of exact odds, for a budget of so many rounds."""
    return runs_for(budget, max(1, rounds) * (_MAP_COST if game.state.here in game.setting.charts else 1))


class Sums(Struct):
    """Whole numbers, so that batches add up to the same in any order."""

    by_round: NDArray[np.int64]
    at_the_end: list[int]
    squares: list[int]


def fresh_runs(
    game: Game, runs: int, seed: int = 0, batch: int = 0, fight_rounds: int = 0
) -> Iterator["Run"]:
    table, start = FastDice(seed, batch), pack(game.state)
    return (Run(game.setting, unpack(start), table, fight_rounds) for _ in range(runs))


def played_runs(scenario: Scenario, batch: int, runs: int) -> Iterator["Run"]:
    for run in fresh_runs(scenario.game, runs, scenario.seed, batch, scenario.fight_rounds):
        for stretch in scenario.stretches:
            run.go(*stretch)
        yield run


def play_batch(scenario: Scenario, batch: int, runs: int) -> Sums:
    by_round, ends = [], []
    for run in played_runs(scenario, batch, runs):
        by_round.append(run.by_round)
        ends.append(run.at_the_end())
    return Sums(
        np.array(by_round, np.int64).sum(axis=0).reshape(-1, len(BY_ROUND)),
        [sum(each) for each in zip(*ends, strict=True)],
        [sum([x * x for x in each]) for each in zip(*ends, strict=True)],
    )


class Run(Autoplay):
    """A play that keeps counts in place of a log. `first` has the round, from 0, when each thing came."""

    def __init__(self, setting: Setting, state: State, table: Answerer, fight_rounds: int = 0) -> None:
        super().__init__(setting, state, table)
        state.alerts = []
        self.fight_rounds, self.lit_before = fight_rounds, state.lights_made
        self.patrols = self.creatures = self.fights = self.sprung = self.played = self.rolls = 0
        self.by_round: list[int] = []
        self.first: dict[str, int] = {}
        self.steady: Taken | None = None
        self.settles_at, self.stock = 0, dict(state.supplies)

    def note(self, event: Event, level: str = "", rounds_ago: int = 0) -> None:
        if type(event) is PatrolChanged:
            if event.what == "appears":
                self.patrols += event.groups
                self.creatures += event.patrol.count
                self.first.setdefault(PATROL, self.played)
            elif event.what == "arrives":
                self.first.setdefault(ARRIVAL, self.played)
        elif type(event) is DiceRolled:
            self.rolls += 1
        elif type(event) is Noted:
            self.first.setdefault(event.text, self.played)

    def go(self, orders: Orders, safe: bool, rounds: int) -> None:
        self.set_safe(safe)
        self.forget_tries()
        self._unsettle()
        for _ in range(rounds):
            self.threat_step()
            try:
                self.group_turn(orders)
            except Refused:
                # The dice have spoilt these orders, as when the light to be tended has gone out.
                self.group_turn(Orders())
            orders = self.state.orders
            if self.state.alerts:
                self._see_to_alerts()
            self.by_round += self.site.threat, self.patrols > 0, self.patrols, self.creatures
            self.played += 1

    def repeat_orders(self) -> None:
        """Planning and walking are much of the work, and they go the same way while nothing happens."""
        state = self.state
        if state.spent or state.supplies != self.stock or not _ROUTINE.issuperset(state.alerts):
            self._unsettle()
        if self.steady:
            take_again(self, self.steady)
            return
        plan = plan_turn(self, state.orders, repeated=True)
        # Each move takes them further from a task that they have paused.
        leaves_a_task = state.jobs and any(leg.feet for leg in plan.legs)
        settled = self.played >= self.settles_at and not (leaves_a_task or self.on_a_course())
        taken = carry_out(self, state.orders, plan)
        self.steady = taken if settled else None

    def _unsettle(self) -> None:
        # The first round after a change can differ from the next, as when it leaves a dropped torch behind.
        self.steady, self.settles_at, self.stock = None, self.played + 2, dict(self.state.supplies)

    def at_the_end(self) -> tuple[int, ...]:
        now = self.site.threat, self.patrols > 0, self.patrols, self.creatures
        return *now, self.fights, self.sprung, self.state.lights_made - self.lit_before

    def _see_to_alerts(self) -> None:
        alerts = self.state.alerts
        if self.fight_rounds:
            # Only those here now: a patrol that the noise brings waits for the next round.
            for patrol in [each for each in self.site.patrols if not each.feet]:
                self._fight(patrol)
        self.replace_lights()
        if not _ROUTINE.issuperset(alerts):
            self._unsettle()
        if "result" in alerts:
            self.first.setdefault(STOP, self.played)
        self.sprung += "sprung" in alerts
        alerts.clear()

    def _fight(self, patrol: Patrol) -> None:
        self.fights += 1
        encounters.start_fight(self, commands.FightStart(patrol.id))
        for left in reversed(range(self.fight_rounds)):
            encounters.fight_round(self, commands.FightRound(down=0 if left else patrol.count))
        encounters.end_fight(self, commands.FightEnd())


class FastDice:
    """A table that throws its dice by the handful. With no undo to fear, it keys none of them."""

    def __init__(self, seed: int, batch: int) -> None:
        random = np.random.Generator(np.random.PCG64([abs(seed), seed < 0, batch]))

        @cache
        def faces(sides: int) -> Iterator[int]:
            return chain.from_iterable(random.integers(1, sides + 1, _HANDFUL).tolist() for _ in count())

        self.faces, self.tries = faces, cache(self._tries)

    def pool(self, question: PoolRoll) -> Rolled:
        faces = tuple(islice(self.faces(question.sides), question.dice))
        return Rolled(faces.count(question.hits_on), faces)

    def check(self, question: CheckRoll) -> Checked:
        if question.group and question.rollers[0].dice == 1:
            # No rule looks at a group's rolls, and a step asks for the same ones round after round.
            passes = 0
            for die, twice, good, needed in self.tries(question):
                passes += (next(die) in good) + (twice and next(die) in good) >= needed
            return Checked(passes >= question.needed)
        rolls = []
        for roller in question.rollers:
            throw = roller.throw(tuple(islice(self.faces(roller.sides), roller.thrown)))
            rolls.append(Throw(roller, None) if roller.fails else throw)
        return question.outcome(rolls)

    def _tries(self, question: CheckRoll) -> list[tuple[Iterator[int], bool, set[int], int]]:
        """Each roller's die, whether it is thrown twice, the faces that pass, and how many must."""
        return [
            (
                self.faces(it.sides),
                it.mode != "normal",
                {n for n in range(1, it.sides + 1) if not it.fails and it.throw((n,)).meets(question.dc)},
                2 if it.mode == "disadvantage" else 1,
            )
            for it in question.rollers
        ]

    def roll(self, question: DiceRoll) -> Rolled:
        dice = parse(question.dice)
        if type(dice) is Dice and dice.keep == dice.count and not (dice.explodes or dice.rerolled):
            total = sum(islice(self.faces(dice.sides), dice.count))
        else:
            total = dice.total(lambda sides: next(self.faces(sides)))
        return Rolled(total if question.at_least is None else max(total, question.at_least))

    def ruling(self, question: Ruling) -> str:
        return question.options[0]

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        return options[:count]
