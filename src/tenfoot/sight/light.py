"""What light reaches, and what the party sees by it. The map's own lights always count."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tenfoot.model.base import Level
from tenfoot.model.map import Doors, Lamp, Point
from tenfoot.sight.geometry import (
    NOTHING,
    Floats,
    Indices,
    canonical,
    corners_only,
    polygons_in,
    rings_of,
    union,
)
from tenfoot.sight.rays import CONE_HALF_ANGLE, RIM, cast
from tenfoot.sight.scene import Scene

FARTHEST_SIGHT = 1000.0
# Sight stops this short of a wall, so the two sides of a thin wall stay apart.
# It is an odd figure so that no corner lands on a tie when rounded.
INSET = 0.0517


class Viewer(NamedTuple):
    at: Point
    darkvision: float = 0


class View:
    """`seen` is all that is seen now, and `bright` the part of it that is bright to someone."""

    def __init__(self, seen_as_at_least: Callable[[Level], BaseGeometry]) -> None:
        self._seen_as_at_least = seen_as_at_least
        self.seen = seen_as_at_least("dim")

    @cached_property
    def bright(self) -> BaseGeometry:
        """A look along the way is only remembered, and never needs this."""
        return self._seen_as_at_least("bright")

    def shows(self, at: Point) -> bool:
        return bool(shapely.dwithin(self.seen, shapely.Point(at), INSET / 2))


def visible_area(
    scene: Scene, doors: Doors, at: Point, radius: float, facing: float | None = None
) -> BaseGeometry:
    """What is in line of sight within a radius, all round or in a cone (see `Lamp.facing`)."""
    return area_within(scene, scene.opaque(doors), at, radius, facing)


def area_within(
    scene: Scene, opaque: NDArray[np.bool_], at: Point, radius: float, facing: float | None = None
) -> BaseGeometry:
    """The same, given a table by owner of what is opaque."""
    return _polygon(_outline(scene, opaque, at, radius, facing)) if radius >= 0.01 else NOTHING


def _outline(
    scene: Scene, opaque: NDArray[np.bool_], at: Point, radius: float, facing: float | None
) -> Floats:
    x, y = scene.off_walls(at, 0.01)
    outline = cast(scene.blockers(opaque, (x, y), radius) - (x, y, x, y), radius, facing)
    outline += (x, y)
    return outline


def _polygon(outline: Floats) -> BaseGeometry:
    return _valid(shapely.Polygon(outline)) if len(outline) >= 3 else NOTHING


def _valid(area: BaseGeometry) -> BaseGeometry:
    return area if area.is_valid else shapely.make_valid(area, method="structure", keep_collapsed=False)


def _radius(lamp: Lamp, level: Level) -> float:
    return lamp.bright if level == "bright" else max(lamp.dim, lamp.bright)


def lit_area(scene: Scene, doors: Doors, lamp: Lamp, level: Level = "dim") -> BaseGeometry:
    """Where a lamp gives at least that light. It is cast again only when a door within its reach changes."""
    radius = _radius(lamp, level)
    (x, y), place = lamp.at, (lamp.at, radius, lamp.facing)

    def doors_in_reach() -> Indices:
        owners = scene.tree_owner[
            scene.tree.query(shapely.box(x - radius, y - radius, x + radius, y + radius))
        ]
        return np.unique(owners[owners >= 0])

    shut = scene.opaque(doors)[scene.kept(("doors near", place), doors_in_reach)].tobytes()
    return scene.kept(("lit", place, shut), lambda: visible_area(scene, doors, *place))


def light_at(
    scene: Scene, doors: Doors, at: Point, lamps: Iterable[Lamp] = (), ambient: Level = "dark"
) -> tuple[Level, Lamp | None]:
    """The light at a point, and the first of the lamps to give it, unless the place is as light without."""
    level, source, clear = ambient, None, scene.off_walls(at, 0.01)
    fixed = [(lamp, None) for lamp in _map_lights(scene, shapely.Point(clear))]
    for lamp, its_source in (*fixed, *((lamp, lamp) for lamp in lamps)):
        feet = math.dist(lamp.at, clear)
        gives: Level = "bright" if lamp.bright and feet <= lamp.bright else "dim"
        if level in ("bright", gives) or feet > _radius(lamp, "dim") or not _points_at(lamp, clear):
            continue
        if lamp.at == at or scene.clear_between(doors, scene.off_walls(lamp.at, 0.01), clear):
            level, source = gives, its_source
    return level, source


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from north, as a lamp's `facing` wants them."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def _points_at(lamp: Lamp, at: Point) -> bool:
    """Whoever holds a cone stands in it."""
    if lamp.facing is None or math.dist(lamp.at, at) < 0.1:
        return True
    return abs((bearing(lamp.at, at) - lamp.facing + 180) % 360 - 180) <= math.degrees(CONE_HALF_ANGLE)


def _map_lights(scene: Scene, near: BaseGeometry) -> list[Lamp]:
    return [scene.map.lights[n] for n in sorted(scene.lights.query(near, "intersects"))]


def _field_of_view(scene: Scene, doors: Doors, at: Point) -> BaseGeometry:
    def work_out() -> BaseGeometry:
        # Indoors, sight seldom goes far, and then the distant walls need not be looked at.
        for radius in (FARTHEST_SIGHT / 8, FARTHEST_SIGHT / 3, FARTHEST_SIGHT):
            outline = _outline(scene, scene.opaque(doors), at, radius, None)
            if np.hypot(*(outline - at).T).max(initial=0) < radius - 1:
                break
        field = _polygon(corners_only(outline)).buffer(-INSET, join_style="mitre", mitre_limit=2)
        shapely.prepare(field)
        return field

    return scene.kept(("field", at, doors), work_out)


def look(
    scene: Scene,
    doors: Doors,
    viewers: Iterable[Viewer],
    lamps: Sequence[Lamp] = (),
    ambient: Level = "dark",
    glows: Sequence[tuple[BaseGeometry, Level]] = (),
) -> View:
    """What the viewers see between them: whatever is in line of sight and either lit or in darkvision.

    `glows` are rooms with a light of their own.
    """
    keenest: dict[Point, float] = {}
    for at, darkvision in viewers:
        keenest[at] = max(darkvision, keenest.get(at, 0))

    def seen_as_at_least(level: Level) -> BaseGeometry:
        parts = [
            _settled(_made_out(scene, doors, Viewer(*viewer), lamps, ambient, glows, level))
            for viewer in keenest.items()
        ]
        return parts[0] if len(parts) == 1 else canonical(union(parts))

    return View(seen_as_at_least)


def _made_out(
    scene: Scene,
    doors: Doors,
    viewer: Viewer,
    lamps: Sequence[Lamp],
    ambient: Level,
    glows: Sequence[tuple[BaseGeometry, Level]],
    level: Level,
) -> BaseGeometry:
    """The part of a viewer's field of view that is at least that light to them."""
    field = _field_of_view(scene, doors, viewer.at)
    if ambient in ("bright", level):
        return field
    # A light in the viewer's own hand falls on all that they can see within its radius, so needs no casting.
    own = [lamp for lamp in lamps if lamp.at == viewer.at and lamp.facing is None]
    dim = math.inf if ambient == "dim" else max((_radius(lamp, "dim") for lamp in own), default=0)
    by_darkvision = viewer.darkvision if level == "dim" else min(dim, viewer.darkvision)
    reach = max([by_darkvision, *(_radius(lamp, level) for lamp in own)])
    near = _disc(viewer.at, reach)
    if (beyond := field - near).is_empty:
        return field
    shapely.prepare(beyond)
    others = [*(lamp for lamp in lamps if lamp not in own), *_map_lights(scene, beyond)]
    places = shapely.points(np.reshape([lamp.at for lamp in others], (-1, 2)))
    feet_off = list(zip(others, np.ravel(shapely.distance(beyond, places)), strict=True))

    def lit(least: Level) -> Iterator[BaseGeometry]:
        rooms = (room for room, light in glows if light in ("bright", least))
        beams = (
            lit_area(scene, doors, lamp, least) for lamp, feet in feet_off if feet <= _radius(lamp, least)
        )
        return filter(beyond.intersects, chain(rooms, beams))

    areas = [near, *lit(level)]
    if level == "bright" and viewer.darkvision > reach:
        areas += [area & _disc(viewer.at, viewer.darkvision) for area in lit("dim")]
    return field & union(areas)


def _disc(at: Point, radius: float) -> BaseGeometry:
    return shapely.polygons(RIM * radius + at) if radius >= 0.01 else NOTHING


def _settled(area: BaseGeometry) -> BaseGeometry:
    """Joining areas leaves points along straight edges, in places that depend on rounding errors."""
    parts = []
    for part in polygons_in(area):
        outline, *holes = map(corners_only, rings_of(part))
        if len(outline) >= 3:
            parts.append(shapely.Polygon(outline, [hole for hole in holes if len(hole) >= 3]))
    return canonical(_valid(shapely.MultiPolygon(parts)))
