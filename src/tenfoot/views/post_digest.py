"""Log lines gathered under their rounds, with a run of uneventful rounds told once."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model import events as e
from tenfoot.model.game import Game
from tenfoot.model.location import Location
from tenfoot.rules.threat import THREAT_STEP
from tenfoot.views.log import Line, dm_lines, player_lines
from tenfoot.views.wording import plural, sentence

FOLD_FROM = 3

Weight = Literal["news", "march", "routine"]


class Told(Struct, frozen=True):
    line: Line
    weight: Weight


class Stretch(Struct, frozen=True):
    """`Minute 4`, or `Minutes 5 to 9`, and what happened then."""

    title: str
    lines: list[Line]


def tell(game: Game, events: Iterable[e.Logged], player: bool) -> Iterator[Told]:
    lines = player_lines if player else dm_lines
    return (Told(line, _weight(logged.event)) for logged in events for line in lines(game, [logged]))


def _weight(event: e.Event) -> Weight:
    """It goes only by what the line itself says, so that folding gives no secret away."""
    match event:
        case e.Moved(stopped=None, to="", room=""):
            return "march"
        case e.StepSkipped():
            return "routine"
        case e.PileRolled() if not event.pile.hits:
            return "routine"
        case e.CheckMade() if event.check.about == THREAT_STEP:
            return "routine"
        case _:
            return "news"


def stretches(told: Iterable[Told], location: Location, fold: bool = True) -> list[Stretch]:
    rounds = [list(each) for _, each in groupby(told, lambda each: each.line.round_name)]
    found = []
    for marches, alike in groupby(rounds, _marches_if_uneventful):
        run = list(alike)
        if fold and marches and len(run) >= FOLD_FROM:
            found.append(_folded(run, location))
        else:
            found += [Stretch(one[0].line.round_name, [each.line for each in one]) for one in run]
    return found


def _marches_if_uneventful(one_round: list[Told]) -> list[str]:
    if any(each.weight == "news" for each in one_round):
        return []
    return [each.line.text for each in one_round if each.weight == "march"]


def _folded(run: list[list[Told]], location: Location) -> Stretch:
    word, first, last = location.words.round, run[0][0].line.round, run[-1][0].line.round
    marches = [each.line for each in run[0] if each.weight == "march"]
    text = f"Each {word}: {' '.join(line.text for line in marches)} Nothing else happens."
    return Stretch(f"{sentence(plural(word))} {first} to {last}", [replace(marches[0], text=text)])
