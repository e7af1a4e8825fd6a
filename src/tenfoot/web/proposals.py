"""Players' proposals. They are kept outside the history, so one never makes the DM's click stale."""

import msgspec

from tenfoot.expedition import Expedition
from tenfoot.web.screens import Proposal

_EXTRA = "proposals"


def standing(expedition: Expedition) -> list[Proposal]:
    """A proposal lapses when the clock moves on, and comes back if that is undone."""
    state, kept = expedition.game.state, expedition.save.extra(_EXTRA)
    try:
        made_at, proposals = msgspec.json.decode(kept or b"[0,[]]", type=tuple[int, list[Proposal]])
    except (msgspec.DecodeError, UnicodeError):
        return []
    return [each for each in proposals if each.who in state.members] if made_at == state.seconds else []


def replace(expedition: Expedition, who: str, proposal: Proposal | None) -> None:
    kept = [each for each in standing(expedition) if each.who != who] + ([proposal] if proposal else [])
    expedition.save.set_extra(_EXTRA, msgspec.json.encode((expedition.game.state.seconds, kept)))
