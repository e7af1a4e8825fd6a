"""What can be done at a place on the map. Nothing is rolled."""

from math import ceil
from typing import Literal

from tenfoot.errors import Refused
from tenfoot.ground.mapped import MappedGround
from tenfoot.ground.surroundings import scene_of
from tenfoot.model.game import Game
from tenfoot.model.map import Point, Shape
from tenfoot.model.orders import Do
from tenfoot.model.units import duration_text, whole
from tenfoot.rules import hazards, searching, tasks
from tenfoot.rules.play import Play
from tenfoot.views.map_dm import MapHazard, dm_map
from tenfoot.views.routes import routes
from tenfoot.views.shared import View
from tenfoot.views.wording import sentence

__all__ = ["MapPlace", "TaskOffer", "place_at", "routes"]

_AT_A_DOOR = ("listen", "force-door", "pick-lock", "check-for-traps", "search-spot", "disable-trap")
_IN_A_ROOM = ("check-for-traps", "search-room", "listen", "pick-lock", "force-door", "disable-trap")


class TaskOffer(View, frozen=True):
    """A task at a place. `times` has its time for one worker, and if it can be shared, for two and so on.

    `best` is who has the highest bonus for it.
    """

    task: str
    target: str
    label: str
    long: bool
    times: list[str]
    best: str


class MapPlace(View, frozen=True):
    """A door or a room. The group must be `near` it to begin a long task there."""

    kind: Literal["door", "room"]
    key: str
    name: str
    size_text: str
    note: str
    at: Point
    shape: Shape | None
    near: bool
    hazards: list[MapHazard]
    choices: list[TaskOffer]


def place_at(game: Game, where: Point | str, group: str = "") -> MapPlace:
    """The door or room of that name, or else the room or area about that point."""
    play = Play(game.setting, game.state)
    group = play.group(group)
    stands = play.state.groups[group]
    ground, layout, doors = MappedGround(play), play.layout, scene_of(play).map.doors
    if isinstance(where, str) and (key := layout.door_named(where) or "") in doors:
        name, note, at, shape, size = doors[key].name, layout.doors[key].note, doors[key].middle, None, ""
    else:
        found = ground.area_named(stands, where) if isinstance(where, str) else ground.area_at(where)
        if found is None:
            raise ground.no_such_place(where) if isinstance(where, str) else Refused("That is solid rock.")
        (key, area), room = found, layout.rooms.get(found[0])
        name, note = (room.label, room.note) if room else ("This area", "")
        at, shape, size = area.middle, area.shape, f"{whole(area.area):,} sq ft"
    there = hazards.at(play, stands, key)
    return MapPlace(
        "room" if shape else "door",
        key,
        name,
        size,
        note,
        at,
        shape,
        ground.within_reach(stands, key),
        [hazard for hazard in dm_map(game).fittings.hazards if hazard.key in there],
        [
            _choice(play, group, task, target)
            for task in (_IN_A_ROOM if shape else _AT_A_DOOR)
            if task in play.rules.tasks
            for target in _targets(play, task, key, list(there))
        ],
    )


def _targets(play: Play, task: str, place: str, there: list[str]) -> list[str]:
    """A try is offered for each lock or known trap that it can work on, and other tasks for the place."""
    if (works_on := searching.WORKS_ON.get(play.rules.tasks[task].effect)) is None:
        return [place]
    (_, kinds, statuses), every = works_on, play.hazards
    return [
        key
        for key in there
        if every[key].kind in kinds
        and play.hazard_state(key).status in statuses
        and (every[key].kind != "trap" or play.hazard_state(key).known)
    ]


def _choice(play: Play, group: str, key: str, target: str) -> TaskOffer:
    members, a_round = play.in_group(group), play.location.round_seconds
    (work,) = tasks.read(play, [Do(members[0].name, key, target)])
    task, tried = work.task, play.hazard(target)

    def time_for(workers: int) -> str:
        if not (work.area and task.area):
            return duration_text(task.seconds)
        return duration_text(ceil(ceil(task.seconds * work.area / task.area) / workers / a_round) * a_round)

    return TaskOffer(
        key,
        work.target,
        sentence(task.label) + (f": {tried.name}" if tried and tried.kind == "trap" else ""),
        tasks.is_long(play, work),
        [time_for(workers) for workers in range(1, len(members) + 1 if work.area else 2)],
        max(members, key=lambda each: each.bonus(task.skill, play.rules)).name,
    )
