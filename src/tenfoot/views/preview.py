"""What a turn would cost, before it is committed. It runs the rules on a copy, and rolls nothing."""

from tenfoot.errors import Refused
from tenfoot.model.base import MAX_THREAT, Pace
from tenfoot.model.game import Game
from tenfoot.model.orders import Orders
from tenfoot.model.units import whole
from tenfoot.rules import journeys, movement
from tenfoot.rules.play import Play
from tenfoot.rules.turn import plan_turn
from tenfoot.views.shared import CharacterView, View, character_view
from tenfoot.views.wording import distance


class LegPreview(View, frozen=True):
    """`paces` has the pace for each number of full moves, from none up."""

    group: str
    feet: int
    moves: int
    pace: Pace
    move_feet: int
    cautious_feet: int
    paces: list[Pace]
    text: str


class Preview(View, frozen=True):
    """`threat` is the cost of haste. `seconds` is each character's tasks. A `problem` refuses the turn."""

    legs: list[LegPreview] = []
    characters: list[CharacterView] = []
    seconds: dict[str, int] = {}
    moves: int = 0
    actions: int = 0
    threat: int = 0
    threat_after: int = 0
    problem: str = ""


def preview(game: Game, orders: Orders) -> Preview:
    play = Play(game.setting, game.state).scratch()
    try:
        if game.pending:
            raise Refused("A roll is awaited, so answer it first.")
        play.refuse_in_a_fight()
        plan = plan_turn(play, journeys.headed(play, orders))
    except Refused as error:
        return Preview(threat_after=game.site.threat, problem=str(error))
    return Preview(
        [_leg(play, leg) for leg in plan.legs],
        [character_view(play, character) for character in play.party],
        plan.seconds,
        plan.moves,
        plan.actions,
        plan.haste,
        min(MAX_THREAT, game.site.threat + plan.haste),
        plan.overrun,
    )


def _leg(play: Play, leg: movement.Leg) -> LegPreview:
    paces = [
        movement.pace_of(play, moves * leg.move_feet, moves, leg.cautious_feet)
        for moves in range(play.rules.movement.max_moves + 1)
    ]
    text = leg_text(play, leg)
    return LegPreview(
        leg.group,
        whole(leg.feet),
        leg.moves,
        leg.pace,
        whole(leg.move_feet),
        whole(leg.cautious_feet),
        paces,
        text,
    )


def leg_text(play: Play, leg: movement.Leg) -> str:
    pace = f", {leg.pace}" * play.rules.movement.has_paces
    return distance(leg.feet, play.location.words) + pace if leg.feet else "Staying put"
