"""Real pictures, which are other people's files and so are kept outside the project."""

import base64
import itertools
import json
from contextlib import suppress

import numpy as np
import pytest
import shapely
from PIL import Image

from tenfoot.files.maps.traced import to_map
from tenfoot.tracing import NotClosed, Sheet, Tracing, fill, openings, to_uvtt
from tests.samples import SAMPLES, index_of
from tests.tracing.drawing import changed, scores, turn_between, walls_of

PICTURES = SAMPLES / "pictures"
INDEX = index_of(PICTURES)
pytestmark = pytest.mark.shared


@pytest.mark.parametrize("change", [None, (7, 0.75, 50), (-31, 1.3, 70)], ids=str)
@pytest.mark.parametrize("sample", INDEX, ids=lambda sample: sample["file"])
def test_a_picture_gives_its_grid_and_walls(sample, change):
    file, (angle, scale, _) = PICTURES / sample["file"], change or (0, 1, 0)
    data, place = (
        changed(Image.open(file).convert("RGB"), *change) if change else (file.read_bytes(), lambda it: it)
    )
    sheet = Sheet(data)
    if sample["square_pixels"] is None:
        assert sheet.grid is None
        return
    square = sample["square_pixels"] * scale
    assert sheet.grid.square == pytest.approx(square, rel=0.005)
    assert turn_between(sheet.grid.angle, sample["angle"] + angle) < 0.2
    if "floor" in sample:
        tracing = Tracing(sheet.size, sheet.grid)
        for tap in place(shapely.MultiPoint(sample["taps"])).geoms:
            tracing = fill(tracing, sheet, (tap.x, tap.y))
        walls = walls_of(json.loads(to_uvtt(*to_map(tracing, "Sample", data, upright=False))))
        assert min(scores(walls, place(shapely.from_wkt(sample["floor"])).boundary, square)) > 0.95


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("uvtt/*")), ids=lambda file: file.name)
def test_a_painted_map_gives_its_grid(file):
    uvtt = json.loads(file.read_bytes())
    grid = Sheet(base64.b64decode(uvtt["image"])).grid
    assert (grid.square, grid.angle) == (pytest.approx(uvtt["resolution"]["pixels_per_grid"], rel=0.005), 0)


def fills(data):
    """In pixels, what each of a lattice of taps fills, and the sheet."""
    sheet, found = Sheet(data), []
    for at in itertools.product(*((np.arange(14) + 0.5) * side / 14 for side in sheet.size)):
        if not shapely.intersects_xy(found, *at).any():
            with suppress(NotClosed):
                polygons = fill(Tracing(sheet.size, sheet.grid), sheet, at).polygons()
                found.append(sheet.grid.in_pixels(shapely.union_all(polygons)))
    return found, sheet


def painted(name):
    return base64.b64decode(json.loads((SAMPLES / "uvtt" / f"{name}.dd2vtt").read_bytes())["image"])


@pytest.mark.parametrize("sample", [each for each in INDEX if "floor" in each], ids=lambda each: each["file"])
def test_no_tap_fills_the_page_round_an_ink_map(sample):
    """Rock that is walled all round looks like a room, and may be filled."""
    found, sheet = fills((PICTURES / sample["file"]).read_bytes())
    dungeon = shapely.from_wkt(sample["floor"]).convex_hull.buffer(sheet.grid.square)
    assert found
    assert max(each.difference(dungeon).area for each in found) < 10 * sheet.grid.square**2


def test_no_tap_runs_from_the_painted_tomb_into_the_water():
    found, sheet = fills(painted("litch-tomb"))
    assert sum(each.area for each in found) < 0.02 * np.prod(sheet.size)


@pytest.mark.parametrize("name", ["azheim-meeting", "oganm-test"])
def test_a_painted_place_that_covers_much_of_its_page_fills(name):
    found, sheet = fills(painted(name))
    assert 0.35 < max(each.area for each in found) / np.prod(sheet.size) < 0.5


def test_the_doors_that_donjon_marks_s_are_secret_and_no_others():
    sheet = Sheet((PICTURES / "donjon.png").read_bytes())
    page = Tracing(sheet.size, sheet.grid)
    for at in itertools.product(*(range(9, side, 18) for side in sheet.size)):
        with suppress(NotClosed):
            page = fill(page, sheet, at)
    secret = {(each.at[0] // 18, each.at[1] // 18) for each in openings(page) if each.kind == "secret"}
    assert secret == {(15, 4), (32, 21), (31, 26), (32, 43)}
