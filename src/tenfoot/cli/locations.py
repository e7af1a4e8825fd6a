"""Finding a location or party by its name: a file, a bundled one, or one on the DM's shelf."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tenfoot import files
from tenfoot.cli.terminal import say
from tenfoot.errors import Refused
from tenfoot.files.shelf import Shelf
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.saves.folder import data_folder


def location_names() -> list[str]:
    return [*files.bundled_locations(), *Shelf(data_folder(), "location").names()]


def party_names() -> list[str]:
    return [*files.bundled_parties(), *Shelf(data_folder(), "party").names()]


def find_location(name: str) -> Path:
    return _find(name, files.location_path, Shelf(data_folder(), "location"))


def find_party(name: str) -> Path:
    return _find(name, files.party_path, Shelf(data_folder(), "party"))


def location_named(name: str) -> Location:
    return files.load_location(find_location(name))


def party_named(name: str) -> Party:
    return files.load_party(find_party(name), lambda note: say(note, wrap=True, err=True))


def _find(name: str, file_or_bundled: Callable[[str], Path], shelf: Shelf) -> Path:
    try:
        return file_or_bundled(name)
    except Refused:
        with suppress(Refused):
            return shelf.path(name)
        raise


def map_for(location: Path, chosen: str | None) -> dict[str, Any]:
    """The map and picture to play a location on: the chosen one, else any that its file names."""
    if not (source := chosen or files.location_map(location)):
        return {}
    from tenfoot.files.maps import load_map

    return load_map(source)._asdict()
