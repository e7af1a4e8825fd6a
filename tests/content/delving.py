"""Playing a bundled dungeon from room to room, with its threat steps out of the way."""

from tenfoot import commands as c
from tests.playing import play, start, task


def delve(location, plan=None):
    game = start(location, dice="auto", map=plan)
    play(game, c.SetSafe(True), c.Light("Brann", endless=True))
    return game


def site_of(game):
    return game.game.site


def status_of(game):
    """The room that they are in, and how far the first goal has got."""
    goal = game.game.state.goals[0]
    return game.status().room, goal.done, goal.complete


def settle(game, command):
    """Carry out a command, and any long task that it starts."""
    play(game, command)
    while any(job.active for job in game.game.state.jobs):
        play(game, c.Continue())


def go(game, place):
    """Walk until they come no further, past whoever is on the way. A trap and a lock each cost a turn."""
    level, stops = game.game.state.here, []
    while game.game.state.here == level and (len(stops) < 3 or stops[-1] != stops[-3]):
        assert len(stops) < 40, f"They never reached {place}"
        play(game, c.Turn(to=place, moves=2))
        stops.append([(group.place, group.at, group.way) for group in game.game.state.groups.values()])


def _until(game, command, done):
    for _ in range(40):
        if done(site_of(game)):
            return
        settle(game, command)
    raise AssertionError(f"{command} never worked")


def search_until(game, done):
    _until(game, task("Odo", "search-room"), done)


def work_until_open(game, work, target, key):
    _until(
        game,
        task("Wren", work, target),
        lambda site: key in site.hazards and site.hazards[key].status == "open",
    )
