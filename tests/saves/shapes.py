"""What a save can hold, as a JSON Schema, and whether today's structs still read what an older one held."""

import gzip
import json
from math import inf
from pathlib import Path

import msgspec

from tenfoot.model.events import Logged
from tenfoot.model.map import Picture
from tenfoot.saves import parts
from tenfoot.saves.format import SCHEMA, Record

FIXTURES = Path(__file__).parent / "fixtures"
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def unpacked(name, folder):
    path = folder / "old.tenfoot"
    path.write_bytes(gzip.decompress((FIXTURES / f"{name}.tenfoot.gz").read_bytes()))
    return path


def shape_of(kinds):
    roots, types = msgspec.json.schema_components(kinds)
    return json.loads(json.dumps({"tables": SCHEMA, "roots": roots, **types}))


def stored_shape():
    """Roots are matched by their place, so a new kind of part goes last."""
    location = parts.TYPES["location"]
    together_in_format_1 = {"location": dict[str, location]}
    return shape_of([Record, Logged, Picture, *(parts.TYPES | together_in_format_1).values()])


def breaks(old, new):
    """Each `Struct.field` or `Struct` of the old shape that the new one would refuse or read differently."""
    found, compared = set(), set()

    def options(schema, shape):
        if "anyOf" in schema:
            return [option for each in schema["anyOf"] for option in options(each, shape)]
        if "$ref" in schema:
            name = schema["$ref"].rpartition("/")[2]
            return [shape[name] | {"name": name}]
        if "enum" in schema:
            kinds = {str: "string", int: "integer", type(None): "null"}
            return [{"type": kinds[type(value)], "enum": [value]} for value in schema["enum"]]
        return [schema]

    def compare(was, now, where):
        for one in options(was, old):
            other = next((each for each in options(now, new) if _takes(each, one)), None)
            if other is None:
                found.add(one["name"] if _tag(one) else where)
            elif "properties" in one:
                fields(one, other)
            else:
                for key in ("items", "additionalProperties", "propertyNames"):
                    if other.get(key):
                        compare(one.get(key) or {"type": "string"}, other[key], where)
                for pair in zip(one.get("prefixItems", ()), other.get("prefixItems", ()), strict=False):
                    compare(*pair, where)

    def fields(was, now):
        if (was["name"], now["name"]) in compared:
            return
        compared.add((was["name"], now["name"]))
        found.update(f"{was['name']}.{name}" for name in {*now["required"]} - {*was["required"]})
        for name, field in was["properties"].items():
            kept, where = now["properties"].get(name), f"{was['name']}.{name}"
            # A default is left out of the file, so changing one changes what old saves say.
            if kept is None or (name not in was["required"] and field.get("default") != kept.get("default")):
                found.add(where)
            if kept is not None:
                compare(field, kept, where)

    for number, was in enumerate(old["roots"]):
        compare(was, new["roots"][number], f"root {number}")
    return found


def _tag(schema):
    """A tag is the one required field that has a single value."""
    return [
        (name, *field["enum"])
        for name, field in schema.get("properties", {}).items()
        if name in schema["required"] and len(field.get("enum", ())) == 1
    ]


def _takes(new, old):
    """Whether it reads every value of `old`, leaving aside what those values contain."""
    if "type" not in new:
        return True
    if old.get("type") != new["type"] and (old.get("type"), new["type"]) != ("integer", "number"):
        return False
    return (
        _tag(old) == _tag(new)
        and all((key in old) == (key in new) for key in ("properties", "prefixItems", "contentEncoding"))
        and all(old.get(key) == new[key] for key in ("enum", "pattern", "multipleOf") if key in new)
        and all(old.get(key, -inf) >= new[key] for key in _LOWER if key in new)
        and all(old.get(key, inf) <= new[key] for key in _UPPER if key in new)
    )
