"""Where a sheet's headings are, and whether its characters run down or across."""

from collections.abc import Iterator
from typing import NamedTuple

from tenfoot.files.spreadsheet.grids import Grid, Row
from tenfoot.files.spreadsheet.headings import is_usual, meaning

_CORNERS = ("", "stat", "stats", "attribute", "skill", "ability", "field")
_MOST_ROWS_ABOVE_NAMES = 20


class Roster(NamedTuple):
    """If it is `turned`, each of these rows was a column, and `lines` has the line of each heading."""

    title: str
    above: list[Row]
    headings: Row
    rows: list[Row]
    lines: list[int] | None = None

    @property
    def turned(self) -> bool:
        return self.lines is not None

    def line(self, row: Row, index: int) -> int:
        return self.lines[index] if self.lines else row.line


def find_table(grids: list[Grid]) -> Roster | None:
    """The reading with the most headings that a party sheet would have."""
    return max((table for grid in grids for table in _readings(grid)), key=_fit, default=None)


def _fit(table: Roster) -> tuple[int, ...]:
    usual = {cell for cell in table.headings.cells if is_usual(cell)}
    # `Name, The Lantern Company` above the headings is a title, and so has headings below it.
    is_title = any(
        meaning(row.cell(0)).key == "name" and row.cells != table.headings.cells for row in table.rows[:3]
    )
    return len(usual), not is_title, bool(table.rows), not table.turned, len(table.headings.cells)


def _readings(grid: Grid) -> Iterator[Roster]:
    for start, row in enumerate(grid.rows):
        above, below = grid.rows[:start], grid.rows[start + 1 :]
        if headings := _with_name(row.cells):
            yield Roster(grid.title, above, row._replace(cells=headings), below)
        if start > _MOST_ROWS_ABOVE_NAMES or len(row.cells) < 2 or sum(map(is_usual, row.cells)) > 1:
            continue
        first = next(index for index, cell in enumerate(row.cells) if cell)
        side = first if _can_head_names(row.cells[first]) else max(first - 1, 0)
        if not _can_head_names(row.cells[side]):
            continue
        rows = [row, *below]
        headings = _with_name([each.cell(side) for each in rows])
        # Where a Name row follows, this one is a title.
        if headings and not any(meaning(cell).key == "name" for cell in headings[1:2]):
            columns = (
                Row(row.line, [each.cell(n) for each in rows]) for n in range(side + 1, len(row.cells))
            )
            filled = [column for column in columns if any(column.cells)]
            yield Roster(grid.title, above, Row(row.line, headings), filled, [each.line for each in rows])


def _can_head_names(cell: str) -> bool:
    return meaning(cell).key == "name" or cell.casefold() in _CORNERS


def _with_name(cells: list[str]) -> list[str] | None:
    """The headings, if these can be headings. The corner above the names is often left empty."""
    keys = [meaning(cell).key for cell in cells]
    if "name" in keys:
        return cells
    return ["Name", *cells[1:]] if cells[0].casefold() in _CORNERS and sum(map(bool, keys)) > 1 else None
