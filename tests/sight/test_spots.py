from itertools import product

import pytest
from pytest import approx

from tenfoot.model.map import Edits, Spot
from tenfoot.sight.paths import find_path, survey
from tenfoot.sight.spots import centred
from tests.sight.maps import scene_of, tsv, uvtt

CORRIDOR = tsv("SU F F F F F F")
ACROSS = (0.4, 2.5, 5, 7.5, 9.6)


def trapped(data, at, size=5):
    return scene_of(data, Edits(spots={"pit": Spot(at, size)}))


def met(path):
    return [passing.feet for passing in path.passes if passing.kind == "hazard"]


@pytest.mark.parametrize(("y", "size"), [(0.5, 5), (2.5, 5), (5, 5), (7.5, 5), (2, 1)])
def test_no_route_along_a_corridor_misses_its_trap(y, size):
    scene = trapped(CORRIDOR, (35, y), size)
    for start, end in product(ACROSS, ACROSS):
        assert met(find_path(scene, (5, start), (65, end))) == [approx(30 - size / 2, abs=1)]


@pytest.mark.parametrize("at", [(32.5, 2.5), (37.5, 2.5), (35, 5), (37.5, 7.5)])
def test_cutting_the_corner_does_not_miss_a_trap_at_the_bend(at):
    assert met(find_path(trapped(tsv("SU F F F", ". . . F", ". . . F"), at), (5, 9), (31, 28)))


def test_a_trap_is_not_met_by_stopping_short_or_walking_away():
    scene = trapped(CORRIDOR, (35, 2.5))
    assert not met(find_path(scene, (5, 5), (31, 5))) and not met(find_path(scene, (31, 5), (5, 5)))


def test_in_the_open_a_party_is_a_square_wide():
    scene = trapped(uvtt(), (50, 50))
    assert [bool(met(survey(scene, [(10, y), (90, y)]))) for y in (50, 54, 55, 60)] == [
        True,
        True,
        False,
        False,
    ]


def test_a_trap_is_never_met_through_a_wall_or_a_door():
    scene = trapped(uvtt(walls=[(0, 10, 20, 10)], doors=[(9, 10, 11, 10)]), (50, 49))
    assert not met(survey(scene, [(10, 50.5), (90, 50.5)]))
    assert met(survey(scene, [(50, 70), (50, 30)])) == [approx(20)]


def test_a_known_trap_is_edged_past_unless_it_fills_the_corridor():
    assert not met(find_path(trapped(CORRIDOR, (35, 2.5)), (5, 2), (65, 2), avoid=["pit"]))
    assert met(find_path(trapped(CORRIDOR, (35, 5), 10), (5, 2), (65, 2), avoid=["pit"]))


def test_a_spot_is_centred_across_a_corridor_but_left_alone_in_a_room():
    assert [centred(scene_of(CORRIDOR), (33, y)) for y in (0, 1, 8)] == [(33, 5)] * 3
    assert centred(scene_of(uvtt(walls=[(0, 0, 20, 20), (2, 0, 20, 18)])), (51, 49)) == (52.5, 47.5)
    assert [centred(scene_of(uvtt()), at) for at in [(2, 2), (2, 50), (50, 50)]] == [
        (2, 2),
        (2, 50),
        (50, 50),
    ]
