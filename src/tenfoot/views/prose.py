"""Each event as a sentence of the story, with no dice in it. `narration` has the line with the evidence."""

from collections.abc import Iterable, Iterator, Set
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.chance.questions import FOR_THE_PARTY
from tenfoot.model import events as e
from tenfoot.model.game import Game
from tenfoot.model.location import Words
from tenfoot.model.units import duration_text
from tenfoot.rules.threat import THREAT_STEP, hits_text
from tenfoot.views import narration
from tenfoot.views.log import Line, dm_line, known_to_players, location_of, player_line, terms_of
from tenfoot.views.wording import (
    check_name,
    counted,
    distance,
    joined,
    roller_name,
    sentence,
    spelled_out,
    within,
)

Weight = Literal[
    "news",
    "scene",
    "cue",
    "entry",
    "arrival",
    "attempt",
    "march",
    "dice",
    "threat",
    "dusk",
    "detail",
    "routine",
]
"""A `scene` is a room's read-aloud text, and a `cue` the threat's. An `attempt` goes untold if news comes
of it. A `detail` is only in the rolls, and so is what is `routine`: a threat step that brought nothing.
`dusk` is told, but is no reason not to fold a quiet night."""

_TASKS: dict[e.TaskChange, str] = {
    "begun": "{who} start{s} {task}.",
    "resumed": "{who} return{s} to {task}.",
    "interrupted": "{who} break{s} off {task}.",
    "restarted": "{who} must start {task} again.",
    "dropped": "{who} give{s} up {task}.",
    "finished": "{who} finish{es} {task}.",
}
_MOST_REMEMBERED = 1000
_VERBS = ("search", "check", "pick", "wreck", "listen", "refill", "rest", "sleep")


class Told(Struct, frozen=True, omit_defaults=True):
    """An event as one reader has it. It `joins` the sentence of that weight, if its round has one.

    A march has its `feet`, the `words` to give them in, and in a split party `who` made it. With no feet
    they are `busy`, or else wait. `place` is the location's name, and `word` what it called a round.
    An `aside` is for the DM alone. A patrol that arrives is the `subject` of what it does next, and one that
    `merges` stands for those that have just arrived.
    """

    line: Line
    weight: Weight
    prose: str = ""
    joins: Literal["", "march", "dice"] = ""
    feet: float = 0
    who: tuple[str, ...] = ()
    busy: bool = False
    place: str = ""
    words: Words | None = None
    word: str = ""
    aside: str = ""
    subject: str = ""
    merges: bool = False


def tell(game: Game, events: Iterable[e.Logged], player: bool) -> Iterator[Told]:
    """For players it sees each event only as they know it, so neither wording nor folding tells a secret."""
    party = game.state.members.keys()
    for logged in events:
        location = location_of(game, logged)
        if not player:
            event, words, line = logged.event, location.words, dm_line(game, logged)
        elif known := known_to_players(game, logged):
            event, words, line = *known, player_line(logged, *known)
        else:
            continue
        yield replace(_told(event, words, line, party), place=location.name, word=logged.word)


class Teller:
    """Each view tells the last few dozen events again, so this remembers how it told them."""

    def __init__(self, player: bool) -> None:
        self._player = player
        # By the event's identity. Holding the event keeps that from being used again.
        self._told: dict[int, tuple[e.Logged, object, list[Told]]] = {}

    def tell(self, game: Game, events: Iterable[e.Logged]) -> Iterator[Told]:
        if len(self._told) > _MOST_REMEMBERED:
            self._told.clear()
        by_site: dict[str, object] = {}
        for logged in events:
            if (terms := by_site.get(logged.site)) is None:
                terms = by_site[logged.site] = (*terms_of(game, logged), *game.state.members)
            last = self._told.get(id(logged))
            if last is None or last[1] != terms:
                last = self._told[id(logged)] = logged, terms, list(tell(game, [logged], self._player))
            yield from last[2]


def _told(event: e.Event, words: Words, line: Line, party: Set[str]) -> Told:
    match event:
        case e.Moved():
            weight: Weight = "arrival" if event.room or event.to else "march"
            prose = _moved(event, words)
            return Told(
                line, weight, prose, feet=event.feet, who=_marchers(event), busy=event.busy, words=words
            )
        case e.RoomShown():
            return Told(line, "scene", line.text) if event.say else Told(line, "detail")
        case e.Said():
            return Told(line, "cue", line.text)
        case e.PileRolled(pile=pile):
            if pile.hits_on is None:
                return Told(line, "routine")
            prose = f"The dice show {hits_text(pile.hits, pile.hits_on)}."
            return Told(line, "dice" if pile.hits else "routine", prose)
        case e.ThreatChanged():
            return _threat(event, words, line)
        case e.CheckMade(check=check):
            if check.about == THREAT_STEP:
                return Told(line, "routine")
            return Told(line, "detail") if check.secret else Told(line, "attempt", _check(event))
        case e.TaskChanged():
            return _task(event, line, everyone=len(party) > 1 and set(event.who) == party)
        case e.HazardChanged(what="found", kind="trap" | "ambush"):
            return Told(line, "news", narration.hazard(event, "{who} spots {name}."))
        case e.Entered():
            return Told(line, "news", f"They {'return to' if event.again else 'enter'} {event.location}.")
        case e.TimeSkipped(away=True):
            days, rest = divmod(event.seconds, 86400)
            time = duration_text(event.seconds) if rest else counted(days, "day")
            return Told(line, "news", f"They are away for {time}.")
        case e.TreasureChanged():
            return Told(line, "news", narration.narrate(replace(event, note=""), words), aside=event.note)
        case e.GoalChanged(what="advance", goal=goal) if 0 < goal.done <= len(goal.steps):
            step = goal.steps[goal.done - 1]
            return Told(line, "news", f"Step {goal.done} of {len(goal.steps)} is done: {step}.")
        case e.PatrolChanged():
            return _patrol(event, words, line)
        case e.LightChanged():
            return Told(line, "news", narration.light(event))
        case e.PartyChanged(what="split" | "rejoined") if event.others or event.what == "split":
            verb = "rejoin" if event.what == "rejoined" else "join" if event.others else "split"
            return Told(line, "news", f"{_they(event.who, verb)} {joined(event.others) or 'off'}.")
        case e.DayTurned(what="dusk"):
            return Told(line, "dusk", line.text)
        case e.StepSkipped() | e.Camped(what="watch"):
            return Told(line, "routine")
        case e.DiceRolled(public=False) | e.FightChanged(what="round" | "down") | e.RunStopped():
            return Told(line, "detail")
        case e.RoomEntered():
            return Told(line, "entry", line.text)
        case _:
            return Told(line, "news", line.text)


def _marchers(event: e.Moved) -> tuple[str, ...]:
    """An older save has only the group's name."""
    return event.who or ((event.group,) if event.group else ())


def marched(who: tuple[str, ...], feet: float, words: Words, verb: str = "go") -> str:
    """`They go 75 ft.`"""
    return f"{_they(who, verb)} {distance(feet, words)}."


def _they(who: tuple[str, ...], verb: str) -> str:
    singular = {"go": "goes", "hurry": "hurries"}.get(verb, f"{verb}s")
    return f"{joined(who) or 'They'} {singular if len(who) == 1 else verb}"


def _moved(event: e.Moved, words: Words) -> str:
    if event.pace == "cautious":
        verb = "travel" if event.gait else "creep" if event.moves == 1 and event.paced else "go"
    else:
        verb = "run" if event.pace == "running" else "hurry" if event.moves > 1 else "go"
    who, place = _marchers(event), event.room or within(event.to)
    if event.busy:
        return f"{_they(who, 'keep')} at it."
    if not event.feet:
        return f"{_they(who, 'wait')}{f' at {place}' if place else ''}."
    if place:
        return f"{_they(who, verb)} to {place}."
    text = marched(who, event.feet, words, verb)
    return f"{text.removesuffix('.')} towards {event.towards}." if event.towards else text


def _threat(event: e.ThreatChanged, words: Words, line: Line) -> Told:
    change = f"{words.threat} {'climbs' if event.by > 0 else 'falls'} to {event.to}."
    match event.cause:
        case "start":
            return Told(line, "detail")
        case "haste" | "pool":
            return Told(line, "threat", change, "march" if event.cause == "haste" else "dice")
        case "check":
            why = event.why.replace(" failed ", " fails ").replace(" passed ", " passes ")
            return Told(line, "threat", f"{why}, and {change}")
        case _:
            return Told(line, "threat", change)


def _task(event: e.TaskChanged, line: Line, everyone: bool) -> Told:
    if event.what not in _TASKS:
        return Told(line, "attempt", narration.task(event))
    verb, _, rest = event.label.partition(" ")
    if verb in _VERBS:
        task = f"{verb}ing {rest}".strip()
    else:
        task = f"a {event.label}" if rest == "rest" else f"“{event.label}”"
    one = len(event.who) == 1
    text = _TASKS[event.what].format(
        who="They" if everyone else joined(event.who), task=task, s="s" * one, es="es" * one
    )
    return Told(line, "news", text)


def _check(event: e.CheckMade) -> str:
    totals = [
        f"{'the party' if FOR_THE_PARTY in roll.roller.notes else roller_name(roll.roller.name)} "
        f"{'fails' if roll.total is None else roll.total}"
        for roll in event.outcome.rolls
    ]
    outcome = (
        f", {'passed' if event.check.outcome(event.outcome.rolls).passed else 'failed'}"
        * event.check.is_judged
    )
    return f"{check_name(event.check)}{outcome}: {joined(totals)}."


def _patrol(event: e.PatrolChanged, words: Words, line: Line) -> Told:
    it, merges = event.patrol, event.what == "merges"
    them = narration.named(it, spelled_out(it))
    if it.count and event.what in ("appears", "closes"):
        where = f"{distance(it.feet, words)} off, {it.direction}" if it.feet else "here"
        comes = "coming, " if event.what == "appears" and it.feet else "now " * (event.what == "closes")
        return Told(line, "news", sentence(f"{them} {'is' if it.count == 1 else 'are'} {comes}{where}."))
    text = narration.patrol(replace(event, what="arrives") if merges else event, words, spelled_out(it))
    subject = sentence(them) if merges or event.what == "arrives" else ""
    return Told(line, "news", text, subject=subject, merges=merges)
