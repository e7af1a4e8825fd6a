"""The reference and a location, on the terminal or as pages to print."""

from pathlib import Path

import click

from tenfoot.cli import parameters
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, say_table, write_new
from tenfoot.model.house_rules import Patch, rules_in_force
from tenfoot.model.location import Location
from tenfoot.model.procedures import played_as
from tenfoot.views import reference as tables
from tenfoot.views.reference_rooms import game_sheets, location_sheets

_html = click.option(
    "--html", type=parameters.FILE, metavar="FILE", help="Write a page to print from your browser."
)


@click.command()
@click.option("--location", type=parameters.LOCATION, metavar="NAME|FILE", help="With this location’s rules.")
@click.option("--game", metavar="NAME|FILE", help="With this game’s rules.")
@click.option("--rules", type=parameters.FILE, metavar="FILE", help="With these house rules.")
@_html
@click.pass_obj
def reference(
    session: Session, location: str | None, game: str | None, rules: Path | None, html: Path | None
) -> None:
    """Print the round, roles, and the light, movement and task tables.

    They show the rules in force in your expedition, unless you name a location or house rules.
    The page from --html is for the players, and leaves out the location’s secrets.

    \b
      tenfoot reference
      tenfoot reference --html reference.html
    """
    place = _location(location, game) if location else None
    if game and not place:
        from tenfoot.files import load_game

        ruleset = load_game(game)
        place = played_as(Location("Anywhere"), ruleset) if ruleset.rules or ruleset.procedure else None
    house: Patch = {}
    named = place is None or place.threat.show == "named"
    if rules:
        from tenfoot.files import load_house_rules

        house = load_house_rules(rules)
    elif not (location or game) and (session.save or ((last := session.known_path()) and last.is_file())):
        expedition = session.open()
        place, house = expedition.game.location, expedition.game.setting.house
        named = expedition.player_status().threat_name is not None
    in_force = rules_in_force(place.rules if place else {}, house)
    if html:
        from tenfoot.views.sheets import reference_page

        _write(session, html, reference_page(in_force, place, named))
    else:
        sections = tables.reference(in_force, place)
        _show(session, sections, tables.LEGEND if tables.has_changes(sections) else "")


@click.command("print")
@click.argument("location", type=parameters.LOCATION, required=False)
@click.option("--game", metavar="NAME|FILE", help="Print that location as this game plays it.")
@_html
@click.pass_obj
def print_location(session: Session, location: str | None, game: str | None, html: Path | None) -> None:
    """Print a location, its rooms and each linked level, secrets and all.

    With no name, it is the one that the party is in.

    \b
      tenfoot print orc-shrine --html shrine.html
    """
    levels = location_sheets(_location(location, game)) if location else game_sheets(session.open().game)
    if html:
        from tenfoot.views.sheets import dungeon_page

        _write(session, html, dungeon_page(levels))
    elif session.json:
        say_json({"sections": levels[0].sections + levels[0].rooms, "linked": levels[1:]})
    else:
        for level in levels:
            say("\n" * (level is not levels[0]) + level.name, "title")
            say(f"{level.about}\n".lstrip(), wrap=True)
            _show(session, level.sections + level.rooms, level.credit)


def _location(name: str, game: str | None) -> Location:
    from tenfoot.files import load_location

    return load_location(name, game=game)


def _write(session: Session, path: Path, page: str) -> None:
    write_new(path, page)
    if session.json:
        say_json({"path": str(path)})
    else:
        say(f"Written to {path}. Open it in your browser, and print it or save it as a PDF.")


def _show(session: Session, sections: list[tables.Section], footer: str) -> None:
    if session.json:
        say_json({"sections": sections})
        return
    for number, section in enumerate(sections):
        say(f"\n{section.title}" if number else section.title, "title")
        say_table([section.head, *section.rows] if section.head else section.rows, bool(section.head), "  ")
    if footer:
        say(f"\n{footer}", "quiet", wrap=True)
