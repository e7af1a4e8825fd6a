"""Keeping a save's waits for the disk out of the way of the screens."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

_SCREENS_SECONDS = 0.1

_flusher = ThreadPoolExecutor(1)


def commit_during(work: Callable[[], object], commit: Callable[[], None]) -> None:
    """Returns once both are done. `work` must leave the save alone, and only keep its result for later."""
    begun = Event()

    def flush() -> None:
        begun.set()
        commit()

    flushed = _flusher.submit(flush)
    begun.wait()  # Else the work would keep the interpreter from that thread.
    # Whatever stops the work stops it again when it is asked for, and the command stands all the same.
    with suppress(Exception):
        work()
    flushed.result()


def after_the_screens(work: Callable[[], None]) -> None:
    asyncio.get_running_loop().call_later(_SCREENS_SECONDS, work)
