"""Each rule of B/X, with the SRD's figures."""

import pytest
from pytest import approx

from tenfoot import Character, Do, Refused, forecast, load_location, load_party, simulate, tune
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.model.house_rules import rules_in_force
from tenfoot.views.sheets import location_page, reference_page
from tests.games.keep import FENN, PIP, keep, rounds_with_a_check
from tests.playing import faces, happened, log_text, place, play, players_data, refusal, start, task, totals

STUCK, LOCKED = "2", "3"


def hazard(game, kind):
    return next(each for card in game.rooms() for each in card.hazards if each.kind == kind)


def attempt(game, who, name, kind):
    return play(game, task(who, name, hazard(game, kind).key))


def meet_rats(game, *, surprise=(6, 6), reaction=(3, 4)):
    return play(game, c.AddPatrol(), faces(3, 4), *map(faces, surprise), faces(*reaction))


def test_a_turn_is_ten_minutes_and_every_second_one_opens_with_a_wandering_check():
    game = keep("bx", safe=False)
    assert rounds_with_a_check(game, 5) == [2, 4]
    assert (game.status().seconds, game.status().clock.round_name) == (3000, "Turn 6")
    assert play(game, c.Turn(to="5")).feet_moved == 0


def test_on_a_1_the_dungeons_own_creatures_come_from_2d6_x_10_ft():
    game = keep("bx", safe=False)
    assert play(game, c.Turn(), c.Threat(), faces(1)).pending.expression == "2d6 x 10"
    (rats,) = play(game, faces(3, 4), c.Answer(auto=True), c.Answer(auto=True), c.Answer(auto=True)).patrols
    assert (rats.creature, rats.feet) == ("rat", 70)


def test_the_odds_and_the_simulation_follow_the_game():
    shrine, party = load_location("orc-shrine", game="bx", alone=True), load_party("sample")
    exact = forecast(shrine, party, 120)
    assert (exact.mean_patrols, exact.method) == (approx(6 / 6), "exact")
    assert simulate(shrine, party, 120, runs=600).mean_patrols == approx(1, abs=0.15)


@pytest.mark.parametrize(
    ("sheet", "feet"),
    [({}, 120), ({"speed": 25}, 120), ({"move": 30}, 30), ({"move": 90}, 90), ({"speed": 60}, 60)],
)
def test_they_go_at_the_slowest_sheets_rate(sheet, feet):
    game = start(place("game: bx"), (PIP, Character("Slow", **sheet)), dice="auto")
    assert play(game, c.Turn(gait="free")).feet_moved == feet
    assert play(game, c.Turn(gait="free", known=True)).feet_moved == 4 * feet


def test_ground_that_they_have_been_over_goes_three_times_as_fast():
    game = keep("bx")
    play(game, c.Turn(to="5"), c.Turn(to="7"), c.Turn(to="7"))
    assert (game.status().room, play(game, c.Turn(to="7")).room) == (None, "7")
    back = play(game, c.Turn(to="1"))
    assert (back.room, back.feet_moved, back.last_turn.moves) == ("1", 720, 1)


@pytest.mark.parametrize(
    ("who", "face", "found"), [("Pip", 1, True), ("Pip", 2, False), ("Hulda", 2, True), ("Hulda", 3, False)]
)
def test_a_search_is_1_in_6_or_the_sheets_own_chance_whatever_the_dc(who, face, found):
    game = keep("bx", lit=True)
    asked = play(game, task(who, "search-room")).pending
    assert (asked.secret, asked.dc, game.player_status().pending) == (True, None, None)
    assert play(game, faces(face)).seconds == 600
    assert hazard(game, "secret-door").known is found
    assert "in 6" not in log_text(game, player=True)


def test_a_turn_searches_10_by_10_ft():
    game = keep("bx", dice="auto")
    play(game, c.PlaceGroup("5"), task("Pip", "search-room"))
    assert game.status().jobs[0].seconds_left == 3 * 600


def test_each_has_one_try_at_an_area_and_the_rest_go_on_without_them():
    game = keep("bx")
    play(game, task("Pip", "search-room"), faces(6))
    assert "B/X" in refusal(game, task("Pip", "check-for-traps"))
    assert [each.name for each in play(game, task("all", "search-room")).pending.rollers] == ["Fenn", "Hulda"]


def test_a_new_name_gives_no_second_try():
    game = keep("bx")
    play(game, task("Pip", "listen", STUCK), c.EditCharacter("Pip", Character("Pippa")))
    assert "one try" in refusal(game, task("Pippa", "listen", STUCK))


def test_listening_is_secret_and_each_has_one_try_at_each_door():
    game = keep("bx")
    play(game, c.Turn(do=(Do("Fenn", "listen", STUCK), Do("Pip", "listen", STUCK))))
    rollers = [made.check.rollers[0] for made in happened(game, e.CheckMade)]
    assert [(each.chance, each.sides) for each in rollers] == [(2, 6), (1, 6)]
    assert "in 6" not in players_data(game)
    assert "one try" in refusal(game, task("Pip", "listen", STUCK))
    play(game, task("Pip", "listen", LOCKED))


@pytest.mark.parametrize(
    ("who", "face", "status"),
    [("Pip", 2, "open"), ("Pip", 3, "set"), ("Hulda", 3, "open"), ("Hulda", 4, "set")],
)
def test_forcing_a_door_is_2_in_6_or_the_sheets_own_chance(who, face, status):
    game = keep("bx")
    attempt(game, who, "force-door", "stuck-door")
    assert game.player_status().pending.rollers[0].sides == 6
    assert "d6 has no 7" in refusal(game, totals(**{who: 7}))
    play(game, totals(**{who: face}))
    assert hazard(game, "stuck-door").status == status


def test_listening_and_failing_at_a_door_leave_the_turn_to_go_through_it():
    game = keep("bx", lit=True)
    force = c.Turn(to="2", do=(Do("Pip", "force-door"),))
    view = play(game, task("Fenn", "listen", STUCK), force, faces(6), force, faces(5))
    assert (view.seconds, view.clock.round_name, view.room, view.phase) == (0, "Turn 1", "1", "replan")
    assert "wait" not in log_text(game)
    play(game, force, faces(1))
    while (view := game.status()).pending:
        play(game, c.Answer(auto=True))
    assert (view.seconds, view.room, view.lights[0].seconds_left) == (600, "2", 3000)


def test_the_dm_is_told_whether_a_listener_hears():
    game = keep(
        "bx", (Character("Ear", chances={"listen": "6 in 6"}), Character("Tin", chances={"listen": "0%"}))
    )
    play(game, task("Ear", "listen", STUCK), task("Tin", "listen", STUCK))
    assert [each.text for each in happened(game, e.Noted)] == [
        "Ear makes the roll. What Ear hears is your call. Room 2 has goblin.",
        "Tin hears nothing.",
    ]
    assert "hear" not in players_data(game)
    assert game.status().undo == "the quick task in turn 1"


def test_quick_tasks_bring_no_second_wandering_check():
    game = keep("bx", safe=False)
    play(game, c.Turn(), c.Threat(), faces(2))
    for who in ("Fenn", "Pip"):
        listens = c.Turn(do=(Do(who, "listen", STUCK),), then_threat=True)
        assert (play(game, listens).pending, game.status().clock.round) == (None, 2)
    assert rounds_with_a_check(game, 3) == [4]


def test_a_quick_task_leaves_the_whole_turn_for_a_search():
    game = keep("bx", dice="auto")
    play(game, task("Pip", "listen", STUCK))
    view = play(game, c.Turn(do=(Do("Pip", "light-torch"), Do("Pip", "search-room"))))
    assert (view.seconds, len(view.lights), view.rooms[0].searched) == (600, 1, True)


def test_a_searcher_who_lights_a_torch_is_still_searching():
    game = keep("bx", dice="auto")
    play(game, c.PlaceGroup("5"), task("Pip", "search-room"), task("Pip", "light-torch"))
    (job,) = game.status().jobs
    assert (job.active, job.seconds_left, game.status().seconds) == (True, 3 * 600, 600)


def test_shadowdark_spends_a_round_on_a_listen():
    assert play(keep("shadowdark"), task("Pip", "listen", STUCK)).seconds == 360


@pytest.mark.parametrize(("tries", "surprise"), [((1,), "They are surprised."), ((6, 1), "")])
def test_a_failure_at_the_door_ends_any_chance_to_surprise(tries, surprise):
    game = keep("bx")
    for face in tries:
        attempt(game, "Pip", "force-door", "stuck-door")
        play(game, faces(face))
    view = play(game, c.Turn(to="2"), faces(3, 4), faces(6))
    assert (play(game, faces(1)) if view.pending else view).patrols[0].surprise == surprise


@pytest.mark.parametrize(("face", "status"), [(1, "sprung"), (2, "sprung"), (3, "set")])
def test_a_trap_springs_2_in_6_with_no_roll_to_notice_it(face, status):
    game = keep("bx", lit=True)
    view = play(game, c.Turn(to="6", scout=("Fenn",)), faces(face))
    assert (hazard(game, "trap").status, view.pending, view.threat) == (status, None, 0)
    assert ("pit" in players_data(game).lower()) is (status == "sprung")


@pytest.mark.parametrize(("roll", "status"), [(15, "open"), (16, "set"), (0, "set")])
def test_a_thief_rolls_under_a_percentage_for_a_lock_once(roll, status):
    game = keep("bx")
    attempt(game, "Fenn", "pick-lock", "lock")
    play(game, faces(roll))
    lock = hazard(game, "lock")
    assert lock.status == status
    assert status == "open" or "one try" in refusal(game, task("Fenn", "pick-lock", lock.key))


@pytest.mark.parametrize(("rolls", "status"), [((10,), "jammed"), ((11, 3), "set"), ((11, 2), "sprung")])
def test_a_search_finds_a_trap_and_a_thief_may_remove_it(rolls, status):
    game = keep("bx")
    play(game, c.PlaceGroup("6"), task("Pip", "search-room"), faces(1), task("Fenn", "disable-trap"))
    play(game, *map(faces, rolls))
    assert hazard(game, "trap").status == status
    assert status != "set" or "one try" in refusal(game, task("Fenn", "disable-trap"))


def test_nobody_else_can_pick_a_lock():
    game = keep("bx")
    said = refusal(game, task("Pip", "pick-lock", hazard(game, "lock").key))
    assert "B/X" in said and "open_locks: 15%" in said


@pytest.mark.parametrize(
    ("dice", "surprise"),
    [
        ((2, 3), "The party is surprised."),
        ((3, 2), "They are surprised."),
        ((1, 1), "Both sides are surprised."),
        ((3, 3), ""),
    ],
)
def test_each_side_is_surprised_on_1_or_2(dice, surprise):
    assert meet_rats(keep("bx"), surprise=dice).patrols[0].surprise == surprise


def test_a_party_with_a_light_surprises_nobody():
    view = meet_rats(keep("bx", lit=True), surprise=(6,))
    assert (view.pending, view.patrols[0].surprise) == (None, "")


@pytest.mark.parametrize(
    ("dice", "word"),
    [
        ((1, 1), "attack"),
        ((1, 2), "Hostile"),
        ((1, 4), "Hostile"),
        ((1, 5), "Unsure"),
        ((4, 4), "Unsure"),
        ((4, 5), "talk"),
        ((5, 6), "talk"),
        ((6, 6), "Friendly"),
    ],
)
def test_reaction(dice, word):
    assert word in meet_rats(keep("bx"), reaction=dice).patrols[0].reaction


def test_initiative_is_a_d6_a_side_in_each_round_of_ten_seconds():
    game = keep("bx")
    meet_rats(game)
    asked = play(game, c.FightStart()).pending
    assert [(each.name, each.dice) for each in asked.rollers] == [("Fenn", "d6"), ("DM", "d6")]
    assert play(game, totals(Fenn=2, DM=5)).fight.initiative == {"DM": 5, "Party": 2}
    view = play(game, c.FightRound(), totals(Fenn=6, DM=1))
    assert (view.fight.initiative, view.seconds) == ({"Party": 6, "DM": 1}, 10)
    assert play(game, c.FightRound(), c.FightEnd()).seconds == 20


@pytest.mark.parametrize(
    ("first", "at_half", "flee"), [((4, 5), None, True), ((4, 4), (4, 4), False), ((1, 1), (3, 6), True)]
)
def test_they_flee_on_2d6_above_their_morale_at_the_first_death_and_at_half(first, at_half, flee):
    game = keep("bx", dice="auto")
    play(game, c.PlaceGroup("2"), c.FightStart(), c.SetDice("table"), c.FightDown(), faces(*first))
    if at_half:
        play(game, c.FightDown(), faces(*at_half))
    assert game.status().patrols[0].fleeing is flee
    assert play(game, c.FightDown()).pending is None


def test_rest_is_due_one_turn_in_six_from_the_last_rest_with_a_turns_warning():
    game = keep("bx")
    told = [play(game, c.Turn()).rest for _ in range(7)]
    overdue = "Rest is overdue: -1 to attack and damage."
    assert told == ["", "", "", "Rest is due next turn.", "Rest is due this turn.", overdue, overdue]
    assert game.player_status().rest == overdue
    assert play(game, task("Pip", "short-rest")).rest.startswith("Rest is overdue for Fenn and Hulda")
    assert play(game, task("all", "short-rest")).rest == ""
    assert [play(game, c.Turn()).rest for _ in range(5)] == told[:5]


@pytest.mark.parametrize(("kind", "turns"), [("torch", 6), ("lantern", 24)])
def test_a_light_reaches_30_ft_and_warns_a_turn_before_it_ends(kind, turns):
    game = keep("bx")
    play(game, c.Light("Pip", kind))
    assert game.game.state.lights[0].reach == (30, 30)
    lights = [play(game, c.Turn()).lights for _ in range(turns)]
    assert [[each.low for each in lit] for lit in lights] == [[False]] * (turns - 2) + [[True], []]


def test_talking_is_the_dms_call():
    game = keep("bx")
    meet_rats(game)
    assert "Unsure" in play(game, c.Talk()).pending.title
    assert play(game, c.Answer(word="yes")).patrols == []


@pytest.mark.parametrize(
    ("command", "works"),
    [
        (c.Turn(moves=2), "one move"),
        (c.Turn(run=True), "go to a room"),
        (c.Check("search", dc=12), "Leave the DC out"),
        (c.Check("arcana"), "force_door"),
        (c.SetThreat(3), "Add an encounter"),
        (c.Light("Pip", "bullseye"), "lantern"),
        (task("Pip", "smash-trap"), "disable-trap"),
        (c.Pause(), "skip"),
    ],
)
def test_what_the_game_cannot_use_is_refused_with_its_name_and_what_would_work(command, works):
    said = refusal(keep("bx", (FENN, PIP)), command)
    assert "B/X" in said and works in said


def test_a_refusal_sends_for_someone_else_only_while_someone_can_try():
    game = keep("bx")
    lock = hazard(game, "lock").key
    assert "Let someone else try" in refusal(game, task("Pip", "pick-lock", lock))
    play(game, task("Fenn", "pick-lock", lock), faces(99))
    for who in ("Fenn", "Pip"):
        assert "Nobody else can try" in refusal(game, task(who, "pick-lock", lock))
    play(game, task("Pip", "listen", STUCK))
    assert "Let someone else try" in refusal(game, task("Pip", "listen", STUCK))
    play(game, c.Turn(do=(Do("Fenn", "listen", STUCK), Do("Hulda", "listen", STUCK))))
    assert "Nobody else can try" in refusal(game, task("Pip", "listen", STUCK))


def test_one_who_is_alone_is_told_to_wait_for_the_next_turn():
    game = keep("bx", (FENN,))
    listen = Do("Fenn", "listen", STUCK)
    too_much = (listen, Do("Fenn", "search-room"), Do("Fenn", "pick-lock", hazard(game, "lock").key))
    for orders in (c.Turn(do=too_much), c.Turn(do=(listen,), watch=("Fenn",))):
        assert refusal(game, orders).endswith("Leave one of those for the next turn.")


def test_nothing_takes_a_six_second_round():
    shrine = load_location("orc-shrine", game="bx", alone=True)
    assert "6 s" not in reference_page(rules_in_force(shrine.rules), shrine, True)


def test_the_sheet_says_who_an_encounter_is_with():
    assert "An encounter: orcs." in location_page(load_location("orc-shrine", game="bx", alone=True))


@pytest.mark.parametrize(
    ("plan", "turns"),
    [
        ("listen", 0),
        ("listen, walk 120 ft", 1),
        ("walk 120 ft, listen, listen, walk 120 ft, listen", 2),
        ("listen, wait 30 minutes, listen, rest", 4),
    ],
)
def test_a_listen_in_a_plan_is_as_free_as_in_play(plan, turns):
    where = load_location("orc-shrine", game="bx"), load_party("sample")
    exact = forecast(*where, plan=plan)
    assert len(exact.by_minute) == len(simulate(*where, plan=plan, runs=5).by_minute) == turns
    assert exact.patrol_chance == approx(1 - (5 / 6) ** (turns // 2), abs=0.03)


def test_each_search_in_a_plan_is_of_a_new_room():
    where, plan = (
        (place("game: bx\nrooms: [{size: 20x40}]"), load_party("sample")),
        "search, walk 120 ft, search",
    )
    assert len(forecast(*where, plan=plan).by_minute) == 2 + 1 + 2
    assert len(simulate(*where, plan=plan, runs=5).by_minute) == 2 + 1 + 2


def test_a_plan_of_free_tasks_cannot_be_tuned_for():
    with pytest.raises(Refused, match="takes no time"):
        tune(load_location("orc-shrine", game="bx"), load_party("sample"), 30, plan="listen")
