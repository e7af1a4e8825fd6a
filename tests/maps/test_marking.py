import subprocess
import sys

import pytest

from tenfoot import Hazard
from tenfoot import commands as c
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_player import party_map
from tenfoot.views.routes import routes
from tests.maps.halls import (
    all_that_players_get,
    corridor,
    door,
    known,
    on,
    seen_as,
    shrine,
    shrine_map,
    where,
)
from tests.playing import play, refusal, start, task, totals
from tests.sight.maps import uvtt

PATCH = (((10, 0), (30, 0), (30, 5), (10, 5)),)
EAST = c.Turn(point=(60, 2.5), moves=2)


def test_a_map_can_be_added_in_the_middle_of_a_game():
    game = start()
    assert "no map" in refusal(game, c.PlaceGroup((1, 1)))
    status = play(game, c.Light("Brann"), c.Turn(moves=2), c.AddPatrol("orc", "2"), c.UseMap(shrine_map()))
    assert (status.threat, where(game), known(game, (75, 90))) == (1, (75, 95), True)
    assert len(dm_map(game.game).positions.patrols) == 1


def test_reading_a_place_leaves_nothing_that_the_garbage_collector_trips_on():
    code = "import gc, msgspec, tenfoot.model.commands as c; msgspec.json.Decoder(c.Command); gc.collect()"
    assert subprocess.run([sys.executable, "-X", "dev", "-c", code]).returncode == 0


def test_the_party_cannot_be_placed_in_rock():
    assert "not on the map’s floor" in refusal(shrine(), c.PlaceGroup((40, 20)))


def test_a_door_made_secret_passes_for_wall_until_it_is_found():
    game = shrine((17.5, 33))

    def doors_shown():
        return {each.segment for tile in party_map(game.game).ground.tiles.values() for each in tile.doors}

    before = doors_shown()
    game.do(c.SetDoor("cistern door", secret=True, dc=18))
    assert len(before - doors_shown()) == 1
    assert "not found the secret door “Cistern door”" in refusal(game, c.Turn(to="cistern"))
    play(game, task("Odo", "search-spot"), totals(Odo=17))
    assert door(game, "cistern-door").hidden
    play(game, task("Odo", "search-spot"), totals(Odo=18))
    assert doors_shown() == before


def test_a_trap_on_a_door_goes_off_when_the_door_is_opened():
    game = shrine("guardroom")
    game.do(c.MarkHazard(Hazard("Bell", threat=2), "cistern door"))
    assert door(game, "cistern-door").trapped
    assert play(game, c.Turn(to="cistern")).threat == 2


@pytest.mark.parametrize(
    ("mark", "erased_at"),
    [
        (c.MarkHazard(Hazard("Wire"), (20, 2.5)), (21, 2)),
        (c.MarkHazard(Hazard("Wire"), "corridor"), "wire"),
        (c.MarkHazard(Hazard("Wire"), "corridor"), "corridor"),
        (c.MarkHazard(Hazard("Wire"), "corridor"), (150, 2)),
        (c.MarkNote("Loose stone", (20, 2.5)), (21, 2)),
        (c.MarkDifficult(PATCH), (21, 2)),
        (c.MendWall((20, 0, 20, 5)), (21, 2)),
    ],
)
def test_a_mark_can_be_erased(mark, erased_at):
    game = on(corridor())
    before = dm_map(game.game)
    game.do(mark)
    assert dm_map(game.game) != before
    assert "nothing there" in refusal(game, c.EraseMark((100, 20)))
    game.do(c.EraseMark(erased_at))
    assert dm_map(game.game) == before


def test_marked_traps_and_ground_count_on_the_way():
    game = on(corridor())
    play(game, c.MarkDifficult(PATCH), c.MarkHazard(Hazard("Wire"), (52.5, 2.5)))
    (route,) = routes(game.game, EAST)
    assert (route.text, route.on_the_way) == ("40 ft, hurried", ["Wire at 50 ft"])


def test_a_mended_wall_stops_light_and_walking():
    game = on(uvtt((10, 5), walls=[(5, 0, 5, 2), (5, 3, 5, 5)]))
    play(game, c.PlaceGroup((20, 12.5)), c.Light("Brann"))
    assert seen_as(game, (30, 12.5)) == "bright"
    game.do(c.MendWall((25, 10, 25, 15)))
    assert seen_as(game, (30, 12.5)) == "dark"
    assert "No way" in refusal(game, c.Turn(point=(30, 12.5)))


def test_an_area_is_revealed_and_hidden():
    game = shrine()
    before = all_that_players_get(game)
    game.do(c.ShowArea("barracks"))
    assert (known(game, (20, 90)), known(game, (12.5, 60))) == (True, False)
    game.do(c.ShowArea("barracks", hide=True))
    assert all_that_players_get(game) == before


def test_an_area_with_no_end_is_searched_a_part_at_a_time():
    game = on(uvtt((200, 200)))
    status = play(game, c.PlaceGroup((500, 500)), task("Brann", "search-room", "here"))
    assert status.jobs[0].seconds_left == (23 - 1) * 60
