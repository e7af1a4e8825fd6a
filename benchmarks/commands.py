"""Every game command through the library, the command line and HTTP, and the cost of a large save.

Name parts to run only those, as in `commands.py long_history megadungeon`.
"""

import os
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import click
import httpx
import msgspec
import psutil
from msgspec.structs import replace

from benchmarks import megadungeon as dungeon
from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.cli import main as tenfoot
from tenfoot.cli.play import split
from tenfoot.cli.session import Session
from tenfoot.files.maps import load_map
from tenfoot.model.map import Picture

BASELINE = [sys.executable, "-c", "import click, msgspec, sqlite3"]
TENFOOT = [sys.executable, "-c", "from tenfoot.__main__ import run; run()"]
SIZES = ((4, 200), (40, 200), (4, 2000), (40, 2000))
REPEATS = 5

# The last line of each is timed. Those before it make it possible.
PLAYS = [
    *(
        "threat",
        "go 2 --scout Wren",
        "room --note Hm",
        "turn --move --scout Wren",
        "turn --do all:search-room; continue",
        "skip 10m",
    ),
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
        raise click.exceptions.Exit


def typed(path, line):
    session = Building()
    tenfoot.main(["--save", str(path), *split(line)], obj=session, standalone_mode=False)
    return session.built


def timed(action, *arguments, **options):
    start = perf_counter()
    action(*arguments, **options)
    return perf_counter() - start


def process(command):
    """The processor time that it takes."""
    before = sum(getrusage(RUSAGE_CHILDREN)[:2])
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return sum(getrusage(RUSAGE_CHILDREN)[:2]) - before


@contextmanager
def served(path):
    command = [*TENFOOT, "--save", str(path), "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            link = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(base_url=link.copy_with(raw_path=b"/"), trust_env=False) as client:
                client.get(link, follow_redirects=True).raise_for_status()
                yield server, client
        finally:
            server.terminate()


def each_way(path):
    """For each line: seconds in the library, over HTTP, on the command line, and for its baseline."""
    found = {}
    with Expedition.open(path) as game, served(path) as (_, client):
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
        seconds = action()
        game.do(back)
        return seconds

    def over_http():
        client.post("/api/commands", json=msgspec.to_builtins(command)).raise_for_status()

    def in_the_library():
        game.do(command)
        game.status()

    def on_the_command_line():
        return process([*TENFOOT, "--save", str(path), *split(line)])

    library, http = (
        min(then_back(partial(timed, way)) for _ in range(3 * REPEATS)) for way in (in_the_library, over_http)
    )
    pairs = [(then_back(on_the_command_line), process(BASELINE)) for _ in range(REPEATS)]
    return library, http, *map(min, zip(*pairs, strict=True))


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
        report("command line", {line: each[2] / each[3] for line, each in found.items()}, "x")
        readings = {
            line: min(process([*TENFOOT, "--save", str(path), *split(line)]) for _ in range(REPEATS))
            / min(process(BASELINE) for _ in range(REPEATS))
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


def megadungeon(folder):
    for title, mapped in (("mapless", False), ("mapped", True)):
        small = shrine(folder / f"small-{title}", map=load_map("orc-shrine").map if mapped else None)
        large, first = folder / f"large-{title}", dungeon.written(folder / title, mapped)
        start = perf_counter()
        with Expedition.new(load_location(first), load_party("sample"), large, seed=1) as game:
            print(f"30 levels of 200 rooms, {title}: started in {perf_counter() - start:.1f} s")
            dungeon.explore(game, levels=5, rooms=60)
            before = large.stat().st_size
            game.do(commands.WriteRoom(note="The ceiling has come down."))
            stored = large.stat().st_size - before
            print(f"  an edit stores {stored / 1000:.0f} kB, in a save of {before / 1e6:.1f} MB")
            game.undo()
        with Expedition.open(small) as game:
            dungeon.explore(game, levels=1, rooms=0)
            for number in ("2", "1") * 10:
                dungeon.walk_to(game, number)
        against_the_shrine(small, large)


def against_the_shrine(small, large):
    with (
        Expedition.open(small) as one,
        Expedition.open(large) as other,
        served(small) as (_, to_one),
        served(large) as (server, to_other),
    ):
        print("  against the shrine (goal: 1.3x)")
        for line in (
            "turn",
            "go NEXT",
            "turn --do all:search-room",
            "light Odo torch",
            "room --note Hm",
            "undo",
        ):
            runs = [
                (
                    _one_command(other, to_other, line.replace("NEXT", "61")),
                    _one_command(one, to_one, line.replace("NEXT", "2")),
                )
                for _ in range(3)
            ]
            ours, base = (map(min, *side) for side in zip(*runs, strict=True))
            ratios = ", ".join(
                f"{way} {mine / theirs:.2f}x of {1000 * theirs:.1f} ms"
                for way, mine, theirs in zip(("library", "HTTP", "command line"), ours, base, strict=False)
            )
            print(f"    {line:<26} {ratios}")
        for path in ("/", "/api/state"):
            to_other.get(path).raise_for_status()
        print(f"  the server holds {psutil.Process(server.pid).memory_info().rss / 1e6:.0f} MB (goal: 200)")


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
