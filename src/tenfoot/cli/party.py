"""Who is in the party, and in which group."""

from typing import Any

import click
from msgspec.structs import replace

from tenfoot.cli import parameters
from tenfoot.cli.building import game, given, overrules, session
from tenfoot.cli.terminal import say_json, say_table
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import faces_in, skill_name
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.party import Character
from tenfoot.rules.play import Play

_EDGES = ("expertise", "advantage", "disadvantage")

_name = click.argument("name", type=parameters.CHARACTER)
_names = click.argument("names", type=parameters.CHARACTER, nargs=-1, required=True)


@click.group(invoke_without_command=True)
@click.pass_context
def party(context: click.Context) -> None:
    """Show the sheets, or change who is in the party.

    \b
      tenfoot party join Pip --speed 25 --skill stealth=5
      tenfoot party edit Brann --darkvision 60
      tenfoot party order Brann Wren
    """
    if context.invoked_subcommand:
        return
    status = session().open().status()
    if session().json:
        say_json(status)
        return
    rules = game().setting.rules
    rows = [
        (
            each.name,
            f"{each.sheet.move_feet(rules):g}",
            str(each.sheet.darkvision or ""),
            "real" if each.real_dice else "auto",
            _skills_text(each.sheet, rules),
        )
        for each in status.characters
    ]
    say_table([("Name", "Move" if rules.movement.rate else "Speed", "Darkvision", "Dice", "Skills"), *rows])


def _skills_text(sheet: Character, rules: HouseRules) -> str:
    if chances := rules.checks.chances:
        own = (chances | sheet.chances).items()
        return ", ".join(f"{skill_name(skill)} {chance}" for skill, chance in own if faces_in(chance)[0])
    edges = {edge: getattr(sheet, edge) for edge in _EDGES}
    skills = dict.fromkeys([*sheet.skills, *(skill for skills in edges.values() for skill in skills)])
    if rules.checks.abilities_only:
        own_first = sorted(sheet.skills, key=lambda skill: skill not in rules.abilities)
        bonuses = {rules.abilities.get(skill) or skill: sheet.bonus(skill, rules) for skill in own_first}
        return ", ".join(f"{skill_name(ability)} {bonus:+}" for ability, bonus in bonuses.items())
    return ", ".join(
        f"{skill_name(skill)} {sheet.bonus(skill, rules):+}"
        + "".join(f" ({edge})" for edge in edges if skill in edges[edge])
        for skill in skills
    )


def _sheet_options(command: click.Command) -> click.Command:
    command.params[1:1] = [
        click.Option(["--calling"], help="Such as `Halfling rogue`."),
        click.Option(["--speed"], type=int, metavar="FEET"),
        click.Option(["--move"], type=int, metavar="FEET", help="In B/X, how far they go in a turn."),
        click.Option(["--darkvision"], type=int, metavar="FEET"),
        click.Option(
            ["--skill", "skills"],
            multiple=True,
            metavar="SKILL=BONUS",
            help="The whole bonus, or a chance: listen=2-in-6.",
        ),
        *(
            click.Option([f"--{edge}"], metavar="SKILLS", help="All of them, with commas between, or `none`.")
            for edge in _EDGES
        ),
    ]
    return command


def _filled(sheet: Character, skills: tuple[str, ...], **fields: Any) -> Character:
    from tenfoot.files import values

    bonuses, chances = dict(sheet.skills), dict(sheet.chances)
    for text in skills:
        skill, equals, bonus = text.partition("=")
        if not equals:
            raise Refused(f"“{text[:60]}” is not a skill and its bonus. Try stealth=5.")
        if values.is_chance(bonus):
            chances[values.chance_skill(skill)] = values.chance(bonus)
        else:
            bonuses[values.skill(skill)] = values.whole(bonus)
    fields = given(**fields)
    for edge in fields.keys() & _EDGES:
        fields[edge] = tuple(map(values.skill, values.listed(fields[edge])))
    return replace(sheet, skills=bonuses, chances=chances, **fields)


@_sheet_options
@party.command()
@click.argument("name")
@click.option("--group", type=parameters.GROUP, default="", help="Which group, in a split party.")
@overrules
def join(name: str, group: str, **fields: Any) -> commands.Join:
    """Add a character. A name is enough."""
    return commands.Join(_filled(Character(name), **fields), group)


@_sheet_options
@party.command()
@click.argument("who", type=parameters.CHARACTER, metavar="NAME")
@click.option("--name", help="A new name.")
@overrules
def edit(who: str, **fields: Any) -> commands.EditCharacter:
    """Change part of a character’s sheet."""
    now = game()
    return commands.EditCharacter(who, _filled(Play(now.setting, now.state).character(who), **fields))


@party.command()
@click.argument("file", type=parameters.PARTY)
@overrules
def revise(file: str) -> commands.ReviseParty:
    """Apply an edited party file, as one undo."""
    from tenfoot.cli.locations import party_named

    return commands.ReviseParty(party_named(file))


@party.command()
@_name
@overrules
def leave(name: str) -> commands.Leave:
    """Take a character out. Their lights stay, on the ground."""
    return commands.Leave(name)


@party.command()
@_names
@overrules
def order(names: tuple[str, ...]) -> commands.MarchingOrder:
    """Put these first in the marching order."""
    return commands.MarchingOrder(parameters.names(names, game()))


@party.command("leave-out")
@_name
@overrules
def leave_out(name: str) -> commands.LeaveOut:
    """Leave a character out of group checks."""
    return commands.LeaveOut(name)


@party.command("count-in")
@_name
@overrules
def count_in(name: str) -> commands.LeaveOut:
    """Put them back in group checks."""
    return commands.LeaveOut(name, out=False)


@click.command()
@_names
@click.option(
    "--as", "group", type=parameters.GROUP, default="", help="The group’s name: a new one, or one to join."
)
@overrules
def split(names: tuple[str, ...], group: str) -> commands.Split:
    """Send characters off as a group of their own.

    \b
      tenfoot split Wren Isa --as Scouts
      tenfoot turn --do Odo:listen --group Scouts --moves 2
      tenfoot rejoin
    """
    return commands.Split(parameters.names(names, game()), group)


@click.command()
@click.argument("group", type=parameters.GROUP, default="")
@overrules
def rejoin(group: str) -> commands.Rejoin:
    """Bring one group back to the party, or all of them."""
    return commands.Rejoin(group)
