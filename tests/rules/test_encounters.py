"""Patrols, and meeting them: talking, hiding and fighting."""

import pytest

from tenfoot import Do, Hazard
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import happened, log_text, modes, play, refusal, start, task, totals


def shrine_with(*patrols, **options):
    """Patrols as (number, feet away). The place is safe, so that no others come."""
    game = start("orc-shrine", **options)
    play(game, c.SetSafe(True), *(c.AddPatrol("orcs", str(count), feet) for count, feet in patrols))
    return game


def fighting(orcs=4):
    game = shrine_with((orcs, 0), dice="auto")
    game.do(c.FightStart())
    return game


def where(view):
    return [(patrol.count, patrol.feet) for patrol in view.patrols]


def test_a_patrol_closes_in_each_round_until_it_reaches_the_party_and_starts_no_fight():
    game = shrine_with((3, 70))
    assert [play(game, c.Turn()).patrols[0].feet for _ in range(4)] == [40, 10, 0, 0]
    assert game.status().fight is None


def test_the_dm_can_hold_move_or_dismiss_one_patrol():
    game = shrine_with((1, 90), (2, 90))
    assert where(play(game, c.ChangePatrol(1, held=True), c.Turn())) == [(1, 90), (2, 60)]
    assert where(play(game, c.ChangePatrol(1, held=False, feet=200), c.Turn())) == [(1, 170), (2, 30)]
    assert where(play(game, c.DismissPatrol(2))) == [(1, 170)]
    assert "Choose from: 1" in refusal(game, c.DismissPatrol(2))


def test_the_dm_can_hold_or_dismiss_all_patrols():
    game = shrine_with((1, 90), (2, 60))
    assert where(play(game, c.ChangePatrol("all", held=True), c.Turn())) == [(1, 90), (2, 60)]
    assert where(play(game, c.DismissPatrol("all"))) == []


def test_patrols_of_one_kind_merge_once_they_have_reached_the_party():
    game = shrine_with((1, 30), (2, 60), (4, 60))
    assert where(play(game, c.AddPatrol("rat", "9", 0), c.Turn())) == [(1, 0), (2, 30), (4, 30), (9, 0)]
    assert where(play(game, c.Turn())) == [(7, 0), (9, 0)]


def test_players_learn_of_a_patrol_only_when_they_can_see_it():
    game = shrine_with((3, 60))
    play(game, c.Turn(), c.Turn())
    assert (where(game.player_status()), "3 orcs" in log_text(game, player=True)) == ([], False)
    game.do(c.Light("Odo"))
    assert (where(game.player_status()), "3 orcs" in log_text(game, player=True)) == ([(3, 0)], True)


def test_the_dm_can_reveal_a_patrol_that_is_still_far_off():
    game = shrine_with((3, 60))
    game.do(c.ChangePatrol(seen=True))
    assert where(game.player_status()) == [(3, 60)]


@pytest.mark.parametrize(("total", "hostile"), [(13, []), (12, [True])])
def test_a_patrol_attacks_unless_convinced_at_dc_13(total, hostile):
    status = play(shrine_with((3, 0)), c.Talk(who="Isa"), totals(Isa=total))
    assert [patrol.hostile for patrol in status.patrols] == hostile


def test_the_dm_can_settle_the_talk_with_no_roll():
    assert play(shrine_with((3, 0)), c.Talk(convinced=True)).patrols == []


@pytest.mark.parametrize(("brann", "hostile"), [(10, []), (9, [True])])
def test_hiding_is_a_group_stealth_check(brann, hostile):
    game = shrine_with((3, 30))
    game.do(c.Hide())
    assert modes(game)["Brann"] == "advantage"
    status = play(game, totals(Wren=10, Brann=brann, Odo=1, Isa=1))
    assert [patrol.hostile for patrol in status.patrols] == hostile


def test_initiative_runs_highest_first_and_the_dm_can_correct_it():
    game = shrine_with((3, 0))
    assert play(game, c.FightStart()).pending.rollers[0].bonus == 3
    status = play(game, totals(Wren=5, Brann=20, Odo=1, Isa=12, DM=13))
    assert list(status.fight.initiative) == ["Brann", "DM", "Isa", "Wren", "Odo"]
    assert next(iter(play(game, c.SetInitiative("odo", 21)).fight.initiative)) == "Odo"


def test_a_fight_is_with_the_nearest_patrol_or_with_none():
    assert play(shrine_with((1, 60), (2, 30), dice="auto"), c.FightStart()).fight.patrol == 2
    assert play(shrine_with(dice="auto"), c.FightStart(), c.FightRound(down=3)).fight.fallen == 3


def test_each_combat_round_adds_6_seconds_and_1_threat_unless_kept_quiet():
    status = play(fighting(), c.FightRound(), c.FightRound(quiet=True), c.FightRound())
    assert (status.seconds, status.threat) == (18, 2)


def test_a_fight_has_no_threat_steps():
    game = start("orc-shrine", dice="auto")
    play(game, c.FightStart(), *[c.FightRound()] * 12)
    assert not happened(game, e.PileRolled)
    for command in (c.Threat(), c.Turn(), c.Continue()):
        assert "fight" in refusal(game, command)


def test_after_a_fight_play_goes_on_where_it_stopped():
    game = start(dice="auto")
    status = play(game, task("Wren", "search-room"), c.Threat(), c.FightStart(), c.FightRound(), c.FightEnd())
    assert (status.phase, status.jobs[0].seconds_left) == ("turn", 540)
    assert play(game, c.Continue()).seconds == 606


def test_one_spot_can_be_searched_in_a_combat_round_but_no_lock_picked():
    game = fighting()
    assert play(game, c.FightRound(do=(Do("Wren", "search-spot"),))).seconds == 6
    assert "60 seconds" in refusal(game, c.FightRound(do=(Do("Wren", "pick-lock"),)))


@pytest.mark.parametrize(("orcs", "half"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_at_half_losses_the_survivors_leave_to_get_help(orcs, half):
    game = fighting(orcs)
    assert not play(game, c.FightRound(down=half - 1)).patrols[0].fleeing
    status = play(game, c.FightRound(down=1))
    assert (status.patrols[0].fleeing, status.patrols[0].count, status.help_from) == (
        True,
        orcs - half,
        "orcs",
    )


def test_reinforcements_are_offered_and_never_invented():
    game = fighting()
    status = play(game, c.FightRound(down=2), c.FightEnd(), c.Continue(5))
    assert (status.patrols, status.help_from) == ([], "orcs")
    status = play(game, c.AddPatrol())
    assert (status.patrols[0].feet, status.help_from) == (60, None)
    assert play(game, c.Undo(), c.DismissPatrol(help=True)).help_from is None


def test_nobody_goes_for_help_when_all_have_fallen():
    assert play(fighting(), c.FightRound(down=2), c.FightDown(2)).help_from is None
    assert "4 left" in refusal(fighting(), c.FightRound(down=5))


def test_the_end_of_a_fight_removes_its_patrol_unless_the_dm_keeps_it():
    assert where(play(fighting(), c.FightEnd())) == []
    assert where(play(fighting(), c.FightDown(1), c.FightEnd(keep=True))) == [(3, 0)]


def test_a_patrol_corrected_to_nobody_never_arrives():
    assert play(shrine_with((3, 60)), c.ChangePatrol(count=0), c.Continue(5)).seconds == 300


@pytest.mark.parametrize(("down", "also"), [(0, (Do("Odo", "douse"),)), (9, ())])
def test_a_bad_combat_round_is_refused_before_anyone_rolls(down, also):
    game = fighting()
    play(game, c.AddHazard(Hazard("Door", "stuck-door")), c.SetDice("table"))
    assert refusal(game, c.FightRound(down=down, do=(Do("Brann", "force-door"), *also)))


@pytest.mark.parametrize(
    ("deeds", "end", "rounds", "threat"),
    [
        ([c.FightDown(), c.FightRound(), c.FightDown()], c.FightEnd(), 2, 2),
        ([c.FightDown(4)], c.FightEnd(), 1, 1),
        ([c.FightRound(down=2)], c.FightEnd(), 1, 1),
        ([c.Check("athletics", ("Brann",))], c.FightEnd(), 1, 1),
        ([c.Talk(convinced=True)], c.FightEnd(), 1, 1),
        ([c.ChangePatrol(count=1)], c.FightEnd(), 1, 1),
        ([c.Note("Loot."), c.SetInitiative("Odo", 3), c.ChangePatrol(held=True)], c.FightEnd(), 0, 0),
        ([c.FightDown(), c.Undo()], c.FightEnd(), 0, 0),
        ([c.FightRound()], c.FightEnd(fought=True), 2, 2),
        ([c.FightDown()], c.FightEnd(fought=False), 0, 0),
        ([c.FightDown()], c.FightEnd(quiet=True), 1, 0),
        ([], c.FightEnd(do=(Do("Odo", "listen"),)), 1, 1),
    ],
)
def test_the_last_round_of_a_fight_counts_if_it_was_fought(deeds, end, rounds, threat):
    status = play(fighting(), *deeds, end)
    assert (status.fight, status.seconds, status.threat) == (None, 6 * rounds, threat)


def test_tasks_in_the_last_round_are_done_and_one_undo_takes_the_ending_back():
    game, end = fighting(), c.FightEnd(fought=True, do=(Do("Odo", "light-torch"),))
    assert play(game, end).lights[0].seconds_left == 3594
    status = play(game, c.Undo())
    assert (status.fight.rounds, status.lights) == (0, [])
    assert "not fought" in refusal(game, c.FightEnd(fought=False, quiet=True))
