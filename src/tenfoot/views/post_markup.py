"""Text for a forum or a chat, in Markdown, BBCode or neither. What users wrote stays text."""

import re
from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Literal

from msgspec import Struct

from tenfoot.errors import Refused

Format = Literal["markdown", "bbcode", "text"]

MESSAGE_LIMIT = 2000
SHORTEST_LIMIT = 200

_BREAK = "\u200b"
"""An unseen space. After an @ it stops a mention, and after a [ a BBCode tag, which has no escape."""
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MENTION = re.compile(r"@(?=\S)")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#&]|^[-+]")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)])(?!\S)")
_LINK = re.compile(r"""(https?://(?:[^\s<>\[\]()`|\\"“”]|\([\w,.%-]*\))+(?<![.,;:!?'’*]))""")
_CROWD = re.compile("@(?=everyone|here)")
_SHAPES: dict[Format, dict[str, str]] = {
    "markdown": {"title": "## {}", "heading": "**{}**", "aloud": "- *{}*", "quote": "> {}"},
    "bbcode": {
        "title": "[b][u]{}[/u][/b]",
        "heading": "[b]{}[/b]",
        "aloud": "- [i]{}[/i]",
        "quote": "[i]“{}”[/i]",
    },
    "text": {"title": "{}", "heading": "{}", "aloud": "- “{}”", "quote": "“{}”"},
}
_PLAIN_SHAPES = {"item": "- {}", "prose": "{}"}
_HEADINGS = ("title", "heading")
_LONGEST_SHAPE = 20


class Block(Struct, frozen=True):
    """One line, as yet with no markup. It may open with a `lead`, in bold. A `roll` is shown on request."""

    kind: Literal["title", "heading", "item", "aloud", "prose", "quote"]
    text: str
    lead: str = ""
    roll: bool = False


def escaped(text: str, format: Format) -> str:
    parts = _LINK.split(" ".join(_CONTROLS.sub(" ", text).split()))
    return "".join((_link if index % 2 else _words)(part, format) for index, part in enumerate(parts))


def _words(text: str, format: Format) -> str:
    text = _MENTION.sub(f"@{_BREAK}", text)
    if format == "markdown":
        return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
    return text.replace("[", f"[{_BREAK}") if format == "bbcode" else text


def _link(address: str, format: Format) -> str:
    """An escape would break it. Between angle brackets, Markdown takes it as it is."""
    address = _CROWD.sub("%40", address)
    return f"<{address}>" if format == "markdown" else address


def _line(block: Block, format: Format) -> str:
    shapes, gap = _PLAIN_SHAPES | _SHAPES[format], "\n" * (block.kind in (*_HEADINGS, "prose"))
    lead = block.lead and shapes["heading"].format(escaped(f"{block.lead}.", format))
    return gap + " ".join(filter(None, (lead, shapes[block.kind].format(escaped(block.text, format)))))


def document(blocks: Iterable[Block], format: Format) -> str:
    return "\n".join(_line(block, format) for block in blocks).strip()


def messages(blocks: Iterable[Block], format: Format, limit: int = MESSAGE_LIMIT) -> list[str]:
    """The same, cut between lines into messages that fit. A heading stays with the line under it."""
    if limit < SHORTEST_LIMIT:
        raise Refused(f"A message needs room for {SHORTEST_LIMIT} characters or more, not {limit}.")
    filled: list[list[str]] = [[]]
    room, after_heading = limit, False
    for block in (part for whole in blocks for part in _fitted(whole, format, limit)):
        if _length(line := _line(block, format)) > room:
            last = filled[-1]
            moves = after_heading and len(last) > 1 and _length(last[-1] + line) < limit
            filled.append([last.pop()] if moves else [])
            room = limit - sum(_length(heading) + 1 for heading in filled[-1])
        filled[-1].append(line)
        room -= _length(line) + 1
        after_heading = block.kind in _HEADINGS or not block.text
    return ["\n".join(lines).strip() for lines in filled]


def _fitted(block: Block, format: Format, limit: int) -> Iterator[Block]:
    if _length(_line(block, format)) <= limit:
        yield block
        return
    if block.lead:
        yield from _fitted(Block("heading", block.lead), format, limit)
    # Escaped, or outside the basic plane, a character counts as two at most.
    for part in wrap(block.text, (limit - _LONGEST_SHAPE) // 2, break_on_hyphens=False):
        yield Block(block.kind, part)


def _length(text: str) -> int:
    """As a browser counts, which is the strictest way."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
