"""Log lines gathered under their rounds, with a run of uneventful rounds told once."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.views.log import Line
from tenfoot.views.prose import Told
from tenfoot.views.story import rounds_of, span_name

FOLD_FROM = 3


class Stretch(Struct, frozen=True):
    """`Minute 4`, or `Minutes 5 to 9`, and what happened then."""

    title: str
    lines: list[Line]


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
