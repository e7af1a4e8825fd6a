"""Forty minutes by the shrine's rules, on real dice. Each figure is worked out from the rules."""

from tenfoot import Do, Meeting
from tenfoot import commands as c
from tests.playing import faces, hits, log_text, play, restart, start, task, totals
from tests.rules.unkeyed import SHRINE

QUIET, ONE_SIX = hits(0), hits(1)
SNEAKED = totals(Wren=19, Brann=12, Odo=6, Isa=14)
CLATTERED = totals(Wren=15, Brann=4, Odo=8, Isa=9)


def clock_and_threat(status):
    assert status.pending is None
    return f"{status.seconds // 60}:{status.seconds % 60:02}", status.threat


def test_the_party_takes_the_gem_in_forty_minutes(tmp_path):
    game = start(SHRINE, path=tmp_path / "shrine.tenfoot")

    def after(*commands):
        return clock_and_threat(play(game, *commands))

    # They creep in by torchlight, with Wren ahead and Odo on watch.
    creep = c.Turn(gait="free", scout=("Wren",), watch=("Odo",))
    assert after(c.Light("Brann"), creep, QUIET, c.Continue(4), QUIET, ONE_SIX, QUIET, QUIET) == ("5:00", 1)
    assert game.status().feet_moved == 125

    # Wren spots the pit, and the party stops there for the rest of the minute. She jams it in the next.
    hall = c.Turn(moves=1, scout=("Wren",), meet=(Meeting("Covered pit"),), to="Entry hall")
    assert after(hall, QUIET, totals(Wren=14), c.Turn()) == ("6:00", 1)
    assert after(task("Wren", "disable-trap"), QUIET, totals(Wren=17)) == ("7:00", 1)

    # Two moves to the guardroom cost 1. Listening and then forcing its door costs 1 more.
    assert after(c.Turn(gait="cautious", to="Guardroom"), QUIET) == ("8:00", 2)
    door = c.Turn(do=(Do("Brann", "listen"), Do("Brann", "force-door")))
    assert after(door, QUIET, totals(Brann=16)) == ("9:00", 3)

    # Six minutes into the search, two sixes bring four orcs. They take two minutes to arrive.
    assert after(task("all", "search-room"), QUIET, c.Continue(), *[QUIET] * 5, hits(2), faces(4)) == (
        "15:00",
        3,
    )
    assert game.player_status().patrols == []
    assert after(c.Timer("Bless", 180), c.Continue(), QUIET) == ("17:00", 3)
    assert game.player_status().patrols[0].count == 4

    # The lie fails. Three noisy rounds and seven quiet ones later, half are down and the rest have fled.
    play(
        game, c.Talk(who="Odo"), totals(Odo=9), c.FightStart(), totals(Wren=18, Brann=9, Odo=4, Isa=12, DM=11)
    )
    noisy, hushed = c.FightRound(), c.FightRound(quiet=True)
    assert after(noisy, c.FightRound(down=1), noisy, *[hushed] * 6, c.FightDown(), hushed) == ("18:00", 6)
    status = play(game, c.FightEnd())
    assert (status.patrols, status.timers, status.help_from) == ([], [], "orcs")

    # The laptop is closed for the week. At threat 6, each minute now opens with Stealth.
    game = restart(game)
    assert after(c.Continue(), SNEAKED, QUIET, CLATTERED, QUIET, c.Answer(auto=True)) == ("20:00", 7)
    assert after(c.Turn(moves=1, to="Shrine"), SNEAKED, ONE_SIX, c.ChangeGoal()) == ("21:00", 8)

    # The gate takes two tries. Odo's careful check finds the needle and the bolt-hole.
    unheard = SNEAKED, QUIET
    assert after(task("Wren", "pick-lock"), *unheard, totals(Wren=11)) == ("22:00", 8)
    assert after(task("Wren", "pick-lock"), *unheard, totals(Wren=22)) == ("23:00", 8)
    check = task("Odo", "check-for-traps"), *unheard, c.Continue(), *unheard * 9
    assert after(*check, totals(Odo=18)) == ("33:00", 8)
    assert after(task("Wren", "wreck-trap"), *unheard, totals(Wren=15), c.ChangeGoal()) == ("34:00", 8)

    # They walk for five minutes, then dash the last 125 ft. Five moves cost 4.
    assert after(c.Turn(moves=1), *unheard, c.Continue(4), *unheard * 4) == ("39:00", 8)
    assert after(c.Turn(moves=5), *unheard, c.ChangeGoal()) == ("40:00", 12)

    with game:
        status, recap = game.status(), log_text(game, player=True)
    assert (status.feet_moved, status.lights[0].seconds_left, status.goals[0].complete) == (
        475,
        20 * 60,
        True,
    )
    assert [hazard.status for hazard in status.hazards] == ["jammed", "open", "open", "wrecked", "set"]
    assert ("reliquary" in recap, "bolt-hole" in recap) == (True, True)
