"""The one command set. The command line, HTTP and Python all build these.

Times are in seconds and distances in feet. Names match whatever the letter case.
"""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.base import (
    DC,
    Bonus,
    Count,
    Duration,
    Feet,
    Frozen,
    Label,
    Level,
    Name,
    Notation,
    Pace,
    Prose,
    Seconds,
    Sense,
    Show,
    Text,
)
from tenfoot.model.contents import Hazard
from tenfoot.model.house_rules import LightSource, Patch
from tenfoot.model.location import Goal, Location
from tenfoot.model.map import Length, Map, Picture, Point, Segment, Shape
from tenfoot.model.orders import Do, Names, Orders
from tenfoot.model.party import MAX_CHARACTERS, Character, Party
from tenfoot.model.state import HazardStatus, TimerKind, TorchTime


def _kebab(name: str) -> str:
    return "".join([f"-{letter}" if letter.isupper() else letter for letter in name]).lstrip("-").lower()


class _Command(Frozen, frozen=True, tag_field="type", tag=_kebab):
    pass


class Bookkeeping(_Command, frozen=True, kw_only=True):
    """The DM's say-so. It takes no game time, works while a roll is awaited, and logs its `reason`."""

    reason: Text = ""


# The round


class Threat(_Command, frozen=True):
    """This round's threat step."""


class Turn(Orders, frozen=True, kw_only=True, tag_field="type", tag="turn"):
    """The group turn and the round's end, after the threat step if that is still due.

    `then_threat` goes on to the next round's threat step, unless an encounter has begun.
    """

    then_threat: bool = False


class Continue(_Command, frozen=True):
    """Carry a long task on, or repeat the last moves and roles, until something needs the DM."""

    minutes: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    then_threat: bool = False


class Travel(_Command, frozen=True):
    """On a journey, travel until the day's march is done or something needs the DM.

    With no `to` or `pace`, they keep on as before: at first to the last place, at the pace that is free.
    """

    to: Label = ""
    pace: Label = ""
    difficult: bool = False
    scout: Names = ()
    watch: Names = ()
    then_threat: bool = False


class Camp(_Command, frozen=True):
    """Stay put until dawn, or until something disturbs them.

    `watch` is the order of the watches: with None the last one used, or else the marching order.
    """

    watch: Names | None = None
    then_threat: bool = False


class Skip(_Command, frozen=True):
    """Jump the clock. Lights and timers run down, with no threat steps."""

    seconds: Duration


class Away(_Command, frozen=True):
    """Time in town. The party comes back at this location's first room, to a dungeon that has calmed down."""

    seconds: Duration


class Restock(Bookkeeping, frozen=True):
    """Bring the party's stock back up to what it set out with, or `decline` the offer."""

    decline: bool = False


class StopTask(Bookkeeping, frozen=True):
    """Interrupt someone's long task, or `all`. `forget` drops its progress too.

    `which` is a task's name, or its number in the status. With none, it is the one under way.
    """

    who: Name = "all"
    forget: bool = False
    which: Label = ""


# Dice


class Answer(_Command, frozen=True):
    """Real dice for the pending question. `auto` rolls whatever is still owed, or only for `who`."""

    faces: Annotated[tuple[int, ...], Meta(max_length=2000)] = ()
    hits: int | None = None
    totals: Annotated[dict[Name, int], Meta(max_length=MAX_CHARACTERS + 1)] = {}
    word: Label = ""
    auto: bool = False
    who: Label = ""


class Check(_Command, frozen=True):
    """A check for each of `who`, or one `group` check. Perception is `by` sight unless told."""

    skill: Name
    who: Names = ("all",)
    dc: DC | None = None
    group: bool = False
    by: Sense | None = None
    advantage: bool = False
    disadvantage: bool = False
    bonus: Bonus = 0
    secret: bool = False


class Roll(_Command, frozen=True):
    """Any dice expression. Players see it if it is `public` or a character rolls it."""

    dice: Notation
    who: Label = ""
    about: Label = ""
    public: bool = False


class RollTable(_Command, frozen=True):
    """Roll on one of the location's tables, and carry out the row."""

    name: Name


class SetDice(Bookkeeping, frozen=True):
    """Real (`table`) or automatic dice for a character, `DM`, or `all` (the DM too)."""

    dice: Literal["auto", "table"]
    who: Name = "all"


# Overrides


class SetThreat(Bookkeeping, frozen=True):
    """Set threat `to` a number, or change it `by` one."""

    to: int | None = None
    by: int = 0


class SetSafe(Bookkeeping, frozen=True):
    safe: bool


class SetShow(Bookkeeping, frozen=True):
    show: Show


class SetPaths(Bookkeeping, frozen=True):
    """How many ways lead to the party."""

    paths: int


class SetTime(Bookkeeping, frozen=True):
    """Say what time of day it is, in seconds from midnight. No time passes."""

    time_of_day: Annotated[int, Meta(ge=0, lt=86400)]


class SetRules(Bookkeeping, frozen=True):
    """Lay house rules over those in force. With `remove`, the keys in `patch` go back to as written."""

    patch: Patch
    remove: bool = False


class SetLever(Bookkeeping, frozen=True):
    lever: Name
    on: bool = True


class Note(Bookkeeping, frozen=True):
    """A line in the log, for the DM alone unless it is `public`."""

    text: Text
    public: bool = False


class AddGoal(Bookkeeping, frozen=True):
    goal: Goal


class ChangeGoal(Bookkeeping, frozen=True):
    """With no name, it means the first goal that is not complete."""

    action: Literal["advance", "back", "complete", "remove"] = "advance"
    name: Label = ""


# Lights and timers


class Light(Bookkeeping, frozen=True):
    """A fresh light from stock. A `source` makes up a new kind, and `seconds_left` a part-used one.

    One that burns in real time shares the timer that is running. If it is `fresh`, it starts a new one and
    puts the rest out. Unless told, it is fresh when the timer is low or its holder has a light already.
    """

    who: Name
    kind: Name = "torch"
    seconds_left: Duration | None = None
    endless: bool = False
    from_stock: bool = True
    source: LightSource | None = None
    fresh: bool | None = None


Tending = Literal[
    "douse", "relight", "refill", "lower-hood", "raise-hood", "give", "drop", "pick-up", "remove"
]


class TendLight(Bookkeeping, frozen=True):
    """`which` is a light's kind or number, where `who` is not enough. `to` is who it is given to."""

    action: Tending
    who: Label = ""
    which: Label = ""
    to: Label = ""


class SetLightTime(Bookkeeping, frozen=True):
    """Correct the time that a light has left. With None it never ends."""

    seconds_left: Seconds | None
    who: Label = ""
    which: Label = ""


class SetSight(Bookkeeping, frozen=True):
    """Fix the light that someone sees by. With None, the rules work it out again."""

    who: Name
    level: Level | None


class SetPlaceLight(Bookkeeping, frozen=True):
    level: Level


class SetTorchTime(Bookkeeping, frozen=True):
    """How much players learn of the time that their lights have left."""

    show: TorchTime


class SetSupply(Bookkeeping, frozen=True):
    supply: Name
    count: Count


class Timer(Bookkeeping, frozen=True):
    """A timed effect. One of the same name starts again."""

    name: Name
    seconds: Duration
    secret: bool = False


class Alarm(Bookkeeping, frozen=True):
    """The DM's reminder: `after` a while, `at` a second of the expedition, or at a `time_of_day`."""

    name: Name
    after: Duration | None = None
    at: Duration | None = None
    time_of_day: Annotated[int, Meta(ge=0, lt=86400)] | None = None


class EndTimer(Bookkeeping, frozen=True):
    """Give its `kind` where two share a name."""

    name: Name
    kind: TimerKind | None = None


# Rooms and treasure. A room is given by its number or name; with none, it is where the first group is.


class Take(_Command, frozen=True):
    """Move treasure that has been found to the haul: the piece or container named, or all that is here."""

    what: Label = ""
    group: Label = ""


class SetTreasure(Bookkeeping, frozen=True):
    """Say that a piece of treasure is found, or is not. It goes back to its room if it was taken."""

    what: Name
    found: bool = True
    room: Label = ""


class ChangeHaul(Bookkeeping, frozen=True):
    """Add something to the haul, or `remove` it."""

    name: Name
    remove: bool = False


class ShowRoom(Bookkeeping, frozen=True):
    """Give players a room's read-aloud text, whether or not they can see it."""

    room: Label = ""


class WriteRoom(Bookkeeping, frozen=True):
    """Change a room's words, in this expedition."""

    room: Label = ""
    name: Label | None = None
    known_as: Label | None = None
    say: Prose | None = None
    note: Prose | None = None


# Hazards


class AddHazard(Bookkeeping, frozen=True):
    """Make a hazard up. With no place of its own, it is `ahead` of the group by so many feet."""

    hazard: Hazard
    ahead: Feet = 0
    group: Label = ""


class MeetHazard(_Command, frozen=True):
    """They reach it now, at their last pace and with their last scouts unless told."""

    name: Name
    group: Label = ""
    pace: Pace | None = None
    scout: Names | None = None


class SetHazard(Bookkeeping, frozen=True):
    name: Name
    status: HazardStatus | None = None
    known: bool | None = None


# Patrols and fights


class AddPatrol(_Command, frozen=True):
    """A patrol of one of the location's kinds, or of any creature. What is left out is rolled as usual.

    Naming occupants of the room, who were talked past or dismissed, puts them back on the table.
    """

    kind: Label = ""
    number: Notation | None = None
    feet: Feet | None = None
    direction: Label = ""
    group: Label = ""


class ChangePatrol(Bookkeeping, frozen=True):
    """`patrol` is its number or `all`; with none, it is the nearest."""

    patrol: int | Literal["all"] | None = None
    held: bool | None = None
    seen: bool | None = None
    feet: Feet | None = None
    direction: Label = ""
    count: Count | None = None
    fleeing: bool | None = None


class DismissPatrol(Bookkeeping, frozen=True):
    """With `help`, it turns down the offer of reinforcements instead."""

    patrol: int | Literal["all"] | None = None
    help: bool = False


class Talk(_Command, frozen=True):
    """Convince a patrol that the party belongs here. `convinced` settles it with no roll.

    With no `patrol` named, it is the nearest, and any who share its room; `with_company` adds those to one
    that is named. So it is for hiding too.
    The usual `skill` stands for whichever the game talks with.
    """

    patrol: int | None = None
    who: Label = ""
    skill: Name = "deception"
    dc: DC | None = None
    convinced: bool | None = None
    with_company: bool = False


class Hide(_Command, frozen=True):
    """A group Stealth check to let a patrol pass."""

    patrol: int | None = None
    dc: DC | None = None
    group: Label = ""
    with_company: bool = False


class FightStart(_Command, frozen=True):
    """Fight that patrol, or the nearest. With `no_patrol`, or none about, the foes are the DM's own."""

    patrol: int | None = None
    no_patrol: bool = False


class FightRound(_Command, frozen=True):
    """One combat round, in which `down` more foes fell: of that `patrol`, or else the first standing."""

    quiet: bool = False
    down: Count = 0
    do: Annotated[tuple[Do, ...], Meta(max_length=MAX_CHARACTERS)] = ()
    patrol: int | None = None


class FightDown(Bookkeeping, frozen=True):
    down: Annotated[int, Meta(ge=1, le=9999)] = 1
    patrol: int | None = None


class SetInitiative(Bookkeeping, frozen=True):
    """`who` is a character, or `DM` for the foes."""

    who: Name
    total: Annotated[int, Meta(ge=-99, le=99)]


class FightEnd(_Command, frozen=True):
    """End the fight. Its last round is played first, with `quiet` and `do`, if that was `fought`.

    Unless told, it was fought if anything happened in it.
    """

    keep: bool = False
    fought: bool | None = None
    quiet: bool = False
    do: Annotated[tuple[Do, ...], Meta(max_length=MAX_CHARACTERS)] = ()


# The party, and where it is


class Join(Bookkeeping, frozen=True):
    character: Character
    group: Label = ""


class Leave(Bookkeeping, frozen=True):
    who: Name


class EditCharacter(Bookkeeping, frozen=True):
    """Replace a character's sheet; the name may change too."""

    who: Name
    character: Character


class ReviseParty(Bookkeeping, frozen=True):
    """Apply an edited party: its sheets, order and newcomers. Anyone it lacks stays, as does stock."""

    party: Party


class MarchingOrder(Bookkeeping, frozen=True):
    """These go first, in this order. The rest follow as they were."""

    who: Names


class LeaveOut(Bookkeeping, frozen=True):
    """Leave a character out of group checks, or put them back in."""

    who: Name
    out: bool = True


class Split(Bookkeeping, frozen=True):
    """Move characters to a group: a new one unless that name is taken."""

    who: Names
    group: Label = ""


class Rejoin(Bookkeeping, frozen=True):
    """Put one group with the first, or all of them, at once. To walk, send it `to` the other group."""

    group: Label = ""


class Enter(_Command, frozen=True):
    """Go to another location at once, or by name to one that the expedition holds. Edits to it apply."""

    location: Location | Name
    map: Map | None = None
    picture: Picture | None = None


class Revise(Bookkeeping, frozen=True):
    """Apply an edited version of the present location. Threat, patrols and finds stay."""

    location: Location


# The map. A place is a point in the map's feet, or the name of a room.


class UseMap(Bookkeeping, frozen=True):
    """Put the present location on a map, with the party at its start."""

    map: Map
    picture: Picture | None = None


class PlaceGroup(Bookkeeping, frozen=True):
    where: Point | Name
    group: Label = ""


class PlacePatrol(Bookkeeping, frozen=True):
    where: Point | Name
    patrol: int | None = None


class SetDoor(Bookkeeping, frozen=True):
    """`dc` goes to whichever of secret, locked and stuck are given."""

    door: Name
    open: bool | None = None
    secret: bool | None = None
    locked: bool | None = None
    stuck: bool | None = None
    kind: Literal["door", "portcullis", "window"] | None = None
    dc: DC | None = None


class MarkHazard(Bookkeeping, frozen=True):
    """A hazard on a square of floor `size` feet across, or in a room, or on a door."""

    hazard: Hazard
    where: Point | Name
    size: Length = 5.0


class MarkRoom(Bookkeeping, frozen=True):
    """Make the area that walls enclose about a point the room of that number, or with none a new room."""

    at: Point
    number: Label = ""


class MarkNote(Bookkeeping, frozen=True):
    text: Text
    where: Point | Name


class MarkDifficult(Bookkeeping, frozen=True):
    area: Shape | Name


class MendWall(Bookkeeping, frozen=True):
    wall: Segment


class AddDoor(Bookkeeping, frozen=True):
    """Put a door, so many feet wide, into the wall nearest a point. `dc` finds a `secret` one."""

    at: Point
    name: Label = ""
    width: Length = 5.0
    secret: bool = False
    dc: DC | None = None


class EraseMark(Bookkeeping, frozen=True):
    """Take off a hazard, note, wall, door or difficult ground that the DM marked, by its point or name."""

    where: Point | Name


class ShowArea(Bookkeeping, frozen=True):
    """Reveal an area to the players, or `hide` it again. What they are looking at stays in view."""

    area: Shape | Name
    hide: bool = False


class AimLight(Bookkeeping, frozen=True):
    """Aim a cone `at` a point. With none, it points the way that its holder walks."""

    who: Label = ""
    at: Point | None = None


class AdoptPatrols(Bookkeeping, frozen=True):
    """Make the map's wandering monsters the location's patrols."""


# Real time. Neither is part of the history.


class Pause(_Command, frozen=True):
    """Stop the lights that burn in real time."""


class Resume(_Command, frozen=True):
    """Let them burn again."""


# History


class Undo(_Command, frozen=True):
    """Take back one command or one answer."""


class Redo(_Command, frozen=True):
    """Put back what was last undone."""


class Reroll(_Command, frozen=True):
    """Do the last command again with fresh dice. The log keeps both."""


Move = (
    Threat
    | Turn
    | Continue
    | Travel
    | Camp
    | Skip
    | Away
    | Restock
    | StopTask
    | Check
    | Roll
    | RollTable
    | SetDice
    | SetThreat
    | SetSafe
    | SetShow
    | SetPaths
    | SetTime
    | SetRules
    | SetLever
    | Note
    | AddGoal
    | ChangeGoal
    | Light
    | TendLight
    | SetLightTime
    | SetSight
    | SetPlaceLight
    | SetTorchTime
    | SetSupply
    | Timer
    | Alarm
    | EndTimer
    | Take
    | SetTreasure
    | ChangeHaul
    | ShowRoom
    | WriteRoom
    | AddHazard
    | MeetHazard
    | SetHazard
    | AddPatrol
    | ChangePatrol
    | DismissPatrol
    | Talk
    | Hide
    | FightStart
    | FightRound
    | FightDown
    | SetInitiative
    | FightEnd
    | Join
    | Leave
    | EditCharacter
    | ReviseParty
    | MarchingOrder
    | LeaveOut
    | Split
    | Rejoin
    | Enter
    | Revise
    | PlaceGroup
    | SetDoor
)
"""The commands that a rule carries out."""

MapMove = (
    UseMap
    | PlacePatrol
    | MarkHazard
    | MarkRoom
    | MarkNote
    | MarkDifficult
    | MendWall
    | AddDoor
    | EraseMark
    | ShowArea
    | AimLight
    | AdoptPatrols
)

Command = Move | MapMove | Answer | Undo | Redo | Reroll | Pause | Resume
