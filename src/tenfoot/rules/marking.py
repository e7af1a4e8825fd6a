"""The DM's hand on the map: placing things, and marking what the file did not say."""

from itertools import count
from math import dist, inf
from typing import Any

import shapely
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground.mapped import MappedGround
from tenfoot.ground.surroundings import chart_of, point_of, remember, scene_of
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard, room_key
from tenfoot.model.events import Overruled
from tenfoot.model.game import Arriving
from tenfoot.model.map import Area, Edits, Note, Point, Shape, Spot
from tenfoot.model.passages import FITTINGS
from tenfoot.model.problems import within_limits
from tenfoot.model.procedures import with_wandering
from tenfoot.rules import entering, hazards, jobs, lights, patrols, rooms
from tenfoot.rules.handling import on
from tenfoot.rules.play import Play
from tenfoot.sight import fog
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.light import bearing
from tenfoot.sight.spots import centred

ERASER_FEET = 4.0


def _mapped(play: Play) -> MappedGround:
    chart_of(play)
    return MappedGround(play)


def _point(play: Play, where: Point | str) -> Point:
    return _mapped(play).point_of(play.state.groups[play.group()], where)


def _edit(play: Play, what: str, value: str, edits: Edits) -> None:
    play.use_chart(replace(chart_of(play), edits=within_limits(edits)))
    play.note(Overruled(what, value))


def _at(point: Point) -> str:
    return f"at ({point[0]:.0f}, {point[1]:.0f})"


def place_patrol(play: Play, command: commands.PlacePatrol) -> None:
    patrol = patrols.find(play, command.patrol)
    patrol.at = _mapped(play).on_floor(_point(play, command.where))
    patrols.measure_again(play)
    patrols.report(play, "changed", patrol)


def mark_hazard(play: Play, command: commands.MarkHazard) -> None:
    hazard, where, ground = command.hazard, command.where, _mapped(play)
    key, spots = hazards.new_key(play, hazard), {}
    if not isinstance(where, str):
        spots = {key: Spot(centred(ground.scene, ground.on_floor(where)), command.size)}
    elif place := play.layout.place(where):
        hazard = replace(hazard, where=place)
    else:
        room, _ = _keyed(play, *_area(play, where))
        hazard = replace(hazard, where=room)
    edits = chart_of(play).edits
    edits = replace(edits, hazards=edits.hazards | {key: hazard}, spots=edits.spots | spots)
    _edit(play, "marked on the map", hazard.name, edits)


def _area(play: Play, name: str) -> tuple[str, Area]:
    ground = _mapped(play)
    if found := ground.area_named(play.state.groups[play.group()], name):
        return found
    raise ground.no_such_room(name)


def _keyed(play: Play, key: str, area: Area, number: str = "") -> tuple[str, Area]:
    """An area becomes a room once something is put in it, so that it can be entered like any other."""
    if key in play.layout.rooms and not number:
        return key, area
    unused = (str(n) for n in count(len(play.layout.rooms) + 1) if room_key(str(n)) not in play.layout.rooms)
    key, chart = room_key(number or next(unused)), chart_of(play)
    play.use_chart(replace(chart, edits=replace(chart.edits, rooms=chart.edits.rooms | {key: area})))
    for name, group in play.state.groups.items():
        if group.at:
            play.state.groups[name] = replace(group, place=play.ground.placed(group, group.at).place)
    return key, area


def mark_room(play: Play, command: commands.MarkRoom) -> Arriving:
    if (found := _mapped(play).area_at(command.at)) is None:
        raise Refused("That is solid rock. Pick a spot inside the room.")
    if found[0] in play.layout.rooms:
        raise Refused(f"That is {play.layout.name_of(found[0])} already. Pick a spot in no room.")
    key, _ = _keyed(play, *found, command.number.strip())
    play.note(Overruled(play.layout.name_of(key), f"marked {_at(command.at)}"))
    return Arriving()


def mark_note(play: Play, command: commands.MarkNote) -> None:
    edits = chart_of(play).edits
    at = _point(play, command.where)
    _edit(
        play, "a note on the map", command.text, replace(edits, notes=(*edits.notes, Note(at, command.text)))
    )


def _shape(play: Play, area: Shape | str) -> Shape:
    return _area(play, area)[1].shape if isinstance(area, str) else area


def mark_difficult(play: Play, command: commands.MarkDifficult) -> None:
    edits, shape = chart_of(play).edits, _shape(play, command.area)
    _edit(play, "difficult ground", _at(shape[0][0]), replace(edits, difficult=(*edits.difficult, shape)))


def mend_wall(play: Play, command: commands.MendWall) -> None:
    edits, wall = chart_of(play).edits, command.wall
    if dist(wall[:2], wall[2:]) < 0.1:
        raise Refused("That wall has no length. Give two different ends.")
    _edit(play, "a wall", f"mended {_at(wall[:2])}", replace(edits, walls=(*edits.walls, wall)))


def add_door(play: Play, command: commands.AddDoor) -> None:
    door, edits = (
        scene_of(play).door_at(command.at, command.width, command.name.strip()),
        chart_of(play).edits,
    )
    if not slug(door.name) or play.layout.place(door.name):
        raise Refused(f"The name “{door.name}” is taken, or says nothing. Give this door another.")
    _edit(
        play,
        door.name,
        f"put in {_at(door.middle)}",
        replace(edits, doors=edits.doors | {slug(door.name): door}),
    )
    if command.secret:
        rooms.set_door(play, commands.SetDoor(door.name, secret=True, dc=command.dc))


def erase_mark(play: Play, command: commands.EraseMark) -> None:
    """Only the DM's own marks come off, one at a time: the nearest, and of those the latest."""
    where, edits = command.where, chart_of(play).edits
    own = {key: it for key, it in (edits.hazards | play.site.made_up).items() if _is_own(play, key, it)}
    if isinstance(where, str):
        place = play.layout.place(where)
        if keys := [key for key, hazard in own.items() if key == slug(where) or hazard.where == place]:
            _erase_hazard(play, keys[-1])
            return
        if place in edits.doors.keys() - chart_of(play).map.doors.keys():
            _erase_door(play, place or "")
            return
        if play.layout.door_named(where):
            raise Refused(f"You have marked nothing on “{where}”. To unlock or free it, change the door.")
    at, plan = shapely.Point(_point(play, where)), scene_of(play).map
    doors = [(key, plan.doors[it.where]) for key, it in own.items() if it.where in plan.doors]
    put_in = [(key, door) for key, door in edits.doors.items() if key not in chart_of(play).map.doors]
    areas = [(key, plan.rooms[it.where]) for key, it in own.items() if it.where in plan.rooms]
    marks: list[tuple[float, str, Any]] = [
        *((ERASER_FEET, "hazards", key) for key, room in areas if from_shapes([room.shape])[0].covers(at)),
        *((at.distance(shapely.Point(door.middle)), "doors", key) for key, door in put_in),
        *((at.distance(shapely.Point(door.middle)), "hazards", key) for key, door in doors),
        *((at.distance(shapely.Point(spot.at)), "hazards", key) for key, spot in edits.spots.items()),
        *((at.distance(shapely.Point(note.at)), "notes", note) for note in edits.notes),
        *((at.distance(shapely.LineString([wall[:2], wall[2:]])), "walls", wall) for wall in edits.walls),
        *((ERASER_FEET, "difficult", area) for area in edits.difficult if from_shapes([area])[0].covers(at)),
    ]
    feet, field, mark = min(reversed(marks), key=lambda each: each[0], default=(inf, "", ""))
    if feet > ERASER_FEET:
        raise Refused("You have marked nothing there. Only your own traps, notes, walls and ground come off.")
    if field in ("hazards", "doors"):
        (_erase_hazard if field == "hazards" else _erase_door)(play, mark)
        return
    rest = tuple(each for each in getattr(edits, field) if each != mark)
    _edit(play, "a mark", f"erased {_at((at.x, at.y))}", replace(edits, **{field: rest}))


def _is_own(play: Play, key: str, hazard: Hazard) -> bool:
    """What makes a door secret, locked or stuck is part of the door, which is changed and not erased."""
    fitted = hazard.where in play.layout.doors and any(hazard.kind == kind for kind, _ in FITTINGS.values())
    return not fitted and key not in chart_of(play).map.hazards


def _erase_door(play: Play, key: str) -> None:
    for fitted in play.hazards_named([key]):
        _erase_hazard(play, fitted)
    edits, site = chart_of(play).edits, play.site
    site.doors_open, site.doors_seen_open = (
        [it for it in keys if it != key] for keys in (site.doors_open, site.doors_seen_open)
    )
    others = {other: door for other, door in edits.doors.items() if other != key}
    _edit(play, edits.doors[key].name, "erased", replace(edits, doors=others))


def _erase_hazard(play: Play, key: str) -> None:
    edits, name = chart_of(play).edits, hazards.named(play, key)[1].name
    jobs.release(play, [job for job in play.state.jobs if job.target == key], set(play.state.members), True)
    play.site.hazards.pop(key, None)
    play.site.made_up.pop(key, None)
    others = {other: each for other, each in edits.hazards.items() if other != key}
    spots = {other: spot for other, spot in edits.spots.items() if other != key}
    _edit(play, name, "erased", replace(edits, hazards=others, spots=spots))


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
    """The map's wandering monsters become the location's wandering table."""
    location, monsters = play.location, chart_of(play).map.patrols
    if not monsters:
        raise Refused("This map has no wandering monsters.")
    entering.revise(play, commands.Revise(with_wandering(location, monsters)))


HANDLERS = dict(
    [
        on(commands.PlacePatrol, place_patrol),
        on(commands.MarkHazard, mark_hazard),
        on(commands.MarkRoom, mark_room),
        on(commands.MarkNote, mark_note),
        on(commands.MarkDifficult, mark_difficult),
        on(commands.MendWall, mend_wall),
        on(commands.AddDoor, add_door),
        on(commands.EraseMark, erase_mark),
        on(commands.ShowArea, show_area),
        on(commands.AimLight, aim_light),
        on(commands.AdoptPatrols, adopt_patrols),
    ]
)
