"""The locations or charts of a saved game, each decoded only when it is first looked at."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from tenfoot.model.location import Location

T = TypeVar("T")


class Levels(Mapping[str, T]):
    """Keys, `in` and `len` cost nothing. `values` and `items` decode every level."""

    def __init__(self, loaders: dict[str, Callable[[], T]]) -> None:
        self._loaders = loaders

    def __getitem__(self, key: str) -> T:
        return self._loaders[key]()

    def __contains__(self, key: object) -> bool:
        return key in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

    def __or__(self, changed: Mapping[str, T]) -> "Levels[T]":
        return Levels(self._loaders | loaders(changed))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        theirs = loaders(other)
        return self._loaders.keys() == theirs.keys() and all(
            load is theirs[key] or load() == theirs[key]() for key, load in self._loaders.items()
        )

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (dict(self),)


def loaders(levels: Mapping[str, T]) -> dict[str, Callable[[], T]]:
    if isinstance(levels, Levels):
        return levels._loaders
    return {key: _ready(level) for key, level in levels.items()}


def _ready(level: T) -> Callable[[], T]:
    return lambda: level


def with_level(levels: Mapping[str, T], key: str, level: T) -> Mapping[str, T]:
    """One level added or replaced. The others are neither decoded nor stored again."""
    return levels | {key: level} if isinstance(levels, Levels) else {**levels, key: level}


def name_of(locations: Mapping[str, Location], key: str) -> str:
    """A stored level can give its name without being decoded."""
    if isinstance(locations, Levels) and (name := getattr(loaders(locations)[key], "name", None)):
        return str(name())
    return locations[key].name
