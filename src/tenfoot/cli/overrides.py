"""The DM's hand on the game. Each change is logged, with any reason, and can be undone."""

from pathlib import Path
from typing import Any, get_args

import click
import msgspec

from tenfoot.cli import parameters
from tenfoot.cli.building import game, holder_or_number, overrules, session
from tenfoot.cli.terminal import say_json, say_table
from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import MAX_THREAT, Level, Show, slug
from tenfoot.model.house_rules import LEVERS, Patch
from tenfoot.model.procedures import level_named
from tenfoot.model.state import TorchTime
from tenfoot.model.units import parse_duration, parse_time_of_day
from tenfoot.views.narration import rule_settings


def _rule_keys(rules: object) -> dict[str, Any]:
    return dict(rule_settings(msgspec.to_builtins(rules)))


_RULE = parameters.Parameter("key", offers=lambda game, _: _rule_keys(game.setting.rules))


@click.group("set")
def overrule() -> None:
    """Overrule threat, light, time, dice or a rule.

    \b
      tenfoot set threat 5 --reason "They rang the gong"
      tenfoot set safe on
      tenfoot set dice table Odo
      tenfoot set rule lights.torch.lasts 30m
    """


@overrule.command(context_settings=parameters.SIGNED)
@click.argument("number", required=False, metavar="N")
@click.option("--by", type=int, metavar="N", help="Raise or lower it instead. `+2` is short for `--by 2`.")
@overrules
def threat(number: str | None, by: int | None) -> commands.SetThreat:
    """Set the threat."""
    if (number is None) == (by is None):
        raise click.UsageError("Give the new threat, or a change with --by.")
    if number is None:
        return commands.SetThreat(by=by or 0)
    value = click.INT(number)
    if value < 0:
        raise Refused(f"Threat is a whole number from 0 to {MAX_THREAT}. To lower it, use --by {value}.")
    return commands.SetThreat(by=value) if number.startswith("+") else commands.SetThreat(value)


@overrule.command()
@click.argument("level")
@overrules
def danger(level: str) -> commands.SetThreat:
    """Set the level of danger: unsafe, risky or deadly in Shadowdark."""
    return commands.SetThreat(level_named(game().location, level))


@overrule.command()
@click.argument("switch", type=parameters.ON_OR_OFF)
@overrules
def safe(switch: str) -> commands.SetSafe:
    """A safe place: clocks run, with no threat steps. A house rule."""
    return commands.SetSafe(switch == "on")


@overrule.command()
@click.argument("mode", type=parameters.words(*get_args(Show)))
@overrules
def show(mode: Show) -> commands.SetShow:
    """How much players see of the threat."""
    return commands.SetShow(mode)


@overrule.command(context_settings=parameters.SIGNED)
@click.argument("number", type=int, metavar="N")
@overrules
def paths(number: int) -> commands.SetPaths:
    """How many ways lead to the party."""
    return commands.SetPaths(number)


@overrule.command()
@click.argument("time", nargs=-1, required=True)
@overrules
def time(time: tuple[str, ...]) -> commands.SetTime:
    """The time of day, such as 9:30 pm. No time passes."""
    return commands.SetTime(parse_time_of_day(parameters.phrase(time)))


@overrule.command()
@click.argument("mode", type=parameters.words("auto", "table"))
@click.argument("name", type=parameters.CHARACTER, default="all")
@overrules
def dice(mode: Any, name: str) -> commands.SetDice:
    """Automatic or real dice, for a character, `DM` or everyone."""
    return commands.SetDice(mode, name)


@overrule.command()
@click.argument("level", type=parameters.words(*get_args(Level)))
@overrules
def light(level: Level) -> commands.SetPlaceLight:
    """The place’s own light."""
    return commands.SetPlaceLight(level)


@overrule.command()
@click.argument("name", type=parameters.CHARACTER)
@click.argument("level", type=parameters.words(*get_args(Level), "auto"))
@overrules
def sight(name: str, level: Any) -> commands.SetSight:
    """The light that someone sees by. `auto` hands it back to the rules."""
    return commands.SetSight(name, None if level == "auto" else level)


@overrule.command("time-left")
@click.argument("name", type=parameters.CHARACTER)
@click.argument("duration", nargs=-1, required=True)
@click.option("--which", type=parameters.LIGHT, default="", help="Its kind or number, if they hold several.")
@overrules
def time_left(name: str, duration: tuple[str, ...], which: str) -> commands.SetLightTime:
    """Correct a light’s time, by its holder or its number. `endless` will do too."""
    text = parameters.phrase(duration)
    seconds = None if text.lower() == "endless" else parse_duration(text)
    return commands.SetLightTime(seconds, *holder_or_number(name, which))


@overrule.command("torch-time")
@click.argument("mode", type=parameters.words(*get_args(TorchTime)))
@overrules
def torch_time(mode: TorchTime) -> commands.SetTorchTime:
    """How much players learn of their lights’ time."""
    return commands.SetTorchTime(mode)


@overrule.command()
@click.argument("duration", nargs=-1, required=True)
@overrules
def warning(duration: tuple[str, ...]) -> commands.SetRules:
    """How long before its end a light warns. 0 is never."""
    return commands.SetRules({"warn_at": parse_duration(parameters.phrase(duration))})


@overrule.command(context_settings=parameters.SIGNED)
@click.argument("supply")
@click.argument("count", type=int)
@overrules
def supply(supply: str, count: int) -> commands.SetSupply:
    """The party’s stock of torches, oil or anything else."""
    return commands.SetSupply(supply, count)


@overrule.command()
@click.argument("lever", type=parameters.words(*LEVERS))
@click.argument("switch", type=parameters.ON_OR_OFF, default="on")
@overrules
def lever(lever: str, switch: str) -> commands.SetLever:
    """Turn a ready-made house rule on or off."""
    return commands.SetLever(lever, switch == "on")


@overrule.command(context_settings=parameters.SIGNED)
@click.argument("key", type=_RULE)
@click.argument("value", nargs=-1)
@click.option("--as-written", is_flag=True, help="Drop this house rule.")
@overrules
def rule(key: str, value: tuple[str, ...], as_written: bool) -> commands.SetRules:
    """One house rule, by its key. `tenfoot rules` lists the keys.

    \b
      tenfoot set rule tasks.short-rest 1 hour
      tenfoot set rule dim.attack "-2 to hit"
      tenfoot set rule tasks.short-rest --as-written
    """
    if bool(value) == as_written:
        raise click.UsageError("Give the rule a value, or drop it with --as-written.")
    if as_written:
        return commands.SetRules(_house_rule(game().setting.house, key.split(".")), remove=True)
    from tenfoot.files import rule_patch

    return commands.SetRules(rule_patch(key, parameters.phrase(value), game().setting.rules))


def _house_rule(house: Patch, keys: list[str], above: str = "") -> Patch:
    """The part of the house rules that those keys lead to."""
    for key, value in house.items():
        if slug(key) == slug(keys[0]) and (isinstance(value, dict) or not keys[1:]):
            return {key: _house_rule(value, keys[1:], f"{above}{key}.") if keys[1:] else value}
    raise Refused(unknown("house rule", above + ".".join(keys), dict(rule_settings(house, above))))


@overrule.command("house-rules")
@click.argument("file", type=parameters.FILE)
@overrules
def house_rules(file: Path) -> commands.SetRules:
    """Lay a house-rules file over the rules in force."""
    from tenfoot.files import load_house_rules

    return commands.SetRules(load_house_rules(file))


@click.command()
def rules() -> None:
    """List every rule that `set rule` can change, with its value.

    Times are in seconds and distances in feet.
    """
    setting = game().setting
    if session().json:
        say_json(setting.rules)
        return
    house = _rule_keys(setting.house)
    rows = [
        (key, str(value), "house rule" * (key in house)) for key, value in _rule_keys(setting.rules).items()
    ]
    say_table(rows, headed=False)


@click.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--public", is_flag=True, help="Let the players read it.")
@overrules
def note(text: tuple[str, ...], public: bool) -> commands.Note:
    """Write a line in the log, for yourself unless told."""
    return commands.Note(parameters.phrase(text), public)
