"""What the time of day brings: daylight, the day's supplies, and the limit of a day's march."""

from collections.abc import Callable
from functools import partial

from tenfoot.model.events import DayTurned, ForcedMarch, SupplyUsed
from tenfoot.model.house_rules import HouseRules
from tenfoot.model.orders import Orders
from tenfoot.model.units import DAY, HOUR
from tenfoot.rules.play import Play


def time_of_day(play: Play) -> int:
    return (play.state.seconds - play.state.midnight) % DAY


def until(play: Play, time: int) -> int:
    """The seconds until the clock next shows that time of day."""
    return (time - time_of_day(play)) % DAY or DAY


def is_daytime(play: Play) -> bool:
    day = play.rules.day
    return until(play, day.dusk) <= until(play, day.dawn)


def next_change(play: Play) -> int | None:
    """The seconds until a dawn or a dusk that makes any difference to this party."""
    day = play.rules.day
    if play.location.outdoors:
        return min(until(play, day.dawn), until(play, day.dusk))
    return until(play, day.dawn) if daily_needs(play) or day.march else None


def due(play: Play, seconds: int) -> list[tuple[int, Callable[[], None]]]:
    """Each dawn inside a jump of the clock, and its last turn of the light."""
    day, outdoors = play.rules.day, play.location.outdoors
    if (dawn := until(play, day.dawn)) > seconds and not outdoors:
        return []
    dawns = range(dawn, seconds + 1, DAY)
    turns = [*dawns, *range(until(play, day.dusk), seconds + 1, DAY)] if outdoors else []
    light = [(max(turns), partial(follow_the_sun, play, told=True))] if turns else []
    return [*light, *[(after, partial(_new_day, play)) for after in dawns]]


def clock_set(play: Play, was: int) -> None:
    """The time of day has been changed by hand. Putting it forward past dawn starts the day."""
    if was < play.rules.day.dawn <= time_of_day(play):
        _new_day(play)


def spend_in_town(play: Play, seconds: int) -> None:
    """The dawns of a stay in town cost nothing, and the party sets out fresh."""
    state = play.state
    state.camp = None
    state.fed_on = max(
        state.fed_on, (state.seconds + seconds - state.midnight - play.rules.day.dawn) // DAY + 1
    )
    _rested(play)


def follow_the_sun(play: Play, told: bool = False) -> None:
    """The light changes only at dawn and dusk, so what the DM sets lasts until then."""
    site, location = play.site, play.location
    if not location.outdoors:
        site.daytime = None
    elif (daytime := is_daytime(play)) != site.daytime or told:
        by_day = "bright" if location.light == "dark" else location.light
        site.daytime, site.light = daytime, by_day if daytime else play.rules.day.night
        if told:
            play.note(DayTurned("dawn" if daytime else "dusk"))


def daily_needs(play: Play) -> dict[str, int]:
    """What the whole party uses in a day, of each supply that it keeps count of."""
    stock = play.state.supplies
    return {
        key: each * len(play.party)
        for name, each in play.rules.day.supplies.items()
        for key in stock.keys() & {name, name.removesuffix("s"), f"{name}s"}
        if each
    }


def is_low(play: Play, left: int, a_day: int) -> bool:
    return left // a_day <= play.rules.day.warn_days


def _new_day(play: Play) -> None:
    state = play.state
    _rested(play)
    if state.day <= state.fed_on:
        return
    state.fed_on = state.day
    for name, needed in daily_needs(play).items():
        used = min(needed, state.supplies[name])
        state.supplies[name] = left = state.supplies[name] - used
        low = is_low(play, left, needed)
        play.note(SupplyUsed(name, used, needed, left, low))
        if low:
            play.alert("supplies")


def _rested(play: Play) -> None:
    state = play.state
    if camp := state.camp:
        scout, watch = (tuple(filter(state.members.get, names)) for names in (camp.scout, camp.watch))
        state.orders, state.camp = Orders(scout=scout, watch=watch), None
    for member in state.members.values():
        member.marched = 0


def march(play: Play, groups: set[str], seconds: int) -> None:
    """These groups have been on the move for so long. Each full hour past the day's limit is forced."""
    if (limit := play.rules.day.march) is None:
        return
    forced: dict[int, list[str]] = {}
    for name, member in play.state.members.items():
        if member.group in groups:
            before, member.marched = member.marched, member.marched + seconds
            if before < limit <= member.marched:
                play.alert("march")
            if (hours := (member.marched - limit) // HOUR) > max(0, (before - limit) // HOUR):
                forced.setdefault(hours, []).append(name)
    for hours, names in forced.items():
        skill, dc = march_save(play.rules, hours)
        play.note(ForcedMarch(tuple(names), hours, skill, dc, play.rules.day.march_or_else))
        play.alert("forced-march")
    if play.location.outdoors and until(play, play.rules.day.dusk) <= seconds:
        play.alert("dusk")


def march_save(rules: HouseRules, hours_past: int) -> tuple[str, int | None]:
    """Its skill and its DC, so far as the game has them."""
    skill, chances = rules.day.march_skill, rules.checks.chances
    return skill if skill in chances or not chances else "", rules.checks.dc(rules.day.march_dc + hours_past)
