"""The game that odds start from, and what they take for granted."""

from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.rules import engine, lights
from tenfoot.rules.play import Play

ASSUMED = (
    "Nobody fights, and the party keeps to its orders whatever comes.",
    "A combined group counts as the patrols in it.",
)


def starting_game(
    location: Location | Game,
    party: Party | None = None,
    threat: int | None = None,
    rules: Patch | None = None,
    levers: Iterable[str] = (),
    safe: bool | None = None,
) -> Game:
    """A game under way, or a new one with a torch lit, with the DM's what-ifs laid over it."""
    changes: list[commands.Move] = [commands.SetLever(lever) for lever in levers]
    if rules:
        changes.append(commands.SetRules(rules))
    if threat is not None:
        changes.append(commands.SetThreat(threat))
    if safe is not None:
        changes.append(commands.SetSafe(safe))
    if isinstance(location, Game):
        game = settled(location)
        if game.state.fight:
            changes[:0] = commands.SetDice("auto"), commands.FightEnd()
    elif party is None:
        raise Refused("The odds of a location depend on who goes in. Give a party.")
    else:
        game, _ = engine.begin(location, party)
        torch = commands.Light(
            game.setting.party[0].name, from_stock=bool(game.state.supplies.get("torches"))
        )
        lights.light(Play(game.setting, game.state), torch)
    for change in changes:
        game, _ = engine.decide(game, change)
    return game


def as_far_as(plan: object, location: Location | Game) -> Location | Game:
    """With no plan nobody leaves the first room, and reading the rest would double a forecast's time."""
    if plan is not None or isinstance(location, Game) or not location.rooms or location.map:
        return location
    met_anywhere = {key: hazard for key, hazard in location.hazards.items() if hazard.at_feet is not None}
    hazards = {key: replace(hazard, where="") for key, hazard in met_anywhere.items()}
    first = replace(location.rooms[0], exits=())
    bears_on_it = first.light or first.threat or first.occupants
    return replace(location, rooms=(first,) if bears_on_it else (), hazards=hazards, linked={})


def settled(game: Game) -> Game:
    """A step that is waiting for dice has not happened yet."""
    return Game(game.setting, game.pending.before) if game.pending else game


def without_hazards(location: Location) -> Location:
    """For weighing many paces or settings at once, which only the exact method can do."""
    return replace(location, hazards={})


def rounds_in(minutes: float, location: Location) -> int:
    """A round that has begun is played out."""
    if not 0 <= minutes < 1e9:
        raise Refused(f"Give a number of minutes from 0 up, not {minutes}.")
    return ceil(minutes * 60 / location.round_seconds)


def _in_minutes(seconds: int) -> float:
    """As a whole number where it is one."""
    return seconds // 60 + seconds % 60 / 60 if seconds % 60 else seconds // 60


def minutes_by_round(rounds: int, location: Location) -> list[float]:
    """The minute at which each ends."""
    a_round = location.round_seconds
    return list(map(_in_minutes, range(a_round, a_round * rounds + 1, a_round)))


def minute_after(rounds: int, location: Location) -> float:
    return _in_minutes(rounds * location.round_seconds)


def about_the_start(asked: Location | Game, game: Game) -> list[str]:
    """What is taken for granted of the light, and of any encounter under way."""
    said = ["Lights burn down. When a group’s last goes out, it lights another while the stock lasts."]
    if not isinstance(asked, Game):
        said.insert(0, "They go in with a torch lit.")
    elif settled(asked).state.fight:
        said.append("The fight ends now.")
    if game.site.patrols:
        said.append("Patrols that are about already are not counted.")
    return said + house_rules_on(game)


def house_rules_on(game: Game) -> list[str]:
    """The levers that bear on threat, in words."""
    rules, said = game.setting.rules, []
    if game.site.safe:
        said.append("Safe place is on, so there are no threat steps, wherever they go.")
    if rules.garrison is not None:
        said.append(f"The garrison is {rules.garrison}, and nobody who leaves it goes back.")
    if rules.movement.free_moves != 1 and rules.haste_threat and not rules.movement.an_hour:
        said.append(f"{rules.movement.free_moves} moves are free.")
    if rules.long_task_step_every:
        said.append(f"A long task has one threat step in {rules.long_task_step_every / 60:g} minutes.")
    if rules.cooling.in_safe_place:
        said.append(f"In a safe place, threat falls by 1 in {rules.cooling.in_safe_place / 60:g} minutes.")
    return said
