"""Coming to a level and leaving it: by its stairs, at the DM's word, or for a stay in town."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Entered, Overruled, ThreatChanged, TimeSkipped
from tenfoot.model.game import Arriving
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.levels import with_level
from tenfoot.model.orders import Orders
from tenfoot.model.passages import Passage
from tenfoot.model.state import Chart, Group, Setting, Site
from tenfoot.rules import (
    clock,
    days,
    goals,
    jobs,
    lights,
    occupants,
    party,
    patrols,
    resting,
    rooms,
)
from tenfoot.rules.handling import on
from tenfoot.rules.play import Play, copy_of_site
from tenfoot.rules.threat import move_threat


def fresh_site(setting: Setting, level: str) -> Site:
    location = setting.locations[level]
    site = Site(show=location.threat.show, light=location.light)
    hang_doors(site, setting.charts.get(level))
    return site


def hang_doors(site: Site, chart: Chart | None) -> None:
    site.doors_open = sorted(key for key, door in chart.map.doors.items() if door.open) if chart else []
    site.doors_seen_open = site.doors_open[:]


def open_level(play: Play, threat: int) -> None:
    """The first time on the present level."""
    play.note(Entered(play.location.name))
    move_threat(play, threat, "start", "the threat on arrival")
    for source in play.rules.lights.values():
        if source.uses:
            play.state.supplies.setdefault(source.uses, 0)


def gather(play: Play, where: Group) -> None:
    """Put every group at one spot, with the lights that lie at their feet."""
    state = play.state
    state.groups = {name: replace(where, feet=group.feet) for name, group in state.groups.items()}
    for light in state.lights:
        if light.near:
            light.at, light.room, light.left_in = where.at, where.place, state.here
    orders = state.orders
    state.orders = Orders(scout=orders.scout, watch=orders.watch)


def come_in(play: Play, on_foot: bool) -> None:
    """Only the first group down the stairs can set a trap off."""
    days.follow_the_sun(play)
    for index, (name, group) in enumerate(play.state.groups.items()):
        if group.place in play.layout.rooms:
            rooms.come_in(play, name, group.place, group.pace if on_foot and not index else None)


def switch(play: Play, setting: Setting, level: str) -> None:
    """Lights, timers and the clock come along. Each level keeps its threat, patrols, finds and positions."""
    state, left = play.state, play.site
    jobs.release(play, [job for job in state.jobs if job.active], set(state.members), forget=False)
    for patrol in [patrol for patrol in left.patrols if patrol.room]:
        patrols.remove(play, patrol, "left")
    left.paused, left.left, state.jobs, state.camp = state.jobs, state.groups, [], None
    if word := slug(play.location.threat.shared):
        state.pools[word] = left.threat
    for light in state.lights:
        light.near = None
    sites = with_level(setting.sites, state.here, left)
    first_visit, state.here = level not in sites, level
    site = state.site = fresh_site(setting, level) if first_visit else copy_of_site(sites[level])
    counted_rests = play.rules.rest.every
    rules = rules_in_force(setting.locations[level].rules, setting.house)
    play.use(replace(setting, rules=rules, sites=sites))
    if play.rules.rest.every and not counted_rests:
        resting.start_afresh(play)
    state.groups = {name: Group(pace=group.pace) for name, group in state.groups.items()}
    gather(play, play.ground.start() if first_visit else next(iter(site.left.values()), Group()))
    if not first_visit:
        usual = next(iter(site.left.values()), Group())
        state.groups = {name: replace(site.left.get(name, usual)) for name in state.groups}
    for job in site.paused:
        job.workers = [name for name in job.workers if name in state.members] or [play.party[0].name]
    state.jobs, site.paused, site.left = site.paused, [], {}
    shared = state.pools.get(slug(play.location.threat.shared))
    if first_visit:
        open_level(play, play.location.threat.start if shared is None else shared)
    else:
        play.note(Entered(play.location.name, again=True))
        move_threat(play, site.threat if shared is None else shared, "start", "the threat on arrival")


def take_stairs(play: Play, group: str, stairs: Passage) -> None:
    """They take the whole party, to their own far end."""
    state, came_from = play.state, play.state.here
    walkers = state.groups[group] = play.ground.placed(state.groups[group], stairs.start)
    for name, other in state.groups.items():
        if feet := play.ground.feet_apart(walkers, other):
            play.note(Overruled(name, f"brought {feet:,.0f} ft at once, as the party leaves together"))
    gather(play, walkers)
    switch(play, play.setting, stairs.level)
    gather(play, replace(_far_end(play, stairs), pace=walkers.pace))
    goals.adopt(play, came_from)
    patrols.measure_again(play)


def _far_end(play: Play, stairs: Passage) -> Group:
    try:
        return play.ground.placed(Group(), stairs.end) if stairs.end else play.ground.start()
    except Refused:
        # The room is in the key but not on the map, which must not strand the party on the stairs.
        return play.ground.start()


def bring_onto_the_map(play: Play) -> None:
    state = play.state
    for light in state.lights:
        if light.holder is None and (light.near or light.left_in == state.here):
            light.at = state.groups[light.near].at if light.near in state.groups else None
            light.left_in = state.here
    for patrol in play.site.patrols:
        if patrol.room:
            patrol.at = play.ground.middle(patrol.room)
        else:
            patrols.put_at(play, patrol, patrol.feet)
    state.orders = Orders(scout=state.orders.scout, watch=state.orders.watch)


def place_group(play: Play, command: commands.PlaceGroup) -> None:
    state, name = play.state, play.group(command.group)
    nowhere, before = not play.ground.is_placed(), state.groups[name]
    stands = state.groups[name] = play.ground.placed(before, command.where)
    if nowhere:
        gather(play, stands)
        bring_onto_the_map(play)
    else:
        lights.leave_behind(play, name)
    where = play.layout.name_of(stands.place) if stands.place else ""
    at = f"at ({stands.at[0]:.0f}, {stands.at[1]:.0f})" if stands.at else ""
    play.note(Overruled(name, f"placed {f'in {where}' if where else at}"))
    occupants.leave_behind(play, play.site.patrols[:])
    if stands.place != before.place:
        jobs.call_away(play, name)
    if stands.place in play.layout.rooms:
        rooms.come_in(play, name, stands.place)
    patrols.measure_again(play)


def away(play: Play, command: commands.Away) -> Arriving:
    """What was found, opened, taken and killed stays so."""
    play.refuse_in_a_fight()
    state = play.state
    jobs.release(play, [job for job in state.jobs if job.active], set(state.members), forget=False)
    party.rejoin_all(play)
    lights.put_all_out(play)
    clock.end_effects(play)
    play.note(TimeSkipped(command.seconds, away=True))
    for patrol in [patrol for patrol in play.site.patrols if patrol.room]:
        patrols.remove(play, patrol, "left")
    for level, site in play.own_sites().items():
        _calm_down(play, level, site)
    days.spend_in_town(play, command.seconds)
    clock.pass_time(play, command.seconds)
    gather(play, play.ground.start())
    state.orders, state.last_turn = Orders(), None
    for member in state.members.values():
        member.role = None
    state.step, state.threat_done, state.spent, state.job_rounds = 0, False, None, 0
    resting.rest(play, state.members)
    state.cup.next_round()
    state.restock_offered = True
    return Arriving()


def _calm_down(play: Play, level: str, site: Site) -> None:
    location = play.setting.locations[level]
    own = (patrol.count for patrol in site.patrols if patrol.key in location.patrols)
    site.drawn = max(0, site.drawn - sum(own))
    site.patrols, site.help_from, site.pile, site.said, site.safe = [], None, None, [], False
    if play.rules.away_keeps_threat or not location.threat.is_counted:
        return
    play.state.pools.pop(slug(location.threat.shared), None)
    if (start := location.threat.start) != site.threat:
        why = "time away" if site is play.site else f"time away from {location.name}"
        play.note(ThreatChanged(start - site.threat, start, "release", why), level)
        site.threat = start


def restock(play: Play, command: commands.Restock) -> None:
    state = play.state
    short = {name: count for name, count in state.packed.items() if state.supplies.get(name, 0) < count}
    state.restock_offered = False
    if command.decline or not short:
        play.note(Overruled("restock", "nothing is bought"))
        return
    state.supplies |= short
    play.note(
        Overruled("restocked", ", ".join(f"{count} {name}" for name, count in short.items()), public=True)
    )


HANDLERS = dict(
    [
        on(commands.Away, away),
        on(commands.Restock, restock),
        on(commands.PlaceGroup, place_group),
    ]
)
