"""What a dungeon holds, whether a written key or a map file gave it."""

import re
from functools import lru_cache
from math import prod
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tenfoot.model.base import (
    DC,
    Bonus,
    Count,
    Feet,
    Frozen,
    Label,
    Level,
    Name,
    Notation,
    Prose,
    Share,
    Text,
    Threat,
    ThreatChange,
    slug,
)
from tenfoot.model.house_rules import Checks
from tenfoot.model.units import MILE

MAX_ROOMS = 10_000
USUAL_EXIT_FEET = 30.0
USUAL_SIZE = (20.0, 20.0)
_DCS = ("dc", "avoid_dc", "disable_dc", "force_dc")
_DRESSED_NUMBER = r"(?i)(?:(?:room|area) #? ?|# ?)?([a-z]{0,2}[0-9][\w.-]*?)[.)]?"
_MORALE = r"(?i)\b(?:ML|morale):? ?([0-9]{1,2})\b"

Attitude = Literal["hostile", "wary", "friendly", "asleep"]
DoorKind = Literal["shut", "locked", "stuck", "secret"]


class Extra(Frozen, frozen=True):
    from_threat: Threat
    number: Count


class PatrolKind(Frozen, frozen=True):
    """Creatures that wander, or that occupy a room. If `number` comes to 0, there is nobody.

    `talk_dc` convinces them, and `hide_dc` slips past them. `name`, `stats` and `note` are for the DM. With
    an `attitude`, no reaction is rolled.
    """

    creature: Name
    plural: Label = ""
    number: Notation = "1"
    feet_away: Feet | Notation = 60
    feet_per_round: Feet = 30
    directions: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    flees_at: Share | None = None
    extra: Extra | None = None
    talk_dc: DC = 13
    hide_dc: DC = 10
    initiative: Bonus = 0
    name: Label = ""
    stats: Text = ""
    note: Text = ""
    attitude: Attitude | None = None
    morale: Count | None = None

    @property
    def morale_score(self) -> int | None:
        """A stat line's `ML 8` will do."""
        found = re.search(_MORALE, self.stats) if self.morale is None else None
        return int(found[1]) if found else self.morale


HazardKind = Literal["trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"]


class Hazard(Frozen, frozen=True):
    """Something to notice, open or blunder into.

    `dc` notices or finds it; for a lock or a stuck door it opens it. A landmark with none cannot be
    missed, and any other missing DC falls back on `dc`, then on 15. `where` names a room or other place, or
    the lock, door or container that a trap guards. `at_feet` puts it that far along the party's way. A trap
    that is `on` the path is walked into; one on a door or lid goes off when handled. `on_search` is the
    trap's own rule for a quick search. `say` and `threat` follow when it is sprung; `creature` and `number`
    lie in ambush, with these `stats`. Players hear it called `known_as`, if it has that.
    """

    name: Name
    kind: HazardKind = "trap"
    dc: DC | None = None
    avoid_dc: DC | None = None
    disable_dc: DC | None = None
    force_dc: DC | None = None
    where: Label = ""
    at_feet: Feet | None = None
    on: Literal["path", "door", "lid"] = "path"
    on_search: Literal["dexterity", "springs", "safe"] = "dexterity"
    say: Text = ""
    note: Text = ""
    threat: ThreatChange = 0
    creature: Label = ""
    number: Notation = "1"
    known_as: Label = ""
    stats: Text = ""


def in_game_terms(hazard: Hazard, checks: Checks) -> Hazard:
    """With the DCs that are really rolled against, or with none."""
    if not (checks.dcs or checks.chances):
        return hazard
    return replace(hazard, **{name: checks.dc(getattr(hazard, name)) for name in _DCS})


class Treasure(Frozen, frozen=True):
    """A search finds it, with a roll if it has a `dc`, unless it lies in `plain_sight`.

    All that is in one `container` in a room is found together, behind its `lock` and `trap`. Taking it adds
    `supplies` to stock, changes `threat`, and advances the `goal` that it names, or reaches that stage.
    """

    name: Name
    note: Text = ""
    dc: DC | None = None
    plain_sight: bool = False
    container: Label = ""
    lock: Hazard | None = None
    trap: Hazard | None = None
    supplies: Annotated[dict[Name, Count], Meta(max_length=100)] = {}
    goal: Label = ""
    threat: ThreatChange = 0


class Exit(Frozen, frozen=True):
    """A way `to` a room's number. It goes both ways unless it is `one_way`.

    `location` is the key of another level; with no `to` it leads to that level's first room. `dc` finds a
    secret door, and opens a locked or stuck one. `name` is the door's, by which a map's door is matched.
    An `implied` exit is the way back of one that another level lists. One with `miles` is a journey's leg.
    """

    to: Label = ""
    feet: Feet | None = None
    direction: Label = ""
    door: DoorKind | None = None
    name: Label = ""
    dc: DC | None = None
    force_dc: DC | None = None
    trap: Hazard | None = None
    note: Text = ""
    difficult: bool = False
    one_way: bool = False
    location: Label = ""
    implied: bool = False
    miles: Annotated[float, Meta(gt=0, le=1800)] | None = None
    terrain: Label = ""

    @property
    def length(self) -> float | None:
        """In feet, if it is given."""
        return self.feet if self.miles is None else self.miles * MILE


class Room(Frozen, frozen=True):
    """It is known by its `number`. Players get only `known_as` and `say`.

    `size` is two sides, or an area, in feet; an area of 0 is a place with none to measure. With no size it
    has its map's, or else 20 by 20. Coming in changes `threat` once, and advances a `goal` as treasure does.
    """

    number: Name
    name: Label = ""
    known_as: Label = ""
    say: Prose = ""
    note: Prose = ""
    size: Annotated[tuple[Annotated[float, Meta(ge=0, le=1e9)], ...], Meta(max_length=2)] = ()
    light: Level | None = None
    exits: Annotated[tuple[Exit, ...], Meta(max_length=100)] = ()
    occupants: Annotated[tuple[PatrolKind, ...], Meta(max_length=50)] = ()
    treasure: Annotated[tuple[Treasure, ...], Meta(max_length=100)] = ()
    goal: Label = ""
    threat: ThreatChange = 0

    @property
    def key(self) -> str:
        return room_key(self.number)

    @property
    def label(self) -> str:
        """`3 Guardroom`, for the DM."""
        return f"{self.number} {self.name}" if self.name else f"Room {self.number}"

    @property
    def area(self) -> float:
        return prod(self.size or USUAL_SIZE)


Rooms = Annotated[tuple[Room, ...], Meta(max_length=MAX_ROOMS)]


@lru_cache(maxsize=4096)
def room_key(number: str) -> str:
    """Rooms share one set of keys with doors, hazards and named places."""
    return f"room-{slug(bare_number(number))}"


def has_a_number(name: str) -> bool:
    return any(map(str.isdigit, name))


def bare_number(number: str) -> str:
    """`Room #3`, `#3` and `3.` are 3."""
    is_mixed = not number.isdigit() and has_a_number(number)
    found = re.fullmatch(_DRESSED_NUMBER, number) if is_mixed else None
    return found[1] if found else number
