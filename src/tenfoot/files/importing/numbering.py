"""Which numbered lines begin rooms. Steps, rumours, contents pages and wrapped sentences have numbers too."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from itertools import takewhile

from msgspec import Struct

from tenfoot.files.creatures import STATS
from tenfoot.files.importing.lines import SENTENCE_END, Line, clipped

NUMBER = r"(?:[A-Z]{1,2}-?)?\d{1,4}(?:[-–][A-Z]{0,2}\d{1,3}|\.\d{1,3})?[A-Za-z]?(?![\w’'%])"
ROOM_WORD = r"(?i:room|area|location|chamber|cave|cavern|zone|hex|encounter)"
LEVEL = re.compile(
    r"(?:\d+[.:] |(?:the|dungeon) )?(?:(?:level|floor|deck) (\d{1,3}|[A-Z]|[IVX]+|one|two|three|four|five)\b"
    r"|(?:upper|lower|ground|top|first|second|third|fourth|\d\w\w) (?:level|floor|deck)(?:$|:| [-–—]))",
    re.I,
)
NO_ROOM = re.compile(
    r"(?:the |an? )?(?:adventure )?(?:introduction|background|overview|summary|synopsis|conclusion|aftermath"
    r"|epilogue|credits|licen[cs]e|bestiary|stat blocks|(?:new|wandering) monsters|random encounters)$"
    r"|(?:appendix|concluding|chapter (?:\d+|[ivx]+|one|two|three)"
    r"|wrapping up|running the|\w+ing the adventure|new magic items)\b",
    re.I,
)

_HEADING = re.compile(
    rf"(?:[^\w\x00-\xff\u2010-\u2026]+ ?)?(?:(?P<word>{ROOM_WORD})[sS]? ?)?"
    rf"(?P<open>[#(\[]?)(?P<number>{NUMBER})"
    r"(?P<mark>[)\]]?(?:[.:]|(?(word),|(?!)))?(?: ?[-–—|:](?!\d))?) *(?P<rest>.*)"
)
_LETTERED = re.compile(
    rf"(?:(?P<word>{ROOM_WORD}) )?(?P<open>)(?P<number>[A-Z]|[IVX]{{2,5}})"
    r"(?P<mark>[.:)]| [-–—]|(?(word)|(?!)))(?: +|$)(?P<rest>.*)"
)
_NUMBER_LAST = re.compile(
    rf"(?P<rest>.*?) (?P<open>\()(?:(?P<word>{ROOM_WORD}) |#)(?P<number>{NUMBER})(?P<mark>\))"
)
_PAIR = re.compile(rf"^((?:{ROOM_WORD}[sS]? )?(\d{{1,4}}))(?:, ?| ?[&/] ?| and )(\d{{1,4}})(?=[.:)]| [-–—] )")
_SPAN = re.compile(r"([A-Z]*)(\d+)[-–]\1?(\d+)")
_NAME_END = re.compile(r"(?<!\bSt)(?<!\bft)(?<!\bMr)(?<!\bDr)[.:!](?: |$)| [-–—|] |—")
_CAPITALS = re.compile(r"(?:[A-Z][A-Z’'-]+ )+(?=[A-Z][a-z]|A [a-z]|\d)")
_SMALL_WORDS = re.compile(r"of|the|and|in|to|a|an|with|on|at|for|by|ft|x|feet")
_VERBS = re.compile(r"\b(?:is|are|was|were|has|have|will|can|they|you|it|if|there)\b", re.I)
_LIST_TITLE = re.compile(
    r"\b(?:rumou?rs|hooks|contents|npcs|clues|steps|objectives|factions|timeline|characters|how to)\b", re.I
)
_LIST_HEADING = re.compile(
    r"(?:^|: )(?:new |adventure |notable )?(?:monsters|bestiary|npcs|hooks|factions|items|handouts)$", re.I
)
_PAGE_REFERENCE = re.compile(r"(?:\.{3}|(?:\. ){3}|…) ?\d{1,3}$")
_MEASURE = re.compile(r"(?:[cseg]p|hp|xp|ft|feet|x|str|dex|armou?r|hd)\b", re.I)
_LOOK_BACK = 40
_ROMAN = [
    tens + ones
    for tens in ("", "X", "XX")
    for ones in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
][1:]


class Numbered(Struct):
    """A line that may begin a room. `rest` is what follows the name on it. A `titled` one has a true name."""

    at: int
    number: str
    name: str
    rest: str
    titled: bool
    style: tuple[str, ...]
    score: float = 0
    order: tuple[str, int, int] = ("", 0, 0)


def numbered_rooms(lines: Sequence[Line], skipped: Container[int]) -> list[Numbered]:
    found = [each for at in range(len(lines)) if at not in skipped and (each := numbered(lines, at))]
    _order_spans(found)
    found = _without_contents(found)
    headings = _room_headings(lines, [each for each in found if lines[each.at].level])
    others = _outside_lists(lines, [each for each in found if not lines[each.at].level])
    chain = _best_chain(lines, others)
    chapters = any(NO_ROOM.match(each.name) for each in headings)
    if sum(each.titled for each in chain) > max(1, len(headings) - 1) and (chapters or len(headings) < 2):
        return chain if chapters else _filled(chain, headings)
    return _filled(headings, [each for each in others if each.titled]) if headings else chain


def numbered(lines: Sequence[Line], at: int) -> Numbered | None:
    line = lines[at]
    text = _PAIR.sub(_as_a_span, line.text.removeprefix("- "))
    marked = bool(line.level or line.lead)
    found = (
        _HEADING.fullmatch(text)
        or _LETTERED.fullmatch(text)
        or (marked and _NUMBER_LAST.fullmatch(text[:200]))
    )
    if not found or len(line.cells) > 2 or (line.aloud and not line.level) or "monster" in line.box:
        return None
    rest, mark = found["rest"], found["mark"].strip().strip("|")
    if _PAGE_REFERENCE.search(rest[-20:]) or re.fullmatch(r"(?:D|DC|AC|HP|CR|HD)\d+", found["number"]):
        return None
    if not line.level and (_MEASURE.match(rest) or (rest[:1].islower() and (line.wrapped or not mark))):
        return None
    more = " ".join(each.text for each in takewhile(lambda each: each.wrapped, lines[at + 1 : at + 4]))
    name, after, titled = _name(line, rest, more)
    titled = titled or (not rest and bool(found["word"] or marked) and not line.wrapped)
    if not (titled or (mark and rest and not found["number"].isalpha())):
        return None
    style = (
        (found["word"] or "").lower(),
        found["open"] + mark[:1],
        "heading" if line.level else "bold" * bool(line.lead),
    )
    score = 3.0 * titled + 2 * bool(found["word"]) + 2 * marked + bool(mark) - (line.depth > 1)
    if line.wrapped and not SENTENCE_END.search(lines[at - 1].text[-6:]):
        score -= 3.5
    if not line.level and STATS.search(rest[:40]) and not mark:
        score -= 4
    return Numbered(at, found["number"], name, after, titled, style, score, _order(found["number"]))


def _name(line: Line, rest: str, more: str) -> tuple[str, str, bool]:
    """A room's name, the text that runs on after it, and whether the name is more than its first words."""
    if line.level:
        return rest[1:-1] if re.fullmatch(r"\([^()]*\)", rest) else rest, "", True
    bold = line.lead and next(
        (n for n in range(min(len(rest), 120), 1, -1) if line.lead.endswith(rest[:n])), 0
    )
    if bold:
        return rest[:bold].rstrip(".:-–— "), rest[bold:].lstrip(".:-–— "), True
    if capitals := _CAPITALS.match(rest[:100]):
        return capitals[0].strip(), rest[capitals.end() :], True
    end = _NAME_END.search(rest[:100])
    name, after = (rest[: end.start()], rest[end.end() :]) if end else (rest, "")
    words = re.sub(r"\(.*\)", "", name[:200]).split()
    capitalised = all(not word[0].islower() or _SMALL_WORDS.fullmatch(word) for word in words)
    plain = len(words) <= 5 and not _VERBS.search(name) and (after or not (end or more[:1].islower()))
    if words and len(name) <= 100 and not name[0].islower() and ((capitalised and len(words) <= 9) or plain):
        return name, after, True
    opening = re.split(r"(?<=\w{3})(?:[.:]| [-–—]) ", f"{rest} {more}"[:300])[0]
    return clipped(opening.rstrip(". "), 80), rest, False


def _order(number: str) -> tuple[str, int, int]:
    """`B12a` is in the series B, at 12, part 1."""
    if not (found := re.fullmatch(r"(.*?)(\d+)([a-z]?)", number.lower())):
        return (
            ("roman", _ROMAN.index(number) + 1, 0) if number in _ROMAN else ("letter", ord(number[0]) - 64, 0)
        )
    return found[1], int(found[2]), ord(found[3] or "`") - ord("`")


def _as_a_span(pair: re.Match[str]) -> str:
    return f"{pair[1]}-{pair[3]}" if int(pair[3]) == int(pair[2]) + 1 else pair[0]


def _order_spans(found: list[Numbered]) -> None:
    """`7-8` stands at 7 in the count, unless a `7-9` or the like shows that 7 is a level."""
    series = Counter(each.order[0] for each in found)
    for each in found:
        span = _SPAN.fullmatch(each.number)
        if span and int(span[2]) < int(span[3]) and series[each.order[0]] == 1:
            each.order = _order(span[1] + span[2])


def _without_contents(found: list[Numbered]) -> list[Numbered]:
    """A contents page names rooms on lines that follow each other, and the same names come again."""
    names = [(each.number, each.name.rstrip("0123456789 ").casefold()) for each in found]
    last = {name: index for index, name in enumerate(names)}
    again = {
        each.at
        for index, each in enumerate(found)
        if last[names[index]] > index and not each.rest and each.name
    }
    return [each for each in found if not (each.at in again and {each.at - 1, each.at + 1} & again)]


def _room_headings(lines: Sequence[Line], headings: list[Numbered]) -> list[Numbered]:
    """Not chapters, which hold numbered headings of their own, nor a list of headings within a room."""
    # A room can be called `Second Floor`, but then its heading is like the others'.
    general = {each.at for each in headings if NO_ROOM.match(each.name) or LEVEL.match(each.name)}
    ranks = {lines[each.at].level for each in headings if each.at not in general}
    headings = [each for each in headings if lines[each.at].level in ranks or not ranks]
    listed = _under_list_titles(lines)
    headings = [each for each in headings if each.at not in listed] or headings
    if sum(not each.number.isalpha() for each in headings) > 1:
        headings = [each for each in headings if not each.number.isalpha() or each.style[0]]
    # `3 Goblins` among `1. Hall` and `2. Well` is a room only if the count has a place for it.
    bare = [each for each in headings if not any(each.style[:2])]
    if 2 * len(bare) < len(headings):
        headings = _filled([each for each in headings if any(each.style[:2])], bare)
    inner: dict[int, list[Numbered]] = {}
    above: list[Numbered] = []
    by_line = {each.at: each for each in headings}
    for at, line in enumerate(lines):
        while line.level and above and lines[above[-1].at].level >= line.level:
            above.pop()
        if each := by_line.get(at):
            if above:
                inner.setdefault(above[-1].at, []).append(each)
            above.append(each)
    # A deeper heading that starts the count again shows two separate numberings.
    nests = {
        at: group
        for at, group in inner.items()
        if len(group) > 1 and group[0].order[1:] == (1, 0) and not group[0].number.isalpha()
    }
    within = {each.at for group in nests.values() for each in group}
    if len(within) < len(headings) - len(within):
        return [each for each in headings if each.at not in within]
    chapters = {lines[at].level for at in nests}
    return [each for each in headings if each.at in within or lines[each.at].level not in chapters]


def _under_list_titles(lines: Sequence[Line]) -> set[int]:
    """The lines under a heading such as `Monsters` or `Hooks`, as far as the next of its rank."""
    under, rank = set(), 0
    for at, line in enumerate(lines):
        if line.level and (not rank or line.level <= rank):
            rank = line.level if _LIST_HEADING.search(line.text) and not _HEADING.match(line.text) else 0
        elif rank:
            under.add(at)
    return under


def _outside_lists(lines: Sequence[Line], found: list[Numbered]) -> list[Numbered]:
    """Without the count that runs under a title such as `Rumours`."""
    kept = []
    listed: Numbered | None = None
    for each in found:
        above = [line for line in lines[max(0, each.at - 2) : each.at] if line.is_title][-1:]
        begins = above and each.order[1] == 1 and _LIST_TITLE.search(above[0].text)
        between = lines[listed.at : each.at] if listed and each.at - listed.at < 12 else None
        goes_on = listed and between and each.order > listed.order and not any(line.level for line in between)
        listed = each if begins or goes_on else None
        if not listed:
            kept.append(each)
    return kept


def _best_chain(lines: Sequence[Line], found: list[Numbered]) -> list[Numbered]:
    """The lines that together look most like one key: named alike, and counting up."""
    if sum(each.titled for each in found) > max(1, len(found) // 4):
        worth = [each.score if each.titled else min(each.score - 1, 0) - 0.2 for each in found]
    else:
        worth = [min(each.score, 2) for each in found]
    levels = [0]
    for line in lines:
        levels.append(levels[-1] + bool(line.is_title and LEVEL.match(line.text)))
    totals: list[float] = []
    came_from: list[int | None] = []
    best = 0
    for index, each in enumerate(found):
        options: list[tuple[float, int | None]] = [(0.0 if each.order[1] <= 1 else -1.0, None)]
        for before in {best, *range(max(0, index - _LOOK_BACK), index)} - {index}:
            new_level = levels[each.at] > levels[found[before].at]
            options.append((totals[before] - _cost(found[before], each, new_level), before))
        total, before_it = max(options, key=lambda option: option[0])
        totals.append(total + worth[index])
        came_from.append(before_it)
        best = index if totals[index] > totals[best] else best
    chain: list[Numbered] = []
    last = best if found and totals[best] > 0 else None
    while last is not None:
        chain.append(found[last])
        last = came_from[last]
    chain.reverse()
    return _with_neighbours(chain, found)


def _cost(before: Numbered, each: Numbered, new_level: bool) -> float:
    unlike = 3.0 * sum(a != b for a, b in zip(before.style, each.style, strict=True))
    step = each.order[1] - before.order[1]
    if each.order[0] != before.order[0] and each.order != ("", 1, 0):
        return (
            unlike
            + (0.5 if each.order[1] == 1 else 3)
            + 9 * (each.number.isalpha() != before.number.isalpha())
        )
    if each.order > before.order and each.order[0] == before.order[0]:
        return unlike + (0 if step <= 1 else min(0.5 + 0.1 * step, 2.5))
    return unlike + (0 if new_level else 7 if each.titled else 1000)


def _with_neighbours(chain: list[Numbered], found: list[Numbered]) -> list[Numbered]:
    """Rooms with no name of their own, where they carry on the count at either end of the key."""
    for step in (-1, 1):
        for each in found[::step] if chain else ():
            end = chain[-1] if step > 0 else chain[0]
            beyond = (each.at - end.at) * step > 0 and each.order[1] - end.order[1] == step
            if beyond and each.style == end.style and each.score > 0:
                chain.insert(len(chain) if step > 0 else 0, each)
    return chain


def _filled(chain: list[Numbered], others: list[Numbered]) -> list[Numbered]:
    """Add the rooms that are marked in another way, where the count has a place for them."""
    result: list[Numbered] = []
    later = chain[::-1]
    listed = None
    for each in sorted([*chain, *others], key=lambda each: each.at):
        if later and each is later[-1]:
            result.append(later.pop())
            listed = None
            continue
        last = result[-1].order if result else (each.order[0], 0, 0)
        fits = last < each.order and each.order[0] == last[0] and each.order[1] <= last[1] + 1
        if listed or not (fits and each.score >= 4) or (later and last < later[-1].order <= each.order):
            listed = listed or each.order[1] == 1
        else:
            result.append(each)
    return result
