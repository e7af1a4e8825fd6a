"""A location with a map. Its rooms are those of the key, and the map measures all that is between them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import ceil, dist

import shapely
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground import surroundings
from tenfoot.ground.base import Approach, Pick, Route
from tenfoot.ground.keyed import HERE, KeyedGround
from tenfoot.ground.surroundings import chart_of, doors_of, group_point, impassable, scene_of
from tenfoot.ground.untried import by_known_doors, last_room, untried_doors
from tenfoot.model.base import Level, slug
from tenfoot.model.map import Area, Leaf, Point
from tenfoot.model.orders import March
from tenfoot.model.path import Passing, Path
from tenfoot.model.state import Group, Light, Patrol, Way
from tenfoot.model.units import SLACK
from tenfoot.sight import paths
from tenfoot.sight.fog import remembers
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.light import bearing
from tenfoot.sight.scene import CLEARANCE, Scene

ARMS_LENGTH = 7.5
ROUND_ABOUT = 15.0
MEETING_DISTANCE = 5.0
PASSING_DISTANCE = 10.0
"""Nobody walks past a patrol that is this near, with no wall between."""
STOP_SHORT = 2.0
THERE_ALREADY = 1.0
LEAD_IN_THE_DARK = 15.0
LOOK_EVERY = 25.0
STRIDE = 2.5
SAMPLE_EVERY = 10

_UNNAMED_AREA = re.compile(r"area\((-?\d{1,6}\.\d),(-?\d{1,6}\.\d)\)")


class MappedGround(KeyedGround):
    # On the very line of a shut door, both of its sides would be seen.
    door_margin = 1.0

    @property
    def scene(self) -> Scene:
        return scene_of(self.world)

    # Standing

    def start(self) -> Group:
        plan = self.scene.map
        if not plan.start_guessed or chart_of(self.world).explored:
            return self._standing_at(Group(), plan.start)
        first = next((room.key for room in self.world.location.rooms[:1] if room.key in plan.rooms), None)
        return self.placed(Group(), first) if first else Group()

    def is_placed(self) -> bool:
        return surroundings.is_placed(self.world)

    def placed(self, group: Group, where: Point | str) -> Group:
        at, chart = self.on_floor(self.point_of(group, where)), chart_of(self.world)
        if chart.map.start_guessed and not chart.explored:
            # The players' map is measured from the start, and a guessed one would tell of the map's shape.
            self.world.use_chart(replace(chart, map=replace(chart.map, start=at)))
        return self._standing_at(group, at)

    def point_of(self, group: Group, where: Point | str) -> Point:
        if not isinstance(where, str):
            return where
        if found := self.area_named(group, where):
            return found[1].middle
        if room := self.room_named(group, where):
            raise self._not_on_the_map(room)
        raise self.no_such_room(where)

    def _not_on_the_map(self, room: str) -> Refused:
        label = self.world.layout.rooms[room].label
        return Refused(f"{label} is not on the map. Edit the map, and mark the room where it is.")

    def on_floor(self, at: Point) -> Point:
        if not self.scene.on_floor(at):
            raise Refused(
                f"({at[0]:g}, {at[1]:g}) is not on the map’s floor. Pick a spot in a room or a corridor."
            )
        return self.scene.off_walls(at, CLEARANCE)

    def _standing_at(self, group: Group, at: Point) -> Group:
        scene = self.scene
        room = scene.rooms.query(shapely.Point(at), "intersects")
        place = scene.kept("room keys", lambda: list(scene.map.rooms))[int(room.min())] if len(room) else ""
        came_from = group.place if group.place not in ("", place) else group.came_from
        return replace(group, place=place, at=at, scout_at=None, way=None, came_from=came_from)

    def _stands_at(self, group: Group) -> Point:
        return group.at or self.scene.map.start

    def feet_apart(self, one: Group, other: Group) -> float:
        feet = dist(self._stands_at(one), self._stands_at(other))
        together = feet <= MEETING_DISTANCE or (one.place and one.place == other.place)
        return 0 if together else feet

    def middle(self, room: str) -> Point | None:
        area = self.scene.map.rooms.get(room)
        return area.middle if area else None

    def area_at(self, at: Point) -> tuple[str, Area] | None:
        """The room at a point, or else the area that walls enclose about it."""
        scene = self.scene
        return scene.kept(("room at", at), lambda: [scene.room_at(at)])[0]

    def area_named(self, group: Group, name: str) -> tuple[str, Area] | None:
        if slug(name) == HERE:
            return self.area_at(self._stands_at(group))
        if unnamed := _UNNAMED_AREA.fullmatch(name.strip()):
            return self.area_at((float(unnamed[1]), float(unnamed[2])))
        room, rooms = self.room_named(group, name), self.scene.map.rooms
        return (room, rooms[room]) if room in rooms else None

    def rehang(self, door: str, kind: Leaf) -> None:
        if door not in self.scene.map.doors:
            return super().rehang(door, kind)
        chart, hung = chart_of(self.world), {door: replace(self.scene.map.doors[door], kind=kind)}
        return self.world.use_chart(
            replace(chart, edits=replace(chart.edits, doors=chart.edits.doors | hung))
        )

    # Walking

    def to_point(self, group: str, point: Point) -> Route:
        return self._way(group, ("point", point), partial(paths.find_path, goal=point), "that spot")

    def to_room(self, group: str, room: str, march: March) -> Route:
        if (middle := self.middle(room)) is None:
            raise self._not_on_the_map(room)
        search, name = partial(paths.find_path, goal=middle), self.world.layout.name_of(room)
        return replace(self._way(group, ("point", middle), search, name), room=room)

    def to_door(self, group: str, door: str, march: March) -> Route:
        if door in self.scene.map.doors:
            name = self.world.layout.name_of(door)
            return self._way(group, ("door", door), partial(paths.path_to_door, key=door), name)
        layout = self.world.layout
        rooms = (room for room in layout.rooms if door in layout.doors_of(room))
        return min((self.to_room(group, room, march) for room in rooms), key=lambda route: route.path.cost)

    def to_group(self, group: str, other: Group, march: March) -> Route:
        return self.to_point(group, self._stands_at(other))

    def route(self, group: str, march: March) -> Route | None:
        if _UNNAMED_AREA.fullmatch(march.to) or slug(march.to) == HERE:
            return self.to_point(group, self.point_of(self.world.state.groups[group], march.to))
        return super().route(group, march)

    def _way(
        self, group: str, goal: tuple[str, object], search: Callable[..., Path | None], name: str
    ) -> Route:
        """They go round untried doors and the locks and traps that they know of, or else to the lock."""
        world, scene, start = self.world, self.scene, group_point(self.world, group)
        known = [
            (key, hazard)
            for key, state in world.site.hazards.items()
            if state.known and (hazard := world.hazard(key)) and state.status in ("set", "sprung")
        ]
        avoid = frozenset(key for key, _ in known if key in scene.map.spots)
        shut = {hazard.where for _, hazard in known if hazard.kind in ("lock", "stuck-door")}
        walls = impassable(world)
        locks = (shut & scene.map.doors.keys()).difference(world.site.doors_open)

        def way(barred: frozenset[str]) -> Route | None:
            def work_out() -> list[Path | None]:
                return [search(scene, start, barred=barred, avoid=avoid)]

            if (path := scene.searched(("route", start, goal, barred, avoid), work_out)[0]) is None:
                return None
            here = world.state.groups[group].place
            return Route(Path((start,), 0) if path.feet < THERE_ALREADY else self._with_the_key(path, here))

        shortest = next(filter(None, map(way, dict.fromkeys((walls | locks, walls)))), None)
        if shortest is None:
            if self.is_foreseen:  # Finding the cause takes another search, and nobody will read it.
                raise self._behind_a_secret(name, ())
            secret = scene.disguised(doors_of(world))
            if not (secret and (hidden := way(walls - secret))):
                raise Refused(
                    f"No way on the map leads to {name}. Pick another, or place them there by hand."
                )
            doors = (it.key for it in hidden.path.passes if it.kind == "door")
            raise self._behind_a_secret(name, doors)

        def known_way(doors: frozenset[str]) -> Route | None:
            # With its end unseen there is no such way, and a search in vain is slow.
            if not self._has_seen(shortest.path.at(self._short_of_the_end(shortest.path, doors))):
                return None
            route = way(walls | (scene.map.doors.keys() - doors))
            if route is None or any(it.key not in doors for it in route.path.passes if it.kind == "door"):
                return None
            samples = range(0, ceil(self._short_of_the_end(route.path, doors)), SAMPLE_EVERY)
            return route if all(self._has_seen(route.path.at(feet)) for feet in samples) else None

        return by_known_doors(world, shortest, known_way)

    def _short_of_the_end(self, path: Path, doors: frozenset[str]) -> float:
        """How far along it comes to the room where it ends, or to one of these doors that is untried."""
        untried = (it for it in untried_doors(self.world, path) if it.key in doors)
        return min((it.feet for it in (last_room(path), *untried) if it), default=path.feet)

    def _has_seen(self, at: Point) -> bool:
        return remembers(self.scene, chart_of(self.world).explored, shapely.Point(at).buffer(ARMS_LENGTH))

    def _with_the_key(self, path: Path, here: str) -> Path:
        """Add the doors and traps that the key puts between two rooms, and the map does not show."""
        world, plan = self.world, self.scene.map
        passes = [passing for passing in path.passes if (passing.kind, passing.key) != ("room", here)]
        rooms = [Passing(0, "room", here), *(passing for passing in passes if passing.kind == "room")]
        for before, after in pairwise(rooms):
            ways = [way for way in world.layout.passages.get(before.key, ()) if way.end == after.key]
            if len(ways) == 1 and not ways[0].level:
                feet = max(0, after.feet - STOP_SHORT)
                doors = (
                    door for door in ways[0].doors if door not in plan.doors and not world.is_hidden(door)
                )
                passes += [Passing(feet, "door", door) for door in doors]
                passes += [Passing(feet, "hazard", trap) for trap in ways[0].traps if trap not in plan.spots]
        return replace(path, passes=tuple(sorted(passes, key=lambda passing: passing.feet)))

    def along(self, route: Route, feet: float, group: Group, scout_feet: float = 0) -> Group:
        path = route.path
        stands = self._standing_at(group, path.at(feet))
        stands.feet += feet
        if path.at(feet - 1) != path.at(feet + 1):
            stands.facing = bearing(path.at(feet - 1), path.at(feet + 1))
        if scout_feet > feet:
            self._post_scouts(stands, path.at(scout_feet))
        if (stairs := route.stairs) and (gone := feet - route.hops[-1].at) > SLACK:
            stands.way = Way(stairs.start, stairs.end, gone, stairs.feet, stairs.key)
        return stands

    def send_scouts(self, group: str, route: Route) -> None:
        if route.path.feet:
            self._post_scouts(self.world.state.groups[group], route.path.at(self.ahead(group, route, 0)))

    def _post_scouts(self, stands: Group, at: Point) -> None:
        """The rest turn to face them, so that a lantern's beam follows its scout round a corner."""
        stands.scout_at = at
        if dist(self._stands_at(stands), at) > THERE_ALREADY:
            stands.facing = bearing(self._stands_at(stands), at)

    def ahead(self, group: str, route: Route, feet: float) -> float:
        return self._in_sight(route.path, feet, self._lead(group))

    def short_of(self, group: str, route: Route, passing: Passing) -> tuple[float, float]:
        """Checks are made in the light of the spot, with the rest of the group in sight behind the scout."""
        short = passing.feet - STOP_SHORT if passing.feet > 2 * STOP_SHORT else 0
        return self._in_sight(route.path, short, -self._lead(group)), short

    def _lead(self, group: str) -> float:
        """A scout keeps to the dim edge of the light behind them. A beam that is aimed may miss them."""
        world = self.world
        if not world.in_group(group, "scout"):
            return 0
        behind = {
            each.name for each in world.in_group(group) if world.state.members[each.name].role != "scout"
        }
        carried = (light for light in world.state.lights if light.lit and light.holder in behind)
        edges = [sum(it.reach) / 2 for it in carried if it.source.shape != "cone" or it.facing is None]
        return max(edges, default=LEAD_IN_THE_DARK) if behind else 0

    def _in_sight(self, path: Path, feet: float, further: float) -> float:
        """How far along the path, up to so much further on or back, is still in plain sight from `feet`."""
        scene, doors, steps = self.scene, doors_of(self.world), ceil(abs(further) / STRIDE)
        for step in range(steps, 0, -1):
            other = min(max(feet + further * step / steps, 0), path.feet)
            if scene.clear_between(doors, path.at(feet), path.at(other)):
                return other
        return feet

    def walk(self, route: Route, feet: float, group: str, start: Group, scout_feet: float) -> None:
        """They look about them on the way, and at each corner. The last look comes as the turn settles."""
        gone, groups = 0.0, self.world.state.groups
        while not (self.is_foreseen and feet >= route.path.feet - SLACK):
            ahead = self._in_sight(route.path, gone, min(LOOK_EVERY, feet - gone))
            # A look from just short of a corner would call for another from just past it.
            corner = min(route.path.corner_after(gone), gone + LOOK_EVERY)
            if (gone := max(ahead, corner, gone + STRIDE)) >= feet - SLACK:
                break
            groups[group] = self.along(route, gone, start, scout_feet - (feet - gone))
            self.look()
        groups[group] = self.along(route, feet, start, scout_feet)

    # Reach

    def area(self, group: Group, name: str = "") -> tuple[str, float] | None:
        """A room has its real area unless the key gives it a size. Any other place must be named."""
        room = self.world.layout.rooms.get(self.room_named(group, name or HERE) or "")
        found = self.area_named(group, room.key if room else name)
        if room and (room.size or not found):
            return room.key, room.area
        return (found[0], max(1, found[1].area)) if found else None

    def around(self, group: Group, name: str = "", whole_room: bool = True) -> list[str]:
        scene, layout = self.scene, self.world.layout
        place = layout.place(name, group.place)
        if place in layout.rooms and place != group.place and not whole_room:
            return self.doors_towards(group, place or "") or super().around(group, name)
        if not name and not (whole_room and group.place):
            key, feet = group.place, ROUND_ABOUT if whole_room else ARMS_LENGTH
            doors, spots = surroundings.at_hand(scene, doors_of(self.world), self._stands_at(group), feet)
        elif found := self.area_named(group, name or HERE):
            key, (doors, spots) = found[0], surroundings.in_area(scene, *found)
        else:
            return super().around(group, name, whole_room)
        unmapped = [door for door in layout.doors_of(key) if door not in scene.map.doors]
        return [key, *doors, *unmapped, *self.containers_in(key), *spots]

    def within_reach(self, group: Group, name: str) -> bool:
        world, plan, at = self.world, self.scene.map, shapely.Point(self._stands_at(group))
        key = name if world.hazard(name) else slug(name)
        if spot := plan.spots.get(key):
            return at.distance(shapely.Point(spot.at)) <= 2 * ARMS_LENGTH + spot.size / 2
        place = hazard.where if (hazard := world.hazard(key)) else name
        if door := plan.doors.get(world.layout.door_named(place) or ""):
            faces = (shapely.LineString([face[:2], face[2:]]) for face in door.faces)
            return min(face.distance(at) for face in faces) <= 2 * ARMS_LENGTH
        if found := self.area_named(group, place):
            return bool(from_shapes([found[1].shape])[0].dwithin(at, ARMS_LENGTH))
        return super().within_reach(group, name)

    # Light

    def light_on(self, name: str) -> tuple[Level, Light | None]:
        return surroundings.light_on(self.world, name, self.ambient(self.world.group_of(name)))

    def put_down(self, light: Light) -> None:
        super().put_down(light)
        if light.holder and (lamp := surroundings.lamp_of(self.world, light)):
            light.at, light.facing = lamp.at, lamp.facing

    def look(self) -> None:
        surroundings.look_around(self.world)

    # Patrols

    def _barriers(self) -> tuple[frozenset[str], ...]:
        """The doors to keep out of, by preference. A patrol has keys, but avoids a stuck door."""
        world, walls = self.world, impassable(self.world)
        stuck = {
            hazard.where
            for key, hazard in world.hazards.items()
            if hazard.kind == "stuck-door" and world.hazard_state(key).status != "open"
        }
        shut = (stuck & self.scene.map.doors.keys()).difference(world.site.doors_open)
        return tuple(dict.fromkeys((walls | shut, walls)))

    def ways_in(
        self, group: str, wanted: int, feet: Callable[[], float], directions: Sequence[str], pick: Pick
    ) -> list[Approach]:
        world, off = self.world, feet()
        at, far = group_point(world, group), max(off, MEETING_DISTANCE)
        for barred in self._barriers():
            ways = self._approaches(at, far, barred)
            if ways[0].path.feet > far - 1:
                break
        ways = [way for way in ways if way.direction in map(str.casefold, directions)] or ways
        found = [
            Approach(way.direction, min(off, round(way.path.feet, 6)), at=way.path.points[-1]) for way in ways
        ]
        if off and len(world.state.groups) > 1:
            found = self._clear_of_the_rest(found, group, wanted, off)
        numbers = [str(number) for number in range(len(found))]
        return [found[int(n)] for n in pick(numbers, min(wanted, world.site.paths, len(found)))]

    def _approaches(self, at: Point, feet: float, barred: frozenset[str]) -> list[paths.Approach]:
        search = partial(paths.approaches, self.scene, at, feet, barred)
        return self.scene.searched(("ways in", at, feet, barred), search)

    def _clear_of_the_rest(
        self, ways: list[Approach], group: str, wanted: int, feet: float
    ) -> list[Approach]:
        """No patrol appears nearer to another group than to its own, even if it must come past one."""

        def nearest(way: Approach) -> float:
            found = self.way_to_party(way.at) if way.at else None
            return found[1].feet if found else 0

        clear = [way for way in ways if nearest(way) >= min(feet, way.feet) - MEETING_DISTANCE]
        for other in () if clear else self.world.state.groups.keys() - {group}:
            beyond = self._approaches(group_point(self.world, other), feet, self._barriers()[-1])
            ways = [*ways, *(Approach(way.direction, feet, at=way.path.points[-1]) for way in beyond)]
        return clear or [max(sorted(ways, key=lambda way: way.at or ()), key=nearest)]

    def way_to_party(self, at: Point) -> tuple[str, Path] | None:
        """The nearest group, and the way from it out to a point."""
        scene, barriers = self.scene, self._barriers()
        groups = tuple((group, group_point(self.world, group)) for group in self.world.state.groups)

        def search() -> list[tuple[str, Path]]:
            for barred in barriers:
                ways = [
                    (group, way)
                    for group, point in groups
                    if (way := paths.find_path(scene, point, at, barred))
                ]
                if ways:
                    return ways
            return []

        return min(
            scene.searched(("way", groups, at, barriers), search), key=lambda way: way[1].feet, default=None
        )

    def can_reach_the_party(self, patrol: Patrol) -> bool:
        return patrol.at is None or self.way_to_party(patrol.at) is not None

    def follow(self, patrol: Patrol, step: float = 0) -> None:
        """It leaves doors open behind it. With no way to the party, it stays."""
        if patrol.at is None or (found := self.way_to_party(patrol.at)) is None:
            return
        patrol.group, path = found
        left = max(0, path.feet - step)
        # Measured afresh, a way can come out some inches shorter, and 30 ft would be shown as 29.
        patrol.feet = round(left) if left > MEETING_DISTANCE + 0.01 else 0
        patrol.at = path.at(max(left, MEETING_DISTANCE))
        if step:
            behind = left if patrol.feet else 0
            self.world.open_doors(p.key for p in path.passes if p.kind == "door" and p.feet >= behind)
        if path.feet:
            patrol.direction = paths.compass(path.points[0], patrol.at)

    def patrols_on(self, group: str, route: Route) -> Iterator[tuple[float, Patrol]]:
        if len(route.path.points) < 2:
            return
        line, scene, doors = shapely.LineString(route.path.points), self.scene, doors_of(self.world)
        for patrol in self.world.site.patrols:
            if patrol.at is None or patrol.room or (not patrol.feet and patrol.group in ("", group)):
                continue
            feet = line.project(at := shapely.Point(patrol.at))
            near = line.distance(at) <= PASSING_DISTANCE and feet > 0
            if near and scene.clear_between(doors, route.path.at(feet), patrol.at):
                yield max(0, feet - MEETING_DISTANCE), patrol

    def in_sight(self, patrol: Patrol) -> bool | None:
        return None if patrol.at is None or patrol.room else surroundings.view_of(self.world).shows(patrol.at)
