"""The pace with the fewest patrols still to come, by backward induction from the goal."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from tenfoot.model.base import MAX_THREAT
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.odds.chain import PRUNE_BELOW, ForwardPass, MarkovChain
from tenfoot.odds.dice import Floats
from tenfoot.odds.kernels import EVERYTHING, OVER_THREAT, PATROLS, StackedKernel, StateSpace, pull
from tenfoot.odds.limits import MAX_LINKS, MAX_ROUNDS, MAX_WORK, TooMuchWork
from tenfoot.odds.schedule import DryRun, Due, Round, period, rounds_to_changes

TABLED_THREATS = 16
_TIE = 1e-11


class PaceSolver:
    """So many `moves` to the goal. A round's `phase` is its place in the location's cycle of steps."""

    def __init__(self, game: Game, moves: int, stay: int, most: int) -> None:
        self.game, self.moves, self.stay = game, moves, stay
        # Steps that start or stop at a given round make no cycle until that round is past.
        played = game.site.rounds if rounds_to_changes(game.location, 0) else 0
        cycle = moves + stay if rounds_to_changes(game.location, played) else period(game)
        self.phases = min(cycle, moves + stay) or 1
        if (moves + stay + most) * self.phases > 2 * MAX_ROUNDS:
            raise TooMuchWork(f"{moves:,} moves and a stay of {stay:,} rounds are too many to weigh")
        self.chain = MarkovChain(game)
        self.layout = StateSpace(1, 1)
        dry_run = DryRun(game)
        for light in dry_run.state.lights:
            light.seconds_left = None
        self.openings: list[Round] = []
        self.turns: list[list[Round]] = [[] for _ in range(most + 1)]
        for phase in range(self.phases):
            dry_run.site.rounds = played + phase
            self.openings.append(dry_run.opening())
            for count, turns in enumerate(self.turns):
                dry_run.site.rounds = played + phase
                turns.append(dry_run.turn(Orders(moves=count)))

    def steadily(self, moves: int) -> tuple[int, float]:
        """The rounds that it takes, and the mean patrols met."""
        full, rest = divmod(self.moves, moves)
        going = [moves] * full + [rest] * bool(rest)
        rounds = [self._round(number, count) for number, count in enumerate(going + [0] * self.stay)]
        forward = ForwardPass(self.chain, self.game, (EVERYTHING,))
        chances, threats = forward.finish(rounds), forward.layout.threats
        # The table of moves has higher starting threats too, and they need room.
        if forward.layout.states(chances)[..., -TABLED_THREATS:].sum() > PRUNE_BELOW:
            threats = min(MAX_THREAT + 1, threats + 2 * TABLED_THREATS)
        self.layout = StateSpace(
            max(self.layout.threats, threats), max(self.layout.drawn, forward.layout.drawn)
        )
        return len(going), float(chances[PATROLS])

    def _round(self, number: int, moves: int) -> Round:
        return self.openings[number % self.phases] + self.turns[moves][number % self.phases]

    def solve(self, allowed: list[int]) -> float:
        """Fill in `costs[phase, moves left - 1, moves - 1, threat]`, and return the mean patrols at best.

        The steady paces must come first, as they show how high threat can go.
        """
        layout, options = self.layout, range(1, len(self.turns))
        if layout.size * self.phases * (self.moves + 1) * (len(options) + 2) > 10 * MAX_LINKS:
            raise TooMuchWork(f"{self.moves:,} moves are too many to weigh")
        phases = [_Phase(self, phase, layout) for phase in range(self.phases)]
        if sum(phase.work for phase in phases) * (self.moves + self.stay) > MAX_WORK:
            raise TooMuchWork(f"{self.moves:,} moves in this location take too many sums")
        # `ahead[phase]` is what is still to come from the start of a round, by state.
        ahead = [np.zeros(layout.size) for _ in phases]
        for each in ahead:
            each[PATROLS] = 1
            # Going higher than any steady pace does must never look like a way out.
            each[OVER_THREAT:] = 1000 * (self.moves + self.stay)
        for _ in range(self.stay):
            ahead = [phase.waiting(ahead[(n + 1) % len(phases)]) for n, phase in enumerate(phases)]
        self.costs = np.empty((len(phases), self.moves, len(options), layout.threats))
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
                self.costs[number, left - 1] = by_moves[:, : layout.threats]
                ahead.append(pull(phase.opening, np.minimum.reduce(by_moves)))
        return float(ahead[0][self.game.site.threat])

    def policy(self, threats: int) -> list[list[int]]:
        """The moves to make in the first round of the cycle, by `[moves left - 1][threat]`.

        Where paces tie, they arrive now if that is one of them, and otherwise take the slowest.
        """
        tied = _best(self.costs[0, :, :, :threats])
        moves = tied.argmax(axis=1) + 1
        near = np.arange(min(tied.shape[:2]) if self.game.location.patrols else 0)
        moves[near] = np.where(tied[near, near], near[:, None] + 1, moves[near])
        return moves.tolist()  # type: ignore[no-any-return]

    def quiet_route(self, threat: int) -> list[int]:
        """The moves of each round while only haste adds threat. A tie keeps the pace steady if it can."""
        route: list[int] = []
        left, highest = self.moves, self.costs.shape[-1] - 1
        while left:
            phase = len(route) % self.phases
            costs = self.costs[phase, left - 1, :, min(threat, highest)].tolist()
            good_enough = _tying(min(costs))
            tied = [cost <= good_enough for cost in costs]
            liked = [left] * (left <= len(tied) and bool(self.game.location.patrols)) + route[-1:]
            route.append(next((moves for moves in liked if tied[moves - 1]), tied.index(True) + 1))
            left -= route[-1]
            threat += _haste_and_rest(self.turns[route[-1]][phase])[0].number
        return route


def _best(costs: Floats) -> NDArray[np.bool]:
    """Which numbers of moves cost the least, given costs by `[..., moves - 1, threat]`."""
    return costs <= _tying(costs.min(axis=-2, keepdims=True))  # type: ignore[no-any-return]


def _tying(least: Any) -> Any:
    """The highest cost that ties with the least."""
    return least + _TIE * (1 + least)


class _Phase:
    """One round of the cycle, as kernels. A turn is its haste, then its closing steps."""

    def __init__(self, solver: PaceSolver, phase: int, layout: StateSpace) -> None:
        kernels = solver.chain.kernels
        self.opening = kernels(solver.openings[phase], layout)
        self.wait = self.opening + kernels(solver.turns[0][phase], layout)
        hastes, closings = zip(*[_haste_and_rest(turns[phase]) for turns in solver.turns[1:]], strict=True)
        distinct, self.most = list(dict.fromkeys(closings)), len(closings)
        self.closings = [kernels(closing, layout) for closing in distinct]
        # By moves left and closing steps. It starts with rows to spare, for moves that would pass the goal.
        self.after_haste = np.zeros((self.most + solver.moves, len(distinct), layout.size))
        rows = [
            (self.most - moves) * len(distinct) + distinct.index(each)
            for moves, each in enumerate(closings, 1)
        ]
        self.haste = StackedKernel(kernels(hastes, layout), rows)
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
