"""The log, posts and the journal."""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import get_args

import click
import msgspec

from tenfoot import posting
from tenfoot.cli import outcome, parameters
from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json, write_new
from tenfoot.errors import Refused
from tenfoot.views.post import log_blocks
from tenfoot.views.post_markup import MESSAGE_LIMIT, Format, document
from tenfoot.views.prose import tell
from tenfoot.views.rounds import stretches
from tenfoot.views.wording import counted

_FORMAT = parameters.words(*get_args(Format))
_rolls = click.option("--rolls", is_flag=True, help="With the dice under each round.")


@click.command()
@click.option("--player", is_flag=True, help="Only what the players have been told.")
@click.option("--format", type=_FORMAT, default="text")
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest lines.")
@click.pass_obj
def log(session: Session, player: bool, format: Format, last: int | None) -> None:
    """Print everything that has happened.

    \b
      tenfoot log --last 20
      tenfoot log --player --format markdown
    """
    expedition = session.open()
    game = expedition.game
    newest_first = list(islice(tell(game, expedition.newest_events(), player), last))
    if session.json:
        status = expedition.player_status() if player else expedition.status()
        say_json(msgspec.to_builtins(status) | {"log": [told.line for told in newest_first]})
        return
    whole = stretches(reversed(newest_first), fold=False)
    if format == "text" and not player:
        outcome.show_log(whole)
    else:
        say(document(log_blocks(whole), format))


@click.command()
@click.option("--format", type=_FORMAT, default="markdown", show_default=True)
@click.option("--notes", is_flag=True, help="Print the DM’s notes on it instead.")
@click.option("--part", type=int, metavar="N", help="Only that message, to pipe to the clipboard.")
@click.option("--limit", type=int, default=MESSAGE_LIMIT, show_default=True, help="Characters in a message.")
@click.option("--preview", is_flag=True, help="Do not count it as posted.")
@click.option("--replace", is_flag=True, help="The last post was never sent: make one that covers both.")
@_rolls
@click.pass_obj
def post(
    session: Session,
    format: Format,
    notes: bool,
    part: int | None,
    limit: int,
    preview: bool,
    replace: bool,
    rolls: bool,
) -> None:
    """Print the story for the players since the last post, ready to paste.

    It says who owes which roll, and corrects anything undone since it was posted. It never rolls, and with
    nothing new it prints the last post again.

    \b
      tenfoot turn --move --scout Wren
      tenfoot post
      tenfoot post --rolls
      tenfoot post --notes
    """
    expedition = session.open()
    write = partial(posting.post, expedition, format, limit=limit, replace=replace, rolls=rolls)
    if part is not None:
        count = len(write(preview=True).messages)
        if not 1 <= part <= count:
            raise Refused(f"The post has {counted(count, 'message')}, so there is no part {part}.")
    made = write(preview=preview or notes)
    if session.json:
        say_json(made)
    elif notes:
        say("\n".join(made.dm_notes) or "The post leaves nothing out.", "secret")
    else:
        _show_post(made, part, replace)


def _show_post(made: posting.Post, part: int | None, replaces: bool) -> None:
    """Only what players may read goes to standard output."""
    count = len(made.messages)
    for number, message in enumerate(made.messages, 1):
        if part is None and count > 1:
            say("\n" * (number > 1) + f"-------- message {number} of {count} --------", "quiet")
        if part in (None, number):
            say(message)
    remarks = (
        (made.repeat, "Nothing is new, so this is the last post again."),
        (
            made.corrects and not (made.repeat or replaces),
            "It corrects the last post. If you never sent that: post --replace",
        ),
        (made.has_map, "For the players’ map to go with it: map picture map.png"),
        (made.dm_notes, f"{counted(len(made.dm_notes), 'note')} for you alone: post --notes"),
    )
    if texts := [text for applies, text in remarks if applies]:
        say("\n" + "\n".join(texts), "quiet", err=True)


@click.command()
@click.option("--format", type=_FORMAT, default="markdown", show_default=True)
@click.option("--dm", "for_dm", is_flag=True, help="With the secrets.")
@click.option("--output", type=parameters.FILE, metavar="FILE", help="A new file.")
@_rolls
@click.pass_obj
def journal(session: Session, format: Format, for_dm: bool, output: Path | None, rolls: bool) -> None:
    """Print the whole expedition as one document, fit for the players.

    \b
      tenfoot journal --output shrine.md
    """
    text = posting.journal(session.open(), format, for_dm=for_dm, rolls=rolls)
    if output:
        write_new(output, f"{text}\n")
    if session.json:
        say_json({"journal": text})
    else:
        say(f"Written to {output}" if output else text)
