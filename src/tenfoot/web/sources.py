"""Where a location or a party comes from: the bundle, the DM's shelf or an upload."""

from collections import Counter
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from tenfoot import files
from tenfoot.errors import Refused, unknown
from tenfoot.files.shelf import Shelf
from tenfoot.model.base import Frozen
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.saves.folder import data_folder

Kind = Literal["location", "party"]


class Source(Frozen, frozen=True):
    """An upload's `data` is in base64, so that its encoding is read as a file's would be."""

    origin: Literal["bundled", "kept", "upload"]
    name: str
    data: bytes = b""


class Choice(Frozen, frozen=True, omit_defaults=False):
    """A location has a `map` that its file `names`, or one that is `offered` with it, or none."""

    source: Source
    title: str
    about: str = ""
    map: Literal["names", "offered"] | None = None
    problem: str = ""


def path_of(source: Source, kind: Kind) -> Path | None:
    """Only a listed name leads to a file."""
    if source.origin != "bundled":
        return Shelf(data_folder(), kind).path(source.name) if source.origin == "kept" else None
    if source.name not in (names := _bundled(kind)):
        raise Refused(unknown(f"bundled {kind}", source.name, names))
    return next((files.CONTENT / ("locations" if kind == "location" else "parties")).glob(f"{source.name}.*"))


def location_from(source: Source) -> Location:
    path = path_of(source, "location")
    return files.load_location(path) if path else files.read_location(source.data, source.name[:100])


def map_for(source: Source, wanted: bool | None = None) -> dict[str, Any]:
    """The map and picture to play a location on. Unless told, that is the one that its file names."""
    named = _named_map(source)
    if wanted is False or not (chosen := named or (wanted and _offered_map(source))):
        return {}
    from tenfoot.files.maps import load_map

    return load_map(chosen)._asdict()


def _named_map(source: Source) -> Path | None:
    path = path_of(source, "location")
    return files.location_map(path) if path else files.read_location_map(source.data, source.name[:100])


def _offered_map(source: Source) -> Path | None:
    """A bundled location's bundled map has its name."""
    return (
        next((files.CONTENT / "maps").glob(f"{source.name}.*"), None) if source.origin == "bundled" else None
    )


def party_from(source: Source) -> Party:
    path = path_of(source, "party")
    return files.load_party(path) if path else files.read_party(source.data, source.name[-100:])


def choices(kind: Kind) -> list[Choice]:
    """The first bundled one leads, then the DM's own, then the rest. Copies of one title name their file."""
    bundled = [Source("bundled", name) for name in _bundled(kind)]
    kept = [Source("kept", name) for name in Shelf(data_folder(), kind).names()]
    listed = [_choice(source, kind) for source in (bundled[0], *kept, *bundled[1:])]
    titles = Counter(each.title.casefold() for each in listed)
    return [
        replace(each, title=f"{each.title} ({each.source.name}.yaml)")
        if each.source.origin == "kept" and titles[each.title.casefold()] > 1
        else each
        for each in listed
    ]


def _bundled(kind: Kind) -> list[str]:
    return files.bundled_locations() if kind == "location" else files.bundled_parties()


def _choice(source: Source, kind: Kind) -> Choice:
    try:
        if kind == "location":
            location = location_from(source)
            if _named_map(source):
                return Choice(source, location.name, location.about, "names")
            return Choice(source, location.name, location.about, "offered" if _offered_map(source) else None)
        party = party_from(source)
    except Refused as error:
        return Choice(source, source.name, problem=str(error))
    return Choice(source, party.name or source.name, ", ".join(each.name for each in party.characters))
