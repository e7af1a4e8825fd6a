"""What a command brought, and what to type next."""

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json
from tenfoot.expedition import Expedition
from tenfoot.model.events import Logged
from tenfoot.views.log import dm_lines


def show(session: Session, expedition: Expedition, events: list[Logged]) -> None:
    if session.json:
        say_json(expedition.status())
        return
    for line in dm_lines(expedition.game, events):
        say(line.text)
