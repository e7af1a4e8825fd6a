"""A picture of a map from a terminal: finding its grid, tracing it, and exporting a map."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tenfoot.cli import parameters
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, write_new
from tenfoot.errors import Refused
from tenfoot.model.map import MAX_MAP_BYTES, Point, is_picture
from tenfoot.views.wording import counted

if TYPE_CHECKING:
    from tenfoot.tracing import Sheet

_TAP = re.compile(r"\s*(-?\d+(?:\.\d*)?)\s*,\s*(-?\d+(?:\.\d*)?)\s*")


def _opened(path: Path) -> tuple[bytes, "Sheet"]:
    from tenfoot.tracing import Sheet

    if not path.is_file():
        raise Refused(f"There is no picture at {path}.")
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, MAX_MAP_BYTES + 1))
    try:
        return data, Sheet(data)
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None


def is_meant_as_one(path: Path) -> bool:
    """By its first bytes, or else by its name."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                if is_picture(file.read(12)):
                    return True
    return path.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp")


def report(path: Path) -> tuple[str, dict[str, Any]]:
    """What `check` says of a picture."""
    sheet = _opened(path)[1]
    grid, (width, height) = sheet.grid, sheet.size
    text = f"a picture of {width} x {height} pixels, with "
    text += f"a grid of {grid.square:.1f} pixels to the square" if grid else "no grid"
    text += f", turned {grid.angle:.1f} degrees" if grid and abs(grid.angle) >= 0.05 else ""
    square, angle = (round(grid.square, 2), grid.angle) if grid else (None, None)
    return text, {"kind": "picture", "pixels": [width, height], "square_pixels": square, "angle": angle}


class _Trace(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Several points may follow one --tap."""
        spelt: list[str] = []
        for word in args:
            follows = (len(spelt) > 1 and spelt[-2] == "--tap") or (spelt and spelt[-1].startswith("--tap="))
            spelt += ["--tap", word] if follows and _TAP.fullmatch(word) else [word]
        return super().parse_args(ctx, spelt)


def _point(text: str) -> Point:
    if not (match := _TAP.fullmatch(text)):
        raise click.BadParameter(f"“{text[:40]}” is no point. Give pixels across and down, such as 410,265.")
    return float(match[1]), float(match[2])


@click.command(cls=_Trace)
@click.argument("picture", type=click.Path(path_type=Path))
@click.option("--square", type=float, metavar="PIXELS", help="A square’s width, if the grid is not found.")
@click.option(
    "--tap",
    "taps",
    type=_point,
    multiple=True,
    required=True,
    metavar="X,Y...",
    help="A pixel in each room and passage.",
)
@click.option("-o", "--out", type=click.Path(path_type=Path), required=True, help="The file to write.")
@click.pass_obj
def trace(session: Session, picture: Path, square: float | None, taps: tuple[Point, ...], out: Path) -> None:
    """Find the walls and doors in a picture of a map, and write them as Universal VTT.

    \b
      tenfoot map trace abbey.png --tap 410,265 640,300 -o abbey.dd2vtt
    """
    from tenfoot import tracing
    from tenfoot.files.maps.traced import to_map

    data, sheet = _opened(picture)
    grid = sheet.grid if square is None else sheet.grid_of(square)
    if not grid:
        raise Refused(f"No grid was found in {picture.name}. Say how many pixels make 5 ft with --square.")
    traced, missed = tracing.Tracing(sheet.size, grid), []
    for tap in taps:
        try:
            traced = tracing.fill(traced, sheet, tap)
        except tracing.NotClosed:
            missed.append(tap)
    places = " ".join(f"{x:g},{y:g}" for x, y in missed[:12]) + " …" * (len(missed) > 12)
    if not traced.areas:
        raise Refused(f"No walls close in {places}, so nothing was written. Tap clear floor inside a room.")
    plan, background = to_map(traced, picture.stem, data, upright=False)
    write_new(out, tracing.to_uvtt(plan, background))
    if missed:
        say(f"No walls close in {places}, so nothing was filled there.", err=True)
    if session.json:
        counts = {"walls": len(plan.walls), "doors": len(plan.doors)}
        say_json({"file": str(out), "square_pixels": round(grid.square, 2), **counts, "missed": missed})
    else:
        say(f"Wrote {counted(len(plan.walls), 'wall')} and {counted(len(plan.doors), 'door')} to {out}.")


@click.command()
@click.argument("out", type=click.Path(path_type=Path))
@click.option(
    "--of", type=parameters.LOCATION, help="A location or a map file. Else the map in play, with your edits."
)
@click.pass_obj
def export(session: Session, out: Path, of: str | None) -> None:
    """Write a map to a new Universal VTT file.

    \b
      tenfoot map export shrine.dd2vtt --of orc-shrine
    """
    from tenfoot.files import load_location
    from tenfoot.tracing.uvtt import chart_as_uvtt, to_uvtt

    if of is None:
        expedition = session.open()
        data = chart_as_uvtt(expedition.game, expedition.picture())
    elif (location := load_location(of, map=True)).map:
        data = to_uvtt(location.map, location.picture)
    else:
        raise Refused(f"{location.name} has no map. Give it one on Prep’s Map tab.")
    write_new(out, data)
    if session.json:
        say_json({"file": str(out)})
    else:
        say(f"Wrote {out}. Any secret door in it is a plain one.")
