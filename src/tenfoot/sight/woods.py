"""Trunks, pillars and boulders. Where they are many, each corner can see hundreds of others."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from tenfoot.sight.geometry import Floats, Indices, as_lines
from tenfoot.sight.mesh import groups
from tenfoot.sight.scene import Scene
from tenfoot.sight.triangles import CRACK

_GIRTH = 60.0  # feet; the most that a trunk is round
_CLUMP = 120.0  # and the most for all those that touch
_FEW_WALLS = 1000


class _Runs(NamedTuple):
    """Of segments that each begin where the last one ended. `rings` numbers the small closed ones."""

    first: Indices
    size: Indices
    feet: Floats
    rings: Indices


def _runs(segments: Floats) -> _Runs:
    starts, ends = np.ascontiguousarray(segments).view(np.complex128).T
    first = np.flatnonzero(np.append(True, starts[1:] != ends[:-1]))
    size, feet = np.diff(first, append=len(starts)), np.add.reduceat(np.abs(ends - starts), first)
    return _Runs(
        first, size, feet, np.flatnonzero((starts[first] == ends[first + size - 1]) & (feet < _GIRTH))
    )


def is_wood(scene: Scene) -> bool:
    """Whether much of a map is small rings, with open ground between them."""

    def work_out() -> bool:
        _, size, feet, rings = _runs(scene.segments)
        # Rocks that fill an eighth of the ground hide one another, and bend every way.
        sparse = (feet[rings] ** 2).sum() < 2 * shapely.box(*scene.map.bounds).area
        return bool(sparse and size[rings].sum() > _FEW_WALLS + len(scene.segments) / 4)

    return len(scene.segments) > _FEW_WALLS and scene.kept("wood", work_out)


def trunks_of(scene: Scene) -> NDArray[np.bool_]:
    """For each segment, whether it is part of a small ring. Those in a hedge or a fence do not count."""

    def work_out() -> NDArray[np.bool_]:
        first, size, feet, rings = _runs(scene.segments)
        low, high = (pick.reduceat(scene.segments[:, :2], first)[rings] for pick in (np.minimum, np.maximum))
        boxes = shapely.STRtree(np.asarray(shapely.box(*(low - CRACK).T, *(high + CRACK).T)))
        clump = groups(len(rings), *boxes.query(boxes.geometries))
        trunk = np.zeros(len(first), dtype=bool)
        trunk[rings] = np.bincount(clump, feet[rings])[clump] < _CLUMP
        _, fenced = boxes.query(as_lines(scene.segments[~trunk.repeat(size)]), "intersects")
        trunk[rings] &= ~np.isin(clump, clump[fenced])
        return trunk.repeat(size)

    return scene.kept("trunks", work_out)


def without_far_trunks(scene: Scene, which: Indices, area: shapely.Polygon) -> Indices:
    """These segments, less the trunks that cannot reach into an area."""
    x, y = scene.segments[which, :2].T
    return which[~trunks_of(scene)[which] | shapely.contains_xy(area.buffer(_GIRTH / 2, quad_segs=4), x, y)]
