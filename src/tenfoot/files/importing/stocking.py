"""What a room holds: occupants, treasure and traps, and its size and light."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.files.creatures import COUNT, STATS, creatures_in, is_usual, leading_creature, singular
from tenfoot.files.importing import valuables
from tenfoot.files.importing.checks import Check
from tenfoot.files.importing.lines import Line, clipped, sentences
from tenfoot.files.importing.wording import TRAP, topics, trap
from tenfoot.model.base import Level
from tenfoot.model.contents import Hazard, PatrolKind, Treasure

MOST_OF_A_KIND = 50

_FOOT = r"(?:[ -]?(?:ft\.?|feet|foot|[’'\u2032]))"
SIZE = re.compile(
    rf"\b([1-9]\d{{0,3}}){_FOOT}?(?: (?:wide|long))?[ -]?(?:[x×]|by)[ -]?([1-9]\d{{0,3}})"
    rf"(?!\d| ?(?:m\b|met|sq|in)){_FOOT}?"
    rf"|\b([1-9]\d{{0,3}}){_FOOT}[ -]square",
)
_THE_ROOM = r"(?:room|chamber|hall|cave|cavern|crypt|vault|cell|area|cellar)\b"
_COUNTED = re.compile(rf"(?<![\w-]){COUNT}(?: ?[x×])? (?=[^\W\d])", re.I)
_TITLED = re.compile(r"(?:\b[A-Z][\w’'-]{1,30} ){1,4}\(")
_HEDGED = re.compile(
    r"\b(?:if|when|unless|might|may|sometimes|chance|once|were|was|arrives?|from|summons?|above|either)\b",
    re.I,
)
_LIFELESS = re.compile(
    r"\b(?:statues?|carv\w+|paint\w+|mural|fresco|tapestry|depict\w*|corpses?|bod(?:y|ies)|remains|bones|dead"
    r"|skulls?|shaped?|like|scrawled|mosaic|stuffed|slain)\b",
    re.I,
)
_OBJECT = re.compile(
    r"\b(?:door|gate|portcullis|chest|lock|wall|rope|chain|bar|web|window|pillar|lid)s?$", re.I
)
_ASLEEP = re.compile(r"(?<!\bnever )(?<!\bnot )\b(?:asleep|sleep(?:s|ing)?|doz(?:es?|ing))\b")
_SIZE_AND_TYPE = re.compile(r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [A-Za-z]")
_NOTHING = re.compile(r"(?:none|nothing|no|empty|n/a)\b|\W*$", re.I)


class Stock(Struct):
    number: str
    occupants: dict[str, PatrolKind] = {}
    treasure: list[Treasure] = []
    hazards: list[Hazard] = []
    checks: list[Check] = []
    size: tuple[float, ...] = ()
    light: Level | None = None


def stat_blocks(paragraphs: Sequence[Line]) -> Iterator[tuple[str, str]]:
    """The name and stat line of each creature that has a heading with its stats under it."""
    under_a_name = None
    for at, line in enumerate(paragraphs):
        if not (line.level or (line.is_title and ":" not in line.text)) or STATS.search(line.text):
            continue
        if at == under_a_name and _SIZE_AND_TYPE.match(line.text) and not line.level:
            continue
        after = [each.text.removeprefix("- ") for each in paragraphs[at + 1 : at + 5]]
        block = " ".join(after)
        armour = re.match(r"[\w ,()]{0,70}?Armou?r Class[ :]*(\d+).{0,60}?Hit Points[ :]*(\d+)", block)
        if armour:
            under_a_name = at + 1
            yield line.text, f"AC {armour[1]}, {armour[2]} hp"
        elif after and (STATS.match(after[0]) or re.match(r"\d+ ?HP\b", after[0], re.I)):
            yield line.text, clipped(after[0], 4000)


def find_stock(paragraphs: Sequence[Line], number: str, bestiary: dict[str, str]) -> Stock:
    """`bestiary` has the stat lines that the whole text gives, by creature in lower case."""
    stock = Stock(number)
    guessed: dict[str, tuple[PatrolKind, str]] = {}
    container = heading = last = ""
    for topic, text, line in topics(paragraphs):
        heading = text if line.level else heading
        before, last = last, text
        if line.cells or line.level or "monster" in line.box or (topic and _NOTHING.match(text)):
            continue
        if topic.endswith("treasure"):
            if topic != "treasure" and valuables.is_only_a_container(text):
                container = text
            else:
                _add_treasure(stock, valuables.listed(text, container))
        elif topic == "trap":
            stock.hazards.append(trap(text, number, before))
        elif topic == "light":
            stock.light = _light(text)
        elif topic != "exits" and not line.aloud:
            _traps_in_prose(stock, text)
            _add_treasure(stock, valuables.in_prose(text, heading))
        if topic in ("", "size", "occupants"):
            stock.size = stock.size or _size(text, labelled=topic == "size")
            for kind, quote, plain in _creatures(text, topic == "occupants", bestiary):
                if plain and not line.aloud:
                    _occupy(stock, kind)
                else:
                    guessed.setdefault(kind.creature.lower(), (kind, quote))
    for name, stats in stat_blocks(paragraphs):
        one = singular(name) if is_usual(singular(name)) else name
        counted = guessed.get(one.lower(), (PatrolKind(clipped(one)), ""))[0]
        _occupy(stock, replace(counted, stats=stats))
        if one != name and stock.occupants.get(one.lower(), counted).number == "1":
            stock.checks.append(Check(number, "The text does not say how many, so there is one.", name))
    stock.occupants = {key: with_stats(kind, bestiary) for key, kind in stock.occupants.items()}
    here = {key.rpartition(" ")[2] for key in stock.occupants}
    for key, (kind, quote) in guessed.items():
        if key.rpartition(" ")[2] not in here:
            offer = f"Add {kind.number} × {kind.creature}"
            occupant = with_stats(kind, bestiary)
            stock.checks.append(
                Check(number, "Is anyone here?", clipped(quote, 300), offer, occupant=occupant)
            )
    del stock.treasure[MOST_OF_A_KIND:], stock.hazards[MOST_OF_A_KIND:], stock.checks[MOST_OF_A_KIND:]
    return stock


def with_stats(kind: PatrolKind, bestiary: dict[str, str]) -> PatrolKind:
    stats = bestiary.get(kind.creature.lower(), "")
    return kind if not stats or re.search(r"(?i)\b(?:AC|hp)\b", kind.stats) else replace(kind, stats=stats)


def _occupy(stock: Stock, kind: PatrolKind) -> None:
    """A creature that is mentioned again is the same one."""
    key = kind.creature.lower()
    key = next((known for known in stock.occupants if f" {known}".endswith(f" {key}")), key)
    if key in stock.occupants:
        stock.occupants[key] = replace(stock.occupants[key], stats=stock.occupants[key].stats or kind.stats)
    elif len(stock.occupants) < MOST_OF_A_KIND:
        stock.occupants[key] = kind


def _creatures(text: str, labelled: bool, bestiary: dict[str, str]) -> Iterator[tuple[PatrolKind, str, bool]]:
    """Each creature with its sentence, and whether it is plainly here."""
    if occupied := re.search(r"\boccupied by (.*)", text):
        labelled, text = True, occupied[1]
    if labelled and (kinds := creatures_in(text)):
        yield from ((kind, text, True) for kind in kinds)
        return
    opening = leading_creature(text)
    if (
        opening
        and not _OBJECT.search(opening[0].creature)
        and (opening[0].stats or (labelled and opening[0].number != "1"))
    ):
        yield _awake_or_not(*opening), text, True
    for sentence in sentences(text):
        sentence = sentence[:1000]
        for name in _TITLED.finditer(sentence):
            found = leading_creature(sentence[name.start() :])
            if found and found[0].stats and not _OBJECT.search(found[0].creature):
                yield found[0], sentence, False
        for count in _COUNTED.finditer(sentence):
            if not (found := leading_creature(sentence[count.start() :])):
                continue
            kind, before = found[0], sentence[: count.start()]
            if _OBJECT.search(kind.creature):
                continue
            known = is_usual(kind.creature) or kind.creature.lower() in bestiary
            if kind.stats or (
                known and not _LIFELESS.search(f"{before[-60:]} {kind.creature} {found[1][:12]}")
            ):
                kind = _awake_or_not(*found)
                hedged = _HEDGED.search(before if kind.stats else sentence) or before.endswith(("of ", "by "))
                yield kind, sentence, not hedged and bool(kind.stats or kind.number != "1" or not before)


def _awake_or_not(kind: PatrolKind, after: str) -> PatrolKind:
    asleep = _ASLEEP.search(sentences(after[:60])[0])
    return replace(kind, attitude="asleep") if asleep else kind


def _add_treasure(stock: Stock, finds: Iterator[valuables.Find]) -> None:
    for item, doubt in islice(finds, MOST_OF_A_KIND):
        if doubt:
            quote, offer = clipped(doubt, 300), f"Add {item.name}"
            stock.checks.append(Check(stock.number, "Is this treasure?", quote, offer, treasure=item))
        else:
            stock.treasure.append(item)


def _traps_in_prose(stock: Stock, text: str) -> None:
    named = TRAP.search(text) or re.search(r"\bis trapped\b", text)
    if (
        not named
        or stock.hazards
        or re.search(r"(?i)\b(?:no|not|to|disabl\w+ the) $", text[: named.start()][-20:])
    ):
        return
    start = text.rfind(". ", 0, named.start()) + 1
    hazard = trap(text[start:].strip(), stock.number, text[:start])
    if hazard.dc or hazard.avoid_dc or hazard.disable_dc:
        stock.hazards.append(hazard)
    else:
        quote = clipped(hazard.note, 300)
        stock.checks.append(Check(stock.number, "Is there a trap?", quote, "Add the trap", hazard=hazard))


def sides(found: re.Match[str]) -> tuple[float, ...]:
    return float(found[1] or found[3]), float(found[2] or found[3])


def _size(text: str, labelled: bool) -> tuple[float, ...]:
    """Only a size that is the room's, and not a pit's or a rug's."""
    for found in SIZE.finditer(text[:2000]):
        before, after = text[max(0, found.start() - 60) : found.start()], text[found.end() : found.end() + 40]
        alone = not before.strip("( ") and (not after or after[0] in ".,;)" or after.lstrip()[:1].isupper())
        described = re.search(rf"{_THE_ROOM}(?:,| is| measures| \()(?: about| roughly)? ?$", before, re.I)
        if labelled or alone or described or re.match(rf" (?:\w+ )?{_THE_ROOM}", after, re.I):
            return sides(found)
    return ()


def _light(text: str) -> Level | None:
    found = re.match(r"(?i)(dark|dim|bright)", text)
    levels: dict[str, Level] = {"dark": "dark", "dim": "dim", "bright": "bright"}
    return levels[found[1].lower()] if found else None
