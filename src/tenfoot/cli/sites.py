"""Where the party is, and what it wants there."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import game, overrules, plays
from tenfoot.cli.locations import run_as
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.levels import name_of
from tenfoot.model.location import Goal


@click.group()
def goal() -> None:
    """Add, advance or complete the party’s goals.

    Part of a goal’s name will do. With none, it is the first that is not complete.

    \b
      tenfoot goal add Free the captives --step "Find the cells" --step "Get them out"
      tenfoot goal advance
      tenfoot goal complete captives
    """


@goal.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--step", "steps", multiple=True, help="One of its stages, in order.")
@overrules
def add(name: tuple[str, ...], steps: tuple[str, ...]) -> commands.AddGoal:
    """State a new goal."""
    return commands.AddGoal(Goal(parameters.phrase(name), steps))


def _change(action: Any, summary: str) -> None:
    @goal.command(action, help=summary)
    @click.argument("name", nargs=-1)
    @overrules
    def changed(name: tuple[str, ...]) -> commands.ChangeGoal:
        return commands.ChangeGoal(action, parameters.phrase(name))


_change("advance", "One more of its steps is done.")
_change("back", "One step is lost again.")
_change("complete", "The whole goal is reached.")
_change("remove", "Drop the goal.")


@click.command()
@click.argument("location", type=parameters.LOCATION)
@click.option("--map", "map_file", metavar="FILE", help="A map to play it on.")
@run_as
@plays
def enter(location: str, map_file: str | None, **run: Any) -> commands.Enter:
    """Walk into another location, or back into an earlier one.

    Lights, timers and the clock come along. Each location keeps its own threat.

    \b
      tenfoot enter rising-water
      tenfoot enter "The Orc Shrine"
    """
    from tenfoot.files import load_location

    if map_file or any(run.values()) or not _is_behind_them(location):
        return commands.Enter(load_location(location, map=map_file, **run))
    return commands.Enter(location)


def _is_behind_them(name: str) -> bool:
    """Whether it names a location in the game, and no file that may have been edited since."""
    from tenfoot.files import CONTENT, finding

    held = game().setting.locations
    with suppress(Refused):
        path = finding.find(name, "location")
        if Path(name).exists() or (finding.file_key(path) in held and not path.is_relative_to(CONTENT)):
            return False
    return any(slug(name) in (slug(name_of(held, key)), key.partition("@")[0]) for key in held)


@click.command()
@click.argument("location", type=parameters.LOCATION)
@run_as
@overrules
def revise(location: str, **run: Any) -> commands.Revise:
    """Apply an edited file to the present location.

    Threat, patrols and finds stay as they are, and one undo takes it back.
    """
    from tenfoot.files import load_location

    return commands.Revise(load_location(location, **run))
