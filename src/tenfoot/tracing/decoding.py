"""A picture file as the pixels that a viewer shows, or a refusal."""

import math
from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from tenfoot.errors import Refused
from tenfoot.model.map import MAX_MAP_BYTES, MAX_PICTURE_PIXELS, is_picture
from tenfoot.sight.backdrop import DAMAGE, open_picture

MOST_PIXELS = 120_000_000
LEAST_SIDE = 32
Bytes = NDArray[Any]  # of uint8, which OpenCV's annotations do not say
_DAMAGED = "The picture is damaged or cut short. Save or download it again."
_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"GIF8": "a GIF",
    b"BM": "a BMP",
    b"II*\0": "a TIFF",
    b"MM\0*": "a TIFF",
    b"8BPS": "a Photoshop file",
    b"PK": "an archive",
    b"<": "an SVG or a web page",
}


def _what_it_is(data: bytes) -> str:
    if data[4:8] == b"ftyp":
        return "a HEIC or AVIF file"
    kinds = (kind for start, kind in _OTHER_KINDS.items() if data.startswith(start))
    return next(kinds, "not a picture" if data else "empty")


def decoded(data: bytes) -> tuple[Image.Image, bool]:
    """The picture, upright, as 8-bit grey or RGB on white paper; and whether the file is just that."""
    if len(data) > MAX_MAP_BYTES:
        raise Refused(f"The picture is over {MAX_MAP_BYTES // 10**6} MB. Save a smaller copy.")
    if not is_picture(data):
        raise Refused(f"That file is {_what_it_is(data)}. Save the map as a PNG, JPEG or WebP.")
    image = open_picture(data, subject="The picture")[0]
    width, height = image.size
    if width * height > MOST_PIXELS or min(width, height) < LEAST_SIDE:
        raise Refused(
            f"The picture is {width:,} by {height:,} pixels. It must be from {LEAST_SIDE} to "
            f"{MAX_PICTURE_PIXELS:,} each way, and at most {MOST_PIXELS // 10**6} million in all."
        )
    try:
        image.load()
        turned = image.getexif().get(ExifTags.Base.Orientation, 1) != 1
        plain = image.mode in ("1", "L", "P", "RGB") and not (turned or image.has_transparency_data)
        ImageOps.exif_transpose(image, in_place=True)
        return _on_paper(image), plain
    except DAMAGE:
        raise Refused(_DAMAGED) from None


def _on_paper(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        paper = Image.new("RGB", image.size, "white")
        paper.paste(clear, mask=clear)
        return paper
    return image if image.mode in ("L", "RGB") else image.convert("L" if image.mode == "1" else "RGB")


def grey(image: Image.Image, longest: int) -> tuple[Bytes, int]:
    """Reduced by a whole factor, which is given too: any other would beat against the grid."""
    factor = math.ceil(max(image.size) / longest)
    shades = image if image.mode == "L" else image.convert("L")
    return np.asarray(shades.reduce(factor) if factor > 1 else shades), factor


def as_webp(image: Image.Image) -> bytes:
    file = BytesIO()
    image.thumbnail((MAX_PICTURE_PIXELS - 1,) * 2)  # the most that WebP holds
    image.save(file, "WEBP", quality=90, method=0, exif=b"", icc_profile=b"")
    return file.getvalue()
