"""What the party is told to do in a group turn."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.base import Duration, Feet, Frozen, Label, Name
from tenfoot.model.map import Point
from tenfoot.model.party import MAX_CHARACTERS

Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_CHARACTERS)]


class Meeting(Frozen, frozen=True):
    """A hazard on the way, so many `feet` along. With no distance it is where the move ends."""

    hazard: Name
    feet: Feet | None = None


class March(Frozen, frozen=True, kw_only=True):
    """How far a group goes. Give at most one of `gait`, `moves`, `feet` and a named `pace`, or none to stay.

    The `free` gait goes as far as is both free and cautious; `cautious` goes the whole cautious distance.
    `to` is a room, a door, another level or another group; on a map a `point` will do. They head there at
    the free gait unless told, and the order stands until they arrive. `distance` says how far off a room is,
    where no exit does. In a location with no rooms, `to` only names the place where they end up.
    `known` says that they have been over this ground, where no room can tell.
    """

    gait: Literal["free", "cautious"] | None = None
    moves: int | None = None
    feet: Feet | None = None
    difficult: bool = False
    run: bool = False
    meet: Annotated[tuple[Meeting, ...], Meta(max_length=50)] = ()
    to: Label = ""
    point: Point | None = None
    distance: Feet | None = None
    pace: Label = ""
    known: bool = False


class Do(Frozen, frozen=True):
    """A task for a character, or for `all`.

    `target` is a place, a hazard, a light, or who is handed a light. `area` is in square feet. `seconds`
    replaces the usual time, and makes any name a task.
    """

    who: Name
    task: Name
    target: Label = ""
    area: Annotated[float, Meta(ge=1, le=1e9)] | None = None
    seconds: Duration | None = None


class Orders(March, frozen=True, kw_only=True):
    """The march is the first group's; `groups` has the others'. `actions` lets the DM call for more."""

    groups: Annotated[dict[Name, March], Meta(max_length=MAX_CHARACTERS)] = {}
    scout: Names = ()
    watch: Names = ()
    do: Annotated[tuple[Do, ...], Meta(max_length=20 * MAX_CHARACTERS)] = ()
    actions: Annotated[int, Meta(ge=0, le=1000)] = 0
    reckless: bool = False
