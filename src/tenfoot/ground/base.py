"""The questions that rules ask of the ground, answered as for a location with no rooms."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground.world import World
from tenfoot.model.base import Level, slug
from tenfoot.model.map import Leaf, Point
from tenfoot.model.orders import March
from tenfoot.model.passages import Passage
from tenfoot.model.path import Passing, Path
from tenfoot.model.state import Group, Light, Patrol

COMPASS = ("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west")
RANK: dict[Level, int] = {"dark": 0, "dim": 1, "bright": 2}

Pick = Callable[[Sequence[str], int], Sequence[str]]
"""Chooses so many different options at random."""


class Hop(Struct, frozen=True):
    """A passage on a route. It begins `at` so many feet along: below 0 if they are partway down it."""

    at: float
    passage: Passage


class Route(Struct, frozen=True):
    """The way to a destination: a `room`, the `group` to be joined, or the `stairs` to another level.

    `hops` are the passages that are measured by the key, and not on a map.
    """

    path: Path
    hops: tuple[Hop, ...] = ()
    room: str = ""
    group: str = ""

    @property
    def enough(self) -> float:
        """How far along they have arrived. On a map that is a room's threshold, though the path goes on."""
        entered = (it.feet for it in reversed(self.path.passes) if (it.kind, it.key) == ("room", self.room))
        return next(entered, self.path.feet)

    @property
    def stairs(self) -> Passage | None:
        return self.hops[-1].passage if self.hops and self.hops[-1].passage.level else None


class Approach(Struct, frozen=True):
    """A way in for a patrol: `via` a neighbouring room, or `at` a point on the map."""

    direction: str
    feet: float
    via: str = ""
    at: Point | None = None


class Ground:
    door_margin = 0.0
    """A move that ends within so many feet of a shut door goes through it."""
    is_foreseen = False
    """In play that is only foreseen, what the party sees matters only to the rest of its walk."""

    def __init__(self, world: World) -> None:
        self.world = world

    # Standing

    def start(self) -> Group:
        """Where a party stands when it comes to this level."""
        return Group()

    def is_placed(self) -> bool:
        """Where the start is only a guess, the party is nowhere until it is placed, or walks."""
        return True

    def placed(self, group: Group, where: Point | str) -> Group:
        """The group as it stands when the DM puts it somewhere."""
        if not isinstance(where, str):
            raise Refused("This location has no map, so there is no point to go to. Name a place.")
        return replace(group, place=slug(where), way=None)

    def feet_apart(self, one: Group, other: Group) -> float:
        return abs(one.feet - other.feet)

    def middle(self, room: str) -> Point | None:
        return None

    def rehang(self, door: str, kind: Leaf) -> None:
        raise Refused("Only a door on a map can be made a portcullis or a window.")

    # Walking

    def route(self, group: str, march: March) -> Route | None:
        """The way that they would take, knowing what they know. A move with no destination has none."""
        if march.point:
            raise Refused("This location has no map, so there is no point to go to. Give moves or feet.")
        return None

    def strayed(self, group: Group, feet: float, to: str) -> Group:
        """The group after a move with no route, which may name the place where it ends."""
        return replace(group, feet=group.feet + feet, place=to and slug(to)) if feet or to else group

    def along(self, route: Route, feet: float, group: Group, scout_feet: float = 0) -> Group:
        """The group as it stands so many feet along, with its scouts further on."""
        return replace(group, feet=group.feet + feet)

    def send_scouts(self, group: str, route: Route) -> None:
        """Put the scouts ahead along the way, where that changes the light that they set out in."""

    def ahead(self, group: str, route: Route, feet: float) -> float:
        """How far along the scouts are while the group is at `feet`."""
        return feet

    def short_of(self, group: str, route: Route, passing: Passing) -> tuple[float, float]:
        """How far along the group and its scouts stand, just before they reach something."""
        return passing.feet, passing.feet

    def walk(self, route: Route, feet: float, group: str, start: Group, scout_feet: float) -> None:
        """Take the group from `start` to so many feet along."""
        self.world.state.groups[group] = self.along(route, feet, start, scout_feet)

    # Reach

    def area(self, group: Group, name: str = "") -> tuple[str, float] | None:
        """The key and the square feet of a room, or of the one where the group stands."""
        return None

    def around(self, group: Group, name: str = "", whole_room: bool = True) -> list[str]:
        """The keys of the places that a task covers: at a named place, or else where the group stands."""
        return [slug(name or group.place)] if name or group.place else []

    def within_reach(self, group: Group, name: str) -> bool:
        """What the ground does not know of is wherever the DM says."""
        return True

    # Light

    def ambient(self, group: Group) -> Level:
        return self.world.site.light

    def light_on(self, name: str) -> tuple[Level, Light | None]:
        """The light that a character stands in, and which of the party's casts it, if any does."""
        state = self.world.state
        member = state.members[name]
        best, best_light = self.ambient(state.groups[member.group]), None
        for light in state.lights:
            if not light.lit or not self._shines_on(light, member.group):
                continue
            own = light.holder == name
            bright, dim = light.reach
            # A scout is ahead, at the dim edge of any light but their own.
            level: Level = (
                "bright" if bright and (own or member.role != "scout") else "dim" if dim else "dark"
            )
            if RANK[level] > RANK[best] or (own and level == best != "dark"):
                best, best_light = level, light
        return best, best_light

    def _shines_on(self, light: Light, group: str) -> bool:
        return (self.world.state.members[light.holder].group if light.holder else light.near) == group

    def put_down(self, light: Light) -> None:
        """Note where a light lies, as it leaves its holder's hand."""

    def look(self) -> None:
        """Remember what the party can see now."""

    # Patrols

    def ways_in(
        self, group: str, wanted: int, feet: Callable[[], float], directions: Sequence[str], pick: Pick
    ) -> list[Approach]:
        """Up to so many different approaches to a group, from these directions if any are given."""
        paths = self.world.site.paths
        options = directions or COMPASS[:paths]
        return [Approach(direction, feet()) for direction in pick(options, min(wanted, paths, len(options)))]

    def can_reach_the_party(self, patrol: Patrol) -> bool:
        return True

    def follow(self, patrol: Patrol, step: float = 0) -> None:
        """Bring it so many feet nearer to the party, and measure how far off it is."""
        patrol.feet = max(0, patrol.feet - step)

    def patrols_on(self, group: str, route: Route) -> Iterator[tuple[float, Patrol]]:
        """Those that the group would walk into, and how far along."""
        return iter(())

    def in_sight(self, patrol: Patrol) -> bool | None:
        """None where only the DM can tell, as a patrol that has not arrived may be behind a wall."""
        return None
