"""Where a location or a party comes from: the bundle, the DM's shelf or an upload."""

from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from tenfoot import files
from tenfoot.errors import Refused, unknown
from tenfoot.files import finding
from tenfoot.files.locations import File, open_location, written_in
from tenfoot.model.base import Frozen
from tenfoot.model.location import Location
from tenfoot.model.party import Party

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
        return finding.kept(kind).path(source.name) if source.origin == "kept" else None
    if source.name not in (paths := finding.bundled(kind)):
        raise Refused(unknown(f"bundled {kind}", source.name, paths))
    return paths[source.name]


def location_from(source: Source, map: bool | None = None, **run: Any) -> Location:
    """`map` and the rest are as `load_location` takes them."""
    path = path_of(source, "location")
    return open_location(
        File.at(path) if path else File(source.name[-100:], data=source.data), map=map, **run
    )


def party_from(source: Source) -> Party:
    path = path_of(source, "party")
    return files.load_party(path) if path else files.read_party(source.data, source.name[-100:])


def choices(kind: Kind) -> list[Choice]:
    """The first bundled one leads, then the DM's own, then the rest. Copies of one title name their file."""
    bundled = [Source("bundled", name) for name in finding.bundled(kind)]
    kept = [Source("kept", name) for name in finding.kept(kind).names()]
    listed = [_choice(source, kind) for source in (bundled[0], *kept, *bundled[1:])]
    titles = Counter(each.title.casefold() for each in listed)
    return [
        replace(each, title=f"{each.title} ({each.source.name}.yaml)")
        if each.source.origin == "kept" and titles[each.title.casefold()] > 1
        else each
        for each in listed
    ]


@lru_cache(maxsize=256)
def _location_choice(source: Source, path: Path, version: tuple[int, int]) -> Choice:
    """Every level of a large dungeon is listed, so each is read once until it changes."""
    location, named, optional, _ = written_in(File.at(path))
    return Choice(
        source, location.name, location.about, "names" if named else "offered" if optional else None
    )


def _choice(source: Source, kind: Kind) -> Choice:
    try:
        if kind == "location" and (path := path_of(source, kind)):
            status = path.stat()
            return _location_choice(source, path, (status.st_mtime_ns, status.st_size))
        party = party_from(source)
    except Refused as error:
        return Choice(source, source.name, problem=str(error))
    return Choice(source, party.name or source.name, ", ".join(each.name for each in party.characters))
