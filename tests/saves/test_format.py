"""Saves of every released format open for ever. The fixtures are never regenerated."""

import gzip
import json
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from tenfoot import Expedition, commands
from tenfoot.model.events import Event, Logged
from tenfoot.model.map import Picture
from tenfoot.saves import parts
from tenfoot.saves.format import MIGRATIONS, SCHEMA, VERSION, Record

FIXTURES = Path(__file__).parent / "fixtures"


def stored_shape():
    """Every table, field, bound and default that a save depends on."""

    def without_prose(schema):
        if isinstance(schema, list):
            return [without_prose(each) for each in schema]
        if not isinstance(schema, dict):
            return schema
        prose = [key for key in ("description", "title") if isinstance(schema.get(key), str)]
        return {key: without_prose(value) for key, value in schema.items() if key not in prose}

    roots, types = msgspec.json.schema_components([Record, Logged, Picture, *parts.TYPES.values()])
    return json.loads(json.dumps({"tables": SCHEMA, "roots": without_prose(roots), **without_prose(types)}))


def opened(version, folder):
    path = folder / "old.tenfoot"
    path.write_bytes(gzip.decompress((FIXTURES / f"format-{version}.tenfoot.gz").read_bytes()))
    return Expedition.open(path)


def test_the_stored_format_does_not_change_without_a_new_version_and_a_migration():
    frozen, now = json.loads((FIXTURES / f"format-{VERSION}.shape.json").read_text("utf-8")), stored_shape()
    changed = sorted(name for name in frozen.keys() | now.keys() if frozen.get(name) != now.get(name))
    assert not changed, "Raise VERSION, add a migration and a new fixture: see docs/architecture.md."
    assert sorted(MIGRATIONS) == list(range(1, VERSION))


def test_the_newest_fixture_holds_every_kind_of_event(tmp_path):
    with opened(VERSION, tmp_path) as game:
        assert {type(logged.event) for logged in game.events()} == set(get_args(Event))


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_an_old_save_opens_whole_and_plays_on(version, tmp_path):
    with opened(version, tmp_path) as game:
        game.save.check()
        status = game.status()
        assert (status.location, status.seconds, status.threat) == ("The Orc Shrine", 906, 7)
        assert [character.name for character in status.characters] == ["Wren", "Brann", "Odo", "Isa", "Ulf"]
        assert [roller.name for roller in status.pending.rollers] == ["Brann", "Odo", "Isa", "Ulf"]
        assert (status.lights[0].seconds_left, status.supplies["torches"]) == (3600 - 906, 5)
        assert game.picture().media_type == "image/png"
        assert "The gem hums (a test of the save)." in [line.text for line in game.log()]

        end, steps = game.game, 0
        while game.status().undo:
            game.undo()
            game.player_status()
            steps += 1
        assert game.status().seconds == 0
        for _ in range(steps):
            game.redo()
        assert game.game == end

        game.do(commands.Answer(totals=dict.fromkeys(["Brann", "Odo", "Isa", "Ulf"], 1)))
        assert (game.status().threat, game.status().pending.dice) == (8, 8)
