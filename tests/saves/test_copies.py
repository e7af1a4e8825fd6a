"""Only a command changes a save, whatever a program does to what it gave or was given."""

import msgspec
import pytest

from tenfoot import Expedition, commands, load_location, load_party
from tenfoot.files.maps import load_map
from tenfoot.model.copies import copy_of


def wreck(value):
    """Empty every list and dict that can be reached."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    if isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            wreck(each)
    if isinstance(value, dict | list):
        value.clear()


@pytest.mark.parametrize("on_disk", [True, False])
def test_a_game_whose_every_output_is_wrecked_matches_one_left_alone(tmp_path, on_disk):
    given = load_location("orc-shrine"), load_party("sample"), load_map("orc-shrine").map
    twin = Expedition.new(*given[:2], seed=1, threat=6, map=given[2])
    location, party, plan = copy_of(given)
    path = tmp_path / "a.tenfoot" if on_disk else None
    with Expedition.new(location, party, path, seed=1, threat=6, map=plan) as game:
        wreck([location, party, plan])
        for command in (
            commands.Light("Brann"),
            commands.AddPatrol(),
            commands.Turn(),
            commands.SetDice("table"),
            commands.Threat(),
            commands.Note("Hm"),
            commands.Undo(),
        ):
            game.game.site.threat = 77
            wreck([game.game, game.status(), game.player_status(), game.events()])
            wreck([game.preview(commands.Turn()), game.do(command)])
            twin.do(command)
            assert game.save.head == twin.save.head
        assert game.events() == twin.events()
