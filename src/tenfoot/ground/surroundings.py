"""What stands where on the map, what light falls there, and what the party sees."""

import gc
from collections.abc import Iterable
from functools import partial
from math import dist

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from tenfoot.deferral import defer
from tenfoot.errors import Refused
from tenfoot.ground.world import World
from tenfoot.model.base import Level
from tenfoot.model.map import Area, Doors, Explored, Lamp, Point
from tenfoot.model.state import Chart, Light
from tenfoot.sight.fog import explore
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.light import View, Viewer, light_at, look, visible_area
from tenfoot.sight.scene import QUICK_WALLS, Scene

_Fixtures = tuple[list[str], list[str]]
"""The keys of some doors, and of some spots on the floor."""

_SCENES_KEPT = 2
_scenes: list[tuple[Chart, Scene]] = []


def chart_of(world: World) -> Chart:
    if world.state.here not in world.setting.charts:
        raise Refused("This location has no map. Add one first.")
    return world.setting.charts[world.state.here]


def scene_of(world: World) -> Scene:
    """A scene is slow to build and remembers its light, so the last few are kept."""
    chart = chart_of(world)
    if not (scene := _scene_kept(chart)) and len(chart.map.walls) > QUICK_WALLS:
        defer(("scene", chart.map.start), partial(_scene_for, chart))
        scene = _scene_of_a_copy(chart)
    return scene or _scene_for(chart)


def _scene_kept(chart: Chart) -> Scene | None:
    for known, scene in _scenes:
        if known.map is chart.map and (known.edits is chart.edits or known.edits == chart.edits):
            return scene
    return None


def _scene_of_a_copy(chart: Chart) -> Scene | None:
    """Each try of a deferred command that brings a map, or moves its start, makes a copy of its own."""
    for number, (known, scene) in enumerate(_scenes):
        if known.edits == chart.edits and known.map == chart.map:
            _scenes[number : number + 1] = [(chart, scene)]
            return scene
    return None


def _scene_for(chart: Chart) -> Scene:
    if not (scene := _scene_kept(chart)):
        _make_room()
        _scenes.insert(0, (chart, scene := Scene(chart.map, chart.edits)))
    return scene


def _make_room() -> None:
    """What a scene keeps refers back to it, so a large one would hold its memory until a rare collection."""
    large = any(len(scene.walls) > QUICK_WALLS for _, scene in _scenes[_SCENES_KEPT - 1 :])
    del _scenes[_SCENES_KEPT - 1 :]
    if large:
        gc.collect()


def doors_of(world: World, as_last_seen: bool = False) -> Doors:
    site, hiding = world.site, world.layout.secret_doors
    if site.made_up:
        hiding = hiding | {
            key: each.where for key, each in site.made_up.items() if each.kind == "secret-door"
        }
    found = (
        hiding[key] for key, it in site.hazards.items() if key in hiding and (it.known or it.status != "set")
    )
    opened = site.doors_seen_open if as_last_seen else site.doors_open
    return Doors(
        frozenset(opened),
        frozenset(found),
        frozenset(scene_of(world).map.doors.keys() & set(hiding.values())),
    )


def impassable(world: World) -> frozenset[str]:
    """Shut windows, and secret doors that still pass for wall."""
    scene, doors = scene_of(world), doors_of(world)
    windows = scene.kept(
        "windows", lambda: frozenset(k for k, d in scene.map.doors.items() if d.kind == "window")
    )
    return (windows - doors.open) | scene.disguised(doors)


def is_placed(world: World) -> bool:
    """Where the start is only a guess, the party is nowhere until the DM places it or walks it from there."""
    return any(group.at for group in world.state.groups.values())


def group_point(world: World, group: str) -> Point:
    """On a diagram, that is the pin of its room, or of the one that it has just left."""
    stands, plan = world.state.groups[group], chart_of(world).map
    pin = plan.rooms.get(stands.way.start if stands.way else stands.place) if plan.diagram else None
    return stands.at or (pin.middle if pin else plan.start)


def point_of(world: World, name: str) -> Point:
    """A group stands at one point, and its scouts ahead of it."""
    member = world.state.members[name]
    return (member.role == "scout" and world.state.groups[member.group].scout_at) or group_point(
        world, member.group
    )


def at_hand(scene: Scene, doors: Doors, at: Point, feet: float) -> _Fixtures:
    """The doors and spots that are in sight within so many feet."""
    return scene.kept(
        ("at hand", doors, at, feet), lambda: _touched(scene, visible_area(scene, doors, at, feet), 0.1)
    )


def in_area(scene: Scene, key: str, area: Area) -> _Fixtures:
    """The doors and spots of a room. A door may stand in the middle of its own square, outside it."""
    margin = 0.6 * scene.map.square_feet
    return scene.kept(
        ("in area", key, area.area), lambda: _touched(scene, from_shapes([area.shape])[0], margin)
    )


def _touched(scene: Scene, area: BaseGeometry, margin: float) -> _Fixtures:
    owners = scene.tree_owner[scene.tree.query(area, "dwithin", margin)]
    spots = scene.kept("spot keys", lambda: list(scene.map.spots))
    return (
        sorted({scene.door_keys[owner] for owner in owners[owners >= 0]}),
        [spots[number] for number in sorted(scene.spots.query(area, "intersects"))],
    )


def lamp_of(world: World, light: Light) -> Lamp | None:
    """None for a light that was left in another location."""
    if light.holder:
        at = point_of(world, light.holder)
    elif light.at and light.left_in == world.state.here:
        at = light.at
    else:
        return None
    facing = None
    if light.source.shape == "cone":
        ahead = world.state.groups[world.state.members[light.holder].group].facing if light.holder else 0
        facing = ahead if light.facing is None else light.facing
    return Lamp(at, *light.reach, facing)


def lamps(world: World) -> tuple[Lamp, ...]:
    return tuple(lamp for light in world.state.lights if light.lit and (lamp := lamp_of(world, light)))


def light_on(world: World, name: str, ambient: Level) -> tuple[Level, Light | None]:
    """The light that a character stands in, and which of the party's casts it, if any does."""
    scene, doors, at = scene_of(world), doors_of(world), point_of(world, name)
    lit = [(light, lamp) for light in world.state.lights if light.lit and (lamp := lamp_of(world, light))]
    lit.sort(key=lambda pair: (pair[0].holder != name, dist(pair[1].at, at)))
    carried = tuple(lamp for _, lamp in lit)
    key = "level", doors, at, carried, ambient
    level, source = scene.kept(key, partial(light_at, scene, doors, at, carried, ambient))
    return level, next((light for light, lamp in lit if lamp == source), None)


def view_of(world: World) -> View:
    """What the party sees now."""
    scene, doors, carried, ambient = scene_of(world), doors_of(world), lamps(world), world.site.light
    present = world.party if is_placed(world) else ()
    viewers = tuple(Viewer(point_of(world, each.name), each.darkvision) for each in present)
    own = {key: room.light for key, room in world.layout.rooms.items() if room.light} | world.site.room_light
    lit = tuple((key, level) for key, level in own.items() if key in scene.map.rooms and level != "dark")

    def work_out() -> View:
        glows = [(from_shapes([scene.map.rooms[key].shape])[0], level) for key, level in lit]
        return look(scene, doors, viewers, carried, ambient, glows)

    return scene.kept(("view", doors, viewers, carried, ambient, lit), work_out)


def look_around(world: World) -> View:
    """Remember what is in sight, and how the doors there stand."""
    scene, chart, view, site = scene_of(world), chart_of(world), view_of(world), world.site
    last: list[object] = scene.kept("last look", list)
    if not (last and last[0] is view and last[1] is chart.explored):
        remember(world, explore(scene, chart.explored, view.seen))
        last[:] = view, chart_of(world).explored
    changed = (set(site.doors_open) ^ set(site.doors_seen_open)) & scene.map.doors.keys()
    noticed = {key for key in changed if _in_sight(view, scene.map.doors[key].faces)}
    site.doors_seen_open = sorted(set(site.doors_seen_open) ^ noticed)
    return view


def remember(world: World, explored: Explored) -> None:
    if explored != chart_of(world).explored:
        world.use_chart(replace(chart_of(world), explored=explored))


def _in_sight(view: View, faces: Iterable[tuple[float, float, float, float]]) -> bool:
    middles = [shapely.Point((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in faces]
    return bool(shapely.dwithin(view.seen, middles, 0.5).any())
