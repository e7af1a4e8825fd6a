"""Small tools for arrays of segments, and for moving between the model's shapes and shapely's."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from tenfoot.model.map import Box, Point, Shape

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Indices = NDArray[np.intp]
Geometries = NDArray[Any]
NOTHING = Polygon()


def as_segments(rows: Any) -> Floats:
    return np.asarray(rows, dtype=np.float64).reshape(-1, 4)


def as_complex(points: Floats) -> Complexes:
    return np.ascontiguousarray(points).view(np.complex128).ravel()


def as_lines(segments: Floats) -> Geometries:
    return np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))


def joined_up(points: Floats, line: NDArray[Any]) -> Floats:
    """The segments between each point and the next one of the same line."""
    return as_segments(np.hstack([points[:-1], points[1:]])[line[:-1] == line[1:]])


def edges_of(geometry: BaseGeometry | Geometries) -> Floats:
    """Every straight piece of some lines, or of some polygons' outlines."""
    parts = shapely.get_parts(geometry)
    lines = np.concatenate([parts[shapely.get_dimensions(parts) == 1], shapely.get_rings(parts)])
    points, line = shapely.get_coordinates(lines, return_index=True)
    return joined_up(points, line)


def polygons_in(geometry: BaseGeometry) -> list[Polygon]:
    """Clipping can leave stray points and lines; this drops them."""
    parts = getattr(geometry, "geoms", [geometry])
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def rings_of(polygon: Polygon) -> list[Floats]:
    """The points of its outline, and then of each hole."""
    rings = shapely.get_rings(polygon) if shapely.get_num_interior_rings(polygon) else [polygon]
    return [shapely.get_coordinates(ring) for ring in rings]


def to_shapes(geometry: BaseGeometry, origin: Point = (0, 0), digits: int = 6) -> tuple[Shape, ...]:
    def corners(ring: Floats) -> tuple[Point, ...]:
        # Adding zero turns -0.0 into 0.0, which would be written differently.
        return tuple(map(tuple, ((ring[:-1] - origin).round(digits) + 0.0).tolist()))

    return tuple(tuple(map(corners, rings_of(part))) for part in polygons_in(geometry))


def from_shapes(shapes: Iterable[Shape]) -> Geometries:
    """One valid geometry for each shape, even if it was drawn crossing itself."""
    polygons = np.array([Polygon(shape[0], shape[1:]) for shape in shapes], dtype=object)
    return np.asarray(shapely.make_valid(polygons, method="structure", keep_collapsed=False))


def _polygonal(geometry: BaseGeometry) -> BaseGeometry:
    return geometry if isinstance(geometry, Polygon | MultiPolygon) else MultiPolygon(polygons_in(geometry))


def union(areas: Iterable[BaseGeometry]) -> BaseGeometry:
    parts = [area for area in map(_polygonal, areas) if not area.is_empty] or [NOTHING]
    try:
        whole = reduce(shapely.union, parts) if len(parts) < 3 else shapely.union_all(parts)
    except shapely.errors.GEOSException:
        # Areas that end at one wall have edges a hair apart. A grid always joins those, but is slower.
        whole = shapely.union_all(parts, grid_size=1e-4)
    # On a grid, a sliver can collapse to a line, which the next overlay would refuse.
    return _polygonal(whole)


def cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def distances(points: Floats, segments: Floats) -> Floats:
    """From each point to its segment."""
    start = as_complex(segments[:, :2])
    step, offset = as_complex(segments[:, 2:]) - start, as_complex(points) - start
    share = (offset * step.conj()).real / np.maximum(np.abs(step) ** 2, 1e-18)
    return np.asarray(np.abs(offset - np.minimum(np.maximum(share, 0), 1) * step))


def unit(headings: Complexes) -> Complexes:
    return headings / np.abs(headings)


def counting(counts: Indices) -> tuple[Indices, Indices]:
    """For so many things of each owner: whose each is, and which of its own."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) - (counts.cumsum() - counts).take(owner)


def crossings(segments: Floats, others: Floats, pairs: Indices) -> tuple[Indices, Floats]:
    """For the pairs that truly cross: which of `segments`, and at what share of its length."""
    a, b = segments[pairs[0]], others[pairs[1]]
    along_a, along_b, between = a[:, 2:] - a[:, :2], b[:, 2:] - b[:, :2], b[:, :2] - a[:, :2]
    with np.errstate(all="ignore"):
        turn = cross(along_a, along_b)
        share_a, share_b = cross(between, along_b) / turn, cross(between, along_a) / turn
    inside = (np.abs(share_a - 0.5) < 0.5 - 1e-9) & (np.abs(share_b - 0.5) < 0.5 - 1e-9)
    return pairs[0][inside], share_a[inside]


def split(segments: Floats, which: Indices, shares: Floats) -> tuple[Floats, Indices]:
    """Cut segments at those shares. Gives the pieces, and the segment that each came from."""
    source = np.concatenate([np.arange(len(segments)), which])
    begins = np.concatenate([np.zeros(len(segments)), shares])
    order = np.lexsort((begins, source))
    source, whole = source[order], segments[source[order]]
    starts = whole[:, :2] + begins[order, None] * (whole[:, 2:] - whole[:, :2])
    goes_on = (np.diff(source, append=-1) == 0)[:, None]
    return np.hstack([starts, np.where(goes_on, np.roll(starts, -1, axis=0), whole[:, 2:])]), source


def clipped(segments: Floats, box: Box) -> Floats:
    """The parts inside a box. A wall can cross it with both ends outside."""
    start, step = segments[:, :2], segments[:, 2:] - segments[:, :2]
    least, most = np.array(box[:2]), np.array(box[2:])
    with np.errstate(all="ignore"):
        low, high = (least - start) / step, (most - start) / step
    level_inside = np.where((start >= least) & (start <= most), -np.inf, np.inf)
    enter = np.where(step == 0, level_inside, np.minimum(low, high)).max(axis=1, initial=0)
    leave = np.where(step == 0, np.inf, np.maximum(low, high)).min(axis=1, initial=1)
    inside = (enter < leave) & (np.abs(step).sum(axis=1) > 1e-9)
    return _between(segments[inside], enter[inside], leave[inside])


def _between(segments: Floats, begin: Floats, end: Floats) -> Floats:
    """Ends that do not move stay exact, so that walls which met still meet."""
    step = segments[:, 2:] - segments[:, :2]
    return np.hstack([segments[:, :2] + begin[:, None] * step, segments[:, 2:] - (1 - end[:, None]) * step])


def alongside(
    segments: Floats, others: Floats, pairs: Indices, least_cosine: float = 0.94
) -> tuple[Floats, NDArray[np.bool_]]:
    """Cut segments where the others that they are paired with, and run beside, begin and end.

    Gives the pieces, and whether each lies beside one.
    """
    step, other = segments[pairs[0], 2:] - segments[pairs[0], :2], others[pairs[1]]
    along = other[:, 2:] - other[:, :2]
    rate = (step * along).sum(axis=1)
    runs = np.abs(rate) > least_cosine * np.hypot(*step.T) * np.hypot(*along.T)
    which, other, along, rate = pairs[0][runs], other[runs], along[runs], rate[runs]
    ends = other.reshape(-1, 2, 2) - segments[which, None, :2]
    shares = np.sort((ends * along[:, None]).sum(axis=2) / rate[:, None]).clip(0, 1)
    inside = np.abs(shares - 0.5) < 0.5 - 1e-9
    pieces, source = split(segments, which.repeat(2)[inside.ravel()], shares[inside])
    beside = np.zeros(len(pieces), dtype=bool)
    for n, (x0, y0, _, _), way in zip(which.tolist(), other.tolist(), along, strict=True):
        own = slice(*source.searchsorted([n, n + 1]))
        reached = ((pieces[own, :2] + pieces[own, 2:]) / 2 - (x0, y0)) @ way
        beside[own] |= (reached > 0) & (reached < way @ way)
    some = np.abs(pieces[:, 2:] - pieces[:, :2]).sum(axis=1) > 1e-9
    return pieces[some], beside[some]


def onward(ring: Complexes) -> Complexes:
    """The step from each point of an outline to the next."""
    return np.concatenate([ring[1:], ring[:1]]) - ring


def corners_only(ring: Floats) -> Floats:
    """Drop the points of an outline where it runs straight on: they would show where hidden walls join."""
    step = onward(as_complex(ring))
    moves = (np.abs(step) > 1e-5).nonzero()[0]
    heading = unit(step[moves])
    corners: Floats = ring[moves[np.abs(heading - np.concatenate([heading[-1:], heading[:-1]])) > 1e-4]]
    return corners


def canonical(area: BaseGeometry) -> BaseGeometry:
    """The same area always as the same bytes, whatever order and rounding errors it was worked out with."""
    return shapely.normalize(MultiPolygon(polygons_in(shapely.set_precision(area, 0.01))))
