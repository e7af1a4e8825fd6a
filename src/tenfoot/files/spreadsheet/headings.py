"""What a heading says that its column holds."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from tenfoot.files import values

SUPPLIES = ("torches", "oil", "rations", "candles")
DISTANCES = ("speed", "darkvision")
CHANCES = ("listen", "search", "force_door", "hide", "open_locks", "remove_traps")


class Meaning(NamedTuple):
    """`form` is a unit, or `score`, `modifier` or `passive`. Of two columns for a key, the lower `rank` wins.

    With no `key` the column is skipped, and `form` may say why.
    """

    key: str = ""
    form: str = ""
    rank: int = 0


_KEYS = {
    **{key: key for key in ("name", "calling", "skills", "expertise", "advantage", "disadvantage")},
    **{key: key for key in (*DISTANCES, *SUPPLIES, *values.SKILLS)},
    **values.SHORT_SKILLS,
    **dict.fromkeys(("character", "characters", "char", "pc", "pcs", "hero", "adventurer", "names"), "name"),
    **dict.fromkeys(("character_name", "char_name", "pc_name", "player_character", "party_member"), "name"),
    **dict.fromkeys(("class", "classes", "class_level", "class_and_level"), "calling"),
    **dict.fromkeys(("movement", "move", "mv", "spd", "walk", "walking", "movement_rate"), "speed"),
    **dict.fromkeys(("walk_speed", "walking_speed", "movement_speed", "move_speed", "base_speed"), "speed"),
    **dict.fromkeys(("dark_vision", "darkvision_range", "infravision"), "darkvision"),
    **dict.fromkeys(("thief_tools", "thiefs_tools", "thieves_tool"), "thieves_tools"),
    **{"torch": "torches", "ration": "rations", "candle": "candles", "lamp_oil": "oil", "lantern_oil": "oil"},
}
_FORMS = {
    **dict.fromkeys(("mod", "modifier", "bonus", "check", "total", "skill"), "modifier"),
    **dict.fromkeys(("passive", "pass"), "passive"),
    "score": "score",
}
_COUNTED_IN = (
    "days",
    "day",
    "flasks",
    "flask",
    "pints",
    "pint",
    "count",
    "qty",
    "number",
    "no",
    "of",
    "left",
)
_SAVES = {"save", "saves", "saving", "sv", "st"}
_USUAL_BUT_UNUSED = {"player", "hp", "max_hp", "ac", "level", "race", "species", "notes", "xp", "gold", "gp"}


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", values.field_name(heading[:200]))


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning:
    """Every word must be understood: `Speed (fly)` is not the speed, nor is `Dex (save)` Dexterity."""
    words = _words(heading)
    if (name := "_".join(words)) in (*CHANCES, *values.CHANCE_NAMES):
        return Meaning(values.chance_skill(name))
    if key := _key(words):
        # Beside a Character column, Name is the player's.
        return Meaning(key, rank=int(words == ["name"] or (key == "speed" and words != ["speed"])))
    if _SAVES & set(words):
        return Meaning(form="a saving throw")
    if (key := _key([word for word in words if word not in _COUNTED_IN])) in SUPPLIES:
        return Meaning(key)
    measured = [word for word in words if word not in ("in", "per", "round")]
    units = [word for word in measured if word in values.FEET_IN]
    if len(units) == 1 and (key := _key([word for word in measured if word not in units])) in DISTANCES:
        return Meaning(key, units[0], int(values.FEET_IN[units[0]] != 1))
    return _skill(words)


def _skill(words: list[str]) -> Meaning:
    forms = {_FORMS[word] for word in words if word in _FORMS}
    rest = [word for word in words if word not in _FORMS]
    key = _key(rest) or _key([word for word in rest if _KEYS.get(word) not in values.ABILITIES])
    if key not in values.SKILLS:
        return Meaning()
    if "passive" in forms or (forms == {"score"} and key not in values.ABILITIES):
        return Meaning(key, "passive", 1) if "passive" in forms else Meaning(key)
    if key not in values.ABILITIES or len(forms) != 1:
        return Meaning(key)
    return Meaning(key, "score", 1) if "score" in forms else Meaning(key, "modifier", -1)


def _key(words: list[str]) -> str:
    """A skill may be cut short, as in `Perc`."""
    name = "_".join(words)
    begun = [skill for skill in values.SKILLS if len(name) >= 4 and skill.startswith(name)]
    return _KEYS.get(name, begun[0] if len(begun) == 1 and name != "animal" else "")


def is_usual(heading: str) -> bool:
    return meaning(heading) != Meaning() or "_".join(_words(heading)) in _USUAL_BUT_UNUSED


def slip_for(heading: str) -> str | None:
    """The key that an unknown heading is a slip of the keyboard away from."""
    name = "_".join(_words(heading))
    near = [
        key for key in dict.fromkeys(_KEYS.values()) if key[0] == name[:1] and abs(len(key) - len(name)) < 2
    ]
    return next(iter(get_close_matches(name, near, n=1, cutoff=0.85)), None)
