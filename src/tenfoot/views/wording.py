"""Small pieces of wording that the views share."""

from collections.abc import Sequence

from tenfoot.chance.questions import DM, CheckRoll, Roller, Throw
from tenfoot.model.base import chance_text, skill_name, with_article
from tenfoot.model.events import RestDue
from tenfoot.model.location import Words
from tenfoot.model.state import Light, Patrol, Pile, Side
from tenfoot.model.units import whole
from tenfoot.rules.threat import hits_text

_IRREGULAR = {
    "man": "men",
    "wolf": "wolves",
    "elf": "elves",
    "dwarf": "dwarves",
    "thief": "thieves",
    "dead": "dead",
    "folk": "folk",
    "fish": "fish",
    "sheep": "sheep",
    "drow": "drow",
    "mouse": "mice",
    "child": "children",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def closed(text: str) -> str:
    """With a full stop, unless it has its own ending."""
    return f"{text}." if text[-1:].isalnum() or text.endswith(")") else text


def joined(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def plural(word: str) -> str:
    if " of " in word:
        head, rest = word.split(" of ", 1)
        return f"{plural(head)} of {rest}"
    for one, many in _IRREGULAR.items():
        if word.lower().endswith(one) and not word.lower().endswith(("human", "shaman", "caiman")):
            return word[: 1 - len(one)] + many[1:]
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    if word.endswith(("ss", "us", "x", "ch", "sh")):
        return f"{word}es"
    return word if word.endswith("s") else f"{word}s"


def counted(number: int, word: str) -> str:
    return f"{number} {word if number == 1 else plural(word)}"


def percent(chance: float) -> str:
    """`9.6%`, `54%`. Only what is impossible or certain reads as 0% or 100%."""
    if chance <= 1e-14 or chance >= 1:
        return f"{round(chance):.0%}"
    if chance < 0.001:
        return "under 0.1%"
    if chance > 0.999:
        return "over 99.9%"
    return f"{chance:.0%}" if 0.0995 <= chance < 0.99 else f"{chance:.1%}"


def distance(feet: float, words: Words) -> str:
    """Whole feet, or tenths of a larger unit, rounded down. Less than a tenth is given in feet."""
    if words.feet_per_unit == 1:
        return f"{whole(feet):,} {words.distance}"
    units = whole(10 * feet / words.feet_per_unit) / 10
    if not units and whole(feet):
        return f"{whole(feet):,} ft"
    return f"{units:g} {words.distance.removesuffix('s') if units == 1 else words.distance}"


def days_of(count: int, a_day: int) -> str:
    """How long a supply that is used by the day will last."""
    if count >= a_day:
        return f"enough for {counted(count // a_day, 'day')}"
    return "not enough for a day" if count else "none left"


def round_name(number: int, word: str) -> str:
    """`Minute 14`."""
    return f"{sentence(word)} {number}"


def check_name(check: CheckRoll) -> str:
    """`Group Stealth`. It is all that players are told."""
    return f"{'Group ' if check.group else ''}{skill_name(check.skill)}"


def check_for(check: CheckRoll) -> str:
    """`Perception for noticing the pit`, for the DM."""
    is_plain = check.group or (check.secret and check.dc is None)
    return check_name(check) + (f" for {check.about}" if check.about and not is_plain else "")


def how_far(patrol: Patrol, words: Words) -> str:
    return distance(patrol.feet, words) if patrol.feet else "here"


def creatures(patrol: Patrol) -> str:
    """`4 orcs`."""
    kind = patrol.kind
    return f"{patrol.count} {kind.creature if patrol.count == 1 else kind.plural or plural(kind.creature)}"


def spelled_out(patrol: Patrol) -> str:
    """`four orcs`, `an orc`."""
    if patrol.count == 1:
        return with_article(patrol.kind.creature)
    number, them = creatures(patrol).split(" ", 1)
    return f"{_NUMBERS[patrol.count] if patrol.count < len(_NUMBERS) else number} {them}"


def within(name: str) -> str:
    """`A low chamber` in the middle of a sentence is `a low chamber`. A proper name is left alone."""
    article, _, rest = name.partition(" ")
    return f"{article.lower()} {rest}" if article in ("A", "An", "The") and rest[:1].islower() else name


def light_name(light: Light, holder: str | None = None) -> str:
    holder = holder or light.holder
    return f"{holder}’s {light.label}" if holder else f"the dropped {light.label}"


def verdict(pile: Pile) -> str:
    """`Two sixes`, or the faces of a roll that counts no hits."""
    if pile.hits_on is None:
        return f"Rolled {' + '.join(map(str, pile.faces))}"
    return sentence(hits_text(pile.hits, pile.hits_on))


def faces_text(faces: Sequence[int], most: int = 40) -> str:
    return " ".join(map(str, faces[:most])) + (" …" if len(faces) > most else "")


def roller_name(name: str) -> str:
    return "the foes" if name == DM else name


def edge(roller: Roller) -> str:
    """Why they roll as they do: `advantage: Wren’s Expertise`, `armour cancels on watch`."""
    helped, hindered = joined(roller.advantage), joined(roller.disadvantage)
    if helped and hindered:
        why = f"{hindered} cancels advantage from {helped}"
    else:
        why = f"advantage: {helped}" if helped else f"disadvantage: {hindered}" if hindered else ""
    return "; ".join(filter(None, (*roller.notes, why)))


def dice_name(dice: int, sides: int) -> str:
    return f"{dice if dice > 1 else ''}d{sides}"


def die_text(roller: Roller) -> str:
    """`d20+2`, or `d6, for 2 in 6`."""
    if roller.chance is not None:
        return f"d{roller.sides}, for {chance_text(roller.chance, roller.sides)}"
    return dice_name(roller.dice, roller.sides) + (
        f"{roller.bonus:+}" if roller.bonus or roller.sides == Roller(DM).sides else ""
    )


def rest_text(due: RestDue, words: Words) -> str:
    whose = f" for {joined(due.who)}" if due.who else ""
    if due.when == "overdue":
        return f"Rest is overdue{whose}" + (f": {due.or_else}." if due.or_else else ".")
    return f"Rest is due {'next' if due.when == 'next' else 'this'} {words.round}{whose}."


def surprise_text(surprised: Sequence[Side]) -> str:
    if len(surprised) == 1:
        return "The party is surprised." if "party" in surprised else "They are surprised."
    return "Both sides are surprised." if surprised else "Nobody is surprised."


def throw_text(roll: Throw) -> str:
    """`Odo 19 (4 or 17, +2; advantage: Wren’s Expertise)`, or `Odo 3 (2 in 6)`."""
    roller = roll.roller
    faces = (" or " if roller.dice == 1 else ", ").join(map(str, roll.faces))
    if roller.chance is not None:
        dice = f"{faces}, " * (len(roll.faces) > 1) + chance_text(roller.chance, roller.sides)
    else:
        dice = f"{faces}, {roller.bonus:+}" if faces and die_text(roller) != f"d{roller.sides}" else ""
    evidence = "; ".join(filter(None, (dice, edge(roller))))
    total = "fails" if roll.total is None else roll.total
    return f"{roller_name(roller.name)} {total}" + (f" ({evidence})" if evidence else "")
