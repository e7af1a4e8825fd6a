"""Keeping slow work, such as a path across a huge map, off the event loop that every screen shares."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tenfoot.deferral import Deferred, deferring

T = TypeVar("T")

_worker = ThreadPoolExecutor(1)


async def patiently(attempt: Callable[[], T]) -> T:
    """It is tried again after each slow part, so it must change nothing unless it finishes."""
    handed_back: set[Hashable] = set()
    while True:
        try:
            with deferring(handed_back):
                return attempt()
        except Deferred as slow:
            work = slow.work
        await asyncio.wrap_future(_worker.submit(work))
