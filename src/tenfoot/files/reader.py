"""From a parsed document to a location, a party or house rules, or to the list of its mistakes."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import structs

from tenfoot.errors import Refused, unknown
from tenfoot.files import formats, gathering, values
from tenfoot.files.document import Node
from tenfoot.files.mistakes import BadFile, Mistake, bad_line
from tenfoot.files.records import Record
from tenfoot.files.shapes import Reading, ValueShape
from tenfoot.model.house_rules import AS_WRITTEN, HouseRules, LightSource, Patch, Task, merged
from tenfoot.model.journeys import as_journey
from tenfoot.model.location import Location, Ruleset
from tenfoot.model.location_problems import location_problems
from tenfoot.model.pacing import paced
from tenfoot.model.party import Party
from tenfoot.model.problems import Path, Problems, party_problems, plain, refuse_first
from tenfoot.model.procedures import played_as, run_by

Kind = Literal["location", "party", "house-rules"]

SHAPES: dict[Kind, ValueShape] = {
    "location": formats.LOCATION,
    "party": formats.PARTY,
    "house-rules": formats.HOUSE_RULES,
}
_RECORDS: dict[Kind, Record] = {
    "location": formats.LOCATION,
    "party": formats.PARTY,
    "house-rules": formats.RULE_KEYS,
}
_CALLED: dict[Kind, str] = {"location": "a location", "party": "a party", "house-rules": "house rules"}


def kind_of(root: Node) -> Kind | None:
    """The kind of file that most of the document's keys belong to, allowing for slips."""
    written = [values.field_name(key.text) for key, _ in root.entries()[:50]]
    every = [key for record in _RECORDS.values() for key in record.keys]
    meant = {key if key in every else "".join(get_close_matches(key, every, 1, 0.75)) for key in written}
    known = {kind: len(meant & record.keys.keys()) for kind, record in _RECORDS.items()}
    best = max(known, key=known.__getitem__)
    return "party" if root.items else best if known[best] else None


def _read(kind: Kind, root: Node, reading: Reading) -> Any:
    if (other := kind_of(root)) not in (kind, None):
        raise bad_line(reading.file, root.line, f"This file holds {_CALLED[other]}, not {_CALLED[kind]}.")
    return reading.read(SHAPES[kind], root, ())


class Written(NamedTuple):
    """A location as its file has it, with the maps that it names, and where each part was written."""

    location: Location
    map: str
    optional_map: str
    reading: Reading


def location_in(
    root: Node,
    file: str,
    procedure_named: Callable[[str], Location],
    instead: Location | None,
    game_for: Callable[[str], tuple[Ruleset | None, bool]],
) -> Written:
    """Its mistakes are left in `reading`, for whoever opens its map and its levels to add to.

    It is run by the procedure `instead`, if there is one, whatever the file says. `game_for` is given the
    game that the file names. It returns the one to play, and whether that is another.
    """
    reading = Reading(file)
    data = _read("location", root, reading)
    named = {key: data.pop(key, "") for key in formats.LOCATION.extra}
    gathering.gather(data, reading)
    try:
        location = msgspec.convert(data, Location)
    except msgspec.ValidationError as error:
        raise BadFile([*reading.mistakes, Mistake(file, root.line, plain(error))]) from None
    own_rules = location.rules
    if instead:
        location = run_by(location, instead, instead=True)
    elif named["procedure"] and ("procedure",) not in reading.unreadable:
        try:
            location = run_by(location, procedure_named(named["procedure"]))
        except BadFile:
            raise
        except Refused as error:
            reading.add([(("procedure",), str(error))])
    try:
        game, imposed = game_for("" if ("game",) in reading.unreadable else named["game"])
        if game:
            location = played_as(location, game, instead=imposed and not instead)
        elif imposed and named["game"] and not location.steps:
            location = run_by(location, procedure_named("orc-shrine"))
    except BadFile:
        raise
    except Refused as error:
        reading.add([(("game",), str(error))])
    if named["pacing"]:
        location = structs.replace(location, rules=merged(paced(location, named["pacing"]).rules, own_rules))
    location = as_journey(location, data)
    unfinished = list(_unfinished(location.rules, AS_WRITTEN, ("rules",)))
    # The model would report unfinished rules again, in less helpful words.
    judged = structs.replace(location, rules={}) if unfinished else location
    reading.add([*unfinished, *location_problems(judged)])
    return Written(location, named["map"], named["optional_map"], reading)


def unwritten(file: str) -> Reading:
    """For a location that has no text, and so no lines."""
    reading = Reading(file)
    reading.written[()] = Node(1)
    return reading


def party_in(root: Node, file: str) -> Party:
    if root.items:
        root = structs.replace(root, items=None, pairs=[(Node(root.line, "characters"), root)])
    reading = Reading(file)
    data = _read("party", root, reading)
    if not data["characters"]:
        reading.finish(iter([(("characters",), "A party needs a character, such as `- name: Wren`.")]))
    party = msgspec.convert(data, Party)
    reading.finish(party_problems(party))
    return party


def house_rules_in(root: Node, file: str) -> Patch:
    reading = Reading(file)
    patch: Patch = _read("house-rules", root, reading)
    reading.finish(_unfinished(patch, AS_WRITTEN, ()))
    return patch


def one_rule(keys: tuple[str, ...], value: str, over: HouseRules | None) -> Patch:
    node = Node(1, value, keys=keys, style='"')
    for depth in reversed(range(len(keys))):
        node = Node(1, pairs=[(Node(1, keys[depth], keys=node.keys), node)], keys=keys[:depth])
    reading = Reading("")
    patch: Patch = reading.read(formats.HOUSE_RULES, node, ())
    if reading.mistakes:
        raise Refused(reading.mistakes[0].message)
    if over:
        refuse_first(_unfinished(patch, over, ()))
    return patch


def _unfinished(patch: Patch, over: HouseRules, path: Path) -> Problems:
    """A light or task that `over` lacks must be given whole."""
    for group, struct, known in (("lights", LightSource, over.lights), ("tasks", Task, over.tasks)):
        for name, given in patch.get(group, {}).items():
            if name not in known and (missing := " and ".join(_missing(struct, given))):
                yield (*path, group, name), f"{unknown(group[:-1], name, known)} A new one needs {missing}."


def _missing(struct: type[msgspec.Struct], given: Patch) -> Iterator[str]:
    for field in structs.fields(struct):
        if field.required and field.name not in given:
            yield "`takes`" if field.name == "seconds" else f"`{field.name}`"
