"""What stands where on the map, what light falls there, and what the party sees."""

from collections.abc import Iterable
from math import dist

import shapely
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import Level
from tenfoot.model.map import Doors, Explored, Lamp, Point
from tenfoot.model.state import Chart, Light
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import reach
from tenfoot.sight.fog import explore
from tenfoot.sight.light import View, Viewer, level_at, look
from tenfoot.sight.scene import Scene

_SCENES_KEPT = 2
_scenes: list[tuple[Chart, Scene]] = []


def chart_of(play: Play) -> Chart:
    if play.chart is None:
        raise Refused("This location has no map. Add one first.")
    return play.chart


def scene_of(play: Play) -> Scene:
    """A scene is slow to build and remembers its light, so the last few are kept."""
    chart = chart_of(play)
    for known, scene in _scenes:
        if known.map is chart.map and known.edits is chart.edits:
            return scene
    _scenes[:] = [(chart, Scene(chart.map, chart.edits)), *_scenes][:_SCENES_KEPT]
    return _scenes[0][1]


def rechart(play: Play, chart: Chart) -> None:
    play.use(replace(play.setting, charts=play.setting.charts | {play.state.here: chart}))


def doors_of(play: Play, as_last_seen: bool = False) -> Doors:
    placed = scene_of(play).map.hazards
    found = frozenset(
        placed[key].where
        for key, state in play.site.hazards.items()
        if state.known and key in placed and placed[key].kind == "secret-door"
    )
    return Doors(frozenset(play.site.doors_seen_open if as_last_seen else play.site.doors_open), found)


def impassable(play: Play) -> frozenset[str]:
    """Shut windows, and secret doors that still pass for wall."""
    scene, doors = scene_of(play), doors_of(play)
    windows = scene.kept(
        "windows", lambda: frozenset(k for k, d in scene.map.doors.items() if d.kind == "window")
    )
    return (windows - doors.open) | scene.disguised(doors)


def open_doors(play: Play, keys: Iterable[str]) -> None:
    play.site.doors_open = sorted({*play.site.doors_open, *keys})


def is_placed(play: Play) -> bool:
    """Where the start is only a guess, the party is nowhere until the DM places it or walks it from there."""
    return any(group.at for group in play.state.groups.values())


def group_point(play: Play, group: str) -> Point:
    return play.state.groups[group].at or chart_of(play).map.start


def point_of(play: Play, name: str) -> Point:
    """A group stands at one point, and its scouts ahead of it."""
    member = play.state.members[name]
    return (member.role == "scout" and play.state.groups[member.group].scout_at) or group_point(
        play, member.group
    )


def lamp_of(play: Play, light: Light) -> Lamp | None:
    """None for a light that was left in another location."""
    if light.holder:
        at = point_of(play, light.holder)
    elif light.at and light.left_in == play.state.here:
        at = light.at
    else:
        return None
    facing = None
    if light.source.shape == "cone":
        ahead = play.state.groups[play.state.members[light.holder].group].facing if light.holder else 0
        facing = ahead if light.facing is None else light.facing
    return Lamp(at, *reach(light), facing)


def lamps(play: Play) -> tuple[Lamp, ...]:
    return tuple(lamp for light in play.state.lights if light.lit and (lamp := lamp_of(play, light)))


def light_on(play: Play, name: str) -> tuple[Level, Light | None]:
    """The light that a character stands in, and which of the party's casts it, if any does."""
    scene, doors, at, ambient = scene_of(play), doors_of(play), point_of(play, name), play.site.light
    lit = [(light, lamp) for light in play.state.lights if light.lit and (lamp := lamp_of(play, light))]

    def level_by(*by: Lamp) -> Level:
        return scene.kept(("level", doors, at, by, ambient), lambda: level_at(scene, doors, at, by, ambient))

    level = level_by(*(lamp for _, lamp in lit))
    if level == level_by():
        return level, None
    lit.sort(key=lambda pair: (pair[0].holder != name, dist(pair[1].at, at)))
    return level, next(light for light, lamp in lit if level_by(lamp) == level)


def view_of(play: Play) -> View:
    """What the party sees now."""
    scene, doors, carried, ambient = scene_of(play), doors_of(play), lamps(play), play.site.light
    present = play.party if is_placed(play) else ()
    viewers = tuple(Viewer(point_of(play, each.name), each.darkvision) for each in present)
    return scene.kept(
        ("view", doors, viewers, carried, ambient), lambda: look(scene, doors, viewers, carried, ambient)
    )


def look_around(play: Play) -> View:
    """Remember what is in sight, and how the doors there stand."""
    scene, chart, view, site = scene_of(play), chart_of(play), view_of(play), play.site
    last: list[object] = scene.kept("last look", list)
    if not (last and last[0] is view and last[1] is chart.explored):
        remember(play, explore(scene, chart.explored, view.seen))
        last[:] = view, chart_of(play).explored
    changed = set(site.doors_open) ^ set(site.doors_seen_open)
    noticed = {key for key in changed if _in_sight(view, scene.map.doors[key].faces)}
    site.doors_seen_open = sorted(set(site.doors_seen_open) ^ noticed)
    return view


def remember(play: Play, explored: Explored) -> None:
    if explored != chart_of(play).explored:
        rechart(play, replace(chart_of(play), explored=explored))


def _in_sight(view: View, faces: Iterable[tuple[float, float, float, float]]) -> bool:
    middles = [shapely.Point((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in faces]
    return bool(shapely.dwithin(view.seen, middles, 0.5).any())
