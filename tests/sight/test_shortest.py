import cmath
import math
import random
import tracemalloc
from itertools import combinations, pairwise, product

import numpy as np
import pytest
import shapely
from pytest import approx

from tenfoot.model.map import Doors, Edits
from tenfoot.sight.paths import approaches, find_path
from tenfoot.sight.scene import Scene
from tenfoot.sight.shortest import Journey
from tenfoot.sight.strip import Strip
from tests.sight.maps import (
    caves,
    plain_rooms,
    rooms,
    scene_of,
    shortest_by_brute_force,
    tangle,
    tsv,
    uvtt,
    woods,
)
from tests.sight.test_fog import PAIRS
from tests.sight.test_paths import patch


def cells(seed):
    dice = random.Random(seed)
    return tsv(*(" ".join(dice.choice("FFF.") for _ in range(9)) for _ in range(9)))


def places_on(scene, count, seed=1):
    """Half are on the grid, where corners line up with them."""
    dice, (west, north, east, south), places = random.Random(seed), scene.map.bounds, set()
    while len(places) < count:
        at = dice.uniform(west, east), dice.uniform(north, south)
        at = (at[0] // 2.5 * 2.5, at[1] // 2.5 * 2.5) if len(places) % 2 else at
        if scene.on_floor(at) and scene.off_walls(at, 0.6) == at:
            places.add(at)
    return sorted(places)


def check_against_brute_force(scene, places):
    exact, opened = shortest_by_brute_force(scene, places), Doors(open=frozenset(scene.map.doors))
    for one, other in combinations(range(len(places)), 2):
        if exact[one, other] == math.inf:
            assert find_path(scene, places[one], places[other]) is None
        else:
            path = find_path(scene, places[one], places[other])
            assert path.feet == approx(exact[one, other], rel=0.02)
            assert (path.points[0], path.points[-1]) == (places[one], places[other])
            assert all(scene.clear_between(opened, *leg) for leg in pairwise(path.points))


@pytest.mark.parametrize(
    "data",
    [rooms(100), plain_rooms(4), caves(200), tangle(1, 14), cells(1)],
    ids=["pillars", "rooms", "caves", "crossing", "cells"],
)
def test_a_path_is_within_two_percent_of_the_shortest(data):
    scene = scene_of(data)
    check_against_brute_force(scene, places_on(scene, 10))


@pytest.mark.parametrize(("gap", "passable"), [(0, False), (1e-7, False), (0.5, False), (0.7, True)])
def test_a_crack_is_no_way_through_but_a_gap_is(gap, passable):
    """Several walls end short of one long slanting wall, each by a little more than the last."""
    ends = [(x, 2 + x / 10 + gap / 5 * share) for x, share in [(5, 0.9), (10, 1), (15, 0.95)]]
    scene = scene_of(uvtt(walls=[(0, 2, 20, 4), *((x, y, x, 20) for x, y in ends)]))
    assert bool(find_path(scene, (10, 60), (90, 60))) == passable


def test_no_way_leads_round_the_outside_of_the_map():
    scene = scene_of(uvtt(walls=[(10, 0, 10, 20)], doors=[(4, 0, 5, 0), (15, 0, 16, 0)]))
    assert find_path(scene, (10, 10), (90, 10)) is None


def test_a_way_far_round_is_found_on_a_map_that_is_searched_in_parts():
    mended = Edits(walls=((300, 0, 300, 870),))
    path = find_path(scene_of(plain_rooms(30), mended), (285, 15), (315, 15))
    assert 2 * 855 < path.feet < 2.3 * 855


def test_a_path_is_the_same_whatever_was_asked_before():
    data = plain_rooms(24)
    fresh, used = scene_of(data), scene_of(data)
    assert find_path(used, (5, 5), (715, 715))
    for x, y in places_on(fresh, 8):
        ends = (x, y), (min(x + 90, 715), min(y + 60, 715))
        assert find_path(fresh, *ends) == find_path(used, *ends)


def test_a_long_way_through_a_wood_is_within_two_percent_of_the_shortest():
    dice = random.Random(1)
    trunks = [(dice.uniform(5, 295), dice.uniform(1, 8)) for _ in range(14)]
    scene = scene_of(uvtt((300, 10), [(x, y, x + 1, y, x, y + 1.5, x, y) for x, y in trunks]))
    check_against_brute_force(scene, [(5, 12), (5, 33), (1490, 21), (1495, 40)])


def test_the_joints_in_a_wall_do_not_sway_a_long_way():
    """A secret door leaves two."""
    dice = random.Random(2)
    walls = [(x, y, x + 9, y) for x in range(5, 285, 12) for y in [dice.uniform(1, 19) for _ in range(3)]]
    walls += [(x + 9, y, x + 9, y + 2) for x, y, _, _ in walls]
    jointed = [(a, b, (2 * a + c) / 3, (2 * b + d) / 3, c, d) for a, b, c, d in walls]
    plain, secret = (scene_of(uvtt((300, 22), each)) for each in (walls, jointed))
    for _ in range(10):
        ends = (5, dice.uniform(5, 95)), (1490, dice.uniform(5, 95))
        assert find_path(plain, *ends).feet == approx(find_path(secret, *ends).feet, abs=1e-4)


def test_the_largest_map_is_crossed():
    scene = scene_of(uvtt((2000, 2000), walls=[(1000, 0, 1000, 1990)]))
    assert find_path(scene, (10, 10), (9990, 10)).feet == approx(2 * math.hypot(4990, 9940), abs=2)


def test_difficult_ground_is_crossed_at_the_best_angle():
    path = find_path(scene_of(uvtt(), Edits(difficult=(patch(40, 0, 60, 100),))), (10, 10), (90, 90))
    best = min(2 * math.hypot(30, 40 - n / 10) + 2 * math.hypot(20, n / 5) for n in range(400))
    assert path.cost == approx(best, rel=0.01)


def test_difficult_ground_is_crossed_between_two_corners():
    data = uvtt(walls=[(4, 0, 4, 4), (16, 20, 16, 16)])
    path = find_path(scene_of(data, Edits(difficult=(patch(40, 0, 60, 100),))), (10, 5), (90, 95))
    best = min(2 * math.hypot(20, 30 - n / 10) + 2 * math.hypot(20, n / 5) for n in range(300))
    assert path.cost == approx(best + 2 * math.hypot(10, 15), rel=0.01)


@pytest.mark.parametrize("kind", PAIRS)
def test_no_way_depends_on_what_is_behind_a_secret_door(kind):
    plain, secret, (west, north, east, south) = PAIRS[kind]()
    dice, barred = random.Random(1), secret.disguised(Doors())
    places = [(dice.uniform(west, east), dice.uniform(north, south)) for _ in range(4)]
    for start, goal in combinations(places, 2):
        assert find_path(plain, start, goal).points == find_path(secret, start, goal, barred).points
    for feet in (10, 60):
        ways = approaches(plain, places[0], feet), approaches(secret, places[0], feet, barred)
        assert [way.path.points for way in ways[0]] == [way.path.points for way in ways[1]]


def test_a_tie_between_two_ways_is_not_settled_by_a_secret_room():
    ring = ["SU F F F F", "F . . . F", "F . . . F", "F . . . F", "F F F F F"]
    plain = scene_of(tsv(*ring))
    for row in (1, 2, 3):
        for secret in ("F DSL F . F", "F . F DSL F", "F . . . F DSL F F"):
            scene = scene_of(tsv(*ring[:row], secret, *ring[row + 1 :]))
            for ends in combinations([(5, 5), (45, 45), (5, 45), (45, 5), (25, 5), (25, 45)], 2):
                assert find_path(scene, *ends, ["door-1"]).points == find_path(plain, *ends).points


@pytest.mark.parametrize(
    "data",
    [rooms(200), plain_rooms(5), caves(800), tangle(1, 14), cells(1), cells(2)],
    ids=["pillars", "rooms", "caves", "crossing", "cells", "other cells"],
)
def test_a_way_in_is_a_shortest_way_and_passes_no_wall(data):
    scene = scene_of(data)
    opened = Doors(open=frozenset(scene.map.doors))
    for at, feet in product(places_on(scene, 8), (10, 30, 60)):
        for way in approaches(scene, at, feet):
            assert way.path.points[0] == scene.off_walls(at, 0.3) and way.path.feet <= feet
            assert all(scene.clear_between(opened, *leg) for leg in pairwise(way.path.points))
            assert find_path(scene, at, way.path.points[-1]).feet == approx(way.path.feet, rel=0.02, abs=0.5)


def test_the_ways_in_are_the_same_whatever_was_asked_before():
    data = rooms(4000)
    used = scene_of(data)
    assert find_path(used, (5, 5), (535, 535))
    for at in places_on(used, 6):
        assert approaches(scene_of(data), at, 60) == approaches(used, at, 60)


@pytest.mark.parametrize("data", [caves(16_000), rooms(6000)], ids=["caves", "pillars"])
def test_a_long_way_is_the_same_on_a_strip_of_the_map_as_on_the_whole(data):
    plan = scene_of(data).map
    whole = Scene(plan)
    Journey(whole, (15, 15), (15, 15), frozenset(), frozenset()).ways(Strip(0, 1, 9000, 9000))
    journeys = [ends for ends in combinations(places_on(whole, 8), 2) if math.dist(*ends) > 200]
    assert len(journeys) > 3
    for ends in journeys[:8]:
        assert find_path(Scene(plan), *ends) == find_path(whole, *ends)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_way_past_ragged_rocks_is_within_two_percent_of_the_shortest(seed):
    dice, rocks = random.Random(seed), []
    for n in range(9):
        centre = complex(6 + 5 * n, dice.uniform(6, 10))
        ring = [centre + cmath.rect(dice.uniform(1.7, 2.2), k * math.pi / 7) for k in range(14)]
        rocks.append([part for z in [*ring, ring[0]] for part in (z.real, z.imag)])
    check_against_brute_force(scene_of(uvtt((54, 16), rocks)), [(5, 30), (5, 45), (265, 35), (265, 50)])


def test_a_shorter_way_well_off_the_straight_line_is_found():
    """Baffles make the direct way wind. Going round them all, 60 ft to one side, is shorter."""
    baffles = [(x, 88 + x % 4 * 5.5, x, 101 + x % 4 * 5.5) for x in range(80, 120, 2)]
    far_off = [(x, y, x + 1, y) for x in range(0, 200, 2) for y in range(150, 200, 2)]
    path = find_path(scene_of(uvtt((200, 200), baffles + far_off)), (250, 500), (750, 500))
    assert path.feet == approx(math.hypot(150, 60) + 180 + math.hypot(170, 60), abs=1)


@pytest.mark.parametrize(
    "data, at, feet",
    [(caves(20_000), (15, 15), 200), (plain_rooms(60), (915, 915), 800), (woods(130), (325, 325), 300)],
    ids=["caves", "rooms", "woods"],
)
def test_distant_ways_in_among_many_walls_are_true_ways_and_take_little_memory(data, at, feet):
    scene = scene_of(data)
    tracemalloc.start()
    try:
        ways, (_, peak) = approaches(scene, at, feet), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert ways and peak < 150e6
    for way in ways:
        assert way.path.feet == approx(feet)
        assert all(scene.clear_between(Doors(), *leg) for leg in pairwise(way.path.points))
        assert find_path(scene, at, way.path.points[-1]).feet == approx(feet, rel=0.02)


def warren(*tunnels):
    """The walls of a chamber at (200, 200) ft, and of 5 ft tunnels. Their bends are in squares from there."""
    floor = shapely.union_all(
        [shapely.box(-2, -2, 2, 2)]
        + [
            shapely.LineString([(0, 0), *bends]).buffer(0.5, cap_style="square", join_style="mitre")
            for bends in tunnels
        ]
    )
    return [(shapely.get_coordinates(ring) + 40).ravel().tolist() for ring in shapely.get_rings(floor)]


def among_many_walls(walls):
    """Sealed boulders lie wherever they fit within 100 ft, in the rock."""
    floor = shapely.Polygon(np.reshape(walls[0], (-1, 2))).buffer(0.5)
    spots = [complex(x, y) / 2 for x in range(40, 120) for y in range(40, 120)]
    spots = [z for z in spots if not shapely.contains_xy(floor, z.real, z.imag)]
    boulders = [(z.real, z.imag, z.real + 0.2, z.imag, z.real, z.imag + 0.2, z.real, z.imag) for z in spots]
    return scene_of(uvtt((80, 80), walls + boulders))


EAST = [(35, 0)]
WINDING = [(-9, 0), (-9, -3), (-4, -3), (-4, -5), (-9, -5), (-9, -7), (-4, -7), (-4, -9), (-9, -9)]


@pytest.mark.parametrize(
    "tunnels, directions",
    [
        ([EAST, WINDING], ["east", "north-west"]),
        ([WINDING], ["north-west"]),
        ([EAST, WINDING[:3]], ["east"]),
        ([EAST, WINDING, [(-16, 0)], [(-6, 0), (-6, 9)]], ["east", "north-west"]),
        ([EAST, [(0, 3), (35, 3)]], ["east", "east"]),
        ([EAST, [(12, 0), (12, 30)], [(12, 0), (12, -30)]], ["east"]),
        ([EAST, [*WINDING, (-9, -11), (4, -11), (4, 0)]], ["east", "north-west"]),
    ],
    ids=["winding", "only winding", "dead end", "among dead ends", "side by side", "fork", "loop"],
)
def test_every_way_in_is_found_among_very_many_walls(tunnels, directions):
    walls = warren(*tunnels)
    for scene in (scene_of(uvtt((80, 80), walls)), among_many_walls(walls)):
        ways = approaches(scene, (200, 200), 110)
        assert [way.direction for way in ways] == directions
        assert [way.path.feet for way in ways] == approx([110] * len(ways))


def test_a_small_place_among_very_many_walls_gives_its_longest_way():
    (way,) = approaches(among_many_walls(warren([(9, 0)], WINDING[:3])), (200, 200), 110)
    assert way.path.feet == approx(math.hypot(42.5, 2.5) + 10 + math.hypot(25, 5), abs=3)


def clear_of_walls(scene, path):
    return all(scene.clear_between(Doors(), *leg) for leg in pairwise(path.points))


@pytest.mark.parametrize("goal", [(990, 20), (520, 20), (990, 700)])
def test_a_long_detour_through_a_wood_is_near_the_shortest_and_takes_little_memory(goal):
    scene = scene_of(woods(200), Edits(walls=((500, 0, 500, 900),)))
    tracemalloc.start()
    try:
        path, (_, peak) = find_path(scene, (480, 20), goal), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    treeless = math.dist((480, 20), (500, 900)) + math.dist((500, 900), goal)
    assert treeless < path.feet < 1.02 * treeless
    assert clear_of_walls(scene, path) and peak < 12e6


@pytest.mark.parametrize("gap", [None, 30, 150])
@pytest.mark.parametrize("rails", [False, True])
def test_a_palisade_of_trunks_stops_a_way_through_a_wood(gap, rails):
    """Its posts are a crack apart, or have rails between. One is missing, so many feet down."""
    posts = [
        (60, y, 60, y + 1) if rails and y % 2 else (60, y, 60.9, y, 60.9, y + 0.95, 60, y + 0.95, 60, y)
        for y in range(120)
        if 5 * y != gap
    ]
    dice = random.Random(1)
    trunks = [(dice.uniform(1, 56) + dice.choice((0, 62)), dice.uniform(1, 119)) for _ in range(400)]
    trunks = [(x, y, x + 0.4, y, x, y + 0.4, x, y) for x, y in trunks]
    scene = scene_of(uvtt((120, 120), posts + trunks), Edits(walls=((200, 0, 200, 200),)))
    path = find_path(scene, (2, 10), (598, 10))
    if gap is None:
        assert path is None
    else:
        treeless = shapely.LineString([(2, 10), (200, 200), (300, gap + 5), (598, 10)]).length
        assert treeless < path.feet < 1.02 * treeless and clear_of_walls(scene, path)


def test_a_way_through_a_wood_is_the_same_whatever_was_asked_before():
    data, mended = woods(130), Edits(walls=((300, 0, 300, 500),), difficult=(patch(400, 100, 450, 400),))
    whole = scene_of(data, mended)
    Journey(whole, (15, 15), (15, 15), frozenset(), frozenset()).ways(Strip(0, 1, 9000, 9000))
    for ends in combinations(places_on(whole, 5), 2):
        assert find_path(scene_of(data, mended), *ends).points == find_path(whole, *ends).points
