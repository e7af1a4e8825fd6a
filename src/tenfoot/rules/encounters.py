"""Meeting a patrol: talking, hiding and fighting. Hit points and attacks stay with the table."""

from collections.abc import Iterable

from tenfoot.chance.questions import DM, CheckRoll, Roller
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import skill_key
from tenfoot.model.events import FightChanged, HelpOffered, Overruled
from tenfoot.model.orders import Do
from tenfoot.model.state import Fight, Patrol
from tenfoot.model.tables import WANDERING
from tenfoot.model.units import COMBAT_ROUND, SLACK
from tenfoot.rules import checks, clock, jobs, occupants, patrols, tasks
from tenfoot.rules.play import Play
from tenfoot.rules.threat import change_threat, move_threat, roll_table

_DEEDS = (
    commands.FightDown,
    commands.Check,
    commands.Roll,
    commands.Talk,
    commands.MeetHazard,
    commands.Light,
    commands.TendLight,
    commands.Timer,
    commands.Take,
)


def add_patrol(play: Play, command: commands.AddPatrol) -> None:
    group, before = play.group(command.group), len(play.site.patrols)
    room = play.state.groups[group].place
    if command.kind and command.number is None and room in play.layout.rooms:
        occupants.meet(play, group, room, command.kind)
    if len(play.site.patrols) > before:
        return
    if command == commands.AddPatrol() and WANDERING in play.location.tables and not play.site.help_from:
        roll_table(play, commands.RollTable(WANDERING))
    else:
        patrols.add(play, command)


def talk(play: Play, command: commands.Talk) -> None:
    patrol, skill, convinced = patrols.find(play, command.patrol), skill_key(command.skill), command.convinced
    patrols.reveal(play, patrol)
    if convinced is None:
        best = max(
            play.in_group(patrols.group_met(play, patrol)),
            key=lambda character: character.bonus(skill, play.rules),
        )
        speaker = play.character(command.who) if command.who else best
        dc = patrol.kind.talk_dc if command.dc is None else command.dc
        convinced = checks.anyone(play, [speaker], skill, dc, "talking") is not None
    if convinced:
        patrols.remove(play, patrol, "convinced")
        if not play.state.fight:
            _cool(play)
    else:
        patrol.hostile = True
        patrols.report(play, "attacks", patrol)


def hide(play: Play, command: commands.Hide) -> None:
    play.refuse_in_a_fight()
    patrol = patrols.find(play, command.patrol)
    hiders = play.in_group(play.group(command.group) if command.group else patrols.group_met(play, patrol))
    dc = patrol.kind.hide_dc if command.dc is None else command.dc
    question = checks.group_roll(play, checks.counted(play, hiders) or hiders, "stealth", dc, "hiding")
    if checks.make(play, question).passed:
        patrols.remove(play, patrol, "passes")
        _cool(play)
    else:
        patrol.hostile = True
        patrols.report(play, "finds", patrol)


def _cool(play: Play) -> None:
    move_threat(
        play,
        play.site.threat - play.rules.cooling.after_encounter,
        "cooling",
        "an encounter ended (house rule)",
    )


def start_fight(play: Play, command: commands.FightStart) -> None:
    if play.state.fight:
        raise Refused("A fight is on already. End it before you start another.")
    alone = command.no_patrol or (command.patrol is None and not play.site.patrols)
    patrol = None if alone else patrols.find(play, command.patrol)
    fight = play.state.fight = Fight(patrol.id if patrol else None)
    play.note(FightChanged("starts"))
    if patrol:
        patrol.hostile, patrol.fleeing = True, False
        patrols.reveal(play, patrol)
    fighters = play.in_group(patrols.group_met(play, patrol)) if patrol else play.party
    jobs.break_off_rests(play, {character.name for character in fighters})
    foes = Roller(DM, patrol.kind.initiative if patrol else 0)
    rollers = (*(checks.roller(play, character, "initiative") for character in fighters), foes)
    rolls = checks.make(play, CheckRoll("initiative", rollers, None)).rolls
    fight.initiative = _highest_first({roll.roller.name: roll.total or 0 for roll in rolls})
    change_threat(play, play.location.fight.threat_at_start, "fight", "a fight broke out")


def _highest_first(initiative: dict[str, int]) -> dict[str, int]:
    return dict(sorted(initiative.items(), key=lambda pair: -pair[1]))


def _fight(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refused("No fight is on. Start one first.")
    return play.state.fight


def _foes(play: Play) -> Patrol | None:
    number = _fight(play).patrol
    return None if number is None else patrols.find(play, number)


def plan_round(play: Play, orders: Iterable[Do]) -> list[tasks.Work]:
    """The tasks of one combat round, each with its target settled."""
    work, seconds = tasks.read(play, orders), dict.fromkeys(play.state.members, 0)
    for each in work:
        seconds[each.who.name] += each.task.seconds
        if seconds[each.who.name] > COMBAT_ROUND:
            raise Refused(
                f"{each.who.name} needs {seconds[each.who.name]} seconds but a combat round has "
                f"{COMBAT_ROUND}. Give them one short task."
            )
        stands = play.state.groups[play.state.members[each.who.name].group]
        tasks.aim(play, each, stands, stands)
    return work


def fight_round(play: Play, command: commands.FightRound) -> None:
    fight, work = _fight(play), plan_round(play, command.do)
    _refuse_too_many(play, command.down)
    fight.rounds, fight.under_way = fight.rounds + 1, False
    play.note(FightChanged("round", fight.rounds, quiet=command.quiet))
    # What can be refused goes first, so that nobody rolls for a round that cannot be played.
    for each in sorted(work, key=lambda each: not each.early):
        tasks.do_now(play, each)
    if command.down:
        _fell(play, command.down)
    if not command.quiet:
        change_threat(play, play.location.fight.threat_per_round, "fight", "the noise of the fight")
    clock.pass_time(play, COMBAT_ROUND)


def notice(fight: Fight, command: object) -> None:
    """A deed shows that the next combat round has begun. The DM's notes and settings do not."""
    if isinstance(command, commands.ChangePatrol):
        fight.under_way |= command.count is not None or bool(command.fleeing)
    else:
        fight.under_way |= isinstance(command, _DEEDS)


def down(play: Play, command: commands.FightDown) -> None:
    _fell(play, command.down)


def _refuse_too_many(play: Play, fallen: int) -> None:
    if patrol := _foes(play):
        standing = sum(each.count for each in (patrol, *occupants.allies(play, patrol)))
        if fallen > standing:
            whose = "the room" if patrol.room else "the patrol"
            raise Refused(f"{fallen} cannot fall: {whose} has {standing} left standing.")


def _fell(play: Play, fallen: int) -> None:
    fight, patrol = _fight(play), _foes(play)
    _refuse_too_many(play, fallen)
    fight.fallen += fallen
    play.note(FightChanged("down", fight.rounds, fallen))
    if patrol is None:
        return
    # When one kind in a room has fallen, the fight goes on with the next.
    for ally in occupants.allies(play, patrol):
        if fallen <= patrol.count:
            break
        fallen -= patrol.count
        _thin(play, patrol, patrol.count)
        patrols.remove(play, patrol, "gone")
        patrol, fight.patrol, ally.hostile = ally, ally.id, True
        patrols.reveal(play, ally)
    _thin(play, patrol, fallen)


def _thin(play: Play, patrol: Patrol, fallen: int) -> None:
    patrol.count -= fallen
    patrol.fallen += fallen
    flees_at = patrol.kind.flees_at
    if not patrol.count:
        if patrol.fleeing:
            patrol.fleeing, play.site.help_from = False, None
    elif (
        flees_at and not patrol.fleeing and patrol.fallen + SLACK >= flees_at * (patrol.count + patrol.fallen)
    ):
        patrol.fleeing = True
        patrols.report(play, "flees", patrol)
        if patrol.key in play.location.patrols:
            play.site.help_from = patrol.key
            play.note(HelpOffered(patrol.key))


def set_initiative(play: Play, command: commands.SetInitiative) -> None:
    fight, who = _fight(play), play.roller_name(command.who)
    fight.initiative = _highest_first(fight.initiative | {who: command.total})
    play.note(
        Overruled(f"initiative for {'the foes' if who == DM else who}", str(command.total), public=True)
    )


def end_fight(play: Play, command: commands.FightEnd) -> None:
    fight, described = _fight(play), command.quiet or bool(command.do)
    if command.fought is False and described:
        raise Refused("A round that was not fought cannot be quiet, or have tasks. Say one or the other.")
    if command.fought or (command.fought is None and (fight.under_way or described)):
        fight_round(play, commands.FightRound(command.quiet, do=command.do))
    patrol = _foes(play)
    play.note(FightChanged("ends", fight.rounds, fight.fallen))
    if patrol and not (command.keep and patrol.count):
        patrols.remove(play, patrol, "gone")
    play.state.fight = None
    change_threat(play, play.location.fight.threat_at_end, "fight", "the fight ended")
    _cool(play)
