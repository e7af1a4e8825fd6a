"""Every game command through the library, the command line and HTTP, and the cost of a long history."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import msgspec
from msgspec.structs import replace

from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.cli import main as tenfoot
from tenfoot.cli.play import split
from tenfoot.cli.session import Session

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
    times = {(what, rounds): [] for what in ("opening", "a command", "an undo") for rounds in (50, 50_000)}
    for _ in range(200):
        for rounds in (50, 50_000):
            start = perf_counter()
            with Expedition.open(paths[rounds]) as game:
                game.status()
                times["opening", rounds].append(perf_counter() - start)
                times["a command", rounds].append(timed(game.do, commands.Turn(gait="free")))
                times["an undo", rounds].append(timed(game.undo))
    for what in ("opening", "a command", "an undo"):
        short, long = median(times[what, 50]), median(times[what, 50_000])
        print(f"{what}: {1000 * short:.2f} ms after 50 rounds, {long / short:.2f}x after 50,000 (goal: 1.3x)")


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        # Both sides run from cached bytecode, as an installed package does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ |= {"TENFOOT_HOME": str(folder / "home"), "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        every_command(folder)
        long_history(folder)


if __name__ == "__main__":
    main()
