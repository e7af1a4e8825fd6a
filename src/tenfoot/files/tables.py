"""The rows of a table: under their numbers, or as a plain list that the roll numbers."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tenfoot.chance import notation
from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.files.document import Node
from tenfoot.files.records import Record
from tenfoot.files.shapes import Definitions, Reading, Schema, ValueShape, at_most, named, pairs_of
from tenfoot.model.problems import Path


@dataclass
class Rows(ValueShape):
    """A table's rows are finished by `TableRecord`, which knows the roll. A `counted` pool has no roll."""

    result: ValueShape
    most: int | None = None
    counted: bool = False

    def read(self, node: Node, path: Path, reading: Reading) -> list[Any]:
        if _is_plain_list(node):
            return self._listed(node, path, reading)
        pairs = [pair for group in node.items or [node] for pair in pairs_of(group, "`1-3: Nothing stirs.`")]
        at_most(self.most, len(pairs), node)
        rows: list[Any] = []
        for key, value in pairs:
            try:
                low, high = values.row(key.text)
            except Refused as error:
                reading.note(key, str(error), path)
                continue
            place = (*path, len(rows))
            reading.written[place] = key
            result = reading.read(self.result, value, (*place, "result"))
            rows.append({"low": 0 if low is None and self.counted else low, "high": high, "result": result})
        return rows

    def _listed(self, node: Node, path: Path, reading: Reading) -> list[Any]:
        if self.counted:
            raise Refused(
                f"{named(node)} could start at no hits or at one. Number its rows, as in `1: A sound.`"
            )
        at_most(self.most, len(node.children()), node)
        return [
            {"result": reading.read(self.result, item, (*path, index, "result"))}
            for index, item in enumerate(node.children())
        ]

    def schema(self, definitions: Definitions) -> Schema:
        result = self.result.schema(definitions)
        numbered = {"patternProperties": {"^[-<>=≤≥]*[0-9]": result}, "additionalProperties": False}
        return {"type": "object" if self.counted else ["object", "array"], **numbered}

    def stand_in(self) -> list[Any]:
        return []


def _is_plain_list(node: Node) -> bool:
    numbered = (values.is_row(key.text) for item in node.items or () for key, _ in item.entries())
    return bool(node.items) and not any(numbered)


class TableRecord(Record):
    """A plain list takes the roll's totals in order. With no `roll`, its die has a side for each row."""

    def read(self, node: Node, path: Path, reading: Reading) -> dict[str, Any]:
        pairs = [(Node(node.line, "rows"), node)] if node.items else node.entries()
        given = {values.field_name(key.text): value for key, value in pairs}
        if "roll" not in given and "rows" in given and _is_plain_list(given["rows"]):
            pairs = [
                *pairs,
                (Node(node.line, "roll"), Node(node.line, notation.die_with(len(given["rows"].children())))),
            ]
        table = super().read(replace(node, items=None, pairs=pairs) if pairs else node, path, reading)
        roll, rows = notation.parse(table["roll"]), table["rows"]
        if rows and "low" not in rows[0]:
            totals = notation.possible(roll)
            if len(totals) != len(rows) and (*path, "roll") not in reading.unreadable:
                raise Refused(
                    f"{table['roll']} can fall {len(totals):,} ways, but the list has {len(rows):,} rows. "
                    "Give a row for each, or number them, as in `1-3: Nothing stirs.`"
                )
            table["rows"] = [row | {"low": n, "high": n} for row, n in zip(rows, totals, strict=False)]
        for row in table["rows"]:
            if row["low"] is None:
                row["low"] = min(roll.bounds()[0], row["high"])
        return table

    def schema(self, definitions: Definitions) -> Schema:
        return {"anyOf": [super().schema(definitions), {"type": "array"}]}
