"""Watabou's notes are sentences made from a few patterns. Those that plainly hold something fill a room."""

import re

from tenfoot.files.creatures import is_usual
from tenfoot.model.contents import PatrolKind, Treasure

_USUAL_DC = 15
_BOX = r"an? (?P<box>(?:[\w-]+ ){0,3}(?:chest|crate|locker|basket|box|coffer|trunk|barrel|urn|sack|case))"
_LOOT = r"(?P<loot>.{1,200}?)"
_TREASURES = [
    (re.compile(pattern, re.IGNORECASE), dc, plain_sight)
    for pattern, dc, plain_sight in (
        (rf"{_LOOT} hidden (?:in|under|behind) .*", _USUAL_DC, False),
        (rf"{_BOX} (?:containing|contains|holds|holding|with) {_LOOT}(?: in it)?", None, True),
        (rf"{_LOOT} in {_BOX}", None, True),
        (rf"{_LOOT} (?:on a pedestal|on an altar|in the middle of a pentagram)[\w ]*", None, True),
        (
            rf"[^,]+, {_LOOT} (?:(?:clutched )?in \w+ hands|close by|close to \w+|among \w+ belongings)",
            None,
            False,
        ),
    )
]
_SOMEONE = re.compile(r"an? ((?:[\w-]+ ){0,2}([\w-]+))(?:,.*)?", re.IGNORECASE)
_PEOPLE = re.compile(
    r"man|woman|boy|girl|child|human|halfling|half-\w+|hermit|merchant|bard|cleric|paladin|ranger"
)
_LIFELESS = re.compile(r"\b(?:stuffed|dead|stone|wooden|carved|painted|petrified|of)\b")


def _sentences(note: str) -> list[str]:
    return [sentence.strip(" .") for sentence in note.split(". ")[:10]]


def treasure_in(note: str) -> list[Treasure]:
    pieces = []
    for sentence in _sentences(note):
        for pattern, dc, plain_sight in _TREASURES:
            if found := pattern.fullmatch(sentence[:300]):
                loot, box = found["loot"], found.groupdict().get("box", "")
                name = (loot[0].upper() + loot[1:])[:100]
                pieces.append(
                    Treasure(name, dc=dc, plain_sight=plain_sight, container=box.capitalize()[:100])
                )
                break
    return pieces


def occupants_in(note: str) -> list[PatrolKind]:
    """Watabou's people are there to be talked to."""
    found = (_SOMEONE.fullmatch(sentence[:300].lower()) for sentence in _sentences(note))
    return [
        PatrolKind(who[1][:100], attitude="wary")
        for who in found
        if who and (is_usual(who[2]) or _PEOPLE.fullmatch(who[2])) and not _LIFELESS.search(who[1])
    ]
