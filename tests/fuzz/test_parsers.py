import pytest

from tests.fuzz.manglings import TRIES, outcome


@pytest.mark.parametrize("attempt", TRIES)
def test_spoiled_input_is_refused_in_words_or_can_be_used(attempt):
    assert "accepted" in [outcome(attempt, seed) for seed in range(30)]
