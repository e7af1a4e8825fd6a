"""The `tenfoot` command. Each command's module is imported only when it is called for."""

import errno
import os
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from tenfoot.cli import terminal
from tenfoot.cli.session import Session
from tenfoot.errors import Refused, unknown

# The sections of the help, each with its commands by module.
SECTIONS = {
    "Start": {"serve": "serve", "saves": "new saves restore", "play": "play"},
    "The round": {"rounds": "status threat turn continue skip stop undo redo"},
    "Dice": {"dice": "answer ask roll reroll"},
    "Light and time": {
        "lights": "light douse relight refill hood give drop pick-up discard timer alarm cancel pause resume"
    },
    "Encounters": {"encounters": "patrol talk hide fight", "hazards": "hazard"},
    "The party": {"party": "party split rejoin", "sites": "goal"},
    "The dungeon": {
        "rooms": "go room take haul table away restock",
        "maps_marking": "place door",
        "sites": "enter revise",
        "maps": "map",
    },
    "The road": {"journeys": "travel camp"},
    "Overrides": {"overrides": "set rules note"},
    "Reading and posting": {"reading": "log post journal", "sheets": "reference print"},
    "Odds": {"odds": "odds forecast pace simulate tune"},
    "Files": {"importing": "import", "packing": "pack unpack", "files": "check schema completion"},
}
FIRST_EVENING = (
    "new",
    "status",
    "light",
    "go",
    "room",
    "turn",
    "continue",
    "take",
    "fight",
    "answer",
    "undo",
    "post",
)
_MODULES = {
    name: module
    for modules in SECTIONS.values()
    for module, names in modules.items()
    for name in names.split()
} | {"help": ""}


class Refusal(click.ClickException):
    def show(self, file: object = None) -> None:
        terminal.say(self.message, err=True)


def _onto_session(context: click.Context, option: click.Parameter, value: object) -> None:
    if value:
        setattr(context.ensure_object(Session), str(option.name), value)


@cache
def _session_options(hidden: bool) -> list[click.Option]:
    shared: dict[str, Any] = {
        "expose_value": False,
        "is_eager": True,
        "callback": _onto_session,
        "hidden": hidden,
    }
    return [
        click.Option(
            ["--save"],
            type=click.Path(path_type=Path, readable=False),
            metavar="FILE",
            help="The expedition’s file. Else TENFOOT_SAVE, else the one used last.",
            **shared,
        ),
        click.Option(["--json"], is_flag=True, help="Print one line of JSON, for scripts.", **shared),
    ]


def _take_session_options(command: click.Command) -> None:
    """So that --save and --json work after the command as well as before it."""
    taken = {spelling for parameter in command.params for spelling in parameter.opts}
    command.params += [option for option in _session_options(hidden=True) if option.opts[0] not in taken]
    for subcommand in getattr(command, "commands", {}).values():
        _take_session_options(subcommand)


class _Tenfoot(click.Group):
    def main(self, args: Any = None, *arguments: Any, **options: Any) -> Any:
        terminal.prepare()
        # Left on, Windows would read `2d6*10` as a file pattern and `%x%` in a note as a variable.
        return super().main(args, *arguments, windows_expand_args=False, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if any("\0" in word for word in args):
            raise Refusal("That holds a NUL character, which no name or path can. Type it again.")
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name in _MODULES and name not in self.commands:
            for found in vars(import_module(f"{__name__}.{_MODULES[name]}")).values():
                if isinstance(found, click.Command) and found.name == name:
                    _take_session_options(found)
                    self.add_command(found)
                    break
        return self.commands.get(name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() not in _MODULES and not ctx.resilient_parsing:
            ctx.fail(unknown("command", args[0], _MODULES))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refusal:
            raise Refusal(str(refusal)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
                # Its word for a broken pipe. What is left in the buffer must not fail again at exit.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                ctx.exit(1)
            raise Refusal(
                f"{error.filename or 'The output'} cannot be used: {error.strerror or error}."
            ) from None
        except click.UsageError as error:
            if (text := terminal.safe(error.format_message())) != error.format_message():
                raise click.UsageError(text, error.ctx) from None
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_section(ctx, formatter, "For a first evening", FIRST_EVENING)
        formatter.write_paragraph()
        formatter.write_text(f"`tenfoot help` lists all {len(_MODULES)} commands, by what they are for.")

    def format_section(
        self, ctx: click.Context, formatter: click.HelpFormatter, title: str, names: Iterable[str]
    ) -> None:
        commands = [self.get_command(ctx, name) for name in names]
        with formatter.section(title):
            formatter.write_dl([(str(each.name), each.get_short_help_str(200)) for each in commands if each])


@click.group(
    "tenfoot",
    cls=_Tenfoot,
    params=[*_session_options(hidden=False)],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tenfoot", message="Tenfoot %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Run a dungeon at the table. With no command, it opens the DM’s screen in your browser.

    \b
    To play here instead:
      tenfoot new --location orc-shrine --party sample
      tenfoot light Brann torch
      tenfoot go 2 --scout Wren
      tenfoot go --help
    """
    if context.ensure_object(Session).playing and context.invoked_subcommand in (None, "serve"):
        raise Refused("Give a game command here. To open the screens, run `tenfoot` in another terminal.")
    if context.invoked_subcommand is None and (serve := main.get_command(context, "serve")):
        context.invoke(serve)


@main.command("help")
@click.argument("words", nargs=-1, metavar="[COMMAND]")
@click.pass_context
def help_command(context: click.Context, words: tuple[str, ...]) -> None:
    """List every command, or explain one."""
    if words:
        main.main([*words, "--help"], "tenfoot", standalone_mode=False, obj=context.obj)
        return
    formatter = context.make_formatter()
    for title, modules in SECTIONS.items():
        main.format_section(context, formatter, title, " ".join(modules.values()).split())
    click.echo(formatter.getvalue(), nl=False)
