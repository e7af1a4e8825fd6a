import base64
import contextlib
import json
import struct
import zlib
from importlib import resources

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tenfoot.errors import Refused
from tenfoot.files.maps import load_map, read_map
from tenfoot.model.map import MAX_MAP_BYTES, Doors
from tenfoot.sight.fog import explore, player_map
from tenfoot.sight.light import Viewer, look
from tenfoot.sight.scene import Scene
from tests.map_files.examples import EXAMPLES, UVTT
from tests.sight.maps import encoded, uvtt, watabou

SHRINE = (resources.files("tenfoot") / "content/maps/orc-shrine.json").read_bytes()
PNG = encoded(Image.effect_noise((64, 64), 50))


def claiming(side):
    png = bytearray(base64.b64decode(PNG))
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    return base64.b64encode(png).decode()


def weave():
    return [(n / 100, 0, n / 100, 20) for n in range(2000)] + [(0, n / 100, 20, n / 100) for n in range(2000)]


BAD = {
    "empty": lambda: b" \n",
    "only a picture": lambda: base64.b64decode(PNG),
    "other text before": lambda: b"// my map\n" + UVTT,
    "archive": lambda: b"PK\x03\x04",
    "no kind of map": lambda: b'{"name": "Shrine"}',
    "cut short": lambda: UVTT[:-20],
    "damaged": lambda: UVTT.replace(b'"x": 5', b'"x": NaN'),
    "x of entry 1 of line of sight": lambda: UVTT.replace(b'"x": 5', b'"x": "nan"'),
    "resolution": lambda: b'{"line_of_sight": []}',
    "Its size is 0 by 5": lambda: uvtt((0, 5)),
    "Its size is 900000": lambda: uvtt((900_000, 5)),
    "picture is damaged": lambda: uvtt(image=PNG[:400]),
    "60,000 by 60,000 pixels": lambda: uvtt(image=claiming(60_000)),
    "200,001 wall segments": lambda: uvtt(walls=[(1, 1) * 200_002]),
    "walls cross": lambda: uvtt(walls=weave()),
    "lie on one another": lambda: watabou(
        [(n, 0, 1, 999) for n in range(999)] + [(0, n, 999, 1) for n in range(999)]
    ),
    "Line 2 has 'X'": lambda: b"F\tF\nF\tX\n",
    "save it with tabs": lambda: b",F,F\n,F,DT\n",
    "cells, and the limit": lambda: b"F\t" * 5000 + b"\nF" * 5000,
    "no floor": lambda: b'{"cell_bit": {}, "cells": [[0]]}',
    "Export or download it again": lambda: b'{"rects": ' + b"[" * 100_000,
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_name_and_cause(cause):
    with pytest.raises(Refused, match=f"^cellar.json: .*{cause}"):
        read_map(BAD[cause](), "cellar.json")


def test_a_16000_pixel_picture_is_within_the_limit():
    assert read_map(uvtt(image=claiming(16_000)), "test").picture


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.dd2vtt").open("wb") as file:
        file.truncate(MAX_MAP_BYTES + 1)
    with pytest.raises(Refused, match="over 200 MB"):
        load_map(tmp_path / "huge.dd2vtt")


def test_a_missing_map_is_named(tmp_path):
    with pytest.raises(Refused, match="Did you mean “orc-shrine”"):
        load_map("orc-shrin")
    with pytest.raises(Refused, match="no map file at"):
        load_map(tmp_path)


def places(value):
    """Every container and key in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def playable_or_refused(data):
    with contextlib.suppress(Refused):
        scene = Scene(read_map(data, "test").map)
        doors = Doors()
        view = look(scene, doors, [Viewer(scene.map.start, 60)])
        known = player_map(scene, doors, explore(scene, {}, view.seen), view)
        assert scene.on_floor(scene.map.start) and known.square_feet > 0


ODD = st.sampled_from(
    [None, True, "", " ", "7", "x" * 5000, [], {}, [[]], [None], 1e308, -1e-300, 2**70, 4999]
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([*list(EXAMPLES.values())[:3], SHRINE]), st.data())
def test_any_changed_value_gives_a_map_or_a_refusal(original, data):
    file = json.loads(original)
    for _ in range(data.draw(st.integers(1, 3))):
        spots = list(places(file))
        holder, key = spots[data.draw(st.integers(0, len(spots) - 1))]
        holder[key] = json.loads(json.dumps(data.draw(ODD | st.integers(-9, 12) | st.floats(-9, 12))))
    playable_or_refused(json.dumps(file).encode())


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(EXAMPLES.values())), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=4))
def test_any_changed_bytes_give_a_map_or_a_refusal(original, share, lost, added):
    at = int(share * len(original))
    playable_or_refused(original[:at] + added + original[at + lost :])
