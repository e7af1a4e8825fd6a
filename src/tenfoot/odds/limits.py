"""The work budget. Past it, a forecast is by simulation, and other exact odds are refused."""

from tenfoot.errors import Refused

MAX_ROUNDS = 5_000
MAX_BRANCHES = 10_000
"""Runs of the rules, for all the ways that one step can go."""
MAX_TOTALS = 20_000
"""Totals of one dice expression."""
MAX_LINKS = 1_500_000
"""Links from one state to another that are held at once."""
MAX_WORK = 1_500_000_000
"""Links followed, over all rounds."""
FEWEST_RUNS, MOST_RUNS = 100, 4000
"""Of a simulation that stands in for exact odds."""


def runs_for(budget: int, cost_of_one: int) -> int:
    return min(MOST_RUNS, max(FEWEST_RUNS, budget // max(1, cost_of_one)))


class NotExact(Refused):
    """There are no exact odds, for that `cause`. A forecast then answers by simulation."""

    cause: str


class TooMuchWork(NotExact):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Exact odds are past the work budget: {cause}. Ask for less, or use `simulate`.")
        self.cause = f"exact ones are past the work budget: {cause}"


class Unsupported(NotExact):
    """The game has state that the Markov chain cannot follow."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Exact odds cannot follow this, because {cause}. Use `simulate`.")
        self.cause = cause
