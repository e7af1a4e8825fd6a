"""Finding room in a table for one more row."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from tenfoot.chance.notation import parse, possible
from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.model.base import Frozen


class NewRow(Frozen, frozen=True):
    """`shortened` is the row that gives up a number for it, and that row's new numbers."""

    numbers: str
    shortened: tuple[str, str] | None = None


def new_row(roll: str, rows: Sequence[str]) -> NewRow:
    """It takes the first totals that have no row, or else the top one of the last row with one to spare."""
    totals = possible(parse(roll))
    spans = sorted((*_covered(totals, row), row) for row in rows)

    def numbers(start: int, end: int) -> str:
        return str(totals[start]) if end - start == 1 else f"{totals[start]}-{totals[end - 1]}"

    reached = 0
    for start, end, _ in (*spans, (len(totals), len(totals), "")):
        if start > reached:
            return NewRow(numbers(reached, start))
        reached = max(reached, end)
    for start, end, row in reversed(spans):
        if end - start > 1:
            return NewRow(numbers(end - 1, end), (row, numbers(start, end - 1)))
    raise Refused(f"Each number of {roll} has a row of its own. Roll a larger die, and then add a row.")


def _covered(totals: Sequence[int], row: str) -> tuple[int, int]:
    """The slice of `totals` that a row covers."""
    low, high = values.row(row)
    return (
        0 if low is None else bisect_left(totals, low),
        len(totals) if high is None else bisect_right(totals, high),
    )
