"""The real time that a table has played for. Whoever asks says what time it is."""

from tenfoot.model.base import Frozen

LONGEST_GAP = 300


class Stopwatch(Frozen, frozen=True):
    """Times are whole seconds since 1970. It read 0 at `origin`, and the DM was last about at `seen`.

    A longer gap than `LONGEST_GAP` counts as paused, all of it, and so does a clock that was put back.
    """

    origin: int
    seen: int
    paused: bool = False

    def is_running(self, now: int) -> bool:
        return not self.paused and 0 <= now - self.seen <= LONGEST_GAP

    def reading(self, now: int) -> int:
        return (now if self.is_running(now) else self.seen) - self.origin

    def touched(self, now: int, paused: bool | None = None) -> "Stopwatch":
        """The DM is about."""
        return Stopwatch(now - self.reading(now), now, self.paused if paused is None else paused)
