import math
import random

import pytest
import shapely
from pytest import approx

from tenfoot.model.map import Door, Doors, Edits, Lamp
from tenfoot.sight.light import Viewer, light_at, lit_area, look, visible_area
from tests.sight.maps import caves, rooms, scene_of, shadowed, tangle, tsv, uvtt

SHUT = Doors()
TWO_ROOMS = uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=[(5, 2, 5, 3)])


@pytest.mark.parametrize("data", [rooms(1500), caves(1500), tangle(1)], ids=["rooms", "caves", "crossing"])
@pytest.mark.parametrize(("radius", "facing"), [(40, None), (120, None), (120, 77), (60, 180)])
def test_the_lit_area_is_what_shadows_leave(data, radius, facing):
    scene, dice = scene_of(data), random.Random(radius)
    for _ in range(3):
        at = scene.off_walls((dice.uniform(5, 80), dice.uniform(5, 80)), 0.1)
        expected = shadowed(scene.tree, at, radius, facing)
        assert (visible_area(scene, SHUT, at, radius, facing) ^ expected).area < 0.001 * expected.area


def test_light_does_not_slip_through_corners_that_line_up_with_it():
    scene = scene_of(tsv("SU . .", ". F .", ". . F"))
    assert visible_area(scene, SHUT, (5, 5), 100).area == approx(100)


def test_a_light_on_a_wall_shines_onto_the_floor():
    scene = scene_of(tsv("SU F"))
    assert visible_area(scene, SHUT, (0, 5), 100).area == approx(200)
    assert visible_area(scene, SHUT, (20, 10), 100).area == approx(200)


def test_a_cone_is_as_wide_as_it_is_long():
    scene, lantern = scene_of(uvtt((60, 60))), Lamp((150, 150), 60, 120, facing=90)
    assert lit_area(scene, SHUT, lantern).area == approx(120**2 * math.atan(0.5), rel=0.001)
    places = [(150, 150), (200, 174), (200, 176), (250, 101), (271, 150), (140, 150)]
    levels = [light_at(scene, SHUT, at, [lantern])[0] for at in places]
    assert levels == ["bright", "bright", "dark", "dim", "dark", "dark"]


def test_darkvision_brightens_dim_light_within_its_range_only():
    scene, elf = scene_of(uvtt((40, 10))), Viewer((5, 25), darkvision=60)
    view = look(scene, SHUT, [elf], ambient="dim")
    assert view.bright.contains(shapely.Point(55, 25)) and not view.bright.contains(shapely.Point(95, 25))
    assert view.shows((95, 25))
    in_the_dark = look(scene, SHUT, [elf])
    assert in_the_dark.shows((55, 25)) and not in_the_dark.shows((95, 25)) and in_the_dark.bright.is_empty


@pytest.mark.parametrize("ambient", ["dark", "dim"])
@pytest.mark.parametrize("darkvision", [0, 15, 30, 60])
@pytest.mark.parametrize(
    "carried", [(), (10, 20), (0, 5), (20, 40, 90)], ids=["none", "lamp", "hooded", "cone"]
)
def test_a_view_is_what_shadows_leave_of_each_light(carried, darkvision, ambient):
    scene, dice = scene_of(rooms(300, lights=8)), random.Random(darkvision)
    at = scene.off_walls((dice.uniform(35, 115), dice.uniform(35, 115)), 0.3)
    lamps = [Lamp((at[0] + 6, at[1] + 3), 5, 25), *([Lamp(at, *carried)] if carried else [])]
    glow = shapely.box(at[0] - 40, at[1] - 40, at[0] - 8, at[1])

    def cast(radius):
        every = (lamp for lamp in (*lamps, *scene.map.lights) if radius(lamp))
        return shapely.union_all([shadowed(scene.tree, it.at, radius(it), it.facing) for it in every])

    field = shadowed(scene.tree, at, 300).buffer(-0.0517, join_style="mitre", mitre_limit=2)
    keen = shapely.Point(at).buffer(darkvision, quad_segs=64)
    dim = field if ambient == "dim" else cast(lambda lamp: lamp.dim) | glow
    seen, bright = field & (dim | keen), field & (cast(lambda lamp: lamp.bright) | (dim & keen))
    view = look(scene, SHUT, [Viewer(at, darkvision)], lamps, ambient, [(glow, "dim")])
    for got, expected in ((view.seen, seen), (view.bright, bright)):
        assert (got ^ expected).area < 1 + 0.005 * expected.area


def test_a_door_with_a_wall_drawn_over_it_stops_light_until_opened():
    scene, torch, opened = scene_of(TWO_ROOMS), Lamp((15, 12.5), 20, 40), Doors(open=frozenset({"door-1"}))
    assert light_at(scene, SHUT, (30, 12.5), [torch]) == ("dark", None)
    assert lit_area(scene, SHUT, torch).area == approx(25 * 25)
    assert light_at(scene, opened, (30, 12.5), [torch]) == ("bright", torch)
    assert lit_area(scene, opened, torch).area == approx(25 * 25 + (5 + 17.5) / 2 * 25)


def test_a_portcullis_lets_light_through():
    scene = scene_of(tsv("SU DPL F DL F"))
    assert visible_area(scene, SHUT, (5, 5), 100).bounds == approx((0, 0, 35, 10), abs=1e-6)


def test_a_distant_lit_place_is_seen_across_the_dark():
    view = look(scene_of(uvtt((60, 4), lights=[(50, 2, 4)])), SHUT, [Viewer((5, 10))])
    assert view.shows((245, 10)) and not view.shows((100, 10))


def test_a_light_behind_a_wall_shows_nothing():
    scene = scene_of(uvtt((10, 5), walls=[(5, 0, 5, 5)], lights=[(6, 2, 10)]))
    assert look(scene, SHUT, [Viewer((10, 10))]).seen.is_empty


def test_a_light_is_cast_again_only_when_a_door_near_it_changes():
    scene = scene_of(tsv("SU DL F F F F F F DL F"))
    torch = Lamp((5, 5), 10, 20)
    first = lit_area(scene, SHUT, torch)
    assert lit_area(scene, Doors(open=frozenset({"door-2"})), torch) is first
    assert lit_area(scene, Doors(open=frozenset({"door-1"})), torch).area > first.area


def test_walls_and_doors_that_the_dm_adds_stop_light_where_they_cross_others():
    edits = Edits(walls=((10, 0, 40, 30),), doors={"gate": Door("Gate", (0, 45, 60, 5))})
    scene = scene_of(uvtt(walls=[(2, 1, 7, 9)]), edits)
    for at in [(10, 20), (25, 5), (50, 40), (30, 60)]:
        expected = shadowed(scene.tree, at, 60)
        assert (visible_area(scene, SHUT, at, 60) ^ expected).area < 0.001 * expected.area
