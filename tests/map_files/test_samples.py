"""Real exports, which are other people's files and so are kept outside the project."""

from itertools import pairwise

import pytest

from tenfoot import Do, events
from tenfoot import commands as c
from tenfoot.files.maps import counts, load_map, looks_like_map
from tenfoot.model.layout import Layout
from tenfoot.model.location import Location
from tenfoot.model.map import Doors, Lamp
from tenfoot.sight.fog import explore, player_map
from tenfoot.sight.light import Viewer, look
from tenfoot.sight.paths import approaches, find_path, path_to_door
from tenfoot.sight.scene import Scene
from tests.content.delving import delve, go, search_until, settle, site_of, work_until_open
from tests.playing import happened, play, players_data, refusal, task
from tests.samples import SAMPLES, index_of

INDEX = index_of(SAMPLES)
pytestmark = pytest.mark.shared
each_sample = pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])
VAULTS = "donjon/5e-dark-vaults-bleed.json"


def test_the_samples_are_there():
    assert {sample["file"].partition("/")[0] for sample in INDEX} >= {"donjon", "watabou", "uvtt"}


@each_sample
def test_a_sample_gives_its_counts(sample):
    file = SAMPLES / sample["file"]
    assert looks_like_map(file.read_bytes())
    assert counts(load_map(file).map).items() >= sample["expected"].items()


@each_sample
def test_a_sample_is_walked_from_its_start(sample):
    plan = load_map(SAMPLES / sample["file"]).map
    scene, opened, explored = Scene(plan), Doors(open=frozenset(plan.doors)), {}
    paths = [find_path(scene, plan.start, room.middle) for room in plan.rooms.values()]
    paths = paths or [path_to_door(scene, plan.start, key) for key in plan.doors]
    paths += [way.path for way in approaches(scene, plan.start, 60)]
    for path in paths:
        assert all(scene.clear_between(opened, *leg) for leg in pairwise(path.points))
        at = path.points[-1]
        view = look(scene, opened, [Viewer(at)], [Lamp(at, 20, 40)])
        assert view.shows(at)
        explored = explore(scene, explored, view.seen)
    known = player_map(scene, opened, explored, view, {key: key for key in plan.rooms})
    assert len(known.names) == len(plan.rooms)
    assert any(tile.walls for tile in known.tiles.values())


@pytest.mark.parametrize(
    "file", [sample["file"] for sample in INDEX if not sample["file"].startswith("uvtt")]
)
def test_exits_join_every_room_and_match_real_paths(file):
    plan = load_map(SAMPLES / file).map
    scene, passages = Scene(plan), Layout(Location("Sample"), plan).passages
    reached = [next(iter(passages))]
    for room in reached:
        reached += {way.end for way in passages[room]}.difference(reached)
    assert set(reached) == set(plan.rooms)
    for room in plan.key:
        shortest = min(room.exits, key=lambda way: way.feet)
        for way in room.exits:
            real = find_path(scene, plan.rooms[room.key].middle, plan.rooms[f"room-{way.to}"].middle).feet
            # An exit passes through no third room, so there may be a shorter way that does.
            assert way.feet >= 0.8 * real - 2.5
            assert way is not shortest or way.feet <= 1.2 * real + 2.5


def in_the_vaults(room):
    game = delve("orc-shrine", load_map(SAMPLES / VAULTS).map)
    play(game, c.PlaceGroup(room))
    return game


def met(game):
    return [event.name for event in happened(game, events.HazardChanged) if event.what in ("found", "sprung")]


def test_a_room_trap_is_met_on_the_way_in():
    plan = load_map(SAMPLES / VAULTS).map
    way = min(Layout(Location("Sample"), plan).passages["room-2"], key=lambda way: way.feet)
    game = in_the_vaults(way.end)
    play(game, *(c.SetDoor(door, open=True, secret=False, locked=False, stuck=False) for door in way.doors))
    assert "Falling Block" not in met(game)
    go(game, "2")
    assert game.status().room == "2" and "Falling Block" in met(game)


def test_a_trapped_chest_is_not_picked_without_its_trap():
    game = in_the_vaults("12")
    play(game, c.SetTreasure("Iron chest"))
    assert "locked" in refusal(game, c.Take("Iron chest"))
    settle(game, task("Wren", "pick-lock", "Iron chest"))
    assert met(game) == ["Rune of Hypnosis"]


def test_a_hidden_chest_must_be_found_and_has_no_trap():
    game = in_the_vaults("14")
    chest = Layout(Location("Sample"), load_map(SAMPLES / VAULTS).map).containers[
        "room-14/in-good-wooden-chest"
    ]
    assert chest.dc == 20 and "chest" not in players_data(game)
    search_until(game, lambda site: site.treasure)
    work_until_open(game, "pick-lock", "Good wooden chest", "room-14/in-good-wooden-chest-lock")
    play(game, c.Take())
    assert game.game.state.haul[0].name == "3000 cp, 800 sp, 60 gp"
    assert [key for key in site_of(game).hazards if "chest" in key] == ["room-14/in-good-wooden-chest-lock"]


def test_a_party_that_has_arrived_can_be_sent_there_again():
    game = delve("orc-shrine", load_map(SAMPLES / "watabou/v1.2.5-thunderscar_shrine.json").map)
    for _ in range(8):
        play(game, c.Turn(to="room 3", moves=10))
    assert play(game, c.Turn(to="room 3", do=(Do("Wren", "search-room"),))).room == "3"
