"""A location: what can go wrong there, and what the party wants."""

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
    Seconds,
    Sense,
    Share,
    Show,
    Text,
    Threat,
    ThreatChange,
)
from tenfoot.model.house_rules import Patch

Sides = Annotated[int, Meta(ge=1, le=1000)]


class Result(Frozen, frozen=True):
    """What happens. `say` is read aloud and `note` is for the DM. `name` labels it in the odds.

    `threat` is a change, as a number or dice. `lights` leaves each lit light of a kind that many
    seconds at most. `stop` halts a long run for the DM.
    """

    say: Text = ""
    note: Text = ""
    name: Label = ""
    threat: ThreatChange | Notation = 0
    set_threat: Threat | None = None
    patrol: Label = ""
    groups: Annotated[int, Meta(ge=1, le=20)] = 1
    table: "Table | None" = None
    lights: dict[Name, Seconds] = {}
    stop: bool = False


class Row(Frozen, frozen=True):
    """A result for the numbers from `low` to `high`. With no `high`, from `low` up."""

    low: int
    high: int | None
    result: Result


Rows = Annotated[tuple[Row, ...], Meta(max_length=1000)]


class Table(Frozen, frozen=True):
    roll: Notation
    rows: Rows


def row_for(rows: Rows, number: int) -> Result | None:
    for row in rows:
        if row.low <= number and (row.high is None or number <= row.high):
            return row.result
    return None


class _Step(Frozen, frozen=True, kw_only=True, tag_field="kind"):
    """When a step runs. `only` asks how the party took its turn, so it needs `at: end`."""

    from_threat: Threat = 0
    to_threat: Threat | None = None
    every: Annotated[int, Meta(ge=1, le=1000)] = 1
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
    name: Name = "Threat"
    start: Threat = 0
    show: Show = "named"


class Goal(Frozen, frozen=True):
    """`steps` are its stages in order; a stage's name may be empty."""

    name: Name
    steps: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()


class Extra(Frozen, frozen=True):
    from_threat: Threat
    number: Count


class PatrolKind(Frozen, frozen=True):
    """If `number` comes to 0, nobody comes. `talk_dc` convinces it, and `hide_dc` slips past it."""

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


class FightSetup(Frozen, frozen=True):
    threat_per_round: ThreatChange = 0
    threat_at_start: ThreatChange = 0
    threat_at_end: ThreatChange = 0


HazardKind = Literal["trap", "ambush", "secret-door", "lock", "stuck-door", "landmark", "unseen"]


class Hazard(Frozen, frozen=True):
    """Something to notice, open or blunder into.

    `dc` notices or finds it; for a lock or a stuck door it opens it. A landmark with none cannot be
    missed, and any other missing DC falls back on `dc`, then on 15. `where` names a place, or the lock or
    door that a trap guards. `at_feet` puts it that far along the party's way. A trap that is `on` the
    path is walked into; one on a door or lid goes off when handled. `on_search` is the trap's own rule
    for a quick search. `say` and `threat` follow when it is sprung; `creature` and `number` lie in ambush.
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


class Words(Frozen, frozen=True):
    """What this procedure calls things, and its unit of distance."""

    round: Name = "minute"
    threat: Name = "threat"
    patrol: Name = "patrol"
    distance: Name = "ft"
    feet_per_unit: Annotated[float, Meta(ge=0.01, le=100_000)] = 1.0


class Location(Frozen, frozen=True):
    """Patrols and hazards are keyed by `slug`. `starts_at` is the time of day, in seconds from midnight."""

    name: Name
    about: Text = ""
    credit: Text = ""
    secret: Text = ""
    goals: Annotated[tuple[Goal, ...], Meta(max_length=50)] = ()
    threat: ThreatSetup = ThreatSetup()
    steps: Annotated[tuple[Step, ...], Meta(max_length=50)] = ()
    thresholds: Annotated[tuple[Threshold, ...], Meta(max_length=50)] = ()
    cues: Annotated[tuple[Cue, ...], Meta(max_length=100)] = ()
    patrols: Annotated[dict[Name, PatrolKind], Meta(max_length=200)] = {}
    fight: FightSetup = FightSetup()
    hazards: Annotated[dict[Name, Hazard], Meta(max_length=5000)] = {}
    light: Level = "dark"
    round_seconds: Duration = 60
    starts_at: Annotated[int, Meta(ge=0, lt=86400)] = 9 * 3600
    words: Words = Words()
    rules: Patch = {}
