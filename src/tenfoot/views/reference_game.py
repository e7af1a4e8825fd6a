"""The reference's rows for a game other than 5e. They are worded from its rules, so any game has them."""

from collections.abc import Iterator

from tenfoot.chance.notation import parse, possible
from tenfoot.model.base import faces_in, skill_name, with_article
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.location import Location, ResultStep, Step
from tenfoot.model.tables import REACTION, row_for
from tenfoot.model.units import duration_text
from tenfoot.views.wording import closed, counted, dice_name, distance, joined, sentence

Row = tuple[str, ...]


def every(rounds: int, word: str) -> str:
    return f"every {word if rounds == 1 else counted(rounds, word)}"


def levels_of(step: Step, location: Location) -> str:
    """The levels of danger in which it runs."""
    last = None if step.to_threat is None else step.to_threat + 1
    return " or ".join(location.threat.levels[step.from_threat : last])


def wandering(location: Location, level: int | None = None) -> Iterator[str]:
    """How often something comes, at that level of danger or at each."""
    words = location.words

    for step in location.steps:
        table = step.result.table if isinstance(step, ResultStep) else None
        if table and (
            level is None
            or step.from_threat <= level <= (level if step.to_threat is None else step.to_threat)
        ):
            totals = [
                n for n in possible(parse(table.roll)) if (row := row_for(table.rows, n)) and row.patrol
            ]
            when = f"{levels_of(step, location)}: " * (level is None and bool(location.threat.levels))
            dark = (
                f", or {every(step.every_in_dark, words.round)} in total darkness"
                if step.every_in_dark
                else ""
            )
            if totals:
                on, comes = " or ".join(map(str, totals)), with_article(words.patrol)
                yield sentence(
                    f"{when}roll {table.roll} {every(step.every, words.round)}{dark}. On a {on}, {comes}."
                )


def springing(rules: HouseRules) -> str:
    miss = "A miss" if rules.checks.chances else f"A miss by {rules.springs_on_miss_by} or more"
    return f"{miss} springs it{f', {rules.traps_spring}' if rules.traps_spring else ''}."


def rounds(rules: HouseRules, location: Location) -> list[Row]:
    words, movement, rest = location.words, rules.movement, rules.rest
    procedure = location.game.procedure if location.game else None
    is_own = procedure and location.threat.name == procedure.threat.name
    far = "their speed" if movement.rate is None else distance(movement.rate * movement.stride, words)
    known = f" {movement.known:g} times as far on known ground." * (movement.known > 1)
    moves = "One move" if movement.max_moves == 1 else f"Up to {movement.max_moves} moves"
    free = duration_text(rules.free_tasks) if rules.free_tasks else ""
    rows = [
        (
            "1 Check",
            " ".join(wandering(procedure) if procedure and is_own else ())
            or "The location’s steps, in order.",
        ),
        ("2 The party", "They decide together how to move and act. Then checks are rolled."),
        (
            "3 End",
            f"Whoever is coming closes in, and the clock gains {duration_text(location.round_seconds)}.",
        ),
        ("Moving", "" if movement.an_hour else f"{moves} of {far}, or the slowest sheet’s.{known}"),
        ("Quick tasks", free and f"One of {free} or less does not use up the {words.round}."),
        (
            "Rest",
            f"One {words.round} in {rest.every}, from the last rest{rest.or_else and f', or {rest.or_else}'}."
            * bool(rest.every),
        ),
    ]
    return [row for row in rows if row[1]]


def checks(rules: HouseRules, location: Location) -> list[Row]:
    it, rows = rules.checks, list[Row]()
    if it.chances:
        rows.append(("A check", "Roll the chance or less. A sheet’s own chance comes first."))
        rows += [
            (skill_name(skill), closed(chance) if faces_in(chance)[0] else "Only with a chance on the sheet.")
            for skill, chance in it.chances.items()
        ]
    else:
        against = f"DC {joined(list(map(str, it.dcs))).replace(' and ', ' or ')}" if it.dcs else "a DC"
        bonus = "an ability’s modifier" if it.abilities_only else "the skill’s bonus"
        rows.append(
            (
                "A check",
                f"{'A ' * (it.dice == 1)}{dice_name(it.dice, it.die)} and {bonus}, against {against}.",
            )
        )
    rows.append(("Group check", "One roll each. The group passes if half or more do."))
    if it.notice:
        rows.append(("Scout", "In place of a task. Rolls just before meeting a trap or creature."))
        rows.append(("Watch", "In place of a task. Advantage on noticing danger and on initiative."))
    return rows


def _totals(low: int, high: int | None, lowest: int) -> str:
    """A modifier can carry a total past what the dice show."""
    if high is None:
        return f"{low} or more"
    return f"{high} or less" if low <= lowest else f"{low}{f'–{high}' * (high > low)}"


def encounters(rules: HouseRules, location: Location) -> list[Row]:
    it, procedure = rules.fights, location.game.procedure if location.game else None
    rows: list[Row] = []
    if it.surprise:
        rows.append(
            ("Surprise", f"{it.surprise} for each side. A light, or a failed try at a door, warns the foes.")
        )
    if table := procedure and procedure.tables.get(REACTION):
        lowest, _ = parse(table.roll).bounds()
        said = (
            f"{_totals(row.low, row.high, lowest)}: {closed(row.result.note or row.result.say)}"
            for row in table.rows
        )
        rows.append(("Reaction", f"{table.roll}. {' '.join(said)}"))
    order = f"A d{it.side_die} for each side, each round" if it.side_die else "One roll each, at the start"
    rows.append(("Initiative", f"{order}. A combat round is {duration_text(it.round)}."))
    if it.morale is not None:
        rows.append(
            ("Morale", f"{it.morale_roll} at the first death and at half. Above their score, they flee.")
        )
    return rows


def traps(rules: HouseRules, location: Location) -> list[Row]:
    it = rules.checks
    seen = "The first in line may notice one." if it.notice else "Only a search finds one."
    sprung = f" Triggered, it springs {rules.traps_spring}." if rules.traps_spring else ""
    tries = "One each at a listen, a search, a lock or a trap." if it.one_try else "Each takes its time."
    return [("Traps", seen + sprung), ("Disabling", springing(rules)), ("Tries", tries)]


def real_time(rules: HouseRules) -> list[Row]:
    if not any(source.real_time for source in rules.lights.values()):
        return []
    return [
        ("Real time", "Lights share one timer, or a new light replaces the rest. Skipped time comes off it.")
    ]
