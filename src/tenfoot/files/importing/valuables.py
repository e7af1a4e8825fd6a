"""Treasure, as keys list it and as their prose mentions it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tenfoot.files.creatures import COUNT, NUMBERS, is_usual, leading_creature
from tenfoot.files.importing.lines import clipped, sentences
from tenfoot.files.importing.wording import TRAP, dcs
from tenfoot.model.contents import Hazard, Treasure

Find = tuple[Treasure, str]
"""A treasure, and if it is only a guess, the words that raised it."""

_COINS = (
    r"\b(?:\d[\d,]{0,9}|\d{0,2}d\d{1,3}(?: ?[x×] ?\d+)?) ?"
    r"(?:[csegp]p|(?:gold|silver|copper|platinum) (?:pieces|coins))\b"
)
_VALUABLE = re.compile(
    rf"\b(?:an?|the|\d+|two|three) (?:(?!(?:an?|the|is|are) )[\w’'-]+ ){{1,5}}"
    rf"\(?worth {_COINS}(?: each| apiece)?\)?"
    rf"|{_COINS}(?:(?:,|,? and) {_COINS})*",
    re.I,
)
_HOLDS = re.compile(
    r"\b(?:contains?|holds?|holding|containing|inside|hides|hidden|lies?|finds?|reveals)\b", re.I
)
_HAS = re.compile(
    r"^[^;]{0,80}?(?<!\bof )"
    r"\b(?:holds?|contains?|containing|finds?|wears?|carr(?:y|ies)|keeps|clutches|conceals) "
    r"(?!(?:it|them|on|in|under|a?round)\b)"
)
_IS_WORTH = re.compile(
    r",? (?:(?:which|that|and) )?(?:is|are|was|were|(?:would|will|could|may|might) be) "
    r"(?:(?:\w+ly|each|all|both|together|still|also) )?worth\b"
)
_STAYS = re.compile(r" (?:is|are|was|were|(?:lie|sit|rest|hang|stand|gleam|glitter)s?) ")
_A_PLACE = re.compile(
    r"(?:t?here|in|inside|within|on|atop|under|underneath|beneath|behind|among|beside|at|hidden|buried)\b",
    re.I,
)
_PRONOUN = re.compile(r"(?:(?:together|all|each) ?)?(?:it|they|this|these|those|each|both|one)?", re.I)
_A_PRICE = re.compile(r"\b(?:pays?|offers?|costs?|reward|bribe|sells?|charges?|demands?|toll)\b", re.I)
_CONTAINER = re.compile(r"\b(?:chest|coffer|strongbox|casket)\b", re.I)
_GEAR = (
    r"(?:potion|scroll|wand|ring|key|gem|pearl|necklace|amulet|dagger|sword|shield|spellbook|map|rope"
    r"|torch|torche|ration|candle|flask|vial)s?\b"
)
_WORD = r"(?:(?!(?:an?|the|its|his|her|their|worth) )[\w’'+-]+ )"
_PLAINLY_A_THING = re.compile(rf"{COUNT} {_WORD}{{0,3}}{_GEAR}|(?:{COUNT} )?{_WORD}{{1,4}}\({_COINS}", re.I)
_MAYBE_A_THING = re.compile(rf"(?:{COUNT}|the|some) (?!DC\b)[\w+]|{_GEAR}", re.I)
_A_REMARK = re.compile(
    r"\b(?:is|are|was|were|has|have|will|can|may|must|it|them|fakes?|forger(?:y|ies)|really|in fact)\b", re.I
)
_FURNITURE_HOLDS = re.compile(
    r"\b(?:chest|coffer|casket|(?:strong)?box|crate|barrel|sack|bag|pouch|pack|trunk|locker|urn|desk|drawer"
    r"|cupboard|cabinet|wardrobe|shelf|shelve|rack|niche|compartment)e?s? (?:holds?|contains?|hides?) "
)
_SUPPLIES = {"torches": r"torch(?:es)?", "oil": r"(?:flask|pint)s? of (?:lamp )?oil|oil flasks?"}
_SUPPLIES |= {"rations": r"(?:days?[’']? (?:of )?)?(?:iron )?rations?", "candles": r"candles?"}


def is_only_a_container(text: str) -> bool:
    return bool(_CONTAINER.search(text)) and not _VALUABLE.search(text)


def listed(text: str, container: str) -> Iterator[Find]:
    """What follows a label such as `Treasure:`. `container` is an earlier line that says what holds it."""
    opening, *later = sentences(text)
    first, *others = opening.split("; ")
    things: list[list[str]] = [[first]]
    for clause in others:
        bare = re.sub(r"^(?:and|also|plus) ", "", clause)
        remark = _A_REMARK.search(re.split(r" ?\(|,? (?:which|that) ", bare)[0]) or _is_a_danger(bare)
        if not remark and (_VALUABLE.match(bare) or _PLAINLY_A_THING.match(bare)):
            things.append([bare])
            continue
        if not remark and _MAYBE_A_THING.match(bare) and not _A_PRICE.search(bare):
            yield _treasure(_item(bare), f"{container} {bare}".strip()), opening
        things[-1].append(clause)
    for clauses in things:
        own = "; ".join(clauses)
        # A container's lock and DC hold for all that is listed with it.
        shared = len(things) == 1 or _CONTAINER.search(opening)
        about = text if shared else ". ".join(filter(None, (own.rstrip("."), " ".join(later))))
        yield _treasure(_item(own), f"{container} {about}".strip()), ""
    for sentence in later:
        for found in () if _A_PRICE.search(sentence) else _VALUABLE.finditer(sentence[:1000]):
            if not _is_only_a_worth(sentence, found):
                yield _treasure(_item(found[0]), sentence), sentence


def in_prose(text: str, heading: str) -> Iterator[Find]:
    for last, sentence in pairwise([heading, *sentences(text)]):
        if _A_PRICE.search(sentence):
            continue
        valuables = list(_VALUABLE.finditer(sentence[:1000]))
        for found in valuables:
            only_a_worth = _is_only_a_worth(sentence, found)
            item = _treasure(_item(sentence if only_a_worth else found[0], last), sentence)
            if _HOLDS.search(sentence[: found.start()]) and not only_a_worth:
                yield item, ""
            else:
                yield item, f"{last} {sentence}".strip() if sentence.startswith("Worth ") else sentence
        if not valuables and (holds := _FURNITURE_HOLDS.search(sentence[:1000])):
            held = sentence[holds.end() :]
            if _MAYBE_A_THING.match(held) and not _is_a_danger(held):
                yield _treasure(_item(held), sentence), sentence


def _is_only_a_worth(sentence: str, found: re.Match[str]) -> bool:
    return bool(re.search(r"(?i)\bworth (?:\w+ ){0,2}$", sentence[: found.start()][-40:]))


def _is_a_danger(text: str) -> bool:
    creature = leading_creature(text[:1000])
    is_alive = creature and (creature[0].stats or is_usual(creature[0].creature))
    return bool(is_alive or TRAP.search(text[:60]))


def _item(text: str, before: str = "") -> str:
    """Players hear a treasure's name, so it leaves out what the key says of it besides.

    The sentence `before` names what this one calls “it”, or does not name at all.
    """
    first = _HAS.sub("", re.sub(r"^(?:If|When) [^,]{1,60}, ", "", sentences(text)[0]))
    if dcs(first) and (valuable := _VALUABLE.search(first)):
        first = valuable[0]
    first = re.sub(r" ?\((?!(?:worth )?[\d,]+ ?[csegp]p(?: each)?\))[^()]*\)", "", first)
    first = _IS_WORTH.sub(", worth", re.sub(r"^Worth\b", ", worth", first))
    first = re.split(r"[;:]| [-–—] |,? (?:which|that|but|cursed|actually|secretly|hidden|DC)\b", first)[0]
    thing, *worth = re.split(r"(?=, worth\b)|(?<!,)(?= worth\b)", first, maxsplit=1)
    if verb := _STAYS.search(thing):
        thing = thing[verb.end() :] if _A_PLACE.match(thing) else thing[: verb.start()]
    if _PRONOUN.fullmatch(thing):
        thing = _item(before).rstrip(".") if before else "Treasure"
    return thing + re.split(f",?{_STAYS.pattern}", "".join(worth))[0]


def _treasure(name: str, text: str) -> Treasure:
    dc = dcs(text)
    name = clipped(name.strip(" .,")) or "Treasure"
    box = _CONTAINER.search(text)
    locked = box and re.search(r"\blocked\b", text, re.I)
    lock = Hazard("Lock", "lock", dc.get("open", dc.get("any")), force_dc=dc.get("force")) if locked else None
    return Treasure(
        name[0].upper() + name[1:],
        note="" if text.rstrip(".").lower() == name.lower() else clipped(text, 4000),
        dc=dc.get("find", None if locked else dc.get("any")),
        container=box[0].capitalize() if box and locked else "",
        lock=lock,
        supplies=_supplies(name),
    )


def _supplies(name: str) -> dict[str, int]:
    """Only a fixed number of the plain thing goes into stock: not `1d4 torches`, or `2 torch brackets`."""
    count = rf"(?:^|, |\band )(\d{{1,3}}|{'|'.join(NUMBERS)})"
    return {
        kind: int(NUMBERS.get(found[1], found[1]))
        for kind, words in _SUPPLIES.items()
        if (found := re.search(rf"{count} (?:{words})(?:$|,| and | in )", name.lower()))
    }
