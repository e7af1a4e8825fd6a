"""Saves of every released format open for ever. The fixtures are never regenerated."""

import json
import sqlite3
from contextlib import closing
from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from tenfoot import DamagedSave, Expedition, SaveError, commands
from tenfoot.model.base import Frozen
from tenfoot.saves import backups, folder
from tenfoot.saves.format import SCHEMA, VERSION
from tenfoot.saves.migrations import MIGRATIONS
from tests.saves.shapes import FIXTURES, breaks, shape_of, stored_shape, unpacked

MIGRATED = {1: {"Logged.due", "Room.name", "Room.note", "Site.left_at"}, 2: set()}
"""For each released format, the breaks that saves/migrations mends, as `breaks` names them."""


@pytest.mark.parametrize("version", MIGRATED)
def test_all_that_a_released_format_could_hold_is_still_read_or_is_migrated(version):
    released = json.loads((FIXTURES / f"format-{version}.shape.json").read_text("utf-8"))
    if version == 1:
        # Its migration takes the present site out of `sites`. All that a site held must still be read.
        state = released["State"]
        state["properties"]["site"] = state["properties"].pop("sites")["additionalProperties"]
        state["required"] = ["site" if name == "sites" else name for name in state["required"]]
    assert breaks(released, stored_shape()) == MIGRATED[version], (
        "Give a new field a default. For any other change, write a migration, and list it in MIGRATED."
    )
    assert released["tables"] == list(MIGRATIONS[version].schema if version < VERSION else SCHEMA)


def test_every_older_format_has_its_step():
    assert sorted(MIGRATIONS) == list(range(1, VERSION))


def struct(*fields, name="Lamp", tag="lamp"):
    return defstruct(name, fields, bases=(Frozen,), frozen=True, tag=tag)


OIL = ("oil", Annotated[int, Meta(ge=0, le=9)], 1)
HOOD = ("hood", Literal["up", "down"], "up")


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (struct(OIL, HOOD, ("lit", bool, False)), set()),
        (struct(OIL, HOOD, name="Lantern"), set()),
        (struct(OIL, HOOD) | struct(name="Torch", tag="torch") | None, set()),
        (struct(OIL, ("hood", Literal["up", "down", "off"], "up")), set()),
        (struct(("oil", float | None, 1), ("hood", str, "up")), set()),
        (struct(("lit", bool), OIL, HOOD), {"Lamp.lit"}),
        (struct(OIL), {"Lamp.hood"}),
        (struct(OIL[:2], HOOD), {"Lamp.oil"}),
        (struct((*OIL[:2], 2), HOOD), {"Lamp.oil"}),
        (struct(("oil", Annotated[int, Meta(ge=0, le=8)], 1), HOOD), {"Lamp.oil"}),
        (struct(("oil", Annotated[int, Meta(gt=0)], 1), HOOD), {"Lamp.oil"}),
        (struct(("oil", str, 1), HOOD), {"Lamp.oil"}),
        (struct(OIL, ("hood", Literal["up"], "up")), {"Lamp.hood"}),
        (struct(OIL, HOOD, tag="lantern"), {"Lamp"}),
        (struct(name="Torch", tag="torch") | None, {"Lamp"}),
    ],
)
def test_the_guard_passes_additions_and_names_what_would_not_open(now, expected):
    assert (
        breaks(shape_of([dict[str, list[struct(OIL, HOOD)]]]), shape_of([dict[str, list[now]]])) == expected
    )


def test_an_older_save_is_copied_before_it_is_migrated(tmp_path):
    path = unpacked("format-1", tmp_path)
    Expedition.open(path).close()
    for file, version in ((path, VERSION), (f"{path}.format-1", 1)):
        with closing(sqlite3.connect(file)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (version,)


def test_an_older_save_with_a_strangers_trigger_is_refused_before_any_step(tmp_path):
    path = unpacked("format-1", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TRIGGER wipe AFTER UPDATE ON parts BEGIN DELETE FROM log; END")
    before = path.read_bytes()
    with pytest.raises(DamagedSave, match="tables are not"):
        Expedition.open(path)
    assert (path.read_bytes(), list(tmp_path.glob("*.format-1"))) == (before, [])


def test_an_old_save_opens_whole_and_plays_on(tmp_path):
    with Expedition.open(unpacked("format-1", tmp_path)) as game:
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


def test_an_old_save_that_is_read_only_is_read_and_left_as_it_is(tmp_path, monkeypatch):
    path = unpacked("format-1", tmp_path)
    before = path.read_bytes()
    # File modes do not bind the superuser, who may be running this.
    monkeypatch.setattr("os.access", lambda *_: False)
    with Expedition.open(path) as game:
        assert game.status().seconds == 906
        with pytest.raises(SaveError, match="read-only"):
            game.undo()
    assert path.read_bytes() == before


def test_an_old_save_is_restored_from_its_old_backup(tmp_path):
    path = unpacked("format-1", tmp_path)
    with closing(sqlite3.connect(path)) as db:
        expedition, revision = db.execute("SELECT id, revision FROM head").fetchone()
    backups.folder_of(path).mkdir()
    (backups.folder_of(path) / f"{expedition}-{revision:09}.backup").write_bytes(path.read_bytes())
    path.write_bytes(path.read_bytes()[:9000])
    folder.restore(path)
    with Expedition.open(path) as game:
        assert game.status().seconds == 906
