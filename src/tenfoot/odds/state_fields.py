"""What each field of the state means to the exact method, and a guard that holds threat steps to it.

A new field of `State` or `Site` must be listed here. Until it is, a step that touches it is simulated.
"""

from typing import Any, NoReturn, TypeVar

from tenfoot.model.state import Site, State
from tenfoot.odds.limits import Unsupported

T = TypeVar("T", State, Site)

TRACKED: dict[type, str] = {
    State: "here members threat_done lights",
    Site: "threat drawn rounds",
}
"""The Markov chain carries threat and the garrison. The schedule gives a step its round and stance."""

HARMLESS: dict[type, str] = {
    State: "cup alerts patrols_made torch_time groups",
    Site: "show paths pile said said_late patrols heard",
}
"""A step may touch these, but they change no figure: they are for show, or say where a patrol stands."""

UNSUPPORTED: dict[type, str] = {
    State: """site seconds midnight step feet_moved orders spent last_turn jobs job_rounds supplies
        timers goals fight lights_made pools haul packed restock_offered fed_on camp watch_order
        real_seconds""",
    Site: """light safe safe_seconds help_from made_up hazards left paused doors_open doors_seen_open
        rooms_entered rooms_shown rooms_searched room_on_show room_light occupants treasure
        daytime bound_for pace tried""",
}
"""The schedule follows these from turn to turn. The chain does not: a step that touches one is simulated."""


def _guard(kind: type) -> type:
    def refuse(name: str) -> NoReturn:
        raise Unsupported(f"a threat step depends on the game’s “{name.replace('_', ' ')}”")

    allowed = f"{TRACKED[kind]} {HARMLESS[kind]}".split()
    barred = {
        name: property(lambda _, name=name: refuse(name), lambda _, __, name=name: refuse(name))  # type: ignore[misc]
        for name in kind.__struct_fields__  # type: ignore[attr-defined]
        if name not in allowed
    }
    return type(f"Guarded{kind.__name__}", (), {"__slots__": allowed, **barred})


_GUARDS = {kind: _guard(kind) for kind in (State, Site)}


def guarded(value: T) -> T:
    """A stand-in with the tracked and harmless fields. Touching any other raises `Unsupported`."""
    guard: Any = _GUARDS[type(value)]()
    for name in guard.__slots__:
        setattr(guard, name, getattr(value, name))
    return guard  # type: ignore[no-any-return]
