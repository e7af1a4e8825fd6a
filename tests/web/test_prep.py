"""The prep page in a real browser."""

import json
import re
import subprocess

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tenfoot import files
from tests.web.browsing import LAPTOP, TABLET, button, fill_in, scrolls, serious_faults
from tests.web.prepping import downloaded, field, kept_file, more, out_of_reach, part, settled, turn_to
from tests.web.serving import tenfoot


def test_a_per_hit_location_is_built_from_blank_played_and_exported_with_the_same_odds(prep, table, tmp_path):
    page = prep()
    more(page, "New or open")
    button(page, re.compile("^A blank procedure")).click()
    asks = page.get_by_role("dialog")
    field(asks, "What is it called?").fill("The Bone Galleries")
    button(asks, "Begin").click()
    expect(field(page, "Location")).to_have_value("The Bone Galleries")
    field(page, "Starts at").fill("2")

    button(page, "Add a step").click()
    button(page, re.compile("^Group check")).click()
    field(part(page, "Step 1: Group check"), "DC").fill("40")
    button(page, "Roll for each six").click()
    field(page, "Numbers rolled").fill("1-6")
    button(page, "Add a row").click()
    field(part(page, "Row 6"), "Read aloud").fill("Claws, on stone.")
    field(part(page, "Row 6"), "Who comes").select_option(label="Someone new…")
    field(asks, "Creature").fill("ghoul")
    button(asks, "Add").click()
    settled(page)

    exported = downloaded(page, lambda: more(page, "Export"), tmp_path / "exported.yaml")
    button(page, "Download…").click()
    shown = json.loads(
        downloaded(page, button(page, re.compile("^JSON")).click, tmp_path / "odds").read_bytes()
    )
    command = tenfoot("--json", "odds", "--location", exported, "--party", "sample", "--minutes", 60)
    from_file = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for one, other in zip(shown["by_minute"], from_file["by_minute"], strict=True):
        assert one == {key: pytest.approx(value, rel=1e-12, abs=1e-12) for key, value in other.items()}
    expect(page.locator(".chart").first).to_contain_text(f"{from_file['mean_threat']:.1f}")
    # No one makes DC 40, so three dice are rolled. Each is a six, and then a 6 or a 1-5 on the table.
    assert shown["by_minute"][0]["patrol_chance"] == pytest.approx(1 - (35 / 36) ** 3)
    assert shown["by_minute"][0]["mean_threat"] == pytest.approx(3 + 3 * 5 / 36)

    button(page, "Start exploring").click()
    asks.get_by_role("combobox", name="Dice").select_option(label="Real dice")
    button(asks, "Start").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The Bone Galleries")
    assert table.do("threat")["pending"]["kind"] == "group_check"
    assert (
        table.do("answer", totals=dict.fromkeys(("Wren", "Brann", "Odo", "Isa"), 9))["pending"]["dice"] == 3
    )
    for faces in ([6, 1, 2], [6], [4]):
        state = table.do("answer", faces=faces)
    assert [(patrol["creature"], patrol["count"]) for patrol in state["patrols"]] == [("ghoul", 4)]
    expect(page.get_by_text("Claws, on stone.").first).to_be_visible()


def test_a_mistake_shows_at_its_field_which_keeps_its_text_and_focus(prep):
    page = prep()
    expect(page.locator(".chart").last).to_contain_text("9.6% by 10")
    dc = field(part(page, "Step 1: Group check"), "DC")
    dc.clear()
    dc.press_sequentially("x: #1 ")
    expect(dc).to_have_accessible_description(re.compile("x: #1"))
    expect(dc).to_have_value("x: #1 ")
    expect(dc).to_be_focused()
    expect(button(page, "Mend 1 mistake")).to_be_visible()
    assert serious_faults(page) == []
    button(page, "Undo").click()
    expect(dc).to_have_value("10")
    expect(page.locator(".mistake")).to_have_count(0)


@pytest.mark.parametrize("name", ["wandering-monsters", "underclock", "overland-trek"])
def test_retyping_every_field_changes_no_rule_and_loses_no_comment(prep, table, name):
    page = prep(f"bundled/{name}")
    for tab in ("Threat", "Rooms", "Encounters", "House rules"):
        turn_to(page, tab)
        page.locator("main input:not([type=checkbox]), main textarea").evaluate_all(
            """boxes => boxes.filter((box) => box.value).forEach((box) => {
                const typed = box.value;
                for (box.value of ["", typed]) box.dispatchEvent(new Event("input"));
            })"""
        )
    path, original = kept_file(page, table), files.location_path(name)
    mine, theirs = (replace(files.load_location(each), file_key="") for each in (path, original))
    assert mine == theirs
    comments = [re.findall("#.*", each.read_text(encoding="utf-8")) for each in (path, original)]
    assert comments[0] == comments[1]


def test_a_procedure_is_shown_in_its_own_words(prep):
    page = prep("bundled/overland-trek")
    expect(page.get_by_role("heading", name="Each hour")).to_be_visible()
    expect(page.locator(".odds")).to_contain_text("Chance that a band has come")
    expect(page.locator(".odds .summary")).to_contain_text("have met a band")
    turn_to(page, "Encounters")
    button(page, "More about Raider").click()
    expect(field(page, "Closes each hour")).to_have_value("3 miles")


def test_a_file_edited_by_hand_meanwhile_is_not_overwritten(prep, table):
    page = prep()
    field(page, "Location").fill("Two hands")
    path = kept_file(page, table)
    path.write_text("name: By hand\n")
    field(page, "Starts at").fill("5")
    button(page, "Keep mine as a copy").click()
    expect(page.locator(".saved")).to_have_text("Saved")
    assert path.read_text() == "name: By hand\n"
    assert files.load_location(kept_file(page, table)).threat.start == 5


def test_what_is_typed_while_the_server_cannot_be_reached_is_saved_afterwards(prep, table):
    page = prep()
    page.context.set_offline(True)
    field(page, "Location").fill("Typed in the dark")
    expect(page.locator(".saved")).to_have_text("Offline")
    page.context.set_offline(False)
    assert files.load_location(kept_file(page, table)).name == "Typed in the dark"


def test_a_tuned_setting_is_applied_in_one_click_and_has_the_odds_offered(prep):
    page = prep()
    button(page, "Tune…").click()
    field(page, "Minute").fill("40")
    offer = page.locator(".offers li", has_text="by minute 40").first
    median = re.search(r"About minute (\d+)", offer.inner_text())[1]
    assert abs(int(median) - 40) <= 3
    assert serious_faults(page) == []
    button(offer, re.compile("Use this")).click()
    expect(page.locator(".summary")).to_contain_text(f"by minute {median}.")


def test_the_text_and_the_form_are_one_file_and_markup_stays_text(prep):
    page = prep()
    markup = "<img src=x onerror=alert(1)>"
    button(page, "YAML").click()
    field(page, "The location as YAML").fill("name: [")
    expect(page.locator(".mistake")).to_contain_text("Line")
    field(page, "The location as YAML").fill(f"name: {markup}\nsteps: [{{name: {markup}, threat: 1}}]\n")
    button(page, "YAML").click()
    expect(field(page, "Location")).to_have_value(markup)
    expect(page.locator(".summary")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_editing_the_party_redraws_the_odds(prep, table):
    page = prep()
    turn_to(page, "Party")
    before = page.locator(".chart").first.get_attribute("aria-label")
    field(part(page, "Wren"), "Stealth").fill("-20")
    expect(page.locator(".chart").first).not_to_have_attribute("aria-label", before)
    assert files.load_party(kept_file(page, table, "party")).characters[0].skills["stealth"] == -20


def test_the_sheet_that_prints_is_the_edited_one(prep):
    page = prep()
    field(page, "Location").fill("Fit to print")
    with page.expect_popup() as popup:
        more(page, "Print")
    expect(popup.value.get_by_role("heading", name="Fit to print")).to_be_visible()


@pytest.mark.parametrize("size", [(768, 950), TABLET, LAPTOP])
def test_every_tab_fits_and_has_no_serious_fault(prep, size):
    page = prep("bundled/bell-foundry" if size == TABLET else "bundled/orc-shrine", size)
    for tab in ("Rooms", "Encounters", "Threat", "House rules", "Party"):
        turn_to(page, tab)
        if tab == "Rooms":
            button(page, re.compile("^3 ")).click()
        page.locator("[aria-expanded=false]").evaluate_all(
            "all => all.slice(0, 6).forEach((it) => it.click())"
        )
        assert not scrolls(page)
        assert page.locator(".sheets, .page").evaluate_all(
            "all => all.every((it) => it.scrollWidth <= it.clientWidth)"
        )
        assert out_of_reach(page) == []
        assert size == TABLET or serious_faults(page) == []


def test_a_blank_location_with_a_creature_has_patrols_and_can_be_removed_and_brought_back(prep, table):
    page = prep()
    more(page, "New or open")
    button(page, "Start blank…").click()
    field(page, "What is it called?").fill("Rat Run")
    field(page, "What creature comes looking, if any?").fill("Giant rat")
    button(page, "Begin").click()
    expect(page.get_by_text("No rooms yet")).to_be_visible()
    turn_to(page, "Encounters")
    expect(field(page, "Creature")).to_have_value("Giant rat")
    turn_to(page, "Threat")
    expect(page.locator(".summary")).to_contain_text("At least half")
    path = kept_file(page, table)
    assert files.load_location(path).rules == {"release": True, "long_task_step_every": 600}
    more(page, "New or open")
    button(page, "Remove Rat Run").click()
    expect(field(page, "Location")).to_have_value("The Orc Shrine")
    assert not path.exists()
    assert serious_faults(page) == []
    button(page, "Bring back rat-run").click()
    button(page, "Open Rat Run").click()
    expect(field(page, "Location")).to_have_value("Rat Run")


def test_a_party_from_a_spreadsheet_joins_the_running_game(prep, table):
    page = prep()
    turn_to(page, "Party")
    button(page, "Parties").click()
    button(page, re.compile("^Import a file")).click()
    sheet = {"name": "Guests.csv", "mimeType": "text/csv", "buffer": b"Name,Stealth\nPip,+4\n"}
    page.locator("dialog [type=file]").set_input_files(sheet)
    button(page, "Import").click()
    expect(field(part(page, "Pip"), "Stealth")).to_have_value("4")
    button(page, "Apply to the running game").click()
    button(page, re.compile("^Apply the party")).click()
    expect(page.get_by_text("The running game now uses")).to_be_visible()
    assert "Pip" in [character["name"] for character in table.state()["characters"]]


def test_a_prepared_location_starts_with_typed_names(table, visit):
    page = visit(table.dm_link.replace("/?", "/prep?"))
    button(page, "Start exploring").click()
    fill_in(page, {"names": "Ash, Bryn"})
    expect(page.locator(".party .serif")).to_have_count(2)
    assert table.state()["supplies"]["torches"] > 0


def test_no_key_of_a_step_is_shown_as_a_row_of_its_table(prep, table):
    step = "{from_round: 2, every_in_dark: 1, supplies: {oil: -1}, roll: 1d6, 1: Drips., 2-6: }"
    text = f"name: Dripping\nsteps: [{step}]\n"
    table.dm.post("/api/prep/open", json={"kind": "location", "text": text}).raise_for_status()
    rows = prep("kept/dripping").get_by_label("Numbers rolled")
    expect(rows).to_have_count(2)
    assert [row.input_value() for row in rows.all()] == ["1", "2-6"]
