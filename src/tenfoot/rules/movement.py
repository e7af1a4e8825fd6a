"""How far a group goes in a turn, at what pace, and what it meets on the way."""

from math import ceil
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.base import Pace, slug
from tenfoot.model.events import Moved
from tenfoot.model.orders import March
from tenfoot.model.state import Group, Spent
from tenfoot.model.units import SLACK, whole
from tenfoot.rules import hazards, lights
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import penalties, sight_of

if TYPE_CHECKING:
    from tenfoot.sight.paths import Path


class Leg(Struct):
    """A group's move this turn. `meets` has each hazard on it by its distance along, nearest first.

    On a map, `path` is the whole way to their destination, of which this turn covers `feet`.
    """

    group: str
    march: March
    feet: float
    moves: int
    pace: Pace
    move_feet: float
    cautious_feet: float
    meets: list[tuple[float, str]]
    path: "Path | None" = None
    cut_short: bool = False

    @property
    def arrives(self) -> bool:
        return self.path is not None and self.feet >= self.path.feet - SLACK


def strides(play: Play, group: str, difficult: bool = False) -> tuple[float, float]:
    """The length of one move, and the cautious distance. A group has its slowest member's of each."""
    rules, members = play.rules.movement, play.in_group(group)
    stride = rules.stride * (rules.difficult if difficult else 1)
    slowest = min([each.speed for each in members])
    wariest = min([each.speed * penalties(play, sight_of(play, each).level).cautious for each in members])
    return slowest * stride, wariest * stride * rules.cautious_moves


def moves_for(feet: float, move_feet: float) -> int:
    return ceil(feet / move_feet - SLACK)


def pace_of(play: Play, feet: float, moves: int, cautious_feet: float, declared_run: bool = False) -> Pace:
    if moves and (declared_run or moves >= play.rules.movement.running_moves):
        return "running"
    return "cautious" if feet <= cautious_feet + SLACK else "hurried"


def plan_leg(play: Play, group: str, march: March, spent: Spent, repeated: bool = False) -> Leg:
    """A `repeated` order is for the whole round, so what was walked before a scout's warning counts."""
    path = None
    if play.chart and (march.to or march.point):
        from tenfoot.rules.maps.walking import route

        path = route(play, group, march)
    elif march.point:
        raise Refused("This location has no map, so there is no point to go to. Give moves or feet.")
    most = play.rules.movement.max_moves
    move_feet, cautious_feet = strides(play, group, march.difficult)
    moves_made, feet_gone = spent.moves.get(group, 0), spent.feet.get(group, 0)
    feet = effort = _effort(play, march, move_feet, moves_made, cautious_feet - feet_gone, path is not None)
    if repeated and moves_made and (march.moves or march.feet):
        feet = effort = max(0, effort - (feet_gone if march.feet else moves_made * move_feet))
    if path:
        feet, effort = path.feet_for(effort), min(effort, path.cost)
    moves = moves_for(effort, move_feet)
    if moves_made + moves > most:
        raise Refused(
            f"{whole(effort)} ft is too far: a turn has {most} moves of {whole(move_feet)} ft. "
            f"They can go {whole((most - moves_made) * move_feet)} ft now."
        )
    pace = pace_of(play, feet_gone + effort, moves_made + moves, cautious_feet, march.run)
    return Leg(
        group, march, feet, moves, pace, move_feet, cautious_feet, _meets(play, group, march, feet), path
    )


def _effort(
    play: Play, march: March, move_feet: float, moves_made: int, cautious_left: float, bound: bool
) -> float:
    """The feet of movement that the order asks for. Those `bound` somewhere take the free gait."""
    rules = play.rules.movement
    match march.gait, march.moves, march.feet:
        case None, None, None if march.run or not bound:
            return (rules.max_moves - moves_made) * move_feet if march.run else 0
        case "free" | None, None, None:
            return max(0, min((rules.free_moves - moves_made) * move_feet, cautious_left))
        case "cautious", None, None:
            return max(0, cautious_left)
        case None, int(moves), None:
            if not 0 <= moves <= rules.max_moves:
                raise Refused(f"A turn has from 0 to {rules.max_moves} moves, not {moves}.")
            return moves * move_feet
        case None, None, float() | int() as feet:
            return feet
        case _:
            raise Refused("Say how far they go in one way only: by moves, by feet, or cautiously.")


def _meets(play: Play, group: str, march: March, feet: float) -> list[tuple[float, str]]:
    if not feet:
        if march.meet:
            raise Refused("To meet a hazard they must move. Move them, or have them reach it now.")
        return []
    meets = hazards.along(play, play.state.groups[group], feet)
    for meeting in march.meet:
        key, hazard = hazards.named(play, meeting.hazard)
        meets[key] = feet if meeting.feet is None else meeting.feet
        if meets[key] > feet + SLACK:
            raise Refused(
                f"They go {whole(feet)} ft, so they do not reach {hazard.name} at {whole(meets[key])} ft."
            )
    return sorted(zip(meets.values(), meets, strict=True)) if meets else []


def ends_at(play: Play, leg: Leg) -> Group:
    """Where the group stands once it has gone the leg's feet."""
    group = play.state.groups[leg.group]
    if leg.path:
        from tenfoot.rules.maps.walking import standing

        return standing(play, leg.path, leg.feet, group)
    if not leg.feet and not leg.march.to:
        return group
    place = group.place if play.chart else leg.march.to and slug(leg.march.to)
    return replace(group, feet=group.feet + leg.feet, place=place)


def travel(play: Play, leg: Leg) -> hazards.Stop:
    """Walk the leg until a hazard ends it. The leg is then cut to the moves that were made."""
    planned, state = leg.feet, play.state
    if leg.path:
        from tenfoot.rules.maps.places import known_rooms
        from tenfoot.rules.maps.walking import walk

        stop = walk(play, leg, leg.path)
        to = known_rooms(play).get(state.groups[leg.group].place, "") if leg.arrives and leg.feet else ""
    else:
        stop = _walk(play, leg)
        to = leg.march.to.strip()
    if leg.feet < planned - SLACK:
        leg.cut_short = True
        leg.moves = moves_for(leg.path.cost_to(leg.feet) if leg.path else leg.feet, leg.move_feet)
    if leg.arrives:
        play.alert("arrived")
    if leg.feet:
        lights.leave_behind(play, leg.group)
    state.groups[leg.group].pace = leg.pace
    scouts: list[str] = []
    watchers: list[str] = []
    for name, member in state.members.items():
        if member.role and member.group == leg.group:
            (scouts if member.role == "scout" else watchers).append(name)
    name = leg.group if len(state.groups) > 1 else ""
    play.note(Moved(name, leg.feet, leg.moves, leg.pace, tuple(scouts), tuple(watchers), to, stop))
    return stop


def _walk(play: Play, leg: Leg) -> hazards.Stop:
    stop = None
    for along, key in leg.meets:
        if stop := hazards.come_upon(play, key, hazards.everywhere(play)[key], leg.group, leg.pace):
            hazards.touch(play, key).met_at = play.state.groups[leg.group].feet + along
            if along < leg.feet - SLACK:
                leg.feet, leg.march = along, replace(leg.march, to="")
            break
    play.state.groups[leg.group] = ends_at(play, leg)
    return stop


def repeated(leg: Leg) -> March:
    """The order as it stands for the next turn."""
    march = leg.march
    if leg.arrives:
        return March()
    return March(
        gait=march.gait,
        moves=march.moves,
        feet=march.feet,
        difficult=march.difficult,
        run=march.run,
        to=march.to if leg.path else "",
        point=march.point,
    )
