"""Tell walls from the other ink on a picture, and find the spaces that they close in.

Blurring turns a stroke's width and darkness into one weight. Each picture shows for itself which weight is a
wall's: below it the grid cuts the rooms into squares, and above it they drain into the page.
"""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tenfoot.errors import Refused
from tenfoot.sight.geometry import Floats
from tenfoot.tracing.decoding import Bytes
from tenfoot.tracing.frames import wipe_frames
from tenfoot.tracing.grid import LEAST_SQUARE, Grid
from tenfoot.tracing.letters import is_s
from tenfoot.tracing.masks import WIDEST_GAP, box, indoors, labelled, loose_marks, morphed

_FINE = 20  # working pixels to a square
_COARSEST = 6
_MOST_PIXELS = 5_000_000
_MARGIN = 3  # squares of blank page put round the picture, so that all of the outside is one space
_BLUR = 0.045
_PINHOLE = 0.25
_GAPS = (1.3, WIDEST_GAP)  # the widths of the ways out onto the page that are shut, in turn
# Each gap, and whether the page passes loose marks. Rubble must not keep it from an entrance, but the
# stub of wall between two entrances should.
_TRIES = ((_GAPS[0], False), (WIDEST_GAP, True), (WIDEST_GAP, False))
_WEIGHTS = range(30, 240, 15)


class Space(NamedTuple):
    """A mask of connected floor, and round it all that is `free` of walls, the ink's weight, and a wall's.

    `corner` is in squares.
    """

    mask: Bytes
    free: Bytes
    weight: Bytes
    wall: float
    corner: Floats
    fine: int


def _weights(grey: Bytes, grid: Grid, fine: int) -> tuple[Bytes, Floats]:
    height, width = grey.shape
    corner, far = grid.extent((width, height))
    corner, far = np.floor(corner) - _MARGIN, np.ceil(far) + _MARGIN
    # The paper's own shade varies over a scan or a photograph, but never by as much as solid rock does.
    step = max(1, round(grid.square / 2))
    small = cv2.resize(grey, (width // step + 1, height // step + 1), interpolation=cv2.INTER_NEAREST)
    paper = cv2.blur(cv2.dilate(cv2.medianBlur(small, 3), np.ones((9, 9), np.uint8)), (7, 7))
    paper = np.maximum(paper, np.uint8(0.7 * np.percentile(paper, 95) + 1))
    dark = cv2.bitwise_not(cv2.divide(grey, cv2.resize(paper, (width, height)), scale=255))
    blur = math.sqrt(max((_BLUR * grid.square) ** 2 - 0.25, 0.1))
    return grid.upright(cv2.GaussianBlur(dark, (0, 0), blur), fine, corner, far, 0), corner


def _rub_out_steps(weight: Bytes, fine: int, heaviest: float) -> None:
    """A flight of stairs is three or more strokes side by side, which would otherwise shut its passage."""
    light = weight < heaviest
    for turn in (False, True):
        thin, pitch, flight = (box(fine, size)[:, :1] for size in (0.25, 0.3, 0.6))
        long = box(fine, 0.65)[:1]
        if turn:
            thin, pitch, flight, long = thin.T, pitch.T, flight.T, long.T
        strokes = (morphed(weight, cv2.MORPH_TOPHAT, thin) > 25).view(np.uint8)
        strokes = morphed(morphed(strokes, cv2.MORPH_OPEN, long), cv2.MORPH_CLOSE, pitch)
        weight[morphed(strokes, cv2.MORPH_OPEN, flight).view(np.bool_) & light] = 0


def _wall_weights(weight: Bytes, fine: int) -> tuple[int, int]:
    """The ends of the run of weights at which the most floor is closed in."""
    # Each pixel takes the heaviest ink near it, so that halving the picture opens no wall.
    heaviest = cv2.dilate(weight, box(fine, _PINHOLE))[::2, ::2].copy()
    roomy = cv2.dilate(heaviest, box(fine // 2, 1.1))
    best, most = list[int](), 0
    for gap in (0.3, *_GAPS):
        reach, areas = cv2.dilate(heaviest, box(fine // 2, gap)), []
        for wall in _WEIGHTS:
            closed = (reach < wall).view(np.uint8)
            cv2.floodFill(closed, None, (0, 0), (0,))
            areas.append(cv2.countNonZero(closed & (roomy < wall)))
        # Graph paper closes in much of the page just as its lines give way, but only for a moment.
        lasting = max(min(areas[n : n + 3]) for n in range(len(areas) - 2))
        if not best or lasting > 2 * most:
            best, most = areas, lasting
    runs = groupby(zip(_WEIGHTS, best, strict=True), lambda each: each[1] >= 0.6 * most)
    good = max(([wall for wall, _ in run] for enough, run in runs if enough), key=len)
    return good[0], good[-1]


class Ink:
    """`grey` has dark lines, and is the picture reduced by `factor`."""

    def __init__(self, grey: Bytes, grid: Grid, factor: int) -> None:
        size = grey.shape[1] * factor, grey.shape[0] * factor
        across, down = np.ptp(grid.extent(size), axis=0) + 2 * _MARGIN + 2
        self._fine = min(_FINE, int(math.sqrt(_MOST_PIXELS / (across * down))))
        self._layers: dict[tuple[float, bool], tuple[NDArray[np.int32], NDArray[np.int32]]] = {}
        if self._fine < _COARSEST or grid.square < LEAST_SQUARE * factor:
            return
        grid = grid.reduced(factor)
        if (step := min(int(grid.square / self._fine), min(grey.shape))) > 1:
            grey = np.asarray(cv2.resize(grey, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA))
            grid = grid.reduced(step)
        self._weight, self._corner = _weights(grey, grid, self._fine)
        wipe_frames(self._weight, self._fine, grey.size * (self._fine / grid.square) ** 2)
        least, most = _wall_weights(self._weight, self._fine)
        self._wall = least + min(0.55 * (most - least), 60)
        _rub_out_steps(self._weight, self._fine, least + 0.8 * (most - least))
        free = (self._weight < self._wall).view(np.uint8)
        self._wide = morphed(free, cv2.MORPH_OPEN, box(self._fine, _PINHOLE))
        self._layer(_TRIES[0])

    def _layer(self, how: tuple[float, bool]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        if how not in self._layers:
            gap, past_loose_marks = how
            loose = loose_marks(self._wide, self._fine) if past_loose_marks else 0
            self._layers[how] = labelled(indoors(self._wide | loose, box(self._fine, gap)) & self._wide)
        return self._layers[how]

    def spaces_at(self, at: Floats) -> Iterator[tuple[Space, float]]:
        """The closed space at a point or just beside it; before it, any that it may be furniture in.

        With each comes how far outside its outline the point may lie.
        """
        if not self._layers:
            raise Refused("At this scale the picture is too many squares to fill. Check the grid's size.")
        x, y = ((at - self._corner) * self._fine).astype(int).tolist()
        reach = self._fine // 2
        for labels, sizes in map(self._layer, _TRIES):
            near = labels[y - reach : y + reach + 1, x - reach : x + reach + 1]
            rows, columns = np.nonzero(near)
            distances = np.hypot(rows - reach, columns - reach)
            parts = near[rows, columns][np.argsort(distances, kind="stable")]
            parts = parts[sizes[parts, 4] > 0.3 * self._fine**2][:1].tolist()
            if not parts or sizes[parts[0], 4] < 8 * self._fine**2:
                left, top, width, height, area = sizes.T
                round_it = (left < x) & (x < left + width) & (top < y) & (y < top + height)
                round_it &= area > (sizes[parts[0], 4] if parts else self._fine**2)
                round_it[0] = False
                for part in sorted(np.flatnonzero(round_it).tolist(), key=lambda n: area[n])[:2]:
                    yield self._space(labels, sizes[part], part), 0
            for part in parts:
                yield self._space(labels, sizes[part], part), 0.3

    def has_s(self, at: Floats, along: Floats) -> bool:
        return is_s(self._weight, self._fine, (at - self._corner) * self._fine, along)

    def _space(self, labels: NDArray[np.int32], size: NDArray[np.int32], part: int) -> Space:
        left, top = np.maximum(size[:2] - self._fine, 0)
        right, bottom = size[:2] + size[2:4] + self._fine
        window = np.s_[top:bottom, left:right]
        corner = self._corner + np.array([left, top]) / self._fine
        mask = (labels[window] == part).view(np.uint8)
        return Space(mask, self._wide[window], self._weight[window], self._wall, corner, self._fine)
