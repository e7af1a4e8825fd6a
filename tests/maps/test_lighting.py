import pytest

from tenfoot import Character
from tenfoot import commands as c
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_player import party_map
from tests.maps.halls import corridor, known, on, plan, seen_as, tokens, where
from tests.playing import BRANN, ODO, play, sight
from tests.sight.maps import uvtt

HALL = plan([0, 0], {"Hall": [-150, -150, 150, 150]})


def test_a_torch_is_bright_to_20_ft_and_dim_to_40():
    game = on(HALL)
    game.do(c.Light("Brann"))
    assert [seen_as(game, (feet, 0)) for feet in (19, 21, 39, 41)] == ["bright", "dim", "dim", "dark"]


def test_when_the_only_torch_dies_both_screens_go_dark_and_the_cautious_distance_falls():
    game = on(corridor())
    assert play(game, c.Light("Brann", seconds_left=60)).groups[0].cautious_feet == 60
    status = play(game, c.Turn())
    assert sight(status) == sight(game.player_status()) == {"Brann": "dark"}
    assert (status.groups[0].cautious_feet, party_map(game.game).ground.seen) == (20, ())
    assert known(game, (30, 2.5))
    assert play(game, c.Turn(point=(100, 2.5), gait="cautious")).last_turn.feet == 20


def test_darkvision_brightens_dim_light_within_its_range_only():
    game = on(HALL, characters=[Character("Vey", darkvision=60)])
    assert [seen_as(game, (feet, 0)) for feet in (50, 90)] == ["dim", "dark"]
    game.do(c.SetPlaceLight("dim"))
    assert [seen_as(game, (feet, 0)) for feet in (50, 90)] == ["bright", "dim"]


def test_a_cone_points_ahead_until_it_is_aimed():
    game = on(HALL)
    play(game, c.Light("Brann", "bullseye"), c.Turn(point=(10, 0)))
    assert [seen_as(game, at) for at in ((65, 0), (125, 0), (110, 45), (110, 55), (-10, 0))] == [
        "bright",
        "dim",
        "dim",
        "dark",
        "dark",
    ]
    game.do(c.AimLight("Brann", (10, 50)))
    assert [seen_as(game, at) for at in ((65, 0), (10, 55))] == ["dark", "bright"]


@pytest.mark.parametrize("goal", [(100, 0), (0, 100), (-100, 0), (0, -100)])
@pytest.mark.parametrize("aimed", [False, True])
def test_a_scout_sets_out_in_the_light_whichever_way_a_bullseye_pointed(goal, aimed):
    game = on(HALL, characters=(BRANN, ODO))
    play(game, c.Light("Brann", "bullseye"))
    if aimed:
        # The torch is all that they can count on, and they keep to its edge, 30 ft off.
        play(game, c.Light("Brann", "torch"), c.AimLight("Brann", (100, 100)))
    status = play(game, c.Turn(point=goal, gait="cautious", scout=("Odo",)))
    assert sight(status)["Odo"] != "dark"
    assert status.last_turn.feet == 45, "three quarters of two moves, in dim light"


def test_a_dropped_torch_burns_where_it_fell():
    game = on(corridor())
    status = play(game, c.Light("Brann"), c.TendLight("drop", "Brann"), c.Turn(point=(30, 2.5)))
    assert (sight(status), tokens(game, "light")) == ({"Brann": "dim"}, ["The dropped torch"])
    assert "-1 to hit" in status.characters[0].penalties
    assert sight(play(game, c.Turn(point=(50, 2.5)))) == {"Brann": "dark"}
    assert seen_as(game, (5, 2.5)) == "bright"


def test_a_map_is_shifted_by_its_origin():
    file = uvtt((10, 10), [(12, 7, 15, 7)], [(15, 7, 16, 7)], [(13, 6, 4)], origin=(10, 5))
    game = on(file)
    whole = dm_map(game.game)
    assert (10, 10, 25, 10) in whole.plan.walls
    assert (whole.fittings.doors[0].faces, whole.plan.lights[0].at) == (((25, 10, 30, 10),), (15, 5))
    assert sight(play(game, c.PlaceGroup((15, 8)))) == {"Brann": "bright"}
    assert sight(play(game, c.PlaceGroup((15, 12)))) == {"Brann": "dark"}


def test_a_door_with_a_wall_drawn_over_it_blocks_until_it_is_opened():
    game = on(uvtt((10, 5), walls=[(5, 0, 5, 5)], doors=[(5, 2, 5, 3)]))
    beyond = (35, 12.5)
    play(
        game,
        c.PlaceGroup((20, 12.5)),
        c.Light("Brann"),
        c.SetDoor("door 1", locked=True),
        c.Turn(point=beyond),
    )
    assert (where(game)[0] < 25, known(game, beyond)) == (True, False)
    game.do(c.SetDoor("door 1", open=True))
    assert seen_as(game, beyond) == "bright"
    game.do(c.Turn(point=beyond))
    assert where(game) == beyond
