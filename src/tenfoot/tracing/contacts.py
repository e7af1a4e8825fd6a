"""Where two areas face each other, touching or across a door or a thin wall. All is in squares."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tenfoot.sight.geometry import Floats, as_lines, edges_of
from tenfoot.tracing.floors import grown

THICKEST = 0.72  # anything thicker between two areas is rock
WIDEST_DOOR = 2.3
_TOUCHING = 0.012


@dataclass(frozen=True, eq=False)
class Contact:
    """A stretch of one area's edge as short `edges`, each with the step `across` to the other area."""

    edges: Floats
    across: Floats
    out: Floats

    @cached_property
    def middles(self) -> Floats:
        """Points along it, halfway between the areas."""
        return (self.edges[:, :2] + self.edges[:, 2:] + self.across) / 2

    @cached_property
    def depth(self) -> float:
        return float(np.median(np.hypot(*self.across.T)))

    @cached_property
    def touching(self) -> bool:
        return self.depth < _TOUCHING

    @cached_property
    def line(self) -> LineString:
        """From end to end through its middle, squared to the grid if it nearly is."""
        chord = self.edges[-1, 2:] - self.edges[0, :2]
        if np.abs(chord).min() < 0.35 * np.abs(chord).max() and not self.touching:
            chord = chord * (np.abs(chord) == np.abs(chord).max())
        middle = np.average(
            self.middles, axis=0, weights=np.hypot(*(self.edges[:, 2:] - self.edges[:, :2]).T)
        )
        return LineString([middle - chord / 2, middle + chord / 2])

    @cached_property
    def bridge(self) -> BaseGeometry:
        """The floor that joins the areas here, reaching a little into each."""
        near, far = self.edges - np.tile(0.05 * self.out, 2), np.tile(self.across + 0.1 * self.out, 2)
        return shapely.MultiPoint(np.vstack([near, near + far]).reshape(-1, 2)).convex_hull

    def round_about(self, point: Floats) -> "Contact":
        """The square's width of it that is nearest to a point."""
        middles = self.middles
        nearest = middles[np.hypot(*(middles - point).T).argmin()]
        if np.hypot(*(nearest - point)) < 0.3:
            nearest = (nearest + point) / 2
        keep = np.hypot(*(middles - nearest).T) < 0.5
        return Contact(self.edges[keep], self.across[keep], self.out[keep])


@lru_cache(8192)
def contacts(a: Polygon, b: Polygon) -> list[Contact]:
    """Found by looking straight out from each short piece of the first area's edge."""
    edges = edges_of(shapely.segmentize(shapely.orient_polygons(a), 0.1001))
    starts = (edges[:, :2] + edges[:, 2:]) / 2
    near = shapely.contains_xy(grown(b, THICKEST), *starts.T)
    edges, starts = edges[near], starts[near]
    steps = edges[:, 2:] - edges[:, :2]
    out = steps[:, ::-1] * (1, -1) / np.hypot(*steps.T)[:, None]
    hits = shapely.intersection(as_lines(np.hstack([starts, starts + THICKEST * out])), b)
    seen = shapely.length(hits) > 0.01
    edges, out, depths = edges[seen], out[seen], shapely.distance(shapely.points(starts[seen]), hits[seen])
    if not len(edges):
        return []
    touching = depths < _TOUCHING
    breaks = (np.abs(edges[:, :2] - np.roll(edges[:, 2:], 1, axis=0)).max(axis=1) > 0.25) | (
        touching != np.roll(touching, 1)
    )
    first = int(breaks.argmax())
    runs = np.split(np.roll(np.arange(len(edges)), -first), np.flatnonzero(np.roll(breaks, -first))[1:])
    found = [Contact(edges[run], out[run] * depths[run, None], out[run]) for run in runs]
    return [each for each in found if len(each.edges) > 2]


def crossing(area: BaseGeometry, point: Floats, along: Floats, reach: float = 4) -> LineString:
    """The line through a point from wall to wall, as far as `reach` each way. Off the area it is empty."""
    step = along * reach / (np.hypot(*along) + 1e-9)
    for part in shapely.get_parts(LineString([point - step, point + step]).intersection(area)):
        if isinstance(part, LineString) and part.dwithin(shapely.Point(point), 0.02):
            return LineString([part.coords[0], part.coords[-1]])
    return LineString()


def ends(line: LineString) -> tuple[Floats, Floats]:
    """A straight line's middle, and the step from one end to the other."""
    start, end = shapely.get_coordinates(line)
    return (start + end) / 2, end - start


@lru_cache(8192)
def is_doorway(a: Polygon, b: Polygon, which: int) -> bool:
    """Whether one of the areas comes end on to the other there, rather than lying beside it."""
    contact = contacts(a, b)[which]
    width = contact.line.length
    if not 0.35 < width <= WIDEST_DOOR:
        return False
    middle, along = ends(contact.line)
    inward = along[::-1] * (1, -1) / width * (contact.depth / 2 + 0.12)
    return any(
        0 < crossing(area, middle + side * inward, along).length < width + 0.55
        for area, side in ((a, -1), (b, 1))
    )
