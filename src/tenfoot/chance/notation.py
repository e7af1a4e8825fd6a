"""Dice notation: `2d6 x 10`, `d%`, `4d6kh3`, `1d6! - 1`."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import add, mul
from typing import Literal

from msgspec import Struct

from tenfoot.errors import Refused

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 1000
MAX_TOTAL = 10**9
MAX_EXPLOSIONS = 20

RollDie = Callable[[int], int]
"""Given a die's sides, returns its face."""


class Number(Struct, frozen=True):
    value: int

    def total(self, roll: RollDie) -> int:
        return self.value

    def bounds(self) -> tuple[int, int]:
        return self.value, self.value


class Dice(Struct, frozen=True):
    count: int
    sides: int
    keep: int
    keep_lowest: bool = False
    explodes: bool = False

    def total(self, roll: RollDie) -> int:
        dice = [self._one(roll) for _ in range(self.count)]
        if self.keep < self.count:
            dice = sorted(dice, reverse=not self.keep_lowest)[: self.keep]
        return sum(dice)

    def bounds(self) -> tuple[int, int]:
        return self.keep, self.keep * self.sides * (MAX_EXPLOSIONS + 1 if self.explodes else 1)

    def _one(self, roll: RollDie) -> int:
        total = face = roll(self.sides)
        explosions = MAX_EXPLOSIONS if self.explodes else 0
        while explosions and face == self.sides:
            face = roll(self.sides)
            total += face
            explosions -= 1
        return total


class Operation(Struct, frozen=True):
    """A sum or a product. A difference is a sum whose right side is multiplied by -1."""

    sign: Literal["+", "x"]
    left: "Expression"
    right: "Expression"

    def total(self, roll: RollDie) -> int:
        return OPERATORS[self.sign](self.left.total(roll), self.right.total(roll))

    def bounds(self) -> tuple[int, int]:
        right = self.right.bounds()
        corners = [OPERATORS[self.sign](a, b) for a in self.left.bounds() for b in right]
        return min(corners), max(corners)


Expression = Number | Dice | Operation
OPERATORS: dict[str, Callable[[int, int], int]] = {"+": add, "x": mul}

_TOKEN = re.compile(r"[0-9]*d(?:[0-9]+|%)!?(?:k[hl]?[0-9]*)?!?|[0-9]+|\S")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)(!?)(k[hl]?)?([0-9]*)(!?)")
_SPELLINGS = str.maketrans("*×−–", "xx--")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Read dice notation, or refuse it with the reason."""
    if len(text) > MAX_LENGTH:
        raise Refused(f"A dice expression can be {MAX_LENGTH} characters long at most.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.findall(text.lower().translate(_SPELLINGS))[::-1]
        self.dice = 0

    def whole(self) -> Expression:
        expression = self._sum()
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
        left = self._term()
        while self._take("x"):
            left = Operation("x", left, self._term())
        return left

    def _term(self) -> Expression:
        if self._take("+"):
            return self._term()
        if self._take("-"):
            return Operation("x", Number(-1), self._term())
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise self._unreadable()
            return inner
        token = self.tokens.pop() if self.tokens else ""
        if token.isascii() and token.isdigit():
            return Number(int(token))
        if dice := _DICE.fullmatch(token):
            return self._dice(dice)
        raise self._unreadable()

    def _dice(self, parts: re.Match[str]) -> Dice:
        count = int(parts[1] or 1)
        sides = 100 if parts[2] == "%" else int(parts[2])
        keep = int(parts[5] or 1) if parts[4] else count
        explodes = bool(parts[3] or parts[6])
        self.dice += count
        if count < 1 or self.dice > MAX_DICE:
            raise Refused(f"“{self.text}” rolls {self.dice:,} dice. Roll from 1 to {MAX_DICE:,}.")
        if not 1 <= sides <= MAX_SIDES:
            raise Refused(f"A die has from 1 to {MAX_SIDES:,} sides, not {sides:,}.")
        if explodes and sides == 1:
            raise Refused(f"“{self.text}” would explode for ever. Give the die 2 sides or more.")
        if not 1 <= keep <= count:
            raise Refused(f"“{self.text}” keeps {keep} of {count} dice. Keep from 1 to {count}.")
        return Dice(count, sides, keep, parts[4] == "kl", explodes)

    def _unreadable(self) -> Refused:
        return Refused(f"“{self.text}” is not dice notation. Try 1d6, 2d6 x 10, d%, 4d6kh3 or 1d6! - 1.")
