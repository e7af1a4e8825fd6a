"""The ways out that a room's text gives."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.files.importing.checks import Check
from tenfoot.files.importing.lines import Line, clipped, sentences
from tenfoot.files.importing.numbering import NUMBER, ROOM_WORD
from tenfoot.files.importing.outline import Section
from tenfoot.files.importing.wording import dcs, topics, trap
from tenfoot.model.base import slug
from tenfoot.model.contents import DoorKind, Exit, Room

MAX_EXITS = 100

_WAY = re.compile(
    r"\b(?:(?:trap)?door(?:way)?|passage(?:way)?|corridor|hallway|tunnel|stair(?:case|way|well)?|step"
    r"|arch(?:e|way)?|gate|portcullis|ladder|shaft|chute|crawl(?:way|space)|ramp|bridge|path|exit|opening|hatch"
    r"|panel)s?\b",
    re.I,
)
_LEADS = re.compile(
    r"\b(?:lead|open|descend|ascend|climb|connect|continu|run|go|drop|head)(?:e?s|ing)?\b", re.I
)
_NO_WAY = re.compile(r"\b(?:key|flees?|retreats?|noise|alerts?|hears?|once|used to|no longer|if)\b", re.I)
_UNIT = (
    r"(?! ?(?:ft|feet|foot|[cseg]p|hp|xp|lb|x|×|m|rounds?|minutes?|hours?|damage|squares?)\b"
    r"|[’'\"%/+]|,\d{3})"
)
_REFERENCE = re.compile(
    rf"(?P<to>\b(?i:to|into|towards?|(?<=opens )on(?:to)?) (?:the )?|(?:→|->) ?)?"
    rf"(?:(?P<word>\b{ROOM_WORD}s? #?|#)?(?<![\w+-])(?<!DC )(?P<number>{NUMBER}){_UNIT}"
    r"|(?(to)(?=\w)|(?!)))"
)
_BRACKETS = re.compile(r"(?: ?\([^()]{0,200}\))+")
_DIRECTION = re.compile(
    r"\b(?:((?:north|south)(?:[- ]?(?:east|west))?|east|west|up|down)(?:ern|wards?)?"
    r"|(?-i:([NS][EW]?|[EW])))\b",
    re.I,
)
_SIDE = re.compile(
    r"(?:(?:north|south)(?:east|west)?|east|west|up|down)(?: door| exit)?: "
    r"(?:.*(?:\bto|→|->) )?\S{0,9}\d\w?(?: \(.*)?\.?$",
    re.I,
)
_GOES_ON = re.compile(rf"\. (?:It|This|They) (?={_LEADS.pattern})")
_TITLED = re.compile(rf"\b({NUMBER})\. (?=[A-Z])")
_DOOR_IS = re.compile(
    r"The (\w+ door|door (?:to|in|on) the \w+(?: wall)?) is (?:\w+ly )?(?:locked|barred|stuck)"
)
_CLIMBS = {"descend": "down", "ascend": "up"}
_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_FEET = re.compile(
    r"(?<![\dx×] )(?<![\dx×])(\d{1,4})[ -]?(?:ft\b\.?|feet|foot|[’'])"
    r"(?![ -]?(?:wide|high|tall|x|×|by|square))"
)
_DOORS: tuple[tuple[DoorKind, str], ...] = (
    ("secret", r"\b(?:secret|hidden|concealed)\b"),
    ("locked", r"\b(?:locked|barred)\b"),
    ("stuck", r"\b(?:stuck|jammed|swollen|portcullis)\b"),
    ("shut", r"(?<!open )\b(?:(?:trap)?doors?|gates?|hatch)\b"),
)
_LONGEST_NAME = 6


class Directory:
    """Finds a room by the number or the name that the text calls it."""

    def __init__(self, sections: Sequence[Section], known: Sequence[Room]) -> None:
        rooms = [(room.number, room.name) for room in known] + [(each.number, each.name) for each in sections]
        self.numbers = {slug(number): number for number, _ in rooms}
        for number, _ in rooms:
            if span := re.fullmatch(r"([A-Z]*)(\d+)[-–]\1?(\d+)", number):
                for each in range(int(span[2]), int(span[3]) + 1)[:20]:
                    self.numbers.setdefault(slug(f"{span[1]}{each}"), number)
        self.names: dict[str, str] = {}
        for number, name in dict(rooms).items():
            key = " ".join(_words(name)).removeprefix("the ")
            self.names[key] = "" if key in self.names else number

    def numbered(self, written: str, prefix: str) -> str:
        return self.numbers.get(slug(prefix + written)) or self.numbers.get(slug(written), "")

    def named(self, text: str) -> tuple[str, int]:
        """The room whose name the text starts with, and the name's length."""
        ends = [found.end() for found in re.finditer(r"[\w’']+", text[:100])][:_LONGEST_NAME]
        for end in reversed(ends):
            if number := self.names.get(" ".join(_words(text[:end]))):
                return number, end
        return "", 0

    def untitled(self, text: str, prefix: str) -> str:
        """With `2` for a link such as `2. Hall`, whose full stop ends no sentence."""
        for found in reversed(list(_TITLED.finditer(text))):
            number, length = self.named(text[found.end() : found.end() + 100])
            if number and number == self.numbered(found[1], prefix):
                text = f"{text[: found.end(1)]}{text[found.end() + length :]}"
        return text


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.lower().replace("’", "'"))


class Ways(Struct):
    """`partial` is true if the text has ways out that could not be followed."""

    exits: dict[str, Exit]
    checks: dict[str, Check]
    partial: bool = False


def find_exits(paragraphs: Sequence[Line], section: Section, rooms: Directory) -> Ways:
    ways = Ways({}, {})
    column = None
    doors: list[Exit] = []
    for topic, text, line in topics(paragraphs):
        if line.cells and topic == "exits":
            heads = [cell.lower() in ("to", "leads to", "room", "destination") for cell in line.cells]
            if any(heads):
                column = heads.index(True)
                continue
            if column is not None and column < len(line.cells):
                to = rooms.numbered(line.cells[column], section.prefix) or rooms.named(line.cells[column])[0]
                _add(ways, section, to, " ".join(line.cells[:column] + line.cells[column + 1 :]), True)
                continue
        listed = topic == "exits" or bool(_SIDE.match(text))
        text = _GOES_ON.sub(", which ", text)
        text = rooms.untitled(text[:4000], section.prefix) + text[4000:]
        for sentence in re.split(r";(?![^()]*\))", text[:4000]) if listed else sentences(text):
            _read_sentence(ways, sentence[:2000], listed, section, rooms)
            if _DOOR_IS.match(sentence):
                doors.append(_exit("", sentence))
    # `The west door is locked` names no room, so it is the way that the text gives on that side.
    for door in doors[:MAX_EXITS]:
        sided = [way for way in ways.exits.values() if door.direction and way.direction == door.direction]
        if len(sided) == 1:
            ways.exits[sided[0].to] = _fuller(sided[0], replace(door, feet=None))
    ways.checks = {to: check for to, check in ways.checks.items() if to not in ways.exits}
    return ways


def _read_sentence(ways: Ways, text: str, listed: bool, section: Section, rooms: Directory) -> None:
    if not listed and not _WAY.search(text) and not _LEADS.search(text):
        return
    found = list(_references(text, listed, section, rooms))
    ways.partial |= listed and not found and not text.lower().startswith("none")
    start, doors = 0, ""
    for index, (to, at, end, pointed) in enumerate(found):
        if brackets := _BRACKETS.match(text, end):
            end = brackets.end()
        limit = found[index + 1][1] if index + 1 < len(found) else len(text)
        joint = re.search(r"[,;.] | and | while ", text[end:limit]) if limit < len(text) else None
        end = end + joint.start() if joint else end if limit < len(text) else limit
        way_named = _WAY.search(text[:at])
        plain = listed or bool(way_named and pointed and not _NO_WAY.search(text[:at]))
        # In `secret doors lead to 2 and to 3`, the second is as secret as the first.
        shared = doors if index and not listed and not _WAY.search(text[start:end]) else ""
        clause = f"{text[start:end]} {shared}"
        doors = " ".join(word for _, words in _DOORS for word in re.findall(words, clause, re.I)[:1])
        if plain or way_named or (pointed and _LEADS.search(text[:at])):
            _add(ways, section, to, clause, plain, text)
        start = end


def _references(
    text: str, listed: bool, section: Section, rooms: Directory
) -> Iterator[tuple[str, int, int, bool]]:
    """Each room that is mentioned: its number, where, and whether the words point the way to it."""
    done, pointed = 0, False
    for found in _REFERENCE.finditer(text):
        if found.start() < done:
            continue
        before = text[max(0, found.start() - 12) : found.start()]
        if found["number"]:
            after = text[found.end() :]
            counts = re.match(r" (?!(?:and|or|via|through|by|in|on|at|to|is|below|above)\b)[a-z]", after)
            bracketed = before.endswith("(") and after.startswith(")")
            bare = listed and text.count("(", 0, found.start()) == text.count(")", 0, found.start())
            level = re.search(r"(?i)(?:level|floor|page|p\.|dc:?) ?$", before)
            another = pointed and text[done : found.start()] in (", ", " and ", ", and ")
            if level or not (found["word"] or (not counts and (found["to"] or another or bare or bracketed))):
                continue
            other = re.match(r",? (?:on|of) level (\w+)", after, re.I)
            to, done = (
                rooms.numbered(found["number"], f"{other[1]}-" if other else section.prefix),
                found.end(),
            )
            pointed = (
                bool(found["to"])
                or another
                or bracketed
                or bool(re.search(r"(?:onto|reaches|joins) $", before))
            )
            if to or found["word"] or listed:
                yield to, found.start(), done, pointed
        elif (named := rooms.named(text[found.end() :]))[0]:
            done = found.end() + named[1]
            yield named[0], found.start(), done, True
    if listed and not done:
        for part in re.finditer(r"(?:^|[,:] |\band )(?:the )?", text):
            if (named := rooms.named(text[part.end() :]))[0]:
                yield named[0], part.end(), part.end() + named[1], True


def _add(ways: Ways, section: Section, to: str, clause: str, plain: bool, quote: str = "") -> None:
    if not to or len(ways.exits) >= MAX_EXITS:
        ways.partial = True
    elif to != section.number and plain:
        way = _exit(to, clause)
        ways.exits[to] = _fuller(ways.exits[to], way) if to in ways.exits else way
    elif to != section.number:
        check = Check(
            section.number, f"Does a way lead to {to}?", clipped(quote, 300), f"Add an exit to {to}"
        )
        ways.checks.setdefault(to, replace(check, exit=_exit(to, clause)))


def _exit(to: str, clause: str) -> Exit:
    clause, _, trapped = clause.partition("Trap: ")
    door = next((kind for kind, words in _DOORS if re.search(words, clause, re.I)), None)
    dc = dcs(clause)
    act = {"secret": "find", "locked": "open", "stuck": "force"}.get(door or "")
    direction = ""
    if found := _DIRECTION.search(clause):
        direction = (
            re.sub("[- ]", "", found[1].lower()) if found[1] else "".join(map(_COMPASS.__getitem__, found[2]))
        )
    direction = direction or next((way for verb, way in _CLIMBS.items() if verb in clause), "")
    feet = _FEET.search(clause)
    return Exit(
        to,
        feet=float(feet[1]) if feet else None,
        direction=direction,
        door=door,
        dc=dc.get(act, dc.get("any", dc.get("open") if door == "stuck" else None)) if act else None,
        force_dc=dc.get("force") if door == "locked" else None,
        trap=replace(trap(trapped), on="door") if trapped else None,
        one_way=bool(re.search(r"\bone[- ]way\b", clause, re.I)),
    )


def _fuller(way: Exit, other: Exit) -> Exit:
    """One way as two mentions give it. The harder door wins, so that a secret one stays so."""
    ranks = [*(kind for kind, _ in _DOORS), None]
    harder = min(way, other, key=lambda each: (ranks.index(each.door), each.dc is None))
    return replace(way, door=harder.door, dc=harder.dc, force_dc=harder.force_dc, feet=way.feet or other.feet)


def agreed(ways: dict[str, Ways]) -> None:
    """Make the two ends of each way agree, and drop the guesses that the far end settles."""
    for number, own in ways.items():
        for to, way in own.exits.items():
            if to in ways and (back := ways[to].exits.get(number)):
                own.exits[to] = _fuller(way, back)
        own.checks = {to: c for to, c in own.checks.items() if to not in ways or number not in ways[to].exits}


def unreached(rooms: Sequence[Room]) -> list[Room]:
    """Those that no chain of exits joins to the first."""
    near: dict[str, list[str]] = {slug(room.number): [] for room in rooms}
    for room in rooms:
        for way in room.exits:
            if not way.location and slug(way.to) in near:
                near[slug(room.number)].append(slug(way.to))
                near[slug(way.to)] += [] if way.one_way else [slug(room.number)]
    waiting = list(near)[:1]
    while waiting:
        waiting += near.pop(waiting.pop(), ())
    return [room for room in rooms if slug(room.number) in near]
