"""A party that splits, changes, and walks from one location to another."""

from tenfoot import Character, Do, Expedition, March, Party, load_location, load_party
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import (
    BRANN,
    bundled,
    happened,
    hits,
    modes,
    place,
    play,
    refusal,
    restart,
    sight,
    start,
    task,
)

SPLIT = c.Split(("Odo", "Isa"), "Rear")


def names(view):
    return [character.name for character in view.characters]


def test_a_split_party_has_one_clock_and_one_pool():
    game = start("orc-shrine")
    status = play(game, SPLIT, c.Turn(moves=1, groups={"Rear": March(moves=1)}), hits(0))
    assert (status.seconds, status.threat, len(happened(game, e.PileRolled))) == (60, 0, 1)


def test_each_group_has_its_own_position_light_and_pace():
    status = play(
        start(), c.Light("Brann"), SPLIT, c.Turn(moves=2, groups={"rear": March(moves=1, to="Well")})
    )
    assert [(group.feet, group.pace, group.place) for group in status.groups] == [
        (50, "cautious", ""),
        (30, "hurried", "well"),
    ]
    assert sight(status) == {"Wren": "bright", "Brann": "bright", "Odo": "dark", "Isa": "dark"}


def test_one_group_can_search_while_the_other_walks_on():
    status = play(start(dice="auto"), SPLIT, c.Turn(moves=1, do=(Do("Odo", "search-room"),)), c.Continue())
    assert (status.seconds, [group.feet for group in status.groups]) == (600, [250, 0])


def test_haste_is_charged_once_for_the_most_moves_and_the_most_actions():
    orders = (Do("Wren", "listen"),) * 3 + (Do("Odo", "listen"),) * 2
    assert play(start(), SPLIT, c.Turn(moves=2, groups={"Rear": March(moves=4)}, do=orders)).threat == 3 + 2


def test_both_groups_make_the_group_check_unless_the_dm_leaves_someone_out():
    game = start("orc-shrine", threat=6)
    play(game, SPLIT, c.LeaveOut("Isa"), c.Threat())
    assert set(modes(game)) == {"Wren", "Brann", "Odo"}


def test_groups_that_rejoin_share_their_light_again():
    status = play(start(), c.Light("Odo"), SPLIT, c.Rejoin())
    assert (len(status.groups), set(sight(status).values())) == (1, {"bright"})


def test_someone_who_joins_or_is_edited_counts_from_then_on():
    game = start(characters=[BRANN])
    assert play(game, c.Join(Character("Tam", speed=20)), c.Turn(moves=1)).last_turn.feet == 20
    assert (
        play(game, c.EditCharacter("tam", Character("Tam", speed=40)), c.Turn(moves=1)).last_turn.feet == 30
    )
    assert "brann" in refusal(game, c.Join(Character("brann"))).lower()


def test_a_new_name_keeps_the_characters_light_task_and_dice():
    game = start(dice="auto")
    play(game, c.Light("Odo"), c.SetDice("table", "Odo"), task("Odo", "search-room"))
    status = play(game, c.EditCharacter("Odo", Character("Otto")))
    assert (status.lights[0].holder, status.jobs[0].who, status.characters[2].real_dice) == (
        "Otto",
        ["Otto"],
        True,
    )


def test_a_character_who_left_is_back_after_a_restart_and_an_undo(tmp_path):
    game = start(path=tmp_path / "game")
    assert names(play(game, c.Light("Odo"), c.Leave("Odo"))) == ["Wren", "Brann", "Isa"]
    with restart(game) as game:
        status = play(game, c.Undo())
    assert (names(status), status.lights[0].holder) == (["Wren", "Brann", "Odo", "Isa"], "Odo")


def test_the_last_character_cannot_leave():
    assert refusal(start(characters=[BRANN]), c.Leave("Brann"))


def test_lights_timers_and_the_clock_come_along_to_another_location():
    game = start()
    status = play(
        game, c.Light("Odo"), c.Timer("Bless", 600), c.Turn(), c.Enter(place(name="Crypt")), c.Turn()
    )
    assert (status.location, status.seconds) == ("Crypt", 120)
    assert (status.lights[0].seconds_left, status.timers[0].seconds_left) == (3480, 480)


def test_each_location_keeps_its_threat_and_patrols_for_the_partys_return():
    game = start(threat=7)
    crypt = place("threat: {start: 2}", "Crypt")
    status = play(game, c.AddPatrol("rat", "2", 90), c.Enter(crypt), c.Turn(moves=2))
    assert (status.threat, status.patrols) == (3, [])
    status = play(game, c.Enter("test halls"))
    assert (status.threat, status.patrols[0].feet) == (7, 90)
    assert play(game, c.Enter(crypt)).threat == 3


def test_the_log_keeps_each_locations_own_words():
    game = start()
    play(game, c.Turn(moves=1), c.Turn(moves=1))
    before = game.log()
    game.do(c.Enter(bundled("overland-trek")))
    assert game.log()[: len(before)] == before


def test_a_dropped_light_stays_with_a_group_that_the_others_join():
    game = start()
    play(game, SPLIT, c.Light("Odo"), c.TendLight("drop", "Odo"), c.Split(("Wren", "Brann"), "Rear"))
    assert set(sight(game.status()).values()) == {"bright"}


def test_editing_a_location_in_play_keeps_its_threat_and_updates_its_goals():
    game = start(place("goals: [{name: Escape, steps: [Run]}]"), threat=4)
    status = play(game, c.Revise(place("goals: [{name: Escape, steps: [Run, Climb, Ride]}]")))
    assert (status.threat, status.goals[0].of) == (4, 3)


def test_an_edited_party_is_applied_as_one_step_and_drops_nobody():
    game = Expedition.new(load_location("orc-shrine"), load_party("sample"))
    game.do(c.ReviseParty(Party((Character("Ulf"), Character("odo", speed=20)))))
    status = game.status()
    assert [each.name for each in status.characters] == ["Ulf", "odo", "Wren", "Brann", "Isa"]
    assert (status.groups[0].move_feet, status.supplies["torches"]) == (20, 6)
    game.undo()
    assert [each.name for each in game.status().characters] == ["Wren", "Brann", "Odo", "Isa"]
