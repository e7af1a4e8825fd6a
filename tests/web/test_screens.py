"""How the screens look: what fits, what can be read, and in whose words."""

import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tenfoot.files import bundled_locations
from tests.web.browsing import LAPTOP, PHONE, TABLET, TV, button, choose, moves, scrolls, serious_faults


@pytest.fixture
def busy(table):
    """Six characters, two patrols, a low torch and a spell."""
    for name in ("Thessaly Moonwhisper", "Grub"):
        table.do("join", character={"name": name})
    table.do("light", who="Brann", seconds_left=240)
    table.do("timer", name="Detect magic", seconds=600)
    table.do("set-threat", to=100)
    table.do("threat")
    table.players.post("/api/player/proposals", json={"who": "Odo", "role": "watch"})
    return table


def test_six_characters_fit_a_laptop_and_a_tablet_with_no_scrolling(busy, visit):
    dm = visit(busy.dm_link)
    for width, height in (LAPTOP, TABLET, (820, 1180)):
        dm.set_viewport_size({"width": width, "height": height})
        expect(button(dm, re.compile("^Next minute"))).to_be_in_viewport(ratio=1)
        assert not scrolls(dm)
        assert not scrolls(dm, ".party")
    assert not scrolls(visit(busy.players_link, TV))


def test_axe_finds_no_serious_fault(busy, visit):
    dm, phone = visit(busy.dm_link), visit(busy.players_link, PHONE)
    button(phone, "Join").click()
    choose(phone, "Odo")
    assert serious_faults(dm) == serious_faults(phone) == []
    for opener, more in (("Player screen", ()), ("More", ("Settings",)), ("More", ("Call for a check",))):
        button(dm, opener).click()
        choose(dm, *more)
        dm.locator("dialog").wait_for()
        assert serious_faults(dm) == []
        dm.keyboard.press("Escape")
    busy.do("set-dice", dice="table")
    busy.do("fight-start")
    expect(phone.locator(".owed")).to_be_visible()
    assert serious_faults(dm) == serious_faults(phone) == []
    button(dm, "Roll the rest").click()
    expect(dm.locator(".fight")).to_be_visible()
    assert serious_faults(dm) == []
    for path in ("/home", "/player", "/nowhere"):
        dm.goto(f"{busy.dm.base_url}{path}")
        assert serious_faults(dm) == []


def test_the_pile_shows_each_die_apart_with_the_sixes_together(table, visit):
    dm = visit(table.dm_link)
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
        assert min(die["size"] for die in dice) >= 14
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
    for name in bundled_locations():
        word = table.new(name)["words"]["round"]
        expect(dm.locator(".round")).to_contain_text(f"{word.capitalize()} 1")
        expect(dm.locator("h1")).to_have_text(table.state()["location"])
        moves(dm, 1).click()
        if name == "overland-trek":
            expect(dm.locator(".preview")).to_contain_text("0.8 miles")
        if name == "tension-pool":
            button(dm, "Reckless").click()
        button(dm, re.compile(f"^Next {word}")).click()
        expect(dm.locator(".round")).to_contain_text(f"{word.capitalize()} 2")
        if name == "tension-pool":
            assert (table.state()["threat"], table.state()["pile"]["dice"]) == (0, 1)
