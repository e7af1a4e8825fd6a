"""A tracing's file: what the DM has marked, with the name of the picture or map file that lies beside it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files.maps import LoadedMap, read_map
from tenfoot.files.maps.numbering import Numbered, renumbered
from tenfoot.files.maps.traced import to_map, with_doors_of
from tenfoot.files.maps.written_doors import with_doors_named
from tenfoot.model.base import Frozen
from tenfoot.model.contents import Room
from tenfoot.model.map import MAX_FEATURES
from tenfoot.tracing import Tracing

PlainName = Annotated[str, Meta(pattern=r"\A(\w[\w.-]{0,99})?\Z")]


class TracingFile(Frozen, frozen=True):
    """With a `tracing`, the `source` is its picture, if it has one. Without, it is a map file to be numbered.

    Until it is `scaled`, the tracing's grid is only a stand-in, and it can hold only pins.
    """

    tenfoot_tracing: Literal[1]
    source: PlainName = ""
    tracing: Tracing | None = None
    scaled: bool = True
    for_players: bool = False
    numbers: Annotated[tuple[Numbered, ...], Meta(max_length=MAX_FEATURES)] = ()


def read_tracing(data: bytes) -> TracingFile:
    try:
        return msgspec.json.decode(data, type=TracingFile)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refused("The tracing is damaged or cut short. Trace its picture again.") from None


def map_of(
    work: TracingFile, title: str, beside: Callable[[str], bytes], key: Sequence[Room] = ()
) -> LoadedMap:
    """The doors that the written `key` speaks of are hung in the openings that have none."""
    source = beside(work.source) if work.source else b""
    if work.tracing is None:
        plan, picture = read_map(source, title + work.source[work.source.rfind(".") :])
        return LoadedMap(with_doors_named(renumbered(plan, work.numbers), key), picture)
    plan, picture = to_map(with_doors_of(work.tracing, key), title, source or None)
    return LoadedMap(replace(plan, secret_picture=plan.diagram or not work.for_players), picture)
