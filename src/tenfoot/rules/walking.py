"""Walking a leg: the doors, traps, patrols and rooms on the way, with the scouts ahead."""

from math import inf

from msgspec.structs import replace

from tenfoot.ground.base import Route
from tenfoot.model.events import (
    Event,
    GoalChanged,
    HazardChanged,
    Moved,
    PatrolChanged,
    RoomEntered,
    RoomShown,
)
from tenfoot.model.path import Passing
from tenfoot.model.state import Group, Patrol
from tenfoot.model.units import SLACK
from tenfoot.rules import checks, hazards, jobs, lights, movement, occupants, patrols, rooms
from tenfoot.rules.movement import Leg
from tenfoot.rules.play import Play


def travel(play: Play, leg: Leg) -> hazards.Stop:
    """Walk the leg until something ends it. The leg is then cut to the moves that were made."""
    planned, state, route = leg.feet, play.state, leg.route
    start, told, company = state.groups[leg.group], len(play.events), play.site.patrols[:]
    stop = _follow(play, leg, route) if route and leg.feet else _stray(play, leg)
    stands = state.groups[leg.group]
    stands.pace = leg.pace
    if leg.feet < planned - SLACK:
        leg.cut_short = True
        effort = movement.cost_to(play, route, leg.feet) if route else leg.feet
        leg.moves = min(leg.moves, movement.moves_for(effort, leg.move_feet))
    if route and leg.feet >= route.enough - SLACK:
        leg.arrived = True
        if "room" not in state.alerts:
            play.alert("arrived")
    if leg.feet or stop or not state.camp:
        _report(play, leg, start, stop, told)
    if leg.feet:
        lights.leave_behind(play, leg.group)
        if play.site.patrols:
            # Those whom a scout has just heard ahead are not being left.
            occupants.leave_behind(play, [*company, *(it for it in play.site.patrols if not it.feet)])
        if state.jobs and not (route and start.place):
            jobs.stray(play, leg.group, start.place, leg.feet)
    return stop


def _report(play: Play, leg: Leg, start: Group, stop: hazards.Stop, told: int) -> None:
    scouts: list[str] = []
    watchers: list[str] = []
    for name, member in play.state.members.items():
        if member.role and member.group == leg.group:
            (scouts if member.role == "scout" else watchers).append(name)
    group = leg.group if len(play.state.groups) > 1 else ""
    moved = Moved(
        group, leg.feet, leg.moves, leg.pace, tuple(scouts), tuple(watchers), leg.march.to.strip(), stop
    )
    if group:
        moved = replace(moved, who=play.names_if_split(group))
    if leg.feet and (gait := movement.pace_name(play, leg.march)):
        moved = replace(moved, gait=gait)
    if not play.rules.movement.has_paces:
        moved = replace(moved, paced=False)
    if not leg.feet and any(job.task.effect != "rest" for job in jobs.of_group(play, leg.group)):
        moved = replace(moved, busy=True)
    if leg.route is None:
        play.note(moved)
        return
    key = play.state.groups[leg.group].place
    room = play.layout.rooms.get(key) if key != start.place else None
    known_as = room.known_as if room and key in play.site.rooms_shown else ""
    towards = "" if leg.arrived and not leg.route.stairs else movement.destination(play, leg.route, leg.march)
    play.note(replace(moved, to=known_as, room=room.label if room else "", towards=towards))
    # The walk is told before the room, the trap, the patrol or the barred door that it led to.
    for index in range(told, len(play.events)):
        if _ends_a_walk(play.events[index].event):
            play.events.insert(index, play.events.pop())
            break


def _ends_a_walk(event: Event) -> bool:
    met = isinstance(event, PatrolChanged) and event.what in ("met", "arrives", "seen")
    barred = isinstance(event, HazardChanged) and event.what in ("blocks", "found", "sprung")
    return met or barred or isinstance(event, RoomEntered | RoomShown | GoalChanged)


def _stray(play: Play, leg: Leg) -> hazards.Stop:
    """A move with no destination meets only what is placed by distance, or what the DM says."""
    stop = None
    for along, key in leg.meets:
        if stop := hazards.come_upon(play, key, leg.group, leg.pace):
            hazards.touch(play, key).met_at = play.state.groups[leg.group].feet + along
            if along < leg.feet - SLACK:
                leg.feet, leg.march = along, replace(leg.march, to="")
            break
    play.state.groups[leg.group] = movement.ends_at(play, leg)
    return stop


def on_the_way(play: Play, leg: Leg, route: Route) -> list[tuple[Passing, Patrol | None]]:
    """All that could end the move, nearest first."""
    here = play.state.groups[leg.group].place
    passes = [
        *(Passing(0, "hazard", key) for key in rooms.underfoot(play, here)),
        *(Passing(feet, "hazard", key) for feet, key in leg.meets),
        *(
            passing
            for passing in route.path.passes
            if passing.kind == "room"
            or (passing.kind == "door" and passing.key not in play.site.doors_open)
            or (passing.kind == "hazard" and play.hazard(passing.key) and hazards.lurks(play, passing.key))
        ),
    ]
    met: list[tuple[Passing, Patrol | None]] = [(passing, None) for passing in passes]
    met += [(Passing(feet, "hazard", ""), it) for feet, it in play.ground.patrols_on(leg.group, route)]
    return sorted(met, key=lambda each: each[0].feet)


def _follow(play: Play, leg: Leg, route: Route) -> hazards.Stop:
    ground, groups, group = play.ground, play.state.groups, leg.group
    start, met = groups[group], on_the_way(play, leg, route)
    # A scout does not go on alone into a room that nobody has seen.
    new = (it.feet for it, _ in met if it.kind == "room" and it.key not in play.site.rooms_entered)
    threshold = min((feet - 1 for feet in new if feet > leg.feet + SLACK), default=inf)
    front = max(leg.feet, min(ground.ahead(group, route, leg.feet), threshold))
    stop: hazards.Stop = None
    inside = 0.0
    for passing, patrol in met:
        reach = {"room": leg.feet, "door": front + ground.door_margin, "hazard": front}[passing.kind]
        if passing.feet > reach + SLACK:
            continue
        behind, short = ground.short_of(group, route, passing)
        # They hang back behind their scout, but not out of a room that they have come into.
        behind = min(leg.feet, max(behind, min(inside, short)))
        groups[group] = ground.along(route, behind, start, short)
        stop = _come_upon(play, leg, passing, patrol)
        if passing.kind == "room" and not stop:
            inside = min(leg.feet, passing.feet + movement.INSIDE, (passing.feet + passing.end) / 2)
            behind = short = inside
            groups[group] = ground.along(route, behind, start)
            stop = rooms.come_in(play, group, passing.key, leg.pace)
        if stop:
            leg.feet, front = behind, short
            break
    ground.walk(route, leg.feet, group, start, front)
    if stop == "replan":
        patrols.measure_again(play)
    return stop


def _come_upon(play: Play, leg: Leg, passing: Passing, patrol: Patrol | None) -> hazards.Stop:
    if patrol:
        return _run_into(play, patrol, leg)
    if passing.kind == "room":
        return "replan" if occupants.scout_out(play, leg.group, passing.key, leg.pace) else None
    if passing.kind == "door":
        return _open(play, passing.key, leg)
    if stop := hazards.come_upon(play, passing.key, leg.group, leg.pace):
        hazards.touch(play, passing.key).met_at = play.state.groups[leg.group].feet
    return stop


def _run_into(play: Play, patrol: Patrol, leg: Leg) -> hazards.Stop:
    """A scout may hear a patrol that nobody has seen yet, in time to warn the rest."""
    scouts = [] if patrol.seen or leg.pace == "running" else play.in_group(leg.group, "scout")
    haste = checks.hurry(play, leg.pace)
    if scouts and checks.notices(play, scouts, patrol.kind.hide_dc, "a patrol", "ear", haste):
        patrols.reveal(play, patrol)
        play.alert("found")
        return "replan"
    play.ground.follow(patrol, inf)
    patrol.group = leg.group
    patrols.arrive(play, patrol)
    return "halted"


def _open(play: Play, door: str, leg: Leg) -> hazards.Stop:
    """A door is handled, so its trap comes first, then its lock. It stays open behind them."""
    first = (play.in_group(leg.group, "scout") or play.in_group(leg.group))[0].name
    if stop := hazards.handle(play, door, first, leg.group, leg.pace):
        return stop
    for key, _, _ in play.fittings(door, "lock", "stuck-door"):
        return hazards.come_upon(play, key, leg.group, leg.pace)
    play.open_doors([door])
    play.site.doors_seen_open = sorted({*play.site.doors_seen_open, door})
    return None
