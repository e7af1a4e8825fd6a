"""The pace that meets the fewest patrols, beside the steady ones."""

from collections.abc import Collection, Iterable
from itertools import groupby

from tenfoot.errors import Refused, unknown
from tenfoot.model.base import MAX_FEET, Frozen, Pace
from tenfoot.model.contents import Hazard
from tenfoot.model.events import Noted
from tenfoot.model.house_rules import Movement, Patch
from tenfoot.model.journeys import is_journey
from tenfoot.model.layout import layout_of
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.odds.advice import Part, advise
from tenfoot.odds.branches import explore
from tenfoot.odds.pace_solver import TABLED_THREATS, PaceSolver
from tenfoot.odds.start import ASSUMED, house_rules_on, rounds_in, starting_game, without_hazards
from tenfoot.rules import hazards, movement
from tenfoot.rules.play import Play

PACES: tuple[Pace, ...] = ("cautious", "hurried", "running")


class Steady(Frozen, frozen=True, omit_defaults=False):
    """The same moves every round. `minutes` leaves out the stay."""

    moves: int
    pace: Pace
    minutes: float
    mean_patrols: float
    spots_trap: float


class PolicyRow(Frozen, frozen=True, omit_defaults=False, gc=False):
    """With so far to go, `moves[n]` is the best number of moves at threat n."""

    feet_left: float
    moves: list[int]


class BestPace(Frozen, frozen=True, omit_defaults=False):
    """`route` is how the best pace goes while the dice add no threat, and `policy` what to do when they do.

    `spots_trap` is the chance, at each pace, that the first in line spots a trap of `trap_dc` on the path.
    """

    feet: float
    stay: float
    mean_patrols: float
    advice: str
    route: list[Part]
    trap_dc: int
    spots_trap: dict[Pace, float]
    steady: list[Steady]
    policy: list[PolicyRow]
    assumptions: list[str]


def pace(
    location: Location,
    party: Party,
    feet: float,
    stay: float = 0,
    *,
    never: Collection[str | int] = (),
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
) -> BestPace:
    """The best way to cover `feet` and then `stay` so many minutes.

    `never` rules out paces, by name or by their number of moves.
    """
    if not 0 <= feet <= MAX_FEET:
        raise Refused(f"Give a distance from 0 to {MAX_FEET:,} ft.")
    game = starting_game(without_hazards(location), party, threat, rules, levers)
    if why := no_pace_to_find(location, game.setting.rules.movement):
        raise Refused(why)
    play = Play(game.setting, game.state).scratch()
    move_feet, cautious_feet = movement.strides(play, play.group())
    paces = {
        moves: movement.pace_of(play, moves * move_feet, moves, cautious_feet)
        for moves in range(1, play.rules.movement.max_moves + 1)
    }
    allowed = _allowed(paces, never)
    solver = PaceSolver(game, movement.moves_for(feet, move_feet), rounds_in(stay, location), max(paces))
    traps = [
        each for each in layout_of(location).hazards.values() if each.kind == "trap" and each.on == "path"
    ]
    trap = Hazard("trap", dc=hazards.dc_of(traps[0]) if traps else hazards.USUAL_DC)
    spots = {name: _spots(play, trap, name) for name in dict.fromkeys(paces.values())}

    steady: list[Steady] = []
    for moves in sorted({1, allowed[0], allowed[-1], max(paces)}):
        rounds, patrols = solver.steadily(moves)
        name = paces[min(moves, solver.moves) or 1]
        steady.append(Steady(moves, name, rounds * location.round_seconds / 60, patrols, spots[name]))
    mean_patrols = solver.solve(allowed)

    start = game.site.threat
    tabled = solver.policy(start + TABLED_THREATS)

    def route_from(threat: int) -> list[Part]:
        route, left = [], feet
        for moves, rounds_alike in groupby(solver.quiet_route(threat)):
            route.append(Part(moves, paces[moves], min(left, moves * move_feet * len(list(rounds_alike)))))
            left -= route[-1].feet
        return route

    route, first_moves = route_from(start), tabled[-1] if tabled else []
    differs = [threat for threat in range(start, len(first_moves)) if first_moves[threat] != route[0].moves]
    return BestPace(
        feet,
        stay,
        mean_patrols,
        advise(location, route, (differs[0], route_from(differs[0])) if differs else None),
        route,
        hazards.dc_of(trap),
        spots,
        steady,
        [PolicyRow(feet - done * move_feet, moves) for done, moves in enumerate(reversed(tabled))],
        [
            *ASSUMED,
            "The pace is chosen after each threat step. Patrols are counted until the stay is over.",
            "A torch is always lit, nobody scouts, and no trap is sprung.",
            *house_rules_on(game),
        ],
    )


def no_pace_to_find(location: Location, rules: Movement) -> str:
    """Why the moves cannot be chosen round by round, and what to ask instead."""
    if is_journey(location):
        return (
            f"{location.name} is a journey, with set paces and a camp each night. "
            "`odds --explore` gives the time and the odds at each pace."
        )
    if not rules.has_paces:
        return (
            f"There is only one pace in {location.game_name if location.game else location.name}. "
            'For what a walk brings, try `odds --plan "walk 600 ft"`.'
        )
    return ""


def _allowed(paces: dict[int, Pace], never: Collection[str | int]) -> list[int]:
    for each in never:
        if isinstance(each, str) and each not in PACES:
            raise Refused(unknown("pace", each, PACES))
    if allowed := [moves for moves, name in paces.items() if moves not in never and name not in never]:
        return allowed
    raise Refused("That rules out every pace. Leave them one.")


def _spots(play: Play, trap: Hazard, at: Pace) -> float:
    def walk_into_it(play: Play, _: int) -> None:
        play.site.hazards, play.site.made_up = {}, {"trap": trap}
        hazards.come_upon(play, "trap", play.group(), at)
        if play.hazard_state("trap").status == "set":
            play.note(Noted("spotted"))

    return sum(chance for branch, chance in explore(play, walk_into_it, ["spotted"]).items() if branch.brings)
