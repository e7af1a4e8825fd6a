"""The other bundled locations play as their procedures are written."""

import pytest

from tenfoot import Do, load_location
from tenfoot import commands as c
from tenfoot.model.events import PatrolChanged, RestDue
from tests.playing import (
    bundled,
    faces,
    happened,
    hits,
    log_text,
    logged,
    play,
    players_data,
    start,
    task,
    totals,
)

RECKLESS = c.Turn(reckless=True)


def test_wandering_monsters_are_rolled_for_at_the_start_of_every_second_10_minute_turn():
    game = start("wandering-monsters")
    for pair in range(3):
        status = play(game, c.Turn(), c.Threat())
        assert (status.pending.expression, status.seconds) == ("1d6", 1200 * pair + 600)
        status = play(game, faces(2 + pair), c.Turn())
        assert (status.seconds, status.pending, status.patrols) == (1200 * (pair + 1), None, [])


@pytest.mark.parametrize(("rests_on", "due_on"), [(None, 6), (5, 11), (2, 8)])
def test_rest_is_due_one_turn_in_six_counted_from_the_last_rest(rests_on, due_on):
    game = start("wandering-monsters", dice="auto")
    game.do(c.SetSafe(True))
    for turn in range(1, 13):
        game.do(task("all", "short-rest") if turn == rests_on else c.Turn(moves=1))
    told = [(it.round, it.event.when) for it in logged(game, RestDue) if it.round > (rests_on or 0)]
    assert told == [(due_on - 1, "next"), (due_on, "now"), (due_on + 1, "overdue")]
    assert "-1 to attack and damage" in game.status().rest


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
    assert play(game, c.Turn(), c.Threat(), faces(1), faces(2), faces(3, 4)).patrols[0].feet == 70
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
    ("tension", "shown", "complications"), [(0, (1,), 1), (3, (6, 6, 2, 5), 0), (1, (4, 1), 1)]
)
def test_a_reckless_action_adds_a_die_and_then_rolls_the_pool_and_the_dice_stay(
    tension, shown, complications
):
    status = play(start("tension-pool", threat=tension), RECKLESS, faces(*shown))
    assert (status.threat, len(status.patrols), status.pending) == (tension + 1, complications, None)


def test_seven_reckless_searches_fill_the_pool_once_and_start_it_again():
    game, search = start("tension-pool"), c.Turn(do=(Do("Wren", "search-room"),), reckless=True)
    game.do(c.SetDice("auto", "Wren"))
    rolled, left = [], []
    for _ in range(7):
        rolled.append(play(game, search).pending.dice)
        status = play(game, hits(0))
        assert status.pending is None
        left.append(status.threat)
    assert (rolled, left) == ([1, 2, 3, 4, 5, 6, 1], [1, 2, 3, 4, 5, 0, 1])


@pytest.mark.parametrize(
    ("turn", "rolls"),
    [(c.Turn(moves=2), False), (c.Turn(moves=5, actions=3), False), (c.Turn(moves=1, run=True), True)],
)
def test_more_moves_are_not_reckless_by_themselves_but_running_is(turn, rolls):
    assert (play(start("tension-pool"), turn).pending is not None) == rolls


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


def past_the_first_six_turns():
    game = start("hazard-die")
    for _ in range(6):
        play(game, c.Turn(), faces(4))
    return game


@pytest.mark.parametrize(("face", "words"), [(2, "clue"), (3, "Change something"), (4, "rests")])
def test_the_hazard_die_stops_for_a_clue_a_change_or_fatigue(face, words):
    game = past_the_first_six_turns()
    assert words not in log_text(game)
    assert play(game, c.Continue(), faces(face)).pending is None
    assert words in log_text(game)


def test_the_hazard_die_ignores_4_to_6_for_six_turns_and_no_longer():
    game = start("hazard-die")
    play(game, c.Light("Odo"), c.Light("Isa", "hooded"))
    for face in (4, 5, 6, 4, 5, 6):
        status = play(game, c.Turn(), faces(face))
        assert (status.pending, status.needs_dm, len(status.lights)) == (None, "", 2)
    assert [light.kind for light in play(game, c.Turn(), faces(6)).lights] == ["hooded"]


@pytest.mark.parametrize(("then", "left"), [(1, 1800), (3, 1800), (4, None), (10, None)])
def test_a_5_runs_a_lantern_low_three_times_in_ten(then, left):
    game = past_the_first_six_turns()
    status = play(game, c.Light("Odo"), c.Light("Isa", "hooded"), c.Threat(), faces(5), faces(then))
    assert [light.seconds_left for light in status.lights] == [None, left]


def test_players_are_told_no_time_for_a_light_that_the_hazard_die_keeps():
    game = start("hazard-die")
    play(game, c.Light("Odo"), c.Light("Isa", "bullseye"), c.Turn(), faces(4))
    assert [(it.seconds_left, it.time_text) for it in game.player_status().lights] == [(None, "")] * 2


@pytest.mark.parametrize("dungeon", ["orc-shrine", "bell-foundry"])
@pytest.mark.parametrize("procedure", ["wandering-monsters", "tension-pool", "hazard-die", "underclock"])
def test_each_procedure_runs_any_dungeon_with_that_dungeons_own_creatures(procedure, dungeon):
    location = load_location(dungeon, procedure=procedure)
    game = start(location, dice="auto")
    play(game, c.Light("Odo"), c.Turn(to=location.rooms[1].number))
    assert (game.status().room, game.status().seconds) == (location.rooms[1].number, 600)
    for _ in range(60):
        game.do(RECKLESS)
    came = {it.patrol.key for it in happened(game, PatrolChanged) if it.what == "appears"}
    assert came
    assert came <= bundled(dungeon).patrols.keys()


@pytest.mark.parametrize(
    ("name", "counts"),
    [("wandering-monsters", False), ("hazard-die", False), ("tension-pool", True), ("underclock", True)],
)
def test_a_threat_that_no_rule_reads_is_not_on_the_screen(name, counts):
    assert start(name).status().game.threat is counts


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
