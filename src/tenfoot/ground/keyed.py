"""A location with rooms. Everyone is in a room, or on a passage between two."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from math import inf

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.ground.base import Approach, Ground, Hop, Pick, Route
from tenfoot.ground.untried import by_known_doors
from tenfoot.model.base import Level, slug
from tenfoot.model.contents import USUAL_EXIT_FEET
from tenfoot.model.levels import name_of
from tenfoot.model.map import Point
from tenfoot.model.orders import March
from tenfoot.model.passages import Passage
from tenfoot.model.path import Passing, Path
from tenfoot.model.state import Group, Light, Patrol, Way
from tenfoot.model.units import SLACK

HERE = "here"
OUTSIDE = 5.0
"""How far from a room a party stops when it is warned of what is inside."""
_DOORSTEP = 0.01
"""A door is met as they leave a room, so a move that ends in the room does not touch it."""

Usable = Callable[[Passage], bool]


class KeyedGround(Ground):
    # Standing

    def start(self) -> Group:
        return Group(place=next(iter(self.world.layout.rooms)))

    def placed(self, group: Group, where: Point | str) -> Group:
        if not isinstance(where, str):
            return super().placed(group, where)
        if (room := self.room_named(group, where)) is None:
            raise self.no_such_room(where)
        return replace(group, place=room, way=None, came_from="")

    def room_named(self, group: Group, name: str) -> str | None:
        layout = self.world.layout
        if slug(name) == HERE:
            return group.place if group.place in layout.rooms else None
        found = layout.rooms_named(name)
        if len(found) > 1:
            numbers = ", ".join(layout.rooms[key].number for key in found[:12])
            raise Refused(f"More than one room is called “{name}”. Give its number: {numbers}.")
        return found[0] if found else None

    def no_such_room(self, name: str) -> Refused:
        layout = self.world.layout
        if layout.door_named(name):
            return Refused(f"“{name}” is a door, and has two sides. Name a room.")
        return self.no_such_place(name)

    def no_such_place(self, name: str) -> Refused:
        layout = self.world.layout
        names = [room.name or room.label for room in layout.rooms.values()] + [
            door.name for door in layout.doors.values()
        ]
        return Refused(unknown("room or door", name, names + [self.level_name(way) for way in layout.stairs]))

    def level_name(self, stairs: Passage) -> str:
        return name_of(self.world.setting.locations, stairs.level)

    def feet_apart(self, one: Group, other: Group) -> float:
        if (one.place, one.way) == (other.place, other.way):
            return 0
        hops = self._to_group(one, other, lambda way: True)
        return USUAL_EXIT_FEET if hops is None else hops[1]

    # Walking

    def route(self, group: str, march: March) -> Route | None:
        world, stands = self.world, self.world.state.groups[group]
        if march.point or not march.to:
            return self.to_point(group, march.point) if march.point else None
        if room := self.room_named(stands, march.to):
            return self.to_room(group, room, march)
        if door := world.layout.door_named(march.to, stands.place):
            return self.to_door(group, door, march)
        if stairs := self._stairs_named(march.to):
            return self._down(group, stairs, march)
        if way := next(
            (it for it in world.layout.passages.get(stands.place, ()) if it.key == march.to), None
        ):
            return self.to_room(group, way.end, march)
        if (other := world.group_named(march.to)) is None:
            return self._down(group, self._stairs_to_room(march.to), march)
        if other == group:
            raise Refused(f"“{march.to}” is the group that is moving. Name a room, or another group.")
        return replace(self.to_group(group, world.state.groups[other], march), group=other)

    def to_point(self, group: str, point: Point) -> Route:
        raise Refused("This location has no map, so there is no point to go to. Name a room.")

    def to_room(self, group: str, room: str, march: March) -> Route:
        return replace(self._to_any(self.world.state.groups[group], [room], march), room=room)

    def to_door(self, group: str, door: str, march: March) -> Route:
        layout = self.world.layout
        rooms = [room for room in layout.rooms if door in layout.doors_of(room)]
        return self._to_any(self.world.state.groups[group], rooms, march)

    def to_group(self, group: str, other: Group, march: March) -> Route:
        stands = self.world.state.groups[group]

        def search(usable: Usable) -> Route | None:
            found = self._to_group(stands, other, usable)
            return _route(*found) if found else None

        near = other.place or (other.way.end if other.way else "")
        return self._preferred(search) or self._to_any(stands, [near], march)

    def _stairs_named(self, name: str) -> list[Passage]:
        """By the passage's key, or by the name of its level or of that level's file."""
        wanted = slug(name.removesuffix(".yaml").removesuffix(".yml")).removeprefix("the-")
        return [
            way
            for way in self.world.layout.stairs
            if name == way.key
            or wanted in (slug(self.level_name(way)).removeprefix("the-"), way.level, way.level.split("@")[0])
        ]

    def _stairs_to_room(self, name: str) -> list[Passage]:
        """Those that end in a room of that name. It decodes the next levels, so it is the last guess."""
        stairs, beyond = [], ""
        for way in self.world.layout.stairs:
            there = self.world.layout_of(way.level)
            rooms = there.rooms_named(name)
            if set(rooms).intersection(there.rooms_named(way.end or next(iter(there.rooms), ""))):
                stairs.append(way)
            elif rooms and not beyond:
                beyond = f"{there.name_of(rooms[0])} is on another level. Go to {self.level_name(way)} first."
        if not stairs:
            raise Refused(beyond) if beyond else self.no_such_place(name)
        return stairs

    def _down(self, group: str, stairs: list[Passage], march: March) -> Route:
        """The way to the nearest of these stairs that no known lock bars, and along them."""
        stands, routes, refusal = self.world.state.groups[group], [], None
        for way in stairs:
            if stands.way and stands.way.passage == way.key:
                here = Path((stands.at,) if stands.at else (), 0)
                return _extended(Route(here), Hop(-stands.way.feet, way))
            if self._is_open_to_them(way):
                try:
                    to_them = self.to_room(group, way.start, replace(march, distance=None, feet=None))
                except Refused as error:
                    refusal = error
                else:
                    routes.append(_extended(to_them, Hop(to_them.path.feet, way)))
        if not routes:
            raise refusal or self._behind_a_secret(self.level_name(stairs[0]), stairs[0].doors)
        return replace(min(routes, key=lambda route: (self._is_barred(route), route.path.cost)), room="")

    def _is_barred(self, route: Route) -> bool:
        return any(self.world.is_known_shut(it.key) for it in route.path.passes if it.kind == "door")

    def _is_open_to_them(self, way: Passage) -> bool:
        return not any(map(self.world.is_hidden, way.doors))

    def _preferred(self, search: Callable[[Usable], Route | None]) -> Route | None:
        """They keep to rooms and doors that they know and go round locks, where they can."""
        world, known = self.world, set(self.world.site.rooms_entered)

        def known_way(doors: frozenset[str]) -> Route | None:
            return search(lambda way: way.start in known and doors.issuperset(way.doors))

        for round_locks, known_only in ((True, True), (False, True), (True, False), (False, False)):

            def usable(way: Passage, round_locks: bool = round_locks, known_only: bool = known_only) -> bool:
                return (
                    (not known_only or way.start in known)
                    and self._is_open_to_them(way)
                    and not (round_locks and any(map(world.is_known_shut, way.doors)))
                )

            if shortest := search(usable):
                return by_known_doors(world, shortest, known_way)
        return None

    def _to_any(self, stands: Group, rooms: list[str], march: March) -> Route:
        def search(usable: Usable) -> Route | None:
            hops = self._search(stands, rooms, usable)
            return None if hops is None else _route(hops)

        layout = self.world.layout
        if (march.distance is None or stands.place in rooms) and (route := self._preferred(search)):
            return route
        name = layout.rooms[rooms[0]].label if rooms and rooms[0] in layout.rooms else "there"
        if not rooms:
            raise _no_known_way(name)
        if march.distance is None and (hops := self._search(stands, rooms, lambda way: True)) is not None:
            raise self._behind_a_secret(name, (door for hop in hops for door in hop.passage.doors))
        far = march.feet if march.distance is None else march.distance
        if far is None and layout.has_exits:
            raise Refused(f"No exit leads to {name}. To go there all the same, say how far it is.")
        start = stands.place or (stands.way.start if stands.way else "")
        gone = stands.way.feet if stands.way and stands.way.end == rooms[0] else 0
        return _route(
            [Hop(-gone, Passage("", start, rooms[0], max(1, gone, USUAL_EXIT_FEET if far is None else far)))]
        )

    def _behind_a_secret(self, name: str, doors_on_the_way: Iterable[str]) -> Refused:
        door = next(filter(self.world.is_hidden, doors_on_the_way), None)
        return _no_known_way(name, self.world.layout.name_of(door) if door else "")

    def _ends(self, stands: Group) -> list[tuple[str, list[Hop]]]:
        """The rooms that a group can make for without choosing an exit, with the way to each."""
        if stands.way is None:
            return [(stands.place, [])]
        way = stands.way
        listed = (each for each in self.world.layout.passages.get(way.start, ()) if each.key == way.passage)
        on = replace(next(listed, Passage("", way.start, way.end, 0)), feet=way.length, doors=())
        back = replace(on, key="", start="" if on.level else way.end, end=way.start, level="")
        ends = [] if on.level else [(way.end, [Hop(-way.feet, on)])]
        return ends if on.one_way and ends else [*ends, (way.start, [Hop(way.feet - way.length, back)])]

    def _search(self, stands: Group, goals: Iterable[str], usable: Usable) -> list[Hop] | None:
        """Dijkstra's search, for the nearest of the goals."""
        wanted = set(goals)
        return next((hops for room, hops in self.spread(stands, usable) if room in wanted), None)

    def spread(self, stands: Group, usable: Usable) -> Iterator[tuple[str, list[Hop]]]:
        """Each room that can be reached, nearest first, with the way to it."""
        passages, done, order = self.world.layout.passages, set(), count()
        queue = sorted((_length(hops), next(order), room, hops) for room, hops in self._ends(stands))
        while queue:
            cost, _, room, hops = heappop(queue)
            if room not in done:
                done.add(room)
                yield room, hops
                for way in passages.get(room, ()):
                    if not way.level and way.end not in done and usable(way):
                        further = cost + way.feet * (1 + way.difficult)
                        heappush(queue, (further, next(order), way.end, [*hops, Hop(_length(hops), way)]))

    def _to_group(self, stands: Group, other: Group, usable: Usable) -> tuple[list[Hop], float] | None:
        """The way to where another group is, which may end partway along its last passage."""
        if other.way is None:
            hops = self._search(stands, [other.place], usable)
            return None if hops is None else (hops, _length(hops))
        ways = []
        for end, (out,) in self._ends(other):
            if (hops := self._search(stands, [end], usable)) is None:
                continue
            short = _length([out])
            if hops and {hops[-1].passage.start, end} == {other.way.start, other.way.end}:
                ways += [(hops, _length(hops) - short)] if _length(hops) >= short else []
            else:
                back = replace(out.passage, key="", start=end, end=out.passage.start)
                ways.append(([*hops, Hop(_length(hops), back)], _length(hops) + short))
        return min(ways, key=lambda way: way[1], default=None)

    def strayed(self, group: Group, feet: float, to: str) -> Group:
        return replace(group, feet=group.feet + feet)

    def along(self, route: Route, feet: float, group: Group, scout_feet: float = 0) -> Group:
        group = replace(group, feet=group.feet + feet)
        for hop in route.hops:
            way, gone = hop.passage, feet - hop.at
            if gone >= way.feet - SLACK and not way.level:
                group.place, group.way, group.came_from = way.end, None, way.start
            elif gone > SLACK and feet:
                group.place, group.way = "", Way(way.start, way.end, gone, way.feet, way.key)
        return group

    def short_of(self, group: str, route: Route, passing: Passing) -> tuple[float, float]:
        feet = passing.feet
        if passing.kind != "hazard":
            began = max((hop.at for hop in route.hops if hop.at < feet - SLACK), default=feet)
            feet = max(0, began, feet - OUTSIDE)
        return feet, feet

    # Reach

    def area(self, group: Group, name: str = "") -> tuple[str, float] | None:
        room = self.room_named(group, name or HERE)
        return None if room is None else (room, self.world.layout.rooms[room].area)

    def around(self, group: Group, name: str = "", whole_room: bool = True) -> list[str]:
        layout = self.world.layout
        place = group.place if slug(name) in ("", HERE) else layout.place(name, group.place) or slug(name)
        if place != group.place and not whole_room and (doors := self.doors_towards(group, place)):
            return doors
        traps = [trap for way in layout.passages.get(place, ()) for trap in way.traps if whole_room]
        return [place, *layout.doors_of(place), *self.containers_in(place), *traps] if place else []

    def doors_towards(self, group: Group, room: str) -> list[str]:
        """A try or a listen that names the next room is at the door to it."""
        ways = self.world.layout.passages.get(group.place, ())
        return [door for way in ways if way.end == room and not way.level for door in way.doors[:1]]

    def containers_in(self, room: str) -> list[str]:
        """One that has not been found cannot be handled."""
        layout, found = self.world.layout, self.world.site.treasure
        if room not in layout.rooms:
            return []
        return [
            it.key for it in layout.hoards(room) if it.container and not found.keys().isdisjoint(it.pieces)
        ]

    def within_reach(self, group: Group, name: str) -> bool:
        layout, hazard = self.world.layout, self.world.hazard(name) or self.world.hazard(slug(name))
        place = layout.place(hazard.where if hazard else name, group.place)
        return place is None or place in self.around(group)

    # Light

    def ambient(self, group: Group) -> Level:
        site, room = self.world.site, self.world.layout.rooms.get(group.place)
        return site.room_light.get(group.place) or (room and room.light) or site.light

    def _shines_on(self, light: Light, group: str) -> bool:
        if super()._shines_on(light, group):
            return True
        state = self.world.state
        if light.holder:
            lies_in = self.world.group_of(light.holder).place
        else:
            lies_in = light.room if light.left_in == state.here else ""
        return bool(lies_in) and lies_in == state.groups[group].place

    def put_down(self, light: Light) -> None:
        if light.holder:
            light.room, light.left_in = self.world.group_of(light.holder).place, self.world.state.here

    # Patrols

    def _is_stuck(self, way: Passage) -> bool:
        shut = (door for door in way.doors if door not in self.world.site.doors_open)
        return any(any(self.world.fittings(door, "stuck-door")) for door in shut)

    def ways_in(
        self, group: str, wanted: int, feet: Callable[[], float], directions: Sequence[str], pick: Pick
    ) -> list[Approach]:
        layout, stands = self.world.layout, self.world.state.groups[group]
        if stands.way:
            ways = {stands.way.end: "ahead", stands.way.start: "behind"}
        else:
            exits = [way for way in layout.passages.get(stands.place, ()) if self._is_open_to_them(way)]
            ways = {
                way.key if way.level else way.end: way.direction
                or ("behind" if way.end == stands.came_from else "ahead")
                for way in [way for way in exits if not self._is_stuck(way)] or exits
            }
        ways = {via: way for via, way in ways.items() if not directions or way in directions}
        if not (ways and layout.has_exits):
            return super().ways_in(group, wanted, feet, directions, pick)
        picked = pick(list(ways), min(wanted, self.world.site.paths, len(ways)))
        return [Approach(ways[via], feet(), via) for via in picked]

    def patrols_on(self, group: str, route: Route) -> Iterator[tuple[float, Patrol]]:
        for hop in route.hops[:1]:
            for patrol in self.world.site.patrols:
                comes_this_way = patrol.via and patrol.via in (hop.passage.end, hop.passage.key)
                if comes_this_way and patrol.group == group and 0 < patrol.feet <= _length([hop]):
                    yield patrol.feet, patrol


def _no_known_way(name: str, secret_door: str = "") -> Refused:
    cause = f": they have not found the secret door “{secret_door}”" if secret_door else ""
    return Refused(
        f"The party knows of no way to {name}{cause}. They can search, or you can place them there."
    )


def _length(hops: Sequence[Hop]) -> float:
    return hops[-1].at + hops[-1].passage.feet if hops else 0


def _route(hops: Iterable[Hop], feet: float = inf) -> Route:
    route = _extended(Route(Path((), 0)), *hops)
    passes = tuple(passing for passing in route.path.passes if passing.feet <= feet)
    return replace(route, path=replace(route.path, feet=min(feet, route.path.feet), passes=passes))


def _extended(route: Route, *hops: Hop) -> Route:
    passes, difficult = list(route.path.passes), list(route.path.difficult)
    for hop in hops:
        way, end = hop.passage, _length([hop])
        if hop.at >= 0:
            passes += [Passing(min(hop.at + _DOORSTEP, end), "door", door) for door in way.doors]
        if (halfway := hop.at + way.feet / 2) >= 0:
            passes += [Passing(halfway, "hazard", trap) for trap in way.traps]
        if way.difficult:
            difficult.append((max(0, hop.at), end))
        if not way.level:
            passes.append(Passing(end, "room", way.end, end))
    path = Path(
        route.path.points, _length(hops) if hops else route.path.feet, tuple(difficult), tuple(passes)
    )
    return replace(route, path=path, hops=(*route.hops, *hops))
