"""The home page: starting from files, and looking after saves."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import button, choose, fill_in


def a_file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_typed_names_are_offered_for_the_next_expedition(serve, visit):
    server = serve()
    page = visit(server.dm_link)
    button(page, re.compile("^Your own party")).click()
    page.keyboard.type("Ash and Bryn\n")
    expect(page.locator("h1")).to_have_text("The Orc Shrine")
    page.get_by_title("Your expeditions").click()
    button(page, "Overland Trek").click()
    button(page, re.compile("^Your own party ?Ash and Bryn")).click()
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("Overland Trek")
    assert [each["name"] for each in server.state()["characters"]] == ["Ash", "Bryn"]


def test_an_expedition_starts_from_uploaded_and_kept_files(serve, visit, home):
    (home / "locations").mkdir(parents=True)
    (home / "locations" / "crypt.yaml").write_text("name: My Crypt\nsteps: []\n")
    server = serve()
    page = visit(server.dm_link)
    page.get_by_label("A location file").set_input_files(a_file("typo.yaml", b"name: Typo\nstpes: []\n"))
    expect(button(page, "typo.yaml")).to_have_attribute("aria-pressed", "true")
    button(page, "Start exploring").click()
    expect(page.locator(".start > .problem")).to_contain_text("stpes")
    assert server.dm.get("/api/saves").json()["saves"] == []

    button(page, re.compile("^My Crypt")).click()
    page.get_by_label("A party file").set_input_files(
        a_file("party.csv", "name,speed,hp\nZoë,20,9\n".encode("utf-16"))
    )
    expect(button(page, re.compile("^party.csv"))).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".notice")).to_contain_text("Columns used: name, speed. Columns skipped: hp.")
    button(page, "Start exploring").click()
    expect(page.locator("h1")).to_have_text("My Crypt")
    expect(page.locator(".party")).to_contain_text("Zoë")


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
    expect(manage).to_have_count(1)

    page.get_by_label("Import a save").set_input_files(a_file("cut.tenfoot", exported[:5000]))
    expect(page.locator("#notices")).to_contain_text("“cut.tenfoot” is damaged")
    page.get_by_label("Import a save").set_input_files(a_file("Copy.tenfoot", exported))
    button(page, "Resume Copy").click()
    expect(page.locator(".round")).to_contain_text("Minute 2")


def test_a_damaged_save_is_kept_and_its_backup_offered(serve, visit):
    server = serve()
    server.new()
    for _ in range(10):
        server.do("turn")
    save = Path(server.save())
    server.kill()
    save.write_bytes(cut := save.read_bytes()[:6000])
    server.start()
    page = visit(server.dm_link)
    expect(page.locator(".saves")).to_contain_text("is damaged")
    expect(page.locator(".saves")).to_contain_text(re.compile("goes back to Minute 1[01]"))
    button(page, "Restore the backup").click()
    button(page, "Resume The Orc Shrine").click()
    expect(page.locator(".round")).to_contain_text(re.compile("Minute 1[01]"))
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
