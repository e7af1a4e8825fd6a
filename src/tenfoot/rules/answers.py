"""Real dice as people type them, checked against the question that they answer."""

import re

from tenfoot.chance.notation import as_faces, parse
from tenfoot.chance.questions import CheckRoll, DiceRoll, PoolRoll, Rolled, Roller, Ruling
from tenfoot.chance.table import Asked, Typed
from tenfoot.errors import Refused
from tenfoot.model.base import skill_name
from tenfoot.model.commands import Answer

LOWEST_TOTAL, HIGHEST_TOTAL = -50, 99


def read_answer(asked: Asked, answer: Answer) -> dict[str, Typed]:
    """What goes in which of the question's slots."""
    question, slot = asked.question, next(iter(asked.owed.values()))
    if isinstance(question, Ruling):
        return {slot: _word(question, answer)}
    if isinstance(question, CheckRoll):
        typed = _totals(asked, question, answer)
    elif answer.totals or answer.word or not (answer.faces or answer.hits is not None or answer.auto):
        raise Refused(f"That is no answer to this question. {wanted(asked)}")
    elif answer.faces or answer.hits is not None:
        typed = {
            slot: _hits(question, answer) if isinstance(question, PoolRoll) else _total(question, answer)
        }
    else:
        typed = {}
    if answer.auto:
        rest = [asked.owed[_owing(asked, answer.who)]] if answer.who else asked.owed.values()
        return {**dict.fromkeys(rest), **typed}
    return typed


def wanted(asked: Asked) -> str:
    """What would answer the question."""
    match asked.question:
        case PoolRoll(dice=dice, sides=sides, hits_on=face):
            return f"Give the faces of {dice}d{sides}, or how many show a {face}."
        case CheckRoll(skill=skill, rollers=rollers):
            what = "total" if rollers[0].chance is None else "roll"
            return f"Give the {skill_name(skill)} {what} for {', '.join(asked.owed)}."
        case DiceRoll(dice=dice, about=about):
            return f"Give the faces of {dice} for {about}{', or their sum' * bool(_added_up(dice))}."
        case Ruling(text=text, options=options):
            return f"{text} Say {' or '.join(options)}."


def _on_die(face: int, sides: int) -> int:
    """Percentile dice and many d10 show their top face as zeros."""
    if face == 0 and sides in (10, 100):
        return sides
    if not 1 <= face <= sides:
        raise Refused(f"A d{sides} has no {face}. Its faces are 1 to {sides}.")
    return face


def _hits(question: PoolRoll, answer: Answer) -> Rolled:
    if answer.hits is not None:
        if answer.faces:
            raise Refused("Give the faces or the count of hits, not both.")
        if not 0 <= answer.hits <= question.dice:
            raise Refused(
                f"The pool has {question.dice}d{question.sides}, so from 0 to {question.dice} hits."
            )
        return Rolled(answer.hits)
    if len(answer.faces) != question.dice:
        raise Refused(
            f"The pool has {question.dice}d{question.sides}, but that is {len(answer.faces)} faces. "
            "Give one for each die, or just the count of hits."
        )
    faces = tuple(_on_die(face, question.sides) for face in answer.faces)
    return Rolled(faces.count(question.hits_on), faces)


def _added_up(dice: str) -> tuple[int, int, int] | None:
    """The count, sides and multiplier of a roll that is called out as one sum. A bonus would leave doubt."""
    found = re.fullmatch(r"([2-9])d([4-9]|1[02]|20)(?:[x*×]([0-9]{1,6}))?", dice.lower().replace(" ", ""))
    return (int(found[1]), int(found[2]), int(found[3] or 1)) if found else None


def _total(question: DiceRoll, answer: Answer) -> Rolled:
    if answer.hits is not None:
        raise Refused(f"This roll counts no hits. Give the faces of {question.dice}.")
    if len(answer.faces) == 1 and (added := _added_up(question.dice)):
        count, sides, times = added
        if not count <= answer.faces[0] <= count * sides:
            raise Refused(
                f"{count}d{sides} cannot add up to {answer.faces[0]}. "
                f"Give a sum from {count} to {count * sides}, or each face."
            )
        return Rolled(answer.faces[0] * times)
    typed, faces = iter(as_faces(question.dice, answer.faces)), []

    def die(sides: int) -> int:
        if (face := next(typed, None)) is None:
            again = (
                ", and again for each that explodes or is rerolled" if {"!", "r"} & set(question.dice) else ""
            )
            raise Refused(f"{question.dice} needs more faces than that. Give one for each die{again}.")
        faces.append(_on_die(face, sides))
        return faces[-1]

    total = parse(question.dice).total(die)
    if next(typed, None) is not None:
        raise Refused(
            f"{question.dice} takes {len(faces)} of those {len(answer.faces)} faces. Give one for each die."
        )
    return Rolled(total, tuple(faces))


def _owing(asked: Asked, name: str) -> str:
    for owing in asked.owed:
        if owing.casefold() == name.strip().casefold():
            return owing
    raise Refused(f"No roll is wanted from “{name}”. {wanted(asked)}")


def _totals(asked: Asked, question: CheckRoll, answer: Answer) -> dict[str, Typed]:
    typed: dict[str, Typed] = {}
    rollers = {roller.name: roller for roller in question.rollers}
    for name, total in answer.totals.items():
        roller = rollers[_owing(asked, name)]
        if roller.chance is not None:
            typed[asked.owed[roller.name]] = _thrown(roller, (total,))
        elif LOWEST_TOTAL <= total <= HIGHEST_TOTAL:
            typed[asked.owed[roller.name]] = Rolled(total)
        else:
            raise Refused(
                f"{total} is no d{roller.sides} total. Give one from {LOWEST_TOTAL} to {HIGHEST_TOTAL}."
            )
    if answer.faces and (answer.who or len(asked.owed) == 1):
        name = _owing(asked, answer.who or next(iter(asked.owed)))
        typed[asked.owed[name]] = _thrown(rollers[name], answer.faces)
    elif answer.faces or answer.hits is not None or answer.word or not (typed or answer.auto):
        raise Refused(f"That is no answer to this check. {wanted(asked)}")
    return typed


def _thrown(roller: Roller, typed: tuple[int, ...]) -> Rolled:
    """The faces that count will do, even with advantage."""
    if len(typed) not in (roller.dice, roller.thrown):
        count = {1: "one", 2: "two"}.get(roller.thrown, roller.thrown)
        raise Refused(f"{roller.name} rolls {count} d{roller.sides}, not {len(typed)}.")
    throw = roller.throw(tuple(_on_die(face, roller.sides) for face in typed))
    return Rolled(throw.total or 0, throw.faces)


def _word(question: Ruling, answer: Answer) -> str:
    word = answer.word.strip().casefold() or (question.options[0] if answer.auto else "")
    if word not in question.options:
        raise Refused(f"{question.text} Say {' or '.join(question.options)}.")
    return word
