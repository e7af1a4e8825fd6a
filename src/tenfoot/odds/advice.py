"""The best pace, in one sentence."""

from tenfoot.model.base import Frozen, Pace
from tenfoot.model.location import Location


class Part(Frozen, frozen=True, omit_defaults=False):
    """So many feet of a route, at so many moves a round."""

    moves: int
    pace: Pace
    feet: float


def advise(location: Location, route: list[Part], first_moves: list[int], start: int) -> str:
    """`first_moves[n]` is the best number of moves, with the whole way to go, at threat n."""
    words = location.words
    if not location.patrols:
        return "This location has no patrols, so no pace meets any: walk, and spot what lies in the way."

    def going(part: Part) -> str:
        if part.moves == 1:
            return "walk"
        return "dash" if part.pace == "running" else f"make {_a_round(part.moves, words.round)} for"

    def far(part: Part) -> str:
        return f"{round(part.feet / words.feet_per_unit, 1):,g} {words.distance}"

    first, last = route[0], route[-1]
    if len(route) == 1:
        plan = f"{going(first).removesuffix(' for')} the whole way"
    elif len(route) == 2 and first.moves == 1:
        plan = f"walk, and {going(last)} the last {far(last)}"
    elif len(route) <= 4:
        stages = [f"{going(part)} {far(part)}" for part in route[:-1]]
        plan = f"{', '.join(stages)}, then {going(last)} the last {far(last)}"
    else:
        plan = f"{going(first)} {far(first)}, vary the pace, and {going(last)} the last {far(last)}"
    for threat, moves in enumerate(first_moves[start:], start):
        if moves != first.moves:
            switch = _a_round(moves, words.round)
            plan += f"; but if {words.threat} reaches {threat} early on, switch to {switch}"
            break
    return f"{plan[0].upper()}{plan[1:]}."


def _a_round(moves: int, word: str) -> str:
    return f"{moves} move{'s' * (moves > 1)} {'an' if word.startswith(('hour', *'aeio')) else 'a'} {word}"
