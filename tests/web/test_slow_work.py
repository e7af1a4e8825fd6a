"""On a huge map, paths are found off the event loop, and the game is the same for it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event, current_thread

import pytest

from tenfoot import commands as c
from tenfoot.deferral import Deferred, defer, deferring
from tenfoot.files.maps import read_map
from tenfoot.ground import surroundings
from tenfoot.sight.scene import Scene
from tenfoot.web.patience import little_by_little, patiently
from tests.playing import play, start
from tests.sight.maps import plain_rooms

HUGE = plain_rooms(51)
FAR = (315, 315)


def on_the_huge_map(name):
    game = start("orc-shrine", dice="auto", map=read_map(HUGE, name).map)
    play(game, c.PlaceGroup((15, 15)), c.SetSafe(True))
    return game


def test_a_deferred_command_changes_nothing_until_it_is_tried_again():
    game = on_the_huge_map("huge")
    before = game.revision, game.game
    with deferring(set()), pytest.raises(Deferred) as slow:
        game.do(c.Turn(point=FAR))
    assert (game.revision, game.game) == before
    slow.value.work()
    with deferring(set()):
        game.do(c.Turn(point=FAR))
    twin = on_the_huge_map("its twin")
    twin.do(c.Turn(point=FAR))
    assert (game.revision, game.game.state) == (before[0] + 1, twin.game.state)


def test_no_scene_is_built_on_the_loop_although_each_try_has_its_own_copy_of_the_map(monkeypatch):
    game, built_in = start("orc-shrine", dice="auto"), []
    play(game, c.AddPatrol(feet=60), c.AddPatrol(feet=90))

    def scene(*parts):
        built_in.append(current_thread())
        return Scene(*parts)

    monkeypatch.setattr(surroundings, "Scene", scene)
    for command in (c.UseMap(read_map(HUGE, "copied").map), c.PlaceGroup((45, 45))):
        asyncio.run(patiently(partial(game.do, command)))
    assert len(built_in) == 2 and current_thread() not in built_in
    assert sorted(patrol.feet for patrol in game.status().patrols) == [60, 90]


def test_the_loop_runs_on_while_slow_work_is_done_and_no_work_is_deferred_twice():
    others_ran, seen = Event(), []

    def attempt():
        defer("path", lambda: seen.append(others_ran.wait(30)))
        return "done"

    async def both():
        waiting = asyncio.create_task(patiently(attempt))
        await asyncio.sleep(0)
        others_ran.set()
        return await waiting

    assert (asyncio.run(both()), seen) == ("done", [True])


def test_the_loop_runs_on_while_a_long_list_is_made():
    made = []

    async def both():
        listing = asyncio.create_task(little_by_little(made.append(n) or n for n in range(3000)))
        await asyncio.sleep(0)
        return len(made), await listing

    before_the_next_request, listed = asyncio.run(both())
    assert before_the_next_request < 100 and listed == list(range(3000))


def test_a_huge_map_is_loaded_walked_and_patrolled_over_http(table):
    assert table.dm.post("/api/map", content=HUGE).status_code == 200
    table.do("set-safe", safe=True)
    revision = table.do("place-group", where=[15, 15])["revision"]
    table.stage("go", point=FAR)
    (route,) = table.dm.get("/api/play").json()["play"]["routes"]
    assert (route["now"][0], route["later"][-1]) == ([15, 15], list(FAR))
    assert 300 * 2**0.5 < route["feet"] < 700
    assert table.do("turn", point=FAR, revision=revision)["revision"] == revision + 1
    (patrol,) = table.do("add-patrol", feet=90)["patrols"]
    assert (patrol["feet"], patrol["step"] > 0) == (90, True)


def test_commands_that_arrive_together_are_each_answered_with_their_own_view(table):
    with ThreadPoolExecutor(8) as pool:
        views = list(pool.map(lambda number: table.do("note", text=f"Note {number}"), range(80)))
    assert [view["log"][0]["text"] for view in views] == [f"Note {number}" for number in range(80)]
