"""Every way that a rule can go, found by running it with a table that gives each answer in turn."""

from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tenfoot.chance.questions import Checked, CheckRoll, DiceRoll, PoolRoll, Rolled, Ruling
from tenfoot.model.base import MAX_THREAT
from tenfoot.model.events import Noted, PatrolChanged
from tenfoot.odds.dice import distribution, pass_chance
from tenfoot.odds.limits import MAX_BRANCHES, TooMuchWork
from tenfoot.odds.unknown import Unknown, line
from tenfoot.rules.play import Play

THREAT, DRAWN, JUDGED = range(3)
"""The axes: threat, the creatures drawn from a garrison, and the threat that a roll was made with."""

PATROL = "<patrol>"
STOP = "<stop>"

Line = tuple[int, int]
Rule = Callable[[Play, int], object]
"""Given the play, and the threat to judge results at."""


class Pool(NamedTuple):
    """A roll of the pool that came up `hits`. With no `up_to`, the hits are left for the caller to count."""

    sides: int = 6
    up_to: int | None = 0
    dice: Line = (0, 0)
    hits: int = 0


_NO_POOL = Pool()


class Branch(NamedTuple):
    """One way through a rule, for all states from `low` to `high`. Each outcome is a line along an axis."""

    low: tuple[int, ...]
    high: tuple[int, ...]
    pool: Pool
    threat: Line
    drawn: Line
    creatures: Line
    patrols: int
    brings: frozenset[str]


Branches = dict[Branch, float]
"""Each with its chance, apart from that of its pool roll, which differs with the threat."""


def explore(
    play: Play, rule: Rule, labels: Container[str] = (), highest: int = MAX_THREAT, most: int = MAX_BRANCHES
) -> Branches:
    """Run a rule down every branch, for each threat up to the `highest`.

    A branch `brings` patrols, stops, and the notes that are among `labels`.
    """
    table = play.table = _Enumerator([highest, play.rules.garrison or 0, highest])
    threat, drawn, judged = [Unknown(table, axis) for axis in (THREAT, DRAWN, JUDGED)]
    site: Any = play.site
    branches: Branches = {}
    runs = 0
    while table.next_run():
        runs += 1
        site.threat, site.drawn, site.patrols, play.events, play.state.alerts = threat, drawn, [], [], []
        rule(play, judged)  # type: ignore[arg-type]
        # A path with so many forks gives the size of the tree away long before it has been walked.
        if runs + len(table.put_by) > most or table.forks > most**2:
            raise TooMuchWork(f"one step can go more than {most:,} ways")
        branch = _outcome(play, table, labels)
        branches[branch] = branches.get(branch, 0) + table.chance
    return branches


def _outcome(play: Play, table: "_Enumerator", labels: Container[str]) -> Branch:
    patrols = creatures = 0
    brings = {STOP} if "result" in play.state.alerts else set()
    for logged in play.events:
        event = logged.event
        if isinstance(event, PatrolChanged) and event.what == "appears":
            patrols += event.groups
            creatures += event.patrol.count
            brings.add(PATROL)
        elif isinstance(event, Noted) and event.text in labels:
            brings.add(event.text)
    lines = line(play.site.threat, THREAT), line(play.site.drawn, DRAWN), line(creatures, DRAWN)
    return Branch(tuple(table.low), tuple(table.high), table.rolled, *lines, patrols, frozenset(brings))


class _Enumerator:
    """A table that follows a script of choices. Past its end it takes the first, and puts the others by."""

    def __init__(self, high: list[int]) -> None:
        self.put_by: list[tuple[list[int], list[int], list[int]]] = [([], [0] * len(high), high)]

    def next_run(self) -> bool:
        if not self.put_by:
            return False
        self.script, self.low, self.high = self.put_by.pop()
        self.asked, self.forks, self.chance, self.rolled = 0, 1, 1.0, _NO_POOL
        return True

    def at_most(self, axis: int, limit: int) -> bool:
        if self.low[axis] > limit:
            return False
        if self.high[axis] > limit:
            above = self.low[:]
            above[axis] = limit + 1
            self.put_by.append((self.script[:], above, self.high[:]))
            self.high[axis] = limit
        return True

    def pin(self, axis: int) -> int:
        self.at_most(axis, self.low[axis])
        return self.low[axis]

    def _choose(self, options: int) -> int:
        if self.asked == len(self.script):
            self.put_by += [([*self.script, other], self.low[:], self.high[:]) for other in range(1, options)]
            self.script.append(0)
        self.asked, self.forks = self.asked + 1, self.forks * options
        return self.script[self.asked - 1]

    def pool(self, question: PoolRoll) -> Rolled:
        dice = offset, slope = line(question.dice, THREAT)
        up_to = None if question.count_up_to is None else min(question.count_up_to, MAX_THREAT)
        hits = self._choose(min(up_to or 0, offset + slope * self.high[THREAT]) + 1)
        self.rolled = Pool(question.sides, up_to, dice, hits)
        return Rolled(hits)

    def check(self, question: CheckRoll) -> Checked:
        passes = pass_chance(question)
        passed = not self._choose(2)
        self.chance *= passes if passed else 1 - passes
        return Checked(passed, (question.rollers[0].sure_to(passed),))

    def roll(self, question: DiceRoll) -> Rolled:
        totals = _told_apart(question)
        total, chance = totals[self._choose(len(totals))]
        self.chance *= chance
        return Rolled(total)

    def ruling(self, question: Ruling) -> str:
        return question.options[0]

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        return options[:count]


@lru_cache(maxsize=256)
def _told_apart(question: DiceRoll) -> list[tuple[Any, float]]:
    """One total for each set that the rule tells apart. A roll that steers nothing gets its mean."""
    totals = list(distribution(question.dice).items())
    if question.at_least is not None:
        totals = [(max(total, question.at_least), chance) for total, chance in totals]
    if not question.steers:
        return [(sum(total * chance for total, chance in totals), 1.0)]
    cuts = sorted(question.cuts)
    sets: dict[int, tuple[int, float]] = {}
    for total, chance in totals:
        key = bisect_right(cuts, total) if cuts else total
        sets[key] = total, chance + sets.get(key, (total, 0.0))[1]
    return list(sets.values())
