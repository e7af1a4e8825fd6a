"""The reference shows the rules in force, and the pages fit their paper."""

import re
import shutil
from math import ceil

import pytest
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from tenfoot import Hazard, load_location
from tenfoot.files import bundled_locations
from tenfoot.model.contents import Room
from tenfoot.model.house_rules import AS_WRITTEN, LEVERS, rules_in_force
from tenfoot.views import sheets
from tenfoot.views.reference import has_changes, reference
from tenfoot.views.reference_rooms import game_sheets, location_sheets
from tests.cli.running import do, run, said
from tests.post import barrow

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SHRINE = load_location("orc-shrine")


def rows(rules):
    return {row[0]: row[1:] for section in reference(rules) for row in section.rows}


def test_the_tables_hold_the_rules_as_written():
    table = rows(AS_WRITTEN)
    assert table["Torch"] == ("20 ft", "40 ft", "sphere", "1 h")
    assert table["Bullseye lantern"][:3] == ("60 ft", "120 ft", "cone")
    assert table["Hooded lantern, hood down"][:2] == ("none", "5 ft")
    assert table["30"] == ("30 ft", "60 ft", "600 ft", "30 ft", "45 ft", "20 ft")
    assert table["Search the room, 20 x 20 ft"][0] == "10 min"
    assert table["Dim"] == ("-1 to hit", "-1 AC", "by sight: disadvantage")
    assert not has_changes(reference(AS_WRITTEN))


def test_a_house_rule_shows_and_is_marked():
    table = rows(rules_in_force({"lights": {"torch": {"lasts": 1800}}, "garrison": 0}))
    assert table["Torch *"][-1] == "30 min"
    assert "0 creatures" in table["Garrison *"][0]
    assert "Hooded lantern" in table


def test_the_command_uses_the_saves_rules_or_those_named_or_none(home, tmp_path):
    assert re.search(r"Short rest +10 min", said("reference"))
    do("new --location orc-shrine --party sample", "set lever hour-short-rest")
    assert re.search(r"Short rest \* +1 h", said("reference"))
    (tmp_path / "house.yaml").write_text("tasks: {short-rest: 5 minutes}")
    assert re.search(r"Short rest \* +5 min", run("reference", "--rules", tmp_path / "house.yaml").out)
    assert "2 miles" in said("reference --location overland-trek")


def test_a_location_prints_its_steps_patrols_and_hazards(home, tmp_path):
    text = said("print orc-shrine")
    for words in ("From threat 6: a group Stealth check, DC 10.", "1d6 orcs, 60 ft off", "open 15, force 20"):
        assert words in text
    assert [run("print", "orc-shrine", "--html", tmp_path / "a.html").code for _ in range(2)] == [0, 1]
    assert (tmp_path / "a.html").read_text(encoding="utf-8") == sheets.location_page(SHRINE)


def test_the_sheet_has_each_room_table_and_linked_level(tmp_path):
    upper, lower = location_sheets(barrow.load(tmp_path))
    assert [room.title for room in upper.rooms] == ["1 Zfalse tomb", "2 Zhall", "3 Zcrawlway"]
    assert upper.rooms[1].rows == [
        ("Room", "“A long hall”, 20 × 10 ft."),
        ("Read aloud", "Something small is snoring."),
        ("Here", "Znik, 1 goblin, asleep. ZAC 12, 7 hp. Talk DC 13, hide DC 10."),
        ("Treasure", "A bundle (search). Supplies: 3 torches. Zcursed."),
        ("Treasure", "Zring (find 30)."),
        ("Trap", "Blade (find 1). Z2d6 slashing."),
        ("Exit", "South to 1 Zfalse tomb: 60 ft."),
        ("Exit", "Down to The Crypt, 1 Zlanding: 30 ft."),
    ]
    assert ("Exit", "To 1 Zfalse tomb: 20 ft, secret door (find 29).") in upper.rooms[2].rows
    tables = {section.title: section.rows for section in upper.sections}
    assert tables["Table: rumours"] == [("1", "Zking sleeps"), ("2", "Zqueen walks")]
    assert "Hazards" not in tables
    assert (lower.name, len(lower.rooms)) == ("The Crypt", 2)


def test_a_game_prints_from_the_partys_level_and_the_players_reference_has_none_of_it(tmp_path):
    game = barrow.evening(barrow.load(tmp_path)).game
    assert [level.name for level in game_sheets(game)] == ["The Crypt", "The Barrow"]
    for location in game.setting.locations.values():
        page = sheets.reference_page(game.setting.rules, location, threat_named=True)
        assert not re.search("Z|Roots|drips|goblin|bundle|rumours", page.partition("<main>")[2])


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, BROWSERS)), None)
        )
        yield browser.new_page()
        browser.close()


def pages(tab, html):
    tab.goto("about:blank")
    tab.set_content(html)
    return {len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper))) for paper in ("A4", "Letter")}


@pytest.mark.parametrize("own_tasks", [0, 8, 25, 45])
def test_the_reference_prints_on_both_sides_of_one_sheet(tab, own_tasks):
    tasks = {f"own-task-{number}": {"seconds": 60} for number in range(own_tasks)}
    rules = rules_in_force(*LEVERS.values(), {"tasks": tasks}) if tasks else AS_WRITTEN
    assert pages(tab, sheets.reference_page(rules)) == {2}


@pytest.mark.parametrize("name", bundled_locations())
def test_a_bundled_location_takes_one_page_for_each_level_and_one_for_every_four_rooms(tab, name):
    levels = location_sheets(load_location(name))
    most = sum(1 + ceil(len(level.rooms) / 4) for level in levels)
    assert max(pages(tab, sheets.dungeon_page(levels))) <= most


@pytest.mark.parametrize("count", [7, 10, 15, 20, 30, 45])
def test_a_location_with_many_hazards_and_no_rooms_prints_on_one_page(tab, count):
    trap = Hazard("Another pit", dc=12, avoid_dc=12, where="a side passage", note="10 ft deep. " * 6)
    crowded = replace(
        SHRINE, rooms=(), map=None, tables={}, hazards={f"trap-{number}": trap for number in range(count)}
    )
    assert pages(tab, sheets.location_page(crowded)) == {1}


def test_a_page_keeps_its_style_under_its_policy_and_users_text_stays_text(tab):
    name = "</title><script>document.title='run'</script><img src=x>"
    page = sheets.location_page(
        replace(
            SHRINE,
            name=name,
            about=name,
            hazards={"a": Hazard(name, note=name)},
            rooms=(Room("1", name, say=name),),
        )
    )
    headers = {"Content-Security-Policy": sheets.CONTENT_SECURITY_POLICY, "Content-Type": "text/html"}
    tab.route("**/sheet", lambda route: route.fulfill(body=page, headers=headers))
    tab.goto("http://127.0.0.1/sheet")
    assert (tab.title(), tab.locator("script, img").count()) == (name, 0)
    assert (
        tab.locator("table").first.evaluate("table => getComputedStyle(table).borderCollapse") == "collapse"
    )


@pytest.mark.parametrize("show", ["named", "unexplained", "hidden"])
def test_the_players_reference_keeps_the_locations_secrets(home, tmp_path, show):
    (tmp_path / "crypt.yaml").write_text(
        "name: Crypt\nwords: {threat: wrath}\nrules:\n  garrison: 37\n"
        "  tasks: {Free the prince: 2 minutes, short-rest: 7 minutes}\n"
        "  lights: {Sunblade: {bright: 15, dim: 30}}\n"
    )
    assert run("new", "--location", tmp_path / "crypt.yaml", "--party", "sample").code == 0
    do(f"set show {show}")
    run("reference", "--html", tmp_path / "sheet.html")
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8").partition("<main>")[2].lower()
    assert not re.search("garrison|37 creatures|prince|sunblade", sheet)
    assert ("wrath" in sheet) == (show == "named")
    assert "7 min" in sheet
    assert "prince" in said("reference")
