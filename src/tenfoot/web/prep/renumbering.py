"""What knows a room by its number from outside the location's own text: its map, and other levels' stairs.

Doing a renumbering twice changes nothing more, and doing it backwards takes it back.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tenfoot.errors import Refused
from tenfoot.files import finding
from tenfoot.files.editing import Edit, FileDraft
from tenfoot.model.base import Frozen, Name
from tenfoot.model.contents import room_key
from tenfoot.web.prep import documents
from tenfoot.web.prep.documents import PrepFile, Shown
from tenfoot.web.sources import Source, summary_of


class Renumbering(Frozen, frozen=True):
    old: Name
    new: Name


def followed(shown: Shown, renumberings: Sequence[Renumbering]) -> Shown:
    """The saved file, which names another map if the one that it had was not its own to change."""
    for renumbering in renumberings:
        if shown.unsaved or shown.file.source is None:
            break
        path = documents.shelf("location").path(shown.file.source.name)
        _move_stairs(path, renumbering)
        if edits := list(_renumber_maps(path, shown.file, renumbering)):
            shown = documents.saved(documents.edited(shown.file, edits))
    return shown


def _renumber_maps(path: Path, file: PrepFile, renumbering: Renumbering) -> Iterator[Edit]:
    with suppress(Refused):  # A text or a map that does not open says so where it is shown.
        keys = FileDraft(file.text).data()
        for key in ("map", "optional_map"):
            if isinstance(keys, dict) and isinstance(written := keys.get(key), str):
                from tenfoot.web.prep import tracings  # OpenCV loads slowly.

                if (now := tracings.renumber(path, written, renumbering.old, renumbering.new)) != written:
                    yield Edit("set", (key,), now)


def _move_stairs(path: Path, renumbering: Renumbering) -> None:
    """Those of the DM's own levels, mistakes or not. A bundled file is never changed."""
    shelf = documents.shelf("location")
    for name in shelf.names():
        with suppress(Refused):
            if (level := shelf.path(name)) == path or not _may_have_stairs(level):
                continue
            file = documents.opened("location", Source("kept", name))
            edits = [
                Edit("set", keys, renumbering.new)
                for keys, location, to in FileDraft(file.text).stairs()
                if room_key(to) == room_key(renumbering.old) and _leads_to(level, location, path)
            ]
            if edits:
                documents.saved(documents.edited(file, edits))


def _may_have_stairs(level: Path) -> bool:
    with suppress(Refused):
        return bool(summary_of(level).levels)
    return True


def _leads_to(level: Path, location: str, path: Path) -> bool:
    with suppress(Refused):
        return finding.real(finding.location_named_in(level, location, "level")) == finding.real(path)
    return False
