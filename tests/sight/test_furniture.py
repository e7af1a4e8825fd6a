import pytest
import shapely
from pytest import approx

from tenfoot.model.map import Doors, Lamp
from tenfoot.sight.light import Viewer, light_at, lit_area, look
from tenfoot.sight.paths import find_path
from tests.sight.maps import points, scene_of, uvtt
from tests.sight.test_fog import feet_of_wall, seen_from

SHUT = Doors()
CLOCKWISE = (9, 9, 11, 9, 11, 11, 9, 11, 9, 9.004)
OTHER_WAY = (9, 9, 9, 11, 11, 11, 11, 9, 9, 9)


def furnished(*outlines, **more):
    return scene_of(uvtt(objects_line_of_sight=[points(*outline) for outline in outlines], **more))


@pytest.mark.parametrize("outline", [CLOCKWISE, OTHER_WAY])
def test_furniture_is_seen_and_lit_but_hides_what_is_behind_it(outline):
    scene, torch = furnished(outline), Lamp((30, 50), 40, 80)
    view = look(scene, SHUT, [Viewer(torch.at)], [torch])
    assert [view.shows((x, 50)) for x in (46, 54, 56, 70)] == [True, True, False, False]
    assert [light_at(scene, SHUT, (x, 50), [torch])[0] for x in (54, 56)] == ["bright", "dark"]
    assert find_path(scene, (30, 50), (70, 50)).feet > 41


def test_a_light_inside_furniture_shines_all_round():
    scene = furnished(CLOCKWISE, lights=[(10, 10, 6)])
    assert lit_area(scene, SHUT, scene.map.lights[0]).area == approx(3.14159 * 30**2, rel=0.001)
    assert light_at(scene, SHUT, (60, 50)) == ("bright", None)


def test_furniture_shows_nothing_beyond_a_wall_that_it_touches_or_crosses():
    for x in (9, 10):
        view = look(furnished(OTHER_WAY, walls=[(x, 0, x, 20)]), SHUT, [Viewer((30, 48))], ambient="bright")
        assert view.seen.within(shapely.box(0, 0, 5 * x, 100))


def test_players_keep_its_outline_once_they_have_been_round_it():
    known = seen_from(furnished(OTHER_WAY), (30, 50), (70, 50), (50, 30), (50, 70))
    assert feet_of_wall(known) == approx(400 + 40, abs=1)


def test_an_object_that_is_a_line_or_has_a_door_is_a_wall():
    for scene in (furnished((9, 5, 9, 15)), furnished(OTHER_WAY, doors=[(11, 9, 11, 10)])):
        assert not look(scene, SHUT, [Viewer((30, 50))], ambient="bright").shows((50, 50))
