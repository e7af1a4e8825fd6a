import pytest

from tenfoot import Expedition, load_location, load_party
from tenfoot.saves import backups, folder


def start(title):
    path = folder.free_path(title)
    Expedition.new(load_location("orc-shrine"), load_party("sample"), path).close()
    return path


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("The Orc Shrine", "The Orc Shrine.tenfoot"),
        ("../../up: a/level?", "up a level.tenfoot"),
        ("CON", "CON save.tenfoot"),
        ("***", "Expedition.tenfoot"),
    ],
)
def test_a_title_becomes_a_safe_file_name_in_the_saves_folder(home, title, name):
    assert start(title) == home / "saves" / name


def test_a_second_save_of_one_title_gets_its_own_file(home):
    assert [start("Shrine").name, start("Shrine").name] == ["Shrine.tenfoot", "Shrine 2.tenfoot"]


def test_a_removed_save_can_be_brought_back_with_its_backups(home):
    removed = folder.remove(start("Shrine"))
    assert folder.listed(folder.saves_folder()) == []
    back = folder.bring_back(removed)
    assert folder.listed(folder.saves_folder()) == [back]
    assert len(backups.listed(back)) == 1


def test_a_renamed_save_is_still_the_last_used(home):
    folder.remember(path := start("Shrine"))
    assert folder.rename(path, "Tuesday") == folder.last_used() == home / "saves" / "Tuesday.tenfoot"
