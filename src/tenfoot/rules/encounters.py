"""Meeting a patrol: talking, hiding and fighting. Hit points and attacks stay with the table."""

from collections.abc import Iterable, Sequence

from tenfoot.chance.questions import DM, FOR_THE_PARTY, CheckRoll, DiceRoll, Roller, Ruling
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import skill_key
from tenfoot.model.events import FightChanged, HelpOffered, MoraleChecked, Overruled, PatrolChange
from tenfoot.model.orders import Do
from tenfoot.model.party import Character
from tenfoot.model.state import MAIN_GROUP, Fight, Patrol
from tenfoot.model.tables import WANDERING
from tenfoot.model.units import SLACK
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


def _with_company(play: Play, patrol: Patrol) -> list[Patrol]:
    """It, and the other occupants of its room who are on the table."""
    company = (it for it in play.site.patrols if patrol.room and it.room == patrol.room and it is not patrol)
    return [patrol, *(it for it in company if it.count and not it.fleeing)]


def _faced(play: Play, command: commands.Talk | commands.Hide) -> list[Patrol]:
    """The one that is named, or else the nearest and any with it who are not at peace."""
    first, *rest = _with_company(play, patrols.find(play, command.patrol))
    together = command.patrol is None or command.with_company
    return [first, *(it for it in rest if together and (it.hostile or not it.calm))]


def _get_past(
    play: Play, faced: list[Patrol], passed: bool, gone: PatrolChange, roused: PatrolChange
) -> None:
    """They all leave the party be, or all turn on it."""
    for patrol in faced:
        if passed:
            patrols.remove(play, patrol, gone)
        else:
            patrol.hostile = True
            patrols.report(play, roused, patrol)


def talk(play: Play, command: commands.Talk) -> None:
    faced = _faced(play, command)
    for patrol in faced:
        patrols.reveal(play, patrol)
    convinced = _convinces(play, faced, command) if command.convinced is None else command.convinced
    _get_past(play, faced, convinced, "convinced", "attacks")
    if convinced and not play.state.fight:
        _cool(play)


def _convinces(play: Play, faced: list[Patrol], command: commands.Talk) -> bool:
    dc = checks.dc_for(play, max(patrol.kind.talk_dc for patrol in faced), command.dc)
    if not (
        skill := play.rules.checks.talk
        if command.skill == commands.Talk().skill
        else skill_key(command.skill)
    ):
        reaction = f"Their reaction: {faced[0].reaction} " * bool(faced[0].reaction)
        return play.table.ruling(Ruling(f"{reaction}Do they let the party be?", ("yes", "no"))) == "yes"
    talkers = play.in_group(patrols.group_met(play, faced[0]))
    speaker = (
        play.character(command.who)
        if command.who
        else max(talkers, key=lambda it: it.knack(skill, play.rules))
    )
    checks.refuse_unknown(play, skill, [speaker])
    return checks.anyone(play, [speaker], skill, dc, "talking") is not None


def hide(play: Play, command: commands.Hide) -> None:
    play.refuse_in_a_fight()
    faced = _faced(play, command)
    hiders = play.in_group(play.group(command.group) if command.group else patrols.group_met(play, faced[0]))
    dc = checks.dc_for(play, max(patrol.kind.hide_dc for patrol in faced), command.dc)
    question = checks.group_roll(
        play, checks.counted(play, hiders) or hiders, play.rules.checks.sneak, dc, "hiding"
    )
    passed = checks.make(play, question).passed
    _get_past(play, faced, passed, "passes", "finds")
    if passed:
        _cool(play)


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
    met = _with_company(play, patrol) if patrol else []
    met = [it for it in met if it is patrol or it.hostile or it.kind.attitude != "friendly"]
    play.state.fight = Fight(patrol.id if patrol else None, allies=[it.id for it in met[1:]])
    play.note(
        FightChanged("starts", who=play.names_if_split(group) if (group := group_fighting(play)) else ())
    )
    for each in met:
        each.hostile, each.fleeing = True, False
        patrols.reveal(play, each)
    jobs.break_off_rests(play, {character.name for character in _fighters(play)})
    _roll_initiative(play)
    change_threat(play, play.location.fight.threat_at_start, "fight", "a fight broke out")


def group_fighting(play: Play) -> str | None:
    """None with no fight, or with foes of the DM's own, whom everyone fights."""
    return patrols.group_met(play, them[0]) if play.state.fight and (them := foes(play)) else None


def _fighters(play: Play) -> Sequence[Character]:
    return play.in_group(group) if (group := group_fighting(play)) else play.party


def _roll_initiative(play: Play) -> None:
    """The first in line rolls for the party's side."""
    rules, fighters, them = play.rules.fights, _fighters(play), foes(play)
    if rules.side_die:
        rollers = [
            Roller(fighters[0].name, notes=(FOR_THE_PARTY,), sides=rules.side_die),
            Roller(DM, sides=rules.side_die),
        ]
    else:
        rollers = [checks.roller(play, character, rules.initiative) for character in fighters]
        bonus, usual = them[0].kind.initiative if them else 0, play.rules.checks
        rollers.append(Roller(DM, bonus, sides=usual.die, dice=usual.dice))
    rolls = checks.make(play, CheckRoll(rules.initiative, tuple(rollers), None)).rolls
    _fight(play).initiative = _highest_first({_side(play, it.roller.name): it.total or 0 for it in rolls})


def _side(play: Play, who: str) -> str:
    return MAIN_GROUP if play.rules.fights.side_die and who != DM else who


def _highest_first(initiative: dict[str, int]) -> dict[str, int]:
    return dict(sorted(initiative.items(), key=lambda pair: -pair[1]))


def _fight(play: Play) -> Fight:
    if play.state.fight is None:
        raise Refused("No fight is on. Start one first.")
    return play.state.fight


def foes(play: Play) -> list[Patrol]:
    """Those in the fight, with the one that it was begun against first."""
    fight, present = _fight(play), {patrol.id: patrol for patrol in play.site.patrols}
    return [
        present[number] for number in dict.fromkeys([fight.patrol or 0, *fight.allies]) if number in present
    ]


def plan_round(play: Play, orders: Iterable[Do]) -> list[tasks.Work]:
    """The tasks of one combat round, each with its target settled."""
    work, seconds = tasks.read(play, orders), dict.fromkeys(play.state.members, 0)
    for each in work:
        seconds[each.who.name] += each.task.seconds
        if seconds[each.who.name] > play.rules.fights.round:
            raise Refused(
                f"{each.who.name} needs {seconds[each.who.name]} seconds but a combat round has "
                f"{play.rules.fights.round}. Give them one short task."
            )
        stands = play.state.groups[play.state.members[each.who.name].group]
        tasks.aim(play, each, stands, stands)
    return work


def fight_round(play: Play, command: commands.FightRound) -> None:
    _play_round(play, command)
    them = foes(play)
    if play.rules.fights.side_die and (not them or any(it.count and not it.fleeing for it in them)):
        _roll_initiative(play)


def _play_round(play: Play, command: commands.FightRound) -> None:
    fight, work = _fight(play), plan_round(play, command.do)
    losses = _losses(play, command.down, command.patrol)
    fight.rounds, fight.under_way = fight.rounds + 1, False
    play.note(FightChanged("round", fight.rounds, quiet=command.quiet))
    # What can be refused goes first, so that nobody rolls for a round that cannot be played.
    for each in sorted(work, key=lambda each: not each.early):
        tasks.do_now(play, each)
    if command.down:
        _fell(play, losses, command.down)
    if not command.quiet:
        change_threat(play, play.location.fight.threat_per_round, "fight", "the noise of the fight")
    for patrol in foes(play):
        patrol.surprised = ()
    clock.pass_time(play, play.rules.fights.round)


def notice(fight: Fight, command: object) -> None:
    """A deed shows that the next combat round has begun. The DM's notes and settings do not."""
    if isinstance(command, commands.ChangePatrol):
        fight.under_way |= command.count is not None or bool(command.fleeing)
    else:
        fight.under_way |= isinstance(command, _DEEDS)


def down(play: Play, command: commands.FightDown) -> None:
    _fell(play, _losses(play, command.down, command.patrol), command.down)


def _losses(play: Play, fallen: int, number: int | None) -> list[tuple[Patrol, int]]:
    """Whose they are: that patrol's, or else each one's in turn."""
    them = foes(play)
    if number is not None and not (them := [patrol for patrol in them if patrol.id == number]):
        which = f"{play.location.words.patrol.capitalize()} {number}"
        raise Refused(f"{which} is not in this fight. Leave the number out, or see the status for it.")
    if them and fallen > (standing := sum(patrol.count for patrol in them)):
        whose = "the patrol has" if len(them) == 1 else "the foes have"
        raise Refused(f"{fallen} cannot fall: {whose} {standing} left standing.")
    losses = []
    for patrol in sorted(them, key=lambda patrol: patrol.fleeing):
        if lost := min(fallen, patrol.count):
            losses.append((patrol, lost))
            fallen -= lost
    return losses


def _fell(play: Play, losses: list[tuple[Patrol, int]], fallen: int) -> None:
    fight = _fight(play)
    fight.fallen += fallen
    play.note(FightChanged("down", fight.rounds, fallen))
    for patrol, lost in losses:
        patrol.count -= lost
        patrol.fallen += lost
        if not patrol.count:
            if patrol.fleeing:
                patrol.fleeing, play.site.help_from = False, None
        elif not patrol.fleeing and _breaks(play, patrol, lost):
            patrol.fleeing = True
            patrols.report(play, "flees", patrol)
            if patrol.key in play.location.patrols:
                play.site.help_from = patrol.key
                play.note(HelpOffered(patrol.key))


def _breaks(play: Play, patrol: Patrol, lost: int) -> bool:
    """By a roll at the first death and at half, in a game with morale. Else at its own share of losses."""
    rules, kind, size = play.rules.fights, patrol.kind, patrol.count + patrol.fallen
    if rules.morale is None:
        return bool(kind.flees_at and patrol.fallen + SLACK >= kind.flees_at * size)
    score = rules.morale if kind.morale_score is None else kind.morale_score
    for deaths in sorted({1, checks.half_or_more(size)}):
        if patrol.fallen - lost < deaths <= patrol.fallen:
            total = play.roll(DiceRoll(rules.morale_roll, "their morale", cuts=(score + 1,)))
            play.note(MoraleChecked(total, score))
            if total > score:
                return True
    return False


def set_initiative(play: Play, command: commands.SetInitiative) -> None:
    fight, who = _fight(play), command.who
    is_a_side = play.rules.fights.side_die and who.strip().casefold() == MAIN_GROUP.casefold()
    who = MAIN_GROUP if is_a_side else _side(play, play.roller_name(who))
    fight.initiative = _highest_first(fight.initiative | {who: command.total})
    play.note(
        Overruled(f"initiative for {'the foes' if who == DM else who}", str(command.total), public=True)
    )


def end_fight(play: Play, command: commands.FightEnd) -> None:
    fight, described = _fight(play), command.quiet or bool(command.do)
    if command.fought is False and described:
        raise Refused("A round that was not fought cannot be quiet, or have tasks. Say one or the other.")
    if command.fought or (command.fought is None and (fight.under_way or described)):
        _play_round(play, commands.FightRound(command.quiet, do=command.do))
    play.note(FightChanged("ends", fight.rounds, fight.fallen))
    for patrol in foes(play):
        if not (command.keep and patrol.count):
            patrols.remove(play, patrol, "gone")
    play.state.fight = None
    change_threat(play, play.location.fight.threat_at_end, "fight", "the fight ended")
    _cool(play)
