"""A sheet's cells as the keys and values of a party file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from tenfoot.errors import Refused
from tenfoot.files import formats, scores, values
from tenfoot.files.document import Node, Pair
from tenfoot.files.mistakes import bad_line
from tenfoot.files.spreadsheet.grids import Row
from tenfoot.files.spreadsheet.headings import CHANCES, DISTANCES, SUPPLIES, meaning, slip_for
from tenfoot.files.spreadsheet.layout import Roster

PASSIVE_BASE = 10

_SLOWEST_IN_FEET = 15
_NOTHING = ("", "-", "--", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan")
_SUM = r"(?:(?:sub-?)?totals?|sum|averages?|avg\.?|mean|median|count|highest|lowest)"
_NO_CHARACTER = re.compile(
    rf"(?:(?:the|party|group|grand|overall) )*{_SUM}"
    rf"(?: \(.*| (?:party|group|of|for|{'|'.join(SUPPLIES)})\b.*)?"
    r"|(?:last )?(?:updated?|edited|modified|saved|generated|exported|printed|created|as of)\b.*"
    r"|(?:notes?|source|date|version|session|campaign|dm|gm)(?::.*)?|(?:page|session) [0-9].*"
    r"|(?:the )?party(?: (?:loot|stash|funds?|supplies|gear))?"
    r"|end of .*|[0-9]+ (?:rows?|records?|characters)\b.*"
    r"|(?:# |\* |//).*|[-=_:* ]*"
)


class Column(NamedTuple):
    place: int
    heading: str
    key: str
    form: str
    rank: int


def party_document(table: Roster, file: str) -> tuple[Node, tuple[str, ...]]:
    return _Sheet(table, file).read()


class _Sheet:
    def __init__(self, table: Roster, file: str) -> None:
        self.table, self.file = table, file
        self.skipped: dict[int, str] = {}
        self.left_out = [_start_of(row) for row in table.above]
        self.stock: dict[str, int] = {}
        self.rows = table.rows
        self.spares: dict[str, list[Column]] = {}

    def read(self) -> tuple[Node, tuple[str, ...]]:
        headings = self.table.headings.cells
        every = [Column(place, heading, *meaning(heading)) for place, heading in enumerate(headings)]
        names = self._best([column for column in every if column.key == "name"])
        self.rows = list(self._character_rows(names))
        usable = [column for column in every if column.key != "name" and self._is_usable(column)]
        keys = dict.fromkeys(column.key for column in usable)
        columns = [names, *(self._best([column for column in usable if column.key == key]) for key in keys)]
        columns = self._with_forms(columns)
        characters = [self._character(row, columns) for row in self.rows]
        stock = [(Node(1, name), Node(1, str(count), keys=(name,))) for name, count in self.stock.items()]
        document = [
            (Node(1, "characters"), Node(1, items=characters, keys=("characters",))),
            (Node(1, "supplies"), Node(1, pairs=stock)),
        ]
        return Node(1, pairs=document), tuple(self._account(columns))

    def _account(self, columns: list[Column]) -> Iterator[str]:
        own, other = ("Rows", "Also") if self.table.turned else ("Columns", "Rows")
        yield f"{own} used: {', '.join(map(_as_used, sorted(columns)))}."
        yield f"{own} skipped: {', '.join(text for _, text in sorted(self.skipped.items())) or 'none'}."
        if self.left_out:
            yield f"{other} skipped: {', '.join(self.left_out)}."

    def _skip(self, column: Column, why: str) -> None:
        heading = values.one_line(column.heading[:60]) or f"number {column.place + 1}"
        self.skipped[column.place] = f"{heading} ({why})" if why else heading

    @contextmanager
    def _at(self, row: Row, column: Column) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            raise bad_line(self.file, self.table.line(row, column.place), str(error)) from None

    def _filled(self, column: Column) -> list[str]:
        return [text for row in self.rows if (text := _cell(row, column))]

    def _best(self, rivals: list[Column]) -> Column:
        best, *others = sorted(rivals, key=lambda column: (not self._filled(column), column.rank))
        for other in others:
            if other.rank == best.rank and self._filled(other) not in ([], self._filled(best)):
                with self._at(self.table.headings, other):
                    both = f"“{best.heading[:60]}” and “{other.heading[:60]}”"
                    raise Refused(f"{both} both give the {best.key}. Rename or remove one.")
            self._skip(other, f"unless {best.heading[:60]} is empty" if best.key != "name" else "")
        self.spares[best.key] = others
        return best

    def _is_usable(self, column: Column) -> bool:
        filled = self._filled(column)
        has_numbers = any(letter.isdigit() for text in filled for letter in text)
        if column.key in values.SKILLS and filled and not has_numbers:
            self._skip(column, "no numbers")
            return False
        if column.key in CHANCES and not any(map(values.is_chance, filled)):
            self._skip(column, "no chances, such as 2 in 6 or 15%")
            return False
        if not column.key and (column.heading or filled):
            if slip := slip_for(column.heading):
                with self._at(self.table.headings, column):
                    raise Refused(f"There is no column “{column.heading[:60]}”. Did you mean “{slip}”?")
            self._skip(column, column.form if column.heading else "no heading")
        return bool(column.key)

    def _character_rows(self, names: Column) -> Iterator[Row]:
        headings = self.table.headings.cells
        before: list[Row] = []
        for row in self.table.rows:
            name = values.one_line(row.cell(names.place))
            if row.cells == headings:
                continue
            has_more = any(
                meaning(heading).key not in ("", "name") and cell
                for heading, cell in zip(headings, row.cells, strict=False)
            )
            label = name or next(cell for cell in row.cells if cell)
            first = row.cell(0) if _is_sum(row.cell(0)) else label
            if _NO_CHARACTER.fullmatch(first[:200].casefold().strip(" :*")) or not (
                has_more or _is_name(name)
            ):
                self.left_out.append(_start_of(row))
                continue
            with self._at(row, names):
                if len(row.cells) > len(headings):
                    raise Refused("This row has more cells than headings. Quote a cell that holds a comma.")
                if not name:
                    raise Refused(
                        "There are values here, but no name. Give one, or call it Total to skip it."
                    )
                stands_apart = before and row.gap > max(each.gap for each in before)
                if (
                    stands_apart
                    and not has_more
                    and all(len(each.cells) > names.place + 1 for each in before)
                ):
                    raise Refused(
                        f"“{name[:60]}” stands apart, with no values. If it is a character, move it up."
                    )
            before.append(row)
            yield row

    def _with_forms(self, columns: list[Column]) -> list[Column]:
        """Settle what the headings left open."""
        unmarked = [column for column in columns if column.key in values.ABILITIES and not column.form]
        has_scores = scores.are_among([text for column in unmarked for text in self._filled(column)])
        for column in columns:
            filled = self._filled(column)
            could_be_passive = len(filled) > 1 and all(text.isdecimal() and len(text) == 2 for text in filled)
            if (
                column.key in ("perception", "insight", "investigation")
                and not column.form
                and could_be_passive
            ):
                with self._at(self.table.headings, column):
                    raise Refused(
                        f"“{column.heading[:60]}” looks like passive scores. "
                        f"Head it “Passive {column.key}”, or write bonuses with a sign: +{filled[0]}."
                    )
        return [
            column._replace(form="mixed")
            if has_scores and column in unmarked and not all(map(scores.is_signed, self._filled(column)))
            else column
            for column in columns
        ]

    def _character(self, row: Row, columns: list[Column]) -> Node:
        own: list[Pair] = []
        skills: list[Pair] = []
        for usual in columns:
            column = next((each for each in (usual, *self.spares[usual.key]) if _cell(row, each)), None)
            if column is None:
                continue
            line, key = self.table.line(row, column.place), column.key
            with self._at(row, column):
                text = _value(_cell(row, column), column)
            pair = Node(line, key, keys=(key,)), Node(line, text, keys=(key,), style='"')
            if key in SUPPLIES:
                self.stock[key] = self.stock.get(key, 0) + int(text)
            elif key in values.SKILLS or key in CHANCES:
                skills.append(pair)
            elif key == "skills" and (listed := formats.bonuses(pair[1]).pairs):
                skills += listed
            else:
                own.append(pair)
        if skills:
            own.append((Node(row.line, "skills"), Node(row.line, pairs=skills)))
        return Node(row.line, pairs=own, keys=(f"row {row.line}",))


def _cell(row: Row, column: Column) -> str:
    text = row.cell(column.place)
    if column.key == "name":
        return text
    # A spreadsheet keeps +7 as text behind an apostrophe, or as ="+7".
    text = re.sub(r'^="(.*)"$', r"\1", text.removeprefix("'"))
    return "" if text.lower() in _NOTHING else text


def _value(text: str, column: Column) -> str:
    if column.key in ("name", "calling", "skills", "expertise", "advantage", "disadvantage"):
        return text
    if text.startswith("="):
        raise Refused(f"“{text[:60]}” is a formula with no result. Save it from a spreadsheet program.")
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{1,2}\b)", ".", text)
    if column.key in DISTANCES:
        return _distance(text, column)
    if column.key in SUPPLIES:
        return _count(text, column.key)
    if column.form == "passive":
        return f"{values.whole(text) - PASSIVE_BASE:+}"
    if column.key in values.ABILITIES:
        return f"{scores.modifier(text, column.heading, column.form):+}"
    return text


def _distance(text: str, column: Column) -> str:
    if not re.fullmatch("[0-9.]{1,9}", text):
        return text
    if (
        column.key == "speed"
        and not column.form
        and (speed := values.feet(text)) < _SLOWEST_IN_FEET
        and speed % 5
    ):
        raise Refused(f"A speed of {text} may be metres or squares. Head it Speed (m), (squares) or (ft).")
    return f"{text} {column.form}"


def _count(text: str, supply: str) -> str:
    with suppress(Refused):
        if (count := values.whole(re.sub(r"^x|(?:x|days?|flasks?|pints?)$", "", text.lower()))) >= 0:
            return str(count)
    raise Refused(f"“{text[:60]}” is not a number of {supply}. Try 6.")


def _is_sum(text: str) -> bool:
    return bool(re.search(rf"\b{_SUM}\W*$", text[:200].casefold()))


def _is_name(text: str) -> bool:
    """Alone in its row, a label or a sentence is a remark."""
    return bool(text) and ":" not in text and not (text.endswith(".") and len(text.split()) > 3)


def _start_of(row: Row) -> str:
    return f"“{values.one_line(next(cell for cell in row.cells if cell)[:40])}” (line {row.line})"


def _as_used(column: Column) -> str:
    heading = values.one_line(column.heading[:60])
    if column.form in ("score", "mixed"):
        return f"{heading} (scores, made modifiers)"
    if column.form == "passive":
        return f"{heading} (less {PASSIVE_BASE})"
    return f"{heading} (made feet)" if values.FEET_IN.get(column.form, 1) != 1 else heading
