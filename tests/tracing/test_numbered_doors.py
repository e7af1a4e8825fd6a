"""Universal VTT has only plain doors. Once its rooms are numbered, the key says what they are."""

import json

import msgspec
import pytest

from tenfoot import load_location
from tenfoot.files.maps import read_map
from tenfoot.files.maps.numbering import Numbered
from tenfoot.files.maps.tracings import TracingFile
from tenfoot.model.layout import Layout
from tenfoot.sight.scene import Scene
from tenfoot.web.prep.tracings import PrepMap


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


@pytest.fixture
def keep(tmp_path):
    """A strip, one square wide, with doors at 20, 40 and 60 ft: rooms 1 and 2, a passage, and room 3."""
    portals = [
        {"position": {"x": x, "y": 1.5}, "bounds": points((x, 1), (x, 2)), "closed": True} for x in (4, 8, 12)
    ]
    data = json.dumps(
        {
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": 17, "y": 3},
                "pixels_per_grid": 10,
            },
            "line_of_sight": [points((1, 1), (16, 1), (16, 2), (1, 2), (1, 1))],
            "portals": portals,
        }
    ).encode()
    scene = Scene(read_map(data, "strip.dd2vtt").map)
    found = {number: scene.room_at((x, 7.5)) for number, x in (("1", 10), ("2", 30), ("3", 70))}
    numbers = tuple(Numbered(place, number, area) for number, (place, area) in found.items())
    (tmp_path / "strip.dd2vtt").write_bytes(data)
    (tmp_path / "strip.tracing").write_bytes(
        msgspec.json.encode(TracingFile(1, "strip.dd2vtt", numbers=numbers))
    )

    def written(start, to, door):
        rooms = [{"number": n, "exits": [{"to": to, "door": door}] * (n == start)} for n in (1, 2, 3)]
        path = tmp_path / "strip.yaml"
        path.write_text(json.dumps({"name": "Strip", "map": "strip.tracing", "rooms": rooms}))
        return path

    return written


@pytest.mark.parametrize(("door", "kind"), [("secret", "secret-door"), ("locked", "lock")])
@pytest.mark.parametrize(("start", "to", "x"), [(1, 2, 20), (2, 1, 20), (2, 3, 40), (3, 2, 60), (1, 3, None)])
def test_the_keys_door_is_the_maps_door_on_that_way(keep, door, kind, start, to, x):
    location = load_location(keep(start, to, door))
    (hazard,) = Layout(location, location.map).hazards.values()
    on_map = location.map.doors.get(hazard.where)
    assert (hazard.kind, on_map and on_map.middle[0]) == (kind, x)


def test_prep_draws_it_as_secret(keep):
    drawing = PrepMap(keep(2, 3, "secret"), "strip.tracing").played().drawing
    assert {each.at[0]: each.kind for each in drawing.doorways} == {20: "door", 40: "secret", 60: "door"}
