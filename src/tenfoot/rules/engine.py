"""`decide(game, command)`: the game after a command, and what happened. The game passed in is not changed."""

from collections.abc import Callable
from typing import TypeVar, cast

from tenfoot.chance.table import Cup, PlayTable, Typed, Unanswered
from tenfoot.errors import Refused
from tenfoot.model import commands as c
from tenfoot.model.base import slug
from tenfoot.model.events import CheckMade, DiceRolled, Logged, Noted, PileRolled, Rerolled, ThreatChanged
from tenfoot.model.game import Beat, Game, Pending, Running, Stepping
from tenfoot.model.house_rules import Patch, rules_in_force
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.model.problems import location_problems, party_problems, refuse_first, within_limits
from tenfoot.model.state import MAIN_GROUP, Group, Member, Setting, State
from tenfoot.rules import (
    checks,
    clock,
    encounters,
    hazards,
    jobs,
    lights,
    party,
    patrols,
    rounds,
    sites,
    threat,
)
from tenfoot.rules.answers import read_answer, wanted
from tenfoot.rules.play import Play, pack, unpack

Outcome = tuple[Game, list[Logged]]

B = TypeVar("B", bound=Beat | c.MapMove)
Handler = Callable[[Play, B], Beat | None]
"""A rule that carries out one kind of beat, and returns what is left to do."""


def _on(kind: type[B], handler: Handler[B]) -> tuple[type, Handler[Beat | c.MapMove]]:
    """Pair a kind with its rule, so that mypy rejects a rule written for another kind."""
    return kind, cast(Handler[Beat | c.MapMove], handler)


HANDLERS = dict(
    [
        _on(c.Threat, rounds.threat_step),
        _on(Stepping, rounds.step_on),
        _on(c.Turn, rounds.turn),
        _on(c.Continue, rounds.start_run),
        _on(Running, rounds.run_on),
        _on(c.StopTask, jobs.stop),
        _on(c.Check, checks.call_for),
        _on(c.Roll, checks.roll_dice),
        _on(c.SetDice, checks.set_dice),
        _on(c.SetThreat, threat.set_threat),
        _on(c.Skip, rounds.skip),
        _on(c.SetTime, clock.set_time),
        _on(c.Timer, clock.start_timer),
        _on(c.Alarm, clock.set_alarm),
        _on(c.EndTimer, clock.end_timer),
        _on(c.Light, lights.light),
        _on(c.TendLight, lights.tend),
        _on(c.SetLightTime, lights.correct),
        _on(c.SetSight, lights.set_sight),
        _on(c.SetPlaceLight, lights.set_place_light),
        _on(c.SetTorchTime, lights.set_torch_time),
        _on(c.SetSupply, lights.set_supply),
        _on(c.AddHazard, hazards.add),
        _on(c.MeetHazard, hazards.meet_now),
        _on(c.SetHazard, hazards.overrule),
        _on(c.AddPatrol, patrols.add),
        _on(c.ChangePatrol, patrols.change),
        _on(c.DismissPatrol, patrols.dismiss),
        _on(c.Talk, encounters.talk),
        _on(c.Hide, encounters.hide),
        _on(c.FightStart, encounters.start_fight),
        _on(c.FightRound, encounters.fight_round),
        _on(c.FightDown, encounters.down),
        _on(c.SetInitiative, encounters.set_initiative),
        _on(c.FightEnd, encounters.end_fight),
        _on(c.Join, party.join),
        _on(c.Leave, party.leave),
        _on(c.EditCharacter, party.edit),
        _on(c.ReviseParty, party.revise),
        _on(c.MarchingOrder, party.set_order),
        _on(c.LeaveOut, party.leave_out),
        _on(c.Split, party.split),
        _on(c.Rejoin, party.rejoin),
        _on(c.Enter, sites.enter),
        _on(c.Revise, sites.revise),
        _on(c.AddGoal, sites.add_goal),
        _on(c.ChangeGoal, sites.change_goal),
        _on(c.SetSafe, sites.set_safe),
        _on(c.SetShow, sites.set_show),
        _on(c.SetPaths, sites.set_paths),
        _on(c.SetRules, sites.set_rules),
        _on(c.SetLever, sites.set_lever),
        _on(c.Note, sites.note),
    ]
)


def handler_for(kind: type) -> Handler[Beat | c.MapMove]:
    if kind in HANDLERS:
        return HANDLERS[kind]
    from tenfoot.rules.maps import marking

    return marking.HANDLERS[kind]


def begin(
    location: Location,
    characters: Party,
    seed: int = 0,
    start_threat: int | None = None,
    real_dice: bool = False,
    house: Patch | None = None,
    on_map: c.UseMap | None = None,
) -> Outcome:
    """A new game at second 0, with nothing lit and nothing rolled."""
    location, characters = within_limits(location), within_limits(characters)
    refuse_first(location_problems(location))
    refuse_first(party_problems(characters))
    threat.refuse_out_of_range(start_threat)
    key, sheets = slug(location.name), tuple(map(party.tidied, characters.characters))
    setting = Setting(sheets, {key: location}, house or {}, rules_in_force(location.rules, house or {}))
    state = State(
        Cup(seed, real_dice=real_dice),
        key,
        {key: sites.fresh_site(location)},
        {sheet.name: Member() for sheet in sheets},
        {MAIN_GROUP: Group()},
        midnight=-location.starts_at,
        supplies={slug(supply): count for supply, count in characters.supplies.items()},
    )
    play = Play(setting, state)
    sites.arrive(play, location.threat.start if start_threat is None else start_threat)
    if on_map:
        _run(play, on_map, {})
    state.alerts = []
    return Game(play.setting, state), play.events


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


def _while_waiting(game: Game, pending: Pending, command: c.Move | c.MapMove) -> Outcome:
    """Bookkeeping slips in ahead of the waiting beat, which then runs again."""
    if isinstance(pending.beat, c.FightStart) and isinstance(
        command, c.FightRound | c.FightDown | c.FightEnd
    ):
        # Initiative that the table never typed in must not hold the fight up.
        begun, events = decide(game, c.Answer(auto=True))
        fought, more = decide(begun, command)
        return fought, events + more
    unsettled = (
        isinstance(command, c.SetThreat) and game.site.threat != pending.before.sites[game.state.here].threat
    )
    if unsettled or not isinstance(command, c.Bookkeeping):
        raise Refused(f"A roll is awaited, so answer it first, or undo. {wanted(pending.asked)}")
    aside, events = _run(Play(game.setting, unpack(pack(pending.before))), command, {})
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
    settled = (after.pending.before if after.pending else after.state).sites[play.state.here].threat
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
            patrols.look_out(play)
        beat, answers, begun = rest, {}, True
    return Game(play.setting, play.state), play.events
