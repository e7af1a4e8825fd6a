"""Single values as people type them. Each reader returns the value or refuses with what would work."""

import re
import unicodedata
from difflib import get_close_matches
from functools import lru_cache

from tenfoot.chance import notation
from tenfoot.errors import Refused, unknown
from tenfoot.model.base import skill_key, slug
from tenfoot.model.units import parse_area, parse_duration

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SKILLS = (
    *ABILITIES,
    *("acrobatics", "animal_handling", "arcana", "athletics", "deception", "history", "insight"),
    *("initiative", "intimidation", "investigation", "medicine", "nature", "perception", "performance"),
    *("persuasion", "religion", "sleight_of_hand", "stealth", "survival", "thieves_tools"),
)
FEET_IN_A_MILE = 5280

_SHORT_SKILLS = {ability[:3]: ability for ability in ABILITIES} | {"init": "initiative"}
_DASHES = str.maketrans("−–—\u2011", "----")
_CONTROLS = dict.fromkeys({*range(32), *range(127, 160), 0x200B, 0xFEFF} - {9, 10})
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_NUMBER = r"[+-]? ?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}|(?=\.[0-9]))(?:\.[0-9]{1,20})?(?:e[+-]0[0-9])?"
_FEET = r"(?:ft\.?|feet|foot|['’])"
_ROW = re.compile(r"(-?[0-9]{1,10})(?: ?(?:-|to|\.\.) ?(-?[0-9]{1,10})|( ?\+| or more))?")
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "y"), True) | dict.fromkeys(
    ("false", "no", "off", "n"), False
)


def prose(typed: str) -> str:
    return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", typed).translate(_CONTROLS)).strip()


def one_line(typed: str) -> str:
    return " ".join(prose(typed).split())


def key(typed: str) -> str:
    return slug(prose(typed))


def _plain_letters(typed: str) -> str:
    """Full-width letters and digits become the usual ones."""
    return unicodedata.normalize("NFKC", one_line(typed[:300]))


@lru_cache(maxsize=1024)
def field_name(typed: str) -> str:
    """`Min Dice` and `min-dice` are `min_dice`."""
    return skill_key(_plain_letters(typed))


@lru_cache(maxsize=1024)
def skill(typed: str) -> str:
    """Any skill will do, but one slip from a usual skill would count as +0 without a word."""
    name = field_name(re.sub(r"^\w+ \((.+)\)$", r"\1", one_line(typed)[:200]))
    name = _SHORT_SKILLS.get(name, name)
    if name not in SKILLS and get_close_matches(name, SKILLS, n=1, cutoff=0.85):
        raise Refused(unknown("skill", name, SKILLS))
    return name


def listed(typed: str) -> list[str]:
    """The entries of a list that is written without brackets."""
    return [word.strip() for word in re.split("[,;\n]", typed) if word.strip().lower() not in ("", "none")]


def supply(typed: str) -> str:
    return "torches" if key(typed) == "torch" else key(typed)


def _tidy(typed: str) -> str:
    return _plain_letters(typed).lower().translate(_DASHES)


def _not(typed: str, wanted: str, examples: str) -> Refused:
    return Refused(f"“{typed[:60]}” is not {wanted}. Try {examples}.")


def _number(text: str) -> float | None:
    return float(re.sub("[, ]", "", text)) if re.fullmatch(_NUMBER, text) else None


def whole(typed: str) -> int:
    value = _number(_tidy(typed))
    if value is None or value % 1:
        raise _not(typed, "a whole number", "3, +7 or -1")
    return int(value)


def number(typed: str) -> float:
    """`0.5`, `1/2`, `50%` or `half`."""
    top, _, bottom = (
        _tidy(typed).replace("half", "1/2").replace("\u2044", "/").replace("%", "/100").partition("/")
    )
    above, below = _number(top.strip()), _number(bottom.strip() or "1")
    if above is None or not below:
        raise _not(typed, "a number", "0.5, 1/2 or 50%")
    return above / below


def feet(typed: str) -> float:
    found = re.fullmatch(rf"(.*?) ?(?:{_FEET}|(mi|miles?))?", _tidy(typed))
    if not found or (value := _number(found[1])) is None:
        raise _not(typed, "a distance in feet or miles", "30, 30 ft or 2 miles")
    return value * (FEET_IN_A_MILE if found[2] else 1)


def whole_feet(typed: str) -> int:
    value = 0 if _tidy(typed) in ("no", "none", "-") else feet(typed)
    if value % 1:
        raise _not(typed, "a whole number of feet", "30 or 30 ft")
    return int(value)


def dice(typed: str) -> str:
    notation.parse(_tidy(typed))
    return _tidy(typed)


def _has_dice(typed: str) -> bool:
    return bool(re.search("d[0-9%]", _tidy(typed)))


def whole_or_dice(typed: str) -> int | str:
    return dice(typed) if _has_dice(typed) else whole(typed)


def feet_or_dice(typed: str) -> float | str:
    if not _has_dice(typed):
        return feet(typed)
    rolled = re.sub(rf" ?{_FEET}$", "", _tidy(typed))
    return dice(re.sub(r"(.+?) ?miles?$", rf"(\1) x {FEET_IN_A_MILE}", rolled))


def sides(typed: str) -> int:
    if found := re.fullmatch(r"(?:1?d)?([0-9]{1,9}|%)s?", _tidy(typed)):
        return 100 if found[1] == "%" else int(found[1])
    raise _not(typed, "one kind of die", "d6; threat sets how many are rolled")


def seconds(typed: str) -> int:
    """For a key that names the unit, so that a bare number is plain."""
    return parse_duration(typed) if _number(_tidy(typed)) is None else whole(typed)


def area(typed: str) -> float:
    if (value := parse_area(typed) or _number(_tidy(typed))) is None:
        raise _not(typed, "an area", "20x20 or 400 sq ft")
    return value


def yes_or_no(typed: str) -> bool:
    if (value := _YES_OR_NO.get(_tidy(typed))) is None:
        raise _not(typed, "a yes or a no", "true or false")
    return value


def is_row(typed: str) -> bool:
    return _tidy(typed).lstrip("-<>")[:1].isdigit()


def row(typed: str) -> tuple[int, int | None]:
    """The lowest and highest number of `4`, `2-5`, `3+` or `99-00`."""
    if not (found := _ROW.fullmatch(_tidy(typed))):
        raise _not(typed, "a row of a table", "4, 2-5, 3+ or 99-00")
    low, high = (100 if end == "00" else int(end) for end in (found[1], found[2] or found[1]))
    return low, None if found[3] else high
