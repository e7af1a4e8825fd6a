"""The DM's hand on the map, as the subcommands of `map`."""

import re
from collections.abc import Sequence
from typing import Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import given, overrules
from tenfoot.cli.places import PLACE, POINT, point_or_name
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.contents import Hazard
from tenfoot.model.map import Point, Shape

_place = click.argument("place", nargs=-1, required=True, type=PLACE)


def _point(word: str) -> Point:
    if isinstance(at := point_or_name([word]), str):
        raise Refused(f"“{word[:60]}” is not a point. Give feet east and south, such as 75,50.")
    return at


def _area(words: Sequence[str]) -> Shape | str:
    if len(words) == 2 and all(re.fullmatch(POINT, word) for word in words):
        (west, north), (east, south) = map(_point, words)
        return (((west, north), (east, north), (east, south), (west, south)),)
    if not isinstance(name := point_or_name(words), str):
        raise Refused("An area is a room, or two opposite corners such as 50,30 70,45.")
    return name


@click.command(context_settings=parameters.SIGNED)
@_place
@click.option("--group", default="", type=parameters.GROUP, help="Which group. Else the first.")
@click.option("--patrol", type=int, metavar="N", help="Place that patrol instead.")
@overrules
def place(place: Sequence[str], group: str, patrol: int | None) -> commands.Bookkeeping:
    """Put the party, or a patrol, in a room or at a point. No time passes."""
    where = point_or_name(place)
    return commands.PlaceGroup(where, group) if patrol is None else commands.PlacePatrol(where, patrol)


@click.command()
@_place
@click.option("--open/--shut", default=None, help="How it stands.")
@click.option("--secret/--not-secret", default=None, help="It passes for wall until it is found.")
@click.option("--locked/--unlocked", default=None)
@click.option("--stuck/--unstuck", default=None)
@click.option(
    "--kind", type=parameters.words("door", "portcullis", "window"), help="Light passes the last two."
)
@click.option("--dc", type=int, metavar="N", help="To find, pick or force it.")
@overrules
def door(place: Sequence[str], **changes: Any) -> commands.SetDoor:
    """Open or shut a door, or make it secret, locked or stuck."""
    return commands.SetDoor(parameters.phrase(place), **changes)


@click.command(context_settings=parameters.SIGNED)
@click.argument("name")
@_place
@click.option("--kind", type=parameters.words("trap", "ambush", "landmark", "unseen"), help="Else a trap.")
@click.option("--dc", type=int, metavar="N", help="To notice it.")
@click.option("--disable-dc", type=int, metavar="N")
@click.option("--threat", type=int, metavar="N", help="What springing it adds.")
@click.option("--say", help="To read aloud when it is sprung.")
@click.option("--note", help="For you alone.")
@click.option("--size", type=parameters.FEET, default=5.0, help="How wide its square of floor is.")
@overrules
def trap(name: str, place: Sequence[str], size: float, **facts: Any) -> commands.MarkHazard:
    """Add a trap: at a point, in a room, or on a door."""
    return commands.MarkHazard(Hazard(name, **given(**facts)), point_or_name(place), size)


@click.command(context_settings=parameters.SIGNED)
@click.argument("place", type=PLACE)
@click.argument("text", nargs=-1, required=True)
@overrules
def note(place: str, text: Sequence[str]) -> commands.MarkNote:
    """Pin a note to the map, for you alone."""
    return commands.MarkNote(parameters.phrase(text), point_or_name([place]))


@click.command(context_settings=parameters.SIGNED)
@_place
@overrules
def difficult(place: Sequence[str]) -> commands.MarkDifficult:
    """Make a room, or the area between two corners, difficult ground."""
    return commands.MarkDifficult(_area(place))


@click.command(context_settings=parameters.SIGNED)
@click.argument("ends", nargs=2, metavar="X,Y X,Y")
@overrules
def wall(ends: tuple[str, str]) -> commands.MendWall:
    """Mend a gap, with a wall between two points."""
    return commands.MendWall((*_point(ends[0]), *_point(ends[1])))


@click.command(context_settings=parameters.SIGNED)
@_place
@overrules
def reveal(place: Sequence[str]) -> commands.ShowArea:
    """Show the players a room, or the area between two corners."""
    return commands.ShowArea(_area(place))


@click.command(context_settings=parameters.SIGNED)
@_place
@overrules
def hide(place: Sequence[str]) -> commands.ShowArea:
    """Take a room, or the area between two corners, off the players’ map."""
    return commands.ShowArea(_area(place), hide=True)


@click.command(context_settings=parameters.SIGNED)
@_place
@overrules
def erase(place: Sequence[str]) -> commands.EraseMark:
    """Take off a trap or door of yours by name, or whatever you marked at a place."""
    return commands.EraseMark(point_or_name(place))


@click.command(context_settings=parameters.SIGNED)
@click.argument("who", type=parameters.CHARACTER)
@click.argument("point", required=False, metavar="[X,Y]")
@overrules
def aim(who: str, point: str | None) -> commands.AimLight:
    """Aim a bullseye lantern at a point. With none, it points the way they walk."""
    return commands.AimLight(who, _point(point) if point else None)


@click.command()
@overrules
def adopt() -> commands.AdoptPatrols:
    """Make the map’s wandering monsters the location’s patrols."""
    return commands.AdoptPatrols()


@click.command("room", context_settings=parameters.SIGNED)
@click.argument("number")
@click.argument("point", metavar="X,Y")
@overrules
def mark_room(number: str, point: str) -> commands.MarkRoom:
    """Say which room of the key the walls about a point enclose."""
    return commands.MarkRoom(_point(point), number)


@click.command("add-door", context_settings=parameters.SIGNED)
@click.argument("point", metavar="X,Y")
@click.option("--name", help="Else the next number.")
@click.option("--width", type=parameters.FEET, help="Else 5 ft.")
@click.option("--secret", is_flag=True, help="It passes for wall until it is found.")
@click.option("--dc", type=int, metavar="N", help="To find it.")
@overrules
def add_door(point: str, **facts: Any) -> commands.AddDoor:
    """Put a door into the wall nearest a point."""
    return commands.AddDoor(_point(point), **given(**facts))


COMMANDS = [place, door, add_door, mark_room, trap, note, difficult, wall, reveal, hide, erase, aim, adopt]
