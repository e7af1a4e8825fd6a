"""A turn's orders as options: how far each group goes, who scouts or watches, and who does what."""

from collections.abc import Iterable
from typing import Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import at_most_one, stacked
from tenfoot.errors import Refused
from tenfoot.model.game import Game
from tenfoot.model.orders import Do, March, Meeting
from tenfoot.model.units import parse_area, parse_duration

march_options = stacked(
    click.option("--move", is_flag=True, help="As far as is both free and cautious."),
    click.option("--moves", type=int, metavar="N", help="So many full moves."),
    click.option("--feet", type=parameters.FEET, metavar="N", help="The fewest moves that cover it."),
    click.option("--cautious", is_flag=True, help="The whole cautious distance."),
    click.option("--pace", default="", metavar="NAME", help="On the road: slow, normal or fast."),
    click.option("--difficult", is_flag=True, help="Difficult terrain."),
    click.option("--known", is_flag=True, help="Ground that they know, which is quicker in B/X."),
    click.option("--run", is_flag=True, help="They run, blind to traps. Alone, it takes every move."),
    click.option(
        "--to", default="", metavar="PLACE", help="A room to head for, or a name for where they end up."
    ),
    click.option(
        "--distance", type=parameters.FEET, metavar="N", help="How far off it is, where no exit says."
    ),
    click.option(
        "--meet",
        type=parameters.HAZARD,
        multiple=True,
        metavar="HAZARD[@FEET]",
        help="A hazard on the way: so many feet along, or where the move ends.",
    ),
)
task_option = click.option(
    "--do",
    type=parameters.ORDER,
    multiple=True,
    metavar="NAME:TASK",
    help="A task. Add @TARGET, then =AREA or =TIME. `all` stands for everyone.",
)
role_and_task_options = stacked(
    click.option("--scout", type=parameters.CHARACTER, multiple=True, help="Who scouts ahead."),
    click.option("--watch", type=parameters.CHARACTER, multiple=True, help="Who keeps watch."),
    task_option,
    click.option(
        "--actions", type=int, default=0, metavar="N", help="Call for more, when one waits on another."
    ),
    click.option("--reckless", is_flag=True, help="Count the turn as reckless, where the location asks."),
)


def read_march(
    move: bool, moves: int | None, feet: float | None, cautious: bool, meet: Iterable[str], **rest: Any
) -> March:
    at_most_one(move=move, moves=moves, feet=feet, cautious=cautious)
    return March(
        gait="free" if move else "cautious" if cautious else None,
        moves=moves,
        feet=feet,
        meet=tuple(map(_meeting, meet)),
        **rest,
    )


def _meeting(text: str) -> Meeting:
    hazard, at, feet = text.rpartition("@")
    return Meeting(hazard, parameters.feet(feet)) if at and feet.strip()[:1].isdigit() else Meeting(text)


def read_tasks(orders: Iterable[str], game: Game) -> tuple[Do, ...]:
    return tuple(task for order in orders for task in _tasks(order, game))


def _tasks(order: str, game: Game) -> list[Do]:
    who, rest = _who(order.strip(), game)
    rest, size = rest.rsplit("=", 1) if "=" in rest else (rest, None)
    task, _, target = (part.strip().strip('"') for part in rest.partition("@"))
    if not who or not task:
        example = f"{game.setting.party[0].name}:listen"
        raise Refused(f"“{order[:60]}” is not an order. Give a name and a task, such as {example}.")
    area, seconds = (None, None) if size is None else _size(size)
    return [Do(name, task, target, area, seconds) for name in parameters.names([who], game)]


def _who(order: str, game: Game) -> tuple[str, str]:
    """A name may hold a colon, so the longest one that fits wins."""
    known = {name.casefold() for name in game.state.members}
    colons = [index for index, letter in enumerate(order[:200]) if letter == ":"]
    fitting = [index for index in colons if order[:index].strip().casefold() in known]
    colon = fitting[-1] if fitting else order.find(":")
    return (order[:colon], order[colon + 1 :]) if colon >= 0 else ("", order)


def _size(text: str) -> tuple[float | None, int | None]:
    if (area := parse_area(text)) is not None:
        return area, None
    try:
        return None, parse_duration(text)
    except Refused:
        raise Refused(f"“{text[:60]}” is neither an area, such as 30x40, nor a time, such as 30s.") from None


@click.command("turn --group", context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.argument("others", nargs=-1, type=click.UNPROCESSED)
@march_options
def _group_march() -> None:
    """Never run: it only parses what follows one --group."""


class WithGroups(click.Command):
    """The march options that follow `--group NAME` are that group's. They arrive as `groups`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        stretches: list[list[str]] = [[]]
        for word in args:
            option, equals, name = word.partition("=")
            if option == "--group" and not ctx.resilient_parsing:
                stretches.append([name] if equals else [])
            else:
                stretches[-1].append(word)
        own, groups = stretches[0], {}
        for stretch in stretches[1:]:
            if not stretch or stretch[0] in groups:
                ctx.fail("Give --group a name, once for each group, and then how far it goes.")
            march = _group_march.make_context(_group_march.name, stretch[1:], ctx.parent).params
            own += march.pop("others")
            groups[stretch[0]] = read_march(**march)
        rest = super().parse_args(ctx, own)
        ctx.params["groups"] = groups
        return rest
