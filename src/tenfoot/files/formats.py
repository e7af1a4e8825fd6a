"""The three kinds of file. Only what differs from the model's own fields is said here."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

from msgspec import Struct, structs

from tenfoot.files import scores, values
from tenfoot.files.document import Node
from tenfoot.files.records import RECORDS, Adjust, Record
from tenfoot.files.shapes import Amount, Choice, Either, Keyed, ListOf, OrNothing, Shape, Then, Words
from tenfoot.files.tables import Rows, TableRecord
from tenfoot.model import contents, house_rules, location, party, tables
from tenfoot.model.base import MAX_THREAT
from tenfoot.model.house_rules import LEVERS, Patch, merged
from tenfoot.model.units import parse_time_of_day


def _record(struct: type[Struct], **how: Any) -> Record:
    RECORDS[struct] = Record(struct, **how)
    return RECORDS[struct]


def _with(**changes: Any) -> Adjust:
    """The field's usual shape and limits, with these parts changed."""

    def adjust(shape: Any) -> Shape:
        if isinstance(shape, OrNothing):
            return OrNothing(adjust(shape.shape))
        changed: Shape = replace(shape, **changes)
        return changed

    return adjust


def _has(*keys: str) -> Callable[[Node], bool]:
    return lambda node: any(values.field_name(key.text) in keys for key, _ in node.entries())


_KEY = _with(parse=values.key)
_SKILL = _with(parse=values.skill)
_SECONDS = _with(parse=values.seconds, bare=True)

# House rules

_record(
    house_rules.LightSource,
    partial=True,
    adjust={"uses": _with(parse=values.supply)},
)
_record(
    house_rules.Task,
    partial=True,
    also={"takes": "seconds"},
    short="takes",
    adjust={"seconds": _SECONDS, "area": _with(parse=values.area, example="20x20"), "skill": _SKILL},
)
_record(house_rules.Penalties, partial=True, also={"defense": "defence"})


def _with_levers(patch: Patch) -> Patch:
    """A key that is written out wins over a lever."""
    return reduce(merged, [*(LEVERS[name] for name in patch.pop("levers", ())), patch], {})


_SKILL_NAME = Words(values.skill, 1)
RULE_KEYS = _record(
    house_rules.HouseRules,
    partial=True,
    extra={"levers": ListOf(Choice(tuple(LEVERS)), 50, commas=True)},
    adjust={
        "abilities": _with(key=_SKILL_NAME, value=OrNothing(_SKILL_NAME), example="`stealth: dexterity`")
    },
)
HOUSE_RULES = Then(RULE_KEYS, _with_levers)

# Parties


def bonuses(node: Node) -> Node:
    """`Stealth +7, Perception +3` as pairs, and the same in a list."""
    if node.items and all(item.pairs for item in node.items):
        return structs.replace(
            node, items=None, pairs=[pair for item in node.items for pair in item.entries()]
        )
    texts = [item.text for item in node.items] if node.items else values.listed(node.text)
    parts = [_BONUS.fullmatch(part[:200]) for part in texts]
    pairs = [
        (structs.replace(node, items=None, text=part[1]), structs.replace(node, items=None, text=part[2]))
        for part in parts
        if part
    ]
    return structs.replace(node, items=None, pairs=pairs) if pairs and all(parts) else node


def _as_modifiers(node: Node) -> Node:
    """No ability has a bonus past 10, so `dex: 16` shows that the abilities are scores."""
    pairs = (node := bonuses(node)).entries()
    names = {key: values.field_name(key.text) for key, _ in pairs}
    abilities = {
        key: value.text
        for key, value in pairs
        if values.SHORT_SKILLS.get(names[key], names[key]) in values.ABILITIES and not value.is_blank
    }
    if not scores.are_among(abilities.values(), 11):
        return node
    modifiers = {key: f"{scores.modifier(text, key.text, 'mixed'):+}" for key, text in abilities.items()}
    return structs.replace(
        node,
        pairs=[(key, structs.replace(value, text=modifiers.get(key, value.text))) for key, value in pairs],
    )


_BONUS = re.compile(r"([^0-9:]+?)[ :]*([-+−–]? ?[0-9]+)")
_SKILL_LIST = _with(entry=_SKILL_NAME)
_WHOLE_FEET = _with(parse=values.whole_feet, example="30 ft", unit=" ft")

CHARACTER = _record(
    party.Character,
    short="name",
    also={"class": "calling"},
    adjust={
        "speed": _WHOLE_FEET,
        "darkvision": _WHOLE_FEET,
        "skills": _with(key=_SKILL_NAME, example="`stealth: +7`", rewrite=_as_modifiers),
        **dict.fromkeys(("expertise", "advantage", "disadvantage"), _SKILL_LIST),
    },
)
PARTY = _record(
    party.Party,
    adjust={
        "characters": _with(commas=True),
        "supplies": _with(key=Words(values.supply, 1), example="`torches: 6`"),
    },
)

# Locations

RESULT = _record(
    tables.Result,
    short="say",
    inline="table",
    adjust={
        "threat": _with(parse=values.whole_or_dice, example="+1, -2 or -1d6!"),
        "patrol": _KEY,
        "lights": _with(example="`torch: 10 minutes`"),
    },
)
RECORDS[tables.Table] = TableRecord(
    tables.Table, inline="rows", adjust={"rows": lambda usual: Rows(RESULT, usual.most)}
)

_GROUP_CHECK = Record(
    location.GroupCheckStep,
    fixed={"kind": "group_check"},
    spelled={"skill": "group_check"},
    adjust={"group_check": _SKILL},
)
_POOL = Record(
    location.PoolStep,
    fixed={"kind": "pool"},
    spelled={"sides": "pool"},
    adjust={
        "pool": _with(parse=values.sides, example="d6"),
        "by_count": lambda usual: Rows(RESULT, usual.most, counted=True),
    },
)
_STEP = Either(
    [
        (_has("group_check", "dc", "on_failure"), _GROUP_CHECK),
        (
            _has("pool", "hits_on", "min_dice", "by_count", "per_hit"),
            Then(_POOL, lambda pool: {"hits_on": pool.get("sides", 6)} | pool),
        ),
    ],
    Record(location.ResultStep, fixed={"kind": "result"}, inline="result", short="result"),
)


def _threshold(when: str) -> Record:
    return Record(location.Threshold, fixed={"when": when}, spelled={"threat": when}, inline="result")


_THRESHOLD = Either([(_has(when), _threshold(when)) for when in ("at", "below")], _threshold("reaches"))


def _cues(usual: ListOf) -> Shape:
    levels = Keyed(
        Amount(values.whole, "6", 0, MAX_THREAT),
        RESULT.keys["say"][1],
        "`6: Drums start up below.`",
        usual.most,
    )
    return Then(levels, lambda cues: [{"threat": threat, "say": cues[threat]} for threat in sorted(cues)])


def _goal_steps(usual: ListOf) -> Shape:
    count = Then(Amount(values.whole, "3", 0, usual.most or 0), lambda steps: [""] * steps)
    return Either([(lambda node: values.is_row(node.text), count)], usual)


def _hazards_by_name(node: Node) -> Node:
    """A hazard is named by its key, unless it has a `name`. In a list, its name is its key."""
    pairs = [(_name_of(item) or Node(item.line, str(item.keys)), item) for item in node.items or ()]
    for key, hazard in node.entries():
        if not _name_of(hazard) and (hazard.pairs is not None or hazard.is_null):
            hazard = structs.replace(hazard, pairs=[(Node(key.line, "name"), key), *hazard.entries()])
        pairs.append((key, hazard))
    return node if node.is_text else structs.replace(node, items=None, pairs=pairs)


def _name_of(node: Node) -> Node | None:
    return next((value for key, value in node.entries() if values.field_name(key.text) == "name"), None)


_record(location.Goal, short="name", adjust={"steps": _goal_steps})
_record(contents.Hazard, implied="name")
_record(location.Words, adjust={"feet_per_unit": _with(parse=values.feet, example="5280")})
_record(
    contents.PatrolKind,
    adjust={"feet_away": _with(parse=values.feet_or_dice, example="60 ft or 2d6 x 10")},
)
LOCATION = _record(
    location.Location,
    also={"round": "round_seconds", "goal": "goals"},
    extra={"map": Words(values.one_line, 0, 1000)},
    unwritten=("file_key", "map", "picture", "linked", "rooms", "tables"),
    adjust={
        "steps": _with(entry=_STEP),
        "thresholds": _with(entry=_THRESHOLD),
        "cues": _cues,
        "patrols": _with(example="`orcs: {creature: orc, number: 1d6}`"),
        "hazards": _with(example="`Pit: {dc: 12}`", rewrite=_hazards_by_name),
        "round_seconds": _SECONDS,
        "starts_at": _with(parse=parse_time_of_day, example="9 pm", bare=False),
        "rules": lambda _: HOUSE_RULES,
    },
)
