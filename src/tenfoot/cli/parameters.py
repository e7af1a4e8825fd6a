"""Values as a DM types them, and what the shell offers for each.

A value that cannot be read is refused, like any other bad input.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import safe
from tenfoot.errors import Refused
from tenfoot.model.base import skill_key
from tenfoot.model.game import Game
from tenfoot.model.units import parse_duration, parse_time_of_day

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class Parameter(click.ParamType):  # type: ignore[type-arg]
    """`offers` gives the completions for a game and what has been typed so far."""

    def __init__(
        self,
        name: str,
        read: Callable[[str], object] = str,
        offers: Callable[[Game, str], Iterable[str]] | None = None,
    ) -> None:
        self.name, self.read, self.offers = name, read, offers

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> object:
        return self.read(value) if isinstance(value, str) and not (ctx and ctx.resilient_parsing) else value

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from tenfoot.saves.save import Save

        with suppress(Refused):
            if self.offers:
                with Save.open(ctx.ensure_object(Session).path()) as save:
                    return _starting(incomplete, self.offers(save.head.game, incomplete))
        return []


class _FileOrName(Parameter):
    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        from tenfoot.files import finding

        names = finding.names("location" if self.name == "location" else "party")
        return _starting(incomplete, names) or [CompletionItem(incomplete, type="file")]


def _starting(typed: str, words: Iterable[str]) -> list["CompletionItem"]:
    from click.shell_completion import CompletionItem

    return [CompletionItem(safe(word)) for word in words if word.casefold().startswith(typed.casefold())]


def words(*choices: str) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def feet(typed: str) -> float:
    if typed.isascii() and typed.isdigit():
        return float(typed)
    # The file readers take long to load, so only a distance with a unit pays for them.
    from tenfoot.files import values

    return values.feet(typed)


def skill(typed: str, game: Game) -> str:
    """A skill that is on nobody's sheet may be a slip, which would otherwise count as +0."""
    if any(skill_key(typed) in character.skills | character.chances for character in game.setting.party):
        return skill_key(typed)
    from tenfoot.files import values

    return values.skill(typed)


def names(typed: Iterable[str], game: Game) -> tuple[str, ...]:
    """`Wren,Odo` and `Wren and Odo` are two names, unless a character is called just that."""
    whole = {name.casefold() for name in game.state.members}
    found: list[str] = []
    for text in map(str.strip, typed):
        if text.casefold() in whole or text.isalnum():
            found.append(text)
        else:
            from tenfoot.files import values

            found += values.listed(text) or [text]
    return tuple(name for name in found if name.casefold() in whole or name.casefold() not in ("and", "&"))


def phrase(typed: Sequence[str]) -> str:
    """Several words that make one value, so that it needs no quotes."""
    return " ".join(typed)


def task_names(game: Game) -> list[str]:
    rules = game.setting.rules
    return [*rules.tasks, *(f"light-{kind}" for kind in rules.lights)]


def _orders(game: Game, typed: str) -> list[str]:
    who, colon, _ = typed.rpartition(":")
    if colon:
        return [f"{who}:{task}" for task in task_names(game)]
    return [f"{name}:{task}" for name in (*game.state.members, "all") for task in task_names(game)]


def _skills(game: Game, typed: str) -> list[str]:
    return sorted({name for character in game.setting.party for name in character.skills})


DURATION = Parameter("time", parse_duration)
TIME_OF_DAY = Parameter("time", parse_time_of_day)
FEET = Parameter("feet", feet)
CHARACTER = Parameter("name", offers=lambda game, _: game.state.members)
GROUP = Parameter("group", offers=lambda game, _: [*game.state.groups, *game.state.members])
ORDER = Parameter("name:task", offers=_orders)
SKILL = Parameter("skill", offers=_skills)
LIGHT = Parameter("light", offers=lambda game, _: game.setting.rules.lights)
TIMER = Parameter("name", offers=lambda game, _: [timer.name for timer in game.state.timers])
HAZARD = Parameter("hazard", offers=lambda game, _: [*game.location.hazards, *game.site.made_up])
LOCATION = _FileOrName("location")
PARTY = _FileOrName("party")
FILE = click.Path(path_type=Path, readable=False)
ON_OR_OFF = words("on", "off")

SIGNED = {"ignore_unknown_options": True}
"""Settings for a command whose arguments may start with a minus."""
