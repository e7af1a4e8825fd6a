"""Paths against scikit-image's `route_through_array`, on the same walls drawn on a grid of 2.5 ft."""

import cmath
import math
import random
import statistics
import subprocess
import sys

import msgspec
import numpy as np
import shapely

from benchmarks.light import timed
from tenfoot.files.maps import load_map, read_map
from tenfoot.sight.paths import approaches, find_path
from tenfoot.sight.scene import Scene
from tenfoot.sight.triangles import CRACK
from tests.sight.maps import caves, plain_rooms, scene_of, uvtt, woods

CELL = 2.5
# Run apart, so that neither the peer nor the making of the map is counted. Linux only.
MEMORY = """
import sys, time, msgspec
from tenfoot.model.map import Edits, Map
from tenfoot.sight.paths import find_path
from tenfoot.sight.scene import Scene
plan, wall, journeys = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[Map, tuple, list])
scene = Scene(plan)
for start, goal in journeys:
    find_path(scene, tuple(start), tuple(goal))
del scene
scene, began = Scene(plan, Edits(walls=(wall,))), time.process_time()
assert find_path(scene, tuple(journeys[0][0]), (journeys[0][1][0], journeys[0][0][1]))
print(round(1000 * (time.process_time() - began)))
print(next(int(line.split()[1]) // 1000 for line in open("/proc/self/status") if "VmHWM" in line))
"""


def caverns(count, seed=1):
    """Ragged masses of rock some 50 ft across, with passages between, in walls of about 4 ft."""
    dice, side, walls = random.Random(seed), math.isqrt(count // 40), []
    for n in range(side * side):
        centre, phase = complex(n % side + dice.uniform(0.4, 0.6), n // side + dice.uniform(0.4, 0.6)) * 12, n
        radii = [
            4.6 + 0.8 * math.sin(phase + 0.15 * math.pi * k) + dice.uniform(-0.2, 0.2) for k in range(40)
        ]
        ring = [centre + radius * np.exp(0.05j * math.pi * k) for k, radius in enumerate(radii)]
        walls.append([float(part) for z in [*ring, ring[0]] for part in (z.real, z.imag)])
    return uvtt((12 * side, 12 * side), walls)


def grid_of(plan, cell=CELL):
    from skimage.draw import line

    costs = np.ones([int(feet / cell) + 1 for feet in plan.bounds[2:]])
    for ends in (np.array(plan.walls) / cell).astype(int).tolist():
        costs[line(*ends)] = 1e6
    return costs


def by_grid(costs, cell, start, goal):
    """The peer's time, and its way, through the middles of its cells."""
    from skimage.graph import route_through_array

    taken, (cells, _) = timed(
        route_through_array, costs, *([int(feet / cell) for feet in end] for end in (start, goal))
    )
    return taken, shapely.LineString((np.array(cells) + 0.5) * cell)


def faults(scene, paths, lines):
    longer = [line.length / path.feet - 1 for path, line in zip(paths, lines, strict=True)]
    through = sum(len(scene.tree.query(line, "crosses")) > 0 for line in lines)
    return f"its ways are {min(longer):+.0%} to {max(longer):+.0%} on ours, and {through} cross walls"


def compare(name, data, step, offset, finer=None):
    """Journeys are between points `offset` into a lattice of `step` feet, where the floor is open."""
    plan, dice = read_map(data, name).map, random.Random(1)
    drawing, costs = timed(grid_of, plan)
    last = int(plan.bounds[2] // step) - 1

    def place(column, row):
        return column * step + offset, row * step + offset

    def both(scene, start, goal):
        return *timed(find_path, scene, start, goal), *by_grid(costs, CELL, start, goal)

    journeys = [(place(1, 1), place(last - 1, last - 1))]
    ours, _, theirs, _ = zip(*[both(scene := Scene(plan), *journeys[0]) for _ in range(3)], strict=True)
    first, peer = statistics.median(ours), statistics.median(theirs)
    journeys += [(place(1, dice.randint(1, last)), place(last - 1, dice.randint(1, last))) for _ in range(10)]
    ours, paths, theirs, lines = zip(*[both(scene, *journey) for journey in journeys[1:]], strict=True)
    later, peer_later = statistics.mean(ours), statistics.mean(theirs)
    print(
        f"{name}, {len(plan.walls):,} segments: first {first:.0f} ms against {peer:.0f}, {first / peer:.2f}x "
        f"its time (goal: at most 3x), or {first / (peer + drawing):.2f}x with its drawing of the grid; "
        f"later ones {later:.0f} ms against {peer_later:.0f}, {peer_later / later:.2f}x as fast (goal: 2x); "
        f"{faults(scene, paths, lines)}"
    )
    if finer:
        costs = grid_of(plan, finer)
        theirs, lines = zip(*[by_grid(costs, finer, *journey) for journey in journeys[1:]], strict=True)
        print(f"  At {finer} ft it takes {statistics.mean(theirs):.0f} ms; {faults(scene, paths, lines)}")

    short, ways_in = a_walk(Scene(plan), place(last // 2, last // 2), dice)
    # A wall most of the way across, so that the whole map has to be searched.
    middle = plan.bounds[2] / 2 + 1
    given = msgspec.msgpack.encode((plan, (middle, 0, middle, 0.9 * plan.bounds[3]), journeys))
    apart = subprocess.run([sys.executable, "-c", MEMORY], input=given, stdout=subprocess.PIPE, check=True)
    far_round, memory = map(int, apart.stdout.split())
    print(
        f"  A move {short:.1f} ms; the ways in {ways_in:.1f} ms; a way far round {far_round} ms; "
        f"{memory} MB (goal: under 400)",
        flush=True,
    )


def a_walk(scene, at, dice):
    """The mean times for 50 moves of 10 to 85 ft, one after another, and for the ways in after each."""
    times = []
    while len(times) < 50:
        step = cmath.rect(dice.uniform(10, 85), dice.uniform(0, 2 * math.pi))
        taken, path = timed(find_path, scene, at, (at[0] + step.real, at[1] + step.imag))
        if path:
            times.append((taken, timed(approaches, scene, at := path.points[-1], 60)[0]))
    return map(statistics.mean, zip(*times, strict=True))


def main():
    plan = load_map("orc-shrine").map
    find_path(scene_of(plain_rooms(2)), (5, 5), (55, 55))
    times = [timed(find_path, Scene(plan), plan.start, room.middle)[0] for room in plan.rooms.values()]
    print(f"The shrine: a first path to each room takes {statistics.mean(times):.1f} ms")
    for side in (40, 110, 223):
        compare(f"{side * side:,} rooms", plain_rooms(side), 30, 15)
    for count in (20_000, 199_000):
        compare("Caverns", caverns(count), 60, 0)
        compare("Dense caves", caves(count), 15, 0, finer=CRACK)
    for side in (400, 707):
        compare("Woods", woods(side), 30, 15)


if __name__ == "__main__":
    main()
