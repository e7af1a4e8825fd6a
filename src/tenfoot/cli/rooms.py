"""Rooms from a terminal: going to them, reading them, and what is found there."""

from typing import Any

import click
from msgspec.structs import asdict, replace

from tenfoot.cli import orders, parameters
from tenfoot.cli.building import given, overrules, plays
from tenfoot.cli.places import PLACE, point_or_name
from tenfoot.cli.room_text import show_key, show_room
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, say_table
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.game import Game
from tenfoot.model.orders import March, Orders
from tenfoot.model.problems import within_limits
from tenfoot.model.units import parse_duration
from tenfoot.rules.play import Play
from tenfoot.views.wording import distance


@click.command(context_settings=parameters.SIGNED)
@click.argument("place", nargs=-1, required=True, type=PLACE)
@orders.march_options
@click.option(
    "--group", default="", type=parameters.GROUP, help="Which group goes. The others keep their orders."
)
@orders.role_and_task_options
@click.option("--then-threat", is_flag=True, help="Go on to the next round’s threat step.")
@click.option("--preview", is_flag=True, help="Show the way and its cost, and change nothing.")
@click.pass_obj
def go(session: Session, /, place: tuple[str, ...], group: str, preview: bool, **options: Any) -> None:
    """Head for a room, for one round.

    Give its number or name. A door, another level, another group or a point on the map will do too.
    They take the free move unless told. The order stands, so `continue` takes them the rest of the way.

    \b
      tenfoot go 2
      tenfoot go pillared hall --cautious --scout Wren
      tenfoot go sanctum door --moves 3 --do Odo:listen
      tenfoot go 115,50 --preview
    """
    expedition = session.open()
    game, where = expedition.game, point_or_name(place)
    layout = Play(game.setting, game.state).layout
    if not (layout.rooms or layout.plan):
        raise Refused(f"{game.location.name} has no rooms and no map, so there is nowhere to go. Use `turn`.")
    rest = {name: options.pop(name) for name in ("actions", "reckless", "then_threat")}
    rest |= {role: parameters.names(options.pop(role), game) for role in ("scout", "watch")}
    rest["do"] = orders.read_tasks(options.pop("do"), game)
    options["to" if isinstance(where, str) else "point"] = where
    march = orders.read_march(**options)
    turn = within_limits(replace(_with_the_others(game, group, march), **rest))
    if preview:
        from tenfoot.cli.preview import show

        show(session, turn)
    else:
        session.do(turn)
    if not session.json and not expedition.game.pending:
        _show_ways(expedition.game, turn if preview else expedition.game.state.orders, preview)


go.params = [parameter for parameter in go.params if parameter.name != "to"]


def _with_the_others(game: Game, group: str, march: March) -> commands.Turn:
    play, standing = Play(game.setting, game.state), game.state.orders
    first = March(**{field: getattr(standing, field) for field in March.__struct_fields__})
    marches = {play.group(): first, **standing.groups, play.group(group): march}
    return commands.Turn(**asdict(marches.pop(play.group())), groups=marches)


_ONWARD = {
    None: "`continue` takes them on.",
    "lock": "To get through, `go` again with `--do NAME:pick-lock`.",
    "stuck-door": "To get through, `go` again with `--do NAME:force-door`.",
}


def _show_ways(game: Game, ordered: Orders, preview: bool) -> None:
    if not any(march.to or march.point for march in (ordered, *ordered.groups.values())):
        return
    from tenfoot.views.routes import routes

    for route in routes(game, ordered):
        who = f"{route.group}: " if len(game.state.groups) > 1 else ""
        if not preview:
            say(
                f"{who}{distance(route.feet, game.location.words)} to go. {_ONWARD[route.barred_by]}", "quiet"
            )
            continue
        if route.whole_text:
            say(f"{who}{route.whole_text}.")
        if route.on_the_way:
            say(f"{who}On the way: {'; '.join(route.on_the_way)}.", "secret", wrap=True)


@click.command()
@click.argument("name", nargs=-1, type=PLACE)
@click.option("--all", "every", is_flag=True, help="List every room of this level.")
@click.option("--show", is_flag=True, help="Give players its read-aloud text now.")
@click.option("--rename", metavar="NAME", help="A new name, for you.")
@click.option("--known-as", metavar="NAME", help="What players call it.")
@click.option("--say", "aloud", metavar="TEXT", help="New read-aloud text.")
@click.option("--note", metavar="TEXT", help="A new note, for you.")
@click.pass_obj
def room(session: Session, /, name: tuple[str, ...], every: bool, show: bool, **words: str | None) -> None:
    """Read a room: its text, occupants, treasure and exits.

    With no number or name, it is the one that the party is in.

    \b
      tenfoot room
      tenfoot room 4
      tenfoot room --all
      tenfoot room 4 --known-as "The flooded room"
    """
    expedition, which = session.open(), parameters.phrase(name)
    changes = given(name=words["rename"], known_as=words["known_as"], say=words["aloud"], note=words["note"])
    if sum(map(bool, (every, show, changes))) > 1:
        raise click.UsageError("List the rooms, show one, or write in one: one at a time.")
    if show or changes:
        session.do(commands.ShowRoom(which) if show else commands.WriteRoom(which, **changes))
    elif session.json:
        say_json(expedition.rooms() if every else expedition.room(which))
    elif every:
        show_key(expedition.rooms())
    else:
        show_room(expedition.room(which))


@click.command()
@click.argument("what", nargs=-1)
@click.option("--group", default="", type=parameters.GROUP, help="Which group, in a split party.")
@plays
def take(what: tuple[str, ...], group: str) -> commands.Take:
    """Take treasure that has been found: all of it, or what you name.

    It goes into the party’s haul, and its supplies into stock. No time passes.
    """
    return commands.Take(parameters.phrase(what), group)


@click.group(invoke_without_command=True)
@click.pass_context
def haul(context: click.Context) -> None:
    """List what the party has taken, or change it.

    \b
      tenfoot haul
      tenfoot haul add A bronze horn
      tenfoot haul find silver ring
    """
    if context.invoked_subcommand:
        return
    session = context.ensure_object(Session)
    status = session.open().status()
    if session.json:
        say_json(status)
    elif status.haul:
        say_table([("Haul", "Note"), *((loot.name, loot.note) for loot in status.haul)])
    else:
        say("The party has taken nothing yet.")


_what = click.argument("what", nargs=-1, required=True)


@haul.command()
@_what
@overrules
def add(what: tuple[str, ...]) -> commands.ChangeHaul:
    """Add something that is in no room’s entry."""
    return commands.ChangeHaul(parameters.phrase(what))


@haul.command()
@_what
@overrules
def remove(what: tuple[str, ...]) -> commands.ChangeHaul:
    """Something is spent, sold or lost."""
    return commands.ChangeHaul(parameters.phrase(what), remove=True)


@haul.command()
@_what
@click.option("--room", default="", type=PLACE, help="Else the one that the party is in.")
@click.option("--not-found", is_flag=True, help="Put it back, unfound.")
@overrules
def find(what: tuple[str, ...], room: str, not_found: bool) -> commands.SetTreasure:
    """Say that the party finds a room’s treasure, with no search."""
    return commands.SetTreasure(parameters.phrase(what), not not_found, room)


@click.command()
@click.argument("name", nargs=-1)
@click.pass_obj
def table(session: Session, name: tuple[str, ...]) -> None:
    """Roll on one of the location’s tables, or list them."""
    if name:
        session.do(commands.RollTable(parameters.phrase(name)))
    elif session.json:
        say_json(session.open().status())
    else:
        say(", ".join(session.open().game.location.tables) or "This location has no tables.", wrap=True)


@click.command()
@click.argument("duration", nargs=-1, required=True)
@plays
def away(duration: tuple[str, ...]) -> commands.Away:
    """Spend time in town, and come back at the first room.

    Lights are put out, timers end, patrols disperse and threat returns to its start.
    What was found, opened, taken and killed stays so.

    \b
      tenfoot away 3 days
    """
    return commands.Away(parse_duration(parameters.phrase(duration)))


@click.command()
@click.option("--no", "decline", is_flag=True, help="Turn the offer down.")
@overrules
def restock(decline: bool) -> commands.Restock:
    """Bring torches and other stock back up to what the party set out with."""
    return commands.Restock(decline)
