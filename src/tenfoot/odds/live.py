"""The two figures on the DM's screen. They are asked for on every click, so what they need is kept."""

from functools import lru_cache

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import Frozen
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.odds.branches import PATROL, STOP
from tenfoot.odds.chain import Chain, Spread
from tenfoot.odds.kernels import PATROLS
from tenfoot.odds.schedule import Rehearsal, Round, period
from tenfoot.odds.start import as_moves, off_the_map, settled
from tenfoot.rules import patrols
from tenfoot.rules.play import Play, pack
from tenfoot.rules.rounds import LONGEST_RUN

_BRANCHES = 3000
_WORK = 20_000_000
_REMEMBERED = 256
_HOPELESS = 1e-12
_AT_A_TIME = 60


class Outlook(Frozen, frozen=True, omit_defaults=False):
    """Both are chances, or None where they are past the work budget.

    `patrol_next` is that of a patrol up to the end of the next threat step that has not been rolled.
    `undisturbed` is that of finishing the long task that the orders begin or carry on, if any, before
    a patrol appears or arrives. In a location with no patrols, it is before a result that stops play.
    """

    patrol_next: float | None
    undisturbed: float | None = None


def outlook(game: Game, orders: Orders) -> Outlook:
    game = settled(game)
    return _watch_over(_Same(game)).outlook(game, orders)


class _Same:
    """Games are the same to the odds while they share a location, a party and rules."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def __hash__(self) -> int:
        return hash(self.game.state.here)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._key() == other._key()

    def _key(self) -> tuple[object, ...]:
        game = self.game
        return game.location, game.setting.party, game.setting.rules


class _Ahead:
    """The rounds that lie ahead, and the chances already worked out for them by threat and garrison."""

    def __init__(self, next_step: Round, task: list[Round]) -> None:
        self.next_step, self.task = next_step, task
        self.known: dict[tuple[int, int], Outlook] = {}


class _Watch:
    def __init__(self, game: Game) -> None:
        self.chain = Chain(off_the_map(game), most_branches=_BRANCHES)
        self.disturbs = PATROL if game.location.patrols else STOP
        self.ahead: dict[bytes, _Ahead] = {}

    def outlook(self, game: Game, orders: Orders) -> Outlook:
        key = _all_but_threat(game, orders)
        if not (ahead := self.ahead.get(key)):
            if len(self.ahead) >= _REMEMBERED:
                self.ahead = {}
            ahead = self.ahead[key] = _look_ahead(game, orders)
        state = game.site.threat, game.site.drawn
        if not (known := ahead.known.get(state)):
            if len(ahead.known) >= _REMEMBERED:
                ahead.known = {}
            quiet = self._without(PATROL, game, [ahead.next_step])
            undisturbed = self._without(self.disturbs, game, ahead.task) if ahead.task else None
            known = ahead.known[state] = Outlook(None if quiet is None else round(1 - quiet, 14), undisturbed)
        if known.undisturbed and _one_arrives(game, len(ahead.task)):
            return Outlook(known.patrol_next, 0.0)
        return known

    def _without(self, result: str, game: Game, rounds: list[Round]) -> float | None:
        """The chance that the result does not come in these rounds."""
        if len(rounds) > LONGEST_RUN:
            return None
        chance = 1.0
        try:
            spread = Spread(self.chain, game, (result,), budget=_WORK)
            for first in range(0, len(rounds), _AT_A_TIME):
                chance = float(spread.finish(rounds[first : first + _AT_A_TIME])[:PATROLS].sum())
                if chance < _HOPELESS:
                    return 0.0
        except Refused:
            return None
        return min(1.0, chance)


@lru_cache(maxsize=4)
def _watch_over(same: _Same) -> _Watch:
    return _Watch(same.game)


def _all_but_threat(game: Game, orders: Orders) -> bytes:
    """Everything that can change what falls due."""
    state, site = game.state, game.site
    lights = [
        (each.kind, each.holder, each.near, each.lit, each.spent, each.hood_down) for each in state.lights
    ]
    party = state.members, state.jobs, state.job_rounds, state.supplies, lights
    round_so_far = state.step, state.threat_done, state.spent, site.rounds % period(game)
    place: tuple[object, ...] = site.light, site.safe, site.safe_seconds
    if chart := game.setting.charts.get(state.here):
        place += state.groups, site.doors_open, site.hazards, chart.edits
    elif state.jobs:
        place += (state.groups,)
    return pack((orders, party, round_so_far, place))


def _look_ahead(game: Game, orders: Orders) -> _Ahead:
    plain = game
    try:
        if game.state.here in game.setting.charts or orders.meet or orders.groups:
            plain = off_the_map(game)
            orders = as_moves(game, orders)
        return _rehearse(plain, orders)
    except Refused:
        # The preview says what is wrong with the orders. Until they are mended, the party waits.
        return _Ahead(_rehearse(plain, Orders()).next_step, [])


def _rehearse(game: Game, orders: Orders) -> _Ahead:
    rehearsal = Rehearsal(game)
    this_round = rehearsal.opening() + rehearsal.turn(orders)
    state = rehearsal.play.state
    if not ("task-done" in state.alerts or any(job.active for job in state.jobs)):
        return _Ahead(this_round + (rehearsal.opening() if game.state.threat_done else ()), [])
    next_opening = Rehearsal(Game(game.setting, state)).opening() if game.state.threat_done else ()
    return _Ahead(this_round + next_opening, [this_round, *rehearsal.finish_jobs(LONGEST_RUN)])


def _one_arrives(game: Game, rounds: int) -> bool:
    """Whether a patrol that is already on its way gets there before the last of these rounds."""
    if not any(patrol.feet for patrol in game.site.patrols):
        return False
    play = Play(replace(game.setting, charts={}), game.state).scratch()
    play.state.alerts = []
    for _ in range(rounds - 1):
        play.events = []
        patrols.advance(play)
        if play.state.alerts or not play.events:
            break
    return "patrol-arrives" in play.state.alerts
