"""YAML as people type it: bullets, curly quotes and `Room #3`."""

import re

from tenfoot.files import values

NAME_LISTS = ("characters", "expertise", "advantage", "disadvantage", "levers", "directions")
_LISTS = (*NAME_LISTS, "goals", "goal", "steps", "thresholds", "rows", "table", "hazards", "skills")
_LISTS_IN_A_KEY = ("rooms", "exits", "occupants", "treasure", "traps", "wandering", "reaction")

# Unicode keeps these code points for a program's own use, so they stand in for marks that are text.
_MARKS = "#:,[]{}>"
_STAND_INS = "".join(chr(0xFDD0 + index) for index in range(len(_MARKS)))
_HIDE, _SHOW = str.maketrans(_MARKS, _STAND_INS), str.maketrans(_STAND_INS, _MARKS)

_CURLY = r"[“”„«][^“”„«»\"\n]*[“”»]|\u2018[^\u2018\"\n]*?’"
_QUOTED_VALUE = re.compile(rf"(?<![^\s\[{{,])(?:{_CURLY})(?= *(?:[,:#}}\]]|$))", re.MULTILINE)
_NUMBER_SIGN = re.compile(r"#(?=[A-Z]?[0-9]|[A-Z]\b(?! [a-z]))|(?<=[^\W\d] )#(?= [0-9]+ *$)")
_AMOUNT = re.compile(
    r"[-+]?[0-9d][0-9d.,/%!+x-]*(?: ?(?:ft|feet|[ap]m|min(?:utes?)?|hours?|rounds?|turns?))?"
)
_TEXT_KEY = re.compile(r"\b(?:name|where|say|note): $", re.IGNORECASE)
_ROOM_NUMBER = re.compile(r"#\w+ *(?:[,}]|$)")
_OVER_ROW = re.compile(r"(?<![^\s{,])>(?==? ?[0-9]+ *:)")
_BULLET = re.compile(rf"( *)(?:{values.BULLET})[ \t]*(?=\S)")
_KEY_ALONE = re.compile(r"( *(?:- +)?)([\w ]+):(?: +#.*| *)")
_BLOCK_TEXT = re.compile(r"( *(?:- +)?).*(?:: |- ) *[|>][-+0-9]*(?: +#.*| *)")


def with_dashes(text: str) -> str:
    """Where a list belongs, any bullet becomes YAML's dash and space."""
    lines = text.split("\n")
    lists: list[int] = []  # The column of each open list's bullets.
    list_is_due, text_beyond = True, None
    rooms_are_due, rooms_column = False, None
    for index, line in enumerate(lines):
        column = len(line) - len(line.lstrip(" "))
        if (
            line.strip()[:1] in ("", "#")
            or line == "---"
            or (text_beyond is not None and column > text_beyond)
        ):
            continue
        bullet = _BULLET.match(line)
        lists = [each for each in lists if each < column or (bullet and each == column)]
        if rooms_are_due or (rooms_column is not None and column < rooms_column):
            rooms_column = column if rooms_are_due else None
        if bullet and column == rooms_column and line[column].isdigit():  # The number is the room's own.
            if ":" not in line:
                lines[index] = f"{bullet[1]}- {line[column:]}"
        elif bullet and (list_is_due or column in lists):
            lists = [*{*lists, column}]
            if not line.lstrip().startswith("- "):
                line = lines[index] = f"{bullet[1]}- {line[bullet.end() :]}"
        key = _KEY_ALONE.fullmatch(line[:300])
        block = _BLOCK_TEXT.fullmatch(line[:300]) if "|" in line or ">" in line else None
        list_is_due = bool(key and values.field_name(key[2]) in (*_LISTS, *_LISTS_IN_A_KEY))
        rooms_are_due = bool(key and values.field_name(key[2]) == "rooms")
        text_beyond = (len(block[1]) if ": " in line else column) if block else None
    return "\n".join(lines)


def masked(text: str) -> str:
    """The text with stand-ins for the marks that YAML would mistake. Every letter keeps its place."""
    text = _QUOTED_VALUE.sub(lambda quoted: quoted[0].translate(_HIDE), text)
    text = _OVER_ROW.sub(">".translate(_HIDE), text)
    return "\n".join(_with_numbers(line) if " #" in line else line for line in text.split("\n"))


def _with_numbers(line: str) -> str:
    """`Room #3` is text, but in `dc: 12 #2nd try` the # still starts a comment."""

    def sign(found: re.Match[str]) -> str:
        before = line[max(found.start() - 200, 0) : found.start()]
        value = re.split(r": |^ *- ", before)[-1]
        follows_text = re.search(r"[^\s\"'\]}|>,] $", value) and not _AMOUNT.fullmatch(value.strip())
        is_a_room = before.endswith(("to: ", "number: ")) and _ROOM_NUMBER.match(line, found.start())
        return "#".translate(_HIDE) if follows_text or _TEXT_KEY.search(before) or is_a_room else "#"

    return _NUMBER_SIGN.sub(sign, line)


def unmasked(value: str, is_quoted: bool) -> tuple[str, bool]:
    """A value as it was typed, and whether it lost curly quotes that stood around the whole of it."""
    if value.isascii():
        return value, False
    value = value.translate(_SHOW)
    return (value[1:-1], True) if not is_quoted and re.fullmatch(_CURLY, value) else (value, False)
