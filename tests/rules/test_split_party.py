"""A split party: what its groups share, and who is named for what they do."""

from tenfoot import Do
from tenfoot import commands as c
from tenfoot.model.events import TreasureChanged
from tests.playing import happened, play
from tests.rules.dungeons import barrow


def searching(*names):
    return c.Turn(do=tuple(Do(name, "search-room") for name in names))


def two_groups_in_the_hall():
    """It is 800 sq ft, so one searcher takes 20 minutes."""
    game = barrow(dice="auto")
    play(game, c.PlaceGroup("2"), c.Split(("Odo", "Isa")))
    return game


def test_groups_in_one_room_share_its_search():
    game = two_groups_in_the_hall()
    (job,) = play(game, searching("Wren"), searching("Odo")).jobs
    assert (list(job.who), job.seconds_left) == (["Wren", "Odo"], 9 * 60)
    assert not play(game, *[c.Turn()] * 9).jobs
    assert [it.names for it in happened(game, TreasureChanged)].count(("A bundle",)) == 1


def test_a_shared_search_goes_on_when_one_group_is_called_away():
    game = two_groups_in_the_hall()
    (job,) = play(game, searching("Wren", "Odo"), c.PlaceGroup("1", "Wren")).jobs
    assert (list(job.who), job.active, job.seconds_left) == (["Odo"], True, 18 * 60)


def test_groups_in_two_rooms_search_apart():
    game = two_groups_in_the_hall()
    assert len(play(game, c.PlaceGroup("1", "Odo"), searching("Wren", "Odo")).jobs) == 2
