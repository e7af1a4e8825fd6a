"""Occupants, treasure and tables."""

import pytest

from tenfoot import March
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import faces, happened, log_text, play, players_data, refusal, task, totals
from tests.rules.dungeons import BARROW, TABLES, barrow, go

LAIR = """
rooms:
  - {number: 1, exits: [{to: 2}]}
  - {number: 2, occupants: [{creature: ghoul, number: 3, stats: AC 12%s}]}
"""


def lair(more="", **options):
    return barrow(LAIR % more, **options)


def here(game):
    return [(patrol.creature, patrol.count, patrol.feet) for patrol in game.status().patrols]


def test_occupants_are_met_as_a_patrol_that_has_arrived():
    game = lair()
    status = play(game, go(2, then_threat=True))
    assert (here(game), status.patrols[0].stats, status.phase) == ([("ghoul", 3, 0)], "AC 12", "threat")
    assert game.player_status().patrols[0].text == "3 ghouls, here"
    assert "AC 12" not in players_data(game)


@pytest.mark.parametrize(("total", "room", "phase"), [(10, None, "replan"), (9, "2", "threat")])
def test_a_scout_may_stop_the_party_outside(total, room, phase):
    game = lair()
    status = play(game, go(2, scout=("Wren",)), totals(Wren=total))
    assert (status.room, status.phase, len(status.patrols)) == (room, phase, 1)
    assert (play(game, go(2, moves=1)).room, here(game)) == ("2", [("ghoul", 3, 0)])


@pytest.mark.parametrize("past", [[], [c.Talk(convinced=True)], [c.DismissPatrol()]])
def test_those_who_are_left_are_still_there(past):
    game = lair()
    play(game, go(2), *past, go(1))
    assert here(game) == []
    play(game, go(2))
    assert here(game) == [("ghoul", 3, 0)]
    assert game.status().patrols[0].calm == (past == [c.Talk(convinced=True)])


@pytest.mark.parametrize(("down", "keep", "left"), [(3, False, []), (1, True, [("ghoul", 2, 0)])])
def test_the_fallen_stay_fallen(down, keep, left):
    game = lair(dice="auto")
    play(game, go(2), c.FightStart(), c.FightRound(down=down), c.FightEnd(keep), go(1), c.Away(86400), go(2))
    assert here(game) == left


DEN = """
rooms:
  - {number: 1, exits: [{to: 2}]}
  - number: 2
    occupants: [2 goblins, {creature: captive, number: 1, attitude: friendly}, 3 wolves]
"""


def test_one_reaction_does_for_all_in_a_room_who_have_no_attitude():
    game = barrow(DEN + "tables: {reaction: {roll: 1d2, 1: {note: They attack.}, 2: {note: They beg.}}}")
    status = play(game, go(2), faces(2))
    assert status.pending is None
    assert [patrol.reaction for patrol in status.patrols] == ["They beg.", "", "They beg."]


@pytest.mark.parametrize("downs", [(3,), (2, 1), (1, 2)])
def test_a_fight_goes_on_with_the_next_kind_in_the_room(downs):
    game = barrow(DEN, dice="auto")
    play(game, go(2), c.FightStart())
    assert "5 left standing" in refusal(game, c.FightDown(6))
    play(game, *map(c.FightDown, downs), c.FightEnd(keep=True), go(1), go(2))
    assert here(game) == [("captive", 1, 0), ("wolf", 2, 0)]


def test_the_walk_back_into_a_room_is_told_before_who_is_there():
    game = lair()
    play(game, go(2), go(1), go(2))
    walk, met = log_text(game).splitlines()[-3:-1]
    assert (walk.startswith("The party goes 30 ft"), met) == (True, "3 ghouls are here.")


def test_sleepers_who_are_passed_in_one_move_stay_in_their_room():
    game = barrow("rooms: {1: {exits: [2]}, 2: {occupants: '2 guards, asleep', exits: [3]}, 3: Hall}")
    status = play(game, go(2), go(1), go(3))
    assert (status.room, here(game)) == ("3", [])


def test_those_talked_past_can_be_brought_back_to_the_table():
    game = lair()
    play(game, go(2), c.Talk(convinced=True), c.AddPatrol("ghoul"))
    assert here(game) == [("ghoul", 3, 0)]


def test_a_search_runs_on_beside_sleepers_but_not_beside_others():
    game = lair(", attitude: asleep", dice="auto")
    assert play(game, go(2), task("Odo", "search-room"), c.Continue()).seconds == 11 * 60
    game = lair()
    play(game, go(2), task("Odo", "search-room"))
    assert "is here" in refusal(game, c.Continue())


def test_an_encounter_belongs_to_the_group_that_is_met():
    game = lair()
    play(game, c.Split(("Odo",), "Alone"), c.Turn(groups={"Alone": March(to="2", moves=2)}))
    assert (game.status().patrols[0].group, game.player_status().patrols) == ("Alone", [])
    for command in (c.Hide(), c.Talk(), c.FightStart()):
        rollers = {roller.name for roller in play(game, command).pending.rollers}
        assert rollers - {"DM"} == {"Odo"}
        game.undo()


@pytest.mark.parametrize(("total", "found"), [(12, ["Silver ring", "A bundle"]), (11, ["A bundle"])])
def test_a_search_finds_what_has_no_dc_and_rolls_for_the_rest(total, found):
    game = barrow()
    play(game, go(2, moves=3))
    assert "search first" in refusal(game, c.Take())
    status = play(game, task("Odo", "search-room"), c.Continue(), totals(Odo=total), c.Take())
    assert ([loot.name for loot in status.haul], status.supplies["torches"]) == (found, 6 - 1 + 3)
    assert (status.threat, status.goals[0].done) == ((2 + 2, 2) if total == 12 else (2, 1))
    assert ("ring" in players_data(game).replace("Lift the ring", "")) == (total == 12)
    assert "search first" in refusal(game, c.Take())


def test_the_way_in_is_the_way_out_only_once_the_rest_is_done():
    game = barrow()
    assert play(game, go(2), go(1)).goals[0].done == 1
    assert play(game, go(2), c.SetTreasure("ring"), c.Take("silver"), go(1)).goals[0].complete


def test_a_chest_is_found_picked_and_opened_and_its_trap_comes_first():
    game = barrow()
    play(game, c.SetDoor("iron gate", locked=False), go(4), c.Take())
    assert game.player_status().haul == ["Idol"]
    play(game, task("Wren", "pick-lock"))
    assert happened(game, e.HazardChanged) == []
    play(game, c.SetTreasure("oak chest"))
    assert refusal(game, c.Take()) == "The oak chest is locked. Pick the lock or force it first."
    play(game, task("Wren", "pick-lock"))
    assert [(it.name, it.what) for it in happened(game, e.HazardChanged)] == [("Needle", "sprung")]
    assert "30 gp" not in players_data(game)
    play(game, task("Wren", "pick-lock"), totals(Wren=10), c.Take("chest"))
    assert game.player_status().haul == ["Idol", "30 gp"]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("name: False tomb", "name: Real tomb"),
        ("The slab is a decoy.", "Nothing."),
        ("name: Crawlway", "name: Shaft, say: Wind."),
        ("creature: ghoul, number: 2", "creature: wight, number: 1d4"),
        ("{name: Silver ring, dc: 12,", "{name: Crown, dc: 50}\n      - {name: Silver ring, dc: 12,"),
        ("name: Iron gate", "name: Vault door"),
        ("  - {number: 6, name: Spike Trap}", "  - {number: 6}\n  - {number: 7, exits: [{to: 6}]}"),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_what_they_have_not_seen_makes_no_difference_to_players(was, now, seed):
    assert was in BARROW
    seen = []
    for text in (BARROW, BARROW.replace(was, now)):
        game, told = barrow(text, dice="auto", seed=seed), []
        for command in (
            go(4),
            task("Odo", "listen"),
            go(2),
            task("all", "search-room"),
            c.Continue(),
            c.Take(),
        ):
            game.do(command)
            told.append(players_data(game))
        seen.append(told)
    assert seen[0] == seen[1]


def test_the_wandering_table_says_who_comes_and_their_reaction_is_rolled_once():
    game = barrow(TABLES)
    status = play(game, c.Threat(), faces(1), faces(2), c.Turn(), c.Turn(), faces(2))
    assert [(it.creature, it.count, it.feet, it.reaction) for it in status.patrols] == [
        ("rat", 4, 0, "They beg.")
    ]
    assert [it.text for it in happened(game, e.TableRolled)] == ["They beg.", "Only the wind."]
    assert not any(word in players_data(game) for word in ("beg", "wind"))


def test_the_dm_can_roll_any_table():
    game = barrow(TABLES, dice="auto")
    game.do(c.RollTable("odd smells"))
    assert "Odd smells: Tar." in log_text(game)
    assert "Did you mean “reaction”" in refusal(game, c.RollTable("reactoin"))


def test_release_returns_threat_to_its_start_when_a_step_brings_a_patrol():
    steps = "steps: [{pool: d6, by_count: {2+: {patrol: orcs}}}]\n"
    game = barrow(steps + "threat: {start: 1}\npatrols: {orcs: {creature: orc}}", threat=7)
    game.do(c.SetLever("release"))
    assert play(game, c.Turn(), c.Answer(hits=1)).threat == 7
    assert play(game, c.Turn(), c.Answer(hits=2)).threat == 1
