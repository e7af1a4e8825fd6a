"""Every game command through the library, the command line and HTTP, and the cost of a large save.

Name parts to run only those, as in `commands.py long_history megadungeon`.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import msgspec
from msgspec.structs import replace

from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.cli import main as tenfoot
from tenfoot.cli.play import split
from tenfoot.cli.session import Session
from tenfoot.files.maps import load_map, read_map
from tenfoot.model.contents import Exit, Room
from tenfoot.model.map import Picture
from tenfoot.saves.save import Save

BASELINE = [sys.executable, "-c", "import click, msgspec, sqlite3"]
TENFOOT = [sys.executable, "-c", "from tenfoot.cli import main; main()"]
SIZES = ((4, 200), (40, 200), (4, 2000), (40, 2000))
REPEATS = 5

# The last line of each is timed. Those before it make it possible.
PLAYS = [
    *("threat", "turn --move --scout Wren", "turn --do all:search-room; continue", "skip 10m"),
    *("turn --do all:short-rest; stop", "turn; undo", "turn; undo; redo", "threat; reroll"),
    *("set dice table; threat; answer --auto", "ask stealth --group --dc 12", "roll 3d6", "set dice table"),
    *("set threat 5", "set safe on", "set show hidden", "set paths 2", "set time 9pm", "set lever cooling"),
    *(
        "set rule garrison 20",
        "note Hello",
        "goal add Escape",
        "goal advance",
        "light Odo torch",
        "douse Brann",
    ),
    *(
        "set time-left Brann 5m",
        "set sight Odo dim",
        "set light dim",
        "set torch-time vague",
        "set supply oil 3",
    ),
    *("timer Bless 1m", "alarm Guard --in 1h", "timer Bless 1m; cancel Bless", "hazard add Pit --dc 12"),
    *("hazard meet covered-pit", "hazard set covered-pit --found", "patrol add", "patrol add; patrol hold"),
    *("patrol add; patrol dismiss", "patrol add; talk", "patrol add; hide", "patrol add; fight start"),
    *("fight start; fight round", "fight start; fight down", "fight start; fight initiative Odo 3"),
    *("fight start; fight end", "party join Pip", "party leave Odo", "party edit Odo --speed 25"),
    *("party order Isa", "party leave-out Odo", "split Wren", "split Wren; rejoin", "enter rising-water"),
    *("revise orc-shrine", "party revise sample"),
]
READINGS = ("status", "status --player", "log --last 20", "log", "post --preview", "journal", "reference")


def played(path, characters, rounds):
    """A save of that size, one command a round, kept from drowning in orcs."""
    party = load_party("sample")
    extra = [replace(party.characters[n % 4], name=f"Extra {n}") for n in range(characters - 4)]
    party = replace(party, characters=(*party.characters, *extra))
    with Expedition.new(load_location("orc-shrine"), party, seed=1) as game:
        game.do(commands.Light("Brann", endless=True))
        for number in range(1, rounds + 1):
            game.do(commands.Turn(gait="free", scout=("Wren",)))
            if number % 25 == 0:
                game.do(commands.SetThreat(2))
                if game.game.site.patrols:
                    game.do(commands.DismissPatrol("all"))
        game.save.copy_to(path)
    return path


class Building(Session):
    def do(self, command, expedition=None):
        self.built = command


def typed(path, line):
    session = Building()
    tenfoot.main(["--save", str(path), *split(line)], obj=session, standalone_mode=False)
    return session.built


def timed(action, *arguments, **options):
    start = perf_counter()
    action(*arguments, **options)
    return perf_counter() - start


def process(command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


@contextmanager
def served(path):
    command = [*TENFOOT, "--save", str(path), "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            link = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(base_url=link.copy_with(raw_path=b"/"), trust_env=False) as client:
                client.get(link, follow_redirects=True).raise_for_status()
                yield client
        finally:
            server.terminate()


def each_way(path):
    """For each line: seconds in the library and over HTTP, and the command line's ratio to the baseline."""
    found = {}
    with Expedition.open(path) as game, served(path) as client:
        for play in PLAYS:
            *before, line = play.split("; ")
            start = game.save.head.id
            for step in before:
                game.do(typed(path, step))
            found[line] = _one_command(game, client, line)
            while game.save.head.id != start:
                game.undo()
    return found


def _one_command(game, client, line):
    path, command = game.save.path, typed(game.save.path, line)
    back = commands.Redo() if line == "undo" else commands.Undo()

    def then_back(action):
        seconds = timed(action)
        game.do(back)
        return seconds

    def over_http():
        client.post("/api/commands", json=msgspec.to_builtins(command)).raise_for_status()

    def in_the_library():
        game.do(command)
        game.status()

    def on_the_command_line():
        process([*TENFOOT, "--save", str(path), *split(line)])

    library, http = (min(then_back(way) for _ in range(REPEATS)) for way in (in_the_library, over_http))
    pairs = [(then_back(on_the_command_line), timed(process, BASELINE)) for _ in range(REPEATS)]
    return library, http, min(ours for ours, _ in pairs) / min(base for _, base in pairs)


def report(title, figures, unit):
    worst = sorted(figures, key=figures.get, reverse=True)[:4]
    slowest = ", ".join(f"{line} {figures[line]:.2f}" for line in worst)
    print(f"  {title:<13} median {median(figures.values()):.2f}{unit}; slowest: {slowest}")


def every_command(folder):
    for characters, rounds in SIZES:
        path = played(folder / f"{characters}-{rounds}.tenfoot", characters, rounds)
        found = each_way(path)
        print(f"{len(found)} commands, {characters} characters, {rounds} rounds (command line goal: 1.5x)")
        report("library", {line: 1000 * each[0] for line, each in found.items()}, " ms")
        report("HTTP", {line: 1000 * each[1] for line, each in found.items()}, " ms")
        report("command line", {line: each[2] for line, each in found.items()}, "x")
        readings = {
            line: min(timed(process, [*TENFOOT, "--save", str(path), *split(line)]) for _ in range(REPEATS))
            / min(timed(process, BASELINE) for _ in range(REPEATS))
            for line in READINGS
        }
        report("reading", readings, "x")


def long_history(folder):
    paths = {rounds: played(folder / f"{rounds}.tenfoot", 4, rounds) for rounds in (50, 500, 5000, 50_000)}
    sizes = ", ".join(f"{path.stat().st_size / rounds:,.0f} at {rounds:,}" for rounds, path in paths.items())
    print(f"Bytes of save a round (goal: level): {sizes}")
    compare("after 50,000 rounds against 50", paths[50], paths[50_000])


def compare(title, small, large):
    """Means, so that the backups count. A save's first three are whole copies, and are timed apart."""
    times = {(what, path): [] for what in ("opening", "a command", "an undo") for path in (small, large)}
    with Expedition.open(small) as one, Expedition.open(large) as other:
        first = [max(timed(game.do, commands.Note("Hm")) for _ in range(30)) for game in (one, other)]
    for number in range(300):
        for path in (small, large):
            start = perf_counter()
            with Expedition.open(path) as game:
                game.status()
                times["opening", path].append(perf_counter() - start)
                times["a command", path].append(timed(game.do, commands.Turn(gait="free")))
                times["an undo", path].append(timed(game.undo))
                # Without it, every backup would fall on a command or every one on an undo.
                if number % 7 == 0:
                    game.do(commands.Note("Hm"))
    print(f"{title} (goal: 1.3x); a first backup takes {1000 * first[1]:.0f} ms")
    for what in ("opening", "a command", "an undo"):
        base, ours = mean(times[what, small]), mean(times[what, large])
        print(f"  {what}: {ours / base:.2f}x of {1000 * base:.2f} ms")


def shrine(path, **options):
    Expedition.new(load_location("orc-shrine"), load_party("sample"), path, seed=1, **options).close()
    return path


def large_picture(folder):
    plan = load_map("orc-shrine").map
    picture = Picture(os.urandom(21_000_000), "image/png", plan.bounds)
    plain, pictured = (
        shrine(folder / "plain", map=plan),
        shrine(folder / "pictured", map=plan, picture=picture),
    )
    compare("with a 21 MB picture against none", plain, pictured)


def two_hundred_rooms():
    """As a location and as a map: ten rows of twenty, each row on a corridor."""
    words = "Water drips from a cracked vault onto heaps of rotten sacking. " * 4
    rooms = [
        Room(str(n), f"Vault {n}", say=words, note=words, exits=(Exit(str(n % 200 + 1)),))
        for n in range(1, 201)
    ]
    cells = [[4] + [0] * 100 for _ in range(60)]
    for n in range(200):
        row, column = 6 * (n // 20), 2 + 5 * (n % 20)
        for line in cells[row : row + 4]:
            line[column : column + 4] = [2 | (n + 1) << 6] * 4
        cells[row + 4][column], cells[row + 5] = 4, [4] * 101
    bits = {"room": 2, "corridor": 4, "room_id": 65472}
    file = {"cell_bit": bits, "cells": cells, "rooms": [None, *({"id": room.number} for room in rooms)]}
    location = replace(load_location("orc-shrine"), rooms=tuple(rooms), hazards={})
    return location, read_map(msgspec.json.encode(file), "level.json").map


def megadungeon(folder):
    location, plan = two_hundred_rooms()
    for title, small, large in (("mapless", None, None), ("mapped", load_map("orc-shrine").map, plan)):
        game = Expedition.new(location, load_party("sample"), seed=1, map=large).game
        setting, keys = game.setting, [game.state.here, *(f"level-{n}" for n in range(2, 31))]
        charts = dict.fromkeys(keys, setting.charts[game.state.here]) if large else {}
        setting = replace(setting, locations=dict.fromkeys(keys, game.location), charts=charts)
        paths = shrine(folder / f"small-{title}", map=small), folder / f"large-{title}"
        Save.create(paths[1], replace(game, setting=setting), []).close()
        print(f"30 levels of 200 rooms, {title}, against the shrine, on the command line (goal: 1.3x)")
        for line in ("status", "turn"):
            runs = [
                [timed(process, [*TENFOOT, "--save", str(path), line]) for path in paths] for _ in range(7)
            ]
            base, ours = map(min, zip(*runs, strict=True))
            print(f"  {line}: {ours / base:.2f}x of {1000 * base:.0f} ms")
        compare(f"The same, {title}, in the library", *paths)


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        # Both sides run from cached bytecode, as an installed package does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"TENFOOT_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        for part in (every_command, long_history, large_picture, megadungeon):
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part(folder)


if __name__ == "__main__":
    main()
