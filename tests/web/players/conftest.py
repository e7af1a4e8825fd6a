import pytest

from tests.web.browsing import button, choose
from tests.web.players.games import SMALL_PHONE


@pytest.fixture
def seated(table, visit):
    """Opens a small phone, and joins as a character."""

    def join(name):
        phone = visit(table.players_link, SMALL_PHONE, has_touch=True)
        button(phone, "Join").tap()
        choose(phone, name)
        return phone

    return join
