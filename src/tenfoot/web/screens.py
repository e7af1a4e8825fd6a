"""What each screen is sent: the same view as the command line's, with any proposals."""

from collections.abc import Callable

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace
from starlette.requests import Request

from tenfoot import staging
from tenfoot.expedition import Expedition
from tenfoot.model.drafts import Proposal, Verdict
from tenfoot.views.dm import Status
from tenfoot.views.play.screen import PlayView, play_view
from tenfoot.views.player import PlayerStatus


class DmScreen(Status, frozen=True, kw_only=True):
    proposals: list[Proposal] | UnsetType = UNSET


class PlayScreen(Status, frozen=True, kw_only=True):
    play: PlayView


class PlayerScreen(PlayerStatus, frozen=True, kw_only=True):
    """`answered` has what the DM made of this round's other proposals, by who made them."""

    proposals: list[Proposal] | UnsetType = UNSET
    answered: dict[str, Verdict] | UnsetType = UNSET


def as_dm(expedition: Expedition) -> DmScreen:
    return DmScreen(**asdict(expedition.status()), proposals=staging.proposals(expedition) or UNSET)


def as_play(expedition: Expedition) -> PlayScreen:
    status = expedition.status()
    play = play_view(expedition.game, status, *staging.draft(expedition), staging.proposals(expedition))
    # The screen asks for the rolls when they are wanted, and they would be a third of each view.
    story = [replace(passage, rolls=[]) for passage in status.story]
    return PlayScreen(**asdict(replace(status, log=[], story=story)), play=play)


def dm_look(request: Request) -> Callable[[Expedition], Status]:
    """The play screen asks for its own view as the answer to a command."""
    return as_play if request.query_params.get("view") == "play" else as_dm


def as_players(expedition: Expedition) -> PlayerScreen:
    return PlayerScreen(
        **asdict(expedition.player_status()),
        proposals=staging.proposals(expedition) or UNSET,
        answered=staging.answered(expedition) or UNSET,
    )
