"""Real pictures, which are other people's files and so are kept outside the project."""

import base64
import json

import pytest
import shapely
from PIL import Image

from tenfoot.files.maps.traced import to_map
from tenfoot.tracing import Sheet, Tracing, fill, to_uvtt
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
