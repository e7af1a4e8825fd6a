"""The DM's hand on the map: loading it, placing things, and marking what the file did not say."""

from collections.abc import Callable
from math import dist, inf
from typing import Any

import msgspec
import shapely
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard, HazardKind
from tenfoot.model.events import Overruled
from tenfoot.model.location import Location
from tenfoot.model.map import Edits, Map, Note, Picture, Point, Shape, Spot, fingerprint
from tenfoot.model.problems import within_limits
from tenfoot.model.state import Chart, Group, HazardState
from tenfoot.rules import hazards, jobs, lights, patrols, sites
from tenfoot.rules.maps import places, prowling, walking
from tenfoot.rules.maps.surroundings import (
    chart_of,
    is_placed,
    open_doors,
    point_of,
    rechart,
    remember,
    scene_of,
)
from tenfoot.rules.play import Play
from tenfoot.sight import fog
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.light import bearing
from tenfoot.sight.paths import Path
from tenfoot.sight.scene import CLEARANCE

ERASER_FEET = 4.0

_DOOR_HAZARDS: dict[str, tuple[HazardKind, str]] = {
    "secret": ("secret-door", "secret"),
    "locked": ("lock", "lock"),
    "stuck": ("stuck-door", "stuck"),
}


def lay_out(play: Play, plan: Map, picture: Picture | None) -> None:
    """Put the present location on a map, with everyone at its start."""
    site = play.site
    for key in (*(scene_of(play).map.hazards if play.chart else ()), *plan.hazards):
        site.hazards.pop(key, None)
    jobs.release(play, [job for job in play.state.jobs if job.target], set(play.state.members), forget=True)
    rechart(play, Chart(plan, fingerprint(picture) if picture else ""))
    site.doors_open = sorted(scene_of(play).doors_at_first().open)
    site.doors_seen_open, site.rooms_entered = site.doors_open[:], []
    _gather_at(play, plan.start)
    if plan.start_guessed:
        site.rooms_entered = []
        for group in play.state.groups.values():
            group.at, group.place = None, ""


def _gather_at(play: Play, start: Point) -> None:
    for group in play.state.groups:
        _put(play, group, start)
    for light in play.state.lights:
        if light.holder is None and (light.near or light.left_in == play.state.here):
            light.at, light.left_in = start if light.near else None, play.state.here
    for patrol in play.site.patrols:
        patrol.direction, patrol.at, patrol.feet = prowling.ways_in(play, patrol.feet, 1, patrol.direction)[0]
    sites.forget_destinations(play)


def _put(play: Play, group: str, at: Point) -> None:
    before = play.state.groups[group]
    after = play.state.groups[group] = walking.standing(play, Path((_on_floor(play, at),), 0), 0, before)
    play.site.rooms_entered = sorted({*play.site.rooms_entered, after.place} - {""})


def _on_floor(play: Play, at: Point) -> Point:
    if not scene_of(play).on_floor(at):
        raise Refused(
            f"({at[0]:g}, {at[1]:g}) is not on the map’s floor. Pick a spot in a room or a corridor."
        )
    return scene_of(play).off_walls(at, CLEARANCE)


def _where(play: Play, where: Point | str, group: Group) -> Point:
    if not isinstance(where, str):
        return where
    if room := places.room_named(play, where, group):
        return room[1].middle
    if places.door_named(play, where):
        raise Refused(f"“{where}” is a door, and has two sides. Name a room, or give a point.")
    raise places.no_such_place(play, where)


def _edit(play: Play, what: str, value: str, edits: Edits) -> None:
    rechart(play, replace(chart_of(play), edits=within_limits(edits)))
    play.note(Overruled(what, value))


def _at(point: Point) -> str:
    return f"at ({point[0]:.0f}, {point[1]:.0f})"


def use_map(play: Play, command: commands.UseMap) -> None:
    lay_out(play, command.map, command.picture)
    play.note(Overruled("the map", command.map.name))


def place_group(play: Play, command: commands.PlaceGroup) -> None:
    group = play.group(command.group)
    at, chart = _on_floor(play, _where(play, command.where, play.state.groups[group])), chart_of(play)
    if is_placed(play) or chart.explored:
        _put(play, group, at)
        lights.leave_behind(play, group)
    else:
        # The players' map is measured from the start, and a guessed one would tell of the map's shape.
        rechart(play, replace(chart, map=replace(chart.map, start=at)))
        _gather_at(play, at)
    play.note(Overruled(group, f"placed {_at(at)}"))
    prowling.measure_again(play)


def place_patrol(play: Play, command: commands.PlacePatrol) -> None:
    patrol = patrols.find(play, command.patrol)
    patrol.at = _on_floor(play, _where(play, command.where, play.state.groups[play.group()]))
    prowling.measure_again(play)
    patrols.report(play, "changed", patrol)


def set_door(play: Play, command: commands.SetDoor) -> None:
    if (found := places.door_named(play, command.door)) is None:
        raise places.no_such_place(play, command.door)
    (key, door), edits, site, said = found, chart_of(play).edits, play.site, []
    for flag in _DOOR_HAZARDS:
        if (on := getattr(command, flag)) is not None:
            door = replace(door, **{flag: on})
            edits = replace(edits, hazards=edits.hazards | _fit(play, key, flag, on, command.dc))
            said.append(flag if on else f"not {flag}")
    if command.kind:
        door = replace(door, kind=command.kind)
        said.append(f"a {command.kind}")
    if said:
        rechart(play, replace(chart_of(play), edits=replace(edits, doors=edits.doors | {key: door})))
    if command.open:
        open_doors(play, [key])
        said.append("open")
    elif command.open is not None or command.secret or command.locked or command.stuck:
        site.doors_open = sorted(set(site.doors_open) - {key})
        if command.secret:
            site.doors_seen_open = sorted(set(site.doors_seen_open) - {key})
        said.append("shut")
    if not said:
        raise Refused("Say what the door is: open or shut, secret, locked or stuck.")
    play.note(Overruled(door.name, ", ".join(said)))


def _fit(play: Play, door: str, flag: str, on: bool, dc: int | None) -> dict[str, Hazard]:
    """The hazard that makes a door secret, locked or stuck, freshly set or else put out of play."""
    (kind, word), plan = _DOOR_HAZARDS[flag], scene_of(play).map
    there = {key: each for key, each in plan.hazards.items() if (each.where, each.kind) == (door, kind)}
    if on and not there:
        hazard = Hazard(f"{plan.doors[door].name[:80]} {word}", kind, where=door, on="door")
        there = {hazards.new_key(play, hazard): hazard}
    for key in there:
        play.site.hazards[key] = HazardState("set" if on else "open")
    return {key: each if dc is None else replace(each, dc=dc) for key, each in there.items()}


def mark_hazard(play: Play, command: commands.MarkHazard) -> None:
    hazard, edits = command.hazard, chart_of(play).edits
    key = hazards.new_key(play, hazard)
    if not isinstance(command.where, str):
        edits = replace(edits, spots=edits.spots | {key: Spot(_on_floor(play, command.where), command.size)})
    elif door := places.door_named(play, command.where):
        hazard = replace(hazard, where=door[0], on="door")
    elif room := places.room_named(play, command.where, play.state.groups[play.group()]):
        hazard = replace(hazard, where=room[0])
    else:
        raise places.no_such_place(play, command.where)
    _edit(play, "marked on the map", hazard.name, replace(edits, hazards=edits.hazards | {key: hazard}))


def mark_note(play: Play, command: commands.MarkNote) -> None:
    edits = chart_of(play).edits
    at = _where(play, command.where, play.state.groups[play.group()])
    _edit(
        play, "a note on the map", command.text, replace(edits, notes=(*edits.notes, Note(at, command.text)))
    )


def _shape(play: Play, area: Shape | str) -> Shape:
    if not isinstance(area, str):
        return area
    if room := places.room_named(play, area, play.state.groups[play.group()]):
        return room[1].shape
    raise places.no_such_place(play, area)


def mark_difficult(play: Play, command: commands.MarkDifficult) -> None:
    edits, shape = chart_of(play).edits, _shape(play, command.area)
    _edit(play, "difficult ground", _at(shape[0][0]), replace(edits, difficult=(*edits.difficult, shape)))


def mend_wall(play: Play, command: commands.MendWall) -> None:
    edits, wall = chart_of(play).edits, command.wall
    if dist(wall[:2], wall[2:]) < 0.1:
        raise Refused("That wall has no length. Give two different ends.")
    _edit(play, "a wall", f"mended {_at(wall[:2])}", replace(edits, walls=(*edits.walls, wall)))


def erase_mark(play: Play, command: commands.EraseMark) -> None:
    """Only the DM's own marks come off, one at a time: the nearest, and of those the latest."""
    chart, where = chart_of(play), command.where
    edits = chart.edits
    if isinstance(where, str) and slug(where) in edits.hazards.keys() - chart.map.hazards.keys():
        _erase_hazard(play, slug(where))
        return
    at = shapely.Point(_where(play, where, play.state.groups[play.group()]))
    marks: list[tuple[float, str, Any]] = [
        *((at.distance(shapely.Point(spot.at)), "spots", key) for key, spot in edits.spots.items()),
        *((at.distance(shapely.Point(note.at)), "notes", note) for note in edits.notes),
        *((at.distance(shapely.LineString([wall[:2], wall[2:]])), "walls", wall) for wall in edits.walls),
        *((ERASER_FEET, "difficult", area) for area in edits.difficult if from_shapes([area])[0].covers(at)),
    ]
    feet, field, mark = min(reversed(marks), key=lambda each: each[0], default=(inf, "", ""))
    if feet > ERASER_FEET:
        raise Refused("You have marked nothing there. Only your own traps, notes, walls and ground come off.")
    if field == "spots":
        _erase_hazard(play, mark)
        return
    rest = tuple(each for each in getattr(edits, field) if each != mark)
    _edit(play, "a mark", f"erased {_at((at.x, at.y))}", replace(edits, **{field: rest}))


def _erase_hazard(play: Play, key: str) -> None:
    edits = chart_of(play).edits
    hazard, others = (
        edits.hazards[key],
        {other: each for other, each in edits.hazards.items() if other != key},
    )
    if hazard.on == "door" and any(hazard.kind == kind for kind, _ in _DOOR_HAZARDS.values()):
        raise Refused(f"“{hazard.name}” is part of its door. Change the door instead.")
    jobs.release(play, [job for job in play.state.jobs if job.target == key], set(play.state.members), True)
    play.site.hazards.pop(key, None)
    spots = {other: spot for other, spot in edits.spots.items() if other != key}
    _edit(play, hazard.name, "erased", replace(edits, hazards=others, spots=spots))


def show_area(play: Play, command: commands.ShowArea) -> None:
    shape, change = _shape(play, command.area), fog.forget if command.hide else fog.reveal
    remember(play, change(scene_of(play), chart_of(play).explored, shape))
    play.note(Overruled(f"the area {_at(shape[0][0])}", "hidden" if command.hide else "revealed"))


def aim_light(play: Play, command: commands.AimLight) -> None:
    chart_of(play)
    cones = lights.matching(
        play, command.who, "", "bullseye lantern", lambda light: light.source.shape == "cone"
    )
    for light in cones:
        start = point_of(play, light.holder) if light.holder else light.at
        light.facing = bearing(start, command.at) if command.at and start else None
        play.note(Overruled(f"the {light.label}", "aimed" if command.at else "pointed ahead", public=True))


def adopt_patrols(play: Play, command: commands.AdoptPatrols) -> None:
    """Wherever the location would bring a patrol, it rolls on the map's wandering monsters instead."""
    monsters = chart_of(play).map.patrols
    if not monsters:
        raise Refused("This map has no wandering monsters.")

    def rewritten(data: Any) -> Any:
        if isinstance(data, list | tuple):
            return [rewritten(each) for each in data]
        if not isinstance(data, dict):
            return data
        data = {key: rewritten(value) for key, value in data.items()}
        if data.get("patrol") in play.location.patrols.keys() - monsters.keys():
            inner = {key: data.pop(key) for key in ("patrol", "groups", "table") if key in data}
            rows = [
                {"low": n, "high": n, "result": inner | {"patrol": key}} for n, key in enumerate(monsters, 1)
            ]
            data["table"] = {"roll": f"1d{len(rows)}", "rows": rows}
        return data

    data = msgspec.to_builtins(play.location)
    data |= {key: rewritten(data[key]) for key in ("steps", "thresholds") if key in data}
    sites.revise(play, commands.Revise(replace(msgspec.convert(data, Location), patrols=monsters)))


HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    commands.UseMap: use_map,
    commands.PlaceGroup: place_group,
    commands.PlacePatrol: place_patrol,
    commands.SetDoor: set_door,
    commands.MarkHazard: mark_hazard,
    commands.MarkNote: mark_note,
    commands.MarkDifficult: mark_difficult,
    commands.MendWall: mend_wall,
    commands.EraseMark: erase_mark,
    commands.ShowArea: show_area,
    commands.AimLight: aim_light,
    commands.AdoptPatrols: adopt_patrols,
}
