"""What needs the DM, most pressing first."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tenfoot.model import commands as c
from tenfoot.model.base import with_article
from tenfoot.model.contents import Hazard
from tenfoot.model.drafts import Clear, Draft, LeaveAlone, Proposal, Settle
from tenfoot.model.orders import Do
from tenfoot.model.state import Group
from tenfoot.rules import drafting, hazards, treasure
from tenfoot.rules.movement import Leg
from tenfoot.rules.play import Play
from tenfoot.views.dm import DmPatrol, Status
from tenfoot.views.play.acts import Act, Dialog
from tenfoot.views.play.party import ROLE_TEXTS
from tenfoot.views.play.tasks import task_text, tries
from tenfoot.views.reference_game import springing
from tenfoot.views.reference_location import hazard_dcs
from tenfoot.views.shared import View
from tenfoot.views.wording import counted, distance, joined, sentence, within

_SHORT_NOTE = 60


class Card(View, frozen=True, omit_defaults=True):
    """`subject` is its patrol's number, hazard's key or proposer's name. `more` is a dialog about that.

    `tag` and `secret` are for the DM alone. `quote` is a player's words. `why` explains, and is the first
    thing that a crowded screen leaves out.
    """

    kind: Literal["problem", "patrol", "help", "hazard", "treasure", "proposal", "restock"]
    subject: str
    title: str
    acts: list[Act]
    tag: str = ""
    text: str = ""
    secret: str = ""
    quote: str = ""
    why: str = ""
    more: Dialog | None = None


def cards(
    play: Play, status: Status, draft: Draft, legs: list[Leg], proposals: list[Proposal], problem: str
) -> list[Card]:
    patrols = sorted(status.patrols, key=lambda it: (it.calm, it.feet))
    foes = status.fight.patrols if status.fight else []
    exploring = not (status.fight or status.pending)
    return [
        *(
            [Card("problem", "", "The orders do not work", [Act("Clear them", stage=Clear())], text=problem)]
            if problem
            else []
        ),
        *(_patrol(play, patrol) for patrol in patrols if patrol.id not in foes),
        *(_foe(play, patrol) for patrol in patrols if patrol.id in foes and patrol.count and len(foes) > 1),
        *([_help(play)] if status.help_from else []),
        *(_hazards(play, draft, legs) if exploring else ()),
        *(_finds(play) if exploring else ()),
        *(_proposal(play, proposal) for proposal in proposals),
        *([_restock(status.restock)] if status.restock is not None else []),
    ]


def _patrol(play: Play, patrol: DmPatrol) -> Card:
    number, (who, _, via) = patrol.id, patrol.text.partition(", by ")
    morale = "" if patrol.morale is None else f"Morale {patrol.morale}"
    meeting = [
        Act("Fight", command=c.FightStart(number)),
        Act("Hide", command=c.Hide(number, with_company=not patrol.calm)),
    ]
    return Card(
        "patrol",
        str(number),
        f"{patrol.name}: {who}" if patrol.name else who,
        [
            Act("Talk", opens="talk"),
            *([] if play.state.fight else meeting),
            Act("Dismiss", command=c.DismissPatrol(patrol=number)),
        ],
        "" if patrol.seen else "Unseen",
        _doing(play, patrol) + (via and f", by {via}"),
        " · ".join(filter(None, (patrol.surprise, patrol.reaction.removesuffix("."), morale, patrol.stats))),
        why=patrol.note,
        more="patrol",
    )


def _foe(play: Play, patrol: DmPatrol) -> Card:
    """In a fight with several kinds of foe, any of them may be the next to fall."""
    card = _patrol(play, patrol)
    return replace(card, acts=[Act("One down", command=c.FightDown(patrol=patrol.id)), *card.acts])


def _doing(play: Play, patrol: DmPatrol) -> str:
    words = play.location.words
    meets = f" ({patrol.group})" if len(play.state.groups) > 1 else ""
    if patrol.fleeing or patrol.held:
        return ("Fleeing" if patrol.fleeing else "Held where they are") + meets
    if not patrol.feet:
        return ("They attack" if patrol.hostile else sentence(patrol.attitude) or "Face to face") + meets
    if patrol.step:
        return f"{distance(patrol.step, words)} nearer each {words.round}{meets}"
    return (f"In {patrol.room}" if patrol.room else "No way to the party") + meets


def _help(play: Play) -> Card:
    acts = [
        Act(f"Bring {with_article(play.location.words.patrol)}", command=c.AddPatrol()),
        Act("None comes", command=c.DismissPatrol(help=True)),
    ]
    return Card("help", "", "They went for help", acts, "DM only")


def _hazards(play: Play, draft: Draft, legs: list[Leg]) -> Iterator[Card]:
    """Those within reach that the party has found, or that bar the way that it has chosen.

    A door that it has come through needs nothing more, until it turns back.
    """
    ahead = {it.key for leg in legs if leg.route for it in leg.route.path.passes if it.kind == "door"}
    near: dict[str, Hazard] = {}
    for group in play.state.groups.values():
        behind = _doors_behind(play, group) - ahead
        near |= {key: it for key, it in hazards.at(play, group).items() if it.where not in behind}
    hoards = {hoard.key: hoard for room in _rooms(play) for hoard in play.layout.hoards(room)}
    near |= play.hazards_named(hoards)
    for key, hazard in near.items():
        state, hoard = play.hazard_state(key), hoards.get(hazard.where)
        barring = hazard.kind != "trap" and hazard.where in ahead
        guarding = hazard.kind == "lock" and hoard and treasure.to_take(play, hoard)
        wanted = (state.known or guarding or not play.layout.rooms) and (
            drafting.card_key(play, key) not in draft.left
        )
        if state.status == "set" and (barring or wanted) and (acts := tries(play, draft, key)):
            yield _hazard(play, key, hazard, acts, barring)


def _doors_behind(play: Play, group: Group) -> set[str]:
    """Those that it came in by. With two ways from the last room, either may still be untried."""
    back = [it for it in play.layout.passages.get(group.place, ()) if it.end == group.came_from]
    return set(back[0].doors) if len(back) == 1 and not back[0].level else set()


def _hazard(play: Play, key: str, hazard: Hazard, acts: list[Act], barring: bool) -> Card:
    known, trap = play.hazard_state(key).known, hazard.kind == "trap"
    place, name = play.layout.name_of(hazard.where), sentence(hazard.name)
    rules = play.rules
    usual = "" if (dc := rules.checks.dc(hazards.dc_of(hazard))) is None else f"DC {dc}."
    dcs = f"DC: {listed}." if (listed := hazard_dcs(hazard, rules.checks)) else usual
    unlock = Act("Use a key", command=c.SetHazard(key, status="open"))
    risk = f"{springing(rules)} Left alone, it is avoided."
    return Card(
        "hazard",
        key,
        f"{name}, found" if trap and known else name,
        [
            *(acts[:2] if known or not trap else ()),
            *([unlock] if barring and hazard.kind == "lock" else []),
            *([] if barring else [Act("Leave it", stage=LeaveAlone(key))]),
        ],
        ("" if known or not trap else "Not found. ") + dcs,
        "It bars their way." if barring else "" if place.lower() in name.lower() else sentence(place),
        why=risk if trap and known else hazard.note,
        more="hazard",
    )


def _rooms(play: Play) -> dict[str, str]:
    """Each room that a group is in, and that group."""
    return {
        it.place: name for name, it in reversed(play.state.groups.items()) if it.place in play.layout.rooms
    }


def _finds(play: Play) -> Iterator[Card]:
    for room, group in _rooms(play).items():
        found = [hoard for hoard in play.layout.hoards(room) if treasure.to_take(play, hoard)]
        if free := [hoard for hoard in found if not treasure.is_locked(play, hoard)]:
            take = Act("Take it" if len(free) == 1 else "Take it all", command=c.Take(group=group))
            inside = [
                piece.name for it in free if it.container for piece in treasure.to_take(play, it).values()
            ]
            yield Card(
                "treasure",
                room,
                f"Found: {_listed([hoard.name for hoard in free])}",
                [take, *([Act("Choose…", opens="room")] if len(free) > 1 else [])],
                secret=f"Inside: {_listed(inside)}" if inside else "",
            )


def _listed(names: list[str]) -> str:
    return joined([names[0], *map(within, names[1:])])


def _proposal(play: Play, proposal: Proposal) -> Card:
    who, role = proposal.who, proposal.role
    task = task_text(play, Do(who, proposal.task)) if proposal.task else ""
    wishes = [
        f"to {role}" if role else task and f"to {task[0].lower()}{task[1:]}",
        proposal.to and f"to go: {proposal.to}",
        "" if proposal.moves is None else f"for {counted(proposal.moves, 'move')}",
    ]
    asked = joined([wish for wish in wishes if wish])
    return Card(
        "proposal",
        who,
        f"{who} asks {asked}" if asked else f"{who} says",
        [Act("Accept", stage=Settle(who)), Act("Decline", stage=Settle(who, accept=False))],
        quote=proposal.note,
        why=f"{ROLE_TEXTS[role]}, but does no task." if role else "",
        more="proposal" if len(proposal.note) > _SHORT_NOTE else None,
    )


def _restock(packed: dict[str, int]) -> Card:
    stock = joined([f"{count} {name.replace('-', ' ')}" for name, count in packed.items()])
    acts = [Act("Restock", command=c.Restock()), Act("Not now", command=c.Restock(decline=True))]
    return Card("restock", "", "Back from town", acts, text=f"They set out with {stock}." if stock else "")
