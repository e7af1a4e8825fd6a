"""The DM's own locations and parties, as YAML files in a folder."""

import re
import unicodedata
from collections.abc import Callable
from itertools import chain, count
from pathlib import Path
from typing import Literal

from tenfoot import disk
from tenfoot.errors import Refused, unknown
from tenfoot.files.document import decode, file_bytes

LONGEST_NAME = 50


def file_name(title: str) -> str:
    """A name that is safe, and the same, on every system: `The Crypt: Level 2` is `the-crypt-level-2`."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", re.sub("['’]", "", title[:500])).casefold())
    name = "-".join(words)[:LONGEST_NAME].strip("-") or "untitled"
    return f"{name}-file" if disk.is_device(name) else name


def free_name(title: str, suffix: str, is_taken: Callable[[str], bool], folder: str = "") -> str:
    """`maps/crypt.tracing`, or else `maps/crypt-2.tracing` and so on."""
    first = file_name(title)
    stems = chain([first], (f"{first[: LONGEST_NAME - 5].strip('-')}-{number}" for number in count(2)))
    names = (f"{folder}/{stem}{suffix}" if folder else stem + suffix for stem in stems)
    return next(name for name in names if not is_taken(name))


class Shelf:
    """One kind of file, kept under `folder`. Files that the DM puts there by hand count too."""

    def __init__(self, folder: Path, kind: Literal["location", "party"]) -> None:
        self.kind = kind
        self.folder = folder / ("locations" if kind == "location" else "parties")

    def names(self) -> list[str]:
        return list(self._files())

    def path(self, name: str) -> Path:
        """Only a file that is listed can be reached, whatever the name holds."""
        files = self._files()
        if found := files.get(name) or files.get(file_name(name)):
            return found
        raise Refused(unknown(f"{self.kind} of yours named", name, files))

    def read(self, name: str) -> bytes:
        return file_bytes(self.path(name))

    def add(self, title: str, text: str) -> str:
        """Keep a new file under a name that is free, and return that name."""
        return self.write(self._free_name(title), text)

    def write(self, name: str, text: str) -> str:
        """Replace the file whole or not at all, and return the name that it is kept under."""
        files = self._files()
        path = files.get(name) or files.get(file_name(name)) or self.folder / f"{file_name(name)}.yaml"
        data = text.encode(errors="replace")
        decode(data, path.name)  # What could not be read back is refused.
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            disk.write_whole(path, data)
        except OSError as error:
            raise Refused(f"{path} cannot be saved: {error.strerror}.") from None
        return path.stem

    def move(self, name: str, to: "Shelf") -> str:
        """Put the file, as it is, on another shelf, and return the name that it has there."""
        path, new_name = self.path(name), to._free_name(name)
        try:
            to.folder.mkdir(parents=True, exist_ok=True)
            path.rename(to.folder / f"{new_name}{path.suffix}")
        except OSError as error:
            raise Refused(f"{path} cannot be moved: {error.strerror}.") from None
        return new_name

    def _free_name(self, title: str) -> str:
        taken = {name.casefold() for name in self._files()}
        return free_name(title, "", taken.__contains__)

    def _files(self) -> dict[str, Path]:
        paths = sorted(self.folder.glob("[!.]*"))
        return {
            path.stem: path for path in paths if path.suffix.lower() in (".yaml", ".yml") and path.is_file()
        }
