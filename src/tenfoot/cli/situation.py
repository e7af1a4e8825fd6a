"""Where things stand, and what to type next."""

import re
from collections.abc import Iterator

from tenfoot.cli.terminal import Manner, say, say_json
from tenfoot.views.dm import DmPending, Status, threat_in_brief

MOST_NAMED = 4


def show_standing(session: Manner, status: Status) -> None:
    if session.json:
        say_json(status)
    else:
        say(summary(status), "title", wrap=True)
        show_next(session, status)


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
