"""Drawing on a blank page, and the map that comes of it."""

import json
import math
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tenfoot import tracing as tools
from tenfoot.errors import Refused
from tenfoot.files.maps import load_map, read_map
from tenfoot.files.maps.traced import to_map
from tenfoot.model.map import Map
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.paths import find_path
from tenfoot.sight.scene import Scene
from tenfoot.tracing import (
    Grid,
    Tracing,
    blank,
    erase,
    exits,
    mark,
    openings,
    outline,
    pin,
    to_uvtt,
)


def at(x, y):
    return x * 32, y * 32


def rectangles(*boxes):
    page = blank()
    for number, west, north, east, south in boxes:
        page = tools.rectangle(page, at(west, north), at(east, south), number)
    return page


@pytest.fixture
def bend():
    """Two rooms, and a passage that goes east and then south."""
    return rectangles(("1", 2, 2, 7, 7), ("2", 12, 12, 17, 17), ("", 4, 4, 15, 5), ("", 14, 4, 15, 14))


def test_an_exit_has_its_walking_length(bend):
    round_the_corner = 2.5 + math.hypot(7, 0.5) + math.hypot(0.5, 7) + 2.5
    (way,) = exits(bend)
    assert (way.room, way.to, way.feet, way.kind) == ("1", "2", round(5 * round_the_corner), "open")
    assert (way.direction, way.back) == ("east", "north")


def test_shapes_snap_to_a_turned_grid():
    page = Tracing((900, 900), Grid(50, math.degrees(math.atan2(3, 4)), (400, 100)))
    drawn = tools.rectangle(page, (405, 92), (466, 275), "1")
    assert sorted(drawn.areas[0].shape[0]) == [(340, 180), (400, 100), (460, 270), (520, 190)]
    drawn = outline(page, [(405, 92), (511, 196), (466, 275)])
    assert sorted(drawn.areas[0].shape[0]) == [(400, 100), (460, 270), (520, 190)]


@pytest.mark.parametrize("place", [(7, 4.5), (10.5, 4.5)], ids=["a doorway", "along the passage"])
@pytest.mark.parametrize(("kind", "door"), [("door", "shut"), ("secret", "secret"), ("stairs", None)])
def test_one_tap_makes_a_door_a_secret_door_or_stairs(bend, place, kind, door):
    marked = mark(mark(bend, at(*place), "door"), at(*place), kind)
    assert [way.kind for way in exits(marked)] == [kind]
    assert len(marked.marks) == 1
    plan = to_map(marked, "Bend").map
    assert [each.secret for each in plan.doors.values()] == [kind == "secret"] * bool(door)
    assert (len(plan.stairs), len(plan.hazards)) == (kind == "stairs", kind == "secret")
    assert [(each.to, each.door) for each in plan.key[0].exits] == [("2", door)]
    walk = find_path(Scene(plan), plan.rooms["room-1"].middle, plan.rooms["room-2"].middle, plan.doors)
    assert bool(walk) == (door is None)
    assert erase(marked, at(*place)) == bend


@pytest.mark.parametrize("place", [(7, 4.5), (10.5, 4.5)])
def test_an_opening_can_be_walled_up(bend, place):
    walled = mark(bend, at(*place), "wall")
    assert exits(walled) == ()
    assert len(to_map(walled, "Bend").map.floor) == 2


def test_rooms_side_by_side_have_a_wall_until_a_door_is_put_in_it():
    rooms = rectangles(("1", 2, 2, 6, 7), ("2", 6, 2, 10, 7))
    assert (openings(rooms), len(to_map(rooms, "Two").map.floor)) == ((), 2)
    joined = mark(rooms, at(6.1, 4.3), "door")
    assert [(way.feet, way.kind, way.door) for way in exits(joined)] == [(20, "door", "Door 1")]
    x0, y0, x1, y1 = to_map(joined, "Two").map.doors["door-1"].segment
    assert sorted([x0, x1, y0, y1]) == pytest.approx([20, 25, 30, 30], abs=0.05)


def test_no_exit_passes_through_a_third_room():
    row = rectangles(("1", 0, 0, 3, 3), ("2", 6, 0, 9, 3), ("3", 12, 0, 15, 3), ("", 1, 1, 14, 2))
    assert [(way.room, way.to, way.feet) for way in exits(row)] == [("1", "2", 30), ("2", "3", 30)]


def test_a_secret_short_cut_does_not_hide_the_plain_way(bend):
    both = tools.rectangle(tools.rectangle(bend, at(4, 6), at(5, 20)), at(4, 19), at(15, 20))
    both = mark(tools.rectangle(both, at(14, 16), at(15, 20)), at(7, 4.5), "secret")
    assert [way.kind for way in exits(both)] == ["secret", "open"]


def test_areas_with_one_number_are_one_room():
    plan = to_map(rectangles(("1a", 2, 2, 8, 6), (" 1A", 2, 6, 6, 10)), "L").map
    assert (plan.rooms["room-1a"].area, len(plan.walls)) == (25 * (24 + 16), 6)


def test_a_room_is_cut_out_of_unnumbered_floor():
    page = rectangles(("", 0, 0, 10, 4), ("1", 0, 0, 4, 4))
    assert [polygon.area for polygon in page.polygons()] == [24, 16]


def test_a_sharp_sliver_is_floor_too():
    sliver = outline(blank(), [(1, 0), (113, 19), (214, 114)], "1", snap=False)
    assert len(to_map(sliver, "Sliver").map.floor) == 1


def test_pins_place_rooms_and_leave_the_exits_to_the_key():
    page = pin(pin(pin(blank(), at(5, 5), "1"), at(30, 30), "2"), at(7, 5), "2")
    plan = to_map(page, "Diagram").map
    assert {key: room.middle for key, room in plan.rooms.items()} == {"room-1": (25, 25), "room-2": (35, 25)}
    assert exits(page) == ()


@pytest.mark.parametrize(
    ("edit", "says"),
    [
        (lambda page: tools.rectangle(page, at(3, 3), at(5, 5)), "filled already"),
        (lambda page: tools.rectangle(page, (-1, 3), at(5, 5)), "off the picture"),
        (lambda page: pin(page, (math.nan, 3), "3"), "off the picture"),
        (lambda page: pin(page, at(30, 30), " "), "needs a room's number"),
        (lambda page: outline(page, [at(20, 20), at(21, 21), at(22, 22)]), "no floor"),
        (lambda page: outline(page, [at(20, 20)]), "from 3"),
        (lambda page: mark(page, at(30, 30), "door"), "no opening"),
        (lambda page: erase(page, at(30, 30)), "Nothing is filled"),
    ],
)
def test_what_cannot_be_done_is_refused(bend, edit, says):
    with pytest.raises(Refused, match=says):
        edit(bend)


POINTS = st.tuples(st.integers(0, 320), st.integers(0, 320))
NUMBERS = st.sampled_from(["", "", "1", "2", "3a"])
EDITS = st.one_of(
    st.tuples(st.just(tools.rectangle), POINTS, POINTS, NUMBERS, st.booleans()),
    st.tuples(st.just(outline), st.lists(POINTS, min_size=3, max_size=6), NUMBERS, st.booleans()),
    st.tuples(st.sampled_from([pin, tools.renumber]), POINTS, NUMBERS),
    st.tuples(st.just(mark), POINTS, st.sampled_from(["open", "door", "secret", "stairs", "wall"])),
    st.tuples(st.just(erase), POINTS),
)


DOT = (tools.rectangle, (0, 0), (0, 0), "", False)


@settings(max_examples=60)
@example([DOT, (outline, [(0, 0), (0, 35), (8, 0)], "", False)], 0)
@given(st.lists(EDITS, min_size=4, max_size=14), st.sampled_from([0, 17]))
def test_any_scribble_can_be_stored_and_played(edits, angle):
    page = Tracing((320, 320), Grid(32, angle))
    for tool, *given_to_it in edits:
        with suppress(Refused):
            page = tool(page, *given_to_it)
    assert msgspec.json.decode(msgspec.json.encode(page), type=Tracing) == page
    plan = msgspec.json.decode(msgspec.json.encode(to_map(page, "Scribble").map), type=Map)
    walled = tuple(area for area in page.areas if not area.pin)
    assert plan.diagram == (not walled)
    assert len(plan.rooms) == len({area.number for area in walled or page.areas} - {""})
    if walled:
        page = Tracing(page.size, page.grid, walled)
        floor = shapely.union_all(from_shapes(plan.floor))
        assert floor.area > 0.85 * 25 * shapely.union_all(page.polygons()).area


def test_the_manuals_example_works():
    page = (Path(__file__).parents[2] / "docs" / "pictures.md").read_text("utf-8")
    made = {}
    exec(page.split("```python")[1].split("```")[0], made)
    assert len(read_map(made["uvtt"], "two.dd2vtt").map.doors) == 1


def test_any_map_is_read_back_from_universal_vtt():
    plan = load_map("orc-shrine").map
    data = to_uvtt(plan)
    again, picture = read_map(data, "shrine.dd2vtt")
    shift = plan.bounds[0] // 5 * 5 - 5, plan.bounds[1] // 5 * 5 - 5
    before = shapely.MultiLineString([(wall[:2], wall[2:]) for wall in plan.walls])
    after = shapely.transform(
        shapely.MultiLineString([(w[:2], w[2:]) for w in again.walls]), lambda p: p + shift
    )
    assert before.difference(after.buffer(0.01)).length < 0.01
    assert (len(again.doors), len(again.lights)) == (len(plan.doors), len(plan.lights))
    assert (picture.media_type, json.loads(data)["resolution"]["pixels_per_grid"]) == ("image/png", 70)


def test_a_tap_on_steps_just_outside_the_floor_puts_stairs_at_their_head():
    page = rectangles(("1", 2, 2, 7, 7))
    (stairs,) = openings(mark(page, at(4.5, 9), "stairs"))
    assert stairs.kind == "stairs" and math.dist(stairs.at, at(4.5, 7)) < 16
    for place, kind in ((at(4.5, 12), "stairs"), (at(4.5, 9), "door")):
        with pytest.raises(Refused, match="no opening there"):
            mark(page, place, kind)
