import math

import msgspec
import pytest
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.map import Door, Doors, Edits
from tenfoot.sight.fog import reveal
from tenfoot.sight.light import Viewer, look
from tenfoot.sight.paths import find_path
from tests.sight.maps import scene_of, tsv, uvtt, watabou
from tests.sight.test_fog import seen_from, wander

ROCK = tsv("SU F . F F", "F F . F F")
WAVY = [part for n in range(41) for part in (5 + 0.08 * math.sin(1.3 * n), n / 5)]
# The map, where the DM taps, a point on each side, and where the party may wander.
WALLS = {
    "thin": (uvtt((10, 8), walls=[(5, 0, 5, 8)]), (24, 13), (10, 13), (40, 13), (2.5, 2.5, 22, 37)),
    "slanted": (uvtt((10, 8), walls=[(5, 0, 7, 8)]), (29, 18), (10, 20), (45, 15), (2.5, 2.5, 24, 37)),
    "wavy": (uvtt((10, 8), walls=[WAVY]), (25, 18), (10, 18), (40, 18), (2.5, 2.5, 22, 37)),
    "double": (
        uvtt((10, 8), walls=[(5, 0, 5, 8), (5.4, 0, 5.4, 8)]),
        *((24, 13), (10, 13), (40, 13), (2.5, 2.5, 22, 37)),
    ),
    "rock": (ROCK, (19, 8), (5, 8), (45, 8), (2.5, 2.5, 18, 18)),
    "from inside the rock": (ROCK, (27, 8), (5, 8), (45, 8), (2.5, 2.5, 18, 18)),
    "a corridor's end": (
        watabou([(1, -2, 5, 5), (7, 1, 6, 1)], [(0, 0, 1, 0, 0)]),
        *((30, 8.5), (15, 7.5), (55, 7.5), (7.5, -7.5, 27.5, 12.5)),
    ),
    "a rotunda": (
        watabou([(1, -2, 5, 5, True), (7, -2, 3, 5)], [(0, 0, 1, 0, 0)]),
        *((30, 2.5), (15, 2.5), (45, 2.5), (10, -5, 25, 10)),
    ),
}


def with_door(data, at, **flags):
    return scene_of(data, Edits(doors={"new": replace(scene_of(data).door_at(at), **flags)}))


@pytest.mark.parametrize("kind", WALLS)
def test_a_door_cuts_its_own_gap(kind):
    data, tap, here, there, _ = WALLS[kind]
    scene, opened = with_door(data, tap), Doors(open=frozenset({"new"}))
    assert find_path(scene_of(data), here, there) is None
    assert find_path(scene, here, there, barred=["new"]) is None
    path = find_path(scene, here, there)
    assert [passing.key for passing in path.passes if passing.kind == "door"] == ["new"]
    assert all(scene.on_floor(path.at(feet)) for feet in range(int(path.feet)))
    views = [look(scene, doors, [Viewer(here)], ambient="bright") for doors in (Doors(), opened)]
    assert [view.shows(there) for view in views] == [False, True]
    assert len({door for tile in seen_from(scene, here).tiles.values() for door in tile.doors}) == 1


@pytest.mark.parametrize("kind", WALLS)
def test_an_unfound_secret_door_changes_no_byte_of_the_players_map(kind):
    data, tap, _, _, box = WALLS[kind]
    plain, secret = scene_of(data), with_door(data, tap, secret=True)
    for seed in range(4):
        for one, other in zip(wander(plain, box, seed), wander(secret, box, seed), strict=True):
            assert msgspec.json.encode(one) == msgspec.json.encode(other)
    everything = (((-99, -99), (99, -99), (99, 99), (-99, 99)),)
    assert reveal(plain, {}, everything) == reveal(secret, {}, everything)


def test_a_door_given_by_one_face_digs_a_walled_passage():
    scene = scene_of(ROCK, Edits(doors={"new": Door("New", (20, 5, 20, 10))}))
    assert find_path(scene, (5, 7), (45, 7)).feet == 40
    assert not scene.clear_between(Doors(open=frozenset({"new"})), (25, 7), (25, 15))


def test_a_door_in_a_sharp_corner_leaves_the_other_wall_whole():
    data = uvtt(walls=[(5, 5, 15, 5, 10, 10, 5, 5)])
    scene = with_door(data, (26, 24))
    assert not scene.clear_between(Doors(open=frozenset({"new"})), (29, 27), (26, 30))


def test_a_door_goes_into_a_mended_wall():
    walls = ((50, 0, 50, 100),)
    door = scene_of(uvtt(), Edits(walls=walls)).door_at((50, 33), 10)
    assert door == Door("Door 1", (50, 30, 50, 40))
    assert find_path(scene_of(uvtt(), Edits(walls=walls, doors={"new": door})), (10, 35), (90, 35)).feet == 80


@pytest.mark.parametrize(
    ("data", "at", "width", "words"),
    [
        (uvtt(), (50, 50), 5, "no wall"),
        (uvtt(), (0, 50), 5, "lead nowhere"),
        (tsv("SU . . F"), (10, 5), 5, "lead nowhere"),
        (ROCK, (20, 5), 0, "2 to 30 ft"),
        (ROCK, (20, 5), float("nan"), "2 to 30 ft"),
        (uvtt(walls=[(5, 5, 5, 5.5)]), (25, 26), 5, "no room"),
        (uvtt(walls=[(5, 0, 5, 20)], doors=[(5, 2, 5, 3)]), (25, 12), 5, "already"),
    ],
)
def test_a_door_that_cannot_be_put_in_is_refused(data, at, width, words):
    with pytest.raises(Refused, match=words):
        scene_of(data).door_at(at, width)
