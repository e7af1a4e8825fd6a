"""Bringing a location, an edit of one, or a map into a game that is under way."""

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Overruled
from tenfoot.model.game import Arriving
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.levels import name_of, with_level
from tenfoot.model.map import fingerprint
from tenfoot.model.procedures import under
from tenfoot.model.state import Chart, Setting
from tenfoot.rules import (
    goals,
    holding,
    jobs,
    levels,
    occupants,
    revising,
)
from tenfoot.rules.handling import on
from tenfoot.rules.play import Play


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
    setting, remapped = _carry_over(play, setting)
    levels.switch(play, setting, level)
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


def _carry_over(play: Play, setting: Setting) -> tuple[Setting, set[str]]:
    """A new setting, with its edits followed through each visited level; and those that have a new map."""
    edited, remapped = Play(setting, play.state), set()
    for level, site in play.own_sites().items():
        old, new = play.layout_of(level), edited.layout_of(level)
        if old.location is not new.location or old.plan is not new.plan:
            revising.carry_over(play.state, site, level, old, new)
        if new.plan and not (old.plan and holding.same_walls(old.plan, new.plan)):
            levels.hang_doors(site, setting.charts[level])
            remapped.add(level)
            for group in site.left.values():
                group.at = None
    return replace(setting, sites=play.setting.sites), remapped


def _settle(play: Play, remapped: bool) -> None:
    """After an edit or a new map, put everyone where they can stand: in the same room, if there is one."""
    state, ground = play.state, play.ground
    for name, group in state.groups.items():
        ends = (group.way.start, group.way.end) if group.way and not group.way.passage else (group.place,)
        room = group.way.start if group.way else group.place
        lost = any(end not in play.layout.rooms for end in (room, *ends) if end) or not (room or group.at)
        if play.layout.rooms and lost:
            state.groups[name] = replace(ground.start(), feet=group.feet)
            jobs.call_away(play, name, forget=bool(room))
        elif remapped or (not group.at and ground.middle(room)):
            stands = ground.placed(group, room) if ground.middle(room) else ground.start()
            state.groups[name] = replace(stands, feet=group.feet)
    if remapped:
        levels.bring_onto_the_map(play)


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
        revising.carry_over(play.state, site, here, before, play.layout)
    levels.hang_doors(site, chart)
    _settle(play, remapped=True)
    play.note(Overruled("the map", command.map.name))
    return Arriving()


def _take_up(play: Play, setting: Setting) -> None:
    setting, remapped = _carry_over(play, setting)
    play.use(replace(setting, rules=rules_in_force(setting.locations[play.state.here].rules, setting.house)))
    _settle(play, play.state.here in remapped)
    occupants.leave_behind(play, [patrol for patrol in play.site.patrols if not patrol.feet])
    goals.adopt(play)


HANDLERS = dict([on(commands.Enter, enter), on(commands.Revise, revise), on(commands.UseMap, use_map)])
