"""Printing. Whatever a user wrote reaches the terminal as text, never as an escape code."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Literal, Protocol

import click

from tenfoot import disk
from tenfoot.errors import Refused

Tone = Literal["plain", "title", "quiet", "aloud", "danger", "secret"]

_STYLES: dict[Tone, dict[str, object]] = {
    "title": {"bold": True},
    "quiet": {"dim": True},
    "aloud": {"fg": "cyan", "italic": True},
    "danger": {"fg": "red", "bold": True},
    "secret": {"fg": "magenta"},
}
# Control codes, and the marks that turn the rest of a line around.
_UNSAFE = dict.fromkeys(
    [*range(0x09), *range(0x0B, 0x20), *range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A)],
    " ",
)
_NARROWEST = 12
_PLAIN = {"’": "'", "“": '"', "”": '"', "…": "...", "·": "|", "×": "x", "–": "-", "−": "-", "—": "-"}
_PLAIN["\u200b"] = " "  # The unseen space that keeps a post's @ from mentioning anyone.


class Manner(Protocol):
    """How to print: as JSON, or for someone who is at the `play` prompt."""

    json: bool
    playing: bool


def prepare() -> None:
    """A closed stream becomes an empty one. A console that lacks a character gets the nearest that it has."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115 - open until exit
    codecs.register_error("tenfoot.plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in its old code page, and lose the letters of names.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if chosen else "utf-8", errors="tenfoot.plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(letter, "?") for letter in error.object[error.start : error.end]), error.end


def safe(text: str) -> str:
    return text.translate(_UNSAFE)


def say(
    text: str = "", tone: Tone = "plain", *, margin: str = "", wrap: bool = False, err: bool = False
) -> None:
    click.echo(laid_out(text, tone, margin=margin, wrap=wrap), err=err)


def laid_out(text: str, tone: Tone = "plain", *, margin: str = "", wrap: bool = False) -> str:
    """Colour and wrapping are only for a terminal, and colour not even there if NO_COLOR is set.

    Further lines keep clear of the `margin`, so that no text can pass for a line of its own.
    """
    lines = safe(text).split("\n")
    if wrap and (width := _width()):
        lines = [part for line in lines for part in _wrapped(line, width - len(margin))]
    text = safe(margin) + f"\n{' ' * len(margin)}".join(lines)
    if tone != "plain" and not os.environ.get("NO_COLOR"):
        text = click.style(text, **_STYLES[tone])  # type: ignore[arg-type]
    return text


def _width() -> int:
    """0 for a pipe or a file."""
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns
    except (OSError, ValueError):
        return 0


def _wrapped(line: str, width: int) -> list[str]:
    if len(line) <= width or width < _NARROWEST:
        return [line]
    import textwrap

    return textwrap.wrap(line, width, break_on_hyphens=False)


def say_json(value: object) -> None:
    """On one line, and in ASCII, which every console and pipe carries unchanged."""
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value), separators=(",", ":")))


def say_labelled(label: str, texts: Iterable[str], tone: Tone = "plain") -> None:
    """The label stands in the margin of the first."""
    for number, text in enumerate(filter(None, texts)):
        say(text, tone, margin=f"{'' if number else label:<9} ", wrap=True)


def say_table(rows: Sequence[Sequence[str]], headed: bool = True, indent: str = "") -> None:
    """Rows of equal length, in columns. The widest columns wrap until the table fits the terminal."""
    cells = [[" ".join(safe(cell).split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    room = (_width() or sys.maxsize) - len(indent) - 2 * (len(widths) - 1)
    while sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1
    for number, row in enumerate(cells):
        for parts in zip_longest(*map(_wrapped, row, widths), fillvalue=""):
            line = "  ".join(part.ljust(width) for part, width in zip(parts, widths, strict=True) if width)
            say(indent + line.rstrip(), "quiet" if headed and not number else "plain")


def write_new(path: Path, content: str | bytes) -> None:
    try:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        disk.write_whole(path, data, overwrite=False)
    except FileExistsError:
        raise Refused(f"{path} exists already, and is never overwritten. Pick another name.") from None
    except OSError as error:
        raise Refused(f"{path} cannot be written: {error.strerror}. Pick another place.") from None
