"""The main button, and the one above it."""

from msgspec.structs import asdict

from tenfoot.model import commands as c
from tenfoot.model.drafts import Draft
from tenfoot.model.orders import Orders
from tenfoot.model.units import duration_text
from tenfoot.rules import drafting, hazards, jobs, movement
from tenfoot.rules.play import Play
from tenfoot.rules.turn import Plan, takes_no_time
from tenfoot.views.dm import DmPending
from tenfoot.views.play.acts import Act
from tenfoot.views.play.tasks import work_text
from tenfoot.views.play.ways import cost_of, threat_text
from tenfoot.views.routes import Route, barred_by
from tenfoot.views.wording import joined, sentence

KEEP_GOING = "Keep going", "until something needs you"
_RUN = c.Continue(then_threat=True)


def _dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def while_waiting(pending: DmPending) -> tuple[Act, Act]:
    if pending.kind == "ruling":
        return Act("Your ruling", "Choose one of the answers"), Act(*KEEP_GOING)
    label = "Roll the rest" if pending.rolled else "Roll for me"
    return Act(label, "or type the real dice", c.Answer(auto=True)), Act(*KEEP_GOING)


def in_a_fight(play: Play, orders: Orders, ends: bool) -> tuple[Act, Act]:
    """The round on the screen counts. Once the foes are down or fleeing, the main button `ends` it."""
    cost = _dotted(
        duration_text(play.rules.fights.round), threat_text(play, play.location.fight.threat_per_round)
    )
    onward = Act("Next combat round", cost, c.FightRound(do=orders.do))
    end = Act("End the fight", "this round counts", c.FightEnd(fought=True, do=orders.do))
    return (end, onward) if ends else (onward, end)


def refused(play: Play) -> tuple[Act, Act]:
    return Act(f"Next {play.location.words.round}", "Change the orders first"), Act(*KEEP_GOING)


def exploring(play: Play, draft: Draft, orders: Orders, plan: Plan, routes: list[Route]) -> tuple[Act, Act]:
    """A walk or a long task runs to its end at one tap, and the other button then plays a single round."""
    word, cost = play.location.words.round, cost_of(play, plan, routes)
    one_round = c.Turn(**asdict(orders), then_threat=True)
    first_of_many = c.Turn(**asdict(orders))
    just_one = Act(f"Just one {word}", "then stop and look", one_round)
    if _is_at_a_dead_stop(play, plan):
        return Act("The way is barred", "Open it, or choose another"), just_one
    label, hint, runs = _headline(play, draft, plan, routes)
    gathers = len(play.state.groups) > 1 and any(leg.route and leg.route.stairs for leg in plan.legs)
    hint = _dotted("Every group comes" * gathers, hint or cost.text, cost.threat)
    if runs and not jobs.intruder(play):
        return Act(label, hint, first_of_many, _RUN), just_one
    return Act(label, hint, one_round), Act(*KEEP_GOING, first_of_many, _RUN)


def _is_at_a_dead_stop(play: Play, plan: Plan) -> bool:
    """All who are on the move stand at a door that they know will not open, and nobody has a new task."""
    moving = [leg for leg in plan.legs if leg.route or leg.moves]
    stopped = all(barred_by(play, leg, hazards.WITHIN_REACH) for leg in moving)
    return bool(moving) and stopped and not (plan.short or plan.long)


def _headline(play: Play, draft: Draft, plan: Plan, routes: list[Route]) -> tuple[str, str, bool]:
    """Its words, its hint if that is not the usual cost, and whether it takes more than a round."""
    word = play.location.words.round
    bound = [leg for leg in plan.legs if leg.route]
    if plan.short:
        # A try may fail, so the rest of the walk waits for its result.
        texts = {work_text(play, work) for work in plan.short}
        label = texts.pop() if len(texts) == 1 else f"Do {len(plan.short)} tasks"
        who = joined(list(dict.fromkeys(each.who.name for each in plan.short)))
        when = ", then on" if any(each.early for each in plan.short) else ", after the move"
        return label, _dotted(who + when * bool(bound), _time_for(play, plan)), False
    if bound:
        leg = bound[0]
        name = movement.destination(play, leg.route, leg.march) if leg.route else ""
        verb = "Join" if leg.route and leg.route.group else "Go to"
        label = f"Move {len(bound)} groups" if len(bound) > 1 else f"{verb} {name}" if name else "Go there"
        return label, "", any(route.rounds > 1 for route in routes)
    if seconds := _long_task(play, draft, plan):
        task = plan.long[0].task if plan.long else next(job.task for job in play.state.jobs if job.active)
        return sentence(task.label), duration_text(seconds) + ("" if plan.long else " left"), True
    label = f"Finish the {word}" if play.state.spent else f"Next {word}"
    return label, "" if any(leg.moves for leg in plan.legs) else "They stay put", False


def _time_for(play: Play, plan: Plan) -> str:
    if takes_no_time(play, plan):
        return f"the {play.location.words.round} goes on"
    return duration_text(play.location.round_seconds)


def _long_task(play: Play, draft: Draft, plan: Plan) -> int:
    """The seconds until the first long task ends, under these orders."""
    if not (plan.long or play.state.jobs):
        return 0
    trial = play.scratch()
    moving = {leg.group for leg in plan.legs if leg.moves}
    members = play.state.members.items()
    busy = {name for name, it in members if it.group in moving or drafting.role_of(play, draft, name)}
    jobs.assign(trial, plan.long, busy)
    left = [jobs.seconds_left(trial, job) for job in trial.state.jobs if job.active]
    return min(left, default=0)
