"""Markdown, with Obsidian's and Homebrewery's additions, as lines. Plain text passes through it too."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct, structs

from tenfoot.errors import Refused
from tenfoot.files.importing.lines import READ_ALOUD, Line, mark_wrapped
from tenfoot.files.importing.pages import unprinted

MAX_NESTING = 30

# Private-use letters fence hidden text while it passes through the parser.
_HIDE, _SHOW = "\ue000", "\ue001"
_HIDDEN = re.compile(f"{_HIDE}([^{_HIDE}{_SHOW}]*){_SHOW}?|{_SHOW}")
_FRONT_MATTER = re.compile(r"\s*---\n((?:(?:[\w -]+:.*|[ \t]+\S.*|- .*|)\n){1,100}?)(?:---|\.\.\.)(?:\n|$)")
_COMMENT = re.compile(r"<!--((?:(?!<!--).)*?)-->|%%(.*?)%%", re.DOTALL)
# What the DM struck out or marked as theirs, and Obsidian's names for blocks.
_WITHDRAWN = re.compile(
    r"(?<!~)~~([^~\n]{1,2000})~~(?!~)|<(?:s|del|strike)>([^<>]{1,2000})</(?:s|del|strike)>"
    r"|<span class=[\"']?(?:[dg]m|secret|spoiler|hidden)\b[^<>]{0,80}>([^<>]{1,2000})</span>"
    r"|\{\{(?:[dg]m|secret|spoiler|hidden)\b[^\s{}]{0,80} ([^{}\n]{1,2000})\}\}"
    r"| (\^[a-z\d-]{1,80})$",
    re.I | re.M,
)
_HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])([^=\n]{1,2000})==(?!=)")
_WIKI_LINK = re.compile(r"(!?)\[\[([^\[\]|\n]*?)(?:\\?\|([^\[\]\n]*))?\]\]")
_HTML_HEADING = re.compile(r"^ *<h([1-6])>(.*)</h\1> *$", re.I | re.M)
_LONG_CELL = re.compile(r'(?<=[,;\t])"[^"]{1,4000}"(?=[,;\t]|$)', re.M)
_OPENS = re.compile(r"\{\{([^\s{}]*+)(?: ([^{}]*))?$|<div class=[\"']([^\"'<>]*)[\"']>$")
_FENCE = re.compile(r"(?:```+|~~~+|:::+(?= ?\w)) ?([\w-]*)$")
_SPAN = re.compile(r"\{\{([^\s{}]*+) ?([^{}]*)\}\}")
_BOX_OPTION = re.compile(r"(?:title|collapse|icon|color):")
_LAYOUT = re.compile(r":+|\\(?:page|column)(?:break)?")
_CALLOUT = re.compile(r"\[!([^\]]*)\][+-]? ?")
_ALOUD_BOX = re.compile(
    rf"(?:ad-)?(?:{READ_ALOUD}|descriptive|read|aloud|boxed|narrat(?:e|ion)|flavou?r|quote|cite|recite)", re.I
)
_RULE_ROW = re.compile(r"[-:| ]*+")
_ROLL = r"(?:\d?d[\d%]{1,4}|roll)"
_BULLET = re.compile(r"^[•◦▪●■▶►‣] ?")


class Document(Struct):
    """`set_aside` is text that belongs to no room: front matter, page numbers and running heads."""

    lines: list[Line]
    title: str
    set_aside: list[str]

    @property
    def spaced(self) -> bool:
        """Whether blank lines part its paragraphs, as they seldom do in text from a PDF."""
        unwrapped = [line for line in self.lines if not (line.wrapped or line.cells or line.item)]
        return 3 * sum(line.starts for line in unwrapped) > 2 * len(unwrapped)


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """A link is only ever text here, so it stays as it was typed."""
        return url


def read_document(text: str) -> Document:
    text, furniture = unprinted(text.replace(_HIDE, "").replace(_SHOW, ""))
    front = _FRONT_MATTER.match(text)
    matter = front[1].strip() if front and ":" in front[1] else ""
    source, boxes, footers = _unboxed(_prepared(text[front.end() :] if front and matter else text))
    parser = _Parser("commonmark", {"html": False, "maxNesting": MAX_NESTING + 2})
    lines = list(
        _lines(parser.disable(["code", "fence", "reference"]).parse("\n".join(source)), source, boxes)
    )
    lines = _roll_first(_with_cells(lines))
    mark_wrapped(lines)
    title = re.search(r"^title: *[\"']?(.+?)[\"']?$", matter, re.I | re.M)
    margins = "; ".join(dict.fromkeys(furniture + footers))
    set_aside = [matter, margins and f"In the pages’ margins: {margins}"]
    return Document(lines, title[1] if title else "", list(filter(None, set_aside)))


def _hidden(text: str) -> str:
    return f"{_HIDE}{' '.join(text.split())}{_SHOW}"


def _wiki_link(link: re.Match[str]) -> str:
    if link[1]:
        return _hidden(f"{link[2]} {link[3] or ''}")
    page, _, heading = link[2].rpartition("#")
    return link[3] + _hidden(link[2]) if link[3] else heading + _hidden(page)


def _prepared(text: str) -> str:
    text = _COMMENT.sub(lambda found: _hidden(found[1] or found[2] or ""), text)
    text = _WITHDRAWN.sub(lambda found: _hidden(found[found.lastindex or 0]), text)
    text = _HIGHLIGHT.sub(r"\1", text)
    text = _WIKI_LINK.sub(_wiki_link, text)
    text = _HTML_HEADING.sub(lambda found: f"{'#' * int(found[1])} {found[2]}", text)
    text = _LONG_CELL.sub(lambda found: found[0].replace("\n", " "), text)
    text = re.sub(r"(?m)^(#{2,6})(?=\w)", r"\1 ", text)
    return re.sub(r"(?<=\d)\*(?=\d)", r"\\*", re.sub(r"(?i)<br ?/?>", " ", text))


def _unboxed(text: str) -> tuple[list[str], list[str], list[str]]:
    """The lines without the edges of boxes, the kind of box that each is in, and the pages' footers."""
    source: list[str] = []
    boxes: list[str] = []
    footers: list[str] = []
    opened: list[tuple[str, str]] = []

    def span(found: re.Match[str]) -> str:
        if found[1].startswith(("footnote", "pageNumber")):
            footers.extend(filter(None, [found[2]]))
            return ""
        return found[2]

    for line in text.split("\n"):
        bare = line.strip()
        # A heading above the rooms' own text means that a read-aloud box was never closed.
        if opened and _is_aloud(opened[-1][0]) and re.match(r"#{1,3} |\\page|#+ \w* ?\d", bare):
            opened.pop()
        closes = bool(opened) and bare.endswith(opened[-1][1]) and not _SPAN.search(bare)
        if closes:
            line = bare.removesuffix(opened[-1][1])
        elif found := _OPENS.match(bare):
            opened.append((found[1] or found[3] or "box", "</div>" if found[3] else "}}"))
            line = f"\n{found[2] or ''}"
        elif found := _FENCE.match(bare):
            opened.append((found[1] or "box", bare[:3]))
            line = ""
        elif opened and opened[-1][0].startswith("ad-") and _BOX_OPTION.match(bare):
            line = _hidden(bare)
        elif (found := _SPAN.fullmatch(bare)) and _is_aloud(found[1]):
            line = f"\n> {found[2]}\n"
        elif _LAYOUT.fullmatch(bare):
            line = ""
        elif source and _leaves_a_quote(source[-1], bare):
            line = f"\n{'> ' * _quotes(bare)}\n{line}"[1:]
        for part in (_SPAN.sub(span, line) + "\n" * closes).split("\n"):
            source.append(part)
            boxes.append(opened[-1][0] if opened else "")
        if closes:
            opened.pop()
    return source, boxes, footers


def _quotes(line: str) -> int:
    return line[: len(line) - len(line.lstrip("> "))].count(">")


def _leaves_a_quote(before: str, line: str) -> bool:
    """Markdown would take the DM's next line into the quote, and players would hear it."""
    text = line.lstrip("> ")
    runs_on = text[:1].islower() and before.rstrip()[-1:] not in '.!?"”*_'
    return bool(text) and _quotes(line) < _quotes(before) and not runs_on


def _is_aloud(box: str) -> bool:
    return any(_ALOUD_BOX.fullmatch(word) for word in re.split(r"[,| ]", box))


def _lines(tokens: Sequence[Token], source: list[str], boxes: list[str]) -> Iterator[Line]:
    quotes: list[str] = []
    level = depth = 0
    marker = ""
    for token in tokens:
        if token.level >= MAX_NESTING:
            raise Refused(f"Lists and quotes can go {MAX_NESTING // 2} deep at most. Flatten the deepest.")
        if token.type == "blockquote_open":
            quotes.append("quote")
        elif token.type == "blockquote_close":
            quotes.pop()
        elif token.type in ("heading_open", "heading_close"):
            level = int(token.tag[1]) if token.nesting > 0 else 0
        elif token.type == "list_item_open":
            depth += 1
            marker += f"{token.info}{token.markup} " if token.info else "- "
        elif token.type == "list_item_close":
            depth -= 1
            if marker.strip("- "):
                yield Line(marker.strip(), depth=depth + 1, item=True)
            marker = ""
        elif token.type == "inline" and token.map:
            first = token.map[0]
            found = _inline(token.children or [])
            for index, line in enumerate(found):
                titled = False
                if quotes and (callout := _CALLOUT.match(line.text)):
                    line.text, titled = line.text[callout.end() :], True
                    named = re.fullmatch(READ_ALOUD, line.text, re.I)
                    quotes[-1] = "read-aloud" if named else callout[1].lower()
                around = [
                    box for box in (boxes[first], *quotes) if box and not box.startswith(("wide", "box"))
                ]
                line.box = next((box for box in around if not _is_aloud(box)), "")
                line.aloud = bool(around) and not line.box and not titled
                line.level = level if index == len(found) - 1 else 0
                line.starts = not index and (not first or not source[first - 1].strip("> \t"))
                line.depth, line.item = depth, bool(marker)
                line.text, marker = marker + _BULLET.sub("- ", line.text), ""
                if line.text or line.aside:
                    yield line


def _inline(tokens: Sequence[Token]) -> list[Line]:
    runs: list[list[tuple[str, bool, bool]]] = [[]]
    bold = italic = 0
    target = ""
    for token in tokens:
        text = token.content
        if token.type in ("softbreak", "hardbreak"):
            runs.append([])
        elif token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "link_open":
            target = "" if token.markup == "autolink" else " ".join(map(str, token.attrs.values()))
        elif token.type == "link_close":
            text = "" if runs[-1] and runs[-1][-1][0] == target else _hidden(target)
        elif token.type == "image":
            text = _hidden(" ".join(map(str, (text, *token.attrs.values()))))
        if text:
            runs[-1].append((text, bold > 0, italic > 0))
    return [_line(each) for each in runs]


def _line(runs: list[tuple[str, bool, bool]]) -> Line:
    whole = "".join(text for text, _, _ in runs)
    lead = next((index for index, (_, bold, _) in enumerate(runs) if not bold), len(runs))
    return Line(
        _HIDDEN.sub("", whole).strip(),
        aside="; ".join(dict.fromkeys(filter(None, _HIDDEN.findall(whole)))),
        lead=_HIDDEN.sub("", "".join(text for text, _, _ in runs[:lead])).strip(),
        italic=bool(runs) and all(italic for _, _, italic in runs),
    )


def _with_cells(lines: list[Line]) -> list[Line]:
    """Rows of Markdown tables, and of what a spreadsheet copies or saves."""
    comma = _delimiter(lines)
    result: list[Line] = []
    piped = False
    for line in lines:
        if "|" in line.text and "-" in line.text and _RULE_ROW.fullmatch(line.text) and not line.aside:
            if result and "|" in result[-1].text and not result[-1].cells:
                result[-1] = _row(result[-1], result[-1].text.split("|"))
            piped = True
            continue
        piped = "|" in line.text and (line.text[0] == "|" or (piped and not line.starts))
        if piped:
            line = _row(line, line.text.removeprefix("|").removesuffix("|").split("|"))
        elif (delimiter := comma or "\t") in line.text and not line.level and len(line.text) < 100_000:
            line = _row(
                line, next(csv.reader([line.text], delimiter=delimiter, skipinitialspace=bool(comma)))
            )
        if line.text or line.aside:
            result.append(line)
    return result


def _roll_first(lines: list[Line]) -> list[Line]:
    """Where a table's header names a die in a later column, bring that column to the front."""
    column = 0
    for before, line in pairwise([Line(""), *lines]):
        rolls = [at for at, cell in enumerate(line.cells) if re.fullmatch(_ROLL, cell, re.I)]
        if not line.cells or not before.cells:
            column = rolls[0] if rolls and not line.cells[0][:1].isdigit() else 0
        if 0 < column < len(line.cells):
            line.cells = (line.cells[column], *line.cells[:column], *line.cells[column + 1 :])
    return lines


def _row(line: Line, cells: list[str]) -> Line:
    tidy = tuple(" ".join(cell.split()) for cell in cells)
    return structs.replace(line, cells=tidy, text=" | ".join(tidy).strip("| "))


def _delimiter(lines: list[Line]) -> str:
    """The comma or semicolon of a text that is all one saved spreadsheet."""
    for mark in ",;":
        numbered = re.compile(rf"\"?\w?\d[\w–+-]{{0,8}}\"?{mark}")
        header = re.compile(rf'(?:"?{_ROLL}"?{mark}\S.*|.*\S{mark}"?{_ROLL}"?(?:{mark}.*)?)', re.I)
        if any(header.fullmatch(line.text[:300]) for line in lines[:10]) and not any(
            each.level for each in lines
        ):
            return mark
        if sum(bool(numbered.match(line.text)) for line in lines) >= max(2, len(lines) - 3, len(lines) / 2):
            return mark
    return ""
