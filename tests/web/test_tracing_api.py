"""Prep's Map tab, and a location as one file, over HTTP."""

import json

import pytest
import shapely

from tenfoot import load_location
from tenfoot.files.maps import read_map
from tests.map_files import examples
from tests.tracing.abbey import keep, red_picture, two_rooms
from tests.tracing.drawing import TAPS, draw

KEY = "name: Abbey\nlight: bright\nrooms: [{number: 1}, {number: 2}, {number: 7}]\n"


class Tab:
    """What the page does: it sends each tap, and has the location's file name the map that comes back."""

    def __init__(self, server, name="abbey"):
        self.server, self.path, self.board = server, server.home / "locations" / f"{name}.yaml", {"map": ""}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(KEY)

    def ask(self, method, path="", file="", **more):
        which = {"origin": "kept", "name": self.path.stem, "map": self.board["map"], "file": file}
        return self.server.dm.request(method, f"/api/tracing{path}", params=which, **more)

    def take(self, board):
        self.board = board
        self.path.write_text(f"{KEY}map: {board['map']}\n")

    def drop(self, data, name):
        lines = [json.loads(line) for line in self.ask("POST", "/drop", name, content=data).iter_lines()]
        if "board" in lines[-1]:
            self.take(lines[-1]["board"])
        return lines

    def strike(self, tool, *points, **more):
        answer = self.ask("POST", json={"tool": tool, "points": points, **more}).json()
        if "error" not in answer:
            self.take(answer)
        return answer.get("error")


@pytest.fixture
def tab(table, request):
    return Tab(table, request.node.name[5:40].replace("_", "-").strip("-").partition("[")[0])


def test_a_tracing_survives_a_restart_and_is_the_locations_map(serve):
    tab, drawn = Tab(server := serve()), draw()
    steps = tab.drop(drawn.data, "abbey.png")
    assert [step["share"] for step in steps[:-1]] == [0, 0.35, 0.7, 1]
    assert tab.strike("fill", drawn.at(*TAPS["1"]), number="1") is None
    server.kill()
    server.start()
    assert tab.ask("GET").json() == tab.board
    assert tab.strike("fill", drawn.at(*TAPS["6"]), number="2") is None
    assert tab.ask("GET", "/picture").content == drawn.data
    rooms = load_location(tab.path).map.rooms
    assert {key: room.area for key, room in rooms.items()} == pytest.approx(
        {"room-1": 500, "room-2": 1050}, abs=20
    )


def test_undo_goes_back_and_never_over_another_tabs_work(tab):
    tab.take(tab.ask("POST", "/blank").json())
    empty = tab.board
    tab.strike("rectangle", (32, 32), (128, 128), number="1")
    one = tab.board
    tab.strike("rectangle", (256, 32), (320, 128), number="2")
    stale = tab.ask("POST", "/restore", json={"version": empty["version"], "over": one["version"]})
    assert "another tab" in stale.json()["error"]
    assert (
        tab.ask("POST", "/restore", json={"version": one["version"], "over": tab.board["version"]}).json()
        == one
    )
    assert list(load_location(tab.path).map.rooms) == ["room-1"]


def test_with_no_grid_two_taps_and_a_distance_give_the_scale(tab):
    tab.drop(red_picture(), "sketch.png")
    assert "Set its scale first" in tab.strike("rectangle", (0, 0), (200, 100), number="1")
    assert tab.strike("scale", (0, 0), (200, 0), feet=50) is None
    assert tab.strike("rectangle", (0, 0), (200, 100), number="1") is None
    assert load_location(tab.path).map.rooms["room-1"].area == 50 * 25


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"%PDF-1.4", "a PDF"), (red_picture()[:200], "damaged"), (b'{"rects": 3}', "Watabou")],
)
def test_a_wrong_file_is_refused_and_nothing_is_lost(tab, data, cause):
    tab.take(tab.ask("POST", "/blank").json())
    before = sorted(tab.path.parent.rglob("*"))
    assert cause in tab.drop(data, "map.png")[-1]["error"]
    assert sorted(tab.path.parent.rglob("*")) == before


def test_players_get_no_byte_of_the_picture_until_it_is_their_version(tab, table):
    tab.drop(red_picture(), "sketch.png")
    tab.strike("scale", (0, 0), (200, 0), feet=50)
    tab.strike("rectangle", (0, 0), (200, 100), number="1")
    for on, status in ((False, 404), (True, 200)):
        tab.strike("players", on=on)
        table.new({"origin": "kept", "name": tab.path.stem})
        tiles = table.players.get("/api/player/map").json()["ground"]["tiles"]
        assert {table.players.get(f"/api/player/map/tiles/{key}").status_code for key in tiles} == {status}
    assert table.players.get(str(tab.ask("GET", "/picture").url)).status_code == 403
    assert table.dm.get("/api/map/uvtt").content == tab.ask("GET", "/uvtt").content


def test_a_location_goes_out_and_comes_back_as_one_file(tab, table):
    tab.drop(red_picture(), "sketch.png")
    tab.strike("pin", (50, 50), number="7")
    packed = table.dm.get("/api/packed", params={"origin": "kept", "name": tab.path.stem}).content
    kept = table.dm.post("/api/packed", content=packed).json()
    copy = load_location(tab.path.with_stem(kept["name"]))
    assert (kept["name"], list(copy.map.rooms), copy.picture.data) == (
        f"{tab.path.stem}-2",
        ["room-7"],
        red_picture(),
    )
    assert "damaged" in table.dm.post("/api/packed", content=packed[:-30]).json()["error"]


@pytest.mark.parametrize("kind", examples.EXAMPLES)
def test_a_map_files_areas_take_the_keys_numbers(table, kind):
    tab = Tab(table, f"numbered-{kind}")
    tab.drop(data := examples.EXAMPLES[kind], "download")
    plan = read_map(data, "download").map
    inside = next((room.middle for room in plan.rooms.values()), plan.start)
    assert tab.strike("fill", inside, number="7") is None
    numbered = load_location(tab.path).map
    assert shapely.Polygon(numbered.rooms["room-7"].shape[0]).intersects(shapely.Point(inside))
    assert (len(numbered.rooms), numbered.walls) == (len(plan.rooms) or 1, plan.walls)
    assert all(it.where in ("", *numbered.rooms, *numbered.doors) for it in numbered.hazards.values())
    table.new({"origin": "kept", "name": tab.path.stem})
    assert tab.strike("erase", inside) is None
    assert load_location(tab.path).map.rooms == plan.rooms


def test_another_version_of_the_picture_keeps_the_tracing(tab):
    drawn = draw()
    tab.drop(drawn.data, "mine.png")
    tab.strike("fill", drawn.at(*TAPS["1"]), number="1")
    tab.strike("players", on=True)
    tab.drop(draw(dressed=False).data, "theirs.png")
    assert (tab.board["drawing"]["numbered"], tab.board["for_players"]) == (["1"], False)
    tab.strike("clear")
    assert tab.board["drawing"]["patches"] == []


@pytest.mark.parametrize("changed", ["original", "copy"])
def test_a_location_and_its_copy_are_traced_apart(table, changed):
    tabs = {each: Tab(table, f"apart-{changed}-{each}") for each in ("original", "copy")}
    tabs["original"].take(tabs["original"].ask("POST", "/blank").json())
    tabs["original"].strike("rectangle", (32, 32), (128, 128), number="1")
    tabs["copy"].take(tabs["original"].board)
    tabs[changed].strike("rectangle", (288, 32), (384, 128), number="2")
    for each, tab in tabs.items():
        assert list(load_location(tab.path).map.rooms) == ["room-1", "room-2"][: 1 + (each == changed)]


def test_the_map_tab_shows_a_door_that_only_the_text_has(table):
    keep(table.home / "locations", two_rooms(), "{to: 2, door: secret}").rename(
        table.home / "locations" / "told.yaml"
    )
    which = {"origin": "kept", "name": "told", "map": "maps/abbey.tracing"}
    played = table.dm.get("/api/tracing/played", params=which).json()
    assert [way["kind"] for way in played["ways"]] == ["secret"]
    assert [it["number"] for it in played["drawing"]["patches"] if not it["hidden"]] == ["1"]
    erased = table.dm.post("/api/tracing", params=which, json={"tool": "erase", "points": [(126, 80)]})
    assert "comes from the text" in erased.json()["error"]
