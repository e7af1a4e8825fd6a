import json
import subprocess
import sys

import pytest

from tenfoot import files
from tenfoot.errors import Refused
from tenfoot.model import contents
from tenfoot.model import location as model
from tenfoot.model.house_rules import AS_WRITTEN, rules_in_force
from tenfoot.model.party import Character, Party
from tenfoot.model.tables import Result, Row, Table, row_for

SHRINE = """\
name: The Orc Shrine
goals: [Take the gem]
threat: {name: Orc patrols, start: 0, show: named}
steps:
  - {group_check: stealth, dc: 10, from_threat: 6, on_failure: {threat: +1}}
  - pool: d6
    hits_on: 6
    min_dice: 1
    by_count:
      1: {say: Voices carry from somewhere below., threat: +1}
      2: {patrol: orcs}
      3+: {patrol: orcs, groups: 2}
patrols:
  orcs: {creature: orc, number: 1d6, feet_away: 60, feet_per_round: 30, flees_at: 1/2,
         extra: {from_threat: 12, number: 3}}
fight: {threat_per_round: 1}
"""
SHRINE_READ = model.Location(
    name="The Orc Shrine",
    goals=(model.Goal("Take the gem"),),
    threat=model.ThreatSetup("Orc patrols"),
    steps=(
        model.GroupCheckStep("stealth", 10, on_failure=Result(threat=1), from_threat=6),
        model.PoolStep(
            min_dice=1,
            by_count=(
                Row(1, 1, Result(say="Voices carry from somewhere below.", threat=1)),
                Row(2, 2, Result(patrol="orcs")),
                Row(3, None, Result(patrol="orcs", groups=2)),
            ),
        ),
    ),
    patrols={"orcs": contents.PatrolKind("orc", number="1d6", flees_at=0.5, extra=contents.Extra(12, 3))},
    fight=model.FightSetup(threat_per_round=1),
)


def location(text):
    return files.read_location(f"name: X\n{text}".encode())


def party(text, name="party.yaml"):
    return files.read_party(text.encode(), name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_shrine_reads_alike_however_it_is_saved(encoding, line_end):
    assert files.read_location(SHRINE.replace("\n", line_end).encode(encoding)) == SHRINE_READ


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("min_dice", "Min Dice"),
        ("from_threat", "From-Threat"),
        ("stealth", "Dexterity (Stealth)"),
        ("named", "Named"),
        ("1d6", "1D6"),
        ("pool: d6", "POOL: 1D6"),
        ("    hits_on: 6\n", ""),
        ("60", "60 ft"),
        ("30", "30'"),
        ("1/2", "50%"),
        ("3+", "3 or more"),
        ("patrol: orcs", "patrol: Orcs"),
        ("goals: [Take the gem]", "goal: Take the gem\nsecret:\nabout: null"),
    ],
)
def test_the_shrine_reads_alike_however_it_is_typed(clean, typed):
    assert files.read_location(SHRINE.replace(clean, typed).encode()) == SHRINE_READ


def test_json_with_tabs_and_an_emoji():
    data = {"name": "Crypt 💀", "secret": None, "steps": [{"roll": "1d2", "1": None, "2": {"stop": True}}]}
    crypt = files.read_location(json.dumps(data, indent="\t").encode())
    assert (crypt.name, crypt.secret) == ("Crypt 💀", "")
    assert crypt.steps[0].result.table == Table("1d2", (Row(1, 1, Result()), Row(2, 2, Result(stop=True))))


def test_a_d100_table_ends_on_00_and_a_gap_is_named():
    table = "steps:\n- {roll: d%, 01–05: low, 06-98: middle, 99-00: high}"
    rows = location(table).steps[0].result.table.rows
    assert [row_for(rows, roll).say for roll in (1, 5, 6, 99, 100)] == [
        "low",
        "low",
        "middle",
        "high",
        "high",
    ]
    with pytest.raises(Refused, match=r"line 3: .*no row for 98\."):
        location(table.replace("98", "97"))


def test_a_hit_is_the_top_face_unless_told():
    assert [step.hits_on for step in location("steps: [{pool: d8}, {pool: d8, hits_on: 1}]").steps] == [8, 1]


def test_goals_cues_thresholds_and_time():
    read = location("""
goals: [Rest, {name: Seals, steps: 2}, {name: Gem, steps: [Find, Take]}]
cues: {9: Late, 6: Early}
thresholds: [{below: 0, threat: +1}, {at: 3, say: Omen}, {reaches: 9, set_threat: 0}]
steps: [{every: 2, at: end, only: reckless, to_threat: 5, threat: -1D6!}, Drip.]
round: 10 minutes
starts_at: 9:30 PM
patrols: {far: {creature: rider, feet_away: 1d4 miles, feet_per_round: 2 miles}}
""")
    assert [goal.steps for goal in read.goals] == [(), ("", ""), ("Find", "Take")]
    assert read.cues == (model.Cue(6, "Early"), model.Cue(9, "Late"))
    assert read.thresholds == (
        model.Threshold("below", 0, Result(threat=1)),
        model.Threshold("at", 3, Result(say="Omen")),
        model.Threshold("reaches", 9, Result(set_threat=0)),
    )
    assert read.steps == (
        model.ResultStep(Result(threat="-1d6!"), every=2, at="end", only="reckless", to_threat=5),
        model.ResultStep(Result(say="Drip.")),
    )
    assert (read.round_seconds, read.starts_at) == (600, 21 * 3600 + 1800)
    assert (read.patrols["far"].feet_away, read.patrols["far"].feet_per_round) == ("(1d4) x 5280", 10560)


@pytest.mark.parametrize(
    "written", ["{Deep Pit: {kind: Secret Door}}", "[{name: Deep Pit, kind: secret_door}]"]
)
def test_hazards_go_by_name(written):
    assert location(f"hazards: {written}").hazards == {"deep-pit": contents.Hazard("Deep Pit", "secret-door")}


@pytest.mark.parametrize("name", ["No", "007", "null", "1e3", "2024-01-02", "Yes", "~"])
def test_a_name_stays_text(name):
    assert party(f"characters:\n- name: {name}").characters == (Character(name),)


WREN = Character("Wren", "Rogue", 25, 60, {"stealth": 7, "thieves_tools": -1}, ("stealth",))


@pytest.mark.parametrize("skills", ["{Stealth: +7, Thieves’ Tools: −1}", "Stealth +7, thieves' tools -1"])
def test_a_party_as_people_type_it(skills):
    text = f"""
Characters:
  - Name: Wren
    Class: Rogue
    Speed: 25 ft.
    Darkvision: 60 feet
    Skills: {skills}
    Expertise: Stealth
  - Odo
Supplies: {{Torch: 6}}
"""
    assert party(text) == Party((WREN, Character("Odo")), {"torches": 6})


@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_party_from_a_spreadsheet(mark):
    sheet = """Friday group,,
,,
Character,Player,Class,Speed (ft),Darkvision,Stealth,Thieves' Tools,Expertise,Torches
Wren,Sam,Rogue,25,60,+7,-1,Stealth,2
,,,,
No,Jo,,,-,,,,4
"""
    assert party(sheet.replace(",", mark), "Party.CSV") == Party((WREN, Character("No")), {"torches": 6})


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Name,Stelth\nWren,7", "line 1: .*Did you mean “stealth”"),
        ("Name,Speed\nWren,30\nOdo,fast", "line 3: “fast”"),
        ("Name,Speed\nWren,30,7", "line 2: .*more cells"),
        pytest.param("Name\n" + "Wren\n" * 5000, "1,000 filled rows", id="too many rows"),
        ("Wren,30", "No column is headed Name"),
        ("Name,Speed", "needs a character"),
    ],
)
def test_a_mistake_in_a_spreadsheet_is_named(sheet, said):
    with pytest.raises(Refused, match=said):
        party(sheet, "party.csv")


def test_house_rules_take_human_values():
    patch = files.read_house_rules(b"""
levers: [Two free moves, garrison]
garrison: 30
warn_at: 0
lights: {Torch: {lasts: 2 hours}, hooded: {lasts: endless}}
dim: {cautious: 1/3}
tasks: {Search Room: {area: 30x20}, short_rest: 1h, listen: {seconds: 12}}
lock_retries: No
""")
    assert patch == {
        "movement": {"free_moves": 2},
        "garrison": 30,
        "warn_at": 0,
        "lights": {"torch": {"lasts": 7200}, "hooded": {"lasts": None}},
        "dim": {"cautious": 1 / 3},
        "tasks": {"search-room": {"area": 600}, "short-rest": {"seconds": 3600}, "listen": {"seconds": 12}},
        "lock_retries": False,
    }
    assert rules_in_force(patch).lights["torch"].bright == 20


def test_one_rule_is_set_by_its_dotted_key():
    assert files.rule_patch("Lights.Torch.lasts", "2 hours") == {"lights": {"torch": {"lasts": 7200}}}
    assert files.rule_patch("garrison", "off") == {"garrison": None}


@pytest.mark.parametrize(
    ("key", "value", "said"),
    [
        ("lights.torh.lasts", "1h", "Did you mean “torch”"),
        ("lights.torch.lasts", "60", "not a length of time"),
        ("warn_att", "1m", "Did you mean “warn_at”"),
        ("lights.torch", "1h", "needs keys"),
        ("warn_at.soon", "1m", "takes one value"),
        ("warn_at", "", "a value"),
        ("warn_at", "null", "not a length of time"),
        ("name", "x", "no key “name”"),
    ],
)
def test_a_bad_rule_is_refused(key, value, said):
    with pytest.raises(Refused, match=said):
        files.rule_patch(key, value, AS_WRITTEN)


def test_a_missing_file_is_refused_with_what_would_work(tmp_path):
    with pytest.raises(Refused, match="Did you mean “orc-shrine”"):
        files.load_location("orc-shrin")
    for load in (files.load_location, files.load_party, files.load_house_rules, files.check_file):
        for path in (tmp_path, tmp_path / "absent.yaml", "x" * 5000, "a\0b"):
            with pytest.raises(Refused):
                load(path)


def test_importing_the_package_leaves_yaml_unloaded():
    code = "import sys, tenfoot.files; sys.exit('ruamel.yaml' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_sheet_pasted_from_a_chat_with_a_total_row_and_skills_of_its_own():
    sheet = "```csv\nName,Speed,Stealth,Skills,Oil\nWren,2.5E+01,\uff17,Cooking +2,1\nTotal,25,7,,1\n```"
    assert party(sheet, "party.csv") == Party(
        (Character("Wren", speed=25, skills={"stealth": 7, "cooking": 2}),), {"oil": 1}
    )


def test_a_location_pasted_from_a_web_page():
    assert files.read_location(f"```yaml\n{SHRINE}```".replace(" ", "\xa0").encode()) == SHRINE_READ
