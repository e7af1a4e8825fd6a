"""The large parts of a game, which a save stores once for each version and not with every command.

A `contents` part lists those of a setting by name, among them `location/KEY`, `chart/KEY` and `site/KEY` for
each level. A `chart` lists its own in turn, so that a change to one level stores nothing of the others.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any
from zlib import crc32

from msgspec import Meta, Struct, msgpack

from tenfoot.model.game import Game, Pending
from tenfoot.model.house_rules import HouseRules, Patch
from tenfoot.model.levels import Levels, loaders
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Map
from tenfoot.model.party import MAX_CHARACTERS, Character
from tenfoot.model.state import Chart, Setting, Site, State, visited
from tenfoot.saves.database import explained
from tenfoot.saves.sqlite import Damage, sound

_BY_LEVEL = {"location": "locations", "chart": "charts", "site": "sites"}
_OF_SETTING = {name: it for name, it in Setting.__annotations__.items() if name not in _BY_LEVEL.values()}
_OF_CHART = {name: it for name, it in Chart.__annotations__.items() if name != "explored"}

TYPES: dict[str, Any] = {
    "contents": dict[str, int],
    "party": Annotated[tuple[Character, ...], Meta(max_length=MAX_CHARACTERS)],
    "location": Location,
    "house": Patch,
    "rules": HouseRules,
    "map": Map,
    "picture": str,
    "edits": Edits,
    "tile": bytes,
    "chart": dict[str, int],
    "site": Site,
}
"""Each kind of part. Any further field of a setting or a chart is a kind too."""
TYPES |= {name: kind for name, kind in (_OF_SETTING | _OF_CHART).items() if name not in TYPES}


class _Part:
    """Calling it gives its value, which is made once."""

    def __init__(self, number: int, make: Callable[[], Any]) -> None:
        self.number, self._make = number, make
        self._made: list[Any] = []

    def __call__(self) -> Any:
        if not self._made:
            self._made = [self._make()]
        return self._made[0]


class _Named(Struct):
    name: str


class _Stored(_Part):
    """A part as it was read. Its checksum is checked when it is decoded."""

    def __init__(self, number: int, path: Path | None, kind: str, row: tuple[object, ...] | None) -> None:
        super().__init__(number, partial(_decode, path, TYPES.get(kind), row))
        self._named = _Part(number, partial(_decode, path, _Named, row))

    def name(self) -> str:
        """Of a location, for `levels.name_of`."""
        return str(self._named().name)


class Parts:
    """Reads and writes settings. It holds the last version of each part, and shares it between them.

    Bytes are read at once and decoded when wanted, so a setting outlives the file's closing or replacement.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.held: dict[str, _Part] = {}

    def setting(self, db: sqlite3.Connection, number: int) -> Setting:
        whole = self._held("setting", number)
        if whole is None:
            listed = self._read(db, self._read(db, {"contents": number})["contents"]())
            of_kind: dict[str, dict[str, Any]] = {kind: {} for kind in _BY_LEVEL}
            for name, part in listed.items():
                kind, _, key = name.partition("/")
                if kind in of_kind:
                    of_kind[kind][key] = self._chart(db, key, part) if kind == "chart" else part
            values = {name: listed[name]() for name in _OF_SETTING if name in listed}
            values |= {_BY_LEVEL[kind]: Levels(parts) for kind, parts in of_kind.items()}
            whole = self.held["setting"] = _Part(number, partial(self._build, Setting, values))
        setting: Setting = whole()
        return setting

    def _chart(self, db: sqlite3.Connection, key: str, index: _Part) -> _Part:
        if held := self._held(f"whole/{key}", index.number):
            return held
        read = self._read(db, {f"{name}/{key}": number for name, number in index().items()})

        def chart() -> Any:
            own = {name.removesuffix(f"/{key}"): part() for name, part in read.items()}
            tiles = {name[5:]: tile for name, tile in own.items() if name.startswith("tile/")}
            values = {name: own[name] for name in _OF_CHART if name in own}
            return self._build(Chart, values | {"explored": tiles})

        self.held[f"whole/{key}"] = _Part(index.number, chart)
        return self.held[f"whole/{key}"]

    def _held(self, name: str, number: int) -> _Part | None:
        part = self.held.get(name)
        return part if part and part.number == number else None

    def _read(self, db: sqlite3.Connection, numbers: dict[str, int]) -> dict[str, _Part]:
        if new := {name: number for name, number in numbers.items() if not self._held(name, number)}:
            query = f"SELECT id, body, crc FROM parts WHERE id IN ({','.join(map(str, new.values()))})"
            rows = {row[0]: row for row in db.execute(query)}
            for name, number in new.items():
                self.held[name] = _Stored(number, self._path, name.partition("/")[0], rows.get(number))
        return {name: self.held[name] for name in numbers}

    def _build(self, kind: Callable[..., Any], values: dict[str, Any]) -> Any:
        with explained(self._path):
            try:
                return kind(**values)
            except TypeError:
                raise Damage("a part of it is missing") from None

    def store(self, db: sqlite3.Connection, setting: Setting) -> int:
        """Write what is new in it, and return the number of its contents."""
        if (whole := self.held.get("setting")) and whole() is setting:
            return whole.number
        contents = {name: self._write(db, name, getattr(setting, name)) for name in _OF_SETTING}
        for kind in ("location", "site"):
            for key, load in loaders(getattr(setting, _BY_LEVEL[kind])).items():
                held = self.held.get(name := f"{kind}/{key}")
                contents[name] = held.number if held and held is load else self._write(db, name, load())
        for key, chart in loaders(setting.charts).items():
            held = self.held.get(f"whole/{key}")
            contents[f"chart/{key}"] = (
                held.number if held and held is chart else self._write_chart(db, key, chart())
            )
        return self._write(db, "contents", contents)

    def _write_chart(self, db: sqlite3.Connection, key: str, chart: Chart) -> int:
        own = {name: getattr(chart, name) for name in _OF_CHART}
        own |= {f"tile/{name}": tile for name, tile in chart.explored.items()}
        index = {name: self._write(db, f"{name}/{key}", value) for name, value in own.items()}
        number = self._write(db, f"chart/{key}", index)
        self.held[f"whole/{key}"] = _Part(number, lambda: chart)
        return number

    def _write(self, db: sqlite3.Connection, name: str, value: object) -> int:
        held = self.held.get(name)
        if held is None or (held() is not value and held() != value):
            body = msgpack.encode(value)
            msgpack.decode(body, type=TYPES[name.partition("/")[0]])
            number = db.execute("INSERT INTO parts VALUES (NULL, ?, ?)", (body, crc32(body))).lastrowid
            held = self.held[name] = _Part(number or 0, lambda: value)
        return held.number


def _decode(path: Path | None, kind: Any, row: tuple[object, ...] | None) -> Any:
    with explained(path):
        if kind is None:
            raise Damage("it holds a part of an unknown kind")
        return msgpack.decode(sound(row), type=kind)


def game_of(setting: Setting, state: State, pending: Pending | None) -> Game:
    if not all(_hangs_together(setting, each) for each in ([state, pending.before] if pending else [state])):
        raise Damage("its parts do not belong together")
    # Damage to the present level shows on opening, and not in the middle of a view.
    setting.locations.get(state.here)
    setting.charts.get(state.here)
    return Game(setting, state, pending)


def _hangs_together(setting: Setting, state: State) -> bool:
    """Every name that the rules look up is there to be found."""
    members = state.members
    return (
        all(key in setting.locations for key in visited(setting, state))
        and bool(members)
        and members.keys() == {character.name for character in setting.party}
        and state.groups.keys() == {member.group for member in members.values()}
        and all(light.holder is None or light.holder in members for light in state.lights)
        and all(job.workers and members.keys() >= set(job.workers) for job in state.jobs)
    )
