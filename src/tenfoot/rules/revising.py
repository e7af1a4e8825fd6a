"""Applying an edit to a level that is in play, so that what was found and done stays so."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.base import slug
from tenfoot.model.contents import Hazard
from tenfoot.model.layout import Layout
from tenfoot.model.location import Goal
from tenfoot.model.state import Site, State

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


def carry_over(state: State, site: Site, level: str, old: Layout, new: Layout) -> None:
    if new.location.threat.show != old.location.threat.show:
        site.show = new.location.threat.show
    if (new.location.light, new.location.outdoors) != (old.location.light, old.location.outdoors):
        site.light, site.daytime = new.location.light, None
    if site.help_from not in new.location.patrols:
        site.help_from = None
    _hazards(state, site, level, old, new)
    for room in old.rooms.keys() & new.rooms.keys():
        if old.rooms[room] != new.rooms[room]:
            _contents(site, room, old, new)
    _goals(state, level, old.location.goals, new.location.goals)


def _renamed(old: Mapping[str, T], new: Mapping[str, T], same: Callable[[T, T], bool]) -> dict[str, str]:
    """The new key of each thing whose old one has gone. Of several that it could be, it is the first."""
    fresh, pairs = [key for key in new if key not in old], {}
    for key, thing in old.items():
        if key not in new and (twin := next((it for it in fresh if same(thing, new[it])), None)):
            pairs[key] = twin
            fresh.remove(twin)
    return pairs


def _rekeyed(by_key: dict[str, T], renamed: Mapping[str, str], kept: Callable[[str], bool]) -> dict[str, T]:
    return {renamed.get(key, key): each for key, each in by_key.items() if key in renamed or kept(key)}


def _share_a_word(one: str, other: str) -> bool:
    shared = set(slug(one).split("-")) & set(slug(other).split("-"))
    return any(len(word) > 2 for word in shared - {"the", "and"})


def _is_the_same(called: str, was: S, now: S) -> bool:
    """With an unlike name, and some other change too, it is new stock in the old one's place."""
    old, new = getattr(was, called), getattr(now, called)
    return _share_a_word(old, new) or replace(was, **{called: new}) == now


def _hazards(state: State, site: Site, level: str, old: Layout, new: Layout) -> None:
    def way(layout: Layout, door: str) -> tuple[str, str]:
        ways = (it for ways in layout.passages.values() for it in ways if door in it.doors)
        return next(((it.start, it.end) for it in ways), (door, ""))

    doors = _renamed(
        {key: way(old, key) for key in old.doors.keys() - new.doors.keys()},
        {key: way(new, key) for key in new.doors.keys() - old.doors.keys()},
        lambda one, other: one == other,
    )

    def same(was: Hazard, now: Hazard) -> bool:
        """One that differs in everything but its place is a new one."""
        place = doors.get(was.where, was.where).partition("/")[0]
        if (was.kind, was.on, slug(place)) != (now.kind, now.on, slug(now.where.partition("/")[0])):
            return False
        alike = (was.dc, was.at_feet) == (now.dc, now.at_feet) or _share_a_word(was.name, now.name)
        return alike or bool(was.say and was.say == now.say) or bool(was.note and was.note == now.note)

    renamed = _renamed(old.hazards, new.hazards, same)
    site.hazards = _rekeyed(site.hazards, renamed, lambda key: key in new.hazards or key in site.made_up)
    site.doors_open = sorted(doors.get(door, door) for door in site.doors_open)
    for job in state.jobs if level == state.here else site.paused:
        job.target, job.place = renamed.get(job.target, job.target), renamed.get(job.place, job.place)


def _contents(site: Site, room: str, old: Layout, new: Layout) -> None:
    was, now = (
        {key: it for hoard in each.hoards(room) for key, it in hoard.pieces.items()} for each in (old, new)
    )
    renamed = _renamed(was, now, partial(_is_the_same, "name"))
    site.treasure = _rekeyed(site.treasure, renamed, lambda key: True)
    kinds = new.occupants(room)
    renamed = _renamed(old.occupants(room), kinds, partial(_is_the_same, "creature"))
    site.occupants = _rekeyed(site.occupants, renamed, lambda key: True)
    for patrol in site.patrols:
        if patrol.room == room:
            patrol.key = renamed.get(patrol.key, patrol.key)
            patrol.kind = kinds.get(patrol.key, patrol.kind)


def _goals(state: State, level: str, was: tuple[Goal, ...], now: tuple[Goal, ...]) -> None:
    old, new = ({slug(goal.name): goal for goal in goals} for goals in (was, now))
    renamed = _renamed(old, new, partial(_is_the_same, "name"))
    for goal in state.goals[:]:
        key = slug(goal.name)
        if edited := new.get(renamed.get(key, key)):
            if edited != old.get(key):
                goal.name, goal.steps = edited.name, edited.steps
                goal.done = len(goal.steps) if goal.complete else min(goal.done, len(goal.steps))
        elif key in old and not (goal.done or goal.complete):
            goal.levels = tuple(other for other in goal.levels if other != level)
            if not goal.levels:
                state.goals.remove(goal)
