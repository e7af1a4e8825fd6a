"""The three kinds of file. Only what differs from the model's own fields is said here."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Any

import msgspec

from tenfoot.files import values
from tenfoot.files.document import Node
from tenfoot.files.records import RECORDS, Adjust, Record
from tenfoot.files.shapes import Amount, Choice, Either, Keyed, ListOf, OrNothing, Rows, Shape, Then, Words
from tenfoot.model import house_rules, location, party
from tenfoot.model.base import MAX_THREAT
from tenfoot.model.house_rules import LEVERS, Patch, merged
from tenfoot.model.units import parse_time_of_day


def _record(struct: type[msgspec.Struct], **how: Any) -> Record:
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


def _has(key: str) -> Callable[[Node], bool]:
    return lambda node: any(values.field_name(written.text) == key for written, _ in node.entries())


def _rows(usual: ListOf) -> Shape:
    return Rows(RESULT, usual.most)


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


RULE_KEYS = _record(
    house_rules.HouseRules, partial=True, extra={"levers": ListOf(Choice(tuple(LEVERS)), 50, commas=True)}
)
HOUSE_RULES = Then(RULE_KEYS, _with_levers)

# Parties


def _bonuses(node: Node) -> Node:
    """`Stealth +7, Perception +3` as pairs."""
    if not node.is_text or node.is_null:
        return node
    parts = [
        re.split(r"(?<![\s:])[\s:]*(?=[-+−–]?[0-9])", part[:200], maxsplit=1)
        for part in re.split("[,;\n]", node.text)
    ]
    pairs = [[msgspec.structs.replace(node, text=text) for text in part] for part in parts if part[0].strip()]
    if any(len(pair) != 2 for pair in pairs):
        return node
    return msgspec.structs.replace(node, pairs=[(name, bonus) for name, bonus in pairs])


_SKILL_NAME = Words(values.skill, 1)
_SKILL_LIST = _with(entry=_SKILL_NAME)
_WHOLE_FEET = _with(parse=values.whole_feet, example="30 ft", unit=" ft")

CHARACTER = _record(
    party.Character,
    short="name",
    also={"class": "calling"},
    adjust={
        "speed": _WHOLE_FEET,
        "darkvision": _WHOLE_FEET,
        "skills": _with(key=_SKILL_NAME, example="`stealth: +7`", rewrite=_bonuses),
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
    location.Result,
    short="say",
    inline="table",
    adjust={
        "threat": _with(parse=values.whole_or_dice, example="+1, -2 or -1d6!"),
        "patrol": _KEY,
        "lights": _with(example="`torch: 10 minutes`"),
    },
)
_record(location.Table, inline="rows", adjust={"rows": _rows})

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
    adjust={"pool": _with(parse=values.sides, example="d6"), "by_count": _rows},
)
_STEP = Either(
    [
        (lambda node: any(_has(key)(node) for key in ("group_check", "dc")), _GROUP_CHECK),
        (
            lambda node: any(_has(key)(node) for key in ("pool", "by_count", "per_hit")),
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
    """A hazard is named by its key, unless it has a `name`; in a list it must have one."""
    if node.is_text:
        return node
    pairs = []
    for key, hazard in node.entries() or [(None, item) for item in node.items or ()]:
        names = [name for word, name in hazard.entries() if values.field_name(word.text) == "name"]
        if key and not names and (hazard.pairs is not None or hazard.is_null):
            name = (msgspec.structs.replace(key, text="name"), key)
            hazard = msgspec.structs.replace(hazard, pairs=[name, *hazard.entries()])
        pairs.append((key or next(iter(names), Node(hazard.line, f"hazard {len(pairs)}")), hazard))
    return msgspec.structs.replace(node, items=None, pairs=pairs)


_record(location.Goal, short="name", adjust={"steps": _goal_steps})
_record(location.ThreatSetup)
_record(location.Words, adjust={"feet_per_unit": _with(parse=values.feet, example="5280")})
_record(
    location.PatrolKind,
    adjust={"feet_away": _with(parse=values.feet_or_dice, example="60 ft or 2d6 x 10")},
)
LOCATION = _record(
    location.Location,
    also={"round": "round_seconds", "goal": "goals"},
    extra={"map": Words(values.one_line, 0, 1000)},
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
