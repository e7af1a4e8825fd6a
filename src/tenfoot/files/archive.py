"""A location packed as one ZIP file. It is read in memory, so no name in it ever becomes a path on disk."""

import posixpath
import struct
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from tenfoot.errors import Refused

MAX_ARCHIVE_BYTES = 500_000_000
MAX_MEMBERS = 1000
_MOST_SHRINKING = 100
_ALWAYS_FITS = 32_000_000
_MOST_DIRECTORY_BYTES = 500_000
_LOCATIONS = (".yaml", ".yml")
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, RuntimeError, OverflowError)
_TOO_MANY = f"It holds over {MAX_MEMBERS:,} files. Pack one dungeon at a time."


def is_archive(path: Path) -> bool:
    """By its name, or else by its first bytes. A pipe is not looked into, since it is read only once."""
    with suppress(OSError, ValueError):
        if path.suffix.lower() != ".zip" and path.is_file():
            with path.open("rb") as file:
                return file.read(4) == b"PK\3\4" and path.suffix.lower() not in (".xlsx", ".xlsm", ".ods")
    return path.suffix.lower() == ".zip"


class Archive:
    """Play starts in `first`, the first location in it. `place` is what tells it from other archives."""

    def __init__(self, data: bytes, name: str, place: str = "upload") -> None:
        self.name, self.place = name, place
        try:
            self._zip = _opened(data)
            self._members = _checked(self._zip.infolist(), len(data))
        except Refused as refusal:
            raise Refused(f"{name}: {refusal}") from None
        except _DAMAGE:
            raise self._damaged() from None
        self.first = next(member for member in self._members if member.lower().endswith(_LOCATIONS))

    def beside(self, member: str, written: str) -> str | None:
        """The file that one of its files names, if it holds that."""
        found = posixpath.normpath(posixpath.join(posixpath.dirname(member), written.replace("\\", "/")))
        return found if found in self._members else None

    def read(self, member: str, most: int) -> bytes:
        """Enough to read it, or to tell that it is over `most`. Never more than its entry owns up to."""
        entry = self._members[member]
        try:
            with self._zip.open(entry) as file:
                return file.read(min(entry.file_size, most) + 1)
        except _DAMAGE:
            raise self._damaged() from None

    def _damaged(self) -> Refused:
        return Refused(f"{self.name} is damaged or cut short. Export or download it again.")


def archive_at(path: Path, place: str) -> Archive:
    try:
        with path.open("rb") as file:
            _check_size(path.stat().st_size)
            return Archive(file.read(), path.name, place)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None


def packed(files: Mapping[str, bytes]) -> bytes:
    """Nothing is compressed: pictures are already, and so it can never look as if it would explode."""
    _check_size(sum(map(len, files.values())) + _MOST_DIRECTORY_BYTES)
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data)
    return out.getvalue()


def _check_size(size: int) -> None:
    if size > MAX_ARCHIVE_BYTES:
        raise Refused(
            f"A location’s one file is {MAX_ARCHIVE_BYTES // 10**6} MB at most. Use smaller pictures."
        )


def _opened(data: bytes) -> zipfile.ZipFile:
    _check_size(len(data))
    # zipfile reads the whole directory before it can be counted, so its size is looked at first.
    end = data.rfind(b"PK\5\6", -70_000)
    if end >= 0 and (
        struct.unpack_from("<I", data, end + 12)[0] > _MOST_DIRECTORY_BYTES
        or data[end - 20 : end - 16] == b"PK\6\7"
    ):
        raise Refused(_TOO_MANY)
    return zipfile.ZipFile(BytesIO(data))


def _checked(entries: list[zipfile.ZipInfo], size: int) -> dict[str, zipfile.ZipInfo]:
    if len(entries) > MAX_MEMBERS:
        raise Refused(_TOO_MANY)
    if (total := sum(entry.file_size for entry in entries)) > min(
        MAX_ARCHIVE_BYTES, max(_ALWAYS_FITS, _MOST_SHRINKING * size)
    ):
        raise Refused(f"It would unpack to {total // 10**6:,} MB, which is past the limit. Export it again.")
    members = {}
    for entry in entries:
        parts = entry.filename.replace("\\", "/").split("/")
        if ".." in parts or not parts[0] or ":" in parts[0]:
            raise Refused(f"Its file {entry.filename[:60]!r} lies outside its own folder. Export it again.")
        if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused("It has a password or an unusual compression. Pack it as a plain ZIP.")
        if parts[-1] and not parts[-1].startswith("."):
            members[posixpath.normpath("/".join(parts))] = entry
    if not any(member.lower().endswith(_LOCATIONS) for member in members):
        raise Refused("It holds no location. Choose a file that Tenfoot exported.")
    return members
