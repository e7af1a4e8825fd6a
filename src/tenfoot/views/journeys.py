"""The road and the day, for the DM and for players."""

from tenfoot.ground.base import Route
from tenfoot.model.base import skill_name
from tenfoot.model.orders import March
from tenfoot.model.units import DAY, HOUR, duration_text, time_of_day_text, whole
from tenfoot.rules import days, journeys, movement
from tenfoot.rules.play import Play
from tenfoot.views.shared import View
from tenfoot.views.wording import days_of, distance


class DailySupply(View, frozen=True):
    """`days` is how many more dawns it covers in full."""

    name: str
    count: int
    a_day: int
    days: int
    low: bool
    text: str


class ShiftView(View, frozen=True):
    who: str
    until: str
    now: bool


class Journey(View, frozen=True):
    """`to` is the destination, and `arrival` when they get there at their `pace`, with a camp each night."""

    to: str
    feet_done: int
    feet_left: int
    done: str
    left: str
    arrival: str
    pace: str
    daytime: bool
    daylight: str
    marched: str
    camp: list[ShiftView] | None

    @property
    def lines(self) -> list[str]:
        there = f", {self.left} to {self.to or 'go'}, arriving {self.arrival}" if self.feet_left else ""
        return list(filter(None, (f"{self.done} done{there}", self.marched, self.daylight)))


class PaceView(View, frozen=True):
    """`speed` is a round's distance on the leg that they are on, and `threat` what a round adds."""

    name: str
    moves: int
    speed: str
    threat: int
    arrival: str


class DmJourney(Journey, frozen=True):
    """`go` is what `Travel.to` takes for the destination, and `leg` the stretch that they are on or start.

    It is `camp_due` once the day's march or its light is spent. `forced` says what another hour would mean.
    `goes_in` is when all that is left is the way into another location.
    """

    go: str
    leg: str
    paces: list[PaceView]
    camp_due: bool
    forced: str
    goes_in: bool


def daily_supplies(play: Play) -> list[DailySupply]:
    return [
        DailySupply(name, count, need, count // need, days.is_low(play, count, need), days_of(count, need))
        for name, need in days.daily_needs(play).items()
        for count in [play.state.supplies[name]]
    ]


def player_journey(play: Play) -> Journey | None:
    """They know how far it is, but the destination's name only once they have been shown it."""
    if not journeys.on_the_road(play):
        return None
    route = journeys.way_ahead(play)
    known = route and route.room in play.site.rooms_shown and play.layout.rooms[route.room].known_as
    return _journey(play, route, known or "")


def dm_journey(play: Play) -> DmJourney | None:
    if not journeys.on_the_road(play):
        return None
    route, day, words = journeys.way_ahead(play), play.rules.day, play.location.words
    rules, go = play.rules.movement, journeys.heading(play)
    shared = _journey(play, route, movement.destination(play, route, March(to=go)) if route else "")
    over = journeys.marched(play) - day.march if day.march else -1
    hard = bool(route and route.hops and route.hops[0].passage.difficult)
    a_move = movement.strides(play, play.group())[0] / (1 + hard)
    return DmJourney(
        **{name: getattr(shared, name) for name in shared.__struct_fields__},
        go=go if route else "",
        leg=_leg(play, route) if route and route.hops else "",
        paces=[
            PaceView(
                name,
                moves,
                distance(moves * a_move, words),
                max(0, moves - rules.free_moves) * play.rules.haste_threat,
                _arrival(play, route, name),
            )
            for name, moves in rules.paces.items()
        ],
        camp_due=over >= 0 or not shared.daytime or shared.camp is not None,
        forced=_forced(play, over // HOUR + 1) if over >= 0 else "",
        goes_in=bool(route and route.stairs and len(route.hops) == 1 and route.path.feet <= a_move),
    )


def _forced(play: Play, hours_past: int) -> str:
    skill, dc = days.march_save(play.rules, hours_past)
    save = skill_name(skill) + ("" if dc is None else f" DC {dc}")
    return f"a forced march: {save or play.rules.day.march_or_else}"


def _journey(play: Play, route: Route | None, to: str) -> Journey:
    words, day, pace = play.location.words, play.rules.day, journeys.usual_pace(play)
    done, left = play.state.groups[play.group()].feet, route.path.feet if route else 0
    daytime, spent = days.is_daytime(play) or not play.location.outdoors, journeys.marched(play)
    daylight = (
        f"{'Daylight' if daytime else 'Night'} until {time_of_day_text(day.dusk if daytime else day.dawn)}"
    )
    camp, watcher = play.state.camp, journeys.shift_now(play)
    return Journey(
        to,
        whole(done),
        whole(left),
        distance(done, words),
        distance(left, words),
        _arrival(play, route, pace),
        pace,
        daytime,
        daylight if play.location.outdoors else "",
        f"{duration_text(spent)} marched today, of {duration_text(day.march)}" if spent and day.march else "",
        [ShiftView(it.who, time_of_day_text(it.until), it == watcher) for it in camp.shifts]
        if camp
        else None,
    )


def _arrival(play: Play, route: Route | None, pace: str) -> str:
    if not (route and route.path.feet):
        return ""
    nights, time = divmod(days.time_of_day(play) + journeys.arrives_in(play, route, pace), DAY)
    return f"{f'day {play.state.day + nights}' if nights else 'today'}, {time_of_day_text(time)}"


def _leg(play: Play, route: Route) -> str:
    way, words = route.hops[0].passage, play.location.words
    if way.level:
        return ""
    going = ", ".join(filter(None, (way.terrain, "half speed" * way.difficult)))
    text = f"{distance(route.hops[0].at + way.feet, words)} to {play.layout.name_of(way.end)}"
    return f"{text} ({going})" if going else text
