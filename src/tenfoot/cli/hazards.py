"""Traps, ambushes, doors, locks and landmarks: from the location, or made up on the spot."""

from typing import Any, get_args

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import given, overrules, plays, session
from tenfoot.cli.terminal import say, say_json, say_table
from tenfoot.model import commands
from tenfoot.model.base import Pace
from tenfoot.model.contents import Hazard, HazardKind
from tenfoot.model.state import HazardStatus

_name = click.argument("name", type=parameters.HAZARD, nargs=-1, required=True)
_group = click.option("--group", type=parameters.GROUP, default="", help="Which group, in a split party.")


@click.group(invoke_without_command=True)
@click.pass_context
def hazard(context: click.Context) -> None:
    """List hazards, make one up, or have the party reach one.

    \b
      tenfoot hazard
      tenfoot hazard add Tripwire --dc 13 --ahead 40
      tenfoot hazard add "Iron door" --kind lock --dc 15
      tenfoot hazard meet covered pit
    """
    if context.invoked_subcommand:
        return
    from tenfoot.views.reference_location import hazard_dcs

    expedition = session().open()
    status = expedition.status()
    in_rooms = (each for card in expedition.rooms() for each in card.hazards)
    every = {each.key: each for each in (*in_rooms, *status.hazards)}.values()
    if session().json:
        say_json(status)
    elif every:
        rows = [
            (
                each.name,
                each.kind,
                "here" if each.here else each.place,
                hazard_dcs(each.hazard, expedition.game.setting.rules.checks),
                f"{each.status}, {'found' if each.known else 'not found'}",
            )
            for each in every
        ]
        say_table([("Hazard", "Kind", "Where", "DCs" * status.game.dcs, "Now"), *rows])
    else:
        say("There are no hazards here. Make one up with `hazard add`.")


@hazard.command()
@_name
@click.option("--kind", type=parameters.words(*get_args(HazardKind)), help="A trap unless told.")
@click.option("--dc", type=int, metavar="N", help="To notice it, or to open a lock or stuck door.")
@click.option("--avoid-dc", type=int, metavar="N", help="The Dexterity check not to spring it.")
@click.option("--disable-dc", type=int, metavar="N")
@click.option("--force-dc", type=int, metavar="N")
@click.option("--ahead", type=parameters.FEET, default=0, help="How far ahead of the party it is.")
@click.option("--where", metavar="PLACE", help="A place instead, or the lock or door that it guards.")
@click.option("--on", type=parameters.words("path", "door", "lid"), help="What sets a trap off.")
@click.option("--on-search", type=parameters.words("dexterity", "springs", "safe"), help="In a quick search.")
@click.option("--say", help="To read out when it is sprung.")
@click.option("--note", help="For the DM.")
@click.option("--threat", type=int, metavar="N", help="What springing it adds.")
@click.option("--creature", help="What lies in ambush.")
@click.option("--number", metavar="DICE", help="How many of them.")
@_group
@overrules
def add(name: tuple[str, ...], ahead: float, group: str, **fields: Any) -> commands.AddHazard:
    """Make a hazard up."""
    return commands.AddHazard(Hazard(parameters.phrase(name), **given(**fields)), ahead, group)


@hazard.command()
@_name
@click.option("--pace", type=parameters.words(*get_args(Pace)), help="Their last pace unless told.")
@_group
@plays
def meet(name: tuple[str, ...], group: str, pace: Pace | None) -> commands.MeetHazard:
    """The party reaches it now, in its present roles."""
    return commands.MeetHazard(parameters.phrase(name), group, pace)


@hazard.command("set")
@_name
@click.option("--status", type=parameters.words(*get_args(HazardStatus)))
@click.option("--found/--not-found", default=None, help="Whether the party knows of it.")
@overrules
def overrule(name: tuple[str, ...], status: HazardStatus | None, found: bool | None) -> commands.SetHazard:
    """Say how it stands."""
    if status is None and found is None:
        raise click.UsageError("Say what changes: --status, --found or --not-found.")
    return commands.SetHazard(parameters.phrase(name), status, found)
