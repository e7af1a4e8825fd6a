"""The shapes that a file is made of. Each reads a part of the document, and describes it as JSON Schema."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.files import values
from tenfoot.files.document import Node, Pair
from tenfoot.files.mistakes import MOST_SHOWN, BadFile, Mistake
from tenfoot.model.contents import has_a_number
from tenfoot.model.problems import Path

Schema = dict[str, Any]
Definitions = dict[str, Schema]

NOTHING_WORDS = ("none", "null", "~", "endless", "never", "off")


class Reading:
    """One pass over a document: its mistakes, and where each of the model's fields was written."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.mistakes: list[Mistake] = []
        self.written: dict[Path, Node] = {}
        self.unreadable: set[Path] = set()

    def read(self, shape: "ValueShape", node: Node, path: Path) -> Any:
        """After a mistake a stand-in takes the value's place, so that the other mistakes are found too."""
        self.written.setdefault(path, node)
        try:
            return shape.read(node, path, self)
        except BadFile:
            raise
        except Refused as error:
            self.note(node, str(error), path)
            return shape.stand_in()

    def note(self, node: Node, message: str, spoils: Path | None = None) -> None:
        if spoils is not None:
            self.unreadable.add(spoils)
        self.mistakes.append(Mistake(self.file, node.line, message, node.keys))
        if len(self.mistakes) > MOST_SHOWN:
            self.mistakes[-1] = Mistake(self.file, node.line, "There are more mistakes. Mend these first.")
            raise BadFile(self.mistakes)

    def add(self, problems: Iterable[tuple[Path, str]]) -> None:
        """Note the model's own findings, less those that a stand-in caused."""
        for path, message in problems:
            upwards = [path[:length] for length in range(len(path), -1, -1)]
            if self.unreadable.isdisjoint([*upwards, (*path, "rows"), (*path, "roll")]):
                self.note(next(self.written[above] for above in upwards if above in self.written), message)

    def finish(self, problems: Iterable[tuple[Path, str]] = ()) -> None:
        """Refuse if there are any mistakes, with these added."""
        self.add(problems)
        if self.mistakes:
            raise BadFile(sorted(dict.fromkeys(self.mistakes), key=lambda mistake: mistake.line))


class ValueShape:
    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        raise NotImplementedError

    def schema(self, definitions: Definitions) -> Schema:
        raise NotImplementedError

    def stand_in(self) -> Any:
        raise NotImplementedError


class Unread(ValueShape):
    """A list that Prep keeps in the file. Play has no use for it, so nothing in it is a mistake."""

    def read(self, node: Node, path: Path, reading: Reading) -> None:
        return None

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": "array"}

    def stand_in(self) -> None:
        return None


def named(node: Node) -> str:
    """What to call a node in a message."""
    if not node.keys:
        return "The file"
    last = node.keys[-1]
    if isinstance(last, str):
        return f"`{last[:60]}`"
    return f"Entry {last + 1} of `{str(node.keys[-2])[:60]}`" if node.keys[1:] else f"Entry {last + 1}"


def pairs_of(node: Node, example: str) -> list[Pair]:
    if node.pairs is None and not node.is_null:
        raise Refused(f"{named(node)} needs keys, each with a colon, a space and a value, such as {example}.")
    return node.entries()


def twice(key: Node, first: Node) -> str:
    return f"`{key.text[:60]}` is already given on line {first.line}. Keep one of the two."


def _text_of(node: Node) -> str:
    if not node.is_text:
        raise Refused(f"{named(node)} takes one value. Put text that holds a colon or a bracket in quotes.")
    return node.text


def at_most(limit: int | None, count: int, node: Node) -> None:
    if limit is not None and count > limit:
        raise Refused(f"{named(node)} has {count:,} entries. The limit is {limit:,}.")


@dataclass
class Words(ValueShape):
    parse: Callable[[str], str]
    shortest: int = 0
    longest: int = 100
    usual: str = "1"

    def read(self, node: Node, path: Path, reading: Reading) -> str:
        text = self.parse(_text_of(node))
        if len(text) < self.shortest:
            raise Refused(f"{named(node)} cannot be empty.")
        if len(text) > self.longest:
            raise Refused(f"{named(node)} has {len(text):,} characters. The limit is {self.longest:,}.")
        return text

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": ["string", "number", "boolean", "null"], "maxLength": self.longest}

    def stand_in(self) -> str:
        return self.usual


@dataclass
class Amount(ValueShape):
    """A number within limits, or dice if `parse` allows them. Unless `bare`, it needs a unit."""

    parse: Callable[[str], float | str]
    example: str
    least: float
    most: float
    unit: str = ""
    bare: bool = True

    def read(self, node: Node, path: Path, reading: Reading) -> float | str:
        value = self.parse(_text_of(node))
        if not isinstance(value, str) and not self.least <= value <= self.most:
            limits = f"from {self.least:,.10g} to {self.most:,.10g}{self.unit}"
            raise Refused(f"{named(node)} cannot be {node.text[:60]}. It goes {limits}.")
        return value

    def schema(self, definitions: Definitions) -> Schema:
        limits = {"minimum": self.least, "maximum": self.most if self.bare else 0}
        kinds = {"type": ["number", "string"], "pattern": "[0-9%½]|^(half|noon|midnight|none)$"}
        return kinds | limits | {"description": f"Such as {self.example}."}

    def stand_in(self) -> float:
        return self.least


@dataclass
class OneOf(ValueShape):
    """`also` has other words for the choices."""

    choices: tuple[str, ...]
    also: dict[str, str | None] = field(default_factory=dict)

    def read(self, node: Node, path: Path, reading: Reading) -> str | None:
        if (word := values.choice(_text_of(node))) in self.also:
            return self.also[word]
        if word not in self.choices:
            raise Refused(f"{named(node)}: {unknown('choice', node.text, self.choices)}")
        return word

    def schema(self, definitions: Definitions) -> Schema:
        return {"enum": list(self.choices)}

    def stand_in(self) -> str:
        return self.choices[0]


@dataclass
class Parsed(ValueShape):
    """Text that `parse` turns into something else, or refuses."""

    parse: Callable[[str], Any]
    example: str

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        return self.parse(_text_of(node))

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": ["string", "number", "boolean"], "description": f"Such as {self.example}."}

    def stand_in(self) -> Any:
        return self.parse(self.example)


class Switch(ValueShape):
    def read(self, node: Node, path: Path, reading: Reading) -> bool:
        return values.yes_or_no(_text_of(node))

    def schema(self, definitions: Definitions) -> Schema:
        return {"enum": [True, False, "yes", "no", "on", "off"]}

    def stand_in(self) -> bool:
        return False


@dataclass
class OrNothing(ValueShape):
    shape: ValueShape

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        return None if node.text.lower() in NOTHING_WORDS else self.shape.read(node, path, reading)

    def schema(self, definitions: Definitions) -> Schema:
        return {"anyOf": [self.shape.schema(definitions), {"enum": [*NOTHING_WORDS, None]}]}

    def stand_in(self) -> None:
        return None


@dataclass
class ListOf(ValueShape):
    """One entry needs no brackets. With `commas`, neither do several.

    `rewrite` turns other ways to write them into a list.
    """

    entry: ValueShape
    most: int | None = None
    commas: bool = False
    rewrite: Callable[[Node], Node] | None = None

    def read(self, node: Node, path: Path, reading: Reading) -> list[Any]:
        node = self.rewrite(node) if self.rewrite else node
        items = node.items if node.items is not None else [node]
        if self.commas and node.is_text:
            items = [replace(node, text=word) for word in values.listed(node.text)]
        items = [item for item in items if not item.is_blank]
        at_most(self.most, len(items), node)
        return [reading.read(self.entry, item, (*path, index)) for index, item in enumerate(items)]

    def schema(self, definitions: Definitions) -> Schema:
        entry = self.entry.schema(definitions)
        several = {"type": "array", "items": entry} | ({"maxItems": self.most} if self.most else {})
        keyed = [{"type": "object", "additionalProperties": {"anyOf": [entry, {"type": "null"}]}}]
        return {"anyOf": [several, entry, *(keyed if self.rewrite else ())]}

    def stand_in(self) -> list[Any]:
        return []


@dataclass
class Keyed(ValueShape):
    """Values under keys that the writer chooses. `rewrite` turns another way to write them into pairs."""

    key: ValueShape
    value: ValueShape
    example: str
    most: int | None = None
    rewrite: Callable[[Node], Node] | None = None

    def read(self, node: Node, path: Path, reading: Reading) -> dict[Any, Any]:
        pairs = pairs_of(self.rewrite(node) if self.rewrite else node, self.example)
        at_most(self.most, len(pairs), node)
        found: dict[Any, Any] = {}
        first: dict[Any, Node] = {}
        for key, value in pairs:
            if value.is_blank and ":" in key.text:
                reading.note(key, f"Write a colon and a space after the key, such as {self.example}.")
                continue
            try:
                name = self.key.read(key, path, reading)
            except Refused as error:
                reading.note(key, str(error))
                continue
            if first.setdefault(name, key) is not key:
                reading.note(key, twice(key, first[name]))
                continue
            reading.written[(*path, name)] = key
            if not (value.is_blank and isinstance(self.value, Amount)):
                found[name] = reading.read(self.value, value, (*path, name))
            elif has_a_number(key.text):
                reading.note(key, f"Write a colon and a space before the number, such as {self.example}.")
        return found

    def schema(self, definitions: Definitions) -> Schema:
        return {"type": ["object", "null"], "additionalProperties": self.value.schema(definitions)}

    def stand_in(self) -> dict[Any, Any]:
        return {}


@dataclass
class Then(ValueShape):
    """A shape whose value is put in the model's form afterwards."""

    shape: ValueShape
    convert: Callable[[Any], Any]

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        return self.convert(self.shape.read(node, path, reading))

    def schema(self, definitions: Definitions) -> Schema:
        return self.shape.schema(definitions)

    def stand_in(self) -> Any:
        return self.convert(self.shape.stand_in())


@dataclass
class Either(ValueShape):
    """The first of `shapes` whose test the node passes."""

    shapes: list[tuple[Callable[[Node], bool], ValueShape]]
    otherwise: ValueShape

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        shape = next((shape for test, shape in self.shapes if test(node)), self.otherwise)
        return shape.read(node, path, reading)

    def schema(self, definitions: Definitions) -> Schema:
        shapes = [*(shape for _, shape in self.shapes), self.otherwise]
        return {"anyOf": [shape.schema(definitions) for shape in shapes]}

    def stand_in(self) -> Any:
        return self.otherwise.stand_in()
