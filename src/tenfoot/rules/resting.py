"""The rest that some games call for every so many rounds, counted from each character's last."""

from collections.abc import Iterable
from typing import Literal

from tenfoot.model.events import RestDue
from tenfoot.rules.play import Play

When = Literal["next", "now", "overdue"]


def rest(play: Play, names: Iterable[str]) -> None:
    """They spend this round resting."""
    for name in names:
        play.state.members[name].rested_in = play.state.cup.round


def start_afresh(play: Play) -> None:
    """Time where no rest is called for, such as on the road, does not count against them."""
    for member in play.state.members.values():
        member.rested_in = play.state.cup.round - 1


def rounds_left(play: Play, name: str) -> int | None:
    """Until the round that must be a rest. It is 0 in that round, and less once they have gone without."""
    every = play.rules.rest.every
    return every and play.state.members[name].rested_in + every - play.state.cup.round


def due(play: Play, *, news: bool = False) -> list[RestDue]:
    """The most pressing first. As `news`, an overdue rest is told of only once."""
    stages: dict[When, list[str]] = {"overdue": [], "now": [], "next": []}
    for name in play.state.members:
        left = rounds_left(play, name)
        if left is not None and left <= 1 and not (news and left < -1):
            stages["next" if left == 1 else "now" if left == 0 else "overdue"].append(name)
    everyone, or_else = len(play.state.members), play.rules.rest.or_else
    return [RestDue(when, tuple(who) * (len(who) < everyone), or_else) for when, who in stages.items() if who]


def end_round(play: Play) -> None:
    """Those in the middle of a long rest are resting too."""
    if play.rules.rest.every:
        rest(
            play,
            [
                name
                for job in play.state.jobs
                if job.active and job.task.effect == "rest"
                for name in job.workers
            ],
        )


def start_round(play: Play) -> None:
    for event in due(play, news=True) if play.rules.rest.every else ():
        play.note(event)
        if event.when == "now":
            play.alert("rest-due")
