"""Tell the S of a secret door from other doors, whichever way it lies.

Doors, bars and boxes look the same in a mirror. An S does not, though it looks the same upside down.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tenfoot.sight.geometry import Floats
from tenfoot.tracing.decoding import Bytes

_FINE = 30  # pixels to a square
_HALF = 12  # pixels from a letter's middle that are looked at
_ASTRAY = 7  # and how far that may be from the middle of the door
_NOISE = 100  # the variance of weight that blank paper may have


def is_s(weight: Bytes, fine: int, middle: Floats, along: Floats) -> bool:
    """`middle` is in pixels of `weight`, and `along` is the way that the door lies."""
    reach = _HALF + _ASTRAY
    x, y = along / np.hypot(*along) * fine / _FINE
    steps = np.array([[x, -y], [y, x]])
    matrix = np.column_stack([steps, middle - 0.5 - steps @ (reach, reach)])
    near = cv2.warpAffine(weight, matrix, (2 * reach + 1,) * 2, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    views, each = sliding_window_view(near.astype(np.float32), (2 * _HALF + 1,) * 2), (2, 3)
    # Without the straight strokes: the bar that it is written on, and the walls at its sides.
    views = views - views.mean(axis=2, keepdims=True)
    views -= views.mean(axis=3, keepdims=True)
    turned = (views + views[..., ::-1, ::-1]) / 2
    mirrored = (turned + turned[..., ::-1]) / 2
    whole = views.var(axis=each) + _NOISE
    same_turned, same_mirrored = ((part.var(axis=each) / whole).max() for part in (turned, mirrored))
    return bool(same_turned > 0.72 and same_turned - same_mirrored > 0.13)
