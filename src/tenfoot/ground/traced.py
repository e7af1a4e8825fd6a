"""A traced map, which may lack rooms and passages that the key has. There the key's exits are walked.

A group in a room that is not on the map stands, for sight, where it last was on it.
"""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground.base import Approach, Pick, Route
from tenfoot.ground.keyed import HERE, KeyedGround
from tenfoot.ground.mapped import MappedGround
from tenfoot.model.base import Level, slug
from tenfoot.model.map import Area, Point
from tenfoot.model.orders import March
from tenfoot.model.path import Passing
from tenfoot.model.state import Group, Light, Patrol
from tenfoot.model.units import SLACK
from tenfoot.sight.paths import find_path


class TracedGround(MappedGround):
    @property
    def keyed(self) -> KeyedGround:
        return KeyedGround(self.world)

    @property
    def mapped(self) -> MappedGround:
        return MappedGround(self.world)

    def _is_off(self, group: Group) -> bool:
        if group.way:
            return bool(group.way.end) and not any(
                group.way.passage == it.key for it in self.world.layout.stairs
            )
        return group.place in self.world.layout.rooms and self.middle(group.place) is None

    # Standing

    def start(self) -> Group:
        first = next(iter(self.world.location.rooms), None)
        return self.placed(Group(), first.key) if first else super().start()

    def is_placed(self) -> bool:
        return True

    def placed(self, group: Group, where: Point | str) -> Group:
        room = self.room_named(group, where) if isinstance(where, str) else None
        return (
            self.keyed.placed(group, room) if room and not self.middle(room) else super().placed(group, where)
        )

    def feet_apart(self, one: Group, other: Group) -> float:
        by_the_key = self._is_off(one) or self._is_off(other)
        return (self.keyed if by_the_key else self.mapped).feet_apart(one, other)

    def area_named(self, group: Group, name: str) -> tuple[str, Area] | None:
        return None if slug(name) == HERE and self._is_off(group) else super().area_named(group, name)

    # Walking

    def route(self, group: str, march: March) -> Route | None:
        off = self._is_off(self.world.state.groups[group])
        return KeyedGround.route(self, group, march) if off else super().route(group, march)

    def to_point(self, group: str, point: Point) -> Route:
        if not self._is_off(self.world.state.groups[group]):
            return super().to_point(group, point)
        if room := self._standing_at(Group(), point).place:
            return self.keyed.to_room(group, room, March())
        raise Refused("They are in a part that is not on the map. Name a room to go to.")

    def to_room(self, group: str, room: str, march: March) -> Route:
        stands = self.world.state.groups[group]
        if self.middle(room) and not self._is_off(stands):
            try:
                return super().to_room(group, room, march)
            except Refused:
                if self._is_traced_through(stands, room):
                    raise
        return self._by_the_key(group, lambda ground: ground.to_room(group, room, march))

    def to_door(self, group: str, door: str, march: March) -> Route:
        if door in self.scene.map.doors and not self._is_off(self.world.state.groups[group]):
            return super().to_door(group, door, march)
        return self._by_the_key(group, lambda ground: ground.to_door(group, door, march))

    def to_group(self, group: str, other: Group, march: March) -> Route:
        if self._is_off(other) or self._is_off(self.world.state.groups[group]):
            return self._by_the_key(group, lambda ground: ground.to_group(group, other, march))
        return super().to_group(group, other, march)

    def _is_traced_through(self, stands: Group, room: str) -> bool:
        """Then what stops them is on the map, such as a secret door, and the key is no way round it."""
        scene, ends = self.scene, (self._stands_at(stands), self.scene.map.rooms[room].middle)
        return scene.searched(("through", ends), lambda: find_path(scene, *ends) is not None)

    def _by_the_key(self, group: str, plan: Callable[[KeyedGround], Route]) -> Route:
        """The key knows no corridors, so from one they set out as from the room that they last left."""
        groups = self.world.state.groups
        stands = groups[group]
        if not (stands.place or stands.way):
            groups[group] = replace(stands, place=stands.came_from or next(iter(self.world.layout.rooms)))
        try:
            return plan(self.keyed)
        finally:
            groups[group] = stands

    def along(self, route: Route, feet: float, group: Group, scout_feet: float = 0) -> Group:
        if route.path.points:
            return super().along(route, feet, group, scout_feet)
        reached = (it.key for it in route.path.passes if it.kind == "room" and it.feet <= feet + SLACK)
        at = [group.at, *filter(None, map(self.middle, reached))][-1]
        return replace(self.keyed.along(route, feet, group), at=at, scout_at=None)

    def walk(self, route: Route, feet: float, group: str, start: Group, scout_feet: float) -> None:
        if route.path.points:
            return super().walk(route, feet, group, start, scout_feet)
        for passing in route.path.passes:
            if passing.kind == "room" and passing.feet < feet:
                self.world.state.groups[group] = self.along(route, passing.feet, start)
                self.look()
        self.world.state.groups[group] = self.along(route, feet, start)
        return None

    def send_scouts(self, group: str, route: Route) -> None:
        if route.path.points:
            super().send_scouts(group, route)

    def ahead(self, group: str, route: Route, feet: float) -> float:
        return super().ahead(group, route, feet) if route.path.points else feet

    def short_of(self, group: str, route: Route, passing: Passing) -> tuple[float, float]:
        return (self.mapped if route.path.points else self.keyed).short_of(group, route, passing)

    # Reach and light

    def around(self, group: Group, name: str = "", whole_room: bool = True) -> list[str]:
        return (self.keyed if self._is_off(group) else self.mapped).around(group, name, whole_room)

    def within_reach(self, group: Group, name: str) -> bool:
        return (self.keyed if self._is_off(group) else self.mapped).within_reach(group, name)

    def light_on(self, name: str) -> tuple[Level, Light | None]:
        return (self.keyed if self._is_off(self.world.group_of(name)) else self.mapped).light_on(name)

    # Patrols

    def ways_in(
        self, group: str, wanted: int, feet: Callable[[], float], directions: Sequence[str], pick: Pick
    ) -> list[Approach]:
        off = self._is_off(self.world.state.groups[group])
        return (self.keyed if off else self.mapped).ways_in(group, wanted, feet, directions, pick)

    def follow(self, patrol: Patrol, step: float = 0) -> None:
        (self.mapped if patrol.at else self.keyed).follow(patrol, step)

    def patrols_on(self, group: str, route: Route) -> Iterator[tuple[float, Patrol]]:
        return (self.mapped if route.path.points else self.keyed).patrols_on(group, route)
