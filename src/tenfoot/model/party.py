"""The characters, as written in a party file."""

from operator import truediv
from typing import Annotated

from msgspec import Meta

from tenfoot.model.base import Bonus, Chance, Count, Frozen, Label, Level, Name, faces_in
from tenfoot.model.house_rules import HouseRules

MAX_CHARACTERS = 100
_TOO_FAST = 60

Skills = Annotated[tuple[Name, ...], Meta(max_length=100)]

_WITH_DARKVISION: dict[Level, Level] = {"dark": "dim", "dim": "bright", "bright": "bright"}


class Character(Frozen, frozen=True):
    """Skills are keyed by `skill_key`. A skill's number is the whole bonus.

    `chances` and `move` are for the games that use them.
    """

    name: Name
    calling: Label = ""
    speed: Annotated[int, Meta(ge=1, le=1000)] = 30
    darkvision: Annotated[int, Meta(ge=0, le=1000)] = 0
    skills: Annotated[dict[Name, Bonus], Meta(max_length=100)] = {}
    expertise: Skills = ()
    advantage: Skills = ()
    disadvantage: Skills = ()
    chances: Annotated[dict[Name, Chance], Meta(max_length=100)] = {}
    move: Annotated[int, Meta(ge=1, le=100_000)] | None = None

    def bonus(self, skill: str, rules: HouseRules) -> int:
        """The sheet's number for the skill, else for its ability (or the other way about), else +0."""
        ability = rules.abilities.get(skill) or ""
        first, second = (ability, skill) if rules.checks.abilities_only else (skill, ability)
        return self.skills.get(first, self.skills.get(second, 0))

    def chance(self, skill: str, rules: HouseRules) -> str | None:
        """The sheet's own, else the game's, else the game's first. None in a game of DCs."""
        usual = rules.checks.chances
        return self.chances.get(skill) or usual.get(skill) or next(iter(usual.values())) if usual else None

    def knack(self, skill: str, rules: HouseRules) -> float:
        """Higher for whoever is better at it, whichever way the game rolls."""
        chance = self.chance(skill, rules)
        return truediv(*faces_in(chance)) if chance else self.bonus(skill, rules)

    def move_feet(self, rules: HouseRules) -> float:
        """In a game with a long move, a very high speed can only have been meant as that."""
        if (rate := rules.movement.rate) is None:
            return self.speed
        return self.move or (self.speed if min(self.speed, rate) >= _TOO_FAST else rate)


class Party(Frozen, frozen=True):
    """The characters in marching order, and their unlit stock."""

    characters: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]
    supplies: Annotated[dict[Name, Count], Meta(max_length=100)] = {}
    name: Label = ""


def seen_as(level: Level, darkvision: float) -> Level:
    """Darkvision treats darkness as dim and dim as bright."""
    return _WITH_DARKVISION[level] if darkvision else level
