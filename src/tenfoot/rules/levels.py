"""Coming to a level and leaving it: by its stairs, at the DM's word, or for a stay in town."""

from copy import copy

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Entered, Overruled, ThreatChanged, TimeSkipped
from tenfoot.model.game import Arriving
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.layout import Passage
from tenfoot.model.levels import name_of, with_level
from tenfoot.model.map import fingerprint
from tenfoot.model.orders import Orders
from tenfoot.model.procedures import under
from tenfoot.model.state import Chart, Group, Setting, Site
from tenfoot.rules import (
    clock,
    days,
    goals,
    holding,
    jobs,
    lights,
    occupants,
    party,
    patrols,
    resting,
    revising,
    rooms,
)
from tenfoot.rules.play import Play
from tenfoot.rules.threat import move_threat


def fresh_site(setting: Setting, level: str) -> Site:
    location = setting.locations[level]
    site = Site(show=location.threat.show, light=location.light)
    _hang_doors(site, setting.charts.get(level))
    return site


def _hang_doors(site: Site, chart: Chart | None) -> None:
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


def _switch(play: Play, setting: Setting, level: str) -> None:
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
    first_visit, state.here = level not in state.sites, level
    site = state.sites.setdefault(level, fresh_site(setting, level))
    counted_rests = play.rules.rest.every
    play.use(replace(setting, rules=rules_in_force(setting.locations[level].rules, setting.house)))
    if play.rules.rest.every and not counted_rests:
        resting.start_afresh(play)
    state.groups = {name: Group(pace=group.pace) for name, group in state.groups.items()}
    gather(play, play.ground.start() if first_visit else next(iter(site.left.values()), Group()))
    if not first_visit:
        usual = next(iter(site.left.values()), Group())
        state.groups = {name: copy(site.left.get(name, usual)) for name in state.groups}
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
    _switch(play, play.setting, stairs.level)
    gather(play, replace(_far_end(play, stairs), pace=walkers.pace))
    goals.adopt(play, came_from)
    patrols.measure_again(play)


def _far_end(play: Play, stairs: Passage) -> Group:
    try:
        return play.ground.placed(Group(), stairs.end) if stairs.end else play.ground.start()
    except Refused:
        # The room is in the key but not on the map, which must not strand the party on the stairs.
        return play.ground.start()


def enter(play: Play, command: commands.Enter) -> Arriving:
    play.refuse_in_a_fight()
    setting, location = play.setting, command.location
    if isinstance(location, str):
        level = _held(setting, location)
        if command.map:
            setting = replace(
                setting,
                locations=with_level(
                    setting.locations, level, holding.for_map(setting.locations[level], command.map)
                ),
                charts=holding.with_map(setting.charts, level, command.map, command.picture),
            )
    else:
        location = under(play.location.game, location)
        level = holding.key_of(setting, location)
        brought = replace(location, map=command.map, picture=command.picture) if command.map else location
        setting = holding.with_levels(setting, brought, level)
    if level == play.state.here:
        raise Refused(f"The party is in {play.location.name} already. To apply an edit, revise it.")
    remapped = _carry_over(play, setting)
    _switch(play, setting, level)
    _settle(play, level in remapped)
    goals.adopt(play)
    return Arriving()


def _held(setting: Setting, name: str) -> str:
    if name in setting.locations:
        return name
    names = {key: name_of(setting.locations, key) for key in setting.locations}
    fitting = [key for key, known in names.items() if slug(name) in (slug(known), key.partition("@")[0])]
    if len(fitting) > 1:
        raise Refused(f"More than one location here is called “{name}”. Give its file instead.")
    if not fitting:
        raise Refused(unknown("location behind them", name, names.values()))
    return fitting[0]


def _carry_over(play: Play, setting: Setting) -> set[str]:
    """Follow the edits in a new setting through each level that was visited. Returns those with a new map."""
    edited, remapped = Play(setting, play.state), set()
    for level, site in play.state.sites.items():
        old, new = play.layout_of(level), edited.layout_of(level)
        if old.location is not new.location or old.plan is not new.plan:
            revising.carry_over(play.state, level, old, new)
        if new.plan and not (old.plan and holding.same_walls(old.plan, new.plan)):
            _hang_doors(site, setting.charts[level])
            remapped.add(level)
            for group in site.left.values():
                group.at = None
    return remapped


def _settle(play: Play, remapped: bool) -> None:
    """After an edit or a new map, put everyone where they can stand: in the same room, if there is one."""
    state, ground = play.state, play.ground
    for name, group in state.groups.items():
        ends = (group.way.start, group.way.end) if group.way and not group.way.passage else (group.place,)
        room = group.way.start if group.way else group.place
        lost = any(end not in play.layout.rooms for end in (room, *ends) if end) or not (room or group.at)
        if play.layout.rooms and lost:
            state.groups[name] = replace(ground.start(), feet=group.feet)
            jobs.release(play, jobs.of_group(play, name), set(state.members), forget=bool(room))
        elif remapped or (not group.at and ground.middle(room)):
            stands = ground.placed(group, room) if ground.middle(room) else ground.start()
            state.groups[name] = replace(stands, feet=group.feet)
    if remapped:
        _bring_onto_the_map(play)


def _bring_onto_the_map(play: Play) -> None:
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


def revise(play: Play, command: commands.Revise) -> Arriving:
    _take_up(
        play, holding.with_levels(play.setting, under(play.location.game, command.location), play.state.here)
    )
    play.note(Overruled("the location", f"the edited {play.location.name}"))
    return Arriving()


def use_map(play: Play, command: commands.UseMap) -> Arriving:
    """A map that is loaded again starts afresh. What the key itself holds stays found."""
    site, here, before = play.site, play.state.here, play.layout
    location = holding.for_map(play.location, command.map)
    written = {room.key for room in location.rooms}
    for key in (*(play.layout.plan.hazards if play.layout.plan else ()), *command.map.hazards):
        if not written:
            site.hazards.pop(key, None)
    for marks in (site.rooms_entered, site.rooms_shown, site.rooms_searched):
        marks[:] = [room for room in marks if room in written]
    site.treasure = {key: it for key, it in site.treasure.items() if key.partition("/")[0] in written}
    site.occupants = {key: it for key, it in site.occupants.items() if key.partition("/")[0] in written}
    site.patrols = [patrol for patrol in site.patrols if patrol.room in ("", *written)]
    if play.state.fight and play.state.fight.patrol not in [patrol.id for patrol in site.patrols]:
        play.state.fight.patrol = None
    jobs.release(play, [job for job in play.state.jobs if job.target], set(play.state.members), forget=True)
    for group in play.state.groups.values():
        group.at, group.place = None, group.place if group.place in written else ""
    chart = Chart(command.map, fingerprint(command.picture) if command.picture else "")
    if location is not play.location:
        play.use(replace(play.setting, locations=with_level(play.setting.locations, here, location)))
    play.use(replace(play.setting, charts=with_level(play.setting.charts, here, chart)))
    if written:
        revising.carry_over(play.state, here, before, play.layout)
    _hang_doors(site, chart)
    _settle(play, remapped=True)
    play.note(Overruled("the map", command.map.name))
    return Arriving()


def _take_up(play: Play, setting: Setting) -> None:
    remapped = _carry_over(play, setting)
    play.use(replace(setting, rules=rules_in_force(setting.locations[play.state.here].rules, setting.house)))
    _settle(play, play.state.here in remapped)
    occupants.leave_behind(play, [patrol for patrol in play.site.patrols if not patrol.feet])
    goals.adopt(play)


def place_group(play: Play, command: commands.PlaceGroup) -> None:
    state, name = play.state, play.group(command.group)
    nowhere, before = not play.ground.is_placed(), state.groups[name]
    stands = state.groups[name] = play.ground.placed(before, command.where)
    if nowhere:
        gather(play, stands)
        _bring_onto_the_map(play)
    else:
        lights.leave_behind(play, name)
    where = play.layout.name_of(stands.place) if stands.place else ""
    at = f"at ({stands.at[0]:.0f}, {stands.at[1]:.0f})" if stands.at else ""
    play.note(Overruled(name, f"placed {f'in {where}' if where else at}"))
    occupants.leave_behind(play, play.site.patrols[:])
    if stands.place != before.place:
        jobs.release(play, jobs.of_group(play, name), set(state.members), forget=False)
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
    for level, site in state.sites.items():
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
