"""The order of play: threat step, turn, and runs of many rounds. Each handler returns what is left to do."""

from math import ceil

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.events import RunStopped, TimeSkipped
from tenfoot.model.game import Arriving, Beat, Running, Stepping
from tenfoot.model.units import DAY
from tenfoot.rules import clock, days, jobs, journeys, levels
from tenfoot.rules.handling import on
from tenfoot.rules.play import Play
from tenfoot.rules.threat import next_step
from tenfoot.rules.turn import carry_out, plan_turn, take_turn

USUAL_RUN = 60
LONGEST_RUN = 1440
MOST_EVENTS = 100_000
_SLEPT_THROUGH = ("light-low", "light-out", "threshold")


def threat_step(play: Play, command: commands.Threat) -> Beat:
    play.refuse_in_a_fight()
    if play.state.threat_done:
        words = play.location.words
        step = f"{words.threat} {'step' if play.location.threat.is_counted else 'check'}"
        raise Refused(f"This {words.round} has had its {step}. Take the group’s turn next.")
    return Stepping()


def step_on(play: Play, beat: Stepping) -> Beat | None:
    next_step(play)
    return beat.then if play.state.threat_done else beat


def turn(play: Play, command: commands.Turn) -> Beat | None:
    play.refuse_in_a_fight()
    command = journeys.headed(play, command)
    if not play.state.threat_done:
        # Bad orders are refused now, before anyone is asked to roll.
        if overrun := plan_turn(play.scratch(), command).overrun:
            raise Refused(overrun)
        return Stepping(command)
    level = play.state.here
    journeys.keep_course(play, command)
    take_turn(play, command)
    if play.state.here != level:
        return Arriving(on_foot=True, then_threat=command.then_threat)
    if jobs.intruder(play):
        play.alert("patrol-arrives")
    return _open_next_round(play) if command.then_threat else None


def arrive(play: Play, beat: Arriving) -> Beat | None:
    levels.come_in(play, beat.on_foot)
    return beat.run or (_open_next_round(play) if beat.then_threat else None)


def _open_next_round(play: Play) -> Beat | None:
    """An encounter comes first, since its noise feeds the next threat step."""
    encounter = not {"patrol-arrives", "met", "sprung"}.isdisjoint(play.state.alerts)
    return None if play.state.threat_done or encounter else Stepping()


def start_run(play: Play, command: commands.Continue) -> Beat:
    play.refuse_in_a_fight()
    jobs.refuse_beside_a_patrol(play)
    if play.state.camp and command.minutes is None and not any(job.active for job in play.state.jobs):
        return camp(play, commands.Camp(then_threat=command.then_threat))
    if command.minutes is None:
        rounds = LONGEST_RUN if any(job.active for job in play.state.jobs) else USUAL_RUN
    else:
        rounds = ceil(command.minutes * 60 / play.location.round_seconds)
    if rounds > LONGEST_RUN:
        raise Refused(f"One run is {LONGEST_RUN:,} rounds at most. Ask for less, or skip the time.")
    plan_turn(play.scratch(), play.state.orders, repeated=True)
    return Running(rounds, 0, command.then_threat, camp=play.state.camp is not None)


def travel(play: Play, command: commands.Travel) -> Beat:
    play.refuse_in_a_fight()
    orders = journeys.travel_orders(play, command)
    _refuse_in_company(play, "travel on")
    if overrun := plan_turn(play.scratch(), orders, repeated=True).overrun:
        raise Refused(overrun)
    journeys.keep_course(play, orders)
    play.state.orders, play.state.camp = orders, None
    return Running(min(LONGEST_RUN, ceil(DAY / play.location.round_seconds)), 0, command.then_threat)


def camp(play: Play, command: commands.Camp) -> Beat:
    play.refuse_in_a_fight()
    _refuse_in_company(play, "camp")
    rounds = ceil(days.until(play, play.rules.day.dawn) / play.location.round_seconds)
    if rounds > LONGEST_RUN:
        raise Refused(
            f"Dawn is {rounds:,} rounds off, and one run is {LONGEST_RUN:,} at most. Skip the time."
        )
    journeys.pitch_camp(play, command.watch)
    play.state.orders = journeys.camp_orders(play)
    return Running(rounds, 0, command.then_threat, camp=True)


def _refuse_in_company(play: Play, doing: str) -> None:
    if patrol := next((patrol for patrol in play.site.patrols if patrol.is_trouble), None):
        raise jobs.beside(play, patrol, f"they cannot {doing}")


def run_on(play: Play, run: Running) -> Beat | None:
    """A run stops as soon as a threat step or a turn needs the DM, so the party can answer what it brings."""
    state = play.state
    if run.camp:
        state.alerts = [alert for alert in state.alerts if alert not in _SLEPT_THROUGH]
        if not state.camp:
            play.alert("dawn")
    mid_step = state.step and not state.threat_done
    if not mid_step and (state.alerts or not run.rounds_left or len(play.events) > MOST_EVENTS):
        just_ended = run.rounds_run > 0 and play.site.rounds > 0 and not state.threat_done
        # Once the next round has news of its own, the log must not go back to the last.
        moved_on = any(last.round > play.site.rounds for last in play.events[-1:])
        play.note(RunStopped(run.rounds_run, tuple(state.alerts)), rounds_ago=just_ended and not moved_on)
        return _open_next_round(play) if run.then_threat else None
    if run.camp:
        journeys.change_watch(play)
    if not state.threat_done:
        next_step(play)
        return run
    level = state.here
    if run.camp:
        _keep_watch(play)
    else:
        take_turn(play, state.orders, repeated=True)
    rest = replace(run, rounds_left=run.rounds_left - 1, rounds_run=run.rounds_run + 1)
    return rest if state.here == level else Arriving(on_foot=True, run=rest)


def _keep_watch(play: Play) -> None:
    """A round in camp. The last one ends at dawn, however the clock stands."""
    orders = journeys.camp_orders(play)
    seconds = min(play.location.round_seconds, days.until(play, play.rules.day.dawn))
    carry_out(play, orders, plan_turn(play, orders), seconds)


def skip(play: Play, command: commands.Skip) -> None:
    """Long tasks go on through a jump of time, and each ends at its own minute."""
    play.refuse_in_a_fight()
    jobs.refuse_beside_a_patrol(play)
    play.note(TimeSkipped(command.seconds))
    left = command.seconds
    while left:
        stretch = min([left, *(jobs.seconds_left(play, job) for job in play.state.jobs if job.active)])
        clock.pass_time(play, stretch, skipped=True)
        jobs.progress(play, stretch)
        left -= stretch


HANDLERS = dict(
    [
        on(commands.Threat, threat_step),
        on(Stepping, step_on),
        on(commands.Turn, turn),
        on(commands.Continue, start_run),
        on(commands.Travel, travel),
        on(commands.Camp, camp),
        on(Running, run_on),
        on(commands.Skip, skip),
        on(Arriving, arrive),
    ]
)
