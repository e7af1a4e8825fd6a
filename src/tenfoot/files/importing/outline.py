"""Cut an adventure into its rooms, and what is left over."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from tenfoot.errors import Refused, unknown
from tenfoot.files.creatures import STATS
from tenfoot.files.importing.lines import Line
from tenfoot.files.importing.numbering import LEVEL, NO_ROOM, NUMBER, ROOM_WORD, Numbered, numbered_rooms
from tenfoot.model.base import Frozen, slug

WHOLE_TEXT = "The whole text"

_HOLDS_ROOMS = re.compile(r"\b(?:rooms|locations|areas|chambers|key|keyed|places|caves|dungeon$)\b", re.I)
_PART_OF_A_ROOM = re.compile(
    r"(?:exits?|treasure|traps?|monsters?|creatures?|tactics|developments?|description)$", re.I
)
_NUMBER_COLUMN = re.compile(rf"(?:{ROOM_WORD}|key)(?: ?(?:#|no\.?|number))?|#|no\.?|number", re.I)
_NAME_COLUMN = re.compile(rf"(?:{ROOM_WORD} ?)?(?:name|title)?", re.I)
_BELOW_HEADINGS = 7
_ORDINALS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


class Heading(Frozen, frozen=True, omit_defaults=False):
    """A heading whose subheadings could be the rooms, with how many it has and the first few."""

    title: str
    rooms: int
    first: tuple[str, ...]


class Section(Struct):
    """One room's text: the lines from `start`, its heading, up to `end`, or else the `lines` given.

    `written` is its number in the text. Its `number` has its level's `prefix` too, where counts start again.
    """

    written: str
    name: str
    lines: list[Line]
    start: int
    end: int
    number: str = ""
    prefix: str = ""


class Outline(Struct):
    sections: list[Section]
    headings: list[Heading]
    under: str = ""


def outline(lines: Sequence[Line], skipped: Container[int], under: str) -> Outline:
    """`skipped` lines are rows of random tables. Rooms are the headings `under` one, if that is given."""
    parents = _parents(lines)
    headings = [
        Heading(title, len(places), tuple(lines[at].text for at in places[:3]))
        for title, places in parents.items()
    ]
    if under:
        under = _chosen(under, list(parents))
        return Outline(_unnumbered(lines, parents[under]), headings, under)
    found = numbered_rooms(lines, skipped)
    rows = list(_table_of_rooms(lines, skipped))
    titled = sum(each.titled for each in found)
    if len(rows) > 2 * titled:
        return Outline(rows, headings)
    clear = _clear_choice(lines, parents)
    if clear and (
        len(found) < 2 or (_loose(found) and not _HOLDS_ROOMS.search(_heading(lines, found[0].at)))
    ):
        return Outline(_unnumbered(lines, parents[clear]), headings, clear)
    return Outline(_sections(lines, found), headings)


def _loose(found: list[Numbered]) -> bool:
    """Whether these are only a list: with no names, or with no text between them."""
    named = 2 * sum(each.titled for each in found) > len(found)
    return not named or (
        found[-1].at - found[0].at < len(found)
        and not any(each.rest or each.style[-1] == "heading" for each in found)
    )


def _heading(lines: Sequence[Line], at: int) -> str:
    return next((line.text for line in reversed(lines[:at]) if line.level), "")


def _chosen(typed: str, titles: list[str]) -> str:
    wanted = slug(typed.strip("# "))
    matches = [title for title in titles if slug(title) == wanted] or [t for t in titles if wanted in slug(t)]
    if len(matches) != 1:
        raise Refused(unknown("heading with rooms under it called", typed, titles))
    return matches[0]


def _levels(lines: Sequence[Line]) -> list[float]:
    """Each line's rank as a heading. A line that is all bold is one, and so is a bare title in plain text."""
    plain = not any(line.level for line in lines)
    ranks: list[float] = []
    for line, after in zip(lines, [*lines[1:], Line("")], strict=False):
        title = line.is_title and not line.aloud and ":" not in line.text and not after.wrapped
        guessed = _BELOW_HEADINGS if title and (plain or line.lead == line.text) else 0
        rank = 0 if line.box or (line.aloud and line.level) else line.level or guessed
        # Where all headings look alike, their words show which are the greater.
        holds = _HOLDS_ROOMS.search(line.text) and (not line.level or after.level == line.level)
        ranks.append(
            rank - 0.5 if rank and (holds or NO_ROOM.match(line.text) or LEVEL.match(line.text)) else rank
        )
    return ranks


def _parents(lines: Sequence[Line]) -> dict[str, list[int]]:
    """For each heading, the lines of the headings just under it. Levels hand their rooms up to it as well."""
    children: dict[str, list[int]] = {}
    above = [(0.0, WHOLE_TEXT)]
    for at, rank in enumerate(_levels(lines)):
        if not rank:
            continue
        while above[-1][0] >= rank:
            above.pop()
        text = lines[at].text
        if not (
            NO_ROOM.match(text) or LEVEL.match(text) or _PART_OF_A_ROOM.match(text) or _is_stats(lines, at)
        ):
            for _, title in above[-2:] if LEVEL.match(above[-1][1]) else above[-1:]:
                children.setdefault(title, []).append(at)
        above.append((rank, text))
    return {title: places for title, places in children.items() if len(places) > 1}


def _clear_choice(lines: Sequence[Line], parents: dict[str, list[int]]) -> str:
    def with_boxes(title: str) -> int:
        return sum(any(line.aloud for line in lines[at + 1 : at + 4]) for at in parents[title])

    named = [title for title in parents if _HOLDS_ROOMS.search(title)]
    boxed = [title for title in parents if 2 * with_boxes(title) > len(parents[title])]
    marked = [title for title, places in parents.items() if lines[places[0]].level]
    levelled = [title for title in parents if LEVEL.match(title)]
    if levelled:
        held = {at for title in levelled for at in parents[title]}
        named = named or [title for title, places in parents.items() if held <= set(places)][:1]
    for titles in ([title for title in named if title in boxed], named, boxed, marked):
        if len(titles) == 1:
            return titles[0]
    return ""


def _is_stats(lines: Sequence[Line], at: int) -> bool:
    """Whether a heading is a monster's."""
    following = [line.text.removeprefix("- ") for line in lines[at + 1 : at + 3]]
    size = following and re.match(
        r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [\w ()]+, \w+ ?\w*$", following[0]
    )
    return any(
        STATS.match(text) or re.match(r"\d+ ?HP\b", text, re.I) for text in following[: 2 if size else 1]
    )


def _unnumbered(lines: Sequence[Line], places: list[int]) -> list[Section]:
    found = [Numbered(at, str(n), lines[at].text, "", True, ()) for n, at in enumerate(places, 1)]
    return _sections(lines, found, _levels(lines))


def _sections(lines: Sequence[Line], found: list[Numbered], ranks: Sequence[float] = ()) -> list[Section]:
    ranks = ranks or [0 if line.box or line.aloud else line.level for line in lines]
    sections = []
    for each, limit in zip(found, [*(each.at for each in found[1:]), len(lines)], strict=False):
        last, rank = limit == len(lines), ranks[each.at] or _BELOW_HEADINGS
        ends = (at for at in range(each.at + 1, limit) if _ends_a_room(lines, at, ranks[at], rank, last))
        end = next(ends, limit)
        if last and not each.titled and _loose(found):
            end = next(
                (at for at in range(each.at + 1, end) if lines[at].starts and not lines[at].depth), end
            )
        first = Line(each.rest, lines[each.at].aside)
        sections.append(Section(each.number, each.name, [first, *lines[each.at + 1 : end]], each.at, end))
    return sections


def _ends_a_room(lines: Sequence[Line], at: int, rank: float, room_rank: float, last: bool) -> bool:
    """A heading between two rooms, at their own level, is part of the first. So is a monster's, anywhere."""
    line = lines[at]
    if line.is_title and not line.box and (LEVEL.match(line.text) or NO_ROOM.match(line.text)):
        return rank <= room_rank or bool(LEVEL.match(line.text))
    greater = 0 < rank < room_rank or (last and rank == room_rank)
    return greater and not _PART_OF_A_ROOM.match(line.text) and not _is_stats(lines, at)


def _table_of_rooms(lines: Sequence[Line], skipped: Container[int]) -> Iterator[Section]:
    header: tuple[str, ...] = ()
    for at, line in enumerate(lines):
        if len(line.cells) < 2 or at in skipped:
            header = ()
        elif _NUMBER_COLUMN.fullmatch(line.cells[0]):
            header = line.cells
        elif header and (found := re.fullmatch(rf"(?:{ROOM_WORD} )?({NUMBER})[.:)]? ?(.*)", line.cells[0])):
            name, parts = found[2], [Line("", line.aside)]
            for index, cell in enumerate(line.cells[1:], 1):
                column = header[index] if index < len(header) else ""
                if column and not name and _NAME_COLUMN.fullmatch(column):
                    name = cell
                elif cell.strip("-–— "):
                    parts.append(Line(f"{column}: {cell}" if column else cell, starts=True))
            yield Section(found[1], name, parts, at, at + 1)


def number_rooms(
    sections: list[Section], lines: Sequence[Line], known: Container[str], plain: set[str]
) -> None:
    """Give each room a number of its own. `known` are the numbers that the location has already.

    `plain` are its levels whose numbers have no prefix, and any that this text brings are added.
    """
    levels: list[tuple[str, list[Section]]] = []
    seen: set[str] = set()
    for before, section in zip([None, *sections], sections, strict=False):
        between = lines[before.end if before else 0 : section.start]
        titles = [found for line in between if line.is_title and (found := LEVEL.match(line.text))]
        again = before and slug(section.written) == slug(levels[-1][1][0].written) and len(seen) > 1
        if not before or titles or again:
            written = (titles[-1][1] or "") if titles else ""
            levels.append((_ORDINALS.get(written.lower(), written) or str(len(levels) + 1), []))
            seen = set()
        levels[-1][1].append(section)
        seen.add(section.written)
    repeats: Counter[str] = Counter()
    for label, level in levels:
        clashes = any(slug(section.written) in repeats for section in level)
        numbers = [f"{prefix}{section.written}" for section in level for prefix in ("", f"{label}-")]
        pasted_apart = label != "1" and label not in plain and any(slug(each) in known for each in numbers)
        if not (clashes or pasted_apart):
            plain.add(label)
        for section in level:
            section.prefix = f"{label}-" if clashes or pasted_apart else ""
            number = section.prefix + section.written
            repeats[slug(number)] += 1
            section.number = f"{number} ({repeats[slug(number)]})" if repeats[slug(number)] > 1 else number
