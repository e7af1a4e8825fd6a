"""How a location will play, minute by minute."""

from collections.abc import Iterable, Sequence

import numpy as np

from tenfoot.model.base import Frozen
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.odds.branches import PATROL
from tenfoot.odds.chain import Chain, Spread
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import CREATURES, EVERYTHING, OVER_THREAT, PATROLS
from tenfoot.odds.plans import Stage, doing, itinerary, stretches
from tenfoot.odds.schedule import Round
from tenfoot.odds.start import ASSUMED, house_rules_on, minute_after, setting_out

MOST_RESULTS = 20
_TRACE = 1e-12
_SHARES = (_TRACE, 0.05 - _TRACE, 0.95 - _TRACE, 1 - _TRACE)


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
    `pruned` is the most probability that was left out as too small to matter.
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
    """Exact odds for a party that enters a location, or for a game under way.

    They make so many `moves` a round (with None, they repeat their last orders), or follow a `plan`, which
    then sets the time. `results` has those with a name, or with `every_result` the others too.
    """
    game = setting_out(location, party, threat, rules, levers, safe)
    rounds = [dues for each in stretches(game, itinerary(game, minutes, moves, plan)) for dues in each.rounds]
    chain = Chain(game, every_result)
    labels = sorted(chain.labels, key=lambda label: not chain.labels[label])[:MOST_RESULTS]
    spread = Spread(chain, game, (EVERYTHING, PATROL, *labels))
    threats: list[_Threat] = []
    not_yet, tallies = [np.empty((0, spread.shape.layers))], [np.empty((0, 2))]
    for block in spread.through(rounds):
        states = spread.shape.states(block)
        threats += _threats(states[:, 0].sum(axis=1))
        not_yet.append(states.sum(axis=(2, 3)))
        tallies.append(block[:, [PATROLS, CREATURES]])

    kept = np.concatenate(not_yet)
    patrol, *others = np.clip(kept[:, :1] - kept[:, 1:], 0, 1).T.tolist()
    place = game.location
    times = [minute_after(number + 1, place) for number in range(len(rounds))]
    by_minute = [
        Minute(time, mean, come, patrols, creatures, max(0.0, come - before), low, high, chances)
        for time, (mean, low, high, chances), come, before, (patrols, creatures) in zip(
            times, threats, patrol, [0.0, *patrol], np.concatenate(tallies).tolist(), strict=False
        )
    ]
    start = game.site.threat
    last = by_minute[-1] if by_minute else Minute(0, start, 0, 0, 0, 0, start, start, [])
    light = "stays as it is" if isinstance(location, Game) else "is a torch that is always replaced"
    assumed = [doing(place, moves, plan), *ASSUMED, f"Their light {light}.", *house_rules_on(game)]
    if len(chain.labels) > MOST_RESULTS:
        assumed.append(
            f"Only {MOST_RESULTS} of the {len(chain.labels)} results are listed, named ones first."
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
            Arrival(name, chain.labels[name], come[-1] if come else 0.0, first_minute(times, come), come)
            for name, come in zip(labels, others, strict=True)
        ],
        _patrol_counts(chain, game, rounds, last.mean_patrols) if count_patrols else None,
        assumed,
        float(spread.chances[OVER_THREAT:].sum()),
    )


_Threat = tuple[float, int, int, list[float]]


def _threats(chances: Floats) -> Iterable[_Threat]:
    """For each row of chances by threat: the mean, the band, and the chances that are more than a trace."""
    up_to = chances.cumsum(axis=1)
    up_to /= up_to[:, -1:]
    firsts, low, high, lasts = [(up_to >= share).argmax(axis=1).tolist() for share in _SHARES]
    means = (chances @ np.arange(chances.shape[1])).tolist()
    rows = [[0.0] * a + row[a : b + 1].tolist() for row, a, b in zip(chances, firsts, lasts, strict=True)]
    return zip(means, low, high, rows, strict=True)


def first_minute(times: list[float], come: list[float], share: float = 0.5) -> float | None:
    """When something has come in that share of all runs."""
    return next((time for time, chance in zip(times, come, strict=True) if chance >= share - _TRACE), None)


def _patrol_counts(chain: Chain, game: Game, rounds: Sequence[Round], mean: float) -> list[float]:
    layers = int(mean + 8 * mean**0.5) + 16
    while True:
        spread = Spread(chain, game, (), layers)
        chances = spread.finish(rounds)
        counts = spread.shape.states(chances).sum(axis=(1, 2))
        if counts[-1] < _TRACE:
            return [float(chance) for chance in counts[: np.flatnonzero(counts >= _TRACE)[-1] + 1]]
        layers *= 2
