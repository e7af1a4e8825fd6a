"""What each screen is sent: the same view as the command line's, with any proposals."""

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict

from tenfoot import staging
from tenfoot.expedition import Expedition
from tenfoot.model.drafts import Proposal, Verdict
from tenfoot.views.dm import Status
from tenfoot.views.player import PlayerStatus


class DmScreen(Status, frozen=True, kw_only=True):
    proposals: list[Proposal] | UnsetType = UNSET


class PlayerScreen(PlayerStatus, frozen=True, kw_only=True):
    """`answered` has what the DM made of this round's other proposals, by who made them."""

    proposals: list[Proposal] | UnsetType = UNSET
    answered: dict[str, Verdict] | UnsetType = UNSET


def as_dm(expedition: Expedition) -> DmScreen:
    return DmScreen(**asdict(expedition.status()), proposals=staging.proposals(expedition) or UNSET)


def as_players(expedition: Expedition) -> PlayerScreen:
    return PlayerScreen(
        **asdict(expedition.player_status()),
        proposals=staging.proposals(expedition) or UNSET,
        answered=staging.answered(expedition) or UNSET,
    )
