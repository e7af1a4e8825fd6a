"""Before a turn on the map: what a path will cost, and what can be done at a place. Nothing is rolled."""

from math import ceil
from typing import Literal

from tenfoot.errors import Refused
from tenfoot.ground.mapped import MappedGround
from tenfoot.ground.surroundings import scene_of
from tenfoot.model.game import Game
from tenfoot.model.map import Point, Shape
from tenfoot.model.orders import Do, Orders
from tenfoot.model.path import Path
from tenfoot.model.state import Spent
from tenfoot.model.units import SLACK, duration_text, whole
from tenfoot.rules import hazards, movement, occupants, rooms, searching, tasks, walking
from tenfoot.rules.play import Play
from tenfoot.rules.turn import plan_turn
from tenfoot.views.map_dm import MapHazard, dm_map, stretch
from tenfoot.views.shared import View
from tenfoot.views.wording import counted, creatures, distance, sentence

_AT_A_DOOR = ("listen", "force-door", "pick-lock", "check-for-traps", "search-spot", "disable-trap")
_IN_A_ROOM = ("check-for-traps", "search-room", "listen", "disable-trap")


class Route(View, frozen=True):
    """A group's way: the part walked `now`, and the rest. `rounds` and `threat` are for all of it.

    They hold if the light stays as it is and nothing stops them. `on_the_way` has what might.
    """

    group: str
    now: tuple[Point, ...]
    later: tuple[Point, ...]
    feet: int
    rounds: int
    threat: int
    text: str
    moves_text: str
    whole_text: str
    on_the_way: list[str]


class Choice(View, frozen=True):
    """A task at a place. `times` has its time for one worker, and if it can be shared, for two and so on.

    `best` is who has the highest bonus for it.
    """

    task: str
    target: str
    label: str
    long: bool
    times: list[str]
    best: str


class Place(View, frozen=True):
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
    choices: list[Choice]


def routes(game: Game, orders: Orders) -> list[Route]:
    """One for each group with a destination. Orders that would be refused have none: `preview` says why."""
    play = Play(game.setting, game.state).scratch()
    try:
        legs = plan_turn(play, orders).legs
    except Refused:
        return []
    return [_route(play, leg, leg.route.path) for leg in legs if leg.route]


def _route(play: Play, leg: movement.Leg, path: Path) -> Route:
    words, rules = play.location.words, play.rules
    made = (play.state.spent or Spent()).moves.get(leg.group, 0)
    later = _later_moves(play, leg, path)
    extra = max(0, made + leg.moves - max(made, rules.movement.free_moves))
    extra += sum(max(0, moves - rules.movement.free_moves) for moves in later)
    threat, rounds = extra * rules.haste_threat, 1 + len(later)
    cost = f"+{threat} {words.threat}" if threat else f"no {words.threat} from haste"
    return Route(
        leg.group,
        stretch(path, 0, leg.feet),
        stretch(path, leg.feet, path.feet),
        whole(path.feet),
        rounds,
        threat,
        f"{distance(leg.feet, words)}, {leg.pace}" if leg.feet else "Staying put",
        f"{counted(leg.moves, 'move')} of {distance(leg.move_feet, words)}",
        f"{distance(path.feet, words)} in all: {counted(rounds, words.round)}, {cost}" if later else "",
        _on_the_way(play, leg),
    )


def _later_moves(play: Play, leg: movement.Leg, path: Path) -> list[int]:
    """The moves of each round after this one, until they arrive."""
    left = path.cost - path.cost_to(leg.feet)
    a_round = path.cost_to(movement.plan_leg(play, leg.group, leg.march, Spent()).feet)
    if left <= SLACK or a_round < 1:
        return []
    efforts = (min(a_round, left - n * a_round) for n in range(ceil(left / a_round - SLACK)))
    return [movement.moves_for(effort, leg.move_feet) for effort in efforts]


def _on_the_way(play: Play, leg: movement.Leg) -> list[str]:
    met = []
    for passing, patrol in walking.on_the_way(play, leg, leg.route) if leg.route else ():
        if patrol:
            names = [creatures(patrol)]
        elif passing.kind == "hazard":
            names = [hazards.named(play, passing.key)[1].name]
        elif passing.kind == "door":
            fitted = play.fittings(passing.key, "trap", "lock", "stuck-door")
            names = [hazard.name for _, hazard, state in fitted if state.status == "set"]
        else:
            names = [hazards.named(play, key)[1].name for key in rooms.underfoot(play, passing.key)]
            names += [kind.creature for kind in occupants.in_room(play, passing.key).values()]
        met += [f"{sentence(name)} at {distance(passing.feet, play.location.words)}" for name in names]
    return met


def place_at(game: Game, where: Point | str, group: str = "") -> Place:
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
    return Place(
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


def _choice(play: Play, group: str, key: str, target: str) -> Choice:
    members, a_round = play.in_group(group), play.location.round_seconds
    (work,) = tasks.read(play, [Do(members[0].name, key, target)])
    task, tried = work.task, play.hazard(target)

    def time_for(workers: int) -> str:
        if not (work.area and task.area):
            return duration_text(task.seconds)
        return duration_text(ceil(ceil(task.seconds * work.area / task.area) / workers / a_round) * a_round)

    return Choice(
        key,
        work.target,
        sentence(task.label) + (f": {tried.name}" if tried and tried.kind == "trap" else ""),
        tasks.is_long(play, work),
        [time_for(workers) for workers in range(1, len(members) + 1 if work.area else 2)],
        max(members, key=lambda each: each.bonus(task.skill, play.rules)).name,
    )
