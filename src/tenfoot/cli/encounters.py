"""Patrols, and the three ways to meet one: talk, hide or fight."""

from typing import Any, Literal

import click

from tenfoot.cli import orders, parameters
from tenfoot.cli.building import game, overrules, plays
from tenfoot.errors import Refused
from tenfoot.model import commands

Which = int | Literal["all"] | None


def _number_or_all(text: str) -> Which:
    if text.lower() == "all":
        return "all"
    if text.isdecimal() and len(text) < 10:
        return int(text)
    raise Refused(f"“{text[:60]}” is not a patrol. Give its number, which `status` shows, or `all`.")


_which = click.argument(
    "which", type=parameters.Parameter("patrol", _number_or_all), required=False, metavar="[N|all]"
)
_whose = click.option("--patrol", type=int, metavar="N", help="Whose they were, where several fight.")
_patrol = click.option("--patrol", type=int, metavar="N", help="Which one. The nearest unless told.")


@click.group()
def patrol() -> None:
    """Add, hold, move, reveal or dismiss patrols.

    Name a patrol by its number, or say `all`. With neither, it is the nearest.

    \b
      tenfoot patrol add
      tenfoot patrol add ghoul --number 1d4 --feet 90
      tenfoot patrol hold all
      tenfoot patrol edit 2 --feet 10
    """


@patrol.command()
@click.argument("kind", default="")
@click.option("--number", metavar="DICE", help="How many.")
@click.option("--feet", type=parameters.FEET, help="How far off.")
@click.option("--direction", default="")
@click.option(
    "--group", type=parameters.GROUP, default="", help="Which group it comes for, in a split party."
)
@plays
def add(**patrol: Any) -> commands.AddPatrol:
    """Bring a patrol, or reinforcements. What is left out is rolled."""
    return commands.AddPatrol(**patrol)


def _change(name: str, summary: str, **change: Any) -> None:
    @patrol.command(name, help=summary)
    @_which
    @overrules
    def changed(which: Which) -> commands.ChangePatrol:
        return commands.ChangePatrol(which, **change)


_change("hold", "Keep it where it is.", held=True)
_change("release", "Let it close in again.", held=False)
_change("reveal", "Let the players know of it.", seen=True)
_change("conceal", "Take it off the players’ screen.", seen=False)


@patrol.command()
@_which
@click.option("--feet", type=parameters.FEET, help="How far off it is.")
@click.option("--direction", default="")
@click.option("--count", type=int, metavar="N", help="How many are standing.")
@click.option("--fleeing/--not-fleeing", default=None)
@overrules
def edit(which: Which, **change: Any) -> commands.ChangePatrol:
    """Move it, or change its number."""
    if all(value in (None, "") for value in change.values()):
        raise click.UsageError("Say what changes: --feet, --direction, --count or --fleeing.")
    return commands.ChangePatrol(which, **change)


@patrol.command()
@_which
@overrules
def dismiss(which: Which) -> commands.DismissPatrol:
    """Take it out of the game."""
    return commands.DismissPatrol(which)


@patrol.command("no-help")
@overrules
def no_help() -> commands.DismissPatrol:
    """Turn down the offer of reinforcements."""
    return commands.DismissPatrol(help=True)


@click.command()
@click.argument("name", type=parameters.CHARACTER, default="")
@click.option("--skill", type=parameters.SKILL, default="deception", show_default=True)
@click.option("--dc", type=int, metavar="N")
@click.option("--convinced/--not-convinced", default=None, help="Settle it with no roll.")
@_patrol
@plays
def talk(name: str, skill: str, dc: int | None, convinced: bool | None, patrol: int | None) -> commands.Talk:
    """Try to convince a patrol that the party belongs here.

    With no name, the best talker speaks.
    """
    return commands.Talk(patrol, name, parameters.skill(skill, game()), dc, convinced)


@click.command()
@click.option("--dc", type=int, metavar="N")
@click.option("--group", type=parameters.GROUP, default="", help="Who hides, in a split party.")
@_patrol
@plays
def hide(**how: Any) -> commands.Hide:
    """Make a group check, Stealth in 5e, to let a patrol pass."""
    return commands.Hide(**how)


@click.group()
def fight() -> None:
    """Keep a fight’s time, initiative, noise and fallen.

    \b
      tenfoot fight start
      tenfoot fight round --down 2
      tenfoot fight round --quiet
      tenfoot fight end
    """


@fight.command()
@_patrol
@click.option("--no-patrol", is_flag=True, help="The foes are your own.")
@plays
def start(patrol: int | None, no_patrol: bool) -> commands.FightStart:
    """Roll initiative against the nearest patrol, or with none."""
    return commands.FightStart(patrol, no_patrol)


@fight.command("round")
@click.option("--quiet", is_flag=True, help="The party contains the noise.")
@click.option("--down", type=int, default=0, metavar="N", help="So many more fell this round.")
@_whose
@orders.task_option
@plays
def combat_round(quiet: bool, down: int, patrol: int | None, do: tuple[str, ...]) -> commands.FightRound:
    """Play one combat round: 6 seconds in 5e."""
    return commands.FightRound(quiet, down, orders.read_tasks(do, game()), patrol)


@fight.command()
@click.argument("count", type=int, default=1)
@_whose
@overrules
def down(count: int, patrol: int | None) -> commands.FightDown:
    """Count fallen foes, with no time passing."""
    return commands.FightDown(count, patrol)


@fight.command(context_settings=parameters.SIGNED)
@click.argument("name", type=parameters.CHARACTER)
@click.argument("total", type=int)
@overrules
def initiative(name: str, total: int) -> commands.SetInitiative:
    """Set a character’s initiative, or as `DM` the foes’."""
    return commands.SetInitiative(name, total)


@fight.command()
@click.option("--keep", is_flag=True, help="Leave the patrol’s survivors in the game.")
@click.option("--fought/--not-fought", default=None, help="Say whether the round under way counts.")
@click.option("--quiet", is_flag=True, help="It counts, but the party contained the noise.")
@plays
def end(keep: bool, fought: bool | None, quiet: bool) -> commands.FightEnd:
    """End the fight, and remove its patrol.

    If anything has happened since the last `fight round`, such as `fight down`, that round counts too.
    """
    return commands.FightEnd(keep, fought, quiet)
