"""The orders being drawn up, and players' proposals.

Both are kept in the save but outside its history, so neither is an undo step or makes a click stale.
"""

from functools import lru_cache
from typing import Any, TypeVar, cast

import msgspec

from tenfoot.errors import Refused
from tenfoot.expedition import Expedition
from tenfoot.model.base import Frozen
from tenfoot.model.drafts import Change, Draft, Proposal, Settle, Verdict
from tenfoot.model.game import Game
from tenfoot.rules import drafting
from tenfoot.rules.play import Play
from tenfoot.saves.save import Save
from tenfoot.views.ways import known_ways

ROUNDS_KEPT = 100
"""Undo brings back the orders of so many rounds that had any staged."""

T = TypeVar("T")


class _Moment(Frozen, frozen=True):
    """What one set of orders is for: a round, the rest of one after a scout's warning, or a combat round."""

    seconds: int
    level: str
    spent: int | None
    fighting: bool


class _Staged(Frozen, frozen=True):
    """`entry` is where the history stood."""

    moment: _Moment
    entry: int
    draft: Draft


class _Drafts(Frozen, frozen=True):
    """`edition` rises with each change, as the revision does with each command."""

    edition: int = 0
    staged: tuple[_Staged, ...] = ()


class _Proposed(Frozen, frozen=True):
    round: tuple[str, int] = ("", 0)
    waiting: tuple[Proposal, ...] = ()
    answered: dict[str, Verdict] = {}


def _read(save: Save, name: str, shape: type[T]) -> T:
    read: T = _decoded(save.extra(name) or b"{}", cast(type, shape))
    return read


@lru_cache(2)
def _decoded(kept: bytes, shape: type) -> Any:
    """What is damaged here is only lost, since nothing in it has been played."""
    try:
        return msgspec.json.decode(kept, type=shape)
    except (msgspec.DecodeError, UnicodeError):
        return shape()


def _moment(game: Game) -> _Moment:
    state = game.pending.before if game.pending else game.state
    spent = sum([*state.spent.moves.values(), *state.spent.things.values()]) if state.spent else None
    return _Moment(state.seconds, state.here, spent, state.fight is not None)


def _is_current(save: Save, staged: _Staged) -> bool:
    """Orders for the same minute of a history that was undone are not this minute's."""
    entry = save.head
    while _moment(entry.game) == staged.moment:
        if entry.id <= staged.entry or entry.parent is None:
            return True
        entry = save.entry(entry.parent)
    return False


def draft(expedition: Expedition) -> tuple[Draft, int]:
    """This round's, and its edition."""
    save = expedition.save
    kept, game = _read(save, "orders", _Drafts), save.head.game
    now = _moment(game)
    earlier = [each for each in kept.staged if each.moment.seconds <= now.seconds]
    current = next((each for each in reversed(earlier) if each.moment == now), None)
    if current and _is_current(save, current):
        return current.draft, kept.edition
    latest = next((each for each in reversed(earlier) if each is not current), None)
    last = latest.draft if latest else Draft()
    if latest and latest.moment.level != now.level:
        # Three moves are an easy pace on the road, and haste in the dungeon that it leads to.
        last = msgspec.structs.replace(last, pace=Draft().pace)
    return drafting.carried_on(Play(game.setting, game.state), last), kept.edition


def stage(expedition: Expedition, change: Change) -> None:
    """A change that is refused changes nothing."""
    save, (before, _) = expedition.save, draft(expedition)
    game = save.head.game
    play, proposed = Play(game.setting, game.state), _proposed(expedition)
    if game.pending and not (isinstance(change, Settle) and not change.accept):
        raise Refused("A roll is awaited, so answer it first.")
    if not isinstance(change, Settle):
        _keep(save, drafting.changed(play, before, change))
        return
    who = play.character(change.who).name
    proposal = next((each for each in proposed.waiting if each.who == who), None)
    if proposal is None and change.accept:
        raise Refused(f"{who} has no proposal waiting.")
    if proposal:
        _keep(save, drafting.accepted(play, before, _in_the_key(play, proposal)) if change.accept else before)
        _replace(expedition, who, None, "accepted" if change.accept else "declined")


def _in_the_key(play: Play, proposal: Proposal) -> Proposal:
    """With its way out as a turn names it."""
    if not proposal.to:
        return proposal
    if (to := known_ways(play, proposal.who).get(proposal.to)) is None:
        raise Refused(f"“{proposal.to}” is no longer a way out from where {proposal.who} stands.")
    return msgspec.structs.replace(proposal, to=to)


def _keep(save: Save, new: Draft) -> None:
    kept, now = _read(save, "orders", _Drafts), _moment(save.head.game)
    earlier = [it for it in kept.staged if it.moment.seconds <= now.seconds and it.moment != now]
    staged = (*earlier, _Staged(now, save.head.id, new))[-ROUNDS_KEPT:]
    save.set_extra("orders", msgspec.json.encode(_Drafts(kept.edition + 1, staged)))


def _proposed(expedition: Expedition) -> _Proposed:
    """They lapse as the round ends, and come back if that is undone. A fight does not end it."""
    game = expedition.save.head.game
    kept, now = _read(expedition.save, "proposals", _Proposed), (game.state.here, game.site.rounds)
    if kept.round != now:
        return _Proposed(now)
    return _Proposed(now, tuple(it for it in kept.waiting if it.who in game.state.members), kept.answered)


def proposals(expedition: Expedition) -> list[Proposal]:
    """Those that wait for the DM."""
    return list(_proposed(expedition).waiting)


def answered(expedition: Expedition) -> dict[str, Verdict]:
    """What the DM made of this round's other proposals, by who made them."""
    return dict(_proposed(expedition).answered)


def propose(expedition: Expedition, who: str, proposal: Proposal | None) -> None:
    """It replaces their last. None withdraws that."""
    _replace(expedition, who, proposal, None)


def _replace(expedition: Expedition, who: str, proposal: Proposal | None, verdict: Verdict | None) -> None:
    was = _proposed(expedition)
    waiting = [each for each in was.waiting if each.who != who] + ([proposal] if proposal else [])
    verdicts = {name: each for name, each in was.answered.items() if name != who}
    if verdict:
        verdicts[who] = verdict
    expedition.save.set_extra(
        "proposals", msgspec.json.encode(_Proposed(was.round, tuple(waiting), verdicts))
    )
