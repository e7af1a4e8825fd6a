"""The game that odds start from, and what they take for granted."""

from collections.abc import Iterable
from contextlib import suppress
from math import ceil

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.game import Game
from tenfoot.model.house_rules import Patch
from tenfoot.model.location import Location
from tenfoot.model.orders import Do, March, Orders
from tenfoot.model.party import Party
from tenfoot.rules import engine, lights
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import sight_of
from tenfoot.rules.turn import plan_turn

ASSUMED = (
    "Nobody fights or springs a trap, and the party keeps to its orders whatever comes.",
    "A combined group counts as the patrols in it.",
)


def setting_out(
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
        game = off_the_map(settled(location))
    elif party is None:
        raise Refused("The odds of a location depend on who goes in. Give a party.")
    else:
        game, _ = engine.begin(location, party)
        torch = commands.Light(game.setting.party[0].name, from_stock=False)
        lights.light(Play(game.setting, game.state), torch)
    for change in changes:
        game, _ = engine.decide(game, change)
    return game


def settled(game: Game) -> Game:
    """A step that is waiting for dice has not happened yet."""
    return Game(game.setting, game.pending.before) if game.pending else game


def off_the_map(game: Game) -> Game:
    """The odds follow no map. Each character keeps the light that they see by, and each group its moves."""
    play = Play(game.setting, game.state).scratch()
    if play.chart:
        with suppress(Refused):
            play.state.orders = as_moves(game, game.state.orders)
        for character in play.party:
            play.state.members[character.name].sight = sight_of(play, character).level
    return Game(replace(game.setting, charts={}), play.state)


def as_moves(game: Game, orders: Orders) -> Orders:
    """The orders with each march as the moves that it takes, and each room to be searched as its area."""
    plan = plan_turn(Play(game.setting, game.state).scratch(), orders)
    tasks = [
        Do(work.who.name, work.key, work.target, work.area, work.task.seconds if work.timed_by_dm else None)
        for work in plan.short + plan.long
    ]
    return Orders(
        groups={leg.group: March(moves=leg.moves) for leg in plan.legs},
        scout=orders.scout,
        watch=orders.watch,
        do=tuple(tasks),
        actions=orders.actions,
        reckless=orders.reckless,
    )


def rounds_in(minutes: float, location: Location) -> int:
    """A round that has begun is played out."""
    if not 0 <= minutes < 1e9:
        raise Refused(f"Give a number of minutes from 0 up, not {minutes}.")
    return ceil(minutes * 60 / location.round_seconds)


def minute_after(rounds: int, location: Location) -> float:
    minutes, seconds = divmod(rounds * location.round_seconds, 60)
    return minutes + seconds / 60 if seconds else minutes


def house_rules_on(game: Game) -> list[str]:
    """The levers that bear on threat, in words."""
    rules, said = game.setting.rules, []
    if game.site.safe:
        said.append("They start in a safe place, which has no threat steps.")
    if rules.garrison is not None:
        said.append(f"The garrison is {rules.garrison}, and nobody who leaves it goes back.")
    if rules.movement.free_moves != 1:
        said.append(f"{rules.movement.free_moves} moves are free.")
    if rules.long_task_step_every:
        said.append(f"A long task has one threat step in {rules.long_task_step_every / 60:g} minutes.")
    if rules.cooling.in_safe_place:
        said.append(f"In a safe place, threat falls by 1 in {rules.cooling.in_safe_place / 60:g} minutes.")
    return said
