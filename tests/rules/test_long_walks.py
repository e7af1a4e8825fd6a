"""Which doors a long walk goes by, with the shrine's key alone and on its map, and which rooms are near."""

import pytest

from tenfoot import commands as c
from tenfoot import staging
from tenfoot.model.events import HazardChanged
from tenfoot.model.orders import March
from tenfoot.rules.play import Play
from tenfoot.views.play.screen import play_view
from tests.maps.halls import on, plan, shrine_map
from tests.playing import happened, play, start


def walk(game, *rooms):
    for room in rooms:
        for _ in range(6):
            if game.status().room != room:
                play(game, c.Turn(to=room, moves=5))
            if game.status().patrols:
                play(game, c.DismissPatrol("all"))
        assert game.status().room == room


def rooms_on_the_way(game, to):
    route = Play(game.game.setting, game.game.state).ground.route("Party", March(to=to))
    return [it.key.removeprefix("room-") for it in route.path.passes if it.kind == "room"]


@pytest.fixture(params=["key", "map"])
def shrine(request):
    """They have seen the hall and the porch, and stand in the sanctum, which they came to by the back way."""
    game = start("orc-shrine", dice="auto", **({"map": shrine_map()} if request.param == "map" else {}))
    play(game, c.SetSafe(True), c.Light("Brann"))
    for key, hazard in Play(game.game.setting, game.game.state).hazards.items():
        if hazard.kind == "secret-door":
            play(game, c.SetHazard(key, known=True))
    walk(game, "2", "10", "2", "1", "7", "9", "8")
    return game


def test_they_go_back_the_way_that_they_know_is_open(shrine):
    assert rooms_on_the_way(shrine, "2") == ["9", "7", "1", "2"]
    walk(shrine, "2")
    assert not [it for it in happened(shrine, HazardChanged) if it.what in ("blocks", "sprung")]
    assert rooms_on_the_way(shrine, "8") == ["1", "7", "9", "8"]


def test_they_keep_to_it_on_the_way_to_a_new_room(shrine):
    assert rooms_on_the_way(shrine, "3") == ["9", "7", "1", "2", "3"]
    assert rooms_on_the_way(shrine, "6") == ["9", "7", "1", "2", "6"]


def test_the_next_room_is_tried_by_its_own_door(shrine):
    assert rooms_on_the_way(shrine, "10") == ["10"]


def test_a_door_that_they_have_unlocked_is_used(shrine):
    hazards = Play(shrine.game.setting, shrine.game.state).hazards
    (lock,) = (key for key, it in hazards.items() if (it.kind, it.where) == ("lock", "sanctum-door"))
    play(shrine, c.SetHazard(lock, status="open"))
    assert rooms_on_the_way(shrine, "2") == ["10", "2"]


def test_rooms_are_suggested_by_the_walk_and_not_through_a_wall():
    rooms = {"Behind the wall": [0, 15, 10, 25], "Near": [30, -10, 40, 0], "Next": [60, -10, 70, 0]}
    rooms["Far"] = [90, -10, 100, 0]
    corridors = [[0, 0, 200, 5], [195, 5, 200, 20], [10, 20, 200, 25]]
    game = on(plan([5, 2.5], rooms, corridors=corridors))
    ways = play_view(game.game, game.status(), *staging.draft(game), []).ways
    assert [way.act.label for way in ways] == ["2 Near", "3 Next", "4 Far"]
