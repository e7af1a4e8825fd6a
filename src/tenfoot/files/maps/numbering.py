"""Giving the areas of a map file the numbers that a written key has for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.model.base import Frozen, Name
from tenfoot.model.contents import Exit, Room, room_key
from tenfoot.model.map import Area, Map


class Numbered(Frozen, frozen=True):
    """`place` is the map's own key for the area. `area` is given only where the map has no room there."""

    place: Name
    number: Name
    area: Area | None = None


def numbers_by_place(plan: Map, numbers: Sequence[Numbered]) -> dict[str, str]:
    """A room of the map whose number is given to another area takes that area's, or else gains an x."""
    own = {key: key.removeprefix("room-") for key in plan.rooms} | {it.key: it.number for it in plan.key}
    given = {each.place: each.number for each in numbers if each.area or each.place in plan.rooms}
    taken = set(map(room_key, given.values()))
    vacated = [own[key] for key in given if key in own and key not in taken]
    for key, number in own.items():
        if key not in given:
            if key in taken:
                number = vacated.pop(0) if vacated else f"{number[:90]}x"
            given[key] = number
    return given


def renumbered(plan: Map, numbers: Sequence[Numbered]) -> Map:
    if not numbers:
        return plan
    areas = plan.rooms | {each.place: each.area for each in numbers if each.area}
    given, own = numbers_by_place(plan, numbers), {*plan.rooms, *(room.key for room in plan.key)}

    def led(way: Exit) -> Exit:
        return way if way.location else replace(way, to=given.get(room_key(way.to), way.to))

    def moved(room: Room) -> Room:
        return replace(room, number=given[room.key], exits=tuple(map(led, room.exits)))

    keys = {old: room_key(number) for old, number in given.items()}
    added = (Room(number) for old, number in given.items() if old not in own)
    return replace(
        plan,
        rooms={keys[old]: area for old, area in areas.items()},
        key=(*map(moved, plan.key), *added),
        hazards={key: replace(it, where=keys.get(it.where, it.where)) for key, it in plan.hazards.items()},
    )
