"""What happened as a story: a few short paragraphs for each round, with quiet rounds folded into one line."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Literal

from tenfoot.model.events import Logged
from tenfoot.model.game import Game
from tenfoot.views.log import Line
from tenfoot.views.prose import Told, marched, tell
from tenfoot.views.shared import View
from tenfoot.views.wording import plural, sentence

RECENT_PASSAGES = 5
RECENT_EVENTS = 48
"""The most that the story on a screen is made from. It counts only what its reader is told."""

_EVENTFUL = ("news", "scene", "cue", "arrival", "check")

ParagraphKind = Literal["told", "aloud", "secret"]


class Paragraph(View, frozen=True):
    kind: ParagraphKind
    text: str


class Passage(View, frozen=True):
    """`Minute 14`, or the quiet `Minutes 5 to 9`, in a `place`. `rolls` is every line of the log for it."""

    name: str
    day: int
    place: str
    now: bool
    paragraphs: list[Paragraph]
    rolls: list[Line]


def recent_story(game: Game, newest_first: Iterable[Logged], player: bool) -> list[Passage]:
    """The last few passages, oldest first. A room's own text is left to its card."""
    newest = list(islice(tell(game, newest_first, player), RECENT_EVENTS + 1))
    rounds = _rounds(reversed(newest))
    if len(newest) > RECENT_EVENTS and len(rounds) > 1:
        del rounds[0]
    now = (game.location.name, game.site.rounds + 1, game.state.day)
    under_way = rounds.pop() if rounds and _when(rounds[-1][0]) == now else None
    told = [_passage(run, scenes=False) for run in _runs(rounds)[-RECENT_PASSAGES:]]
    if under_way:
        told.append(_passage([under_way], scenes=False, now=True))
    return [passage for passage in told if passage.paragraphs][-RECENT_PASSAGES:]


def whole_story(told: Iterable[Told]) -> list[Passage]:
    """All of it, from lines that are oldest first, with the rooms' read-aloud text."""
    return [_passage(run, scenes=True) for run in _runs(_rounds(told))]


def _when(told: Told) -> tuple[str, int, int]:
    return told.place, told.line.round, told.line.day


def _rounds(told: Iterable[Told]) -> list[list[Told]]:
    return [list(each) for _, each in groupby(told, _when)]


def _runs(rounds: list[list[Told]]) -> list[list[list[Told]]]:
    """Each eventful round by itself, and quiet ones together while the place and the day stay the same."""
    runs = []
    for (quiet, *_), alike in groupby(rounds, lambda one: (_is_quiet(one), one[0].place, one[0].line.day)):
        run = list(alike)
        runs += [run] if quiet else [[one] for one in run]
    return runs


def _is_quiet(one_round: list[Told]) -> bool:
    return not any(each.weight in _EVENTFUL for each in one_round)


def _passage(run: list[list[Told]], scenes: bool, now: bool = False) -> Passage:
    told = [each for one_round in run for each in one_round]
    first, last = told[0], told[-1]
    if len(run) > 1:
        name = f"{sentence(plural(first.word))} {first.line.round} to {last.line.round}"
        paragraphs = _paragraphs(_folded(told))
    else:
        name, paragraphs = first.line.round_name, _paragraphs(_sentences(told, scenes) or _lull(told))
    return Passage(name, first.line.day, first.place, now, paragraphs, [each.line for each in told])


def _kind(told: Told) -> ParagraphKind:
    return "aloud" if told.line.aloud else "secret" if told.line.secret else "told"


def _sentences(told: list[Told], scenes: bool) -> list[Paragraph]:
    """Threat is told once for each cause, at the figure that it reached, beside what raised it."""
    reached = {each.joins: each for each in told if each.weight == "threat"}
    hosts: dict[str, Told] = {
        "march" if each.weight == "arrival" else each.weight: each
        for each in told
        if each.weight == "dice" or each.feet
    }
    clauses = {id(hosts[cause]): each for cause, each in reached.items() if cause in hosts}
    sentences = []
    for each, following in zip(told, [*told[1:], None], strict=True):
        if (clause := clauses.get(id(each))) and _kind(clause) == _kind(each):
            text = f"{each.prose.removesuffix('.')}, and {clause.prose}"
        elif each.weight == "threat":
            host = hosts.get(each.joins)
            told_elsewhere = each is not reached[each.joins] or (host and _kind(host) == _kind(each))
            text = "" if told_elsewhere else sentence(each.prose)
        else:
            text = each.prose if _is_worth_telling(each, following, scenes) else ""
        if text:
            sentences.append(Paragraph(_kind(each), text))
    return sentences


def _is_worth_telling(told: Told, following: Told | None, scenes: bool) -> bool:
    match told.weight:
        case "routine":
            return False
        case "scene":
            return scenes
        case "march" | "arrival":
            return bool(told.feet)
        case "check":
            return following is None or following.weight != "news"
        case _:
            return True


def _lull(told: list[Told]) -> list[Paragraph]:
    """With nothing to tell, the last thing that there is to say: that they wait, or what the dice show."""
    sayable = [each for each in told if each.prose and each.weight != "scene"]
    return [Paragraph(_kind(each), each.prose) for each in sayable[-1:]]


def _folded(told: list[Told]) -> Iterator[Paragraph]:
    marches: dict[str, list[Told]] = {}
    for each in told:
        if each.weight == "march":
            marches.setdefault(each.group, []).append(each)
    for group, legs in marches.items():
        if words := legs[0].words:
            yield Paragraph("told", marched(group, sum(leg.feet for leg in legs), words))
    for each in [each for each in told if each.weight == "threat"][-1:]:
        yield Paragraph(_kind(each), sentence(each.prose))
    if not any(each.weight == "threat" for each in told):
        yield Paragraph("told", "All is quiet.")


def _paragraphs(sentences: Iterable[Paragraph]) -> list[Paragraph]:
    """Sentences of one kind run on. Each thing to be read aloud stands alone, and is said once."""
    paragraphs = []
    for kind, alike in groupby(sentences, lambda each: each.kind):
        texts = [each.text for each in alike]
        parts = dict.fromkeys(texts) if kind == "aloud" else [" ".join(texts)]
        paragraphs += [Paragraph(kind, text) for text in parts]
    return paragraphs
