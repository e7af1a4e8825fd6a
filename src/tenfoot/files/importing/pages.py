"""Undo what printing did to a text: page numbers, running heads, watermarks, ligatures and broken words."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

from tenfoot.files import values
from tenfoot.files.importing.lines import SENTENCE_END

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_SPACES = dict.fromkeys((0xA0, 0x2007, 0x2009, 0x202F), " ") | dict.fromkeys((0xB, 0x2028, 0x2029), "\n")
_PAGE = re.compile(r"(?:[-–—] ?)?(page |p\. ?)?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?(?: ?[-–—])?", re.I)
_FOLIO = re.compile(r"^(?:page )?\d{1,4}\b[ |•·–—-]*|[ |•·–—-]{0,9}\b(?:page )?\d{1,4}$", re.I)
_NO_HEAD = re.compile(r"[#>|*{\\-]|(?:room|area|level|exits?|treasure|traps?|monsters?)\b|.*[.:,]$", re.I)
_WATERMARK = re.compile(r".{0,60}\(order ?#? ?\d+\)|not for resale\. .{0,120}", re.I)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"(?<![^\W\d_])([^\W\d_]+)-[ \t]*\n(?:[ \t]*\n){0,6}([> \t]*)([a-z]+)(\S*) ?")
_NUMBER_WORDS = re.compile("one|two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|half|foot|well")
_SHORTEST_PAGE = 5


def unprinted(text: str) -> tuple[str, list[str]]:
    """The text as it was before it was set in pages, and the lines that were taken out of it."""
    text = re.sub("\r\n?", "\n", text).translate(_LIGATURES | _SPACES)
    text = re.sub("\xad(?=\n)", "-", text).replace("\xad", "")
    lines: list[str] = []
    turns = set()
    for page in text.split("\f"):
        turns.add(len(lines))
        lines += values.prose(f".{page}.")[1:-1].split("\n")
    _join_numbers_to_names(lines)
    furniture = _furniture(lines, turns - {0})
    kept = "\n".join(line for index, line in enumerate(lines) if index not in furniture)
    return _mended(kept), list(dict.fromkeys(lines[index].strip() for index in sorted(furniture)))


def _join_numbers_to_names(lines: list[str]) -> None:
    """Numbers that each stand over a different short name are not the pages'."""
    alone = [at for at, line in enumerate(lines[:-1]) if re.fullmatch(r"\d{1,4}\.?", line.strip())]
    named = [at for at in alone if re.fullmatch(r"[A-Z][\w’' -]{1,35}(?<![ -])", lines[at + 1].strip())]
    apart = all(b - a > 2 for a, b in pairwise(alone))
    if apart and len({lines[at + 1] for at in named}) >= max(2, 0.8 * len(alone)):
        for at in named:
            lines[at], lines[at + 1] = "", f"{lines[at].strip(' .')}. {lines[at + 1].strip()}"


def _furniture(lines: list[str], turns: set[int]) -> set[int]:
    places = [index for index, line in enumerate(lines) if line.strip()]
    texts = [lines[index].strip() for index in places]
    feet = _page_numbers(texts) | {at for at, text in enumerate(texts) if _WATERMARK.fullmatch(text)}
    edges = {at + step for at in feet for step in (-1, 1, 2)}
    for at in range(1, len(places)):
        if turns.intersection(range(places[at - 1] + 1, places[at] + 1)):
            edges |= {at - 1, at}
    heads = {
        at: _FOLIO.sub("", text).casefold()
        for at, text in enumerate(texts)
        if len(text) <= 80 and "\t" not in text and not text[0].islower() and not _NO_HEAD.match(text)
    }
    counts = Counter(heads.values())
    at_edges = Counter(head for at, head in heads.items() if at in edges)
    running = {head for head, count in at_edges.items() if count > 1 and count >= 0.6 * counts[head]}
    running |= {head for at, head in heads.items() if counts[head] > 1 and _interrupts(texts, at)}
    running |= {
        head
        for at, head in heads.items()
        if counts[head] > 1 and re.search(r"\d ?[|•·]|[|•·] ?\d", texts[at])
    }
    if texts and not texts[0][0].isdigit():
        running.add(texts[0].strip("# ").casefold())
    return {places[at] for at in feet | {at for at, head in heads.items() if at and head and head in running}}


def _page_numbers(texts: list[str]) -> set[int]:
    """A number alone on a line, unless others are so near that they are a table's."""
    found = [at for at, text in enumerate(texts) if len(text) < 20 and _PAGE.fullmatch(text)]
    around = [-_SHORTEST_PAGE, *found, len(texts) + _SHORTEST_PAGE]
    return {
        at
        for before, at, after in zip(around, found, around[2:], strict=False)
        if min(at - before, after - at) >= _SHORTEST_PAGE or texts[at][0] in "pP"
    }


def _interrupts(texts: list[str], at: int) -> bool:
    """Whether a short line stands in the middle of a sentence."""
    if not 0 < at < len(texts) - 1 or len(texts[at]) > 0.7 * len(texts[at - 1]):
        return False
    return texts[at + 1][0].islower() and not SENTENCE_END.search(texts[at - 1][-6:])


def _mended(text: str) -> str:
    """A hyphen at a line's end stays only where the text elsewhere shows that it belongs."""
    known = set(_WORD.findall(_BROKEN.sub(" ", text).lower()))

    def mend(found: re.Match[str]) -> str:
        left, right = found[1].lower(), found[3]
        compound = f"{left}-{right}" in known or (min(len(left), len(right)) > 2 and {left, right} <= known)
        hyphen = "-" if left + right not in known and (compound or _NUMBER_WORDS.fullmatch(left)) else ""
        return f"{found[1]}{hyphen}{right}{found[4]} "

    return _BROKEN.sub(mend, text)
