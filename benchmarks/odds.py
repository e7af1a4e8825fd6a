"""Exact odds against dyce and icepool, and simulation against d20. Each figure is the median CPU time of
interleaved runs, with every cache emptied first."""

import gc
import os
import random
import statistics
import sys
import time
from functools import partial

import psutil
from msgspec.structs import replace

from benchmarks import odds_peers as peers
from tenfoot import Do, Exit, Expedition, Room, commands, load_location, load_party
from tenfoot.files import read_location
from tenfoot.model.pacing import PACINGS, paced
from tenfoot.odds import explore, forecast, pace, simulate
from tenfoot.odds.live import outlook
from tenfoot.views import charts

SHRINE, PARTY = load_location("orc-shrine"), load_party("sample")
RUNAWAY_FILE = b"""
name: Runaway
steps: [{pool: d6, min_dice: 1, per_hit: {roll: 1d6, 1-3: {threat: +1}, 4-5: {patrol: ghouls}, 6: Bones.}}]
patrols: {ghouls: {creature: ghoul, number: 1d4}}
"""
RUNAWAY = read_location(RUNAWAY_FILE)


def empty_caches():
    for name, module in list(sys.modules.items()):
        if name.startswith(("tenfoot.odds", "tenfoot.chance", "tenfoot.rules")):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def side_by_side(*works, repeats=5, in_a_row=5):
    """The milliseconds that each takes. Each is run a few times `in_a_row` before the next has its turn."""
    times = [[] for _ in works]
    for _ in range(repeats):
        for work, taken in zip(works, times, strict=True):
            gc.collect()
            for _ in range(in_a_row):
                empty_caches()
                start = time.process_time()
                work()
                taken.append(1000 * (time.process_time() - start))
    return [statistics.median(taken) for taken in times]


def worst_gap(rows, ours):
    mine = [(m.mean_threat, m.patrol_chance, m.mean_patrols, m.mean_creatures) for m in ours.by_minute]
    pairs = [pair for both in zip(rows, mine, strict=True) for pair in zip(*both, strict=True)]
    return max(abs(a - b) / max(1, b) for a, b in pairs)


def exact(rounds, moves, goal, peer=peers.with_dyce, name="dyce in 64 bits", **how):
    gap = worst_gap(peer(rounds, moves), forecast(SHRINE, PARTY, rounds, moves))
    ours, theirs = side_by_side(
        lambda: forecast(SHRINE, PARTY, rounds, moves), lambda: peer(rounds, moves), **how
    )
    print(
        f"{rounds} shrine rounds, moves {moves}: {ours:.1f} ms against {theirs:.0f} ms for {name}, "
        f"{theirs / ours:.1f}x ({goal}); they differ by {gap:.0e} at most"
    )


def best_pace():
    ours, long_forecast = side_by_side(
        lambda: pace(SHRINE, PARTY, 3000), lambda: forecast(SHRINE, PARTY, 480)
    )
    print(
        f"Pace over 3,000 ft: {ours:.1f} ms against {long_forecast:.1f} ms for a 480-round forecast, "
        f"{ours / long_forecast:.2f} of it (goal 1 at most)"
    )


def simulation(runs=50, rounds=60):
    ours, theirs = side_by_side(
        lambda: simulate(SHRINE, PARTY, rounds, runs=runs), lambda: peers.with_d20(runs, rounds), in_a_row=2
    )
    each = 1000 * runs * rounds
    print(
        f"Simulation on one core: {each / ours:,.0f} rounds a second against {each / theirs:,.0f} for d20, "
        f"{theirs / ours:.1f}x (goal 2x)"
    )
    start = time.perf_counter()
    simulate(SHRINE, PARTY, rounds, runs=4000, cores=None)
    rate = 4000 * rounds / (time.perf_counter() - start)
    print(f"Simulation on {os.cpu_count()} cores, by the clock, start included: {rate:,.0f} rounds a second")


def screens():
    def redraw():
        odds = forecast(SHRINE, PARTY)
        return charts.threat_chart(odds, SHRINE), charts.patrol_chart(odds, SHRINE)

    print(f"Forecast and both charts: {side_by_side(redraw)[0]:.1f} ms")
    game = Expedition.new(SHRINE, PARTY, seed=1)
    walk, search = commands.Turn(gait="free", then_threat=True), commands.Turn(do=(Do("all", "search-room"),))
    for name, orders in (("a move", walk), ("a search", search)):
        taken = []
        for _ in range(60):
            game.do(walk)
            game.do(commands.SetThreat(game.game.site.threat % 12))
            if game.game.site.patrols:
                game.do(commands.DismissPatrol("all"))
            start = time.perf_counter()
            outlook(game.game, orders)
            taken.append(1000 * (time.perf_counter() - start))
        print(
            f"Odds on the DM's screen for {name}: {statistics.median(taken):.3f} ms a click (goal 0.2); "
            f"{statistics.mean(taken):.3f} on average, with the first"
        )


def heavy():
    for name, data in {
        "that only climbs": RUNAWAY_FILE,
        "with a lowering row": RUNAWAY_FILE.replace(b"Bones.", b"{threat: -1}"),
        "with a threshold": RUNAWAY_FILE + b"thresholds: [{at: 20, patrol: ghouls}]",
    }.items():
        runaway, ordinary = side_by_side(
            *[partial(forecast, place, PARTY, 480) for place in (read_location(data), SHRINE)], in_a_row=2
        )
        print(
            f"A runaway per-hit table {name}, 480 rounds: {runaway:.0f} ms against {ordinary:.1f} ms "
            f"for the shrine, {runaway / ordinary:.1f} times as long (goal 10 at most)"
        )
    for name, work in {
        "Runaway per-hit table, 60 rounds": lambda: forecast(RUNAWAY, PARTY, 60),
        "Runaway per-hit table, 5,000 rounds": lambda: forecast(RUNAWAY, PARTY, 5000),
        "Runaway per-hit table with a garrison, 480 rounds": lambda: forecast(
            RUNAWAY, PARTY, 480, levers=["garrison"]
        ),
        "Garrison of 20, 480 rounds": lambda: forecast(SHRINE, PARTY, 480, levers=["garrison"]),
        "Garrison of 9,999, 480 rounds": lambda: forecast(SHRINE, PARTY, 480, rules={"garrison": 9999}),
        "Number of patrols, 480 rounds": lambda: forecast(SHRINE, PARTY, 480, count_patrols=True),
        "5,000 rounds at a run": lambda: forecast(SHRINE, PARTY, 5000, 10),
    }.items():
        start = time.process_time()
        odds = work()
        how = f"by simulation of {odds.runs:,} runs" if odds.runs else "exact"
        print(f"{name}: {how}, in {time.process_time() - start:.2f} s")
        del odds
    print(f"Most memory held, peers included: {peak_megabytes():.0f} MB (goal under 300)")


def exploring():
    """Rooms of many sizes on a grid, with a third of the ways between them missing."""
    dice, rooms = random.Random(1), []
    for n in range(200):
        ways = [n + 1] * (n % 20 < 19) + [n + 20] * (n < 180 and (n % 20 == 0 or dice.random() < 0.3))
        exits = tuple(Exit(str(to), dice.randrange(10, 120)) for to in ways)
        rooms.append(Room(str(n), size=(dice.randrange(10, 60), dice.randrange(10, 60)), exits=exits))
    for pacing in PACINGS:
        level = paced(replace(SHRINE, rooms=tuple(rooms), hazards={}, goals=()), pacing)
        ours, base = side_by_side(
            lambda it=level: explore(replace(it), PARTY), lambda: forecast(SHRINE, PARTY, 480)
        )
        print(
            f"Exploring 200 rooms in {explore(level, PARTY).minutes:,} minutes, {pacing}: {ours:.0f} ms, "
            f"{ours / base:.1f} times a 480-round forecast (goal 5 at most)"
        )


def peak_megabytes():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 2**20
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)


def main():
    exact(60, 1, "goal 10x, aim 20x", repeats=25)
    exact(60, 1, "each run straight after the peer's, so the processor is cold too", repeats=15, in_a_row=1)
    exact(60, 3, "goal 5x")
    exact(480, 1, "goal 5x", repeats=2)
    exact(10, 1, "no goal")
    exact(60, 1, "it works in fractions, and we in floats", peers.with_icepool, "icepool", repeats=1)
    best_pace()
    simulation()
    screens()
    exploring()
    heavy()


if __name__ == "__main__":
    main()
