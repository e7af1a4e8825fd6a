"""Patrols: how they appear, close in and merge, and the DM's hand on them."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import DiceRoll
from tenfoot.errors import Refused, unknown
from tenfoot.ground.base import Approach
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard, PatrolKind
from tenfoot.model.events import GarrisonEmpty, Overruled, PatrolChange, PatrolChanged, TableRolled
from tenfoot.model.state import Occupants, Patrol
from tenfoot.model.tables import REACTION, row_for
from tenfoot.rules import surprise
from tenfoot.rules.play import Play
from tenfoot.rules.seeing import sight_of

MAX_PATROLS = 500


def _its(play: Play, what: str) -> str:
    """What a roll is for. Dice are keyed by that, so only a game rewords it, and a seed's 5e dice stay."""
    return f"the {play.location.words.patrol if play.location.game else 'patrol'}’s {what}"


def report(play: Play, what: PatrolChange, patrol: Patrol, groups: int = 1) -> None:
    play.note(PatrolChanged(what, replace(patrol), groups, play.names_if_split(group_met(play, patrol))))


def group_met(play: Play, patrol: Patrol) -> str:
    return patrol.group if patrol.group in play.state.groups else play.group()


def can_see(play: Play, group: str) -> bool:
    members = play.state.members
    for each in play.party:
        if members[each.name].group == group and sight_of(play, each).level != "dark":
            return True
    return False


def bring(play: Play, keys: list[str], judged_at: int) -> None:
    """A patrol of each kind, from different directions. With too few ways in, like ones come combined."""
    kinds = play.location.patrols
    bands = [(key, count) for key in keys if (count := _muster(play, kinds[key], judged_at))]
    if not bands:
        if keys and _garrison_spent(play):
            play.note(GarrisonEmpty())
        return
    groups = list(play.state.groups)
    group = play.table.pick(groups, 1)[0] if len(groups) > 1 else groups[0]
    ways = _ways_in(play, group, kinds[bands[0][0]], len(bands))
    for index, way in enumerate(ways):
        share = bands[index :: len(ways)]
        for key in dict(share):
            counts = [count for each, count in share if each == key]
            _place(play, group, key, kinds[key], sum(counts), way, len(counts))


def _garrison_spent(play: Play) -> bool:
    return play.rules.garrison is not None and play.site.drawn >= play.rules.garrison


def _muster(play: Play, kind: PatrolKind, judged_at: int, at_least: int = 0) -> int:
    """The size of one patrol, drawn from the garrison where there is one. With 0, none comes."""
    if _garrison_spent(play):
        return 0
    garrison = play.rules.garrison
    steers = garrison is not None or parse(kind.number).bounds()[0] < 1
    count = play.roll(DiceRoll(kind.number, _its(play, "number"), steers=steers, at_least=at_least))
    if kind.extra and judged_at >= kind.extra.from_threat:
        count += kind.extra.number
    if garrison is not None:
        count = min(count, garrison - play.site.drawn)
        play.site.drawn += count
    return count


def _ways_in(
    play: Play, group: str, kind: PatrolKind, patrols: int, feet: float | None = None, direction: str = ""
) -> list[Approach]:
    directions = (direction,) if direction else kind.directions
    return play.ground.ways_in(
        group, patrols, lambda: _distance(play, kind) if feet is None else feet, directions, play.table.pick
    )


def put_at(play: Play, patrol: Patrol, feet: float) -> None:
    (way,) = _ways_in(play, group_met(play, patrol), patrol.kind, 1, feet, patrol.direction)
    patrol.direction, patrol.feet, patrol.via, patrol.at = way.direction, way.feet, way.via, way.at


def lie_in_wait(play: Play, group: str, hazard: Hazard, count: int, feet: float) -> Patrol:
    key, kind = kind_named(play, hazard.creature)
    kind = replace(kind, stats=hazard.stats or kind.stats, note=hazard.note or kind.note)
    kind = kind if feet else replace(kind, attitude="hostile")
    return _place(play, group, key, kind, count, _ways_in(play, group, kind, 1, feet, "ahead")[0])


def react(play: Play, kind: PatrolKind) -> str:
    """How they take to the party, where the location has a table for it and their own entry does not say."""
    if kind.attitude or not (table := play.location.tables.get(REACTION)):
        return ""
    row = row_for(table.rows, play.roll(DiceRoll(table.roll, "their reaction", steers=False)))
    text = " ".join(filter(None, (row.name, row.note, row.say))) if row else ""
    play.note(TableRolled(REACTION, text))
    return text


def _distance(play: Play, kind: PatrolKind) -> float:
    if isinstance(kind.feet_away, str):
        return play.roll(DiceRoll(kind.feet_away, _its(play, "distance"), steers=False, at_least=0))
    return kind.feet_away


def _place(
    play: Play, group: str, key: str, kind: PatrolKind, count: int, way: Approach, groups: int = 1
) -> Patrol:
    play.state.patrols_made += 1
    patrol = Patrol(play.state.patrols_made, key, kind, count, way.feet, way.direction)
    patrol.group, patrol.via, patrol.at = group, way.via, way.at
    patrol.hostile, patrol.calm = kind.attitude == "hostile", kind.attitude in ("asleep", "friendly")
    report(play, "appears", patrol, groups)
    play.alert("patrol-appears")
    surprise.roll(play, [patrol])
    patrol.reaction = react(play, kind)
    present = play.site.patrols
    if len(present) >= MAX_PATROLS and (last := next((p for p in present[::-1] if p.key == key), None)):
        last.count += count
        return last
    present.append(patrol)
    return arrive(play, patrol) if way.feet <= 0 else patrol


def advance(play: Play) -> None:
    """At the end of a round each patrol closes in by its step, or if it is fleeing, gets away."""
    for patrol in play.site.patrols[:]:
        if patrol.fleeing and not patrol.held:
            remove(play, patrol, "gone")
            continue
        if not patrol.room:
            _follow(play, patrol, 0 if patrol.held else patrol.kind.feet_per_round)


def _follow(play: Play, patrol: Patrol, step: float) -> None:
    before, group = patrol.feet, group_met(play, patrol)
    play.ground.follow(patrol, step)
    _watch_for(play, patrol)
    if not patrol.feet and (before or group_met(play, patrol) != group):
        arrive(play, patrol)
    elif step and patrol.feet != before:
        report(play, "closes", patrol)


def measure_again(play: Play) -> None:
    """Someone has moved other than at a round's end, so each patrol may be at a new distance."""
    for patrol in [patrol for patrol in play.site.patrols if not patrol.room]:
        _follow(play, patrol, 0)


def arrive(play: Play, patrol: Patrol) -> Patrol:
    """It reaches its group, and joins any of its kind that is there already."""
    group = group_met(play, patrol)
    patrol.feet, patrol.seen = 0, patrol.seen or can_see(play, group)
    report(play, "arrives", patrol)
    play.alert("patrol-arrives")
    for other in play.site.patrols:
        is_here = not (other.feet or other.fleeing or other is patrol)
        if is_here and other.key == patrol.key and group_met(play, other) == group:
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
    for patrol in play.site.patrols:
        unnoticed = _watch_for(play, patrol) is None and not (patrol.seen or patrol.feet)
        if unnoticed and can_see(play, group_met(play, patrol)):
            reveal(play, patrol)


def _watch_for(play: Play, patrol: Patrol) -> bool | None:
    """Where the ground can tell, players follow a patrol only while it is in sight, or revealed."""
    in_sight = play.ground.in_sight(patrol)
    if in_sight and not patrol.seen:
        reveal(play, patrol)
        patrol.by_sight = True
        play.alert("found")
    elif patrol.by_sight and in_sight is False:
        patrol.seen = patrol.by_sight = False
    return in_sight


def reveal(play: Play, patrol: Patrol) -> None:
    patrol.by_sight = False
    if not patrol.seen:
        patrol.seen = True
        report(play, "seen", patrol)


def remove(play: Play, patrol: Patrol, how: PatrolChange) -> None:
    """Those still standing go back to their garrison. Occupants stay in their room, unless `gone`."""
    play.site.patrols.remove(patrol)
    if patrol.room:
        count, talked = 0 if how == "gone" or patrol.fleeing else patrol.count, how == "convinced"
        calm, hostile = patrol.calm or talked, patrol.hostile and not talked
        play.site.occupants[patrol.key] = Occupants(count, patrol.fallen, calm, hostile, patrol.reaction)
        how = "left" if how in ("dismissed", "passes") and count else how
    if patrol.key in play.location.patrols:
        play.site.drawn = max(0, play.site.drawn - patrol.count)
    if play.state.fight and play.state.fight.patrol == patrol.id:
        play.state.fight.patrol = None
    report(play, how, patrol)


def find(play: Play, number: int | None) -> Patrol:
    """A patrol by its number; with none, the nearest."""
    present, word = play.site.patrols, play.location.words.patrol
    if not present:
        raise Refused(f"There is no {word} about. Add one first.")
    if number is None:
        return min(present, key=lambda patrol: (patrol.fleeing, patrol.feet, patrol.calm))
    for patrol in present:
        if patrol.id == number:
            return patrol
    raise Refused(f"There is no {word} {number}. Choose from: {', '.join(str(each.id) for each in present)}.")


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
        raise Refused("This location has no creatures of its own to send. Name one, and how many.")
    return wanted, PatrolKind(name.strip())


def add(play: Play, command: commands.AddPatrol) -> None:
    key, kind = kind_named(play, command.kind or play.site.help_from or "")
    own = key in play.location.patrols
    if command.number is not None:
        parse(command.number)
        kind = replace(kind, number=command.number, extra=None)
        count = play.roll(DiceRoll(kind.number, _its(play, "number"), at_least=1))
        play.site.drawn += count if own and play.rules.garrison is not None else 0
    elif not own:
        problem = unknown(play.location.words.patrol, command.kind, play.location.patrols)
        raise Refused(f"{problem} To make one up, say how many there are.")
    elif not (count := _muster(play, kind, play.site.threat, at_least=1)):
        raise Refused("The garrison is spent. Say how many there are to bring them anyway.")
    play.site.help_from = None
    group = play.group(command.group)
    _place(play, group, key, kind, count, _ways_in(play, group, kind, 1, command.feet, command.direction)[0])


def change(play: Play, command: commands.ChangePatrol) -> None:
    for patrol in _chosen(play, command.patrol):
        arrives = command.feet == 0 and patrol.feet > 0
        for field in ("held", "feet", "count", "fleeing"):
            if (value := getattr(command, field)) is not None:
                setattr(patrol, field, value)
        patrol.direction = command.direction or patrol.direction
        if command.feet is not None and not patrol.room:
            put_at(play, patrol, command.feet)
        if command.seen:
            reveal(play, patrol)
        elif command.seen is not None:
            patrol.seen = False
        if not patrol.count and not (
            play.state.fight and patrol.id in (play.state.fight.patrol, *play.state.fight.allies)
        ):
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
