"""The DM's view of the game: everything, secrets included."""

from collections.abc import Iterable
from itertools import islice, tee
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, astuple

from tenfoot.chance.questions import CheckRoll, DiceRoll, PoolRoll, Ruling
from tenfoot.chance.table import Asked
from tenfoot.model.base import Level, Pace, Show, skill_name
from tenfoot.model.game import Game
from tenfoot.model.house_rules import LEVERS, Patch, merged, without
from tenfoot.model.levels import name_of
from tenfoot.model.location import GroupCheckStep, PoolStep, Words
from tenfoot.model.orders import Orders
from tenfoot.model.party import Character
from tenfoot.model.procedures import rules_of_its_own
from tenfoot.model.state import Light, Loot, Patrol, TorchTime
from tenfoot.model.units import duration_text, whole
from tenfoot.rules import encounters, hazards, jobs, lights, movement, patrols
from tenfoot.rules.answers import wanted
from tenfoot.rules.play import Play
from tenfoot.views import shared
from tenfoot.views.journeys import DailySupply, DmJourney, daily_supplies, dm_journey
from tenfoot.views.log import Line
from tenfoot.views.narration import alerts_text
from tenfoot.views.prose import Told
from tenfoot.views.rooms import DmHazard, RoomCard, hazard_view, room_card, whereabouts
from tenfoot.views.shared import View
from tenfoot.views.story import Passage, recent_story
from tenfoot.views.wording import check_for, creatures, distance, light_name, plural, sentence, surprise_text

RECENT_LINES = 30


class History(View, frozen=True):
    """Where the save stands. `undo` and `redo` name what each would take back or put back."""

    id: str
    revision: int
    undo: str | None
    redo: str | None
    can_reroll: bool


class AllWords(Words, frozen=True, omit_defaults=False):
    """With the defaults that JSON would leave out, since a screen knows none of them."""


class DmCharacter(shared.CharacterView, frozen=True):
    sheet: Character
    real_dice: bool
    left_out: bool
    light_set: bool


class DmGroup(View, frozen=True):
    """`place` is a room's key, or a name. `whereabouts` says it in words, or which rooms they are between."""

    name: str
    members: list[str]
    feet: int
    place: str
    pace: Pace
    move_feet: int
    cautious_feet: int
    whereabouts: str


class DmJob(shared.JobView, frozen=True):
    """`seconds` is the task's own time, with which it is taken up again."""

    target: str
    seconds: int


class DmLight(View, frozen=True):
    """It is `replaced` once its holder has a better light burning, so there is no call for another."""

    id: int
    kind: str
    holder: str | None
    lit: bool
    seconds_left: int | None
    name: str
    time_text: str
    share_left: float
    low: bool
    replaced: bool
    hood: Literal["up", "down"] | None
    refills: bool


class DmPatrol(View, frozen=True):
    """Occupants have a `room`. `step` is 0 for them, and for a patrol with no way to the party."""

    id: int
    creature: str
    count: int
    feet: int
    direction: str
    fleeing: bool
    fallen: int
    held: bool
    seen: bool
    hostile: bool
    step: int
    text: str
    group: str
    room: str
    name: str
    stats: str
    note: str
    attitude: str
    calm: bool
    reaction: str
    surprise: str
    morale: int | None


class DmFight(View, frozen=True):
    """`patrols` are all who are in it."""

    patrol: int | None
    rounds: int
    fallen: int
    initiative: dict[str, int]
    patrols: list[int]


class Mark(View, frozen=True):
    """A threat level at which something starts."""

    threat: int
    text: str


class DmPending(View, frozen=True, omit_defaults=True):
    """`dice` is a pool's number of dice, and `expression` what a `roll` is made with."""

    kind: Literal["pool", "group_check", "check", "roll", "ruling"]
    title: str
    prompt: str
    dice: int | None = None
    sides: int | None = None
    hits_on: int | None = None
    expression: str | None = None
    rollers: list[shared.RollerView] = []
    rolled: list[shared.RolledView] = []
    dc: int | None = None
    needed: int | None = None
    secret: bool = False
    options: tuple[str, ...] = ()


class Status(View, frozen=True, kw_only=True):
    """`phase` is what comes next. `replan` is a turn that a scout stopped; `needs_dm` is the latest news.

    `rules` has every rule in force, and `house_rules` only those that the DM has changed. `room` is the
    number of the first group's room. `rooms` has a card for each room that a group is in or between.
    `restock` is what the party would go back up to, while that is on offer.
    """

    id: str
    revision: int
    undo: str | None
    redo: str | None
    can_reroll: bool
    location: str
    visited: list[str]
    secret: str
    words: AllWords
    round_seconds: int
    phase: Literal["threat", "turn", "replan", "fight", "answer"]
    needs_dm: str
    seconds: int
    day: int
    room: str | None
    rooms: list[RoomCard]
    room_count: int
    haul: list[Loot]
    restock: dict[str, int] | None
    tables: list[str]
    clock: shared.ClockView
    threat: int
    threat_name: str
    marks: list[Mark]
    pile: shared.PileView | None
    countdown: int | None
    cue: str
    goals: list[shared.GoalView]
    feet_moved: int
    last_turn: shared.TurnView | None
    orders: Orders
    characters: list[DmCharacter]
    groups: list[DmGroup]
    jobs: list[DmJob]
    lights: list[DmLight]
    spent_lights: list[DmLight]
    supplies: dict[str, int]
    daily: list[DailySupply]
    journey: DmJourney | None
    timers: list[shared.TimerView]
    patrols: list[DmPatrol]
    help_from: str | None
    hazards: list[DmHazard]
    fight: DmFight | None
    pending: DmPending | None
    show: Show
    torch_time: TorchTime
    place_light: Level
    safe: bool
    paths: int
    real_dice: bool
    warn_at: int
    garrison_left: int | None
    levers: dict[str, bool]
    house_rules: Patch
    rules: Patch
    patrol_kinds: list[str]
    asks_reckless: bool
    log: list[Line]
    story: list[Passage]
    game: shared.GameView
    rest: str
    real_time: shared.RealTimeView | None


def threat_in_brief(status: Status) -> str:
    """`threat 3`, `danger: risky`, or nothing in a game that has neither."""
    if levels := status.game.levels:
        return f"{status.words.threat}: {levels[status.threat]}"
    return f"{status.words.threat} {status.threat}" * status.game.threat


def dm_status(
    history: History, game: Game, newest_first: Iterable[Told], real_time: shared.RealTimeView | None = None
) -> Status:
    play = Play(game.setting, game.state)
    state, site, location, house = play.state, play.site, play.location, game.setting.house
    chosen = merged(rules_of_its_own(location), house)
    fight, garrison = state.fight, play.rules.garrison
    for_log, for_story = tee(newest_first)
    return Status(
        id=history.id,
        revision=history.revision,
        undo=history.undo,
        redo=history.redo,
        can_reroll=history.can_reroll,
        location=location.name,
        visited=[name_of(game.setting.locations, key) for key in game.setting.sites if key != state.here],
        secret=location.secret,
        words=AllWords(*astuple(location.words)),
        round_seconds=location.round_seconds,
        phase=_phase(game),
        needs_dm=alerts_text(tuple(state.alerts), location.words),
        seconds=state.seconds,
        day=state.day,
        room=room.number if (room := play.layout.rooms.get(state.groups[play.group()].place)) else None,
        rooms=[room_card(play, key) for key in _rooms_at_hand(play)],
        room_count=len(play.layout.rooms),
        haul=list(state.haul),
        restock=dict(state.packed) if state.restock_offered else None,
        tables=list(location.tables),
        clock=shared.clock_view(play),
        threat=site.threat,
        threat_name=location.threat.name,
        marks=_marks(play),
        pile=shared.pile_view(site.pile),
        countdown=shared.countdown(play),
        cue=shared.cue(play),
        goals=shared.goal_views(play),
        feet_moved=whole(state.feet_moved),
        last_turn=shared.turn_view(play),
        orders=state.orders,
        characters=[_character(play, character) for character in play.party],
        groups=[_group(play, name) for name in state.groups],
        jobs=[
            DmJob(*astuple(shared.job_view(play, job, workers)), target=job.target, seconds=job.task.seconds)  # type: ignore[misc]
            for job, workers in jobs.together(play, state.jobs)
        ],
        lights=[_light(play, light) for light in state.lights if not light.spent],
        spent_lights=[_light(play, light) for light in state.lights if light.spent],
        supplies=dict(state.supplies),
        daily=daily_supplies(play),
        journey=dm_journey(play),
        timers=shared.timer_views(play, with_secrets=True),
        patrols=[_patrol(play, patrol) for patrol in site.patrols],
        help_from=site.help_from,
        hazards=_hazards(play),
        fight=DmFight(
            fight.patrol,
            fight.rounds,
            fight.fallen,
            dict(fight.initiative),
            [it.id for it in encounters.foes(play)],
        )
        if fight
        else None,
        pending=_pending(game.pending.asked, play.location.words) if game.pending else None,
        show=site.show,
        torch_time=state.torch_time,
        place_light=site.light,
        safe=site.safe,
        paths=site.paths,
        real_dice=state.cup.is_real("DM"),
        warn_at=play.rules.warn_at,
        garrison_left=None if garrison is None else max(0, garrison - site.drawn),
        levers={name: _is_on(patch, chosen) for name, patch in LEVERS.items()},
        house_rules=house,
        rules=_rules_in_full(play.rules),
        patrol_kinds=list(location.patrols),
        asks_reckless=any(step.only for step in location.steps),
        log=[told.line for told in islice(for_log, RECENT_LINES)],
        story=recent_story(game, for_story),
        game=shared.game_view(play),
        rest=shared.rest_due(play),
        real_time=real_time,
    )


def in_full(value: Any) -> Any:
    """With the defaults too, which JSON would leave out."""
    if isinstance(value, Struct):
        value = asdict(value)
    return {name: in_full(each) for name, each in value.items()} if isinstance(value, dict) else value


_rules_in_full = shared.for_the_latest(in_full)


def _is_on(lever: Patch, chosen: Patch) -> bool:
    """Whether everything that it sets is set, to any figure, by the DM or by the location."""
    return bool(chosen) and all(
        chosen.get(key) and without(chosen, {key: it}) != chosen for key, it in lever.items()
    )


def _rooms_at_hand(play: Play) -> list[str]:
    keys = [group.place for group in play.state.groups.values()]
    for group in play.state.groups.values():
        if group.way:
            onward = any(stairs.key == group.way.passage for stairs in play.layout.stairs)
            keys += [group.way.start] if onward else [group.way.start, group.way.end]
        elif not group.place:
            keys.append(group.came_from)
    return [key for key in dict.fromkeys(keys) if key in play.layout.rooms]


def _phase(game: Game) -> Literal["threat", "turn", "replan", "fight", "answer"]:
    state = game.state
    if game.pending:
        return "answer"
    return "fight" if state.fight else "replan" if state.spent else "turn" if state.threat_done else "threat"


def _marks(play: Play) -> list[Mark]:
    location, marks = play.location, set()
    if not location.threat.is_counted:
        return []
    for step in location.steps:
        if isinstance(step, GroupCheckStep):
            marks.add((step.from_threat, f"{skill_name(step.skill)} checks"))
        else:
            marks.add(
                (step.from_threat, "the pool is rolled" if isinstance(step, PoolStep) else "another step")
            )
    for kind in location.patrols.values():
        if kind.extra:
            marks.add((kind.extra.from_threat, f"larger {plural(location.words.patrol)}"))
    for threshold in location.thresholds:
        if threshold.when != "below":
            marks.add((threshold.threat, threshold.result.name or "something happens"))
    return [Mark(threat, text) for threat, text in sorted(marks) if threat]


def _character(play: Play, character: Character) -> DmCharacter:
    member = play.state.members[character.name]
    return DmCharacter(  # type: ignore[misc]
        *astuple(shared.character_view(play, character)),
        sheet=character,
        real_dice=play.state.cup.is_real(character.name),
        left_out=member.left_out,
        light_set=member.sight is not None,
    )


def _group(play: Play, name: str) -> DmGroup:
    group, members = play.state.groups[name], [character.name for character in play.in_group(name)]
    move_feet, cautious_feet = movement.strides(play, name)
    return DmGroup(
        name,
        members,
        whole(group.feet),
        group.place,
        group.pace,
        whole(move_feet),
        whole(cautious_feet),
        whereabouts(play, group),
    )


def _light(play: Play, light: Light) -> DmLight:
    left, low = light.seconds_left, lights.is_low(play, light)
    replaced = low and any(
        other.lit and other.holder == light.holder and not lights.is_low(play, other)
        for other in play.state.lights
    )
    return DmLight(
        light.id,
        light.kind,
        light.holder,
        light.lit,
        left,
        sentence(light_name(light)),
        "no end" if left is None else duration_text(left),
        lights.share_left(light),
        low,
        replaced,
        None if light.source.hood_dim is None else "down" if light.hood_down else "up",
        light.source.refills,
    )


def _patrol(play: Play, patrol: Patrol) -> DmPatrol:
    kind, via = patrol.kind, play.layout.rooms.get(patrol.via)
    where = f"{distance(patrol.feet, play.location.words)}, {patrol.direction}" if patrol.feet else "here"
    where += f", by {via.label}" if via and patrol.feet else ""
    comes = not patrol.room and play.ground.can_reach_the_party(patrol)
    return DmPatrol(
        patrol.id,
        patrol.kind.creature,
        patrol.count,
        whole(patrol.feet),
        patrol.direction,
        patrol.fleeing,
        patrol.fallen,
        patrol.held,
        patrol.seen,
        patrol.hostile,
        whole(kind.feet_per_round) if comes else 0,
        f"{creatures(patrol)}, {where}",
        patrols.group_met(play, patrol),
        patrol.room and play.layout.name_of(patrol.room),
        kind.name,
        kind.stats,
        kind.note,
        "hostile" if patrol.hostile else kind.attitude or "",
        patrol.calm and not patrol.hostile,
        patrol.reaction,
        surprise_text(patrol.surprised) if patrol.surprised else "",
        None if (usual := play.rules.fights.morale) is None else kind.morale_score or usual,
    )


def _hazards(play: Play) -> list[DmHazard]:
    """Those within reach, known, or nowhere in particular. The rest are on their rooms' cards."""
    here = {key: it for group in play.state.groups.values() for key, it in hazards.at(play, group).items()}
    known = {key: it for key, state in play.site.hazards.items() if state.known and (it := play.hazard(key))}
    listed = play.layout.loose_hazards | play.site.made_up | known | here
    return [hazard_view(play, key, hazard, key in here) for key, hazard in listed.items()]


def _pending(asked: Asked, words: Words) -> DmPending:
    prompt = wanted(asked)
    match asked.question:
        case PoolRoll(dice=dice, sides=sides, hits_on=hits_on):
            title = f"Roll {dice}d{sides} for this {words.round}’s {words.threat}"
            return DmPending("pool", title, prompt, dice, sides, hits_on)
        case CheckRoll() as check:
            return DmPending(
                "group_check" if check.group else "check",
                check_for(check),
                prompt,
                rollers=shared.roller_views(asked, check),
                rolled=shared.rolled_views(asked),
                dc=check.dc,
                needed=check.needed,
                secret=check.secret,
            )
        case DiceRoll(dice=expression, about=about):
            return DmPending("roll", f"Roll {expression} for {about}", prompt, expression=expression)
        case Ruling(text=text, options=options):
            return DmPending("ruling", text, prompt, options=options)
