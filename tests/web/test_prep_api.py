"""The prep page's routes, on a real server."""

import base64
import csv
import json
from xml.etree import ElementTree

import pytest

from tenfoot import files
from tenfoot.web.routes.prep import routes
from tests.importing.adventures import markdown
from tests.tracing.abbey import keep, two_rooms
from tests.web.serving import held_in

SAMPLE = files.party_path("sample").read_text(encoding="utf-8")
SHRINE = files.location_path("orc-shrine").read_text(encoding="utf-8")
ASKED = {"location": SHRINE, "party": SAMPLE}


def post(server, path, **body):
    response = server.dm.post(f"/api/prep/{path}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def bundled(server, name="orc-shrine", kind="location"):
    return post(server, "open", kind=kind, source={"origin": "bundled", "name": name})["file"]


def edit(server, file, keys, value):
    return post(server, "edit", file=file, edits=[{"do": "set", "keys": keys, "value": value}], asked=ASKED)


def file_of(server, file):
    folder = "locations" if file["kind"] == "location" else "parties"
    return server.home / folder / f"{file['source']['name']}.yaml"


def upload(name, data):
    return {"origin": "upload", "name": name, "data": base64.b64encode(data).decode()}


def test_players_are_shut_out_of_every_route(table):
    for route in routes:
        method = "POST" if "POST" in route.methods else "GET"
        assert table.players.request(method, route.path, json={}).status_code == 403, route.path


@pytest.mark.parametrize("name", files.bundled_locations())
def test_an_edit_to_a_bundled_location_makes_a_copy_that_differs_in_that_alone(table, name):
    file = bundled(table, name)
    answer = edit(table, file, ["name"], "Mine")
    original = files.location_path(name).read_text(encoding="utf-8")
    kept = file_of(table, answer["shown"]["file"]).read_text(encoding="utf-8")
    assert kept.splitlines() == ["name: Mine", *original.splitlines()[1:]]
    assert len(answer["odds"]["charts"]) == 2


def test_a_mistake_is_saved_and_named_by_its_keys(table):
    file = {"kind": "location", "text": "name: A\nSteps:\n  - {Group Check: stealth, DC: 10}\n"}
    answer = edit(table, file, ["steps", 0, "dc"], "hard")
    assert [mistake["keys"] for mistake in answer["shown"]["mistakes"]] == [["steps", 0, "dc"]]
    assert answer["odds"] is None
    assert "DC: hard" in file_of(table, answer["shown"]["file"]).read_text()


def test_a_file_changed_or_removed_meanwhile_is_left_as_it_is(table):
    file = edit(table, bundled(table), ["name"], "Mine")["shown"]["file"]
    path = file_of(table, file)
    path.write_text("name: By hand\n")
    shown = edit(table, file, ["secret"], "Typed")["shown"]
    assert shown["conflict"] and "secret: Typed" in shown["file"]["text"]
    assert path.read_text() == "name: By hand\n"
    path.unlink()
    assert "removed" in edit(table, file, ["secret"], "Typed")["shown"]["unsaved"]
    assert not path.exists()


def test_a_removed_file_comes_back_as_it_was(table):
    file = edit(table, bundled(table), ["name"], "Here today")["shown"]["file"]
    name = post(table, "shelves", action="remove", kind="location", name=file["source"]["name"])
    assert not file_of(table, file).exists()
    assert name in table.dm.get("/api/prep/shelves").json()["location"]["removed"]
    post(table, "shelves", action="bring-back", kind="location", name=name)
    assert file_of(table, file).read_text(encoding="utf-8") == file["text"]


def test_an_edit_reaches_the_running_game_only_when_applied_and_one_undo_takes_it_back(table):
    table.do("set-threat", to=4)
    before = table.state()
    file = edit(table, bundled(table), ["name"], "The Goblin Shrine")["shown"]["file"]
    assert table.state() == before
    post(table, "apply", **file)
    assert (table.state()["location"], table.state()["threat"]) == ("The Goblin Shrine", 4)
    assert table.do("undo")["location"] == "The Orc Shrine"


def test_a_party_is_applied_as_one_step(table):
    def names(state):
        return [character["name"] for character in state["characters"]]

    post(table, "apply", kind="party", text=SAMPLE.replace("supplies:", "  - Pip\nsupplies:"))
    assert names(table.state()) == ["Wren", "Brann", "Odo", "Isa", "Pip"]
    assert names(table.do("undo")) == ["Wren", "Brann", "Odo", "Isa"]


def test_a_location_with_a_mistake_is_not_applied(table):
    before = table.state()
    text = SHRINE.replace("dc: 10,", "dc: hard,")
    assert table.dm.post("/api/prep/apply", json={"kind": "location", "text": text}).status_code == 400
    assert table.state() == before


def test_a_spreadsheet_is_kept_as_a_party(table):
    sheet = upload("Friday.csv", b"Name;Stealth;Torches\r\nNo;+7;2\r\nBrann;0;4\r\n")
    party = files.load_party(file_of(table, post(table, "open", kind="party", source=sheet)["file"]))
    assert [(each.name, each.skills["stealth"]) for each in party.characters] == [("No", 7), ("Brann", 0)]
    assert party.supplies == {"torches": 6}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (SAMPLE.encode(), "is a party file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (b"", "no location"),
    ],
)
def test_an_import_that_is_no_location_is_refused(table, data, said):
    response = table.dm.post("/api/prep/open", json={"kind": "location", "source": upload("x.yaml", data)})
    assert (response.status_code, said in response.text) == (400, True), response.text


def test_the_downloads_hold_the_reference_odds(table):
    svg, sheet, figures = (post(table, "charts", **ASKED, format=each) for each in ("svg", "csv", "json"))
    assert "9.6% by 10" in "".join(ElementTree.fromstring(svg).itertext())
    assert float(list(csv.DictReader(sheet.splitlines()))[9]["patrol_chance"]) == pytest.approx(0.09633646)
    assert json.loads(figures)["mean_threat"] == pytest.approx(16.326, abs=1e-3)


def test_odds_past_the_work_budget_are_by_simulation(table):
    text = """name: Runaway
steps: [{pool: d6, min_dice: 1, per_hit: {roll: 1d2, 1: {threat: +1}, 2: {patrol: rats}}}]
patrols: {rats: {creature: rat, number: 1d4}}
rules: {garrison: 20}
"""
    asked = {"location": text, "party": SAMPLE, "span": 8}
    odds = post(table, "odds", **asked)
    assert (odds["problem"], len(odds["charts"])) == ("", 2)
    assert "by simulation" in odds["summary"]


def test_the_page_opens_whatever_lies_on_the_shelf(serve, home):
    (home / "locations").mkdir(parents=True)
    (home / "locations" / "binary.yaml").write_bytes(b"\xff\0\xfd")
    (home / "locations" / "broken.yaml").write_text("name: [")
    shown = held_in(serve().dm.get("/prep?location=kept/binary").text)["location"]
    assert (shown["file"]["text"], shown["outline"], len(shown["mistakes"])) == ("name: [", None, 1)


def test_an_edit_to_any_level_is_applied_wherever_the_party_is(serve, home):
    (home / "locations").mkdir(parents=True)
    (home / "locations" / "upper.yaml").write_text(
        "name: Upper\nrooms: [{number: 1, exits: [{location: lower}]}]\n"
    )
    (home / "locations" / "lower.yaml").write_text("name: Lower\nrooms: [{number: 1, name: Cave}]\n")
    server = serve()
    server.new({"origin": "kept", "name": "upper"})
    lower = post(server, "open", kind="location", source={"origin": "kept", "name": "lower"})["file"]
    lower = edit(server, lower, ["rooms", 0, "note"], "Damp")["shown"]["file"]
    assert post(server, "changes", **lower) == {
        "changes": ["Lower: Rooms > 1 Cave > note: nothing → Damp"],
        "here": True,
    }
    assert post(server, "apply", **lower)["name"] == "Upper"
    assert post(server, "changes", **lower)["changes"] == []


@pytest.mark.parametrize(
    "name", ["orc-shrine", "hazard-die", "tension-pool", "underclock", "wandering-monsters"]
)
@pytest.mark.parametrize("own", ["", "patrols: {rats: {creature: rat}}\n"])
def test_steps_that_are_copied_from_a_procedure_play_the_same(table, name, own):
    borrowing = f"name: Mine\nprocedure: {name}\npacing: full-session\n{own}"
    copied = post(table, "rewrite", do="own-steps", text=borrowing)
    assert "procedure:" not in copied
    assert files.read_location(copied.encode()) == files.read_location(borrowing.encode())


def test_a_procedure_is_a_name_and_never_a_path(table, tmp_path):
    (tmp_path / "mine.yaml").write_text("name: Mine\nsteps: [{threat: 1}]\n")
    asked = {"location": {"origin": "bundled", "name": "orc-shrine"}, "names": "Ash"}
    response = table.dm.post("/api/explore", json={**asked, "procedure": str(tmp_path / "mine.yaml")})
    assert response.status_code == 400 and "kept or bundled procedure" in response.text


def renumber(server, file, index, old, new):
    edits = [{"do": "set", "keys": ["rooms", index, "number"], "value": new}]
    return post(server, "edit", file=file, edits=edits, renumbered=[{"old": old, "new": new}])["shown"][
        "file"
    ]


@pytest.mark.parametrize("key", ["map", "optional_map"])
def test_a_map_file_is_left_as_it_is_and_its_area_takes_the_rooms_new_number(table, key):
    text = f"name: Renumbered {key}\n{key}: orc-shrine\nrooms: [{{number: 3}}]\n"
    file = post(table, "open", kind="location", text=text)["file"]
    rooms = files.load_location("orc-shrine", map=True).map.rooms
    for old, new in (("3", "30"), ("30", "B1"), ("B1", "3")):
        file = renumber(table, file, 0, old, new)
        now = files.load_location(file_of(table, file), map=True).map.rooms
        assert (now[f"room-{new.lower()}"], len(now)) == (rooms["room-3"], len(rooms))
    file = renumber(table, file, 0, "3", "4")
    assert files.load_location(file_of(table, file), map=True).map.rooms == rooms


def test_a_copy_that_is_renumbered_leaves_the_originals_tracing_alone(serve):
    server = serve()
    abbey = keep(server.home / "locations", two_rooms())
    copy = post(server, "open", kind="location", text=abbey.read_text("utf-8"))["file"]
    copy = renumber(server, copy, 1, "2", "9")
    assert set(files.load_location(file_of(server, copy)).map.rooms) == {"room-1", "room-9"}
    assert set(files.load_location(abbey).map.rooms) == {"room-1", "room-2"}


def test_a_best_pace_that_is_too_much_work_is_explained_without_naming_a_command(table):
    advice = post(table, "pace", **ASKED, way="10,000,000 ft", stay="", running=True)
    assert advice.endswith("Try a shorter way.")


def test_the_same_text_pasted_again_is_nothing_new(table):
    first = post(table, "paste", text=markdown())
    assert "1 table" in first["summary"]
    assert post(table, "paste", text=markdown(), into=first["text"])["summary"] == "nothing new"
