import random
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from zlib import crc32

import msgspec
import pytest

from tenfoot import DamagedSave, Expedition, Refused, SaveError
from tenfoot.model.commands import Turn
from tenfoot.saves import backups, folder

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("keep", [0, 50, 4096, 20_000, -4096, -1])
def test_a_save_cut_short_is_named_kept_and_its_backup_offered(save, keep):
    cut = save.read_bytes()[:keep]
    save.write_bytes(cut)
    with pytest.raises(DamagedSave, match=r"is damaged.*last good backup"):
        Expedition.open(save)
    assert save.read_bytes() == cut

    kept = folder.restore(save)
    assert kept.read_bytes() == cut
    with Expedition.open(save) as game:
        assert game.status().seconds == 10 * 60


def test_a_sound_save_is_never_replaced_by_a_backup(save):
    with pytest.raises(SaveError, match="not damaged"):
        folder.restore(save)


def test_a_damaged_backup_is_passed_over_for_an_older_one(save):
    save.write_bytes(b"")
    backups.listed(save)[0].write_bytes(b"not a save either")
    folder.restore(save)
    with Expedition.open(save) as game:
        assert game.status().seconds == 0


def test_three_backups_are_kept(save):
    with Expedition.open(save) as game:
        for _ in range(40):
            game.do(Turn())
    minutes = []
    for backup in backups.listed(save):
        with Expedition.open(backup) as old:
            minutes.append(old.status().seconds // 60)
    assert minutes == [50, 40, 30]


def test_flipped_bytes_give_the_same_game_or_our_own_error(save):
    sound, dice = save.read_bytes(), random.Random(1)
    with Expedition.open(save) as game:
        expected = game.game
    refused = 0
    for _ in range(150):
        data = bytearray(sound)
        for _ in range(20):
            data[dice.randrange(len(data))] ^= 1 << dice.randrange(8)
        save.write_bytes(data)
        try:
            with Expedition.open(save) as game:
                assert game.game == expected
                game.log()
                game.do(Turn())
        except Refused:
            refused += 1
    assert refused > 50


def test_a_save_from_a_newer_version_is_refused_untouched(save):
    sql(save, "PRAGMA user_version = 99; CREATE TABLE novelties (x)")
    before = save.read_bytes()
    with pytest.raises(SaveError, match="newer Tenfoot"):
        Expedition.open(save)
    assert save.read_bytes() == before


def test_another_programs_database_is_not_a_save(tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE recipes (x)")
    with pytest.raises(SaveError, match="not a Tenfoot save"):
        Expedition.open(tmp_path / "other.db")


def test_a_missing_save_is_named_and_not_created(tmp_path):
    with pytest.raises(SaveError, match="no save at"):
        Expedition.open(tmp_path / "lost.tenfoot")
    assert not list(tmp_path.iterdir())


def test_a_strangers_trigger_never_runs(save):
    sql(save, "CREATE TRIGGER wipe AFTER INSERT ON revisions BEGIN DELETE FROM log; END")
    with pytest.raises(DamagedSave, match="tables are not"):
        Expedition.open(save)


@pytest.mark.parametrize(
    "change", [{"here": "nowhere"}, {"members": {}}, {"groups": {}}, {"seconds": "soon"}, {"run": "this"}]
)
def test_a_strangers_state_that_does_not_add_up_is_refused(save, change):
    with closing(sqlite3.connect(save)) as connection, connection:
        number, body = connection.execute("SELECT id, body FROM entries ORDER BY id DESC").fetchone()
        record = msgspec.msgpack.decode(body)
        record["state"] |= change
        body = msgspec.msgpack.encode(record)
        connection.execute("UPDATE entries SET body = ?, crc = ? WHERE id = ?", (body, crc32(body), number))
    with pytest.raises(DamagedSave):
        Expedition.open(save)


PLAY_UNTIL_REFUSED = """
import os, resource, sys
from tenfoot import Expedition, SaveError, commands, load_location, load_party
path, trouble = sys.argv[1:]
game = Expedition.open(path)
# Whoever we become below may be unable to import what these need.
game.status()
Expedition.new(load_location("orc-shrine"), load_party("sample")).do(commands.Turn())
if trouble == "full":
    resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(path) + 8192,) * 2)
elif os.geteuid() == 0:
    os.setuid(65534)
confirmed = 0
try:
    while confirmed < 500:
        game.do(commands.Turn())
        confirmed += 1
except SaveError as error:
    print(confirmed, game.status().seconds, error)
"""


def play_until_refused(path, trouble):
    done = subprocess.run(
        [sys.executable, "-c", PLAY_UNTIL_REFUSED, path, trouble], capture_output=True, text=True
    )
    assert done.stderr == ""
    confirmed, seconds, message = done.stdout.split(" ", 2)
    assert int(seconds) == (12 + int(confirmed)) * 60
    with Expedition.open(path) as game:
        game.save.check()
        assert game.status().seconds == int(seconds)
    return int(confirmed), message


@posix_only
def test_a_full_disk_gives_a_clear_error_and_no_false_success(save):
    confirmed, message = play_until_refused(save, "full")
    assert confirmed > 0
    assert "Nothing was saved" in message and "disk" in message


@posix_only
def test_a_read_only_folder_gives_a_clear_error_and_no_false_success(save):
    with tempfile.TemporaryDirectory() as locked:
        copy = Path(locked, save.name)
        copy.write_bytes(save.read_bytes())
        Path(locked).chmod(0o555)
        try:
            confirmed, message = play_until_refused(copy, "read-only")
        finally:
            with suppress(OSError):
                Path(locked).chmod(0o755)
    assert confirmed == 0
    assert "Nothing was saved" in message and "read-only" in message
