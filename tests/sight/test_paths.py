import math

import pytest
from pytest import approx

from tenfoot.files.maps import load_map
from tenfoot.model.contents import Hazard
from tenfoot.model.map import Edits, Spot
from tenfoot.sight.paths import Path, approaches, find_path, path_to_door, survey
from tenfoot.sight.scene import Scene
from tests.sight.maps import scene_of, tsv, uvtt


@pytest.fixture(scope="module")
def shrine():
    return Scene(load_map("orc-shrine").map)


def patch(west, north, east, south):
    return (((west, north), (east, north), (east, south), (west, south)),)


def test_open_floor_is_crossed_in_a_straight_line():
    path = find_path(scene_of(uvtt()), (10, 10), (40, 50))
    assert (path.points, path.feet, path.at(25), path.at(99)) == (
        ((10, 10), (40, 50)),
        50,
        (25, 30),
        (40, 50),
    )


def test_the_way_round_a_wall_is_close_to_the_shortest():
    path = find_path(scene_of(uvtt(walls=[(10, 0, 10, 10)])), (20, 10), (80, 10))
    assert 100 < path.feet < 105


def test_a_door_with_a_wall_drawn_over_it_stops_walking_only_while_barred():
    scene = scene_of(uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=[(5, 2, 5, 3)]))
    assert find_path(scene, (10, 12.5), (40, 12.5), barred=["door-1"]) is None
    path = find_path(scene, (10, 12.5), (40, 12.5))
    assert [(passing.feet, passing.key) for passing in path.passes] == [(15, "door-1")]


def test_a_narrow_door_off_the_grid_can_be_passed():
    scene = scene_of(uvtt(walls=[(10.2, 0, 10.2, 20)], doors=[(10.2, 7.1, 10.2, 7.4)]))
    assert [passing.key for passing in find_path(scene, (10, 80), (90, 80)).passes] == ["door-1"]


def test_a_diagonal_corridor_is_followed():
    scene = scene_of(uvtt(walls=[(0, 1.1, 10, 8.1, 0, 15.1), (1, 0.9, 11.3, 8.1, 1, 15.3)]))
    assert find_path(scene, (7, 8), (7, 73)).feet == approx(2 * math.hypot(44, 32.5), rel=0.05)


def test_a_mended_gap_is_no_way_through():
    data = uvtt(walls=[(10, 0, 10, 9), (10, 10, 10, 20)])
    assert find_path(scene_of(data), (10, 10), (90, 10))
    assert find_path(scene_of(data, Edits(walls=((50, 44, 50, 51),))), (10, 10), (90, 10)) is None


def test_rock_cannot_be_walked_to(shrine):
    assert find_path(shrine, (75, 95), (40, 20)) is None


def test_a_sealed_place_on_a_vast_map_is_soon_known_to_be_out_of_reach():
    scene = scene_of(uvtt((2000, 2000), walls=[(10, 10, 14, 10, 14, 14, 10, 14, 10, 10)]))
    assert find_path(scene, (10, 10), (60, 60)) is None


def test_difficult_ground_costs_double_and_overlaps_count_once():
    edits = Edits(difficult=(patch(20, 0, 40, 10), patch(30, 0, 45, 10)))
    path = find_path(scene_of(tsv("SU F F F F F F"), edits), (5, 5), (65, 5))
    assert (path.feet, path.cost, path.difficult) == (60, 85, ((15, 40),))
    assert [path.feet_for(movement) for movement in (10, 25, 65, 70, 999)] == [10, 20, 40, 45, 60]


def test_difficult_ground_is_skirted_when_that_is_quicker():
    path = find_path(scene_of(uvtt(), Edits(difficult=(patch(30, 45, 70, 55),))), (10, 50), (90, 50))
    assert path.cost == approx(40 + 2 * math.hypot(20, 5), rel=0.04)


def test_hazards_doors_and_rooms_are_listed_in_the_order_met(shrine):
    path = find_path(shrine, (115, 50), (115, 85))
    met = [(passing.key, passing.feet) for passing in path.passes]
    assert met == [("room-10", 0), ("covered-pit", 11.25), ("ossuary-door", 25), ("room-7", 25)]


def test_a_known_hazard_is_walked_round():
    scene = scene_of(uvtt(), Edits(hazards={"pit": Hazard("Pit")}, spots={"pit": Spot((50, 50), 10)}))
    assert find_path(scene, (10, 50), (90, 50)).passes
    assert not find_path(scene, (10, 50), (90, 50), avoid=["pit"]).passes


def test_going_to_a_door_stops_on_the_near_side(shrine):
    assert path_to_door(shrine, (75, 95), "sanctum-door").points[-1] == (115, 37)


def test_a_dead_end_has_one_approach_however_it_forks_further_off():
    (way,) = approaches(
        scene_of(tsv("F " * 9, *[". . . . F"] * 2, ". . . F F F", ". . . F SU F")), (5, 5), 60
    )
    assert way.path.feet == approx(60)


def test_a_crossroads_has_four_approaches():
    arm = ". " * 8 + "F"
    scene = scene_of(tsv(*[arm] * 8, "F " * 8 + "SU" + " F" * 8, *[arm] * 8))
    ways = approaches(scene, (5, 5), 60)
    assert [way.direction for way in ways] == ["north", "east", "south", "west"]
    assert [way.path.feet for way in ways] == approx([60] * 4)


@pytest.mark.parametrize("at", [(100, 100), (90, 108), (108, 89), (101, 93)])
@pytest.mark.parametrize("doorways", [1, 2])
def test_a_room_in_open_ground_has_one_approach_for_each_doorway(at, doorways):
    walls = [(20, 17, 23, 17, 23, 23, 20, 23), (19, 17, 17, 17, 17, 23, 19 if doorways == 2 else 20, 23)]
    assert len(approaches(scene_of(uvtt((40, 40), walls)), at, 60)) == doorways


def test_a_narrow_slanting_passage_is_an_approach_at_each_end():
    scene = scene_of(uvtt((100, 40), walls=[(0, 0, 100, 30), (0, 0.2, 100, 30.2)]))
    assert [way.direction for way in approaches(scene, (250, 75.5), 60)] == ["east", "west"]


def test_a_way_in_is_the_one_that_is_quickest_over_difficult_ground():
    scene = scene_of(uvtt((60, 60)), Edits(difficult=(patch(160, 147, 195, 153),)))
    for way in approaches(scene, (150, 150), 60):
        assert find_path(scene, (150, 150), way.path.points[-1]).feet == approx(60, abs=0.05)


def test_a_barred_door_is_no_approach():
    scene = scene_of(tsv("F " * 7 + "DL SU" + " F" * 8))
    assert [way.direction for way in approaches(scene, (5, 5), 60)] == ["east", "west"]
    assert [way.direction for way in approaches(scene, (5, 5), 60, ["door-1"])] == ["east"]


def test_open_ground_can_be_approached_from_all_round():
    assert len(approaches(scene_of(uvtt((60, 60))), (150, 150), 60)) == 8


def test_a_small_place_gives_its_longest_way():
    (way,) = approaches(scene_of(tsv("SU F F")), (5, 5), 60)
    assert way.direction == "east" and 20 < way.path.feet < 25


def test_a_room_is_found_with_its_real_area(shrine):
    key, room = shrine.room_at((162, 20))
    assert (key, room.area) == ("room-8", 55 * 30 + 5 * 20)
    assert shrine.room_at((40, 50))[1].area == 20 * 10
    assert shrine.room_at((40, 20)) is None


def test_a_map_with_no_rooms_gives_the_enclosed_area():
    scene = scene_of(uvtt((10, 5), walls=[(4, 0, 4, 5)], doors=[(4, 2, 4, 3)]))
    assert scene.room_at((5, 5))[1].area == 500
    assert scene.room_at((45, 5))[1].area == 750
    assert scene.room_at((5, 5))[0] == scene.room_at((15, 20))[0]


@pytest.mark.parametrize("hair", [7e-15, 1e-9, 1e-4])
def test_a_rounding_error_is_no_journey(shrine, hair):
    here, there = (75, 50), (75, 50 + hair)
    assert find_path(shrine, here, there) == survey(shrine, [here, there]) == Path((here,), 0)
    assert survey(shrine, [here, there, (80, 50)]).points == (here, (80, 50))
