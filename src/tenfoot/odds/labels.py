"""A location's results by name, so that the odds can tell when each has come."""

from msgspec.structs import replace

from tenfoot.model.base import skill_name
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, Step
from tenfoot.model.tables import Result, Rows, Table
from tenfoot.rules.threat import hits_text

_LONGEST = 60


class Labels:
    """`location` is a copy whose results say nothing, and note their labels.

    `found` has each, and whether it is a name. Only those with a `name` get one, unless `every` one is to.
    """

    def __init__(self, location: Location, every: bool = False) -> None:
        self.every = every
        self.found: dict[str, bool] = {}
        self.changes_lights = False
        steps = tuple([self._step(step) for step in location.steps])
        thresholds = [
            replace(each, result=self._result(each.result, f"threat {each.when} {each.threat}"))
            for each in location.thresholds
        ]
        self.location = replace(location, steps=steps, thresholds=tuple(thresholds), cues=())

    def _step(self, step: Step) -> Step:
        if isinstance(step, GroupCheckStep):
            check = f"{skill_name(step.skill)} check"
            return replace(
                step,
                on_failure=step.on_failure and self._result(step.on_failure, f"a failed {check}"),
                on_success=step.on_success and self._result(step.on_success, f"a passed {check}"),
            )
        if isinstance(step, PoolStep):
            by_count: Rows = tuple(
                replace(row, result=self._result(row.result, _hits(row.low, row.high, step.hits_on)))
                for row in step.by_count
            )
            return replace(step, by_count=by_count, per_hit=step.per_hit and self._table(step.per_hit))
        return replace(step, result=self._result(step.result, "the step"))

    def _table(self, table: Table) -> Table:
        rows = [
            replace(row, result=self._result(row.result, f"{_span(row.low, row.high)} on {table.roll}"))
            for row in table.rows
        ]
        return replace(table, rows=tuple(rows))

    def _result(self, result: Result, otherwise: str) -> Result:
        label = result.name
        self.changes_lights |= bool(result.lights)
        if self.every and not label and replace(result, table=None) != Result():
            words = result.say or result.note or otherwise
            label = words if len(words) <= _LONGEST else f"{words[: _LONGEST - 1]}…"
        if label:
            self.found[label] = self.found.get(label) or bool(result.name)
        table = result.table and self._table(result.table)
        return replace(result, say="", or_say=(), note=label, table=table)


def changes_lights(location: Location) -> bool:
    return Labels(location).changes_lights


def _hits(low: int, high: int | None, face: int) -> str:
    return hits_text(low, face) + ("" if high == low else " or more" if high is None else f" to {high}")


def _span(low: int, high: int | None) -> str:
    return f"{low}" if high == low else f"{low}+" if high is None else f"{low}-{high}"
