import os
import subprocess
import sys

import pytest

from tenfoot import disk
from tests.cli.running import do


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits")
@pytest.mark.parametrize("words", [["saves", "export", "out"], ["reference", "--html", "out"]])
def test_a_full_disk_leaves_no_half_written_file(tmp_path, words):
    do("new --location orc-shrine --party sample")
    (empty := tmp_path / "empty").mkdir()
    script = "import resource as r, tenfoot.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (2000, 2000)); c.main()"
    ran = subprocess.run([sys.executable, "-Bc", script, *words], cwd=empty, capture_output=True, text=True)
    assert (ran.returncode, list(empty.iterdir())) == (1, [])
    assert "Traceback" not in ran.stderr and "out cannot be" in ran.stderr


def test_an_abandoned_draft_is_cleared_and_one_being_written_is_not(tmp_path):
    (old := tmp_path / ".tenfoot-0.partial").touch()
    os.utime(old, (0, 0))
    with disk.drafted(tmp_path / "slow") as draft:
        draft.write_bytes(b"slow")
        disk.write_whole(tmp_path / "quick", b"quick")
    assert (tmp_path / "slow").read_bytes() == b"slow"
    assert not old.exists()


def test_windows_device_names():
    names = ["CON", "nul.txt", "Com1", "lpt9 .a", "console", "com10", "a.con"]
    assert [disk.is_device(name) for name in names] == [True] * 4 + [False] * 3


def test_a_file_keeps_a_last_byte_that_windows_takes_for_the_end_of_text(tmp_path):
    disk.write_whole(tmp_path / "file", b"one\ntwo\x1a")
    assert (tmp_path / "file").read_bytes() == b"one\ntwo\x1a"


@pytest.mark.parametrize(
    ("system", "variable", "usual"),
    [
        ("linux", "XDG_DATA_HOME", ".local/share"),
        ("freebsd14", "XDG_DATA_HOME", ".local/share"),
        ("darwin", "XDG_DATA_HOME", "Library/Application Support"),
        ("win32", "LOCALAPPDATA", "AppData/Local"),
    ],
)
def test_the_data_folder_is_where_each_system_keeps_data(tmp_path, monkeypatch, system, variable, usual):
    with monkeypatch.context() as patch:
        patch.delenv("TENFOOT_HOME")
        for home in ("HOME", "USERPROFILE"):
            patch.setenv(home, str(tmp_path))
        patch.setattr(sys, "platform", system)
        for unusable in ("", "relative"):
            patch.setenv(variable, unusable)
            assert disk.data_folder() == tmp_path / usual / "tenfoot"
        patch.setenv(variable, str(tmp_path / "moved"))
        assert disk.data_folder() == tmp_path / "moved" / "tenfoot"
