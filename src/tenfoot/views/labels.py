"""A command's name in a few words, so that undo can say what it takes back."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.model import commands as c
from tenfoot.model.events import Logged, TreasureChanged
from tenfoot.model.game import Game
from tenfoot.model.state import site_of
from tenfoot.views.narration import narrate

_LONGEST = 80


def label(command: c.Command, before: Game, after: Game, events: Sequence[Logged]) -> str:
    location = before.location
    word, first = location.words.round, before.site.rounds + 1
    match command:
        case c.Threat():
            return f"the {location.words.threat} step of {word} {first}"
        case c.Turn(do=[_, *_]) if after.state.spent and after.setting.rules.free_tasks:
            return f"the quick task in {word} {first}"
        case c.Turn() | c.Continue() | c.Travel() | c.Camp():
            last = site_of(after.setting, after.state, before.state.here).rounds
            return f"{word}s {first} to {last}" if last > first else f"{word} {first}"
        case c.Answer():
            return "the typed dice"
        case c.Away():
            return "the time away"
        case c.FightEnd():
            return "the end of the fight"
        case c.Reroll():
            return "the reroll"
    told = [*events, *(after.pending.events if after.pending else ())]
    if not told:
        return f"the {str(command.__struct_config__.tag).replace('-', ' ')}"
    event = told[0].event
    event = replace(event, note="") if isinstance(event, TreasureChanged) else event
    text = narrate(event, location.words).removesuffix(".")
    return f"“{text if len(text) <= _LONGEST else text[: _LONGEST - 1] + '…'}”"
