"""Where a location or a party comes from: the bundle, the DM's shelf or an upload."""

from collections import Counter
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from tenfoot import files
from tenfoot.errors import Refused, unknown
from tenfoot.files import finding, values
from tenfoot.files.locations import File, open_location, written_in
from tenfoot.model.base import Frozen, Label
from tenfoot.model.journeys import is_journey
from tenfoot.model.location import Location, PoolStep
from tenfoot.model.pacing import PACINGS
from tenfoot.model.party import Character, Party

Kind = Literal["location", "party"]

RUN = "run"
"""The extra in which a save keeps the `Run` that it was started with."""


class Source(Frozen, frozen=True):
    """An upload's `data` is in base64, so that its encoding is read as a file's would be."""

    origin: Literal["bundled", "kept", "upload"]
    name: str
    data: bytes = b""


class Run(Frozen, frozen=True):
    """How a dungeon is run, where that is not as its file says. `procedure` is a kept or bundled name."""

    procedure: Label | None = None
    pacing: Label | None = None
    game: Label | None = None

    @property
    def run(self) -> "Run":
        """These fields alone, of a request that has more."""
        return Run(*(getattr(self, field) for field in Run.__struct_fields__))


class Choice(Frozen, frozen=True, omit_defaults=False):
    """A location has a `map` that its file `names`, or one that is `offered` with it, or none.

    One that is a `procedure` has steps but no rooms or goals, and a `pool` rolls a die for each threat.
    """

    source: Source
    title: str
    about: str = ""
    map: Literal["names", "offered"] | None = None
    problem: str = ""
    rooms: int = 0
    pacing: str = "as-written"
    procedure: bool = False
    pool: bool = False
    game: str = ""
    journey: bool = False


class Summary(NamedTuple):
    """What lists need of a location's file. `levels` are as its exits name them."""

    title: str
    choice: Choice
    map: str
    rooms: list[tuple[str, str]]
    goals: list[str]
    levels: list[str]


def path_of(source: Source, kind: Kind) -> Path | None:
    """Only a listed name leads to a file."""
    if source.origin != "bundled":
        return finding.kept(kind).path(source.name) if source.origin == "kept" else None
    if source.name not in (paths := finding.bundled_with_levels(kind)):
        raise Refused(unknown(f"bundled {kind}", source.name, paths))
    return paths[source.name]


def location_from(source: Source, map: bool | None = None, **run: Any) -> Location:
    """`map` and the rest are as `load_location` takes them."""
    path = path_of(source, "location")
    return opened(File.at(path) if path else File(source.name[-100:], data=source.data), map=map, **run)


def opened(file: File, procedure: str | None = None, game: str | None = None, **run: Any) -> Location:
    """A request names its procedure and its game, and never gives a path."""
    path = finding.location_named_in(None, procedure, "procedure") if procedure else None
    return open_location(file, procedure=path, game=finding.game_named(game) if game else None, **run)


@cache
def games() -> list[dict[str, str | bool]]:
    """One with a `procedure` runs a dungeon by that, and not by the threat pool."""
    loaded = {name: files.load_game(path) for name, path in finding.bundled("game").items()}
    return [
        {
            "name": name,
            "title": game.name,
            "about": game.about,
            "procedure": bool(game.procedure),
            "patrol": game.procedure.words.patrol if game.procedure else "",
        }
        for name, game in loaded.items()
    ]


def party_from(source: Source) -> Party:
    path = path_of(source, "party")
    return files.load_party(path) if path else files.read_party(source.data, source.name[-100:])


def party_named(names: str, torches: int) -> Party:
    characters = tuple(map(Character, values.listed(names)))
    if not characters:
        raise Refused("Type at least one name. Put commas between them.")
    return Party(characters, {"torches": torches})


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


def summary_of(path: Path) -> Summary:
    """Every level of a large dungeon is listed, so each is read once until it changes."""
    try:
        status = path.stat()
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.") from None
    return _summary(path, (status.st_mtime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=256)
def _summary(path: Path, version: tuple[int, ...]) -> Summary:
    written = written_in(File.at(path))
    location = written.location
    held = (name for name, rules in PACINGS.items() if rules and rules.items() <= location.rules.items())
    choice = Choice(
        Source("kept", path.stem),
        location.name,
        location.about,
        "names" if written.map else "offered" if written.optional_map else None,
        rooms=len(location.rooms),
        pacing=next(held, "as-written"),
        procedure=bool(location.steps and not (location.rooms or location.goals or written.map)),
        pool=any(isinstance(step, PoolStep) for step in location.steps),
        game=location.game.name if location.game else "",
        journey=is_journey(location),
    )
    return Summary(
        location.name,
        choice,
        written.map,
        [(room.number, room.name) for room in location.rooms],
        [name for goal in location.goals for name in (goal.name, *goal.steps) if name],
        list(dict.fromkeys(way.location for room in location.rooms for way in room.exits if way.location)),
    )


def _choice(source: Source, kind: Kind) -> Choice:
    try:
        if kind == "location" and (path := path_of(source, kind)):
            return replace(summary_of(path).choice, source=source)
        party = party_from(source)
    except Refused as error:
        return Choice(source, source.name, problem=str(error))
    return Choice(source, party.name or source.name, ", ".join(each.name for each in party.characters))
