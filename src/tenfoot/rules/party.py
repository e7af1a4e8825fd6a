"""Who is in the party, in what order, and in which group."""

from itertools import count
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import skill_key
from tenfoot.model.events import PartyChanged
from tenfoot.model.orders import Orders
from tenfoot.model.party import MAX_CHARACTERS, Character, Party
from tenfoot.model.problems import party_problems, refuse_first
from tenfoot.model.state import MAIN_GROUP, Camp, Member
from tenfoot.rules import jobs, lights, occupants
from tenfoot.rules.handling import on
from tenfoot.rules.play import Play

V = TypeVar("V")
R = TypeVar("R", Orders, Camp)


def tidied(character: Character) -> Character:
    """A sheet with its skills keyed as the rules look them up."""
    return replace(
        character,
        name=character.name.strip(),
        skills={skill_key(skill): bonus for skill, bonus in character.skills.items()},
        chances={skill_key(skill): chance for skill, chance in character.chances.items()},
        expertise=tuple(map(skill_key, character.expertise)),
        advantage=tuple(map(skill_key, character.advantage)),
        disadvantage=tuple(map(skill_key, character.disadvantage)),
    )


def _set_party(play: Play, characters: list[Character]) -> None:
    if not 1 <= len(characters) <= MAX_CHARACTERS:
        raise Refused(f"A party has from 1 to {MAX_CHARACTERS} characters.")
    refuse_first(party_problems(Party(tuple(characters))))
    play.use(replace(play.setting, party=tuple(characters)))


def join(play: Play, command: commands.Join) -> None:
    character, group = tidied(command.character), play.group(command.group)
    _set_party(play, [*play.party, character])
    play.state.members[character.name] = Member(group, rested_in=play.state.cup.round - 1)
    play.note(PartyChanged("joins", (character.name,)))


def leave(play: Play, command: commands.Leave) -> None:
    """Their lights stay with the party, on the ground."""
    name, state = play.character(command.who).name, play.state
    _set_party(play, [character for character in play.party if character.name != name])
    jobs.release(play, [job for job in state.jobs if name in job.workers], {name}, forget=True)
    state.lights = [light for light in state.lights if light.holder != name or not light.spent]
    for light in state.lights:
        if light.holder == name:
            lights.put_down(play, light)
    _rename(play, name, None)
    _close_ranks(play)
    play.note(PartyChanged("leaves", (name,)))


def edit(play: Play, command: commands.EditCharacter) -> None:
    old, new = play.character(command.who), tidied(command.character)
    _set_party(play, [new if character is old else character for character in play.party])
    _rename(play, old.name, new.name)
    play.note(PartyChanged("edited", (new.name,)))


def revise(play: Play, command: commands.ReviseParty) -> None:
    refuse_first(party_problems(command.party))
    for sheet in map(tidied, command.party.characters):
        old = next((each for each in play.party if each.name.casefold() == sheet.name.casefold()), None)
        if old is None:
            join(play, commands.Join(sheet))
        elif old != sheet:
            edit(play, commands.EditCharacter(old.name, sheet))
    set_order(play, commands.MarchingOrder(tuple(sheet.name for sheet in command.party.characters)))


def _rename(play: Play, old: str, new: str | None) -> None:
    """Follow a name through the state. With no new name, strike it out."""
    state = play.state

    def names(among: tuple[str, ...] | list[str]) -> list[str]:
        return [renamed for name in among if (renamed := new if name == old else name)]

    def keys(by_name: dict[str, V]) -> dict[str, V]:
        return {renamed: value for name, value in by_name.items() for renamed in names([name])}

    def with_roles(held: R) -> R:
        return replace(held, scout=tuple(names(held.scout)), watch=tuple(names(held.watch)))

    state.members, state.cup.real_dice_for = keys(state.members), keys(state.cup.real_dice_for)
    state.orders = with_roles(state.orders)
    if camp := state.camp:
        shifts = tuple(replace(shift, who=who) for shift in camp.shifts for who in names([shift.who]))
        state.camp = replace(with_roles(camp), shifts=shifts)
    if state.watch_order:
        # An empty order would mean that nobody keeps watch.
        state.watch_order = names(state.watch_order) or None
    for job in state.jobs:
        job.workers = names(job.workers)
    for light in state.lights:
        light.holder = new if light.holder == old else light.holder
    for site in play.own_sites().values():
        for hazard in site.hazards.values():
            hazard.failed_by = names(hazard.failed_by)
        for job in site.paused:
            job.workers = names(job.workers)
        site.tried = {attempt: names(who) for attempt, who in site.tried.items()}
    if state.fight:
        state.fight.initiative = keys(state.fight.initiative)
    if spent := state.spent:
        spent.things, spent.seconds, spent.on_duty = (
            keys(spent.things),
            keys(spent.seconds),
            names(spent.on_duty),
        )


def set_order(play: Play, command: commands.MarchingOrder) -> None:
    _set_party(play, play.characters([*command.who, "all"]))
    play.note(PartyChanged("order", tuple(character.name for character in play.party)))


def leave_out(play: Play, command: commands.LeaveOut) -> None:
    names = tuple(character.name for character in play.characters([command.who]))
    for name in names:
        play.state.members[name].left_out = command.out
    play.note(PartyChanged("left-out" if command.out else "counted", names))


def split(play: Play, command: commands.Split) -> None:
    state, names = play.state, [character.name for character in play.characters(command.who)]
    if not names:
        raise Refused("Name who goes off on their own.")
    taken = {group.casefold(): group for group in state.groups}
    spare = next(name for number in count(2) if (name := f"Group {number}").casefold() not in taken)
    group = taken.get(command.group.strip().casefold(), command.group.strip() or spare)
    if group not in state.groups:
        origin = state.members[names[0]].group
        if len(names) == len(state.members) == len(play.in_group(origin)):
            raise Refused("That is the whole party. Name only those who go off on their own.")
        state.groups[group] = replace(state.groups[origin])
        if spent := state.spent:
            spent.moves[group], spent.feet[group] = spent.moves.get(origin, 0), spent.feet.get(origin, 0)
    others = tuple(each.name for each in play.in_group(group) if each.name not in names)
    play.note(PartyChanged("split", tuple(names), group, _move_to(play, names, group), others))


def _move_to(play: Play, names: list[str], group: str) -> float:
    """Returns how far off the furthest of them was."""
    state = play.state
    feet = max(
        (play.ground.feet_apart(play.group_of(name), state.groups[group]) for name in names), default=0
    )
    for name in names:
        state.members[name].group = group
    manned = {member.group for member in state.members.values()}
    for patrol in play.site.patrols:
        patrol.group = patrol.group if patrol.group in manned else group
    _close_ranks(play)
    occupants.leave_behind(play, [patrol for patrol in play.site.patrols if not patrol.feet])
    return feet


def rejoin(play: Play, command: commands.Rejoin) -> None:
    state, first = play.state, play.group()
    if len(state.groups) == 1:
        raise Refused("The party is together already.")
    group = play.group(command.group)
    names = [name for name, it in state.members.items() if it.group != first and group in (first, it.group)]
    others = play.names_if_split(first)
    play.note(PartyChanged("rejoined", tuple(names), feet=_move_to(play, names, first), others=others))


def rejoin_all(play: Play) -> None:
    _move_to(play, list(play.state.members), play.group())


def meet_up(play: Play, walkers: str, sought: str) -> None:
    """A group that went to find another joins it, if it is still there. The earlier keeps its name."""
    groups = play.state.groups
    if walkers in groups and sought in groups and not play.ground.feet_apart(groups[walkers], groups[sought]):
        stays, joins = (name for name in groups if name in (walkers, sought))
        names = [character.name for character in play.in_group(joins)]
        others = play.names_if_split(stays)
        _move_to(play, names, stays)
        play.note(PartyChanged("rejoined", tuple(names), others=others))


def _close_ranks(play: Play) -> None:
    """Drop empty groups with their orders. A party that is whole again is just the party."""
    state, first = play.state, play.group()
    manned = {member.group for member in state.members.values()}
    state.groups = {name: group for name, group in state.groups.items() if name in manned}
    orders = state.orders if first in manned else Orders(scout=state.orders.scout, watch=state.orders.watch)
    state.orders = replace(
        orders, groups={name: march for name, march in orders.groups.items() if name in manned}
    )
    if len(manned) == 1 and MAIN_GROUP not in manned:
        (last,) = manned
        state.groups, state.orders = {MAIN_GROUP: state.groups[last]}, replace(state.orders, groups={})
        for member in state.members.values():
            member.group = MAIN_GROUP
        for patrol in play.site.patrols:
            patrol.group = MAIN_GROUP
        for light in state.lights:
            light.near = MAIN_GROUP if light.near == last else None


HANDLERS = dict(
    [
        on(commands.Join, join),
        on(commands.Leave, leave),
        on(commands.EditCharacter, edit),
        on(commands.ReviseParty, revise),
        on(commands.MarchingOrder, set_order),
        on(commands.LeaveOut, leave_out),
        on(commands.Split, split),
        on(commands.Rejoin, rejoin),
    ]
)
