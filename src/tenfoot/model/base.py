"""Base classes and bounded field types. The bounds are Tenfoot's stated limits on input."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_THREAT = 999
MAX_SECONDS = 365 * 24 * 3600
MAX_FEET = 10_000_000
Name = Annotated[str, Meta(min_length=1, max_length=100)]
Label = Annotated[str, Meta(max_length=100)]
Text = Annotated[str, Meta(max_length=4000)]
Prose = Annotated[str, Meta(max_length=200_000)]
Notation = Annotated[str, Meta(min_length=1, max_length=200)]
Threat = Annotated[int, Meta(ge=0, le=MAX_THREAT)]
ThreatChange = Annotated[int, Meta(ge=-MAX_THREAT, le=MAX_THREAT)]
Seconds = Annotated[int, Meta(ge=0, le=MAX_SECONDS)]
Duration = Annotated[int, Meta(ge=1, le=MAX_SECONDS)]
TimeOfDay = Annotated[int, Meta(ge=0, lt=86400)]
Feet = Annotated[float, Meta(ge=0, le=MAX_FEET)]
Count = Annotated[int, Meta(ge=0, le=9999)]
Bonus = Annotated[int, Meta(ge=-50, le=50)]
DC = Annotated[int, Meta(ge=0, le=100)]
Sides = Annotated[int, Meta(ge=1, le=1000)]
Chance = Annotated[str, Meta(max_length=20, pattern=r"^([0-9]{1,3} in [1-9][0-9]{0,2}|[0-9]{1,3}%)$")]
Share = Annotated[float, Meta(gt=0, le=1)]

Level = Literal["dark", "dim", "bright"]
Show = Literal["named", "unexplained", "hidden"]
Sense = Literal["sight", "ear", "touch"]
Pace = Literal["cautious", "hurried", "running"]


class Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that never changes."""


class Mutable(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A part of the state. The rules change a private copy of it."""


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The key of a task, light, hazard or place: `Search Room` and `search_room` are `search-room`."""
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


@lru_cache(maxsize=256)
def skill_key(name: str) -> str:
    """The key of a skill: `Thieves' Tools` is `thieves_tools`."""
    return slug(name.replace("'", "").replace("’", "")).replace("-", "_")


def skill_name(skill: str) -> str:
    if skill == "thieves_tools":
        return "Thieves’ Tools"
    return skill.replace("_", " ").title().replace(" Of ", " of ")


def faces_in(chance: str) -> tuple[int, int]:
    """`2 in 6` is 2 faces of 6, and `15%` is 15 of 100."""
    faces, _, sides = chance.removesuffix("%").partition(" in ")
    return int(faces), int(sides or 100)


def chance_text(faces: int, sides: int) -> str:
    return f"{faces}%" if sides == 100 else f"{faces} in {sides}"


def with_article(word: str) -> str:
    return f"{'an' if word.lower().startswith((*'aeiou', 'hour')) else 'a'} {word}"


def the(name: str) -> str:
    """`Covered pit` in the middle of a sentence is `the covered pit`. A proper name is left alone."""
    first, *rest = name.split() or [""]
    common = name if any(word[0].isupper() for word in rest) else name[:1].lower() + name[1:]
    if first.endswith(("'s", "’s")):
        return name
    return common if first.casefold() in ("the", "a", "an") else f"the {common}"
