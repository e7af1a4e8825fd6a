"""One tap in a room finds its walls."""

import json
import math

import numpy as np
import pytest
import shapely
from shapely import LineString, box

from tenfoot.files.maps.traced import to_map
from tenfoot.tracing import NotClosed, Sheet, Tracing, exits, fill, mark, openings, rectangle, to_uvtt
from tests.tracing.drawing import FLOOR, ROOMS, STYLES, TAPS, draw, scores, walls_of


def traced(drawn, taps=TAPS, square=None):
    sheet = Sheet(drawn.data)
    tracing = Tracing(sheet.size, sheet.grid_of(square) if square else sheet.grid)
    for number, at in taps.items():
        tracing = fill(tracing, sheet, drawn.at(*at), number)
    return tracing


def score(drawn, tracing, walls=FLOOR.boundary):
    uvtt = json.loads(to_uvtt(*to_map(tracing, "Abbey", drawn.data, upright=False)))
    return min(scores(walls_of(uvtt), drawn.place(walls), drawn.square))


def kinds(tracing):
    return {"".join(sorted(way.room + way.to)): way.kind for way in exits(tracing)}


@pytest.mark.parametrize(("square", "angle", "quality"), [(18, -12, 50), (37, 0, 0)])
@pytest.mark.parametrize("style", STYLES)
def test_walls_are_found_in_every_style(style, square, angle, quality):
    drawn = draw(STYLES[style], square, angle, quality)
    tracing = traced(drawn)
    assert score(drawn, tracing) > 0.95
    assert set(kinds(tracing)) == {"12", "15", "23", "24", "45", "46"}


def test_rooms_doors_and_exits_are_as_drawn():
    tracing = traced(draw(angle=20))
    assert kinds(tracing) == {
        "12": "door",
        "24": "door",
        "46": "door",
        "15": "open",
        "23": "open",
        "45": "open",
    }
    feet = {way.room + way.to: way.feet for way in exits(tracing)}
    assert feet["23"] == pytest.approx(5 * (27.5 - 16), abs=1)
    assert feet["15"] == pytest.approx(5 * (9 + math.hypot(0.5, 2)), abs=1)
    plan = to_map(tracing, "Abbey").map
    for number, room in ROOMS.items():
        assert plan.rooms[f"room-{number}"].area == pytest.approx(25 * room.area, abs=45)


@pytest.mark.parametrize("tapped", ["246", "2"])
@pytest.mark.parametrize("style", ["hatched", "black", "pencil"])
def test_a_rooms_area_has_its_alcove_and_none_of_its_doorways(style, tapped):
    drawn = draw(STYLES[style], floor=FLOOR | box(17, 1, 18, 2))
    rooms = to_map(traced(drawn, {number: TAPS[number] for number in tapped}), "Abbey").map.rooms
    feet = {"2": 40 * 35 + 5 * 5, "4": 30 * 20 + 15 * 20, "6": 30 * 35}
    assert [rooms[f"room-{number}"].area for number in tapped] == [feet[number] for number in tapped]


def test_a_picture_with_no_grid_fills_from_a_scale():
    cave = FLOOR.buffer(0.35).segmentize(0.7)
    cave = shapely.transform(
        cave.simplify(0.05).segmentize(0.7), lambda at: at + 0.12 * np.sin(at[:, ::-1] * 2.3)
    )
    drawn = draw(STYLES["dotted"]._replace(grid="none"), 26, 10, 70, cave, doors=())
    assert score(drawn, traced(drawn, square=26), cave.boundary) > 0.95


@pytest.mark.parametrize("style", ["hatched", "fine", "parchment"])
@pytest.mark.parametrize("gap", [0.4, 1, 2])
def test_a_gap_in_the_wall_does_not_flood_the_page(style, gap):
    drawn = draw(STYLES[style], 24, more=lambda wall, rub: rub(box(29.5, 17, 31.5, 17 + gap)))
    tracing = traced(drawn, {"6": TAPS["6"]})
    assert sum(polygon.area for polygon in tracing.polygons()) == pytest.approx(42, abs=4)


@pytest.mark.parametrize("style", ["hatched", "black", "parchment", "pencil"])
@pytest.mark.parametrize("at", [(22, 24.7), (32.5, 11)])
def test_a_tap_outside_fills_nothing(style, at):
    with pytest.raises(NotClosed, match="rectangle or an outline"):
        traced(draw(STYLES[style], 20), {"1": at})


def test_a_line_round_the_pictures_edge_does_not_make_it_a_room():
    drawn = draw(STYLES["fine"], floor=box(0.1, 0.1, 33.9, 25.9), doors=())
    with pytest.raises(NotClosed):
        traced(drawn, {"1": (22, 12)})


def test_a_room_with_a_side_missing_is_refused():
    drawn = draw(more=lambda wall, rub: rub(box(29.5, 15.5, 31.5, 21.5)))
    with pytest.raises(NotClosed):
        traced(drawn, {"6": TAPS["6"]})


@pytest.mark.parametrize("at", [(18, 7), (15.5, 3.5), (16, 5.5), (12.15, 8)])
def test_a_tap_on_furniture_a_pillar_or_the_number_fills_the_room(at):
    drawn = draw(more=lambda wall, rub: wall(shapely.Point(18, 7).buffer(0.7)))
    assert to_map(traced(drawn, {"2": at}), "Abbey").map.rooms["room-2"].area == pytest.approx(1400, abs=45)


@pytest.mark.parametrize("style", ["fine", "hatched"])
def test_a_thin_wall_stays_a_wall_and_its_door_is_found(style):
    house = box(3, 8, 27, 14)
    partitions = [LineString([(x, 8), (x, 14)]) for x in (9, 15)] + [LineString([(21, 8), (21, 13)])]

    def more(wall, rub):
        rub(box(4.6, 8.2, 6.4, 11))
        for each in partitions:
            wall(each)
        rub(box(8.86, 10.1, 9.14, 10.9))
        wall(box(8.82, 10.1, 9.18, 10.9))

    drawn = draw(STYLES[style], 30, 5, 80, house, (), more)
    tracing = traced(drawn, {"1": (7, 12), "2": (12, 12), "3": (18, 12), "4": (24, 12)})
    assert kinds(tracing) == {"12": "door", "34": "open"}
    assert score(drawn, tracing, shapely.union_all([house.boundary, *partitions])) > 0.95
    assert kinds(mark(tracing, drawn.at(15, 9.4), "secret"))["23"] == "secret"


def test_a_passage_that_ends_at_a_plain_wall_is_taken_for_a_secret_door():
    drawn = draw(STYLES["black"], floor=FLOOR - box(11.5, 15, 12, 16))
    tracing = traced(drawn)
    assert kinds(tracing)["45"] == "secret"
    assert [each.kind for each in openings(tracing)].count("secret") == 1


def test_a_room_drawn_on_filled_floor_stays_open_to_it():
    drawn = draw()
    tracing = rectangle(traced(drawn, {"": TAPS["6"]}), drawn.at(24, 15), drawn.at(30, 18), "6a")
    plan = to_map(tracing, "Abbey").map
    assert (plan.rooms["room-6a"].area, len(plan.floor)) == (pytest.approx(450, abs=5), 1)


def test_wide_passages_are_not_part_of_the_room():
    drawn = draw(floor=FLOOR | box(20, 4, 25, 6) | box(14, 9, 16, 13), doors=())
    plan = to_map(traced(drawn), "Abbey").map
    assert plan.rooms["room-2"].area == pytest.approx(1400, abs=45)
    assert len(plan.floor) == 1
