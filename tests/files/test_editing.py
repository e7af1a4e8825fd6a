import json
import random
import re

import pytest

from tenfoot import files
from tenfoot.errors import Refused
from tenfoot.files import editing
from tenfoot.files.editing import Edit
from tenfoot.files.writing import BLANK_LOCATION, BLANK_PARTY, party_yaml
from tenfoot.model.party import Character, Party


class Draft(editing.FileDraft):
    """With each edit as a method, for short."""

    def set(self, keys, value):
        self.apply(Edit("set", tuple(keys), value))

    def remove(self, keys):
        self.apply(Edit("remove", tuple(keys)))

    def insert(self, keys, value):
        self.apply(Edit("insert", tuple(keys), value))

    def move(self, keys, to):
        self.apply(Edit("move", tuple(keys), to=to))

    def rename(self, keys, to):
        self.apply(Edit("rename", tuple(keys), to=to))


CRYPT = """\
# My crypt
Name: The Crypt   # working title
Threat: {Start: 2, show: hidden}
steps:
  # first the check
  - {group_check: stealth, dc: 10}
  # then the pool
  - pool: d6   # the usual
    Min Dice: 1
    by_count:
      1: A scratching.
      2+:
goals: [Get in, Get out]
"""

AWKWARD = ["No", "null", "007", "a: b", "a, b", "# c", "it's", 'say "x"', "two\nlines", "", " x ", "é😀"]
AWKWARD += ["- x", "*x", "&x", "[x]", "x?", "\x1b[0m", "\u2028", "\x85", "\\", "+1", "-1d6!", "---", "<<"]


def edited(do, keys, **how):
    draft = Draft(CRYPT)
    draft.apply(Edit(do, keys, **how))
    return draft.text


@pytest.mark.parametrize(
    ("do", "keys", "how", "old", "new"),
    [
        ("set", ("name",), {"value": "The Tomb"}, "The Crypt", "The Tomb"),
        ("set", ("threat", "start"), {"value": 12}, "Start: 2", "Start: 12"),
        ("set", ("steps", 1, "min_dice"), {"value": 0}, "Dice: 1", "Dice: 0"),
        ("set", ("threat", "name"), {"value": "Bones"}, "hidden}", "hidden, name: Bones}"),
        ("set", ("steps", 1, "by_count", "2+", "threat"), {"value": "+1"}, "2+:", "2+: {threat: +1}"),
        (
            "set",
            ("steps", 1, "by_count", 1, "stop"),
            {"value": True},
            "A scratching.",
            "{say: A scratching., stop: true}",
        ),
        (
            "set",
            ("fight", "threat_per_round"),
            {"value": 1},
            "out]\n",
            "out]\nfight: {threat_per_round: 1}\n",
        ),
        ("set", ("goals", 0, "steps"), {"value": 3}, "Get in", "{name: Get in, steps: 3}"),
        ("remove", ("threat", "show"), {}, ", show: hidden", ""),
        ("remove", ("steps", 0), {}, "  # first the check\n  - {group_check: stealth, dc: 10}\n", ""),
        ("remove", ("name",), {}, "Name: The Crypt   # working title\n", ""),
        ("remove", ("secret",), {}, "", ""),
        ("insert", ("goals", 1), {"value": "Loot"}, "Get out", "Loot, Get out"),
        ("insert", ("steps", 99), {"value": {"threat": 1}}, "2+:\n", "2+:\n  - {threat: 1}\n"),
        ("rename", ("steps", 1, "by_count", "2+"), {"to": "2-4"}, "2+:", "2-4:"),
        ("move", ("goals", 0), {"to": 1}, "Get in, Get out", "Get out, Get in"),
    ],
)
def test_an_edit_changes_only_its_own_part_of_the_text(do, keys, how, old, new):
    assert edited(do, keys, **how) == CRYPT.replace(old, new)


def test_a_moved_step_takes_its_comment_along():
    check = "  # first the check\n  - {group_check: stealth, dc: 10}\n"
    assert edited("move", ("steps", 0), to=1) == CRYPT.replace(check, "").replace("goals", check + "goals")


def test_a_form_gets_the_text_as_typed_under_the_usual_keys():
    data = Draft(CRYPT + "hazards: {Deep Pit: {DC: 12}}").data()
    assert data["steps"][1] == {"pool": "d6", "min_dice": "1", "by_count": {"1": "A scratching.", "2+": None}}
    assert data["hazards"] == {"Deep Pit": {"dc": "12"}}


def test_retyping_a_value_and_reading_it_parses_nothing(monkeypatch):
    draft = Draft(CRYPT)
    monkeypatch.setattr(editing, "parse", None)
    draft.set(["name"], "A much longer name, with a comma")
    draft.set(["threat", "start"], 7)
    assert (draft.location().name, draft.location().threat.start) == ("A much longer name, with a comma", 7)


@pytest.mark.parametrize(
    "bad",
    [
        Edit("move", ("goals", 0), to=5),
        Edit("rename", ("threat", "start"), to="SHOW"),
        Edit("rename", ("nowhere",), to="x"),
        Edit("set", ("goals", "name"), "x"),
        Edit("set", ()),
        Edit("set", ("name",), "x" * 8_000_001),
        Edit("set", ("name",), json.loads("[" * 200 + "]" * 200)),
    ],
)
def test_a_refused_edit_undoes_those_sent_with_it(bad):
    draft = Draft(CRYPT)
    with pytest.raises(Refused):
        draft.apply(Edit("set", ("name",), "Other"), bad)
    assert (draft.text, draft.location().name) == (CRYPT, "The Crypt")


def test_a_mistake_names_the_keys_of_its_field():
    draft = Draft(CRYPT)
    draft.set(["steps", 0, "dc"], "hard")
    with pytest.raises(files.BadFile) as refusal:
        draft.location()
    assert [(each.line, each.keys) for each in refusal.value.mistakes] == [(6, ("steps", 0, "dc"))]


def test_editing_an_alias_leaves_its_original_alone():
    draft = Draft("name: X\npatrols:\n  a: &orc {creature: orc}\n  b: *orc\n  c: {<<: *orc, number: 2}\n")
    draft.set(["patrols", "b", "creature"], "elf")
    draft.set(["patrols", "c", "creature"], "imp")
    assert [kind.creature for kind in draft.location().patrols.values()] == ["orc", "elf", "imp"]


@pytest.mark.parametrize("start", ["", "# notes", "{}", BLANK_LOCATION])
def test_a_per_hit_location_is_built_from_nothing(start):
    draft = Draft(start)
    draft.set(["name"], "Mine")
    draft.set(["steps"], [])
    draft.insert(["steps", 0], {"pool": "d6", "per_hit": {"roll": "1d6"}})
    draft.set(["steps", 0, "per_hit", "1-6", "threat"], "+1")
    draft.insert(["steps", 0], {"group_check": "stealth", "dc": 12})
    check, pool = files.read_location(draft.text.encode()).steps
    assert (check.dc, pool.per_hit.rows[0].high, pool.per_hit.rows[0].result.threat) == (12, 6, 1)


def test_the_blank_files_load():
    assert Draft(BLANK_LOCATION).location().steps[0].min_dice == 1
    assert len(Draft(BLANK_PARTY).party().characters) == 1


def test_a_party_is_written_and_read_back():
    names = [name for name in AWKWARD if name.isprintable() and name and name == name.strip()]
    for party in (files.load_party("sample"), Party(tuple(map(Character, names)))):
        assert files.read_party(party_yaml(party).encode()) == party


def places(data, keys=()):
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, (*keys, key)
        yield from places(data[key], (*keys, key))


def random_edit(rng, data):
    """An edit, already made to the plain data."""
    parent, keys = rng.choice(list(places(data)))
    word, key, fresh = rng.choice(AWKWARD), keys[-1], f"k{rng.randrange(10**6)}"
    value = rng.choice(
        [word, word, word, [word, "b"], {"a": word}, {"a": {"b": [word]}}, [{"a": [word]}], []]
    )
    do = rng.choice(["set", "set", "add", "remove", "move"])
    sent = json.loads(json.dumps(value))
    if do == "set":
        parent[key] = value
        return Edit("set", keys, sent)
    if do == "remove":
        del parent[key]
        return Edit("remove", keys)
    if do == "add" and isinstance(parent, list):
        parent.insert(key, value)
        return Edit("insert", keys, sent)
    if do == "add":
        parent[fresh] = value
        return Edit("set", (*keys[:-1], fresh), sent)
    to = rng.randrange(len(parent))
    if isinstance(parent, list):
        parent.insert(to, parent.pop(key))
    else:
        entries = [(other, item) for other, item in parent.items() if other != key]
        entries.insert(to, (key, parent[key]))
        parent.clear()
        parent.update(entries)
    return Edit("move", keys, to=to)


@pytest.mark.parametrize("name", [*files.bundled_locations(), "json", "unindented"])
def test_random_edits_do_to_the_text_what_they_do_to_plain_data(name):
    others = {
        "json": json.dumps(Draft(CRYPT).data(), indent=2),
        "unindented": "name: x\nsteps:\n- a: |\n    text\n\n  b:\n- - c\n  - d\n-\n- [e, # y\n   f,]\nz:",
    }
    # Under their own key, rooms in short form would be written out.
    text = others.get(name) or files.location_path(name).read_text("utf-8").replace("\nrooms:", "\nareas:")
    draft = Draft(re.sub(r": \*(?=\w)", ": ", text))  # An alias would change with its anchor.
    rng, data = random.Random(name), draft.data()
    for _ in range(30):
        if data:
            before, edit = draft.text, random_edit(rng, data)
            draft.apply(edit)
            assert json.dumps(draft.data()) == json.dumps(data), (edit, before)
    assert Draft(draft.text).data() == data


def test_a_character_in_shorthand_is_written_out_to_take_an_edit():
    draft = Draft("characters:\n- Odo\n- name: Wren\n  skills: Stealth +7\n  expertise: stealth, arcana\n")
    draft.set(["characters", 0, "speed"], 25)
    draft.set(["characters", 1, "skills", "arcana"], 2)
    draft.remove(["characters", 1, "expertise", 0])
    wren = Character("Wren", skills={"stealth": 7, "arcana": 2}, expertise=("arcana",))
    assert draft.party().characters == (Character("Odo", speed=25), wren)


def test_the_outline_writes_shorthand_out_and_keeps_the_order_of_rows():
    draft = Draft("Goal: Get out\nsteps: {roll: d6, 2-6: Drips., 1: }\ncues: {3: Wet.}\n")
    rows = [("roll", "d6"), ("2-6", {"pairs": [("say", "Drips.")]}), ("1", None)]
    assert draft.outline()["pairs"] == [
        ("goals", [{"pairs": [("name", "Get out")]}]),
        ("steps", [{"pairs": rows}]),
        ("cues", {"pairs": [("3", "Wet.")]}),
    ]
    draft.set(("steps", 0, "2-6", "threat"), "+1")
    assert draft.data()["steps"] == [{"roll": "d6", "2-6": {"say": "Drips.", "threat": "+1"}, "1": None}]


@pytest.mark.parametrize(
    ("written", "unwrapped"),
    [
        ("t:\n  rows:\n    1: a  # wet\n    2: b\nz: 1\n", "t:\n    1: a  # wet\n    2: b\nz: 1\n"),
        ("t:\n  rows:  # wet\n    1: a\n    2: b\n", "t:\n  # wet\n    1: a\n    2: b\n"),
        ("t:\n  rows: {1: a, 2: b}\n", "t:\n  {1: a, 2: b}\n"),
        ("t: {rows: {1: a, 2: b}}  # wet\n", "t: {1: a, 2: b}  # wet\n"),
    ],
)
def test_unwrapped_rows_keep_their_comments(written, unwrapped):
    draft = Draft(written)
    draft.apply(Edit("unwrap", ("t", "rows")))
    assert (draft.text, draft.data()["t"]) == (unwrapped, {"1": "a", "2": "b"})


SHORT_ROOMS = """\
name: Cellars
rooms:
  1: {name: Stair, exits: "2, 2a", occupants: "2 ghouls, asleep", treasure: A ring, traps: {Pit: {dc: 12}}}
  2: Wine store
  2a. Cistern: {exits: {north: 2}, occupants: {rat: 1d4}, treasure: none}
tables: {wandering: [1d6 goblins, A draught]}
"""


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        (("rooms", 1), lambda it: it.rooms[1]),
        (("rooms", 0, "exits", 1), lambda it: it.rooms[0].exits[1]),
        (("rooms", 2, "exits", 0), lambda it: it.rooms[2].exits[0]),
        (("rooms", 0, "occupants", 0), lambda it: it.rooms[0].occupants[0]),
        (("rooms", 2, "occupants", 0), lambda it: it.rooms[2].occupants[0]),
        (("rooms", 0, "treasure", 0), lambda it: it.rooms[0].treasure[0]),
        (("rooms", 0, "traps", 0), lambda it: it.hazards["pit-1"]),
    ],
)
def test_rooms_in_short_form_take_an_edit_and_change_in_nothing_else(keys, found):
    draft = Draft(SHORT_ROOMS)
    before = draft.location()
    draft.set((*keys, "note"), "Mine")
    assert found(draft.location()).note == "Mine"
    draft.set((*keys, "note"), found(before).note)
    assert draft.location() == before


def test_a_named_tables_row_stays_a_note_when_it_is_written_out():
    draft = Draft(SHORT_ROOMS)
    draft.set(("tables", "wandering", 1, "threat"), "+1")
    result = draft.location().tables["wandering"].rows[1].result
    assert (result.note, result.say) == ("A draught", "")
