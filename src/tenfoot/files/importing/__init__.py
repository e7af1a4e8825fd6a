"""An adventure's text, or a random table, as a location. docs/importing.md says what is understood.

Every function takes values and returns new ones; none reads or writes a file. Bad input raises `Refused`.
`Imported`, `Check` and `Heading` are msgspec structs, so a page can be sent one as JSON and send it back.

    found = import_text(text)                    # or import_text(decoded(data, "keep.md"), name="keep")
    found.location                               # rooms, hazards, tables, patrols; other text in `secret`
    found.headings                               # if `found.needs_heading`, offer these, and then:
    found = import_text(text, under=found.headings[0].title)
    found = import_text(text, table=True)        # the DM says that it is a table, not numbered rooms
    found = import_text(more, into=location)     # pasting again: by room number, keeping the DM's edits

    location = accept(location, found.checks[0])            # one "to check" item; ignoring it is fine too
    location = move_paragraph(location, "4", "note", 0)     # counts in `split_paragraphs(room.note)`
    location = make_wandering(location, "cave-encounters")  # a key of `location.tables`

    location_yaml(location)                      # a new file, with its procedure and pacing
    updated_yaml(source, location)               # or an existing file's text, changed to match

To paste into a file, pass `into=as_written(source)`, and write `updated_yaml(source, ...)`.
A fresh location has no threat steps of its own: they come with the procedure, when its YAML is read.
Checks are no part of a location. Prep keeps them in its file, under `to_check`.
"""

import json

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files.importing import exits, merging, reading
from tenfoot.files.importing.checks import Check, accept, make_wandering, move_paragraph
from tenfoot.files.importing.lines import split_paragraphs
from tenfoot.files.importing.outline import Heading
from tenfoot.files.importing.writing import as_written, location_yaml, updated_yaml
from tenfoot.model.base import Frozen
from tenfoot.model.location import Location
from tenfoot.model.problems import within_limits

__all__ = [
    "MAX_BYTES",
    "Check",
    "Heading",
    "Imported",
    "accept",
    "as_written",
    "decoded",
    "import_text",
    "location_yaml",
    "make_wandering",
    "move_paragraph",
    "split_paragraphs",
    "updated_yaml",
]

MAX_BYTES = 4_000_000
MAX_LINES = 150_000
# The Markdown parser looks far ahead from each, for the end of a link.
MAX_BRACKETS = 100_000

_OTHER_FILES = {
    b"%PDF": "a PDF. Select its text, copy it, and paste that or save it as a text file",
    b"PK\x03\x04": "a Word file, a spreadsheet or an archive. Copy its text, or save it as plain text",
    b"{\\rtf": "rich text. Save it as plain text",
    **dict.fromkeys(
        (b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"GIF8"), "a picture. Import the adventure’s text"
    ),
}
_FEW_UNREACHED = 0.25


class Imported(Frozen, frozen=True, omit_defaults=False):
    """`added` and `updated` are room numbers, and `tables` the keys of the tables in the text.

    `under` is the heading whose subheadings were taken for rooms, and `headings` are all that could be.
    """

    location: Location
    checks: tuple[Check, ...]
    added: tuple[str, ...]
    updated: tuple[str, ...]
    tables: tuple[str, ...]
    headings: tuple[Heading, ...]
    under: str
    needs_heading: bool
    """No rooms were found, and the DM can pick one of `headings`."""


def decoded(data: bytes, name: str) -> str:
    """The text of a file. `name` is for messages."""
    for start, what in _OTHER_FILES.items():
        if data.startswith(start):
            raise Refused(f"{name} is {what}.")
    if len(data) > MAX_BYTES:
        raise _too_long(name)
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise Refused(f"{name} is not UTF-8 text. Save it as UTF-8, or paste its text.") from None


def import_text(
    text: str, *, name: str = "", under: str = "", table: bool = False, into: Location | None = None
) -> Imported:
    """`name` is for a text that has no title."""
    _refuse_what_is_no_adventure(text)
    found = reading.read(text.encode(errors="replace").decode(), name, under, table, into or Location("new"))
    fresh = found.location
    needs_heading = not fresh.rooms and bool(found.headings) and (not fresh.tables or len(found.headings) > 1)
    if not (fresh.rooms or fresh.tables or needs_heading):
        raise Refused(
            "There is no table in this text. Start each row with its roll, as in “1-2 Goblins”."
            if table
            else "There are no rooms or tables in this text. Start each room on a line of its own with its "
            "number, as in “1. Gatehouse”, or give each a heading."
        )
    merge = merging.Merge(into or Location(fresh.name), fresh)
    location = merge.location()
    unreached = exits.unreached(location.rooms)
    if merge.added:
        # Until a key lists an exit, the party can go anywhere in any case, so that is no choice to keep.
        chosen = (
            into and into.go_anywhere and any(not way.location for room in into.rooms for way in room.exits)
        )
        location = replace(location, go_anywhere=bool(chosen or found.partial or unreached))
    changed = {"", *merge.added, *merge.updated}
    checks = [check for check in found.checks if check.room in changed] + merge.checks
    checks = [check for check in checks if not check.wandering or check.wandering in location.tables]
    if len(unreached) <= _FEW_UNREACHED * len(location.rooms):
        checks += [Check(room.number, "No exit leads here.") for room in unreached if room.number in changed]
    return Imported(
        within_limits(location),
        tuple(checks),
        tuple(merge.added),
        tuple(merge.updated),
        tuple(fresh.tables),
        tuple(found.headings),
        found.under,
        needs_heading,
    )


def _too_long(name: str) -> Refused:
    limit = f"{MAX_BYTES // 10**6} MB and {MAX_LINES:,} lines"
    return Refused(f"{name} is too long. The limit is {limit}: import one dungeon at a time.")


def _refuse_what_is_no_adventure(text: str) -> None:
    if len(text) > MAX_BYTES or max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise _too_long("The text")
    if text.count("[") > MAX_BRACKETS:
        raise Refused(f"The text has over {MAX_BRACKETS:,} of “[”. Import one dungeon at a time.")
    if max(map(len, text.splitlines()), default=0) > reading.MAX_PROSE:
        raise Refused(f"A line is over {reading.MAX_PROSE:,} characters long. Start each room on a new line.")
    if "\0" in text:
        raise Refused("This is not text. Give the adventure as Markdown or plain text.")
    opening = "".join(text[:200].split()).lower()
    if opening.startswith(('{"', '[{"')):
        raise Refused("This is JSON, not an adventure’s text. If it is a map, open it as a map.")
    if opening.startswith(("<!doctype", "<html", "<table")):
        raise Refused("This is a web page’s source. Open the page, copy its text, and paste that.")
