"""Drawing up orders: what a draft comes to, and what each change does to it. Nothing here is played."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict, replace

from tenfoot.errors import Refused
from tenfoot.model import drafts as d
from tenfoot.model.base import slug
from tenfoot.model.drafts import Draft, Proposal
from tenfoot.model.orders import Do, March, Orders
from tenfoot.model.problems import within_limits
from tenfoot.model.state import Role
from tenfoot.rules import encounters, tasks
from tenfoot.rules.play import Play
from tenfoot.rules.turn import plan_turn

STAY = March()


def carried_on(play: Play, earlier: Draft) -> Draft:
    """What a new round starts with. A fight brings its own group to hand."""
    at_work = {name for job in play.state.jobs if job.active for name in job.workers}
    return Draft(
        roles={name: role for name, role in earlier.put_aside.items() if name not in at_work},
        put_aside={name: role for name, role in earlier.put_aside.items() if name in at_work},
        pace=earlier.pace,
        group=encounters.group_fighting(play) or earlier.group,
        left=earlier.left,
    )


def in_hand(play: Play, draft: Draft) -> str:
    return draft.group if draft.group in play.state.groups else play.group()


def march_of(play: Play, draft: Draft, group: str) -> March:
    if group in draft.marches:
        return draft.marches[group]
    orders = play.state.orders
    standing = orders if group == play.group() else orders.groups.get(group, STAY)
    # After a scout's warning they have walked already, so a hasty tap must not pay for the same moves again.
    if play.state.spent and not is_bound(standing):
        return March(difficult=standing.difficult)
    return March(**{name: getattr(standing, name) for name in March.__struct_fields__})


def is_bound(march: March) -> bool:
    return bool(march.to or march.point)


def is_moving(march: March) -> bool:
    return is_bound(march) or bool(march.gait or march.moves or march.feet or march.run or march.pace)


def pace_of(play: Play, draft: Draft) -> March:
    """How fast the group in hand is going, or will go when it is next sent somewhere."""
    march = march_of(play, draft, in_hand(play, draft))
    if not is_moving(march):
        return draft.pace
    pace = March(gait=march.gait, moves=march.moves, feet=march.feet, run=march.run, pace=march.pace)
    return March(gait="free") if pace == STAY else pace


def role_of(play: Play, draft: Draft, name: str) -> Role | None:
    orders = play.state.orders
    standing: Role | None = "scout" if name in orders.scout else "watch" if name in orders.watch else None
    return draft.roles.get(name, standing)


def orders_of(play: Play, draft: Draft) -> Orders:
    first, *others = play.state.groups
    roles = {name: role_of(play, draft, name) for name in play.state.members}
    return Orders(
        **asdict(march_of(play, draft, first)),
        groups={group: march_of(play, draft, group) for group in others},
        scout=tuple(name for name, role in roles.items() if role == "scout"),
        watch=tuple(name for name, role in roles.items() if role == "watch"),
        do=tuple(each for each in draft.tasks if each.who in roles),
        actions=draft.actions,
        reckless=draft.reckless,
    )


def problem_with(play: Play, draft: Draft) -> str:
    """Why the round could not be played so, if it could not."""
    try:
        orders = within_limits(orders_of(play, draft))
        if play.state.fight:
            encounters.plan_round(play.scratch(), orders.do)
            return ""
        return plan_turn(play.scratch(), orders).overrun
    except Refused as refusal:
        return str(refusal)


def changed(play: Play, draft: Draft, change: d.Edit) -> Draft:
    """A change that would spoil orders that work is refused, with the reason."""
    after = _edited(play, draft, change)
    if (problem := problem_with(play, after)) and not problem_with(play, draft):
        raise Refused(problem)
    return after


def accepted(play: Play, draft: Draft, proposal: Proposal) -> Draft:
    who, group = proposal.who, play.state.members[proposal.who].group
    if play.state.fight and (proposal.role or proposal.to or proposal.moves is not None):
        raise Refused(f"Roles and moves wait until the fight is over. {who}’s proposal stays until then.")
    after = replace(draft, group=group)
    if proposal.to:
        after = _edited(play, after, d.Go(proposal.to))
    if proposal.moves is not None:
        after = _paced(play, after, March(moves=proposal.moves), sets_off=not play.layout.rooms)
    if proposal.role:
        after = _edited(play, after, d.SetRole(who, proposal.role))
    elif proposal.task:
        after = _given(play, _without(after, lambda each: each.who == who), d.AddTask(proposal.task), [who])
    if after != replace(draft, group=group) and (problem := problem_with(play, after)):
        raise Refused(f"{who}’s proposal does not fit the orders. {problem}")
    return replace(after, group=draft.group)


def _edited(play: Play, draft: Draft, change: d.Edit) -> Draft:
    group = in_hand(play, draft)
    march = march_of(play, draft, group)
    match change:
        case d.Go(to, point, distance):
            going = replace(pace_of(play, draft), to=to, point=point, distance=distance)
            return _sent(play, draft, replace(going, difficult=march.difficult))
        case d.Stay():
            return _marching(replace(draft, pace=_lasting(play, draft)), group, STAY)
        case d.SetPace(gait, moves):
            return _paced(play, draft, March(gait=gait, moves=moves), sets_off=not play.layout.rooms)
        case d.SetMarch(march, actions, reckless):
            return _sent(play, replace(draft, actions=actions, reckless=reckless), march)
        case d.SetRole(who, role):
            name = play.character(who).name
            draft = _without(draft, lambda each: bool(role) and each.who == name)
            aside = {other: it for other, it in draft.put_aside.items() if other != name}
            return replace(draft, roles=draft.roles | {name: role}, put_aside=aside)
        case d.AddTask():
            return _with_task(play, draft, change)
        case d.DropTasks(who, task, target):
            return _without(
                draft,
                lambda it: (not who or it.who in who) and task in ("", it.task) and target in ("", it.target),
            )
        case d.TakeInHand(name):
            return replace(draft, group=play.group(name))
        case d.LeaveAlone(hazard):
            draft = _without(draft, lambda each: each.target == hazard)
            return replace(draft, left=(*draft.left[-99:], card_key(play, hazard)))
        case d.Clear():
            return replace(_without(draft, lambda _: True), marches=dict.fromkeys(play.state.groups, STAY))


def card_key(play: Play, hazard: str) -> str:
    return f"{play.state.here} {hazard}"


def _lasting(play: Play, draft: Draft) -> March:
    """An exact distance is for one move only."""
    pace = pace_of(play, draft)
    return draft.pace if pace.feet or not is_moving(pace) else pace


def _marching(draft: Draft, group: str, march: March) -> Draft:
    return replace(draft, marches=draft.marches | {group: march})


def _paced(play: Play, draft: Draft, pace: March, sets_off: bool) -> Draft:
    group = in_hand(play, draft)
    march = march_of(play, draft, group)
    if not is_moving(pace):
        return _marching(draft, group, STAY)
    draft = replace(draft, pace=pace)
    if not (sets_off or is_moving(march)):
        return draft
    return _sent(play, draft, replace(march, gait=pace.gait, moves=pace.moves, feet=None, run=False, pace=""))


def _sent(play: Play, draft: Draft, march: March) -> Draft:
    """Tasks that need the group to stay put are dropped, as are those that it is leaving behind."""
    group = in_hand(play, draft)
    draft, theirs = _marching(draft, group, march), {each.name for each in play.in_group(group)}
    if not is_moving(march):
        return draft
    draft = _without(draft, lambda each: each.who in theirs and keeps_still(play, each))
    if any(each.target for each in draft.tasks) and problem_with(play, draft):
        return _without(draft, lambda each: each.who in theirs and bool(each.target))
    return draft


def _without(draft: Draft, unwanted: Callable[[Do], bool]) -> Draft:
    """Whoever is left with no task has their role back."""
    kept = tuple(each for each in draft.tasks if not unwanted(each))
    freed = {each.who for each in draft.tasks} - {each.who for each in kept}
    back = {name: role for name, role in draft.put_aside.items() if name in freed}
    aside = {name: role for name, role in draft.put_aside.items() if name not in freed}
    return replace(draft, tasks=kept, roles=draft.roles | back, put_aside=aside)


def keeps_still(play: Play, order: Do) -> bool:
    try:
        return tasks.keeps_still(play, tasks.read(play, [order])[0])
    except Refused:
        return False


def _with_task(play: Play, draft: Draft, change: d.AddTask) -> Draft:
    stands = play.state.groups[in_hand(play, draft)]
    if change.at and not play.ground.within_reach(stands, change.at):
        draft = _edited(play, draft, d.Go(change.at))
    if change.who:
        return _given(play, draft, change, [each.name for each in play.characters(change.who)])
    first_problem = ""
    for workers in _crews(play, draft, change):
        after = _given(play, draft, change, workers)
        if not (problem := problem_with(play, after)):
            return after
        first_problem = first_problem or problem
    raise Refused(first_problem)


def _crews(play: Play, draft: Draft, change: d.AddTask) -> Iterator[Sequence[str]]:
    """Who might do it, likeliest first. All rest, all with no role search, and any other task takes one."""
    members = play.in_group(in_hand(play, draft))
    task = tasks.read(play, [_order(change, members[0].name)])[0].task
    if task.area and (free := [each.name for each in members if not role_of(play, draft, each.name)]):
        yield free
    if task.area or task.effect == "rest":
        yield [each.name for each in members]
        return
    busy = {it.name for it in members if role_of(play, draft, it.name)} | {it.who for it in draft.tasks}
    for each in sorted(members, key=lambda it: (-it.knack(task.skill, play.rules), it.name in busy)):
        yield [each.name]


def _order(change: d.AddTask, who: str) -> Do:
    return Do(who, change.task, change.target, change.area, change.seconds)


def _given(play: Play, draft: Draft, change: d.AddTask, workers: Sequence[str]) -> Draft:
    """They put their roles aside, and a long task halts their group. One try at a thing replaces another."""
    if play.hazard(change.target):
        draft = _without(draft, lambda each: each.target == change.target)
    for name in workers:
        order = _order(change, name)
        whole_round = play.state.fight or keeps_still(play, order)
        draft = _without(
            draft,
            lambda each, order=order, whole_round=whole_round: (  # type: ignore[misc]
                each.who == order.who
                and bool(whole_round or keeps_still(play, each) or _is_same(each, order))
            ),
        )
        draft = replace(draft, tasks=(*draft.tasks, order))
        if play.state.fight:
            continue
        if role := role_of(play, draft, name):
            draft = replace(draft, roles=draft.roles | {name: None}, put_aside=draft.put_aside | {name: role})
        if whole_round or _listens_at_a_door(play, order):
            draft = _marching(draft, play.state.members[name].group, STAY)
    return draft


def _listens_at_a_door(play: Play, order: Do) -> bool:
    """They wait to learn what is heard. Otherwise they would go in, and listen from the far side."""
    stands = play.group_of(order.who)
    at_a_door = order.target in play.layout.doors and play.ground.within_reach(stands, order.target)
    return at_a_door and tasks.read(play, [order])[0].task.effect == "listen"


def _is_same(one: Do, other: Do) -> bool:
    return (slug(one.task), one.target) == (slug(other.task), other.target)
