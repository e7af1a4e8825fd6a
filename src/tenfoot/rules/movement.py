"""How far a group goes in a turn, at what pace, and what it meets on the way."""

from math import ceil

from msgspec import Struct

from tenfoot.errors import Refused
from tenfoot.model.base import Pace, slug
from tenfoot.model.events import Moved
from tenfoot.model.orders import March
from tenfoot.model.state import Spent
from tenfoot.model.units import SLACK, whole
from tenfoot.rules import hazards, lights
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import penalties, sight_of


class Leg(Struct):
    """A group's move this turn. `meets` has each hazard on it by its distance along, nearest first."""

    group: str
    feet: float
    moves: int
    pace: Pace
    move_feet: float
    cautious_feet: float
    meets: list[tuple[float, str]]
    to: str = ""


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


def plan_leg(play: Play, group: str, march: March, spent: Spent) -> Leg:
    rules = play.rules.movement
    move_feet, cautious_feet = strides(play, group, march.difficult)
    moves_made, feet_gone = spent.moves.get(group, 0), spent.feet.get(group, 0)
    match march.gait, march.moves, march.feet:
        case None, None, None:
            feet = (rules.max_moves - moves_made) * move_feet if march.run else 0
        case "free", None, None:
            feet = max(0, min((rules.free_moves - moves_made) * move_feet, cautious_feet - feet_gone))
        case "cautious", None, None:
            feet = max(0, cautious_feet - feet_gone)
        case None, int(moves), None:
            if not 0 <= moves <= rules.max_moves:
                raise Refused(f"A turn has from 0 to {rules.max_moves} moves, not {moves}.")
            feet = moves * move_feet
        case None, None, float() | int() as given:
            feet = given
        case _:
            raise Refused("Say how far they go in one way only: by moves, by feet, or cautiously.")
    moves = moves_for(feet, move_feet)
    if moves_made + moves > rules.max_moves:
        most = whole((rules.max_moves - moves_made) * move_feet)
        raise Refused(
            f"{whole(feet)} ft takes {moves} moves of {whole(move_feet)} ft, and a turn has {rules.max_moves}. "
            f"They can go {most} ft now."
        )
    pace = pace_of(play, feet_gone + feet, moves_made + moves, cautious_feet, march.run)
    return Leg(group, feet, moves, pace, move_feet, cautious_feet, _meets(play, group, march, feet), march.to)


def _meets(play: Play, group: str, march: March, feet: float) -> list[tuple[float, str]]:
    if not feet:
        if march.meet:
            raise Refused("To meet a hazard they must move. Move them, or have them reach it now.")
        return []
    meets = {key: along for along, key in hazards.along(play, play.state.groups[group], feet)}
    for meeting in march.meet:
        key, hazard = hazards.named(play, meeting.hazard)
        meets[key] = feet if meeting.feet is None else meeting.feet
        if meets[key] > feet + SLACK:
            raise Refused(
                f"They go {whole(feet)} ft, so they do not reach {hazard.name} at {whole(meets[key])} ft."
            )
    return sorted((along, key) for key, along in meets.items())


def travel(play: Play, leg: Leg) -> hazards.Stop:
    """Walk the leg until a hazard ends it. The leg is then cut to the moves that were made."""
    group, stop, arrived = play.state.groups[leg.group], None, True
    for along, key in leg.meets:
        if stop := hazards.come_upon(play, key, hazards.everywhere(play)[key], leg.group, leg.pace):
            arrived = along >= leg.feet - SLACK
            leg.feet, leg.moves = along, moves_for(along, leg.move_feet)
            hazards.touch(play, key).met_at = group.feet + along
            break
    group.pace = leg.pace
    group.feet += leg.feet
    to = leg.to.strip() if arrived else ""
    if leg.feet or to:
        group.place = slug(to)
        lights.leave_behind(play, leg.group)
    scouts: list[str] = []
    watchers: list[str] = []
    for name, member in play.state.members.items():
        if member.role and member.group == leg.group:
            (scouts if member.role == "scout" else watchers).append(name)
    name = leg.group if len(play.state.groups) > 1 else ""
    play.note(Moved(name, leg.feet, leg.moves, leg.pace, tuple(scouts), tuple(watchers), to, stop))
    return stop
