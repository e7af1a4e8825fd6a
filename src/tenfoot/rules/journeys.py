"""The road: where the party is heading, a day's travel, and camp. Both are runs of ordinary rounds."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import TypeVar

from msgspec.structs import asdict, replace

from tenfoot.errors import Refused
from tenfoot.ground.base import Route
from tenfoot.model import commands
from tenfoot.model.events import Camped
from tenfoot.model.orders import March, Orders
from tenfoot.model.state import Camp, Shift
from tenfoot.model.units import DAY, SLACK
from tenfoot.rules import days, movement
from tenfoot.rules.play import Play

T = TypeVar("T", bound=Orders)


def on_the_road(play: Play) -> bool:
    return bool(play.rules.movement.an_hour and play.layout.rooms)


def heading(play: Play) -> str:
    """Where they were last sent, until they are there. Else the last place, and then the way on from it."""
    layout, here = play.layout, play.state.groups[play.group()].place
    bound_for = play.site.bound_for
    if bound_for != here and (bound_for in layout.rooms or any(it.key == bound_for for it in layout.stairs)):
        return bound_for
    if here != (last := next(reversed(layout.rooms))):
        return last
    return next((way.key for way in layout.passages[last] if way.level), "")


def way_ahead(play: Play) -> Route | None:
    try:
        return play.ground.route(play.group(), March(to=heading(play)))
    except Refused:
        return None


def headed(play: Play, orders: T) -> T:
    """On the road, a move with no destination goes on along the way."""
    moving = orders.gait or orders.moves or orders.feet or orders.pace or orders.run
    if moving and not (orders.to or orders.point) and on_the_road(play) and way_ahead(play):
        return replace(orders, to=heading(play))
    return orders


def keep_course(play: Play, orders: Orders) -> None:
    """Camp and other business replace the standing orders, so the destination and pace are kept apart."""
    if on_the_road(play) and orders.to and (route := play.ground.route(play.group(), orders)):
        play.site.bound_for = route.stairs.key if route.stairs else route.room or play.site.bound_for
        play.site.pace = movement.pace_name(play, orders) or play.site.pace


def usual_pace(play: Play) -> str:
    """The last one that they took; at first, the fastest that is free."""
    rules = play.rules.movement
    if play.site.pace in rules.paces:
        return play.site.pace
    free = (name for name, moves in rules.paces.items() if moves <= rules.free_moves)
    return max(free, key=rules.paces.__getitem__, default=next(iter(rules.paces), ""))


def travel_orders(play: Play, command: commands.Travel) -> Orders:
    """Every group makes for the same place."""
    if not on_the_road(play):
        raise Refused(
            f"{play.location.name} is not a journey, since none of its exits has `miles`. "
            "Send them somewhere with a turn, and continue."
        )
    if not (to := command.to or heading(play)):
        raise Refused("They are at the end of the road. Say which place they make for.")
    march = March(to=to, pace=command.pace or usual_pace(play), difficult=command.difficult)
    routes = [play.ground.route(group, march) for group in play.state.groups]
    if not any(route and route.path.feet for route in routes):
        raise Refused("They are there already. Say which place they make for.")
    others = dict.fromkeys(list(play.state.groups)[1:], march)
    return Orders(**asdict(march), groups=others, scout=command.scout, watch=command.watch)


def marched(play: Play) -> int:
    """The seconds that the first group has been on the move since dawn."""
    return max(play.state.members[each.name].marched for each in play.in_group(play.group()))


def arrives_in(play: Play, route: Route, pace: str) -> int:
    """The seconds to the end of a route."""
    return sum(marching + in_camp for marching, in_camp in each_day(play, route, pace))


def each_day(play: Play, route: Route, pace: str) -> Iterator[tuple[int, int]]:
    """The seconds on the move and then in camp, if they march each day until its limit or dusk."""
    day, a_round, path = play.rules.day, play.location.round_seconds, route.path
    moves = play.rules.movement.paces.get(pace, play.rules.movement.free_moves) or 1
    stride = moves * movement.strides(play, play.group())[0]
    # A place that is new to them ends that round's move.
    new = [it.feet for it in path.passes if it.kind == "room" and it.key not in play.site.rooms_entered]
    costs = [path.cost_to(feet) for feet in (0, *new, path.feet)]
    stretches = [end - start for start, end in pairwise(costs)]
    last_stretch = movement.seconds_for(play, stretches.pop(), stride) if route.stairs else 0
    rounds = sum(ceil(each / stride - SLACK) for each in stretches)
    now, spent = days.time_of_day(play), marched(play)
    while rounds:
        to_dawn, to_dusk = ((time - now) % DAY or DAY for time in (day.dawn, day.dusk))
        daylight = (to_dusk if to_dusk <= to_dawn else 0) if play.location.outdoors else to_dawn
        today = min(rounds, max(0, ceil(min(daylight, (day.march or DAY) - spent) / a_round)))
        rounds -= today
        in_camp = max(0, to_dawn - today * a_round) if rounds else 0
        yield today * a_round, in_camp
        now, spent = now + today * a_round + in_camp, 0
    if last_stretch:
        yield last_stretch, 0


def pitch_camp(play: Play, watch: tuple[str, ...] | None) -> None:
    """The night is shared equally, and the first watch has the evening too. A disturbed camp carries on."""
    state, day = play.state, play.rules.day
    if state.camp and watch is None:
        play.note(Camped("resumed"))
        return
    if watch is not None:
        state.watch_order = [each.name for name in watch for each in play.characters([name])]
    names = watch_order(play)
    night = min(days.until(play, day.dawn), (day.dawn - day.dusk) % DAY or DAY)
    a_round = play.location.round_seconds
    rounds = ceil(night / a_round)
    before_dawn = [
        min(night, ceil(rounds * (len(names) - n) / len(names)) * a_round) for n in range(len(names))
    ]
    ends = [*before_dawn[1:], 0]
    shifts = tuple(
        Shift(name, (day.dawn - end) % DAY)
        for name, begins, end in zip(names, before_dawn, ends, strict=False)
        if begins > end
    )
    by_day = state.camp or state.orders
    state.camp = Camp(shifts, by_day.scout, by_day.watch)
    play.note(Camped("made", shifts))


def watch_order(play: Play) -> list[str]:
    """The last one that was given, or else the marching order."""
    given, members = play.state.watch_order, play.state.members
    return [] if given == [] else [name for name in given or () if name in members] or list(members)


def shift_now(play: Play) -> Shift | None:
    """The one that ends soonest."""
    shifts = [it for it in play.state.camp.shifts if it.who in play.state.members] if play.state.camp else []
    return min(shifts, key=lambda it: days.until(play, it.until), default=None)


def camp_orders(play: Play) -> Orders:
    return Orders(watch=(shift.who,) if (shift := shift_now(play)) else ())


def change_watch(play: Play) -> None:
    """Before the threat step, so that what it brings meets the watcher whose hour it is."""
    shift, members = shift_now(play), play.state.members
    if shift and members[shift.who].role != "watch":
        play.note(Camped("watch", (shift,)))
    for name, member in members.items():
        member.role = "watch" if shift and name == shift.who else None
