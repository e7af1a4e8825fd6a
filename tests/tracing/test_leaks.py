"""A fill that leaks is shut in or refused, and one that is only large is not."""

import itertools

import numpy as np
import pytest
import shapely
from shapely import LineString, Point, box

from tenfoot.tracing import NotClosed, Sheet, Tracing, fill
from tests.tracing.drawing import FLOOR, ROOMS, SIZE, STYLES, TAPS, Style, draw
from tests.tracing.grounds import mottled, on_a_table, slanted, strewn, written

SQUARE = 20
PAGE = SIZE[0] * SIZE[1]
FRAME = box(0.7, 0.7, 33.3, 25.3)
WEST, SOUTH = box(0.7, 4, 3, 5), box(26, 22, 27, 25.3)  # passages that run out to the frame
OUTSIDE = [(1.6, 11), (32, 11), (19, 24), (32, 2)]
LATTICE = list(itertools.product(np.arange(1.3, SIZE[0], 3), np.arange(1.3, SIZE[1], 3)))


def breached(style, *lines, floor=FLOOR, holes=(), **how):
    """With a gap in the east wall of room 6, which is 42 squares."""

    def more(wall, rub):
        for line in lines:
            wall(line)
        for hole in (box(29.5, 17, 31.5, 18.2), *holes):
            rub(hole)

    return draw(style, SQUARE, quality=80, floor=floor, more=more, **how)


def filled(drawn, taps):
    """The squares that each tap fills on a fresh tracing. A refusal must say what would work."""
    sheet = Sheet(drawn.data)
    page, areas = Tracing(sheet.size, sheet.grid_of(SQUARE)), []
    for at in taps:
        try:
            areas.append(sum(each.area for each in fill(page, sheet, drawn.at(*at)).polygons()))
        except NotClosed as refusal:
            assert "a rectangle or an outline" in str(refusal)
            areas.append(0)
    return areas


PAGES = {
    "dark water": lambda: breached(Style("bare", ground=mottled(90, 140))),
    "earth": lambda: breached(Style("bare", ground=mottled(100, 200))),
    "clouds": lambda: breached(Style("bare", ground=mottled(40, 220, blot=2))),
    "gravel": lambda: breached(Style("bare", ground=strewn(0.5, 0.1))),
    "rubble": lambda: breached(Style("bare", ground=strewn(1, 0.2))),
    "trees": lambda: breached(Style("bare", ground=strewn(2.5, 0.5))),
    "hatching": lambda: breached(Style("bare", ground=slanted(0.25, 0.04))),
    "a double frame": lambda: breached(Style(), FRAME, FRAME.buffer(0.35, join_style="mitre"), angle=4),
    "a broken frame": lambda: breached(Style(), FRAME, holes=[box(15, 25, 17, 26)]),
    "a frame that the map meets": lambda: breached(Style(), FRAME, floor=FLOOR | WEST),
    "a frame that it meets twice": lambda: breached(Style(), FRAME, floor=FLOOR | WEST | SOUTH),
    "a frame on graph paper": lambda: breached(STYLES["pencil"], FRAME, floor=FLOOR | WEST),
    "a frame round little": lambda: breached(Style(), FRAME, floor=ROOMS["6"], doors=(), dressed=False),
    "a white frame": lambda: breached(STYLES["blueprint"], FRAME),
    "a photo from close": lambda: on_a_table(breached(STYLES["pencil"]), 0.9),
    "a photo from afar": lambda: on_a_table(breached(STYLES["pencil"]), 0.55),
    "a photo of little": lambda: on_a_table(
        breached(STYLES["pencil"], floor=ROOMS["6"], doors=(), dressed=False), 0.8
    ),
    "a photo on a pale table": lambda: on_a_table(breached(STYLES["pencil"]), 0.8, "#777"),
}


@pytest.mark.parametrize("page", PAGES)
def test_a_gap_is_shut_and_the_ground_outside_it_is_refused(page):
    room, *outside = filled(PAGES[page](), [TAPS["6"], *OUTSIDE])
    assert room == pytest.approx(42, abs=6)
    assert outside == [0] * len(OUTSIDE)


@pytest.mark.parametrize(
    "ground", [strewn(1.5, 0.45), written(1), written(1.6)], ids=["wood", "key", "title"]
)
def test_no_tap_floods_a_crowded_page(ground):
    assert max(filled(breached(Style("bare", ground=ground)), LATTICE)) < PAGE / 6


def test_a_black_border_does_not_make_a_painted_map_one_room():
    painted = Style("bare", ink="#666", paper="#ddd", ground=mottled(80, 100))
    drawn = on_a_table(draw(painted, SQUARE), 0.92, "black")
    assert max(filled(drawn, [TAPS["6"], *OUTSIDE])) < PAGE / 3


HALL = box(2, 2, 32, 22)
CAVE = (Point(17, 13).buffer(9.5) | Point(8, 9).buffer(6) | Point(26, 16).buffer(6)) - Point(22, 11).buffer(3)
GREAT = {
    "hall": HALL,
    "cave": CAVE,
    "hall round a shrine": HALL - box(14, 8, 20, 13),
    "hall with two wings": HALL - box(12, 2, 22, 13),
    "maze": HALL - shapely.union_all([box(4, 4, 29, 5), box(16, 2, 17, 20), box(4, 9, 29, 10)]),
}


@pytest.mark.parametrize("style", ["hatched", "black", "pencil"])
@pytest.mark.parametrize("place", GREAT)
def test_a_place_that_covers_most_of_the_page_fills(place, style):
    drawn = draw(STYLES[style], SQUARE, floor=GREAT[place], doors=(), dressed=False)
    assert filled(drawn, [(8.5, 12.5)]) == [pytest.approx(GREAT[place].area, rel=0.04)]


def test_a_great_hall_fills_with_four_entrances():
    entrances = box(1, 10, 3, 12), box(31, 10, 33, 12), box(22, 1, 24, 3), box(25, 1, 27, 3)
    drawn = draw(STYLES["fine"], SQUARE, floor=HALL, doors=(), more=lambda _, rub: [*map(rub, entrances)])
    assert filled(drawn, [(8.5, 12.5)]) == [pytest.approx(HALL.area, rel=0.04)]


def test_a_house_that_covers_the_page_is_no_frame():
    walls = box(12, 7, 24, 17), LineString([(12, 2), (12, 7)]), LineString([(24, 17), (32, 17)])
    drawn = draw(STYLES["fine"], SQUARE, 0, 0, HALL, (), lambda wall, _: [*map(wall, walls)], dressed=False)
    assert filled(drawn, [(5, 5), (18, 12), (28, 5)]) == pytest.approx([300, 120, 180], rel=0.04)


def test_a_ring_of_passage_in_solid_rock_is_no_frame():
    ring, room = box(3, 3, 19, 17) - box(4, 4, 18, 16), box(25, 5, 28, 8)
    drawn = draw(STYLES["black"], SQUARE, floor=ring | room, doors=(), dressed=False)
    assert filled(drawn, [(3.5, 9.5), (26.5, 6.5)]) == pytest.approx([ring.area, room.area], rel=0.04)
