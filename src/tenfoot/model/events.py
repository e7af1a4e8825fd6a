"""What happened, with its evidence. The wording, and who may read it, live in `views`."""

from typing import Literal

from tenfoot.chance.questions import Checked, CheckRoll, Rolled
from tenfoot.model.base import Frozen, Pace, Show
from tenfoot.model.contents import HazardKind
from tenfoot.model.house_rules import EXHAUSTION, Patch
from tenfoot.model.state import Alert, Light, Patrol, Pile, Progress, Shift, Side

Cause = Literal[
    "start",
    "haste",
    "check",
    "pool",
    "step",
    "threshold",
    "fight",
    "hazard",
    "cooling",
    "dm",
    "room",
    "release",
]


class _Event(Frozen, frozen=True, tag=True):
    pass


class Entered(_Event, frozen=True):
    location: str
    again: bool = False


class RoomEntered(_Event, frozen=True):
    """For the first time. `room` is its number and name."""

    room: str
    group: str = ""
    who: tuple[str, ...] = ()


class RoomShown(_Event, frozen=True):
    known_as: str
    say: str


class TreasureChanged(_Event, frozen=True):
    """`note` is for the DM."""

    what: Literal["found", "missed", "taken", "dropped"]
    names: tuple[str, ...]
    who: str = ""
    note: str = ""


class TableRolled(_Event, frozen=True):
    table: str
    text: str


class ThreatChanged(_Event, frozen=True):
    """`by` is the change after the clamp, so a location's changes add up to its threat."""

    by: int
    to: int
    cause: Cause
    why: str


class PileRolled(_Event, frozen=True):
    pile: Pile


class StepSkipped(_Event, frozen=True):
    why: Literal["safe", "long-task"]


class Said(_Event, frozen=True):
    """Words that the threat brings, to be read aloud."""

    text: str


class Noted(_Event, frozen=True):
    text: str
    public: bool = False


class CheckMade(_Event, frozen=True):
    check: CheckRoll
    outcome: Checked


class DiceRolled(_Event, frozen=True):
    who: str
    about: str
    dice: str
    rolled: Rolled
    public: bool = False


class Moved(_Event, frozen=True):
    """A group's part of a turn. With no feet it waited. `group` and `who` are empty while the party is whole.

    `to` is what players call the place where it ended. The DM is told the `room` that it reached, or else
    what it is heading `towards`. On the road, `gait` is the name of its pace.
    It is not `paced` in a game that has only one way to move. They are `busy` if some are at a long task.
    """

    group: str
    feet: float
    moves: int
    pace: Pace
    scouts: tuple[str, ...] = ()
    watchers: tuple[str, ...] = ()
    to: str = ""
    stopped: Literal["halted", "replan"] | None = None
    room: str = ""
    towards: str = ""
    gait: str = ""
    paced: bool = True
    busy: bool = False
    who: tuple[str, ...] = ()


TaskChange = Literal["done", "undone", "begun", "resumed", "interrupted", "restarted", "dropped", "finished"]


class TaskChanged(_Event, frozen=True):
    what: TaskChange
    who: tuple[str, ...]
    label: str
    target: str = ""
    seconds_left: int = 0


class FoundNothing(_Event, frozen=True):
    """`stocked` is whether anything at all is placed where they looked."""

    who: tuple[str, ...]
    where: str
    stocked: bool


HazardChange = Literal[
    "added",
    "found",
    "missed",
    "avoided",
    "dodged",
    "sprung",
    "blocks",
    "opened",
    "forced",
    "holds",
    "jammed",
    "wrecked",
    "rearmed",
    "overruled",
]


class HazardChanged(_Event, frozen=True):
    """Players know it by what it is `called`."""

    what: HazardChange
    name: str
    called: str
    kind: HazardKind
    who: str = ""
    detail: str = ""


LightChange = Literal[
    "lit",
    "low",
    "out",
    "corrected",
    "douse",
    "relight",
    "refill",
    "lower-hood",
    "raise-hood",
    "give",
    "drop",
    "pick-up",
    "remove",
]


class LightChanged(_Event, frozen=True):
    what: LightChange
    light: Light
    who: str | None


class TimerChanged(_Event, frozen=True):
    what: Literal["set", "ended", "cancelled"]
    name: str
    seconds: int
    alarm: bool = False
    secret: bool = False


class TimeSkipped(_Event, frozen=True):
    seconds: int
    away: bool = False


class DayTurned(_Event, frozen=True):
    what: Literal["dawn", "dusk"]


class SupplyUsed(_Event, frozen=True):
    """At dawn the party `used` so many, of the day's `needed`."""

    name: str
    used: int
    needed: int
    left: int
    low: bool = False


class ForcedMarch(_Event, frozen=True):
    """They have marched so many `hours` past the day's limit. Players are told no `dc`.

    With no `skill` there is no save.
    """

    who: tuple[str, ...]
    hours: int
    skill: str
    dc: int | None
    or_else: str = EXHAUSTION


class Camped(_Event, frozen=True):
    """Camp is `made` with its shifts, or `resumed` after a disturbance, or one shift takes the `watch`."""

    what: Literal["made", "resumed", "watch"]
    shifts: tuple[Shift, ...] = ()


class RunStopped(_Event, frozen=True):
    """With no alerts, its rounds simply ran out."""

    rounds: int
    alerts: tuple[Alert, ...]


PatrolChange = Literal[
    "appears",
    "closes",
    "arrives",
    "merges",
    "seen",
    "changed",
    "dismissed",
    "convinced",
    "attacks",
    "passes",
    "finds",
    "flees",
    "gone",
    "met",
    "left",
]


class PatrolChanged(_Event, frozen=True):
    """`groups` is how many patrols came as this one. In a split party, it is `who` that they meet."""

    what: PatrolChange
    patrol: Patrol
    groups: int = 1
    who: tuple[str, ...] = ()


class SurpriseRolled(_Event, frozen=True):
    """`warned` is why the foes could not be surprised."""

    surprised: tuple[Side, ...]
    warned: Literal["light", "noise"] | None = None


class MoraleChecked(_Event, frozen=True):
    total: int
    score: int


class RestDue(_Event, frozen=True):
    """With no `who`, it is everyone."""

    when: Literal["next", "now", "overdue"]
    who: tuple[str, ...] = ()
    or_else: str = ""


class GarrisonEmpty(_Event, frozen=True):
    pass


class HelpOffered(_Event, frozen=True):
    kind: str


class FightChanged(_Event, frozen=True):
    """In a split party, it starts for `who`."""

    what: Literal["starts", "round", "down", "ends"]
    rounds: int = 0
    down: int = 0
    quiet: bool = False
    who: tuple[str, ...] = ()


class GoalChanged(_Event, frozen=True):
    what: Literal["add", "advance", "back", "complete", "remove"]
    goal: Progress


class PartyChanged(_Event, frozen=True):
    """`others` were in the group already. With `feet`, they were that far off, and the DM put them there."""

    what: Literal["joins", "leaves", "edited", "order", "split", "rejoined", "left-out", "counted"]
    who: tuple[str, ...]
    group: str = ""
    feet: float = 0
    others: tuple[str, ...] = ()


class Overruled(_Event, frozen=True):
    """The DM set something by hand."""

    what: str
    value: str
    public: bool = False


class RulesChanged(_Event, frozen=True):
    patch: Patch
    removed: bool = False


class Rerolled(_Event, frozen=True):
    public: bool = False


Event = (
    Entered
    | RoomEntered
    | RoomShown
    | TreasureChanged
    | TableRolled
    | ThreatChanged
    | PileRolled
    | StepSkipped
    | Said
    | Noted
    | CheckMade
    | DiceRolled
    | Moved
    | TaskChanged
    | FoundNothing
    | HazardChanged
    | LightChanged
    | TimerChanged
    | TimeSkipped
    | DayTurned
    | SupplyUsed
    | ForcedMarch
    | Camped
    | RunStopped
    | PatrolChanged
    | SurpriseRolled
    | MoraleChecked
    | RestDue
    | GarrisonEmpty
    | HelpOffered
    | FightChanged
    | GoalChanged
    | PartyChanged
    | Overruled
    | RulesChanged
    | Rerolled
)


class Logged(Frozen, frozen=True):
    """An event `at` its second, in a location, with how threat was shown then.

    It keeps the number of the `round` there, and the `word` for a round, as they were when it happened.
    """

    at: int
    site: str
    event: Event
    show: Show = "named"
    round: int = 1
    word: str = "minute"
    day: int = 1
    reason: str = ""
