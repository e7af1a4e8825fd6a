"""The play screen's buttons on a journey: the named paces, a day's travel, and camp."""

from msgspec.structs import asdict, replace

from tenfoot.model import commands as c
from tenfoot.model.drafts import Draft, SetPace
from tenfoot.model.orders import Orders
from tenfoot.model.units import time_of_day_text
from tenfoot.rules import drafting, journeys, movement
from tenfoot.rules.play import Play
from tenfoot.rules.turn import Plan
from tenfoot.views.journeys import DmJourney, dm_journey
from tenfoot.views.play.acts import Act
from tenfoot.views.play.ways import PaceChoice, threat_text
from tenfoot.views.shared import View
from tenfoot.views.wording import counted, sentence


class RoadView(View, frozen=True):
    """`journey` is as it would be with the staged destination and pace. `one_round` goes on for just one."""

    journey: DmJourney
    one_round: Act | None


def chosen_pace(play: Play, draft: Draft) -> str:
    """Until the DM taps one, it is the last that they took. An exact move has none."""
    pace = drafting.pace_of(play, draft)
    return journeys.usual_pace(play) if pace == Draft().pace else movement.pace_name(play, pace)


def road_view(play: Play, draft: Draft, orders: Orders) -> RoadView | None:
    if not journeys.on_the_road(play):
        return None
    staged, pace = play.scratch(), chosen_pace(play, draft)
    if not drafting.problem_with(play, draft):
        journeys.keep_course(staged, orders)
    staged.site.pace = pace or staged.site.pace
    journey = dm_journey(staged)
    assert journey
    onward = Orders(to=journey.go, pace=journey.pace, scout=orders.scout, watch=orders.watch)
    turn = c.Turn(**asdict(orders if drafting.is_moving(orders) else onward), then_threat=True)
    one_round = Act(f"1 {play.location.words.round}", "Travel, then stop and look", turn)
    return RoadView(journey, one_round if journey.go else None)


def paces(play: Play, draft: Draft, road: RoadView) -> list[PaceChoice]:
    chosen = chosen_pace(play, draft)
    return [
        PaceChoice(
            Act(sentence(it.name), it.speed, stage=SetPace(moves=it.moves), on=it.name == chosen),
            threat_text(play, it.threat),
            it.arrival and f"there {it.arrival}",
        )
        for it in road.journey.paces
    ]


def camp(play: Play) -> Act:
    if play.state.camp:
        return Act("Back to sleep", "until dawn", c.Camp(then_threat=True))
    watch = counted(len(order), "watch") if (order := journeys.watch_order(play)) else "no watch"
    until = time_of_day_text(play.rules.day.dawn)
    return Act("Camp", f"Until {until} · {watch}", c.Camp(then_threat=True))


def buttons(play: Play, draft: Draft, orders: Orders, plan: Plan, road: RoadView) -> tuple[Act, Act] | None:
    """None while there is anything but the way to think of, such as a task or a split."""
    state, journey = play.state, road.journey
    told_to_stay = draft.marches and not drafting.is_moving(orders)
    busy = plan.short or plan.long or any(job.active for job in state.jobs) or orders.meet
    if told_to_stay or busy or len(state.groups) > 1 or not (road.one_round and chosen_pace(play, draft)):
        return None
    if any(patrol.is_trouble for patrol in play.site.patrols):
        return Act("They have company", "Talk, fight or hide first"), Act("Camp", "Not in company")
    command = c.Travel(
        journey.go, journey.pace, orders.difficult, orders.scout, orders.watch, then_threat=True
    )
    if journey.goes_in:
        return Act(f"Go into {journey.to}", journey.left, command), camp(play)
    travel = Act("Travel", f"{sentence(journey.pace)} pace · {journey.left} to go", command)
    if not journey.camp_due:
        return travel, camp(play)
    return camp(play), replace(travel, label="March on", hint=sentence(journey.forced or "in the dark"))
