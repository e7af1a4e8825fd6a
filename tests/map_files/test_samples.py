"""Real exports, which are other people's files and so are kept outside the project."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from tenfoot.files.maps import counts, load_map, looks_like_map
from tenfoot.model.map import Doors, Lamp
from tenfoot.sight.fog import explore, player_map
from tenfoot.sight.light import Viewer, look
from tenfoot.sight.paths import approaches, find_path, path_to_door
from tenfoot.sight.scene import Scene

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
INDEX = json.loads((SAMPLES / "index.json").read_bytes()) if SAMPLES.is_dir() else []
pytestmark = [pytest.mark.shared, pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])]


def test_a_sample_gives_its_counts(sample):
    file = SAMPLES / sample["file"]
    assert looks_like_map(file.read_bytes())
    assert counts(load_map(file).map).items() >= sample["expected"].items()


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
