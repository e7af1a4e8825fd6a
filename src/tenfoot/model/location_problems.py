"""Mistakes in a location's steps, tables and dice that its field types alone cannot show."""

from bisect import bisect_left
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from tenfoot.chance.notation import parse, possible
from tenfoot.errors import Refused, unknown
from tenfoot.model.contents import PatrolKind
from tenfoot.model.house_rules import AS_WRITTEN, rules_in_force
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, Step
from tenfoot.model.problems import Path, Problems
from tenfoot.model.tables import Result, Rows, Table, rolled_on

MAX_TABLE_DEPTH = 8


def location_problems(location: Location) -> Problems:
    for index, step in enumerate(location.steps):
        yield from _step(location, step, ("steps", index))
    for index, threshold in enumerate(location.thresholds):
        yield from _result(location, threshold.result, ("thresholds", index, "result"))
    for key, table in location.tables.items():
        yield from _table(location, table, ("tables", key), 0)
    yield from _chains(location)
    for key, kind in location.patrols.items():
        yield from _creatures(kind, ("patrols", key))
    for index, room in enumerate(location.rooms):
        for number, kind in enumerate(room.occupants):
            yield from _creatures(kind, ("rooms", index, "occupants", number))
    for key, hazard in location.hazards.items():
        yield from _dice(hazard.number, ("hazards", key, "number"))
    try:
        paces = rules_in_force(location.rules).movement.paces
    except Refused as error:
        yield ("rules",), str(error)
        return
    for index, step in enumerate(location.steps):
        if step.pace and step.pace not in paces:
            yield ("steps", index, "pace"), unknown("pace", step.pace, paces)


def _creatures(kind: PatrolKind, path: Path) -> Problems:
    yield from _dice(kind.number, (*path, "number"))
    yield from _dice(kind.feet_away, (*path, "feet_away"))


def _chains(location: Location) -> Problems:
    """Named tables that roll on each other must come to an end."""
    leads_to = {key: rolled_on(row.result for row in table.rows) for key, table in location.tables.items()}
    depths: dict[str, int] = {}
    try:
        for key in TopologicalSorter(leads_to).static_order():
            depths[key] = max((depths[other] + 1 for other in leads_to.get(key, ())), default=0)
            if depths[key] == MAX_TABLE_DEPTH + 1:
                yield ("tables", key), f"Tables can go {MAX_TABLE_DEPTH} deep at most."
    except CycleError as error:
        circle = error.args[1][::-1]
        yield ("tables", circle[0]), f"Tables roll on each other in a circle: {' → '.join(circle)}. Break it."


def _step(location: Location, step: Step, path: Path) -> Problems:
    if step.to_threat is not None and step.to_threat < step.from_threat:
        yield (*path, "to_threat"), "`to_threat` is below `from_threat`, so the step would never run."
    for key, given in (("only", step.only), ("pace", step.pace)):
        if given and step.at != "end":
            yield (*path, key), f"`{key}` asks how the party took its turn, so the step needs `at: end`."
    if step.to_round is not None and step.to_round < max(1, step.from_round):
        yield (
            (*path, "to_round"),
            "This step would never run. Give a `to_round` that is not before its first.",
        )
    if isinstance(step, GroupCheckStep):
        yield from _result(location, step.on_failure, (*path, "on_failure"))
        yield from _result(location, step.on_success, (*path, "on_success"))
    elif isinstance(step, PoolStep):
        if step.hits_on > step.sides:
            yield (*path, "hits_on"), f"A d{step.sides} has no {step.hits_on}. Pick 1 to {step.sides}."
        if step.by_count and step.per_hit:
            yield path, "A pool is read `by_count` or `per_hit`, not both. Remove one."
        yield from _rows(location, step.by_count, (*path, "by_count"), 0)
        if step.per_hit:
            yield from _table(location, step.per_hit, (*path, "per_hit"), 0)
    else:
        yield from _result(location, step.result, (*path, "result"))


def _result(location: Location, result: Result | None, path: Path, depth: int = 0) -> Problems:
    if result is None:
        return
    yield from _dice(result.threat, (*path, "threat"))
    if result.patrol and result.patrol not in location.patrols:
        yield (*path, "patrol"), unknown("patrol", result.patrol, location.patrols)
    if result.roll_on and result.roll_on not in location.tables:
        yield (*path, "roll_on"), unknown("table", result.roll_on, location.tables)
    for kind in result.lights:
        if kind not in (kinds := [*AS_WRITTEN.lights, *location.rules.get("lights", ())]):
            yield (*path, "lights"), unknown("light", kind, kinds)
    if result.table:
        yield from _table(location, result.table, (*path, "table"), depth + 1)


def _table(location: Location, table: Table, path: Path, depth: int) -> Problems:
    if depth > MAX_TABLE_DEPTH:
        yield path, f"Tables can go {MAX_TABLE_DEPTH} deep at most."
        return
    yield from _rows(location, table.rows, (*path, "rows"), depth)
    if unreadable := list(_dice(table.roll, (*path, "roll"))):
        yield from unreadable
        return
    gaps = list(_gaps(table))
    totals = possible(parse(table.roll)) if gaps else ()
    for low, high in gaps:
        if missed := totals[bisect_left(totals, low) : bisect_left(totals, high + 1)]:
            span = _span(missed[0], missed[-1])
            yield path, f"The {table.roll} table has no row for {span}. Add one, even an empty one."


def _gaps(table: Table) -> Iterator[tuple[int, int]]:
    uncovered, highest = parse(table.roll).bounds()
    for row in sorted(table.rows, key=lambda row: row.low):
        if uncovered < row.low and uncovered <= highest:
            yield uncovered, min(row.low - 1, highest)
        uncovered = max(uncovered, (highest if row.high is None else row.high) + 1)
    if uncovered <= highest:
        yield uncovered, highest


def _rows(location: Location, rows: Rows, path: Path, depth: int) -> Problems:
    covered = -float("inf")
    for index, row in sorted(enumerate(rows), key=lambda pair: pair[1].low):
        if row.high is not None and row.high < row.low:
            yield (*path, index), f"The row {row.low}-{row.high} runs backwards. Put the low number first."
        elif row.low <= covered:
            yield (*path, index), f"Two rows cover {row.low}. Each number can have one row."
        covered = max(covered, float("inf") if row.high is None else row.high)
        yield from _result(location, row.result, (*path, index, "result"), depth)


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def _dice(notation: str | float, path: Path) -> Problems:
    if isinstance(notation, str):
        try:
            parse(notation)
        except Refused as error:
            yield path, str(error)
