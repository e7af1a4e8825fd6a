"""Help with the files that people write, and with the shell."""

from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import click
import msgspec

from tenfoot import files
from tenfoot.cli import parameters, pictures
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json
from tenfoot.files import maps
from tenfoot.files.archive import is_archive
from tenfoot.files.mistakes import BadFile
from tenfoot.model.layout import layout_of
from tenfoot.model.location import Location
from tenfoot.model.map import Map
from tenfoot.views.narration import rule_settings
from tenfoot.views.wording import counted, joined

_MAP_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
_ENOUGH_TO_TELL = 50_000_000

Report = tuple[str, dict[str, Any]]
"""What a sound file holds: in words, and for --json."""


@click.command()
@click.argument("file", type=parameters.LOCATION)
@click.pass_obj
def check(session: Session, file: str) -> None:
    """Find every mistake in a location, party, house-rules or map file, or a picture’s grid.

    \b
      tenfoot check orc-shrine
    """
    try:
        if pictures.is_meant_as_one(Path(file)):
            text, facts = pictures.report(Path(file))
        else:
            text, facts = _described(maps.load_map(Path(file)).map) if _is_map(Path(file)) else _written(file)
    except BadFile as error:
        if session.json:
            say_json({"ok": False, "mistakes": error.mistakes})
        raise
    if session.json:
        say_json({"ok": True, **facts})
    else:
        say(f"{file} is sound: {text}.")
        for note in facts.get("notes", ()):
            say(note, wrap=True)


def _is_map(path: Path) -> bool:
    with suppress(OSError, ValueError):
        if path.is_file() and not is_archive(path):
            with path.open("rb") as file:
                data = file.read(_ENOUGH_TO_TELL)
            # A party saved with tabs can hold the F that marks a floor in donjon's.
            if maps.looks_like_map(data) and files.check_bytes(data, path.name).kind != "party":
                return True
    return path.suffix.lower() in _MAP_SUFFIXES


def _described(plan: Map) -> Report:
    counts: dict[str, Any] = maps.counts(plan)
    columns, rows = counts["squares"]
    shut = f"{counts['secret_doors']} secret, {counts['locked_doors']} locked"
    doors = f"{counted(counts['doors'], 'door')} ({shut})"
    text = f"a map of {columns} x {rows} squares, with {doors} and {counted(counts['lights'], 'light')}"
    return text, {"kind": "map", **counts}


def _written(name: str) -> Report:
    checked = files.check_file(name)
    if checked.mistakes:
        raise BadFile(checked.mistakes)
    value = checked.value
    facts = {"kind": checked.kind, **({"notes": checked.notes} if checked.notes else {})}
    if checked.kind == "party":
        return f"a party of {joined([character.name for character in value.characters])}", facts
    if checked.kind == "house-rules":
        return counted(len(list(rule_settings(value))), "house rule"), facts
    return _location(value)


def _location(location: Location) -> Report:
    rooms = layout_of(location, location.map).rooms.values()
    parts = [counted(len(location.steps), "step"), counted(len(location.hazards), "hazard")]
    others = {"room": rooms, "table": location.tables, "linked level": location.linked}
    parts += [counted(len(things), noun) for noun, things in others.items() if things]
    if location.map:
        parts.append(_described(location.map)[0])
    return f"the location {location.name}, with {joined(parts)}", {
        "kind": "location",
        "rooms": [{"number": room.number, "name": room.name} for room in rooms],
        "tables": [{"roll": table.roll, "rows": len(table.rows)} for table in location.tables.values()],
    }


@click.command()
@click.argument("kind", type=parameters.words(*get_args(files.Kind)), default="location")
@click.pass_obj
def schema(session: Session, kind: files.Kind) -> None:
    """Print a file format’s JSON Schema, for your editor.

    \b
      tenfoot schema location
    """
    if session.json:
        say_json(files.json_schema(kind))
    else:
        click.echo(msgspec.json.format(msgspec.json.encode(files.json_schema(kind))))


# Bash breaks words at colons, which would cut NAME:TASK in two, and does not quote what it is offered.
_BASH = """\
_tenfoot_completion() {
    local line=${COMP_LINE:0:COMP_POINT} type value
    local word=${line##*[[:space:]]}
    local -a before
    read -ra before <<< "${line%"$word"}"
    COMPREPLY=()
    while IFS=, read -r type value; do
        if [[ $type == plain ]]; then
            [[ $word == *:* && $COMP_WORDBREAKS == *:* ]] && value=${value#"${word%:*}:"}
            printf -v value %q "$value"
            COMPREPLY+=("$value")
        else
            compopt -o default
        fi
    done < <(env COMP_WORDS="$line" COMP_CWORD=${#before[@]} _TENFOOT_COMPLETE=bash_complete "$1")
}
complete -F _tenfoot_completion tenfoot
"""


@click.command()
@click.argument("shell", type=parameters.words("bash", "zsh", "fish"))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, names and tasks in your shell.

    Put `eval "$(tenfoot completion bash)"` in ~/.bashrc, the same for zsh in ~/.zshrc, or
    `tenfoot completion fish | source` in config.fish.
    """
    from click.shell_completion import FishComplete, ZshComplete

    if shell == "bash":
        click.echo(_BASH, nl=False)
    else:
        script = ZshComplete if shell == "zsh" else FishComplete
        click.echo(script(context.find_root().command, {}, "tenfoot", "_TENFOOT_COMPLETE").source())
