"""The two figures on the DM's screen. They are asked for on every click, so the Markov chain is kept."""

from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.odds.branches import PATROL, STOP
from tenfoot.odds.chain import ForwardPass, MarkovChain
from tenfoot.odds.kernels import PATROLS
from tenfoot.odds.limits import Unsupported
from tenfoot.odds.runs import ARRIVAL, fresh_runs, runs_within
from tenfoot.odds.schedule import DryRun, Round, fixed_schedule
from tenfoot.odds.start import settled
from tenfoot.rules.rounds import LONGEST_RUN

_BRANCHES = 3000
_WORK = 20_000_000
_SIMULATED_ROUNDS = 1000
_REMEMBERED = 256
_HOPELESS = 1e-12
_AT_A_TIME = 60


class Outlook(Frozen, frozen=True, omit_defaults=False):
    """Both are chances, or None where they are past the work budget. If `simulated`, they are estimates.

    `patrol_next` is that of a patrol up to the end of the next threat step that has not been rolled.
    `undisturbed` is that of finishing the long task that the orders begin or carry on, if any, before
    a patrol appears or arrives. In a location with no patrols, it is before a result that stops play.
    """

    patrol_next: float | None
    undisturbed: float | None = None
    simulated: bool = False


class _Ahead(NamedTuple):
    """What falls due up to the next threat step, and in each round of the task, unless it is `spoilt`."""

    next_step: Round
    task: tuple[Round, ...]
    spoilt: bool


def outlook(game: Game, orders: Orders) -> Outlook:
    game = settled(game)
    try:
        return _outlook(game, orders)
    except Refused:
        # The preview says what is wrong with the orders. Until they are mended, the party waits.
        return replace(_outlook(game, Orders()), undisturbed=None)


def _outlook(game: Game, orders: Orders) -> Outlook:
    try:
        ahead = fixed_schedule(game, partial(_look_ahead, orders))
        quiet = (cache := _cache_for(_SettingKey(game))).chance_without(PATROL, game, (ahead.next_step,))
        patrol_next = None if quiet is None else round(1 - quiet, 14)
        if not ahead.task:
            return Outlook(patrol_next)
        if ahead.spoilt or _patrol_is_here(game):
            return Outlook(patrol_next, 0.0)
        return Outlook(patrol_next, cache.chance_without(_disturbance(game), game, ahead.task))
    except Unsupported:
        return _simulated(game, orders, len(_look_ahead(orders, DryRun(game)).task))


def _disturbance(game: Game) -> str:
    return PATROL if game.location.patrols else STOP


def _patrol_is_here(game: Game) -> bool:
    return any(patrol.is_trouble for patrol in game.site.patrols)


def _look_ahead(orders: Orders, dry_run: DryRun) -> _Ahead:
    state, rolled = dry_run.state, dry_run.state.threat_done
    this_round = dry_run.opening() + dry_run.turn(orders)
    finished = "task-done" in state.alerts
    rest = dry_run.finish_jobs(LONGEST_RUN)
    next_opening: Round = ()
    if rolled:
        next_opening = dry_run.opening_of(rest[0]) if rest else dry_run.opening()
    # One that arrives as the last round ends comes too late to disturb it.
    spoilt = dry_run.arrival is not None and dry_run.arrival < len(rest)
    return _Ahead(this_round + next_opening, (this_round, *rest) if finished or rest else (), spoilt)


def _simulated(game: Game, orders: Orders, task: int) -> Outlook:
    runs, disturbs = runs_within(_SIMULATED_ROUNDS, game, task + 1), _disturbance(game)
    met = undisturbed = 0
    for run in fresh_runs(game, runs):
        run.go(orders, run.site.safe, 1)
        if game.state.threat_done:
            run.threat_step()
        met += PATROL in run.first
        while run.played < task and disturbs not in run.first:
            run.go(run.state.orders, run.site.safe, 1)
        undisturbed += run.first.get(disturbs, task) >= task and run.first.get(ARRIVAL, task) >= task - 1
    return Outlook(met / runs, (0.0 if _patrol_is_here(game) else undisturbed / runs) if task else None, True)


class _SettingKey:
    """Games share a Markov chain while they share a location, a party and rules."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return hash(self.game.state.here)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SettingKey) and self._key() == other._key()

    def _key(self) -> tuple[object, ...]:
        game = self.game
        return game.location, game.setting.party, game.setting.rules


class _ChanceCache:
    def __init__(self, game: Game) -> None:
        self.chain = MarkovChain(game, most_branches=_BRANCHES)
        self.known: dict[object, float | None] = {}

    def chance_without(self, result: str, game: Game, rounds: tuple[Round, ...]) -> float | None:
        """The chance that the result does not come in these rounds."""
        key = result, game.site.threat, game.site.drawn, rounds
        if len(self.known) >= _REMEMBERED:
            self.known = {}
        known = self.known
        if key not in known:
            known[key] = self._work_out(result, game, rounds) if len(rounds) <= LONGEST_RUN else None
        return known[key]

    def _work_out(self, result: str, game: Game, rounds: tuple[Round, ...]) -> float | None:
        chance = 1.0
        try:
            forward = ForwardPass(self.chain, game, (result,), budget=_WORK)
            for first in range(0, len(rounds), _AT_A_TIME):
                chance = float(forward.finish(rounds[first : first + _AT_A_TIME])[:PATROLS].sum())
                if chance < _HOPELESS:
                    return 0.0
        except Unsupported:
            raise
        except Refused:
            return None
        return min(1.0, chance)


@lru_cache(maxsize=4)
def _cache_for(key: _SettingKey) -> _ChanceCache:
    return _ChanceCache(key.game)
