"""What the players get. It is built from nothing, field by field, so a secret has to be put in to get out."""

from collections.abc import Iterable
from itertools import islice, takewhile, tee
from typing import Literal

from msgspec.structs import replace

from tenfoot.chance.questions import DM, CheckRoll, DiceRoll
from tenfoot.model.events import CheckMade, DiceRolled, Logged
from tenfoot.model.game import Game
from tenfoot.model.state import Light
from tenfoot.model.units import duration_text, whole
from tenfoot.rules import jobs, lights
from tenfoot.rules.play import Play
from tenfoot.views import shared
from tenfoot.views.journeys import DailySupply, Journey, daily_supplies, player_journey
from tenfoot.views.log import Line, told_to_players
from tenfoot.views.prose import Told
from tenfoot.views.shared import View
from tenfoot.views.story import Passage, recent_story
from tenfoot.views.wording import check_name, creatures, how_far, light_name, sentence

RECENT_LINES = 12


class PlayerLight(View, frozen=True):
    """`seconds_left` and `share_left` are given only when torch time is exact."""

    kind: str
    holder: str | None
    name: str
    lit: bool
    low: bool
    seconds_left: int | None
    share_left: float | None
    time_text: str


class PlayerPatrol(View, frozen=True):
    creature: str
    count: int
    feet: int
    direction: str
    fleeing: bool
    text: str


class PlayerRoom(View, frozen=True):
    """`groups` are those in it. With none, the DM is showing it."""

    known_as: str
    say: str
    groups: list[str]


class PlayerFight(View, frozen=True):
    rounds: int
    fallen: int
    initiative: dict[str, int]


class PlayerPending(View, frozen=True):
    """A roll that characters owe. `dice` is the expression of a plain roll.

    `id` tells it from the next roll of the same title.
    """

    id: str
    kind: Literal["group_check", "check", "roll"]
    title: str
    rollers: list[shared.RollerView]
    rolled: list[shared.RolledView]
    dice: str = ""


class PlayerStatus(View, frozen=True, kw_only=True):
    id: str
    location: str
    seconds: int
    day: int
    rooms: list[PlayerRoom]
    haul: list[str]
    clock: shared.ClockView
    threat: int | None
    threat_name: str | None
    threat_word: str | None
    pile: shared.PileView | None
    pile_is_old: bool
    countdown: int | None
    cue: str
    goals: list[shared.GoalView]
    feet_moved: int
    last_turn: shared.TurnView | None
    characters: list[shared.CharacterView]
    jobs: list[shared.JobView]
    lights: list[PlayerLight]
    supplies: dict[str, int]
    daily: list[DailySupply]
    journey: Journey | None
    timers: list[shared.TimerView]
    patrols: list[PlayerPatrol]
    fight: PlayerFight | None
    pending: PlayerPending | None
    log: list[Line]
    story: list[Passage]
    game: shared.GameView
    rest: str
    real_time: shared.RealTimeView | None


def player_status(
    expedition_id: str,
    game: Game,
    told: Iterable[Told],
    events: Iterable[Logged],
    real_time: shared.RealTimeView | None = None,
) -> PlayerStatus:
    """`told` is the log as players have it. It and the `events` are newest first."""
    play = Play(game.setting, game.state)
    state, site, words = play.state, play.site, play.location.words
    shown, named, fight = site.show != "hidden", site.show == "named", state.fight
    for_log, for_story = tee(told)
    return PlayerStatus(
        id=expedition_id,
        location=play.location.name,
        seconds=state.seconds,
        day=state.day,
        rooms=_rooms(play),
        haul=[loot.name for loot in state.haul],
        clock=shared.clock_view(play),
        threat=site.threat if shown and play.location.threat.used else None,
        threat_name=play.location.threat.name if named else None,
        threat_word=words.threat if named else None,
        pile=shared.pile_view(site.pile) if shown else None,
        pile_is_old=shown and site.pile is not None and site.pile.round != state.cup.round,
        countdown=shared.countdown(play) if shown else None,
        cue=shared.cue(play) if named else "",
        goals=shared.goal_views(play),
        feet_moved=whole(state.feet_moved),
        last_turn=shared.turn_view(play),
        characters=[shared.character_view(play, character) for character in play.party],
        jobs=[shared.job_view(play, job, workers) for job, workers in jobs.together(play, state.jobs)],
        lights=[_light(play, light) for light in state.lights if not light.spent],
        supplies=dict(state.supplies),
        daily=daily_supplies(play),
        journey=player_journey(play),
        timers=shared.timer_views(play, with_secrets=False),
        patrols=[
            PlayerPatrol(
                patrol.kind.creature,
                patrol.count,
                whole(patrol.feet),
                patrol.direction,
                patrol.fleeing,
                f"{creatures(patrol)}, {how_far(patrol, words)}",
            )
            for patrol in site.patrols
            if patrol.seen
        ],
        fight=PlayerFight(fight.rounds, fight.fallen, dict(fight.initiative)) if fight else None,
        pending=_pending(game, events),
        log=[each.line for each in islice(for_log, RECENT_LINES)],
        story=recent_story(game, for_story),
        game=shared.game_view(play),
        rest=shared.rest_due(play),
        real_time=real_time
        if state.torch_time == "exact"
        else real_time and replace(real_time, seconds_left=None, ends_at=None),
    )


def _rooms(play: Play) -> list[PlayerRoom]:
    groups = play.state.groups
    keys = dict.fromkeys([play.site.room_on_show, *(group.place for group in groups.values())])
    rooms = [room for key in keys if key in play.site.rooms_shown and (room := play.layout.rooms.get(key))]
    return [
        PlayerRoom(room.known_as, room.say, [name for name in groups if groups[name].place == room.key])
        for room in rooms
        if room.known_as or room.say
    ]


def _light(play: Play, light: Light) -> PlayerLight:
    left, show = light.seconds_left, play.state.torch_time
    name, low = sentence(light_name(light)), show != "hidden" and lights.is_low(play, light)
    if left is None or show == "hidden":
        return PlayerLight(light.kind, light.holder, name, light.lit, False, None, None, "")
    if show == "vague":
        text = "nearly out" if low else "past half" if lights.is_past_half(light) else "plenty left"
        return PlayerLight(light.kind, light.holder, name, light.lit, low, None, None, text)
    return PlayerLight(
        light.kind,
        light.holder,
        name,
        light.lit,
        low,
        left,
        lights.share_left(light),
        f"{duration_text(left)} left",
    )


def _pending(game: Game, newest_first: Iterable[Logged]) -> PlayerPending | None:
    """Only what a character is openly asked to roll, and never its DC or what it is for."""
    if game.pending is None or game.pending.asked.owed.keys() == {DM}:
        return None
    asked = game.pending.asked
    match asked.question:
        case CheckRoll(secret=False) as check:
            rollers = [roller for roller in shared.roller_views(asked, check) if roller.name != DM]
            rolled = [roll for roll in shared.rolled_views(asked) if roll.name != DM]
            return PlayerPending(
                _roll_id(game, check_name(check), newest_first),
                "group_check" if check.group else "check",
                check_name(check),
                rollers,
                rolled,
            )
        case DiceRoll(who=who, dice=dice):
            rollers = [shared.RollerView(who, "normal", 0, "")]
            return PlayerPending(
                _roll_id(game, dice, newest_first), "roll", f"Roll {dice}", rollers, [], dice
            )
        case _:
            return None


def _roll_id(game: Game, name: str, newest_first: Iterable[Logged]) -> str:
    """Made only of what players know: the time, and how many rolls they have been told of at that time."""
    now = game.state.seconds
    earlier = sum(
        isinstance(logged.event, CheckMade | DiceRolled) and told_to_players(game, logged) is not None
        for logged in takewhile(lambda logged: logged.at >= now, newest_first)
    )
    return f"{now}/{earlier}/{name}"
