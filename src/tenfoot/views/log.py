"""The log as lines: the DM's, and the players', which is built apart from it."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model import events as e
from tenfoot.model.base import Show, the
from tenfoot.model.game import Game
from tenfoot.model.location import Location, Words
from tenfoot.model.state import TorchTime, site_of
from tenfoot.rules.threat import THREAT_STEP
from tenfoot.views import narration
from tenfoot.views.narration import narrate
from tenfoot.views.wording import round_name

_ALOUD = (e.Said, e.RoomShown)
_OPENNESS: dict[Show, int] = {"hidden": 0, "unexplained": 1, "named": 2}
_PUBLIC_CAUSES = ("haste", "check", "pool", "fight", "hazard")
_PUBLIC_HAZARD_NEWS = (
    "found",
    "sprung",
    "blocks",
    "opened",
    "forced",
    "holds",
    "jammed",
    "wrecked",
    "rearmed",
)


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
    return (dm_line(game, logged) for logged in events)


def player_lines(game: Game, events: Iterable[e.Logged]) -> Iterator[Line]:
    return (player_line(logged, *known) for logged in events if (known := known_to_players(game, logged)))


def dm_line(game: Game, logged: e.Logged) -> Line:
    text = narrate(logged.event, location_of(game, logged).words)
    text = (
        f"{text.removesuffix('.')} ({logged.reason})."
        if logged.reason and not isinstance(logged.event, _ALOUD)
        else text
    )
    return _line(logged, text, secret=known_to_players(game, logged) is None)


def player_line(logged: e.Logged, known: e.Event, words: Words) -> Line:
    return _line(logged, narrate(known, words))


def location_of(game: Game, logged: e.Logged) -> Location:
    """Each line is in the words of the location where it happened."""
    return game.setting.locations.get(logged.site) or game.location


def _line(logged: e.Logged, text: str, secret: bool = False) -> Line:
    event = logged.event
    threat = event.by if isinstance(event, e.ThreatChanged) else 0
    aloud, name = isinstance(event, _ALOUD), round_name(logged.round, logged.word)
    return Line(logged.round, logged.at, text, threat, aloud, secret, name, logged.day)


def told_to_players(game: Game, logged: e.Logged) -> str | None:
    known = known_to_players(game, logged)
    return narrate(*known) if known else None


def known_to_players(game: Game, logged: e.Logged) -> tuple[e.Event, Words] | None:
    """The one door by which an event reaches players: what they know of it, and the words they know it in.

    Threat is told of only as openly as it was shown then and is shown now.
    """
    show = min(logged.show, site_of(game.setting, game.state, logged.site).show, key=_OPENNESS.__getitem__)
    if (known := _without_secrets(logged.event, show, game.state.torch_time)) is None:
        return None
    words = location_of(game, logged).words
    return known, words if show == "named" else replace(words, threat=narration.UNNAMED_THREAT)


def terms_of(game: Game, logged: e.Logged) -> tuple[str, Words, Show, TorchTime]:
    """All that the lines of an event's location take from the game as it is now."""
    location = location_of(game, logged)
    return (
        location.name,
        location.words,
        site_of(game.setting, game.state, logged.site).show,
        game.state.torch_time,
    )


def _without_secrets(event: e.Event, show: Show, torch_time: TorchTime) -> e.Event | None:
    """A new event fails the type check until it has a case."""
    match event:
        case e.Moved():
            return replace(
                event, to=the(event.to) if event.room and event.to else event.to, room="", towards=""
            )
        case e.TreasureChanged():
            return None if event.what == "missed" else replace(event, note="")
        case e.PileRolled():
            return None if show == "hidden" else event
        case e.ThreatChanged():
            if show == "named" and event.cause in _PUBLIC_CAUSES:
                return event
            if show == "hidden":
                return None
            return replace(event, cause="start" if event.cause == "start" else "dm", why="")
        case e.Said():
            return event if show == "named" else None
        case e.CheckMade(check=check):
            if check.secret:
                return None
            about = THREAT_STEP if check.group and check.about == THREAT_STEP else ""
            return e.CheckMade(replace(check, dc=None, about=about), replace(event.outcome, passed=False))
        case e.DiceRolled() | e.Noted() | e.Overruled() | e.Rerolled():
            return event if event.public else None
        case e.PatrolChanged():
            if not event.patrol.seen or event.what in ("appears", "changed"):
                return None
            asleep = event.patrol.calm and event.patrol.kind.attitude == "asleep"
            kind = replace(
                event.patrol.kind,
                name="",
                stats="",
                note="",
                morale=None,
                attitude="asleep" if asleep else None,
            )
            what = "gone" if event.what == "dismissed" else event.what
            return e.PatrolChanged(
                what, replace(event.patrol, kind=kind, reaction="", surprised=(), calm=asleep), who=event.who
            )
        case e.LightChanged():
            untold = event.what == "corrected" or (event.what == "low" and torch_time == "hidden")
            return None if untold else e.Noted(narration.light(event), public=True)
        case e.TaskChanged():
            return replace(event, target="")
        case e.HazardChanged():
            return replace(event, name=event.called) if event.what in _PUBLIC_HAZARD_NEWS else None
        case e.FoundNothing():
            return e.FoundNothing(event.who, "", stocked=True)
        case e.TimerChanged():
            return None if event.secret else event
        case e.ForcedMarch():
            return replace(event, dc=None)
        case e.DayTurned() | e.SupplyUsed() | e.Camped():
            return event
        case e.PartyChanged():
            return replace(event, feet=0)
        case e.RoomShown() | e.FightChanged() | e.Entered() | e.TimeSkipped() | e.GoalChanged() | e.RestDue():
            return event
        case (
            e.RoomEntered()
            | e.TableRolled()
            | e.StepSkipped()
            | e.RunStopped()
            | e.SurpriseRolled()
            | e.MoraleChecked()
            | e.GarrisonEmpty()
            | e.HelpOffered()
            | e.RulesChanged()
        ):
            return None
        case _:
            assert_never(event)
