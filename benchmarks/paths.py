"""Paths against scikit-image's `route_through_array`, on the same walls drawn on a grid of 2.5 ft."""

import math
import random
import statistics
import subprocess
import sys

import msgspec
import numpy as np

from benchmarks.light import timed
from tenfoot.files.maps import load_map, read_map
from tenfoot.sight.paths import approaches, find_path
from tenfoot.sight.scene import Scene
from tests.sight.maps import caves, plain_rooms, scene_of, uvtt

CELL = 2.5
# Run apart, so that neither the peer nor the making of the map is counted. Linux only.
MEMORY = """
import sys, msgspec
from tenfoot.model.map import Map
from tenfoot.sight.paths import find_path
from tenfoot.sight.scene import Scene
plan, journeys = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[Map, list])
scene = Scene(plan)
for start, goal in journeys:
    find_path(scene, tuple(start), tuple(goal))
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


def woods(side, seed=1):
    """Open ground, `side` squares across, with a 2 ft trunk to every 25 squares."""
    dice = random.Random(seed)
    trunks = [(dice.uniform(1, side - 1), dice.uniform(1, side - 1)) for _ in range(side * side // 25)]
    return uvtt((side, side), [(x, y, x + 0.4, y, x + 0.4, y + 0.4, x, y + 0.4, x, y) for x, y in trunks])


def grid_of(plan):
    from skimage.draw import line

    costs = np.ones([int(feet / CELL) + 1 for feet in plan.bounds[2:]])
    for ends in (np.array(plan.walls) / CELL).astype(int).tolist():
        costs[line(*ends)] = 1e6
    return costs


def compare(name, data, step, offset):
    """Journeys are between points `offset` into a lattice of `step` feet, where the floor is open."""
    from skimage.graph import route_through_array

    plan, dice = read_map(data, name).map, random.Random(1)
    drawing, costs = timed(grid_of, plan)
    last, scene = int(plan.bounds[2] // step) - 1, Scene(plan)

    def place(column, row):
        return column * step + offset, row * step + offset

    def both(scene, start, goal):
        ours, path = timed(find_path, scene, start, goal)
        cells = [[int(feet / CELL) for feet in end] for end in (start, goal)]
        return path and (ours, timed(route_through_array, costs, *cells)[0])

    journeys = [(place(1, 1), place(last - 1, last - 1))]
    firsts = [both(scene := Scene(plan), *journeys[0]) for _ in range(3)]
    first, peer = (statistics.median(times) for times in zip(*firsts, strict=True))
    journeys += [(place(1, dice.randint(1, last)), place(last - 1, dice.randint(1, last))) for _ in range(10)]
    pairs = [pair for journey in journeys[1:] if (pair := both(scene, *journey))]
    later, peer_later = (statistics.mean(times) for times in zip(*pairs, strict=True))

    middles = [(dice.randint(1, last - 4), dice.randint(1, last - 4)) for _ in range(9)]
    scene, further = Scene(plan), math.ceil(60 / step)
    short = [timed(find_path, scene, place(x, y), place(x + further, y + further))[0] for x, y in middles]
    ways_in = [timed(approaches, scene, place(x, y), 60)[0] for x, y in middles]
    given = msgspec.msgpack.encode((plan, journeys))
    memory = int(subprocess.run([sys.executable, "-c", MEMORY], input=given, capture_output=True).stdout)
    print(
        f"{name}, {len(plan.walls):,} segments: first {first:.0f} ms against {peer:.0f}, {first / peer:.2f}x "
        f"its time (goal: at most 3x), or {first / (peer + drawing):.2f}x with its drawing of the grid; "
        f"{len(pairs)} later ones {later:.0f} ms against {peer_later:.0f}, {peer_later / later:.1f}x faster "
        f"(goal: 2x); a short one {statistics.median(short):.0f} ms; "
        f"approaches {statistics.median(ways_in):.0f} ms; "
        f"{memory} MB (goal: under 400)",
        flush=True,
    )


def main():
    plan = load_map("orc-shrine").map
    find_path(scene_of(plain_rooms(2)), (5, 5), (55, 55))
    times = [timed(find_path, Scene(plan), plan.start, room.middle)[0] for room in plan.rooms.values()]
    print(f"The shrine: a first path to each room takes {statistics.mean(times):.1f} ms")
    for side in (40, 110, 223):
        compare(f"{side * side:,} rooms", plain_rooms(side), 30, 15)
    for count in (20_000, 199_000):
        compare("Caverns", caverns(count), 60, 0)
        compare("Dense caves", caves(count), 15, 0)
    for side in (400, 707):
        compare("Woods", woods(side), 30, 15)


if __name__ == "__main__":
    main()
