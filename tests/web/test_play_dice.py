"""The pile of dice, and each procedure's own words."""

import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tenfoot.files import bundled_locations
from tests.web.browsing import TV, fill_in, starting


def test_the_pile_shows_each_die_apart_with_the_sixes_together(table, visit):
    dm = visit(table.dm_link, TV)
    read = """dice => dice.map(die => {
        const { a, b, e, f } = die.parentNode.transform.baseVal.consolidate().matrix;
        return { at: [e, f], size: 100 * Math.hypot(a, b), face: +die.lastChild.getAttribute("href").at(-1) };
    })"""
    for threat in (1, 7, 40, 100):
        table.do("set-threat", to=threat)
        faces = table.do("threat")["pile"]["faces"]
        table.do("set-threat", to=len(faces))
        expect(dm.locator("dice-pile .die")).to_have_count(len(faces))
        dice = dm.locator("dice-pile .die").evaluate_all(read)
        assert sorted(die["face"] for die in dice) == sorted(faces)
        assert min(die["size"] for die in dice) >= 8
        assert all(dist(a["at"], b["at"]) >= (a["size"] + b["size"]) / 2 for a, b in combinations(dice, 2))
        from_the_left = [die["face"] == 6 for die in sorted(dice, key=lambda die: die["at"][0])]
        assert from_the_left == sorted(from_the_left, reverse=True)
        table.new()


def test_a_pile_too_big_to_draw_is_counted_by_face(table, visit):
    table.do("set-threat", to=999)
    faces = table.do("threat")["pile"]["faces"]
    counts = visit(table.players_link, TV).locator("dice-pile .times")
    expect(counts).to_have_text([f"× {faces.count(face)}" for face in range(6, 0, -1)])


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_the_dice_tumble_unless_motion_is_reduced(table, visit, motion, moving):
    dm = visit(table.dm_link, reduced_motion=motion)
    dm.keyboard.press("t")
    animation = dm.locator("dice-pile .die").evaluate("die => getComputedStyle(die).animationName")
    assert (animation != "none") == moving


def test_each_way_of_showing_threat(table, visit):
    table.do("set-threat", to=3)
    players = visit(table.players_link, TV)
    expect(players.locator(".tray")).to_contain_text(re.compile("Threat 3Orc patrols.*ashes"))
    table.do("set-show", show="unexplained")
    expect(players.locator(".tray")).to_have_text("3 dice")
    expect(players.locator("main")).not_to_contain_text(re.compile("threat", re.IGNORECASE))
    table.do("set-show", show="hidden")
    expect(players.locator("dice-pile")).to_have_count(0)


def test_every_bundled_procedure_plays_in_its_own_words(table, visit):
    dm = visit(table.dm_link)
    for name in sorted(set(bundled_locations()) - {"overland-trek"}):  # A journey has no rounds to play.
        word = table.new(name)["words"]["round"]
        expect(dm.locator("h1")).to_have_text(table.state()["location"])
        expect(dm.locator(".clock")).to_contain_text(f"{word.capitalize()} 1")
        starting(dm, "Careful").click()
        if name == "tension-pool":
            starting(dm, "Exact").click()
            fill_in(dm, {"reckless": True})
        starting(dm, f"Next {word}").click()
        expect(dm.locator(".clock")).to_contain_text(f"{word.capitalize()} 2")
        if name == "tension-pool":
            assert (table.state()["threat"], table.state()["pile"]["dice"]) == (1, 1)
