"""A place as a DM types it: the name of a room or a door, or a point on the map."""

import re
from collections.abc import Sequence

import click

from tenfoot.cli import parameters
from tenfoot.errors import Refused
from tenfoot.model.base import slug
from tenfoot.model.game import Game
from tenfoot.model.map import Point
from tenfoot.rules.play import Play

POINT = r"(?a)\(?(-?\d{1,6}(?:\.\d{1,6})?) ?, ?(-?\d{1,6}(?:\.\d{1,6})?)\)?"


def _places(game: Game, _: str) -> list[str]:
    layout = Play(game.setting, game.state).layout
    return [*(slug(room.name) or room.number for room in layout.rooms.values()), *layout.doors]


PLACE = parameters.Parameter("place", offers=_places)


def point_text(at: Point) -> str:
    return f"{round(at[0], 1):g},{round(at[1], 1):g}"


def point_or_name(words: Sequence[str]) -> Point | str:
    """A point may be negative, so an unknown option arrives here as a word."""
    if stray := next((word for word in words if word.startswith("--")), None):
        raise click.NoSuchOption(stray)
    if not (text := parameters.phrase(words).strip()):
        raise Refused("Name a room or a door, or give a point such as 75,50.")
    found = re.fullmatch(POINT, text) if "," in text else None
    return (float(found[1]), float(found[2])) if found else text
