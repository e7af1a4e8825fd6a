import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.browsing import LAPTOP
from tests.web.serving import Server

PATIENCE_MS = 20_000


@pytest.fixture
def serve(home):
    """Starts servers of the test's own on its empty data folder: `serve("--lan")`."""
    started = []

    def start(*options, **more):
        started.append(Server(home, *options, **more))
        return started[-1]

    yield start
    for server in started:
        if server.process.poll() is None:
            server.kill()


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("served"))
    yield server
    server.kill()


@pytest.fixture
def table(_shared_server):
    """A server that tests share, with a fresh shrine open."""
    _shared_server.new()
    return _shared_server


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        on_path = next(
            filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
        )
        launched = playwright.chromium.launch(executable_path=on_path)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens a link in a browser of its own. A script error, or a breach of policy, fails the test."""
    contexts, errors = [], []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            errors.append(message.text)

    def open_link(link, size=LAPTOP, **options):
        options = {"reduced_motion": "reduce", **options}
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", on_console)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def prep(table, visit):
    def open_page(location="bundled/orc-shrine", size=LAPTOP, tab="pacing", **options):
        page = visit(table.dm_link, size, **options)
        page.goto(f"http://127.0.0.1:{table.port}/prep?location={location}&party=bundled/sample&tab={tab}")
        return page

    return open_page
