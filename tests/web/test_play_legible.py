"""What the DM and the players must read is in view: notes, cards, and the map's labels and tokens."""

from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.web.browsing import button, card, caught_up

SIZES = [(768, 950), (1024, 690), (1366, 768)]
SMALL_PHONE = (360, 640)


def boxes(page, selector):
    """Left, top, right and bottom of each that is shown, once the page has settled."""
    return page.evaluate(
        """async (selector) => {
          for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
          return [...document.querySelectorAll(selector)]
            .filter((each) => getComputedStyle(each).visibility !== "hidden")
            .map((each) => each.getBoundingClientRect())
            .filter((box) => box.width)
            .map((box) => [box.left, box.top, box.right, box.bottom]);
        }""",
        selector,
    )


def is_inside(box, outer):
    return outer[0] <= box[0] and outer[1] <= box[1] and box[2] <= outer[2] and box[3] <= outer[3]


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def height(page, selector):
    ((_, top, _, bottom),) = boxes(page, selector)
    return bottom - top


@pytest.fixture
def hall(table):
    table.new(map=True)
    table.do("set-safe", safe=True)
    table.do("light", who="Brann")
    table.do("turn", to="2", scout=["Wren"])
    return table


def with_map(visit, link, size):
    page = visit(link, size)
    expect(page.locator(".token.character")).to_have_count(4)
    return page


@pytest.mark.parametrize("size", SIZES)
def test_a_long_text_leaves_the_notes_in_view_and_a_tap_gives_them_its_space(hall, visit, size):
    dm = with_map(visit, hall.dm_link, size)
    (text,), (key,), (notes, *_) = (boxes(dm, it) for it in (".room .text", ".room .key", ".room .key dt"))
    assert is_inside(key, text)
    assert is_inside(notes, key)
    before = height(dm, ".room .read"), height(dm, ".room .key")
    assert before[0] > before[1]
    dm.locator(".room .key").click()
    assert height(dm, ".room .key") > before[1] + 20
    dm.locator(".room .read").click()
    assert (height(dm, ".room .read"), height(dm, ".room .key")) == before


def test_a_new_room_opens_on_what_is_read_aloud(hall, visit):
    dm = with_map(visit, hall.dm_link, (1024, 690))
    dm.locator(".room .key").click()
    caught_up(dm, hall.do("place-group", where="7"))
    assert height(dm, ".room .read") > height(dm, ".room .key")


@pytest.mark.parametrize("size", SIZES)
def test_the_maps_edge_cuts_no_label(hall, visit, size):
    dm = with_map(visit, hall.dm_link, size)
    for key in ("Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowRight", "+"):
        dm.keyboard.press(key)
        (board,), labels = boxes(dm, "map-board"), boxes(dm, "map-board :is(text.room, .callout rect)")
        assert labels
        assert [label for label in labels if not is_inside(label, board)] == [], key


def test_a_low_map_keeps_the_party_and_its_scout_in_view(hall, visit):
    def is_in_view():
        (board,), faces = boxes(dm, "map-board"), boxes(dm, ".token.character .face")
        return all(is_inside(face, board) for face in faces)

    dm = with_map(visit, hall.dm_link, (1024, 690))
    assert is_in_view()
    hall.do("split", who=["Isa"])
    for y in (66, 56, 45, 35):
        for group in ("Wren", "Isa"):
            caught_up(dm, hall.do("place-group", where=[75, y], group=group))
        assert is_in_view(), y


def test_no_token_hides_a_scout_and_no_button_covers_the_map_on_a_phone(hall, visit):
    hall.do("turn", point=[75, 60], scout=["Wren"], feet=8)
    phone = with_map(visit, hall.players_link, SMALL_PHONE)
    assert not overlap(*boxes(phone, "map-board"), *boxes(phone, ".zoom"))
    for _ in range(3):
        faces = boxes(phone, ".token.character .face")
        across = faces[0][2] - faces[0][0]
        assert min(dist(one[:2], other[:2]) for one, other in combinations(faces, 2)) > 0.9 * across
        button(phone, "Zoom out").click()


def test_a_chests_lock_is_not_drawn_as_a_trap(hall, visit):
    dm = with_map(visit, hall.dm_link, SIZES[-1])
    lock, ward = (dm.locator("[data-hazard]", has_text=name) for name in ("iron-bound box", "ward"))
    expect(lock.locator("text")).to_have_text("L")
    expect(lock.locator(".spikes")).to_have_count(0)
    expect(ward.locator(".spikes")).to_have_count(1)


def test_when_cards_must_shrink_the_first_keeps_its_stat_line(table, visit):
    table.new()
    for feet in (0, 30, 60, 90):
        table.do("add-patrol", number="2", feet=feet)
    dm = visit(table.dm_link, (1280, 800))
    expect(card(dm, "90 ft").locator(".secret")).to_be_hidden()
    expect(card(dm, "90 ft")).to_be_visible()
    expect(card(dm, "here").locator(".secret")).to_be_visible()
