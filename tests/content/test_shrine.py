"""The bundled shrine: its key agrees with its map, and both ways lead to the gem."""

from itertools import pairwise
from math import atan2, cos

import pytest

from tenfoot import commands as c
from tenfoot.files.maps import load_map, read_map
from tenfoot.model.layout import Layout
from tenfoot.sight.paths import find_path
from tenfoot.sight.scene import Scene
from tests.content.delving import delve, go, search_until, settle, site_of, status_of, work_until_open
from tests.map_files.examples import WATABOU
from tests.playing import bundled, play, players_data

SHRINE, PLAN = bundled("orc-shrine"), load_map("orc-shrine").map
KEY = Layout(SHRINE, PLAN)
WAYS = [way for ways in KEY.passages.values() for way in ways]
HEADINGS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
either = pytest.mark.parametrize("plan", [None, PLAN], ids=["mapless", "mapped"])


def test_key_and_map_have_the_same_rooms_doors_and_traps():
    alone = Layout(SHRINE)
    assert list(alone.rooms) == list(PLAN.rooms) and alone.doors.keys() == PLAN.doors.keys()
    assert PLAN.spots.keys() == {trap for way in WAYS for trap in way.traps}
    assert all(room.area == PLAN.rooms[room.key].area for room in SHRINE.rooms[1:])
    assert list(alone.hazards.values()) == list(KEY.hazards.values())


def test_the_map_lends_the_key_to_a_location_with_no_rooms():
    lent = Layout(bundled("underclock"), PLAN)
    assert (lent.rooms, lent.hazards) == (KEY.rooms, KEY.hazards)


@pytest.mark.parametrize("way", WAYS, ids=lambda way: f"{way.start} to {way.end}")
def test_each_exit_is_a_real_path(way):
    start, end = PLAN.rooms[way.start].middle, PLAN.rooms[way.end].middle
    path = find_path(Scene(PLAN), start, end, PLAN.doors.keys() - set(way.doors))
    assert path.feet == pytest.approx(way.feet, abs=2.5)
    assert {passing.key for passing in path.passes} == {way.start, way.end, *way.doors, *way.traps}
    leaves = path.passes[0].end
    (x0, y0), (x1, y1), (east, south) = start, path.at(leaves + 3), HEADINGS[way.direction]
    assert cos(atan2(y1 - y0, x1 - x0) - atan2(south, east)) > 0.5


def test_the_map_has_no_way_that_the_key_lacks():
    scene, listed = Scene(PLAN), {(way.start, way.end) for way in WAYS}
    for start in PLAN.rooms.values():
        for end in PLAN.rooms.values():
            passes = find_path(scene, start.middle, end.middle).passes if start is not end else ()
            rooms = [passing.key for passing in passes if passing.kind == "room"]
            assert set(pairwise(rooms)) <= listed


def test_a_pit_that_was_wrecked_stays_so_when_the_map_is_added():
    game = delve("orc-shrine")
    play(game, c.SetHazard("Covered pit", status="wrecked"), c.UseMap(PLAN))
    assert site_of(game).hazards["covered-pit"].status == "wrecked"


@pytest.mark.parametrize("from_the_start", [True, False])
def test_on_another_map_it_has_that_maps_rooms(from_the_start):
    other = read_map(WATABOU, "test").map
    game = delve("orc-shrine", other if from_the_start else None)
    play(game, *[c.UseMap(other)] * (not from_the_start), c.Revise(SHRINE))
    assert [room.label for room in game.rooms()] == ["Room 1", "Room 2", "Room 3"]
    assert game.game.location.steps == SHRINE.steps
    play(game, c.UseMap(PLAN))
    assert [room.label for room in game.rooms()] == [room.label for room in SHRINE.rooms]


def take_the_gem_and_leave(game):
    go(game, "Sanctum")
    assert status_of(game) == ("8", 1, False)
    assert {patrol.kind.creature for patrol in site_of(game).patrols} == {
        "orc seer",
        "orc guard",
    }
    before = game.status().threat
    assert play(game, c.Take("gem")).threat == before + 3
    assert status_of(game) == ("8", 2, False)
    go(game, "1")
    assert status_of(game) == ("1", 3, True)


@either
def test_the_front_way_leads_to_the_gem(plan):
    game = delve("orc-shrine", plan)
    go(game, "Bronze porch")
    go(game, "Sanctum door")
    work_until_open(game, "pick-lock", "Sanctum door", "sanctum-door-lock")
    take_the_gem_and_leave(game)


@either
def test_the_back_way_leads_to_the_gem(plan):
    game = delve("orc-shrine", plan)
    go(game, "Ossuary")
    search_until(game, lambda site: "ossuary-panel-secret" in site.hazards)
    go(game, "9")
    search_until(game, lambda site: "altar-panel-secret" in site.hazards)
    take_the_gem_and_leave(game)
    assert "room-2" not in site_of(game).rooms_entered


@either
def test_the_torches_in_the_barracks_can_be_found(plan):
    game = delve("orc-shrine", plan)
    go(game, "Barracks")
    before = dict(game.game.state.supplies)
    search_until(game, lambda site: any("torches" in key for key in site.treasure))
    settle(game, c.Take("torches"))
    assert game.game.state.supplies == {"torches": before["torches"] + 3, "oil": before["oil"] + 1}
    assert "Dagga" not in players_data(game)


def test_the_line_that_other_dungeons_borrow_names_no_orc():
    for row in SHRINE.steps[1].by_count:
        assert "orc" not in row.result.say.lower() and row.result.or_say
