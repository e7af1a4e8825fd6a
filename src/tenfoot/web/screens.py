"""What each screen is sent: a view of the game, and the little that the table adds to it."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict

from tenfoot.expedition import Expedition
from tenfoot.model.base import Frozen, Label, Name
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.state import Role
from tenfoot.views.dm import Status
from tenfoot.views.player import PlayerStatus


class Proposal(Frozen, frozen=True):
    """What a player would like to do this round. It does nothing until the DM takes it up."""

    who: Name
    role: Role | None = None
    task: Label = ""
    moves: Annotated[int, Meta(ge=0, le=100)] | None = None
    note: Annotated[str, Meta(max_length=200)] = ""


class DmScreen(Status, frozen=True, kw_only=True):
    """`rules` are those in force. The location `asks_reckless` if a step depends on it."""

    rules: HouseRules
    patrol_kinds: list[str]
    asks_reckless: bool
    proposals: list[Proposal]


class PlayerScreen(PlayerStatus, frozen=True, kw_only=True):
    proposals: list[Proposal] | UnsetType = UNSET


def dm_screen(expedition: Expedition, proposals: list[Proposal]) -> DmScreen:
    location = expedition.game.location
    return DmScreen(
        **asdict(expedition.status()) | {"words": _in_full(location.words)},
        rules=_in_full(expedition.game.setting.rules),
        patrol_kinds=list(location.patrols),
        asks_reckless=any(step.only for step in location.steps),
        proposals=proposals,
    )


def player_screen(expedition: Expedition, proposals: list[Proposal]) -> PlayerScreen:
    return PlayerScreen(**asdict(expedition.player_status()), proposals=proposals or UNSET)


def _in_full(value: Any) -> Any:
    """With the defaults that JSON would leave out, since the browser knows none of them."""
    if isinstance(value, Struct):
        value = asdict(value)
    return {name: _in_full(each) for name, each in value.items()} if isinstance(value, dict) else value
