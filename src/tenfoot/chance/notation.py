"""Dice notation: `2d6 x 10`, `d%`, `d66`, `4d6dl1`, `2d6ro1`, `1d6/2`, `1d6! - 1`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import add, floordiv, mul
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1000
MAX_TOTAL = 10**9
MAX_EXPLOSIONS = 20
_MOST_REROLLED = 0.9
_MOST_LISTED = 100_000

RollDie = Callable[[int], int]
"""Given a die's sides, returns its face."""


class Number(Struct, frozen=True):
    value: int

    def total(self, roll: RollDie) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


class Dice(Struct, frozen=True):
    """A first face among `rerolled` is thrown again: `once`, or until it is another."""

    count: int
    sides: int
    keep: int
    keep_lowest: bool = False
    explodes: bool = False
    rerolled: frozenset[int] = frozenset()
    once: bool = False

    def total(self, roll: RollDie) -> int:
        dice = [self._one(roll) for _ in range(self.count)]
        if self.keep < self.count:
            dice = sorted(dice, reverse=not self.keep_lowest)[: self.keep]
        return sum(dice)

    def bounds(self) -> tuple[int, int]:
        faces = self.faces()
        return self.keep * faces[0], self.keep * faces[-1] * (MAX_EXPLOSIONS + 1 if self.explodes else 1)

    def faces(self) -> Sequence[int]:
        """Those that a die can be left showing."""
        every = range(1, self.sides + 1)
        return every if self.once or not self.rerolled else [n for n in every if n not in self.rerolled]

    def _one(self, roll: RollDie) -> int:
        face = roll(self.sides)
        while face in self.rerolled:
            face = roll(self.sides)
            if self.once:
                break
        total, explosions = face, MAX_EXPLOSIONS if self.explodes else 0
        while explosions and face == self.sides:
            face = roll(self.sides)
            total += face
            explosions -= 1
        return total


Sign = Literal["+", "x", "/", "/up", "at least"]


class Operation(Struct, frozen=True):
    """A difference is a sum whose right side is multiplied by -1. `d66` is `1d6 x 10 + 1d6`."""

    sign: Sign
    left: "Expression"
    right: "Expression"

    def total(self, roll: RollDie) -> int:
        return OPERATORS[self.sign](self.left.total(roll), self.right.total(roll))

    def bounds(self) -> tuple[int, int]:
        right = self.right.bounds()
        corners = [OPERATORS[self.sign](a, b) for a in self.left.bounds() for b in right]
        return min(corners), max(corners)


Expression = Number | Dice | Operation
OPERATORS: dict[Sign, Callable[[int, int], int]] = {
    "+": add,
    "x": mul,
    "/": floordiv,
    "/up": lambda a, b: -(-a // b),
    "at least": max,
}


def possible(expression: Expression) -> Sequence[int]:
    """The totals that can come up, lowest first. Where they are too many to list, all within the bounds."""
    if isinstance(expression, Dice) and expression.keep == 1 and not expression.explodes:
        return expression.faces()
    if isinstance(expression, Operation):
        left, right = possible(expression.left), possible(expression.right)
        if len(left) * len(right) <= _MOST_LISTED:
            return sorted({OPERATORS[expression.sign](a, b) for a in left for b in right})
    low, high = expression.bounds()
    return range(low, high + 1)


DIGIT_DICE = re.compile(r"([468])\1{1,3}")
"""The sides of `d66`, `d666` and their like: a die for each digit."""


def as_faces(dice: str, typed: Sequence[int]) -> Sequence[int]:
    """A `d66` is called out as 35, which is a 3 and a 5."""
    is_digits = DIGIT_DICE.fullmatch(dice.strip().lower().removeprefix("1").removeprefix("d"))
    return (
        [int(digit) for digit in str(typed[0])] if is_digits and len(typed) == 1 and typed[0] > 9 else typed
    )


_MODIFIER = r"(!!?)|(k[hl]?|[dp][hl]|d(?=[0-9]))([0-9]*)|(r[or]?)([<>]?=?)([0-9]+)"
_TOKEN = rf"([0-9]*)d([0-9]+|%)((?:{_MODIFIER})*)|[0-9]+|floor|ceil|/up|minimum|\S"
_SPELLINGS = str.maketrans("*×·÷−–—[]", "xxx/---()")
_IN_WORDS = (
    (r"^[/!](?:roll|r) ", ""),
    (r"^[0-9]+ \(([0-9]+d[^()]*)\)$", r"\1"),  # A stat block gives the average first.
    (r"(?<=[0-9]),(?=[0-9]{3}\b)", ""),
    (r"\btimes\b", "x"),
    (r"\bplus\b", "+"),
    (r"\bminus\b", "-"),
    (r"\bdivided by\b", "/"),
    (r",? \(?(k|d)(?:eep|rop) (?:the )?(h|l)(?:igh|ow)(?:est)?(?: ([0-9]+))?\)?", r"\1\2\3"),
    (r"(?<=[0-9]) ?- ?([hl])\b", r"d\1"),
    (r"^1?d20(.*?) (?:with )?adv(?:antage)?$", r"2d20kh\1"),
    (r"^1?d20(.*?) (?:with )?dis(?:adv|advantage)?$", r"2d20kl\1"),
    (r"(?:, | \(| (?=minimum))min(?:imum|\.)?(?: of)? ([0-9]+)\)?$", r" minimum \1"),
    (r",? (\()?round(?:ed|ing)? down(?(1)\))", ""),
    (r"/([^/]*?),? (\()?round(?:ed|ing)? up(?(2)\))", r"/up\1"),
)


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read dice notation, or refuse it with the reason."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"A dice expression can be {MAX_LENGTH} characters long at most.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        typed = " ".join(text.lower().translate(_SPELLINGS).split())
        # Compiling these takes longer than the rest of a command, and most dice have no words in them.
        for words, notation in _IN_WORDS if typed.strip("0123456789dx+- ") else ():
            typed = re.sub(words, notation, typed)
        self.tokens = [token[0] for token in re.finditer(_TOKEN, typed)][::-1]
        self.dice = 0

    def whole(self) -> Expression:
        expression = self._sum()
        if self._take("minimum"):
            expression = Operation("at least", expression, self._term())
        if self.tokens:
            raise self._unreadable()
        if max(map(abs, expression.bounds())) > MAX_TOTAL:
            raise Refused(f"“{self.text}” could pass {MAX_TOTAL:,}. Use smaller numbers.")
        return expression

    def _take(self, token: str) -> bool:
        found = self.tokens[-1:] == [token]
        if found:
            self.tokens.pop()
        return found

    def _sum(self) -> Expression:
        left = self._product()
        while self.tokens[-1:] in (["+"], ["-"]):
            left = Operation("+", left, self._product())
        return left

    def _product(self) -> Expression:
        # The sign is applied last, so that `-1d6/2` takes away what `1d6/2` would add.
        if self._take("-"):
            return Operation("x", Number(-1), self._product())
        left = self._term()
        while True:
            if self._take("x"):
                left = Operation("x", left, self._term())
            elif self._take("/"):
                left = self._divided("/", left)
            elif self._take("/up"):
                left = self._divided("/up", left)
            else:
                return left

    def _divided(self, sign: Sign, left: Expression) -> Expression:
        right = self._term()
        low, high = right.bounds()
        if low <= 0 <= high:
            raise Refused(f"“{self.text}” could divide by 0. Divide by a number, as in 1d6/2.")
        if isinstance(left, Number) and low == high and left.value % low and self.tokens:
            raise Refused(f"In “{self.text}” the fraction would be rounded first. Divide last, as in 1d6/2.")
        return Operation(sign, left, right)

    def _term(self) -> Expression:
        if self._take("+"):
            return self._term()
        if self._take("-"):
            return Operation("x", Number(-1), self._term())
        if self._take("floor"):
            return self._term()
        if self._take("ceil"):
            inner = self._term()
            if not (isinstance(inner, Operation) and inner.sign == "/"):
                raise Refused(f"In “{self.text}”, put just the division inside ceil, as in ceil(1d6/2) + 1.")
            return Operation("/up", inner.left, inner.right)
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise self._unreadable()
            return inner
        token = self.tokens.pop() if self.tokens else ""
        if token.isascii() and token.isdigit():
            return Number(int(token))
        if not ((dice := re.fullmatch(_TOKEN, token)) and dice[2]):
            raise self._unreadable()
        count = int(dice[1] or 1)
        if DIGIT_DICE.fullmatch(dice[2]):
            return self._digits(count, dice[2], dice[3])
        return self._dice(count, 100 if dice[2] in ("%", "00") else int(dice[2]), dice[3])

    def _digits(self, count: int, digits: str, modifiers: str) -> Expression:
        if count != 1 or modifiers:
            raise Refused(
                f"d{digits} is a d{digits[0]} for each digit. Roll it alone, or add: d{digits} + d{digits}."
            )
        total: Expression = self._dice(1, int(digits[0]), "")
        for digit in digits[1:]:
            total = Operation("+", Operation("x", total, Number(10)), self._dice(1, int(digit), ""))
        return total

    def _dice(self, count: int, sides: int, modifiers: str) -> Dice:
        self.dice += count
        if count < 1 or self.dice > MAX_DICE:
            raise Refused(f"“{self.text}” rolls {self.dice:,} dice. Roll from 1 to {MAX_DICE:,}.")
        if not 1 <= sides <= MAX_SIDES:
            raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
        dice = Dice(count, sides, count)
        for explodes, which, number, reroll, compared, face in re.findall(_MODIFIER, modifiers):
            if explodes:
                dice = replace(dice, explodes=True)
            elif which:
                dice = self._keeping(dice, which, int(number or 1))
            else:
                dice = self._rerolling(dice, reroll, compared, int(face))
        if dice.explodes and sides == 1:
            raise Refused(f"“{self.text}” would explode for ever. Give the die 2 sides or more.")
        if dice.explodes and dice.rerolled:
            raise Refused(f"“{self.text}” both rerolls and explodes, and either could come first. Use one.")
        return dice

    def _keeping(self, dice: Dice, which: str, number: int) -> Dice:
        if dice.keep < dice.count:
            raise Refused(f"“{self.text}” keeps or drops twice. Do it once, as in 4d6dl1.")
        keeps = which.startswith("k")
        keep = number if keeps else dice.count - number
        if not 1 <= keep <= dice.count:
            raise Refused(
                f"“{self.text}” keeps {max(keep, 0)} of {dice.count} dice. Keep from 1 to {dice.count}."
            )
        return replace(dice, keep=keep, keep_lowest=which.endswith("l" if keeps else "h"))

    def _rerolling(self, dice: Dice, how: str, compared: str, face: int) -> Dice:
        if how == "r":
            raise Refused(
                f"Dice tools differ on the r in “{self.text}”. "
                f"Write ro{compared}{face} to reroll once, or rr{compared}{face} to keep rerolling."
            )
        if (compared, face) == ("<", 2):
            raise Refused(f"Dice tools differ on whether <2 takes in the 2. Write {how}1 or {how}<=2.")
        named = {
            each
            for each in range(1, dice.sides + 1)
            if {-1: "<", 0: "=", 1: ">"}[(each > face) - (each < face)] in (compared or "=")
        }
        if not named:
            raise Refused(f"“{self.text}” rerolls no face of a d{dice.sides}. Pick from 1 to {dice.sides}.")
        if dice.rerolled and dice.once != (how == "ro"):
            raise Refused(f"“{self.text}” mixes ro and rr. Use one.")
        if how == "rr" and len(dice.rerolled | named) > dice.sides * _MOST_REROLLED:
            raise Refused(f"“{self.text}” could be rerolled almost for ever. Reroll fewer faces.")
        return replace(dice, rerolled=dice.rerolled | named, once=how == "ro")

    def _unreadable(self) -> Refused:
        return Refused(
            f"“{self.text}” is not dice notation. Try 1d6, 2d6 x 10, d%, d66, 4d6dl1, 1d6/2 or 1d6! - 1."
        )


def die_with(sides: int) -> str:
    """A leading zero keeps 66 sides from being read as two dice."""
    return f"1d0{sides}" if DIGIT_DICE.fullmatch(str(sides)) else f"1d{sides}"
