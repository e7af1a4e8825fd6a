"""The work budget. Past it, exact odds are refused in favour of a simulation."""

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


class TooMuchWork(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__(f"Exact odds are past the work budget: {cause}. Ask for less, or use `simulate`.")


class Unsupported(Refused):
    """The game has state that the Markov chain cannot follow. A forecast then answers by simulation."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"Exact odds cannot follow this, because {cause}. Use `simulate`.")
        self.cause = cause
