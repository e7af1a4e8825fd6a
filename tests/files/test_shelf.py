import pytest

from tenfoot.errors import Refused
from tenfoot.files.shelf import Shelf, file_name


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("The Crypt: Level 2", "the-crypt-level-2"),
        ("../../outside", "outside"),
        ("C:\\temp\\x.", "c-temp-x"),
        ("NUL", "nul-file"),
        ("com1", "com1-file"),
        ("???", "untitled"),
        ("Wren’s Cafe\u0301", "wrens-café"),
        ("x" * 400, "x" * 50),
    ],
)
def test_a_title_becomes_a_safe_file_name(title, name):
    assert file_name(title) == name


def test_a_location_is_kept_replaced_and_removed(tmp_path):
    shelf = Shelf(tmp_path, "location")
    assert shelf.names() == []
    assert [shelf.add("The Crypt", "name: A\n"), shelf.add("the crypt", "name: B\n")] == [
        "the-crypt",
        "the-crypt-2",
    ]
    shelf.write("the-crypt", "name: C\n")
    assert [shelf.read(name) for name in ("the-crypt", "the-crypt-2")] == [b"name: C\n", b"name: B\n"]
    removed = Shelf(tmp_path / "removed", "location")
    removed.add("the-crypt", "name: Older\n")
    assert removed.read(shelf.move("the-crypt", removed)) == b"name: C\n"
    assert removed.read("the-crypt") == b"name: Older\n"
    assert [path.name for path in shelf.folder.iterdir()] == ["the-crypt-2.yaml"]
    assert Shelf(tmp_path, "party").names() == []


def test_a_file_put_there_by_hand_keeps_its_name(tmp_path):
    shelf = Shelf(tmp_path, "party")
    shelf.folder.mkdir()
    (shelf.folder / "Friday Group.yml").write_text("characters: [Wren]")
    shelf.write("Friday Group", "characters: [Odo]")
    assert (shelf.names(), shelf.read("Friday Group")) == (["Friday Group"], b"characters: [Odo]")


def test_no_name_reaches_outside_the_folder(tmp_path):
    (tmp_path / "private.yaml").write_text("name: Private")
    shelf = Shelf(tmp_path, "location")
    for attempt in (shelf.read, lambda name: shelf.move(name, Shelf(tmp_path, "party"))):
        with pytest.raises(Refused, match="There is no location"):
            attempt("../private")
    shelf.write("../private", "name: Other")
    assert (tmp_path / "private.yaml").read_text() == "name: Private"


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    shelf = Shelf(tmp_path, "location")
    shelf.write("crypt", "name: Old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refused, match="No space left"):
        shelf.write("crypt", "name: New")
    assert [path.read_text() for path in shelf.folder.iterdir()] == ["name: Old"]
