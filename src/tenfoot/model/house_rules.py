"""Every number that a table can change. The defaults are the rules as written."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, field

from tenfoot.errors import Refused
from tenfoot.model.base import (
    DC,
    MAX_FEET,
    Bonus,
    Chance,
    Count,
    Duration,
    Feet,
    Frozen,
    Label,
    Level,
    Name,
    Notation,
    Seconds,
    Share,
    Sides,
    Threat,
    TimeOfDay,
    slug,
)
from tenfoot.model.complaints import complaint
from tenfoot.model.units import COMBAT_ROUND

Patch = dict[str, Any]
"""Some of the keys of `HouseRules`, nested alike, with values in seconds and feet."""

EXHAUSTION = "gain a level of exhaustion"

Moves = Annotated[int, Meta(ge=0, le=100)]

Effect = Literal[
    "nothing",
    "rest",
    "careful-check",
    "quick-search",
    "listen",
    "force",
    "pick",
    "jam",
    "wreck",
    "rearm",
    "smash",
    "light",
    "relight",
    "douse",
    "refill",
    "lower-hood",
    "raise-hood",
    "give",
    "drop",
    "pick-up",
]


class LightSource(Frozen, frozen=True):
    """`dim` is the total reach. With no `lasts`, it never ends. `uses` names the supply that it burns.

    Those that burn in `real_time` share one timer.
    """

    bright: Feet
    dim: Feet
    lasts: Duration | None = None
    uses: Label = ""
    label: Label = ""
    shape: Literal["sphere", "cone"] = "sphere"
    refills: bool = False
    hood_dim: Feet | None = None
    real_time: bool = False


class Task(Frozen, frozen=True):
    """`area` is the square feet covered in `seconds`. `skill` is the one that a try is rolled with.

    A `thorough` search finds traps too.
    """

    seconds: Duration
    label: Label = ""
    effect: Effect = "nothing"
    area: Annotated[float, Meta(ge=1, le=1e9)] | None = None
    skill: Label = ""
    thorough: bool = False


class Penalties(Frozen, frozen=True):
    """What poor light costs. `cautious` is the share of the cautious distance that is left."""

    cautious: Share = 1.0
    attack: Label | None = ""
    defence: Label | None = ""
    sight: Literal["normal", "disadvantage", "fails"] = "normal"
    sight_bonus: Bonus = 0
    touch: Literal["normal", "disadvantage"] = "normal"
    touch_bonus: Bonus = 0


class Movement(Frozen, frozen=True):
    """One move covers `stride` times the speed. With a `rate`, it covers that, or the sheet's own `move`.

    On ground that they have been over, it covers `known` times as much.
    """

    stride: Annotated[float, Meta(ge=0.01, le=100_000)] = 1.0
    an_hour: Annotated[float, Meta(ge=1, le=MAX_FEET)] | None = None
    """On the road, a move covers so many feet for each hour of the round, whatever their speed."""
    paces: Annotated[dict[Name, Annotated[int, Meta(ge=1, le=100)]], Meta(max_length=10)] = {}
    """Names for numbers of moves."""
    free_moves: Moves = 1
    cautious_moves: Moves = 2
    running_moves: Moves = 10
    max_moves: Moves = 10
    difficult: Share = 0.5
    hurried_check: Literal["normal", "disadvantage"] = "disadvantage"
    rate: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    known: Annotated[float, Meta(ge=1, le=100)] = 1.0

    @property
    def has_paces(self) -> bool:
        """Whether there is any choice in it. With every move both free and cautious, there is none."""
        return self.max_moves > min(self.free_moves, self.cautious_moves)


class Checks(Frozen, frozen=True):
    """A check is so many `dice` of the `die`, and a bonus, against a DC, or the nearest of the `dcs` to it.

    In a game of `chances` it is rolled under the skill's chance instead, and DCs count for nothing. The last
    four name the skill for each thing that is no task; with none, there is no roll for it.
    """

    die: Sides = 20
    dcs: Annotated[tuple[DC, ...], Meta(max_length=20)] = ()
    abilities_only: bool = False
    chances: Annotated[dict[Name, Chance], Meta(max_length=100)] = {}
    one_try: bool = False
    notice: Name | None = "perception"
    sneak: Name = "stealth"
    dodge: Name | None = "dexterity"
    talk: Name | None = "deception"
    dice: Annotated[int, Meta(ge=1, le=4)] = 1

    def skill(self, written: str) -> str:
        """What a dungeon's Perception or Stealth comes to in this game."""
        usual = AS_WRITTEN.checks
        own = self.sneak if written == usual.sneak else self.notice if written == usual.notice else None
        return own or written

    def dc(self, written: int | None) -> int | None:
        """What a dungeon's DC comes to in this game."""
        if self.chances or written is None:
            return None
        return min(self.dcs, key=lambda dc: abs(dc - written), default=written)


class Fights(Frozen, frozen=True):
    """With a `side_die`, each side rolls it for initiative every round. Else everyone rolls that skill, once.

    With `morale`, the usual score, foes flee on `morale_roll` above theirs: at the first death, and at half.
    """

    round: Duration = COMBAT_ROUND
    initiative: Name = "initiative"
    side_die: Sides | None = None
    surprise: Chance | None = None
    morale: Count | None = None
    morale_roll: Notation = "2d6"


class Rest(Frozen, frozen=True):
    """One round in `every` so many must be spent resting, `or_else` this follows."""

    every: Annotated[int, Meta(ge=2, le=1000)] | None = None
    or_else: Label = ""


class Cooling(Frozen, frozen=True):
    """Threat falls by 1 for each `in_safe_place` seconds there, and by `after_encounter`."""

    in_safe_place: Duration | None = None
    after_encounter: Threat = 0


class Day(Frozen, frozen=True):
    """At `dawn` each character uses so many of the `supplies`. They are low with `warn_days` left.

    Out of doors, the light is `night` from `dusk`. Moving for longer than `march` in a day is a forced march,
    which costs them `march_or_else` unless they save. A game of chances has no save unless it has that skill.
    """

    dawn: TimeOfDay = 6 * 3600
    dusk: TimeOfDay = 20 * 3600
    night: Level = "dark"
    supplies: Annotated[dict[Name, Count], Meta(max_length=100)] = field(
        default_factory=lambda: {"rations": 1}
    )
    warn_days: Count = 2
    march: Duration | None = None
    march_skill: Name = "constitution"
    march_dc: DC = 10
    march_or_else: Name = EXHAUSTION


def _lights() -> dict[str, LightSource]:
    hour = 3600
    return {
        "torch": LightSource(20.0, 40.0, hour, "torches", "torch"),
        "bullseye": LightSource(60.0, 120.0, 6 * hour, "oil", "bullseye lantern", "cone", refills=True),
        "hooded": LightSource(30.0, 60.0, 6 * hour, "oil", "hooded lantern", refills=True, hood_dim=5.0),
    }


def _tasks() -> dict[str, Task]:
    return {
        "check-for-traps": Task(600, "check for traps or secret doors", "careful-check", 100.0, "perception"),
        "search-room": Task(600, "search the room", "quick-search", 400.0, "perception"),
        "short-rest": Task(600, "short rest", "rest"),
        "long-rest": Task(8 * 3600, "long rest", "rest"),
        "listen": Task(6, "listen", "listen", skill="perception"),
        "force-door": Task(6, "force a door", "force", skill="strength"),
        "search-spot": Task(6, "search one spot", "quick-search", skill="perception"),
        "pick-lock": Task(60, "pick a lock", "pick", skill="thieves_tools"),
        "disable-trap": Task(60, "jam a trap", "jam", skill="thieves_tools"),
        "wreck-trap": Task(60, "wreck a trap", "wreck", skill="thieves_tools"),
        "rearm-trap": Task(60, "re-arm a trap", "rearm", skill="thieves_tools"),
        "smash-trap": Task(60, "smash or burn a trap", "smash", skill="strength"),
        "light": Task(6, "light", "light"),
        "relight": Task(6, "relight", "relight"),
        "douse": Task(6, "douse a light", "douse"),
        "refill": Task(6, "refill a lantern", "refill"),
        "lower-hood": Task(6, "lower the hood", "lower-hood"),
        "raise-hood": Task(6, "raise the hood", "raise-hood"),
        "give-light": Task(6, "hand a light over", "give"),
        "drop-light": Task(6, "drop a light", "drop"),
        "pick-up-light": Task(6, "pick a light up", "pick-up"),
    }


def _abilities() -> dict[str, str | None]:
    skills = {
        "strength": "athletics",
        "dexterity": "acrobatics initiative sleight_of_hand stealth thieves_tools",
        "intelligence": "arcana history investigation nature religion",
        "wisdom": "animal_handling insight medicine perception survival",
        "charisma": "deception intimidation performance persuasion",
    }
    return {skill: ability for ability, names in skills.items() for skill in names.split()}


class HouseRules(Frozen, frozen=True, omit_defaults=False):
    """Lights and tasks are keyed by `slug`. `abilities` gives what each skill falls back on.

    `lacks` names the lights and tasks that a game does without. A trap that is triggered goes off by the
    chance `traps_spring`, or with none always. Tasks as quick as `free_tasks` take none of a round's time.
    """

    lights: Annotated[dict[Name, LightSource], Meta(max_length=100)] = field(default_factory=_lights)
    warn_at: Seconds = 300
    dim: Penalties = Penalties(0.75, "-1 to hit", "-1 AC", sight="disadvantage")
    dark: Penalties = Penalties(
        1 / 3,
        "attacks at disadvantage",
        "attackers have advantage",
        sight="fails",
        touch="disadvantage",
        touch_bonus=-4,
    )
    movement: Movement = Movement()
    free_actions: Moves = 1
    max_actions: Moves = 10
    haste_threat: Threat = 1
    haste_is_reckless: bool = True
    day: Day = field(default_factory=Day)
    tasks: Annotated[dict[Name, Task], Meta(max_length=200)] = field(default_factory=_tasks)
    lock_retries: bool = True
    springs_on_miss_by: Annotated[int, Meta(ge=1, le=100)] = 5
    cooling: Cooling = Cooling()
    garrison: Count | None = None
    long_task_step_every: Duration | None = None
    release: bool = False
    away_keeps_threat: bool = False
    abilities: Annotated[dict[Name, Name | None], Meta(max_length=200)] = field(default_factory=_abilities)
    checks: Checks = Checks()
    fights: Fights = Fights()
    rest: Rest = Rest()
    traps_spring: Chance | None = None
    lacks: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    free_tasks: Duration | None = None


AS_WRITTEN = HouseRules()

LEVERS: dict[str, Patch] = {
    "cooling": {"cooling": {"in_safe_place": 600, "after_encounter": 2}},
    "garrison": {"garrison": 20},
    "two-free-moves": {"movement": {"free_moves": 2}},
    "slow-threat": {"long_task_step_every": 600},
    "release": {"release": True},
    "full-session": {"release": True, "long_task_step_every": 600},
    "hour-short-rest": {"tasks": {"short-rest": {"seconds": 3600}}},
}
"""Each lever by name, at its usual setting. A safe place is not here: it is a fact about where they stand."""


def merged(base: Patch, patch: Patch) -> Patch:
    """`patch` laid over `base`, key by key."""
    result = dict(base)
    for key, value in patch.items():
        below = result.get(key)
        result[key] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return result


def without(base: Patch, patch: Patch) -> Patch:
    """`base` less the keys that `patch` sets."""
    result = dict(base)
    for key, value in patch.items():
        below = result.pop(key, None)
        if isinstance(below, dict) and isinstance(value, dict) and (rest := without(below, value)):
            result[key] = rest
    return result


def rules_in_force(*patches: Patch) -> HouseRules:
    """The rules as written, with each patch laid over the one before."""
    if not any(patches):
        return AS_WRITTEN
    data = msgspec.to_builtins(AS_WRITTEN)
    for patch in patches:
        named = {part: patch[part] for part in ("lights", "tasks") if isinstance(patch.get(part), dict)}
        keyed = {
            part: {slug(str(name)): rule for name, rule in rules.items()} for part, rules in named.items()
        }
        data = merged(data, patch | keyed)
    try:
        rules = msgspec.convert(data, HouseRules)
    except msgspec.ValidationError as error:
        raise Refused(f"Those house rules cannot be used. {complaint(error)}") from None
    for name in rules.lacks:
        rules.lights.pop(slug(name), None)
        rules.tasks.pop(slug(name), None)
    return rules
