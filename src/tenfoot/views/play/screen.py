"""All that the play screen needs beyond the DM's status."""

from tenfoot.errors import Refused
from tenfoot.model.drafts import Draft, Proposal
from tenfoot.model.game import Game
from tenfoot.model.orders import March, Orders
from tenfoot.model.units import duration_text
from tenfoot.rules import drafting, hazards, jobs, journeys
from tenfoot.rules.play import Play
from tenfoot.rules.turn import Plan, plan_turn
from tenfoot.views.dm import Status
from tenfoot.views.play import buttons, gauges, road, tasks, ways
from tenfoot.views.play.acts import Act
from tenfoot.views.play.cards import Card, cards
from tenfoot.views.play.party import Duty, duties, skills
from tenfoot.views.play.primer import dangers
from tenfoot.views.play.road import RoadView
from tenfoot.views.play.ways import PaceChoice, WayOut
from tenfoot.views.reference import Section
from tenfoot.views.rooms import RoomCard
from tenfoot.views.routes import Route, routes_of
from tenfoot.views.shared import View
from tenfoot.views.wording import sentence


class PlayView(View, frozen=True):
    """`edition` rises with each change to what is staged. `room`, `march`, `ways` and `paces` are those of
    the `group` in hand, `in_reach` the keys of its hazards, and `long_task` what keeps it still. Each of
    `resumes` takes up one of the `jobs`.

    `advice` says what to do when no card does, `threat_rule` how threat works here, and `outcome` what
    its last roll brought. With no rooms, `about` and `dangers` are the key.
    """

    edition: int
    orders: Orders
    group: str
    room: RoomCard | None
    in_reach: list[str]
    mapped: bool
    march: March
    ways: list[WayOut]
    paces: list[PaceChoice]
    routes: list[Route]
    search: Act | None
    rests: list[Act]
    resumes: list[Act]
    long_task: str
    duties: list[Duty]
    cards: list[Card]
    main: Act
    second: Act
    advice: str
    threat_rule: str
    outcome: str
    relight: Act | None
    about: str
    dangers: list[Section]
    fight_time: str
    most_moves: int
    task_kinds: dict[str, str]
    light_kinds: dict[str, str]
    skills: list[str]
    road: RoadView | None
    watch_order: list[str]


def play_view(game: Game, status: Status, draft: Draft, edition: int, proposals: list[Proposal]) -> PlayView:
    play = Play(game.setting, game.state)
    orders, group = drafting.orders_of(play, draft), drafting.in_hand(play, draft)
    planned, plan, problem = _planned(game, draft, orders)
    legs = plan.legs if plan else []
    routes, here = routes_of(planned, legs), ways.room_at_hand(play.state.groups[group])
    on_the_road = road.road_view(play, draft, orders)
    if status.pending:
        main, second = buttons.while_waiting(status.pending)
    elif problem:
        main, second = buttons.refused(play)
    elif plan and on_the_road and (onward := road.buttons(play, draft, orders, plan, on_the_road)):
        main, second = onward
    elif plan:
        main, second = buttons.exploring(planned, draft, orders, plan, routes)
    else:
        main, second = buttons.in_a_fight(play, orders, _is_won(status))
    return PlayView(
        edition,
        orders,
        group,
        next((room for room in status.rooms if room.key == here), None),
        _in_reach(play, status, group),
        play.state.here in game.setting.charts,
        drafting.march_of(play, draft, group),
        ways.ways_out(play, draft, next((leg for leg in legs if leg.group == group), None)),
        road.paces(play, draft, on_the_road) if on_the_road else ways.paces(planned, draft),
        routes,
        tasks.search(play, draft),
        [*tasks.rests(play), road.camp(play)],
        [
            Act("Take it up again", stage=tasks.resuming(play, job, workers))
            for job, workers in jobs.together(play, play.state.jobs)
        ],
        _long_task(play, draft, group),
        duties(planned, draft, plan.seconds if plan else {}),
        cards(play, status, draft, legs, proposals, problem),
        main,
        second,
        _advice(play, status, orders, group),
        gauges.threat_rule(play),
        gauges.outcome(play),
        gauges.relight(play, status, orders),
        play.location.about,
        [] if play.layout.rooms else dangers(play),
        f"{duration_text(status.fight.rounds * status.game.combat_round)} so far" if status.fight else "",
        play.rules.movement.max_moves,
        tasks.task_kinds(play),
        gauges.light_kinds(play),
        skills(play),
        on_the_road,
        journeys.watch_order(play),
    )


def _planned(game: Game, draft: Draft, orders: Orders) -> tuple[Play, Plan | None, str]:
    """The game with roles taken and lights tended, the turn's plan, and what is wrong with it."""
    play = Play(game.setting, game.state)
    if game.pending:
        return play, None, ""
    if game.state.fight:
        return play, None, drafting.problem_with(play, draft)
    try:
        plan = plan_turn(planned := play.scratch(), orders)
    except Refused as refusal:
        return play, None, str(refusal)
    return planned, plan, plan.overrun


def _in_reach(play: Play, status: Status, group: str) -> list[str]:
    if len(play.state.groups) > 1:
        return list(hazards.at(play, play.state.groups[group]))
    return [each.key for each in status.hazards if each.here]


def _is_won(status: Status) -> bool:
    foes = [patrol for patrol in status.patrols if status.fight and patrol.id in status.fight.patrols]
    return bool(foes) and all(patrol.fleeing or not patrol.count for patrol in foes)


def _long_task(play: Play, draft: Draft, group: str) -> str:
    members = {each.name for each in play.in_group(group)}
    staged = (each for each in draft.tasks if each.who in members and drafting.keeps_still(play, each))
    if order := next(staged, None):
        return tasks.task_text(play, order)
    under_way = (
        [] if drafting.is_moving(drafting.march_of(play, draft, group)) else jobs.of_group(play, group)
    )
    return sentence(under_way[0].task.label) if under_way else ""


def _advice(play: Play, status: Status, orders: Orders, group: str) -> str:
    word = play.location.words.round
    if status.pending:
        return "Roll real dice and type them in, or let Tenfoot roll."
    if status.fight:
        noise = ", the noise" * status.game.threat
        return f"Run the fight at your table. Tenfoot keeps the time{noise} and the count of the fallen."
    if status.phase == "replan":
        if not orders.scout and play.rules.free_tasks:
            return f"That took only a moment. They can still move or act before the {word} ends."
        return f"They were warned in time, and can move again or act before the {word} ends."
    if status.journey:
        if status.journey.goes_in:
            return "The road ends here. They go in with the same clock, lights and stock."
        if status.journey.camp_due:
            return "The day’s travel is done. Camp, or march on. The order of the watches is under Rest."
        return "Choose a pace, and travel. They stop for a new place, an encounter or the day’s end."
    if status.goals and all(goal.complete for goal in status.goals):
        return "The goal is reached. Play on, tap the clock to go to town, or find the recap under More."
    theirs = {each.name: each.light for each in status.characters if each.group == group}
    if "dark" in theirs.values() and not any(it.lit and it.holder in theirs for it in play.state.lights):
        slow = "are slow and " * (play.rules.dark.cautious < 1)
        return f"They are in the dark, where they {slow}miss what they could see. Light a torch first."
    if status.game.roles and not (play.site.rounds or orders.scout):
        return "Nobody scouts, so nobody checks for danger ahead. Tap a name to give a role or a task."
    if play.layout.rooms:
        return "Ask the players what they do. Choose a way out, or search, then press the amber button."
    choose = "Choose a pace" if status.game.paces else "Move them"
    return f"Ask the players what they do. {choose} or give tasks, then play the {word}."
