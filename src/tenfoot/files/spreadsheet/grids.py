"""The filled rows of a text file or a workbook."""

import csv
import io
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple
from zipfile import ZipFile

from tenfoot.errors import Refused
from tenfoot.files.document import refuse_large
from tenfoot.files.mistakes import bad_line

MAX_COLUMNS = 500
MAX_ROWS = 1000
MAX_SHEETS = 50
MAX_BYTES = 500_000
MAX_UNPACKED = 10_000_000

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How .xlsx and .ods begin, and how .xls does."""

_LAST_ROW = 10_000


class Row(NamedTuple):
    """`gap` counts the empty rows just above it."""

    line: int
    cells: list[str]
    gap: int = 0

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Grid(NamedTuple):
    title: str
    rows: list[Row]


def from_text(text: str, file: str) -> list[Grid]:
    """One for each mark that could stand between cells."""
    refuse_large(text.encode(), file, MAX_BYTES)
    grids = []
    for mark in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
        try:
            grids.append(Grid("", _filled(((reader.line_num, cells) for cells in reader), file)))
        except csv.Error:
            raise bad_line(file, reader.line_num, "A cell runs on too far. Close its quotes.") from None
    return grids


def from_workbook(data: bytes, file: str) -> list[Grid]:
    refuse_large(data, file, MAX_BYTES)
    try:
        with ZipFile(io.BytesIO(data)) as packed, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED:
                raise bad_line(file, 1, "The workbook is too large. Copy the party to one of its own.")
            return _sheets(data, file)
    except Refused:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises.
        message = "This is no .xlsx workbook, or it is damaged or has a password. Save it as .xlsx or .csv."
        raise bad_line(file, 1, message) from None


def _sheets(data: bytes, file: str) -> list[Grid]:
    from openpyxl import load_workbook

    shown, typed = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False))
    if len(shown.worksheets) > MAX_SHEETS:
        raise bad_line(file, 1, f"A workbook can have {MAX_SHEETS} sheets at most.")
    grids = []
    for results, formulas in zip(shown.worksheets, typed.worksheets, strict=True):
        if results.sheet_state == "visible":
            rows = zip(_cells(results), _cells(formulas), strict=True)
            texts = ([_text(*cell) for cell in zip(*row, strict=True)] for row in rows)
            grids.append(Grid(results.title, _filled(enumerate(texts, 1), file)))
    return grids


def _cells(sheet: Any) -> Iterable[Any]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for count, row in enumerate(sheet.iter_rows()):
        if count == _LAST_ROW:
            return
        yield row[: MAX_COLUMNS + 1]


def _text(shown: Any, typed: Any) -> str:
    """A formula that was never worked out stays a formula, so that it is not taken for an empty cell."""
    if shown.value is None:
        return "" if shown.data_type == "str" else str(typed.value or "")
    signed = isinstance(shown.value, int | float) and shown.number_format.lstrip('\\"').startswith("+")
    return f"{shown.value:+}" if signed else str(shown.value)


def _filled(lines: Iterable[tuple[int, list[str]]], file: str) -> list[Row]:
    rows: list[Row] = []
    gap = 0
    for line, typed in lines:
        cells = [cell.strip() for cell in typed]
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            gap += 1
            continue
        if len(rows) == MAX_ROWS:
            raise bad_line(file, line, f"A sheet can have {MAX_ROWS:,} filled rows at most.")
        if len(cells) > MAX_COLUMNS:
            raise bad_line(file, line, f"A sheet can have {MAX_COLUMNS} columns at most.")
        rows.append(Row(line, cells, gap))
        gap = 0
    return rows
