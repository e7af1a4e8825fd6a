"""Most commands only build a typed command from their options. These decorators do the rest."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click
from msgspec.structs import replace

from tenfoot.cli.session import Session
from tenfoot.model.commands import Bookkeeping, Command
from tenfoot.model.game import Game

Callback = Callable[..., None]
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def session() -> Session:
    return click.get_current_context().ensure_object(Session)


def game() -> Game:
    return session().open().game


def plays(build: Callable[..., Command]) -> Callback:
    """Carry out the command that the function returns, and print what came of it."""

    @wraps(build)
    def callback(**options: Any) -> None:
        session().do(build(**options))

    return callback


def overrules(build: Callable[..., Bookkeeping]) -> Callback:
    """The same for the DM's say-so, which takes a reason."""

    @click.option("--reason", default="", help="Why, for the DM’s log.")
    @plays
    @wraps(build)
    def with_reason(reason: str, **options: Any) -> Any:
        return replace(build(**options), reason=reason)

    return with_reason


def stacked(*options: Decorator) -> Decorator:
    """Several options as one decorator, for commands that share them."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            function = option(function)
        return function

    return decorate


def at_most_one(**options: object) -> None:
    given = [f"--{name}" for name, value in options.items() if value is not None and value is not False]
    if len(given) > 1:
        raise click.UsageError(f"Give only one of {' and '.join(given)}.")


def holder_or_number(name: str, which: str) -> tuple[str, str]:
    """A dropped light has no holder, so its number may stand in place of a name."""
    return ("", name) if name.isdigit() and name not in game().state.members else (name, which)


def given(**fields: Any) -> dict[str, Any]:
    """Those that were typed, so that the rest keep the model's own defaults."""
    return {name: value for name, value in fields.items() if value is not None}
