"""What lies round a map on its page. Each painter is given the page and the pixels in a square."""

import random
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from shapely import affinity

from tests.tracing.drawing import SIZE, Drawn, saved


def mottled(darkest, lightest, blot=0.5):
    """Painted water or earth."""

    def paint(image, fine):
        blots = np.random.default_rng(1).uniform(darkest, lightest, [int(side / blot) for side in SIZE[::-1]])
        image.paste(Image.fromarray(blots.astype(np.uint8)).resize(image.size, Image.Resampling.BICUBIC))

    return paint


def strewn(apart, radius):
    """Rubble, or trees."""

    def paint(image, fine):
        pen, chance = ImageDraw.Draw(image), random.Random(1)
        for x in np.arange(0, SIZE[0], apart):
            for y in np.arange(0, SIZE[1], apart):
                at = [(each + chance.uniform(0, 0.6 * apart)) * fine for each in (x, y)]
                pen.circle(at, radius * fine, "#222")

    return paint


def slanted(apart, width):
    """Hatching from edge to edge."""

    def paint(image, fine):
        for x in np.arange(0, sum(SIZE), apart) * fine:
            ImageDraw.Draw(image).line([(x, 0), (0, x)], "black", round(width * fine))

    return paint


def written(size):
    """The key, set all round the map."""

    def paint(image, fine):
        words = "Two ghouls wait under the salt pans, and a third is at the well. " * 4
        font = ImageFont.load_default(size * fine)
        for n, y in enumerate(np.arange(0.3, SIZE[1] - size, 1.7 * size)):
            ImageDraw.Draw(image).text((0, y * fine), words[7 * n % 60 :], "black", font, stroke_width=1)

    return paint


def on_a_table(drawn, share, table="#4a3524", shift=(0.5, 0.5)):
    """A photograph in which the sheet spans that share of the picture each way."""
    sheet = Image.open(BytesIO(drawn.data))
    photo = Image.new("RGB", [round(side / share) for side in sheet.size], table)
    left, top = (round((a - b) * part) for a, b, part in zip(photo.size, sheet.size, shift, strict=True))
    photo.paste(sheet, (left, top))
    data = saved(photo, "JPEG", quality=80)
    return Drawn(data, drawn.square, lambda shape: affinity.translate(drawn.place(shape), left, top))
