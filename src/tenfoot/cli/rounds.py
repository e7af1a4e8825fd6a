"""The round: the threat step, the group turn, long runs, and taking them back."""

from typing import Any

import click
from msgspec.structs import asdict

from tenfoot.cli import orders, parameters
from tenfoot.cli.building import game, overrules, plays
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say_json
from tenfoot.model import commands
from tenfoot.model.units import parse_duration

_then_threat = click.option("--then-threat", is_flag=True, help="Go on to the next round’s threat step.")


@click.command()
@click.option("--player", is_flag=True, help="Exactly what the players get.")
@click.pass_obj
def status(session: Session, player: bool) -> None:
    """Show where things stand."""
    expedition = session.open()
    if session.json:
        say_json(expedition.player_status() if player else expedition.status())
        return
    from tenfoot.cli import status as words

    if player:
        words.show_players(expedition.player_status())
    else:
        words.show_dm(session, expedition.status(with_log=False))


@click.command()
@plays
def threat() -> commands.Threat:
    """Roll this round’s threat step.

    `turn` rolls it too, if it is still due. Roll it first to let the party decide after seeing it.
    """
    return commands.Threat()


@click.command(cls=orders.WithGroups)
@orders.march_options
@click.option(
    "--group", "groups", type=parameters.GROUP, help="The march options after this are that group’s."
)
@orders.role_and_task_options
@_then_threat
@click.option("--preview", is_flag=True, help="Show its cost and the odds, and change nothing.")
@click.pass_obj
def turn(session: Session, /, preview: bool, **options: Any) -> None:
    """Play the party’s turn, and end the round.

    With no options, the party waits. `tenfoot reference` lists the tasks.

    \b
      tenfoot turn --move --scout Wren --watch Odo
      tenfoot turn --feet 120 --preview
      tenfoot turn --move --to guardroom --do Odo:listen
      tenfoot turn --do Wren,Isa:search-room=30x40
      tenfoot turn --do "Isa:copy runes=30s"
    """
    game = session.open().game
    others = {name: options.pop(name) for name in ("groups", "actions", "reckless", "then_threat")}
    others |= {role: parameters.names(options.pop(role), game) for role in ("scout", "watch")}
    tasks = orders.read_tasks(options.pop("do"), game)
    command = commands.Turn(**asdict(orders.read_march(**options)) | others, do=tasks)
    if preview:
        from tenfoot.cli.preview import show

        show(session, command)
    else:
        session.do(command)


@click.command("continue")
@click.option("--minutes", type=int, metavar="N", help="Stop after so many, at the latest.")
@_then_threat
@plays
def carry_on(minutes: int | None, then_threat: bool) -> commands.Continue:
    """Carry on until something needs you.

    It goes on with a long task, or repeats the last moves and roles. It stops for a patrol, a threat
    threshold, a light, a timer or a finished task. One undo takes the whole run back.

    \b
      tenfoot continue
      tenfoot continue --minutes 10
    """
    return commands.Continue(minutes, then_threat)


@click.command()
@click.argument("duration", nargs=-1, required=True)
@plays
def skip(duration: tuple[str, ...]) -> commands.Skip:
    """Jump the clock, with no threat steps.

    \b
      tenfoot skip 10 minutes
    """
    now = game()
    crawls = now.location.game and now.location.words.round == "round"
    a_round = now.location.round_seconds if crawls else now.setting.rules.fights.round
    return commands.Skip(parse_duration(parameters.phrase(duration), a_round))


@click.command()
@click.argument("name", type=parameters.CHARACTER, default="all")
@click.option("--forget", is_flag=True, help="Drop its progress too.")
@click.option("--which", default="", metavar="TASK", help="A task’s name or number, such as a paused one.")
@overrules
def stop(name: str, forget: bool, which: str) -> commands.StopTask:
    """Interrupt one character’s long task, or everyone’s."""
    return commands.StopTask(name, forget, which)


@click.command()
@plays
def undo() -> commands.Undo:
    """Take back one command or one answer.

    The same command again gets the same dice. For fresh ones, use `reroll`.
    """
    return commands.Undo()


@click.command()
@plays
def redo() -> commands.Redo:
    """Put back what was last undone."""
    return commands.Redo()
