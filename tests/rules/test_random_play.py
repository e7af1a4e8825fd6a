"""What holds whatever is played, on every bundled location."""

from collections import Counter
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from tenfoot import Expedition, Refused
from tenfoot import commands as c
from tenfoot import events as e
from tenfoot.files import bundled_locations
from tests.playing import RandomPlayer, logged, place, play_at_random, start
from tests.rules.dungeons import BARROW, TABLES, two_levels

everywhere = pytest.mark.parametrize("location", bundled_locations())
either_dice = pytest.mark.parametrize("dice", ["auto", "table"])


def snapshot(game):
    """A copy, so that a change made in place shows too."""
    return msgspec.to_builtins(
        (game.game.state, game.game.pending, game.game.setting.party, game.game.setting.sites)
    )


def assert_the_log_adds_up(game):
    sums = Counter()
    for entry in logged(game, e.ThreatChanged):
        sums[entry.site] += entry.event.by
    sites = {**game.game.setting.sites, game.game.state.here: game.game.site}
    assert {key: sums[key] for key in sites} == {key: site.threat for key, site in sites.items()}


def try_one(game, player):
    """Play one random command, and check all that must hold after it."""
    command, before, revision = player.command(game), snapshot(game), game.revision
    try:
        game.do(command)
    except Refused as error:
        assert str(error)
        assert (snapshot(game), game.revision) == (before, revision), command
        return
    after = snapshot(game)
    assert 0 <= game.status().threat <= 999
    game.player_status()
    player.game = game.game
    try:
        game.preview(player.turn())
    except Refused as error:
        assert str(error)
    assert snapshot(game) == after, "looking changed the game"
    if not isinstance(command, c.Undo):
        game.undo()
        assert snapshot(game) == before, command
        game.redo()
        assert snapshot(game) == after, command


def test_the_random_player_knows_every_command():
    assert set(RandomPlayer(0).makers) >= {*get_args(c.Move), c.Answer, c.Undo, c.Redo, c.Reroll}


def test_every_kind_of_command_gets_carried_out_in_random_play():
    done = set()
    for seed in range(20):
        location = replace(
            two_levels(BARROW.replace("    goal: Get out", "    treasure: [{name: Cup, plain_sight: true}]")),
            tables=place(TABLES).tables,
            patrols=place(TABLES).patrols,
        )
        done.update(map(type, play_at_random(start(location, dice="auto"), seed, 400)))
        if done >= set(RandomPlayer(0).makers):
            break
    assert set(RandomPlayer(0).makers) - done == set()


@everywhere
@either_dice
def test_a_refusal_changes_nothing_and_undo_then_redo_is_the_identity(location, dice):
    game, player = start(location, dice=dice), RandomPlayer(f"{location} {dice}")
    for count in range(150):
        try_one(game, player)
        if count % 25 == 24:
            assert_the_log_adds_up(game)
    assert len(game.log(player=True)) <= len(game.log())


@everywhere
@either_dice
def test_reopening_gives_the_same_game_and_undo_reaches_the_start(location, dice, tmp_path):
    with start(location, path=tmp_path / "game.tenfoot", dice=dice) as game:
        first = game.game, game.log()
        for seed in range(3):
            play_at_random(game, f"{location} {seed}", 20)
            with Expedition.open(game.save.path) as reopened:
                assert reopened.game == game.game
                assert (reopened.status(), reopened.log()) == (game.status(), game.log())
                assert reopened.player_status() == game.player_status()
        while game.status().undo:
            game.undo()
        assert (game.game, game.log()) == first


@everywhere
def test_the_same_seed_and_commands_give_the_same_game(location):
    game, twin = start(location, dice="auto", seed=7), start(location, dice="auto", seed=7)
    for command in play_at_random(game, location, 80):
        twin.do(command)
    assert (twin.game, twin.log()) == (game.game, game.log())


def test_the_preview_gives_the_cost_that_the_turn_then_has():
    player, compared = RandomPlayer(5), 0
    game = start("orc-shrine", dice="auto")
    game.do(c.SetSafe(True))
    for _ in range(300):
        player.game = game.game
        turn = msgspec.structs.replace(player.turn(), meet=(), to="")
        try:
            preview = game.preview(turn)
            events = [entry.event for entry in game.do(turn)]
        except Refused:
            continue
        assert not preview.problem
        if game.game.pending or any(isinstance(event, e.HazardChanged) for event in events):
            game.undo()
            continue
        last = game.status().last_turn
        assert (last.moves, last.feet) == (preview.moves, preview.legs[0].feet)
        assert game.status().threat == preview.threat_after
        compared += 1
    assert compared > 50
