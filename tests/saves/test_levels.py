"""Each level is stored and decoded on its own."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tenfoot import DamagedSave, Expedition, load_location, load_party
from tenfoot.model.commands import AddHazard, Enter, Turn, WriteRoom
from tenfoot.model.contents import Hazard
from tenfoot.model.layout import Layout
from tenfoot.model.levels import name_of, with_level
from tenfoot.saves.save import Save


@pytest.fixture
def deep(tmp_path):
    """Thirty more levels, of 4 kB each, that the party has not been to."""
    game = Expedition.new(load_location("orc-shrine"), load_party("sample")).game
    more = {f"level-{n}": replace(game.location, name=f"Level {n}", about="x" * 4000) for n in range(30)}
    setting = replace(game.setting, locations=game.setting.locations | more)
    Save.create(tmp_path / "deep.tenfoot", replace(game, setting=setting), []).close()
    return tmp_path / "deep.tenfoot"


def test_an_edit_stores_only_its_own_level(deep):
    with Save.open(deep) as save, closing(sqlite3.connect(deep)) as db:
        (last,) = db.execute("SELECT max(id) FROM parts").fetchone()
        game = save.head.game
        edited = replace(game.setting.locations["level-7"], about="Flooded.")
        setting = replace(game.setting, locations=with_level(game.setting.locations, "level-7", edited))
        with save.writing():
            save.append("an edit", replace(game, setting=setting), [], None)
        new = [body for (body,) in db.execute("SELECT body FROM parts WHERE id > ?", (last,))]
        assert [b"Flooded." in body for body in new] == [True, False]
        assert not any(b"xxxx" in body for body in new)
    with Save.open(deep) as save:
        assert save.head.game.setting == setting
        assert save.entry(1).game.setting.locations["level-7"].about == "x" * 4000


def test_a_command_stores_nothing_of_the_levels_that_were_left(tmp_path):
    path = tmp_path / "game.tenfoot"
    with Expedition.new(load_location("orc-shrine"), load_party("sample"), path, seed=1) as game:
        game.do(AddHazard(Hazard("Rotten rope")))
        game.do(Enter(load_location("rising-water")))
        for _ in range(5):
            game.do(Turn())
    with closing(sqlite3.connect(path)) as db:
        holds = "SELECT count(*) FROM {} WHERE instr(body, CAST('rotten-rope' AS BLOB))"
        assert [db.execute(holds.format(table)).fetchone()[0] for table in ("entries", "parts")] == [1, 1]
    with Expedition.open(path) as game:
        game.do(Enter("orc-shrine"))
        assert "Rotten rope" in [hazard.name for hazard in game.status().hazards]


def test_a_level_is_decoded_only_when_it_is_looked_at_even_after_closing(deep):
    with closing(sqlite3.connect(deep)) as db, db:
        db.execute("UPDATE parts SET crc = 0 WHERE instr(body, CAST('Level 29' AS BLOB))")
    with Save.open(deep) as save:
        locations = save.head.game.setting.locations
    assert name_of(locations, "level-28") == locations["level-28"].name == "Level 28"
    with pytest.raises(DamagedSave, match="checksum"):
        locations["level-29"]


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(
    "words", [{"note": "Flooded."}, {"say": ""}, {"name": "Cistern"}, {"known_as": "Pool"}]
)
def test_a_level_that_is_written_in_reads_as_it_does_when_opened_afresh(tmp_path, mapped, words):
    shrine = load_location("orc-shrine", map="orc-shrine" if mapped else None)
    with Expedition.new(shrine, load_party("sample"), tmp_path / "a.tenfoot") as game:
        before = game.rooms()
        game.room(before[2].name)
        game.do(WriteRoom("3", **words))
        written = game.rooms()
        assert written[2] != before[2] or (mapped and words == {"say": ""})
        assert game.room(words.get("name") or words.get("known_as") or "3").number == "3"
        setting, here = game.game.setting, game.game.state.here
        afresh = Layout(setting.locations[here], setting.charts[here].map if mapped else None)
        assert [(card.say, card.note) for card in written] == [
            (it.say, it.note) for it in afresh.rooms.values()
        ]
        game.undo()
        assert game.rooms() == before
