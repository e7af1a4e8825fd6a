import pytest

from tenfoot.files import load_location
from tenfoot.files.importing import MAX_BYTES, import_text
from tests.cli.running import run
from tests.importing.adventures import NAMES, assert_the_file_holds, markdown
from tests.importing.test_rooms import UNNUMBERED


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mill.md").write_text(markdown(), "utf-8")
    return tmp_path


def test_it_says_what_it_made_and_never_overwrites(folder):
    assert run("import", "mill.md").out.startswith(
        "Wrote mill.yaml: The Drowned Mill, with 5 rooms, 1 table, 4 exits and 1 trap."
    )
    for out in ("mill.yaml", "mill.md"):
        before = (folder / out).read_bytes()
        assert "never overwritten" in run("import", "mill.md", "-o", out).err
        assert (folder / out).read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_can_be_piped_in(encoding):
    made = run("import", "-", "-o", "out.yaml", "--json", stdin=markdown().encode(encoding)).json
    assert [room["name"] for room in made["rooms"]] == NAMES
    assert made["tables"] == [{"name": "wandering", "roll": "d6", "rows": 3}]


def test_headings_are_offered_or_named(folder):
    (folder / "a.md").write_text(UNNUMBERED.format("Inside"), "utf-8")
    (folder / "b.md").write_text(UNNUMBERED.format("Rooms"), "utf-8")
    assert "Inside (3: Porch, Loft, Sump" in run("import", "a.md").err
    assert "with 3 rooms" in run("import", "a.md", "--under", "Inside").out
    assert "headings under “Rooms”" in run("import", "b.md").out


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "is a PDF"),
        (b"PK\x03\x04word", "Word file"),
        (b"\x89PNG\r\n", "a picture"),
        (b'{"rects": []}', "JSON"),
        (b"<!DOCTYPE html><p>1. Hall", "web page"),
        (b"## 1. Caf\xe9 noir", "not UTF-8"),
        (b"## 1. Hall\0\0\0", "not text"),
        (b"", "no rooms or tables"),
        (b"Dear diary, nothing happened.", "no rooms or tables"),
        (b"x" * (MAX_BYTES + 1), "too long"),
        (b"## 1. Hall\n" + b"> " * 200 + b"deep", "deep at most"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused_with_the_cause(folder, data, cause):
    (folder / "bad.txt").write_bytes(data)
    ran = run("import", "bad.txt", "-o", "out.yaml")
    assert (ran.code, cause in ran.err, (folder / "out.yaml").exists()) == (1, True, False)


def test_the_location_is_sound_and_runs_by_the_shrines_procedure(folder):
    run("import", "mill.md")
    assert run("check", "mill.yaml", "--json").json["ok"]
    assert "procedure: orc-shrine\npacing: full-session\n" in (folder / "mill.yaml").read_text("utf-8")
    assert run("new", "--location", "mill.yaml", "--party", "sample", "--save", "game.tenfoot").code == 0


@pytest.mark.parametrize(
    "line",
    [
        "no",
        "null",
        "007",
        "- a: b # c",
        "“Quoted”: {x}",
        "```",
        "a\ttab",
        "&x *y !z",
        "é \U0001f56f",
        "1e3",
        "'",
        "~",
        "x " * 80,
    ],
)
def test_any_words_survive_the_file(line):
    text = (
        f"# T {line}\n## 1. {line}\n> Say {line}\n\nTreasure: {line}\n\nTrap: {line}\n\n"
        f"{line}\n## 02. B\nd4 X\n1-2 {line}\n3-4 y"
    )
    assert_the_file_holds(import_text(text).location, text)


def test_importing_again_keeps_the_edits_in_the_file(folder):
    run("import", "mill.md")
    mine = (folder / "mill.yaml").read_text("utf-8").replace("name: Cart Yard", "name: Nettle Yard")
    (folder / "mill.yaml").write_text(f"# For Tuesday.\nlight: dim\n{mine}", "utf-8")
    (folder / "mill.md").write_text(
        markdown().replace("Sack Loft", "Owl Loft").replace("goblins", "kobolds"), "utf-8"
    )
    assert (
        "added 0 rooms and changed 1" in run("import", "mill.md", "--into", "mill.yaml", "-o", "new.yaml").out
    )
    location = load_location(folder / "new.yaml")
    assert [location.rooms[0].name, location.rooms[3].name, location.light] == [
        "Nettle Yard",
        "Owl Loft",
        "dim",
    ]
    assert location.patrols[location.tables["wandering"].rows[0].result.patrol].creature == "kobold"
    assert (folder / "new.yaml").read_text("utf-8").startswith("# For Tuesday.\n")


def test_a_table_joins_a_location_as_its_wandering_table(folder):
    (folder / "own.yaml").write_text(
        "name: Own\nprocedure: orc-shrine\nrooms:\n  - {number: 1}  # Mine.\n", "utf-8"
    )
    (folder / "night.csv").write_text("d4,Night\n1-3,Fog\n4,1d4 wolves\n", "utf-8")
    assert run("import", "night.csv", "--into", "own.yaml", "--wandering", "Night").code == 0
    location = load_location(folder / "night.yaml")
    assert (list(location.tables), list(location.patrols)) == (["wandering"], ["wolf"])
    assert "# Mine." in (folder / "night.yaml").read_text("utf-8")
