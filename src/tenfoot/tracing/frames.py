"""A border round the map, or the table under a photograph, would make the page itself a closed room.

A frame has four sides, with ground along nearly all of them. So has a great hall. The ground is the page's
if a drawing stands in it, or if it lacks the grid that the floor inside it has.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from tenfoot.tracing.decoding import Bytes
from tenfoot.tracing.masks import WIDEST_GAP, box, indoors, labelled, morphed

_WEIGHTS = ((110, 256), (55, 110))  # of a printed frame, and of a pale table or a pencil line
_FINE = 8  # pixels to a square are enough for so large a thing
_MOST_GROUNDS = 3  # passages that run out to the frame cut the ground into parts


def wipe_frames(weight: Bytes, fine: int, page: float) -> None:
    """Rub out each frame and all that is outside it. `page` is the picture's area in pixels."""
    coarse = min(fine, _FINE)
    size = [side // fine * coarse for side in weight.shape[::-1]]
    # Each pixel takes the heaviest ink that it stands for, so that no line is lost.
    heaviest = cv2.dilate(weight, np.ones((math.ceil(fine / coarse),) * 2, np.uint8), anchor=(0, 0))
    small = np.asarray(cv2.resize(heaviest, size, interpolation=cv2.INTER_NEAREST))
    for least, most in _WEIGHTS:
        frames = list(_frames(small, least, most, coarse, page * (coarse / fine) ** 2))
        for inside in frames:
            whole = cv2.resize(inside, weight.shape[::-1], interpolation=cv2.INTER_NEAREST)
            weight *= morphed(np.asarray(whole), cv2.MORPH_ERODE, box(7, 1))
        if frames:
            return


def _frames(weight: Bytes, least: int, most: int, fine: int, page: float) -> Iterator[Bytes]:
    """A mask of what is inside each frame whose weight is in that range."""
    free = (weight < least).view(np.uint8)
    labels, sizes = labelled(indoors(free, box(fine, WIDEST_GAP)))
    spans = sizes[1:, 2] * sizes[1:, 3]
    widest = [n + 1 for n in np.argsort(-spans)[:_MOST_GROUNDS] if spans[n] > 0.1 * page]
    parts = [(labels == n).view(np.uint8) for n in widest]
    for ground in parts + [np.bitwise_or.reduce(parts[:n]) for n in range(2, len(parts) + 1)]:
        rings = cv2.findContours(ground, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        corners = cv2.convexHull(np.vstack(rings))
        inside = np.asarray(cv2.fillConvexPoly(np.zeros_like(ground), corners, (1,)))
        area, rim = np.count_nonzero(inside), _rim(inside).view(np.bool_)
        on_a_table = np.count_nonzero((free == 0) & (inside == 0)) > 0.97 * (page - area)
        if (
            (area > 0.5 * page or (on_a_table and _is_open(ground, fine)))
            and area > 0.85 * np.prod(cv2.minAreaRect(corners)[1])
            and morphed(ground, cv2.MORPH_DILATE, box(fine, 1))[rim].mean() > 0.85
            and np.median(cv2.dilate(weight, box(fine, 0.6))[rim]) < most
            and (
                _holds_a_drawing(ground, inside, fine)
                or _is_a_sketched_sheet(free, inside, fine)
                or _lacks_the_grid(ground, inside, weight, least, fine)
            )
        ):
            yield inside


def _rim(mask: Bytes) -> Bytes:
    return mask - morphed(mask, cv2.MORPH_ERODE, box(3, 1))


def _is_open(ground: Bytes, fine: int) -> bool:
    """Whether it is mostly wider than passages are."""
    return (
        cv2.countNonZero(morphed(ground, cv2.MORPH_OPEN, box(fine, WIDEST_GAP)))
        > cv2.countNonZero(ground) / 2
    )


def _holds_a_drawing(ground: Bytes, inside: Bytes, fine: int) -> bool:
    """Whether something much larger than furniture stands in it, joined to the frame only by passages."""
    inside = morphed(inside, cv2.MORPH_ERODE, box(fine, 0.5))
    labels, sizes = labelled(inside & ~ground)
    spans = sizes[1:, 2] * sizes[1:, 3]
    for n in np.flatnonzero(spans > 0.15 * np.count_nonzero(inside)) + 1:
        joins = labelled(_rim(inside) & (labels == n))[1][1:, 4] / fine
        by_passages = ((joins > 0.7) & (joins < 4)).all() and sizes[n, 4] > spans[n - 1] / 4
        if not len(joins) or (by_passages and _is_open(ground, fine)):
            return True
    return False


def _is_a_sketched_sheet(free: Bytes, inside: Bytes, fine: int) -> bool:
    """Whether all is solid round it, and rooms are drawn on it in line. In rock they would be solid."""
    round_it = _rim(morphed(inside, cv2.MORPH_DILATE, box(fine, 2))).view(np.bool_)
    _, _, width, height, area = labelled(inside & ~free)[1][1:].T
    sketches = (np.minimum(width, height) > 4 * fine) & (area < 0.3 * width * height)
    return bool(free[round_it].mean() < 0.35 and (sketches & (width * height < 0.5 * inside.sum())).any())


def _lacks_the_grid(ground: Bytes, inside: Bytes, weight: Bytes, wall: int, fine: int) -> bool:
    rows, columns = (side // fine for side in weight.shape)

    def squares(pixels: Bytes) -> Bytes:
        return pixels[: rows * fine, : columns * fine].reshape(rows, fine, columns, fine).swapaxes(1, 2)

    ink, each = squares(weight), (2, 3)
    clear = (ink.max(axis=each) < wall) & squares(inside).all(axis=each)
    sides = np.mean([ink[:, :, 0], ink[:, :, -1], ink[..., 0], ink[..., -1]], axis=3)
    ruled = clear & (sides.min(axis=0) > ink[..., 2:-2, 2:-2].mean(axis=each) + 8)
    on_the_ground = ruled[clear & squares(ground).any(axis=each)]
    return bool(ruled.sum() >= 4 and on_the_ground.sum() < len(on_the_ground) / 4)
