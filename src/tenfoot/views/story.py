"""What happened as a story: a few short paragraphs for each round, with quiet rounds folded into one line."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from msgspec.structs import replace

from tenfoot.model.game import Game
from tenfoot.views.log import Line
from tenfoot.views.prose import Told, marched
from tenfoot.views.rounds import muted, round_of, rounds_of, span_name
from tenfoot.views.shared import View
from tenfoot.views.story_flow import ParagraphKind, Sentence, run_on
from tenfoot.views.wording import sentence

RECENT_PASSAGES = 5
RECENT_LINES = 48
"""The most that the story on a screen is made from. It counts only what its reader is told."""
IN_FULL_UP_TO = 10
LAST_IN_FULL = 2
"""A recap of more rounds than the first figure has only its last few in full."""

_EVENTFUL = ("news", "scene", "entry", "arrival", "attempt")
_THREATS = ("dice", "threat", "cue")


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


def recent_story(
    game: Game, newest_first: Iterable[Told], passages: int = RECENT_PASSAGES, lines: int = RECENT_LINES
) -> list[Passage]:
    """The last few passages, oldest first. A room's own text is left to its card."""
    newest = list(islice(newest_first, lines + 1))
    rounds = rounds_of(reversed(newest))
    if len(newest) > lines and len(rounds) > 1:
        del rounds[0]
    now = (game.location.name, game.site.rounds + 1, game.state.day)
    under_way = rounds.pop() if rounds and round_of(rounds[-1][0]) == now else None
    told = [_passage(run, scenes=False) for run in _runs(rounds, (*_EVENTFUL, "cue"))[-passages:]]
    if under_way:
        told.append(_passage([under_way], scenes=False, now=True))
    return [passage for passage in told if passage.paragraphs][-passages:]


def whole_story(told: Iterable[Told]) -> list[Passage]:
    """All of it, from lines that are oldest first, with the rooms' read-aloud text.

    Over an evening the same cues come often, so each is told once, and is no reason not to fold its round.
    """
    return [_passage(run, scenes=True) for run in _runs(rounds_of(_each_cue_once(told)), _EVENTFUL)]


def recap_story(told: Iterable[Told]) -> list[Passage]:
    """The same, but a long one has a passage for each room, and leaves the threat's comings to the rolls."""
    rounds = rounds_of(told)
    cut = len(rounds) - LAST_IN_FULL if len(rounds) > IN_FULL_UP_TO else 0
    visits: list[list[list[Told]]] = []
    for one in rounds[:cut]:
        last = visits[-1][-1][0] if visits else None
        moved_on = last is None or (last.place, last.line.day) != (one[0].place, one[0].line.day)
        if moved_on or any(each.weight in ("arrival", "scene") for each in one):
            visits.append([])
        visits[-1].append([muted(each) if each.weight in _THREATS else each for each in one])
    brief = [_passage(visit, scenes=True) for visit in visits]
    return brief + whole_story(each for one in rounds[cut:] for each in one)


def _each_cue_once(told: Iterable[Told]) -> Iterator[Told]:
    said = set()
    for each in told:
        yield muted(each) if (each.weight, each.prose) in said else each
        if each.weight == "cue":
            said.add((each.weight, each.prose))


def _runs(rounds: list[list[Told]], eventful: tuple[str, ...]) -> list[list[list[Told]]]:
    """Each eventful round by itself, and quiet ones together while the place and the day stay the same."""

    def likeness(one: list[Told]) -> tuple[bool, str, int]:
        return any(each.weight in eventful for each in one), one[0].place, one[0].line.day

    runs = []
    for (apart, *_), alike in groupby(rounds, likeness):
        run = list(alike)
        runs += [[one] for one in run] if apart else [run]
    return runs


def _passage(run: list[list[Told]], scenes: bool, now: bool = False) -> Passage:
    told = [each for one_round in run for each in one_round]
    first, last = told[0], told[-1]
    if len(run) == 1:
        name, sentences = first.line.round_name, _sentences(told, scenes) or _lull(told)
    elif any(each.weight in _EVENTFUL for each in told):
        name, sentences = span_name(first, last), _sentences(list(_news(told)), scenes)
    else:
        name, sentences = span_name(first, last), list(_folded(told))
    paragraphs = _paragraphs(sentences)
    return Passage(name, first.line.day, first.place, now, paragraphs, [each.line for each in told])


def _news(told: list[Told]) -> Iterator[Told]:
    """Marches are left out, but for those who arrive nowhere: they would seem not to have moved."""
    arrivals = {each.who for each in told if each.weight == "arrival"}
    legs = {who: moves for who, moves in _marches(told).items() if who not in arrivals}
    for each in told:
        if each.weight != "march":
            yield each
        elif each.feet and each.who in legs:
            yield replace(each, prose=_in_all(legs.pop(each.who)))


def _marches(told: list[Told]) -> dict[tuple[str, ...], list[Told]]:
    marches: dict[tuple[str, ...], list[Told]] = {}
    for each in told:
        if each.weight == "march":
            marches.setdefault(each.who, []).append(each)
    return marches


def _in_all(legs: list[Told]) -> str:
    first, feet = legs[0], sum(leg.feet for leg in legs)
    return marched(first.who, feet, first.words) if feet and first.words else first.prose


def _doings(told: list[Told]) -> list[Paragraph]:
    """How each group passed the time. Of a split party, those who only wait go unsaid, unless all do."""
    marches = list(_marches(told).values())
    if len(marches) > 1:
        active = [legs for legs in marches if any(leg.feet or leg.busy for leg in legs)]
        return [Paragraph("told", text) for text in list(map(_in_all, active)) or ["They wait."]]
    return [Paragraph("told", _in_all(legs)) for legs in marches]


def _kind(told: Told) -> ParagraphKind:
    """Words that players have not been given are not to be read out."""
    return "secret" if told.line.secret else "aloud" if told.line.aloud else "told"


def _sentences(told: list[Told], scenes: bool) -> list[Paragraph]:
    """Threat is told once for each cause, at the figure that it reached, beside what raised it."""
    prose = [each.prose for each in told]
    weights = [each.weight for each in told]
    last_news = max((index for index, weight in enumerate(weights) if weight == "news"), default=-1)
    untold = {"routine", "detail", "scene" * (not scenes), "entry" * ("arrival" in weights)}
    hosts: dict[str, int] = {}
    reached: dict[str, int] = {}
    for index, each in enumerate(told):
        waits = each.weight in ("march", "arrival") and not each.feet
        if each.weight in untold or waits or (each.weight == "attempt" and index < last_news):
            prose[index] = ""
        elif each.weight == "threat":
            prose[index], reached[each.joins] = "", index
        elif each.feet or each.weight == "dice":
            hosts["march" if each.feet else "dice"] = index
    for cause, index in reached.items():
        # Told early, a later figure would seem to fall back at the change that came between.
        host = hosts.get(cause, index)
        between = any(host < other < index for other in reached.values())
        if host != index and not between and _kind(told[host]) == _kind(told[index]):
            prose[host] = f"{prose[host].removesuffix('.')}, and {told[index].prose}"
        else:
            prose[index] = sentence(told[index].prose)
    said = [
        part
        for each, text in zip(told, prose, strict=True)
        for part in (Sentence(_kind(each), text, each.subject, each.merges), Sentence("secret", each.aside))
        if part.text
    ]
    return [Paragraph(each.kind, each.text) for each in run_on(said)]


def _lull(told: list[Told]) -> list[Paragraph]:
    """With nothing to tell, the last thing that there is to say: that they wait, or what the dice show."""
    sayable = [each for each in told if each.prose and each.weight != "scene"]
    if sayable and sayable[-1].weight == "march":
        return _doings(told)
    return [Paragraph(_kind(each), each.prose) for each in sayable[-1:]]


def _folded(told: list[Told]) -> Iterator[Paragraph]:
    yield from _doings(told)
    yield from (Paragraph("told", each.prose) for each in told if each.weight == "dusk")
    threats = [each for each in told if each.weight == "threat"]
    cues = [each for each in told if each.weight == "cue"]
    yield from (Paragraph(_kind(each), sentence(each.prose)) for each in threats[-1:])
    if cues:
        yield Paragraph(_kind(cues[0]), " ".join(each.prose for each in cues))
    if all(each.weight in ("march", "routine", "dusk") for each in told):
        yield Paragraph("told", "All is quiet.")


def _paragraphs(sentences: Iterable[Paragraph]) -> list[Paragraph]:
    """Sentences of one kind run on. Each thing to be read aloud stands alone, and is said once."""
    paragraphs = []
    for kind, alike in groupby(sentences, lambda each: each.kind):
        texts = [each.text for each in alike]
        parts = dict.fromkeys(texts) if kind == "aloud" else [" ".join(texts)]
        paragraphs += [Paragraph(kind, text) for text in parts]
    return paragraphs
