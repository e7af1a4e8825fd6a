import os

import pytest
from hypothesis import settings

from tenfoot import real_time

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _never_the_real_data_folder(tmp_path_factory):
    os.environ["TENFOOT_HOME"] = str(tmp_path_factory.mktemp("session-home"))
    os.environ.pop("TENFOOT_SAVE", None)


class WallClock:
    def __init__(self):
        self.now = 1_800_000_000

    def shut(self, seconds):
        """Time passes with nobody about."""
        self.now += seconds

    def watch(self, game, seconds):
        """Time passes with the DM's screen awake."""
        for step in [*[60] * (seconds // 60), seconds % 60]:
            self.now += step
            game.stay_awake()


@pytest.fixture(autouse=True)
def wall(monkeypatch):
    """Real time stands still until a test moves it."""
    clock = WallClock()
    monkeypatch.setattr(real_time, "now", lambda: clock.now)
    return clock


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty data folder, for this process and any that it starts."""
    monkeypatch.setenv("TENFOOT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("chromium")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """pytest skips a test that has no cases, so samples that had gone missing would pass unseen."""
    if item.get_closest_marker("shared") and item.get_closest_marker("skip"):
        pytest.fail("This test found no sample files.", pytrace=False)
