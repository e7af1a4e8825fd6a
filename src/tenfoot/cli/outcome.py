"""What a command brought, where that leaves things, and what to type next."""

import re
from collections.abc import Iterator
from typing import Protocol

import click

from tenfoot.cli.room_text import show_room
from tenfoot.cli.terminal import Tone, laid_out, say, say_json
from tenfoot.expedition import Expedition
from tenfoot.model import commands
from tenfoot.model.commands import Command
from tenfoot.model.events import Logged, Moved, RoomEntered, RunStopped
from tenfoot.model.game import Game
from tenfoot.model.location import Location
from tenfoot.model.map import Map
from tenfoot.views.dm import DmPending, Status, threat_in_brief
from tenfoot.views.log import Line, dm_lines
from tenfoot.views.post_digest import Stretch, stretches
from tenfoot.views.prose import tell
from tenfoot.views.wording import joined

MOST_LINES = 40
MOST_NAMED = 4

_ASIDES = (commands.Bookkeeping, commands.Roll, commands.RollTable, commands.Check)


class Manner(Protocol):
    """How to print: as JSON, or for someone who is at the `play` prompt."""

    json: bool
    playing: bool


def carry_out(session: Manner, expedition: Expedition, command: Command) -> None:
    """An aside, such as lighting a torch, gets no more than its own lines."""
    aside = isinstance(command, _ASIDES) and not expedition.game.pending
    events = expedition.do(command)
    game, status = expedition.game, expedition.status(with_log=session.json)
    if session.json:
        say_json(status)
        return
    log = stretches(tell(game, events, player=False))
    match command:
        case commands.Undo():
            say(f"Undone: {status.redo}.")
        case commands.Redo():
            say(f"Redone: {status.undo}.")
        case commands.Continue() | commands.Travel() | commands.Camp():
            log = _run_log(game, events)
        case commands.Enter(map=Map() as plan) | commands.Enter(location=Location(map=Map() as plan)):
            _show_remarks(plan)
    show_log(_abridged(log), titled=not aside)
    entered = {logged.event.room for logged in events if isinstance(logged.event, RoomEntered)}
    for card in status.rooms:
        if card.label in entered:
            show_room(card, with_words=not card.shown)
    if status.pending or not aside:
        show_standing(session, status)


def show_standing(session: Manner, status: Status) -> None:
    if session.json:
        say_json(status)
    else:
        say(summary(status), "title", wrap=True)
        show_next(session, status)


def show_start(session: Manner, expedition: Expedition) -> None:
    if not session.json:
        location = expedition.game.location
        say(f"{location.name}, with {joined(list(expedition.game.state.members))}.", "title")
        for text in filter(None, (location.about, f"Saved as {expedition.save.path}")):
            say(text, "quiet", wrap=True)
        if chart := expedition.game.setting.charts.get(expedition.game.state.here):
            _show_remarks(chart.map)
        for card in expedition.status().rooms:
            show_room(card)
    show_standing(session, expedition.status())


def _show_remarks(plan: Map) -> None:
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


def summary(status: Status) -> str:
    """Where things stand, on one line."""
    lit = [light for light in status.lights if light.lit]
    jobs = [f"{job.label}: {job.time_text} to go" for job in status.jobs if job.active]
    parts = [
        f"Now {status.clock.round_name.lower()}, {status.clock.day_and_time}",
        *([status.groups[0].whereabouts] if status.room_count else []),
        *(status.journey.lines[:1] if status.journey else []),
        *(f"{each.name}: {each.text}" for each in status.daily if each.low),
        *filter(None, [(threat_in_brief(status) + " (safe place)" * status.safe).strip()]),
        *_few([f"{light.name}: {light.time_text}" for light in lit], "lights"),
        *["real time is paused"] * bool(status.real_time and status.real_time.paused),
        *filter(None, [status.rest[:1].lower() + status.rest[1:-1]]),
        *["in the dark"] * any(character.light == "dark" for character in status.characters),
        *_few(
            [patrol.text + ", fleeing" * patrol.fleeing for patrol in status.patrols if patrol.count],
            "patrols",
        ),
        *_few(list(dict.fromkeys(jobs)), "tasks"),
    ]
    return " · ".join(parts)


def _few(texts: list[str], what: str) -> list[str]:
    return texts if len(texts) <= MOST_NAMED else [f"{len(texts)} {what}"]


def show_next(session: Manner, status: Status) -> None:
    if status.pending:
        _show_pending(status.pending)
    choices = " · ".join(_choices(status))
    say(f"Next: {choices}" if session.playing else f"Next: tenfoot {choices}", "quiet")


def _show_pending(pending: DmPending) -> None:
    from tenfoot.views.post import already_in, die_owed

    dc = "" if pending.dc is None else f", DC {pending.dc}"
    counting = f", counting each {pending.hits_on}" if pending.kind == "pool" else ""
    stop = "" if pending.kind == "ruling" else "."
    secret = " Players are not told: roll it yourself." if pending.secret else ""
    say(f"{pending.title}{dc}{counting}{stop}{secret}", "danger", wrap=True)
    for roller in pending.rollers:
        say(f"{roller.name}: {die_owed(roller)}", margin=" " * 6)
    if pending.rolled:
        say(already_in(pending.rolled), "quiet", margin=" " * 6)


def _choices(status: Status) -> Iterator[str]:
    if status.pending:
        yield from _answers(status.pending)
        return
    if status.fight:
        yield from ("fight round [--quiet] [--down N]", "fight end")
        return
    if status.help_from:
        yield from ("patrol add", "patrol no-help")
    if any(not (patrol.feet or patrol.fleeing or patrol.calm) for patrol in status.patrols):
        yield from ("fight start", "talk", "hide", "patrol dismiss")
        return
    if any(job.active for job in status.jobs):
        yield from ("continue", "stop", "forecast")
        return
    yield from ["resume"] * bool(status.real_time and status.real_time.paused)
    yield from ["turn --do all:short-rest"] * (bool(status.rest) and "short-rest" in status.rules["tasks"])
    yield from ["restock"] * (status.restock is not None)
    here = [card for card in status.rooms if card.groups]
    yield from ["take"] * any(it.state == "found" and not it.locked for card in here for it in card.treasure)
    if dark := [character.name for character in status.characters if character.light == "dark"]:
        if status.supplies.get("torches"):
            yield f"light {quoted(dark[0])} torch"
        elif not any(status.supplies.values()):
            yield "set supply torches N"
    if status.phase == "replan":
        yield f"turn (the rest of this {status.words.round})"
    elif road := status.journey:
        yield from ["camp"] * road.camp_due
        yield f"travel ({road.forced})" if road.forced else "travel [PLACE] [--pace NAME]"
    else:
        yield from ["threat"] * (status.phase == "threat" and status.game.threat)
        yield from ["continue"] * bool(status.orders.to or status.orders.point)
        yield from ["go ROOM"] * bool(status.room_count)
        yield "turn [--do NAME:TASK]" if status.room_count else "turn [--move] [--do NAME:TASK]"


def _answers(pending: DmPending) -> Iterator[str]:
    if pending.kind == "ruling":
        yield from (f"answer {word}" for word in pending.options)
        return
    if pending.rollers:
        yield "answer " + " ".join(f"{quoted(roller.name)}=TOTAL" for roller in pending.rollers[:MOST_NAMED])
    else:
        yield "answer FACE" if pending.dice == 1 else "answer FACE..."
    yield from ["answer --hits N"] * (pending.kind == "pool")
    yield "answer --auto"


def quoted(name: str) -> str:
    """As one word in any shell. A name that no quotes make safe in all of them is left for the DM to type."""
    if re.fullmatch(r"[\w.:-]+", name):
        return name
    return f'"{name}"' if re.fullmatch(r"[\w .,:='’()-]+", name) else "NAME"
