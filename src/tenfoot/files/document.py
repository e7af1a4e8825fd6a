"""A YAML file as a tree that remembers where each part was written.

Every value stays text. The key that it stands under decides what it means, so `No` can be a name.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files import habits
from tenfoot.files.mistakes import BadFile, bad_line

MAX_BYTES = 8_000_000
MAX_DEPTH = 40
MAX_NODES = 300_000
MAX_ALIASED = 1_000_000
_QUICK_IN_PYTHON = 500_000

Keys = tuple[str | int, ...]

_NULLS = ("", "~", "null", "Null", "NULL")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_COLON = re.compile(" *:")
_ONLY_IN_1_2 = ("unexpected ':'", "Unicode character escape")
_TEXT_ONLY_IN_1_2 = re.compile(r"[\x85\u2028\u2029\ufeff]|[\[{,:]\s{0,100}\?")
_SYNTAX_HINTS = (
    ("'\\t'", "Indent with spaces, not tabs."),
    ("mapping values", "Put text that holds a colon in quotes, and indent the keys of one group alike."),
    ("quoted scalar", "Close the quotation marks."),
    ("flow", "Close each { and [, and put text that holds a colon or a bracket in quotes."),
    ("expected ':'", "Write a colon and a space after each key."),
    ("block", "Indent the lines of one group alike, and put the whole of a text inside its quotes."),
    ("", "If this is text, put it in quotes."),
)


class Node(Struct, eq=False):
    """Text, a list of `items` or a group of `pairs`, written from `start` up to `end`.

    `style` is the quote, bracket or bar that opens it, and `*` for an alias.
    """

    line: int
    text: str = ""
    items: "list[Node] | None" = None
    pairs: "list[Pair] | None" = None
    keys: Keys = ()
    start: int = 0
    end: int = 0
    style: str = ""
    anchor: str = ""
    height: int = 0

    @property
    def is_text(self) -> bool:
        return self.items is None and self.pairs is None

    @property
    def is_null(self) -> bool:
        return self.is_text and not self.style and self.text in _NULLS

    @property
    def is_blank(self) -> bool:
        return self.is_text and not self.text.strip()

    def children(self) -> "list[Node]":
        return self.items or [node for pair in self.pairs or () for node in pair]

    def entries(self) -> "list[Pair]":
        """The pairs, and those that `<<` brings in under other keys."""
        own = [pair for pair in self.pairs or () if pair[0].text != "<<"]
        taken = {key.text for key, _ in own}
        for key, value in self.pairs or ():
            for source in (value.items or [value]) if key.text == "<<" else ():
                own += [pair for pair in source.entries() if pair[0].text not in taken]
                taken = {key.text for key, _ in own}
        return own


Pair = tuple[Node, Node]


def file_bytes(path: Path) -> bytes:
    """Enough of a file to read it, or to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refused(f"{path} cannot be read: {getattr(error, 'strerror', error)}.") from None


def refuse_large(data: bytes, file: str, most: int = MAX_BYTES) -> None:
    if len(data) > most:
        raise bad_line(file, 1, f"The file is too large. The limit is {most / 10**6:g} MB.")


def decode(data: bytes, file: str) -> str:
    refuse_large(data, file)
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError:
        # Importing it takes longer than reading a whole location.
        from bs4.dammit import UnicodeDammit

        text = UnicodeDammit(data, ["windows-1252"]).unicode_markup or ""
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise bad_line(file, 1, "This is not plain text. Give a YAML file or, for a party, a spreadsheet.")
    # Text copied from a web page or a chat brings no-break spaces and code fences with it.
    return _FENCE.sub("", re.sub("\r\n?", "\n", text.replace("\xa0", " ")))


def yaml_text(data: bytes, file: str) -> str:
    return habits.with_dashes(decode(data, file))


def parse(text: str, file: str) -> Node:
    """libyaml is far faster, but turns down a little of YAML 1.2, and says less of what is wrong."""
    import yaml

    masked, is_small = habits.masked(text), len(text) <= _QUICK_IN_PYTHON
    if is_small and _TEXT_ONLY_IN_1_2.search(text):
        return _parse_in_python(masked, text, file)
    try:
        return _Tree(yaml.parse(masked, yaml.CBaseLoader), text, file).root()
    except yaml.MarkedYAMLError as error:
        if not is_small and not any(sign in str(error.problem) for sign in _ONLY_IN_1_2):
            raise _syntax_mistake(error, file) from None
    except (yaml.YAMLError, UnicodeError):
        pass
    return _parse_in_python(masked, text, file)


def _parse_in_python(masked: str, text: str, file: str) -> Node:
    from ruamel.yaml import YAML
    from ruamel.yaml.error import MarkedYAMLError
    from ruamel.yaml.reader import ReaderError

    tree = _Tree(YAML(typ="base", pure=True).parse(masked), text, file)
    try:
        return tree.root()
    except MarkedYAMLError as error:
        raise _syntax_mistake(error, file) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise bad_line(file, line, "This line holds a control character. Remove it.") from None
    except (AssertionError, ValueError, OverflowError):  # ruamel's answer to `%YAML 1.7` or `"\UFFFFFFFF"`
        raise bad_line(file, tree.line, "This is not YAML. Check any % line or \\ escape here.") from None


def _syntax_mistake(error: Any, file: str) -> BadFile:
    said = f"{error.problem} {error.context}"
    hint = next(hint for sign, hint in _SYNTAX_HINTS if sign in said)
    # What was left open is found only further down, so point at where it began.
    unclosed = any(sign in said for sign in ("quoted scalar", "flow", "simple key"))
    mark = (unclosed and error.context_mark) or error.problem_mark
    return bad_line(file, mark.line + 1, f"This line cannot be read as YAML. {hint}")


class _Tree:
    """Builds nodes from the parser's events, and stops as soon as a limit is passed."""

    def __init__(self, events: Iterator[Any], text: str, file: str) -> None:
        self.events = events
        self.text = text
        self.file = file
        self.line = 1
        self.size = 0
        self.most = 2 * len(text) + MAX_ALIASED
        self.count = 0
        self.anchors: dict[str, tuple[Node, int]] = {}

    def root(self) -> Node:
        documents = [
            self._node(next(self.events), ())
            for event in self.events
            if type(event).__name__ == "DocumentStartEvent"
        ]
        filled = [node for node in documents if not node.is_blank]
        if len(filled) > 1:
            raise bad_line(self.file, filled[1].line, "A second document starts here. Give it its own file.")
        return filled[0] if filled else Node(1)

    def _node(self, event: Any, keys: Keys) -> Node:
        self.line = event.start_mark.line + 1
        kind, size_before = type(event).__name__, self.size
        node = Node(self.line, keys=keys, start=event.start_mark.index, end=event.end_mark.index)
        if kind == "AliasEvent":
            return self._alias(event.anchor, node)
        if event.tag and not re.match(r"tag:yaml.org,2002:\w", event.tag):
            raise bad_line(self.file, self.line, "Text that starts with ! needs quotes around it.")
        if kind == "ScalarEvent":
            value = event.value
            if event.style == '"':  # JSON writes an emoji as two halves.
                value = value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            node.text, was_curly = habits.unmasked(value, bool(event.style))
            node.style = '"' if was_curly else event.style or ""
            node.end = node.start + len(self.text[node.start : node.end].rstrip(" \n"))
            if not node.style and keys and str(keys[-1]).lower() in habits.NAME_LISTS:
                # YAML would run names on lines of their own together.
                node.text = self.text[node.start : node.end]
        self._grow(len(node.text) + 2, len(keys))
        if kind != "ScalarEvent":
            self._fill(node, kind == "MappingStartEvent", event.flow_style)
        if event.anchor:
            node.anchor = event.anchor
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def _fill(self, node: Node, is_group: bool, flow: bool) -> None:
        items: list[Node] = []
        pairs: list[Pair] = []
        while not type(event := next(self.events)).__name__.endswith("EndEvent"):
            child = self._node(event, (*node.keys, len(items)))
            if not is_group:
                items.append(child)
                continue
            if not child.is_text:
                raise bad_line(self.file, child.line, "A key must be text. Check the { } and [ ] here.")
            child.keys = (*node.keys, child.text)
            value = self._node(next(self.events), child.keys)
            if child.text == "<<" and any(source.pairs is None for source in value.items or [value]):
                raise bad_line(self.file, child.line, "`<<` needs keys to copy, such as `<<: *orc`.")
            if value.start == value.end:  # The parser places a missing value at whatever follows it.
                colon = _COLON.match(self.text, child.end)
                value.line, value.start = child.line, colon.end() if colon else child.end
                value.end = value.start
            pairs.append((child, value))
        node.items, node.pairs = (None, pairs) if is_group else (items, None)
        node.style = ("{" if is_group else "[") if flow else ""
        node.height = 1 + max((child.height for child in node.children()), default=0)
        node.end = event.end_mark.index if flow else node.children()[-1].end

    def _alias(self, name: str, place: Node) -> Node:
        if name not in self.anchors:
            message = (
                f"*{name[:60]} must come after the whole of &{name[:60]}. If it is text, put it in quotes."
            )
            raise bad_line(self.file, self.line, message)
        target, size = self.anchors[name]
        self._grow(size, len(place.keys) + target.height)
        return replace(target, start=place.start, end=place.end, style="*", anchor="")

    def _grow(self, size: int, depth: int) -> None:
        self.size += size
        self.count += 1
        if self.count > MAX_NODES:
            raise bad_line(self.file, self.line, f"A file can hold {MAX_NODES:,} keys and values at most.")
        if depth > MAX_DEPTH:
            raise bad_line(
                self.file, self.line, f"This is nested too deeply. The limit is {MAX_DEPTH} levels."
            )
        if self.size > self.most:
            message = f"With its aliases written out, it grows by {MAX_ALIASED:,} characters. Use fewer."
            raise bad_line(self.file, self.line, message)
