"""The map from a terminal: going to places, reading the map, and drawing it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tenfoot.cli import maps_marking, parameters, pictures
from tenfoot.cli.places import PLACE, point_or_name, point_text
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, say_table, write_new
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.units import whole
from tenfoot.views.wording import counted

if TYPE_CHECKING:
    from tenfoot.views.map_dm import MapDoor, MapHazard

LEAST_PIXELS, MOST_PIXELS = 200, 4000
_UNPLACED = "Players have no map until you say where the party starts: `map place X,Y`, or `go` from there."


@click.group(
    "map", invoke_without_command=True, commands=[*maps_marking.COMMANDS, pictures.trace, pictures.export]
)
@click.pass_context
def map_group(context: click.Context) -> None:
    """List the map’s rooms and doors; or load, draw or change it.

    A place is a name, or a point in feet such as 75,50. `here` is where the party stands.

    \b
      tenfoot map load orc-shrine
      tenfoot map about vestry
      tenfoot map picture post.png
      tenfoot map door "vestry door" --locked --dc 12
    """
    if context.invoked_subcommand is None:
        _show_map(context.ensure_object(Session))


def _show_map(session: Session) -> None:
    from tenfoot.views.map_dm import dm_map

    whole_map = dm_map(session.open().game)
    if session.json:
        say_json(whole_map)
        return
    plan, fittings, positions = whole_map.plan, whole_map.fittings, whole_map.positions
    say(plan.name, "title")
    for name, at in positions.groups.items():
        say(f"{name}: at {point_text(at)}")
    if not positions.placed:
        say(_UNPLACED, wrap=True)
    for patrol in positions.patrols:
        say(f"{patrol.text}: at {point_text(patrol.at)}", "danger")
    rooms = [
        (room.name, point_text(room.middle), f"{whole(room.area):,} sq ft") for room in plan.rooms.values()
    ]
    loose = [each for each in fittings.hazards if each.size or each.where in plan.rooms]
    for head, rows in (
        (("Room", "At", "Area"), rooms),
        (("Door", "At", "State"), list(map(_door_row, fittings.doors))),
        (("Hazard", "At", "State"), list(map(_hazard_row, loose))),
        (("Note at", "Text"), [(point_text(note.at), note.text) for note in plan.notes]),
    ):
        if rows:
            say("")
            say_table([head, *rows])
    _show_remarks(plan.remarks, positions.monsters)


def _door_row(door: "MapDoor") -> tuple[str, str, str]:
    x0, y0, x1, y1 = door.faces[0]
    marks = [flag for flag in ("secret", "locked", "stuck", "trapped") if getattr(door, flag)]
    state = ["open" if door.open else "shut", *[door.kind] * (door.kind != "door"), *marks]
    state += ["found"] * (door.secret and not door.hidden)
    return door.name, point_text(((x0 + x1) / 2, (y0 + y1) / 2)), ", ".join(state)


def _hazard_row(hazard: "MapHazard") -> tuple[str, str, str]:
    known = "found" if hazard.known else "not found"
    return (
        hazard.name,
        point_text(hazard.at),
        f"{hazard.status}, {known}" + ("" if hazard.dc is None else f", DC {hazard.dc}"),
    )


def _show_remarks(remarks: tuple[str, ...], monsters: list[str]) -> None:
    if remarks:
        say("\nSkipped or guessed", "title")
    for remark in remarks:
        say(remark, wrap=True)
    if monsters:
        say(f"\nIt has {counted(len(monsters), 'wandering monster')}. `map adopt` makes them the patrols.")


@map_group.command()
@click.argument("file")
@click.pass_obj
def load(session: Session, file: str) -> None:
    """Put this location on a map: a file, or orc-shrine."""
    from tenfoot.files.maps import load_map

    session.open()
    loaded = load_map(file)
    session.do(commands.UseMap(*loaded))
    if not session.json:
        _show_remarks(loaded.map.remarks, list(loaded.map.patrols))
        if loaded.map.start_guessed:
            say(_UNPLACED, wrap=True)


@map_group.command(context_settings=parameters.SIGNED)
@click.argument("place", nargs=-1, required=True, type=PLACE)
@click.pass_obj
def about(session: Session, place: tuple[str, ...]) -> None:
    """Show what is at a room or a door, and how long its tasks take."""
    from tenfoot.views.map_planning import place_at

    found = place_at(session.open().game, point_or_name(place))
    if session.json:
        say_json(found)
        return
    say(", ".join(filter(None, (found.name, found.size_text))), "title")
    if found.note:
        say(found.note, "secret", wrap=True)
    if found.hazards:
        say_table([("Hazard", "At", "State"), *map(_hazard_row, found.hazards)])
    tasks = [(f"{each.task}@{each.target}", " / ".join(each.times)) for each in found.choices]
    say_table([("Task", "Time for one / two / …"), *tasks])


@map_group.command()
@click.argument("file", type=parameters.FILE)
@click.option(
    "--dm/--player", default=False, help="Your map, with every secret. Else only what players know."
)
@click.option("--pixels", type=int, default=1600, metavar="N", help="The longer side, at most.")
@click.pass_obj
def picture(session: Session, file: Path, dm: bool, pixels: int) -> None:
    """Write the players’ map, or yours, to a new PNG file."""
    from tenfoot.sight.backdrop import Backdrop
    from tenfoot.views.map_pictures import dm_picture, player_picture
    from tenfoot.views.map_player import party_map

    if file.suffix.lower() != ".png":
        raise Refused(f"The picture is a PNG, so give a name that ends in .png, not “{file.name[:60]}”.")
    if not LEAST_PIXELS <= pixels <= MOST_PIXELS:
        raise Refused(f"A picture is from {LEAST_PIXELS} to {MOST_PIXELS:,} pixels across, not {pixels}.")
    expedition = session.open()
    if not (dm or party_map(expedition.game).tokens):
        raise Refused(_UNPLACED)
    background = expedition.picture()
    drawn = (dm_picture if dm else player_picture)(
        expedition.game, Backdrop(background) if background else None, pixels
    )
    write_new(file, drawn)
    if session.json:
        say_json({"file": str(file), "dm": dm})
    else:
        say(f"Wrote {'your map, with its secrets,' if dm else 'the players’ map'} to {file}.")
