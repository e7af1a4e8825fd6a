"""The one clock. It drives lights, timers, alarms and cooling, in and out of fights."""

from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Literal

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.events import Overruled, TimerChanged
from tenfoot.model.state import Light, Timer, TimerKind
from tenfoot.model.units import DAY, duration_text, time_of_day_text
from tenfoot.rules import days, lights
from tenfoot.rules.play import Play, refuse_blank
from tenfoot.rules.threat import move_threat

MAX_TIMERS = 500
_WHEN = itemgetter(0)

Due = list[tuple[int, Callable[[], None]]]
"""What happens, after how many seconds."""


def pass_time(play: Play, seconds: int, skipped: bool = False) -> None:
    """Whatever falls due inside the jump happens once, in order, stamped with its own time.

    Lights that burn in real time lose only the game time that the table has `skipped`.
    """
    state, start = play.state, play.state.seconds
    due: Due = []
    for light in state.lights:
        if light.lit and (skipped or not (light.source.real_time and play.in_real_time)):
            due += _burn(play, light, seconds)
    for timer in state.timers:
        if timer.ends_at <= start + seconds:
            due.append((timer.ends_at - start, partial(_ring, play, timer)))
    if play.site.safe and play.rules.cooling.in_safe_place:
        due += _cooling(play, seconds, play.rules.cooling.in_safe_place)
    due += days.due(play, seconds)
    for after, happen in due and sorted(due, key=_WHEN):
        state.seconds = start + after
        happen()
    state.seconds = start + seconds


def pass_real_time(play: Play, reading: int) -> None:
    """Burn the lights up to that reading of the stopwatch. No game time passes."""
    state = play.state
    seconds, state.real_seconds = max(0, reading - state.real_seconds), reading
    due = [each for light in lights.on_the_timer(state) for each in _burn(play, light, seconds)]
    for _, happen in sorted(due, key=_WHEN):
        happen()


def _burn(play: Play, light: Light, seconds: int) -> Due:
    due: Due = []
    if (left := light.seconds_left) is not None:
        light.seconds_left, warn_at = max(0, left - seconds), play.rules.warn_at
        if warn_at and not light.warned and light.seconds_left <= warn_at:
            due.append((max(0, left - warn_at), partial(_warn, play, light, min(left, warn_at))))
        if left <= seconds:
            due.append((left, partial(lights.go_out, play, light)))
    return due


def _warn(play: Play, light: Light, left_then: int) -> None:
    left_now, light.seconds_left = light.seconds_left, left_then
    lights.warn(play, light)
    light.seconds_left = left_now


def _report(play: Play, what: Literal["set", "ended", "cancelled"], timer: Timer) -> None:
    play.note(TimerChanged(what, timer.name, timer.seconds, timer.alarm, timer.secret))


def _ring(play: Play, timer: Timer) -> None:
    play.state.timers.remove(timer)
    _report(play, "ended", timer)
    play.alert("timer")


def _cooling(play: Play, seconds: int, every: int) -> Due:
    site = play.site
    first = every - site.safe_seconds % every
    site.safe_seconds += seconds

    def cool() -> None:
        move_threat(play, site.threat - 1, "cooling", "a safe place (house rule)")

    return [(after, cool) for after in range(first, seconds + 1, every)[: site.threat]]


def set_time(play: Play, command: commands.SetTime) -> None:
    was = days.time_of_day(play)
    play.state.midnight += was - command.time_of_day
    play.note(Overruled("the time", time_of_day_text(command.time_of_day), public=True))
    days.clock_set(play, was)
    for alarm in play.state.timers[:]:
        if alarm.time_of_day is None:
            continue
        if seconds := (alarm.time_of_day - command.time_of_day) % DAY:
            alarm.ends_at, alarm.seconds = play.state.seconds + seconds, seconds
            _report(play, "set", alarm)
        else:
            _ring(play, alarm)


def start_timer(play: Play, command: commands.Timer) -> None:
    _start(
        play,
        Timer(command.name, play.state.seconds + command.seconds, command.seconds, secret=command.secret),
    )


def set_alarm(play: Play, command: commands.Alarm) -> None:
    now = play.state.seconds
    match command.after, command.at, command.time_of_day:
        case int(after), None, None:
            seconds = after
        case None, int(at), None:
            seconds = at - now
        case None, None, int(hour):
            seconds = days.until(play, hour)
        case _:
            raise Refused("An alarm needs one time: after a while, at a minute, or at a time of day.")
    if seconds <= 0:
        raise Refused(
            f"That time has passed: the expedition has run for {duration_text(now)}. Pick a later one."
        )
    _start(
        play,
        Timer(command.name, now + seconds, seconds, alarm=True, secret=True, time_of_day=command.time_of_day),
    )


def _is(timer: Timer, name: str, kind: TimerKind | None) -> bool:
    return timer.name.strip().casefold() == name.strip().casefold() and kind in (None, timer.kind)


def _start(play: Play, timer: Timer) -> None:
    refuse_blank(timer.name, "timer")
    timers = [old for old in play.state.timers if not _is(old, timer.name, timer.kind)]
    if len(timers) >= MAX_TIMERS:
        raise Refused(f"There are {MAX_TIMERS} timers already. End some first.")
    play.state.timers = [*timers, timer]
    _report(play, "set", timer)


def end_timer(play: Play, command: commands.EndTimer) -> None:
    timers = play.state.timers
    found = [timer for timer in timers if _is(timer, command.name, command.kind)]
    if not found:
        names = (timer.name for timer in timers if command.kind in (None, timer.kind))
        raise Refused(unknown(f"{command.kind or ''} timer".strip(), command.name, names))
    if len(kinds := sorted({timer.kind for timer in found})) > 1:
        raise Refused(
            f"More than one timer is called “{command.name}”. Say which kind: {' or '.join(kinds)}."
        )
    timers.remove(found[0])
    _report(play, "cancelled", found[0])


def end_effects(play: Play) -> None:
    """Every timer but the DM's alarms."""
    for timer in [timer for timer in play.state.timers if not timer.alarm]:
        play.state.timers.remove(timer)
        _report(play, "cancelled", timer)
