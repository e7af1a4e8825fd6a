"""Checks: who rolls, with which die and what edge, and why."""

from collections.abc import Sequence

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import DM, Checked, CheckRoll, DiceRoll, Roller
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import Pace, Sense, faces_in, skill_key, skill_name
from tenfoot.model.events import CheckMade, DiceRolled, Overruled
from tenfoot.model.party import Character
from tenfoot.rules.play import Play, is_all, refuse_blank
from tenfoot.rules.seeing import penalties, sight_of

Reasons = tuple[str, ...]

_LIGHT_WORDS = {"dim": "dim light", "dark": "darkness", "bright": "bright light"}


def half_or_more(size: int) -> int:
    """How many of a group must pass. Half is enough, so a tie passes."""
    return (size + 1) // 2


def hurry(play: Play, pace: Pace) -> Reasons:
    """The disadvantage that a pace puts on noticing a danger."""
    return ("hurried",) if pace == "hurried" and play.rules.movement.hurried_check == "disadvantage" else ()


def roller(
    play: Play,
    character: Character,
    skill: str,
    by: Sense | None = None,
    advantage: Reasons = (),
    disadvantage: Reasons = (),
    bonus: int = 0,
) -> Roller:
    rules, name = play.rules.checks, character.name
    notes: Reasons = ("Expertise",) if _is_expert(play, character, skill) else ()
    fails = False
    if skill in character.advantage:
        advantage += ("their sheet",)
    if skill in character.disadvantage:
        disadvantage += ("armour" if skill == rules.sneak else "their sheet",)
    if play.state.members[name].role == "watch" and skill in (rules.notice, play.rules.fights.initiative):
        advantage += ("on watch",)
    if by == "sight" or by == "touch":
        level = sight_of(play, character).level
        cost, light = penalties(play, level), _LIGHT_WORDS[level]
        edge, change = (cost.sight, cost.sight_bonus) if by == "sight" else (cost.touch, cost.touch_bonus)
        if edge == "fails":
            advantage, disadvantage, notes, fails = (), (), (f"cannot see in {light}",), True
        elif by == "touch" or skill == rules.notice:
            bonus += change
            notes += (f"{change:+} in {light}",) if change else ()
            disadvantage += (light,) if edge == "disadvantage" else ()
    if chance := character.chance(skill, play.rules):
        faces, sides = faces_in(chance)
        return Roller(
            name, 0, advantage, disadvantage, notes, fails, sides, min(max(faces + bonus, 0), sides)
        )
    bonus += character.bonus(skill, play.rules)
    return Roller(name, bonus, advantage, disadvantage, notes, fails, rules.die, None, rules.dice)


def _is_expert(play: Play, character: Character, skill: str) -> bool:
    return skill in character.expertise and not (
        play.rules.checks.abilities_only or play.rules.checks.chances
    )


def called(play: Play, skill: str) -> str:
    """What the table rolls for that skill."""
    return (play.rules.checks.abilities_only and play.rules.abilities.get(skill)) or skill


def group_roll(
    play: Play,
    characters: Sequence[Character],
    skill: str,
    dc: int | None,
    about: str,
    by: Sense | None = None,
    advantage: Reasons = (),
    disadvantage: Reasons = (),
    bonus: int = 0,
    secret: bool = False,
) -> CheckRoll:
    """One expert gives everyone else advantage, and gets none from it."""
    expert = next((each.name for each in characters if _is_expert(play, each, skill)), None)
    led = (*advantage, f"{expert}’s Expertise") if expert else advantage
    rollers = tuple(
        [
            roller(play, each, skill, by, advantage if skill in each.expertise else led, disadvantage, bonus)
            for each in characters
        ]
    )
    return CheckRoll(called(play, skill), rollers, dc, half_or_more(len(rollers)), True, about, secret)


def dc_for(play: Play, written: int, typed: int | None = None) -> int | None:
    """A dungeon's DC in this game's terms, unless the DM has `typed` one."""
    refuse_a_dc(play, typed)
    return play.rules.checks.dc(written) if typed is None else typed


def refuse_a_dc(play: Play, dc: int | None) -> None:
    if dc is not None and play.rules.checks.chances:
        raise Refused(
            f"{play.location.game_name} has no DCs: each check has its own chance. Leave the DC out, "
            "or give the check a bonus."
        )


def refuse_unknown(play: Play, skill: str, characters: Sequence[Character]) -> None:
    """In a game of chances, there is no check that has none."""
    chances = play.rules.checks.chances
    if chances and skill not in chances and not all(skill in each.chances for each in characters):
        raise Refused(
            f"{play.location.game_name} has no {skill_name(skill)[:60]} check. Choose from: "
            f"{', '.join(chances)}. For any other, put a chance on the sheet, or roll plain dice."
        )


def counted(play: Play, characters: Sequence[Character]) -> list[Character]:
    """Those whom the DM has not left out of group checks."""
    return [character for character in characters if not play.state.members[character.name].left_out]


def make(play: Play, question: CheckRoll) -> Checked:
    outcome = play.table.check(question)
    play.note(CheckMade(question, outcome))
    return outcome


def anyone(
    play: Play,
    characters: Sequence[Character],
    skill: str,
    dc: int | None,
    about: str,
    by: Sense | None = None,
    disadvantage: Reasons = (),
    unasked: bool = False,
) -> str | None:
    """Each rolls, and one success is enough. Returns who made it. An `unasked` check is secret too."""
    rollers = tuple(roller(play, each, skill, by, disadvantage=disadvantage) for each in characters)
    outcome = make(
        play, CheckRoll(called(play, skill), rollers, dc, about=about, secret=unasked, unasked=unasked)
    )
    return next((roll.roller.name for roll in outcome.rolls if roll.meets(dc)), None)


def notices(
    play: Play,
    characters: Sequence[Character],
    dc: int,
    about: str,
    by: Sense,
    haste: Reasons = (),
    unasked: bool = False,
) -> str | None:
    """Who notices something in passing. In some games nobody can."""
    skill = play.rules.checks.notice
    return skill and anyone(play, characters, skill, dc_for(play, dc), about, by, haste, unasked)


def call_for(play: Play, command: commands.Check) -> None:
    refuse_blank(command.skill, "skill")
    skill = play.rules.checks.skill(skill_key(command.skill))
    characters = play.characters(command.who)
    if command.group and any(map(is_all, command.who)):
        characters = counted(play, characters)
    if not characters:
        raise Refused("Nobody is left to make that check. Name who rolls.")
    refuse_a_dc(play, command.dc)
    refuse_unknown(play, skill, characters)
    if command.group and command.dc is None and not play.rules.checks.chances:
        raise Refused("A group check needs a DC to pass or fail. Give one.")
    by = command.by or ("sight" if skill == play.rules.checks.notice else None)
    call = ("the DM’s call",)
    edges = (call if command.advantage else (), call if command.disadvantage else (), command.bonus)
    if command.group:
        make(play, group_roll(play, characters, skill, command.dc, "", by, *edges, command.secret))
    else:
        rollers = tuple(roller(play, each, skill, by, *edges) for each in characters)
        make(play, CheckRoll(called(play, skill), rollers, command.dc, secret=command.secret))


def roll_dice(play: Play, command: commands.Roll) -> None:
    parse(command.dice)
    who = play.roller_name(command.who or DM)
    public = command.public or who != DM
    # Keyed apart, so that a roll behind the screen never shifts the dice that players see.
    rolled = play.table.roll(
        DiceRoll(command.dice, command.about or ("a roll" if public else "a secret roll"), who)
    )
    play.note(DiceRolled(who, command.about, command.dice, rolled, public))


def set_dice(play: Play, command: commands.SetDice) -> None:
    cup, real = play.state.cup, command.dice == "table"
    if is_all(command.who):
        who, cup.real_dice, cup.real_dice_for = "everyone", real, {}
    else:
        who = play.roller_name(command.who)
        cup.real_dice_for[who] = real
    play.note(Overruled(f"dice for {who}", "real" if real else "automatic"))
