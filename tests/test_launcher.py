"""`tenfoot.bat`, from a fresh download to the table."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from tests.web.serving import client

CHECKOUT = Path(__file__).parent.parent

pytestmark = [pytest.mark.installs, pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")]


@pytest.fixture
def launcher(tmp_path, home):
    folder = tmp_path / "My games é"
    shutil.copytree(CHECKOUT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("tenfoot.bat", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, folder)
    return folder / "tenfoot.bat"


def launch(launcher, *words, **how):
    return subprocess.run([launcher, *words], input=b"", capture_output=True, timeout=900, **how)


def test_it_sets_up_once_and_opens_the_table(launcher):
    first = launch(launcher, "--json", "new", "--location", "orc-shrine", "--party", "sample")
    assert first.returncode == 0, first.stderr
    assert b"Setting Tenfoot up" in first.stderr
    assert json.loads(first.stdout)["location"] == "The Orc Shrine"

    refused = launch(launcher, "light", "Old Tom", "torch")
    assert (refused.returncode, b"Old Tom" in refused.stderr) == (1, True)
    assert b"Setting Tenfoot up" not in refused.stderr

    with psutil.Popen([launcher, "serve", "--no-open", "--port", "0"], stdout=subprocess.PIPE) as window:
        try:
            with closing(client(window.stdout.readline().decode().strip())) as browser:
                assert "The Orc Shrine" in browser.get("/").text
        finally:
            for process in (window, *window.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()


def test_it_says_when_python_is_missing(launcher):
    done = launch(launcher, "status", env={**os.environ, "PATH": str(launcher.parent)})
    assert (done.returncode, b"needs Python 3.11 or newer" in done.stderr) == (1, True)
