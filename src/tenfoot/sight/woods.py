"""Trunks, pillars and boulders. Where they are many, each corner can see hundreds of others."""

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.sight.geometry import Floats, Indices
from tenfoot.sight.scene import Scene

_GIRTH = 60.0  # feet; the most that a trunk is round
_FEW_WALLS = 1000


def trunks_of(scene: Scene) -> NDArray[np.bool_]:
    """For each segment, whether it is part of a small ring. None is, unless the map is a wood of them."""
    return scene.kept("trunks", lambda: _trunks(scene.segments, shapely.box(*scene.map.bounds).area))


def _trunks(segments: Floats, area: float) -> NDArray[np.bool_]:
    none = np.zeros(len(segments), dtype=bool)
    if len(segments) < _FEW_WALLS:
        return none
    starts, ends = np.ascontiguousarray(segments).view(np.complex128).T
    first = np.flatnonzero(np.append(True, starts[1:] != ends[:-1]))
    count, girth = np.diff(first, append=len(starts)), np.add.reduceat(np.abs(ends - starts), first)
    small = (starts[first] == ends[first + count - 1]) & (girth < _GIRTH)
    # Rocks that fill an eighth of the ground hide one another, and bend every way.
    sparse = (girth[small] ** 2).sum() < 2 * area
    return small.repeat(count) if sparse and count[small].sum() > _FEW_WALLS + len(starts) / 4 else none


def without_far_trunks(scene: Scene, which: Indices, area: shapely.Polygon) -> Indices:
    """These segments, less the trunks that cannot reach into an area."""
    x, y = scene.segments[which, :2].T
    return which[~trunks_of(scene)[which] | shapely.contains_xy(area.buffer(_GIRTH / 2, quad_segs=4), x, y)]
