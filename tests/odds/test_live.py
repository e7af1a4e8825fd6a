import pytest
from pytest import approx

from tenfoot import Do, Meeting, Refused
from tenfoot import commands as c
from tenfoot.files import CONTENT, bundled_locations
from tenfoot.files.maps import load_map
from tenfoot.model.orders import Orders
from tenfoot.odds import live
from tenfoot.odds.live import Outlook, outlook
from tests.odds.parties import RUNAWAY, SHRINE, two_sixes
from tests.playing import RandomPlayer, hits, place, play, start, task
from tests.rules import unkeyed

SEARCH = Orders(do=(Do("all", "search-room"),))
ONE_IN_SIX = place("""
steps: [{roll: 1d6, 1: {patrol: rats}, 2-6: Nothing.}]
patrols: {rats: {creature: rat, feet_away: 90, feet_per_round: 30}}
""")


def test_haste_counts_once_this_minute_s_step_is_rolled():
    game = start(unkeyed.SHRINE, threat=2)
    assert outlook(game.game, Orders(moves=4)) == Outlook(approx(1 / 36), None)
    play(game, c.Threat())
    assert outlook(game.game, Orders(moves=4)).patrol_next == approx(1 / 36)
    play(game, hits(0))
    assert outlook(game.game, Orders(moves=1)).patrol_next == approx(1 / 36)
    assert outlook(game.game, Orders(moves=4)).patrol_next == approx(two_sixes(5))
    at_the_gate = Orders(moves=1, do=(Do("Wren", "listen"), Do("Wren", "force-door", "Swollen door")))
    assert outlook(game.game, at_the_gate).patrol_next == approx(2 / 27)


def test_a_trap_on_the_way_is_counted_by_simulation():
    game = start(SHRINE, threat=2)
    play(game, c.Threat(), hits(0))
    # In the dark nobody spots the pit, and it adds 1 to the 1 for haste.
    odds = outlook(game.game, Orders(moves=2, meet=(Meeting("Covered pit"),)))
    assert odds == Outlook(approx(two_sixes(4), abs=0.04), None, simulated=True)


@pytest.mark.parametrize(
    ("change", "chance"), [({}, 0), ({"held": True}, 0), ({"fleeing": True}, (5 / 6) ** 10)]
)
def test_a_patrol_that_is_here_has_disturbed_a_rest_already(change, chance):
    game = start(ONE_IN_SIX)
    play(game, c.AddPatrol(feet=0), c.ChangePatrol(**change))
    assert outlook(game.game, Orders(do=(Do("all", "short-rest"),))).undisturbed == approx(chance)


def test_a_search_at_the_start_is_undisturbed_nine_times_in_ten():
    game = start(SHRINE)
    assert outlook(game.game, SEARCH).undisturbed == approx(1 - 0.09633646)
    assert outlook(game.game, Orders(do=(Do("all", "long-rest"),))).undisturbed == approx(0, abs=1e-9)


def test_each_lever_shows_at_once():
    game = start(ONE_IN_SIX)
    assert outlook(game.game, SEARCH).undisturbed == approx((5 / 6) ** 10)
    play(game, c.SetLever("slow-threat"))
    assert outlook(game.game, SEARCH).undisturbed == approx(5 / 6)
    play(game, c.SetSafe(True))
    assert outlook(game.game, SEARCH) == Outlook(0, 1)


def test_a_task_under_way_counts_only_the_steps_still_to_come():
    game = start(ONE_IN_SIX)
    play(game, task("all", "search-room"), c.Answer(faces=(4,)))
    for left in range(9, 0, -1):
        assert outlook(game.game, Orders()).undisturbed == approx((5 / 6) ** left)
        play(game, c.Threat(), c.Answer(faces=(4,)))
        assert outlook(game.game, Orders()) == Outlook(approx(1 / 6), approx((5 / 6) ** (left - 1)))
        assert outlook(game.game, Orders(moves=1)).undisturbed is None
        play(game, c.Turn())
    play(game, c.Answer(auto=True))
    assert outlook(game.game, Orders()).undisturbed is None


def test_a_patrol_on_its_way_disturbs_a_task_unless_it_is_held():
    game = start(ONE_IN_SIX)
    play(game, c.AddPatrol())
    assert outlook(game.game, SEARCH).undisturbed == 0
    assert outlook(game.game, Orders(do=(Do("Odo", "pray", seconds=120),))).undisturbed == approx(25 / 36)
    play(game, c.ChangePatrol(held=True))
    assert outlook(game.game, SEARCH).undisturbed == approx((5 / 6) ** 10)


def test_steps_at_the_end_of_the_round_follow_the_orders():
    game = start("tension-pool", threat=3)
    assert outlook(game.game, Orders(moves=1)).patrol_next == 0
    assert outlook(game.game, Orders(reckless=True)).patrol_next == approx(1 - (5 / 6) ** 4), (
        "the die drops before the roll"
    )


def test_with_no_patrols_a_result_that_stops_play_disturbs():
    game = start(place("steps: [{roll: 1d4, 1: {say: Crack., stop: true}, 2-4: Drip.}]"))
    assert outlook(game.game, SEARCH) == Outlook(0, approx(0.75**10))


def test_orders_that_would_be_refused_count_as_waiting():
    assert outlook(start(SHRINE, threat=3).game, Orders(moves=99)) == Outlook(approx(2 / 27), None)


def test_past_the_budget_there_is_no_figure():
    assert outlook(start(place("steps: [{threat: 1000d1000}]")).game, SEARCH) == Outlook(None, None)
    assert outlook(start(RUNAWAY, threat=999).game, Orders()).patrol_next == approx(1)


def test_on_a_map_haste_is_that_of_the_way_there():
    game = start(SHRINE, dice="auto")
    play(
        game,
        c.UseMap(*load_map(CONTENT / "maps" / "orc-shrine.json")),
        c.Light("Wren"),
        c.PlaceGroup("2"),
        c.PlaceGroup("1"),
        c.Threat(),
        c.SetThreat(0),
    )
    orders = Orders(to="Guardroom", run=True)
    haste = game.preview(orders).threat
    assert 2 <= haste <= 5
    assert outlook(game.game, orders).patrol_next == approx(two_sixes(haste))


def test_on_a_map_a_search_takes_as_long_as_the_room_is_large():
    game = start(ONE_IN_SIX, dice="auto")
    play(game, c.UseMap(*load_map(CONTENT / "maps" / "orc-shrine.json")), c.PlaceGroup("Pillared hall"))
    search = task("Odo", "search-room", "Pillared hall")
    undisturbed = outlook(game.game, search).undisturbed
    play(game, c.SetSafe(True), search, c.Continue())
    minutes = game.game.state.seconds // 60
    assert minutes > 10
    assert undisturbed == approx((5 / 6) ** minutes)


@pytest.mark.parametrize("name", bundled_locations())
def test_in_random_play_it_always_answers_and_never_from_a_stale_memory(name, monkeypatch):
    game, player = start(name, dice="auto"), RandomPlayer(len(name))
    for _ in range(80):
        command = player.command(game)
        for orders in (SEARCH, command if isinstance(command, c.Turn) else game.game.state.orders):
            remembered = outlook(game.game, orders)
            assert 0 <= remembered.patrol_next <= 1
            with monkeypatch.context() as patch:
                patch.setattr(live, "_cache_for", live._cache_for.__wrapped__)
                assert remembered == outlook(game.game, orders)
        try:
            game.do(command)
        except Refused:
            continue
