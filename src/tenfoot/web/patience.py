"""Keeping slow work, such as a path across a huge map, off the event loop that every screen shares."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from tenfoot.deferral import Deferred, deferring

T = TypeVar("T")

_AT_A_TIME = 20

# Several screens may want the same work. In turn, all but the first find it done.
_in_turn = asyncio.Lock()


async def patiently(attempt: Callable[[], T]) -> T:
    """It is tried again after each slow part, so it must change nothing unless it finishes."""
    handed_back: set[Hashable] = set()
    while True:
        try:
            with deferring(handed_back):
                return attempt()
        except Deferred as slow:
            work = slow.work
        async with _in_turn:
            await run_in_threadpool(work)


async def little_by_little(results: Iterable[T]) -> list[T]:
    """For very many quick pieces of work. The game may move on between them, so they must read a snapshot."""
    done = []
    for each in results:
        done.append(each)
        if len(done) % _AT_A_TIME == 0:
            await asyncio.sleep(0)
    return done
