"""`decide(game, command)`: the game after a command, and what happened. The game passed in is not changed."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from tenfoot.chance.questions import CheckRoll
from tenfoot.chance.table import Cup, PlayTable, Typed, Unanswered
from tenfoot.errors import Refused
from tenfoot.model import commands as c
from tenfoot.model.base import slug
from tenfoot.model.events import CheckMade, DiceRolled, Logged, Noted, PileRolled, Rerolled, ThreatChanged
from tenfoot.model.game import Arriving, Beat, Game, Pending
from tenfoot.model.house_rules import AS_WRITTEN, Patch, rules_in_force
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.model.problems import party_problems, refuse_first, within_limits
from tenfoot.model.state import MAIN_GROUP, Group, Member, Setting, State, site_of
from tenfoot.rules import (
    checks,
    clock,
    days,
    encounters,
    goals,
    hazards,
    jobs,
    lights,
    patrols,
    rooms,
    sites,
    threat,
    treasure,
)
from tenfoot.rules.answers import read_answer, wanted
from tenfoot.rules.handling import Handler, on
from tenfoot.rules.play import Play, pack, unpack

Outcome = tuple[Game, list[Logged]]

HANDLERS = dict(
    [
        on(c.StopTask, jobs.stop),
        on(c.Check, checks.call_for),
        on(c.Roll, checks.roll_dice),
        on(c.SetDice, checks.set_dice),
        on(c.SetThreat, threat.set_threat),
        on(c.SetTime, clock.set_time),
        on(c.Timer, clock.start_timer),
        on(c.Alarm, clock.set_alarm),
        on(c.EndTimer, clock.end_timer),
        on(c.Light, lights.light),
        on(c.TendLight, lights.tend),
        on(c.SetLightTime, lights.correct),
        on(c.SetSight, lights.set_sight),
        on(c.SetPlaceLight, lights.set_place_light),
        on(c.SetTorchTime, lights.set_torch_time),
        on(c.SetSupply, lights.set_supply),
        on(c.AddHazard, hazards.add),
        on(c.MeetHazard, hazards.meet_now),
        on(c.SetHazard, hazards.overrule),
        on(c.AddPatrol, encounters.add_patrol),
        on(c.ChangePatrol, patrols.change),
        on(c.DismissPatrol, patrols.dismiss),
        on(c.Talk, encounters.talk),
        on(c.Hide, encounters.hide),
        on(c.FightStart, encounters.start_fight),
        on(c.FightRound, encounters.fight_round),
        on(c.FightDown, encounters.down),
        on(c.SetInitiative, encounters.set_initiative),
        on(c.FightEnd, encounters.end_fight),
        on(c.SetDoor, rooms.set_door),
        on(c.ShowRoom, rooms.show),
        on(c.WriteRoom, rooms.write),
        on(c.Take, treasure.take),
        on(c.SetTreasure, treasure.overrule),
        on(c.ChangeHaul, treasure.change_haul),
        on(c.RollTable, threat.roll_table),
        on(c.AddGoal, goals.add),
        on(c.ChangeGoal, goals.change),
        on(c.SetSafe, sites.set_safe),
        on(c.SetShow, sites.set_show),
        on(c.SetPaths, sites.set_paths),
        on(c.SetRules, sites.set_rules),
        on(c.SetLever, sites.set_lever),
        on(c.Note, sites.note),
    ]
)


def _tables() -> Iterator[dict[type, Handler[Beat | c.MapMove]]]:
    """Rules that no view needs list their own handlers, and load only if the command is not found sooner."""
    yield HANDLERS
    from tenfoot.rules import party

    yield party.HANDLERS
    from tenfoot.rules import levels, rounds

    yield levels.HANDLERS | rounds.HANDLERS
    from tenfoot.rules import entering

    yield entering.HANDLERS
    from tenfoot.rules import marking

    yield marking.HANDLERS


@cache
def handler_for(kind: type) -> Handler[Beat | c.MapMove]:
    return next(table[kind] for table in _tables() if kind in table)


def begin(
    location: Location,
    characters: Party,
    seed: int = 0,
    start_threat: int | None = None,
    real_dice: bool = False,
    house: Patch | None = None,
) -> Outcome:
    """A new game at second 0, with nothing lit. Nothing is rolled, unless the first room has occupants."""
    from tenfoot.rules import holding, levels, party

    location, characters = within_limits(location), within_limits(characters)
    refuse_first(party_problems(characters))
    threat.refuse_out_of_range(start_threat, location)
    key, sheets = location.key, tuple(map(party.tidied, characters.characters))
    setting = holding.with_levels(Setting(sheets, {}, house or {}, AS_WRITTEN), location, key)
    setting = replace(setting, rules=rules_in_force(location.rules, setting.house))
    supplies = {slug(supply): count for supply, count in characters.supplies.items()}
    state = State(
        Cup(seed, real_dice=real_dice),
        key,
        levels.fresh_site(setting, key),
        {sheet.name: Member() for sheet in sheets},
        {MAIN_GROUP: Group()},
        midnight=-location.starts_at,
        supplies=supplies,
        packed=dict(supplies),
    )
    play = Play(setting, state)
    levels.open_level(play, location.threat.start if start_threat is None else start_threat)
    levels.gather(play, play.ground.start())
    goals.adopt(play)
    game, events = _run(play, Arriving(), {})
    game.state.alerts = [alert for alert in game.state.alerts if alert == "met"]
    return game, events


def decide(game: Game, command: c.Move | c.MapMove | c.Answer) -> Outcome:
    pending = game.pending
    if isinstance(command, c.Answer):
        if pending is None:
            raise Refused("No roll is awaited, so there is nothing to answer.")
        answers = pending.answers | read_answer(pending.asked, command)
        return _run(Play(game.setting, unpack(pack(pending.before))), pending.beat, answers)
    if pending is None:
        play = Play(game.setting, unpack(pack(game.state)))
        if not isinstance(command, c.Bookkeeping):
            play.state.alerts = []
        return _run(play, command, {})
    return _while_waiting(game, pending, command)


def burns_in_real_time(game: Game) -> bool:
    sources = (*game.setting.rules.lights.values(), *(light.source for light in game.state.lights))
    return any(source.real_time for source in sources)


def at_reading(game: Game, reading: int) -> Outcome:
    """The game once real time has run on to that reading of the stopwatch, and what burned down meanwhile."""

    def burnt(state: State) -> Play:
        play = Play(game.setting, unpack(pack(state)))
        clock.pass_real_time(play, reading)
        return play

    now = burnt(game.state)
    if game.pending is None:
        return Game(game.setting, now.state), now.events
    before = burnt(game.pending.before)
    return Game(game.setting, now.state, replace(game.pending, before=before.state)), before.events


def _while_waiting(game: Game, pending: Pending, command: c.Move | c.MapMove) -> Outcome:
    """Bookkeeping slips in ahead of the waiting beat, which then runs again."""
    question = pending.asked.question
    for_initiative = (
        isinstance(question, CheckRoll) and question.skill == game.setting.rules.fights.initiative
    )
    in_a_fight = isinstance(pending.beat, c.FightStart | c.FightRound)
    if for_initiative and in_a_fight and isinstance(command, c.FightRound | c.FightDown | c.FightEnd):
        # Initiative that the table never typed in must not hold the fight up.
        begun, events = decide(game, c.Answer(auto=True))
        fought, more = decide(begun, command)
        return fought, events + more
    unsettled = isinstance(command, c.SetThreat) and game.site.threat != pending.before.site.threat
    if unsettled or not isinstance(command, c.Bookkeeping):
        raise Refused(f"A roll is awaited, so answer it first, or undo. {wanted(pending.asked)}")
    aside, events = _run(Play(game.setting, unpack(pack(pending.before))), command, {})
    if aside.pending:
        raise Refused(
            f"That needs dice of its own, so answer the awaited roll first. {wanted(pending.asked)}"
        )
    try:
        resumed, more = _run(Play(aside.setting, aside.state), pending.beat, pending.answers)
    except Refused as error:
        raise Refused(
            f"That would spoil the step that is waiting for dice, so answer it first. ({error})"
        ) from None
    return resumed, events + more


def rolled_dice(events: list[Logged]) -> bool:
    return any(isinstance(logged.event, PileRolled | CheckMade | DiceRolled) for logged in events)


def reroll(before: Game, after: Game, command: c.Move) -> Outcome:
    """Run `command` again from `before` with fresh dice. The first try stays in the log."""
    play = Play(before.setting, unpack(pack(before.state)))
    play.state.cup.rerolls, play.state.alerts = after.state.cup.rerolls + 1, []
    unseen = isinstance(command, c.Roll) and not (command.public or command.who)
    unseen |= isinstance(command, c.AddPatrol) or (isinstance(command, c.Check) and command.secret)
    play.note(Rerolled(public=not unseen and play.site.show != "hidden"))
    ended = after.pending.before if after.pending else after.state
    settled = site_of(after.setting, ended, play.state.here).threat
    if settled != play.site.threat:
        play.note(ThreatChanged(play.site.threat - settled, play.site.threat, "dm", "a reroll"))
    return _run(play, command, {})


def _run(play: Play, first: Beat | c.MapMove, answers: dict[str, Typed]) -> Outcome:
    """Settle beat after beat, until the command is done or an answer is missing."""
    beat: Beat | c.MapMove | None = first
    begun = False
    while beat is not None:
        setting, before, settled = play.setting, pack(play.state), len(play.events)
        play.table = PlayTable(play.state.cup, answers)
        play.reason = beat.reason if isinstance(beat, c.Bookkeeping) else ""
        if play.state.fight:
            encounters.notice(play.state.fight, beat)
        try:
            rest = handler_for(type(beat))(play, beat)
        except Unanswered as stop:
            assert not isinstance(beat, c.MapMove), "Map commands ask no questions."
            pending = Pending(beat, unpack(before), stop.asked, answers, tuple(play.events[settled:]))
            return Game(setting, play.state, pending), play.events[:settled]
        except Refused as refusal:
            if not begun:
                raise
            # The dice that have been rolled stand, even where they spoil the orders that waited on them.
            play.state, play.events = unpack(before), play.events[:settled]
            play.use(setting)
            play.note(Noted(f"The orders no longer work, so give new ones. {refusal}"))
            play.alert("result")
            break
        play.reason = ""
        if not isinstance(beat, c.ChangePatrol):
            days.follow_the_sun(play)
            play.ground.look()
            rooms.take_in(play)
            patrols.look_out(play)
        beat, answers, begun = rest, {}, True
    return Game(play.setting, play.state), play.events
