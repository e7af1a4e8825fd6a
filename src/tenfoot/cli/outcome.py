"""What a command brought."""

import click

from tenfoot.cli.terminal import Manner, Tone, laid_out, say, say_json
from tenfoot.expedition import Expedition
from tenfoot.model import commands
from tenfoot.model.commands import Command
from tenfoot.model.events import Logged, Moved, RoomEntered, RunStopped
from tenfoot.model.game import Game
from tenfoot.model.location import Location
from tenfoot.model.map import Map
from tenfoot.views.log import Line, dm_lines
from tenfoot.views.prose import tell
from tenfoot.views.rounds import Stretch, stretches

MOST_LINES = 40

_ASIDES = (commands.Bookkeeping, commands.Roll, commands.RollTable, commands.Check)


def carry_out(session: Manner, expedition: Expedition, command: Command) -> None:
    """An aside, such as lighting a torch, gets no more than its own lines."""
    aside = isinstance(command, _ASIDES) and not expedition.game.pending
    events = expedition.do(command)
    game = expedition.game
    if session.json:
        say_json(expedition.status())
        return
    log = stretches(tell(game, events, player=False))
    match command:
        case commands.Undo():
            say(f"Undone: {expedition.save.next_label()}.")
        case commands.Redo():
            say(f"Redone: {expedition.save.head.label}.")
        case commands.Continue() | commands.Travel() | commands.Camp():
            log = _run_log(game, events)
        case commands.Enter(map=Map() as plan) | commands.Enter(location=Location(map=Map() as plan)):
            show_remarks(plan)
    show_log(_abridged(log), titled=not aside)
    entered = {logged.event.room for logged in events if isinstance(logged.event, RoomEntered)}
    if aside and not (entered or game.pending):
        return
    from tenfoot.cli import room_text, situation

    status = expedition.status(with_log=False)
    for card in status.rooms:
        if card.label in entered:
            room_text.show_room(card, with_words=not card.shown)
    if status.pending or not aside:
        situation.show_standing(session, status)


def show_remarks(plan: Map) -> None:
    for remark in plan.remarks:
        say(f"Map: {remark}", wrap=True)


def _run_log(game: Game, events: list[Logged]) -> list[Stretch]:
    """That they still stay put goes without saying, and why the run stopped comes last."""
    stops = [logged for logged in events if isinstance(logged.event, RunStopped)]
    waits = [logged for logged in events if isinstance(logged.event, Moved) and not logged.event.feet]
    unsaid, run = set(dm_lines(game, waits)), [logged for logged in events if logged not in stops]
    log = [
        Stretch(each.title, [line for line in each.lines if line not in unsaid] or each.lines)
        for each in stretches(tell(game, run, player=False))
    ]
    return [*log, Stretch("", list(dm_lines(game, stops)))]


def _abridged(log: list[Stretch]) -> list[Stretch]:
    """The end of a long run is what needs the DM."""
    start, lines = len(log) - 1, 0
    while start > 0 and (lines := lines + len(log[start].lines) + 1) + len(log[start - 1].lines) < MOST_LINES:
        start -= 1
    if start > 0:
        say(
            f"{log[0].title.partition(' to ')[0]} on: earlier lines are left out here. `log` has them.",
            "quiet",
        )
    return log[max(start, 0) :]


def show_log(log: list[Stretch], titled: bool = True) -> None:
    """In one write, since it can run to thousands of lines."""
    texts = []
    for stretch in log:
        if titled and stretch.title:
            texts.append(laid_out(stretch.title, "quiet"))
        texts += map(_line_text, stretch.lines)
    if texts:
        click.echo("\n".join(texts))


def _line_text(line: Line) -> str:
    """The margin holds a change of threat, or marks what players are not told."""
    margin = " ".join(filter(None, ("DM" * line.secret, f"{line.threat:+}" * bool(line.threat))))
    tone: Tone = (
        "secret" if line.secret else "aloud" if line.aloud else "danger" if line.threat > 0 else "plain"
    )
    return laid_out(f"“{line.text}”" if line.aloud else line.text, tone, margin=f"{margin:>4}  ", wrap=True)
