"""A move on a large map, from the click to both screens, beside a bare page and a minute with no map.

The method is that of `screens`. The map has 8,500 segments and 350 lights, and the party has stood in most of
its rooms. Each move is a fresh destination, and the main button is pressed as soon as it shows that move. A
screen counts as updated when it shows both the new minute and the party in its new place. Memory comes last.
"""

import json
import random
import shutil
import threading
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.screens import CLICKS, SETTLE_SECONDS, WARM_UP, Table, shrine_at
from tenfoot import Expedition, load_location, load_party
from tenfoot.files.maps import read_map
from tenfoot.model import commands
from tests.sight.maps import encoded, rooms, uvtt

WATCH = """() => {
  const minute = () => document.querySelector("header").textContent.match(/Minute \\d+/)[0];
  const place = () => document.querySelector(".token.character").parentNode.getAttribute("transform");
  const [before, from] = [minute(), place()];
  window.updated = new Promise(done => new MutationObserver((_, observer) => {
    if (minute() === before || place() === from) return;
    done(performance.timeOrigin + performance.now());
    observer.disconnect();
  }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true }));
}"""
TAP = """async ([x, y]) => {
  const { pieces } = await import("/static/js/map/feed.js");
  const [east, south] = pieces.get("positions").groups.Party;
  const { game, stage } = await import("/static/js/play/game.js");
  await stage({ type: "go", point: [east + x, south + y] }).catch(() => {});
  const [route] = game.view.play.routes;
  return route?.feet >= 10 && route.rounds === 1;
}"""


def explored_map(path: Path) -> list[str]:
    plan = read_map(rooms(8500, lights=350), "rooms").map
    with Expedition.new(load_location("orc-shrine"), load_party("sample"), seed=1, map=plan) as expedition:
        expedition.do(commands.Light("Brann", endless=True))
        for x in range(15, int(plan.bounds[2]) - 90, 30):
            for y in range(15, int(plan.bounds[3]), 30):
                expedition.do(commands.PlaceGroup((x, y)))
        expedition.do(commands.PlaceGroup((405, 405)))
        expedition.do(commands.Threat())
        expedition.save.copy_to(path)
    return ["tenfoot", "--save", str(path), "serve", "--no-open", "--port", "0"]


class MapTable(Table):
    dice = random.Random(1)

    def follow(self, view: str, key: str):
        return super().follow(view, f"{key}&with=map")

    def click(self, screens) -> float:
        self.tidy()
        time.sleep(SETTLE_SECONDS)
        while not screens[0].evaluate(TAP, [self.dice.uniform(-25, 25), self.dice.uniform(-25, 25)]):
            continue
        return self.timed_click(screens, WATCH)


def one_move(home: str, stack: ExitStack) -> None:
    bare = Table(stack, home, ["benchmarks.bare_page", str(Path(home, "bare.db"))])
    plain = Table(stack, home, shrine_at(Path(home, "plain.tenfoot"), 5))
    mapped = MapTable(stack, home, explored_map(Path(home, "mapped.tenfoot")))
    browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
    screens = {}
    for table in (bare, plain, mapped):
        screens[table] = [browser.new_page(viewport={"width": 1366, "height": 768}) for _ in range(2)]
        for screen, link in zip(screens[table], table.links, strict=True):
            screen.goto(link)
    for screen in screens[mapped]:
        screen.wait_for_selector("map-board")
    clicks = {
        "a bare page": lambda: bare.click(screens[bare]),
        "a minute with no map": lambda: plain.click(screens[plain]),
        "a move, pressed at once": lambda: mapped.click(screens[mapped]),
    }
    times = {name: [] for name in clicks}
    for _ in range(WARM_UP + CLICKS):
        for name, click in clicks.items():
            times[name].append(click())
            time.sleep(SETTLE_SECONDS)
    medians = {name: median(taken[WARM_UP:]) for name, taken in times.items()}
    print(f"Click to both screens, median of {CLICKS} (goal: a move takes at most 3x the bare page)")
    for name, taken in medians.items():
        print(f"  {name}: {taken:.1f} ms, {taken / medians['a bare page']:.2f}x")


def peak_megabytes(table: Table, file: bytes) -> int:
    """While the map is dropped in, and its picture goes to the DM and, by tile, to the players."""
    process, sizes, done = psutil.Process(table.process.pid), [], threading.Event()

    def sample() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    def ask(path: str, body: bytes | None = None) -> bytes:
        table.connection.request("POST" if body else "GET", f"{path}?{table.dm.query}", body)
        response = table.connection.getresponse()
        if response.status != 200:
            raise RuntimeError(response.read())
        return response.read()

    threading.Thread(target=sample, daemon=True).start()
    ask("/api/map", file)
    ask("/api/commands", b'{"type": "place-group", "where": [150, 150]}')
    ask("/api/player/map/tiles/0,0")
    ask(f"/api/map/background/{json.loads(ask('/api/map'))['plan']['picture']}")
    done.set()
    return max(sizes) // 10**6


def memory(home: str) -> None:
    picture = (
        Image.effect_noise((4000, 4000), 40).resize((8000, 8000), Image.Resampling.NEAREST).convert("RGB")
    )
    for kind in ("PNG", "JPEG", "WEBP"):
        image = encoded(picture, kind)
        for squares in (62.5, 125):
            file = uvtt((squares, squares), image=image)
            with ExitStack() as stack:
                table = Table(stack, home, shrine_at(Path(home, f"{kind}-{squares}.tenfoot"), 1))
                peak = peak_megabytes(table, file)
            print(
                f"8,000-pixel {kind}, {squares} squares, {len(file) // 10**6} MB: server {peak} MB (goal 500)"
            )


def main() -> None:
    with TemporaryDirectory() as home:
        with ExitStack() as stack:
            one_move(home, stack)
        memory(home)


if __name__ == "__main__":
    main()
