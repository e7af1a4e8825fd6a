"""Guesses that wait for the DM's word, and the edits that carry them out."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.files.importing.lines import split_paragraphs
from tenfoot.files.importing.random_tables import with_patrols
from tenfoot.files.values import free_key
from tenfoot.model.base import Frozen, slug
from tenfoot.model.contents import Exit, Hazard, PatrolKind, Room, Treasure
from tenfoot.model.location import Goal, Location
from tenfoot.model.problems import within_limits
from tenfoot.model.tables import WANDERING

Side = Literal["say", "note"]


class Check(Frozen, frozen=True):
    """A `question` about a `room` (by number; none for the whole location), and the words that raised it.

    `offer` labels what accepting does, which is in one of the fields after it. With no offer, it only tells.
    """

    room: str
    question: str
    quote: str = ""
    offer: str = ""
    exit: Exit | None = None
    occupant: PatrolKind | None = None
    treasure: Treasure | None = None
    hazard: Hazard | None = None
    aloud: str = ""
    wandering: str = ""
    goal: str = ""


def accept(location: Location, check: Check) -> Location:
    """The location with what the check offers. Accepting twice adds nothing twice."""
    if check.wandering:
        return make_wandering(location, check.wandering)
    if check.goal:
        return (
            location
            if has_goal(location, check.goal)
            else replace(location, goals=(*location.goals, Goal(check.goal)))
        )
    if check.hazard:
        return (
            location
            if check.hazard in location.hazards.values()
            else replace(
                location,
                hazards=location.hazards | {hazard_key(check.hazard, location.hazards): check.hazard},
            )
        )
    if not check.offer:
        return location
    room = _room(location, check.room)
    if check.aloud in (notes := split_paragraphs(room.note)):
        return move_paragraph(location, check.room, "note", notes.index(check.aloud))
    if way := check.exit:
        if not way.location:
            _room(location, way.to)
        others = (each for each in room.exits if (each.to, each.location) != (way.to, way.location))
        room = replace(room, exits=(*others, way))
    if kind := check.occupant:
        room = replace(
            room, occupants=(*(each for each in room.occupants if each.creature != kind.creature), kind)
        )
    if item := check.treasure:
        room = replace(room, treasure=(*(each for each in room.treasure if each.name != item.name), item))
    return _with_room(location, room)


def has_goal(location: Location, name: str) -> bool:
    return any(slug(goal.name) == slug(name) for goal in location.goals)


def move_paragraph(location: Location, number: str, side: Side, index: int) -> Location:
    """Move paragraph `index` of a room's `say` or `note` to the end of the other."""
    room = _room(location, number)
    other = "note" if side == "say" else "say"
    source, target = split_paragraphs(getattr(room, side)), split_paragraphs(getattr(room, other))
    if not 0 <= index < len(source):
        raise Refused(f"{room.label} has no such paragraph. Look at the room again.")
    target.append(source.pop(index))
    return _with_room(location, replace(room, **{side: "\n\n".join(source), other: "\n\n".join(target)}))


def make_wandering(location: Location, key: str) -> Location:
    """Make a table the one that patrols come from. The one that was is kept under another name."""
    if key not in location.tables:
        raise Refused(unknown("table", key, location.tables))
    tables = dict(location.tables)
    table, patrols = with_patrols(tables.pop(key), location.patrols)
    if WANDERING in tables:
        tables[free_key(f"former-{WANDERING}", tables)] = tables[WANDERING]
    return replace(location, tables=tables | {WANDERING: table}, patrols=patrols)


def hazard_key(hazard: Hazard, taken: dict[str, Hazard]) -> str:
    return free_key(slug(f"{hazard.name[:60]} {hazard.where}"), taken)


def _room(location: Location, number: str) -> Room:
    for room in location.rooms:
        if slug(room.number) == slug(number):
            return room
    raise Refused(unknown("room", number, [room.number for room in location.rooms]))


def _with_room(location: Location, room: Room) -> Location:
    room = within_limits(room)
    return replace(location, rooms=tuple(room if each.key == room.key else each for each in location.rooms))
