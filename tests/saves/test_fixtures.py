"""Games that a released Tenfoot played (see fixtures/generate.py) are the same games today."""

import gzip
import json

import msgspec
import pytest

from tenfoot import Do, Expedition, commands
from tenfoot.rules.play import Play
from tenfoot.views.map_dm import dm_map
from tenfoot.views.map_player import party_map
from tests.saves.shapes import FIXTURES, unpacked

NAMES = [f"format-1-{name}" for name in ("mapless", "mapped", "donjon", "waiting-mapless", "waiting-mapped")]
NAMES += [f"format-2-{name}" for name in ("rooms", "mapped", "levels", "road")]
FACTS = ("location", "visited", "seconds", "threat", "phase", "feet_moved", "supplies", "safe", "undo")
LISTS = {
    "characters": ("name", "group", "light"),
    "groups": ("name", "members", "feet"),
    "jobs": ("task", "who", "active", "seconds_left"),
    "lights": ("kind", "holder", "lit", "seconds_left"),
    "timers": ("name", "seconds_left"),
    "patrols": ("creature", "count", "feet", "held"),
}


def facts(status):
    """What happened, apart from how it is worded or laid out."""
    status = json.loads(msgspec.json.encode(status))
    lists = {name: sorted([row[key] for key in keys] for row in status[name]) for name, keys in LISTS.items()}
    waits_for = status["pending"] and (status["pending"]["kind"], status["pending"].get("dice"))
    return {name: status[name] for name in FACTS} | lists | {"pending": waits_for}


def in_the_dungeon(status):
    status = json.loads(msgspec.json.encode(status))
    rooms = [[card[key] for key in ("number", "known_as", "shown", "searched")] for card in status["rooms"]]
    goals = [[goal["name"], goal["done"]] for goal in status["goals"]]
    return status["day"], status["room"], status["haul"], rooms, goals


def goals_and_hazards(game):
    """The status lists only those that apply where the party is."""
    play = Play(game.setting, game.state)
    hazards = [(key, play.hazard_state(key).status, play.hazard_state(key).known) for key in play.hazards]
    return sorted((goal.name, goal.done) for goal in game.state.goals), sorted(hazards)


def recorded(name):
    return json.loads(gzip.decompress((FIXTURES / f"{name}.json.gz").read_bytes()))


@pytest.mark.parametrize("name", NAMES)
def test_it_opens_whole_and_undoes_to_its_start(name, tmp_path):
    said = recorded(name)
    with Expedition.open(unpacked(name, tmp_path)) as game:
        game.save.check()
        end = game.game
        assert [(line.seconds, line.round) for line in game.log()] == [
            (line["seconds"], line["round"]) for line in said["log"]
        ]
        for status in said["statuses"]:
            assert facts(game.status()) == facts(status)
            if name.startswith("format-1"):
                assert goals_and_hazards(game.game) == (
                    sorted((goal["name"], goal["done"]) for goal in status["goals"]),
                    sorted((each["key"], each["status"], each["known"]) for each in status["hazards"]),
                )
            else:
                assert in_the_dungeon(game.status()) == in_the_dungeon(status)
            assert game.player_status().seconds == status["seconds"]
            if status["undo"]:
                game.undo()
        for _ in said["statuses"][1:]:
            game.redo()
        assert game.game == end


@pytest.mark.parametrize("name", NAMES)
def test_it_plays_on(name, tmp_path):
    path = unpacked(name, tmp_path)
    with Expedition.open(path) as game:
        for minute in (0, 1):
            if not game.status().pending:
                game.do(commands.Turn())
            while game.status().pending:
                game.do(commands.Answer(auto=True))
            was = recorded(name)["statuses"][0]
            assert game.status().seconds == was["seconds"] + was["round_seconds"] * (minute + 1)
        end = game.game
    with Expedition.open(path) as game:
        assert game.game == end


def test_a_map_keeps_its_doors_marks_fog_and_walk(tmp_path):
    with Expedition.open(unpacked("format-1-mapped", tmp_path)) as game:
        chart = game.game.setting.charts[game.game.state.here]
        assert sorted(game.game.site.doors_open) == ["barracks-door", "cistern-door"]
        assert chart.edits.spots["tripwire"].at == (40, 50)
        assert chart.explored
        assert b"A loose stone." in msgspec.json.encode(dm_map(game.game))
        game.do(commands.Continue(1))
        # They cross into the hall, which is new to them, so the move ends 5 ft inside it.
        assert (game.status().feet_moved, game.room().label) == (65 + 5, "2 Pillared hall")
        assert "Pillared hall" in [room.name for room in party_map(game.game).ground.names]


def test_a_paused_search_goes_on_from_where_it_stopped(tmp_path):
    with Expedition.open(unpacked("format-1-mapless", tmp_path)) as game:
        game.do(commands.Turn(do=(Do("Odo", "search-room"),)))
        assert [job.seconds_left for job in game.status().jobs] == [600 - 3 * 60]
