"""A party from a spreadsheet: a row for each character, under a row of headings."""

import csv
import io
from difflib import get_close_matches

from tenfoot.files import formats, values
from tenfoot.files.document import Node, Pair
from tenfoot.files.mistakes import bad_line

SUFFIXES = (".csv", ".tsv")
HIGHEST_ABILITY_BONUS = 10
MAX_COLUMNS = 500
MAX_ROWS = 1000

Row = tuple[int, list[str]]

_SUPPLIES = ("torches", "oil")
_SKILLS = (*values.SKILLS, *(ability[:3] for ability in values.ABILITIES))
_HEADINGS = {"character": "name", "character_name": "name", "pc": "name", "torch": "torches"}
_TOTALS = ("total", "totals", "grand total", "sum", "average")
_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none")


def party_sheet(text: str, file: str) -> Node:
    """The document that the same party would have in YAML. Columns that mean nothing here are skipped."""
    (line, headings), *rows = max((_table(text, mark, file) for mark in ",;\t|"), key=_width) or [(1, [])]
    if not headings:
        raise bad_line(file, 1, "No column is headed Name. Start with a row such as Name, Speed, Stealth.")
    if len(headings) > MAX_COLUMNS:
        raise bad_line(file, line, f"The sheet has {len(headings):,} columns. The limit is {MAX_COLUMNS}.")
    columns = [_column(heading, line, file) for heading in headings]
    characters: list[Node] = []
    stock: dict[str, int] = {}
    for line, cells in rows:
        if any(map(str.strip, cells[len(columns) :])):
            raise bad_line(
                file, line, "This row has more cells than headings. Quote a cell that holds a comma."
            )
        filled = [
            (column, cell)
            for column, cell in zip(columns, cells, strict=False)
            if column and _says(column, cell)
        ]
        is_total = any(cell.strip(" :").lower() in _TOTALS for cell in cells[: columns.index("name") + 1])
        if filled and cells != headings and not is_total:
            characters.append(_character(line, filled, stock, file))
    supplies = [(Node(1, name), Node(1, str(count), keys=(name,))) for name, count in stock.items()]
    return _group(
        1,
        {"characters": Node(1, items=characters, keys=("characters",)), "supplies": Node(1, pairs=supplies)},
    )


def _width(table: list[Row]) -> int:
    return len(table[0][1]) if table else 0


def _table(text: str, delimiter: str, file: str) -> list[Row]:
    """The rows from the headings down."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for count, cells in enumerate(cells for cells in reader if "".join(cells).strip()):
            if count == MAX_ROWS:
                raise bad_line(file, reader.line_num, f"A sheet can have {MAX_ROWS:,} filled rows at most.")
            if rows or "name" in map(_heading, cells):
                rows.append((reader.line_num, cells))
    except csv.Error as error:
        raise bad_line(file, reader.line_num, f"This is not CSV ({error}). Check the quotes.") from None
    return rows


def _heading(cell: str) -> str:
    """`Speed (ft)` is `speed`, and `Dexterity (Stealth)` is `stealth`."""
    before, _, inside = cell[:200].partition("(")
    name, within = values.field_name(before), values.field_name(inside.strip(" )"))
    name = within if within in values.SKILLS else name.removesuffix("_bonus").removesuffix("_mod")
    return _HEADINGS.get(name, name.removesuffix("_ft"))


def _column(heading: str, line: int, file: str) -> str:
    name, known = _heading(heading), [*formats.CHARACTER.keys, *_SKILLS, *_SUPPLIES]
    if name not in known and (close := get_close_matches(name, known, n=1, cutoff=0.8)):
        raise bad_line(file, line, f"There is no column “{heading[:60]}”. Did you mean “{close[0]}”?")
    return name if name in known else ""


def _says(column: str, cell: str) -> bool:
    return bool(cell.strip()) if column == "name" else cell.strip().lower() not in _NOTHING


def _character(line: int, cells: list[tuple[str, str]], stock: dict[str, int], file: str) -> Node:
    own: list[Pair] = []
    skills: list[Pair] = []
    for column, cell in cells:
        # A spreadsheet keeps +7 as text behind an apostrophe.
        text = cell.strip() if column == "name" else cell.strip().removeprefix("'")
        pair = Node(line, column, keys=(column,)), Node(line, text, keys=(column,), style='"')
        if column in _SUPPLIES:
            stock[column] = stock.get(column, 0) + _count(text, column, line, file)
        elif column in _SKILLS:
            _refuse_score(column, text, line, file)
            skills.append(pair)
        elif column == "skills" and (listed := formats.bonuses(pair[1]).pairs):
            skills += listed
        else:
            own.append(pair)
    if skills:
        own.append((Node(line, "skills"), Node(line, pairs=skills)))
    return Node(line, pairs=own, keys=(f"row {line}",))


def _count(text: str, column: str, line: int, file: str) -> int:
    digits = text.removesuffix(".00").removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 10):
        raise bad_line(file, line, f"“{text[:60]}” is not a number of {column}. Try 6.")
    return int(digits)


def _refuse_score(column: str, text: str, line: int, file: str) -> None:
    is_ability = values.skill(column) in values.ABILITIES
    if is_ability and text.isdecimal() and len(text) == 2 and int(text) > HIGHEST_ABILITY_BONUS:
        bonus = (int(text) - 10) // 2
        raise bad_line(file, line, f"{column} {text} looks like a score. Give the bonus, such as {bonus:+}.")


def _group(line: int, nodes: dict[str, Node]) -> Node:
    return Node(line, pairs=[(Node(line, key), node) for key, node in nodes.items()])
