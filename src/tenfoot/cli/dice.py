"""Real dice typed in, and the checks and rolls that the DM calls for."""

import re
from collections.abc import Iterable
from typing import Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import game, plays
from tenfoot.errors import Refused
from tenfoot.model import commands

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


@click.command(context_settings=parameters.SIGNED)
@click.argument("rolls", nargs=-1, metavar="[FACE... | NAME=TOTAL... | WORD]")
@click.option("--hits", type=int, metavar="N", help="For the pool: just how many dice are hits.")
@click.option("--auto", is_flag=True, help="Let Tenfoot roll whatever is still owed.")
@click.option("--for", "who", type=parameters.CHARACTER, default="", help="Whose faces, or whose --auto.")
@plays
def answer(rolls: tuple[str, ...], hits: int | None, auto: bool, who: str) -> commands.Answer:
    """Type in the real dice that are awaited.

    A check takes its totals one at a time, in any order.

    \b
      tenfoot answer 2 6 3
      tenfoot answer --hits 1
      tenfoot answer Wren=19 Odo=8
      tenfoot answer --for Isa 4 17
      tenfoot answer --auto
    """
    if not (rolls or auto or hits is not None):
        raise click.UsageError("Give the faces, NAME=TOTAL, a word, --hits or --auto.")
    totals = _totals(roll for roll in rolls if "=" in roll)
    rest = " ".join(roll for roll in rolls if "=" not in roll).replace(",", " ").split()
    faces = tuple(int(word) for word in rest if _WHOLE.fullmatch(word))
    words = [word for word in rest if not _WHOLE.fullmatch(word)]
    if words and words[0].startswith("--"):
        raise click.NoSuchOption(words[0][:60])
    if words and (faces or totals):
        raise Refused(
            f"“{words[0][:60]}” is not a roll. Give faces, such as 2 6 3, or totals, such as Odo=14."
        )
    return commands.Answer(faces, hits, totals, " ".join(words), auto, who)


def _totals(rolls: Iterable[str]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for roll in rolls:
        name, _, total = (part.strip() for part in roll.rstrip(",").rpartition("="))
        if not name or not _WHOLE.fullmatch(total):
            raise Refused(f"“{roll[:60]}” is not a name and a total. Try Odo=14.")
        if name.casefold() in map(str.casefold, totals):
            raise Refused(f"That gives {name} two totals. Give one each.")
        totals[name] = int(total)
    return totals


@click.command()
@click.argument("skill", type=parameters.SKILL)
@click.argument("names", nargs=-1, type=parameters.CHARACTER)
@click.option("--dc", type=int, metavar="N")
@click.option("--group", is_flag=True, help="One group check: half must pass, and an expert helps the rest.")
@click.option(
    "--by", type=parameters.words("sight", "ear", "touch"), help="Perception is by sight unless told."
)
@click.option("--advantage", is_flag=True)
@click.option("--disadvantage", is_flag=True)
@click.option("--bonus", type=int, default=0, metavar="N", help="On top of each sheet’s.")
@click.option("--secret", is_flag=True, help="Keep it from the players.")
@plays
def ask(skill: str, names: tuple[str, ...], **how: Any) -> commands.Check:
    """Call for a check, or a group check.

    With no names, everyone rolls. Light, watch and Expertise are applied for you.

    \b
      tenfoot ask perception Odo --dc 14
      tenfoot ask stealth --group --dc 12
    """
    return commands.Check(parameters.skill(skill, game()), parameters.names(names, game()) or ("all",), **how)


@click.command(context_settings=parameters.SIGNED)
@click.argument("dice", nargs=-1, required=True)
@click.option("--who", type=parameters.CHARACTER, default="", help="A character rolls it, in the open.")
@click.option("--about", default="", help="What it is for.")
@click.option("--public", is_flag=True, help="Let the players see the DM’s roll.")
@plays
def roll(dice: tuple[str, ...], who: str, about: str, public: bool) -> commands.Roll:
    """Roll any dice, behind the screen unless told.

    \b
      tenfoot roll 2d6 x 10 --about coins
      tenfoot roll 4d6kh3 --who Isa
    """
    return commands.Roll(parameters.phrase(dice), who, about, public)


@click.command()
@plays
def reroll() -> commands.Reroll:
    """Do the last command again, with fresh dice."""
    return commands.Reroll()
