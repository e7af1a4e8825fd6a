"""From a mask of floor to a clean outline, and from that to its rooms and passages. All is in squares."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np
import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from tenfoot.sight.geometry import Floats, polygons_in, union
from tenfoot.tracing.decoding import Bytes
from tenfoot.tracing.ink import Space
from tenfoot.tracing.masks import box, morphed

PRECISION = 0.001
HAIR = 0.02  # half the width that is left to a wall with floor on both sides
_CHAMBERS = (2.5, 1.5)  # what is at least this wide is a place of its own, the wider first
_NOOK = 1.6  # square squares
_TO_A_DOOR = 0.45  # from the end of a doorway to the middle of its door


def grown(area: BaseGeometry, by: float) -> BaseGeometry:
    return area.buffer(by, join_style="mitre", mitre_limit=2)


def exactly(operation: Callable[..., BaseGeometry], a: BaseGeometry, b: BaseGeometry) -> MultiPolygon:
    """An overlay on a fixed lattice, which cannot fail, without the stray lines that it leaves."""
    return MultiPolygon(polygons_in(operation(a, b, grid_size=PRECISION)))


def outline(space: Space, snap: bool) -> Polygon:
    mask = _tidied(space)
    rings, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer = [n for n in range(len(rings)) if family[0, n, 3] < 0]
    if not outer:
        return Polygon()
    main = max(outer, key=lambda n: cv2.contourArea(rings[n]))

    def cleaned(ring: cv2.typing.MatLike) -> tuple[BaseGeometry, float]:
        points = (cv2.approxPolyDP(ring, 0.085 * space.fine, True)[:, 0] + 0.5) / space.fine + space.corner
        points, share = _snapped(points, mask, space) if snap else (points, 0.0)
        area = Polygon(points if len(points) > 2 else ())
        return shapely.make_valid(area, method="structure", keep_collapsed=False), share

    floor = cleaned(rings[main])[0]
    for n in np.flatnonzero(family[0, :, 3] == main).tolist():
        if cv2.contourArea(rings[n]) > 0.3 * space.fine**2:
            hole, on_the_grid = cleaned(rings[n])
            if _is_rock(rings[n], on_the_grid, space):
                floor = floor.difference(hole)
    floor = shapely.set_precision(floor if snap else grown(floor, 0.06), PRECISION).simplify(PRECISION)
    return max(polygons_in(floor), key=lambda part: part.area, default=Polygon())


def _tidied(space: Space) -> Bytes:
    """Take in the corners and whatever small thing stands against a wall, but no thin wall or door."""
    mask = space.mask
    for _ in range(2):
        mask = morphed(mask, cv2.MORPH_DILATE, box(space.fine, 0.15)) & (space.weight < space.wall)
    closed = morphed(mask, cv2.MORPH_CLOSE, box(space.fine, 0.6))
    by_rock = morphed(closed ^ 1, cv2.MORPH_DILATE, box(3, 1))
    small = []
    for ring in cv2.findContours(cv2.subtract(closed, mask), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        touches = by_rock[tuple(ring[:, 0, ::-1].T)]
        # What runs from rock to rock is a door, with floor of this same space behind it.
        spans = len(ring) > 0.8 * space.fine and np.count_nonzero(touches != np.roll(touches, 1)) > 2
        if not spans and max(cv2.boundingRect(ring)[2:]) < 1.15 * space.fine:
            small.append(ring)
    cv2.drawContours(mask, small, -1, (1,), cv2.FILLED)
    return morphed(mask, cv2.MORPH_OPEN, box(space.fine, 0.3))


def _is_rock(ring: cv2.typing.MatLike, on_the_grid: float, space: Space) -> bool:
    """Whether an island in the floor is rock or wall, rather than a pillar, a number or furniture."""
    left, top, width, height = cv2.boundingRect(ring)
    inside = np.zeros((height, width), np.uint8)
    cv2.drawContours(inside, [ring], -1, (1,), cv2.FILLED, offset=(-left, -top))
    area = cv2.countNonZero(inside) / space.fine**2
    if on_the_grid > 0.8:
        return area > 0.8 or max(width, height) > 1.8 * space.fine
    core = morphed(inside, cv2.MORPH_ERODE, box(space.fine, 0.5))
    weight = cv2.mean(space.weight[top : top + height, left : left + width], core)[0]
    return area > 14 or (area > 1.2 and weight > 75)


def _snapped(points: Floats, mask: Bytes, space: Space) -> tuple[Floats, float]:
    """Put the edges that run along a grid line on it, and square the corners between them.

    Also gives the share of the length that was. The floor is to the left of each edge.
    """
    ahead = np.roll(points, -1, axis=0)
    step, middle = ahead - points, (points + ahead) / 2
    length = np.hypot(*step.T)
    out = step[:, ::-1] * (-1, 1) / (length[:, None] + 1e-9)
    line = middle.round()
    short_of = (line - middle) * np.sign(out)
    level = np.abs(step) < np.minimum(0.22, 0.3 * length)[:, None]
    along = level & (short_of > -0.12) & (short_of < 0.24) & (length > 0.3)[:, None]
    beyond = ((middle + 0.45 * out - space.corner) * space.fine).astype(int)
    thin = mask[beyond[:, 1].clip(0, mask.shape[0] - 1), beyond[:, 0].clip(0, mask.shape[1] - 1)]
    line -= np.sign(out) * HAIR * thin[:, None]
    before = np.roll(along, 1, axis=0)
    moved = np.where(along, line, np.where(before, np.roll(line, 1, axis=0), points))
    straight = np.flatnonzero(along.any(axis=1))
    for first, second in zip(straight, np.roll(straight, -1), strict=True):
        between = np.arange(first + 1, second + 1 + (len(points) if second <= first else 0)) % len(points)
        if (along[first] != along[second]).all():
            corner = np.where(along[first], line[first], line[second])
            if np.abs(points[between] - corner).max() < 0.55:
                moved[between] = corner
    return moved, float(length[straight].sum() / (length.sum() + 1e-9))


def leaves(space: Space) -> Floats:
    """The middles of the small blank boxes in the space's walls, which is how most maps draw a door."""
    clear = ((space.weight < 0.6 * space.wall) & ~space.mask).astype(np.uint8)
    found = []
    for ring in cv2.findContours(clear, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(ring) > 0.6 * space.fine:
            middle, sides, _ = cv2.minAreaRect(ring)
            short, long = sorted(side / space.fine for side in sides)
            boxy = cv2.contourArea(ring) > 0.7 * sides[0] * sides[1]
            if boxy and 0.07 < short < 0.6 and 0.4 < long < 1.9:
                found.append(middle)
    return np.asarray((np.reshape(found, (-1, 2)) + 0.5) / space.fine + space.corner)


def pieces(floor: Polygon) -> list[Polygon]:
    """Cut the floor where it narrows. A doorway, an alcove or a sliver goes with what it touches most."""
    found: list[Polygon] = []
    rest: BaseGeometry = floor
    for width in _CHAMBERS:
        for core in polygons_in(grown(rest, -width / 2)):
            chamber = exactly(shapely.intersection, grown(core, width / 2 + 2 * PRECISION), rest)
            found += polygons_in(chamber)
            rest = exactly(shapely.difference, rest, chamber)
    for part in polygons_in(rest):
        found += polygons_in(exactly(shapely.intersection, grown(grown(part, -0.01), 0.012), part))
    places, nooks = list[Polygon](), list[Polygon]()
    for part in found:
        (places if part.area > _NOOK and not grown(part, -0.2).is_empty else nooks).append(part)
    if not places:
        return [floor]
    whole: list[Polygon] = []
    for n, part in enumerate(places + nooks):
        rim = grown(part, HAIR)
        near = np.flatnonzero(shapely.intersects(rim, whole))
        shared = [rim.intersection(whole[m]).area / HAIR for m in near]
        if n < len(places) and max(shared, default=0) < _CHAMBERS[0]:
            whole.append(part)
        elif shared:
            most = near[np.argmax(shared)]
            whole[most], *apart = sorted(
                polygons_in(exactly(shapely.union, whole[most], part)), key=lambda each: -each.area
            )
            whole += [each for each in apart if each.area > _NOOK]
    return [part for place in whole for part in polygons_in(place.simplify(5 * PRECISION))]


def without_doorways(room: Polygon, doors: Sequence[BaseGeometry]) -> BaseGeometry:
    """Less each nook that ends at a door, or short of a grid line. An alcove is part of its room."""

    def is_doorway(nook: Polygon) -> bool:
        off_the_grid = max(abs(side - round(side)) for side in nook.bounds) > 0.1
        cut_short = off_the_grid and nook.area > 0.9 * nook.envelope.area
        return nook.area <= _NOOK and (cut_short or any(nook.dwithin(door, _TO_A_DOOR) for door in doors))

    for width in _CHAMBERS:
        if not (core := grown(room, -width / 2)).is_empty:
            nooks = polygons_in(exactly(shapely.difference, room, grown(core, width / 2)))
            return exactly(shapely.difference, room, union(nook for nook in nooks if is_doorway(nook)))
    return room
