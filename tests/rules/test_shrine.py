"""The orc shrine's own rules."""

from itertools import pairwise

import pytest

from tenfoot import commands as c
from tests.playing import bundled, faces, hits, log_text, play, start, totals

PASS = totals(Wren=10, Brann=10, Odo=9, Isa=9)
FAIL = totals(Wren=10, Brann=9, Odo=9, Isa=9)


def shrine(threat):
    game = start("orc-shrine", threat=threat)
    game.do(c.Threat())
    return game


def sizes(status):
    return [patrol.count for patrol in status.patrols]


def test_from_threat_6_the_step_opens_with_a_group_stealth_check_at_dc_10():
    assert shrine(5).status().pending.kind == "pool"
    pending = shrine(6).status().pending
    assert (pending.kind, pending.title, pending.dc) == ("group_check", "Group Stealth", 10)


@pytest.mark.parametrize(("answer", "threat"), [(PASS, 6), (FAIL, 7)])
def test_failing_stealth_adds_1_and_the_pool_uses_the_raised_threat(answer, threat):
    status = play(shrine(6), answer)
    assert (status.threat, status.pending.dice) == (threat, threat)


def test_the_pool_has_at_least_one_die():
    assert [shrine(threat).status().pending.dice for threat in (0, 1, 2)] == [1, 1, 2]


def test_one_six_is_a_sign_of_orcs_and_1_threat():
    game = shrine(3)
    status = play(game, faces(6, 5, 1))
    sign = bundled("orc-shrine").steps[1].by_count[0].result
    assert (status.threat, status.patrols) == (4, [])
    assert sum(line in log_text(game) for line in (sign.say, *sign.or_say)) == 1


def test_two_sixes_bring_1d6_orcs_60_ft_off_who_come_30_ft_nearer_this_round():
    game = shrine(3)
    assert play(game, faces(6, 6, 1)).pending.expression == "1d6"
    status = play(game, faces(4))
    assert (status.threat, sizes(status), status.patrols[0].creature) == (3, [4], "orc")
    assert (status.patrols[0].feet, play(game, c.Turn()).patrols[0].feet) == (60, 30)


@pytest.mark.parametrize("sixes", [3, 4, 5])
def test_three_or_more_sixes_bring_two_patrols_and_no_threat(sixes):
    status = play(shrine(5), hits(sixes), faces(2), faces(5))
    assert (status.threat, sizes(status), status.pending) == (5, [2, 5], None)


def test_two_patrols_come_from_different_random_directions():
    directions = set()
    for seed in range(20):
        game = start("orc-shrine", threat=3, seed=seed)
        first, second = play(game, c.Threat(), hits(3), faces(1), faces(1)).patrols
        assert first.direction != second.direction
        directions.add(first.direction)
    assert directions == {"north", "east"}, "the entry's two exits"


def test_where_one_path_leads_to_the_party_they_come_as_one_group():
    assert sizes(play(shrine(3), c.SetPaths(1), hits(3), faces(2), faces(5))) == [7]


@pytest.mark.parametrize(("threat", "check", "orcs"), [(11, PASS, 2), (12, PASS, 5), (11, FAIL, 5)])
def test_from_threat_12_a_patrol_has_3_more_orcs(threat, check, orcs):
    assert sizes(play(shrine(threat), check, hits(2), faces(2))) == [orcs]


@pytest.mark.parametrize(("paths", "orcs"), [(4, [5, 8]), (1, [13])])
def test_each_of_two_patrols_has_the_3_more(paths, orcs):
    assert sizes(play(shrine(12), c.SetPaths(paths), PASS, hits(3), faces(2), faces(5))) == orcs


def test_ten_idle_minutes_bring_a_patrol_about_one_time_in_ten():
    runs = [play(start("orc-shrine", dice="auto", seed=seed), c.Continue(10)) for seed in range(300)]
    # The chance is 9.63%, so 28.9 are expected, give or take 5.1.
    assert 14 <= sum(bool(status.patrols) for status in runs) <= 44


def test_the_reference_party_fails_the_group_check_at_the_reference_rate():
    passing = [1.0]
    for roller in shrine(6).status().pending.rollers:
        miss = ((9 - roller.bonus) / 20) ** {"normal": 1, "advantage": 2}[roller.mode]
        passing = [same * miss + fewer * (1 - miss) for fewer, same in pairwise([0, *passing, 0])]
    assert passing[0] + passing[1] == pytest.approx(0.01494671875)
