"""A location: what can go wrong there, and what the party wants."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.base import (
    DC,
    Count,
    Duration,
    Frozen,
    Label,
    Level,
    Name,
    Prose,
    Sense,
    Show,
    Sides,
    Text,
    Threat,
    ThreatChange,
    TimeOfDay,
    slug,
)
from tenfoot.model.contents import Hazard, PatrolKind, Rooms
from tenfoot.model.house_rules import Patch
from tenfoot.model.map import Map, Picture
from tenfoot.model.tables import Result, Rows, Table

MAX_LEVELS = 100

Every = Annotated[int, Meta(ge=1, le=1000)]


class _Step(Frozen, frozen=True, kw_only=True, tag_field="kind"):
    """When a step runs. `only` and `pace` ask how the party took its turn, so they need `at: end`."""

    from_round: Count = 0
    to_round: Count | None = None
    pace: Label = ""
    from_threat: Threat = 0
    to_threat: Threat | None = None
    every: Every = 1
    every_in_dark: Every | None = None
    at: Literal["start", "end"] = "start"
    only: Literal["careful", "reckless"] | None = None


class GroupCheckStep(_Step, frozen=True, tag="group_check"):
    skill: Name
    dc: DC
    by: Sense = "sight"
    on_failure: Result | None = None
    on_success: Result | None = None


class PoolStep(_Step, frozen=True, tag="pool"):
    """One die per point of threat. It has `by_count` rows or a `per_hit` table."""

    sides: Sides = 6
    hits_on: Sides = 6
    min_dice: Threat = 0
    by_count: Rows = ()
    per_hit: Table | None = None


class ResultStep(_Step, frozen=True, tag="result"):
    """A result that simply happens, such as a roll on a table or a change of threat."""

    result: Result


Step = GroupCheckStep | PoolStep | ResultStep


class Threshold(Frozen, frozen=True):
    """A result for when a change leaves threat `at` a number or `below` it, or `reaches` it from under."""

    when: Literal["at", "below", "reaches"]
    threat: Threat
    result: Result


class Cue(Frozen, frozen=True):
    threat: Threat
    say: Text


class ThreatSetup(Frozen, frozen=True):
    """Locations with the same `shared` word have one pool between them.

    With `levels`, threat is the one of them that the DM picks, counted from 0, and nothing else moves it.
    A procedure in which it is not `used` has no threat at all.
    """

    name: Name = "Threat"
    start: Threat = 0
    show: Show = "named"
    shared: Label = ""
    levels: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    used: bool = True

    @property
    def is_counted(self) -> bool:
        return self.used and not self.levels


class Goal(Frozen, frozen=True):
    """`steps` are its stages in order; a stage's name may be empty."""

    name: Name
    steps: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()


class FightSetup(Frozen, frozen=True):
    threat_per_round: ThreatChange = 0
    threat_at_start: ThreatChange = 0
    threat_at_end: ThreatChange = 0


class Words(Frozen, frozen=True):
    """What this procedure calls things, and its unit of distance."""

    round: Name = "minute"
    threat: Name = "threat"
    patrol: Name = "patrol"
    distance: Name = "ft"
    feet_per_unit: Annotated[float, Meta(ge=0.01, le=100_000)] = 1.0


class Ruleset(Frozen, frozen=True):
    """A game such as B/X: its house rules, and the `procedure` that it brings to a dungeon."""

    name: Name
    about: Text = ""
    credit: Text = ""
    rules: Patch = {}
    procedure: "Location | None" = None


class Location(Frozen, frozen=True):
    """Patrols, hazards and tables are keyed by `slug`. `starts_at` is in seconds from midnight.

    The party starts in the first of `rooms`. With `go_anywhere`, its exits are not the only ways there are.
    `rooms_give_way` marks a bundled location that has a map of its own: any other map replaces its rooms.
    `pasted` has fingerprints of the text last imported, by which the next import tells the DM's edits.
    `file_key` tells two files of one name apart. `map`, `picture` and `linked` (every other level that its
    exits lead to, by key) only carry those into a game, which keeps each apart.

    With no `game` it is played as 5e. A game's rules are among `rules` already. `danger` names the level
    that threat starts at, in a game that has levels. `stats_in` has stat lines for other games, by game and
    then by creature.
    """

    name: Name
    about: Text = ""
    credit: Text = ""
    secret: Prose = ""
    goals: Annotated[tuple[Goal, ...], Meta(max_length=50)] = ()
    threat: ThreatSetup = ThreatSetup()
    steps: Annotated[tuple[Step, ...], Meta(max_length=50)] = ()
    thresholds: Annotated[tuple[Threshold, ...], Meta(max_length=50)] = ()
    cues: Annotated[tuple[Cue, ...], Meta(max_length=100)] = ()
    patrols: Annotated[dict[Name, PatrolKind], Meta(max_length=200)] = {}
    fight: FightSetup = FightSetup()
    hazards: Annotated[dict[Name, Hazard], Meta(max_length=5000)] = {}
    light: Level = "dark"
    outdoors: bool = False
    round_seconds: Duration = 60
    starts_at: TimeOfDay = 9 * 3600
    words: Words = Words()
    rules: Patch = {}
    rooms: Rooms = ()
    go_anywhere: bool = False
    tables: Annotated[dict[Name, Table], Meta(max_length=200)] = {}
    pasted: dict[Name, Prose] = {}
    file_key: Label = ""
    rooms_give_way: bool = False
    map: Map | None = None
    picture: Picture | None = None
    linked: "Annotated[dict[Name, Location], Meta(max_length=MAX_LEVELS)]" = {}
    game: Ruleset | None = None
    danger: Label = ""
    stats_in: Annotated[
        dict[Name, Annotated[dict[Name, Text], Meta(max_length=500)]], Meta(max_length=20)
    ] = {}

    @property
    def threat_matters(self) -> bool:
        """It is a count that a rule reads or that players are told. Screens leave out any other."""
        setup, steps = self.threat, self.steps
        return setup.is_counted and bool(
            setup.show != "hidden"
            or setup.start
            or setup.shared
            or self.thresholds
            or self.cues
            or any(isinstance(it, PoolStep) or it.from_threat or it.to_threat is not None for it in steps)
            or any(kind.extra for kind in self.patrols.values())
        )

    @property
    def game_name(self) -> str:
        return self.game.name if self.game else "5e"

    @property
    def key(self) -> str:
        return self.file_key or slug(self.name)
