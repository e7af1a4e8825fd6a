"""Threat, the steps that test it, and the results that they bring."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.chance.notation import Dice, parse
from tenfoot.chance.questions import CheckRoll, DiceRoll, PoolRoll
from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import MAX_THREAT, Level, Sense, skill_name, slug, with_article
from tenfoot.model.events import (
    Cause,
    Noted,
    Overruled,
    PileRolled,
    Said,
    StepSkipped,
    TableRolled,
    ThreatChanged,
)
from tenfoot.model.location import GroupCheckStep, Location, PoolStep, Step, Threshold
from tenfoot.model.state import Pile, Role
from tenfoot.model.tables import WANDERING, Result, Rows, Table, row_for
from tenfoot.rules import checks, lights, patrols
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import in_total_darkness, sight_of

THREAT_STEP = "the threat step"
_MOST_SAID = 3

Stance = tuple[tuple[Role | None, Level, bool], ...]
"""All that can change a character's check: their role, their light, and whether they are left out."""


class Origin(Struct):
    """Where results come from. All those of one roll are judged at the threat that it was made with.

    A patrol that a named table brings is `exact`. The wandering table's are `gathered`, to come together.
    """

    cause: Cause
    why: str
    judged_at: int
    crossed: list[Threshold] | None = None
    exact: bool = False
    gathered: list[str] | None = None


def next_step(play: Play) -> None:
    """Run the next of the round's opening steps, and mark the threat step done after the last."""
    state, site, steps = play.state, play.site, play.location.steps
    if not state.step:
        site.said, site.said_late = site.said if site.said_late else [], False
    if site.safe or _spared(play):
        play.note(StepSkipped("safe" if site.safe else "long-task"))
        state.step = len(steps)
    if state.step < len(steps):
        step = steps[state.step]
        if step.at == "start" and applies(play, step):
            run_step(play, step)
        state.step += 1
    state.threat_done = state.step >= len(steps)


def closing_steps(play: Play, reckless: bool, pace: str) -> None:
    if play.site.safe or _spared(play):
        return
    for step in play.location.steps:
        if (
            step.at == "end"
            and step.only in (None, "reckless" if reckless else "careful")
            and step.pace in ("", pace)
            and applies(play, step)
        ):
            run_step(play, step)


def _spared(play: Play) -> bool:
    """The lever that gives a long task one threat step in so many rounds."""
    every = play.rules.long_task_step_every
    return every is not None and play.state.job_rounds % max(1, every // play.location.round_seconds) != 0


def applies(play: Play, step: Step) -> bool:
    site = play.site
    if site.rounds + 1 < step.from_round or (step.to_round is not None and site.rounds >= step.to_round):
        return False
    in_range = step.from_threat <= site.threat and (step.to_threat is None or site.threat <= step.to_threat)
    if not in_range or (site.rounds + 1) % step.every == 0:
        return in_range
    return bool(
        step.every_in_dark and (site.rounds + 1) % step.every_in_dark == 0 and in_total_darkness(play)
    )


def run_step(play: Play, step: Step) -> None:
    threat, patrols_before = play.site.threat, play.state.patrols_made
    if isinstance(step, PoolStep):
        hits = roll_pool(play, step)
        origin = Origin("pool", hits_text(hits, step.hits_on), threat)
        if step.per_hit:
            for _ in range(hits):
                consult(play, step.per_hit, origin)
        else:
            apply(play, row_for(step.by_count, hits), origin)
    elif isinstance(step, GroupCheckStep):
        _group_check(play, step)
    else:
        apply(play, step.result, Origin("step", THREAT_STEP, threat), on_show=True)
    if play.rules.release and play.state.patrols_made != patrols_before:
        release(play)


def release(play: Play) -> None:
    why = f"the {play.location.words.patrol} takes the pressure off (house rule)"
    move_threat(play, play.location.threat.start, "release", why)


def roll_pool(play: Play, step: PoolStep) -> int:
    """One die for each point of threat. Returns the hits."""
    dice = max(step.min_dice, play.site.threat)
    if not dice:
        play.site.pile = None
        return 0
    up_to = None if step.per_hit else _counts_told_apart(step.by_count)
    rolled = play.table.pool(PoolRoll(dice, step.sides, step.hits_on, up_to))
    _show(play, Pile(play.state.cup.round, dice, step.sides, rolled.faces, step.hits_on, rolled.value))
    return rolled.value


def _counts_told_apart(rows: Rows) -> int:
    most = 0
    for row in rows:
        if (edge := row.low if row.high is None else row.high + 1) > most:
            most = edge
    return most


def _show(play: Play, pile: Pile) -> None:
    play.site.pile, play.site.said = pile, []
    play.note(PileRolled(pile))


@lru_cache(maxsize=256)
def hits_text(hits: int, face: int) -> str:
    """`no sixes`, `one six`, `two sixes`, `a one`."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    if hits == face == 1:
        return "a one"
    name = words[face] if face <= 10 else "hit"
    return f"{words[hits] if hits <= 10 else hits} {name}{'' if hits == 1 else 'es' if face == 6 else 's'}"


def _sense_of(play: Play, step: GroupCheckStep) -> Sense | None:
    """With none, the light makes no difference to the check."""
    return step.by if play.rules.checks.skill(step.skill) == play.rules.checks.notice else None


def stance(play: Play, step: GroupCheckStep) -> Stance:
    members, by_light = play.state.members, _sense_of(play, step) in ("sight", "touch")
    return tuple(
        [
            (
                (it := members[each.name]).role,
                sight_of(play, each).level if by_light else "bright",
                it.left_out,
            )
            for each in play.party
        ]
    )


def _question_for(play: Play, step: GroupCheckStep, secret: bool) -> CheckRoll | None:
    if not (characters := checks.counted(play, play.party)):
        return None
    skill, dc = play.rules.checks.skill(step.skill), checks.dc_for(play, step.dc)
    return checks.group_roll(play, characters, skill, dc, THREAT_STEP, _sense_of(play, step), secret=secret)


def _group_check(play: Play, step: GroupCheckStep) -> None:
    # Being asked to roll would tell players that a hidden threat has grown.
    secret = play.site.show == "hidden"
    alike = step.skill, step.dc, step.by, secret, stance(play, step)
    if not (question := play.step_checks.get(alike) or _question_for(play, step, secret)):
        return
    play.step_checks[alike] = question
    passed = checks.make(play, question).passed
    if result := step.on_success if passed else step.on_failure:
        why = f"the group {'passed' if passed else 'failed'} {skill_name(question.skill)}"
        apply(play, result, Origin("check", why, play.site.threat))


def consult(play: Play, table: Table, origin: Origin, on_show: bool = False) -> None:
    """Roll on a table. A step's own table is rolled `on_show`, in the tray."""
    cuts = tuple([row.low for row in table.rows])
    is_a_check = on_show and not play.location.threat.is_counted and play.location.game
    about = f"the {play.location.words.threat} check" if is_a_check else "the table"
    question = DiceRoll(table.roll, about, cuts=cuts)
    if on_show and isinstance(dice := parse(table.roll), Dice):
        rolled = play.table.roll(question)
        _show(play, Pile(play.state.cup.round, dice.count, dice.sides, rolled.faces))
        total = rolled.value
    else:
        total = play.roll(question)
    apply(play, row_for(table.rows, total), origin)


def apply(play: Play, result: Result | None, origin: Origin, on_show: bool = False) -> None:
    if result is None:
        return
    if result.say:
        _say(play, play.table.pick((result.say, *result.or_say), 1)[0] if result.or_say else result.say)
    if result.note:
        play.note(Noted(result.note))
    if result.stop:
        play.alert("result")
    if result.threat:
        by = result.threat
        _shift(play, by if isinstance(by, int) else play.roll(DiceRoll(by, "the change in threat")), origin)
    if result.set_threat is not None:
        _shift(play, result.set_threat - play.site.threat, origin)
    if result.patrol:
        send_patrol(play, result.patrol, result.groups, origin)
    for kind, seconds in result.lights.items():
        lights.burn_down(play, kind, seconds)
    for supply, count in result.supplies.items():
        name = lights.change_stock(play, supply, count)
        play.note(Overruled(f"spare {name}", str(play.state.supplies[name]), public=True))
    if result.table:
        consult(play, result.table, origin, on_show)
    if result.roll_on:
        _consult_named(play, result.roll_on, origin)


def send_patrol(play: Play, key: str, groups: int, origin: Origin) -> None:
    """Where the location has a wandering table, that says who comes."""
    keys = [key] * groups
    if WANDERING in play.location.tables and not origin.exact:
        keys = []
        for _ in range(groups):
            _consult_named(play, WANDERING, replace(origin, gathered=keys))
    if origin.gathered is None:
        patrols.bring(play, keys, origin.judged_at)
    else:
        origin.gathered += keys


def _consult_named(play: Play, key: str, origin: Origin) -> None:
    table = play.location.tables[key]
    cuts = tuple([row.low for row in table.rows])
    row = row_for(
        table.rows, play.roll(DiceRoll(table.roll, f"the {key.replace('-', ' ')} table", cuts=cuts))
    )
    if row and (row.name or row.note):
        play.note(TableRolled(key, " ".join(filter(None, (row.name, row.note)))))
    apply(play, row and replace(row, note=""), replace(origin, exact=True))


def roll_table(play: Play, command: commands.RollTable) -> None:
    if slug(command.name) not in play.location.tables:
        raise Refused(unknown("table", command.name, play.location.tables))
    _consult_named(play, slug(command.name), Origin("dm", "the DM’s roll", play.site.threat))


def _say(play: Play, text: str) -> None:
    if play.state.threat_done and not play.site.said_late:
        play.site.said, play.site.said_late = [], True
    said = play.site.said
    if text not in said:
        said[:] = [*said, text][-_MOST_SAID:]
    play.note(Said(text))


def change_threat(play: Play, by: int, cause: Cause, why: str) -> None:
    if by:
        _shift(play, by, Origin(cause, why, play.site.threat))


def _shift(play: Play, by: int, origin: Origin) -> None:
    """Change threat, and try the location's thresholds on the value before the clamp."""
    before = play.site.threat
    unclamped = before + by
    move_threat(play, unclamped, origin.cause, origin.why)
    if not by or not play.location.thresholds:
        return
    # Thresholds may set each other off, but each only once, so that two cannot loop.
    crossed = origin.crossed or []
    for threshold in play.location.thresholds:
        if _crosses(threshold, before, unclamped) and threshold not in crossed:
            crossed.append(threshold)
            why = f"it {'fell below' if threshold.when == 'below' else 'reached'} {threshold.threat}"
            apply(play, threshold.result, Origin("threshold", why, play.site.threat, crossed, origin.exact))


def _crosses(threshold: Threshold, before: int, after: int) -> bool:
    if threshold.when == "at":
        return after == threshold.threat
    if threshold.when == "below":
        return after < threshold.threat <= before
    return before < threshold.threat <= after


def move_threat(play: Play, to: int, cause: Cause, why: str) -> None:
    """The one place where threat changes."""
    site, before, setup = play.site, play.site.threat, play.location.threat
    if not setup.is_counted:
        if setup.levels and cause in ("dm", "start") and to != before:
            site.threat = min(to, len(setup.levels) - 1)
            play.note(Overruled(play.location.words.threat, setup.levels[site.threat]))
        return
    site.threat = to = min(max(to, 0), MAX_THREAT)
    if to == before:
        return
    play.note(ThreatChanged(to - before, to, cause, why))
    for mark in play.marks:
        if before < mark <= to:
            play.alert("threshold")
    reached = [cue for cue in play.location.cues if before < cue.threat <= to]
    if reached:
        _say(play, max(reached, key=lambda cue: cue.threat).say)


def refuse_out_of_range(threat: int | None, location: Location) -> None:
    if threat is None:
        return
    game, levels = location.game_name, location.threat.levels
    if not location.threat.used:
        patrol = with_article(location.words.patrol)
        raise Refused(
            f"{game} has no threat to set. Add {patrol} to bring one now, or name another procedure."
        )
    if levels and not 0 <= threat < len(levels):
        named = ", ".join(f"{name} ({number})" for number, name in enumerate(levels))
        raise Refused(f"{game} has no {location.words.threat} {threat}. Choose from: {named}.")
    if not 0 <= threat <= MAX_THREAT:
        raise Refused(f"Threat is a whole number from 0 to {MAX_THREAT}, not {threat}.")


def set_threat(play: Play, command: commands.SetThreat) -> None:
    to = (play.site.threat if command.to is None else command.to) + command.by
    refuse_out_of_range(command.to if play.location.threat.is_counted else to, play.location)
    move_threat(play, to, "dm", "the DM’s call")
