"""Tenfoot as people install it: from a wheel or a git URL, and run far from the checkout."""

import json
import shutil
import subprocess
import venv
from pathlib import Path

import httpx
import pytest

CHECKOUT = Path(__file__).parent.parent

pytestmark = pytest.mark.installs


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_tenfoot_runs_the_shrine(tmp_path, home, source):
    builder = venv.EnvBuilder(with_pip=True)
    builder.create(tmp_path / "env")
    scripts = builder.ensure_directories(tmp_path / "env").bin_path
    pip = (shutil.which("pip", path=scripts), "--quiet", "--disable-pip-version-check")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, CHECKOUT)
    run(*pip, "install", next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{CHECKOUT.as_uri()}")

    tenfoot = shutil.which("tenfoot", path=scripts)
    run(tenfoot, "new", "--location", "orc-shrine", "--party", "sample", "--map", "orc-shrine", cwd=tmp_path)
    assert json.loads(run(tenfoot, "--json", "turn", "--move", cwd=tmp_path))["seconds"] == 60

    serve = [tenfoot, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(follow_redirects=True, timeout=60) as browser:
                assert "The Orc Shrine" in browser.get(link).text
                assert browser.get(link.join("/static/js/dom.js")).status_code == 200
                assert (
                    browser.post(link.join("/api/commands"), json={"type": "turn"}).json()["seconds"] == 120
                )
        finally:
            server.kill()
