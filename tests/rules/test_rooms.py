"""Going from room to room with no map. The party's slowest speed is 25."""

import pytest

from tenfoot import Do, Hazard, March
from tenfoot import commands as c
from tenfoot import events as e
from tests.playing import happened, log_text, place, play, players_data, refusal, start, task, totals
from tests.rules.dungeons import BARROW, barrow, go


def test_the_party_starts_in_the_first_room_and_sees_it_once_there_is_light():
    game = barrow(torch=False)
    assert (game.status().room, game.player_status().rooms) == ("1", [])
    assert "Roots" not in players_data(game)
    game.do(c.Light("Odo"))
    assert [(room.known_as, room.say) for room in game.player_status().rooms] == [
        ("A low chamber", "Roots hang through the roof.")
    ]
    assert not any(secret in players_data(game) for secret in ("False tomb", "decoy", "room-1"))


def test_the_dm_can_show_a_room_that_nobody_sees():
    game = barrow(torch=False)
    game.do(c.ShowRoom("hall"))
    assert [(room.say, room.groups) for room in game.player_status().rooms] == [
        ("Benches line the walls.", [])
    ]


@pytest.mark.parametrize("name", ["2", "hall", "Room 2", "2 Hall", "the Hall"])
def test_a_long_way_is_a_standing_order(name):
    game = barrow()
    status = play(game, c.Turn(to=name))
    assert (status.room, status.feet_moved, status.threat) == (None, 25, 0)
    assert status.groups[0].whereabouts == "Between 1 False tomb and 2 Hall, 35 ft to go"
    status = play(game, c.Continue())
    assert (status.room, status.feet_moved, status.seconds, status.orders.to) == ("2", 60, 180, "")


def test_haste_is_paid_only_for_the_moves_that_it_takes():
    assert play(barrow(), go(2, moves=10)).threat == 2


def test_the_preview_knows_that_a_new_room_ends_the_move():
    cost = barrow().preview(go(6, moves=10))
    assert (cost.legs[0].feet, cost.threat) == (60, 2)


def test_they_can_turn_back_partway():
    status = play(barrow(), c.Turn(to="2"), go(1))
    assert (status.room, status.feet_moved) == ("1", 50)


def test_a_new_room_ends_the_move_and_a_known_one_does_not():
    game = barrow(
        BARROW.replace("occupants", "note").replace(
            '[{creature: ghoul, number: 2, stats: "AC 12, 22 hp"}]', "x"
        )
    )
    assert (play(game, go(5)).room, game.status().orders.to) == ("2", "5")
    assert (play(game, c.Continue()).room, game.status().feet_moved) == ("5", 90)
    assert play(game, go(3), go(1)).room == "1"
    assert game.status().feet_moved == 90 + 10 + 100


def test_a_secret_door_is_no_way_until_a_search_finds_it():
    game = barrow(BARROW.replace(", exits: [{to: 5, feet: 10}]", ""))
    assert "knows of no way to 3 Crawlway" in refusal(game, go(3))
    play(game, task("Odo", "search-room"), c.Continue(), totals(Odo=14))
    assert play(game, go(3)).room == "3"


def test_they_keep_to_the_way_that_they_know():
    first = "{number: 1, exits: [{to: 2, feet: 100}, {to: 3, feet: 10}]}"
    game = barrow(f"rooms: [{first}, {{number: 2, exits: [{{to: 3, feet: 10}}]}}, {{number: 3}}]")
    assert play(game, go(2)).feet_moved == 100


def test_a_lock_stops_them_until_it_is_picked():
    game = barrow()
    assert (play(game, go(4)).room, game.status().feet_moved) == ("1", 0)
    assert "barred by the lock." in log_text(game, player=True)
    assert play(game, go(4, do=(Do("Wren", "pick-lock"),)), totals(Wren=12)).room == "4"
    assert game.room().exits[0].door_is == ["open"]


def test_a_lock_on_the_way_can_be_picked_at_the_first_try():
    assert play(barrow(), go(4, do=(Do("Wren", "pick-lock"),)), totals(Wren=12)).room == "4"


def test_a_one_way_exit_has_no_way_back():
    game = barrow("rooms: [{number: 1, exits: [{to: 2, one_way: true}]}, {number: 2}]")
    play(game, go(2))
    assert "No exit leads to Room 1" in refusal(game, go(1))


@pytest.mark.parametrize(
    ("far", "feet"), [({}, 30), ({"feet": 120}, 120), ({"distance": 70, "moves": 4}, 70)]
)
def test_a_key_with_no_exits_plays(far, feet):
    game = barrow("rooms: [{number: 1}, {number: 2}, {number: 12a}]")
    status = play(game, c.Turn(to="12A", **(far or {"moves": 2})))
    assert (status.room, status.feet_moved) == ("12a", feet)


def test_an_unknown_or_doubled_name_is_refused():
    assert "Did you mean “Crawlway”" in refusal(barrow(), go("crawlwya"))
    game = barrow("rooms: [{number: 1}, {number: 2, name: Cell}, {number: 3, name: Cell}]")
    assert "Give its number: 2, 3" in refusal(game, go("cell"))


@pytest.mark.parametrize(("total", "status"), [(12, "set"), (11, "sprung")])
def test_a_rooms_trap_is_met_on_coming_in(total, status):
    game = barrow("rooms: [{number: 1, exits: [{to: 2}]}, {number: 2}]\nhazards: {Pit: {where: 2, dc: 12}}")
    play(game, go(2), totals(Wren=total))
    assert [(trap.status, trap.known) for trap in game.room().hazards] == [(status, True)]


def test_a_trap_made_up_in_their_room_is_met_as_they_cross_it():
    game = barrow()
    play(game, c.AddHazard(Hazard("Tripwire", dc=10, where="here")), go(2), totals(Wren=2))
    assert (game.status().room, happened(game, e.HazardChanged)[-1].what) == ("1", "sprung")


def test_a_trap_in_a_passage_is_met_halfway_from_either_end():
    game = barrow("rooms: [{number: 1}, {number: 2, exits: [{to: 1, feet: 40, trap: {name: Pit, dc: 9}}]}]")
    assert play(game, go(2), totals(Wren=9)).feet_moved == 20
    play(game, task("Wren", "disable-trap"), totals(Wren=9))
    assert happened(game, e.HazardChanged)[-1].what == "jammed"


def test_a_room_has_its_own_light():
    game = barrow(torch=False)
    status = play(game, c.PlaceGroup("vault"))
    assert {character.light for character in status.characters} == {"dim"}
    assert {character.light for character in play(game, c.PlaceGroup("1")).characters} == {"dark"}


def test_a_dropped_torch_lights_its_room_when_they_come_back():
    game = barrow()
    assert play(game, c.TendLight("drop", "Brann"), go(2)).characters[0].light == "dark"
    assert play(game, go(1)).characters[0].light == "bright"


@pytest.mark.parametrize(("who", "minutes"), [("Wren", 20), ("all", 5)])
def test_a_search_covers_the_rooms_size(who, minutes):
    game = barrow(dice="auto")
    before = play(game, go(2)).seconds
    assert play(game, task(who, "search-room"), c.Continue()).seconds - before == minutes * 60
    assert game.room().searched and not game.room("1").searched


def test_a_search_belongs_to_its_room():
    game = barrow(dice="auto")
    play(game, task("Wren", "search-room"), c.Continue(7), go(2))
    assert play(game, task("Wren", "search-room")).jobs[-1].seconds_left == 19 * 60
    status = play(game, go(1), task("Odo", "search-room"))
    assert [job.seconds_left for job in status.jobs if job.active] == [60]
    assert "too far from “2 Hall”" in refusal(game, task("Wren", "search-room", "hall"))


@pytest.mark.parametrize("text", ["", BARROW])
def test_a_search_is_not_carried_200_ft_with_no_destination(text):
    game = barrow(text, dice="auto")
    play(game, task("Wren", "search-room"), c.Continue(7), c.Turn(feet=200), task("Wren", "search-room"))
    assert [job.seconds_left for job in game.status().jobs] == [9 * 60]


def test_a_patrol_comes_by_an_exit_and_a_dead_end_has_one():
    text = "steps: [{patrol: rats, groups: 2}]\npatrols: {rats: {creature: rat, number: 3}}\n"
    rooms = (
        "rooms: [{number: 1, exits: [{to: 2, direction: east}]}, {number: 2, exits: [{to: 3}]}, {number: 3}]"
    )
    game = barrow(text + rooms)
    assert [(it.count, it.text) for it in play(game, c.Threat()).patrols] == [
        (6, "6 rats, 60 ft, east, by Room 2")
    ]
    game = barrow(text + rooms)
    assert [it.count for it in play(game, c.PlaceGroup("2"), c.Threat()).patrols] == [3, 3]


def test_a_patrol_passes_a_stuck_door_only_where_there_is_no_other_way():
    text = "steps: [{patrol: rats, groups: 2}]\npatrols: {rats: {creature: rat, number: 3}}\n"
    text += "rooms: [{number: 1, exits: [{to: 2, door: stuck}, {to: 3}]}, {number: 2}, {number: 3}]"
    for room, way in (("1", "by Room 3"), ("2", "by Room 1")):
        (patrol,) = play(barrow(text), c.PlaceGroup(room), c.Threat()).patrols
        assert patrol.count == 6 and patrol.text.endswith(way)


def test_nobody_walks_through_a_patrol_in_the_passage():
    game = barrow()
    status = play(game, c.AddPatrol("rat", "3", 40, "north"), c.ChangePatrol(held=True), go(2))
    assert (status.room, status.feet_moved, status.patrols[0].feet) == (None, 40, 0)


def test_groups_rejoin_by_walking():
    game = barrow()
    play(game, c.Split(("Odo",), "Rear"), go(2))
    status = play(game, c.Turn(groups={"Rear": March(to="Wren")}))
    assert [group.place for group in status.groups] == ["room-2", ""]
    status = play(game, c.Continue())
    assert ([group.name for group in status.groups], status.room) == (["Party"], "2")
    assert "override" not in log_text(game)


def test_a_group_can_be_met_partway_along_a_passage():
    game = barrow()
    play(game, c.Split(("Odo",), "Rear"), c.Turn(to="2"), c.Turn(groups={"Rear": March(to="Party", moves=1)}))
    assert [group.whereabouts for group in game.status().groups] == [
        "Between 1 False tomb and 2 Hall, 35 ft to go"
    ]


def test_rejoining_at_once_says_that_it_is_an_override():
    game = barrow()
    play(game, c.Split(("Odo",)), go(2), c.Rejoin())
    assert "They were 60 ft apart, so this is the DM’s override." in log_text(game)


def test_a_room_can_be_written_in():
    game = barrow()
    game.do(c.WriteRoom("hall", name="Mead hall", known_as="A long hall"))
    play(game, go("mead hall"))
    assert "to a long hall" in log_text(game, player=True)


def test_a_location_with_no_rooms_has_none():
    game = start(place())
    assert (game.status().room, game.rooms()) == (None, [])
    assert "no rooms" in refusal(game, c.ShowRoom())


OAK_DOORS = """
rooms:
  1: {exits: [{to: 2, door: shut, name: Oak door}]}
  2: {exits: [{to: 1, door: shut, name: Oak door}, 3]}
  3: {exits: [{to: 4, door: locked, name: Oak door, dc: 10}]}
  4: {exits: [{to: 5, door: locked, name: Oak door, dc: 20}]}
  5: Vault
"""


def test_doors_that_share_a_name_keep_their_own_locks():
    game = barrow(OAK_DOORS)
    assert play(game, go(2), go(3), go(4)).room == "3"
    assert play(game, task("Wren", "pick-lock", "oak door"), totals(Wren=10), go(4), go(5)).room == "4"
    assert play(game, task("Wren", "pick-lock"), totals(Wren=10), go(5)).room == "4"


def test_a_door_stays_open_when_an_edit_gives_another_its_name():
    one = "rooms: {1: {exits: [{to: 2, door: locked, name: Oak door}]}, 2: {exits: [%s]}, 3: Vault}"
    game = barrow(one % "3")
    play(game, go(2), task("Wren", "pick-lock"), totals(Wren=30), go(2))
    play(game, c.Revise(place(one % "{to: 3, door: locked, name: Oak door}", "The Barrow")))
    assert (play(game, go(3)).room, play(game, go(1)).room) == ("2", "1")


def test_a_try_at_a_trap_by_its_name_means_the_one_in_this_room():
    game = barrow("rooms: {1: {traps: [Pit], exits: [2]}, 2: {traps: [Pit]}}")
    play(game, task("Wren", "disable-trap", "pit"), totals(Wren=30))
    assert [state.status for state in game.game.site.hazards.values()] == ["jammed"]
    assert [it.status for it in game.status().rooms[0].hazards] == ["jammed"]
