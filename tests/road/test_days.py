"""Daylight, and supplies that are used by the day, however the clock gets there."""

import pytest

from tenfoot import Party, forecast
from tenfoot import commands as c
from tenfoot.model.events import SupplyUsed
from tests.playing import FOUR, happened, log_text, logged, place, play, restart, sight, start

HOUR, DAY = 3600, 86400
OUTDOORS = "outdoors: true\nround: 1 hour\nstarts_at: 6 pm"


def before_dawn(rations=20, yaml="", **options):
    return start(place(f"starts_at: 5:59 am\n{yaml}"), dice="auto", supplies={"rations": rations}, **options)


def rations(game):
    return game.status().supplies["rations"]


@pytest.mark.parametrize(
    "commands",
    [
        [c.Turn()],
        [c.Continue(5)],
        [c.Skip(60)],
        [c.Camp()],
        [c.FightStart(), *[c.FightRound()] * 10],
        [c.SetTime(6 * HOUR)],
        [c.SetTime(23 * HOUR)],
    ],
)
def test_each_character_eats_one_ration_at_dawn_however_it_comes(commands):
    assert play(before_dawn(), *commands).supplies == {"rations": 16, "torches": 0, "oil": 0}


def test_nothing_is_eaten_a_second_before_dawn():
    assert play(before_dawn(), c.Skip(59)).supplies["rations"] == 20


def test_a_long_jump_has_a_meal_at_each_dawn_logged_at_its_own_time():
    game = before_dawn()
    game.do(c.Skip(3 * DAY))
    assert [(it.at, it.day, it.event.left) for it in logged(game, SupplyUsed)] == [
        (60, 1, 16),
        (60 + DAY, 2, 12),
        (60 + 2 * DAY, 3, 8),
    ]


def test_a_day_is_paid_for_once_though_the_clock_goes_back_and_the_game_is_closed(tmp_path):
    game = before_dawn(path=tmp_path / "a.tenfoot")
    play(game, c.Turn(), c.SetTime(5 * HOUR))
    game = restart(game)
    play(game, c.Skip(2 * HOUR), c.SetTime(HOUR), c.SetTime(9 * HOUR))
    assert rations(game) == 16
    assert play(game, c.Skip(DAY)).supplies["rations"] == 12
    game.close()


@pytest.mark.parametrize(("away", "left"), [(7 * DAY, 16), (7 * DAY + 60, 20)])
def test_nothing_is_eaten_while_away_but_the_first_dawn_after_it_counts(away, left):
    game = before_dawn()
    assert play(game, c.Away(away)).supplies["rations"] == 20
    assert play(game, c.Turn()).supplies["rations"] == left


def test_a_party_that_keeps_no_count_of_rations_is_told_nothing():
    game = start(dice="auto")
    assert (play(game, c.Skip(3 * DAY)).daily, happened(game, SupplyUsed)) == ([], [])


@pytest.mark.parametrize(
    ("had", "stops", "told"),
    [
        (16, False, "4 used, 12 left, enough for 3 days."),
        (15, True, "4 used, 11 left, enough for 2 days. Running low."),
        (7, True, "4 used, 3 left, not enough for a day. Running low."),
        (4, True, "4 used, none left."),
        (1, True, "none left, and the party is 3 short today."),
    ],
)
def test_low_rations_are_told_to_everyone_and_stop_a_run(had, stops, told):
    game = before_dawn(had)
    assert play(game, c.Continue(5)).seconds == (60 if stops else 300)
    assert f"Rations: {told}" in log_text(game, player=True)
    assert [each.low for each in game.player_status().daily] == [stops]


def test_any_supply_can_be_used_by_the_day_and_rations_can_be_turned_off():
    game = before_dawn(yaml="rules: {day: {supplies: {Water: 2, rations: 0}}}")
    supplies = play(game, c.SetSupply("water", 30), c.Leave("Isa"), c.Turn()).supplies
    assert (supplies["water"], supplies["rations"]) == (24, 20)


def test_out_of_doors_it_is_dark_from_8_pm_to_6_am():
    game = start(place(OUTDOORS))
    assert [sight(play(game, c.Turn()))["Odo"] for _ in range(13)] == ["bright"] + ["dark"] * 10 + [
        "bright"
    ] * 2
    assert [line for line in log_text(game, True).split("\n") if "stays put" not in line][-2:] == [
        "Night falls.",
        "Dawn breaks.",
    ]


def test_the_hours_of_daylight_and_the_nights_light_can_be_told():
    game = start(place(f"{OUTDOORS}\nrules: {{day: {{dawn: 9 am, dusk: 4 pm, night: dim}}}}"))
    assert game.status().place_light == "dim"
    assert [play(game, c.SetTime(hour * HOUR)).place_light for hour in (8, 9, 15, 16)] == [
        *("dim", "bright", "bright", "dim")
    ]


def test_a_light_set_by_hand_lasts_until_the_next_dawn_or_dusk():
    game = start(place(OUTDOORS))
    assert play(game, c.Skip(3 * HOUR), c.SetPlaceLight("dim"), c.Turn()).place_light == "dim"
    assert play(game, c.Skip(DAY)).place_light == "dark"


def test_the_exact_odds_follow_nightfall_and_dawn():
    # In the dark a check by sight fails, and at DC 0 it cannot fail in the light.
    steps = "steps: [{group_check: perception, dc: 0, on_failure: {threat: +1}}]"
    odds = forecast(place(f"{OUTDOORS}\n{steps}"), Party(FOUR, {"rations": 9}), minutes=72 * 60)
    assert (odds.method, odds.mean_threat) == ("exact", pytest.approx(30))
