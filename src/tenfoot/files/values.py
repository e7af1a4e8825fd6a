"""Single values as people type them. Each reader returns the value or refuses with what would work."""

import re
import unicodedata
from collections.abc import Container
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from itertools import count, pairwise

from tenfoot.chance import notation
from tenfoot.errors import Refused, unknown
from tenfoot.model.base import chance_text, skill_key, slug
from tenfoot.model.contents import bare_number
from tenfoot.model.house_rules import AS_WRITTEN
from tenfoot.model.units import MILE, parse_area, parse_duration

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SKILLS = (*ABILITIES, *sorted(AS_WRITTEN.abilities))
BULLET = r"[•◦▪▫‣●○■·\u2043\uf0b7]|[-–—](?!-|d?[0-9])|[-–—*+] |[0-9]{1,3}[.)] "
LONGEST_SIDE = 30_000
FEET_IN: dict[str, float] = {
    **dict.fromkeys(("ft", "feet", "foot", "'", "’"), 1),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3),
    # Rule books in metres call a 5 ft square 1.5 m.
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 5 / 1.5),
    **dict.fromkeys(("sq", "square", "squares"), 5),
    **dict.fromkeys(("mi", "mile", "miles"), MILE),
    **dict.fromkeys(("km", "kilometre", "kilometres", "kilometer", "kilometers"), MILE / 1.5),
}

SHORT_SKILLS = {ability[:3]: ability for ability in ABILITIES} | {"init": "initiative"}
_QUOTED = re.compile(r"[\"“][^\"“”\n]*[\"”]")
_ENTRY = re.compile(rf"(?:{_QUOTED.pattern}|[^,;\n\t\uff0c、])+")
_AND = re.compile(" (?:and|&) ", re.IGNORECASE)
_DASHES = str.maketrans("−–—\u2011", "----")
_CONTROLS = dict.fromkeys({*range(32), *range(127, 160), 0x200B, 0xFEFF} - {9, 10})
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_NUMBER = r"[+-]? ?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12}|(?=\.[0-9]))(?:\.[0-9]{1,20})?(?:e[+-]0[0-9])?"
_DISTANCE = re.compile(rf"(.*?) ?(?:({'|'.join(FEET_IN)})\.?)?")
_END = "(-?[0-9]{1,10})"
_ROW = re.compile(rf"{_END}(?: ?(?:--?|to|through|\.\.\.?) ?{_END})?")
_ROW_LIST = re.compile(r" ?(?:,? or|,? and|[,/&]) ?")
_OPEN_ROWS = (
    (rf"{_END} ?(?:\+|(?:or|and|&) (?:more|higher|greater|above|over|up|better))", 0, None),
    (rf"(?:>=|≥|at least) ?{_END}", 0, None),
    (rf"(?:>|over|above|more than) ?{_END}", 1, None),
    (rf"{_END} ?(?:-|(?:or|and|&) (?:less|lower|fewer|below|under|worse))", None, 0),
    (rf"(?:<=|≤|up to|at most) ?{_END}", None, 0),
    (rf"(?:<|under|below|less than) ?{_END}", None, -1),
)
"""Each way to write a row with one end, and what to add to its number for the low or the high end."""
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "y"), True) | dict.fromkeys(
    ("false", "no", "off", "n"), False
)


def prose(typed: str) -> str:
    return unicodedata.normalize("NFC", _COLOUR_CODE.sub("", typed).translate(_CONTROLS)).strip()


def one_line(typed: str) -> str:
    return " ".join(prose(typed).split())


def key(typed: str) -> str:
    return slug(prose(typed))


def free_key(wanted: str, taken: Container[str]) -> str:
    """`pit`, or else `pit-2` and so on."""
    keys = (wanted[:90] + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(key for key in keys if key not in taken)


def _plain_letters(typed: str) -> str:
    """Full-width letters and digits become the usual ones."""
    return unicodedata.normalize("NFKC", one_line(typed[:300]))


def choice(typed: str) -> str:
    return slug(_plain_letters(typed).removesuffix("."))


@lru_cache(maxsize=1024)
def field_name(typed: str) -> str:
    """`Min Dice` and `min-dice` are `min_dice`."""
    return skill_key(_plain_letters(typed))


@lru_cache(maxsize=1024)
def skill(typed: str) -> str:
    """Any skill will do, but one slip from a usual skill would count as +0 without a word."""
    parts = [field_name(part) for part in one_line(typed)[:200].rstrip(".").removesuffix(")").split(" (", 1)]
    parts = [SHORT_SKILLS.get(part, part) for part in parts]
    # `Dexterity (Stealth)` and `Stealth (Dex)` are Stealth, but `Dex (save)` is a thing of its own.
    own = [part for part in parts if part not in ABILITIES]
    name = own[0] if len(own) == 1 and own[0] not in ("save", "saving_throw") else "_".join(parts)
    if (
        name not in SKILLS
        and not name.endswith("_save")
        and get_close_matches(name, SKILLS, n=1, cutoff=0.85)
    ):
        raise Refused(unknown("skill", name, SKILLS))
    return name


def listed(typed: str) -> list[str]:
    """The entries of `Ash, Bryn and Cole`, or of a list with bullets. Quotes keep an entry whole."""
    entries = [re.sub(rf"^(?:{BULLET})\s*", "", entry.strip()) for entry in _ENTRY.findall(typed)]
    entries = [entry for entry in entries if entry.lower() not in ("", "none")]
    # With an `and` of its own before it, the last entry is whole: `Ash, and Salt and Pepper`.
    if entries[1:] and (last := re.match(r"(?:and|&) (.+)", entries[-1], re.IGNORECASE)):
        entries[-1] = last[1]
    elif entries and "\n" not in typed.strip() and not _QUOTED.fullmatch(entries[-1]):
        entries[-1:] = _AND.split(entries[-1])
    return [entry[1:-1] if _QUOTED.fullmatch(entry) else entry.strip() for entry in entries]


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


def dc(typed: str) -> int:
    return whole(re.sub(r"(?i)^dc ?(?=[0-9])", "", typed.strip()))


def number(typed: str) -> float:
    """`0.5`, `1/2`, `50%` or `half`."""
    top, _, bottom = (
        _tidy(typed).replace("half", "1/2").replace("\u2044", "/").replace("%", "/100").partition("/")
    )
    above, below = _number(top.strip()), _number(bottom.strip() or "1")
    if above is None or not below:
        raise _not(typed, "a number", "0.5, 1/2 or 50%")
    return above / below


def _measure(typed: str) -> tuple[str, float]:
    """What stands before a unit of distance, and the feet in that unit."""
    found = _DISTANCE.fullmatch(_tidy(typed))
    assert found
    return found[1], FEET_IN[found[2] or "ft"]


def feet(typed: str) -> float:
    amount, unit = _measure(typed)
    if (value := _number(amount)) is None:
        raise _not(typed, "a distance", "30, 30 ft, 9 m, 6 squares or 2 miles")
    return value if unit == 1 else round(value * unit, 6)


def whole_feet(typed: str) -> int:
    """Of an old-school `120' (40')`, the first is the move."""
    typed = re.sub(r"(?<=[0-9'’]) ?\([0-9]{1,3}['’]?\)$", "", typed.strip())
    value = 0 if _tidy(typed) in ("no", "none", "-") else feet(typed)
    if value % 1 and _measure(typed)[1] == 1:
        raise _not(typed, "a whole number of feet", "30 or 30 ft")
    return round(value)


def dice(typed: str) -> str:
    if re.fullmatch("[0-9]+ ?(?:-|to) ?[0-9]+", _tidy(typed)):
        raise Refused(f"“{typed[:60]}” is a range. Give the dice that roll it, such as 1d6 or 2d4.")
    notation.parse(_tidy(typed))
    return _tidy(typed)


def _has_dice(typed: str) -> bool:
    return bool(re.search("d[0-9%]", _tidy(typed)))


def whole_or_dice(typed: str) -> int | str:
    return dice(typed) if _has_dice(typed) else whole(typed)


def feet_or_dice(typed: str) -> float | str:
    if not _has_dice(typed):
        return feet(typed)
    rolled, unit = _measure(typed)
    if unit % 1:
        return dice(f"({rolled}) x {round(unit * 3)} / 3")
    return dice(rolled if unit == 1 else f"({rolled}) x {unit:.0f}")


def sides(typed: str, examples: str = "d6; threat sets how many are rolled") -> int:
    found = re.fullmatch(r"(?:1?d)?([0-9]{1,9}|%)s?", _tidy(typed))
    if found and not notation.DIGIT_DICE.fullmatch(found[0].partition("d")[2]):
        return 100 if found[1] == "%" else int(found[1])
    raise _not(typed, "one kind of die", examples)


_CHANCE = re.compile(
    r"(?:1 ?(?:-|to) ?(?=[0-9]))?([0-9]{1,3}) ?(?:%|(?:-?in-?|/|:|on a?) ?(?:1?d)?([1-9][0-9]{0,2}))"
)


CHANCE_NAMES = {
    **dict.fromkeys(("hear_noise", "listen_at_door", "listen_at_doors"), "listen"),
    **dict.fromkeys(("open_door", "open_doors", "force_doors", "open_stuck_door"), "force_door"),
    **dict.fromkeys(("open_lock", "pick_lock", "pick_locks"), "open_locks"),
    **dict.fromkeys(("remove_trap", "find_remove_traps", "find_or_remove_traps"), "remove_traps"),
}


def chance_skill(typed: str) -> str:
    """Old-school sheets have several names for each."""
    return CHANCE_NAMES.get(name := skill_key(typed.replace("/", " ")), name)


def is_chance(typed: str) -> bool:
    return bool(_CHANCE.fullmatch(_tidy(typed)))


def chance(typed: str) -> str:
    """`2-in-6`, `2/6` and `1-2 on a d6` are `2 in 6`."""
    found = _CHANCE.fullmatch(_tidy(typed))
    if not found or int(found[1]) > int(found[2] or 100):
        raise _not(typed, "a chance", "2 in 6 or 15%")
    return chance_text(int(found[1]), int(found[2] or 100))


def seconds(typed: str) -> int:
    """For a key that names the unit, so that a bare number is plain."""
    return parse_duration(typed) if _number(_tidy(typed)) is None else whole(typed)


def area(typed: str) -> float:
    if (value := parse_area(typed) or _number(_tidy(typed))) is None:
        raise _not(typed, "an area", "20x20 or 400 sq ft")
    return value


def size(typed: str) -> tuple[float, ...]:
    """Two sides in feet, or an area. `30 ft square` is 30 by 30."""
    text = _tidy(typed)
    if text in ("none", "0"):
        return (0.0,)
    if found := re.fullmatch(r"([0-9.,]+) ?(?:(?:sq\.?|square) ?(?:ft\.?|feet)|ft2)", text):
        return (number(found[1]),)
    sides = re.split(r" ?(?:[x×*]|by) ?", text.removesuffix(" square"))
    if len(sides) == 2 or (len(sides) == 1 and text.endswith(" square")):
        unit = _measure(sides[-1])[1]  # `6 x 9 m` gives its unit once.
        with suppress(Refused):
            lengths = [round(feet(side) * (unit if _number(side) else 1), 6) for side in sides]
            if all(0 < length <= LONGEST_SIDE for length in lengths):
                return lengths[0], lengths[-1]
    raise _not(typed, "a size", "20x20, 20 x 30 ft, 400 sq ft or none")


def room_number(typed: str) -> str:
    """`Room #3` and `3.` are 3. Otherwise it is as typed, so `01` keeps its zero."""
    return bare_number(one_line(typed))


def is_yes_or_no(typed: str) -> bool:
    return _tidy(typed) in _YES_OR_NO


def yes_or_no(typed: str) -> bool:
    if (value := _YES_OR_NO.get(_tidy(typed))) is None:
        raise _not(typed, "a yes or a no", "true or false")
    return value


def is_row(typed: str) -> bool:
    text = _tidy(typed)
    return text.lstrip("-<>=")[:1].isdigit() or _open_row(text) is not None


def _open_row(text: str) -> tuple[int | None, int | None] | None:
    for pattern, *ends in _OPEN_ROWS:
        if found := re.fullmatch(pattern, text):
            low, high = (None if end is None else _row_end(found[1]) + end for end in ends)
            return low, high
    return None


def _row_end(digits: str) -> int:
    """Percentile dice show their top as zeros."""
    return {"00": 100, "000": 1000}.get(digits) or int(digits)


def row(typed: str) -> tuple[int | None, int | None]:
    """The lowest and highest number of `4`, `2-5`, `1, 2`, `3+`, `2 or less` or `99-00`."""
    text = _tidy(typed).removesuffix(".")
    if ends := _open_row(text):
        return ends
    parts = [_ROW.fullmatch(part) for part in _ROW_LIST.split(text)]
    spans = [(_row_end(part[1]), _row_end(part[2] or part[1])) for part in parts if part]
    if len(spans) < len(parts):
        raise _not(typed, "a row of a table", "4, 2-5, 3+, 2 or less, or 99-00")
    if any(before[1] + 1 != after[0] for before, after in pairwise(spans)):
        raise Refused(f"The numbers of “{typed[:60]}” do not follow each other. Give each a row of its own.")
    return spans[0][0], spans[-1][1]
