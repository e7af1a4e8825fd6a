"""Make a location from an adventure's text."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, write_new
from tenfoot.errors import Refused
from tenfoot.model.base import slug
from tenfoot.model.tables import WANDERING
from tenfoot.views.wording import counted, joined

if TYPE_CHECKING:
    from tenfoot.files.importing import Check, Imported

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
@click.option(
    "--into", type=click.Path(path_type=Path), metavar="LOCATION", help="Update this one, keeping your edits."
)
@click.pass_obj
def import_(
    session: Session,
    file: BinaryIO,
    out: Path | None,
    under: str,
    table: bool,
    wandering: str,
    into: Path | None,
) -> None:
    """Make a location from an adventure’s text, or from a random table.

    FILE is Markdown, or text copied from a PDF; - reads what is piped in. No file is overwritten.
    """
    from tenfoot.files import document, importing

    path = Path(str(getattr(file, "name", "<stdin>")))
    piped = path.name == "<stdin>"
    if out is None and piped:
        raise Refused("Say where the location goes, as in `-o barrow.yaml`.")
    out = out or Path(path.name).with_suffix(".yaml")
    source = document.file_bytes(into) if into else b""
    found = importing.import_text(
        importing.decoded(file.read(importing.MAX_BYTES + 1), path.name),
        name=slug((out if piped else path).stem).replace("-", " ").capitalize(),
        under=under,
        table=table,
        into=importing.as_written(source, str(into)) if into else None,
    )
    if found.needs_heading and not found.tables:
        raise Refused(f"The rooms have no numbers. {_choices(found)}")
    location = found.location
    # A table of creatures alone has become the wandering one already, whatever it was called.
    if wandering and (slug(wandering) in location.tables or found.tables != (WANDERING,)):
        location = importing.make_wandering(location, slug(wandering))
    text = importing.updated_yaml(source, location, str(into)) if into else importing.location_yaml(location)
    if len(text.encode()) > document.MAX_BYTES:
        raise Refused(
            f"The location would be over {document.MAX_BYTES / 10**6:g} MB. Import a level at a time."
        )
    write_new(out, text)
    checks = [check for check in found.checks if not (wandering and check.wandering)]
    if session.json:
        rooms = [{"number": room.number, "name": room.name} for room in location.rooms]
        tables = [
            {"name": key, "roll": each.roll, "rows": len(each.rows)} for key, each in location.tables.items()
        ]
        say_json({"file": str(out), "rooms": rooms, "tables": tables, "under": found.under, "checks": checks})
    else:
        _report(found, out, updated=bool(into))
        _list(checks)


def _choices(found: "Imported") -> str:
    rows = "".join(
        f"\n  {each.title} ({each.rooms}: {', '.join(each.first)}…)" for each in found.headings[:30]
    )
    return f"Add --under HEADING, with the one that holds the rooms:{rows}"


def _report(found: "Imported", out: Path, updated: bool) -> None:
    location = found.location
    counts = {
        "room": len(location.rooms),
        "table": len(location.tables),
        "exit": len({frozenset((room.number, way.to)) for room in location.rooms for way in room.exits}),
        "trap": sum(hazard.kind == "trap" for hazard in location.hazards.values()),
    }
    say(
        f"Wrote {out}: {location.name}, with {joined([counted(n, what) for what, n in counts.items() if n])}."
    )
    if updated:
        say(f"The text added {counted(len(found.added), 'room')} and changed {len(found.updated)}.")
    if found.under:
        say(f"The rooms are the headings under “{found.under}”. To pick another, add --under HEADING.")
    elif found.needs_heading:
        say(f"No rooms are numbered. {_choices(found)}")


def _list(checks: "list[Check]") -> None:
    if checks:
        say("To check, though none of these stops you from playing:")
    for check in checks[:_CHECKS_SHOWN]:
        room = f"Room {check.room}: " if check.room else ""
        hint = f" Then add --wandering {check.wandering}." if check.wandering else ""
        say(f"  {room}{check.question}{hint}" + (f" “{check.quote}”" if check.quote else ""))
    if len(checks) > _CHECKS_SHOWN:
        say(f"  …and {len(checks) - _CHECKS_SHOWN} more, which --json lists.")
