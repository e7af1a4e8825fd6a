"""Light against shapely shadow polygons, and the map's share of one move."""

import random
import statistics
import time

import msgspec

from tenfoot.files.maps import read_map
from tenfoot.model.map import Doors, Lamp, Map
from tenfoot.sight.fog import explore, player_map
from tenfoot.sight.light import Viewer, look, visible_area
from tenfoot.sight.paths import find_path
from tenfoot.sight.scene import Scene
from tests.sight.maps import caves, rooms, scene_of, shadowed

SHUT = Doors()


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return 1000 * (time.process_time() - start), result


def somewhere(scene, dice):
    return scene.off_walls(
        (dice.uniform(5, scene.map.bounds[2] - 5), dice.uniform(5, scene.map.bounds[3] - 5)), 0.5
    )


def against_shadows(name, data, goal):
    scene, dice = scene_of(data), random.Random(1)
    ours = theirs = worst = 0
    for _ in range(10):
        lights = [(somewhere(scene, dice), radius, None) for radius in (40, 40, 40, 40, 60, 60)]
        for light in [*lights, (somewhere(scene, dice), 120, dice.uniform(0, 360))]:
            our_time, area = timed(visible_area, scene, SHUT, *light)
            their_time, expected = timed(shadowed, scene.tree, *light)
            ours, theirs = ours + our_time / 10, theirs + their_time / 10
            worst = max(worst, abs(area.area / expected.area - 1))
    print(
        f"Six lights and a cone, {name}, {len(scene.segments):,} segments: "
        f"{ours:.1f} ms against {theirs:.0f} ms, "
        f"{theirs / ours:.1f}x (goal {goal}x); areas differ by {worst:.3%} at most (goal 0.1%)"
    )


def whole_look(scene, at):
    view = look(scene, SHUT, [Viewer(at)] * 4, [Lamp(at, 20, 40)])
    return view, view.bright


def one_move():
    plan, dice, explored = read_map(rooms(8500, lights=350), "rooms").map, random.Random(2), {}
    saved = msgspec.msgpack.encode(plan)
    opening, scene = timed(lambda: Scene(msgspec.msgpack.decode(saved, type=Map)))
    for x in range(15, int(plan.bounds[2]) - 90, 30):
        for y in range(15, int(plan.bounds[3]), 30):
            view = look(scene, SHUT, [Viewer((x, y))], [Lamp((x, y), 20, 40)])
            explored = explore(scene, explored, view.seen)
    player_map(scene, SHUT, explored, view)

    at, times = (400.0, 400.0), {"path": [], "look": [], "explore": [], "players' map": []}
    while len(times["path"]) < 60:
        walking, path = timed(
            find_path, scene, at, (at[0] + dice.uniform(-40, 40), at[1] + dice.uniform(-40, 40))
        )
        if path:
            at = path.points[-1]
            looking, (view, _) = timed(whole_look, scene, at)
            adding, explored = timed(explore, scene, explored, view.seen)
            clipping, _ = timed(player_map, scene, SHUT, explored, view)
            for taken, ms in zip(times.values(), (walking, looking, adding, clipping), strict=True):
                taken.append(ms)
    parts = ", ".join(f"{name} {statistics.median(taken):.1f}" for name, taken in times.items())
    print(f"A move among {len(plan.walls):,} walls and {len(plan.lights)} lights, median ms: {parts}")
    print(f"Explored: {len(explored)} tiles, {sum(map(len, explored.values())) // 1000} kB")
    cold, _ = timed(player_map, Scene(plan), SHUT, explored, view)
    print(f"In a new process: the scene is ready in {opening:.0f} ms; every tile clipped in {cold:.0f} ms")


def main():
    against_shadows("rooms", rooms(20_000), 4)
    against_shadows("dense caves", caves(20_000), 20)
    one_move()


if __name__ == "__main__":
    main()
