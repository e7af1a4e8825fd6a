"""A struct of the model as a group of keys. Its fields give the keys, their shapes and their limits."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from msgspec import Struct, inspect
from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.files import shapes, values
from tenfoot.files.document import Node, Pair
from tenfoot.files.shapes import Amount, Definitions, Reading, Schema, ValueShape
from tenfoot.model import base
from tenfoot.model.problems import Path
from tenfoot.model.units import parse_duration

RECORDS: dict[type, "Record"] = {}
"""How each struct is written when it is the value of another's field."""

Adjust = Callable[[Any], ValueShape]
"""Given the shape that a field's type suggests, returns the one to use."""

_info_of = cache(inspect.type_info)
_MET: dict[type, inspect.StructType] = {}
"""Inspecting a struct inspects all those within it, so each is kept for its own record."""


@dataclass
class Record(ValueShape):
    """`spelled` gives a field another key, and `also` gives a key's field. `short` is the key that bare
    text stands for. The keys of the `inline` field may stand among the record's own. `fixed` fields are
    never written, nor are `unwritten` ones, and `extra` keys are no field.
    The `implied` field is filled in from elsewhere.
    A `partial` record is a patch: nothing is required. `finish` puts what was read in the model's form.
    `title` names it in the schema, where a struct has two ways to be written.
    """

    struct: type[Struct]
    adjust: dict[str, Adjust] = field(default_factory=dict)
    spelled: dict[str, str] = field(default_factory=dict)
    also: dict[str, str] = field(default_factory=dict)
    short: str = ""
    inline: str = ""
    fixed: dict[str, Any] = field(default_factory=dict)
    extra: dict[str, ValueShape] = field(default_factory=dict)
    implied: str = ""
    unwritten: tuple[str, ...] = ()
    partial: bool = False
    title: str = ""
    finish: Callable[[dict[str, Any]], dict[str, Any]] = dict

    @cached_property
    def _fields(self) -> list[inspect.Field]:
        info = _MET.get(self.struct) or _info_of(self.struct)
        assert isinstance(info, inspect.StructType)
        return [each for each in info.fields if each.name not in (*self.fixed, *self.unwritten)]

    @cached_property
    def keys(self) -> dict[str, tuple[str, ValueShape]]:
        """Each key, with the field that it fills and its shape."""
        usual = {each.name: shape_of(each.type, self.partial) for each in self._fields}
        fields = {self.spelled.get(name, name): name for name in usual} | self.also
        keys = {key: (name, self.adjust.get(key, _same)(usual[name])) for key, name in fields.items()}
        return keys | {key: (key, shape) for key, shape in self.extra.items()}

    @cached_property
    def required(self) -> list[str]:
        names = [each.name for each in self._fields if each.required]
        return [] if self.partial else [self.spelled.get(name, name) for name in names]

    @cached_property
    def _inner(self) -> ValueShape | None:
        shape = self.keys[self.inline][1] if self.inline else None
        return shape.shape if isinstance(shape, shapes.OrNothing) else shape

    def all_keys(self) -> list[str]:
        return [*self.keys, *(self._inner.all_keys() if isinstance(self._inner, Record) else ())]

    def _takes(self, key: str) -> bool:
        return values.field_name(key) in self.keys or self._passes_on(key)

    def _passes_on(self, key: str) -> bool:
        if isinstance(self._inner, Record):
            return self._inner._takes(key)
        return self._inner is not None and values.is_row(key)

    def read(self, node: Node, path: Path, reading: Reading) -> dict[str, Any]:
        found = dict(self.fixed)
        first: dict[str, Node] = {}
        for key, value in self._pairs(node, reading):
            word = values.field_name(key.text)
            name, shape = self.keys[word]
            if first.setdefault(name, key) is not key:
                reading.note(key, shapes.twice(key, first[name]))
            elif not self._left_out(word, shape, value):
                reading.written[(*path, name)] = key
                found[name] = reading.read(shape, value, (*path, name))
        for word in self.required:
            name, shape = self.keys[word]
            if name not in found:
                wanted = "a row, such as `1-6: Nothing stirs.`" if name == "rows" else f"`{word}`"
                if word != self.inline or name == "rows":
                    reading.note(node, f"{shapes.named(node)} needs {wanted}.", (*path, name))
                found[name] = shape.stand_in()
        return self.finish(found)

    def _home_of(self, word: str) -> str | None:
        """The key of this record that the word belongs under."""
        return next(
            (
                key
                for key, (_, shape) in self.keys.items()
                if isinstance(shape, Record) and word in shape.keys
            ),
            None,
        )

    def _left_out(self, word: str, shape: ValueShape, value: Node) -> bool:
        says_nothing = value.is_null and word not in self.required and not isinstance(shape, shapes.OrNothing)
        return value.is_blank or says_nothing

    def _pairs(self, node: Node, reading: Reading) -> list[Pair]:
        """The record's own pairs, with those of the inline field gathered under its key."""
        if self.short and node.is_text:
            return [(replace(node, text=self.short), node)]
        own, inner = [], []
        for key, value in shapes.pairs_of(node, f"`{next(iter(self.required or self.keys))}: …`"):
            if values.field_name(key.text) in self.keys:
                own.append((key, value))
            elif self._passes_on(key.text):
                inner.append((key, value))
            elif outer := self._home_of(values.field_name(key.text)):
                reading.note(key, f"“{key.text}” goes under `{outer}`. Move it there, and indent it.")
            else:
                stray = node.style == "{" and value.is_blank
                hint = " Inside { }, put text that holds a comma in quotes, and a space after each colon."
                reading.note(key, unknown("key", key.text, self.all_keys()) + (hint if stray else ""))
        if inner:
            own.append((replace(node, text=self.inline, line=inner[0][0].line), replace(node, pairs=inner)))
        return own

    def schema(self, definitions: Definitions) -> Schema:
        name = "-".join([self.title or self.struct.__name__, *self.fixed.values()])
        if name not in definitions:
            definitions[name] = {}  # Taken first, because results and tables hold each other.
            group = {"type": "object", **self._properties(definitions), "additionalProperties": False}
            group["required"] = [key for key in self.required if key not in (self.inline, self.implied)]
            bare = [self._bare().schema(definitions)] if self.short else []
            definitions[name] = {"anyOf": [group, *bare]} if bare else group
        return {"$ref": f"#/$defs/{name}"}

    def _bare(self) -> ValueShape:
        inner = self._inner
        return (
            inner._bare()
            if isinstance(inner, Record) and self.short == self.inline
            else self.keys[self.short][1]
        )

    def _properties(self, definitions: Definitions) -> Schema:
        inner: Schema = {}
        if isinstance(self._inner, Record):
            inner = self._inner._properties(definitions)
        elif self._inner:
            inner = {"patternProperties": self._inner.schema(definitions)["patternProperties"]}
        own = {key: shape.schema(definitions) for key, (_, shape) in self.keys.items()}
        return inner | {"properties": inner.get("properties", {}) | own}

    def stand_in(self) -> dict[str, Any]:
        return self.fixed | {self.keys[key][0]: self.keys[key][1].stand_in() for key in self.required}


def record(struct: type[Struct], **how: Any) -> Record:
    """Say how a struct is written wherever it turns up."""
    RECORDS[struct] = Record(struct, **how)
    return RECORDS[struct]


def changed(**changes: Any) -> Adjust:
    """The field's usual shape and limits, with these parts changed."""

    def adjust(shape: Any) -> ValueShape:
        if isinstance(shape, shapes.OrNothing):
            return shapes.OrNothing(adjust(shape.shape))
        adjusted: ValueShape = dataclasses.replace(shape, **changes)
        return adjusted

    return adjust


def has_key(*keys: str) -> Callable[[Node], bool]:
    return lambda node: any(values.field_name(key.text) in keys for key, _ in node.entries())


def _same(shape: ValueShape) -> ValueShape:
    return shape


def shape_of(info: inspect.Type, partial: bool) -> ValueShape:
    """The way to write a value of this type."""
    match info:
        case inspect.StructType(cls=struct):
            assert issubclass(struct, Struct)
            _MET[struct] = info
            return RECORDS.setdefault(struct, Record(struct, partial=partial))
        case inspect.UnionType(types=(kind, inspect.NoneType())):
            return shapes.OrNothing(shape_of(kind, partial))
        case inspect.UnionType(types=(kind, *_)):
            return shape_of(kind, partial)
        case inspect.VarTupleType(item_type=entry, max_length=most):
            return shapes.ListOf(shape_of(entry, partial), most, commas=isinstance(entry, inspect.StrType))
        case inspect.DictType(value_type=value, max_length=most):
            return shapes.Keyed(shapes.Words(values.key, 1), shape_of(value, partial), "`name: …`", most)
        case inspect.LiteralType(values=choices):
            return shapes.OneOf(tuple(map(str, choices)))
        case inspect.BoolType():
            return shapes.Switch()
        case inspect.StrType(min_length=shortest, max_length=int(longest)):
            if info == _info_of(base.Chance):
                return shapes.Words(values.chance, 1, longest, "1 in 6")
            if info == _info_of(base.Notation):
                return shapes.Words(values.dice, 1, longest)
            return shapes.Words(values.prose if longest > 100 else values.one_line, shortest or 0, longest)
        case inspect.IntType() | inspect.FloatType():
            return _amount(info)
    return _Unwritten()


def _amount(info: inspect.IntType | inspect.FloatType) -> Amount:
    least = 0.001 if info.gt == 0 else info.ge or 0
    most = info.lt - 1 if info.lt else base.MAX_FEET if info.le is None else info.le
    if most == base.MAX_SECONDS:
        return Amount(parse_duration, "10 minutes or 2 hours", least, most, " seconds", bare=False)
    if info == _info_of(base.DC):
        return Amount(values.dc, "15", least, most)
    if isinstance(info, inspect.IntType):
        return Amount(values.whole, "3", least, most)
    if most == base.MAX_FEET:
        return Amount(values.feet, "30 ft", least, most, " ft")
    return Amount(values.number, "1/2", least, most)


class _Unwritten(ValueShape):
    """A type that says nothing of how it is written. Its record must adjust it."""

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        raise Refused(f"{shapes.named(node)} cannot be set in a file.")
