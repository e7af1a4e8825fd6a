"""What the players' link can get of a map, by any route."""

import json
from contextlib import contextmanager
from io import BytesIO

from PIL import Image

from tests.maps.test_secrets import split_room
from tests.sight.maps import uvtt


def load(table, data):
    response = table.dm.post("/api/map?name=test", content=data)
    assert response.status_code == 200, response.text


@contextmanager
def pushes(client, path="/api/player/stream"):
    """Each event of a stream, as its name and its data."""

    def events(lines):
        name = "view"
        for line in lines:
            if line.startswith("event: "):
                name = line.removeprefix("event: ")
            elif line.startswith("data: "):
                yield name, json.loads(line.removeprefix("data: "))
                name = "view"

    with client.stream("GET", f"{path}?with=map") as response:
        yield events(response.iter_lines())


def test_the_dms_map_is_shut_to_players(table):
    load(table, split_room([], "red"))
    name = table.dm.get("/api/map").json()["plan"]["picture"]
    assert table.dm.get(f"/api/map/background/{name}").status_code == 200
    for path in ("/map", "/api/map", f"/api/map/background/{name}", "/api/map/picture?seen_by=dm"):
        assert table.players.get(path).status_code == 403
    for path in ("/api/map?bundled=orc-shrine", "/api/map/routes", "/api/map/place"):
        assert table.players.post(path, json={}).status_code == 403


def test_twin_maps_give_players_the_same_bytes_and_the_same_refusals(table):
    got = []
    for doors, colour in (([], "black"), ([(5, 2, 5, 3)], "red")):
        table.new()
        load(table, split_room(doors, colour))
        table.do("place-group", where=[10, 10])
        if doors:
            table.do("set-door", door="door 1", secret=True)
        table.do("light", who="Brann")
        with pushes(table.players) as events:
            sent = next(events)
        keys = [f"{column},{row}" for column in (-1, 0, 1) for row in (-1, 0, 1)]
        answers = [table.players.get(f"/api/player/map/tiles/{key}") for key in (*keys, "nonsense")]
        assert {answer.status_code for answer in answers} == {200, 404}
        assert len({answer.content for answer in answers if answer.status_code == 404}) == 1
        got.append((sent, table.players.get("/api/player/map").content, [each.content for each in answers]))
    assert got[0] == got[1]


def test_undo_takes_a_tile_of_the_picture_back(table):
    load(table, split_room([], "red"))
    table.do("place-group", where=[10, 10])

    def reddest():
        keys = table.players.get("/api/player/map").json()["ground"]["tiles"]
        tiles = [table.players.get(f"/api/player/map/tiles/{key}").content for key in keys]
        colours = [Image.open(BytesIO(tile)).convert("RGB").getcolors(1 << 20) for tile in tiles]
        return max((red - green for each in colours for _, (red, green, _) in each), default=0)

    table.do("light", who="Brann")
    table.do("show-area", area=[[[30, 0], [50, 0], [50, 25], [30, 25]]])
    assert reddest() > 200
    table.do("undo")
    assert reddest() < 100


def test_a_secret_change_sends_players_nothing_and_an_open_one_only_what_changed(table):
    table.dm.post("/api/map?bundled=orc-shrine")
    table.do("light", who="Brann")
    with pushes(table.players) as events:
        (_, first), _ = next(events), next(events)
        table.do("mark-hazard", hazard={"name": "Wire"}, where=[75, 90])
        table.do("set-door", door="sanctum door", open=True)
        table.do("add-patrol", feet=90)
        table.do("mark-note", text="Loose stone", where=[75, 90])
        table.do("show-area", area="cistern")
        (name, news), (then, _) = next(events), next(events)
    assert (name, news["afresh"], then) == ("map", False, "view")
    assert all(piece.startswith("tile ") for piece in news["changed"])
    assert not news["changed"].keys() & first["changed"].keys()


def test_a_bad_upload_changes_nothing(table):
    revision = table.state()["revision"]
    for query, body, cause in (
        ("name=cut.dd2vtt", uvtt()[:40], "cut short"),
        ("bundled=elsewhere/orc-shrine.json", b"", "no bundled map"),
        (f"bundled=orc-shrine&revision={revision + 1}", b"", "moved on"),
    ):
        assert cause in table.dm.post(f"/api/map?{query}", content=body).json()["error"]
    assert (table.state()["revision"], table.dm.get("/api/map").json()) == (revision, None)
    assert "no map" in table.dm.get("/api/map/picture").json()["error"]
