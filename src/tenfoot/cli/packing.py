"""A location as one file, with its levels, maps and pictures."""

from pathlib import Path

import click

from tenfoot.cli import parameters
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, write_new
from tenfoot.files import finding, packing
from tenfoot.files.named import File


@click.command()
@click.argument("location", type=parameters.LOCATION)
@click.option("-o", "--out", type=click.Path(path_type=Path), required=True, help="The ZIP file to write.")
@click.pass_obj
def pack(session: Session, location: str, out: Path) -> None:
    """Export a location as one file, with its levels, maps and pictures.

    That file works wherever a location is named.

    \b
      tenfoot pack orc-shrine -o shrine.zip
    """
    write_new(out, packing.pack(File.at(finding.find(location, "location"))))
    if session.json:
        say_json({"file": str(out)})
    else:
        say(f"Wrote {out}.")


@click.command()
@click.argument("file", type=parameters.LOCATION)
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), help="A folder. Else it joins your own in Prep."
)
@click.pass_obj
def unpack(session: Session, file: str, out: Path | None) -> None:
    """Import a location that was packed. Nothing that you have is overwritten.

    \b
      tenfoot unpack shrine.zip
    """
    first = packing.unpack(File.at(finding.find(file, "location")), out or finding.kept("location").folder)
    if session.json:
        say_json({"file": str(first), "name": first.stem})
    else:
        say(f"Wrote {first}." if out else f"Kept it as {first.stem}.")
