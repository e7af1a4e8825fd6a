"""A file that a location is read from, and the files that it names: on disk, or in the same archive."""

from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from tenfoot.errors import Refused
from tenfoot.files import finding, maps
from tenfoot.files.archive import Archive, archive_at, is_archive
from tenfoot.files.document import MAX_BYTES, Node, file_bytes
from tenfoot.hashing import blake2b
from tenfoot.model.contents import Rooms
from tenfoot.model.map import MAX_MAP_BYTES


@dataclass(frozen=True)
class File:
    """An upload has no `path`, and a draft has a `tree` that is parsed already.

    One in an `archive` has no path either. It reaches the rest of that archive, and what is bundled.
    """

    name: str
    path: Path | None = None
    data: bytes | None = None
    tree: Node | None = None
    archive: Archive | None = None

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(str(path), path)

    @property
    def key(self) -> str:
        """Bytes that come with no file's name have none."""
        if self.path:
            return finding.file_key(self.path)
        name, place = PureWindowsPath(self.name), "upload"
        if self.archive:
            place = blake2b(ascii((self.archive.place, self.name)).encode(), digest_size=4).hexdigest()
        return finding.keyed(name.stem, place) if name.suffix or self.archive else ""

    def unpacked(self) -> "File":
        """The location that an archive starts with. Any other file is itself."""
        if self.data is not None and (self.data.startswith(b"PK\3\4") or self.name.lower().endswith(".zip")):
            archive = Archive(self.data, self.name)
        elif self.data is None and self.tree is None and self.path and is_archive(self.path):
            archive = archive_at(self.path, self.key)
        else:
            return self
        return File(archive.first, archive=archive)

    def read(self) -> bytes:
        """Enough to read it as text, or to tell that it is too large."""
        if self.archive:
            return self.archive.read(self.name, MAX_BYTES)
        return file_bytes(self.path) if self.data is None and self.path else self.data or b""

    def location_named(self, written: str, what: str) -> "File":
        if not self.archive:
            return File.at(finding.location_named_in(self.path, written, what)).unpacked()
        if packed := self._packed(written):
            return packed
        if found := finding.bundled_called(written, "location"):
            return File.at(found[0])
        raise self._lacks(what, written)

    def game_named(self, written: str) -> "File":
        return self._packed(written) or File.at(finding.game_named(written, self.path))

    def _packed(self, written: str) -> "File | None":
        for suffix in ("", ".yaml", ".yml"):
            if (
                self.archive
                and (member := self.archive.beside(self.name, written + suffix))
                and member != self.name
            ):
                return File(member, archive=self.archive)
        return None

    def map_named(self, written: str) -> "File | None":
        """None where an upload names one that is not bundled."""
        if self.archive and (member := self.archive.beside(self.name, written)):
            return File(member, archive=self.archive)
        if path := finding.map_named_in(self.path, written):
            return File.at(path)
        if self.archive:
            raise self._lacks("map", written)
        return None

    def map_bytes(self) -> bytes:
        if self.archive:
            return self.archive.read(self.name, MAX_MAP_BYTES)
        return maps.map_bytes(self.path) if self.data is None and self.path else self.data or b""

    def beside(self, name: str) -> bytes:
        """The picture or map file that a tracing lies on."""
        if self.archive and (member := self.archive.beside(self.name, name)):
            return self.archive.read(member, MAX_MAP_BYTES)
        if self.path:
            return maps.map_bytes(self.path.with_name(name))
        raise self._lacks("picture", name)

    def as_map(self, key: Rooms = ()) -> maps.LoadedMap:
        return maps.read_map(self.map_bytes(), self.name, self.beside, key)

    def _lacks(self, what: str, written: str) -> Refused:
        return Refused(f"The {what} “{written[:100]}” did not come with it. Export the location again.")
