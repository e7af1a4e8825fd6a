"""What each screen is sent: the same view as the command line's, with any proposals."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from tenfoot.expedition import Expedition
from tenfoot.model.base import Frozen, Label, Name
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
    proposals: list[Proposal] | UnsetType = UNSET


class PlayerScreen(PlayerStatus, frozen=True, kw_only=True):
    proposals: list[Proposal] | UnsetType = UNSET


def dm_screen(expedition: Expedition, proposals: list[Proposal]) -> DmScreen:
    return DmScreen(**asdict(expedition.status()), proposals=proposals or UNSET)


def player_screen(expedition: Expedition, proposals: list[Proposal]) -> PlayerScreen:
    return PlayerScreen(**asdict(expedition.player_status()), proposals=proposals or UNSET)
