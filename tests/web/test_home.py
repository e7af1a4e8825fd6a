"""The home page: starting from files, and looking after saves."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tenfoot import files
from tenfoot.expedition import Expedition
from tenfoot.odds import explore
from tests.web.browsing import at_minute, button, choose, fill_in, scrolls, serious_faults, starting
from tests.web.prepping import a_file, kept_file, out_of_reach, turn_to


def test_typed_names_survive_a_look_at_the_sample_party_and_enter_twice_starts_once(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    starting(page, "The party").click()
    choose(page, "Your own party")
    page.keyboard.type("Ash and Bryn")
    choose(page, "The sample party", "Your own party")
    expect(page.locator("[name=names]")).to_have_value("Ash and Bryn")
    page.keyboard.type("\n\n\n\n")
    at_minute(page, 1)
    assert len(server.dm.get("/api/saves").json()["saves"]) == 1
    page.goto(f"http://127.0.0.1:{server.port}/home")
    starting(page, "Other dungeons").click()
    choose(page, "The Old Cistern")
    starting(page, "The party").click()
    button(page, re.compile("^Your own party ?Ash and Bryn")).click()
    choose(page, "Done")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("The Old Cistern")
    assert [each["name"] for each in server.state()["characters"]] == ["Ash", "Bryn"]


def test_each_pacing_shows_its_cost_and_the_one_chosen_is_played(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    party = files.load_party("sample")
    for title, pacing in (("As written", None), ("A full session", "full-session")):
        mean = explore(files.load_location("orc-shrine", pacing=pacing), party).mean_patrols
        expect(starting(page, title)).to_contain_text(f"About {round(mean)} encounters")
    for width, height in ((1366, 768), (1024, 690), (768, 950)):
        page.set_viewport_size({"width": width, "height": height})
        assert out_of_reach(page) == []
        assert not scrolls(page) and (width == 1024 or not scrolls(page, "main"))
    assert serious_faults(page) == []
    starting(page, "A full session").click()
    page.get_by_label("Play on its map").check()
    starting(page, "The dice").click()
    choose(page, "Real dice")
    button(page, "Start exploring").click()
    at_minute(page, 1)
    with Expedition.open(server.save()) as played:
        assert played.game.setting.rules.release and played.game.setting.charts
    assert server.do("threat")["pending"]


def test_the_game_is_a_choice_of_its_own_for_a_bundled_dungeon_and_a_new_one(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    button(page, re.compile("^B.X")).click()
    expect(starting(page, "As B")).to_have_attribute("aria-pressed", "true")
    expect(starting(page, "As B")).to_contain_text("About")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("The Orc Shrine")
    with Expedition.open(server.save()) as played:
        assert (played.game.location.game_name, played.game.location.round_seconds) == ("B/X", 600)
    page.goto(f"http://127.0.0.1:{server.port}/home")
    starting(page, "Bring your own").click()
    starting(page, "Shadowdark").click()
    button(page, "Prepare it").click()
    expect(page.get_by_text("No rooms yet")).to_be_visible()
    assert files.load_location(kept_file(page, server)).threat.levels
    turn_to(page, "Danger")
    page.get_by_role("combobox", name="The game").select_option(label="5e")
    location = files.load_location(kept_file(page, server))
    assert location.game is None and location.rules["release"] and location.steps


def test_a_dungeon_is_run_by_another_procedure(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    starting(page, "Other procedures").click()
    expect(starting(page, "The Underclock")).to_contain_text(re.compile("About [0-9.]+ encounter"))
    choose(page, "The Underclock")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("The Orc Shrine")
    assert (server.state()["threat"], server.state()["room"]) == (20, "1")


def test_an_expedition_starts_from_uploaded_and_kept_files(serve, visit, home):
    (home / "locations").mkdir(parents=True)
    (home / "locations" / "crypt.yaml").write_text("name: My Crypt\nsteps: []\n")
    server = serve()
    page = visit(server.dm_link)
    starting(page, "Other dungeons").click()
    page.get_by_label("A location file").set_input_files(a_file("typo.yaml", b"name: Typo\nstpes: []\n"))
    expect(starting(page, "typo.yaml")).to_have_attribute("aria-pressed", "true")
    button(page, "Start exploring").click()
    expect(page.locator(".start > .problem")).to_contain_text("stpes")
    assert server.dm.get("/api/saves").json()["saves"] == []

    starting(page, "Other dungeons").click()
    choose(page, "My Crypt")
    starting(page, "The party").click()
    page.get_by_label("A party file").set_input_files(
        a_file("party.csv", "name,speed,hp\nZoë,20,9\n".encode("utf-16"))
    )
    expect(button(page, re.compile("^party.csv"))).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".notice")).to_contain_text("Columns used: name, speed. Columns skipped: hp.")
    choose(page, "Done")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("My Crypt")
    expect(page.locator(".party")).to_contain_text("Zoë")


def test_an_uploaded_file_may_be_as_large_as_a_kept_one(serve, visit):
    page = visit(serve().dm_link)
    for size in (8_000_001, 3_000_000):
        data = b"name: The Deeps\n#".ljust(size, b"x")
        page.get_by_label("Choose a text").set_input_files(a_file(f"{size}.yaml", data))
    expect(page.locator(".notice")).to_contain_text("“8000001.yaml” is over 8 MB")
    expect(starting(page, "3000000.yaml")).to_have_attribute("aria-pressed", "true")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("The Deeps")


def test_a_save_is_renamed_exported_removed_brought_back_and_imported(serve, visit):
    server = serve()
    server.new()
    server.do("turn")
    page = visit(server.dm_link.replace("/?", "/home?"))
    manage = button(page, re.compile("^Rename, export or remove"))
    manage.click()
    choose(page, "Rename")
    fill_in(page, {"title": "Friday: ../group"})
    assert Path(server.save()).name == "Friday group.tenfoot"

    manage.click()
    with page.expect_download() as download:
        choose(page, "Export")
    exported = Path(download.value.path()).read_bytes()
    assert server.dm_link[-32:].encode() not in exported

    manage.click()
    choose(page, "Remove")
    expect(manage).to_have_count(0)
    assert server.dm.get("/api/state").status_code == 404
    button(page, "Bring back Friday: ../group").click()
    button(page, "Close").click()
    expect(manage).to_have_count(1)

    page.get_by_label("Import a saved game").set_input_files(a_file("cut.tenfoot", exported[:5000]))
    expect(page.locator("#notices")).to_contain_text("“cut.tenfoot” is damaged")
    page.get_by_label("Import a saved game").set_input_files(a_file("Copy.tenfoot", exported))
    button(page.get_by_role("dialog"), "Resume Copy").click()
    expect(page.locator(".top .clock")).to_contain_text("Minute 2")


def test_a_damaged_save_is_kept_and_its_backup_offered(serve, visit):
    server = serve()
    server.new()
    for _ in range(11):  # The backup of the tenth command is certain only once the next has begun.
        server.do("turn")
    save = Path(server.save())
    server.kill()
    save.write_bytes(cut := save.read_bytes()[:6000])
    server.start()
    page = visit(server.dm_link)
    expect(page.locator(".saves")).to_contain_text("is damaged")
    expect(page.locator(".saves")).to_contain_text("goes back to Minute 11")
    button(page, "Restore the backup").click()
    button(page, "Resume The Orc Shrine").click()
    expect(page.locator(".top .clock")).to_contain_text("Minute 11")
    assert [kept.read_bytes() for kept in save.parent.glob("*.damaged-*")] == [cut]


def test_a_copy_put_over_the_open_save_is_played_on_and_not_written_over(serve):
    server = serve()
    server.new()
    server.do("turn")
    save = Path(server.save())
    earlier = save.read_bytes()
    for _ in range(5):
        server.do("turn")
    save.write_bytes(earlier)
    assert server.dm.get("/api/state").json()["seconds"] == 60
    server.do("turn")
    assert server.dm.get("/api/state").json()["seconds"] == 120
