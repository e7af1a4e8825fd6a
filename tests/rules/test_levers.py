"""House rules: all off by default, and each labelled as one."""

import pytest

from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.files import read_house_rules
from tests.playing import faces, happened, hits, log_text, place, play, refusal, start, task

POOL = "steps: [{pool: d6, min_dice: 1, by_count: {1+: {say: Drip.}}}]"


def test_every_lever_is_off_by_default():
    status = start("orc-shrine").status()
    assert (set(status.levers.values()), status.safe, status.garrison_left) == ({False}, False, None)


@pytest.mark.parametrize("lever", ["cooling", "garrison", "two-free-moves", "slow-threat", "hour-short-rest"])
def test_a_lever_is_labelled_a_house_rule_and_can_be_put_back(lever):
    game = start()
    assert [name for name, on in play(game, c.SetLever(lever)).levers.items() if on] == [lever]
    assert "House rule" in log_text(game)
    play(game, c.SetLever(lever, on=False))
    assert game.game.setting.rules == start().game.setting.rules


def test_in_a_safe_place_clocks_run_with_no_threat_steps():
    game = start("orc-shrine", threat=9)
    status = play(game, c.Light("Odo"), c.SetSafe(True), c.Continue(10))
    assert (status.pending, status.threat, status.lights[0].seconds_left) == (None, 9, 3000)
    assert play(game, c.SetSafe(False), c.Threat()).pending


def test_cooling_lowers_threat_in_a_safe_place_only():
    game = start(threat=5, rules={"cooling": {"in_safe_place": 600}})
    assert play(game, c.Continue(30)).threat == 5
    assert play(game, c.SetSafe(True), c.Continue(19)).threat == 4
    assert play(game, c.Skip(660)).threat == 2
    assert play(game, c.Skip(86400)).threat == 0


@pytest.mark.parametrize(
    "encounter",
    [
        [c.FightStart(), c.FightEnd()],
        [c.Talk(convinced=True)],
        [c.Hide(dc=0)],
        [c.FightStart(), c.Talk(convinced=True), c.FightEnd()],
    ],
)
def test_cooling_lowers_threat_once_after_an_encounter(encounter):
    game = start(threat=5, dice="auto", rules={"cooling": {"after_encounter": 2}})
    assert play(game, c.AddPatrol("rat", "2", 0), *encounter).threat == 3


def test_patrols_come_from_a_finite_garrison():
    game = start("orc-shrine", threat=3, rules={"garrison": 7})
    status = play(game, c.Turn(), hits(3), faces(5), faces(5))
    assert ([patrol.count for patrol in status.patrols], status.garrison_left) == ([5, 2], 0)
    assert len(play(game, c.Threat(), hits(2)).patrols) == 2
    assert "garrison is spent" in log_text(game)


def test_survivors_go_back_to_the_garrison_and_the_fallen_do_not():
    game = start("orc-shrine", dice="auto", rules={"garrison": 10})
    status = play(game, c.AddPatrol("orcs", "4", 0), c.FightStart(), c.FightRound(down=3), c.FightEnd())
    assert status.garrison_left == 7


def test_with_two_free_moves_the_cautious_distance_is_free():
    game = start(place("light: bright"))
    status = play(game, c.SetLever("two-free-moves"), c.Turn(gait="free"))
    assert (status.feet_moved, status.threat) == (50, 0)
    assert play(game, c.Turn(moves=3)).threat == 1


def test_long_tasks_can_have_one_threat_step_in_10_minutes():
    game = start(place(POOL), dice="auto")
    play(game, c.SetLever("slow-threat"), task("all", "long-rest"), c.Continue())
    assert len(happened(game, e.PileRolled)) == 48
    play(game, c.Continue(5))
    assert len(happened(game, e.PileRolled)) == 53


def test_a_short_rest_can_take_an_hour():
    assert (
        play(start(), c.SetLever("hour-short-rest"), task("all", "short-rest"), c.Continue()).seconds == 3600
    )


def test_a_house_rules_file_changes_the_numbers_of_light_movement_and_tasks():
    rules = read_house_rules(
        b"lights: {torch: {lasts: 2 hours}}\nmovement: {cautious_moves: 3}\ntasks: {listen: {seconds: 30}}"
    )
    game = start(rules=rules)
    status = play(game, c.Light("Odo"))
    assert (status.lights[0].seconds_left, status.groups[0].cautious_feet) == (7200, 75)
    assert game.preview(task("Odo", "listen")).seconds == {"Odo": 30}


def test_a_house_rule_that_makes_no_sense_is_refused():
    assert "garrison" in refusal(start(), c.SetRules({"garrison": -1}))
    assert "garrison" in refusal(start(), c.SetLever("garison"))


def test_an_override_is_logged_with_its_reason_and_can_be_undone():
    game = start(threat=2)
    assert play(game, c.SetThreat(9, reason="the idol fell")).threat == 9
    assert "the idol fell" in log_text(game)
    assert (play(game, c.Undo()).threat, "idol" in log_text(game)) == (2, False)
