"""Whole expeditions played by the rules, with seeded dice."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count, islice

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import D20, Checked, CheckRoll, DiceRoll, PoolRoll, Rolled, Ruling, Table
from tenfoot.chance.table import kept_face
from tenfoot.model import commands
from tenfoot.model.events import Event, PatrolChanged
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.model.state import Patrol, Setting, State
from tenfoot.rules import encounters, hazards, lights
from tenfoot.rules.play import Play, pack, unpack
from tenfoot.rules.threat import next_step
from tenfoot.rules.turn import Plan, carry_out, plan_turn, take_turn

BY_ROUND = ("mean_threat", "patrol_chance", "mean_patrols", "mean_creatures")
AT_THE_END = (*BY_ROUND, "mean_fights", "mean_sprung", "mean_torches")
_HANDFUL = 1024


class Trial(Struct, frozen=True):
    """What every run plays: orders, whether in a safe place, and for how many rounds."""

    game: Game
    stretches: list[tuple[Orders, bool, int]]
    fight_rounds: int
    seed: int


class Sums(Struct):
    """Whole numbers, so that batches add up to the same in any order."""

    by_round: NDArray[np.int64]
    at_the_end: list[int]
    squares: list[int]


def play_batch(trial: Trial, batch: int, runs: int) -> Sums:
    table, start = LooseDice(trial.seed, batch), pack(trial.game.state)
    by_round, ends = [], []
    for _ in range(runs):
        run = _Run(trial.game.setting, unpack(start), table, trial.fight_rounds)
        for stretch in trial.stretches:
            run.go(*stretch)
        by_round.append(run.by_round)
        ends.append(run.at_the_end())
    return Sums(
        np.array(by_round, np.int64).sum(axis=0).reshape(-1, len(BY_ROUND)),
        [sum(each) for each in zip(*ends, strict=True)],
        [sum([x * x for x in each]) for each in zip(*ends, strict=True)],
    )


class _Run(Play):
    """A play that keeps counts in place of a log."""

    def __init__(self, setting: Setting, state: State, table: Table, fight_rounds: int) -> None:
        super().__init__(setting, state, table)
        self.fight_rounds, self.lit_before = fight_rounds, state.lights_made
        self.patrols = self.creatures = self.fights = self.sprung = 0
        self.by_round: list[int] = []
        self.plan: Plan | None = None

    def note(self, event: Event) -> None:
        if type(event) is PatrolChanged and event.what == "appears":
            self.patrols += event.groups
            self.creatures += event.patrol.count

    def go(self, orders: Orders, safe: bool, rounds: int) -> None:
        state, site = self.state, self.site
        site.safe, self.plan = safe, None
        clear_way = all(hazard.at_feet is None for hazard in hazards.everywhere(self).values())
        for _ in range(rounds):
            while not state.threat_done:
                next_step(self)
            plan = plan_turn(self, orders) if self.plan is None or "light-out" in state.alerts else self.plan
            # With nothing in the way, the same orders in the same light come to the same plan.
            self.plan = plan if clear_way and orders is state.orders and not state.spent else None
            carry_out(self, orders, plan)
            orders = state.orders
            while state.threat_done:
                # A scout's warning has stopped them, and they go on with the rest of the round.
                take_turn(self, orders, repeated=True)
            if state.alerts:
                self._see_to_alerts()
            self.by_round += site.threat, self.patrols > 0, self.patrols, self.creatures

    def at_the_end(self) -> tuple[int, ...]:
        now = self.site.threat, self.patrols > 0, self.patrols, self.creatures
        return *now, self.fights, self.sprung, self.state.lights_made - self.lit_before

    def _see_to_alerts(self) -> None:
        alerts = self.state.alerts
        if self.fight_rounds:
            # Only those here now: a patrol that the noise brings waits for the next round.
            for patrol in [each for each in self.site.patrols if not each.feet]:
                self._fight(patrol)
        if "light-out" in alerts:
            self.plan = None
            if not any(light.lit for light in self.state.lights):
                lights.light(self, commands.Light(self.party[0].name, from_stock=False))
        self.sprung += "sprung" in alerts
        alerts.clear()

    def _fight(self, patrol: Patrol) -> None:
        self.fights += 1
        encounters.start_fight(self, commands.FightStart(patrol.id))
        for left in reversed(range(self.fight_rounds)):
            encounters.fight_round(self, commands.FightRound(down=0 if left else patrol.count))
        encounters.end_fight(self, commands.FightEnd())


class LooseDice:
    """A table that throws its dice by the handful. With no undo to fear, it keys none of them."""

    def __init__(self, seed: int, batch: int) -> None:
        random = np.random.Generator(np.random.PCG64([abs(seed), seed < 0, batch]))

        @cache
        def faces(sides: int) -> Iterator[int]:
            return chain.from_iterable(random.integers(1, sides + 1, _HANDFUL).tolist() for _ in count())

        self.faces = faces

    def pool(self, question: PoolRoll) -> Rolled:
        faces = tuple(islice(self.faces(question.sides), question.dice))
        return Rolled(faces.count(question.hits_on), faces)

    def check(self, question: CheckRoll) -> Checked:
        rolls, d20 = [], self.faces(20)
        for roller in question.rollers:
            face = next(d20) if roller.mode == "normal" else kept_face(roller, (next(d20), next(d20)))
            rolls.append(D20(roller, None if roller.fails else face + roller.bonus))
        return question.outcome(rolls)

    def roll(self, question: DiceRoll) -> Rolled:
        total = parse(question.dice).total(lambda sides: next(self.faces(sides)))
        return Rolled(total if question.at_least is None else max(total, question.at_least))

    def ruling(self, question: Ruling) -> str:
        return question.options[0]

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        return options[:count]
