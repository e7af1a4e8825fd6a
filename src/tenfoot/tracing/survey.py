"""Find a picture's grid.

Evenly spaced lines put a row of evenly spaced peaks in the picture's spectrum, and a grid puts two such rows
at right angles. A spacing scores for each peak that it explains and pays for each that it expects in vain,
so half a square, two squares and the pitch of a dotted line all lose to the square itself.
"""

import math
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from tenfoot.sight.geometry import Floats
from tenfoot.tracing.decoding import Bytes
from tenfoot.tracing.grid import Grid

Shades = NDArray[Any]  # of float32
_Guess = tuple[float, float, float]  # score, size and angle
_LEAST_SQUARE = 8.5  # JPEG's own blocks are 8 pixels
_FEWEST_SQUARES = 4
_FINEST = 0.42  # cycles a pixel
_PEAKS = 48
_CHANCE = 0.9  # the height of a peak, in nepers of power, that neither scores nor pays
_ENOUGH = 4.5
_PLACES = 840
_CLEAR = 3.2  # how far a line stands out, against the mean spread of the fold


def is_chalk(grey: Bytes) -> bool:
    """Whether the fine lines are lighter than what they are drawn on."""
    rows = np.ascontiguousarray(grey[:: max(1, len(grey) // 300)])
    usual = cv2.medianBlur(rows, 5)
    return cv2.norm(cv2.subtract(rows, usual)) > 1.5 * cv2.norm(cv2.subtract(usual, rows))


def find_grid(grey: Bytes, factor: int = 1, square: float | None = None) -> Grid | None:
    """`grey` has dark lines, and is the picture reduced by `factor`. `square` is the size to look for."""
    step = math.ceil(max(grey.shape) / 2400)
    if step > 1:
        grey = np.asarray(cv2.resize(grey, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA))
    factor *= step
    # A faint line on bare floor counts for more than a bold one among hatching, furniture or text.
    ridges = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))
    lines = ridges / (cv2.boxFilter(ridges, cv2.CV_32F, (11, 11)) + 4)
    spectrum = _Spectrum(lines)
    least, most = _LEAST_SQUARE, min(grey.shape) / _FEWEST_SQUARES
    if square:
        least, most = max(least, 0.97 * square / factor), min(most, 1.03 * square / factor)
    if least >= most:
        return None
    sizes = np.exp(np.arange(math.log(least), math.log(most), 0.0007))
    clearest, grid = 1.0, None
    for score, size, angle in _rivals(spectrum, sizes):
        # Where half the spacing explains the peaks nearly as well, weaker lines between will do.
        half = spectrum.best_sizes(angle, size * np.linspace(0.498, 0.502, 9))[0][0] / score
        clarity, placed = _placed(lines, *spectrum.sharpened(size, angle), least, 0.5 if half > 0.7 else 0.66)
        if clarity > clearest:
            clearest, grid = clarity * 1.15, placed
    if not grid:
        return None
    x, y = (round(each * factor, 2) for each in grid.origin)
    return Grid(round(grid.square * factor, 3), grid.angle, (x, y))


def _rivals(spectrum: "_Spectrum", sizes: Floats) -> list[_Guess]:
    """Slanting tiles and repeated textures make grids too, so a few are tried, and the upright one always."""
    found = [each for angle in spectrum.likely_angles() for each in spectrum.best_sizes(angle, sizes)]
    rivals: list[_Guess] = []
    for score, size, angle in sorted(found, reverse=True):
        spans = (other / size for _, other, turn in rivals if abs((angle - turn + 45) % 90 - 45) < 0.5)
        known = any(abs(parts / max(1, round(parts)) - 1) < 0.01 and parts < 6 for parts in spans)
        if score >= _ENOUGH and not known and (len(rivals) < 2 or angle == 0):
            rivals.append((score, size, angle))
    return rivals


class _Spectrum:
    def __init__(self, lines: Shades) -> None:
        height, width = (cv2.getOptimalDFTSize(side) for side in lines.shape)
        padded = np.zeros((height, width), np.float32)
        padded[: lines.shape[0], : lines.shape[1]] = lines - lines.mean()
        waves = cv2.dft(padded, flags=cv2.DFT_COMPLEX_OUTPUT)[: height // 2 + 1]
        self._power = np.fft.fftshift(waves[..., 0] ** 2 + waves[..., 1] ** 2 + 1e-3, axes=1)
        self._size = width, height
        self._step = 0.5 / max(width, height)

    def _at(self, angles: Floats, cycles: Floats) -> Shades:
        """The power at so many cycles a pixel in each direction. The two arrays broadcast to a table."""
        turn = np.radians(angles % 180).astype(np.float32)
        width, height = self._size
        across = (np.cos(turn) * width * cycles + width // 2).astype(np.float32)
        down = (np.sin(turn) * height * cycles).astype(np.float32)
        return np.asarray(cv2.remap(self._power, across, down, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))

    def likely_angles(self) -> list[float]:
        angles = np.arange(0, 180, 0.1)
        rays = self._at(angles[:, None], np.arange(0.015, 0.25, 2 * self._step))
        rays = np.log1p(rays / cv2.blur(rays, (15, 61)) / 3) ** 2
        strength, found = rays.mean(axis=1).reshape(2, -1).prod(axis=0), [0.0]
        for rank in range(4):
            best = float(angles[strength.argmax()])
            strength[np.abs((angles[: len(strength)] - best + 45) % 90 - 45) < 1] = 0
            found += [best - 0.05, best, best + 0.05] if rank < 2 else [best]
        return found

    def best_sizes(self, angle: float, sizes: Floats) -> list[_Guess]:
        """The best of all, and the best of the finer half."""
        cycles = np.arange(0, 0.5, self._step)
        rays = np.log(self._at(np.array([[angle], [angle + 90]]), cycles))
        around = sliding_window_view(np.pad(rays, ((0, 0), (48, 48)), "reflect"), 97, axis=1)[:, ::8, ::2]
        heights = rays - np.median(around, axis=2).repeat(8, axis=1)[:, : len(cycles)]
        gains, last = heights.clip(0, 4) - np.float32(_CHANCE), int(_FINEST / self._step)
        gains[:, last] = 0
        spacing = 1 / (sizes * self._step)
        sums, scores = np.zeros((2, len(sizes)), np.float32), np.zeros(len(sizes), np.float32)
        # A blurred or wide line has only its first few peaks, so each spacing may stop where it does best.
        for peak in range(1, _PEAKS + 1):
            wide = np.s_[int(np.searchsorted(sizes, peak / _FINEST)) :]
            places = np.minimum(peak * spacing[wide] + 0.5, last).astype(np.intp)
            sums[:, wide] += gains.take(places, axis=1)
            weaker, stronger = np.minimum(*sums[:, wide]), np.maximum(*sums[:, wide])
            if peak > 2:
                score = (0.75 * weaker + 0.25 * stronger) * (weaker > _ENOUGH / 2)
                np.maximum(scores[wide], score, out=scores[wide])
        # Rooms often lie on every second line, so twice the square must win clearly.
        merits = scores / sizes.clip(max=100) ** 0.25
        best = merits.argmax(), merits[: len(merits) // 2 + 1].argmax()
        return [(float(scores[n]), float(sizes[n]), angle) for n in best]

    def sharpened(self, size: float, angle: float) -> tuple[float, float]:
        sizes, angles = size * np.linspace(0.996, 1.004, 81), angle + np.linspace(-0.2, 0.2, 41)
        total = sum(
            self._at(angles[:, None] + side, peak / sizes) ** 0.5
            for peak in range(1, min(_PEAKS, int(size * _FINEST)) + 1)
            for side in (0, 90)
        )
        row, column = np.unravel_index(np.argmax(total), (len(angles), len(sizes)))
        return float(sizes[column]), float(angles[row])


def _placed(lines: Shades, size: float, angle: float, least: float, evenly: float) -> tuple[float, Grid]:
    """Fold the picture onto one square: the lines are where the ink piles up. A clarity above 1 is a grid.

    Even piles inside it show that it spans several squares, and no clear pile that it is only a texture.
    """
    angle = (angle + 45) % 90 - 45
    grid = Grid(size, round(angle, 2) if abs(angle) > 0.04 else 0.0)
    corner, far = grid.extent((lines.shape[1], lines.shape[0]))
    upright = grid.upright(lines, size, corner, far, 0)
    sums = [upright.sum(axis=axis) for axis in (0, 1)]
    folds = [_folded(each, size) for each in sums]
    for parts in (7, 5, 3, 3, 2, 2, 2, 2):
        even = [_evenness(fold, parts) for fold in folds]
        if size / parts >= least and (min(even) > evenly or max(even) > 0.85):
            size /= parts
            folds = [_folded(each, size) for each in sums]
    clarity = float(np.mean([fold.max() / (np.abs(fold).mean() + 1e-9) for fold in folds]))
    shares = np.array([fold.argmax() / len(fold) for fold in folds])
    return clarity / max(_CLEAR, 0.5 * math.sqrt(size)), Grid(
        size, grid.angle, grid.pixel(corner + shares * size / grid.square)
    )


def _folded(sums: Shades, size: float) -> Floats:
    """The ink at each of many places across a square, above what is usual."""
    places = (np.arange(len(sums) // size)[:, None] + np.arange(_PLACES) / _PLACES) * size
    middles = np.arange(len(sums)) + 0.5
    fold = np.interp(places, middles, np.convolve(sums, [0.25, 0.5, 0.25], "same")).sum(axis=0)
    return np.asarray(fold - np.median(fold))


def _evenness(fold: Floats, parts: int) -> float:
    """The lowest pile that would be a line if the square were so many, as a share of the highest."""
    places = fold.argmax() + np.arange(parts) * _PLACES // parts
    return float(fold[places % _PLACES].min() / (fold.max() + 1e-9))
