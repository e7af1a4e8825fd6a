"""The other bundled locations play as their procedures are written."""

import pytest

from tenfoot import commands as c
from tests.playing import faces, hits, log_text, play, players_data, start, totals

RECKLESS = c.Turn(reckless=True)


def test_wandering_monsters_are_rolled_for_at_the_end_of_every_second_10_minute_turn():
    game = start("wandering-monsters")
    for pair in range(3):
        assert play(game, c.Turn(), c.Threat()).pending is None
        assert play(game, c.Turn()).pending.expression == "1d6"
        status = play(game, faces(2 + pair))
        assert (status.seconds, status.patrols) == (1200 * (pair + 1), [])
    assert log_text(game).count("-1 to attack and damage") == 1


@pytest.mark.parametrize(
    ("dice", "reaction"),
    [
        ((1, 1), "attack"),
        ((1, 2), "hostile"),
        ((1, 4), "hostile"),
        ((3, 3), "unsure"),
        ((4, 4), "unsure"),
        ((4, 5), "open to talk"),
        ((5, 6), "open to talk"),
        ((6, 6), "friendly"),
    ],
)
def test_on_a_1_monsters_start_2d6_x_10_ft_away_with_a_reaction(dice, reaction):
    game = start("wandering-monsters")
    assert play(game, c.Turn(), c.Turn(), faces(1), faces(2), faces(3, 4)).patrols[0].feet == 70
    game.do(faces(*dice))
    assert reaction in log_text(game)
    assert reaction not in players_data(game).replace("attacks at", "").replace("attackers", "")


@pytest.mark.parametrize(("kind", "hours"), [("torch", 1), ("hooded", 4), ("bullseye", 4)])
def test_old_school_lights_reach_30_ft(kind, hours):
    game = start("wandering-monsters")
    assert play(game, c.Light("Odo", kind)).lights[0].seconds_left == hours * 3600
    assert game.game.state.lights[0].reach == (30, 30)


def test_each_slow_action_adds_a_die_to_the_tension_pool():
    game = start("tension-pool")
    assert [play(game, c.Turn()).threat for _ in range(5)] == [1, 2, 3, 4, 5]
    assert game.status().seconds == 3000


@pytest.mark.parametrize(("shown", "complications"), [((6, 5, 4, 3, 2, 2), 0), ((1, 1, 2, 3, 4, 5), 1)])
def test_the_sixth_die_forces_a_roll_and_empties_the_pool(shown, complications):
    status = play(start("tension-pool", threat=5), c.Turn(), faces(*shown))
    assert (status.threat, len(status.patrols)) == (0, complications)


@pytest.mark.parametrize(
    ("tension", "shown", "complications"), [(0, (1,), 1), (3, (6, 6, 2), 0), (2, (4, 1), 1)]
)
def test_a_reckless_action_rolls_the_pool_and_the_dice_stay(tension, shown, complications):
    status = play(start("tension-pool", threat=tension), RECKLESS, faces(*shown))
    assert (status.threat, len(status.patrols), status.pending) == (tension, complications, None)


def test_the_underclock_starts_at_20_and_loses_an_exploding_d6_each_10_minutes():
    game = start("underclock")
    assert play(game, c.Turn(), faces(4)).threat == 16
    status = play(game, c.Turn(moves=3), faces(6, 2))
    assert (status.threat, status.seconds) == (8, 1200)


@pytest.mark.parametrize(("roll", "after", "omen"), [(1, 3, True), (4, 3, True), (2, 2, False)])
def test_the_underclock_gives_an_omen_at_3_and_goes_there_from_exactly_0(roll, after, omen):
    game = start("underclock", threat=4)
    status = play(game, c.Threat(), faces(roll))
    assert (status.threat, "very near" in log_text(game), status.patrols) == (after, omen, [])


def test_below_0_the_underclock_brings_an_encounter_and_goes_back_to_20():
    status = play(start("underclock", threat=4), c.Threat(), faces(5), faces(2))
    assert (status.threat, len(status.patrols)) == (20, 1)


def test_a_1_on_the_hazard_die_is_an_encounter():
    status = play(start("hazard-die"), c.Turn(), faces(1), faces(2))
    assert (status.seconds, len(status.patrols)) == (600, 1)


@pytest.mark.parametrize(("face", "words"), [(2, "clue"), (3, "Change something"), (4, "rests")])
def test_the_hazard_die_stops_for_a_clue_a_change_or_fatigue(face, words):
    game = start("hazard-die")
    assert play(game, c.Continue(), faces(face)).pending is None
    assert words in log_text(game)


@pytest.mark.parametrize(("face", "burning"), [(5, {"torch": False, "hooded": True}), (6, {"hooded": False})])
def test_the_hazard_die_runs_lanterns_low_and_torches_out(face, burning):
    game = start("hazard-die")
    status = play(game, c.Light("Odo"), c.Light("Isa", "hooded"), c.Threat(), faces(face))
    assert {light.kind: light.seconds_left <= 1800 for light in status.lights} == burning


def test_overland_two_miles_an_hour_are_free_and_each_further_mile_adds_1():
    game = start("overland-trek")
    status = play(game, c.Leave("Wren"), c.Turn(moves=2), hits(0))
    assert (status.seconds, status.feet_moved, status.threat) == (3600, 2 * 5280, 0)
    assert play(game, c.Turn(moves=4), hits(0)).threat == 2
    assert "4 miles" in log_text(game)


def test_the_water_rises_for_each_six_until_it_floods():
    game = start("rising-water", threat=17)
    status = play(game, c.Turn(), hits(2), faces(1), faces(6))
    assert (status.threat, "must swim" in log_text(game)) == (20, True)
    assert play(game, c.Threat()).pending is None


def test_deep_water_can_put_the_torches_out():
    game = start("rising-water", threat=20)
    status = play(game, c.Light("Odo"), c.Continue(5), totals(Wren=1, Brann=1, Odo=1, Isa=12))
    assert status.lights == []


def test_the_rising_water_is_not_named_to_players():
    assert "water" not in players_data(start("rising-water")).lower()


def test_the_omen_leaves_the_screens_once_it_is_past():
    game = start("underclock", threat=4)
    play(game, c.Turn(), faces(1), c.Turn(), faces(5), faces(2), c.DismissPatrol(), c.Turn(), faces(1))
    assert (game.status().threat, game.player_status().cue) == (19, "")
