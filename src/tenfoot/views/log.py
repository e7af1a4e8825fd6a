"""The log as lines: the DM's, and the players', which is built apart from it."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model import events as e
from tenfoot.model.base import Show
from tenfoot.model.game import Game
from tenfoot.model.location import Location, Words
from tenfoot.views import narration
from tenfoot.views.narration import narrate
from tenfoot.views.wording import check_name, d20_text, round_name, sentence

_OPENNESS: dict[Show, int] = {"hidden": 0, "unexplained": 1, "named": 2}
_PUBLIC_CAUSES = ("haste", "check", "pool", "fight", "hazard")
_PUBLIC_HAZARD_NEWS = ("found", "sprung", "blocks", "opened", "holds", "jammed", "wrecked", "rearmed")


class Line(Struct, frozen=True):
    """`threat` is the change that it brought. `aloud` marks words to read out, and `secret` the DM's own."""

    round: int
    seconds: int
    text: str
    threat: int = 0
    aloud: bool = False
    secret: bool = False
    round_name: str = ""
    day: int = 1


def dm_lines(game: Game, events: Iterable[e.Logged]) -> Iterator[Line]:
    for logged in events:
        text = narrate(logged.event, _where(game, logged).words)
        text = f"{text.removesuffix('.')} ({logged.reason})." if logged.reason else text
        yield _line(logged, text, secret=told_to_players(game, logged) is None)


def player_lines(game: Game, events: Iterable[e.Logged]) -> Iterator[Line]:
    for logged in events:
        if (text := told_to_players(game, logged)) is not None:
            yield _line(logged, text)


def _where(game: Game, logged: e.Logged) -> Location:
    """Each line is in the words of the location where it happened."""
    return game.setting.locations.get(logged.site) or game.location


def _line(logged: e.Logged, text: str, secret: bool = False) -> Line:
    event = logged.event
    threat = event.by if isinstance(event, e.ThreatChanged) else 0
    aloud, name = isinstance(event, e.Said | e.RoomShown), round_name(logged.round, logged.word)
    return Line(logged.round, logged.at, text, threat, aloud, secret, name, logged.day)


def told_to_players(game: Game, logged: e.Logged) -> str | None:
    """The one door by which an event reaches players. A new event fails the type check until it has a case.

    Threat is told of only as openly as it was shown then and is shown now.
    """
    event, words = logged.event, _where(game, logged).words
    show = min(logged.show, game.state.sites.get(logged.site, game.site).show, key=_OPENNESS.__getitem__)
    match event:
        case e.Moved():
            return narrate(replace(event, room="", towards=""), words)
        case e.RoomShown():
            return narrate(event, words)
        case e.TreasureChanged():
            return None if event.what == "missed" else narrate(replace(event, note=""), words)
        case e.RoomEntered() | e.TableRolled():
            return None
        case e.PileRolled():
            return None if show == "hidden" else narrate(event, words)
        case e.ThreatChanged():
            return _threat(event, show, words)
        case e.Said():
            return event.text if show == "named" else None
        case e.CheckMade():
            rolls = ", ".join(map(d20_text, event.outcome.rolls))
            return None if event.check.secret else f"{check_name(event.check)}: {rolls}."
        case e.DiceRolled() | e.Noted() | e.Overruled():
            return narrate(event, words) if event.public else None
        case e.PatrolChanged():
            if not event.patrol.seen or event.what in ("appears", "changed"):
                return None
            return narrate(
                e.PatrolChanged("gone", event.patrol) if event.what == "dismissed" else event, words
            )
        case e.LightChanged():
            untold = event.what == "corrected" or (event.what == "low" and game.state.torch_time == "hidden")
            return None if untold else narration.light(event)
        case e.TaskChanged():
            return narration.task(event)
        case e.HazardChanged():
            return narration.hazard(event, event.called) if event.what in _PUBLIC_HAZARD_NEWS else None
        case e.FoundNothing():
            return narration.found_nothing(event)
        case e.TimerChanged():
            return None if event.secret else narrate(event, words)
        case e.PartyChanged():
            return narrate(replace(event, feet=0), words)
        case e.FightChanged() | e.Entered() | e.TimeSkipped() | e.GoalChanged():
            return narrate(event, words)
        case e.Rerolled():
            return narrate(event, words) if event.public else None
        case e.StepSkipped() | e.RunStopped() | e.GarrisonEmpty() | e.HelpOffered() | e.RulesChanged():
            return None
        case _:
            assert_never(event)


def _threat(event: e.ThreatChanged, show: Show, words: Words) -> str | None:
    if show == "hidden":
        return None
    if show == "unexplained":
        return f"The pile {'grows' if event.by > 0 else 'shrinks'} to {event.to}."
    if event.cause in _PUBLIC_CAUSES:
        return narrate(event, words)
    return f"{sentence(words.threat)} {'rises' if event.by > 0 else 'falls'} to {event.to}."
