"""Starting an expedition, and looking after its file."""

from pathlib import Path
from typing import Any

import click

from tenfoot.cli import outcome, parameters, situation
from tenfoot.cli.locations import party_named, run_as
from tenfoot.cli.room_text import show_room
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, say_table
from tenfoot.errors import Refused, SaveError, unknown
from tenfoot.expedition import Expedition, restore_point
from tenfoot.saves import folder
from tenfoot.views.wording import joined


@click.command()
@click.option("--location", type=parameters.LOCATION, required=True, metavar="NAME|FILE")
@click.option("--party", type=parameters.PARTY, required=True, metavar="NAME|FILE")
@click.option("--seed", type=int, metavar="N", help="The same seed and commands give the same dice.")
@click.option("--threat", type=int, metavar="N", help="The threat to start at.")
@click.option(
    "--dice", type=parameters.words("auto", "table"), default="auto", help="`table` is real dice, typed in."
)
@click.option("--rules", type=parameters.FILE, metavar="FILE", help="House rules.")
@click.option("--map", "map_file", metavar="FILE", help="A map to play on.")
@run_as
@click.pass_obj
def new(
    session: Session,
    /,
    location: str,
    party: str,
    rules: Path | None,
    map_file: str | None,
    game: str | None,
    procedure: str | None,
    pacing: str | None,
    **start: Any,
) -> None:
    """Start an expedition.

    It is kept in your data folder unless you name a file with --save, and never overwrites one.

    \b
      tenfoot new --location orc-shrine --party sample
      tenfoot new --location orc-shrine --party sample --dice table --save friday.tenfoot
      tenfoot new --location orc-shrine --party sample --procedure underclock --pacing full-session
      tenfoot new --location orc-shrine --party sample --game bx
    """
    from tenfoot import files

    place = files.load_location(location, map=map_file, procedure=procedure, pacing=pacing, game=game)
    characters = party_named(party)
    house = files.load_house_rules(rules) if rules else None
    path = session.save or folder.free_path(place.name)
    with Expedition.new(place, characters, path, rules=house, **start) as expedition:
        if not session.save:
            folder.keep_title(path, place.name)
        session.switch_to(path)
        _show_start(session, expedition)


def _show_start(session: Session, expedition: Expedition) -> None:
    if not session.json:
        location = expedition.game.location
        say(f"{location.name}, with {joined(list(expedition.game.state.members))}.", "title")
        for text in filter(None, (location.about, f"Saved as {expedition.save.path}")):
            say(text, "quiet", wrap=True)
        if chart := expedition.game.setting.charts.get(expedition.game.state.here):
            outcome.show_remarks(chart.map)
        for card in expedition.status().rooms:
            show_room(card)
    situation.show_standing(session, expedition.status())


@click.group(invoke_without_command=True)
@click.pass_context
def saves(context: click.Context) -> None:
    """List your expeditions, switch between them, or copy one.

    \b
      tenfoot saves
      tenfoot saves use "The Orc Shrine"
      tenfoot saves export copy.tenfoot
    """
    if context.invoked_subcommand:
        return
    session = context.ensure_object(Session)
    paths, current = folder.listed(folder.saves_folder()), session.known_path()
    if current and current.is_file() and current.absolute() not in map(Path.absolute, paths):
        paths.insert(0, current)
    found = [_summary(path, current) for path in paths]
    if session.json:
        say_json({"saves": found})
    elif found:
        say_table([("*" * each["current"], each["name"], each["about"]) for each in found], headed=False)
        say(f"They are kept in {folder.saves_folder()}", "quiet")
    else:
        say("There are no expeditions yet. Start one with `tenfoot new`.")


def _summary(path: Path, current: Path | None) -> dict[str, Any]:
    try:
        with Expedition.open(path) as expedition:
            status = expedition.status()
        names = ", ".join(character.name for character in status.characters)
        about = f"{status.location} · {status.clock.round_name} · {names}"
    except SaveError as error:
        about = str(error)
    name = folder.title_of(path) if path.parent == folder.saves_folder() else str(path)
    in_use = current is not None and path.absolute() == current.absolute()
    return {"name": name, "path": str(path), "current": in_use, "about": about}


def _named(name: str, place: Path) -> Path:
    """By its file's name, or else by its title."""
    paths = folder.listed(place)
    for called in (lambda path: path.stem, folder.title_of):
        for path in paths:
            if folder.name_key(called(path)) == folder.name_key(name):
                return path
    raise Refused(unknown("save called", name, map(folder.title_of, paths)))


def _done(session: Session, text: str, path: Path) -> None:
    if session.json:
        say_json({"path": str(path)})
    else:
        say(text)


@saves.command()
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def use(session: Session, name: tuple[str, ...]) -> None:
    """Carry on with that expedition, by its name or file."""
    text = parameters.phrase(name)
    is_file = text.endswith(folder.SUFFIX) or len(Path(text).parts) > 1
    is_title = text in map(folder.title_of, folder.listed(folder.saves_folder())) if is_file else True
    session.save = _named(text, folder.saves_folder()) if is_title else Path(text)
    expedition = session.open()
    session.switch_to(session.save)
    situation.show_standing(session, expedition.status())


@saves.command()
@click.argument("file", type=parameters.FILE)
@click.pass_obj
def export(session: Session, file: Path) -> None:
    """Copy the expedition to a new file, for another DM. It holds all the secrets."""
    session.open().save.copy_to(file)
    _done(session, f"Copied to {file}", file)


@saves.command()
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def remove(session: Session, name: tuple[str, ...]) -> None:
    """Put an expedition away. Nothing is deleted."""
    path = folder.remove(_named(parameters.phrase(name), folder.saves_folder()))
    _done(session, f"Put away. `saves bring-back {path.stem}` returns it.", path)


@saves.command("bring-back")
@click.argument("name", nargs=-1, required=True)
@click.pass_obj
def bring_back(session: Session, name: tuple[str, ...]) -> None:
    """Return one that was put away."""
    path = folder.bring_back(_named(parameters.phrase(name), folder.removed_folder()))
    _done(session, f"{folder.title_of(path)} is back.", path)


@click.command()
@click.pass_obj
def restore(session: Session) -> None:
    """Replace a damaged save with its last good backup.

    The damaged file is kept beside it.
    """
    point = restore_point(session.path())
    kept = folder.restore(session.path())
    if not session.json:
        say(f"Restored. {point}" + (f" The damaged file is kept as {kept}" if kept else ""))
    situation.show_standing(session, session.open().status())
