"""Slow work can be handed back to a caller who must not wait, to be done elsewhere before they ask again."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Deferred(Exception):
    """`work` keeps its result where the next try will find it."""

    def __init__(self, work: Callable[[], object]) -> None:
        self.work = work


_handed_back: ContextVar[set[Hashable] | None] = ContextVar("handed_back", default=None)


@contextmanager
def deferring(handed_back: set[Hashable]) -> Iterator[None]:
    """Give the same set to each try. No work is handed back twice, so the tries come to an end."""
    token = _handed_back.set(handed_back)
    try:
        yield
    finally:
        _handed_back.reset(token)


def defer(key: Hashable, work: Callable[[], object]) -> None:
    """Hand the work back, if the caller wants that. If not, this returns and the work is yours to do."""
    if (handed_back := _handed_back.get()) is not None and key not in handed_back:
        handed_back.add(key)
        raise Deferred(work)
