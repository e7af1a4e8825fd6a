"""What the text says of a door that was guessed from the picture."""

import pytest
from shapely import LineString, box

from tenfoot import tracing
from tenfoot.files.maps.traced import with_doors_of
from tenfoot.model.contents import Exit, Room
from tests.tracing.drawing import draw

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
