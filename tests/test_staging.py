"""Drawing up orders: whose they are, how long they last, and that they cost what the screen says."""

import random

import pytest

from tenfoot import Expedition, load_location, load_party, staging
from tenfoot.errors import Refused
from tenfoot.model import commands as c
from tenfoot.model import drafts as d
from tenfoot.views.play.screen import play_view
from tests.web.dungeons import BARROW, NO_ROOMS


@pytest.fixture
def begin(tmp_path):
    def begun(text=BARROW, **options):
        (path := tmp_path / "dungeon.yaml").write_text(text)
        game = Expedition.new(load_location(path), load_party("sample"), seed=1, **options)
        game.do(c.Light("Brann"))
        return game

    return begun


def view(game):
    return play_view(game.game, game.status(), *staging.draft(game), staging.proposals(game))


def press(game, act):
    if act.stage:
        staging.stage(game, act.stage)
    else:
        game.do_all([act.command, act.then] if act.then else [act.command])


def play(game, *changes, button="main"):
    for change in changes:
        staging.stage(game, change)
    press(game, getattr(view(game), button))


def test_orders_of_a_minute_that_was_undone_are_not_staged_when_it_comes_again(begin):
    game = begin()
    play(game)
    staging.stage(game, d.Go("2"))
    game.undo()
    game.redo()
    assert view(game).orders.to == "2"
    game.undo()
    game.do(c.Turn(then_threat=True))
    assert view(game).orders.to == ""


def test_orders_outlast_bookkeeping_and_an_undo_at_a_roll_but_not_another_location(begin):
    game = begin(dice="table")
    staging.stage(game, d.AddTask("force-door", target="slab"))
    staged = view(game).orders
    game.do(c.Note("Damp"))
    play(game)
    assert game.status().pending
    game.undo()
    assert view(game).orders == staged
    game.do(c.Enter(load_location("tension-pool")))
    assert view(game).orders.do == ()


def test_the_pace_lasts_from_one_walk_to_the_next(begin):
    game = begin()
    play(game, d.SetPace(moves=5), d.Go("2"))
    play(game)
    staging.stage(game, d.Go("1"))
    assert view(game).main.hint == "60 ft · 1 min · +2 threat"


def test_a_role_that_is_put_aside_for_a_task_comes_back(begin):
    game = begin()
    play(game, d.SetRole("Wren", "scout"))
    staging.stage(game, d.AddTask("short-rest"))
    assert view(game).orders.scout == ()
    play(game)
    assert (game.status().seconds, view(game).orders.scout) == (660, ("Wren",))


def test_whoever_is_best_placed_is_not_the_scout_who_has_just_scouted(begin):
    game = begin()
    game.do(c.PlaceGroup("2"))
    play(game, d.SetRole("Wren", "scout"), d.Go("4"))
    assert game.status().phase == "replan"
    (trap,) = view(game).cards
    press(game, trap.acts[0])
    (jam,) = view(game).orders.do
    assert (trap.title, jam.task) == ("Tripwire, found", "disable-trap")
    assert jam.who != "Wren"
    play(game)


def test_a_card_that_is_left_stays_away(begin):
    game = begin()
    game.do(c.PlaceGroup("2"))
    play(game, d.SetRole("Wren", "scout"), d.Go("4"))
    press(game, view(game).cards[0].acts[-1])
    play(game, d.Stay())
    assert view(game).cards == []


def test_a_search_is_resumed_only_where_it_was_left(begin):
    game = begin()
    play(game, d.AddTask("check-for-traps"), button="second")
    play(game, d.Go("2"))
    assert view(game).search.label == "Search"
    play(game, d.Go("1"))
    press(game, view(game).search)
    assert {each.task for each in view(game).orders.do} == {"check-for-traps"}
    assert view(game).main.hint == "9 min"


def test_search_goes_to_the_group_in_hand(begin):
    game = begin()
    game.do(c.Split(("Odo", "Isa"), "Rear"))
    game.do(c.PlaceGroup("2", "Rear"))
    staging.stage(game, d.TakeInHand("Rear"))
    play(game, view(game).search.stage)
    assert [room.number for room in game.rooms() if room.searched] == ["2"]


def test_a_group_walks_to_join_another(begin):
    game = begin()
    game.do(c.Split(("Odo",), "Rear"))
    game.do(c.PlaceGroup("2", "Rear"))
    staging.stage(game, view(game).ways[-1].act.stage)
    assert view(game).main.label == "Join Rear"
    play(game)
    assert (len(game.status().groups), game.status().room) == (1, "2")


def test_a_change_that_would_spoil_the_orders_is_refused_and_changes_nothing(begin):
    game = begin(NO_ROOMS)
    staging.stage(game, d.AddTask("pick-lock", ("Wren",)))
    before = staging.draft(game)
    with pytest.raises(Refused, match="Wren needs 66 seconds"):
        staging.stage(game, d.AddTask("listen", ("Wren",)))
    assert staging.draft(game) == before


def test_orders_that_the_game_has_spoilt_get_a_card_that_clears_them(begin):
    game = begin()
    staging.stage(game, d.AddTask("force-door", target="slab"))
    game.do(c.PlaceGroup("2"))
    assert view(game).main.command is None
    press(game, view(game).cards[0].acts[0])
    assert view(game).main.label == "Next minute"


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize("pace", range(4))
def test_a_walk_takes_the_time_and_the_haste_that_its_button_said(mapped, pace):
    game = Expedition.new(load_location("orc-shrine", map=mapped), load_party("sample"), seed=1)
    game.do_all([c.Light("Brann"), c.SetSafe(True)])
    press(game, view(game).paces[pace].act)
    for room in ("2", "3", "2", "1"):
        staging.stage(game, d.Go(room))
        hint, before = view(game).main.hint, game.status()
        play(game)
        after = game.status()
        threat = f" · +{after.threat - before.threat} threat" * (after.threat > before.threat)
        assert after.room == room
        assert hint.endswith(f" · {(after.seconds - before.seconds) // 60} min{threat}")


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_pressed_the_screen_has_a_way_on(seed):
    dice = random.Random(seed)
    game = Expedition.new(load_location("orc-shrine", map=seed == 0), load_party("sample"), seed=seed)
    game.do(c.Light("Brann", endless=True))
    for _ in range(120):
        now = view(game)
        acts = [now.main, now.main, now.second, *(act for card in now.cards for act in card.acts)]
        if not game.status().fight:
            acts += [now.search, *(each.act for each in (*now.ways, dice.choice(now.paces)))]
        act = dice.choice([act for act in acts if act.command or act.stage])
        try:
            press(game, act)
        except Refused:
            assert act.stage, f"“{act.label}” was on offer, and was refused."
    assert game.status().seconds


def test_an_exits_feet_on_a_map_can_be_walked_in_its_minutes():
    game = Expedition.new(load_location("orc-shrine", map=True), load_party("sample"), seed=1)
    game.do(c.Light("Brann"))
    staging.stage(game, d.Go("2"))
    assert view(game).main.hint == "25 ft · 1 min"
    staging.stage(game, d.Go("7"))
    feet, _, _, minutes, _ = view(game).main.hint.split()
    assert 25 * (int(minutes) - 1) < int(feet) <= 25 * int(minutes)


TRAPPED = """
name: Crypt
rooms:
  - number: 1
    exits: [{to: 2, feet: 20, door: shut, trap: {name: Needle}}]
  - number: 2
    exits: [{to: 3, feet: 20, trap: {name: Ward, dc: 30, creature: wight, stats: AC 14, note: Hates bells.}}]
  - number: 3
"""


def test_a_found_door_trap_has_no_card_beyond_the_door_until_they_turn_back(begin):
    game = begin(TRAPPED)
    game.do(c.SetHazard("Needle", known=True))
    assert [card.title for card in view(game).cards] == ["Needle, found"]
    play(game, d.Go("2"))
    assert (game.game.state.groups["Party"].place, view(game).cards) == ("room-2", [])
    staging.stage(game, d.Go("1"))
    assert [card.title for card in view(game).cards] == ["Needle, found"]


def test_creatures_that_a_trap_brings_out_have_its_stat_line_and_note(begin):
    game = begin(TRAPPED.replace(", trap: {name: Needle}", "").replace("dc: 30", "dc: 30, avoid_dc: 30"))
    play(game, d.Go("2"))
    play(game, d.Go("3"))
    (card,) = (card for card in view(game).cards if card.kind == "patrol")
    assert (card.secret, card.why) == ("AC 14", "Hates bells.")


def test_a_pool_that_is_asked_for_says_what_it_is_for(begin):
    game = begin(dice="table")
    game.do(c.SetThreat(to=6))
    play(game)
    assert game.status().pending.title == "Roll 6d6 for this minute’s threat"


def test_a_way_that_takes_a_second_round_never_looks_as_if_it_fitted_in_one():
    game = Expedition.new(load_location("orc-shrine", map=True), load_party("sample"), seed=1)
    game.do_all([c.Light("Brann"), c.SetSafe(True)])
    game.do(c.PlaceGroup("3"))
    staging.stage(game, d.Go("4"))
    (route,) = view(game).routes
    assert (route.rounds, route.feet) == (2, 26), "Wren’s move is 25 ft, and this is a little more"


@pytest.mark.parametrize(
    ("other_row", "said"), [("rats", "a patrol"), ("A cold draught.", "a wandering roll")]
)
def test_the_tray_promises_a_patrol_only_if_the_wandering_table_must_bring_one(begin, other_row, said):
    game = begin(
        "name: Cellar\nprocedure: orc-shrine\npatrols: {rats: {creature: rat}}\n"
        f"tables: {{wandering: {{roll: 1d2, 1: rats, 2: {other_row}}}}}\n"
    )
    assert f"Two sixes: {said}." in view(game).threat_rule
