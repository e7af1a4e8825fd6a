"""How keys word their labels, DCs and traps."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from tenfoot.files.importing.lines import Line, clipped, sentences
from tenfoot.model.contents import Hazard

_TOPICS = {
    "exits": r"exits?|doors|connections?|connects to|leads to|ways out",
    "occupants": r"monsters?|creatures?|occupants?|enem(?:y|ies)|foes|inhabitants?|encounter|npcs?|denizens",
    "treasure": r"(?:hidden[- ])?treasures?|loot|valuables",
    "trap": r"traps?|hazards?",
    "size": r"size|dimensions",
    "light": r"light(?:ing)?|illumination",
}
_TOPIC = re.compile(
    rf"(?:- )?(?:{'|'.join(f'(?P<{topic}>{words})' for topic, words in _TOPICS.items())})"
    r"(?: ?[:.!]+(?: |$)| [-–—] |$)",
    re.I,
)
_BEFORE_A_LABEL = re.compile(rf"(?<=[.!?)]) (?=(?=[A-Z])(?i:{'|'.join(_TOPICS.values())}): )")
_ACTS = {
    "find": r"find|found|spot|notic|detect|search|percept|investig|reveal|discover",
    "disable": r"disabl|disarm|thieves|jam\b",
    "avoid": r"sav(?:e|ing)\b|avoid|dodge|reflex",
    "open": r"open|unlock|pick|thieves",
    "force": r"break|force|strength|athletics|\bstr\b|lift",
}
_ACT = {act: re.compile(words, re.I) for act, words in _ACTS.items()}
_ANY_ACT = re.compile("|".join(_ACTS.values()), re.I)
_DC = re.compile(r"\bDC:? ?(\d{1,2})\b")
_LIDDED = re.compile(r"\b(?:chest|lid|coffer|(?:strong)?box|casket|drawer|sarcophagus|coffin)\b", re.I)
TRAP = re.compile(
    r"(?:\b(?!(?:an?|the|this|that|is|no|of|any|for|and|to|with|by|its|\w+s)\b)[a-z-]{2,20} ){0,2}"
    r"(?<!\bto )\btrap\b(?! ?door)"
    r"|\b(?:pressure plate|trip ?wire|poison(?:ed)? needle|(?:covered|hidden|concealed|spiked) pit)",
    re.I,
)


def topics(paragraphs: Sequence[Line]) -> Iterator[tuple[str, str, Line]]:
    """Each paragraph with its topic, such as `treasure`, and its text after the label that gave it.

    A label alone on a line, as a heading is, holds for the paragraph, list or table after it.
    """
    standing, fresh = "", False
    for line in _parted_at_labels(paragraphs):
        found = _TOPIC.match(line.text)
        if found and not line.aloud:
            topic, text = str(found.lastgroup), line.text[found.end() :]
            topic = "hidden treasure" if "hidden" in found[0].lower() else topic
            standing, fresh = "" if text else topic, True
            if text:
                yield topic, text, line
            continue
        if line.level or line.aloud or not (fresh or line.text.startswith("- ") or line.item or line.cells):
            standing = ""
        fresh = False
        yield standing, line.text.removeprefix("- "), line


def _parted_at_labels(paragraphs: Sequence[Line]) -> Iterator[Line]:
    """A terse key gives a whole room one paragraph: `Dust. Loot: 3 gp. Exits: 2`.

    Such a label holds for its own sentence, and for those after it that give a DC.
    """
    for line in paragraphs:
        first, *labelled = _BEFORE_A_LABEL.split(line.text)
        if not labelled or line.aloud or line.level or line.cells:
            yield line
            continue
        yield replace(line, text=first)
        for part in labelled:
            own, *rest = sentences(part)
            more = list(takewhile(_DC.search, rest))
            texts = " ".join([own, *more]), " ".join(rest[len(more) :])
            yield from (replace(line, text=text) for text in texts if text)


def dcs(text: str) -> dict[str, int]:
    """The DC of each act that the text gives one for. Under `any` is the first that names no act."""
    result: dict[str, int] = {}
    for found in _DC.finditer(text[:4000]):
        after = re.split(r"[.;,]|\bDC\b", text[found.end() : found.end() + 70])[0]
        before = re.split(r"[.;,]|\bDC:? ?\d", text[max(0, found.start() - 50) : found.start()])[-1]
        words = after if _ANY_ACT.search(after.partition(")")[0]) else before
        for act in [act for act, pattern in _ACT.items() if pattern.search(words)] or ["any"]:
            result.setdefault(act, int(found[1]))
    return result


def trap(text: str, where: str = "", before: str = "") -> Hazard:
    """The words just `before` it may say whose lock is meant."""
    unlabelled = text.removeprefix("Trap: ")
    titled = re.match(r"([A-Z][\w’' -]{2,40}?)(?::| \(|[.,] .{0,30}DC\b)", unlabelled)
    named = TRAP.search(unlabelled[:4000])
    short = titled and len(titled[1].split()) <= 4
    name = re.sub(r"^(?:An?|The) ", "", titled[1]) if titled and short else named[0] if named else "Trap"
    dc = dcs(text)
    on: Literal["path", "door", "lid"] = "path"
    if _LIDDED.search(text) or (re.search(r"in the lock\b(?! of)", text) and _LIDDED.search(before[-120:])):
        on = "lid"
    elif re.search(r"\b(?:door is trapped|trapped door|door ?(?:handle|knob)|in the lock)\b", text, re.I):
        on = "door"
    return Hazard(
        name[0].upper() + name[1:],
        dc=dc.get("find", dc.get("any")),
        avoid_dc=dc.get("avoid"),
        disable_dc=dc.get("disable"),
        where=where,
        on=on,
        note=clipped(text, 4000),
    )
