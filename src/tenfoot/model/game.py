"""An expedition at one moment, including a command that is waiting for dice."""

from tenfoot.chance.table import Asked, Typed
from tenfoot.model.base import Frozen
from tenfoot.model.commands import Move, Turn
from tenfoot.model.events import Logged
from tenfoot.model.location import Location
from tenfoot.model.state import Setting, Site, State


class Stepping(Frozen, frozen=True, tag_field="type", tag="stepping"):
    """The rest of a threat step, and the turn that is waiting on it."""

    then: Turn | None = None


class Running(Frozen, frozen=True, tag_field="type", tag="running"):
    """The rest of a `continue`, a day's travel, or a night in `camp`."""

    rounds_left: int
    rounds_run: int = 0
    then_threat: bool = False
    camp: bool = False


class Arriving(Frozen, frozen=True, tag_field="type", tag="arriving"):
    """Coming into the room where the party now stands, on another level. Traps wait for those `on_foot`."""

    on_foot: bool = False
    run: Running | None = None
    then_threat: bool = False


Beat = Move | Stepping | Running | Arriving
"""A piece of a command that settles on its own, so that a pause never replays more than one."""


class Pending(Frozen, frozen=True):
    """A beat that stopped for want of an answer. It runs again from `before` with each new one.

    Its `events` are not in the log until it finishes.
    """

    beat: Beat
    before: State
    asked: Asked
    answers: dict[str, Typed] = {}
    events: tuple[Logged, ...] = ()


class Game(Frozen, frozen=True):
    """While something is pending, `state` is the game as far as it has got."""

    setting: Setting
    state: State
    pending: Pending | None = None

    @property
    def location(self) -> Location:
        return self.setting.locations[self.state.here]

    @property
    def site(self) -> Site:
        return self.state.site
