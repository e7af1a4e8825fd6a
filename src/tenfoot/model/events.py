"""What happened, with its evidence. The wording, and who may read it, live in `views`."""

from typing import Literal

from tenfoot.chance.questions import Checked, CheckRoll, Rolled
from tenfoot.model.base import Frozen, Pace, Show
from tenfoot.model.contents import HazardKind
from tenfoot.model.house_rules import Patch
from tenfoot.model.state import Alert, Light, Patrol, Pile, Progress

Cause = Literal["start", "haste", "check", "pool", "step", "threshold", "fight", "hazard", "cooling", "dm"]


class _Event(Frozen, frozen=True, tag=True):
    pass


class Entered(_Event, frozen=True):
    location: str
    again: bool = False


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
    """A group's part of a turn. With no feet it waited. `group` is empty while the party is whole."""

    group: str
    feet: float
    moves: int
    pace: Pace
    scouts: tuple[str, ...] = ()
    watchers: tuple[str, ...] = ()
    to: str = ""
    stopped: Literal["halted", "replan"] | None = None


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
]


class PatrolChanged(_Event, frozen=True):
    """`groups` is how many patrols came as this one."""

    what: PatrolChange
    patrol: Patrol
    groups: int = 1


class GarrisonEmpty(_Event, frozen=True):
    pass


class HelpOffered(_Event, frozen=True):
    kind: str


class FightChanged(_Event, frozen=True):
    what: Literal["starts", "round", "down", "ends"]
    rounds: int = 0
    down: int = 0
    quiet: bool = False


class GoalChanged(_Event, frozen=True):
    what: Literal["add", "advance", "back", "complete", "remove"]
    goal: Progress


class PartyChanged(_Event, frozen=True):
    what: Literal["joins", "leaves", "edited", "order", "split", "rejoined", "left-out", "counted"]
    who: tuple[str, ...]
    group: str = ""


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
    | RunStopped
    | PatrolChanged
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

    One that fell `due` as time ran out belongs to the round just ended, not to the next.
    """

    at: int
    site: str
    event: Event
    show: Show = "named"
    due: bool = False
    reason: str = ""
