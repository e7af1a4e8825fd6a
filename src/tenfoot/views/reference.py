"""The quick reference, made from the rules in force so that house rules show."""

from collections.abc import Callable
from math import isqrt
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.base import skill_name
from tenfoot.model.house_rules import AS_WRITTEN, HouseRules, LightSource, Penalties, Task
from tenfoot.model.location import Location, Words
from tenfoot.model.procedures import rules_of_the_game
from tenfoot.model.units import duration_text, time_of_day_text
from tenfoot.rules.days import march_save
from tenfoot.rules.tasks import LIGHT_EFFECTS
from tenfoot.views import reference_game
from tenfoot.views.wording import counted, distance, sentence

CHANGED = "*"
LEGEND = f"{CHANGED} A house rule, or this location’s own."
CREDIT = "After the articles “Dungeon Exploration” and “D&DNext Exploration Quick Reference”."
SPEEDS = (20, 25, 30, 35, 40)

Row = tuple[str, ...]
Rows = Callable[[HouseRules, Location], list[Row]]


class Section(Struct, frozen=True):
    """A table. With no `head`, each row is a term and what it means."""

    title: str
    head: Row
    rows: list[Row]


def reference(rules: HouseRules, location: Location | None = None) -> list[Section]:
    """A row that differs from the rules as written is marked."""
    place, sections = location or Location("Anywhere"), []
    own = rules_of_the_game(place)
    for title, head, rows in _sections_of(place, rules):
        written = set(rows(own, place))
        marked = [row if row in written else (f"{row[0]} {CHANGED}", *row[1:]) for row in rows(rules, place)]
        if marked:
            sections.append(Section(title, head, marked))
    return sections


def players_reference(rules: HouseRules, location: Location | None, threat_named: bool) -> list[Section]:
    """Without the garrison, the location's own tasks and lights, or what would explain a veiled threat."""
    place = location or Location("Anywhere")

    def known(part: str) -> dict[str, Any]:
        own = place.rules.get(part, {}).keys() - getattr(rules_of_the_game(place), part).keys()
        return {key: each for key, each in getattr(rules, part).items() if key not in own}

    rules = replace(rules, garrison=None, tasks=known("tasks"), lights=known("lights"))
    if not threat_named:
        rules = replace(rules, cooling=AS_WRITTEN.cooling, long_task_step_every=None)
        place = replace(place, words=replace(place.words, threat=Words().threat))
    return reference(rules, place)


def has_changes(sections: list[Section]) -> bool:
    return any(row[0].endswith(f" {CHANGED}") for section in sections for row in section.rows)


def _round(rules: HouseRules, location: Location) -> list[Row]:
    words, movement, seconds = location.words, rules.movement, duration_text(location.round_seconds)
    haste = f"{rules.haste_threat:+} {words.threat} each" if rules.haste_threat else "free too"

    def budget(free: int, most: int) -> str:
        return f"Up to {most}. Free: {free}. Further ones: {haste}."

    return [
        ("1 Threat step", "The location’s steps, in order. A pool is one die for each point of threat."),
        ("2 Group turn", "The party decides together how to move and act. Then checks are rolled."),
        ("3 End", f"Patrols close in, and the clock gains {seconds}."),
        ("Moves", f"{budget(movement.free_moves, movement.max_moves)} The slowest sets the speed."),
        (
            "Actions",
            f"{budget(rules.free_actions, rules.max_actions)} In one, each character does one thing.",
        ),
        ("Time", f"Each character has {seconds} for tasks. Moving uses none of it."),
        ("Long tasks", "One action and one threat step each round, with the group staying put."),
        ("Fights", f"A combat round is {rules.fights.round} s. There are no threat steps in a fight."),
    ]


def _roles(rules: HouseRules, location: Location) -> list[Row]:
    return [
        (
            "Scout",
            "In place of other actions. Rolls just before meeting a trap or creature. Success: nothing is "
            "sprung, and the party may plan again. Failure: the scout springs it.",
        ),
        (
            "Watch",
            "In place of other actions. Advantage on Perception and initiative until the next group turn.",
        ),
        ("Group check", "One skill, one DC, one roll each. The group passes if half or more do."),
        ("Expertise", "One expert gives advantage in a group check to everyone who is not one."),
        ("Both edges", "Any advantage and any disadvantage cancel to one d20."),
    ]


def _lights(rules: HouseRules, location: Location) -> list[Row]:
    rows: list[Row] = []
    for key, source in rules.lights.items():
        name, lasts = sentence(source.label or key.replace("-", " ")), _lasts(source)
        reach = (_reach(source.bright, location.words), _reach(source.dim, location.words))
        rows.append((name, *reach, source.shape, lasts))
        if source.hood_dim is not None:
            rows.append(
                (f"{name}, hood down", "none", _reach(source.hood_dim, location.words), "sphere", lasts)
            )
    return rows


def _reach(feet: float, words: Words) -> str:
    return distance(feet, words if feet >= words.feet_per_unit else Words()) if feet else "none"


def _lasts(source: LightSource) -> str:
    if source.lasts is None:
        return "no end"
    return (
        duration_text(source.lasts)
        + (" of real time" * source.real_time)
        + (" a fill" if source.refills else "")
    )


def _penalties(rules: HouseRules, location: Location) -> list[Row]:
    return [
        (name, cost.attack or "as usual", cost.defence or "as usual", _perception(cost))
        for name, cost in (("Dim", rules.dim), ("Dark", rules.dark))
    ]


def _perception(cost: Penalties) -> str:
    parts = []
    for sense, edge, bonus in (
        ("sight", cost.sight, cost.sight_bonus),
        ("touch", cost.touch, cost.touch_bonus),
    ):
        costs = [edge] * (edge != "normal") + [f"{bonus:+}"] * bool(bonus)
        parts += [f"by {sense}: {' and '.join(costs)}"] * bool(costs)
    return "; ".join(parts) or "as usual"


def _seeing(rules: HouseRules, location: Location) -> list[Row]:
    scout = " A scout is at the dim edge, unless they carry one." * bool(rules.checks.notice)
    return [
        *reference_game.real_time(rules),
        ("Darkvision", "Within its range, dark counts as dim and dim as bright."),
        ("Who sees", f"A group has its best light.{scout}"),
        *[("Dim light", "Lightly obscured, for hiding. Light never changes a check by ear.")]
        * (not location.game),
        (
            "Warning",
            f"At {duration_text(rules.warn_at)} left." if rules.warn_at else "None before a light ends.",
        ),
    ]


def _movement(rules: HouseRules, location: Location) -> list[Row]:
    rows, movement = [], rules.movement
    for speed in () if movement.an_hour else SPEEDS:
        move = speed * movement.stride
        cautious = move * movement.cautious_moves
        shares = (1, 10, movement.difficult, rules.dim.cautious, rules.dark.cautious)
        lengths = (move, *(cautious * share for share in shares))
        rows.append((str(speed), *(distance(feet, location.words) for feet in lengths)))
    return rows


def _road(rules: HouseRules, location: Location) -> list[Row]:
    movement, day, words = rules.movement, rules.day, location.words
    if not movement.an_hour:
        return []
    rows: list[Row] = []
    for name, moves in movement.paces.items():
        far, hard = (distance(moves * movement.an_hour * share, words) for share in (1, movement.difficult))
        haste = max(0, moves - movement.free_moves) * rules.haste_threat
        cost = f" +{haste} {words.threat} each {words.round}." if haste else ""
        rows.append((f"{sentence(name)} pace", f"{far} an hour, or {hard} in difficult terrain.{cost}"))
    if day.march:
        rows.append(("Forced march", _forced_march(rules, duration_text(day.march))))
    if location.outdoors:
        rows.append(("Daylight", f"From {time_of_day_text(day.dawn)} to {time_of_day_text(day.dusk)}."))
    if used := [f"{name} {each}" for name, each in day.supplies.items() if each]:
        rows.append(("At dawn", f"Each character uses, if the party keeps count: {', '.join(used)}."))
    return rows


def _forced_march(rules: HouseRules, limit: str) -> str:
    day, (skill, dc) = rules.day, march_save(rules, 0)
    if not skill:
        return f"Past {limit} since dawn, they must {day.march_or_else}."
    rises = f", DC {day.march_dc} and 1 more for each such hour" * (dc is not None)
    nearest = ", to the nearest of the game’s" * bool(rises and rules.checks.dcs)
    return f"Each hour past {limit} since dawn: a {skill_name(skill)} save{rises}{nearest}."


def _rolled_with(rules: HouseRules, skill: str) -> str:
    return skill_name((rules.checks.abilities_only and rules.abilities.get(skill)) or skill)


def _paces(rules: HouseRules, location: Location) -> list[Row]:
    movement = rules.movement
    if not rules.checks.notice:
        return []
    notice = _rolled_with(rules, rules.checks.notice)
    hurried = notice + (", at disadvantage" if movement.hurried_check == "disadvantage" else "")
    running = f"{counted(movement.running_moves, 'move')}, or declared"
    return [
        ("Cautious", "up to the cautious distance", notice, "noticed", "avoided"),
        ("Hurried", "beyond it", hurried, notice, "avoided"),
        ("Running", running, "no chance", notice, "may be blundered into"),
    ]


def _tasks(rules: HouseRules, location: Location) -> list[Row]:
    rows: list[Row] = []
    tending: dict[int, list[str]] = {}
    for key, task in rules.tasks.items():
        if task.effect in LIGHT_EFFECTS:
            tending.setdefault(task.seconds, []).append(
                "light-torch (or another kind)" if key == "light" else key
            )
        else:
            skill = _rolled_with(rules, task.skill)
            rows.append((_task_name(key, task), duration_text(task.seconds), skill, key))
    return rows + [
        ("Tend a light", duration_text(time), "", ", ".join(keys)) for time, keys in tending.items()
    ]


def _task_name(key: str, task: Task) -> str:
    name = sentence(task.label or key.replace("-", " "))
    if task.area is None:
        return name
    side = isqrt(int(task.area))
    return f"{name}, {side} x {side} ft" if side * side == task.area else f"{name}, {task.area:,.0f} sq ft"


def _traps(rules: HouseRules, location: Location) -> list[Row]:
    retries = "Retries are allowed" if rules.lock_retries else "Each character has one try"
    return [
        ("On the move", "A scout makes the check. With none, the first in line does, for the path only."),
        ("Careful check", "Perception reveals a trap. Failing that, Dexterity avoids springing it."),
        ("Quick search", "A trap not yet found is sprung on a failed Dexterity check."),
        ("Locks", f"A try takes its time, pass or fail. {retries}."),
        (
            "Disabling",
            f"Success jams or wrecks it. Failing by {rules.springs_on_miss_by} or more springs it.",
        ),
        ("Smashing", "Any failure springs it."),
    ]


def _levers(rules: HouseRules, location: Location) -> list[Row]:
    cooling, every = rules.cooling, rules.long_task_step_every
    rows: list[Row] = []
    if cooling.in_safe_place:
        rows.append(
            ("Cooling", f"Threat falls by 1 for each {duration_text(cooling.in_safe_place)} in a safe place.")
        )
    if cooling.after_encounter:
        rows.append(("Cooling", f"Threat falls by {cooling.after_encounter} after an encounter."))
    if rules.garrison is not None:
        rows.append(("Garrison", f"Patrols come from {counted(rules.garrison, 'creature')} in all."))
    if every:
        rows.append(("Long tasks", f"One threat step for each {duration_text(every)}."))
    return rows


_SECTIONS: tuple[tuple[str, Row, Rows], ...] = (
    ("The round", (), _round),
    ("Roles and checks", (), _roles),
    (
        "Movement in a round",
        ("Speed", "One move", "Cautious", "In 10 rounds", "If difficult", "If dim", "If dark"),
        _movement,
    ),
    ("The road", (), _road),
    ("Pace", ("Pace", "When", "Traps, ambushes", "Landmarks", "Unseen hazards"), _paces),
    ("Traps and locks", (), _traps),
    ("Light", ("Source", "Bright to", "Dim to", "Shape", "Lasts"), _lights),
    ("Penalties in poor light", ("Light", "Attack", "Defence", "Perception"), _penalties),
    ("Seeing", (), _seeing),
    ("Tasks", ("Task", "Time", "Roll", "Typed as"), _tasks),
    ("Levers", (), _levers),
)


def _sections_of(location: Location, rules: HouseRules) -> list[tuple[str, Row, Rows]]:
    """Another game has its own words for the round, checks and traps, and only the tables that it uses."""
    if location.game is None:
        return list(_SECTIONS)
    unused = {"The round", "Roles and checks", "Traps and locks"}
    unused |= set() if rules.movement.has_paces else {"Movement in a round", "Pace"}
    unused |= set() if location.threat.is_counted else {"Levers"}
    own: list[tuple[str, Row, Rows]] = [
        (f"The {location.words.round}", (), reference_game.rounds),
        ("Checks", (), reference_game.checks),
        ("Encounters", (), reference_game.encounters),
        ("Traps and locks", (), reference_game.traps),
    ]
    return own + [
        (title, tuple("Searching" if cell == "Perception" else cell for cell in head), rows)
        for title, head, rows in _SECTIONS
        if title not in unused
    ]
