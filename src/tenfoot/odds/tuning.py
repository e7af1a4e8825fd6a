"""“I want the first patrol at about minute 30”: the nearest settings of the dials that the DM allows."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice, product
from math import ceil, log
from operator import itemgetter
from typing import Any

import numpy as np
from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model.base import MAX_THREAT, Frozen
from tenfoot.model.game import Game
from tenfoot.model.house_rules import LEVERS, Patch, merged
from tenfoot.model.location import Location, PoolStep, ResultStep
from tenfoot.model.party import Party
from tenfoot.model.units import duration_text
from tenfoot.odds.branches import PATROL
from tenfoot.odds.chain import ForwardPass, MarkovChain
from tenfoot.odds.curves import SIMULATED_ROUNDS, estimated
from tenfoot.odds.forecasts import first_minute
from tenfoot.odds.kernels import PATROLS, StateSpace, pull
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import MAX_WORK, NotExact, TooMuchWork
from tenfoot.odds.plans import Stage, exact_rounds, itinerary, rounds_of, stretches
from tenfoot.odds.schedule import DryRun, Round, haste_in
from tenfoot.odds.start import minutes_by_round, rounds_in, starting_game, without_hazards

DIALS = ("start", "die", "thresholds", "every", "levers")
LONGEST_WAIT = 1440
"""In rounds."""

_DICE = (4, 6, 8, 10, 12, 20)
_SHIFTS = (-4, -2, 2, 4)
_STARTS_NEARBY = 24
_COST_OF_A_DIAL = 0.05
_NO_EFFECT = 0.02
_MOST_TURNS = 24
_WORK_FOR_EACH = MAX_WORK // 100


class Change(Frozen, frozen=True, omit_defaults=False):
    """Set the value under these keys of the location's file."""

    keys: tuple[str | int, ...]
    value: Any


_LEVERS = {
    "two-free-moves": Change(
        ("rules", "movement", "free_moves"), LEVERS["two-free-moves"]["movement"]["free_moves"]
    ),
    "slow-threat": Change(
        ("rules", "long_task_step_every"), duration_text(LEVERS["slow-threat"]["long_task_step_every"])
    ),
}
"""Those that can put the first patrol off, as a file gives them."""


class Tuning(Frozen, frozen=True, omit_defaults=False):
    """A setting in words and as `changes` to the file, with the `chance` of a patrol by the minute asked.

    One has come in half of all runs by `median_minute`, in a quarter by `early_minute`, and in three quarters
    by `late_minute`. Each is None if that takes more than four times as long as was asked. Where
    the figures are by simulation, `runs` says of how many.
    """

    text: str
    changes: list[Change]
    chance: float
    early_minute: float | None
    median_minute: float | None
    late_minute: float | None
    runs: int | None = None


class _Variant(Frozen, frozen=True):
    """A location with some of its dials turned."""

    location: Location
    said: tuple[tuple[str, str], ...] = ()
    changes: tuple[Change, ...] = ()

    def turn(self, dial: str, text: str, changes: Sequence[Change], **fields: Any) -> "_Variant":
        return _Variant(
            replace(self.location, **fields), (*self.said, (dial, text)), (*self.changes, *changes)
        )

    @property
    def dials(self) -> tuple[str, ...]:
        return tuple(dial for dial, _ in self.said)


def tune(
    location: Location,
    party: Party,
    minute: float = 30,
    dials: Collection[str] = DIALS,
    *,
    moves: int = 1,
    plan: str | None = None,
    result: str | None = None,
    rules: Patch | None = None,
    most: int = 5,
) -> list[Tuning]:
    """Settings under which the first patrol, or a named `result`, has come by `minute` in half of all runs.

    The nearest is first. The party makes so many `moves` a round, or follows a `plan` over and over.
    """
    for dial in dials:
        if dial not in DIALS:
            raise Refused(unknown("dial", dial, DIALS))
    if not 0 < (wait := rounds_in(minute, location)) <= LONGEST_WAIT:
        raise Refused(f"Give a minute above 0, and within {LONGEST_WAIT:,} rounds.")
    awaited = _awaited(location, result)

    def ahead(place: Location, rounds: int) -> tuple[Game, list[Stage]]:
        game = starting_game(place, party, rules=rules)
        stages = itinerary(game, rounds * location.round_seconds / 60, moves, plan)
        once = rounds if plan is None else len(rounds_of(stretches(DryRun(game), stages)))
        if not once:
            raise Refused(
                "That plan takes no time, so it cannot be repeated. Add a walk, a wait or a search."
            )
        return game, stages * ceil(rounds / once)

    start = location.threat.start
    starts = range(max(0, start - _STARTS_NEARBY), min(MAX_THREAT, start + _STARTS_NEARBY) + 1)

    def weighed(turned: _Variant) -> dict[int, float]:
        # This only ranks the settings. The figures of those that are offered follow play in full.
        game, stages = ahead(without_hazards(turned.location), wait)
        not_yet = _not_yet(game, rounds_of(stretches(DryRun(game), stages))[:wait], awaited)
        return {threat: _miss(not_yet[threat]) for threat in (starts if "start" in dials else [start])}

    # A dial that does nothing by itself is dropped. The others are tried with each die as well.
    as_it_is = _Variant(location)
    misses = [(as_it_is, weighed(as_it_is))]
    turns = {"thresholds": _thresholds, "every": _rhythms, "levers": _levers}
    for turned in islice(chain(*[turns[dial](as_it_is) for dial in turns if dial in dials]), _MOST_TURNS):
        by_start = weighed(turned)
        if any(abs(miss - misses[0][1][threat]) > _NO_EFFECT for threat, miss in by_start.items()):
            misses.append((turned, by_start))
    if "die" in dials:
        misses += [(turned, weighed(turned)) for each, _ in misses for turned in _dice(each)]
    offers = [
        _tuning(turned, *ahead(turned.location, 4 * wait), awaited, wait)
        for turned in _nearest(misses)[: 2 * most]
    ]
    # Even odds by that minute can also mean that it comes far sooner or not at all.
    near = [offer for offer in offers if _within(offer, minute, 2)]
    return sorted(near, key=lambda offer: not _within(offer, minute, 1.25))[:most] or offers[:1]


def _within(offer: Tuning, minute: float, factor: float) -> bool:
    return minute / factor <= (offer.median_minute or 0) <= minute * factor


def _nearest(misses: list[tuple[_Variant, dict[int, float]]]) -> list[_Variant]:
    """The best setting for each set of dials, unless fewer dials do as well."""
    best: dict[frozenset[str], tuple[float, _Variant, int]] = {}
    for turned, by_start in misses:
        start = turned.location.threat.start
        for threat, miss in by_start.items():
            kind = frozenset(turned.dials + ("start",) * (threat != start))
            miss += _COST_OF_A_DIAL * len(kind) + abs(threat - start) * 1e-6
            if kind not in best or miss < best[kind][0]:
                best[kind] = miss, turned, threat
    worth_it = [
        each for kind, each in best.items() if all(each[0] < best[few][0] for few in best if few < kind)
    ]
    return [_started_at(turned, threat) for _, turned, threat in sorted(worth_it, key=itemgetter(0))]


def _awaited(location: Location, result: str | None) -> str:
    names = {name.casefold(): name for name in Labels(location).found}
    if result is None and not location.patrols:
        choices = f" Choose from: {', '.join(names.values())}." if names else ""
        raise Refused(f"This location has no patrols, so name the result to wait for.{choices}")
    if result is not None and result.casefold() not in names:
        raise Refused(unknown("named result", result, names.values()))
    return PATROL if result is None else names[result.casefold()]


def _miss(not_yet: float) -> float:
    """How far from even odds, on a scale where too soon and too late weigh alike."""
    return abs(log(log(min(max(not_yet, 1e-300), 1 - 1e-12)) / log(0.5)))


def _not_yet(game: Game, rounds: list[Round], awaited: str) -> list[float]:
    """For every starting threat at once, the chance that it has not come. Where threat soars, it has."""
    threats = min(MAX_THREAT + 1, game.site.threat + haste_in(rounds) + 4 * _STARTS_NEARBY)
    layout = StateSpace(
        threats, min(game.setting.rules.garrison or 0, 100 * (awaited != PATROL)) + 1, (awaited,)
    )
    kernels = MarkovChain(game).kernels(tuple(chain(*rounds)), layout)
    if sum([kernel.work for kernel in kernels]) > _WORK_FOR_EACH:
        raise TooMuchWork("there are too many settings to weigh over so long")
    chances = np.zeros(layout.size)
    chances[:PATROLS] = 1
    return pull(kernels, chances)[:threats].tolist()  # type: ignore[no-any-return]


def _come_by_round(game: Game, stages: list[Stage], awaited: str, wait: int) -> list[float]:
    come: list[float] = []
    for block in ForwardPass(MarkovChain(game), game, (awaited,)).through(
        exact_rounds(game, stages)[: 4 * wait]
    ):
        come += (1 - block[:, :PATROLS].sum(axis=1)).clip(0, 1).tolist()
        if len(come) >= wait and come[-1] >= 0.75:
            break
    return come


def _tuning(turned: _Variant, game: Game, stages: list[Stage], awaited: str, wait: int) -> Tuning:
    try:
        come, runs = _come_by_round(game, stages, awaited, wait), None
    except NotExact as why:
        found = estimated(why, game, stages, Labels(game.location), [awaited], budget=SIMULATED_ROUNDS // 3)
        come, runs = found.come[: 4 * wait, 1].tolist(), found.runs
    times = minutes_by_round(len(come), game.location)
    early, median, late = [first_minute(times, come, share) for share in (0.25, 0.5, 0.75)]
    text = ", ".join(text for _, text in turned.said) or "leave it as it is"
    chance = come[:wait][-1] if come else 0.0
    return Tuning(text[0].upper() + text[1:], list(turned.changes), chance, early, median, late, runs)


def _started_at(turned: _Variant, threat: int) -> _Variant:
    location = turned.location
    if threat == location.threat.start:
        return turned
    text, change = f"start at {location.words.threat} {threat}", Change(("threat", "start"), threat)
    return turned.turn("start", text, [change], threat=replace(location.threat, start=threat))


def _dice(turned: _Variant) -> Iterator[_Variant]:
    """Every pool gets the new die. One that hit on its top face still does."""
    pools = {n: step for n, step in enumerate(turned.location.steps) if isinstance(step, PoolStep)}
    for sides in _DICE:
        steps, changes = list(turned.location.steps), []
        for number, pool in pools.items():
            hits_on = sides if pool.hits_on == pool.sides else min(pool.hits_on, sides)
            steps[number] = replace(pool, sides=sides, hits_on=hits_on)
            changes += [
                Change(("steps", number, "pool"), f"d{sides}"),
                Change(("steps", number, "hits_on"), hits_on),
            ]
        if any(pool.sides != sides for pool in pools.values()):
            yield turned.turn("die", f"roll d{sides}s", changes, steps=tuple(steps))


def _thresholds(turned: _Variant) -> Iterator[_Variant]:
    """One at a time: the threat that a step starts at, or that a result waits for."""
    location = turned.location
    word = location.words.threat
    for shift, (number, step) in product(_SHIFTS, enumerate(location.steps)):
        if step.from_threat and 0 < (to := step.from_threat + shift) <= (step.to_threat or MAX_THREAT):
            steps = _with(location.steps, number, from_threat=to)
            change = Change(("steps", number, "from_threat"), to)
            yield turned.turn("thresholds", f"run step {number + 1} from {word} {to}", [change], steps=steps)
    for shift, (number, each) in product(_SHIFTS, enumerate(location.thresholds)):
        if each.when == "reaches" and 0 < (to := each.threat + shift) <= MAX_THREAT:
            text, change = (
                f"move the threshold at {each.threat} to {to}",
                Change(("thresholds", number, "reaches"), to),
            )
            yield turned.turn(
                "thresholds", text, [change], thresholds=_with(location.thresholds, number, threat=to)
            )


def _rhythms(turned: _Variant) -> Iterator[_Variant]:
    """How often a step runs, for one that has no pool or check, or already skips rounds."""
    location = turned.location
    # Steps for different spans of rounds take over from each other, so they keep one rhythm.
    spans = [n for n, step in enumerate(location.steps) if step.from_round or step.to_round]
    for every, (number, step) in product((1, 2, 3, 4, 6), enumerate(location.steps)):
        if (
            step.every != every
            and (step.every > 1 or isinstance(step, ResultStep))
            and number not in spans[1:]
        ):
            often = f"every {every} {location.words.round}s" if every > 1 else f"every {location.words.round}"
            steps, numbers = location.steps, spans if number in spans else [number]
            for each in numbers:
                steps = _with(steps, each, every=every)
            changes = [Change(("steps", each, "every"), every) for each in numbers]
            which = " and ".join(f"step {each + 1}" for each in numbers)
            yield turned.turn("every", f"run {which} {often}", changes, steps=steps)


def _levers(turned: _Variant) -> Iterator[_Variant]:
    for name in _LEVERS:
        text, changes = f"use the house rule “{name.replace('-', ' ')}”", [_LEVERS[name]]
        yield turned.turn("levers", text, changes, rules=merged(turned.location.rules, LEVERS[name]))


def _with(entries: tuple[Any, ...], number: int, **fields: Any) -> tuple[Any, ...]:
    return (*entries[:number], replace(entries[number], **fields), *entries[number + 1 :])
