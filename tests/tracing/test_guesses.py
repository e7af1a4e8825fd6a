"""What a door is guessed to be from the picture, and what the text says of it."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont
from shapely import LineString, box

from tenfoot import tracing
from tenfoot.files.maps.traced import to_map, with_doors_of
from tenfoot.model.contents import Exit, Room
from tests.tracing.drawing import STYLES, draw, saved

FLOOR = box(3, 3, 8, 8) | box(8, 5, 14, 6) | box(14, 3, 19, 8)


def traced(guess):
    """Two rooms, with a bare wall or a drawn door across the passage between them."""
    wall = LineString([(11, 5), (11, 6)]).buffer(0.06, cap_style="flat")
    floor, doors = (FLOOR - wall, []) if guess == "secret" else (FLOOR, [(11.5, 5.5, True)])
    drawn = draw(floor=floor, doors=doors, dressed=False)
    sheet = tracing.Sheet(drawn.data)
    page = tracing.Tracing(sheet.size, sheet.grid)
    for number, x in (("1", 5.5), ("2", 16.5)):
        page = tracing.fill(page, sheet, drawn.at(x, 4.5), number)
    assert kinds(page) == [guess]
    return page


def kinds(page):
    return [way.kind for way in tracing.exits(page)]


def key(from_1, from_2):
    return [
        Room(number, exits=tuple(Exit(to, door=door) for door in doors))
        for number, to, doors in (("1", "2", from_1), ("2", "1", from_2))
    ]


@pytest.mark.parametrize("guess", ["secret", "door"])
def test_the_text_says_whether_a_guessed_door_is_secret(guess):
    page = traced(guess)
    for from_1, from_2, kind in (
        (["shut"], [], "door"),
        ([], ["locked"], "door"),
        ([None], [], "door"),
        ([], ["secret"], "secret"),
        (["shut"], ["secret"], "secret"),
        ([], [], guess),
    ):
        assert kinds(with_doors_of(page, key(from_1, from_2))) == [kind]


def test_a_door_that_the_dm_marked_secret_stays_so():
    page = traced("secret")
    [door] = [each for each in tracing.openings(page) if each.kind == "secret"]
    assert kinds(with_doors_of(tracing.mark(page, door.at, "secret"), key(["shut"], []))) == ["secret"]


@pytest.mark.parametrize("style", ["hatched", "black", "pencil", "blueprint"])
@pytest.mark.parametrize(
    ("letter", "turn", "kind"), [("S", 0, "secret"), ("S", 90, "secret"), ("O", 0, "door"), ("X", 0, "door")]
)
def test_a_door_marked_s_is_secret_until_the_dm_or_the_text_says_otherwise(style, letter, turn, kind):
    bar = LineString([(11.5, 5), (11.5, 6)])
    drawn = draw(STYLES[style], 60, floor=FLOOR, doors=(), more=lambda wall, _: wall(bar), dressed=False)
    picture, stamp = Image.open(BytesIO(drawn.data)), Image.new("L", (120, 120))
    ImageDraw.Draw(stamp).text((60, 60), letter, 255, ImageFont.load_default(64), "mm", stroke_width=1)
    picture.paste(STYLES[style].ink, (630, 270), stamp.rotate(turn))
    sheet = tracing.Sheet(saved(picture, "JPEG", quality=70))
    page = tracing.Tracing(sheet.size, sheet.grid)
    for number, x in (("1", 5.5), ("2", 16.5)):
        page = tracing.fill(page, sheet, drawn.at(x, 4.5), number)
    assert [door.secret for door in to_map(page, "Abbey").map.doors.values()] == [kind == "secret"]
    assert kinds(with_doors_of(page, key(["shut"], []))) == ["door"]
    assert kinds(tracing.mark(page, drawn.at(11.5, 5.5), "door")) == ["door"]
