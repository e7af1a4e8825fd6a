"""The three kinds of file. Only what differs from the model's own fields is said here."""

import re
from functools import reduce
from typing import Any

from msgspec import inspect, structs

from tenfoot.files import rooms, scores, values
from tenfoot.files.document import Node
from tenfoot.files.records import RECORDS, Adjust, Record, changed, has_key, record, shape_of
from tenfoot.files.shapes import (
    Amount,
    Definitions,
    Either,
    Keyed,
    ListOf,
    OneOf,
    OrNothing,
    Reading,
    Schema,
    Then,
    Unread,
    ValueShape,
    Words,
)
from tenfoot.files.tables import Rows, TableRecord
from tenfoot.model import house_rules, location, party, tables
from tenfoot.model.base import MAX_THREAT, Text, slug
from tenfoot.model.house_rules import LEVERS, Patch, merged
from tenfoot.model.pacing import PACINGS
from tenfoot.model.problems import Path
from tenfoot.model.units import parse_time_of_day

_KEY = changed(parse=values.key)
_SKILL = changed(parse=values.skill)
_SECONDS = changed(parse=values.seconds, bare=True)
_TIME_OF_DAY = changed(parse=parse_time_of_day, example="9 pm", bare=False)

# House rules

record(
    house_rules.Day,
    partial=True,
    adjust={
        **dict.fromkeys(("dawn", "dusk"), _TIME_OF_DAY),
        "supplies": changed(key=Words(values.supply, 1), example="`rations: 1`"),
        "march_skill": _SKILL,
    },
)
record(
    house_rules.LightSource,
    partial=True,
    adjust={"uses": changed(parse=values.supply)},
)
record(
    house_rules.Task,
    partial=True,
    also={"takes": "seconds"},
    short="takes",
    adjust={"seconds": _SECONDS, "area": changed(parse=values.area, example="20x20"), "skill": _SKILL},
)
record(house_rules.Penalties, partial=True, also={"defense": "defence"})


def _with_levers(patch: Patch) -> Patch:
    """A key that is written out wins over a lever."""
    return reduce(merged, [*(LEVERS[name] for name in patch.pop("levers", ())), patch], {})


_SKILL_NAME = Words(values.skill, 1)
_DIE = changed(parse=lambda typed: values.sides(typed, "d6"), example="d6")
_CHECK_DIE = changed(
    parse=lambda typed: values.sides(typed, "d20, or for 2d6, d6 with `dice: 2`"), example="d20"
)
_CHANCES = changed(key=Words(values.chance_skill, 1), example="`listen: 2 in 6`")
record(
    house_rules.Checks,
    partial=True,
    adjust={
        "die": _CHECK_DIE,
        "dcs": changed(commas=True),
        "chances": _CHANCES,
        **dict.fromkeys(("notice", "sneak", "dodge", "talk"), _SKILL),
    },
)
record(house_rules.Fights, partial=True, adjust={"side_die": _DIE, "initiative": _SKILL})
RULE_KEYS = record(
    house_rules.HouseRules,
    partial=True,
    extra={"levers": ListOf(OneOf(tuple(LEVERS)), 50, commas=True)},
    adjust={
        "abilities": changed(key=_SKILL_NAME, value=OrNothing(_SKILL_NAME), example="`stealth: dexterity`")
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
_SKILL_LIST = changed(entry=_SKILL_NAME)
_WHOLE_FEET = changed(parse=values.whole_feet, example="30 ft", unit=" ft")

CHARACTER = record(
    party.Character,
    short="name",
    also={"class": "calling"},
    adjust={
        "speed": _WHOLE_FEET,
        "darkvision": _WHOLE_FEET,
        "move": _WHOLE_FEET,
        "chances": _CHANCES,
        "skills": changed(key=_SKILL_NAME, example="`stealth: +7`", rewrite=_as_modifiers),
        **dict.fromkeys(("expertise", "advantage", "disadvantage"), _SKILL_LIST),
    },
)


class _Sheet(ValueShape):
    """A chance that is written among a sheet's skills is one of its chances."""

    def read(self, node: Node, path: Path, reading: Reading) -> Any:
        own = {values.field_name(key.text): (key, value) for key, value in node.entries()}
        key, skills = own.get("skills", (node, Node(node.line)))
        if chances := [pair for pair in skills.entries() if values.is_chance(pair[1].text)]:
            chances += own["chances"][1].entries() if "chances" in own else []
            pairs = [pair for pair in node.entries() if pair[0] is not key and pair != own.get("chances")]
            pairs.append((structs.replace(key, text="chances"), structs.replace(skills, pairs=chances)))
            if rest := [pair for pair in skills.entries() if pair not in chances]:
                pairs.append((key, structs.replace(skills, pairs=rest)))
            node = structs.replace(node, pairs=pairs)
        return CHARACTER.read(node, path, reading)

    def schema(self, definitions: Definitions) -> Schema:
        return CHARACTER.schema(definitions)

    def stand_in(self) -> Any:
        return CHARACTER.stand_in()


PARTY = record(
    party.Party,
    adjust={
        "characters": changed(commas=True, entry=_Sheet()),
        "supplies": changed(key=Words(values.supply, 1), example="`torches: 6`"),
    },
)

# Locations


def _wordings(result: dict[str, Any]) -> dict[str, Any]:
    if isinstance(lines := result.get("say"), list):
        return result | {"say": "".join(lines[:1]), "or_say": [*lines[1:], *result.get("or_say", ())]}
    return result


def _result(plain: str, **adjust: Adjust) -> Record:
    """`plain` is what a row that is only text stands for."""
    return Record(
        tables.Result,
        short=plain,
        inline="table",
        finish=_wordings,
        adjust={
            "say": lambda line: Either([(lambda node: node.items is not None, ListOf(line, 100))], line),
            "or_say": changed(commas=False),
            "threat": changed(parse=values.whole_or_dice, example="+1, -2 or -1d6!"),
            "patrol": _KEY,
            "roll_on": _KEY,
            "lights": changed(example="`torch: 10 minutes`"),
            "supplies": changed(key=Words(values.supply, 1), example="`torches: -1`"),
            **adjust,
        },
    )


def _table(result: Record) -> TableRecord:
    return TableRecord(tables.Table, inline="rows", adjust={"rows": lambda usual: Rows(result, usual.most)})


RESULT = RECORDS[tables.Result] = _result("say")
RECORDS[tables.Table] = _table(RESULT)
# A named table is copied from a book, and its rows give away what players must not hear.
_NAMED_TABLE: TableRecord = _table(_result("note", table=lambda _: OrNothing(_NAMED_TABLE)))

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
        "pool": changed(parse=values.sides, example="d6"),
        "by_count": lambda usual: Rows(RESULT, usual.most, counted=True),
    },
)
_RESULT_STEP = Record(location.ResultStep, fixed={"kind": "result"}, inline="result", short="result")
_STEP = Either(
    [
        (has_key("group_check", "dc", "on_failure"), _GROUP_CHECK),
        (
            has_key("pool", "hits_on", "min_dice", "by_count", "per_hit"),
            Then(_POOL, lambda pool: {"hits_on": pool.get("sides", 6)} | pool),
        ),
    ],
    _RESULT_STEP,
)


def _with_its_pace(step: dict[str, Any]) -> dict[str, Any]:
    return step | {"pace": slug(step["pace"])} if step.get("pace") else step


def _threshold(when: str) -> Record:
    return Record(location.Threshold, fixed={"when": when}, spelled={"threat": when}, inline="result")


_THRESHOLD = Either([(has_key(when), _threshold(when)) for when in ("at", "below")], _threshold("reaches"))


def keys_beside_rows() -> list[str]:
    """Those of a step, a threshold or a result, among which a table's rows may be written."""
    return sorted({*_RESULT_STEP.all_keys(), "at", "below", "reaches"})


def _cues(usual: ListOf) -> ValueShape:
    levels = Keyed(
        Amount(values.whole, "6", 0, MAX_THREAT),
        shape_of(inspect.type_info(Text), partial=False),
        "`6: Drums start up below.`",
        usual.most,
    )
    return Then(levels, lambda cues: [{"threat": threat, "say": cues[threat]} for threat in sorted(cues)])


def _goal_steps(usual: ListOf) -> ValueShape:
    count = Then(Amount(values.whole, "3", 0, usual.most or 0), lambda steps: [""] * steps)
    return Either([(lambda node: values.is_row(node.text), count)], usual)


record(location.Goal, short="name", adjust={"steps": _goal_steps})
record(location.Words, adjust={"feet_per_unit": changed(parse=values.feet, example="5280")})
_FILE = Words(values.one_line, 0, 1000)
LOCATION = record(
    location.Location,
    also={"round": "round_seconds", "goal": "goals"},
    extra={
        **dict.fromkeys(("map", "optional_map", "procedure", "game"), _FILE),
        "pacing": OneOf(tuple(PACINGS)),
        "to_check": Unread(),
    },
    unwritten=("file_key", "rooms_give_way", "map", "picture", "linked", "game"),
    adjust={
        "steps": changed(entry=Then(_STEP, _with_its_pace)),
        "thresholds": changed(entry=_THRESHOLD),
        "cues": _cues,
        "patrols": changed(example="`orcs: {creature: orc, number: 1d6}`"),
        "hazards": changed(example="`Pit: {dc: 12}`", rewrite=rooms.hazards_by_name),
        "rooms": lambda usual: rooms.listed(usual.most),
        "tables": changed(value=_NAMED_TABLE, example="`wandering: [1d6 goblins, 2 ghouls]`"),
        "stats_in": changed(example="`bx: {orc: AC 6 and ML 8}`"),
        "round_seconds": _SECONDS,
        "starts_at": _TIME_OF_DAY,
        "rules": lambda _: HOUSE_RULES,
    },
)
