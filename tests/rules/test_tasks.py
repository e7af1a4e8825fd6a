"""How long tasks take, and running on until something needs the DM."""

import pytest

from tenfoot import Do, March
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import faces, happened, hits, place, play, refusal, start, task

QUIET_POOL = "steps: [{pool: d6, min_dice: 1, by_count: {1+: {say: Drip.}}}]"


def quiet(**options):
    return start(place(QUIET_POOL), dice="auto", **options)


def minutes_taken(game, turn):
    before = game.status().seconds
    status = play(game, turn)
    if any(job.active for job in status.jobs):
        status = play(game, c.Continue())
    if status.pending:
        status = play(game, c.Answer(auto=True))
    assert not any(job.active for job in status.jobs)
    return (status.seconds - before) / 60


@pytest.mark.parametrize(
    ("name", "minutes"),
    [("check-for-traps", 10), ("search-room", 10), ("short-rest", 10), ("long-rest", 480)],
)
def test_a_long_task_takes_its_minutes_each_with_a_threat_step_and_one_free_action(name, minutes):
    game = quiet()
    assert minutes_taken(game, task("all", name)) == minutes
    assert len(happened(game, e.PileRolled)) == minutes
    assert (game.status().threat, game.status().last_turn.actions) == (0, 1)


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("listen", 6), ("force-door", 6), ("search-spot", 6), ("pick-lock", 60), ("disable-trap", 60)],
)
def test_a_short_task_takes_its_seconds(name, seconds):
    assert start().preview(task("Wren", name)).seconds == {"Wren": seconds}


def test_searching_a_room_by_a_fresh_torch_is_a_turn_and_one_continue_with_one_undo():
    game = quiet()
    status = play(game, c.Light("Odo"), task("Wren", "search-room"), c.Continue())
    assert (len(happened(game, e.PileRolled)), status.lights[0].seconds_left) == (10, 50 * 60)
    assert "task is done" in status.needs_dm
    assert play(game, c.Undo()).seconds == 60


@pytest.mark.parametrize(
    ("name", "area", "searchers", "minutes"),
    [
        ("check-for-traps", 10 * 10, 1, 10),
        ("check-for-traps", 10 * 30, 2, 15),
        ("check-for-traps", 5 * 5, 1, 3),
        ("search-room", 20 * 20, 1, 10),
        ("search-room", 30 * 40, 4, 8),
        ("search-room", 5 * 5, 1, 1),
        ("search-room", None, 4, 10),
    ],
)
def test_an_area_scales_a_search_is_shared_and_rounds_up_to_minutes(name, area, searchers, minutes):
    orders = tuple(Do(who, name, area=area) for who in ("Wren", "Brann", "Odo", "Isa")[:searchers])
    assert minutes_taken(start(), c.Turn(do=orders)) == minutes


def test_a_helper_who_joins_a_search_of_an_area_shortens_it():
    game = start()
    play(game, task("Wren", "search-room", area=400), c.Continue(3))
    assert minutes_taken(game, task("Odo", "search-room", area=400)) == 3


def test_the_dm_can_give_a_task_another_time_or_name_a_new_one():
    assert minutes_taken(start(), task("Wren", "search-room", seconds=180)) == 3
    assert minutes_taken(start(), task("Odo", "Bless the font", seconds=150)) == 3
    assert "give its time" in refusal(start(), task("Odo", "Bless the font"))


def test_a_long_task_keeps_its_group_in_place_and_is_the_workers_one_action():
    assert "stay put" in refusal(start(), c.Turn(moves=1, do=(Do("Wren", "search-room"),)))
    assert "Wren" in refusal(start(), c.Turn(do=(Do("Wren", "search-room"), Do("Wren", "listen"))))


def test_a_long_task_goes_on_while_others_do_something_else():
    (job,) = play(start(), task("Wren", "search-room"), task("Odo", "listen"), c.Turn(watch=("Isa",))).jobs
    assert (job.active, job.seconds_left) == (True, 7 * 60)


@pytest.mark.parametrize("distraction", [task("Wren", "listen"), c.Turn(watch=("Wren",)), c.StopTask("Wren")])
def test_an_interrupted_task_keeps_its_progress(distraction):
    game = start()
    assert not play(game, task("Wren", "search-room"), c.Continue(3), distraction, c.Turn()).jobs[0].active
    assert minutes_taken(game, task("Wren", "search-room")) == 6


def test_a_search_is_resumed_on_coming_back_to_its_room():
    game = start()
    there, away = c.Turn(moves=1, to="Guardroom"), c.Turn(moves=1, to="Shrine")
    play(game, there, task("Wren", "search-room"), c.Continue(3), away, there)
    assert minutes_taken(game, task("Wren", "search-room")) == 6


def test_half_a_search_of_one_room_is_no_start_on_another():
    game = start()
    play(game, c.Turn(moves=1, to="Guardroom"), task("Wren", "search-room"), c.Continue(4))
    game.do(c.Turn(moves=1, to="Shrine"))
    assert minutes_taken(game, task("Wren", "search-room")) == 10


def test_two_groups_search_their_own_areas():
    game = start()
    play(game, c.Split(("Odo",), "Rear"), c.Turn(groups={"Rear": March(moves=4)}))
    jobs = play(
        game, c.Turn(do=(Do("Wren", "search-room", area=400), Do("Odo", "search-room", area=800)))
    ).jobs
    assert [(job.who, job.seconds_left // 60) for job in jobs] == [(["Wren"], 9), (["Odo"], 19)]


@pytest.mark.parametrize("interruption", [[c.Turn(moves=1)], [c.FightStart(), c.FightRound(), c.FightEnd()]])
def test_an_interrupted_rest_starts_again(interruption):
    game = start(dice="auto")
    play(game, task("all", "short-rest"), c.Continue(7), *interruption)
    assert minutes_taken(game, task("all", "short-rest")) == 10


def test_skipped_time_counts_towards_a_long_task():
    game = start()
    assert play(game, task("all", "long-rest"), c.Skip(3600)).jobs[0].seconds_left == 7 * 3600 - 60
    assert play(game, c.Skip(7 * 3600)).jobs == []


def test_continue_repeats_the_last_moves_and_roles_but_not_the_tasks():
    game = start(place("light: bright"))
    status = play(game, c.Turn(moves=2, scout=("Wren",), do=(Do("Odo", "listen"),)), c.Continue(4))
    assert (status.seconds, status.feet_moved, status.threat) == (300, 250, 5)
    assert (status.characters[0].role, len(happened(game, e.TaskChanged))) == ("scout", 1)


def test_continue_with_no_task_runs_an_hour_at_most():
    assert play(start(), c.Continue()).seconds == 3600


@pytest.mark.parametrize(
    ("setup", "minutes", "why"),
    [
        ([c.Timer("Bless", 170)], 3, "timer ended"),
        ([c.Light("Odo", seconds_left=420)], 2, "light is low"),
        ([c.Light("Odo", seconds_left=240)], 4, "light went out"),
        ([c.AddPatrol("rat", "2", 90)], 3, "has arrived"),
    ],
)
def test_continue_stops_when_something_needs_the_dm_and_says_why(setup, minutes, why):
    status = play(start(), *setup, c.Continue())
    assert status.seconds == minutes * 60
    assert why in status.needs_dm
    assert why in status.log[0].text


def test_continue_stops_straight_after_the_threat_step_that_brings_a_patrol():
    status = play(start("orc-shrine", threat=2), c.Continue(), hits(0), hits(2), faces(3))
    assert (status.seconds, status.phase, status.patrols[0].feet) == (60, "turn", 60)
    assert "patrol" in status.needs_dm


def test_continue_stops_when_threat_reaches_a_level_that_changes_the_rules():
    status = play(start("orc-shrine", threat=4), c.Continue(), hits(1), hits(1))
    assert (status.pending, status.threat, status.seconds) == (None, 6, 60)
    assert "threshold" in status.needs_dm


def resting_with_a_search_paused():
    game = start(dice="auto")
    play(game, task("all", "search-room"), task("all", "long-rest"))
    return game


@pytest.mark.parametrize(
    ("which", "left"),
    [("1", "long-rest"), ("Search room", "long-rest"), ("2", "search-room"), ("", "search-room")],
)
def test_giving_up_one_task_leaves_the_same_characters_other(which, left):
    jobs = play(resting_with_a_search_paused(), c.StopTask(forget=True, which=which)).jobs
    assert [(job.task, len(job.who), job.active) for job in jobs] == [(left, 4, left == "long-rest")]


def test_of_two_paused_searches_the_dm_must_say_which_to_give_up():
    game = start(dice="auto")
    for room in ("Hall", "Crypt"):
        play(game, c.Turn(moves=1, to=room), task("Wren", "search-room"), c.StopTask())
    assert "2 (search the room: crypt)" in refusal(game, c.StopTask("Wren", forget=True))
    game.do(c.StopTask("Wren", forget=True, which="2"))
    assert [job.place for job in game.game.state.jobs] == ["hall"]


@pytest.mark.parametrize("name", ["short-rest", "long-rest", "search-room"])
def test_a_long_task_does_not_run_on_beside_a_patrol(name):
    game = start(dice="auto")
    game.do(c.AddPatrol("orc", "4", 0))
    game.do_all([task("all", name), c.Continue()])
    assert (game.status().seconds, "arrived" in game.status().needs_dm) == (60, True)
    for command in (c.Continue(), c.Continue(5), c.Skip(600)):
        assert "orc patrol is here" in refusal(game, command)
    assert play(game, c.Turn(), c.Talk(convinced=True), c.Continue(3)).seconds == 300


@pytest.mark.parametrize(
    "name", ["relight", "douse", "refill", "pick-up-light", "light-torch", "light-moonbeam"]
)
def test_slow_work_on_a_light_is_refused_like_quick_work(name):
    game = start(supplies={})
    quick = refusal(game, task("Odo", "light", "moonbeam") if "moon" in name else task("Odo", name))
    slow = task("Odo", "light", "moonbeam", seconds=120) if "moon" in name else task("Odo", name, seconds=120)
    assert refusal(game, slow) == quick


@pytest.mark.parametrize("onward", [c.Turn(), c.Continue(), c.Skip(60)])
def test_slow_work_on_a_light_that_has_gone_comes_to_nothing(onward):
    game = start()
    play(game, c.Light("Odo"), c.TendLight("douse"), task("Odo", "relight", seconds=120))
    status = play(game, c.TendLight("remove"), onward)
    assert (status.seconds, status.jobs) == (120, [])
    assert any("no doused light" in line.text for line in status.log)


def test_each_of_those_who_light_a_torch_slowly_gets_one():
    assert len(play(start(), task("all", "light-torch", seconds=120), c.Turn()).lights) == 4


@pytest.mark.parametrize(
    ("location", "order"),
    [
        ("overland-trek", Do("all", "short-rest")),
        ("underclock", Do("Wren", "search-room")),
        ("hazard-die", Do("all", "short-rest")),
        (None, Do("all", "short-rest", seconds=60)),
    ],
)
def test_nobody_rests_or_searches_a_room_on_the_march(location, order):
    game = start(location, dice="auto")
    assert "stay put" in refusal(game, c.Turn(moves=1, do=(order,)))
    assert play(game, c.Turn(do=(order,))).feet_moved == 0
