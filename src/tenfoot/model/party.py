"""The characters, as written in a party file."""

from typing import Annotated

from msgspec import Meta

from tenfoot.model.base import Bonus, Count, Frozen, Label, Level, Name
from tenfoot.model.house_rules import HouseRules

MAX_CHARACTERS = 100

Skills = Annotated[tuple[Name, ...], Meta(max_length=100)]

_WITH_DARKVISION: dict[Level, Level] = {"dark": "dim", "dim": "bright", "bright": "bright"}


class Character(Frozen, frozen=True):
    """Skills are keyed by `skill_key`. A skill's number is the whole bonus."""

    name: Name
    calling: Label = ""
    speed: Annotated[int, Meta(ge=1, le=1000)] = 30
    darkvision: Annotated[int, Meta(ge=0, le=1000)] = 0
    skills: Annotated[dict[Name, Bonus], Meta(max_length=100)] = {}
    expertise: Skills = ()
    advantage: Skills = ()
    disadvantage: Skills = ()

    def bonus(self, skill: str, rules: HouseRules) -> int:
        """The sheet's number for the skill, else for its ability, else +0."""
        return self.skills.get(skill, self.skills.get(rules.abilities.get(skill) or "", 0))


class Party(Frozen, frozen=True):
    """The characters in marching order, and their unlit stock."""

    characters: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=MAX_CHARACTERS)]
    supplies: Annotated[dict[Name, Count], Meta(max_length=100)] = {}
    name: Label = ""


def seen_as(level: Level, darkvision: float, feet_away: float = 0) -> Level:
    """Within its range only, darkvision treats darkness as dim and dim as bright."""
    return _WITH_DARKVISION[level] if darkvision and feet_away <= darkvision else level
