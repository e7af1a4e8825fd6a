"""The pace that meets the fewest patrols, found by working back from the goal."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import groupby

import numpy as np

from tenfoot.errors import Refused, unknown
from tenfoot.model.base import MAX_FEET, Frozen, Pace
from tenfoot.model.events import Noted
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Hazard, Location
from tenfoot.model.orders import Orders
from tenfoot.model.party import Party
from tenfoot.odds.advice import Part, advise
from tenfoot.odds.branches import explore
from tenfoot.odds.chain import Chain, Spread
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import EVERYTHING, OVER_THREAT, PATROLS, Ints, Shape, SideBySide, pull
from tenfoot.odds.limits import MAX_LINKS, MAX_ROUNDS, MAX_WORK, TooMuchWork
from tenfoot.odds.schedule import Due, Rehearsal, Round, period
from tenfoot.odds.start import ASSUMED, house_rules_on, rounds_in, setting_out
from tenfoot.rules import hazards, movement
from tenfoot.rules.play import Play

PACES: tuple[Pace, ...] = ("cautious", "hurried", "running")
_TABLED_THREATS = 16
_TIE = 1e-11


class Steady(Frozen, frozen=True, omit_defaults=False):
    """The same moves every round. `minutes` leaves out the stay."""

    moves: int
    pace: Pace
    minutes: float
    mean_patrols: float
    spots_trap: float


class Choice(Frozen, frozen=True, omit_defaults=False, gc=False):
    """With so far to go, `moves[n]` is the best number of moves at threat n."""

    feet_left: float
    moves: list[int]


class BestPace(Frozen, frozen=True, omit_defaults=False):
    """`route` is how the best pace goes while the dice add no threat, and `policy` what to do when they do.

    `spots_trap` is the chance, at each pace, that the first in line spots a trap of `trap_dc` on the path.
    """

    feet: float
    stay: float
    mean_patrols: float
    advice: str
    route: list[Part]
    trap_dc: int
    spots_trap: dict[Pace, float]
    steady: list[Steady]
    policy: list[Choice]
    assumptions: list[str]


def pace(
    location: Location,
    party: Party,
    feet: float,
    stay: float = 0,
    *,
    never: Collection[str | int] = (),
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
) -> BestPace:
    """The best way to cover `feet` and then `stay` so many minutes.

    `never` rules out paces, by name or by their number of moves.
    """
    if not 0 < feet <= MAX_FEET:
        raise Refused(f"Give a distance above 0 and up to {MAX_FEET:,} ft.")
    game = setting_out(location, party, threat, rules, levers)
    play = Play(game.setting, game.state).scratch()
    move_feet, cautious_feet = movement.strides(play, play.group())
    paces = {
        moves: movement.pace_of(play, moves * move_feet, moves, cautious_feet)
        for moves in range(1, play.rules.movement.max_moves + 1)
    }
    allowed = _allowed(paces, never)
    way = _Way(game, max(1, movement.moves_for(feet, move_feet)), rounds_in(stay, location), max(paces))
    traps = [each for each in location.hazards.values() if each.kind == "trap" and each.on == "path"]
    trap = Hazard("trap", dc=hazards.dc_of(traps[0]) if traps else hazards.USUAL_DC)
    spots = {name: _spots(play, trap, name) for name in dict.fromkeys(paces.values())}

    steady: list[Steady] = []
    for moves in sorted({1, allowed[0], allowed[-1], max(paces)}):
        rounds, patrols = way.steadily(moves)
        name = paces[min(moves, way.moves)]
        steady.append(Steady(moves, name, rounds * location.round_seconds / 60, patrols, spots[name]))
    mean_patrols = way.solve(allowed)

    start = game.site.threat
    tabled = way.policy(slice(start + _TABLED_THREATS))[0].tolist()

    def route_from(threat: int) -> list[Part]:
        route, left = [], feet
        for moves, rounds_alike in groupby(way.quiet_route(threat)):
            route.append(Part(moves, paces[moves], min(left, moves * move_feet * len(list(rounds_alike)))))
            left -= route[-1].feet
        return route

    route, first_moves = route_from(start), tabled[-1]
    differs = [threat for threat in range(start, len(first_moves)) if first_moves[threat] != route[0].moves]
    return BestPace(
        feet,
        stay,
        mean_patrols,
        advise(location, route, (differs[0], route_from(differs[0])) if differs else None),
        route,
        hazards.dc_of(trap),
        spots,
        steady,
        [Choice(feet - done * move_feet, moves) for done, moves in enumerate(reversed(tabled))],
        [
            *ASSUMED,
            "The pace is chosen after each threat step. Patrols are counted until the stay is over.",
            "A torch is always lit, and nobody scouts.",
            *house_rules_on(game),
        ],
    )


def _allowed(paces: dict[int, Pace], never: Collection[str | int]) -> list[int]:
    for each in never:
        if isinstance(each, str) and each not in PACES:
            raise Refused(unknown("pace", each, PACES))
    if allowed := [moves for moves, name in paces.items() if moves not in never and name not in never]:
        return allowed
    raise Refused("That rules out every pace. Leave them one.")


def _spots(play: Play, trap: Hazard, at: Pace) -> float:
    def walk_into_it(play: Play, _: int) -> None:
        play.site.hazards = {}
        hazards.come_upon(play, "trap", trap, play.group(), at)
        if hazards.state_of(play, "trap").status == "set":
            play.note(Noted("spotted"))

    return sum(chance for branch, chance in explore(play, walk_into_it, ["spotted"]).items() if branch.brings)


class _Way:
    """So many `moves` to the goal. A round's `phase` is its place in the location's cycle of steps."""

    def __init__(self, game: Game, moves: int, stay: int, most: int) -> None:
        self.game, self.moves, self.stay = game, moves, stay
        self.phases = min(period(game), moves + stay)
        if (moves + stay + most) * self.phases > 2 * MAX_ROUNDS:
            raise TooMuchWork(f"{moves:,} moves and a stay of {stay:,} rounds are too many to weigh")
        self.chain = Chain(game)
        self.shape = Shape(1, 1)
        rehearsal = Rehearsal(game)
        self.openings: list[Round] = []
        self.turns: list[list[Round]] = [[] for _ in range(most + 1)]
        for phase in range(self.phases):
            rehearsal.play.site.rounds = phase
            self.openings.append(rehearsal.opening())
            for count, turns in enumerate(self.turns):
                rehearsal.play.site.rounds = phase
                turns.append(rehearsal.turn(Orders(moves=count)))

    def steadily(self, moves: int) -> tuple[int, float]:
        """The rounds that it takes, and the mean patrols met."""
        full, rest = divmod(self.moves, moves)
        going = [moves] * full + [rest] * bool(rest)
        rounds = [self._round(number, count) for number, count in enumerate(going + [0] * self.stay)]
        spread = Spread(self.chain, self.game, (EVERYTHING,))
        patrols = float(spread.finish(rounds)[PATROLS])
        self.shape = Shape(
            max(self.shape.threats, spread.shape.threats), max(self.shape.drawn, spread.shape.drawn)
        )
        return len(going), patrols

    def _round(self, number: int, moves: int) -> Round:
        return self.openings[number % self.phases] + self.turns[moves][number % self.phases]

    def solve(self, allowed: list[int]) -> float:
        """Fill in `costs[phase, moves left - 1, moves - 1, threat]`, and return the mean patrols at best.

        The steady paces must come first, as they show how high threat can go.
        """
        shape, options = self.shape, range(1, len(self.turns))
        if shape.size * self.phases * (self.moves + 1) * (len(options) + 2) > 10 * MAX_LINKS:
            raise TooMuchWork(f"{self.moves:,} moves are too many to weigh")
        phases = [_Phase(self, phase, shape) for phase in range(self.phases)]
        if sum(phase.work for phase in phases) * (self.moves + self.stay) > MAX_WORK:
            raise TooMuchWork(f"{self.moves:,} moves in this location take too many sums")
        # `ahead[phase]` is what is still to come from the start of a round, by state.
        ahead = [np.zeros(shape.size) for _ in phases]
        for each in ahead:
            each[PATROLS] = 1
            # Going higher than any steady pace does must never look like a way out.
            each[OVER_THREAT:] = 1000 * (self.moves + self.stay)
        for _ in range(self.stay):
            ahead = [phase.waiting(ahead[(n + 1) % len(phases)]) for n, phase in enumerate(phases)]
        self.costs = np.empty((len(phases), self.moves, len(options), shape.threats))
        for left in range(1, self.moves + 1):
            if left <= len(options):
                # Whatever the pace, they go no further than the goal.
                open_to_them = {min(moves, left) for moves in allowed}
                barred = [moves - 1 for moves in options if moves not in open_to_them]
            nearer, ahead = ahead, []
            for number, phase in enumerate(phases):
                by_moves = phase.turning(left, nearer[(number + 1) % len(phases)])
                if barred:
                    by_moves[barred] = np.inf
                self.costs[number, left - 1] = by_moves[:, : shape.threats]
                ahead.append(pull(phase.opening, np.minimum.reduce(by_moves)))
        return float(ahead[0][self.game.site.threat])

    def policy(self, threats: slice) -> Ints:
        """The moves to make, by `[phase, moves left - 1, threat]`.

        Where paces tie, they arrive now if that is one of them, and otherwise take the slowest.
        """
        costs = self.costs[..., threats]
        least = costs.min(axis=2, keepdims=True)
        tied = costs <= least + _TIE * (1 + least)
        moves: Ints = tied.argmax(axis=2) + 1
        near = np.arange(min(tied.shape[1:3]) if self.game.location.patrols else 0)
        moves[:, near] = np.where(tied[:, near, near], near[:, None] + 1, moves[:, near])
        return moves

    def quiet_route(self, threat: int) -> list[int]:
        """The moves of each round while only haste adds threat."""
        route: list[int] = []
        left, highest = self.moves, self.costs.shape[-1] - 1
        policy_at = cache(lambda threat: self.policy(slice(threat, threat + 1))[..., 0].tolist())
        while left:
            phase = len(route) % self.phases
            route.append(policy_at(min(threat, highest))[phase][left - 1])
            left -= route[-1]
            threat += _haste_and_rest(self.turns[route[-1]][phase])[0].number
        return route


class _Phase:
    """One round of the cycle, as kernels. A turn is its haste, then its closing steps."""

    def __init__(self, way: _Way, phase: int, shape: Shape) -> None:
        kernels = way.chain.kernels
        self.opening = kernels(way.openings[phase], shape)
        self.wait = self.opening + kernels(way.turns[0][phase], shape)
        hastes, closings = zip(*[_haste_and_rest(turns[phase]) for turns in way.turns[1:]], strict=True)
        distinct, self.most = list(dict.fromkeys(closings)), len(closings)
        self.closings = [kernels(closing, shape) for closing in distinct]
        # By moves left and closing steps. It starts with rows to spare, for moves that would pass the goal.
        self.after_haste = np.zeros((self.most + way.moves, len(distinct), shape.size))
        rows = [
            (self.most - moves) * len(distinct) + distinct.index(each)
            for moves, each in enumerate(closings, 1)
        ]
        self.haste = SideBySide(kernels(hastes, shape), rows)
        self.work = self.haste.work + sum(each.work for some in (self.wait, *self.closings) for each in some)

    def waiting(self, next_round: Floats) -> Floats:
        return pull(self.wait, next_round)

    def turning(self, left: int, one_move_nearer: Floats) -> Floats:
        """The cost of each number of moves, by state. Ask for each distance in turn, nearest first."""
        for number, closing in enumerate(self.closings):
            self.after_haste[self.most + left - 1, number] = pull(closing, one_move_nearer)
        return self.haste.pull(self.after_haste[left:])


def _haste_and_rest(turn: Round) -> tuple[Due, Round]:
    return (turn[0], turn[1:]) if turn and turn[0].kind == "haste" else (Due("haste", 0), turn)
