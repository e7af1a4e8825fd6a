"""A party from a spreadsheet, with an account of what was used and what was skipped."""

import re

from tenfoot.files.document import Node, decode
from tenfoot.files.mistakes import bad_line
from tenfoot.files.spreadsheet import grids

_SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx")
_YAML_KEY = re.compile(r"^[^\w\n]*(?:name|characters)[^\w\n]?:", re.IGNORECASE | re.MULTILINE)


def is_sheet(data: bytes, file: str) -> bool:
    """A .txt can hold YAML too."""
    if data.startswith(grids.WORKBOOKS) or file.lower().endswith(_SUFFIXES):
        return True
    if not file.lower().endswith(".txt") or _YAML_KEY.search(text := decode(data, file)):
        return False
    from tenfoot.files.spreadsheet.layout import find_table

    return find_table(grids.from_text(text, file)) is not None


def party_sheet(data: bytes, file: str) -> tuple[Node, tuple[str, ...]]:
    """The document that the same party would have in YAML, and the account."""
    from tenfoot.files.spreadsheet.characters import party_document
    from tenfoot.files.spreadsheet.layout import find_table

    is_workbook = data.startswith(grids.WORKBOOKS)
    found = grids.from_workbook(data, file) if is_workbook else grids.from_text(decode(data, file), file)
    if (table := find_table(found)) is None:
        raise bad_line(file, 1, "No column is headed Name. Start with a row such as Name, Speed, Stealth.")
    document, notes = party_document(table, file)
    if others := [grid.title for grid in found if grid.title != table.title]:
        notes = (f"Sheet used: {table.title}. Sheets skipped: {', '.join(others)}.", *notes)
    return document, notes
