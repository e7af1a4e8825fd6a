"""Log lines gathered under their rounds, with a run of uneventful rounds told once."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.views.log import Line
from tenfoot.views.prose import Told
from tenfoot.views.wording import plural, sentence

FOLD_FROM = 3


class Stretch(Struct, frozen=True):
    """`Minute 4`, or `Minutes 5 to 9`, and what happened then."""

    title: str
    lines: list[Line]


def muted(told: Told) -> Told:
    return replace(told, weight="detail", prose="")


def span_name(first: Told, last: Told) -> str:
    """`Minutes 5 to 9`."""
    return f"{sentence(plural(first.word))} {first.line.round} to {last.line.round}"


def round_of(told: Told) -> tuple[str, int, int]:
    return told.place, told.line.round, told.line.day


def rounds_of(told: Iterable[Told]) -> list[list[Told]]:
    return [list(each) for _, each in groupby(_where_the_party_is(told), round_of)]


def _where_the_party_is(told: Iterable[Told]) -> Iterator[Told]:
    """Threat that settles on another level does not move the story there."""
    place = ""
    for each in told:
        if each.weight == "threat" and place not in ("", each.place):
            yield replace(muted(each), place=place)
        else:
            place = each.place
            yield each


def stretches(told: Iterable[Told], fold: bool = True) -> list[Stretch]:
    found = []
    for (marches, _), alike in groupby(
        rounds_of(told), lambda one: (_marches_if_uneventful(one), one[0].place)
    ):
        run = list(alike)
        if fold and marches and len(run) >= FOLD_FROM:
            found.append(_folded(run))
        else:
            found += [Stretch(one[0].line.round_name, [each.line for each in one]) for one in run]
    return found


def _marches_if_uneventful(one_round: list[Told]) -> list[str]:
    if any(each.weight not in ("march", "routine") for each in one_round):
        return []
    return [each.line.text for each in one_round if each.weight == "march"]


def _folded(run: list[list[Told]]) -> Stretch:
    first, marches = run[0][0], [each.line for each in run[0] if each.weight == "march"]
    text = f"Each {first.word}: {' '.join(line.text for line in marches)} Nothing else happens."
    return Stretch(span_name(first, run[-1][0]), [replace(marches[0], text=text)])
