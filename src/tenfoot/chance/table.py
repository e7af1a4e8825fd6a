"""The table in play: keyed dice for those on automatic, typed answers for those with real dice."""

import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice

from msgspec import Struct

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import (
    DM,
    Checked,
    CheckRoll,
    DiceRoll,
    PoolRoll,
    Question,
    Rolled,
    Ruling,
    Throw,
)
from tenfoot.hashing import blake2b

_SIXTEEN_NUMBERS = struct.Struct("<16I")


class Cup(Struct, omit_defaults=True):
    """All that decides the automatic dice, and who rolls real ones.

    A face follows from the seed, the round, the roll's purpose, how often that purpose has come up this
    round, and the die's place. So an undo never grants a reroll, and one more die leaves the others alone.
    """

    seed: int
    round: int = 0
    rerolls: int = 0
    used: dict[str, int] = {}
    real_dice: bool = False
    real_dice_for: dict[str, bool] = {}

    def next_round(self) -> None:
        self.round += 1
        self.used.clear()

    def is_real(self, who: str) -> bool:
        return self.real_dice_for.get(who, self.real_dice)

    def key(self, purpose: str) -> str:
        occurrence = self.used[purpose] = self.used.get(purpose, 0) + 1
        return f"{self.round}/{purpose}/{occurrence}"

    def numbers(self, key: str) -> Iterator[int]:
        for block in count():
            text = f"{self.seed}/{self.rerolls}/{key}/{block}"
            yield from _SIXTEEN_NUMBERS.unpack(blake2b(text.encode()).digest())

    def faces(self, key: str, dice: int, sides: int) -> tuple[int, ...]:
        return tuple([number % sides + 1 for number in islice(self.numbers(key), dice)])


Typed = Rolled | str | None
"""A typed answer: dice, the word of a ruling, or None for “roll it for me”."""


class Asked(Struct, frozen=True, omit_defaults=True):
    """A question that waits on people. `owed` maps each of them to the slot that their answer goes in.

    A slot spells out the question, so an answer is ignored once its question has changed.
    """

    question: Question
    owed: dict[str, str]
    rolls: tuple[Throw, ...] = ()


class Unanswered(Exception):
    """Stops the rules where an answer is missing. They run again once it has come."""

    def __init__(self, asked: Asked) -> None:
        self.asked = asked


class PlayTable:
    def __init__(self, cup: Cup, answers: Mapping[str, Typed]) -> None:
        self.cup = cup
        self.answers = answers

    def pool(self, question: PoolRoll) -> Rolled:
        key = self.cup.key("pool")
        if typed := self._typed(question, DM, f"{key}/{question.dice}d{question.sides}/{question.hits_on}"):
            return typed
        faces = self.cup.faces(key, question.dice, question.sides)
        return Rolled(faces.count(question.hits_on), faces)

    def roll(self, question: DiceRoll) -> Rolled:
        key = self.cup.key(f"{question.who}/{question.about}")
        lowest, highest = parse(question.dice).bounds()
        typed = self._typed(question, question.who, f"{key}/{question.dice}") if lowest < highest else None
        rolled = typed or self._throw(key, question)
        if question.at_least is not None and rolled.value < question.at_least:
            return Rolled(question.at_least, rolled.faces)
        return rolled

    def check(self, question: CheckRoll) -> Checked:
        rolls, owed = [], {}
        # Asking a player for a secret roll would give it away, so it is typed only if the DM rolls real dice.
        asks = not question.unasked and (not question.secret or self.cup.is_real(DM))
        for roller in question.rollers:
            key = self.cup.key(f"{roller.name}/{question.skill}/{question.about}/{question.secret}")
            slot = f"{key}/{roller.bonus}/{roller.mode}" + (
                "" if roller.chance is None else f"/d{roller.sides}"
            )
            typed = self.answers.get(slot)
            if roller.fails:
                rolls.append(Throw(roller, None))
            elif isinstance(typed, Rolled):
                rolls.append(Throw(roller, typed.value, typed.faces))
            elif asks and slot not in self.answers and self.cup.is_real(roller.name):
                owed[roller.name] = slot
            else:
                rolls.append(roller.throw(self.cup.faces(key, roller.thrown, roller.sides)))
        if owed:
            raise Unanswered(Asked(question, owed, tuple(rolls)))
        return question.outcome(rolls)

    def ruling(self, question: Ruling) -> str:
        slot = self.cup.key(question.text)
        word = self.answers.get(slot)
        if not isinstance(word, str):
            raise Unanswered(Asked(question, {DM: slot}))
        return word

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        ranked = sorted(zip(self.cup.numbers(self.cup.key("pick")), options, strict=False))
        return [option for _, option in ranked[:count]]

    def _typed(self, question: Question, who: str, slot: str) -> Rolled | None:
        if slot not in self.answers and self.cup.is_real(who):
            raise Unanswered(Asked(question, {who: slot}))
        typed = self.answers.get(slot)
        return typed if isinstance(typed, Rolled) else None

    def _throw(self, key: str, question: DiceRoll) -> Rolled:
        numbers, faces = self.cup.numbers(key), []

        def die(sides: int) -> int:
            faces.append(next(numbers) % sides + 1)
            return faces[-1]

        total = parse(question.dice).total(die)
        return Rolled(total, tuple(faces))
