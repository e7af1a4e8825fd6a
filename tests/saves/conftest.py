import pytest

from tenfoot import Expedition, load_location, load_party
from tenfoot.model.commands import Turn


@pytest.fixture
def save(tmp_path):
    """A closed save in which twelve minutes have been played."""
    path = tmp_path / "shrine.tenfoot"
    with Expedition.new(load_location("orc-shrine"), load_party("sample"), path, seed=1) as game:
        for _ in range(12):
            game.do(Turn(moves=1))
    return path
