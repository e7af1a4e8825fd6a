"""What a turn would cost, and the odds that it leaves."""

import msgspec

from tenfoot.cli.session import Session
from tenfoot.cli.terminal import say, say_json
from tenfoot.errors import Refused
from tenfoot.model.orders import Orders
from tenfoot.odds.live import outlook
from tenfoot.views.wording import counted, percent, sentence


def show(session: Session, orders: Orders) -> None:
    expedition = session.open()
    preview, status = expedition.preview(orders), expedition.status()
    if preview.problem:
        raise Refused(preview.problem)
    odds = outlook(expedition.game, orders)
    if session.json:
        say_json(msgspec.to_builtins(status) | {"preview": preview, "outlook": odds})
        return
    for leg in preview.legs:
        say(f"{leg.group}: {leg.text}.")
    if busy := [f"{name} {seconds} s" for name, seconds in preview.seconds.items()]:
        say(f"Tasks: {', '.join(busy)}, of {status.round_seconds} s each.", wrap=True)
    words, effort = status.words, f"{counted(preview.moves, 'move')} and {counted(preview.actions, 'action')}"
    cost = f"{words.threat} {preview.threat:+}, to {preview.threat_after}" if preview.threat else "free"
    if status.game.threat:
        say(f"{sentence(effort)}: {cost}.", "title")
    step = "threat step" if status.game.threat else words.round
    how = ", by simulation" if odds.simulated else ""
    if odds.patrol_next:
        say(f"{sentence(words.patrol)} chance in the next {step}: {percent(odds.patrol_next)}{how}.")
    if odds.undisturbed is not None:
        say(f"Chance of finishing the long task undisturbed: {percent(odds.undisturbed)}{how}.")
    say("This is a preview: nothing has changed.", "quiet")
