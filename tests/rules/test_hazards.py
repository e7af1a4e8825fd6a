"""Traps, doors and landmarks: met on the move, searched for, and worked on."""

import pytest
from msgspec.structs import replace

from tenfoot import Do, Hazard, Meeting
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import faces, happened, log_text, modes, place, play, refusal, start, task, totals
from tests.rules.unkeyed import SHRINE

CAUTIOUS, HURRIED, RUNNING = 1, 3, 10
PIT = Hazard("Pit", dc=12, avoid_dc=14, disable_dc=16)
GATE = Hazard("Gate", "lock", dc=15, force_dc=20)
NEEDLE = Hazard("Needle", dc=12, where="Gate", on="door")


def facing(*hazards, ahead=0, light="bright", **options):
    game = start(place(f"light: {light}"), **options)
    play(game, *(c.AddHazard(hazard, ahead) for hazard in hazards))
    return game


def walk_into(hazard, moves, light="bright", **orders):
    game = facing(hazard, ahead=10, light=light)
    game.do(c.Turn(moves=moves, **orders))
    return game


def state(game, index=0):
    hazard = game.status().hazards[index]
    return hazard.status, hazard.known


def asked(game):
    pending = game.status().pending
    return pending.title.split(" for ")[0], pending.dc


def rolled(game):
    """The last check's skill, DC and rollers."""
    check = happened(game, e.CheckMade)[-1].check
    return check.skill, check.dc, {roller.name: roller.mode for roller in check.rollers}


def known_pit(status="set"):
    game = facing(PIT)
    game.do(c.SetHazard("Pit", status, known=True))
    return game


@pytest.mark.parametrize("kind", ["trap", "ambush"])
@pytest.mark.parametrize(("scout", "lookout"), [((), "Wren"), (("Odo",), "Odo")])
class TestDangersOnThePath:
    @pytest.mark.parametrize(("moves", "mode"), [(CAUTIOUS, "normal"), (HURRIED, "disadvantage")])
    @pytest.mark.parametrize(("total", "status"), [(12, "set"), (11, "sprung")])
    def test_the_scout_or_else_the_first_in_line_makes_a_perception_check(
        self, kind, scout, lookout, moves, mode, total, status
    ):
        game = walk_into(Hazard("Snare", kind, dc=12), moves, scout=scout)
        assert (asked(game), modes(game)) == (("Perception", 12), {lookout: mode})
        assert play(game, totals(**{lookout: total})).feet_moved == 10
        assert state(game) == (status, True)

    def test_running_gives_no_chance_even_to_a_scout(self, kind, scout, lookout):
        game = walk_into(Hazard("Snare", kind, dc=0), RUNNING, scout=scout)
        assert (state(game), happened(game, e.CheckMade)) == (("sprung", True), [])
        assert f"{lookout} sets off" in log_text(game)


def test_marching_order_says_who_is_first():
    game = facing(PIT, ahead=10)
    play(game, c.MarchingOrder(("Isa",)), c.Turn(moves=1))
    assert set(modes(game)) == {"Isa"}


def test_a_scout_at_the_dim_edge_has_disadvantage():
    game = facing(PIT, ahead=10, light="dark")
    play(game, c.Light("Odo"), c.Turn(moves=1, scout=("Wren",)))
    assert modes(game) == {"Wren": "disadvantage"}


def test_in_darkness_a_trap_cannot_be_seen_but_an_ambush_can_be_heard():
    assert state(walk_into(PIT, None, "dark", gait="free")) == ("sprung", True)
    assert modes(walk_into(Hazard("Bandits", "ambush"), None, "dark", gait="free")) == {"Wren": "normal"}


def test_a_sprung_ambush_brings_its_creatures_and_its_threat():
    game = walk_into(Hazard("Den", "ambush", creature="ghoul", number="1d4", threat=2), 1, run=True)
    status = play(game, faces(3))
    assert ([(patrol.count, patrol.feet) for patrol in status.patrols], status.threat) == ([(3, 0)], 2)


@pytest.mark.parametrize("on", ["door", "lid"])
def test_a_trapped_door_or_lid_gets_a_check_only_from_a_scout(on):
    assert state(walk_into(Hazard("Needle", on=on), CAUTIOUS)) == ("sprung", True)
    assert modes(walk_into(Hazard("Needle", on=on), CAUTIOUS, scout=("Odo",))) == {"Odo": "normal"}


def test_a_known_trap_is_walked_round():
    game = known_pit()
    assert play(game, c.Turn(moves=RUNNING, meet=(Meeting("Pit", 10),))).feet_moved == 250
    assert state(game) == ("set", True)


@pytest.mark.parametrize(("moves", "dc"), [(CAUTIOUS, 30), (HURRIED, None), (RUNNING, None)])
def test_a_landmark_is_noticed_with_no_check_when_cautious_or_when_it_has_no_dc(moves, dc):
    game = walk_into(Hazard("Fork", "landmark", dc=dc), moves)
    assert (state(game)[1], game.status().feet_moved, happened(game, e.CheckMade)) == (True, moves * 25, [])


@pytest.mark.parametrize("moves", [HURRIED, RUNNING])
@pytest.mark.parametrize(("dc", "noticed"), [(4, True), (24, False)])
def test_in_haste_a_landmark_with_a_dc_takes_a_plain_perception_check(moves, dc, noticed):
    game = walk_into(Hazard("Fork", "landmark", dc=dc), moves)
    assert rolled(game) == ("perception", dc, {"Wren": "normal"})
    assert ("fork" in log_text(game, player=True).lower()) == noticed


@pytest.mark.parametrize("moves", [CAUTIOUS, HURRIED])
def test_an_unseen_hazard_is_avoided_short_of_a_run(moves):
    status = walk_into(Hazard("Low beam", "unseen"), moves).status()
    assert (status.pending, status.feet_moved) == (None, moves * 25)


@pytest.mark.parametrize(("word", "feet"), [("blunder", 10), ("avoid", 250)])
def test_the_dm_confirms_whether_runners_blunder_into_an_unseen_hazard(word, feet):
    game = walk_into(Hazard("Low beam", "unseen"), RUNNING)
    assert (game.status().pending.kind, game.player_status().pending) == ("ruling", None)
    assert "blunder or avoid" in refusal(game, c.Answer(word="maybe"))
    assert play(game, c.Answer(word=word)).feet_moved == feet


def test_moving_never_finds_a_secret_door():
    game = walk_into(Hazard("Panel", "secret-door", dc=0), CAUTIOUS, scout=("Odo",))
    assert (state(game), game.status().seconds) == (("set", False), 60)
    assert "search" in refusal(game, c.MeetHazard("Panel"))


@pytest.mark.parametrize("name", ["check-for-traps", "search-room"])
@pytest.mark.parametrize(("total", "found"), [(15, True), (14, False)])
def test_a_search_finds_a_secret_door_when_it_ends(name, total, found):
    game = facing(Hazard("Panel", "secret-door", dc=15))
    assert play(game, task("Odo", name), c.Continue(), totals(Odo=total)).seconds == 600
    assert state(game) == ("set", found)


def test_the_careful_check_reveals_a_trap_by_perception():
    game = facing(PIT)
    play(game, task("Odo", "check-for-traps"), c.Continue())
    assert asked(game) == ("Perception", 12)
    assert (play(game, totals(Odo=12)).pending, state(game)) == (None, ("set", True))


@pytest.mark.parametrize(("dc", "outcome"), [(1, ("set", False)), (21, ("sprung", True))])
def test_when_the_careful_check_misses_a_dexterity_check_avoids_the_trap(dc, outcome):
    game = facing(replace(PIT, avoid_dc=dc))
    play(game, task("Odo", "check-for-traps"), c.Continue(), totals(Odo=11))
    assert (rolled(game), state(game)) == (("dexterity", dc, {"Odo": "normal"}), outcome)


def test_a_careful_check_in_darkness_is_made_by_touch():
    pending = play(facing(PIT, light="dark"), task("Odo", "check-for-traps"), c.Continue()).pending
    assert (pending.rollers[0].mode, pending.rollers[0].bonus) == ("disadvantage", 1)


@pytest.mark.parametrize("orders", [[task("Odo", "search-spot")], [task("Odo", "search-room"), c.Continue()]])
@pytest.mark.parametrize(("dc", "outcome"), [(1, ("set", False)), (21, ("sprung", True))])
def test_the_quick_search_gives_only_a_dexterity_check(orders, dc, outcome):
    game = facing(replace(PIT, avoid_dc=dc))
    play(game, *orders, totals(Odo=30))
    assert (rolled(game), state(game)) == (("dexterity", dc, {"Odo": "normal"}), outcome)


@pytest.mark.parametrize(("rule", "status"), [("springs", "sprung"), ("safe", "set")])
def test_a_trap_may_have_its_own_rule_for_a_quick_search(rule, status):
    game = facing(Hazard("Glyph", on_search=rule))
    assert (play(game, task("Odo", "search-spot"), totals(Odo=30)).pending, state(game)[0]) == (None, status)


def test_a_quick_search_does_not_spring_a_trap_already_found():
    game = known_pit()
    assert (play(game, task("Odo", "search-spot"), totals(Odo=30)).pending, state(game)) == (
        None,
        ("set", True),
    )


def test_listening_can_reveal_an_ambush():
    game = facing(Hazard("Den", "ambush", dc=6), light="dark")
    game.do(task("Odo", "listen"))
    assert state(game) == ("set", True)


def test_one_roll_is_set_against_everything_that_is_hidden():
    game = facing(*(Hazard(f"Panel {dc}", "secret-door", dc=dc) for dc in (10, 15, 16)))
    status = play(game, task("Odo", "search-spot"), totals(Odo=15))
    assert (status.pending, [hazard.known for hazard in status.hazards]) == (None, [True, True, False])


def test_a_try_at_a_lock_takes_its_minute_pass_or_fail_and_can_be_retried():
    game = facing(GATE)
    assert (play(game, task("Wren", "pick-lock"), totals(Wren=14)).seconds, state(game)[0]) == (60, "set")
    assert (play(game, task("Wren", "pick-lock"), totals(Wren=15)).seconds, state(game)[0]) == (120, "open")


def test_a_table_can_forbid_retries_at_a_lock():
    game = facing(GATE, rules={"lock_retries": False})
    play(game, task("Wren", "pick-lock"), totals(Wren=14))
    assert "someone else" in refusal(game, task("Wren", "pick-lock"))
    assert play(game, task("Odo", "pick-lock")).pending


@pytest.mark.parametrize(("hazard", "dc"), [(GATE, 20), (Hazard("Door", "stuck-door", dc=13), 13)])
def test_a_lock_or_stuck_door_bars_the_way_and_strength_forces_it(hazard, dc):
    game = walk_into(hazard, CAUTIOUS)
    assert (play(game, task("Brann", "force-door")).feet_moved, asked(game)) == (10, ("Strength", dc))
    game.do(totals(Brann=dc))
    assert state(game) == ("open", True)
    assert "Brann forces the " in log_text(game, player=True)


def test_handling_a_trapped_lock_springs_it_unless_a_scout_notices():
    game = facing(GATE, NEEDLE)
    game.do(task("Wren", "pick-lock"))
    assert state(game, 1) == ("sprung", True)
    play(game, c.Undo(), c.Turn(scout=("Odo",), do=(Do("Wren", "pick-lock"),)), totals(Odo=12))
    assert (state(game, 0)[0], state(game, 1)) == ("set", ("set", True))


@pytest.mark.parametrize(
    ("before", "name", "total", "after"),
    [
        ("set", "disable-trap", 16, "jammed"),
        ("set", "wreck-trap", 16, "wrecked"),
        ("set", "disable-trap", 12, "set"),
        ("set", "disable-trap", 11, "sprung"),
        ("set", "wreck-trap", 11, "sprung"),
        ("jammed", "rearm-trap", 16, "set"),
        ("jammed", "rearm-trap", 12, "jammed"),
        ("jammed", "rearm-trap", 11, "sprung"),
        ("set", "smash-trap", 16, "wrecked"),
        ("set", "smash-trap", 15, "sprung"),
    ],
)
def test_a_try_at_a_trap_springs_it_on_a_miss_by_5_and_smashing_on_any_miss(before, name, total, after):
    game = known_pit(before)
    play(game, task("Wren", name), totals(Wren=total))
    assert state(game)[0] == after


def test_a_jammed_trap_stays_jammed_and_a_wrecked_one_cannot_be_rearmed():
    game = known_pit("jammed")
    play(game, c.Skip(86400), c.SetHazard("Pit", known=False), c.MeetHazard("Pit", pace="running"))
    assert state(game)[0] == "jammed"
    assert "no trap" in refusal(known_pit("wrecked"), task("Wren", "rearm-trap", "Pit"))


def shrine():
    game = start(SHRINE)
    play(game, c.SetSafe(True), c.Light("Odo"))
    return game


def test_the_dm_can_say_they_reach_the_pit_now():
    status = play(shrine(), c.MeetHazard("covered pit"), totals(Wren=11))
    assert (status.hazards[0].status, status.seconds, status.threat) == ("sprung", 0, 1)


def test_a_hazard_just_reached_is_the_one_worked_on():
    game = shrine()
    assert play(game, c.MeetHazard("Covered pit"), totals(Wren=12), task("Wren", "disable-trap")).pending
    assert asked(game) == ("Thieves’ Tools", 10)


def test_walking_up_to_a_lock_and_picking_it_is_one_turn():
    game = shrine()
    assert play(game, c.Turn(moves=1, to="Shrine", do=(Do("Wren", "pick-lock"),))).pending
    assert asked(game) == ("Thieves’ Tools", 15)


def test_a_group_stopped_short_does_not_do_the_tasks_at_the_far_end():
    pit, pick = Meeting("Covered pit", 10), Do("Wren", "pick-lock", "Shrine gate")
    status = play(shrine(), c.Turn(moves=2, meet=(pit,), to="Shrine", do=(pick,)), totals(Wren=1))
    assert (status.feet_moved, status.pending) == (10, None)


def test_forcing_the_door_and_walking_on_is_one_turn():
    game = walk_into(Hazard("Door", "stuck-door", dc=13), CAUTIOUS)
    assert play(game, c.Turn(moves=1, do=(Do("Brann", "force-door"),))).pending
    assert (play(game, totals(Brann=13)).feet_moved, state(game)) == (35, ("open", True))


def test_a_door_that_holds_keeps_the_group_where_it_is():
    game = walk_into(Hazard("Door", "stuck-door", dc=13), CAUTIOUS)
    status = play(game, c.Turn(moves=3, do=(Do("Brann", "force-door", "Door"),)), totals(Brann=12))
    assert (status.feet_moved, status.threat) == (10, 0)


def test_a_try_with_nothing_to_work_on_says_that_no_roll_was_made():
    game = shrine()
    game.do(task("Wren", "pick-lock"))
    assert "no roll" in log_text(game).lower()


def test_a_long_try_outlives_the_removal_of_its_lock():
    game = start(place("hazards: {Gate: {kind: lock}}"))
    assert play(game, task("Wren", "pick-lock", "Gate", seconds=120), c.Revise(place()), c.Turn()).jobs == []
