import pytest

from tenfoot import Expedition, load_location, load_party, posting
from tenfoot.saves import backups, folder
from tests.cli.running import said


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


@pytest.mark.parametrize(
    "title", ["Sam & Jo's game v1.2", "मंदिर की खोज", "🐉 Lair", "Who? Me: 1/2", "nul.x", "龍" * 100]
)
def test_a_title_is_text_through_a_rename_a_removal_and_an_export(home, tmp_path, title):
    path = folder.bring_back(folder.remove(folder.rename(start("Shrine"), title)))
    assert folder.title_of(path) == title
    with Expedition.open(path) as game:
        game.save.copy_to(tmp_path / path.name)
    assert folder.title_of(tmp_path / path.name) == title
    assert folder.title_of(path.rename(path.with_name("By hand.tenfoot"))) == "By hand"


def test_letter_case_alone_neither_numbers_a_rename_nor_tells_two_saves_apart(home):
    renamed = folder.rename(start("crypt"), "Crypt")
    assert (renamed.name, len(backups.listed(renamed))) == ("Crypt.tenfoot", 1)
    assert start("CRYPT").name == "CRYPT 2.tenfoot"


def test_an_export_remembers_the_last_post(save, tmp_path):
    said(f'--save "{save}" post')
    said(f'--save "{save}" saves export "{tmp_path / "copy"}"')
    with Expedition.open(tmp_path / "copy") as game:
        assert posting.post(game).repeat
