"""How rooms are written, with their exits, occupants, treasure and traps."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.files import values
from tenfoot.files.document import Node, Pair
from tenfoot.files.records import Record, changed, record
from tenfoot.files.shapes import Amount, Either, ListOf, Parsed, Switch, Then, ValueShape, Words
from tenfoot.model.contents import Exit, Hazard, PatrolKind, Room, Treasure
from tenfoot.model.journeys import is_difficult
from tenfoot.model.units import MILE

Data = dict[str, Any]

_HEADING = re.compile(r"(?:(?:room|area) )?#?([a-z]{0,2}[0-9][\w.]*?)[.):]?(?: [-–—])? (.+)", re.IGNORECASE)
_DIRECTION = re.compile(
    r"(?:north|south)[ -]?(?:east|west)?|east|west|up|down|left|right|ahead|[ns][ew]?|[ew]", re.IGNORECASE
)
_NOTHING = ("none", "nothing", "nobody", "empty", "-", "—")
_DOORS = {
    **dict.fromkeys(("closed", "unlocked", "true", "yes"), "shut"),
    **dict.fromkeys(("hidden", "concealed"), "secret"),
    **dict.fromkeys(("open", "false", "no"), None),
}
_ATTITUDES = {"sleeping": "asleep", "neutral": "wary"}


def _value_of(node: Node, key: str) -> Node | None:
    return next((value for own, value in node.entries() if values.field_name(own.text) == key), None)


def _given(node: Node, key: str, value: Node) -> Node:
    """The group with that key too, unless it has it."""
    if _value_of(node, key) or not (node.pairs is not None or node.is_null):
        return node
    return replace(node, pairs=[(replace(value, text=key), value), *node.entries()])


def _as_group(node: Node, key: str) -> Node:
    """Text alone as the value of that key."""
    return (
        node if not node.is_text or node.is_null else replace(node, pairs=[(replace(node, text=key), node)])
    )


def _is_meant_for(entry: Record, key: str) -> bool:
    """A slip counts, so that `nmae: Gold` is reported and does not name a treasure."""
    if (word := values.field_name(key)) in entry.keys:
        return True
    swapped = (sorted(word) == sorted(own) for own in entry.keys if len(own) > 3)
    return word.isalpha() and (any(swapped) or bool(get_close_matches(word, entry.keys, 1, 0.8)))


def _entries(entry: Record, keyed: Callable[[Node, Node], Node]) -> Callable[[Node], Node]:
    """A list's entries may stand under a key each, as in `Pit: {dc: 12}`. `none` is an empty list."""

    def unkeyed(node: Node) -> list[Node]:
        pairs = node.entries()
        if node.pairs is None or any(_is_meant_for(entry, key.text) for key, _ in pairs):
            return [] if node.text.strip(". ").lower() in _NOTHING else [node]
        return [replace(keyed(key, value), line=key.line) for key, value in pairs]

    def rewrite(node: Node) -> Node:
        items = [
            each for item in (node.items if node.items is not None else [node]) for each in unkeyed(item)
        ]
        return node if node.is_text and items else replace(node, items=items, pairs=None)

    return rewrite


# Hazards


def hazards_by_name(node: Node) -> Node:
    """A hazard is named by its key, unless it has a `name`. In a list, its name is its key."""
    listed = [(_value_of(item, "name") or Node(item.line, str(item.keys)), item) for item in node.items or ()]
    pairs: list[Pair] = [*listed, *((key, _given(hazard, "name", key)) for key, hazard in node.entries())]
    return node if node.is_text else replace(node, items=None, pairs=pairs)


record(Hazard, implied="name")
_TRAP = Record(Hazard, short="name", implied="name", title="Trap")


def _fitted(name: str) -> ValueShape:
    """A trap or lock on something: a yes, its DC, its name, or in full."""
    whole = Record(Hazard, short="name", partial=True, title="Fitting")
    there = Then(Switch(), lambda yes: {} if yes else None)
    by_dc = Then(Amount(values.dc, "15", 0, 100), lambda dc: {"dc": dc})
    given = Either(
        [
            (lambda node: values.is_yes_or_no(node.text), there),
            (lambda node: bool(re.fullmatch(r"(?i)(dc ?)?[-+0-9]+", node.text)), by_dc),
        ],
        whole,
    )
    return Then(given, lambda hazard: None if hazard is None else {"name": name} | hazard)


def _or_none(shape: ValueShape) -> Callable[[Any], ValueShape]:
    return lambda usual: type(usual)(shape)


# Creatures


def _with_attitude(kind: Data) -> Data:
    hostile, asleep = kind.pop("hostile", None), kind.pop("asleep", False)
    if asleep:
        return kind | {"attitude": "asleep"}
    return kind if hostile is None else {"attitude": "hostile" if hostile else "wary"} | kind


def _in_words(line: str) -> list[Data]:
    """`2 ghouls, asleep`, or `an ogre and 1d6 goblins`."""
    from tenfoot.files.creatures import creatures_in, patrol_kind

    several = creatures_in(line)
    kinds = [replace(several[0], note=line), *several[1:]] if several[1:] else [patrol_kind(line)]
    mood = re.search(r"[,(] ?(asleep|sleeping|hostile|wary|friendly)[).]*$", line.lower())
    attitude = {"attitude": _ATTITUDES.get(mood[1], mood[1])} if mood else {}
    return [to_builtins(kind) | attitude for kind in kinds]


_CREATURES = record(
    PatrolKind,
    extra={"hostile": Switch(), "asleep": Switch()},
    finish=_with_attitude,
    adjust={
        "feet_away": changed(parse=values.feet_or_dice, example="60 ft or 2d6 x 10"),
        "attitude": changed(also=_ATTITUDES),
    },
)
_OCCUPANT = Either(
    [(lambda node: node.is_text, Then(Words(values.one_line, 1, 4000), _in_words))],
    Then(_CREATURES, lambda kind: [kind]),
)


def _by_creature(key: Node, value: Node) -> Node:
    return _given(_as_group(value, "number"), "creature", key)


def _occupants(usual: ListOf) -> ValueShape:
    lines = ListOf(_OCCUPANT, usual.most, rewrite=_entries(_CREATURES, _by_creature))
    return Then(lines, lambda lines: [kind for line in lines for kind in line])


# Treasure


def _contained(piece: Data) -> Data:
    """What is locked or trapped, and is in nothing, is itself the container."""
    return {"container": piece["name"]} | piece if piece.get("lock") or piece.get("trap") else piece


_TREASURE = Record(
    Treasure,
    short="name",
    implied="name",
    also={"in": "container", "locked": "lock"},
    finish=_contained,
    adjust={
        **dict.fromkeys(("lock", "locked"), _or_none(_fitted("Lock"))),
        "trap": _or_none(_fitted("Trap")),
        "supplies": changed(key=Words(values.supply, 1), example="`torches: 3`"),
    },
)


def _by_name(key: Node, value: Node) -> Node:
    return _given(_as_group(value, "note"), "name", key)


# Exits and rooms

_NUMBER = changed(parse=values.room_number)


def _miles(typed: str) -> float:
    """`12`, `7½ miles` or `20 km`."""
    return values.feet(typed if re.search("[a-zA-Z'’]", typed) else f"{typed} miles") / MILE


def _by_terrain(way: Data) -> Data:
    if way.get("miles") and way.get("feet") is not None:
        raise Refused("This exit has both `miles` and `feet`. Keep one.")
    return {"difficult": True} | way if is_difficult(way.get("terrain", "")) else way


_EXIT = Record(
    Exit,
    short="to",
    finish=_by_terrain,
    unwritten=("implied",),
    adjust={
        "to": _NUMBER,
        "miles": changed(parse=_miles, example="12", unit=" miles"),
        "door": changed(also=_DOORS),
        "trap": _or_none(_fitted("Trap")),
    },
)


def _exit_under(key: Node, value: Node) -> Node:
    """`north: 2`, or `2: {door: locked}`."""
    if _DIRECTION.fullmatch(key.text):
        return _given(_as_group(value, "to"), "direction", key)
    return _given(_as_group(value, "door"), "to", key)


_ROOM = Record(
    Room,
    short="name",
    implied="number",
    extra={"traps": ListOf(_TRAP, 100, rewrite=_entries(_TRAP, _by_name))},
    adjust={
        "number": _NUMBER,
        "size": lambda _: Parsed(values.size, "20x20"),
        "light": changed(also={"lit": "bright", "unlit": "dark"}),
        "exits": changed(entry=_EXIT, commas=True, rewrite=_entries(_EXIT, _exit_under)),
        "occupants": _occupants,
        "treasure": changed(entry=_TREASURE, rewrite=_entries(_TREASURE, _by_name)),
    },
)


def _room_under(key: Node, value: Node) -> Node:
    """`3: Hall`, or `3. Hall:` with the rest below it."""
    heading = None if values.room_number(key.text) != key.text else _HEADING.fullmatch(key.text[:300])
    if not heading:
        return _given(_as_group(value, "name"), "number", key)
    named = _given(_as_group(value, "note"), "name", replace(key, text=heading[2]))
    return _given(named, "number", replace(key, text=heading[1]))


def _numbered(node: Node) -> Node:
    """A line of text is a number, a name or both. If no room has a number, they are numbered in order."""

    def spelled(room: Node) -> Node:
        if not room.is_text or room.is_blank:
            return room
        has_number = _HEADING.fullmatch(room.text[:300]) or re.fullmatch(
            r"\S*\d\S*", values.room_number(room.text)
        )
        return _room_under(room, Node(room.line, keys=room.keys)) if has_number else _as_group(room, "name")

    node = _entries(_ROOM, _room_under)(node)
    rooms = [
        spelled(room) for room in (node.items if node.items is not None else [node]) if not room.is_blank
    ]
    if not any(_value_of(room, "number") for room in rooms):
        rooms = [_given(room, "number", Node(room.line, str(n))) for n, room in enumerate(rooms, 1)]
    return replace(node, items=rooms)


def listed(most: int) -> ValueShape:
    return ListOf(_ROOM, most, rewrite=_numbered)


def spelled_out(key: str, node: Node) -> list[Node]:
    """The entries of `rooms`, or of a room's list under that key, as groups. A group stays itself."""
    if key == "rooms":
        return _numbered(node).items or []
    entry, keyed, short = {
        "exits": (_EXIT, _exit_under, "to"),
        "occupants": (_CREATURES, _by_creature, "creature"),
        "treasure": (_TREASURE, _by_name, "name"),
        "traps": (_TRAP, _by_name, "name"),
    }[key]
    node = _entries(entry, keyed)(node)
    if key == "exits" and node.is_text:
        node = replace(node, items=[replace(node, text=word) for word in values.listed(node.text)])
    items = [item for item in (node.items if node.items is not None else [node]) if not item.is_blank]
    if key == "occupants":
        return [each for item in items for each in (_kinds_in(item) if item.is_text else [item])]
    return [_as_group(item, short) for item in items]


def _kinds_in(line: Node) -> list[Node]:
    def word(text: object) -> Node:
        return Node(line.line, str(text), style='"')

    try:
        kinds = _in_words(values.one_line(line.text)[:4000])
    except Refused:
        return [_as_group(line, "creature")]
    return [Node(line.line, pairs=[(word(key), word(it)) for key, it in kind.items()]) for kind in kinds]
