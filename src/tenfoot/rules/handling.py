"""How a command is paired with the rule that carries it out."""

from collections.abc import Callable
from typing import TypeVar, cast

from tenfoot.model.commands import MapMove
from tenfoot.model.game import Beat
from tenfoot.rules.play import Play

B = TypeVar("B", bound="Beat | MapMove")
Handler = Callable[[Play, B], Beat | None]
"""A rule that carries out one kind of beat, and returns what is left to do."""


def on(kind: type[B], handler: Handler[B]) -> "tuple[type, Handler[Beat | MapMove]]":
    """Pair a kind with its rule, so that mypy rejects a rule written for another kind."""
    return kind, cast("Handler[Beat | MapMove]", handler)
