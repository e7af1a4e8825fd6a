"""An adventure as lines that remember their markup, and as the paragraphs that those lines make."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct, structs

SENTENCE_END = re.compile(r"[.!?…:][\"'”’)\]]*$")
LABEL = re.compile(r"([A-Z][\w’' /-]{1,30}?) ?(?:\([^()]{0,30}\))?:(?: |$)")
READ_ALOUD = (
    r"(?:read[- ]?(?:a?loud|out)(?: text)?|boxed text|box text|players?[’']? (?:text|description)"
    r"|read to (?:the )?players)"
)
_ALOUD_LABEL = re.compile(rf"[(\[]?{READ_ALOUD}[)\]]?(?: ?[:.–—] ?|(?<=[)\]]) |$)", re.I)
_TABLE_HEAD = re.compile(r"\d?d[\d%]+(?: +[A-Z][^.]*)?$")
_INTRODUCES = re.compile(
    r"\bread (?:or paraphrase )?(?:th\w+ )?(?:\w+ ){0,3}aloud[\w ,]{0,40}:$"
    r"|\b(?:enter|arrive)\b[\w ]{0,40}, read (?:or paraphrase )?the following(?: boxed)?(?: text)?:$",
    re.I,
)
_FOR_THE_DM = re.compile(
    r"[(\[]?(?:(?:for the |note to (?:the )?)?(?:[DG]M|referee|warden|judge|keeper|designer)(?:[’']s)?"
    r"(?: notes?| only| info| tip)?|notes?|secrets?|hidden|traps?|treasure|tactics|developments?|tip|sidebar"
    r"|warning|spoiler)[)\]]? ?(?:[:.!–—]|- |$|(?<=[)\]]))",
    re.I,
)
_HANGS = re.compile(r"(?:,|\b(?:the|an?|of|and|or|with|from))$")
_OPENS_A_QUOTE = re.compile(r'["“][^"“”]*')
_CLOSES_A_QUOTE = re.compile(r'[^"“”]*[.!?…]["”]')
_MOST_LINES_QUOTED = 40
_RULES = re.compile(
    r"\bDC ?\d|\b(?:AC|HP|HD|Armou?r Class|Hit Points):? \d|\d ?hp\b|\b\d*d\d+\b|\bsave vs", re.I
)


class Line(Struct):
    """`text` has no markup. `aside` is what the markup hid: comments, and the targets of links.

    `level` is a heading's. `starts` is true after a blank line. `depth` counts the lists around it, and an
    `item` begins an entry of one. `lead` is the bold text that it opens with. `box` is the kind of box that
    it stands in. A `wrapped` line is there only because the one before was full. A `doubtful` paragraph
    may be more of the read-aloud one before it, or else the DM's own.
    """

    text: str
    aside: str = ""
    level: int = 0
    starts: bool = False
    depth: int = 0
    item: bool = False
    lead: str = ""
    italic: bool = False
    cells: tuple[str, ...] = ()
    aloud: bool = False
    box: str = ""
    wrapped: bool = False
    doubtful: bool = False

    @property
    def is_title(self) -> bool:
        """Whether it is a heading, or could be one in text that has no markup."""
        short = len(self.text) <= 60 and not (self.wrapped or self.cells or self.item)
        return bool(self.level) or (short and self.text[:1].isupper() and self.text[-1] not in '.,;!?"”')


def mark_wrapped(lines: Sequence[Line]) -> None:
    pairs = [
        (before, line)
        for before, line in pairwise(lines)
        if not (before.level or before.cells or line.level or line.cells or before.aloud != line.aloud)
    ]
    broken = sorted(len(before.text) for before, line in pairs if _runs_on(before, line) and not line.starts)
    width = broken[len(broken) * 3 // 4] if broken else 0
    for before, line in pairs:
        # Letters differ in width, so a printed line can be full well short of the longest.
        full = 25 < width * 0.9 < len(before.text) + 1 + len(line.text.partition(" ")[0]) < width * 2
        open_ended = not SENTENCE_END.search(before.text[-6:])
        titled = len(line.text) < 0.7 * width and not line.text[:1].islower() and line.text[-1:].isalnum()
        if titled or _TABLE_HEAD.match(line.text):
            line.wrapped = False
        elif line.starts or line.text.startswith("- "):
            line.wrapped = _runs_on(before, line) and full
        elif line.item or line.lead.endswith((":", ".")) or LABEL.match(line.text):
            line.wrapped = full and open_ended and before.text[-1:].islower() and not before.item
        else:
            line.wrapped = full or _runs_on(before, line)


def _runs_on(before: Line, line: Line) -> bool:
    return line.text[:1].islower() and not SENTENCE_END.search(before.text[-6:])


def paragraphs(lines: Sequence[Line], spaced: bool) -> list[Line]:
    """Wrapped lines joined. Unless blank lines set them apart (`spaced`), where one ends is a guess."""
    groups: list[list[Line]] = []
    boxed, quoted = False, range(0)
    for at, line in enumerate(lines):
        last = groups[-1] if groups else [Line("")]
        follows = (line.wrapped or (boxed and _fills_its_box(last, line))) and not (
            quoted and at == quoted.stop
        )
        # What follows a read-aloud label must not run on into the DM's text.
        is_sure = line.wrapped and (spaced or not boxed or not SENTENCE_END.search(last[-1].text[-6:]))
        if groups and (at in quoted or (follows and (is_sure or _HANGS.search(last[-1].text[-6:])))):
            last.append(line)
        elif (label := _ALOUD_LABEL.match(line.text)) or _introduces(last[-1]):
            boxed, quoted = True, _quotation(lines, at, label.end() if label else 0)
            groups.append([line])
        else:
            boxed = boxed and follows and not _FOR_THE_DM.match(line.text)
            groups.append([structs.replace(line, doubtful=True) if boxed else line])
    return _with_labels_read([_joined(group) for group in groups])


def _stands_apart(line: Line) -> bool:
    marked = line.starts or line.level or line.cells or line.item
    return bool(marked or line.text.startswith("- ") or LABEL.match(line.text))


def _fills_its_box(box: list[Line], line: Line) -> bool:
    """Whether the line's first word had no room on the one before. A box is narrower than its page."""
    width = max(len(each.text) for each in (*box[-3:], line))
    full = 25 < 0.9 * width < len(box[-1].text) + 1 + len(line.text.partition(" ")[0])
    return full and not _stands_apart(line)


def _quotation(lines: Sequence[Line], first: int, column: int) -> range:
    """The further lines of a quotation that opens there, if it is plainly closed."""
    if _OPENS_A_QUOTE.fullmatch(lines[first].text[column:].lstrip()):
        for at, line in enumerate(lines[first + 1 : first + _MOST_LINES_QUOTED], first + 1):
            if _stands_apart(line) or _FOR_THE_DM.match(line.text):
                break
            if re.search('["“”]', line.text):
                return range(first + 1, at + 1) if _CLOSES_A_QUOTE.fullmatch(line.text) else range(0)
    return range(0)


def _joined(group: list[Line]) -> Line:
    return structs.replace(
        group[0],
        text=" ".join(" ".join(line.text for line in group).split()),
        aside="; ".join(line.aside for line in group if line.aside),
        italic=all(line.italic for line in group),
    )


def _introduces(line: Line) -> bool:
    return bool(_ALOUD_LABEL.fullmatch(line.text) or _INTRODUCES.search(line.text[-120:]))


def _with_labels_read(found: list[Line]) -> list[Line]:
    """`Read aloud:` marks its paragraph. `DM note:` or a heading unmarks the rest of a box."""
    result: list[Line] = []
    private = False
    for line in found:
        if line.aloud:
            titled = line.level and not _ALOUD_LABEL.fullmatch(line.text)
            private = private or bool(titled or _FOR_THE_DM.match(line.text.removeprefix("- ")))
            line.aloud = not (private or line.cells or line.level)
        else:
            private = False
            line.aloud = bool(result) and _introduces(result[-1]) and not (line.level or line.cells)
        if label := _ALOUD_LABEL.match(line.text.removeprefix("- ")):
            line.aloud = False
            if rest := line.text.removeprefix("- ")[label.end() :].strip():
                line.text, line.lead, line.aloud = rest, "", not private
        result.append(line)
    return result


def holds_rules(text: str) -> bool:
    """A DC, a stat or a die is no part of what players hear."""
    return bool(_RULES.search(text))


def prose(found: Sequence[Line]) -> str:
    """Paragraphs with a blank line between. The rows of a table stay together."""
    parts = []
    for index, line in enumerate(found):
        if line.text:
            parts += ["\n" if index and line.cells and found[index - 1].cells else "\n\n", line.text]
        if line.aside:
            parts += ["\n\n", f"({line.aside})"]
    return "".join(parts).strip()


def split_paragraphs(text: str) -> list[str]:
    """The paragraphs of a room's `say` or `note`."""
    return [part.strip() for part in re.split(r"\n[ \t]*\n", text) if part.strip()]


def sentences(text: str) -> list[str]:
    return re.split(
        r"(?<=[.!?])(?<!\bft\.)(?<!\bvs\.)(?<!\b\d\.) (?=[A-Z\d\"“])|(?<=[ (]\d\.) (?=[A-Z][a-z]* [a-z])",
        text,
    )


def clipped(text: str, most: int = 100) -> str:
    """On one line, and no longer than `most`."""
    text = " ".join(text.split())
    return text if len(text) <= most else text[: most - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"
