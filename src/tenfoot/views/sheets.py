"""Pages to print: the reference on both sides of one sheet, and each level on one side and then its key.

Each is one file with no script. Serve it with `CONTENT_SECURITY_POLICY`, which admits only its own style.
"""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape

from tenfoot.model.base import slug
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.location import Location
from tenfoot.views.reference import CREDIT, LEGEND, Row, Section, has_changes, players_reference
from tenfoot.views.reference_rooms import READ_ALOUD, LevelSheet, location_sheets

_STYLE = """
@page { margin: 12mm; }
* { box-sizing: border-box; margin: 0; }
html { color: #1d1108; background: #fff; }
body { font: 10pt/1.25 -apple-system, "Segoe UI", Roboto, "DejaVu Sans Condensed", sans-serif; }
h1, h2 { font-family: "Iowan Old Style", "Palatino Linotype", Palatino, Georgia, "DejaVu Serif", serif; }
h1 { font-size: 1.9em; font-weight: 400; border-bottom: 2px solid #b8731f; margin-bottom: .3em; }
h2 { font-size: 1.2em; margin: .8em 0 .15em; color: #7d3a28; break-after: avoid; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
th, td { padding: .2em .7em .2em 0; border-top: 1px solid #d9c9ab; text-align: left; vertical-align: top; }
td { overflow-wrap: break-word; }
thead th { border: 0; font-size: .85em; font-weight: 400; color: #5c4a38; }
.tasks th, .tasks td:not(:last-child) { white-space: nowrap; }
.terms th, [class^="table-"] th:first-child { width: 9em; }
footer { margin-top: 1em; font-size: .85em; color: #5c4a38; }
.side + .side { break-before: page; }
.key { columns: 2; column-gap: 2em; margin-top: 1em; font-size: 9pt; }
.key section { break-inside: avoid; padding-top: .1em; }
.key tr { break-inside: auto; }
.key table { table-layout: fixed; }
.key .terms th { width: 5.6em; font-size: .9em; color: #5c4a38; }
.key td { white-space: pre-line; }
.aloud td { font-family: Georgia, "DejaVu Serif", serif; font-style: italic; }
.close { font-size: 8.5pt; }
.tight { font-size: 7pt; }
.tiny { font-size: 5.5pt; }
.tight th, .tight td, .tiny th, .tiny td { padding-block: .1em; }
.double .sections { columns: 2; column-gap: 2em; }
@media screen {
  body { max-width: 54rem; margin: 0 auto; padding: 1.5rem; }
  .side { font-size: 11pt; margin-bottom: 2em; }
  .key { columns: 22rem; font-size: inherit; }
  section { overflow-x: auto; }
}
"""
_POLICY = f"default-src 'none'; style-src 'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'"
CONTENT_SECURITY_POLICY = f"{_POLICY}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

# Each size of type, with the rows and the characters a row that a side holds in it, on A4 or Letter.
_SIZES = (("", 39, 95), ("close", 45, 112), ("tight", 60, 136), ("tiny", 77, 172))


_TERMS = '<table class="terms">'


def reference_page(rules: HouseRules, location: Location | None = None, threat_named: bool = False) -> str:
    """It is for the players to hold."""
    sections = players_reference(rules, location, threat_named)
    turn = next(index for index, section in enumerate(sections) if section.title == "Traps and locks") + 1
    game = location.game if location else None
    credit, name = (game.credit, game.name) if game else (CREDIT, "Exploring")
    footer = f"{LEGEND} {credit}" if has_changes(sections) else credit
    sides = (
        _side(
            f"{name}: the {location.words.round if location and game else 'round'} and movement",
            "",
            sections[:turn],
            footer,
        ),
        _side(f"{name}: light and tasks", "", sections[turn:], footer),
    )
    return _page("Tenfoot reference", "".join(sides))


def location_page(location: Location) -> str:
    return dungeon_page(location_sheets(location))


def dungeon_page(levels: list[LevelSheet]) -> str:
    """Type shrinks until all but a level's key fits on a page, if it can. The key then runs on."""
    sides = (
        _side(level.name, level.about, level.sections, f"For the DM’s eyes only. {level.credit}", level.rooms)
        for level in levels
    )
    return _page(levels[0].name, "".join(sides))


def _page(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n<main>\n{body}</main>\n</html>\n"
    )


def _side(title: str, about: str, sections: list[Section], footer: str, rooms: Sequence[Section] = ()) -> str:
    key = f'<div class="key">\n{"".join(map(_table, rooms))}</div>\n' if rooms else ""
    tables = "".join(map(_table, sections))
    return (
        f'<div class="side {_size(about + footer, sections)}">\n'
        f"<h1>{escape(title)}</h1>\n<p>{escape(about)}</p>\n"
        f'<div class="sections">\n{tables}</div>\n{key}<footer>{escape(footer)}</footer>\n</div>\n'
    )


def _size(prose: str, sections: list[Section]) -> str:
    """A page has no script to measure itself with, so its length is estimated."""
    for name, rows, width in _SIZES:
        headings = sum(1.6 + 0.8 * bool(section.head) for section in sections)
        wrapped = sum(_lines(row, width) for section in sections for row in section.rows)
        if len(prose) / width + headings + wrapped <= rows:
            return name
    return "tiny double"


def _lines(row: Row, width: int) -> float:
    """A further line of a row takes less room than a row of its own."""
    if len(row) == 2:
        return 1 + 0.75 * (len(row[1]) // width)
    return 1 + 0.75 * max(sum(len(cell) + 4 for cell in row) // width, 2 * len(row[-1]) // width)


def _row(row: Row) -> str:
    cells = "".join(f"<td>{escape(cell)}</td>" for cell in row[1:])
    opening = '<tr class="aloud">' if row[0] == READ_ALOUD else "<tr>"
    return f'{opening}<th scope="row">{escape(row[0])}</th>{cells}</tr>\n'


def _table(section: Section) -> str:
    head = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in section.head)
    rows = "".join(map(_row, section.rows))
    table = f'<table class="{escape(slug(section.title))}"><thead><tr>{head}</tr></thead>' if head else _TERMS
    return f"<section><h2>{escape(section.title)}</h2>\n{table}\n{rows}</table></section>\n"
