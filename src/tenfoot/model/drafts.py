"""Orders that are staged but not yet played, the ways to change them, and what players propose."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.base import Duration, Feet, Frozen, Label, Name
from tenfoot.model.map import Point
from tenfoot.model.orders import Do, March, Names
from tenfoot.model.state import Role

Verdict = Literal["accepted", "declined"]


class Proposal(Frozen, frozen=True):
    """What a player would like to do this round. It does nothing until the DM takes it up.

    `to` is a way out, in the players' own words.
    """

    who: Name
    role: Role | None = None
    task: Label = ""
    moves: Annotated[int, Meta(ge=0, le=100)] | None = None
    note: Annotated[str, Meta(max_length=200)] = ""
    to: Label = ""


class Draft(Frozen, frozen=True):
    """The DM's changes to the standing orders, for one round.

    Three things carry on to the next: the `pace`, the `group` in hand, and the hazards that were `left`.
    Roles that were `put_aside` for a task are taken up again once it is done.
    """

    marches: dict[str, March] = {}
    roles: dict[str, Role | None] = {}
    tasks: tuple[Do, ...] = ()
    actions: int = 0
    reckless: bool = False
    put_aside: dict[str, Role] = {}
    pace: March = March(gait="free")
    group: str = ""
    left: tuple[str, ...] = ()


class _Change(Frozen, frozen=True, tag_field="type"):
    """One that moves anybody is for the group in hand."""


class Go(_Change, frozen=True, tag="go"):
    """At the chosen pace. With no destination they press on."""

    to: Label = ""
    point: Point | None = None
    distance: Feet | None = None


class Stay(_Change, frozen=True, tag="stay"):
    pass


class SetPace(_Change, frozen=True, tag="pace"):
    gait: Literal["free", "cautious"] | None = None
    moves: Annotated[int, Meta(ge=0, le=100)] | None = None


class SetMarch(_Change, frozen=True, tag="march"):
    """The move in full."""

    march: March
    actions: Annotated[int, Meta(ge=0, le=1000)] = 0
    reckless: bool = False


class SetRole(_Change, frozen=True, tag="role"):
    who: Name
    role: Role | None = None


class AddTask(_Change, frozen=True, tag="task"):
    """With no `who`, it goes to whoever is best placed. They go to the place `at` first, if they must."""

    task: Name
    who: Names = ()
    target: Label = ""
    area: Annotated[float, Meta(ge=1, le=1e9)] | None = None
    seconds: Duration | None = None
    at: Label = ""


class DropTasks(_Change, frozen=True, tag="drop"):
    """Those that fit all that is given."""

    who: Names = ()
    task: Label = ""
    target: Label = ""


class TakeInHand(_Change, frozen=True, tag="group"):
    group: Name


class LeaveAlone(_Change, frozen=True, tag="leave"):
    """Put a hazard's card away."""

    hazard: Name


class Clear(_Change, frozen=True, tag="clear"):
    """Everyone stays put, with no tasks."""


class Settle(_Change, frozen=True, tag="proposal"):
    """Accepting a player's proposal stages it."""

    who: Name
    accept: bool = True


Edit = Go | Stay | SetPace | SetMarch | SetRole | AddTask | DropTasks | TakeInHand | LeaveAlone | Clear
Change = Edit | Settle
