"""The road from a terminal: a day's travel, and camp."""

import click

from tenfoot.cli import parameters
from tenfoot.cli.places import PLACE
from tenfoot.cli.session import Session
from tenfoot.model import commands
from tenfoot.model.problems import within_limits


@click.command()
@click.argument("place", nargs=-1, type=PLACE)
@click.option("--pace", default="", metavar="NAME", help="slow, normal or fast. Else the one last taken.")
@click.option("--difficult", is_flag=True, help="Half speed, for foul weather or the like.")
@click.option("--scout", type=parameters.CHARACTER, multiple=True, help="Who scouts ahead.")
@click.option("--watch", type=parameters.CHARACTER, multiple=True, help="Who keeps watch.")
@click.pass_obj
def travel(
    session: Session, /, place: tuple[str, ...], pace: str, difficult: bool, **roles: tuple[str, ...]
) -> None:
    """Travel for the rest of the day’s march.

    They stop for a new place, an encounter, dusk, or the day’s eighth hour. After that, each `travel` is an
    hour of forced march. With no place, they keep on to where they were going, or to the end of the road.

    \b
      tenfoot travel
      tenfoot travel watchtower --pace fast --scout Wren
    """
    game = session.open().game
    scout, watch = (parameters.names(roles[role], game) for role in ("scout", "watch"))
    session.do(within_limits(commands.Travel(parameters.phrase(place), pace, difficult, scout, watch)))


@click.command()
@click.argument("watch", nargs=-1, type=parameters.CHARACTER, metavar="[NAME]...")
@click.option("--no-watch", is_flag=True, help="Everyone sleeps.")
@click.pass_obj
def camp(session: Session, watch: tuple[str, ...], no_watch: bool) -> None:
    """Camp until dawn, with watches in the order of the names.

    With no names, the order is the last one used, or the marching order. If something disturbs the camp,
    deal with it, and `camp` again.

    \b
      tenfoot camp
      tenfoot camp Odo Wren Brann
    """
    if watch and no_watch:
        raise click.UsageError("Give either names or --no-watch.")
    names = parameters.names(watch, session.open().game)
    session.do(within_limits(commands.Camp(() if no_watch else names or None)))
