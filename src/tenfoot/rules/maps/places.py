"""Rooms and doors by name, and the hazards that belong to them."""

import re
from math import dist

import shapely

from tenfoot.errors import Refused, unknown
from tenfoot.model.base import slug
from tenfoot.model.map import Door, Point, Room
from tenfoot.model.state import Group
from tenfoot.rules.maps.surroundings import chart_of, doors_of, scene_of
from tenfoot.rules.play import Play
from tenfoot.sight.geometry import from_shapes
from tenfoot.sight.light import visible_area

ARMS_LENGTH = 7.5
ROUND_ABOUT = 15.0
HERE = "here"
_UNNAMED_AREA = re.compile(r"area\((-?\d{1,6}\.\d),(-?\d{1,6}\.\d)\)")


def stands_at(play: Play, group: Group) -> Point:
    return group.at or chart_of(play).map.start


def room_at(play: Play, at: Point) -> tuple[str, Room] | None:
    scene = scene_of(play)
    return scene.kept(("room at", at), lambda: [scene.room_at(at)])[0]


def room_named(play: Play, name: str, group: Group) -> tuple[str, Room] | None:
    """By its key or its name; `here` is the room, or the enclosed area, where the group stands."""
    wanted = slug(name)
    if wanted == HERE:
        return room_at(play, stands_at(play, group))
    if area := _UNNAMED_AREA.fullmatch(name.strip()):
        return room_at(play, (float(area[1]), float(area[2])))
    rooms = scene_of(play).map.rooms.items()
    return next(((key, room) for key, room in rooms if wanted in (key, slug(room.name))), None)


def known_rooms(play: Play) -> dict[str, str]:
    """By key, the names of the rooms that the party has been in. A number would tell how many there are."""
    rooms = scene_of(play).map.rooms
    names = {key: rooms[key].name for key in play.site.rooms_entered if key in rooms}
    return {key: name for key, name in names.items() if not any(map(str.isdigit, name))}


def door_named(play: Play, name: str) -> tuple[str, Door] | None:
    wanted, doors = slug(name), scene_of(play).map.doors.items()
    return next(((key, door) for key, door in doors if wanted in (key, slug(door.name))), None)


def no_such_place(play: Play, name: str) -> Refused:
    plan = scene_of(play).map
    names = [place.name for places in (plan.rooms, plan.doors) for place in places.values()]
    return Refused(unknown("room or door on the map", name, names))


def _feet_to(door: Door, at: Point) -> float:
    return min(shapely.LineString([face[:2], face[2:]]).distance(shapely.Point(at)) for face in door.faces)


def around(play: Play, group: Group, where: str, whole_room: bool) -> set[str]:
    """The keys of the room, doors and trapped squares that a task there covers."""
    scene, at = scene_of(play), stands_at(play, group)
    if where and (door := door_named(play, where)):
        return {door[0]}
    if not where and not scene.map.hazards:
        return set()
    if not where and not (whole_room and group.place):
        feet = ROUND_ABOUT if whole_room else ARMS_LENGTH
        keys, area, margin = set(), visible_area(scene, doors_of(play), at, feet), 0.1
    elif room := room_named(play, where or HERE, group):
        # A door may stand in the middle of its own square, outside the room.
        keys, area, margin = {room[0]}, from_shapes([room[1].shape])[0], 0.6 * scene.map.square_feet
    else:
        return set()
    owners = scene.tree_owner[scene.tree.query(area, "dwithin", margin)]
    doors = [scene.door_keys[owner] for owner in owners[owners >= 0]]
    spots = list(scene.map.spots)
    return keys | set(doors) | {spots[number] for number in scene.spots.query(area, "intersects")}


def within_reach(play: Play, group: Group, target: str) -> bool:
    """Whether they stand at a room, a door or a hazard. What is not on the map is wherever the DM says."""
    plan, at, key = scene_of(play).map, stands_at(play, group), slug(target)
    if key in plan.spots:
        return dist(plan.spots[key].at, at) <= 2 * ARMS_LENGTH + plan.spots[key].size / 2
    place = plan.hazards[key].where if key in plan.hazards else target
    if door := door_named(play, place):
        return _feet_to(door[1], at) <= 2 * ARMS_LENGTH
    if room := room_named(play, place, group):
        return bool(from_shapes([room[1].shape])[0].dwithin(shapely.Point(at), ARMS_LENGTH))
    return True
