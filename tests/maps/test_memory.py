import gc
import weakref

from tenfoot import commands as c
from tenfoot.ground.surroundings import scene_of
from tenfoot.rules.play import Play
from tests.maps.halls import on
from tests.playing import play
from tests.sight.maps import plain_rooms


def walked_on(side):
    game = on(plain_rooms(side))
    play(game, c.PlaceGroup((15, 15)), c.Turn(point=(45, 45)))
    return weakref.ref(scene_of(Play(game.game.setting, game.game.state)))


def test_a_large_map_that_is_no_longer_in_play_gives_its_memory_back():
    gc.disable()
    try:
        first = walked_on(51)
        assert first()
        walked_on(52)
        walked_on(53)
        assert first() is None
    finally:
        gc.enable()
