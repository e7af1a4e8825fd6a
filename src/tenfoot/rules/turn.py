"""The group turn and the round's end."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from tenfoot.errors import Refused
from tenfoot.model.events import TaskChanged
from tenfoot.model.orders import March, Orders
from tenfoot.model.state import LastTurn, Role, Spent
from tenfoot.rules import clock, days, jobs, levels, movement, party, patrols, resting, tasks, threat, walking
from tenfoot.rules.movement import Leg
from tenfoot.rules.play import Play
from tenfoot.rules.tasks import LIGHT_EFFECTS, Work

_STAY = March()

Charges = list[tuple[int, str]]
"""Threat for haste, and what each part is for."""


class Plan(Struct):
    """A turn as it will go if nothing interrupts it. `overrun` says why it does not fit in the round."""

    legs: list[Leg]
    short: list[Work]
    long: list[Work]
    seconds: dict[str, int]
    moves: int
    actions: int
    haste: int
    overrun: str


class Taken(Struct):
    """A turn as it went: the legs that covered ground, its haste, and how the round ends."""

    walked: list[Leg]
    haste: Charges
    seconds: int
    reckless: bool
    pace: str
    moved: set[str]


def plan_turn(play: Play, orders: Orders, repeated: bool = False) -> Plan:
    """Take up roles and tend lights, which both change how far they can see to go, then measure the rest.

    Nothing here asks a question, so run on a scratch copy it is the preview.
    """
    spent = play.state.spent or Spent()
    _take_roles(play, orders, spent)
    work = tasks.read(play, orders.do)
    short: list[Work] = []
    long: list[Work] = []
    for each in work:
        (long if tasks.is_long(play, each) else short).append(each)
    seconds, things, overrun = _budget(play, work, spent)
    for each in short:
        if each.task.effect in LIGHT_EFFECTS:
            tasks.do_now(play, each)
    tasks.refuse_hopeless(play, long)
    marches: dict[str, March] = {play.group(): orders}
    for name, march in orders.groups.items():
        marches[play.group(name)] = march
    legs = []
    for group in play.state.groups:
        legs.append(movement.plan_leg(play, group, marches.get(group, _STAY), spent, repeated))
    for each in work:
        leg = next(leg for leg in legs if leg.group == play.state.members[each.who.name].group)
        doors = (it.key for it in leg.route.path.passes if it.kind == "door") if leg.route else iter(())
        tasks.aim(play, each, play.state.groups[leg.group], movement.ends_at(play, leg), next(doors, ""))
    moves = _most_moves(legs, spent)
    actions = max(orders.actions, spent.actions, things)
    if actions > play.rules.max_actions:
        overrun = (
            overrun or f"A turn has {play.rules.max_actions} actions at most, not {actions}. Share them out."
        )
    overrun = overrun or _moving_workers(play, work, legs, spent)
    haste = sum(_extras(play, moves, actions, spent)) * play.rules.haste_threat
    return Plan(legs, short, long, seconds, moves, actions, haste, overrun)


def _take_roles(play: Play, orders: Orders, spent: Spent) -> None:
    """A role lasts the whole round, so one taken before a scout's warning holds for the rest of it."""
    roles = _roles(play, orders) if orders.scout or orders.watch else {}
    for name, member in play.state.members.items():
        if name in roles and name in spent.things:
            instead = _instead(play, name, "Pick someone else.")
            raise Refused(f"{name} has done a task this round, so cannot also {roles[name]}. {instead}")
        member.role = roles.get(name, member.role if name in spent.on_duty else None)


def _instead(play: Play, name: str, with_help: str) -> str:
    """What would work for a character who has too much to do."""
    is_alone = len(play.in_group(play.state.members[name].group)) == 1
    return f"Leave one of those for the next {play.location.words.round}." if is_alone else with_help


def _roles(play: Play, orders: Orders) -> dict[str, Role]:
    roles: dict[str, Role] = {character.name: "scout" for character in play.characters(orders.scout)}
    for character in play.characters(orders.watch):
        if character.name in roles:
            raise Refused(f"{character.name} cannot both scout and watch. Pick one.")
        roles[character.name] = "watch"
    return roles


def _budget(play: Play, work: list[Work], spent: Spent) -> tuple[dict[str, int], int, str]:
    """Each character's seconds of tasks, the most things that any one does, and the first overrun."""
    a_round, overrun, most = play.location.round_seconds, "", 0
    seconds = dict(spent.seconds)
    for name, member in play.state.members.items():
        if not (work or member.role or spent.things):
            continue
        own = [each for each in work if each.who.name == name]
        most = max(most, len(own) + spent.things.get(name, 0), 1 if member.role else 0)
        if not own:
            continue
        times = [tasks.seconds_of(play, each) for each in own]
        seconds[name] = total = seconds.get(name, 0) + sum(times)
        if overrun:
            continue
        if member.role:
            overrun = (
                f"{name} is scouting or on watch, which takes the place of all other actions this round. "
            ) + _instead(play, name, f"Let someone else {own[0].task.label}.")
        elif total > a_round:
            timed = [(each.task.label, time) for each, time in zip(own, times, strict=True) if time]
            parts = [f"{label} {time}" for label, time in timed]
            parts += [f"earlier {spent.seconds[name]}"] if spent.seconds.get(name) else []
            quickest = min(timed, key=lambda pair: pair[1])[0]
            overrun = (
                f"{name} needs {total} seconds ({', '.join(parts)}) but one {play.location.words.round} has "
                f"{a_round}. "
            ) + _instead(play, name, f"Give “{quickest}” to someone else.")
    return seconds, most, overrun


def _moving_workers(play: Play, ordered: list[Work], legs: list[Leg], spent: Spent) -> str:
    for work in ordered:
        group = play.state.members[work.who.name].group
        moving = spent.moves.get(group) or any(leg.moves for leg in legs if leg.group == group)
        if moving and tasks.keeps_still(play, work):
            return (
                f"“{work.task.label.capitalize()}” is a long task, so {work.who.name}’s group must stay put. "
                "Move first, or split the party."
            )
    return ""


def _most_moves(legs: list[Leg], spent: Spent) -> int:
    return max([leg.moves + spent.moves.get(leg.group, 0) for leg in legs])


def _is_hasty(play: Play, moves: int, actions: int) -> bool:
    return moves > play.rules.movement.free_moves or actions > play.rules.free_actions


def _extras(play: Play, moves: int, actions: int, spent: Spent) -> tuple[int, int]:
    """The moves and the actions that are neither free nor paid for already."""
    if not _is_hasty(play, moves, actions):
        return 0, 0
    paid_moves = max([play.rules.movement.free_moves, *spent.moves.values()])
    return max(0, moves - paid_moves), max(0, actions - max(play.rules.free_actions, spent.actions))


def take_turn(play: Play, orders: Orders, repeated: bool = False) -> None:
    """The group turn, then the round's end, unless a scout's warning or free tasks leave the rest to plan."""
    carry_out(play, orders, plan_turn(play, orders, repeated))


def carry_out(play: Play, orders: Orders, plan: Plan, seconds: int | None = None) -> Taken | None:
    """With `seconds`, the round is cut to that length. None means that the rest of it is to be planned."""
    if plan.overrun:
        raise Refused(plan.overrun)
    state, members = play.state, play.state.members
    spent = state.spent or Spent()
    if state.jobs or plan.long:
        moving = {leg.group for leg in plan.legs if leg.moves}
        busy = {name for name, member in members.items() if member.role or member.group in moving}
        busy |= {work.who.name for work in plan.short if not tasks.is_free(play, work)}
        jobs.assign(play, plan.long, busy)
    if plan.short:
        _clear_the_way(play, plan, spent)
    warned = [leg.group for leg in plan.legs if walking.travel(play, leg) == "replan"]
    state.orders = _standing(play, orders, plan.legs)
    short = plan.short and _still_to_do(play, plan, warned)
    moves, haste = _pay(play, plan, short, 0 if warned else orders.actions, spent)
    if short:
        tasks.do_all(play, [work for work in short if not work.early])
    if warned or takes_no_time(play, plan):
        spent.on_duty += [name for name, member in members.items() if member.role]
        state.spent = spent
        return None
    arrivals = [(leg.group, leg.route) for leg in plan.legs if leg.arrived and leg.route]
    leaving = next(((group, route.stairs) for group, route in arrivals if route.stairs), None)
    moving = {group for group, made in spent.moves.items() if made}
    pace = movement.pace_name(play, plan.legs[0].march) if plan.legs[0].group in moving else ""
    reckless = orders.reckless or _is_reckless(play, plan, moves, spent.actions)
    walked = [leg for leg in plan.legs if leg.feet]
    taken = Taken(walked, haste, seconds or _length(play, plan), reckless, pace, moving)
    _end_round(play, taken, bool(leaving))
    if leaving:
        levels.take_stairs(play, *leaving)
    else:
        for group, route in arrivals:
            party.meet_up(play, group, route.group)
    return taken


def takes_no_time(play: Play, plan: Plan) -> bool:
    """Free tasks are all that they do, so the round goes on. A door that holds has cut its leg short."""
    if not plan.short or plan.long or any(leg.moves or leg.arrived for leg in plan.legs):
        return False
    return all(tasks.is_free(play, work) for work in plan.short)


def take_again(play: Play, taken: Taken) -> None:
    """The same turn, with no log of it, for a caller who knows that the walk can meet and leave nothing."""
    furthest = 0.0
    for leg in taken.walked:
        play.state.groups[leg.group] = movement.ends_at(play, leg)
        furthest = max(furthest, leg.feet)
    play.state.feet_moved += furthest
    _charge(play, taken.haste)
    _end_round(play, taken)


def _is_reckless(play: Play, plan: Plan, moves: int, actions: int) -> bool:
    if play.rules.haste_is_reckless:
        return _is_hasty(play, moves, actions)
    return any(leg.pace == "running" for leg in plan.legs)


def _length(play: Play, plan: Plan) -> int:
    """From the road, the way into another location takes only its own time, and not a torch's whole hour."""
    for leg in plan.legs if play.rules.movement.an_hour else ():
        if leg.route and leg.asked and _leaves(leg):
            return movement.seconds_for(play, leg.route.path.cost, leg.asked)
    return play.location.round_seconds


def _clear_the_way(play: Play, plan: Plan, spent: Spent) -> None:
    """Tries at what stands in a group's way come before its move. If that still stands, they stay."""
    first = [work for work in plan.short if work.first]
    for work in first:
        tasks.do_now(play, work)
    for index, leg in enumerate(plan.legs if first else ()):
        if tried := [work.target for work in first if play.state.members[work.who.name].group == leg.group]:
            if any(play.hazard_state(key).status in ("set", "sprung") for key in tried):
                march = leg.march if leg.route else replace(leg.march, to="")
                plan.legs[index] = replace(leg, march=march, feet=0, moves=0, meets=[], cut_short=True)
            elif leg.route:
                plan.legs[index] = movement.plan_leg(play, leg.group, leg.march, spent)


def _still_to_do(play: Play, plan: Plan, warned: list[str]) -> list[Work]:
    """Tasks are done where the move ends, so a group that was stopped on the way does none."""
    stopped, short = [*warned, *(leg.group for leg in plan.legs if leg.cut_short or _leaves(leg))], []
    for work in plan.short:
        if work.early or play.state.members[work.who.name].group not in stopped:
            short.append(work)
        else:
            play.note(
                TaskChanged("undone", (work.who.name,), work.task.label, tasks.target_name(play, work.target))
            )
    return short


def _leaves(leg: Leg) -> bool:
    return leg.arrived and bool(leg.route and leg.route.stairs)


def _pay(play: Play, plan: Plan, done: list[Work], called_for: int, spent: Spent) -> tuple[int, Charges]:
    """Charge haste once, for the most moves made and the most actions taken. Returns those moves too."""
    state = play.state
    for work in done:
        name = work.who.name
        spent.things[name] = spent.things.get(name, 0) + 1
        spent.seconds[name] = spent.seconds.get(name, 0) + tasks.seconds_of(play, work)
    engaged = plan.actions and any(member.role for member in state.members.values())
    actions = max(called_for, spent.actions, engaged or _at_work(play), *spent.things.values())
    moves = _most_moves(plan.legs, spent)
    extra_moves, extra_actions = _extras(play, moves, actions, spent)
    furthest = plan.legs[0]
    for leg in plan.legs:
        spent.moves[leg.group] = spent.moves.get(leg.group, 0) + leg.moves
        spent.feet[leg.group] = spent.feet.get(leg.group, 0) + leg.feet
        if spent.feet[leg.group] > spent.feet[furthest.group]:
            furthest = leg
    spent.actions = int(actions)
    state.feet_moved += max([leg.feet for leg in plan.legs])
    state.last_turn = LastTurn(moves, spent.actions, spent.feet[furthest.group], furthest.pace)
    haste = [
        (extra * play.rules.haste_threat, f"{count} {word}{'s' * (count > 1)}")
        for extra, count, word in ((extra_moves, moves, "move"), (extra_actions, actions, "action"))
        if extra
    ]
    _charge(play, haste)
    return moves, haste


def _charge(play: Play, haste: Charges) -> None:
    for by, why in haste:
        threat.change_threat(play, by, "haste", why)


def _at_work(play: Play) -> bool:
    return bool(play.state.jobs) and any(job.active for job in play.state.jobs)


def _standing(play: Play, orders: Orders, legs: list[Leg]) -> Orders:
    """What `continue` repeats: the moves and the roles, and the destination until they reach it."""
    if orders is play.state.orders and not any(leg.route for leg in legs):
        return orders
    first, *others = legs
    members = play.state.members.items()
    return Orders(
        **asdict(movement.repeated(first)),
        groups={leg.group: march for leg in others if (march := movement.repeated(leg)) != _STAY},
        scout=tuple(name for name, member in members if member.role == "scout"),
        watch=tuple(name for name, member in members if member.role == "watch"),
    )


def _end_round(play: Play, taken: Taken, leaving: bool = False) -> None:
    state, seconds, moved = play.state, taken.seconds, taken.moved
    skipped = bool(play.rules.movement.an_hour or (state.jobs and jobs.fill_the_round(play)))
    if state.jobs:
        resting.end_round(play)
        jobs.progress(play, seconds)
    threat.closing_steps(play, taken.reckless, taken.pace)
    if not leaving:
        patrols.advance(play)
    if moved:
        state.camp = None
        days.march(play, moved, seconds)
    clock.pass_time(play, seconds, skipped)
    state.job_rounds = state.job_rounds + 1 if not moved and (state.camp or _at_work(play)) else 0
    state.step, state.threat_done, state.spent = 0, False, None
    state.cup.next_round()
    play.site.rounds += 1
    resting.start_round(play)
