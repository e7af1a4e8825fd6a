"""The options and files that say where to play, and with whom. The readers load only when one is used."""

import click

from tenfoot.cli import parameters
from tenfoot.cli.building import stacked
from tenfoot.cli.terminal import say
from tenfoot.model.pacing import PACINGS
from tenfoot.model.party import Party

run_as = stacked(
    click.option("--game", metavar="NAME|FILE", help="Play it under 5e, bx, shadowdark or a game’s file."),
    click.option(
        "--procedure",
        type=parameters.LOCATION,
        metavar="NAME|FILE",
        help="Run it by that location’s procedure.",
    ),
    click.option(
        "--pacing", type=parameters.words(*PACINGS), help="How threat runs, in place of the file’s way."
    ),
)


def party_named(name: str) -> Party:
    from tenfoot.files import load_party

    return load_party(name, lambda note: say(note, wrap=True, err=True))
