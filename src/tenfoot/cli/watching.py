"""While the prompt waits, lights that burn in real time keep burning, and say when they run low or out."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from tenfoot.cli.terminal import say
from tenfoot.errors import Refused
from tenfoot.expedition import Expedition
from tenfoot.views.log import dm_lines

_LOOK_EVERY = 1.0
_LOOKS_TO_STAY_AWAKE = 30


class Watcher:
    def __init__(self, expedition: Expedition) -> None:
        self.expedition, self.looks = expedition, 0
        self.told = expedition.burned_down()

    def news(self) -> list[str]:
        """What has burned down since the last look. An open prompt counts as a DM's screen that is awake."""
        self.looks += 1
        self.expedition.refresh()
        if self.looks % _LOOKS_TO_STAY_AWAKE == 0:
            self.expedition.stay_awake()
        fresh = [logged for logged in self.expedition.burned_down() if logged not in self.told]
        self.told += fresh
        return [line.text for line in dm_lines(self.expedition.game, fresh)]


@contextmanager
def watching(path: Path | None, prompt: str) -> Iterator[None]:
    done = Event()
    thread = Thread(target=_watch, args=(path, prompt, done), daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _watch(path: Path | None, prompt: str, done: Event) -> None:
    if path is None:
        return
    with suppress(Refused), Expedition.open(path) as expedition:
        watcher = Watcher(expedition)
        while expedition.is_in_real_time and not done.wait(_LOOK_EVERY):
            if news := watcher.news():
                say("\a\n" + "\n".join(news), "danger")
                typed = sys.modules["readline"].get_line_buffer() if "readline" in sys.modules else ""
                print(prompt + typed * (not typed.endswith("\n")), end="", flush=True)
