"""A location or a party that the prep page has open.

The page holds the text and sends it with each edit, so nothing typed depends on the server's memory.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from threading import RLock
from typing import Any

from msgspec.structs import asdict, replace

from tenfoot import files
from tenfoot.disk import data_folder
from tenfoot.errors import Refused
from tenfoot.files import finding, spreadsheet, writing
from tenfoot.files.document import file_bytes, yaml_text
from tenfoot.files.editing import Edit, FileDraft, usual_keys
from tenfoot.files.locations import File
from tenfoot.files.shelf import Shelf, file_name
from tenfoot.model.base import Frozen
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.saves.folder import removed_folder
from tenfoot.web import sources
from tenfoot.web.sources import Kind, Run, Source, path_of

_DRAFTS_KEPT = 8
_drafts: dict[str, FileDraft] = {}
"""By their text, last used last. Parsing takes longer than all the rest of a keystroke."""
_one_at_a_time = RLock()
"""Requests are served on several threads, and an edit changes its draft."""


class PrepFile(Frozen, frozen=True, omit_defaults=False):
    """`version` marks the file as it was last read or written. With no `source`, it is not on a shelf yet.

    A file that the page has just made is `named_after` its title, and follows it while it stays open.
    """

    kind: Kind
    text: str
    source: Source | None = None
    version: str = ""
    named_after: str = ""


class Shown(Frozen, frozen=True, omit_defaults=False):
    """There is no `outline` when the text is not YAML. `unsaved` says why it is not on the shelf."""

    file: PrepFile
    outline: Any
    mistakes: list[files.Mistake]
    file_name: str
    unsaved: str = ""
    conflict: bool = False


class ChangedElsewhere(Refused):
    """The file is no longer the one that the page read."""


def shelf(kind: Kind) -> Shelf:
    return Shelf(data_folder(), kind)


def removed(kind: Kind) -> Shelf:
    return Shelf(removed_folder(), kind)


def opened(kind: Kind, source: Source) -> PrepFile:
    """An upload is put on the shelf."""
    if (path := path_of(source, kind)) is None:
        return _imported(kind, source)
    data = file_bytes(path)
    return PrepFile(kind, yaml_text(data, path.name), Source(source.origin, path.stem), _version(data))


def blank(kind: Kind) -> PrepFile:
    return PrepFile(kind, writing.BLANK_LOCATION if kind == "location" else writing.BLANK_PARTY)


def _imported(kind: Kind, upload: Source) -> PrepFile:
    name = upload.name[-100:]
    title = name.rpartition(".")[0] or name
    checked = files.check_bytes(upload.data, name)
    is_sheet = spreadsheet.is_sheet(upload.data, name)
    if checked.kind is None or (is_sheet and checked.mistakes):
        raise files.BadFile(checked.mistakes)
    if checked.kind != kind:
        raise Refused(f"“{name}” is a {checked.kind} file. Choose a {kind} here.")
    text = writing.party_yaml(checked.value) if is_sheet else yaml_text(upload.data, name)
    return _kept(kind, text, shelf(kind).add(title, text))


def edited(file: PrepFile, edits: Sequence[Edit]) -> PrepFile:
    if not edits:
        return file
    with _one_at_a_time:
        draft = _draft(file.text)
        del _drafts[file.text]
        draft.apply(*edits)
        _drafts[draft.text] = draft
        return replace(file, text=draft.text)


def saved(file: PrepFile) -> Shown:
    """A bundled or new one gets a file of its own. What cannot be saved is still shown, and says why."""
    try:
        with _one_at_a_time:
            return shown(_written(file))
    except Refused as error:
        return replace(shown(file), unsaved=str(error), conflict=isinstance(error, ChangedElsewhere))


def _written(file: PrepFile) -> PrepFile:
    own, title = shelf(file.kind), _title(file)
    if file.source is None or file.source.origin != "kept":
        return _added(file)
    if (name := file.source.name) not in own.names():
        raise Refused("Its file has been moved or removed.")
    if _version(own.read(name)) not in (file.version, _version(file.text.encode())):
        raise ChangedElsewhere("Its file has been changed by hand, or in another tab.")
    if file.named_after and title and file_name(title) != file.named_after:
        old, added = own.path(name), _added(file)
        with suppress(OSError):  # At worst, a copy is left under the old name.
            old.unlink()
        return added
    return replace(_kept(file.kind, file.text, own.write(name, file.text)), named_after=file.named_after)


def _added(file: PrepFile) -> PrepFile:
    title = _title(file) or file.kind
    if file.source and file.source.origin == "bundled" and file.source.name not in finding.bundled(file.kind):
        # A lower level's copy keeps the name that the stairs know it by.
        return _kept(file.kind, file.text, shelf(file.kind).add(file.source.name, file.text))
    return replace(
        _kept(file.kind, file.text, shelf(file.kind).add(title, file.text)), named_after=file_name(title)
    )


def _kept(kind: Kind, text: str, name: str) -> PrepFile:
    return PrepFile(kind, text, Source("kept", name), _version(text.encode()))


def _version(data: bytes) -> str:
    return sha256(data).hexdigest()


def shown(file: PrepFile) -> Shown:
    outline, mistakes = None, []
    try:
        with _one_at_a_time:
            outline = _draft(file.text).outline() or {"pairs": []}
        (location_in if file.kind == "location" else party_in)(file.text)
    except files.BadFile as error:
        mistakes = [replace(mistake, keys=usual_keys(mistake.keys)) for mistake in error.mistakes]
    return Shown(file, outline, mistakes, file_name(_title(file) or file.kind))


def _title(file: PrepFile) -> str:
    with suppress(Refused), _one_at_a_time:
        return _draft(file.text).title()
    return ""


@lru_cache(maxsize=4)
def location_in(text: str) -> Location:
    with _one_at_a_time:
        return _draft(text).location()


def whole_location(file: PrepFile, run: Run) -> Location:
    """With its map and levels, as its file would give them once this text is saved."""
    path = path_of(file.source, "location") if file.source else None
    return sources.opened(File("The text", path, file.text.encode(errors="replace")), **asdict(run))


@lru_cache(maxsize=4)
def party_in(text: str) -> Party:
    with _one_at_a_time:
        return _draft(text).party()


def _draft(text: str) -> FileDraft:
    _drafts[text] = _drafts.pop(text) if text in _drafts else FileDraft(text, "The text")
    while len(_drafts) > _DRAFTS_KEPT:
        del _drafts[next(iter(_drafts))]
    return _drafts[text]
