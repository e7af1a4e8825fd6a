"""Whether walls hold a fill in.

A fill always stops somewhere. One that has leaked stops at things that are not walls: where it was cut from
the page, at loose marks such as rubble and lettering, or where a painted ground shades into a darker tone.
So its outer edge is judged, and size alone is no fault.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from tenfoot.sight.geometry import Floats
from tenfoot.tracing.decoding import Bytes
from tenfoot.tracing.grid import Grid
from tenfoot.tracing.ink import Space
from tenfoot.tracing.masks import box, loose_marks

_FLOOR = 0.6  # at a wall, the floor has at most this share of the wall's weight
_DARK = 110
_MOST_OPEN = 0.22
_STRETCH = 16  # squares of edge, so that long sound walls cannot make up for a leak
_MOST_OPEN_IN_A_STRETCH = 0.7
_MOST_OFF_THE_PAGE = 10.5  # squares: four of the widest entrances


def leaks(space: Space, grid: Grid, size: tuple[int, int]) -> bool:
    """`size` is the picture's, in pixels."""
    edge, unwalled = _edge(space)
    stretch = min(len(edge), _STRETCH * space.fine)
    sums = np.cumsum(np.concatenate([unwalled, unwalled[:stretch]]))
    worst = (sums[stretch:] - sums[:-stretch]).max()
    if unwalled.mean() > _MOST_OPEN or worst > _MOST_OPEN_IN_A_STRETCH * stretch:
        return True
    pixels = grid.pixels(edge)
    from_the_side = np.minimum(pixels, size - pixels).min(axis=1) / grid.square
    area = cv2.countNonZero(space.mask)
    share = area * (grid.square / space.fine) ** 2 / (size[0] * size[1])
    # Only a black border can hold in a fill that has run over so much dark paint.
    if share > 0.5 and np.count_nonzero(space.mask & (space.weight > _DARK)) > area / 4:
        return True
    # A line round the very edge of the picture is no wall either.
    return share > 0.15 and bool(
        (from_the_side < 0.3).mean() > 0.15
        or np.count_nonzero(unwalled & (from_the_side < 1.5)) > _MOST_OFF_THE_PAGE * space.fine
    )


def _edge(space: Space) -> tuple[Floats, NDArray[np.bool_]]:
    """Each pixel of the outer edge in turn, in squares, and whether there is no wall at it."""
    ring = max(cv2.findContours(space.mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)[:, 0]
    columns, rows = np.asarray(ring, np.intp).T

    def heaviest_near(weight: Bytes) -> Bytes:
        return np.asarray(cv2.dilate(weight, box(space.fine, 0.45))[rows, columns])

    ink = heaviest_near(space.weight * (loose_marks(space.free, space.fine) ^ 1))
    floor = ~heaviest_near(~space.weight * space.mask)
    return (ring + 0.5) / space.fine + space.corner, (ink < space.wall) | (floor > _FLOOR * ink)
