import pytest

from tenfoot import real_time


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
def folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
