"""Refusing a value that is past its fields' bounds, or has a mistake that they cannot show."""

from collections.abc import Iterator
from typing import TypeVar

import msgspec

from tenfoot.errors import Refused
from tenfoot.model.complaints import complaint
from tenfoot.model.party import Party

RESERVED_NAMES = ("all", "dm")

Path = tuple[str | int, ...]
Problems = Iterator[tuple[Path, str]]
"""Each mistake, with the fields that lead to it."""

T = TypeVar("T")


def within_limits(value: T) -> T:
    """A value built in Python skips the bounds on its fields, so pass it through them."""
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(value), type=type(value))
    except (msgspec.ValidationError, TypeError, OverflowError, UnicodeError, RecursionError) as error:
        raise Refused(plain(error)) from None


def plain(error: Exception) -> str:
    """Why a value that the decoder turned down is refused."""
    return f"That cannot be used. {complaint(error)}"


def refuse_first(problems: Problems) -> None:
    for _, message in problems:
        raise Refused(message)


def party_problems(party: Party) -> Problems:
    seen = set()
    for index, character in enumerate(party.characters):
        path, name = ("characters", index, "name"), character.name.strip().casefold()
        if not name:
            yield path, "A character needs a name."
        elif name in RESERVED_NAMES:
            yield path, f"“{character.name}” has a meaning in commands. Give the character another name."
        elif name in seen:
            yield path, f"Two characters are named {character.name}. Give each a name of their own."
        seen.add(name)
