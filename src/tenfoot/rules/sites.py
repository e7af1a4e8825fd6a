"""Entering locations, their goals, and the DM's hand on a location and its rules."""

from copy import copy

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model import commands
from tenfoot.model.base import slug
from tenfoot.model.events import Entered, GoalChanged, Noted, Overruled, RulesChanged
from tenfoot.model.house_rules import LEVERS, Patch, merged, rules_in_force, without
from tenfoot.model.location import Location
from tenfoot.model.orders import Orders
from tenfoot.model.problems import location_problems, refuse_first
from tenfoot.model.state import Group, Progress, Site
from tenfoot.rules import jobs
from tenfoot.rules.patrols import COMPASS
from tenfoot.rules.play import Play, refuse_blank
from tenfoot.rules.threat import move_threat

MAX_GOALS = 200


def fresh_site(location: Location) -> Site:
    return Site(show=location.threat.show, light=location.light)


def arrive(play: Play, threat: int) -> None:
    """The first time in the present location."""
    play.note(Entered(play.location.name))
    move_threat(play, threat, "start", "the threat on arrival")
    _adopt_goals(play)
    for source in play.rules.lights.values():
        if source.uses:
            play.state.supplies.setdefault(source.uses, 0)


def _adopt_goals(play: Play) -> None:
    held = {goal.name.casefold() for goal in play.state.goals}
    play.state.goals += [
        Progress(goal.name, goal.steps) for goal in play.location.goals if goal.name.casefold() not in held
    ]


def _use(play: Play, locations: dict[str, Location], house: Patch) -> None:
    rules = rules_in_force(locations[play.state.here].rules, house)
    play.use(replace(play.setting, locations=locations, house=house, rules=rules))


def enter(play: Play, command: commands.Enter) -> None:
    """Lights, timers and the clock come along. Each location keeps its own threat, patrols and hazards."""
    play.refuse_in_a_fight()
    state, locations, location = play.state, play.setting.locations, command.location
    name = location if isinstance(location, str) else location.name
    key = next((key for key, known in locations.items() if slug(name) in (key, slug(known.name))), slug(name))
    if key == state.here:
        raise Refused(f"The party is in {play.location.name} already.")
    first_visit = key not in locations
    if first_visit:
        if isinstance(location, str):
            raise Refused(unknown("location behind them", name, (known.name for known in locations.values())))
        refuse_first(location_problems(location))
        locations = locations | {key: location}
        state.sites[key] = fresh_site(location)
    jobs.release(play, state.jobs[:], set(state.members), forget=True)
    play.site.left_at = state.groups[play.group()]
    state.here = key
    forget_destinations(play)
    _use(play, locations, play.setting.house)
    state.groups = {group: copy(play.site.left_at or Group()) for group in state.groups}
    for light in state.lights:
        light.near = None
    if command.map and not play.chart:
        from tenfoot.rules.maps.marking import lay_out

        lay_out(play, command.map, command.picture)
    if first_visit:
        arrive(play, play.location.threat.start)
    else:
        play.note(Entered(play.location.name, again=True))


def forget_destinations(play: Play) -> None:
    orders = play.state.orders
    play.state.orders = Orders(scout=orders.scout, watch=orders.watch)


def revise(play: Play, command: commands.Revise) -> None:
    old, new = play.location, command.location
    refuse_first(location_problems(new))
    _use(play, play.setting.locations | {play.state.here: new}, play.setting.house)
    if new.threat.show != old.threat.show:
        play.site.show = new.threat.show
    if new.light != old.light:
        play.site.light = new.light
    if play.site.help_from not in new.patrols:
        play.site.help_from = None
    edited = {goal.name: goal.steps for goal in new.goals if goal not in old.goals}
    for goal in play.state.goals:
        goal.steps = edited.get(goal.name, goal.steps)
        goal.done = len(goal.steps) if goal.complete else min(goal.done, len(goal.steps))
    dropped = {goal.name for goal in old.goals} - {goal.name for goal in new.goals}
    play.state.goals = [
        goal for goal in play.state.goals if goal.name not in dropped or goal.done or goal.complete
    ]
    _adopt_goals(play)
    play.note(Overruled("the location", f"the edited {new.name}"))


def add_goal(play: Play, command: commands.AddGoal) -> None:
    goal, goals = command.goal, play.state.goals
    refuse_blank(goal.name, "goal")
    if any(held.name.casefold() == goal.name.casefold() for held in goals):
        raise Refused(f"“{goal.name}” is a goal already.")
    if len(goals) >= MAX_GOALS:
        raise Refused(f"There are {MAX_GOALS} goals already. Remove some first.")
    goals.append(Progress(goal.name, goal.steps))
    play.note(GoalChanged("add", copy(goals[-1])))


def change_goal(play: Play, command: commands.ChangeGoal) -> None:
    goal = _goal(play, command.name)
    match command.action:
        case "advance" | "complete":
            if goal.complete:
                raise Refused(f"“{goal.name}” is complete already.")
            goal.done = (
                min(goal.done + 1, len(goal.steps)) if command.action == "advance" else len(goal.steps)
            )
            goal.complete = goal.done == len(goal.steps)
        case "back":
            goal.done, goal.complete = max(0, goal.done - 1), False
        case "remove":
            play.state.goals.remove(goal)
    finished = goal.complete and command.action == "advance"
    play.note(GoalChanged("complete" if finished else command.action, copy(goal)))


def _goal(play: Play, name: str) -> Progress:
    """By its name, or by a part of it that fits no other."""
    goals, wanted = play.state.goals, name.strip().casefold()
    if not goals:
        raise Refused("The party has no goal. Add one first.")
    if not wanted:
        return next((goal for goal in goals if not goal.complete), goals[-1])
    fitting = [goal for goal in goals if goal.name.casefold() == wanted] or [
        goal for goal in goals if wanted in goal.name.casefold()
    ]
    if len(fitting) != 1:
        raise Refused(unknown("goal", name, (goal.name for goal in goals)))
    return fitting[0]


def set_safe(play: Play, command: commands.SetSafe) -> None:
    if play.site.safe != command.safe:
        play.site.safe, play.site.safe_seconds = command.safe, 0
    play.note(Overruled("safe place (house rule)", "on" if command.safe else "off"))


def set_show(play: Play, command: commands.SetShow) -> None:
    play.site.show = command.show
    play.note(Overruled("threat for players", command.show))


def set_paths(play: Play, command: commands.SetPaths) -> None:
    if not 1 <= command.paths <= len(COMPASS):
        raise Refused(f"From 1 to {len(COMPASS)} paths can lead to the party, not {command.paths}.")
    play.site.paths = command.paths
    play.note(Overruled("paths to the party", str(command.paths)))


def set_rules(play: Play, command: commands.SetRules) -> None:
    _use(
        play,
        play.setting.locations,
        (without if command.remove else merged)(play.setting.house, command.patch),
    )
    play.note(RulesChanged(command.patch, command.remove))


def set_lever(play: Play, command: commands.SetLever) -> None:
    if slug(command.lever) not in LEVERS:
        raise Refused(unknown("lever", command.lever, LEVERS))
    set_rules(play, commands.SetRules(LEVERS[slug(command.lever)], remove=not command.on))


def note(play: Play, command: commands.Note) -> None:
    if not command.text.strip():
        raise Refused("The note is empty. Write something in it.")
    play.note(Noted(command.text, command.public))
