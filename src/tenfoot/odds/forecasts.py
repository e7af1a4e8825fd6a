"""How a location will play, minute by minute."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil
from typing import Literal

from tenfoot.model.base import Frozen
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.odds import curves
from tenfoot.odds.curves import TRACE
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import NotExact, TooMuchWork
from tenfoot.odds.plans import Stage, doing, itinerary
from tenfoot.odds.start import ASSUMED, about_the_start, as_far_as, minutes_by_round, starting_game

MOST_RESULTS = 20


class Minute(Frozen, frozen=True, omit_defaults=False, gc=False):
    """The odds at the end of a round, `minute` minutes on.

    `threat_low` to `threat_high` is the 5-95% band. `first_patrol` is the chance that the first patrol comes
    in this very round. `threat_chances[n]` is the chance of threat n.
    """

    minute: float
    mean_threat: float
    patrol_chance: float
    mean_patrols: float
    mean_creatures: float
    first_patrol: float
    threat_low: int
    threat_high: int
    threat_chances: list[float]


class Arrival(Frozen, frozen=True, omit_defaults=False):
    """A result: the `chance` that it has come by the end, and by the end of each round.

    `median_minute` is when it has come in half of all runs, if that is within the forecast. One that is
    not `named` in the file goes by its words.
    """

    name: str
    named: bool
    chance: float
    median_minute: float | None
    by_minute: list[float]


class Forecast(Frozen, frozen=True, omit_defaults=False):
    """The odds at the end, and `by_minute` after each round.

    `first_patrol_minute` is the median. `patrol_counts[n]` is the chance of exactly n patrols, if asked for.
    `pruned` is the most probability that was left out as too small to matter. Where the exact method cannot
    follow the game within its budget, the `method` is a simulation of so many `runs`, and the first
    assumption says why.
    """

    location: str
    minutes: float
    start_threat: int
    mean_threat: float
    patrol_chance: float
    mean_patrols: float
    mean_creatures: float
    first_patrol_minute: float | None
    by_minute: list[Minute]
    results: list[Arrival]
    patrol_counts: list[float] | None
    assumptions: list[str]
    pruned: float
    method: Literal["exact", "simulation"]
    runs: int | None


def forecast(
    location: Location | Game,
    party: Party | None = None,
    minutes: float = 60,
    moves: int | None = 1,
    *,
    plan: str | Sequence[Stage] | None = None,
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
    safe: bool | None = None,
    every_result: bool = False,
    count_patrols: bool = False,
) -> Forecast:
    """The odds for a party that enters a location, or for a game under way.

    They make so many `moves` a round (with None, they repeat their last orders), or follow a `plan`, which
    then sets the time. `results` has those with a name, or with `every_result` the others too.
    """
    game = starting_game(as_far_as(plan, location), party, threat, rules, levers, safe)
    place = game.location
    found, labels = _curves(game, itinerary(game, minutes, moves, plan), every_result, count_patrols)
    assumed = [doing(place, moves, plan), *ASSUMED, *about_the_start(location, game)]
    if found.runs:
        assumed.insert(0, _by_simulation(found.runs, found.cause))
    if every_result and not labels.every:
        assumed.append("Only the named results are listed, which keeps the odds within the work budget.")
    patrol, *others = found.come.T.tolist()
    times = minutes_by_round(len(patrol), place)
    by_minute = [
        Minute(
            time, mean, come, patrols, creatures, come - before if come > before else 0.0, low, high, chances
        )
        for time, (mean, low, high, chances), come, before, (patrols, creatures) in zip(
            times, found.threats, patrol, [0.0, *patrol], found.means.tolist(), strict=False
        )
    ]
    start = game.site.threat
    last = by_minute[-1] if by_minute else Minute(0, start, 0, 0, 0, 0, start, start, [])
    if len(labels.found) > MOST_RESULTS:
        assumed.append(
            f"Only {MOST_RESULTS} of the {len(labels.found)} results are listed, named ones first."
        )
    return Forecast(
        place.name,
        last.minute,
        start,
        last.mean_threat,
        last.patrol_chance,
        last.mean_patrols,
        last.mean_creatures,
        first_minute(times, patrol),
        by_minute,
        [
            Arrival(name, labels.found[name], come[-1] if come else 0.0, first_minute(times, come), come)
            for name, come in zip(_listed(labels), others, strict=True)
        ],
        found.patrol_counts,
        assumed,
        found.pruned,
        "simulation" if found.runs else "exact",
        found.runs,
    )


def _listed(labels: Labels) -> list[str]:
    return sorted(labels.found, key=lambda label: not labels.found[label])[:MOST_RESULTS]


def _curves(game: Game, stages: list[Stage], every: bool, count: bool) -> tuple[curves.Curves, Labels]:
    """Exact if they can be, even if that leaves out the results that have no name."""
    labels = Labels(game.location, every)
    try:
        return curves.exact(game, stages, labels, _listed(labels), count), labels
    except NotExact as error:
        why = error
    if isinstance(why, TooMuchWork) and not all(labels.found.values()):
        with suppress(NotExact):
            named = Labels(game.location)
            return curves.exact(game, stages, named, _listed(named), count), named
    return curves.estimated(why, game, stages, labels, _listed(labels), count), labels


def _by_simulation(runs: int, cause: str) -> str:
    # The widest 95% interval is that of an even chance.
    return (
        f"These odds are by simulation, because {cause}. Over {runs:,} runs, "
        f"a chance is good to about {ceil(98 / runs**0.5)} points either way."
    )


def first_minute(times: list[float], come: list[float], share: float = 0.5) -> float | None:
    """When something has come in that share of all runs."""
    return next((time for time, chance in zip(times, come, strict=True) if chance >= share - TRACE), None)
