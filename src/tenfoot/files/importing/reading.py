"""From a text to the location that it describes."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files.creatures import creatures_in, singular
from tenfoot.files.importing import exits, stocking
from tenfoot.files.importing.checks import Check, has_goal, hazard_key
from tenfoot.files.importing.lines import READ_ALOUD, Line, clipped, holds_rules, paragraphs, prose, sentences
from tenfoot.files.importing.markup import Document, read_document
from tenfoot.files.importing.merging import LEVELS
from tenfoot.files.importing.numbering import LEVEL, NO_ROOM
from tenfoot.files.importing.outline import Heading, Outline, Section, number_rooms, outline
from tenfoot.files.importing.random_tables import (
    WANDERS,
    FoundTable,
    find_tables,
    mostly_creatures,
    with_patrols,
)
from tenfoot.files.values import free_key
from tenfoot.model.base import slug
from tenfoot.model.contents import MAX_ROOMS, Hazard, PatrolKind, Room
from tenfoot.model.location import Location
from tenfoot.model.tables import REACTION, WANDERING, Table
from tenfoot.views.wording import sentence

MAX_PROSE = 200_000
MAX_TABLES = 200
MAX_HAZARDS = 5000
_MOST_GOALS = 10

_LATER = re.compile(
    r"\b(?:if|when|once|after|should|as soon as)\b(?!.*\b(?:enter|arriv|approach|reach)).*[:,]$", re.I
)

_GOAL = re.compile(
    r"(?:(?:the|main|your|party[’']s) ){0,2}(?:goals?|objectives?|quests?|mission)"
    r"(?: ?[:.](?: |$)| [-–—] |$)",
    re.I,
)
_AT_FIRST = re.compile(rf"{READ_ALOUD}|descri|\b(?:enter|entry|arriv|first|overview|appearance)", re.I)


class Reading(Struct):
    """`partial` is true if the text has ways out that could not be followed."""

    location: Location
    checks: list[Check]
    headings: list[Heading]
    under: str
    partial: bool = False


def read(text: str, name: str, under: str, table: bool, into: Location) -> Reading:
    document = read_document(text)
    lines = document.lines
    tables, found = _tables_and_rooms(lines, under, table)
    if len(found.sections) > MAX_ROOMS or len(tables) > MAX_TABLES:
        raise Refused(
            f"A location holds {MAX_ROOMS:,} rooms and {MAX_TABLES} tables at most. Split the text."
        )
    plain = set(into.pasted.get(LEVELS, "").split())
    number_rooms(found.sections, lines, {slug(room.number) for room in into.rooms}, plain)
    pasted = {LEVELS: " ".join(sorted(plain))} if plain - {"1"} else {}
    used = _rows_of(tables) | {at for each in found.sections for at in range(each.start, each.end)}
    spaced = document.spaced
    bestiary = _bestiary(paragraphs(lines, spaced), tables)
    rest = paragraphs([line for at, line in enumerate(lines) if at not in used], spaced)
    secret = _within_limit(
        "\n\n".join(filter(None, (prose(rest), *document.set_aside))), "The text outside the rooms"
    )
    title = clipped(_title(document, used) or name.strip() or "Adventure")
    result = Reading(Location(title, secret=secret, pasted=pasted), [], found.headings, found.under)
    result.checks += islice(_goals(rest, into), _MOST_GOALS)
    _add_rooms(result, found.sections, spaced, bestiary, into.rooms)
    _add_tables(result, tables, bestiary, alone=not found.sections)
    return result


def _tables_and_rooms(lines: Sequence[Line], under: str, table: bool) -> tuple[list[FoundTable], Outline]:
    tables = list(find_tables(lines, alone=table))
    if table:
        return tables, Outline([], [])
    found = outline(lines, _rows_of(tables), under)
    if not tables and not under and len(bare := list(find_tables(lines, alone=True))) == 1:
        # A list with no die over it is rooms, unless its rows are plainly a table's.
        rows = bare[0].table.rows
        spans = any(row.high != row.low for row in rows)
        two_cells = len(lines[bare[0].start].cells) == 2
        whole = bare[0].end - bare[0].start >= len(lines) - 3
        if whole and (spans or two_cells or mostly_creatures(bare[0].table) or not found.sections):
            return bare, Outline([], [])
    return tables, found


def _bestiary(text: list[Line], tables: list[FoundTable]) -> dict[str, str]:
    """The creatures that the text makes known, by a stat block or as wanderers, with any stats."""
    rows = (row for each in tables if WANDERS.search(each.title) for row in each.table.rows)
    wanderers = {kind.creature.lower(): kind.stats for row in rows for kind in creatures_in(row.result.note)}
    return wanderers | {singular(title.lower()): stats for title, stats in stocking.stat_blocks(text)}


def _rows_of(tables: list[FoundTable]) -> set[int]:
    return {at for each in tables for at in range(each.start, each.end)}


def _title(document: Document, used: set[int]) -> str:
    """Players see it, so only a line that is plainly the adventure's title will do."""
    opening = [line for at, line in enumerate(document.lines[:12]) if at not in used and line.text]
    first = [
        line for line in opening[:1] if line is document.lines[0] and line.is_title and len(line.text) < 50
    ]
    titles = [line.text for line in [*(line for line in opening if line.level == 1), *first]]
    plain = (text for text in titles if not (NO_ROOM.match(text) or LEVEL.match(text) or holds_rules(text)))
    return document.title or next(plain, "")


def _goals(rest: Sequence[Line], into: Location) -> Iterator[Check]:
    """Players see a goal, and a villain has goals too, so each is only offered."""
    under_a_label = first = False
    for line in rest:
        text = line.text.removeprefix("- ")
        if label := _GOAL.match(text):
            text = text[label.end() :]
            under_a_label = first = not text
        elif under_a_label and not (line.level or line.cells) and (first or line.item or text != line.text):
            first = False
        else:
            under_a_label = False
            continue
        name = clipped(sentences(text)[0].rstrip("."))
        is_new = not (line.text in into.secret or has_goal(into, name))
        if name and is_new:
            question = "Is this the party’s goal? Players would see it."
            yield Check("", question, clipped(text, 300), "Make it a goal", goal=sentence(name))


def _within_limit(text: str, what: str) -> str:
    if len(text) > MAX_PROSE:
        raise Refused(f"{what} is over {MAX_PROSE:,} characters long. Import only the dungeon’s chapter.")
    return text


def _add_rooms(
    result: Reading, sections: list[Section], spaced: bool, bestiary: dict[str, str], known: Sequence[Room]
) -> None:
    texts = {section.number: paragraphs(section.lines, spaced) for section in sections}
    directory = exits.Directory(sections, known)
    ways = {each.number: exits.find_exits(texts[each.number], each, directory) for each in sections}
    exits.agreed(ways)
    rooms = []
    hazards: dict[str, Hazard] = {}
    for section in sections:
        number = section.number
        stock = stocking.find_stock(texts[number], number, bestiary)
        room = replace(
            _written(section, texts[number], result.checks),
            light=stock.light,
            exits=tuple(ways[number].exits.values()),
            occupants=tuple(stock.occupants.values()),
            treasure=tuple(stock.treasure),
        )
        rooms.append(replace(room, size=room.size or stock.size))
        for hazard in stock.hazards[: MAX_HAZARDS - len(hazards)]:
            hazards[hazard_key(hazard, hazards)] = hazard
        result.checks += [*ways[number].checks.values(), *stock.checks]
        if number != section.prefix + section.written:
            result.checks.append(
                Check(number, f"Two rooms are numbered {section.written}. This is the later.")
            )
    result.partial = any(each.partial or each.checks for each in ways.values())
    result.location = replace(result.location, rooms=tuple(rooms), hazards=hazards)


def _written(section: Section, text: list[Line], checks: list[Check]) -> Room:
    """The room with its words, parted into what players hear and what they do not."""
    said: list[str] = []
    noted: list[Line] = []
    # A box under a subheading or after an “if” is for later, and could give a secret away.
    later = under_a_heading = goes_on = False
    for line in text:
        if not line.aloud:
            under_a_heading = _AT_FIRST.search(line.text) is None if line.level else under_a_heading
            later = under_a_heading or bool(_LATER.search(line.text[-200:]))
        if line.aloud and not later and not holds_rules(line.text):
            said.append(line.text)
            noted.append(Line("", line.aside))
            goes_on = True
            continue
        noted.append(line)
        goes_on = goes_on and line.doubtful and not holds_rules(line.text)
        if line.text and (goes_on or line.aloud or (line.italic and len(line.text) > 40)):
            question = "Is this read aloud too?" if goes_on else "Is this read aloud on coming in?"
            checks.append(
                Check(section.number, question, clipped(line.text, 300), "Read it aloud", aloud=line.text)
            )
    name = section.name
    size = stocking.SIZE.search(name)
    if size:
        name = re.sub(r"[ ,]*[(\[] *[)\]]|[ ,:–—-]+$", "", name[: size.start()] + name[size.end() :])
    # The heading stays in the note if it says more than the name and the two sides do.
    if clipped(name).split() != name.split() or (size and re.search("wide|long|square", size[0])):
        noted.insert(0, Line(section.name))
    return Room(
        section.number,
        clipped(name),
        say=_within_limit("\n\n".join(filter(None, said)), f"Room {section.number}"),
        note=_within_limit(prose(noted), f"Room {section.number}"),
        size=stocking.sides(size) if size else (),
    )


def _add_tables(result: Reading, found: list[FoundTable], bestiary: dict[str, str], alone: bool) -> None:
    tables: dict[str, Table] = {}
    patrols: dict[str, PatrolKind] = {}
    for each in found:
        creatures = mostly_creatures(each.table)
        wanders = WANDERS.search(each.title) or (alone and creatures and len(found) == 1)
        if wanders and WANDERING not in tables:
            key = WANDERING
            tables[key], patrols = with_patrols(each.table, patrols)
        else:
            key = free_key(
                REACTION
                if REACTION in each.title.lower()
                else slug(re.sub(r"[^\w’']", " ", each.title)) or "table",
                tables,
            )
            tables[key] = each.table
            if creatures or wanders or (alone and len(found) == 1 and key != REACTION):
                question = f"Do patrols come from “{each.title}”?"
                result.checks.append(Check("", question, offer="Make it the wandering table", wandering=key))
        if each.missing:
            question = f"“{each.title}” has no row for {each.missing} of its rolls, so those bring nothing."
            result.checks.append(Check("", question))
    patrols = {key: stocking.with_stats(kind, bestiary) for key, kind in patrols.items()}
    result.location = replace(result.location, tables=tables, patrols=patrols)
