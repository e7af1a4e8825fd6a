"""How far a group means to go in a turn, and at what pace."""

from math import ceil

from msgspec import Struct

from tenfoot.errors import Refused, unknown
from tenfoot.ground.base import Route
from tenfoot.model.base import Pace, slug, with_article
from tenfoot.model.levels import name_of
from tenfoot.model.orders import March
from tenfoot.model.state import Group, Spent
from tenfoot.model.units import HOUR, MILE, SLACK, whole
from tenfoot.rules import hazards
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import penalties, sight_of

INSIDE = 5.0


class Leg(Struct):
    """A group's move this turn. `meets` has each hazard on it by its distance along, nearest first.

    `route` is the whole way to their destination, of which this turn covers `feet`.
    """

    group: str
    march: March
    feet: float
    moves: int
    pace: Pace
    move_feet: float
    cautious_feet: float
    meets: list[tuple[float, str]]
    route: Route | None = None
    asked: float = 0
    """The feet of movement that the order was for, however few the way took."""
    cut_short: bool = False
    arrived: bool = False


def strides(play: Play, group: str, difficult: bool = False) -> tuple[float, float]:
    """The length of one move, and the cautious distance. A group has its slowest member's of each."""
    rules, members = play.rules.movement, play.in_group(group)
    going = rules.difficult if difficult else 1
    if rules.an_hour:
        move = going * rules.an_hour * play.location.round_seconds / HOUR
        care = min([penalties(play, sight_of(play, each).level).cautious for each in members])
        return move, move * care * rules.cautious_moves
    stride = rules.stride * going
    speeds = [(each.move_feet(play.rules), sight_of(play, each).level) for each in members]
    wariest = min([speed * penalties(play, level).cautious for speed, level in speeds])
    return min(speeds)[0] * stride, wariest * stride * rules.cautious_moves


def moves_for(feet: float, move_feet: float) -> int:
    return ceil(feet / move_feet - SLACK)


def seconds_for(play: Play, effort: float, a_rounds_worth: float) -> int:
    """The part of a round that so much movement takes, in whole minutes."""
    a_round = play.location.round_seconds
    return min(a_round, 60 * max(1, ceil(effort / a_rounds_worth * a_round / 60 - SLACK)))


def pace_name(play: Play, march: March) -> str:
    """The named pace that an order is for, if it is for one."""
    rules = play.rules.movement
    if not rules.paces or march.pace or march.feet or march.run:
        return slug(march.pace)
    usual = rules.cautious_moves if march.gait == "cautious" else rules.free_moves
    moves = usual if march.moves is None else march.moves
    return next((name for name, count in rules.paces.items() if count == moves), "")


def _moves_at(play: Play, march: March) -> int:
    paces = play.rules.movement.paces
    if march.gait or march.moves is not None or march.feet is not None:
        raise Refused("Say how far they go in one way only: by a pace, by moves, by feet, or cautiously.")
    if not paces:
        raise Refused(f"{play.location.name} has no named paces. Give a number of moves.")
    if slug(march.pace) not in paces:
        raise Refused(unknown("pace", march.pace, paces))
    return paces[slug(march.pace)]


def pace_of(play: Play, feet: float, moves: int, cautious_feet: float, declared_run: bool = False) -> Pace:
    if moves and (declared_run or moves >= play.rules.movement.running_moves):
        return "running"
    return "cautious" if feet <= cautious_feet + SLACK else "hurried"


def plan_leg(play: Play, group: str, march: March, spent: Spent, repeated: bool = False) -> Leg:
    """A `repeated` order is for the whole round, so what was walked before a scout's warning counts."""
    route = play.ground.route(group, march) if march.to or march.point else None
    if route:
        play.ground.send_scouts(group, route)
    most = play.rules.movement.max_moves
    move_feet, cautious_feet = strides(play, group, march.difficult)
    _refuse_unusable(play, march)
    if march.known and not route:
        move_feet, cautious_feet = (
            move_feet * play.rules.movement.known,
            cautious_feet * play.rules.movement.known,
        )
    moves_made, feet_gone = spent.moves.get(group, 0), spent.feet.get(group, 0)
    feet = effort = effort_of(
        play, march, move_feet, moves_made, cautious_feet - feet_gone, route is not None
    )
    if repeated and moves_made and (march.moves or march.feet or march.pace):
        feet = effort = max(0, effort - (feet_gone if march.feet else moves_made * move_feet))
    asked = effort
    if route:
        if march.feet is None and (quick := play.rules.movement.known) > 1:
            effort += min(_known(play, route) / quick, effort) * (quick - 1)
        feet = min(route.path.feet_for(effort), _first_new_room(play, route))
        effort = cost_to(play, route, feet)
    moves = moves_for(effort, move_feet)
    if moves_made + moves > most:
        far, each, left = (_far(play, it) for it in (effort, move_feet, (most - moves_made) * move_feet))
        raise Refused(f"{far} is too far: a turn has {most} moves of {each}. They can go {left} now.")
    pace = pace_of(play, feet_gone + effort, moves_made + moves, cautious_feet, march.run)
    meets = _meets(play, group, march, feet)
    return Leg(group, march, feet, moves, pace, move_feet, cautious_feet, meets, route, asked)


def _refuse_unusable(play: Play, march: March) -> None:
    rules, word = play.rules.movement, play.location.words.round
    if play.location.game and max(march.moves or 0, march.run * rules.running_moves) > rules.max_moves:
        most = "one move" if rules.max_moves == 1 else f"{rules.max_moves} moves"
        raise Refused(
            f"{play.location.game_name} has {most} {with_article(word)} at most, and no running. "
            "Move, or go to a room."
        )


def _known(play: Play, route: Route) -> float:
    """The cost of the way as far as it runs through rooms that they have been in."""
    feet, entered = 0.0, play.site.rooms_entered
    for it in route.path.passes:
        if it.kind == "room":
            if it.key not in entered:
                return route.path.cost_to(feet)
            feet = it.end
    return route.path.cost if route.room in entered else route.path.cost_to(min(feet, route.path.feet))


def cost_to(play: Play, route: Route, feet: float) -> float:
    """The feet of movement that it takes to get so far along."""
    cost, quick = route.path.cost_to(feet), play.rules.movement.known
    return cost if quick == 1 else cost - min(cost, _known(play, route)) * (1 - 1 / quick)


def _far(play: Play, feet: float) -> str:
    return f"{round(feet / MILE, 1):g} mi" if play.rules.movement.an_hour else f"{whole(feet)} ft"


def _first_new_room(play: Play, route: Route) -> float:
    """Coming into a room for the first time ends the move, a step inside it. In their goal they go on."""
    for it in route.path.passes:
        if it.kind == "room" and it.key != route.room and it.key not in play.site.rooms_entered:
            return min(it.feet + INSIDE, (it.feet + it.end) / 2)
    return route.path.feet


def effort_of(
    play: Play, march: March, move_feet: float, moves_made: int, cautious_left: float, bound: bool
) -> float:
    """The feet of movement that the order asks for. Those `bound` somewhere take the free gait."""
    rules = play.rules.movement
    match march.gait, _moves_at(play, march) if march.pace else march.moves, march.feet:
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
    if leg.route:
        return play.ground.along(leg.route, leg.feet, group) if leg.feet else group
    return play.ground.strayed(group, leg.feet, leg.march.to) if leg.feet or leg.march.to else group


def destination(play: Play, route: Route, march: March) -> str:
    """Its name, for the DM."""
    if route.stairs:
        return name_of(play.setting.locations, route.stairs.level)
    return route.group or play.layout.name_of(route.room or play.layout.place(march.to) or "")


def repeated(leg: Leg) -> March:
    """The order as it stands for the next turn."""
    march = leg.march
    if leg.arrived:
        return March()
    return March(
        gait=march.gait,
        moves=march.moves,
        feet=march.feet,
        difficult=march.difficult,
        run=march.run,
        known=march.known,
        to=march.to if leg.route else "",
        point=march.point,
        distance=march.distance,
        pace=march.pace,
    )
