"""Which file a name means, and what is opened with it: procedure, map and levels."""

import os

import pytest

from tenfoot import Expedition, Refused, files, load_location
from tenfoot.files import locations
from tenfoot.model.house_rules import rules_in_force

PLAN = (files.CONTENT / "maps" / "orc-shrine.json").read_bytes()
PROCEDURES = ("orc-shrine", "underclock", "tension-pool", "hazard-die", "wandering-monsters", "rising-water")


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOOT_HOME", str(tmp_path / "home"))

    def write(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def level(name, *links):
    exits = ", ".join(f"{{location: '{link}'}}" for link in links)
    return f"name: {name}\nrooms:\n  1:\n    exits: [{exits}]"


def test_levels_that_link_in_a_circle_are_each_held_once(write):
    top = write("top.yaml", level("Top", "deep/mid.yaml"))
    write("deep/mid.yaml", level("Mid", "low"))
    write("deep/low.yaml", level("Low", "..\\top.yaml", "underclock"))
    place = load_location(top)
    levels = {each.name: each for each in (place, *place.linked.values())}
    assert len(place.linked) == 3
    assert all(key == each.key and not each.linked for key, each in place.linked.items())
    assert [way.location for way in levels["Low"].rooms[0].exits] == [place.key, "underclock@bundled"]
    with Expedition.new(place, files.load_party("sample")) as game:
        assert len(game.game.setting.locations) == 4


def test_a_mistake_in_a_link_names_the_file_that_has_it(write):
    top = write("top.yaml", level("Top", "low.yaml"))
    write("low.yaml", "name: Low\nrooms:\n  1:\n    exits:\n    - {to: 9, location: top.yaml}")
    with pytest.raises(Refused, match=r"low\.yaml, line 5: .* no room in Top numbered “9”"):
        load_location(top)


def test_a_room_can_name_another_levels_goal(write):
    write("low.yaml", "name: Low\nrooms: {1: {goal: Go down}}")
    top = write("top.yaml", level("Top", "low.yaml") + "\ngoals: [Go down]")
    assert [each.rooms[0].goal for each in load_location(top).linked.values()] == ["Go down"]


def test_two_files_of_one_name_have_two_keys(write):
    one, other = write("a/crypt.yaml", "name: Crypt"), write("b/crypt.yaml", "name: Crypt")
    assert load_location(one).key == load_location(other.parent / ".." / "a" / "crypt.yaml").key
    assert load_location(one).key != load_location(other).key


def test_a_kept_copy_wins_over_the_bundled_one(write):
    write("home/locations/the-orc-shrine.yaml", "name: Mine")
    write("home/locations/underclock.yaml", "name: Mine too\nprocedure: underclock")
    assert load_location("the-orc-shrine").name == load_location("The Orc Shrine").name == "Mine"
    assert load_location("orc-shrine").key == "orc-shrine@bundled"
    assert (load_location("underclock").name, load_location("underclock").threat.start) == ("Mine too", 20)


def test_an_upload_reaches_only_names_even_once_it_is_kept(write, monkeypatch):
    private = write("private.yaml", "name: Private")
    write("home/locations/lower.yaml", "name: Lower")
    monkeypatch.chdir(private.parent)
    for name in (private, "private.yaml", "../../private.yaml"):
        for text in (level("Up", name), f"name: Up\nprocedure: {name}"):
            with pytest.raises(Refused, match="no kept or bundled"):
                files.read_location(text.encode())
            with pytest.raises(Refused, match="no kept or bundled"):
                load_location(write("home/locations/up.yaml", text))
    assert [it.name for it in files.read_location(level("Up", "lower.yaml").encode()).linked.values()] == [
        "Lower"
    ]
    assert files.read_location(f"name: Up\nmap: {write('plan.json', PLAN)}".encode()).map is None


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
@pytest.mark.parametrize("text", [level("A", "pipe"), "name: A\nprocedure: pipe", "name: A\nmap: pipe"])
def test_a_file_cannot_name_a_pipe(write, text):
    path = write("a.yaml", text)
    os.mkfifo(path.parent / "pipe")
    with pytest.raises(Refused, match="There is no"):
        load_location(path)


def test_procedures_cannot_borrow_in_a_circle(write):
    write("b.yaml", "name: B\nprocedure: a.yaml")
    with pytest.raises(Refused, match=r"line 2: .*circle"):
        load_location(write("a.yaml", "name: A\nprocedure: b.yaml"))


def test_a_map_is_opened_when_it_is_named_or_asked_for(write):
    write("plan.json", PLAN)
    named, offered = (
        write("a.yaml", "name: A\nmap: plan.json"),
        write("b.yaml", "name: B\noptional_map: plan.json"),
    )
    assert load_location(named).map == load_location(offered, map=True).map is not None
    assert load_location(named, map=False).map is load_location(offered).map is None
    copy = write("home/locations/mine.yaml", files.location_path("orc-shrine").read_bytes())
    assert (load_location(copy).map, bool(load_location(copy, map=True).map)) == (None, True)


def test_a_location_alone_needs_neither_its_map_nor_its_levels(write):
    path = write("a.yaml", "name: A\nmap: gone.json\nrooms: {1: {exits: [7, {location: gone.yaml}]}}")
    with pytest.raises(Refused, match=r"line 2: There is no map file(.|\n)*line 3: .*missing"):
        load_location(path)
    Expedition.new(load_location(path, alone=True), files.load_party("sample")).close()


def test_a_map_file_is_a_location(write):
    place = load_location(write("dungeon.json", PLAN))
    rules = rules_in_force(place.rules)
    assert (rules.release, rules.long_task_step_every, len(place.steps)) == (True, 600, 2)
    assert place.map == files.read_location(PLAN, "dungeon.json").map is not None


@pytest.mark.parametrize("name", PROCEDURES)
def test_any_bundled_procedure_runs_every_level(write, name):
    write("low.yaml", "name: Low\nprocedure: wandering-monsters\npacing: full-session")
    top = write("top.yaml", level("Top", "low.yaml") + "\nsteps: [Drip]\ntables: {wandering: [2 ghouls]}")
    place, procedure = load_location(top, procedure=name, pacing="release"), load_location(name)
    for each in (place, *place.linked.values()):
        assert [type(step) for step in each.steps] == [type(step) for step in procedure.steps]
        assert (each.round_seconds, each.rules) == (
            procedure.round_seconds,
            procedure.rules | {"release": True},
        )
    assert [kind.creature for kind in place.patrols.values()] == ["ghoul"]
    Expedition.new(place, files.load_party("sample")).close()


def test_a_procedure_lends_the_tables_that_it_rolls_on(write):
    write("p.yaml", "name: P\nsteps: [{roll_on: a}]\ntables: {a: [{roll_on: b}], b: [Drip], c: [Other]}")
    assert list(load_location(write("a.yaml", "name: A\nprocedure: p")).tables) == ["a", "b"]


def test_a_written_rule_wins_over_the_pacing():
    place = files.read_location(b"name: A\npacing: Full session\nrules: {long_task_step_every: 5 minutes}")
    assert place.rules == {"release": True, "long_task_step_every": 300}


@pytest.mark.parametrize(
    ("limit", "most", "said"),
    [
        ("MAX_LEVELS", 3, "3 levels at most"),
        ("MAX_DUNGEON_ROOMS", 3, "3 rooms"),
        ("MAX_DUNGEON_BYTES", 150, "MB"),
    ],
)
def test_a_dungeon_past_a_limit_is_refused(write, monkeypatch, limit, most, said):
    paths = [write(f"{n}.yaml", level(n, f"{(n + 1) % 5}.yaml")) for n in range(5)]
    assert len(load_location(paths[0]).linked) == 4
    monkeypatch.setattr(locations, limit, most)
    with pytest.raises(Refused, match=said):
        load_location(paths[0])
