import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _never_the_real_data_folder(tmp_path_factory):
    os.environ["TENFOOT_HOME"] = str(tmp_path_factory.mktemp("session-home"))
    os.environ.pop("TENFOOT_SAVE", None)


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
