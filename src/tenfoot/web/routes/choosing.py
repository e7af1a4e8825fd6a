"""What helps the DM to choose a dungeon and how it is run: the cost of exploring it, and its shape."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tenfoot.errors import Refused
from tenfoot.model.base import Count, Frozen
from tenfoot.model.location import Location
from tenfoot.model.party import Party
from tenfoot.web.exchange import MAX_WITH_FILES, json, read_json
from tenfoot.web.sources import Run, Source, location_from, party_from, party_named

_ROOMLESS_ROUNDS = 60
_MOST_WALLS_SKETCHED = 3000

Names = Annotated[str, Meta(max_length=20_000)]


class Outing(Run, frozen=True, kw_only=True):
    """The party is a `party`, or else the `names`, with commas or lines between them, and `torches`."""

    location: Source
    party: Source | None = None
    names: Names = ""
    torches: Count = 6
    map: bool | None = None

    def load(self) -> tuple[Location, Party]:
        location = location_from(self.location, self.map, **asdict(self.run))
        return location, party_from(self.party) if self.party else party_named(self.names, self.torches)


class Cost(Frozen, frozen=True, omit_defaults=False):
    """Means for walking to every room and searching it or, with no `rooms`, for so many minutes' walk."""

    minutes: float
    encounters: float
    rooms: int = 0
    unreached: int = 0
    torches: int = 0


def _cost(outing: Outing) -> Cost:
    from tenfoot import odds

    location, party = outing.load()
    if location.rooms or (location.map and location.map.key):
        found = odds.explore(location, party)
        return Cost(found.minutes, found.mean_patrols, found.rooms, found.unreached, found.torches)
    minutes = min(_ROOMLESS_ROUNDS * location.round_seconds / 60, 8 * 60)
    return Cost(minutes, odds.forecast(location, party, minutes).mean_patrols)


def _sketch(source: Source) -> dict[str, str] | None:
    try:
        plan = location_from(source, True).map
    except Refused:  # Starting it says why.
        return None
    if not plan or not 0 < len(plan.walls) <= _MOST_WALLS_SKETCHED:
        return None
    west, north, east, south = plan.bounds
    rings = (ring for shape in plan.floor for ring in shape)
    return {
        "box": f"{west:g} {north:g} {east - west:g} {south - north:g}",
        "walls": "".join("M{:g} {:g}L{:g} {:g}".format(*wall) for wall in plan.walls),
        "floor": "".join(f"M{' '.join(f'{x:g} {y:g}' for x, y in ring)}Z" for ring in rings),
    }


async def cost(request: Request) -> Response:
    return json(await run_in_threadpool(_cost, await read_json(request, Outing, MAX_WITH_FILES)))


async def sketch(request: Request) -> Response:
    return json(await run_in_threadpool(_sketch, await read_json(request, Source, MAX_WITH_FILES)))


routes = [Route("/api/explore", cost, methods=["POST"]), Route("/api/sketch", sketch, methods=["POST"])]
