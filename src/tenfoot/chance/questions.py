"""What the rules ask of chance. A rule never rolls: it asks an `Answerer`, and only what it needs to know."""

from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

DM = "DM"
"""The roller of everything that no character rolls."""

FOR_THE_PARTY = "for the party"
"""The note on a roll that one character makes for their side."""

_FAR_OFF = 1000

Mode = Literal["normal", "advantage", "disadvantage"]


class _Value(Struct, frozen=True, omit_defaults=True, gc=False):
    pass


class PoolRoll(_Value, frozen=True, tag_field="kind", tag="pool"):
    """How many of the dice show `hits_on`? Counts past `count_up_to` all lead to the same result."""

    dice: int
    sides: int = 6
    hits_on: int = 6
    count_up_to: int | None = None


class Roller(_Value, frozen=True):
    """One roller's die, with the reasons for each edge. One who `fails` outright does not roll.

    The die and the bonus must reach the DC. With a `chance`, the die must show that or less instead.
    Some games add up several `dice`.
    """

    name: str
    bonus: int = 0
    advantage: tuple[str, ...] = ()
    disadvantage: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    fails: bool = False
    sides: int = 20
    chance: int | None = None
    dice: int = 1

    @property
    def thrown(self) -> int:
        """Either edge adds a die."""
        return self.dice + (self.mode != "normal")

    def throw(self, faces: tuple[int, ...]) -> "Throw":
        """An extra die drops the worst face, or with disadvantage the best."""
        if len(faces) == self.dice:
            return Throw(self, sum(faces) + self.bonus, faces)
        drop = min if (self.mode == "disadvantage") != (self.chance is None) else max
        return Throw(self, sum(faces) - drop(faces) + self.bonus, faces)

    def sure_to(self, passes: bool) -> "Throw":
        """A result that passes or fails whatever is needed, for those who only follow what it leads to."""
        return Throw(self, _FAR_OFF if passes == (self.chance is None) else -_FAR_OFF)

    @property
    def mode(self) -> Mode:
        """Any advantage and any disadvantage cancel, however many sources each has."""
        if self.advantage:
            return "normal" if self.disadvantage else "advantage"
        return "disadvantage" if self.disadvantage else "normal"


class CheckRoll(_Value, frozen=True, tag_field="kind", tag="check"):
    """Do at least `needed` of the rollers meet their DC or chance? Players are not told of a `secret` one.

    An `unasked` one is always rolled automatically, because a pause for it would give a secret away.
    """

    skill: str
    rollers: tuple[Roller, ...]
    dc: int | None
    needed: int = 1
    group: bool = False
    about: str = ""
    secret: bool = False
    unasked: bool = False

    @property
    def is_judged(self) -> bool:
        """Whether it can be passed or failed. Initiative cannot."""
        return self.dc is not None or any(roller.chance is not None for roller in self.rollers)

    def outcome(self, rolls: "Sequence[Throw]") -> "Checked":
        return Checked(sum([roll.meets(self.dc) for roll in rolls]) >= self.needed, tuple(rolls))


class DiceRoll(_Value, frozen=True, tag_field="kind", tag="roll"):
    """What do the dice total?

    The odds need not branch on a roll that `steers` nothing, nor between totals that no `cuts` divide.
    """

    dice: str
    about: str
    who: str = DM
    steers: bool = True
    cuts: tuple[int, ...] = ()
    at_least: int | None = None


class Ruling(_Value, frozen=True, tag_field="kind", tag="ruling"):
    """A call that only the DM can make. The first option is the usual one."""

    text: str
    options: tuple[str, ...]


Question = PoolRoll | CheckRoll | DiceRoll | Ruling


class Rolled(_Value, frozen=True):
    """A count of hits or a total, with the faces where they are known."""

    value: int
    faces: tuple[int, ...] = ()


class Throw(_Value, frozen=True):
    """One roller's result. There is no total for one who failed outright."""

    roller: Roller
    total: int | None
    faces: tuple[int, ...] = ()

    def meets(self, dc: int | None) -> bool:
        if self.total is None:
            return False
        chance = self.roller.chance
        return (dc is None or self.total >= dc) if chance is None else self.total <= chance


class Checked(_Value, frozen=True):
    passed: bool
    rolls: tuple[Throw, ...] = ()


class Answerer(Protocol):
    """Whoever answers: seeded dice, people with real dice, or the odds."""

    def pool(self, question: PoolRoll) -> Rolled: ...

    def check(self, question: CheckRoll) -> Checked: ...

    def roll(self, question: DiceRoll) -> Rolled: ...

    def ruling(self, question: Ruling) -> str: ...

    def pick(self, options: Sequence[str], count: int) -> Sequence[str]:
        """Different options at random. This steers nothing, and nobody is ever asked for it."""
