"""Linked levels, days, time in town, and edits to a dungeon in play."""

from itertools import groupby

import pytest
from msgspec.structs import replace

from tenfoot import Do, March, staging
from tenfoot import commands as c
from tenfoot.model.contents import Exit, Room
from tenfoot.model.levels import Levels
from tenfoot.rules.play import Play
from tenfoot.views.play.screen import play_view
from tests.playing import bundled, log_text, place, play, refusal, restart, start, task, totals
from tests.rules.dungeons import BARROW, barrow, go, two_levels
from tests.rules.test_random_play import RandomPlayer, try_one

DAY = 86400


def crypt(path=None, **levels):
    game = start(two_levels(**levels), path=path, dice="auto")
    game.do(c.Light("Brann"))
    return game


def test_stairs_lead_to_their_far_end_and_back_although_one_level_lists_them(tmp_path):
    game = restart(crypt(tmp_path / "game.tenfoot"))
    status = play(game, go("the crypt"), c.Continue())
    assert (status.location, status.room, status.feet_moved) == ("The Crypt", "2", 100)
    assert (status.clock.round_name, status.goals[0].name) == ("Minute 1", "Rob the barrow")
    status = play(game, go(1), go("barrow"))
    assert (status.location, status.room, status.clock.round_name) == ("The Barrow", "2", "Minute 3")
    game.undo()
    assert (game.status().location, game.status().room) == ("The Crypt", "1")


@pytest.mark.parametrize("name", ["landing", "The Landing"])
def test_the_room_at_the_far_end_of_stairs_can_be_named(name):
    game = crypt()
    status = play(game, go(name), c.Continue())
    assert (status.location, status.room) == ("The Crypt", "2")


def test_stairs_are_one_way_out_whatever_they_were_called():
    game = crypt(stairs_from=1)
    play(game, go("landing", moves=1))
    ways = play_view(game.game, game.status(), *staging.draft(game), []).ways
    assert [way.act.on for way in ways if "Crypt" in way.act.label] == [True]


def test_a_room_deeper_in_the_next_level_names_that_level():
    assert refusal(crypt(), go("well")) == "1 Well is on another level. Go to The Crypt first."


def test_a_walk_on_this_level_decodes_no_other():
    played = crypt()
    play(played, c.Split(("Odo",)))
    game = played.game
    others = dict.fromkeys(game.setting.locations, lambda: pytest.fail("A level was decoded."))
    for load in others.values():
        load.name = lambda: "The Crypt"
    levels = Levels(others | {game.state.here: lambda: game.location})
    ground = Play(replace(game.setting, locations=levels), game.state).ground
    assert all(ground.route("Party", March(to=to)) for to in ("2", "crypt", "Odo"))


def test_a_run_that_ends_on_a_known_level_does_not_step_back_a_minute():
    game = crypt()
    play(game, go("the crypt"), c.Continue(), c.Turn(to="barrow", moves=1), c.Continue())
    assert game.status().location == "The Barrow"
    for _, lines in groupby(game.events(), lambda entry: entry.site):
        rounds = [entry.round for entry in lines]
        assert rounds == sorted(rounds)


def test_a_reroll_can_stop_them_short_of_the_level_that_they_first_reached():
    wandering = "steps: [{pool: d6, min_dice: 3, per_hit: {roll: 1d6, 1-6: {patrol: rats}}}]\n"
    wandering += "patrols: {rats: {creature: rat}}\n"
    games = (start(two_levels(wandering + BARROW), dice="auto", seed=seed) for seed in range(100))
    game = next(it for it in games if reaches_the_crypt(it))
    stopped = next(status for _ in range(50) if (status := play(game, c.Reroll())).location == "The Barrow")
    assert (stopped.undo, stopped.visited) == ("the reroll", [])


def reaches_the_crypt(game):
    is_quiet = not play(game, c.Light("Brann"), go("the crypt")).patrols
    return is_quiet and play(game, c.Continue()).location == "The Crypt"


def test_stairs_take_the_whole_party_and_say_so():
    game = crypt()
    status = play(game, c.Split(("Odo",)), go(2), go("crypt"))
    assert [group.place for group in status.groups] == ["room-2", "room-2"]
    assert "Group 2: brought 60 ft at once" in log_text(game)


def test_whoever_is_at_the_foot_of_the_stairs_is_met_even_with_real_dice():
    lower = place("rooms: [{number: 2, occupants: [{creature: rat, number: 1d4}]}]", "The Crypt")
    game = start(replace(two_levels(stairs_from=1), linked={lower.key: lower}))
    assert play(game, go("crypt")).pending.expression == "1d4"
    status = play(game, c.Answer(faces=(3,)))
    assert (status.location, status.patrols[0].count) == ("The Crypt", 3)


@pytest.mark.parametrize(("shared", "below", "above"), [("threat: {shared: barrow}\n", 5, 7), ("", 0, 5)])
def test_levels_with_one_word_share_a_pool(shared, below, above):
    game = crypt(upper_text=shared + BARROW, lower_text=shared, stairs_from=1)
    assert play(game, c.SetThreat(4), go("crypt")).threat == below
    assert play(game, c.SetThreat(6), go("barrow")).threat == above


def test_players_are_not_told_that_a_shared_pool_climbs_as_they_take_the_stairs():
    shared = "threat: {shared: barrow, show: named}\n"
    game = crypt(upper_text=shared + BARROW, lower_text=shared, stairs_from=1)
    play(game, c.SetThreat(4), go("crypt"))
    below = game.player_status().story[-1]
    assert [paragraph.text for paragraph in below.paragraphs] == ["They enter The Crypt."]


def test_each_level_keeps_its_positions_and_paused_searches():
    game = barrow(dice="auto")
    play(game, c.Split(("Odo",), "Rear"), go(2), task("Wren", "search-room"), c.Enter(place(name="Town")))
    assert (game.status().jobs, game.status().goals) == ([], [])
    status = play(game, c.Enter("the barrow"))
    assert [(group.place, group.feet) for group in status.groups] == [("room-2", 60), ("room-1", 0)]
    assert [(job.active, job.seconds_left) for job in status.jobs] == [(False, 19 * 60)]


def test_a_missing_level_is_refused():
    game = start()
    location = replace(place(name="Tower"), rooms=(Room("1", exits=(Exit("1", location="roof"),)),))
    assert "“roof”, which is missing" in refusal(game, c.Enter(location))


def test_two_files_of_one_name_are_two_locations_and_walking_back_applies_an_edit():
    def file(key, text):
        return replace(place(text, "Crypt"), file_key=key)

    game = start(file("a@1", "secret: First"))
    assert play(game, c.SetThreat(3), c.Enter(file("b@2", "secret: Second"))).secret == "Second"
    status = play(game, c.Enter(file("a@1", "secret: Edited")))
    assert (status.secret, status.threat) == ("Edited", 3)
    assert "More than one" in refusal(game, c.Enter("crypt"))


def test_each_line_keeps_the_name_of_its_round():
    game = start(place("round: 1 hour\nwords: {round: hour}", "Road"))
    status = play(game, c.Turn(), c.Turn(), c.Enter(place()), c.Turn(), c.Skip(3 * DAY), c.Turn())
    assert (status.clock.round_name, status.day) == ("Minute 3", 4)
    names = [(line.round_name, line.day) for line in game.log() if "stays put" in line.text]
    assert names == [("Hour 1", 1), ("Hour 2", 1), ("Minute 1", 1), ("Minute 2", 4)]


def test_the_day_turns_at_midnight_and_outlasts_a_change_of_the_clock():
    game = start(place("starts_at: 11:59 pm"))
    assert (game.status().day, play(game, c.Turn()).day, play(game, c.SetTime(9 * 3600)).day) == (1, 2, 2)


@pytest.mark.parametrize(("house", "threat"), [({}, 0), ({"away_keeps_threat": True}, 9)])
def test_time_away(house, threat):
    game = barrow(rules=house)
    play(game, go(2), c.SetTreasure("ring"), c.Take(), c.SetThreat(9), c.Timer("Bless", 9 * DAY))
    status = play(game, c.AddPatrol("rat", "2"), c.Split(("Odo",)), c.Away(2 * DAY))
    assert (status.day, status.room, status.threat, status.patrols, status.timers) == (3, "1", threat, [], [])
    assert [(light.lit, light.seconds_left) for light in status.lights] == [(False, 59 * 60)]
    assert (len(status.groups), status.haul[0].name, game.room("2").treasure[0].state) == (
        1,
        "Silver ring",
        "taken",
    )
    assert (status.supplies["torches"], status.restock["torches"]) == (5, 6)
    status = play(game, c.Restock())
    assert (status.supplies["torches"], status.restock) == (6, None)


def test_time_away_calms_every_level():
    game = crypt(stairs_from=1)
    assert play(game, c.SetThreat(8), go("crypt"), c.Away(DAY), c.Enter("the barrow")).threat == 0


def test_a_new_name_keeps_what_was_found_and_done():
    game = barrow()
    play(
        game,
        go(4, do=(Do("Wren", "pick-lock"),)),
        totals(Wren=20),
        c.Take(),
        c.SetHazard("pit", "wrecked"),
        c.ChangeGoal(),
    )
    edited = BARROW
    for was, now in (
        ("Pit:", "Deep hole:"),
        ("Rob the barrow", "Loot it"),
        ("Iron gate", "Grille"),
        ("Idol", "Statuette"),
        ("Vault", "Treasury"),
    ):
        edited = edited.replace(was, now)
    status = play(game, c.Revise(place(edited, "The Barrow")))
    assert [(goal.name, goal.done) for goal in status.goals] == [("Loot it", 1)]
    assert [(it.name, it.status) for it in game.room("6").hazards] == [("Deep hole", "wrecked")]
    assert (status.rooms[0].name, status.rooms[0].treasure[0].state) == ("Treasury", "taken")
    assert play(game, go(1), go(4)).room == "4"


RESTOCKED = """
goals: [{name: %s, steps: [%s]}]
rooms:
  - {number: 1, treasure: [{plain_sight: true, %s}], exits: [{to: 2}]}
  - {number: 2, occupants: [{number: 2, %s}]}
"""


@pytest.mark.parametrize(
    ("edit", "is_new"),
    [
        (("Free the monk", "Find him", "name: Potion, note: Heals", "creature: orc, stats: AC 13"), True),
        (
            ("Rob the tomb", "Get in", "name: Gold idol, note: 80 gp", "creature: old ghoul, stats: AC 9"),
            False,
        ),
        (("Loot it", "Lift it", "name: Statuette, note: 50 gp", "creature: ghast, stats: AC 12"), False),
    ],
)
def test_a_room_that_is_restocked_is_not_found_already_dead_and_looted(edit, is_new):
    game = barrow(
        RESTOCKED % ("Rob the barrow", "Lift it", "name: Idol, note: 50 gp", "creature: ghoul, stats: AC 12"),
        dice="auto",
    )
    play(game, c.Take(), c.ChangeGoal(), go(2), c.FightStart(), c.FightDown(2), c.FightEnd(), go(1))
    status = play(game, c.Revise(place(RESTOCKED % edit, "The Barrow")))
    assert (status.goals[-1].name, status.goals[-1].done) == (edit[0], 0 if is_new else 1)
    assert (status.rooms[0].treasure[0].state != "taken") == is_new
    assert bool(play(game, go(2)).patrols) == is_new


def test_a_group_whose_room_is_taken_out_goes_to_the_first():
    game = barrow()
    play(game, c.Split(("Odo",), "Rear"), c.Turn(to="2", moves=3, groups={"Rear": March(to="2")}))
    status = play(game, c.Revise(place("rooms: [{number: 9}]", "The Barrow")))
    assert [group.place for group in status.groups] == ["room-9", "room-9"]


def test_an_edit_to_the_lower_level_alone_keeps_its_way_up():
    game = crypt(stairs_from=1)
    play(game, go("crypt"), c.Revise(place("rooms: [{number: 2, name: Foot}]", "The Crypt")))
    assert play(game, go("barrow")).location == "The Barrow"


@pytest.mark.parametrize("seed", range(6))
def test_random_play_in_a_dungeon_is_only_ever_refused(seed, tmp_path):
    location = replace(two_levels(), steps=bundled("orc-shrine").steps, patrols=bundled("orc-shrine").patrols)
    game = start(location, path=tmp_path / "game.tenfoot", dice=("auto", "table")[seed % 2], seed=seed)
    player = RandomPlayer(f"barrow {seed}")
    for _ in range(250):
        try_one(game, player)
        rooms = {room.key for room in game.rooms()}
        assert not rooms or all(it.place in rooms or it.way for it in game.game.state.groups.values())


def test_an_edit_that_removes_a_room_ends_the_search_of_it():
    game = barrow("rooms: {1: {exits: [2]}, 2: Hall}")
    play(game, go(2), task("Odo", "search-room"))
    status = play(game, c.Revise(place("rooms: {1: Porch}", "The Barrow")))
    assert (status.room, game.game.state.jobs) == ("1", [])


def test_they_make_for_other_stairs_once_the_nearest_are_found_locked():
    lower = place("rooms: [{number: 1}, {number: 2}]", "The Crypt")
    upper = place("rooms: {1: {exits: [2]}, 2: Hall}")
    down = (Exit("1", location=lower.key, door="locked"), Exit("2", location=lower.key))
    rooms = tuple(
        replace(room, exits=(*room.exits, way)) for room, way in zip(upper.rooms, down, strict=True)
    )
    game = start(replace(upper, rooms=rooms, linked={lower.key: lower}))
    status = play(game, go("crypt"), go("crypt"), go("crypt"))
    assert (status.location, status.room) == ("The Crypt", "2")
