"""Lights, timers and alarms, as the DM's bookkeeping: none of it takes game time."""

from typing import get_args

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import at_most_one, game, holder_or_number, overrules, plays
from tenfoot.model import commands
from tenfoot.model.house_rules import LightSource
from tenfoot.model.state import TimerKind
from tenfoot.model.units import parse_duration

_holder = click.argument("name", type=parameters.CHARACTER)
_which = click.argument("which", type=parameters.LIGHT, default="")


@click.command()
@_holder
@click.argument("kind", type=parameters.LIGHT, default="torch")
@click.option("--left", type=parameters.DURATION, help="It is part used, with so long left.")
@click.option("--endless", is_flag=True, help="It never goes out.")
@click.option("--found", is_flag=True, help="It is not from the party’s stock.")
@click.option("--bright", type=parameters.FEET, help="Make a kind up, with bright light this far.")
@click.option("--dim", type=parameters.FEET, help="Its whole reach. Twice the bright one unless told.")
@click.option("--lasts", type=parameters.DURATION, help="How long it lasts. For ever unless told.")
@click.option("--cone", is_flag=True, help="It shines one way only.")
@click.option(
    "--fresh/--share", default=None, help="In real time: start a new timer, or share the running one."
)
@overrules
def light(
    name: str,
    kind: str,
    left: int | None,
    endless: bool,
    found: bool,
    bright: float | None,
    dim: float | None,
    lasts: int | None,
    cone: bool,
    fresh: bool | None,
) -> commands.Light:
    """Light a torch, a hooded or bullseye lantern, or a light of your own.

    It takes no time, and uses the party’s stock, which `set supply torches 6` changes. As a character’s
    task, it is `turn --do Brann:light-torch`.

    \b
      tenfoot light Brann torch
      tenfoot light Odo hooded --left 2h
      tenfoot light Isa "light spell" --bright 20 --lasts 1h
    """
    at_most_one(left=left, lasts=lasts, endless=endless)
    if bright is None and dim is None:
        if cone:
            raise click.UsageError("--cone is for a light of your own. Give its --bright reach too.")
        return commands.Light(name, kind, lasts if left is None else left, endless, not found, fresh=fresh)
    near = bright or 0
    reach = 2 * near if dim is None else dim
    source = LightSource(near, reach, lasts, label=kind, shape="cone" if cone else "sphere")
    return commands.Light(name, kind, left, endless, source=source)


@click.command()
@plays
def pause() -> commands.Pause:
    """Stop the lights that burn in real time, as Shadowdark’s do."""
    return commands.Pause()


@click.command()
@plays
def resume() -> commands.Resume:
    """Let the lights burn in real time again."""
    return commands.Resume()


def _tending(name: str, action: commands.Tending, summary: str) -> click.Command:
    @click.command(
        name, help=f"{summary}\n\nWHICH is a light’s kind or number, where the name is not enough."
    )
    @_holder
    @_which
    @overrules
    def tend(name: str, which: str) -> commands.TendLight:
        return commands.TendLight(action, name, which)

    return tend


douse = _tending("douse", "douse", "Put a light out. It keeps its time.")
relight = _tending("relight", "relight", "Light a doused light again.")
refill = _tending("refill", "refill", "Refill a lantern from stock.")
drop = _tending("drop", "drop", "Drop a light. It burns on.")
pick_up = _tending("pick-up", "pick-up", "Pick a dropped light up.")


@click.command()
@_holder
@click.argument("position", type=parameters.words("up", "down"))
@_which
@overrules
def hood(name: str, position: str, which: str) -> commands.TendLight:
    """Raise or lower a lantern’s hood."""
    return commands.TendLight("raise-hood" if position == "up" else "lower-hood", name, which)


@click.command()
@_holder
@click.argument("to", type=parameters.CHARACTER)
@_which
@overrules
def give(name: str, to: str, which: str) -> commands.TendLight:
    """Hand a light to someone else."""
    return commands.TendLight("give", name, which, to)


@click.command()
@_holder
@_which
@overrules
def discard(name: str, which: str) -> commands.TendLight:
    """Take a light out of the game, by its holder or its number."""
    return commands.TendLight("remove", *holder_or_number(name, which))


@click.command()
@click.argument("name")
@click.argument("duration", nargs=-1, required=True)
@click.option("--secret", is_flag=True, help="Keep it from the players.")
@overrules
def timer(name: str, duration: tuple[str, ...], secret: bool) -> commands.Timer:
    """Start a timed effect, such as a spell.

    \b
      tenfoot timer Bless 1m
      tenfoot timer "Mage armour" 8 hours
      tenfoot timer Poison 3 rounds --secret
    """
    return commands.Timer(
        name, parse_duration(parameters.phrase(duration), game().setting.rules.fights.round), secret
    )


@click.command()
@click.argument("name")
@click.option("--in", "after", type=parameters.DURATION, help="So long from now.")
@click.option("--minute", type=int, metavar="N", help="When the expedition has run for so many minutes.")
@click.option("--at", type=parameters.TIME_OF_DAY, help="At a time of day.")
@overrules
def alarm(name: str, after: int | None, minute: int | None, at: int | None) -> commands.Alarm:
    """Set yourself a reminder, which players never see.

    \b
      tenfoot alarm "The guard changes" --in 25m
      tenfoot alarm "The ritual ends" --at midnight
    """
    if [after, minute, at].count(None) != 2:
        raise click.UsageError("Give one of --in, --minute and --at.")
    return commands.Alarm(name, after, None if minute is None else 60 * minute, at)


@click.command()
@click.argument("name", type=parameters.TIMER, nargs=-1, required=True)
@click.option(
    "--kind", type=parameters.words(*get_args(TimerKind)), help="Which one, where two share a name."
)
@overrules
def cancel(name: tuple[str, ...], kind: TimerKind | None) -> commands.EndTimer:
    """End a timer or an alarm early."""
    return commands.EndTimer(parameters.phrase(name), kind)
