"""Starting the table."""

import sys
from contextlib import suppress

import click

from tenfoot.cli.session import Session
from tenfoot.errors import SaveError


@click.command("serve")
@click.option(
    "--port", type=int, metavar="N", help="The port to listen on. Else 8710, or the next that is free."
)
@click.option("--no-open", is_flag=True, help="Print the links, and leave the browser alone.")
@click.option("--lan", is_flag=True, help="Let phones and TVs on your network join.")
@click.pass_obj
def serve(session: Session, port: int | None, no_open: bool, lan: bool) -> None:
    """Start the table, and open it in your browser.

    It prints the DM’s link, then the players’ link. Ctrl-C stops it; the game is saved already.

    \b
      tenfoot serve --lan
      tenfoot --save crypt.tenfoot serve --port 9000 --no-open
    """
    import webbrowser
    from threading import Thread

    from tenfoot.expedition import Expedition
    from tenfoot.web import server
    from tenfoot.web.listener import LOOPBACK, Listener

    expedition = Expedition.open(session.save) if session.save else None
    if expedition is None and (last := session.known_path()):
        with suppress(SaveError):  # The home page says what is wrong with it, and offers its backup.
            expedition = Expedition.open(last)
    listener = Listener(port, lan)

    def announce() -> None:
        click.echo(f"{listener.link('dm')}\n{listener.link('players')}")
        if sys.stderr.isatty():
            click.echo("The first link is yours, and the second is for the players. Ctrl-C stops.", err=True)
        if not no_open:
            # A text-mode browser holds its caller until it quits.
            Thread(target=webbrowser.open, args=(listener.link("dm", LOOPBACK),), daemon=True).start()

    server.serve(listener, expedition, announce)
