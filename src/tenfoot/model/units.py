"""Times, distances and areas as people type and read them."""

import re
from math import floor

from tenfoot.errors import Refused
from tenfoot.model.base import MAX_SECONDS

COMBAT_ROUND = 6
HOUR = 3600
DAY = 24 * HOUR
MILE = 5280.0
SLACK = 1e-9
"""Thirds of a foot are kept as floats, so comparisons allow this much."""

_ROUNDS = ("r", "rd", "rnd", "round", "combat round")
_SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "second"), 1),
    **dict.fromkeys(_ROUNDS, COMBAT_ROUND),
    **dict.fromkeys(("m", "min", "minute"), 60),
    "turn": 600,
    **dict.fromkeys(("h", "hr", "hour"), 3600),
    **dict.fromkeys(("d", "day"), DAY),
    **dict.fromkeys(("w", "wk", "week"), 7 * DAY),
    "tenday": 10 * DAY,
    "fortnight": 14 * DAY,
    **dict.fromkeys(("yr", "year"), 365 * DAY),
}
_NUMBER = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
_UNIT = "|".join(sorted(_SECONDS_IN, key=len, reverse=True))
_PART = (
    rf"(?:([0-9]{{1,9}}) )??{_NUMBER}(?:/([1-9][0-9]?))?[ -]?({_UNIT})(?:(?<=[a-z]{{2}})s)?\.?,?(?: and)? ?"
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty")
_TIME_IN_WORDS = (
    ("½", " 1/2"),
    ("¼", " 1/4"),
    ("¾", " 3/4"),
    (r"^ ?(?:a )?half(?: an?)?[ -]", "1/2 "),
    (r"^(?:a )?quarter(?: of)?(?: an?)?[ -]", "1/4 "),
    (r"^an? ", "1 "),
    *((rf"\b{word}\b", str(count)) for count, word in enumerate(_COUNTS, 1)),
    *((rf"\b{word}\b", str(count * 10)) for count, word in enumerate(_TENS, 2)),
    (r"\bfifteen\b", "15"),
    (r"^([0-9]+)( [a-z]+)? and a half", r"\1 1/2\2"),
    (r"(?<=[0-9]),(?=[0-9]{3}\b)", ""),
    (r"^\.", "0."),
    (r"^([0-9]+ ?h) ?([0-5][0-9])$", r"\1 \2m"),
)
_FOOT = r" ?(?:ft\.?|feet|foot|')?"
_AREA = rf"{_NUMBER}{_FOOT} ?(?:[x×*]|by) ?{_NUMBER}{_FOOT}|{_NUMBER} ?sq\.? ?ft\.?"
_TIME = r"([0-9]{1,2})(?:[:.]([0-5][0-9]))? ?(?:([ap])\.?m?\.?)?"


def _tidy(text: str) -> str:
    return " ".join(text[:100].lower().split())


def parse_duration(text: str, combat_round: int = COMBAT_ROUND) -> int:
    """Seconds in `1m`, `10 minutes`, `1h 30m`, `half an hour`, `1 week` or `3 rounds` (combat rounds)."""
    typed = _tidy(text)
    if typed == "0":
        return 0
    if re.search("(?<![a-z])d[0-9]", typed):
        raise Refused(
            f"“{text[:60]}” looks like dice. Roll them and give the time, such as 3 turns or 1d 6h."
        )
    if "month" in typed:
        raise Refused(f"“{text[:60]}” depends on the calendar. Give it in days or weeks.")
    # Compiling these takes longer than the rest of a command, and most times are in figures already.
    for words, figures in _TIME_IN_WORDS if re.sub(_PART, "", typed) else ():
        typed = re.sub(words, figures, typed).replace("  ", " ").strip()
    parts = re.findall(_PART, typed)
    if not typed or re.sub(_PART, "", typed) or any(whole and not below for whole, _, below, _ in parts):
        raise Refused(f"“{text[:60]}” is not a length of time. Try 30s, 10 minutes, 1h 30m or 3 rounds.")
    seconds = round(
        sum(
            (int(whole or 0) + float(above) / int(below or 1))
            * (combat_round if unit in _ROUNDS else _SECONDS_IN[unit])
            for whole, above, below, unit in parts
        )
    )
    if seconds > MAX_SECONDS:
        raise Refused(f"“{text[:60]}” is too long. The longest time is {MAX_SECONDS // DAY} days.")
    return seconds


def parse_area(text: str) -> float | None:
    """Square feet in `30x40` or `900 sq ft`; None if the text is no area."""
    if found := re.fullmatch(_AREA, _tidy(text)):
        return float(found[3]) if found[3] else float(found[1]) * float(found[2])
    return None


def parse_time_of_day(text: str) -> int:
    """Seconds from midnight to `9 pm`, `9:14pm`, `21:14`, `noon` or `midnight`."""
    typed = _tidy(text)
    if found := re.fullmatch(_TIME, {"noon": "12:00", "midnight": "0:00"}.get(typed, typed)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + (12 if half == "p" else 0)) * 3600 + minute * 60
        if not half and found[2] and hour < 24:
            return hour * 3600 + minute * 60
    raise Refused(f"“{text[:60]}” is not a time of day. Try 9 pm, 9:14 pm or 21:14.")


def duration_text(seconds: int) -> str:
    """`3 h 10 min`, `4 min`, `1 min 42 s`. Seconds are left out from ten minutes up. Two days up are days."""
    if seconds >= 2 * DAY:
        return f"{seconds // DAY} days" + (f" {duration_text(seconds % DAY)}" if seconds % DAY >= 600 else "")
    hours, minutes, rest = seconds // 3600, seconds // 60 % 60, seconds % 60 if seconds < 600 else 0
    parts = [f"{number} {unit}" for number, unit in ((hours, "h"), (minutes, "min"), (rest, "s")) if number]
    return " ".join(parts) or "0 s"


def time_of_day_text(seconds: int) -> str:
    hour, minute = seconds // 3600 % 24, seconds // 60 % 60
    return f"{hour % 12 or 12}:{minute:02} {'am' if hour < 12 else 'pm'}"


def whole(feet: float) -> int:
    """Distances keep their fractions, and are rounded down only for display."""
    return floor(feet + SLACK)
