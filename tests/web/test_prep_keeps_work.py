"""On the prep page, what is typed lands where it was meant, and can always be had back."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tenfoot import files
from tenfoot.errors import Refused
from tenfoot.views.sheets import location_page
from tenfoot.web.prep.changes import location_changes, party_changes
from tenfoot.web.prep.rows import NewRow, new_row
from tests.web.browsing import button, fill_in, serious_faults
from tests.web.prepping import downloaded, field, kept_file, more, part, settled, turn_to, type_slowly

SHRINE_TEXT = files.location_path("orc-shrine").read_text(encoding="utf-8")
SHRINE = files.load_location("orc-shrine")


def as_yaml(page, text):
    button(page, "YAML").click()
    page.locator(".yaml").fill(text)
    settled(page)
    button(page, "YAML").click()


def test_a_bonus_stays_in_its_box(prep, table):
    page = prep()
    turn_to(page, "Party")
    as_yaml(page, "name: Boxes\ncharacters: [{name: Ash, skills: {arcana: 1, history: 2, nature: 3}}]")
    button(page, "More about Ash").click()
    type_slowly(page, field(page, "Thieves tools"), "+7")
    field(page, "Arcana").clear()
    type_slowly(page, field(page, "History"), "+12")
    type_slowly(page, field(page, "Oil"), "14")
    party = files.load_party(kept_file(page, table, "party"))
    assert party.characters[0].skills == {"thieves_tools": 7, "history": 12, "nature": 3}
    assert party.supplies["oil"] == 14


def test_a_lights_time_stays_in_its_box(prep, table):
    page = prep()
    button(page, "More about row 1").click()
    type_slowly(page, field(page, "Bullseye lantern: time left"), "10 min")
    location = files.load_location(kept_file(page, table))
    assert location.steps[1].by_count[0].result.lights == {"bullseye": 600}


def test_undo_takes_back_a_line_and_what_was_undone_is_never_lost(prep):
    page = prep()
    button(page, "YAML").click()
    box = page.locator(".yaml")
    box.press("ControlOrMeta+End")
    page.keyboard.type("#a\n#b")

    def undo_to(ending):
        settled(page)
        button(page, "Undo").click()
        expect(box).to_have_value(SHRINE_TEXT + ending)

    undo_to("#a")
    box.press("ControlOrMeta+End")
    page.keyboard.type("c")
    settled(page)
    mine = re.search("location=kept/([^&]+)", page.url)[1]
    for opened in ("^Underclock|^The Underclock", rf"^Open .*\({mine}\.yaml"):
        more(page, "New or open")
        button(page, re.compile(opened)).click()
        settled(page)
    expect(box).to_have_value(SHRINE_TEXT + "#ac")
    undo_to("#a")
    undo_to("#a\n#b")


def test_undo_takes_the_latest_change_whichever_tab_is_showing(prep, table):
    page = prep()
    turn_to(page, "Party")
    field(part(page, "Wren"), "Stealth").fill("9")
    settled(page)
    button(page, "Tune…").click()
    field(page, "Minute").fill("40")
    button(page.locator(".offers li", has_text="by minute 40").first, re.compile("Use this")).click()
    assert kept_file(page, table).read_text(encoding="utf-8") != SHRINE_TEXT
    button(page, "Undo").click()
    expect(field(page, "Starts at")).to_be_visible()
    assert kept_file(page, table).read_text(encoding="utf-8") == SHRINE_TEXT
    assert files.load_party(kept_file(page, table, "party")).characters[0].skills["stealth"] == 9


def test_an_export_with_the_server_down_has_the_edits(prep, tmp_path):
    page = prep()
    page.context.set_offline(True)
    field(page, "Location").fill("Unplugged")
    exported = downloaded(page, lambda: more(page, "Export"), tmp_path / "exported.yaml")
    assert location_changes(SHRINE, files.load_location(exported)) == ["Name: The Orc Shrine → Unplugged"]
    expect(page.locator("#notices")).to_contain_text("not the file’s comments")


def test_prep_opens_the_file_in_play_and_lists_what_apply_would_change(serve, home, visit):
    (home / "locations").mkdir(parents=True)
    (home / "locations" / "harder.yaml").write_text(SHRINE_TEXT.replace("dc: 10,", "dc: 18,"), "utf-8")
    server = serve()
    server.new()
    page = visit(server.dm_link.replace("/?", "/prep?tab=pacing&"))
    dc = field(part(page, "Step 1: Group check"), "DC")
    expect(dc).to_have_value("10")
    dc.fill("12")
    turn_to(page, "Encounters")
    field(page, "Creature").first.fill("kobold")
    button(page, "Apply to the running game").click()
    expect(page.locator(".changes li")).to_have_text(
        ["Steps > 1 > DC: 10 → 12", "Patrols > orcs > creature: orc → kobold"]
    )
    assert serious_faults(page) == []
    titles = [each["title"] for each in server.dm.get("/api/prep/shelves").json()["location"]["choices"]]
    assert len(set(titles)) == len(titles)


def test_a_step_put_first_is_one_change_and_a_party_lists_its_own():
    assert location_changes(replace(SHRINE, steps=SHRINE.steps[1:]), SHRINE) == ["Steps > 1: added"]
    old = files.read_party(b"[{name: Ash}, {name: Bryn}]", "old.yaml")
    new = files.read_party(b"[{name: Bryn, skills: {stealth: 2}}, {name: Cole}]", "new.yaml")
    assert party_changes(old.characters, new) == [
        "Bryn > skills > stealth: nothing → 2",
        "Cole joins",
        "Marching order: Bryn and Cole go first",
    ]


@pytest.mark.parametrize(
    ("roll", "rows", "expected"),
    [
        ("1d6", ["1-5", "6+"], NewRow("5", ("1-5", "1-4"))),
        ("1d6", ["1-3", "4+"], NewRow("6", ("4+", "4-5"))),
        ("2d6", ["2-6"], NewRow("7-12")),
        ("2d6", ["3 or less", "4", "5-12"], NewRow("12", ("5-12", "5-11"))),
        ("d66", ["11-61"], NewRow("62-66")),
        ("d66", ["11-21", *map(str, range(22, 67))], NewRow("21", ("11-21", "11-16"))),
    ],
)
def test_a_new_row_can_be_rolled(roll, rows, expected):
    assert new_row(roll, rows) == expected


def test_a_full_table_says_so():
    with pytest.raises(Refused, match="larger die"):
        new_row("1d4", ["1", "2", "3", "4+"])


def test_a_pool_switched_and_switched_back_keeps_its_dice(prep):
    page = prep()
    as_yaml(page, "name: Pool\nsteps: [{pool: d6, per_hit: {roll: 2d6, 2-11: Drip, 12: Roar}}]")
    for way in ("Count the sixes", "Roll for each six"):
        button(page, way).click()
        settled(page)
    expect(field(page, "Roll")).to_have_value("2d6")
    button(page, "Add a row").click()
    expect(part(page, "Row 11")).to_be_visible()
    settled(page)
    expect(page.locator(".mistake")).to_have_count(0)


def test_a_new_file_is_named_after_its_whole_title(prep, table):
    page = prep()
    type_slowly(page, field(page, "Location"), "Kobold Den")
    path = kept_file(page, table)
    assert [each.name for each in path.parent.glob("k*")] == ["kobold-den.yaml"]
    page.reload()
    field(page, "Location").fill("Kobold Hall")
    assert kept_file(page, table) == path


def test_a_sheet_names_the_creature_that_comes():
    kobolds = files.read_location(SHRINE_TEXT.replace("creature: orc", "creature: kobold").encode(), "k.yaml")
    assert "A patrol: kobolds." in location_page(kobolds)
    assert ": orcs" not in location_page(kobolds)


def test_a_new_partys_names_are_read_as_a_list(prep, table):
    page = prep()
    turn_to(page, "Party")
    button(page, "Parties").click()
    button(page, "Start blank…").click()
    fill_in(page, {"name": "Friday", "names": "Ash, Bryn and Cole"})
    party = files.load_party(kept_file(page, table, "party"))
    assert [each.name for each in party.characters] == ["Ash", "Bryn", "Cole"]
