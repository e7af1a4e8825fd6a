"""Results, and the random tables that give them."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from tenfoot.model.base import Frozen, Label, Name, Notation, Seconds, Text, Threat, ThreatChange

WANDERING = "wandering"
"""The table that is rolled whenever a patrol comes."""
REACTION = "reaction"
"""The table that is rolled once for each encounter."""


class Result(Frozen, frozen=True):
    """What happens. `say` is read aloud and `note` is for the DM. `name` labels it in the odds.

    `or_say` has other wordings, of which one is picked. `threat` is a change, as a number or dice. It
    rolls on a `table` of its own, or `roll_on` one of the location's. `lights` leaves each lit light of a
    kind that many seconds at most. `supplies` changes the party's stock. `stop` halts a long run for the DM.
    """

    say: Text = ""
    note: Text = ""
    name: Label = ""
    threat: ThreatChange | Notation = 0
    set_threat: Threat | None = None
    patrol: Label = ""
    groups: Annotated[int, Meta(ge=1, le=20)] = 1
    table: "Table | None" = None
    lights: dict[Name, Seconds] = {}
    stop: bool = False
    or_say: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()
    roll_on: Label = ""
    supplies: Annotated[dict[Name, Annotated[int, Meta(ge=-9999, le=9999)]], Meta(max_length=100)] = {}


class Row(Frozen, frozen=True):
    """A result for the numbers from `low` to `high`. With no `high`, from `low` up."""

    low: int
    high: int | None
    result: Result


Rows = Annotated[tuple[Row, ...], Meta(max_length=1000)]


class Table(Frozen, frozen=True):
    roll: Notation
    rows: Rows


def row_for(rows: Rows, number: int) -> Result | None:
    for row in rows:
        if row.low <= number and (row.high is None or number <= row.high):
            return row.result
    return None


def rolled_on(results: Iterable[Result]) -> list[str]:
    """The named tables that these, or any rows below them, `roll_on`."""
    waiting, names = list(results), dict[str, None]()
    for result in waiting:
        if result.roll_on:
            names[result.roll_on] = None
        waiting += [row.result for row in result.table.rows] if result.table else ()
    return list(names)
