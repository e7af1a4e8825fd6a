"""Paces, legs, a day's travel, forced marches and camp."""

import pytest

from tenfoot import Character, Refused
from tenfoot import commands as c
from tenfoot.model.events import Camped, ForcedMarch
from tests.playing import (
    faces,
    happened,
    log_text,
    modes,
    place,
    play,
    players_data,
    refusal,
    restart,
    start,
)

MILE, HOUR = 5280, 3600


def road(*legs, more="starts_at: 7 am", **options):
    """Places 1, 2, 3 and so on, joined by those legs."""
    rooms = [f"- {{name: Stop {n}, exits: [{{to: {n + 1}, {leg}}}]}}" for n, leg in enumerate(legs, 1)]
    return start(place("\n".join([more, "rooms:", *rooms, "- {name: Secret End}"])), **options)


def when(status):
    return status.day, status.clock.time_of_day


@pytest.mark.parametrize(("terrain", "share"), [("road", 1), ("swamp", 0.5)])
@pytest.mark.parametrize(("pace", "miles", "threat"), [("slow", 2, 0), ("Normal", 3, 0), ("fast", 4, 1)])
def test_an_hour_is_2_3_or_4_miles_whatever_their_speed_and_half_in_difficult_terrain(
    pace, miles, threat, terrain, share
):
    status = play(road(f"miles: 50, terrain: {terrain}"), c.Turn(pace=pace))
    assert (status.seconds, status.feet_moved, status.threat) == (HOUR, miles * share * MILE, threat)
    assert status.journey.feet_left == (50 - miles * share) * MILE


@pytest.mark.parametrize(
    ("leg", "miles"),
    [
        *((f"terrain: {hard}", 1.5) for hard in ("Dense forest", "mountains", "boggy moor", "marshland")),
        *((f"terrain: {easy}", 3) for easy in ("forest road", "hills", "fenced fields", "rice paddies")),
        ("terrain: forest, difficult: no", 3),
        ("terrain: plain, difficult: yes", 1.5),
    ],
)
def test_which_terrain_is_difficult(leg, miles):
    assert play(road(f"miles: 50, {leg}"), c.Turn(gait="free")).feet_moved == miles * MILE


@pytest.mark.parametrize(
    ("written", "miles"), [("12", 12), ("7.5", 7.5), ("12 miles", 12), ("12 mi", 12), ("18 km", 12)]
)
def test_miles_as_people_write_them(written, miles):
    assert road(f"miles: {written}").status().journey.feet_left == miles * MILE


@pytest.mark.parametrize("leg", ["miles: far", "miles: 0", "miles: -3", "miles: 99999", "miles: 3, feet: 30"])
def test_a_leg_of_no_sensible_length_is_a_mistake_in_the_file(leg):
    with pytest.raises(Refused, match="line 4"):
        road(leg)


def test_a_step_for_a_pace_runs_only_at_that_pace_and_must_name_a_real_one():
    game = road("miles: 50", more="steps: [{at: end, pace: Slow, threat: +1}]")
    turns = (c.Turn(pace="slow"), c.Turn(pace="normal"), c.Turn(), c.Turn(moves=2))
    assert [play(game, turn).threat for turn in turns] == [1, 1, 1, 2]
    with pytest.raises(Refused, match=r"line 2.*brisk.*slow"):
        road("miles: 50", more="steps: [{at: end, pace: brisk, threat: +1}]")


def test_a_day_is_two_commands_and_one_undo_takes_either_back():
    game = road("miles: 100")
    status = play(game, c.Travel())
    assert (when(status), status.journey.done, status.journey.left) == (
        (1, "3:00 pm"),
        "24 miles",
        "76 miles",
    )
    assert when(play(game, c.Camp())) == (2, "6:00 am")
    assert when(play(game, c.Undo())) == (1, "3:00 pm")
    assert happened(game, ForcedMarch) == []


@pytest.mark.parametrize("pace", ["slow", "normal", "fast"])
@pytest.mark.parametrize("starts", ["7 am", "4:30 pm", "11 pm"])
def test_they_arrive_when_it_was_said_that_they_would(pace, starts):
    game = road("miles: 7", "miles: 10, terrain: bog", "miles: 31", more=f"starts_at: {starts}")
    said = next(each.arrival for each in game.status().journey.paces if each.name == pace)
    while (status := game.status()).room != "4":
        game.do(c.Camp() if status.journey.camp_due else c.Travel(pace=pace))
    assert said == "day {}, {}".format(*when(status))


def test_the_time_of_arrival_counts_eight_hours_a_day_from_dawn():
    assert road("miles: 54").status().journey.arrival == "day 3, 8:00 am"


def test_each_hour_past_8_is_a_forced_march_with_a_dc_that_only_the_dm_is_told():
    game = road("miles: 100")
    assert play(game, c.Travel()).journey.forced == "a forced march: Constitution DC 11"
    assert play(game, c.Travel(), c.Turn(), c.Turn(moves=3), c.Continue()).seconds == 12 * HOUR
    assert [(each.hours, each.dc) for each in happened(game, ForcedMarch)] == [(1, 11), (2, 12), (3, 13)]
    assert ("Forced march" in players_data(game), "DC" in players_data(game)) == (True, False)
    play(game, c.Camp(), c.Travel())
    assert len(happened(game, ForcedMarch)) == 3


def test_only_those_who_march_are_forced():
    game = road("miles: 100")
    play(game, c.Split(("Odo", "Isa")), *[c.Turn(moves=3)] * 9)
    assert [each.who for each in happened(game, ForcedMarch)] == [("Wren", "Brann")]


def test_travel_stops_at_dusk_and_can_go_on_in_the_dark():
    game = road("miles: 100", more="starts_at: 5 pm")
    status = play(game, c.Travel())
    assert (when(status), status.place_light, status.needs_dm) == ((1, "8:00 pm"), "dark", "night has fallen")
    assert when(play(game, c.Travel())) == (2, "1:00 am")


def test_the_destination_the_pace_and_the_scout_outlast_a_camp_and_a_restart(tmp_path):
    game = road("miles: 40", "miles: 40", path=tmp_path / "a.tenfoot")
    play(game, c.Travel("stop 2", "slow", scout=("Wren",)), c.Camp())
    game = restart(game)
    assert (game.status().orders.scout, game.status().orders.watch) == (("Wren",), ())
    journey = play(game, c.Travel()).journey
    assert (journey.to, journey.left, journey.pace) == ("2 Stop 2", "8 miles", "slow")
    assert play(game, c.Camp(), c.Travel()).journey.to == "3 Secret End"
    game.close()


def test_players_get_the_miles_but_not_the_name_of_where_they_are_going():
    game = road("miles: 30")
    game.do(c.Travel())
    assert (game.player_status().journey.left, "Secret End" in players_data(game)) == ("6 miles", False)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.Travel(pace="gallop"), "slow"),
        (c.Travel("Narnia"), "Narnia"),
        (c.Travel("1"), "there already"),
        (c.Travel(scout=("Nobody",)), "Nobody"),
        (c.Turn(pace="fast", moves=2), "one way only"),
        (c.Turn(feet=7 * MILE), "7 mi is too far"),
        (c.Camp(("Nobody",)), "Nobody"),
    ],
)
def test_bad_orders_are_refused_with_their_cause(command, why):
    assert why in refusal(road("miles: 30"), command)


def test_a_dungeon_has_no_travel_or_paces():
    assert "`miles`" in refusal(start("orc-shrine"), c.Travel())
    assert "no named paces" in refusal(start("orc-shrine"), c.Turn(pace="fast"))


def test_the_night_is_shared_in_the_order_given_and_that_order_is_kept():
    game = road("miles: 100", more="starts_at: 3 pm")
    play(game, c.Camp(("odo", "Wren")), c.Camp())
    made = [each.shifts for each in happened(game, Camped) if each.what == "made"]
    assert [[(it.who, it.until) for it in shifts] for shifts in made] == [
        [("Odo", HOUR), ("Wren", 6 * HOUR)]
    ] * 2


def test_camp_ends_at_dawn_exactly_though_a_fight_has_put_the_clock_out():
    game = road("miles: 100", dice="auto")
    status = play(game, c.FightStart(), c.FightRound(), c.FightEnd(), c.Light("Odo"), c.Camp())
    assert (status.seconds, status.needs_dm, status.journey.camp) == (23 * HOUR, "it is dawn", None)


WOLVES = """starts_at: 8 pm
patrols: {wolves: {creature: wolf, feet_away: 0}}
steps: [{from_round: 6, to_round: 6, roll: 1d6, 1: {patrol: wolves}, 2-6: }]"""


def test_a_disturbed_camp_stops_on_someones_watch_and_then_carries_on():
    game = road("miles: 100", more=WOLVES)
    status = play(game, c.Camp(("Odo", "Wren")), faces(1))
    assert when(status) == (2, "1:00 am")
    assert [(it.who, it.now) for it in status.journey.camp] == [("Odo", False), ("Wren", True)]
    assert "is here, so they cannot camp" in refusal(game, c.Camp())
    assert "is here, so they cannot travel" in refusal(game, c.Travel())
    game.do(c.Check("perception", ("Odo", "Wren"), by="ear"))
    assert modes(game) == {"Odo": "normal", "Wren": "advantage"}
    assert when(play(game, c.Answer(auto=True), c.DismissPatrol(), c.Continue())) == (2, "6:00 am")
    assert log_text(game).count("They make camp") == 1


def test_a_new_name_keeps_its_watch_tonight_and_after():
    game = road("miles: 100", more=WOLVES)
    play(game, c.Camp(("Odo", "Wren")), faces(1))
    status = play(game, c.EditCharacter("Wren", Character("Robin")))
    assert [(it.who, it.now) for it in status.journey.camp] == [("Odo", False), ("Robin", True)]
    assert game.game.state.watch_order == ["Odo", "Robin"]


def test_a_camp_with_no_watch_has_none():
    game = road("miles: 100", more=WOLVES)
    assert {each.role for each in play(game, c.Camp(()), faces(1)).characters} == {None}


def test_a_camp_in_a_dungeon_is_a_long_task():
    yaml = "starts_at: 4 am\nsteps: [{threat: +1}]\nrules: {levers: [slow-threat]}"
    status = play(start(place(yaml)), c.Camp())
    assert (when(status), status.threat) == ((1, "6:00 am"), 12)
