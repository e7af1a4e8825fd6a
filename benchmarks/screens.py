"""From a click on Next minute to both screens updated, beside a bare Starlette page.

Each table has the DM's screen and ten players' screens: one in Chromium, and nine that only read the stream.
The tables take turns, and the medians are compared. A screen counts as updated when its page shows the new
minute. The shrine's own dice are rolled; threat is put back to 7 and patrols are dismissed between clicks.
The party is in the pillared hall, so its text and four exits are on show, with or without the map.
Under Shadowdark, a torch is counting down in real time.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

from tenfoot import Expedition, load_location, load_party
from tenfoot.model import commands

CLICKS = 40
WARM_UP = 5
SETTLE_SECONDS = 0.45  # Longer than the dice tumble, so one click's drawing is not charged to the next.

WATCH = """() => {
  const header = document.querySelector("header");
  const minute = () => header.textContent.match(/(Minute|Turn|Round) \\d+/)[0];
  const before = minute();
  window.updated = new Promise(done => new MutationObserver((_, observer) => {
    if (minute() === before) return;
    done(performance.timeOrigin + performance.now());
    observer.disconnect();
  }).observe(header, { subtree: true, childList: true, characterData: true }));
}"""
CLICK = """async () => {
  await new Promise(done => setTimeout(done, 20));
  const clicked = performance.timeOrigin + performance.now();
  document.querySelector(".primary").click();
  await window.updated;
  return clicked;
}"""


def shrine_at(path: Path, rounds: int, mapped: bool = False, game: str = "5e") -> list[str]:
    shrine = load_location("orc-shrine", map=mapped, game=game)
    with Expedition.new(shrine, load_party("sample"), seed=1) as expedition:
        expedition.do(commands.Light("Brann", endless=not expedition.is_in_real_time))
        expedition.do(commands.PlaceGroup("2"))
        for _ in range(rounds - 1):
            expedition.do(commands.Turn(scout=("Wren",), then_threat=True))
            if expedition.game.site.patrols:
                expedition.do(commands.DismissPatrol("all"))
                if game == "5e":
                    expedition.do(commands.SetThreat(3))
        expedition.save.copy_to(path)
    return ["tenfoot", "--save", str(path), "serve", "--no-open", "--port", "0"]


class Table:
    def __init__(self, stack: ExitStack, home: str, module: list[str]) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-m", *module],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"TENFOOT_HOME": home},
        )
        stack.callback(self.process.communicate)
        stack.callback(self.process.kill)
        self.is_bare = module[0] != "tenfoot"
        self.links = [self.process.stdout.readline().strip() for _ in range(2)]
        self.dm, self.players = map(urlsplit, self.links)
        self.connection = HTTPConnection(self.dm.netloc)
        self.streams = [self.follow("player", self.players.query) for _ in range(9)]

    def follow(self, view: str, key: str):
        connection = HTTPConnection(self.dm.netloc)
        connection.request("GET", f"/api/{view}/stream?{key}")
        return connection.getresponse()

    def send(self, command: str) -> None:
        self.connection.request("POST", f"/api/commands?{self.dm.query}", command)
        self.connection.getresponse().read()

    def tidy(self) -> None:
        if not self.is_bare:
            self.send('{"type": "dismiss-patrol", "patrol": "all"}')
            self.send('{"type": "set-threat", "to": 7}')

    def click(self, screens) -> float:
        self.tidy()
        time.sleep(SETTLE_SECONDS)
        return self.timed_click(screens, WATCH)

    def timed_click(self, screens, watch: str) -> float:
        for screen in screens:
            screen.evaluate(watch)
        clicked = screens[0].evaluate(CLICK)
        took = max(screen.evaluate("window.updated") for screen in screens) - clicked
        for stream in self.streams:
            stream.read1(1 << 20)
        return took


def main() -> None:
    with TemporaryDirectory() as home, ExitStack() as stack:
        tables = {
            "bare page": Table(stack, home, ["benchmarks.bare_page", str(Path(home, "bare.db"))]),
            "round 5": Table(stack, home, shrine_at(Path(home, "short.tenfoot"), 5)),
            "the map": Table(stack, home, shrine_at(Path(home, "mapped.tenfoot"), 5, mapped=True)),
            "B/X": Table(stack, home, shrine_at(Path(home, "bx.tenfoot"), 5, game="bx")),
            "Shadowdark": Table(
                stack, home, shrine_at(Path(home, "shadowdark.tenfoot"), 5, game="shadowdark")
            ),
            "round 5,000": Table(stack, home, shrine_at(Path(home, "long.tenfoot"), 5000)),
        }
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium")
        )
        screens = {
            name: [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2)]
            for name in tables
        }
        for name, table in tables.items():
            for screen, link in zip(screens[name], table.links, strict=True):
                screen.goto(link)
        times = {name: [] for name in tables}
        for _ in range(WARM_UP + CLICKS):
            for name, table in tables.items():
                times[name].append(table.click(screens[name]))
        memory = max(psutil.Process(table.process.pid).memory_info().rss for table in tables.values())

    bare, short, mapped, bx, shadowdark, long = (median(each[WARM_UP:]) for each in times.values())
    print(f"Click to both screens, median of {CLICKS}. A bare page: {bare:.1f} ms")
    print(f"  from round 5:      {short:5.1f} ms, {short / bare:.2f}x the bare page (goal: at most 2x)")
    print(f"  with the map:      {mapped:5.1f} ms, {mapped / bare:.2f}x the bare page (goal: at most 2x)")
    for name, took in (("under B/X:", bx), ("under Shadowdark:", shadowdark)):
        print(f"  {name:18} {took:5.1f} ms, {took / bare:.2f}x the bare page (goal: at most 2x)")
    print(f"  from round 5,000:  {long:5.1f} ms, {long / short:.2f}x round 5 (goal: the same)")
    print(f"The server's memory, with odds on: {memory / 1e6:.0f} MB (goal: under 150)")


if __name__ == "__main__":
    main()
