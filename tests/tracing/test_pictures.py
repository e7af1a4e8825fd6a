"""Opening a picture, and finding its grid."""

import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFont, ImageOps

from tenfoot.errors import Refused
from tenfoot.files.maps.traced import to_map
from tenfoot.tracing import Grid, Sheet, Tracing, fill, scale_from
from tests.tracing.drawing import STYLES, draw, saved, turn_between


@pytest.fixture(scope="module")
def plain():
    return draw(square=24)


@pytest.mark.parametrize(
    ("style", "square", "angle", "quality"),
    [
        ("hatched", 16, 0, 30),
        ("dotted", 41.3, -44, 0),
        ("black", 13.5, 0.8, 70),
        ("pencil", 90, 3, 60),
        ("parchment", 18, -12, 50),
        ("crosses", 32, 90, 50),
    ],
)
def test_the_grid_is_found(style, square, angle, quality):
    drawn = draw(STYLES[style], square, angle, quality)
    grid = Sheet(drawn.data).grid
    assert grid.square == pytest.approx(square, rel=0.005)
    assert turn_between(grid.angle, angle) < 0.15
    crossings = grid.squares([drawn.at(3, 3), drawn.at(30, 22)])
    assert np.abs(crossings - crossings.round()).max() < 0.1


def _page(marks):
    image = Image.new("L", (900, 700), 255)
    marks(ImageDraw.Draw(image))
    return image


WORDS = np.random.default_rng(1).choice(["the", "ghoul", "waits", "in", "a", "flooded", "cellar"], (30, 20))
GRIDLESS = {
    "blank": lambda: _page(lambda pen: None),
    "ruled": lambda: _page(lambda pen: [pen.line((0, y, 900, y), 0) for y in range(0, 700, 24)]),
    "text": lambda: _page(
        lambda pen: pen.text((9, 9), "\n".join(map(" ".join, WORDS)), 0, ImageFont.load_default(18))
    ),
    "diagram": lambda: _page(
        lambda pen: [
            pen.rectangle((x, y, x + 70, y + 50), None, 0, 3) for x, y in [(80, 90), (411, 170), (650, 520)]
        ]
    ),
    "noise": lambda: Image.fromarray(np.random.default_rng(1).integers(0, 255, (700, 900), np.uint8)),
    "clouds": lambda: GRIDLESS["noise"]().resize((31, 23)).resize((900, 700), Image.Resampling.LANCZOS),
    "tiny": lambda: Image.new("L", (32, 32)),
    "strip": lambda: Image.new("L", (16000, 32)),
}


@pytest.mark.parametrize("quality", [20, 90])
@pytest.mark.parametrize("name", GRIDLESS)
def test_no_grid_is_made_up(name, quality):
    assert Sheet(saved(GRIDLESS[name](), "JPEG", quality=quality)).grid is None


def _on_its_side(image):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif, quality=90)


def _ink_alone(image):
    return Image.merge("LA", [Image.new("L", image.size), ImageOps.invert(image.convert("L"))])


SAVINGS = {
    "EXIF": _on_its_side,
    "clear PNG": lambda image: saved(_ink_alone(image), "PNG"),
    "clear WebP": lambda image: saved(_ink_alone(image).convert("RGBA"), "WEBP", method=0),
    "16-bit": lambda image: saved(Image.fromarray(np.asarray(image.convert("L"), np.uint16) * 257), "PNG"),
    "CMYK": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "palette": lambda image: saved(image.quantize(16), "PNG"),
    "progressive": lambda image: saved(image, "JPEG", progressive=True),
}


@pytest.mark.parametrize("how", SAVINGS)
def test_a_picture_traces_alike_however_it_was_saved(plain, how):
    image = Image.open(BytesIO(plain.data))
    data = SAVINGS[how](image)
    sheet = Sheet(data)
    assert sheet.size == image.size
    traced = fill(Tracing(sheet.size, sheet.grid), sheet, plain.at(27, 17), "6")
    plan, picture = to_map(traced, "Abbey", data)
    assert plan.rooms["room-6"].area == pytest.approx(30 * 35, rel=0.03)
    shown = Image.open(BytesIO(picture.data))
    assert (shown.size, shown.getexif().get(ExifTags.Base.Orientation)) == (image.size, None)
    assert shown.convert("L").getpixel((5, 5)) > 240


def _webp_claiming(side):
    data = saved(Image.new("RGB", (40, 40)), "WEBP")
    return data[:26] + struct.pack("<HH", side, side) + data[30:]


def _claiming(width, height):
    data = saved(Image.new("L", (40, 40)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"RIFF\0\0\0\0WAVEfmt ", "not a picture"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (saved(Image.new("L", (40, 40)), "GIF"), "a GIF"),
        (_claiming(40_000, 100), "limit is 16,384"),
        (_claiming(16_000, 16_000), "120 million"),
        (_webp_claiming(16_000), "too many pixels"),
        (_claiming(1, 1), "from 32"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_wrong_file_is_refused(data, says):
    with pytest.raises(Refused, match=says):
        Sheet(data)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("kept", [14, 40, 3000])
def test_a_file_cut_short_is_refused(plain, kind, kept):
    with pytest.raises(Refused, match="damaged or cut short"):
        Sheet(saved(Image.open(BytesIO(plain.data)).reduce(2), kind)[:kept])


def test_progress_runs_from_nothing_to_all(plain):
    shares = []
    Sheet(plain.data, lambda share, doing: shares.append(share))
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(shares) > 2
    assert shares == sorted(shares)


def test_two_points_and_a_distance_give_a_scale():
    assert scale_from((10, 10), (310, 410), 50) == Grid(50, origin=(10, 10), drawn=False)
    assert scale_from((0, 0), (500, 0), 1000) == Grid(10, feet=20, drawn=False)
    assert scale_from((0, 0), (0, 122), 40, Grid(30, 5)) == Grid(30, 5, feet=10)


@pytest.mark.parametrize(
    ("to", "feet"), [((0, 0), 10), ((90, 0), 0), ((90, 0), float("nan")), ((90, 0), 1e9)]
)
def test_a_scale_that_cannot_be_is_refused(to, feet):
    with pytest.raises(Refused):
        scale_from((0, 0), to, feet)
