"""The bundled journey, from the inn to the inside of the shrine."""

from statistics import mean

import pytest

from tenfoot import Party, forecast, load_location
from tenfoot import commands as c
from tenfoot.model.events import PatrolChanged
from tenfoot.views.prose import tell
from tenfoot.views.story import whole_story
from tests.playing import FOUR, bundled, happened, play, start

THREE_DAYS = 72 * 60


def to_the_door(game, pace="normal"):
    game.do(c.Take())
    while (status := game.status()).room != "6" or status.patrols:
        if status.patrols:
            game.do(c.DismissPatrol("all"))
        else:
            game.do(c.Camp() if status.journey.camp_due else c.Travel(pace=pace))
    return status


def bands(seed, pace):
    game = start("overland-trek", dice="auto", seed=seed)
    to_the_door(game, pace)
    return sum(each.what == "appears" for each in happened(game, PatrolChanged))


def test_three_days_bring_two_to_five_bands_at_a_normal_pace_and_more_in_haste_by_the_exact_odds():
    odds = [forecast(bundled("overland-trek"), Party(FOUR), THREE_DAYS, moves) for moves in (2, 3, 4)]
    slow, normal, fast = (each.mean_patrols for each in odds)
    assert {each.method for each in odds} == {"exact"}
    assert 2 <= slow < normal <= 5 < fast


def test_play_brings_as_many_bands_as_the_odds_say_and_more_in_haste():
    normal, fast = (
        mean(bands(seed, pace) for seed in range(runs)) for pace, runs in (("normal", 24), ("fast", 8))
    )
    expected = forecast(bundled("overland-trek"), Party(FOUR), 54 * 60, 3).mean_patrols
    assert 2 <= expected <= 5
    assert normal == pytest.approx(expected, abs=0.7)
    assert fast > normal + 0.5


def test_they_walk_into_the_shrine_on_day_3_with_the_same_clock_lights_and_stock():
    game = start("overland-trek", dice="auto")
    at_the_door = to_the_door(game)
    # 15 miles of road, 21 of moor, 9 of bog and 15 of hills are 23 hours: 8, 8 and 7.
    assert (at_the_door.day, at_the_door.clock.time_of_day, at_the_door.journey.done) == (
        3,
        "1:00 pm",
        "60 miles",
    )
    assert at_the_door.goals[0].complete
    inside = play(game, c.Light("Brann"), c.Travel())
    assert (inside.location, inside.room, inside.journey) == ("The Orc Shrine", "1", None)
    assert (inside.day, inside.clock.time_of_day, inside.lights[0].seconds_left) == (3, "1:01 pm", 59 * 60)
    assert inside.supplies == {"torches": 5, "oil": 2, "rations": 12}
    assert (inside.place_light, inside.threat, inside.round_seconds) == ("dark", 0, 60)


def test_coming_out_again_at_night_it_is_dark():
    game = start("overland-trek", dice="auto")
    play(game, c.PlaceGroup("6"), c.Travel(), c.Skip(14 * 3600), c.Turn(to="Overland Trek", moves=2))
    assert (game.status().location, game.status().place_light) == ("Overland Trek", "dark")


def test_the_story_tells_a_day_in_a_few_lines():
    game = start("overland-trek", dice="auto")
    play(game, c.SetSafe(True), c.Take(), c.Travel(), c.Travel(), c.Camp())
    told = " ".join(
        each.text
        for passage in whole_story(tell(game.game, game.events(), player=True))
        for each in passage.paragraphs
    )
    for words in ("9 miles", "They make camp", "Night falls", "Dawn breaks", "Rations: 4 used, 16 left"):
        assert words in told
    assert "hurry" not in told


@pytest.mark.parametrize("procedure", ["wandering-monsters", "tension-pool", "hazard-die", "underclock"])
def test_the_road_keeps_its_hours_and_miles_under_another_procedure(procedure):
    game = start(load_location("overland-trek", procedure=procedure), dice="auto")
    status = play(game, c.Turn(pace="normal"))
    assert (status.seconds, status.journey.done) == (3600, "3 miles")


@pytest.mark.parametrize("name", ["bx", "shadowdark"])
def test_the_trek_plays_to_the_end_under_another_game(name):
    game = start(load_location("overland-trek", game=name), dice="auto")
    assert to_the_door(game).clock.time_of_day == "1:00 pm"
    inside = play(game, c.Light("Brann"), c.Travel())
    assert (inside.location, inside.supplies["rations"], len(inside.lights)) == ("The Orc Shrine", 12, 1)
