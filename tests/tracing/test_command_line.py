import json
from pathlib import Path

import pytest
from PIL import Image

from tests.cli.running import run
from tests.tracing.drawing import FLOOR, TAPS, draw, saved, scores, walls_of


@pytest.fixture(scope="module")
def drawn():
    return draw(square=27.4, angle=15, quality=75)


@pytest.fixture(autouse=True)
def folder(drawn, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("abbey.jpg").write_bytes(drawn.data)
    Path("blank.png").write_bytes(saved(Image.new("L", (300, 200), 255), "PNG"))
    Path("cut.jpg").write_bytes(drawn.data[:5000])


def test_check_gives_the_square():
    assert run("check", "abbey.jpg", "--json").json["square_pixels"] == pytest.approx(27.4, rel=0.01)
    assert run("check", "blank.png", "--json").json["square_pixels"] is None
    assert "turned 15.0 degrees" in run("check", "abbey.jpg").out
    assert "cut.jpg: The picture is damaged" in run("check", "cut.jpg").err


@pytest.mark.parametrize("square", [(), ("--square", 27.4)])
def test_trace_writes_walls_in_the_pictures_own_pixels(drawn, square):
    first, *rest = ("{:.0f},{:.0f}".format(*drawn.at(*at)) for at in TAPS.values())
    ran = run("map", "trace", "--tap", first, "--tap", *rest, "2,2", "abbey.jpg", *square, "-o", "out.dd2vtt")
    assert (ran.code, ran.err) == (0, "No walls close in 2,2, so nothing was filled there.\n")
    uvtt = json.loads(Path("out.dd2vtt").read_bytes())
    assert min(scores(walls_of(uvtt), drawn.place(FLOOR.boundary), 27.4)) > 0.95
    assert run("check", "out.dd2vtt", "--json").json["doors"] == 3


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("abbey.jpg --tap 2,2", "nothing was written"),
        ("abbey.jpg --tap 9000,2", "off the picture"),
        ("abbey.jpg --tap here", "such as 410,265"),
        ("abbey.jpg --tap 2,2 --square 0", "must be from 4"),
        ("abbey.jpg --tap 2,2 --square nan", "must be from 4"),
        ("abbey.jpg --tap 2,2 --square 16000", "nothing was written"),
        ("blank.png --tap 50,50", "--square"),
        ("blank.png --tap 50,50 --square 20", "nothing was written"),
        ("missing.png --tap 50,50", "no picture at"),
    ],
)
def test_a_refusal_writes_nothing(line, says):
    ran = run("map", "trace", *line.split(), "-o", "out.dd2vtt")
    assert ran.code
    assert says in ran.err
    assert not Path("out.dd2vtt").exists()
