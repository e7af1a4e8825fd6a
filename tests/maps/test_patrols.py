from math import dist

from pytest import approx

from tenfoot import commands as c
from tenfoot.model.events import PatrolChanged
from tenfoot.views.map_dm import dm_map
from tests.map_files.examples import DONJON_5E
from tests.maps.halls import all_that_players_get, corridor, door, on, plan, shrine, tokens, where
from tests.playing import BRANN, WREN, faces, happened, hits, modes, play, refusal, totals

TWO_PATROLS = (c.SetThreat(3), c.Threat(), hits(3), faces(2), faces(4))


def positions(game):
    return sorted(patrol.at for patrol in dm_map(game.game).positions.patrols)


def test_a_patrol_that_rounds_corners_is_a_whole_step_nearer_each_minute():
    game = shrine("2", location="orc-shrine")
    assert {each.feet for each in play(game, *TWO_PATROLS).patrols} == {60}
    assert {each.feet for each in play(game, c.Turn()).patrols} == {30}


def test_occupants_whom_a_scout_hears_are_as_far_off_as_the_map_draws_them():
    game = shrine("3", location="orc-shrine", dice="auto")
    play(game, c.SetSafe(True), c.SetDice("table"), c.Turn(to="5", moves=2, scout=("Wren",)))
    (orcs,) = play(game, totals(Wren=25)).patrols
    assert orcs.feet == approx(dist(where(game), *positions(game)), abs=0.5)


def test_patrols_come_from_both_ends_of_a_corridor():
    game = on(corridor(), "orc-shrine")
    status = play(game, c.PlaceGroup((100, 2.5)), *TWO_PATROLS)
    assert sorted((each.direction, each.feet) for each in status.patrols) == [("east", 60), ("west", 60)]
    assert positions(game) == [approx((40, 2.5)), approx((160, 2.5))]


def test_patrols_merge_where_only_one_path_leads_in():
    status = play(on(corridor(), "orc-shrine"), *TWO_PATROLS)
    assert [(each.count, each.direction) for each in status.patrols] == [(6, "east")]


def test_a_patrol_follows_the_corridor_and_is_shown_only_while_it_is_in_sight():
    game = on(plan([2.5, 2.5], {"Along": [0, 0, 40, 5], "Down": [35, 0, 40, 100]}))
    play(game, c.Light("Brann"), c.AddPatrol("ghoul", "3", 60))
    assert positions(game)[0][1] > 20
    assert "ghoul" not in all_that_players_get(game)
    play(game, c.Turn())
    assert (positions(game)[0][1] < 5, tokens(game, "patrol")) == (True, ["3 ghouls"])
    game.do(c.TendLight("douse", "Brann"))
    assert (tokens(game, "patrol"), game.player_status().patrols) == ([], [])


def test_a_patrol_that_the_dm_reveals_is_not_drawn_in_the_unknown():
    game = on(corridor())
    play(game, c.AddPatrol("ghoul", "3", 60), c.ChangePatrol(seen=True))
    assert (len(game.player_status().patrols), tokens(game, "patrol")) == (1, [])


def test_a_patrol_opens_the_door_that_it_comes_through():
    game = on(corridor(doors=[{"name": "Gate", "segment": [10, 0, 10, 5]}]))
    play(game, c.Light("Brann"), c.AddPatrol("ghoul", "3", 60), c.Turn())
    assert not door(game, "gate").open
    assert play(game, c.Turn()).patrols[0].feet == 0
    assert (door(game, "gate").open, tokens(game, "patrol")) == (True, ["3 ghouls"])


def test_patrols_come_neither_through_a_secret_door_nor_from_behind_a_stuck_one():
    game = shrine((90, 50))
    play(game, *[c.AddPatrol("orc", "1", 60, way) for way in ("north", "north-west", "west", "east")])
    assert not any(45 <= x <= 80 and y < 25 for x, y in positions(game))
    play(game, c.DismissPatrol("all"), c.PlaceGroup((140, 87.5)), c.AddPatrol("orc", "1", 30, "north-east"))
    assert positions(game)[0][0] < 145


def test_the_party_stops_at_a_patrol_in_its_way():
    game = on(corridor())
    play(game, c.AddPatrol("ghoul", "3", 60), c.ChangePatrol(held=True))
    assert play(game, c.Turn(point=(200, 2.5), moves=5)).needs_dm
    assert 50 <= where(game)[0] < 60


def test_a_scout_may_hear_a_patrol_before_coming_upon_it():
    game = on(corridor(), characters=(WREN, BRANN))
    play(game, c.AddPatrol("ghoul", "3", 30), c.Turn(point=(200, 2.5), scout=("Wren",), gait="cautious"))
    assert modes(game) == {"Wren": "normal"}
    status = play(game, totals(Wren=20))
    assert (status.phase, status.patrols[0].seen) == ("replan", True)
    assert status.patrols[0].feet == approx(30 - where(game)[0], abs=1)


def test_wandering_monsters_become_the_patrols():
    game = on(DONJON_5E, "orc-shrine")
    assert len(dm_map(game.game).positions.monsters) == 2
    status = play(game, c.AdoptPatrols(), c.SetThreat(2), c.Threat(), hits(2), faces(1))
    assert [(each.creature.lower(), each.count) for each in status.patrols] == [("goblin", 4)]
    assert dm_map(game.game).positions.monsters == []
    assert "no wandering monsters" in refusal(shrine(), c.AdoptPatrols())


def test_a_scouts_warning_does_not_pull_the_party_back_out_of_a_room():
    game = on(plan([2.5, 2.5], {"Porch": [0, 0, 50, 5], "Hall": [50, 0, 150, 5]}), characters=(WREN, BRANN))
    play(game, c.Light("Brann"), c.AddPatrol("ghoul", "3", 65), c.Turn(to="Hall", scout=("Wren",), moves=3))
    status = play(game, totals(Wren=20))
    assert (status.phase, status.room) == ("replan", "2")
    assert 50 < where(game)[0] < 60


def test_a_patrol_that_turns_from_one_group_to_another_is_said_to_reach_it():
    game = on(corridor(), characters=(WREN, BRANN))
    play(game, c.PlaceGroup((100, 2.5)), c.Split(("Brann",), "Rear"), c.PlaceGroup((80, 2.5), "Rear"))
    play(game, c.AddPatrol("ghoul", "3", 0))
    play(game, c.Turn(point=(200, 2.5), moves=4))
    assert [each.who for each in happened(game, PatrolChanged) if each.what == "arrives"] == [
        ("Wren",),
        ("Brann",),
    ]


def test_a_walk_is_told_before_the_patrol_that_it_runs_into():
    game = on(corridor())
    play(game, c.AddPatrol("ghoul", "3", 60), c.Turn(point=(200, 2.5), moves=4))
    told = [line.text for line in game.log()]
    walk, meeting = (next(n for n, text in enumerate(told) if word in text) for word in ("goes", "reach"))
    assert walk < meeting


def test_nobody_is_said_to_see_those_they_fight_in_the_dark():
    game = on(corridor())
    play(game, c.AddPatrol("ghoul", "3", 0), c.FightStart())
    assert "The party notices 3 ghouls." in [line.text for line in game.log()]
