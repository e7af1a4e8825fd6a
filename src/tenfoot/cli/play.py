"""Commands one a line, from a prompt or a script."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from pathlib import Path

import click

from tenfoot.cli import parameters, situation
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say
from tenfoot.cli.watching import watching
from tenfoot.errors import Refused

PROMPT = "tenfoot> "
LONGEST_LINE = 20_000

_NOT_UTF_8 = re.compile("[\0\udc80-\udcff]")
_PIECE = re.compile(
    r"""
      (?P<gap>\s+)
    | (?P<comment>(?<!\S)\#(?![0-9]).*)
    | "(?P<double>(?:\\"(?!\s|$)|[^"])*)"
    | (?<!\w)'(?P<single>[^']*)'
    | “(?P<curly>[^”]*)”
    | \\(?P<escaped>[ '"])
    | (?P<open>["“]|(?<!\w)')
    | (?P<plain>.)
    """,
    re.VERBOSE | re.DOTALL,
)


def split(line: str) -> list[str]:
    """Words as a shell has them, except that `Brann's`, `door #3` and `C:\\maps` mean what they say."""
    if len(line) > LONGEST_LINE:
        raise Refused(f"That line is over {LONGEST_LINE:,} characters long. Give one command a line.")
    words: list[str] = []
    in_word = False
    for piece in _PIECE.finditer(line):
        kind = str(piece.lastgroup)
        if kind == "open":
            raise Refused(f"A quotation opens with {piece[0]} and is never closed. Close it.")
        if kind in ("gap", "comment"):
            in_word = False
            continue
        text = piece[kind].replace('\\"', '"') if kind == "double" else piece[kind]
        words.append(words.pop() + text if in_word else text)
        in_word = True
    return words[1:] if words[:1] == ["tenfoot"] else words


@click.command()
@click.argument("script", type=parameters.FILE, required=False)
@click.option("--echo", is_flag=True, help="Print each line of a script before what it brings.")
@click.pass_obj
def play(session: Session, script: Path | None, echo: bool) -> None:
    """Read commands one a line, with no `tenfoot` before each.

    On a terminal it is a prompt, with history and completion: leave with `quit`. Else it runs a file or
    standard input, and stops at the first refusal. `#` starts a comment.
    """
    if session.playing:
        raise Refused("You are in `play` already.")
    session.playing = True
    if script is None and sys.stdin.isatty():
        _prompt(session)
        return
    for number, line in enumerate(_script_lines(script), 1):
        if echo and not session.json:
            say(f"> {line.strip()}" if line.strip()[:1] not in ("", "#") else line.strip(), "title")
        if (status := _attempt(session, line)) is None:
            return
        if status:
            say(f"Stopped at line {number}. The lines before it are done.", err=True)
            raise click.exceptions.Exit(status)


def _script_lines(script: Path | None) -> Iterator[str]:
    if script is None or str(script) == "-":
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape", newline=None)
        return iter(lambda: sys.stdin.readline(LONGEST_LINE + 1), "")
    from tenfoot.files.document import decode, file_bytes

    return io.StringIO(decode(file_bytes(script), str(script)), newline=None)


def _attempt(session: Session, line: str) -> int | None:
    """A line's exit status, or None to leave."""
    try:
        words = split(line)
        if _NOT_UTF_8.search(line):
            raise Refused("That is not UTF-8 text. Save the script as UTF-8, or give `play` its file name.")
        if [word.lower() for word in words] in (["quit"], ["exit"]):
            return None
        if words:
            _run(session, [*words[1:], "--help"] if words[0].lower() in ("help", "?") else words)
    except Refused as refusal:
        say(str(refusal), "danger", err=True)
        return 1
    except click.ClickException as error:
        say(error.format_message(), "danger", err=True)
        return error.exit_code
    return 0


def _run(session: Session, words: list[str]) -> None:
    """A line's own --json or --save lasts for that line, but `new` and `saves use` move play on."""
    words = [str(Path.home() / word[2:]) if word.startswith("~/") else word for word in words]
    root, own = click.get_current_context().find_root(), copy(session)
    with (
        suppress(click.exceptions.Exit),
        root.command.make_context(root.info_name, words, obj=own) as context,
    ):
        root.command.invoke(context)
    if own.switched:
        session.save, session.last = None, own.last
    elif own.save == session.save:
        session.last = own.last


def _prompt(session: Session) -> None:
    _complete_with_tab(session)
    say("Type a command, `help` or `quit`. Everything is saved as you go.", "quiet")
    _attempt(session, "status")
    while True:
        try:
            with watching(session.known_path(), PROMPT):
                line = input(PROMPT)
            if _attempt(session, line) is None:
                return
        except KeyboardInterrupt:
            say()
        except EOFError:
            say()
            return


def _complete_with_tab(session: Session) -> None:
    """Windows has no readline, but its console keeps a history by itself."""
    if sys.platform == "win32":
        return
    import readline

    from click.shell_completion import ShellComplete

    root = click.get_current_context().find_root().command
    offers: list[str] = []

    def complete(word: str, number: int) -> str | None:
        if not number:
            before = split(readline.get_line_buffer()[: readline.get_begidx()])
            found = ShellComplete(root, {"obj": copy(session)}, "tenfoot", "").get_completions(before, word)
            offers[:] = [f"{situation.quoted(item.value)} " for item in found if item.type == "plain"]
        return offers[number] if number < len(offers) else None

    readline.set_completer_delims(" ")
    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in str(readline.__doc__) else "tab: complete")
