"""The three ways that threat can run in a location. Each is a set of house rules."""

from msgspec.structs import replace

from tenfoot.errors import Refused, unknown
from tenfoot.model.base import slug
from tenfoot.model.house_rules import LEVERS, Patch, without
from tenfoot.model.location import Location

PACINGS: dict[str, Patch] = {"as-written": {}, **{name: LEVERS[name] for name in ("full-session", "release")}}


def paced(location: Location, pacing: str) -> Location:
    """The location with that pacing in place of any that it had."""
    if slug(pacing) not in PACINGS:
        raise Refused(unknown("pacing", pacing, PACINGS))
    return replace(location, rules=without(location.rules, PACINGS["full-session"]) | PACINGS[slug(pacing)])
