"""The large parts of a game, which a save stores once for each version and not with every command."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tenfoot.model.game import Game
from tenfoot.model.house_rules import HouseRules, Patch
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Map
from tenfoot.model.party import MAX_CHARACTERS, Character
from tenfoot.model.state import Chart, Setting, State
from tenfoot.saves.database import Damage
from tenfoot.saves.format import Record

TYPES: dict[str, Any] = {
    "contents": dict[str, int],
    "party": Annotated[tuple[Character, ...], Meta(max_length=MAX_CHARACTERS)],
    "locations": dict[str, Location],
    "house": Patch,
    "rules": HouseRules,
    "map": Map,
    "picture": str,
    "edits": Edits,
    "tile": bytes,
}
"""Each kind of part. A chart's are named `kind/location`, and its explored tiles `tile/key/location`."""

_WHOLE = ("party", "locations", "house", "rules")


def of(setting: Setting) -> Iterator[tuple[str, object]]:
    for name in _WHOLE:
        yield name, getattr(setting, name)
    for site, chart in setting.charts.items():
        yield f"map/{site}", chart.map
        yield f"picture/{site}", chart.picture
        yield f"edits/{site}", chart.edits
        for key, tile in chart.explored.items():
            yield f"tile/{key}/{site}", tile


def decode(name: str, body: bytes) -> object:
    if (kind := name.partition("/")[0]) not in TYPES:
        raise Damage("it holds a part of an unknown kind")
    return msgspec.msgpack.decode(body, type=TYPES[kind])


def assemble(parts: dict[str, Any]) -> Setting:
    try:
        charts = {
            site: Chart(plan, parts[f"picture/{site}"], parts[f"edits/{site}"], {})
            for name, plan in parts.items()
            if (site := name.removeprefix("map/")) != name
        }
        for name, tile in parts.items():
            if name.startswith("tile/"):
                _, key, site = name.split("/", 2)
                charts[site].explored[key] = tile
        return Setting(**{name: parts[name] for name in _WHOLE}, charts=charts)
    except (KeyError, ValueError):
        raise Damage("a part of it is missing") from None


def game_of(setting: Setting, record: Record) -> Game:
    states = [record.state, record.pending.before] if record.pending else [record.state]
    if not all(_hangs_together(setting, state) for state in states):
        raise Damage("its parts do not belong together")
    return Game(setting, record.state, record.pending)


def _hangs_together(setting: Setting, state: State) -> bool:
    """Every name that the rules look up is there to be found."""
    members = state.members
    return (
        state.here in setting.locations
        and state.sites.keys() == setting.locations.keys()
        and bool(members)
        and members.keys() == {character.name for character in setting.party}
        and state.groups.keys() == {member.group for member in members.values()}
        and all(light.holder is None or light.holder in members for light in state.lights)
        and all(job.workers and members.keys() >= set(job.workers) for job in state.jobs)
    )
