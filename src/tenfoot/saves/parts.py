"""The large parts of a game, which a save stores once for each version and not with every command."""

from collections.abc import Iterator
from typing import Any

import msgspec

from tenfoot.model.game import Game
from tenfoot.model.state import Setting, State
from tenfoot.saves.database import Damage
from tenfoot.saves.format import Record

TYPES: dict[str, Any] = {"setting": Setting}


def of(game: Game) -> Iterator[tuple[str, object]]:
    yield "setting", game.setting


def decode(name: str, body: bytes) -> object:
    if name not in TYPES:
        raise Damage("it holds a part of an unknown kind")
    return msgspec.msgpack.decode(body, type=TYPES[name])


def assemble(record: Record, parts: dict[str, Any]) -> Game:
    setting, pending = parts.get("setting"), record.pending
    states = [record.state, pending.before] if pending else [record.state]
    if setting is None or not all(_hangs_together(setting, state) for state in states):
        raise Damage("its parts do not belong together")
    return Game(setting, record.state, pending)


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
