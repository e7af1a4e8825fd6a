import pytest
from pytest import approx

from tenfoot import Do, March, Refused, staging
from tenfoot import commands as c
from tenfoot.rules.play import Play
from tenfoot.views.map_planning import place_at
from tenfoot.views.play.screen import play_view
from tenfoot.views.play.tasks import menu_for
from tenfoot.views.routes import routes
from tests.maps.halls import corridor, door, known, on, plan, shrine, tokens, where
from tests.playing import BRANN, WREN, log_text, modes, place, play, refusal, sight, start, task, totals

EAST = (200, 2.5)
PIT = {"spot": {"at": [42.5, 2.5]}, "hazard": {"name": "Pit", "dc": 13}}
TORCH = c.Light("Brann")


def lit(data, characters=(BRANN,), **options):
    game = on(data, characters=characters, **options)
    game.do(TORCH)
    return game


@pytest.mark.parametrize(
    ("pace", "text", "rounds", "threat"),
    [
        ({}, "30 ft, cautious", 7, 0),
        ({"gait": "cautious"}, "60 ft, cautious", 4, 3),
        ({"moves": 3}, "90 ft, hurried", 3, 4),
        ({"moves": 10}, "200 ft, hurried", 1, 6),
    ],
)
def test_a_path_takes_the_minutes_and_the_threat_that_its_preview_says(pace, text, rounds, threat):
    game, turn = lit(corridor()), c.Turn(point=EAST, **pace)
    before = game.game
    (route,) = routes(game.game, turn)
    assert (route.feet, route.text, route.rounds, route.threat) == (200, text, rounds, threat)
    assert game.game == before
    status = play(game, turn, *[c.Continue()] * (rounds > 1))
    assert (status.seconds, status.threat, where(game)) == (60 * rounds, threat, approx(EAST))
    assert status.orders.point is None


def test_a_preview_names_what_is_on_the_way_and_rolls_nothing():
    game = shrine("pillared hall", dice="auto")
    dice = game.game.state.cup
    (route,) = routes(game.game, c.Turn(to="ossuary", moves=10))
    assert [text.split(" at ")[0] for text in route.on_the_way] == ["Covered pit"]
    assert game.game.state.cup == dice
    assert routes(game.game, c.Turn(point=(40, 20))) == []


def test_difficult_ground_costs_double():
    game = lit(corridor(rubble=[[10, 0, 100, 5]]))
    assert play(game, c.Turn(point=EAST)).last_turn.feet == 10 + 20 / 2


def test_a_path_goes_round_walls_and_leaves_doors_open():
    game = shrine("barracks")
    assert play(game, c.Turn(to="Cistern", moves=10)).room == "3"
    play(game, c.Continue())
    assert where(game) == approx((15, 12.5))
    assert door(game, "barracks-door").open
    assert door(game, "cistern-door").open
    assert "to the cistern" in log_text(game, player=True)


def test_every_step_of_a_winding_way_is_remembered():
    bends = [[x, 0, x + 5, 15] for x in range(0, 50, 10)]
    bends += [[x, y, x + 15, y + 5] for x, y in zip(range(0, 40, 10), (10, 0, 10, 0), strict=True)]
    game = lit(plan([2.5, 2.5], {"End": [40, 10, 45, 15]}, corridors=bends))
    play(game, c.Turn(to="end", moves=10))
    assert all(known(game, (x + 2.5, y)) for x in range(0, 50, 10) for y in (2.5, 7.5, 12.5))


def test_a_place_that_is_not_there_or_has_no_way_in_is_refused():
    game = shrine()
    assert "Did you mean “Vestry”" in refusal(game, c.Turn(to="vestri"))
    assert "Secret passage: they have not found the secret door" in refusal(game, c.Turn(to="secret passage"))
    assert "No way on the map" in refusal(game, c.Turn(point=(40, 20)))


def test_the_first_in_line_checks_for_a_trap_and_a_cut_turn_pays_for_the_moves_made():
    game = lit(corridor(traps=[PIT]))
    play(game, c.Turn(point=EAST, moves=5))
    assert modes(game) == {"Brann": "disadvantage"}
    status = play(game, totals(Brann=13))
    assert (status.last_turn.moves, status.threat, tokens(game, "hazard")) == (2, 1, ["Pit"])
    assert 35 <= where(game)[0] < 40


def test_runners_get_no_check():
    game = lit(corridor(400, traps=[PIT]))
    status = play(game, c.Turn(point=(400, 2.5), moves=10))
    assert (status.pending, status.hazards[0].status) == (None, "sprung")


def test_a_scout_walks_ahead_in_dim_light_and_warns_the_rest():
    game = lit(corridor(traps=[{**PIT, "spot": {"at": [72.5, 2.5]}}]), (WREN, BRANN))
    status = play(game, c.Turn(point=EAST, scout=("Wren",)))
    assert 20 < game.game.state.groups["Party"].scout_at[0] - where(game)[0] <= 40
    assert sight(status) == {"Wren": "dim", "Brann": "bright"}
    play(game, c.Continue())
    assert modes(game) == {"Wren": "disadvantage"}
    assert play(game, totals(Wren=13)).phase == "replan"
    assert where(game)[0] < 50


def test_they_go_round_a_trap_that_they_know_of():
    pit = {**PIT, "spot": {"at": [22.5, 12.5]}}
    game = lit(plan([2.5, 12.5], {"Hall": [0, 0, 50, 25]}, traps=[pit]))
    straight = c.Turn(point=(42.5, 12.5), moves=2)
    assert routes(game.game, straight)[0].on_the_way == ["Pit at 17 ft"]
    game.do(c.SetHazard("pit", known=True))
    assert routes(game.game, straight)[0].on_the_way == []


def test_a_lock_stops_them_until_it_is_picked():
    game = lit(corridor(doors=[{"name": "Gate", "segment": [20, 0, 20, 5], "locked": True, "open_dc": 12}]))
    play(game, c.Turn(point=EAST))
    assert 15 < where(game)[0] < 20
    assert "gate" not in log_text(game, player=True).lower()
    assert not known(game, (25, 2.5))
    play(game, task("Brann", "pick-lock", "gate"), totals(Brann=12), c.Turn(point=EAST))
    assert where(game)[0] > 45


def test_a_task_is_done_where_the_move_ends_and_refused_from_afar():
    game = shrine("pillared hall")
    listen = (Do("Odo", "listen", "vestry door"),)
    assert "too far" in refusal(game, c.Turn(do=listen))
    play(game, c.Turn(to="vestry door", moves=2, do=listen))
    assert "Odo: listen" in log_text(game)
    assert not door(game, "vestry-door").open


def test_a_search_takes_the_time_of_the_real_area():
    game = shrine("guardroom")
    times = {each.task: each.times for each in place_at(game.game, (10, 50)).choices}
    # 900 sq ft, at 400 in ten minutes, or 100 for a careful check.
    assert times["search-room"] == ["23 min", "12 min", "8 min", "6 min"]
    assert times["check-for-traps"][0] == "1 h 30 min"
    assert play(game, task("all", "search-room", "here"), c.Continue(), c.Answer(auto=True)).seconds == 6 * 60


def test_a_door_offers_only_the_tries_that_fit_it():
    def tasks(name):
        return {each.task for each in place_at(shrine().game, name).choices}

    assert tasks("sanctum door") - tasks("cistern door") == {"pick-lock", "force-door"}
    assert tasks("vestry door") - tasks("cistern door") == {"force-door"}
    with pytest.raises(Refused, match="rock"):
        place_at(shrine().game, (40, 20))


def test_a_search_does_not_reach_through_a_wall():
    pit = {**PIT, "spot": {"at": [12.5, 2.5]}}
    game = lit(plan([7.5, 2.5], {"Near": [0, 0, 9, 5], "Far": [10, 0, 20, 5]}, traps=[pit]))
    assert play(game, task("Brann", "search-spot")).pending.dc is None
    assert "Dexterity" not in [line.text.split()[0] for line in play(game, c.Answer(auto=True)).log]


def test_finding_a_secret_door_reveals_it_and_opens_the_way():
    game = shrine((142, 87.5))
    play(game, task("Odo", "search-spot"), totals(Odo=15))
    assert not door(game, "ossuary-panel").hidden
    play(game, c.Turn(to="secret passage", moves=2))
    assert known(game, (152.5, 65))


def test_groups_go_their_own_ways_by_their_own_light():
    game = shrine("pillared hall")
    status = play(
        game,
        c.Split(("Isa",), "Rear"),
        c.Turn(to="guardroom", moves=3, groups={"Rear": March(to="entry stair", moves=2)}),
    )
    assert (where(game), where(game, "Rear")) == (approx((15, 50)), approx((75, 95)))
    assert (sight(status)["Odo"], sight(status)["Isa"], status.threat) == ("bright", "dark", 2)


def test_a_room_that_no_way_leads_to_is_not_offered():
    game = lit(plan([5, 5], {"Hall": [0, 0, 20, 10], "Next": [20, 0, 40, 10], "Sealed": [0, 30, 20, 40]}))
    ways = play_view(game.game, game.status(), *staging.draft(game), []).ways
    assert [way.act.label for way in ways] == ["2 Next"]


def test_traps_of_one_name_are_told_apart_by_their_doors():
    exits = ", ".join(
        f"{{to: {n}, door: shut, name: {name}, trap: {{name: Blade}}}}"
        for n, name in ((2, "Oak door"), (3, "Iron door"))
    )
    game = start(place(f"rooms: [{{exits: [{exits}]}}, {{name: B}}, {{name: C}}]")).game
    labels = [act.label for act in menu_for(Play(game.setting, game.state), "Brann").tasks]
    assert {"Jam a trap: Blade, Oak door", "Jam a trap: Blade, Iron door"} <= set(labels)


def test_the_walk_is_told_before_the_trap_that_ended_it():
    game = lit(plan([2.5, 2.5], {"Hall": [0, 0, 205, 5]}, traps=[PIT]))
    play(game, c.Turn(point=EAST, moves=2, scout=("Brann",)), totals(Brann=20))
    told = [type(entry.event).__name__ for entry in game.events()]
    assert told.index("Moved") < told.index("HazardChanged")
