"""A restore brings back the same game, at most ten commands old, whatever has happened around the file."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tenfoot import Expedition, SaveError, commands, load_location, load_party
from tenfoot.files.maps import load_map
from tenfoot.model.map import Picture
from tenfoot.saves import backups, folder
from tests.cli.running import said


def start(path, turns=0, location="orc-shrine", **options):
    with Expedition.new(load_location(location), load_party("sample"), path, seed=1, **options) as game:
        game.do(commands.SetSafe(True))
        for _ in range(turns):
            game.do(commands.Turn())
    return path


def restored(path, keep=9000):
    """The location and minutes after damage and a restore."""
    path.write_bytes(path.read_bytes()[:keep])
    folder.restore(path)
    with Expedition.open(path) as game:
        game.save.check()
        return game.status().location, game.status().seconds // 60


def test_backups_dated_in_the_future_do_not_outrank_newer_ones(save):
    with Expedition.open(save) as game:
        for _ in range(50):
            for backup in backups.listed(save):
                os.utime(backup, (4e9 - game.revision,) * 2)
            game.do(commands.Turn())
    assert restored(save) == ("The Orc Shrine", 60)


def test_a_large_picture_does_not_stretch_the_gap(tmp_path):
    picture = Picture(random.Random(1).randbytes(6_000_000), "image/png", (0, 0, 100, 100))
    path = start(tmp_path / "big.tenfoot", 45, map=load_map("orc-shrine").map, picture=picture)
    assert restored(path)[1] == 39
    with Expedition.open(path) as game:
        assert game.picture() == picture


def test_each_backup_holds_just_what_the_save_did_through_undo_and_redo(tmp_path):
    def rows(path):
        with closing(sqlite3.connect(path)) as db:
            return sorted(db.iterdump())

    path, dice, compared = start(tmp_path / "a.tenfoot"), random.Random(2), 0
    with Expedition.open(path) as game:
        while game.revision < 120:
            status = game.status()
            game.save.set_extra("mark", dice.randbytes(4))
            options = [commands.Turn(), commands.Note("Hm")]
            options += [commands.Undo()] * 3 * bool(status.undo) + [commands.Redo()] * bool(status.redo)
            game.do(dice.choice(options))
            if game.revision % 10 == 1:
                assert rows(backups.listed(path)[0]) == rows(path)
                compared += 1
    assert compared == 11


def test_a_ruined_backup_is_replaced_in_its_turn(tmp_path):
    path = start(tmp_path / "a.tenfoot", 25)
    backups.listed(path)[-1].write_bytes(b"ruined" * 999)
    with Expedition.open(path) as game:
        for _ in range(5):
            game.do(commands.Turn())
    assert len(backups.listed(path)) == 3
    assert restored(path)[1] == 29


@pytest.mark.parametrize(("rename", "keep"), [(folder.rename, 0), (None, 9000)])
def test_a_deleted_game_never_returns_under_its_old_name(tmp_path, rename, keep):
    crypt = start(tmp_path / "Crypt.tenfoot", 35)
    other = start(tmp_path / "Other.tenfoot", 12, "rising-water")
    crypt.unlink()
    rename(other, "Crypt") if rename else other.rename(crypt)
    assert restored(crypt, keep) == (load_location("rising-water").name, 9)


def test_an_older_copy_put_back_and_played_on_gets_backups_of_its_own(save):
    earlier = save.read_bytes()
    with Expedition.open(save) as game:
        for _ in range(30):
            game.do(commands.Turn())
    save.write_bytes(earlier)
    with Expedition.open(save) as game:
        game.do(commands.Turn())
    assert restored(save)[1] == 12


def hot_journal(path):
    """The journal that a kill in mid-command leaves."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entries SET body = zeroblob(90000)")
        return Path(f"{path}-journal").read_bytes()


@pytest.mark.parametrize("arrival", ["new", "restored", "renamed"])
def test_a_leftover_journal_does_not_reach_the_next_save_of_that_name(save, arrival):
    journal = hot_journal(save)
    save.unlink()
    Path(f"{save}-journal").write_bytes(journal)
    if arrival == "new":
        start(save, 10)
    elif arrival == "restored":
        folder.restore(save)
    else:
        folder.rename(start(save.with_name("other.tenfoot"), 10), save.stem)
    with Expedition.open(save) as game:
        game.save.check()
        assert game.status().seconds == 600


def test_what_a_kill_left_among_the_backups_is_cleared(save):
    left = backups.folder_of(save) / "abc-000000005.backup.partial"
    left.write_bytes(b"half")
    with Expedition.open(save) as game:
        for _ in range(10):
            game.do(commands.Turn())
    assert not left.exists()


@pytest.mark.parametrize("opened", ["before", "after"])
def test_a_backup_that_a_killed_program_owed_is_taken_before_the_next_command(tmp_path, opened):
    def dies_before_any_backup():
        game = Expedition.open(path)
        game.save.run_backup = lambda back_up: None
        return game

    path = start(tmp_path / "a.tenfoot", 8)
    early = dies_before_any_backup()
    with dies_before_any_backup() as tenth:
        tenth.do(commands.Turn())
    with early, dies_before_any_backup() as late:
        (early if opened == "before" else late).do(commands.Turn())
    assert restored(path)[1] == 9


def test_the_terminal_says_how_far_back_a_restore_goes(save):
    save.write_bytes(b"")
    assert "goes back to Minute 11 in The Orc Shrine" in " ".join(said(f'--save "{save}" restore').split())


@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_a_file_put_over_an_open_save_is_taken_up_whole(tmp_path, put):
    if put is os.replace and os.name == "nt":
        pytest.skip("Windows does not replace an open file")
    path, other = start(tmp_path / "a.tenfoot", 3), start(tmp_path / "b.tenfoot", 3, "rising-water")
    with Expedition.open(other) as game:
        expected = game.game
    with Expedition.open(path) as game:
        put(other, path)
        assert game.refresh()
        assert game.game == expected
        game.do(commands.Turn())
    assert restored(path) == (expected.location.name, 3)


def test_a_text_file_is_not_a_damaged_save(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy more dice. " * 50)
    with pytest.raises(SaveError, match="not a Tenfoot save"):
        Expedition.open(tmp_path / "notes.txt")
