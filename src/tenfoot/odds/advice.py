"""The best pace, in one sentence."""

from tenfoot.model.base import Frozen, Pace
from tenfoot.model.location import Location
from tenfoot.odds.plans import moves_a_round


class Part(Frozen, frozen=True, omit_defaults=False):
    """So many feet of a route, at so many moves a round."""

    moves: int
    pace: Pace
    feet: float


def advise(location: Location, route: list[Part], unless: tuple[int, list[Part]] | None) -> str:
    """`unless` is the lowest threat at which the best route starts differently, and that route."""
    if not location.patrols:
        return "This location has no patrols, so no pace meets any: walk, and spot what lies in the way."
    if not route:
        return "They are at the goal already, so only the stay counts."
    plan = _in_words(location, route)
    if unless:
        threat, instead = unless
        usual = max(instead, key=lambda part: part.feet)
        if len(instead) <= 2 and usual.moves != route[0].moves:
            change = f"{_going(location, usual).removesuffix(' for')} the rest of the way"
        else:
            change = f"{'speed up' if instead[0].moves > route[0].moves else 'slow down'} to "
            change += moves_a_round(instead[0].moves, location)
        plan += f"; but if {location.words.threat} reaches {threat} early on, {change}"
    return f"{plan[0].upper()}{plan[1:]}."


def _in_words(location: Location, route: list[Part]) -> str:
    first, last = route[0], route[-1]
    if len(route) == 1:
        return f"{_going(location, first).removesuffix(' for')} the whole way"
    ending = f"{_going(location, last)} the last {_far(location, last)}"
    if len(route) == 2 and first.moves == 1:
        return f"walk, and {ending}"
    stages = [f"{_going(location, part)} {_far(location, part)}" for part in route[:-1]]
    return f"{', '.join(stages if len(stages) <= 3 else [stages[0], 'vary the pace'])}, then {ending}"


def _going(location: Location, part: Part) -> str:
    if part.moves == 1:
        return "walk"
    return "dash" if part.pace == "running" else f"make {moves_a_round(part.moves, location)} for"


def _far(location: Location, part: Part) -> str:
    words = location.words
    return f"{part.feet / words.feet_per_unit:,.1f}".removesuffix(".0") + f" {words.distance}"
