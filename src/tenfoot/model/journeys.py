"""What makes a location a journey: exits that are measured in miles. The rest is house rules."""

import re

from msgspec.structs import replace

from tenfoot.model.house_rules import Patch, merged
from tenfoot.model.location import Location, Words
from tenfoot.model.units import HOUR, MILE

ROAD: Patch = {
    "movement": {
        "an_hour": MILE,
        "paces": {"slow": 2, "normal": 3, "fast": 4},
        "free_moves": 3,
        "cautious_moves": 3,
        "running_moves": 6,
        "max_moves": 6,
        "known": 1,
    },
    "rest": {"every": None},
    "day": {"march": 8 * HOUR},
}
"""A move is a mile, whatever the party's speed, so 5e's three paces are numbers of moves."""

_PLAIN = Location("plain")
_MADE_WAY = r"\b(?:road|highway|trail|track|path|causeway|bridge)s?\b"
_HARD_GOING = (
    r"\b(?:difficult|rough|forest|jungle|swamp|marsh|bog|fen|mire|mountain|scree|rubble|ruin|ice|icy|glacier"
    r"|snow|dune)(?:e?s|e?d|g?y|ous|lands?)?\b"
)


def is_difficult(terrain: str) -> bool:
    """A forest is, but a forest road is not."""
    return bool(re.search(_HARD_GOING, terrain.lower())) and not re.search(_MADE_WAY, terrain.lower())


def is_journey(location: Location) -> bool:
    return any(way.miles is not None for room in location.rooms for way in room.exits)


def as_journey(location: Location, written: Patch) -> Location:
    """With the road's rules, units and daylight, if it has legs. What its file has `written` stands."""
    if not is_journey(location):
        return location
    words = location.words
    if words.feet_per_unit == 1 and words.distance == Words().distance:
        words = replace(words, distance="miles", feet_per_unit=MILE)
    if "round_seconds" not in written:
        own_word = written.get("words", {}).get("round")
        location, words = replace(location, round_seconds=HOUR), replace(words, round=own_word or "hour")
    return replace(
        location,
        words=words,
        outdoors=written.get("outdoors", "light" not in written or location.light != _PLAIN.light),
        rules=merged(merged(location.rules, ROAD), written.get("rules", {})),
    )
