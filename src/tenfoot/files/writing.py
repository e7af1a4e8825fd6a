"""Plain data as YAML that a person would write."""

import json
import re
from typing import Any

import msgspec

from tenfoot.model.party import Party

WIDTH = 100

BLANK_LOCATION = """\
name: New location

# What does the party want?
goals: []

# What can go wrong?
threat: {name: Threat, start: 0, show: named}

# One die for each point of threat, rolled every minute. A 6 is a hit.
steps:
  - pool: d6
    min_dice: 1
    by_count:
      1+: {say: Something stirs., threat: +1}
"""

BLANK_PARTY = """\
# In marching order. A name is enough; a skill's number is the whole bonus.
characters:
  - name: Adventurer
supplies: {torches: 6, oil: 2}
"""

_PLAIN = re.compile(r"[+-]?\w[^,:#?\[\]{}]*(?<! )")
_NOT_TEXT_ELSEWHERE = re.compile(r"null|true|false|yes|no|0[0-9]+", re.IGNORECASE)


def party_yaml(party: Party) -> str:
    return block(msgspec.to_builtins(party), 0) + "\n"


def is_group(value: Any) -> bool:
    return isinstance(value, dict | list | tuple)


def flow(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if is_group(value):
        return "[" + ", ".join(map(flow, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isprintable() and _PLAIN.fullmatch(value) and not _NOT_TEXT_ELSEWHERE.fullmatch(value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else f"\\U{ord(letter):08x}" for letter in quoted)


def block(value: Any, column: int) -> str:
    """An entry a line. The first line is not indented, since it goes where the cursor is."""
    if isinstance(value, dict):
        lines = [flow(key) + after_key(item, column) for key, item in value.items()]
    else:
        lines = ["- " + after_dash(item, column) for item in value]
    return ("\n" + " " * column).join(lines)


def after_key(value: Any, column: int) -> str:
    if _fits_a_line(value):
        return f": {flow(value)}"
    return f":\n{' ' * (column + 2)}{block(value, column + 2)}"


def after_dash(value: Any, column: int) -> str:
    return flow(value) if _fits_a_line(value) else block(value, column + 2)


def _fits_a_line(value: Any) -> bool:
    if not is_group(value):
        return True
    entries = value.values() if isinstance(value, dict) else value
    return not any(map(is_group, entries)) and len(flow(value)) <= WIDTH
