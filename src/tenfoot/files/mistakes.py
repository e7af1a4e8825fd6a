"""What is wrong with a file, and where."""

from collections.abc import Iterable

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen

MOST_SHOWN = 50


class Mistake(Frozen, frozen=True):
    """`keys` lead to it through the file as it is written, so that a form can mark the field."""

    file: str
    line: int
    message: str
    keys: tuple[str | int, ...] = ()

    def __str__(self) -> str:
        text = f"{self.file}, line {self.line}: {self.message}"
        return "".join(letter if letter.isprintable() else " " for letter in text)


class BadFile(Refused):
    """A file with mistakes. Its text lists them, one a line."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


def bad_line(file: str, line: int, message: str) -> BadFile:
    return BadFile([Mistake(file, line, message)])
