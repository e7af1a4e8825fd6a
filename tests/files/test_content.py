"""The bundled files, the manual's examples and the schemas."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from tenfoot import files
from tenfoot.model.house_rules import rules_in_force
from tenfoot.model.tables import row_for

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "\n".join(
    (DOCS / page).read_text(encoding="utf-8")
    for page in ("locations.md", "dungeons.md", "journeys.md", "games.md")
)
EXAMPLES = re.findall(r"```(yaml|csv)\n(.*?)```", MANUAL, re.DOTALL)
BUNDLED = [*map(files.location_path, files.bundled_locations()), files.party_path("sample")]
KINDS = ("location", "party", "house-rules")


def schema_errors(kind, text):
    as_an_editor_sees_it = json.loads(json.dumps(YAML(typ="safe", pure=True).load(text)))
    return list(Draft202012Validator(files.json_schema(kind)).iter_errors(as_an_editor_sees_it))


def test_seven_locations_are_bundled_each_with_its_credit():
    assert files.bundled_locations()[0] == "orc-shrine"
    assert sorted(files.bundled_locations()[1:]) == [
        "bell-foundry",
        *("hazard-die", "overland-trek", "rising-water", "tension-pool", "underclock", "wandering-monsters"),
    ]
    assert all(place.credit and place.about for place in map(files.load_location, files.bundled_locations()))


def test_the_sample_is_the_reference_party():
    wren, *others = files.load_party("sample").characters
    assert (wren.speed, wren.skills["stealth"], "stealth" in wren.expertise) == (25, 7, True)
    assert sorted(other.skills["stealth"] for other in others) == [-1, 0, 2]
    assert not any(other.expertise or other.disadvantage or other.advantage for other in others)


def test_wandering_monsters_come_one_time_in_six_every_second_turn():
    place = files.load_location("wandering-monsters")
    check = place.steps[-1]
    assert (place.round_seconds, check.every, check.at) == (600, 2, "start")
    assert [face for face in range(1, 7) if row_for(check.result.table.rows, face).patrol] == [1]
    lights = rules_in_force(place.rules).lights
    assert (lights["torch"].dim, lights["torch"].lasts, lights["hooded"].lasts) == (30, 3600, 4 * 3600)


def test_a_move_on_the_trek_is_a_mile():
    assert rules_in_force(files.load_location("overland-trek").rules).movement.an_hour == 5280


@pytest.mark.parametrize(("suffix", "text"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_manuals_examples_load(suffix, text):
    checked = files.check_bytes(text.encode(), f"example.{suffix}")
    assert checked.mistakes == ()
    assert suffix == "csv" or schema_errors(checked.kind, text) == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_manual_names_every_key(kind):
    definitions = files.json_schema(kind)["$defs"].values()
    keys = {key for each in definitions for key in each.get("anyOf", [each])[0]["properties"]}
    assert {key for key in keys if not re.search(f"`{key}[`:]", MANUAL)} == set()


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_the_schema_accepts_the_bundled_files(path):
    assert schema_errors(files.check_file(path).kind, path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("location", "goals: [Loot]"),
        ("location", "{name: A, steps: [{pool: d6, min_dcie: 1}]}"),
        ("location", "{name: A, threat: {start: 1000}}"),
        ("party", "characters: [{name: A, speed: fast}]"),
        ("house-rules", "levers: [moon]"),
    ],
)
def test_the_schema_rejects_mistakes(kind, text):
    Draft202012Validator.check_schema(files.json_schema(kind))
    assert schema_errors(kind, text)
