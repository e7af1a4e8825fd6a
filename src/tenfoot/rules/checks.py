"""d20 checks: who rolls, with what edge, and why."""

from collections.abc import Sequence

from tenfoot.chance.notation import parse
from tenfoot.chance.questions import DM, Checked, CheckRoll, DiceRoll, Roller
from tenfoot.errors import Refused
from tenfoot.model import commands
from tenfoot.model.base import Pace, Sense, skill_key
from tenfoot.model.events import CheckMade, DiceRolled, Overruled
from tenfoot.model.party import Character
from tenfoot.rules.play import Play, is_all, refuse_blank
from tenfoot.rules.seeing import penalties, sight_of

Reasons = tuple[str, ...]

_WATCH_HELPS = ("perception", "initiative")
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
    bonus += character.bonus(skill, play.rules)
    notes: Reasons = ("Expertise",) if skill in character.expertise else ()
    if skill in character.advantage:
        advantage += ("their sheet",)
    if skill in character.disadvantage:
        disadvantage += ("armour" if skill == "stealth" else "their sheet",)
    if skill in _WATCH_HELPS and play.state.members[character.name].role == "watch":
        advantage += ("on watch",)
    if by == "sight" or by == "touch":
        level = sight_of(play, character).level
        cost, light = penalties(play, level), _LIGHT_WORDS[level]
        edge, change = (cost.sight, cost.sight_bonus) if by == "sight" else (cost.touch, cost.touch_bonus)
        if edge == "fails":
            return Roller(character.name, bonus, notes=(f"cannot see in {light}",), fails=True)
        if by == "touch" or skill == "perception":
            bonus += change
            notes += (f"{change:+} in {light}",) if change else ()
            disadvantage += (light,) if edge == "disadvantage" else ()
    return Roller(character.name, bonus, advantage, disadvantage, notes)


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
    expert = next((character.name for character in characters if skill in character.expertise), None)
    led = (*advantage, f"{expert}’s Expertise") if expert else advantage
    rollers = tuple(
        [
            roller(play, each, skill, by, advantage if skill in each.expertise else led, disadvantage, bonus)
            for each in characters
        ]
    )
    return CheckRoll(skill, rollers, dc, half_or_more(len(rollers)), True, about, secret)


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
    dc: int,
    about: str,
    by: Sense | None = None,
    disadvantage: Reasons = (),
    unasked: bool = False,
) -> str | None:
    """Each rolls, and one success is enough. Returns who made it. An `unasked` check is secret too."""
    rollers = tuple(roller(play, each, skill, by, disadvantage=disadvantage) for each in characters)
    outcome = make(play, CheckRoll(skill, rollers, dc, about=about, secret=unasked, unasked=unasked))
    return next((roll.roller.name for roll in outcome.rolls if roll.meets(dc)), None)


def call_for(play: Play, command: commands.Check) -> None:
    refuse_blank(command.skill, "skill")
    skill = skill_key(command.skill)
    characters = play.characters(command.who)
    if command.group and any(map(is_all, command.who)):
        characters = counted(play, characters)
    if not characters:
        raise Refused("Nobody is left to make that check. Name who rolls.")
    if command.group and command.dc is None:
        raise Refused("A group check needs a DC to pass or fail. Give one.")
    by = command.by or ("sight" if skill == "perception" else None)
    call = ("the DM’s call",)
    edges = (call if command.advantage else (), call if command.disadvantage else (), command.bonus)
    if command.group:
        make(play, group_roll(play, characters, skill, command.dc, "", by, *edges, command.secret))
    else:
        rollers = tuple(roller(play, each, skill, by, *edges) for each in characters)
        make(play, CheckRoll(skill, rollers, command.dc, secret=command.secret))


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
