"""Tenfoot as people install it: from a wheel or a git URL, and run far from the checkout."""

import json
import re
import shutil
import subprocess
import venv
from pathlib import Path
from threading import Timer

import httpx
import pytest

from tests.importing.adventures import NAMES, markdown
from tests.tracing.drawing import TAPS, draw

CHECKOUT = Path(__file__).parent.parent
PAGES = ("/", "/home", "/player", "/prep?location=bundled/bell-foundry", "/print/location")
# What a page links to, and what a script imports.
LINKED = re.compile(r'"(/static/[^"]+\.\w+)"|(?:from |import |import\()"(\.[^"]+\.js)"')

pytestmark = pytest.mark.installs


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", timeout=900).stdout


@pytest.fixture(autouse=True)
def _far_from_the_checkout(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The folder of a fresh environment's programs."""
    folder, builder = tmp_path_factory.mktemp(request.param), venv.EnvBuilder(with_pip=True)
    builder.create(folder / "env")
    scripts = builder.ensure_directories(folder / "env").bin_path
    pip = (shutil.which("python", path=scripts), "-I", "-m", "pip", "--quiet", "--disable-pip-version-check")
    if request.param == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    run(*pip, "install", next(folder.glob("*.whl"), f"git+{CHECKOUT.as_uri()}"))
    return scripts


@pytest.fixture
def tenfoot(installed):
    return lambda *words: json.loads(run(shutil.which("tenfoot", path=installed), "--json", *words))


def test_it_holds_the_whole_package_and_nothing_else(installed):
    script = "import importlib.metadata as m; print(*m.files('tenfoot'), sep='\\n')"
    files = run(shutil.which("python", path=installed), "-c", script).splitlines()
    shipped = {name for name in files if not re.search(r"^\.\./|\.dist-info/|\.pyc$", name)}
    assert shipped == set(run("git", "-C", CHECKOUT / "src", "ls-files").splitlines())
    kinds = {Path(name).suffix for name in shipped}
    assert kinds <= {".py", ".typed", ".yaml", ".json", ".html", ".css", ".js", ".svg"}
    assert not [name for name in shipped if re.search(r"\b(tests?|conftest)[._/]", name)]


def test_it_runs_a_dungeon_of_linked_levels(tenfoot):
    tenfoot("new", "--location", "bell-foundry", "--party", "sample", "--seed", "1")
    tenfoot("light", "Brann", "torch")
    assert tenfoot("go", "2")["seconds"] == 60
    below = tenfoot("enter", "casting-pits")
    assert (below["location"], below["rooms"][0]["number"]) == ("The Casting Pits", "B1")


def test_it_plays_what_it_imports(tenfoot):
    Path("mill.md").write_text(markdown(), "utf-8")
    assert [room["name"] for room in tenfoot("import", "mill.md")["rooms"]] == NAMES
    assert tenfoot("new", "--location", "mill.yaml", "--party", "sample")["room_count"] == len(NAMES)


def test_it_traces_a_picture(tenfoot):
    drawn = draw(square=27.4)
    Path("abbey.jpg").write_bytes(drawn.data)
    taps = ["{:.0f},{:.0f}".format(*drawn.at(*at)) for at in TAPS.values()]
    tenfoot("map", "trace", "abbey.jpg", "--tap", *taps, "-o", "abbey.dd2vtt")
    assert tenfoot("check", "abbey.dd2vtt")["doors"] == 3


def test_it_serves_every_page_with_its_scripts(installed, tenfoot):
    tenfoot("new", "--location", "orc-shrine", "--party", "sample", "--map", "orc-shrine")
    assert tenfoot("go", "2")["groups"][0]["feet"] > 0
    serve = [shutil.which("tenfoot", path=installed), "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        deadline = Timer(300, server.kill)
        deadline.start()
        try:
            link = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                assert "The Orc Shrine" in browser.get(link).text
                fetched = everything_linked(browser, [link.join(page) for page in PAGES])
                assert link.join("/static/js/dom.js") in fetched
                turned = browser.post(link.join("/api/commands"), json={"type": "turn"})
                assert turned.json()["seconds"] == 120
        finally:
            deadline.cancel()
            server.kill()


def everything_linked(browser, addresses):
    for address in addresses:
        for found in LINKED.findall(browser.get(address).raise_for_status().text):
            if (linked := address.join("".join(found))) not in addresses:
                addresses.append(linked)
    return addresses
