"""Make a location from an adventure's text."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, write_new
from tenfoot.errors import Refused
from tenfoot.views.wording import counted, joined

if TYPE_CHECKING:
    from tenfoot.files.importing import Imported

_CHECKS_SHOWN = 20


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The new location. Else FILE, as .yaml.",
)
@click.option(
    "--under", default="", metavar="HEADING", help="Where rooms have no numbers, the heading above them."
)
@click.option("--table", is_flag=True, help="The text is a random table, though it names no die.")
@click.option("--wandering", default="", metavar="TABLE", help="The table that patrols come from.")
@click.pass_obj
def import_(
    session: Session, file: BinaryIO, out: Path | None, under: str, table: bool, wandering: str
) -> None:
    """Make a location from an adventure’s text, or from a random table.

    FILE is Markdown, or text copied from a PDF; - reads what is piped in. No file is overwritten.
    """
    from tenfoot.files import document, importing
    from tenfoot.model.base import slug

    path = Path(str(getattr(file, "name", "<stdin>")))
    piped = path.name == "<stdin>"
    if out is None and piped:
        raise Refused("Say where the location goes, as in `-o barrow.yaml`.")
    out = out or Path(path.name).with_suffix(".yaml")
    text = importing.decoded(file.read(importing.MAX_BYTES + 1), path.name)
    name = slug((out if piped else path).stem).replace("-", " ").capitalize()
    found = importing.import_text(text, name=name, under=under, table=table)
    if found.needs_heading and not found.tables:
        choices = "".join(
            f"\n  {each.title} ({each.rooms}: {', '.join(each.first)}…)" for each in found.headings[:30]
        )
        raise Refused(
            f"The rooms have no numbers. Add --under HEADING, with the one that holds them:{choices}"
        )
    location = importing.make_wandering(found.location, slug(wandering)) if wandering else found.location
    written = importing.location_yaml(location).encode()
    if len(written) > document.MAX_BYTES:
        raise Refused(
            f"The location would be over {document.MAX_BYTES // 1000:,} kB. Import a level at a time."
        )
    write_new(out, written)
    if session.json:
        rooms = [{"number": room.number, "name": room.name} for room in location.rooms]
        tables = [
            {"name": key, "roll": each.roll, "rows": len(each.rows)} for key, each in location.tables.items()
        ]
        say_json(
            {"file": str(out), "rooms": rooms, "tables": tables, "under": found.under, "checks": found.checks}
        )
    else:
        _report(found, out)


def _report(found: "Imported", out: Path) -> None:
    location = found.location
    counts = {
        "room": len(location.rooms),
        "table": len(location.tables),
        "exit": len({frozenset((room.number, way.to)) for room in location.rooms for way in room.exits}),
        "trap": len(location.hazards),
    }
    say(
        f"Wrote {out}: {location.name}, with {joined([counted(n, what) for what, n in counts.items() if n])}."
    )
    if found.under:
        say(f"The rooms are the headings under “{found.under}”. To pick another, add --under HEADING.")
    elif found.needs_heading:
        say(f"For rooms, add --under with one of: {', '.join(each.title for each in found.headings[:30])}.")
    if found.checks:
        say("To check, though none of these stops you from playing:")
    for check in found.checks[:_CHECKS_SHOWN]:
        room = f"Room {check.room}: " if check.room else ""
        say(f"  {room}{check.question}" + (f" “{check.quote}”" if check.quote else ""))
    if len(found.checks) > _CHECKS_SHOWN:
        say(f"  …and {len(found.checks) - _CHECKS_SHOWN} more, which --json lists.")
