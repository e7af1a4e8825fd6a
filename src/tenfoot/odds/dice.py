"""The chances of dice: an expression's totals, a pool's hits and a check's success."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tenfoot.chance.notation import MAX_EXPLOSIONS, OPERATORS, Dice, Expression, Number, parse
from tenfoot.chance.questions import CheckRoll, Roller
from tenfoot.odds.limits import MAX_TOTALS, NotExact

Floats = NDArray[np.float64]

_MAX_PAIRS = 1_000_000
_MAX_KEEPING = 20_000_000


class TooManyTotals(NotExact):
    """The dice can be rolled, but their exact odds would take too long."""

    cause = "a roll can fall in too many ways for exact ones"


def distribution(dice: str) -> dict[int, float]:
    """The chance of each total of a dice expression, lowest first."""
    try:
        return dict(sorted(_totals(parse(dice)).items()))
    except TooManyTotals:
        raise TooManyTotals(
            f"“{dice}” can fall in too many ways for exact odds. Use fewer or smaller dice, or `simulate`."
        ) from None


def _totals(expression: Expression) -> dict[int, float]:
    if isinstance(expression, Number):
        return {expression.value: 1.0}
    if isinstance(expression, Dice):
        if expression.bounds()[1] > MAX_TOTALS:
            raise TooManyTotals
        return _kept(expression) if expression.keep < expression.count else _summed(expression)
    left, right = _totals(expression.left), _totals(expression.right)
    if len(left) * len(right) > _MAX_PAIRS:
        raise TooManyTotals
    totals: dict[int, float] = defaultdict(float)
    combine = OPERATORS[expression.sign]
    for a, chance_of_a in left.items():
        for b, chance_of_b in right.items():
            totals[combine(a, b)] += chance_of_a * chance_of_b
    return totals


def _ways(dice: Dice) -> dict[int, int]:
    """The weight of each total of one die."""
    if dice.explodes:
        # A top face is never a total, except on the last throw allowed.
        return {
            throw * dice.sides + face: dice.sides ** (MAX_EXPLOSIONS - throw)
            for throw in range(MAX_EXPLOSIONS + 1)
            for face in range(1, dice.sides + (throw == MAX_EXPLOSIONS))
        }
    again = len(dice.rerolled) if dice.once else 0
    return {face: again + (0 if face in dice.rerolled else dice.sides) for face in dice.faces()}


def _summed(dice: Dice) -> dict[int, float]:
    ways = _ways(dice)
    every = sum(ways.values())
    die = [ways.get(total, 0) / every for total in range(max(ways) + 1)]
    chances = die
    for _ in range(dice.count - 1):
        chances = np.convolve(chances, die).tolist()
    return {total: chance for total, chance in enumerate(chances) if chance}


def _kept(dice: Dice) -> dict[int, float]:
    highest = dice.bounds()[1]
    if highest * (highest // dice.keep) * dice.keep * dice.count > _MAX_KEEPING:
        raise TooManyTotals
    import icepool  # type: ignore[import-untyped]

    die = icepool.Die(_ways(dice)).simplify()
    kept = die.lowest(dice.count, dice.keep) if dice.keep_lowest else die.highest(dice.count, dice.keep)
    return {total: ways / kept.denominator() for total, ways in kept.items()}


@lru_cache(maxsize=4)
def hit_chances(sides: int, up_to: int, most_dice: int) -> Floats:
    """`[hits, dice]` is the chance of so many hits. The last row stands for `up_to` or more."""
    dice, hits = np.arange(most_dice + 1.0), np.arange(up_to + 1.0)[:, None]
    if sides == 1:
        chances: Floats = (dice == hits).astype(np.float64)
    else:
        # Each row is the one above times (dice - hits + 1) / (hits * (sides - 1)).
        ratios = np.maximum(dice - hits + 1, 0) / np.maximum(hits * (sides - 1), 1)
        ratios[0] = (1 - 1 / sides) ** dice
        chances = np.cumprod(ratios, axis=0)
    chances[up_to, up_to + 1 :] = np.maximum(1 - chances[:up_to, up_to + 1 :].sum(axis=0), 0)
    return chances


@lru_cache(maxsize=256)
def pass_chance(question: CheckRoll) -> float:
    """The chance that enough of the rollers pass."""
    passing = [1.0]
    for roller in question.rollers:
        one = _meets_chance(roller, question.dc)
        passing = [
            same * (1 - one) + fewer * one for same, fewer in zip([*passing, 0], [0, *passing], strict=True)
        ]
    return min(1.0, sum(passing[question.needed :]))


def _meets_chance(roller: Roller, dc: int | None) -> float:
    if roller.fails:
        return 0.0
    if roller.dice > 1:
        kept = Dice(roller.thrown, roller.sides, roller.dice, keep_lowest=roller.mode == "disadvantage")
        return sum(it for total, it in _totals(kept).items() if dc is None or total + roller.bonus >= dc)
    worst_first = range(1, roller.sides + 1)[:: 1 if roller.chance is None else -1]
    once = 1 - bisect_left(worst_first, True, key=lambda face: roller.throw((face,)).meets(dc)) / roller.sides
    return {"normal": once, "advantage": 1 - (1 - once) ** 2, "disadvantage": once**2}[roller.mode]
