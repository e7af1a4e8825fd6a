import random
import sqlite3
import threading
from contextlib import closing, suppress
from itertools import islice

import msgspec
import pytest

from tenfoot import Expedition, Refused, SaveError, Stale, load_location, load_party
from tenfoot.model.commands import Continue, Leave, Note, Redo, SetSafe, SetThreat, Timer, Turn, Undo
from tenfoot.model.events import Logged


def test_undo_reaches_the_start_and_redo_the_end_across_restarts(save):
    with Expedition.open(save) as game:
        end, log = game.game, game.log()
    for minute in range(11, -1, -1):
        with Expedition.open(save) as game:
            game.undo()
            assert game.status().seconds == 60 * minute
    with Expedition.open(save) as game, pytest.raises(Refused, match="nothing to undo"):
        game.undo()
    for _ in range(12):
        with Expedition.open(save) as game:
            game.redo()
    with Expedition.open(save) as game:
        assert (game.game, game.log()) == (end, log)
        with pytest.raises(Refused, match="nothing to redo"):
            game.redo()


def test_a_new_command_after_undo_ends_redo_and_leaves_the_old_lines_out(save):
    with Expedition.open(save) as game:
        game.do(Note("first thought"))
        game.undo()
        game.do(Note("second thought"))
        assert game.status().redo is None
        assert [line.text for line in game.log() if "thought" in line.text] == ["second thought"]


def test_a_removed_character_comes_back_with_undo_after_a_restart(save):
    with Expedition.open(save) as game:
        game.do(Leave("Odo"))
    with Expedition.open(save) as game:
        assert [each.name for each in game.status().characters] == ["Wren", "Brann", "Isa"]
        game.undo()
        assert [each.name for each in game.status().characters] == ["Wren", "Brann", "Odo", "Isa"]


def test_of_two_writers_sending_the_same_minute_one_is_told_and_catches_up(save):
    with Expedition.open(save) as one, Expedition.open(save) as other:
        revision = one.revision
        one.do(Turn(), revision)
        with pytest.raises(Stale):
            other.do(Turn(), revision)
        assert other.status().seconds == one.status().seconds == 13 * 60


def test_the_revision_rises_with_undo_too(save):
    with Expedition.open(save) as game:
        before = game.revision
        game.do(Turn())
        game.undo()
        assert game.revision == before + 2


def test_writers_at_once_lose_and_double_no_minute(save):
    def write():
        with Expedition.open(save) as game:
            for _ in range(15):
                game.do(Turn())

    writers = [threading.Thread(target=write) for _ in range(4)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with Expedition.open(save) as game:
        assert game.status().seconds == (12 + 60) * 60
        marches = [line.round for line in game.log() if line.text.startswith("The party")]
        assert marches == [1, *range(1, 73)]  # The first is their coming into the first room.


def test_a_new_expedition_never_overwrites_a_file(save):
    before = save.read_bytes()
    with pytest.raises(SaveError, match="never overwritten"):
        Expedition.new(load_location("orc-shrine"), load_party("sample"), save)
    assert save.read_bytes() == before


def test_a_refusal_leaves_the_file_as_it_was(save):
    before = save.read_bytes()
    with Expedition.open(save) as game, pytest.raises(Refused):
        game.do(SetThreat(1000))
    assert save.read_bytes() == before


@pytest.mark.parametrize("name", ["a b?.tenfoot", "100%#.tenfoot", "grotte é.tenfoot"])
def test_a_file_name_is_only_a_name(tmp_path, name):
    if "?" in name and tmp_path.drive:
        pytest.skip("Windows has no such file name")
    Expedition.new(load_location("orc-shrine"), load_party("sample"), tmp_path / name).close()
    with Expedition.open(tmp_path / name) as game:
        assert game.status().seconds == 0


def test_a_copy_of_the_one_file_holds_everything_even_while_it_is_open(save, tmp_path):
    with Expedition.open(save) as game:
        game.do(Turn())
        (tmp_path / "copy").write_bytes(save.read_bytes())
    with Expedition.open(tmp_path / "copy") as copy:
        assert copy.status().seconds == 13 * 60


def test_a_turn_and_a_run_together_are_one_undo_and_stop_where_the_dm_is_needed():
    game = Expedition.new(load_location("orc-shrine"), load_party("sample"))
    game.do_all([SetSafe(True), Turn(moves=1), Continue(4)])
    assert (game.status().feet_moved, game.status().undo) == (5 * 25, "minutes 1 to 5")
    assert game.log()[-1].text.startswith("Stopped after 5 minutes")
    game.do_all([Timer("Bless", 60), Turn(), Continue(4)])
    assert game.status().seconds == 6 * 60
    game.undo()
    game.undo()
    assert (game.status().seconds, game.status().safe) == (0, False)


@pytest.mark.parametrize("last", [Turn(moves=11), Undo()])
def test_a_series_with_a_bad_command_changes_nothing(last):
    game = Expedition.new(load_location("orc-shrine"), load_party("sample"))
    with pytest.raises(Refused):
        game.do_all([SetSafe(True), last])
    assert not game.status().safe


def test_the_events_kept_for_the_screens_follow_undo_long_runs_and_other_writers(save):
    dice = random.Random(1)
    with Expedition.open(save) as game, Expedition.open(save) as other:
        for number in range(150):
            writer = dice.choice([game, game, game, other])
            many = [Note(f"{number}, {each}") for each in range(dice.choice([1, 1, 63, 64, 70]))]
            with suppress(Refused):
                writer.do_all(dice.choice([many, many, [Undo()], [Redo()]]))
            game.refresh()
            if wanted := dice.choice([0, 5, 200, 5000]):
                assert list(islice(game.save.lately(), wanted)) == standing_in(save)[:wanted]


def standing_in(save):
    with closing(sqlite3.connect(save)) as db:
        rows = db.execute("SELECT body FROM log WHERE NOT undone ORDER BY id DESC").fetchall()
    return [msgspec.msgpack.decode(body, type=Logged) for (body,) in rows]
