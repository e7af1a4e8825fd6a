"""Lights, what each character sees by, and what poor light costs."""

import pytest

from tenfoot import Character, Do
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.model.house_rules import AS_WRITTEN, LightSource
from tests.playing import (
    BRANN,
    happened,
    log_text,
    modes,
    place,
    play,
    refusal,
    restart,
    sight,
    start,
    task,
)

DWARF = Character("Tam", darkvision=60)


def levels(view):
    return set(sight(view).values())


def odo_checks(level, by, skill="perception", rules=None):
    game = start(place(f"light: {level}"), rules=rules)
    game.do(c.Check(skill, ("Odo",), 10, by=by))
    return game


def how_odo_rolls(*args, **options):
    (roller,) = odo_checks(*args, **options).status().pending.rollers
    return roller.mode, roller.bonus


@pytest.mark.parametrize(
    ("kind", "feet", "shape", "hours", "stock"),
    [
        ("torch", (20, 40), "sphere", 1, {"torches": 5, "oil": 2}),
        ("bullseye", (60, 120), "cone", 6, {"torches": 6, "oil": 1}),
        ("hooded", (30, 60), "sphere", 6, {"torches": 6, "oil": 1}),
    ],
)
def test_each_source_has_its_reach_shape_time_and_stock(kind, feet, shape, hours, stock):
    game = start()
    status = play(game, c.Light("Brann", kind))
    assert (game.game.state.lights[0].reach, AS_WRITTEN.lights[kind].shape) == (feet, shape)
    assert (status.lights[0].seconds_left, status.supplies, status.seconds) == (hours * 3600, stock, 0)


def test_a_lowered_hood_is_an_action_gives_5_ft_of_dim_light_and_burns_the_same():
    game = start()
    status = play(game, c.Light("Brann", "hooded"), task("Brann", "lower-hood"))
    assert game.game.state.lights[0].reach == (0, 5)
    assert (levels(status), status.last_turn.actions, status.lights[0].seconds_left) == ({"dim"}, 1, 21540)
    assert levels(play(game, task("Brann", "raise-hood"))) == {"bright"}


def test_only_a_hooded_lantern_has_a_hood():
    game = start()
    game.do(c.Light("Brann", "bullseye"))
    assert "hood" in refusal(game, task("Brann", "lower-hood"))


@pytest.mark.parametrize(
    ("level", "texts"),
    [
        ("dim", ["-1 to hit", "-1 AC", "Perception at disadvantage", "lightly obscured"]),
        ("dark", ["attacks at disadvantage", "attackers have advantage", "sight checks fail", "-4"]),
    ],
)
def test_each_character_shows_the_penalties_of_poor_light(level, texts):
    game = start(place(f"light: {level}"))
    for view in (game.status(), game.player_status()):
        assert [text for text in texts if text not in " ".join(view.characters[0].penalties)] == []
    assert play(game, c.Light("Odo")).characters[0].penalties == []


def test_dim_light_gives_perception_disadvantage_and_says_why():
    assert how_odo_rolls("bright", "sight") == ("normal", 5)
    assert how_odo_rolls("dim", "sight") == ("disadvantage", 5)
    assert "dim light" in odo_checks("dim", None).status().pending.rollers[0].why


@pytest.mark.parametrize("skill", ["perception", "investigation"])
def test_in_darkness_a_check_that_needs_sight_fails_unrolled(skill):
    game = odo_checks("dark", "sight", skill)
    assert (game.status().pending, happened(game, e.CheckMade)[0].outcome.passed) == (None, False)
    assert "cannot see" in log_text(game)


def test_feeling_for_something_in_darkness_has_disadvantage_and_minus_4():
    assert how_odo_rolls("dark", "touch") == ("disadvantage", 1)


@pytest.mark.parametrize("level", ["dim", "dark"])
def test_light_never_changes_a_check_by_ear_or_a_stealth_roll(level):
    assert how_odo_rolls(level, "ear") == ("normal", 5)
    assert how_odo_rolls(level, None, "stealth") == ("normal", -1)


def test_a_table_can_put_its_own_penalties_in_place():
    rules = {"dim": {"sight": "normal", "sight_bonus": -2, "attack": "-3 to hit"}}
    assert how_odo_rolls("dim", "sight", rules=rules) == ("normal", 3)
    assert "-3 to hit" in start(place("light: dim"), rules=rules).status().characters[0].penalties


def test_a_watcher_rolls_one_d20_in_dim_light_and_fails_in_darkness():
    game = start(place("light: dim"))
    play(game, c.Turn(watch=("Odo",)), c.Check("perception", ("Odo",), 1))
    assert modes(game) == {"Odo": "normal"}
    play(game, c.Answer(auto=True), c.SetPlaceLight("dark"), c.Check("perception", ("Odo",), 1))
    dim, dark = (event.outcome for event in happened(game, e.CheckMade))
    assert (len(dim.rolls[0].faces), dark.passed, dark.rolls[0].faces) == (1, False, ())


def test_darkvision_treats_darkness_as_dim_and_dim_as_bright():
    game = start(characters=(BRANN, DWARF))
    assert sight(game.status()) == {"Brann": "dark", "Tam": "dim"}
    assert sight(play(game, c.SetPlaceLight("dim"))) == {"Brann": "dim", "Tam": "bright"}


@pytest.mark.parametrize("name", ["light-torch", "light-bullseye", "refill", "lower-hood", "douse"])
def test_tending_a_light_is_a_6_second_task(name):
    game = start()
    game.do(c.Light("Odo", "hooded"))
    preview = game.preview(task("Odo", name))
    assert (preview.problem, preview.seconds, preview.actions) == ("", {"Odo": 6}, 1)


def test_a_torch_lit_in_a_turn_lights_that_turns_move_and_burns_for_it():
    status = play(start(), c.Turn(gait="cautious", do=(Do("Odo", "light-torch"),)))
    assert (status.feet_moved, status.lights[0].seconds_left, status.supplies["torches"]) == (50, 3540, 5)


def test_lighting_is_refused_with_no_stock():
    game = start(supplies={"torches": 1})
    assert "no oil" in refusal(game, c.Light("Odo", "hooded"))
    assert "no torches" in refusal(game, task("all", "light-torch"))


def test_refilling_uses_a_pint_and_gives_6_hours():
    status = play(start(), c.Light("Odo", "hooded"), c.Skip(3600), c.TendLight("refill", "Odo"))
    assert (status.lights[0].seconds_left, status.supplies["oil"]) == (21600, 0)


def test_a_doused_light_keeps_its_time_and_relighting_uses_no_stock():
    game = start()
    assert levels(play(game, c.Light("Odo"), c.Turn(), c.TendLight("douse", "Odo"), c.Skip(9000))) == {"dark"}
    status = play(game, c.TendLight("relight", "Odo"))
    assert (status.lights[0].seconds_left, status.supplies["torches"], levels(status)) == (
        3540,
        5,
        {"bright"},
    )


@pytest.mark.parametrize("command", [c.TendLight("douse", "all"), task("all", "douse")])
def test_everyone_can_douse_at_once(command):
    assert levels(play(start(), c.Light("Odo"), c.Light("Isa"), command)) == {"dark"}


def test_a_light_that_is_handed_over_burns_on():
    (light,) = play(start(), c.Light("Odo"), task("Odo", "give-light", "Isa")).lights
    assert (light.holder, light.lit, light.seconds_left) == ("Isa", True, 3540)


def test_a_dropped_light_burns_on_and_lights_the_party_until_it_walks_off():
    game = start()
    assert levels(play(game, c.Light("Odo"), c.TendLight("drop", "Odo"), c.Turn())) == {"bright"}
    status = play(game, c.Turn(moves=3))
    assert (levels(status), status.lights[0].holder, status.lights[0].seconds_left) == ({"dark"}, None, 3480)
    assert levels(play(game, c.TendLight("pick-up", "Isa"))) == {"bright"}


def test_a_light_with_no_duration_outlasts_a_fight_and_8_hours():
    game = start(dice="auto")
    glow = c.Light("Isa", "glow-stone", source=LightSource(10, 20))
    status = play(game, glow, c.FightStart(), *[c.FightRound()] * 3, c.FightEnd(), c.Skip(8 * 3600))
    assert (status.lights[0].lit, status.lights[0].seconds_left, levels(status)) == (True, None, {"bright"})
    assert game.player_status().lights[0].time_text == ""


def test_a_light_spell_uses_no_stock_and_ends():
    game = start(supplies={})
    assert levels(play(game, c.Light("Isa", "light spell", source=LightSource(20, 40, 600)))) == {"bright"}
    assert levels(play(game, c.Skip(600))) == {"dark"}


def test_a_corrected_time_survives_dousing_and_a_restart_and_is_in_the_log(tmp_path):
    game = start(path=tmp_path / "game")
    play(game, c.Light("Odo", seconds_left=44 * 60), c.SetLightTime(55 * 60), c.TendLight("douse"))
    with restart(game) as game:
        assert play(game, c.TendLight("relight")).lights[0].seconds_left == 55 * 60
        assert "corrected: 55 min" in log_text(game)


def test_when_the_only_torch_dies_both_screens_go_dark_and_the_party_slows():
    game = start(characters=[BRANN])
    assert play(game, c.Light("Brann", seconds_left=60)).groups[0].cautious_feet == 60
    status = play(game, c.Turn())
    assert (levels(status), levels(game.player_status())) == ({"dark"}, {"dark"})
    assert status.groups[0].cautious_feet == 20


def test_a_group_stands_in_the_best_of_its_lights_and_the_places_own():
    game = start(place("light: dim"))
    assert levels(game.status()) == {"dim"}
    hooded = c.Light("Odo", "hooded"), c.TendLight("lower-hood")
    assert levels(play(game, c.Light("Isa"), *hooded)) == {"bright"}
    assert levels(play(game, c.TendLight("douse", "Isa"), c.SetPlaceLight("bright"))) == {"bright"}


def test_a_scout_is_at_the_dim_edge_unless_they_carry_a_light():
    game = start()
    status = play(game, c.Light("Odo"), c.Turn(moves=1, scout=("Wren",)))
    assert sight(status) == {"Wren": "dim", "Brann": "bright", "Odo": "bright", "Isa": "bright"}
    assert levels(play(game, c.TendLight("give", "Odo", to="Wren"))) == {"bright"}


def test_the_dm_can_set_anyones_light_and_hand_it_back_to_the_rules():
    game = start()
    assert sight(play(game, c.Light("Odo"), c.SetSight("Odo", "dark")))["Odo"] == "dark"
    assert levels(play(game, c.SetSight("Odo", None))) == {"bright"}
