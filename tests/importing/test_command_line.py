import pytest

from tenfoot.files.importing import MAX_BYTES
from tests.cli.running import run
from tests.importing.adventures import NAMES, markdown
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
