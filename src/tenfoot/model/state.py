"""The state of an expedition. It is small, and is stored whole after every command."""

from collections.abc import Mapping
from typing import Literal

from tenfoot.chance.table import Cup
from tenfoot.model.base import Frozen, Level, Mutable, Pace, Show
from tenfoot.model.contents import Hazard, PatrolKind
from tenfoot.model.house_rules import HouseRules, LightSource, Patch, Task
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Explored, Map, Point
from tenfoot.model.orders import Orders
from tenfoot.model.party import Character
from tenfoot.model.units import DAY

MAIN_GROUP = "Party"

Role = Literal["scout", "watch"]
TorchTime = Literal["exact", "vague", "hidden"]
TimerKind = Literal["public", "secret", "alarm"]
Side = Literal["party", "foes"]
HazardStatus = Literal["set", "jammed", "wrecked", "sprung", "open", "passed"]

Alert = Literal[
    "patrol-appears",
    "patrol-arrives",
    "threshold",
    "result",
    "light-low",
    "light-out",
    "timer",
    "task-done",
    "arrived",
    "found",
    "sprung",
    "room",
    "met",
    "supplies",
    "march",
    "forced-march",
    "dusk",
    "dawn",
    "rest-due",
]
"""Something that needs the DM, and so stops a long run."""


class Chart(Frozen, frozen=True):
    """A location's map, with the DM's edits and what the party remembers. The save keeps its `picture`."""

    map: Map
    picture: str = ""
    edits: Edits = Edits()
    explored: Explored = {}


class Member(Mutable):
    """A character in play. A role holds until the next group turn starts; `sight` is the DM's say-so.

    `rested_in` is the last round of the expedition that they spent resting.
    """

    group: str = MAIN_GROUP
    role: Role | None = None
    sight: Level | None = None
    left_out: bool = False
    marched: int = 0
    """Seconds on the move since dawn, where a day's march has a limit."""
    rested_in: int = -1


class Way(Frozen, frozen=True):
    """So many `feet` along a passage of that `length`, between two rooms. The key may list no `passage`."""

    start: str
    end: str
    feet: float
    length: float
    passage: str = ""


class Group(Mutable):
    """Characters who stand together, having walked so many `feet` in this location.

    Their `place` is a room's key, or a name where there are no rooms; between rooms they are on a `way`.
    On a map they are also `at` a point, and face so many degrees clockwise from north.
    """

    feet: float = 0
    place: str = ""
    pace: Pace = "cautious"
    at: Point | None = None
    scout_at: Point | None = None
    facing: float = 0
    way: Way | None = None
    came_from: str = ""


class Light(Mutable):
    """With no holder it lies on the ground, and `near` names the group that has not yet walked off.

    It lies in a `room`, or `at` a point, of the level that it was `left_in`. A cone with no `facing` points
    ahead.
    """

    id: int
    kind: str
    source: LightSource
    holder: str | None
    seconds_left: int | None
    lit: bool = True
    hood_down: bool = False
    warned: bool = False
    near: str | None = None
    at: Point | None = None
    left_in: str = ""
    facing: float | None = None
    room: str = ""

    @property
    def reach(self) -> tuple[float, float]:
        """How far it is bright, and how far dim."""
        return (0, self.source.hood_dim or 0) if self.hood_down else (self.source.bright, self.source.dim)

    @property
    def label(self) -> str:
        return self.source.label or self.kind.replace("-", " ")

    @property
    def spent(self) -> bool:
        return self.seconds_left == 0


class Timer(Mutable):
    """An alarm for a `time_of_day` follows the clock when that is changed."""

    name: str
    ends_at: int
    seconds: int
    alarm: bool = False
    secret: bool = False
    time_of_day: int | None = None

    @property
    def kind(self) -> TimerKind:
        return "alarm" if self.alarm else "secret" if self.secret else "public"


class Progress(Mutable):
    """A goal, and how many of its steps are done. It applies on its `levels`, or with none everywhere."""

    name: str
    steps: tuple[str, ...] = ()
    done: int = 0
    complete: bool = False
    levels: tuple[str, ...] = ()


class Job(Mutable):
    """A long task. On a `shared` one every worker's seconds count; any other has one worker.

    It can be resumed only in its own `place`. Since it was paused, they have `strayed` so many feet.
    """

    key: str
    task: Task
    target: str
    place: str
    workers: list[str]
    needed: int
    shared: bool = False
    done: int = 0
    active: bool = True
    strayed: float = 0


class Patrol(Mutable):
    """`count` is those still standing. Players know of it once it is `seen`.

    Its distance is from the `group` that it meets, and it comes `via` a neighbouring room. Occupants have
    their own `room`, and are `calm` while they are asleep, friendly or talked past.
    On a map it is `at` a point, and one that is seen only `by_sight` can be lost from view again.
    """

    id: int
    key: str
    kind: PatrolKind
    count: int
    feet: float
    direction: str
    fallen: int = 0
    held: bool = False
    seen: bool = False
    fleeing: bool = False
    hostile: bool = False
    at: Point | None = None
    by_sight: bool = False
    group: str = ""
    via: str = ""
    room: str = ""
    calm: bool = False
    reaction: str = ""
    surprised: tuple[Side, ...] = ()

    @property
    def is_trouble(self) -> bool:
        """Whether it is here, and wants dealing with."""
        return not (self.feet or self.fleeing) and (self.hostile or not self.calm)


class Occupants(Mutable):
    """Those of one kind who are left in a room, once they have been met."""

    count: int
    fallen: int = 0
    calm: bool = False
    hostile: bool = False
    reaction: str = ""


class Loot(Frozen, frozen=True):
    name: str
    note: str = ""


class HazardState(Mutable):
    """`met_at` is how far along their way it stopped the party. `spared_in` is the round in which it held."""

    status: HazardStatus = "set"
    known: bool = False
    failed_by: list[str] = []
    met_at: float | None = None
    spared_in: int | None = None


class Pile(Frozen, frozen=True):
    """The last roll of the threat dice. There are no faces when only the hits were typed."""

    round: int
    dice: int
    sides: int
    faces: tuple[int, ...] = ()
    hits_on: int | None = None
    hits: int = 0


class Site(Mutable):
    """What one location keeps for the party's return. `drawn` counts the creatures out of its garrison.

    `said` is on show until the next threat step, or through it if it was `said_late`, as the round ended.
    `left` has where each group stood, and `paused` its tasks, while the party is on another level.
    Out of doors, `daytime` is what `light` last followed. A journey keeps its `pace` and its `bound_for`.
    `tried` has who has had their one try at each look, and `heard` the round in which each place heard them.
    """

    threat: int = 0
    show: Show = "named"
    light: Level = "dark"
    paths: int = 4
    safe: bool = False
    safe_seconds: int = 0
    rounds: int = 0
    drawn: int = 0
    pile: Pile | None = None
    said: list[str] = []
    said_late: bool = False
    patrols: list[Patrol] = []
    help_from: str | None = None
    made_up: dict[str, Hazard] = {}
    hazards: dict[str, HazardState] = {}
    left: dict[str, Group] = {}
    paused: list[Job] = []
    doors_open: list[str] = []
    doors_seen_open: list[str] = []
    rooms_entered: list[str] = []
    rooms_shown: list[str] = []
    rooms_searched: list[str] = []
    room_on_show: str = ""
    room_light: dict[str, Level] = {}
    occupants: dict[str, Occupants] = {}
    treasure: dict[str, Literal["found", "taken"]] = {}
    daytime: bool | None = None
    bound_for: str = ""
    pace: str = ""
    tried: dict[str, list[str]] = {}
    heard: dict[str, int] = {}


class Shift(Frozen, frozen=True):
    """A turn on watch, `until` a time of day."""

    who: str
    until: int


class Camp(Frozen, frozen=True):
    """It stands until dawn, or until they move. At dawn the day's `scout` and `watch` are back on duty."""

    shifts: tuple[Shift, ...] = ()
    scout: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()


class Fight(Mutable):
    """`rounds` are those finished. The next is `under_way` once something has happened in it.

    `allies` are the occupants who fight beside its `patrol`.
    """

    patrol: int | None
    initiative: dict[str, int] = {}
    rounds: int = 0
    fallen: int = 0
    under_way: bool = False
    allies: list[int] = []


class Spent(Mutable):
    """What this round's turn has used, by group and by character. It stays while the round is unfinished."""

    moves: dict[str, int] = {}
    feet: dict[str, float] = {}
    things: dict[str, int] = {}
    seconds: dict[str, int] = {}
    on_duty: list[str] = []
    actions: int = 0


class LastTurn(Frozen, frozen=True):
    moves: int
    actions: int
    feet: float
    pace: Pace


class Setting(Frozen, frozen=True):
    """What is large and rarely changes. `rules` are those in force: the location's, then `house`.

    `sites` has each level as the party last left it, in the order of their first visits.
    """

    party: tuple[Character, ...]
    locations: Mapping[str, Location]
    house: Patch
    rules: HouseRules
    charts: Mapping[str, Chart] = {}
    sites: Mapping[str, Site] = {}


class State(Mutable):
    """`step` counts the threat steps done so far this round. `midnight` is the second at which day 1 began.

    `pools` has each shared threat, as it was last left. `packed` is the stock that a restock goes back up to.
    `fed_on` is the last day whose dawn has been paid for, so that turning the clock back costs nothing twice.
    `real_seconds` is the reading of the stopwatch up to which real time has been burnt.
    """

    cup: Cup
    here: str
    site: Site
    members: dict[str, Member]
    groups: dict[str, Group]
    seconds: int = 0
    midnight: int = 0
    fed_on: int = 0
    camp: Camp | None = None
    watch_order: list[str] | None = None
    step: int = 0
    threat_done: bool = False
    feet_moved: float = 0
    orders: Orders = Orders()
    spent: Spent | None = None
    last_turn: LastTurn | None = None
    jobs: list[Job] = []
    job_rounds: int = 0
    lights: list[Light] = []
    supplies: dict[str, int] = {}
    torch_time: TorchTime = "exact"
    timers: list[Timer] = []
    goals: list[Progress] = []
    fight: Fight | None = None
    alerts: list[Alert] = []
    lights_made: int = 0
    patrols_made: int = 0
    pools: dict[str, int] = {}
    haul: list[Loot] = []
    packed: dict[str, int] = {}
    restock_offered: bool = False
    real_seconds: int = 0

    @property
    def day(self) -> int:
        return (self.seconds - self.midnight) // DAY + 1


def visited(setting: Setting, state: State) -> list[str]:
    """The levels that the party has been on, in the order of their first visits."""
    return list(dict.fromkeys([*setting.sites, state.here]))


def site_of(setting: Setting, state: State, level: str) -> Site:
    """For reading only."""
    return state.site if level == state.here else setting.sites.get(level, state.site)
