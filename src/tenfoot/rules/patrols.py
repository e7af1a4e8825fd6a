"""Patrols: how they appear, close in and merge, and the DM's hand on them."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import DiceRoll
from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.contents import PatrolKind
from tenfoot.model.events import GarrisonEmpty, Overruled, PatrolChange, PatrolChanged
from tenfoot.model.map import Point
from tenfoot.model.state import Patrol
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import anyone_sees

MAX_PATROLS = 500
COMPASS = ("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west")

Way = tuple[str, Point | None, float]
"""A way in: its direction, on a map the point, and how far off."""


def report(play: Play, what: PatrolChange, patrol: Patrol, groups: int = 1) -> None:
    play.note(PatrolChanged(what, replace(patrol), groups))


def bring(play: Play, key: str, groups: int, judged_at: int) -> None:
    """So many patrols from different directions. Where there are too few ways in, they come combined."""
    kind = play.location.patrols[key]
    counts = [count for _ in range(groups) if (count := _muster(play, kind, judged_at))]
    if not counts:
        if _garrison_spent(play):
            play.note(GarrisonEmpty())
        return
    ways = _ways_in(play, kind, len(counts))
    for index, way in enumerate(ways):
        share = counts[index :: len(ways)]
        place(play, key, kind, sum(share), way, len(share))


def _garrison_spent(play: Play) -> bool:
    return play.rules.garrison is not None and play.site.drawn >= play.rules.garrison


def _muster(play: Play, kind: PatrolKind, judged_at: int, at_least: int = 0) -> int:
    """The size of one patrol, drawn from the garrison where there is one. With 0, none comes."""
    if _garrison_spent(play):
        return 0
    garrison = play.rules.garrison
    steers = garrison is not None or parse(kind.number).bounds()[0] < 1
    count = play.roll(DiceRoll(kind.number, "the patrol’s number", steers=steers, at_least=at_least))
    if kind.extra and judged_at >= kind.extra.from_threat:
        count += kind.extra.number
    if garrison is not None:
        count = min(count, garrison - play.site.drawn)
        play.site.drawn += count
    return count


def _ways_in(
    play: Play, kind: PatrolKind, patrols: int, feet: float | None = None, direction: str = ""
) -> list[Way]:
    if play.chart:
        from tenfoot.rules.maps.prowling import ways_in

        return ways_in(play, _distance(play, kind) if feet is None else feet, patrols, direction)
    options = (direction,) if direction else kind.directions or COMPASS[: play.site.paths]
    directions = play.table.pick(options, min(patrols, play.site.paths, len(options)))
    return [(each, None, _distance(play, kind) if feet is None else feet) for each in directions]


def lie_in_wait(play: Play, creature: str, count: int, feet: float) -> Patrol:
    key, kind = kind_named(play, creature)
    return place(play, key, kind, count, _ways_in(play, kind, 1, feet, "ahead")[0])


def _distance(play: Play, kind: PatrolKind) -> float:
    if isinstance(kind.feet_away, str):
        return play.roll(DiceRoll(kind.feet_away, "the patrol’s distance", steers=False, at_least=0))
    return kind.feet_away


def place(play: Play, key: str, kind: PatrolKind, count: int, way: Way, groups: int = 1) -> Patrol:
    direction, at, feet = way
    play.state.patrols_made += 1
    patrol = Patrol(play.state.patrols_made, key, kind, count, feet, direction, at=at)
    report(play, "appears", patrol, groups)
    play.alert("patrol-appears")
    present = play.site.patrols
    if len(present) >= MAX_PATROLS and (last := next((p for p in present[::-1] if p.key == key), None)):
        last.count += count
        return last
    present.append(patrol)
    return arrive(play, patrol) if feet <= 0 else patrol


def advance(play: Play) -> None:
    """At the end of a round each patrol closes in by its step, or if it is fleeing, gets away."""
    for patrol in play.site.patrols[:]:
        if patrol.fleeing and not patrol.held:
            remove(play, patrol, "gone")
            continue
        before, step = patrol.feet, 0 if patrol.held else patrol.kind.feet_per_round
        if play.chart:
            from tenfoot.rules.maps.prowling import follow

            follow(play, patrol, step)
        else:
            patrol.feet = max(0, before - step)
        if before and not patrol.feet:
            arrive(play, patrol)
        elif step and patrol.feet != before:
            report(play, "closes", patrol)


def arrive(play: Play, patrol: Patrol) -> Patrol:
    """It reaches the party, and joins any of its kind that is there already."""
    patrol.feet, patrol.seen = 0, patrol.seen or anyone_sees(play)
    report(play, "arrives", patrol)
    play.alert("patrol-arrives")
    for other in play.site.patrols:
        if other is not patrol and other.key == patrol.key and not other.feet and not other.fleeing:
            other.count += patrol.count
            other.fallen += patrol.fallen
            other.seen = other.seen or patrol.seen
            play.site.patrols.remove(patrol)
            if play.state.fight and play.state.fight.patrol == patrol.id:
                play.state.fight.patrol = other.id
            report(play, "merges", other)
            return other
    return patrol


def look_out(play: Play) -> None:
    """Take in what can be seen now. With no map, a patrol that has not arrived may be behind a wall."""
    if play.chart:
        from tenfoot.rules.maps import prowling, surroundings

        surroundings.look_around(play)
        for patrol in play.site.patrols:
            prowling.watch_for(play, patrol)
        return
    for patrol in play.site.patrols:
        if not patrol.seen and not patrol.feet and anyone_sees(play):
            reveal(play, patrol)


def reveal(play: Play, patrol: Patrol) -> None:
    patrol.by_sight = False
    if not patrol.seen:
        patrol.seen = True
        report(play, "seen", patrol)


def remove(play: Play, patrol: Patrol, how: PatrolChange) -> None:
    """Those still standing go back to their garrison."""
    play.site.patrols.remove(patrol)
    if patrol.key in play.location.patrols:
        play.site.drawn = max(0, play.site.drawn - patrol.count)
    if play.state.fight and play.state.fight.patrol == patrol.id:
        play.state.fight.patrol = None
    report(play, how, patrol)


def find(play: Play, number: int | None) -> Patrol:
    """A patrol by its number; with none, the nearest."""
    present = play.site.patrols
    if not present:
        raise Refused("There is no patrol about. Add one first.")
    if number is None:
        return min(present, key=lambda patrol: (patrol.fleeing, patrol.feet))
    for patrol in present:
        if patrol.id == number:
            return patrol
    raise Refused(f"There is no patrol {number}. Choose from: {', '.join(str(each.id) for each in present)}.")


def _chosen(play: Play, which: int | Literal["all"] | None) -> list[Patrol]:
    if which == "all":
        find(play, None)
        return play.site.patrols[:]
    return [find(play, which)]


def kind_named(play: Play, name: str) -> tuple[str, PatrolKind]:
    """One of the location's kinds, by its key or its creature, or else a kind made up on the spot."""
    wanted = slug(name)
    for key, kind in play.location.patrols.items():
        if wanted in ("", key, slug(kind.creature), slug(kind.plural)):
            return key, kind
    if not wanted:
        raise Refused("This location has no patrols of its own. Name a creature, and how many.")
    return wanted, PatrolKind(name.strip())


def add(play: Play, command: commands.AddPatrol) -> None:
    key, kind = kind_named(play, command.kind or play.site.help_from or "")
    own = key in play.location.patrols
    if command.number is not None:
        parse(command.number)
        kind = replace(kind, number=command.number, extra=None)
        count = play.roll(DiceRoll(kind.number, "the patrol’s number", at_least=1))
        play.site.drawn += count if own and play.rules.garrison is not None else 0
    elif not own:
        problem = unknown("patrol", command.kind, play.location.patrols)
        raise Refused(f"{problem} To make one up, say how many there are.")
    elif not (count := _muster(play, kind, play.site.threat, at_least=1)):
        raise Refused("The garrison is spent. Say how many there are to bring a patrol anyway.")
    play.site.help_from = None
    place(play, key, kind, count, _ways_in(play, kind, 1, command.feet, command.direction)[0])


def change(play: Play, command: commands.ChangePatrol) -> None:
    for patrol in _chosen(play, command.patrol):
        arrives = command.feet == 0 and patrol.feet > 0
        for field in ("held", "feet", "count", "fleeing"):
            if (value := getattr(command, field)) is not None:
                setattr(patrol, field, value)
        patrol.direction = command.direction or patrol.direction
        if play.chart and command.feet is not None:
            _, patrol.at, patrol.feet = _ways_in(play, patrol.kind, 1, command.feet, patrol.direction)[0]
        if command.seen:
            reveal(play, patrol)
        elif command.seen is not None:
            patrol.seen = False
        if not patrol.count and not (play.state.fight and play.state.fight.patrol == patrol.id):
            remove(play, patrol, "dismissed")
            continue
        report(play, "changed", patrol)
        if arrives:
            arrive(play, patrol)


def dismiss(play: Play, command: commands.DismissPatrol) -> None:
    if command.help:
        play.site.help_from = None
        play.note(Overruled("reinforcements", "none"))
        return
    for patrol in _chosen(play, command.patrol):
        remove(play, patrol, "dismissed")
