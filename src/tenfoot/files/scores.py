"""Telling an ability's score, such as 16, from its modifier, +3."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tenfoot.errors import Refused
from tenfoot.files import values

_HIGHEST_USUAL_MODIFIER = 5
_LOWEST_USUAL_SCORE = 8
_HIGHEST_SCORE = 30
_BOTH = re.compile(r"[0-9]+ ?[(/] ?([-+−–] ?[0-9]+|0) ?\)?|([-+−–] ?[0-9]+) ?\([0-9]+\)")


def is_signed(text: str) -> bool:
    return text.lstrip().startswith(tuple("+-−–—"))


def are_among(texts: Iterable[str], lowest: int = _LOWEST_USUAL_SCORE) -> bool:
    """Whether any of these is a score."""
    for text in texts:
        with suppress(Refused):
            if not is_signed(text) and values.whole(text) >= lowest:
                return True
    return False


def modifier(text: str, ability: str, form: str) -> int:
    """`form` is `score` or `modifier` if that is known, and `mixed` if there are scores beside this one."""
    if both := _BOTH.fullmatch(text):
        return values.whole(both[1] or both[2])
    number = values.whole(text)
    low = number <= _HIGHEST_USUAL_MODIFIER
    if is_signed(text) or form == "modifier" or number == 0 or (low and not form):
        return number
    if form != "score" and (low or not form):
        raise Refused(
            f"{ability[:60]} {text} could be a score or a modifier. "
            f"Write +{number} if it is the modifier, or {(number - 10) // 2:+} if it is the score."
        )
    if number > _HIGHEST_SCORE:
        raise Refused(f"{ability[:60]} {text} is no score. Scores go from 1 to {_HIGHEST_SCORE}.")
    return (number - 10) // 2
