"""What a whole level costs a party that walks to every room that it can reach, and searches each.

On a journey it is what the way to the last place costs.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from math import ceil
from typing import Literal

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.ground.base import Hop
from tenfoot.ground.keyed import KeyedGround
from tenfoot.model import commands
from tenfoot.model.base import Frozen
from tenfoot.model.contents import USUAL_EXIT_FEET, Room
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.journeys import is_journey
from tenfoot.model.layout import Layout, layout_of
from tenfoot.model.location import Location
from tenfoot.model.orders import Do, Orders
from tenfoot.model.party import Party
from tenfoot.model.procedures import rules_of_the_game
from tenfoot.model.state import Group
from tenfoot.model.units import SLACK
from tenfoot.odds import curves
from tenfoot.odds.chain import ForwardPass, MarkovChain
from tenfoot.odds.kernels import CREATURES, EVERYTHING, PATROLS
from tenfoot.odds.labels import Labels
from tenfoot.odds.limits import NotExact, TooMuchWork
from tenfoot.odds.plans import Stage, moves_a_round, rounds_of, stretches
from tenfoot.odds.sampling import SampledRuns
from tenfoot.odds.schedule import DryRun, Round, fixed_schedule, period
from tenfoot.odds.start import ASSUMED, house_rules_on, minute_after, starting_game
from tenfoot.rules import engine, journeys, movement
from tenfoot.rules.play import Play

MOST_ROUNDS = 200_000
SEARCH = "search-room"

Means = tuple[float, float, float]
"""Of threat, patrols and creatures."""


class Exploration(Frozen, frozen=True, omit_defaults=False):
    """`minutes` is game time, and `torches` how many it burns, one at a time. The means are at its end."""

    location: str
    rooms: int
    unreached: int
    feet: float
    minutes: float
    torches: int
    mean_threat: float
    mean_patrols: float
    mean_creatures: float
    assumptions: list[str]
    method: Literal["exact", "simulation"]
    runs: int | None


def explore(
    location: Location,
    party: Party,
    moves: int | None = None,
    *,
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
) -> Exploration:
    """They make so many `moves` a round between rooms, and all search each room together.

    On a journey they march at the pace that has so many, and camp. Unless told, they make the moves that
    their game, or the road, gives free.
    """
    if is_journey(location):
        return _travel(starting_game(_open_road(location), party, threat, rules, levers), moves)
    moves = rules_of_the_game(location).movement.free_moves or 1 if moves is None else moves
    layout = layout_of(location, location.map)
    if not layout.rooms:
        raise Refused(f"{location.name} has no rooms to explore. Give it a key, or ask for so many minutes.")
    if moves < 1:
        raise Refused("To reach the rooms they need at least 1 move a round.")
    open_ground = replace(location, rooms=(), hazards={}, map=None, picture=None, linked={})
    game = starting_game(open_ground, party, threat, rules, levers)
    game, _ = engine.decide(game, commands.SetLightTime(None))
    tour = list(_tour(game, layout))
    plan = list(_plan(game, tour, moves))
    assumed = [
        f"They make {moves_a_round(moves, location)}, always to the nearest new room, and all search it.",
        "They keep a torch lit, find every secret door, and lose no time on locks, traps or occupants.",
        *["Other levels are not counted."] * bool(layout.stairs),
    ]
    found = _exploration(game, plan, sum(feet for feet, _ in tour), len(tour), assumed)
    torch = game.setting.rules.lights["torch"].lasts
    torches = ceil(found.minutes * 60 / torch - SLACK) if torch else 1
    return replace(found, unreached=len(layout.rooms) - len(tour), torches=torches)


def _exploration(
    game: Game, plan: Sequence[Stage], feet: float, rooms: int, assumed: list[str]
) -> Exploration:
    rounds, means, runs, cause = _figures(game, plan)
    how = [f"These figures are by simulation, over {runs:,} runs, because {cause}."] if runs else []
    return Exploration(
        game.location.name,
        rooms,
        0,
        feet,
        minute_after(rounds, game.location),
        0,
        float(means[0]),
        float(means[1]),
        float(means[2]),
        [*how, *assumed, *ASSUMED, *house_rules_on(game)],
        "simulation" if runs else "exact",
        runs,
    )


def _open_road(location: Location) -> Location:
    """With nobody and nothing in the way, and no way on from it."""

    def cleared(place: Room) -> Room:
        legs = tuple(replace(leg, door=None, trap=None) for leg in place.exits if not leg.location)
        return replace(place, exits=legs, occupants=(), treasure=())

    return replace(location, rooms=tuple(map(cleared, location.rooms)), hazards={}, linked={})


def _travel(game: Game, moves: int | None) -> Exploration:
    game, _ = engine.decide(game, commands.SetLightTime(None))
    play = Play(game.setting, game.state)
    paces = play.rules.movement.paces
    pace = journeys.usual_pace(play) if moves is None else movement.pace_name(play, Orders(moves=moves))
    if not pace:
        choices = ", ".join(f"{count} ({name})" for name, count in paces.items())
        raise Refused(f"{play.location.name} is a journey, so its moves are a pace. Choose from: {choices}.")
    if not (route := journeys.way_ahead(play)):
        raise Refused(f"No way leads from the first place of {play.location.name} to its last. Add an exit.")
    to = journeys.heading(play)
    plan = [
        Stage(orders, seconds / 60)
        for day in journeys.each_day(play, route, pace)
        for orders, seconds in zip((Orders(to=to, pace=pace), Orders()), day, strict=True)
        if seconds
    ]
    assumed = [
        f"They make for {play.layout.name_of(to)} at a {pace} pace, with a camp after each day’s march.",
        "They lose no time at any place, and other locations are not counted.",
    ]
    return _exploration(game, plan, route.path.feet, len(route.hops) + 1, assumed)


def _tour(game: Game, layout: Layout) -> Iterator[tuple[float, float]]:
    """The feet of movement to each room in turn, and its area. A map's exits have their true lengths."""
    play = Play(game.setting, game.state)
    play.layout = layout
    ground, mapped = KeyedGround(play), layout.plan.rooms if layout.plan else {}
    left = dict(layout.rooms)
    room, feet = next(iter(left)), 0.0
    while True:
        written = left.pop(room)
        yield feet, mapped[room].area if room in mapped and not written.size else written.area
        if found := _next_room(ground, room, left):
            room, feet = found[0], sum(hop.passage.feet * (1 + hop.passage.difficult) for hop in found[1])
        elif left and not layout.has_exits:
            room, feet = next(iter(left)), USUAL_EXIT_FEET
        else:
            return


def _next_room(ground: KeyedGround, room: str, left: Container[str]) -> tuple[str, list[Hop]] | None:
    """The nearest new one. A way with no return is kept until nothing else is left on this side of it."""

    def reached_from(start: str) -> Iterator[tuple[str, list[Hop]]]:
        return ground.spread(Group(place=start), lambda way: True)

    last_resort = None
    for key, hops in reached_from(room):
        if key in left:
            two_way = not any(hop.passage.one_way for hop in hops)
            if two_way or (last_resort is None and any(back == room for back, _ in reached_from(key))):
                return key, hops
            last_resort = last_resort or (key, hops)
    return last_resort


def _plan(game: Game, tour: Iterable[tuple[float, float]], moves: int) -> Iterator[Stage]:
    """Distances go up to whole moves and areas to whole rounds, as in play, so that many stages are alike."""
    play = Play(game.setting, game.state)
    task, stride = play.rules.tasks[SEARCH], movement.strides(play, play.group())[0]
    a_round = (task.area or 0) * len(play.party) * play.location.round_seconds / task.seconds
    for feet, area in tour:
        if feet:
            yield Stage(Orders(moves=moves), feet=movement.moves_for(feet, stride) * stride)
        covered = ceil(area / a_round - SLACK) * a_round - SLACK if area and a_round else None
        yield Stage(Orders(do=(Do("all", SEARCH, area=covered),)))


def _figures(game: Game, plan: Sequence[Stage]) -> tuple[int, Means, int | None, str]:
    """The rounds and the means. By simulation, also of how many runs, and why."""
    try:
        rounds, chain = fixed_schedule(game, lambda dry: _rounds(dry, plan, period(game))), MarkovChain(game)
        try:
            return len(rounds), _exact(chain, game, rounds), None, ""
        except TooMuchWork as why:
            runs = SampledRuns(chain, game, rounds, ())
            for _ in runs.play():
                pass
            means = runs.threat.mean(), runs.patrols.mean(), runs.creatures.mean()
            return len(rounds), means, runs.runs, why.cause
    except NotExact as why:
        found = curves.estimated(why, game, plan, Labels(game.location), ())
        patrols, creatures = found.means[-1]
        return len(found.means), (found.threats[-1][0], patrols, creatures), found.runs, found.cause


def _exact(chain: MarkovChain, game: Game, rounds: Sequence[Round]) -> Means:
    forward = ForwardPass(chain, game, (EVERYTHING,))
    chances = forward.finish(rounds)
    threats = forward.layout.states(chances)[0].sum(axis=0)
    return sum(level * chance for level, chance in enumerate(threats)), chances[PATROLS], chances[CREATURES]


def _rounds(dry_run: DryRun, plan: Sequence[Stage], cycle: int) -> list[Round]:
    """With a light that lasts, a stage goes the same way each time that it starts alike in the cycle."""
    every_round = all(step.every == 1 for step in dry_run.steps)
    known: dict[tuple[object, ...], list[Round]] = {}
    rounds: list[Round] = []
    for stage in plan:
        key = stage.feet, stage.orders.do, 0 if every_round else len(rounds) % cycle
        if stage.minutes is not None:  # No two days on the road cover the same ground.
            key = None, (), -1 - len(rounds)
        if key not in known:
            dry_run.site.rounds = len(rounds)
            known[key] = rounds_of(stretches(dry_run, [stage]))
        rounds += known[key]
        if len(rounds) > MOST_ROUNDS:
            raise Refused(f"Exploring it takes over {MOST_ROUNDS:,} rounds. Check its distances and sizes.")
    return rounds
