"""What is done to masks and to weights of ink all through a fill. `fine` is the pixels in a square."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tenfoot.tracing.decoding import Bytes

WIDEST_GAP = 2.6  # squares: a wider way out onto the page cannot be shut


def box(fine: int, squares: float) -> Bytes:
    side = int(squares * fine) // 2 * 2 + 1
    return np.ones((side, side), np.uint8)


def morphed(mask: Bytes, how: int, kernel: Bytes) -> Bytes:
    return np.asarray(cv2.morphologyEx(mask, how, kernel))


def labelled(mask: Bytes) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Each pixel's part, and each part's left, top, width, height and area. Part 0 is what is not set."""
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    return np.asarray(labels), np.asarray(sizes)


def indoors(free: Bytes, block: Bytes) -> Bytes:
    """Without the page round the map, which is all that the block can reach from the edge."""
    reach = cv2.erode(free, block)
    cv2.floodFill(reach, None, (0, 0), (2,))
    page = morphed((reach == 2).view(np.uint8), cv2.MORPH_DILATE, block)
    for _ in range(len(block) // 4):  # and the nooks of the hatching, where the block does not fit
        page = morphed(page, cv2.MORPH_DILATE, box(3, 1)) & free
    return np.asarray(free & ~page)


def loose_marks(free: Bytes, fine: int) -> Bytes:
    """The ink that stands alone and is too short for a wall."""
    labels, sizes = labelled(free ^ 1)
    short = sizes[:, 2:4].max(axis=1) <= 1.5 * fine
    short[0] = False
    return np.asarray(short.view(np.uint8).take(labels))
