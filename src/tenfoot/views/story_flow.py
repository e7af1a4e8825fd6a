"""Sentences run together, so that an encounter is one of them and nothing is said twice running."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from tenfoot.views.wording import joined

ParagraphKind = Literal["told", "aloud", "secret"]


class Sentence(Struct, frozen=True):
    """A patrol's arrival opens with its `subject`. Once it has an `outcome`, the encounter is over."""

    kind: ParagraphKind
    text: str
    subject: str = ""
    merges: bool = False
    outcome: str = ""


def run_on(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    for (kind, outcome), alike in groupby(_encounters(sentences), lambda each: (each.kind, each.outcome)):
        first, *others = alike
        yield first
        if outcome and others:
            verb = "do" if first.text.startswith(f"{first.subject} reach ") or len(others) > 1 else "does"
            yield Sentence(kind, f"So {verb} {joined([_lowered(each.subject) for each in others])}.")
        else:
            yield from others


def _lowered(subject: str) -> str:
    """One with a name, such as `Snik (a goblin)`, keeps its capital."""
    return subject if "(" in subject else subject[:1].lower() + subject[1:]


def _encounters(sentences: Iterable[Sentence]) -> list[Sentence]:
    said: list[Sentence] = []
    for each in sentences:
        while each.merges and said and _is_open(said[-1]):
            said.pop()
        last = said[-1] if said and said[-1].kind == each.kind and not each.subject else None
        if last and _is_open(last) and each.text.startswith(f"{last.subject} "):
            outcome = each.text.removeprefix(last.subject)
            text = f"{last.text.removesuffix('.')}, then{outcome}"
            said[-1] = Sentence(each.kind, text, last.subject, outcome=outcome)
        elif each != last:
            said.append(each)
    return said


def _is_open(sentence: Sentence) -> bool:
    return bool(sentence.subject and not sentence.outcome)
