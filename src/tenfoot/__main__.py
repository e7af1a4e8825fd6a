"""The `tenfoot` program, which `python -m tenfoot` runs too.

A command is over in milliseconds, and Python's care for memory would add a third to them. So fresh imports
are not searched for garbage, and nothing is taken apart at the end.
"""

import atexit
import gc
import gettext
import os
import sys


def run() -> None:
    gc.set_threshold(100_000)
    # Else numpy starts a thread on each core, which spins while a mapped command runs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Tenfoot is in English only. Else click searches the disk for a translation of each of its phrases.
    gettext.gettext = lambda message: message
    ending = SystemExit()
    # Registered first, so it runs last: after threads are joined, and every other clean-up.
    atexit.register(lambda: _leave(ending.code))
    from tenfoot.cli import main

    try:
        main(prog_name="tenfoot")
    except SystemExit as raised:
        ending = raised
        raise


def _leave(code: object) -> None:
    """Any other ending, such as a crash or output that cannot be written, is left for Python to report."""
    if isinstance(code, int):
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        except OSError:
            return
        os._exit(code)


if __name__ == "__main__":
    run()
