"""The map's picture, cut into the players' tiles with everything unexplored taken out."""

import math
import struct
from io import BytesIO
from typing import Literal

import webp
from PIL import Image, ImageDraw
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from tenfoot.errors import Refused
from tenfoot.model.map import MAX_PICTURE_PIXELS, Box, Picture, Point, Shape
from tenfoot.sight.fog import TILE_FEET, Tile, tile_box

TILE_PIXELS = 640
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error, webp.WebPError)
_DAMAGED = "is damaged or cut short. Export it again."


def open_picture(
    data: bytes, verify: bool = False, subject: str = "Its picture"
) -> tuple[Image.Image, Literal["image/png", "image/webp", "image/jpeg"]]:
    """Read a picture's header only. `Image.open` would apply Pillow's own size limit, which is under ours."""
    opened: tuple[Image.Image, Literal["image/png", "image/webp", "image/jpeg"]]
    try:
        if data.startswith(b"RIFF"):
            opened = WebPImageFile(BytesIO(data)), "image/webp"
        elif data.startswith(b"\xff\xd8"):
            opened = JpegImageFile(BytesIO(data)), "image/jpeg"
        else:
            opened = PngImageFile(BytesIO(data)), "image/png"
        width, height = opened[0].size
        if max(width, height) > MAX_PICTURE_PIXELS:
            raise Refused(
                f"{subject} is {width:,} by {height:,} pixels, and the limit is {MAX_PICTURE_PIXELS:,}. "
                "Export it with fewer pixels to the square."
            )
        if verify:
            opened[0].verify()
    except Image.DecompressionBombError:
        # The WebP reader applies it anyway.
        raise Refused(
            f"{subject} has too many pixels for a WebP. Export it with fewer to the square."
        ) from None
    except DAMAGE:
        raise Refused(f"{subject} {_DAMAGED}") from None
    return opened


def mask_of(shapes: tuple[Shape, ...], corner: Point, scale: float, size: tuple[int, int]) -> Image.Image:
    """White inside the shapes, at `scale` pixels a foot. They go from the west: one may lie in a hole."""
    mask = Image.new("L", size)
    pen = ImageDraw.Draw(mask)
    for shape in sorted(shapes, key=lambda shape: min(shape[0])):
        for n, ring in enumerate(shape):
            points = [((x - corner[0]) * scale - 0.5, (y - corner[1]) * scale - 0.5) for x, y in ring]
            pen.polygon(points, fill=0 if n else 255)
    return mask


class _WebP:
    """Pillow's decoder holds a WebP four times over. This holds it once, and crops as Pillow does."""

    def __init__(self, data: bytes) -> None:
        self._rows = webp.WebPData.from_buffer(data).decode(webp.WebPColorMode.RGB)
        self.height, self.width = self._rows.shape[:2]

    def crop(self, box: tuple[int, int, int, int]) -> Image.Image:
        return Image.fromarray(self._rows[box[1] : box[3], box[0] : box[2]])


class Backdrop:
    """Decode a picture once and keep it, at no more detail than a tile can show."""

    def __init__(self, picture: Picture) -> None:
        self.box = picture.box
        image, media_type = open_picture(picture.data)
        pixels_a_tile = image.width * TILE_FEET / max(self.box[2] - self.box[0], 1)
        try:
            whole = _WebP(picture.data) if media_type == "image/webp" else image
            self._image = _reduced(whole, max(1, min(int(pixels_a_tile // TILE_PIXELS), 64)))
        except DAMAGE:
            raise Refused(f"Its picture {_DAMAGED}") from None

    def part(self, box: Box, size: tuple[int, int]) -> Image.Image:
        """Unmasked, so for the DM only. Blending pixels could carry one over a wall, so none are."""
        west, north, east, south = self.box
        x, y = self._image.width / (east - west), self._image.height / (south - north)
        left, right = (box[0] - west) * x, (box[2] - west) * x
        top, bottom = (box[1] - north) * y, (box[3] - north) * y
        column, row = max(0, math.floor(left)), max(0, math.floor(top))
        cut = (
            column,
            row,
            min(self._image.width, math.ceil(right)),
            min(self._image.height, math.ceil(bottom)),
        )
        if cut[2] <= column or cut[3] <= row:
            return Image.new("RGB", size)
        extent = left - column, top - row, right - column, bottom - row
        return self._image.crop(cut).transform(size, Image.Transform.EXTENT, extent).convert("RGB")

    def masked(self, key: str, tile: Tile, origin: Point) -> Image.Image:
        """Hidden pixels are wiped, not merely made clear, and no detail of the file comes along."""
        size = (TILE_PIXELS, TILE_PIXELS)
        shown = Image.new("RGBA", size)
        mask = mask_of(tile.floor, tile_box(key)[:2], TILE_PIXELS / TILE_FEET, size)
        shown.paste(self.part(tile_box(key, origin), size), mask=mask)
        return shown

    def tile(self, key: str, tile: Tile, origin: Point) -> bytes:
        """One tile of a `PlayerMap` as a WebP that covers `tile_box(key)`. `origin` is the scene's."""
        file = BytesIO()
        self.masked(key, tile, origin).save(file, "WEBP", quality=85, method=0)
        return file.getvalue()


def _reduced(image: Image.Image | _WebP, factor: int) -> Image.Image | _WebP:
    """A strip at a time, because reducing a whole picture with transparency makes a full-size copy."""
    if factor == 1:
        image.crop((0, 0, 1, 1))  # Pillow decodes at first use, and damage is to be found now
        return image
    small = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, 32 * factor):
        strip = image.crop((0, top, image.width, min(top + 32 * factor, image.height)))
        small.paste(strip.convert("RGB").reduce(factor), (0, top // factor))
    return small
