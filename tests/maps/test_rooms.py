"""A map only adds geometry to rooms."""

import pytest

from tenfoot import Hazard, March
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.views.map_dm import dm_map
from tests.map_files.examples import uvtt
from tests.maps.halls import all_that_players_get, corridor, door, known, on, plan, where
from tests.playing import BRANN, FOUR, ODO, happened, place, play, refusal, task, totals
from tests.rules.dungeons import barrow

TWO_ROOMS = plan([10, 10], {"West": [0, 0, 20, 20], "East": [60, 0, 80, 20]}, corridors=[[20, 5, 60, 15]])
EAST = c.Turn(to="2", moves=5)


def lit(data=TWO_ROOMS, key="", characters=(BRANN,), **options):
    game = on(data, place(key), characters, **options)
    game.do(c.Light("Brann"))
    return game


def test_a_key_and_a_map_join_by_number():
    game = lit(key="rooms: [{number: 2, name: Lair, say: Bones., occupants: [{creature: rat, number: 5}]}]")
    assert [room.label for room in game.rooms()] == ["1 West", "2 Lair"]
    status = play(game, c.Turn(to="lair", moves=5))
    assert (status.room, status.patrols[0].count, game.player_status().rooms[0].say) == ("2", 5, "Bones.")
    assert where(game) == pytest.approx((65, 10))


def test_a_scout_stops_the_party_outside():
    game = lit(key="rooms: [{number: 2, occupants: [{creature: rat}]}]", characters=(BRANN, ODO))
    status = play(game, c.Turn(to="2", moves=5, scout=("Odo",)), totals(Odo=20))
    assert (status.room, status.phase, where(game)[0] < 60) == (None, "replan", True)


def test_a_trap_that_the_dm_puts_in_a_room_springs_on_entry():
    game = lit()
    play(game, c.MarkHazard(Hazard("Darts", dc=12), "east"), EAST, totals(Brann=3))
    assert [(it.name, it.what) for it in happened(game, e.HazardChanged)] == [("Darts", "sprung")]


def test_a_door_that_only_the_key_has_still_bars_the_way():
    game = lit(key="rooms: [{number: 1, exits: [{to: 2, door: locked}]}, {number: 2}]")
    assert play(game, EAST).room is None
    play(game, c.Turn(to="1", moves=5), task("Brann", "force-door"), totals(Brann=20))
    assert play(game, EAST).room == "2"


def test_a_rooms_own_light_shows_it():
    game = on(TWO_ROOMS, place("rooms: [{number: 2, light: bright}]"))
    assert known(game, (70, 10)) and not known(game, (40, 10))


def test_an_area_with_something_put_in_it_becomes_a_room():
    game = on(uvtt((10, 5), walls=[(5, 0, 5, 5)]))
    play(game, c.PlaceGroup((10, 10)), c.MarkRoom((40, 10), "7"), c.MarkHazard(Hazard("Darts"), "here"))
    (trap,) = dm_map(game.game).fittings.hazards
    assert (game.status().room, trap.at, game.room("7").size) == (
        "2",
        pytest.approx((12.5, 12.5)),
        "625 sq ft",
    )


def test_a_room_that_the_map_lacks_says_so():
    assert "Room 9 is not on the map" in refusal(lit(key="rooms: [{number: 9}]"), c.Turn(to="9"))


def test_a_secret_door_can_be_put_into_a_wall_found_and_erased():
    game = on(uvtt((10, 5), walls=[(5, 0, 5, 5)]))
    play(game, c.PlaceGroup((20, 10)), c.Light("Brann"))
    before = all_that_players_get(game)
    game.do(c.AddDoor((25, 10), "Panel", secret=True, dc=9))
    assert (all_that_players_get(game), door(game, "panel").hidden) == (before, True)
    assert "not found the secret door “Panel”" in refusal(game, c.Turn(point=(40, 10)))
    play(game, task("Brann", "search-spot"), totals(Brann=9), c.Turn(point=(40, 10)))
    assert where(game) == pytest.approx((40, 10))
    game.do(c.EraseMark("panel"))
    assert dm_map(game.game).fittings.doors == []


@pytest.mark.parametrize("lane", [1, 3, 5, 7, 9])
def test_nobody_walks_past_a_patrol_in_a_corridor(lane):
    game = lit(plan([0, lane], {"Corridor": [-5, 0, 205, 10]}))
    play(game, c.AddPatrol("orc", "6", 60), c.PlacePatrol((60, 9)), c.ChangePatrol(held=True))
    assert play(game, c.Turn(point=(200, lane), moves=6)).patrols[0].feet == 0
    assert where(game)[0] < 60


@pytest.mark.parametrize("seed", range(4))
def test_a_patrol_appears_at_its_distance_from_every_group(seed):
    game = lit(corridor(300), characters=FOUR, seed=seed)
    play(game, c.Split(("Odo",), "Van"), c.PlaceGroup((58, 2.5), "Van"), c.AddPatrol("orc", "3", 60))
    (patrol,) = game.game.site.patrols
    assert (patrol.at[0], game.player_status().patrols) == (pytest.approx(118), [])
    assert play(game, c.Turn()).patrols[0].group == "Van"


def test_groups_rejoin_by_walking():
    game = lit(characters=FOUR)
    status = play(game, c.Split(("Odo",), "Rear"), EAST, c.Turn(groups={"Rear": March(to="Party", moves=3)}))
    assert [(group.name, group.place) for group in status.groups] == [("Party", "room-2")]


def test_a_map_added_in_play_finds_them_in_their_room():
    game = barrow("rooms: [{number: 1, exits: [{to: 2}]}, {number: 2}]")
    status = play(game, EAST, c.UseMap(on(TWO_ROOMS).game.setting.charts["test-halls"].map))
    assert (status.room, where(game), game.room("1").entered) == ("2", (70, 10), True)
