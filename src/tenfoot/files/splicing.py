"""Changes to the entries of a list or group, made in the YAML text so that all else stays as written."""

import re
from typing import Any

from tenfoot.files import writing
from tenfoot.files.document import Node

Span = tuple[int, int]

_UP_TO_DASH = re.compile(r"(?:\s|[#&!][^\n]*+)*+-")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\n]*)?")
_COLON = re.compile(r" *: *")
_COMMA = re.compile(r"\s*,?\s*")


def splice(text: str, start: int, end: int, new: str = "") -> str:
    return text[:start] + new + text[end:]


def column_of(text: str, position: int) -> int:
    return position - text.rfind("\n", 0, position) - 1


def replaced(text: str, parent: Node, index: int, value: Any) -> str:
    old = parent.pairs[index][1] if parent.pairs else parent.children()[index]
    anchor = f"&{old.anchor} " if old.anchor else ""
    if old.start < old.end and (parent.style or (old.is_text and not writing.is_group(value))):
        return splice(text, old.start, old.end, anchor + writing.flow(value))
    start = parent.pairs[index][0].end if parent.pairs else _spans(text, parent)[index][0]
    if parent.style or anchor or (old.style in ("{", "[") and old.children()):
        new = (": " if parent.pairs else "- ") + anchor + writing.flow(value)
    elif parent.pairs:
        new = writing.after_key(value, column_of(text, parent.pairs[index][0].start))
    else:
        new = writing.block([value], column_of(text, start))
    return splice(text, start, old.end, new)


def inserted(text: str, parent: Node, index: int, entry: dict[str, Any] | list[Any]) -> str:
    """`entry` is a group or list of one. The parent has an entry already."""
    spans = _spans(text, parent, with_comments=True)
    if parent.style:
        new, gap = writing.flow(entry)[1:-1], ", "
    else:
        column = column_of(text, _spans(text, parent)[0][0])
        new, gap = writing.block(entry, column), "\n" + " " * column
    if index < len(spans):
        return splice(text, spans[index][0], spans[index][0], new + gap)
    return splice(text, spans[-1][1], spans[-1][1], gap + new)


def removed(text: str, parent: Node, index: int) -> str:
    """The parent has another entry. A comment above a key stays, since it may speak of more than that key."""
    spans = _spans(text, parent, with_comments=parent.items is not None)
    start, end = spans[index]
    if index < len(spans) - 1:
        return splice(text, start, _end_of(_COMMA, text, end))
    before = text[:start].rstrip()
    if not parent.style:
        return before + text[end:]
    if text[spans[index - 1][1] : start].strip() == ",":
        return splice(text, spans[index - 1][1], end)
    return splice(text, start, _end_of(_COMMA, text, end))


def moved(text: str, parent: Node, index: int, to: int) -> str:
    """Entries take their comments with them."""
    spans = _spans(text, parent, with_comments=True)
    entries = [text[start:end] for start, end in spans]
    entries.insert(to, entries.pop(index))
    starts = [*(start for start, _ in spans[1:]), len(text)]
    gaps = [text[end:start] for (_, end), start in zip(spans, starts, strict=True)]
    return text[: spans[0][0]] + "".join(entry + gap for entry, gap in zip(entries, gaps, strict=True))


def unwrapped(text: str, parent: Node) -> str:
    """The parent is a group of one. Its value's lines keep their indentation."""
    key, value = parent.children()
    if parent.style:
        return splice(text, parent.start, parent.end, text[value.start : value.end])
    end = _end_of(_COLON, text, key.end)
    return splice(text, key.start - column_of(text, key.start) - 1 if text[end] == "\n" else key.start, end)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _spans(text: str, parent: Node, with_comments: bool = False) -> list[Span]:
    """Where each entry is written, from its key or dash to the end of its last line."""
    spans = [(key.start, value.end) for key, value in parent.pairs or ()]
    if parent.style:
        return spans or [(item.start, item.end) for item in parent.children()]
    for item in parent.items or ():
        spans.append((_end_of(_UP_TO_DASH, text, spans[-1][1] if spans else parent.start) - 1, item.end))
    spans = [(start, _end_of(_REST_OF_LINE, text, end)) for start, end in spans]
    return [(_comments_above(text, start), end) for start, end in spans] if with_comments else spans


def _comments_above(text: str, start: int) -> int:
    column = column_of(text, start)
    while start > column and not text[start - column : start].strip():
        above = text.rfind("\n", 0, start - column - 1) + 1
        if not text.startswith(" " * column + "#", above):
            break
        start = above + column
    return start
