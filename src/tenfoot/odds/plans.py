"""What the party means to do: walk 300 ft, search a room, rest."""

import re
from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen, slug
from tenfoot.model.game import Game
from tenfoot.model.location import Location
from tenfoot.model.orders import Do, Orders
from tenfoot.model.units import SLACK, parse_duration
from tenfoot.odds.limits import MAX_ROUNDS, TooMuchWork
from tenfoot.odds.schedule import DryRun, Round, fixed_schedule
from tenfoot.odds.start import rounds_in
from tenfoot.rules import movement
from tenfoot.rules.turn import plan_turn, takes_no_time

MAX_STAGES = 200

_SAFE = re.compile(r" (?:in a safe place|safely)$")
_WALK = re.compile(
    r"(walk|creep|go|move|run|dash) ([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([a-z']*)\.?(?: at ([0-9]{1,3}) moves?)?"
)
_STAY = re.compile(r"(?:wait|stay)(?: for)? (.+)")
_TIMED = re.compile(r"(.+?) for ([0-9].*)")
_SAID_FOR = {"rest": "short-rest", "search": "search-room"}


class Stage(Frozen, frozen=True):
    """Orders that stand for so many `minutes` or `feet`. With neither, for a round or a whole task."""

    orders: Orders = Orders()
    minutes: float | None = None
    feet: float | None = None
    safe: bool | None = None


class Stretch(Frozen, frozen=True):
    """Rounds that begin with these orders, and go on with their moves and roles."""

    orders: Orders
    safe: bool
    rounds: list[Round]


def read_plan(text: str, game: Game) -> list[Stage]:
    """`walk 300 ft at 2 moves, search a room, wait 5 minutes, long rest in a safe place, run 300 ft`."""
    plain = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", " ".join(text.lower().split()))
    parts = [part.strip() for part in re.split(r"[,;]|\b(?:and )?then\b", plain) if part.strip()]
    if not 1 <= len(parts) <= MAX_STAGES:
        raise Refused(f"A plan has from 1 to {MAX_STAGES} parts. Try: walk 300 ft, search a room, rest.")
    return [_stage(part, game) for part in parts]


def _stage(part: str, game: Game) -> Stage:
    part, in_safety = _SAFE.subn("", part)
    safe = True if in_safety else None
    if walk := _WALK.fullmatch(part):
        runs = walk[1] in ("run", "dash")
        moves = int(walk[4] or (game.setting.rules.movement.max_moves if runs else 1))
        return Stage(Orders(moves=moves), feet=float(walk[2]) * _feet_in(walk[3], game), safe=safe)
    if stay := _STAY.fullmatch(part):
        return Stage(minutes=parse_duration(stay[1]) / 60, safe=safe)
    timed = _TIMED.fullmatch(part)
    name = slug(re.sub(r"\b(?:take|an?|the)\b", "", timed[1] if timed else part)) or part
    task = _SAID_FOR.get(name, name)
    seconds = max(1, parse_duration(timed[2])) if timed else None
    return Stage(Orders(do=(Do("all", task, seconds=seconds),)), safe=safe)


def _feet_in(unit: str, game: Game) -> float:
    words = game.location.words
    if unit in ("ft", "feet", "foot", "'"):
        return 1
    if unit.removesuffix("s") in ("", words.distance.lower().removesuffix("s")):
        return words.feet_per_unit
    raise Refused(f"“{unit}” is no distance here. Give it in {words.distance}.")


def exact_rounds(game: Game, plan: Sequence[Stage]) -> list[Round]:
    """What falls due in each round of the plan. It is `Unsupported` if that depends on the dice."""
    return fixed_schedule(game, lambda dry_run: rounds_of(stretches(dry_run, plan)))


def rounds_of(planned: Sequence[Stretch]) -> list[Round]:
    return [dues for stretch in planned for dues in stretch.rounds]


def stretches(dry_run: DryRun, plan: Sequence[Stage], room: int = MAX_ROUNDS) -> list[Stretch]:
    """The plan, round by round, if there is `room` for so many."""
    done: list[Stretch] = []
    # As in play, Safe place stays on until the DM turns it off.
    usually_safe = dry_run.site.safe
    free: tuple[Do, ...] = ()
    for stage in plan:
        dry_run.forget_tries()
        if _is_free(dry_run, stage):
            free += stage.orders.do
            continue
        dry_run.set_safe(usually_safe if stage.safe is None else stage.safe)
        for orders, count in _orders(dry_run, stage):
            if free and count != 0:
                orders, free = replace(orders, do=free + orders.do), ()
            rounds = dry_run.rounds(orders, 1 if count is None else _within(count, room))
            if count is None:
                rounds += dry_run.finish_jobs(room)
            room -= _within(len(rounds), room)
            done.append(Stretch(orders, dry_run.site.safe, rounds))
    return done


def _is_free(dry_run: DryRun, stage: Stage) -> bool:
    """As in play, quick tasks alone do not end a round, so they share the next part's first one."""
    if not dry_run.rules.free_tasks or stage.minutes is not None or stage.feet is not None:
        return False
    trial = dry_run.scratch()
    return takes_no_time(trial, plan_turn(trial, stage.orders))


def _within(rounds: int, room: int) -> int:
    if rounds > room:
        raise TooMuchWork(f"they look {MAX_ROUNDS:,} rounds ahead at most")
    return rounds


def _orders(dry_run: DryRun, stage: Stage) -> list[tuple[Orders, int | None]]:
    play, orders = dry_run, stage.orders
    if stage.feet is None:
        return [(orders, None if stage.minutes is None else rounds_in(stage.minutes, play.location))]
    a_round = (orders.moves or 0) * movement.strides(play, play.group(), orders.difficult)[0]
    if a_round <= 0 or not 0 <= stage.feet < 1e12:
        raise Refused("To cover a distance, give it from 0 ft up, and at least 1 move a round.")
    if not stage.feet:
        return []
    full = ceil(stage.feet / a_round - SLACK) - 1
    return [(orders, full), (replace(orders, moves=None, feet=stage.feet - full * a_round), 1)]


def itinerary(
    game: Game, minutes: float, moves: int | None, plan: str | Sequence[Stage] | None
) -> list[Stage]:
    """The plan if there is one; else a steady pace, which with no `moves` is the last orders again."""
    if plan is not None:
        return read_plan(plan, game) if isinstance(plan, str) else list(plan)
    return [Stage(game.state.orders if moves is None else Orders(moves=moves), minutes)]


def doing(location: Location, moves: int | None, plan: str | Sequence[Stage] | None) -> str:
    """What the party is taken to do, as a sentence."""
    if plan is not None:
        return f"They follow the plan: {plan}." if isinstance(plan, str) else "They follow the plan."
    if moves is None:
        return "They carry on with their last moves, roles and long tasks."
    return f"They make {moves_a_round(moves, location)}."


def moves_a_round(moves: int, location: Location) -> str:
    word = location.words.round
    return f"{moves} move{'s' * (moves != 1)} {'an' if word.startswith(('hour', *'aeio')) else 'a'} {word}"
