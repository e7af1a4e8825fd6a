"""Random tables, as books, web pages, Markdown and spreadsheets lay them out."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct, structs

from tenfoot.chance import notation
from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.files.creatures import COUNT, creatures_in
from tenfoot.files.importing.lines import SENTENCE_END, Line
from tenfoot.model.base import slug
from tenfoot.model.contents import PatrolKind
from tenfoot.model.tables import Result, Row, Table

MAX_ROWS = 1000
MAX_PATROLS = 200
WANDERS = re.compile(r"wander|random (?:encounter|monster)|\bencounters?\b|\bpatrols\b", re.I)

_SPAN = r"[≤≥]?\d{1,4}(?: ?(?:[-–—−]|to) ?\d{1,4}(?![\dd])|\+| or (?:more|higher|less|lower))?"
_ROW = re.compile(rf"(?:- )?\(?({_SPAN})(?:[.:)]\s*(?!\d+\b)|[.:)]?\s+(?:[-–—=] )?|$)(.*)")
_CELL = re.compile(rf"{_SPAN}(?:, ?\d{{1,2}})*[.:)]?")
_DIE = re.compile(r"(?<![\w-])\d{0,2}d(?:\d{1,4}\b|%)(?: ?\+ ?\d{0,2}d\d{1,3}\b)?", re.I)
_TABLE_TITLE = re.compile(r"wandering|random|\btable$|\bencounters$|\breactions?$", re.I)
_SEE_BELOW = re.compile(r"\b(?:table|below|following|column|consult)", re.I)
_ROLL_COLUMN = re.compile(r"roll|die|dice|result|%", re.I)
_ROOM_COLUMN = re.compile(r"rooms?|areas?|locations?", re.I)
_DIE_BY_RANGE = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6"} | {
    (11, 66): "d66",
    **{(1, sides): f"1d{sides}" for sides in (4, 6, 8, 10, 12, 20, 30, 100)},
}
_CAPTION_LINES = 4
_MOST_LINES_A_ROW = 12


class Entry(Struct):
    """`more` is what stands on the lines under its first."""

    low: int
    high: int | None
    text: str
    more: str = ""


class FoundTable(Struct):
    """Its rows are the lines from `start` up to `end`. `missing` counts the rolls that had no row."""

    title: str
    table: Table
    start: int
    end: int
    missing: int


def find_tables(lines: Sequence[Line], alone: bool = False) -> Iterator[FoundTable]:
    """If the text is known to be a table `alone`, it needs no die or title to show it."""
    index = floor = 0
    while index < len(lines):
        bare = alone and index < floor + _MOST_LINES_A_ROW
        if _entries(lines[index], ()) and (found := _table_at(lines, index, floor, bare)):
            yield found
            index = floor = found.end
        else:
            index += 1


def _table_at(lines: Sequence[Line], start: int, floor: int, alone: bool) -> FoundTable | None:
    caption = _caption(lines, start, floor)
    header = caption[0].cells if caption and lines[start].cells else ()
    if any(map(_ROOM_COLUMN.fullmatch, header[:1])):
        return None
    die = next(filter(None, (_die(line, near=not at) for at, line in enumerate(caption))), "")
    titles = [at for at, line in enumerate(caption) if line.is_title and _TABLE_TITLE.search(line.text)]
    sure = alone or bool(header and (_ROLL_COLUMN.match(header[0]) or _DIE.match(header[0])))
    if not (die or titles or sure):
        return None
    totals = notation.possible(notation.parse(die)) if die else ()
    entries, end = _rows(lines, start, header, totals)
    if not 2 <= len(entries) <= MAX_ROWS or any(len(entry.text) > 4000 for entry in entries):
        return None
    if not die or not (sure or 2 * len(_missing(entries, totals)) < len(totals)):
        low, high = entries[0].low, entries[-1].high or entries[-1].low
        any_die = f"1d{high}" if low == 1 and high <= notation.MAX_SIDES and sure else ""
        # Long rows, or text between them and the title, may well be the rooms.
        terse = titles[:1] == [0] and sum(len(entry.text) for entry in entries) < 60 * len(entries)
        titled = titles and (terse or _mostly_creatures([entry.text for entry in entries]))
        if not (die := _DIE_BY_RANGE.get((low, high), any_die)) or not (titled or sure):
            return None
        totals = notation.possible(notation.parse(die))
    missing = _missing(entries, totals)
    rows = [Row(each.low, each.high, Result(note=each.text)) for each in entries]
    rows = sorted(rows + [Row(total, total, Result()) for total in missing], key=lambda row: row.low)
    if len(rows) > MAX_ROWS:
        return None
    return FoundTable(_title(caption), Table(die, tuple(rows)), start, end, len(missing))


def _caption(lines: Sequence[Line], start: int, floor: int) -> list[Line]:
    """The lines above a table, nearest first, as far as its heading."""
    caption: list[Line] = []
    for line in reversed(lines[max(floor, start - _CAPTION_LINES) : start]):
        if _entries(line, ()):
            break
        caption.append(line)
        if line.level:
            break
    return caption


def _die(line: Line, near: bool) -> str:
    """The die that a caption names. Of `roll 1d6 each turn; on a 1, roll 1d8`, that is the last."""
    dice = list(_DIE.finditer(line.text[-300:]))
    leads_in = near and (line.text.endswith(":") or len(line.text) < 16)
    says_roll = re.search(r"\broll\b", line.text[-300:], re.I) and (leads_in or _SEE_BELOW.search(line.text))
    short = len(line.text) < 60 and not line.wrapped and not line.text.endswith(".")
    heads = dice and (not dice[0].start() or line.level or line.cells or f"({dice[0][0]})" in line.text)
    if not dice or not (says_roll or ((short or line.cells) and (heads or line.text.endswith(dice[-1][0])))):
        return ""
    try:
        die = values.dice(dice[-1][0])
    except Refused:
        return ""
    return die if len(notation.possible(notation.parse(die))) <= MAX_ROWS else ""


def _title(caption: list[Line]) -> str:
    titles = [line.text for line in caption if line.is_title and not _DIE.match(line.text)]
    telling = [text for text in titles if _TABLE_TITLE.search(text)]
    headings = [line.text for line in caption if line.level]
    for text in [
        *telling,
        *headings,
        *titles,
        *(line.text for line in caption if line.cells or len(line.text) < 60),
    ]:
        words = re.sub(r"(?i)\(\s*\)|\broll\b ?(?:\(\s*\)|$)", "", _DIE.sub("", text))
        if parts := [part.strip(" :.-–") for part in re.split(r"\||\s{2,}", words) if part.strip(" :.-–")]:
            return next((part for part in parts if not _ROLL_COLUMN.fullmatch(part)), "Table")[:80]
    return "Table"


def _entry(span: str, text: str) -> Entry | None:
    try:
        low, high = values.row(span)
    except Refused:
        return None
    if low is None:
        return Entry(min(1, high or 0), high, text)
    return Entry(low, high, text) if high is None or low <= high else None


def _entries(line: Line, header: Sequence[str]) -> list[Entry]:
    """A line holds several rows where the table is set in columns side by side."""
    if line.level:
        return []
    if not line.cells:
        found = _ROW.fullmatch(line.text)
        entry = found and _entry(found[1], found[2])
        return [entry] if entry else []
    if not _CELL.fullmatch(line.cells[0]):
        return []
    named = header if len(header) == len(line.cells) else ()
    firsts = [
        at
        for at, cell in enumerate(line.cells)
        if _CELL.fullmatch(cell) and (named[at] == named[0] if named else at % 2 == len(line.cells) % 2 == 0)
    ] or [0]
    entries = []
    for first, last in zip(firsts, [*firsts[1:], len(line.cells)], strict=True):
        text = "; ".join(filter(None, line.cells[first + 1 : last]))
        text = re.sub(rf"^({COUNT}); ", r"\1 ", text)
        entries.append(_entry(line.cells[first].rstrip(".:)"), text))
    return list(filter(None, entries)) if all(entries) else []


def _rows(
    lines: Sequence[Line], start: int, header: Sequence[str], totals: Sequence[int]
) -> tuple[list[Entry], int]:
    entries: list[Entry] = []
    asides: list[tuple[Entry, str]] = []
    left: Entry | None = None
    end = last_row = start
    while end < len(lines) and len(entries) <= MAX_ROWS:
        line = lines[end]
        found = _entries(line, header)
        if found and left and found[0].low == 0 and left.high == 9:
            found[0].low = found[0].high = 10
        if found and (
            left is None or (_follows(left, found[0], totals, line) and line.depth <= lines[start].depth + 1)
        ):
            entries += found
            left, last_row = found[0], end
        elif left and end - last_row < _MOST_LINES_A_ROW and _continues(left, lines[end - 1], line, totals):
            left.text, left.more = (left.text, f"{left.more} {line.text}") if left.text else (line.text, "")
        elif not (header and line.cells == header and _resumes(left, lines[end + 1 : end + 2], header)):
            break
        if left and line.aside:
            asides.append((left, line.aside))
        end += 1
    if entries and totals and re.match(r"≤|\d+ or l", lines[start].text):
        entries[0].low = min(totals[0], entries[0].high or 0)
    if not lines[start].cells:
        entries += _beside(entries, totals)
    for entry, aside in asides:
        entry.more += f" ({aside})"
    entries.sort(key=lambda entry: entry.low)
    overlap = any(a.high is None or a.high >= b.low for a, b in pairwise(entries))
    return [] if overlap else [
        structs.replace(each, text=" ".join((each.text + each.more).split())) for each in entries
    ], end


def _resumes(last: Entry | None, after: Sequence[Line], header: Sequence[str]) -> bool:
    """Whether the rows under a repeated header carry on the count, as they do on a new page."""
    return bool(
        last and any(entry.low - 1 == last.high for line in after for entry in _entries(line, header))
    )


def _follows(last: Entry, entry: Entry, totals: Sequence[int], line: Line) -> bool:
    if last.high is None or entry.low <= last.high:
        return False
    if line.cells:
        return True
    next_ten = last.high > 10 and last.high % 10 == 6 and entry.low == last.high + 5
    step = 5 if next_ten else 1 if line.wrapped else 2
    return entry.low <= last.high + step and (not totals or entry.low <= totals[-1])


def _continues(last: Entry, before: Line, line: Line, totals: Sequence[int]) -> bool:
    """Whether a line is more of the last row."""
    if line.level or line.cells or before.cells:
        return False
    if not last.text or line.text[:1].islower() or line.depth > max(1, before.depth):
        return True
    if line.starts or line.item:
        return False
    finished = not totals or last.high is None or last.high >= totals[-1]
    return not finished or (line.wrapped and not SENTENCE_END.search(before.text[-6:]) and not line.is_title)


def _beside(column: list[Entry], totals: Sequence[int]) -> list[Entry]:
    """Cut the further columns out of rows like `1 Rats 4 Bats`, where only the numbers show them."""
    cut: list[tuple[Entry, int, Entry]] = []
    high = column[-1].high if column else None
    for entry in column:
        if high is None:
            break
        low = next((total for total in totals if total > high), None) if totals else high + 1
        spelled = "00|100" if low == 100 else f"0?{low}"
        found = re.search(rf"\s(?=(?:{spelled})(?!\d))({_SPAN})[.:)]?\s+(.+)", entry.text)
        if not (found and (right := _entry(found[1], found[2]))):
            break
        cut.append((entry, found.start(), right))
        high = right.high
    if len(cut) < max(2, len(column) - 1):
        return []
    for entry, at, right in cut:
        entry.text = entry.text[:at].rstrip()
        # Wrapped words belong to the longer cell, unless a gap parts them between the two.
        first, gap, second = entry.more.strip().partition("  ")
        if gap or len(right.text) > len(entry.text):
            entry.more, right.more = (f" {first}", f" {second}") if gap else ("", entry.more)
    further = [right for _, _, right in cut]
    return further + _beside(further, totals)


def _missing(entries: list[Entry], totals: Sequence[int]) -> list[int]:
    covered = {n for each in entries for n in range(each.low, min(each.high or totals[-1], totals[-1]) + 1)}
    return [total for total in totals if total not in covered]


def mostly_creatures(table: Table) -> bool:
    return _mostly_creatures([row.result.note for row in table.rows if row.result.note])


def _mostly_creatures(texts: list[str]) -> bool:
    return 2 * sum(bool(creatures_in(text)) for text in texts) >= len(texts) > 0


def with_patrols(table: Table, known: dict[str, PatrolKind]) -> tuple[Table, dict[str, PatrolKind]]:
    """The table with a patrol for each row that names creatures, and `known` with those added."""
    patrols = dict(known)
    keys = {kind: key for key, kind in patrols.items()}
    rows = []
    for row in table.rows:
        kind = next(iter(creatures_in(row.result.note)), None)
        if kind and not row.result.patrol and (kind in keys or len(patrols) < MAX_PATROLS):
            key = keys.setdefault(kind, values.free_key(slug(kind.creature), patrols))
            patrols[key] = kind
            row = structs.replace(row, result=structs.replace(row.result, patrol=key))
        rows.append(row)
    return Table(table.roll, tuple(rows)), patrols
