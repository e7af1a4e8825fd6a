"""A group's whole way to where it is going: how long it takes, what it costs, and what lies on it."""

from math import ceil, inf

from tenfoot.errors import Refused
from tenfoot.model.contents import HazardKind
from tenfoot.model.game import Game
from tenfoot.model.map import Point
from tenfoot.model.orders import Orders
from tenfoot.model.path import Path
from tenfoot.model.state import Spent
from tenfoot.model.units import SLACK, whole
from tenfoot.rules import hazards, movement, occupants, rooms, walking
from tenfoot.rules.play import Play
from tenfoot.rules.turn import plan_turn
from tenfoot.views.preview import leg_text
from tenfoot.views.shared import View
from tenfoot.views.wording import counted, creatures, distance, sentence


class Route(View, frozen=True):
    """On a map, the part walked `now`, and the rest. `rounds` and `threat` are for all of it.

    They hold if the light stays as it is and nothing stops them. `on_the_way` has what might.
    `barred_by` is set when the next thing on it is a door that they have found locked or stuck.
    """

    group: str
    now: tuple[Point, ...]
    later: tuple[Point, ...]
    feet: int
    rounds: int
    threat: int
    text: str
    whole_text: str
    on_the_way: list[str]
    barred_by: HazardKind | None


def routes(game: Game, orders: Orders) -> list[Route]:
    """One for each group with a destination. Orders that would be refused have none: `preview` says why."""
    play = Play(game.setting, game.state).scratch()
    try:
        return routes_of(play, plan_turn(play, orders).legs)
    except Refused:
        return []


def routes_of(play: Play, legs: list[movement.Leg]) -> list[Route]:
    return [_route(play, leg, leg.route.path, leg.route.enough) for leg in legs if leg.route]


def _drawn(path: Path, start: float, end: float) -> tuple[Point, ...]:
    if len(path.points) < 2:
        return ()
    from tenfoot.views.map_dm import stretch

    return stretch(path, start, end)


def _route(play: Play, leg: movement.Leg, path: Path, enough: float) -> Route:
    words, rules = play.location.words, play.rules
    made = (play.state.spent or Spent()).moves.get(leg.group, 0)
    later = _later_moves(play, leg)
    extra = max(0, made + leg.moves - max(made, rules.movement.free_moves))
    extra += sum(max(0, moves - rules.movement.free_moves) for moves in later)
    threat, rounds = extra * rules.haste_threat, 1 + len(later)
    # They arrive at a room's threshold, and go further in only with what is left of the round.
    feet = max(enough, leg.feet)
    if later:
        # Rounded down, a way that takes two rounds could look as if it fitted in one.
        feet = ceil(feet - SLACK)
    cost = (
        f", +{threat} {words.threat}"
        if threat
        else f", no {words.threat} from haste" * play.location.threat.is_counted
    )
    return Route(
        leg.group,
        _drawn(path, 0, leg.feet),
        _drawn(path, leg.feet, path.feet),
        whole(feet),
        rounds,
        threat,
        leg_text(play, leg),
        f"{distance(feet, words)} in all: {counted(rounds, words.round)}{cost}" if later else "",
        _on_the_way(play, leg),
        barred_by(play, leg),
    )


def barred_by(play: Play, leg: movement.Leg, within: float = inf) -> HazardKind | None:
    for passing, _ in walking.on_the_way(play, leg, leg.route)[:1] if leg.route else ():
        for _, hazard, state in play.fittings(passing.key, "lock", "stuck-door"):
            if state.known and state.status == "set" and passing.feet <= within:
                return hazard.kind
    return None


def _later_moves(play: Play, leg: movement.Leg) -> list[int]:
    """The moves of each round after this one, until they have gone far enough to arrive."""
    if not (route := leg.route):
        return []
    gone, total = movement.cost_to(play, route, leg.feet), movement.cost_to(play, route, route.path.feet)
    a_round = movement.effort_of(play, leg.march, leg.move_feet, 0, leg.cautious_feet, bound=True)
    if a_round < 1:
        return []
    rounds = ceil((movement.cost_to(play, route, route.enough) - gone) / a_round - SLACK)
    efforts = (min(a_round, total - gone - n * a_round) for n in range(rounds))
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
