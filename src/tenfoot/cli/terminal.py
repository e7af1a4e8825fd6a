"""Printing. Whatever a user wrote reaches the terminal as text, never as an escape code."""

import codecs
import io
import os
import re
import sys
from collections.abc import Sequence
from typing import Literal

import click

Tone = Literal["plain", "title", "quiet", "aloud", "danger", "secret"]

_STYLES: dict[Tone, dict[str, object]] = {
    "title": {"bold": True},
    "quiet": {"dim": True},
    "aloud": {"fg": "cyan", "italic": True},
    "danger": {"fg": "red", "bold": True},
    "secret": {"fg": "magenta"},
}
# Control codes, and the marks that turn the rest of a line around.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_PLAIN = {"’": "'", "“": '"', "”": '"', "…": "...", "·": "|", "×": "x", "–": "-", "−": "-", "—": "-"}


def prepare() -> None:
    """A console that lacks a character gets the nearest that it has."""
    codecs.register_error("tenfoot.plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="tenfoot.plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def safe(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def say(text: str = "", tone: Tone = "plain", *, err: bool = False) -> None:
    """Colour is only for a terminal, and not even there if NO_COLOR is set."""
    text = safe(text)
    if tone != "plain" and not os.environ.get("NO_COLOR"):
        text = click.style(text, **_STYLES[tone])  # type: ignore[arg-type]
    click.echo(text, err=err)


def say_json(value: object) -> None:
    """On one line, and in ASCII, which every console and pipe carries unchanged."""
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), separators=(",", ":")))


def say_table(rows: Sequence[Sequence[str]], headed: bool = True, indent: str = "") -> None:
    """Rows of equal length, in columns."""
    cells = [[" ".join(safe(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        say(indent + line.rstrip(), "quiet" if headed and not number else "plain")
